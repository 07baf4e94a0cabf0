"""Installed Python packages, copied to a folder that a jail may see.

The folder in which pip put them cannot be shown, since it also holds the grader and its references.
"""

import functools
import importlib.util
import sys
import warnings
from collections.abc import Iterable, Iterator, Mapping
from importlib import metadata
from pathlib import Path

from packaging.requirements import InvalidRequirement, Requirement
from packaging.utils import canonicalize_name

from grader import cache, notices
from grader.cache.folders import remember_folder
from grader.errors import JudgeError
from grader.languages.python.surroundings import bytecode
from grader.locale import msg

_OWN = {"backtrack-grader", "grader"}


def package_folder(names: Iterable[str]) -> Path:
    """For `sys.path`: these packages and all that they need. Raises JudgeError."""
    found = distributions(names)

    def files() -> Mapping[str, bytes]:
        notices.preparing(msg("the packages {names}", names=", ".join(found)))
        return _Files({name: path for each in found.values() for name, path in _files(each)})

    key = cache.digest(sys.version, [(name, *_stamp(each)) for name, each in found.items()])
    folder = remember_folder("prepared", key[:32], files)
    if folder is None:
        raise JudgeError(
            msg(
                "the packages {names} cannot be copied to {path}; is the disk full?",
                names=", ".join(found),
                path=cache.root(),
            )
        )
    return folder


@functools.cache
def versions(names: tuple[str, ...]) -> str:
    """Of the named packages alone, such as "numpy 2.1.0". Raises JudgeError."""
    found = (each for name in names for each in _installed(_requirement(name)))
    return ", ".join(f"{each.name} {each.version}" for each in found)


def distributions(names: Iterable[str]) -> dict[str, metadata.Distribution]:
    """Those named, as pip or `import` names them, and all that they need. Raises JudgeError."""
    found: dict[str, metadata.Distribution] = {}
    wanted = list(map(_requirement, names))
    for requirement in wanted:
        for each in _installed(requirement):
            found[canonicalize_name(each.name)] = each
            for needed in map(Requirement, each.requires or ()):
                marker, extras = needed.marker, ("", *requirement.extras)
                needed.marker, needed.specifier = None, type(needed.specifier)()
                applies = not marker or any(marker.evaluate({"extra": e}) for e in extras)
                if applies and needed not in wanted and canonicalize_name(needed.name) not in _OWN:
                    wanted.append(needed)
    return dict(sorted(found.items()))


def _requirement(name: str) -> Requirement:
    try:
        return Requirement(name)
    except InvalidRequirement:
        raise JudgeError(msg("'{name}' is not the name of a package", name=name)) from None


def _installed(requirement: Requirement) -> list[metadata.Distribution]:
    name = requirement.name
    module = name.partition(".")[0]
    if module in sys.stdlib_module_names:
        return []
    try:
        found = [metadata.distribution(name)]
    except metadata.PackageNotFoundError:
        found = list(map(metadata.distribution, metadata.packages_distributions().get(module, ())))
    if _OWN & {canonicalize_name(each) for each in (name, *(each.name for each in found))}:
        raise JudgeError(msg("the grader itself cannot be one of a problem's packages"))
    fits = (requirement.specifier.contains(each.version, prereleases=True) for each in found)
    if not (found and all(fits)):
        raise JudgeError(
            msg(
                "this problem needs the Python package {package}, which is not installed "
                'beside the grader; run: {python} -m pip install "{package}"',
                package=str(requirement),
                python=sys.executable,
            )
        )
    return found


def _stamp(distribution: metadata.Distribution) -> tuple[str, str | None]:
    return distribution.version, distribution.read_text("RECORD")


def _files(distribution: metadata.Distribution) -> Iterator[tuple[str, Path]]:
    root = Path(str(distribution.locate_file("")))
    if '"editable": true' in (distribution.read_text("direct_url.json") or ""):
        raise JudgeError(
            msg(
                "the package {package} was installed with `pip install -e`; "
                "install it without -e, or list its files under `provide`",
                package=distribution.name,
            )
        )
    if distribution.read_text("RECORD"):
        paths = [root / file for file in distribution.files or () if ".." not in file.parts]
    else:  # a system's package manager lists only the top folders
        tops = (distribution.read_text("top_level.txt") or distribution.name).split()
        patterns = (pattern for top in tops for pattern in (f"{top}.*", f"{top}/**/*"))
        paths = [path for pattern in patterns for path in root.glob(pattern)]
    for path in paths:
        if path.suffix != ".pyc" and path.is_file():
            name = path.relative_to(root).as_posix()
            yield name, path
            if path.suffix == ".py":
                yield Path(importlib.util.cache_from_source(name)).as_posix(), path


class _Files(Mapping[str, bytes]):
    """Read one at a time, as a package can be larger than the memory."""

    def __init__(self, paths: Mapping[str, Path]) -> None:
        self._paths = paths

    def __getitem__(self, name: str) -> bytes:
        path = self._paths[name]
        return _bytecode(path) if name.endswith(".pyc") else path.read_bytes()

    def __iter__(self) -> Iterator[str]:
        return iter(self._paths)

    def __len__(self) -> int:
        return len(self._paths)


def _bytecode(source: Path) -> bytes:
    """A jail cannot keep what it compiles, so each case would compile the package again."""
    from importlib.machinery import SourceFileLoader

    try:
        with warnings.catch_warnings(action="ignore"):
            code = SourceFileLoader("module", str(source)).get_code("module")
    except (SyntaxError, ValueError):  # a template or a test's data
        return b""
    return bytecode(code)
