"""Source files, held by content so that they can be hashed and sent to a worker."""

import hashlib
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from grader.errors import InputError
from grader.files import MIB, read_bytes
from grader.locale import msg
from grader.text import decode

MAX_SOURCE_MIB = 1


@dataclass(frozen=True)
class Source:
    name: str  # the file's own name, without folders
    data: bytes

    @property
    def sha256(self) -> str:
        return hashlib.sha256(self.data).hexdigest()

    @cached_property
    def _decoded(self) -> str | None:
        return decode(self.data)

    @cached_property
    def text(self) -> str:
        """With LF line ends; empty for a file that is not text."""
        return (self._decoded or "").replace("\r\n", "\n").replace("\r", "\n")

    def flaw(self) -> str | None:
        """Why this cannot be a program in any language."""
        if len(self.data) > MAX_SOURCE_MIB * MIB:
            return msg("is larger than the limit of {limit} MiB", limit=MAX_SOURCE_MIB)
        if self._decoded is None:
            return msg("is a binary file, not source code")
        return None if self._decoded.strip() else msg("is empty; was it saved?")


@dataclass(frozen=True)
class Submission:
    """The files that make up one program."""

    main: Source  # where it starts; its extension gives the language
    helpers: tuple[Source, ...] = ()  # which it may import or include


def read_source(path: Path) -> Source:
    source = Source(path.name, read_bytes(path, MAX_SOURCE_MIB))
    if flaw := source.flaw():
        raise InputError(msg("{file}: {flaw}", file=path, flaw=flaw))
    return source
