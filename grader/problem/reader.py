"""Reading a problem's files, and keeping what was made of them until one of them changes."""

import os
import time
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar, cast

from grader import cache
from grader.errors import InputError
from grader.files import MIB, read_bytes
from grader.source import MAX_SOURCE_MIB, Source

if TYPE_CHECKING:
    from grader.yamlfile import Document

MAX_CASE_MIB = 64
MAX_PROBLEM_MIB = 1024
SOURCE_SUFFIXES = {".py", ".c", ".cc", ".cpp", ".cxx", ".c++", ".java", ".js", ".rs", ".go"}

T = TypeVar("T")
Stamp = tuple[int, int, int, int] | None  # inode, size, and the two times of the last change

_SECOND_NS = 10**9


class Reader:
    """Notes every path that it looks at, whether something is there or not."""

    def __init__(self) -> None:
        self.stamps: dict[str, Stamp] = {}
        self._bytes_read = 0

    def is_file(self, path: Path) -> bool:
        return os.path.isfile(self._note(path))

    def is_dir(self, path: Path) -> bool:
        return os.path.isdir(self._note(path))

    def resolve(self, path: Path) -> Path:
        return Path(os.path.realpath(self._note(path)))

    def entries(self, folder: Path) -> list[Path]:
        """By name, without hidden files; none if there is no such folder."""
        try:
            names = os.listdir(folder) if self.is_dir(folder) else []
        except OSError as error:
            raise InputError(f"{folder}: cannot be read: {error.strerror}") from None
        return [folder / name for name in sorted(names) if not name.startswith((".", "__pycache"))]

    def read(self, path: Path, limit_mib: int = MAX_SOURCE_MIB) -> bytes:
        data = read_bytes(self._note(path), limit_mib)
        self._bytes_read += len(data)
        if self._bytes_read > MAX_PROBLEM_MIB * MIB:
            raise InputError(f"{path}: takes the problem past the limit of {MAX_PROBLEM_MIB} MiB")
        return data

    def source(self, path: Path) -> Source:
        return Source(path.name, self.read(path))

    def sources(self, folder: Path, suffixes: set[str] = SOURCE_SUFFIXES) -> tuple[Source, ...]:
        return tuple(
            self.source(path)
            for path in self.entries(folder)
            if path.suffix.lower() in suffixes and self.is_file(path)
        )

    def document(self, path: Path) -> "Document":
        from grader.yamlfile import MAX_MIB, Document

        return Document(path, self.read(path, MAX_MIB))

    def _note(self, path: Path) -> Path:
        name = str(path.absolute())
        if name not in self.stamps:
            self.stamps[name] = _stamp(name)
        return path


def remember(kind: str, path: Path, make: Callable[[Reader], T]) -> T:
    """What `make` gives, from the cache while all that it looked at is as it was."""
    key = cache.digest(str(path), str(path.absolute()), cache.code_version())
    if known := cache.load(kind, key):
        stamps, value = known
        if all(_stamp(name) == stamp for name, stamp in stamps.items()):
            return cast(T, value)
    reader, started = Reader(), time.time_ns()
    made = make(reader)
    if not any(_is_fresh(stamp, started) for stamp in reader.stamps.values()):
        cache.store(kind, key, (reader.stamps, made))
    return made


def case_data(data: bytes) -> bytes:
    """As an editor on any system saved it: without a BOM, in UTF-8, with LF line ends."""
    if data.startswith((b"\xff\xfe", b"\xfe\xff")):  # what `>` writes in Windows PowerShell
        data = data.decode("utf-16", errors="replace").encode()
    return data.removeprefix(b"\xef\xbb\xbf").replace(b"\r\n", b"\n").replace(b"\r", b"\n")


def _stamp(name: str) -> Stamp:
    try:
        status = os.stat(name)
    except (OSError, ValueError):
        return None
    return status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns


def _is_fresh(stamp: Stamp, now: int) -> bool:
    """A second change within one tick of the file system's clock would leave the same stamp."""
    if stamp is None:
        return False
    changed = max(stamp[2:])
    tick = 2 * _SECOND_NS if changed % _SECOND_NS == 0 else _SECOND_NS // 20
    return now - tick < changed < time.time_ns() + tick
