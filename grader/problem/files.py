"""The files that a problem.yaml names. An error points at the key that names the file."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from grader.errors import InputError
from grader.locale import joined, msg
from grader.problem.model import Tool
from grader.problem.reader import MAX_CASE_MIB, Reader, case_data
from grader.source import MAX_SOURCE_MIB, Source, pack
from grader.yamlfile import Document, Where

_MAX_PROVIDED_FILES = 1000
_HELPER_SUFFIXES = {".py", ".h", ".hpp"}
_IMPORT = re.compile(r"(?m)(?:^|[;:])[ \t]*(?:import|from|#\s*include)\b(.*)")


@dataclass(frozen=True)
class NamedFiles:
    folder: Path
    document: Document
    reader: Reader

    def data(self, inline: str | None, file: str | None, where: Where) -> bytes | None:
        if file is not None:
            return case_data(self._read(file, where, MAX_CASE_MIB))
        return None if inline is None else case_data(inline.encode(errors="replace"))

    def tool(self, name: str | None, where: Where) -> Tool | None:
        if name is None:
            return None
        main = self.source(name, where)
        beside = {
            path.name: path
            for path in self.reader.entries((self.folder / name).parent)
            if path.suffix in _HELPER_SUFFIXES and path.name != main.name
        }
        # Only what it imports: a checker goes into kits, and more files slow its start.
        needed = [main]
        for source in needed:
            lines = " ".join(_IMPORT.findall(source.data.decode(errors="replace")))
            words = set(re.findall(r"[\w-]+", lines))
            used = [other for other, path in beside.items() if path.stem in words]
            needed += [self.reader.source(beside.pop(other)) for other in used]
        return Tool(main, tuple(needed[1:]))

    def source(self, name: str, where: Where) -> Source:
        source = Source(Path(name).name, self._read(name, where, MAX_SOURCE_MIB))
        if flaw := source.flaw():
            raise self.document.error(where, joined(" ", [name, flaw]))
        return source

    def each(self, name: str, where: Where = ("provide",)) -> Iterator[Source]:
        """A file, or each file of a folder. What lies outside the problem keeps its last name."""
        path = self.folder / name
        outside = Path(name).is_absolute() or ".." in Path(name).parts
        waiting = [(path, Path(path.name if outside else name))]
        for path, place in waiting:
            if len(waiting) > _MAX_PROVIDED_FILES:
                why = msg("should be at most {most:,} files", most=_MAX_PROVIDED_FILES)
                raise self.document.error(where, why)
            if self.reader.is_dir(path):
                waiting += [(entry, place / entry.name) for entry in self.reader.entries(path)]
            else:
                data = self._read(str(path.absolute()), where, MAX_CASE_MIB)
                yield Source(place.as_posix(), data)

    def solution(self, folder: Path, where: Where) -> list[Source]:
        """The files in a folder, by their paths from there, but for those of known mistakes."""
        inside = (
            Source(file.name.partition("/")[2], file.data)
            for file in self.each(str(folder.absolute()), where)
        )
        return [file for file in inside if not file.name.startswith("mistakes/")]

    def project(self, name: str, where: Where) -> Source:
        """A folder as one program of several files."""
        folder = (self.folder / name).absolute()
        files = self.solution(folder, where)
        if not any(Path(file.name).suffix.lower() in self.reader.extensions for file in files):
            raise self.document.error(where, msg("{name} holds no source file", name=name))
        return pack(folder.name, files)

    def _read(self, name: str, where: Where, limit_mib: int) -> bytes:
        try:
            return self.reader.read(self.folder / name, limit_mib)
        except InputError as error:
            raise self.document.error(where, str(error)) from None
