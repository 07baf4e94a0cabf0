"""Source files, held by content so that they can be hashed and sent to a worker."""

import hashlib
import io
from collections.abc import Iterable
from dataclasses import KW_ONLY, dataclass
from functools import cached_property
from pathlib import Path

from grader import notebook
from grader.errors import InputError
from grader.files import MIB, read_bytes
from grader.locale import msg
from grader.text import decode

MAX_SOURCE_MIB = 1
MAX_NOTEBOOK_MIB = 16  # its outputs may hold pictures
# Ends a packed project, as its zip comment. Projects are stored, so the format has a version.
_PROJECT_MARK = b"grader project 1"


@dataclass(frozen=True)
class Source:
    """One file, or a project of several that `pack` has made into one."""

    name: str  # a lone file's has no folders; in a project it is a path, with `/`
    data: bytes

    @property
    def is_project(self) -> bool:
        return self.data.endswith(_PROJECT_MARK) and self.name.endswith(".zip")

    @cached_property
    def files(self) -> tuple["Source", ...]:
        """Those of a project, or else the file itself."""
        if not self.is_project:
            return (self,)
        import zipfile

        with zipfile.ZipFile(io.BytesIO(self.data)) as archive:
            return tuple(Source(name, archive.read(name)) for name in archive.namelist())

    def renamed(self, name: str) -> "Source":
        """Unless that would stop it from being a project."""
        return self if self.is_project and not name.endswith(".zip") else Source(name, self.data)

    @property
    def sha256(self) -> str:
        return hashlib.sha256(self.data).hexdigest()

    @cached_property
    def _decoded(self) -> str | None:
        return None if self.is_project else decode(self.data)

    @cached_property
    def _script(self) -> str | ValueError:
        try:
            return notebook.script(self._decoded or "")
        except ValueError as error:
            return error

    @cached_property
    def text(self) -> str:
        """With LF line ends; a notebook's code; empty for a project, or a file that is not text."""
        if notebook.is_notebook(self.name):
            return self._script if isinstance(self._script, str) else ""
        return (self._decoded or "").replace("\r\n", "\n").replace("\r", "\n")

    def flaw(self) -> str | None:
        """Why this cannot be a program in any language."""
        if self.is_project:  # its limits were checked before it was packed
            return None
        if len(self.data) > limit_mib(self.name) * MIB:
            return msg("is larger than the limit of {limit} MiB", limit=limit_mib(self.name))
        if self._decoded is None:
            return msg("is a binary file, not source code")
        if notebook.is_notebook(self.name) and isinstance(self._script, ValueError):
            return str(self._script.args[0])
        return None if self._decoded.strip() else msg("is empty; was it saved?")


@dataclass(frozen=True)
class Submission:
    """The files that make up one program."""

    main: Source  # where it starts; its extension gives the language
    helpers: tuple[Source, ...] = ()  # which it may import, include or read
    _: KW_ONLY
    is_project: bool = False  # a student's several files, which keep their own paths
    provided: tuple[Source, ...] = ()  # the instructor's files, laid beside the others
    prelude: Source | None = None  # Python whose names need no import
    packages: tuple[str, ...] = ()  # of Python, which it may import
    build_limits: tuple[tuple[str, float], ...] = ()  # fields of `Limits` that the problem sets


def pack(name: str, files: Iterable[Source]) -> Source:
    """A project as one zip file. The same files always give the same bytes."""
    import zipfile

    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        archive.comment = _PROJECT_MARK
        for file in sorted(files, key=lambda file: file.name):
            member = zipfile.ZipInfo(file.name)
            member.create_system, member.external_attr = 3, 0o100644 << 16
            archive.writestr(member, file.data)
    return Source(f"{name}.zip", data.getvalue())


def limit_mib(name: str) -> int:
    return MAX_NOTEBOOK_MIB if name.lower().endswith(".ipynb") else MAX_SOURCE_MIB


def read_source(path: Path) -> Source:
    source = Source(path.name, read_bytes(path, limit_mib(path.name)))
    if flaw := source.flaw():
        raise InputError(msg("{file}: {flaw}", file=path, flaw=flaw))
    return source
