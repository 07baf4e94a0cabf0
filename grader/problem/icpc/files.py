"""A package's files: its constants filled in, and its programs found."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from grader.errors import InputError
from grader.locale import msg
from grader.problem.icpc.spec import PackageSpec
from grader.problem.model import Tool
from grader.problem.reader import MAX_CASE_MIB, PYTHON_EXTENSIONS, Reader, case_data
from grader.source import Source
from grader.yamlfile import MAX_DEPTH, Document

_CONSTANT = re.compile(rb"\{\{(\w+)(?:\.(\w+))?\}\}")
_VALID_NAME = re.compile(r"\w[\w.-]{0,254}(\.c\+\+)?", re.ASCII)


class UnsupportedError(Exception):
    """Why a program of the package cannot be run."""


@dataclass(frozen=True)
class Files:
    root: Path
    spec: PackageSpec
    reader: Reader
    ignored: dict[Path, None] = field(default_factory=dict)  # for a character in their names

    def entries(self, folder: Path) -> list[Path]:
        if len(folder.relative_to(self.root).parts) > MAX_DEPTH:
            raise InputError(
                msg("{path}: is nested more than {most} levels deep", path=folder, most=MAX_DEPTH)
            )
        entries = []
        for path in self.reader.entries(folder):
            if _VALID_NAME.fullmatch(path.name):
                entries.append(path)
                if self.reader.is_link(path):
                    self._check_link(path)
            elif not path.name.startswith("-"):
                self.ignored[path] = None
        return entries

    def _check_link(self, link: Path) -> None:
        target = self.reader.resolve(link)
        if not target.is_relative_to(self.reader.resolve(self.root)):
            raise InputError(msg("{path}: is a link that leads out of the package", path=link))
        if self.reader.resolve(link.parent).is_relative_to(target):
            raise InputError(msg("{path}: is a link to a folder that holds it", path=link))

    def data(self, path: Path) -> bytes:
        return case_data(self.reader.read(path, MAX_CASE_MIB))

    def filled(self, path: Path) -> bytes:
        return self.fill(self.reader.read(path, MAX_CASE_MIB))

    def fill(self, data: bytes) -> bytes:
        return _CONSTANT.sub(self._constant, data) if self.spec.constants else data

    def _constant(self, match: re.Match[bytes]) -> bytes:
        variants = self.spec.constants.get(match[1].decode(), {})
        if isinstance(variants, str):
            variants = {"value": variants}
        return variants.get((match[2] or b"value").decode(), match[0].decode()).encode()

    def document(self, path: Path) -> Document:
        return Document(path, self.fill(self.reader.read(path)))

    def program(self, path: Path) -> Tool:
        """A validator. Raises UnsupportedError."""
        while len(inside := self.entries(path)) == 1 and self.reader.is_dir(inside[0]):
            path = inside[0]  # drafts of the format kept a validator one folder down
        sources = self.sources(path)
        if script := next((source for source in sources if Tool(source).is_scripted), None):
            return _tool(script, sources)
        sources, code = self._with_code(sources)
        main = _entry_point(code)
        if main is None:
            raise UnsupportedError(
                msg("it is not clear which file is the main one; name that `main`")
            )
        return _tool(
            main, sources, is_project=len(sources) > 1 and _suffix(main) not in PYTHON_EXTENSIONS
        )

    def submission(self, path: Path, entrypoint: str) -> Tool:
        """An example. It is a project only where `entrypoint` settles its main file."""
        sources = self.sources(path)
        if any(Tool(source).is_scripted for source in sources):
            raise UnsupportedError(
                msg("the format gives `build` and `run` scripts to validators only")
            )
        sources, code = self._with_code(sources)
        names = (entrypoint, entrypoint.replace(".", "/") + ".java")
        named = [source for source in code if source.name in names]
        main = named[0] if named else _entry_point(code) or code[0]
        return _tool(main, sources, is_project=bool(named) and len(sources) > 1)

    def _with_code(self, sources: list[Source]) -> tuple[list[Source], list[Source]]:
        """All the files, and those that are code."""
        sources = list(map(_runnable, sources))
        code = [source for source in sources if _suffix(source) in self.reader.extensions]
        if not code:
            raise UnsupportedError(msg("its language is not supported"))
        return sources, code

    def sources(self, path: Path) -> list[Source]:
        """The file, or all that lie under the folder."""
        if self.reader.is_dir(path):
            return list(self._sources_under(path, path))
        return [Source(path.name, self.filled(path))]

    def _sources_under(self, folder: Path, top: Path) -> Iterator[Source]:
        for path in self.entries(folder):
            if self.reader.is_dir(path):
                yield from self._sources_under(path, top)
            else:
                yield Source(path.relative_to(top).as_posix(), self.filled(path))


def _tool(main: Source, sources: list[Source], *, is_project: bool = False) -> Tool:
    return Tool(main, tuple(each for each in sources if each is not main), is_project=is_project)


def _suffix(source: Source) -> str:
    return Path(source.name).suffix.lower()


def _runnable(source: Source) -> Source:
    if re.match(rb"#!.*python2", source.data):
        raise UnsupportedError(msg("Python 2 is not supported"))
    return Source(re.sub(r"\.(C|c\+\+)$", ".cpp", source.name), source.data)


def _entry_point(code: list[Source]) -> Source | None:
    candidates = (
        code,
        [source for source in code if source.name == "__main__.py"],
        [source for source in code if Path(source.name).stem.lower() == "main"],
        [source for source in code if re.search(rb"\bmain\s*\(", source.data)],
    )
    return next((found[0] for found in candidates if len(found) == 1), None)
