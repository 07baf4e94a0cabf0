"""Finding a language's real compiler and runtime, behind whatever shim is on PATH."""

import glob
import os
import re
import shutil
import sys
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from grader import cache
from grader.errors import JudgeError, how_to_install
from grader.languages.model import PYTHON, Language
from grader.locale import msg

_ANSWER_SECONDS = 120
_PYTHON_VERSION = f"Python {sys.version.split()[0]}"


@dataclass(frozen=True)
class Toolchain:
    version: str
    tools: Mapping[str, str]  # the real path of each command's first word
    home: str
    paths: tuple[Path, ...]  # what a jail must show of it
    stamp: str  # changes when a tool does


class UnusableToolchain(JudgeError):
    def __init__(self, language: Language, cause: str) -> None:
        super().__init__(language, cause)
        self.language, self.cause = language, cause

    def __str__(self) -> str:
        return msg(
            "{language} cannot be judged here: {cause}; {hint}",
            language=self.language.name,
            cause=self.cause,
            hint=install_hint(self.language),
        )


def install_hint(language: Language) -> str:
    """The entry's own words. Their usual form can be translated."""
    if usual := re.fullmatch(r"install (.+), as with `(.+)`", language.install):
        return how_to_install(usual[1], usual[2])
    return language.install or msg("install it, or put it on PATH")


def toolchain_version(language: Language) -> str:
    """Raises JudgeError, with the install hint, when the language cannot be used here."""
    return find_toolchain(language).version


def find_toolchain(language: Language) -> Toolchain:
    commands = (language.build, language.run)
    names = dict.fromkeys(argv[0] for argv in commands if argv and not argv[0].startswith("{"))
    if not names:
        return Toolchain(_PYTHON_VERSION, {}, "", (), sys.version)
    on_path = {name: shutil.which(name) or "" for name in names}
    for name, path in on_path.items():
        if not path:
            raise UnusableToolchain(language, msg("{tool} was not found", tool=name))
    key = cache.digest(language, _stamp(on_path.values()), cache.code_version())
    toolchain: Toolchain | None = cache.load("toolchains", key)
    if toolchain is None or toolchain.stamp != _stamp(toolchain.tools.values()):
        toolchain = _inspect(language, on_path)
        cache.store("toolchains", key, toolchain)
    return toolchain


def _inspect(language: Language, on_path: Mapping[str, str]) -> Toolchain:
    tools = {name: _behind_shim(language, path) for name, path in on_path.items()}
    home = _folder_of(next(iter(tools.values())))
    if language.home:
        said = _ask(language, language.home)
        if found := re.search(language.home_pattern, said, re.MULTILINE):
            home = Path(found[found.lastindex or 0].strip()).resolve()
            for name, path in tools.items():
                tools[name] = os.path.realpath(shutil.which(name, path=home / "bin") or path)
    version = _PYTHON_VERSION if language.run[0] == PYTHON else language.name
    if language.version:
        first, *rest = language.version
        lines = _ask(language, [tools.get(first, first), *rest]).splitlines()
        version = next((line for line in lines if re.search(r"\d\.\d|\d$", line)), version).strip()
    extra = (Path(path) for pattern in language.reads for path in sorted(glob.glob(pattern)))
    paths = dict.fromkeys([home, *map(_folder_of, tools.values()), *extra])
    shown = [path for path in paths if not _is_personal(path)]
    shown += [Path(t) for t in tools.values() if not any(map(Path(t).is_relative_to, shown))]
    return Toolchain(version, tools, str(home), tuple(shown), _stamp(tools.values()))


def _behind_shim(language: Language, path: str) -> str:
    """pyenv, rbenv, asdf, mise and their kin keep shims in a folder named after themselves."""
    shim = Path(path)
    manager = shutil.which(shim.parent.parent.name.lstrip("."))
    if shim.parent.name == "shims" and manager:
        path = _ask(language, [manager, "which", shim.name]).partition("\n")[0]
    real = os.path.realpath(path)
    if os.path.basename(real) == "ccache":
        folders = [folder for folder in os.get_exec_path() if Path(folder) != shim.parent]
        return os.path.realpath(shutil.which(shim.name, path=os.pathsep.join(folders)) or real)
    # clang++ is a link to clang, which goes by its name in linking the C++ library.
    if shim.name.endswith("++") and (beside := Path(real).with_name("clang++")).exists():
        return str(beside) if Path(real).name.startswith("clang") else real
    return real


def _folder_of(tool: str) -> Path:
    path = Path(tool)
    return path.parent.parent if path.parent.name == "bin" else path


def _is_personal(path: Path) -> bool:
    """A tool in ~/bin must not bring the whole home folder into a jail."""
    home = Path(os.path.expanduser("~")).resolve()
    return home.is_relative_to(path) or path == home / ".local"


def _ask(language: Language, argv: Sequence[str]) -> str:
    import subprocess

    try:
        done = subprocess.run(
            argv,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            errors="replace",
            timeout=_ANSWER_SECONDS,
            cwd=cache.root(),  # a student's folder may hold a file that chooses the toolchain
        )
    except (OSError, subprocess.TimeoutExpired) as error:
        raise UnusableToolchain(language, str(error)) from None
    said = f"{done.stdout}\n{done.stderr}".strip()
    if done.returncode:
        first_line = said.partition("\n")[0]
        raise UnusableToolchain(
            language, msg("`{command}` failed: {why}", command=" ".join(argv), why=first_line)
        )
    return said


def _stamp(paths: Iterable[str]) -> str:
    try:
        statuses = [(path, os.stat(path)) for path in paths]
    except OSError:
        return ""
    return cache.digest([(path, s.st_ino, s.st_size, s.st_mtime_ns) for path, s in statuses])
