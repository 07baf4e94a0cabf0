"""A source file, held by content so that it can be hashed and sent to a worker."""

import hashlib
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from grader.errors import InputError
from grader.files import MIB, read_bytes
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

    @property
    def text(self) -> str:
        """With LF line ends; empty for a file that is not text."""
        return (self._decoded or "").replace("\r\n", "\n").replace("\r", "\n")

    def flaw(self) -> str | None:
        """Why this cannot be a program in any language."""
        if len(self.data) > MAX_SOURCE_MIB * MIB:
            return f"is larger than the limit of {MAX_SOURCE_MIB} MiB"
        if self._decoded is None:
            return "is a binary file, not source code"
        return None if self._decoded.strip() else "is empty; was it saved?"


def read_source(path: Path) -> Source:
    source = Source(path.name, read_bytes(path, MAX_SOURCE_MIB))
    if flaw := source.flaw():
        raise InputError(f"{path}: {flaw}")
    return source
