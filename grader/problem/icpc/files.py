"""A package's files: its constants filled in, and its programs found."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from grader.errors import InputError
from grader.problem.icpc.spec import PackageSpec
from grader.problem.model import Tool
from grader.problem.reader import MAX_CASE_MIB, SOURCE_SUFFIXES, Reader, case_data
from grader.source import Source
from grader.yamlfile import MAX_DEPTH, Document

_CONSTANT = re.compile(rb"\{\{(\w+)(?:\.(\w+))?\}\}")
_C_FAMILY = {".c", ".cc", ".cpp", ".cxx", ".c++"}


class UnsupportedError(Exception):
    """Why a program of the package cannot be run."""


@dataclass(frozen=True)
class Files:
    root: Path
    spec: PackageSpec
    reader: Reader

    def entries(self, folder: Path) -> list[Path]:
        if len(folder.relative_to(self.root).parts) > MAX_DEPTH:
            raise InputError(f"{folder}: is nested more than {MAX_DEPTH} levels deep")
        entries = [path for path in self.reader.entries(folder) if not path.name.startswith("-")]
        for path in entries:
            if path.is_symlink():
                self._check_link(path)
        return entries

    def _check_link(self, link: Path) -> None:
        target = self.reader.resolve(link)
        if not target.is_relative_to(self.reader.resolve(self.root)):
            raise InputError(f"{link}: is a link that leads out of the package")
        if self.reader.resolve(link.parent).is_relative_to(target):
            raise InputError(f"{link}: is a link to a folder that holds it")

    def data(self, path: Path) -> bytes:
        return case_data(self.reader.read(path, MAX_CASE_MIB))

    def filled(self, path: Path) -> bytes:
        return _CONSTANT.sub(self._constant, self.reader.read(path))

    def _constant(self, match: re.Match[bytes]) -> bytes:
        variants = self.spec.constants.get(match[1].decode(), {})
        if isinstance(variants, str):
            variants = {"value": variants}
        return variants.get((match[2] or b"value").decode(), match[0].decode()).encode()

    def document(self, path: Path) -> Document:
        return Document(path, self.filled(path))

    def program(self, path: Path, entrypoint: str = "") -> Tool:
        """Raises UnsupportedError."""
        if not self.reader.is_dir(path):
            return Tool(_runnable(Source(path.name, self.filled(path))))
        sources = list(self._sources_under(path, path))
        if any(source.name in ("build", "run") for source in sources):
            raise UnsupportedError("`build` and `run` scripts are not supported")
        code = [source for source in sources if _suffix(source) in SOURCE_SUFFIXES]
        if not code:
            raise UnsupportedError("its language is not supported")
        main = _runnable(_entry_point(code, entrypoint))
        if _suffix(main) in _C_FAMILY:
            units = [unit for unit in code if unit != main and _suffix(unit) in _C_FAMILY]
            # Only the main file is compiled, so it takes in the units that nothing includes yet.
            text = b"".join(source.data for source in sources)
            lines = (f'\n#include "{u.name}"' for u in units if f'"{u.name}"'.encode() not in text)
            main = Source(main.name, main.data + "".join(lines).encode())
        elif len(code) > 1 and _suffix(main) != ".py":
            raise UnsupportedError("several source files are supported in C, C++ and Python only")
        return Tool(main, tuple(source for source in sources if source.name != main.name))

    def _sources_under(self, folder: Path, top: Path) -> Iterator[Source]:
        for path in self.entries(folder):
            if self.reader.is_dir(path):
                yield from self._sources_under(path, top)
            else:
                yield Source(path.relative_to(top).as_posix(), self.filled(path))


def _suffix(source: Source) -> str:
    suffix = Path(source.name).suffix
    return ".cpp" if suffix == ".C" else suffix.lower()


def _runnable(source: Source) -> Source:
    if _suffix(source) not in SOURCE_SUFFIXES:
        raise UnsupportedError("its language is not supported")
    if re.match(rb"#!.*python2", source.data):
        raise UnsupportedError("Python 2 is not supported")
    is_cpp = source.name.endswith((".C", ".c++"))
    return Source(f"{Path(source.name).stem}.cpp", source.data) if is_cpp else source


def _entry_point(code: list[Source], named: str) -> Source:
    candidates = (
        [source for source in code if source.name == named],
        code,
        [source for source in code if source.name == "__main__.py"],
        [source for source in code if Path(source.name).stem.lower() == "main"],
        [source for source in code if re.search(rb"\bmain\s*\(", source.data)],
    )
    for found in candidates:
        if len(found) == 1:
            return found[0]
    raise UnsupportedError("it is not clear which file is the main one; name that `main`")
