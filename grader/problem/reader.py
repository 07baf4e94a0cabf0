"""Reading a problem's files, and keeping what was made of them until one of them changes."""

import contextlib
import os
import re
import time
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar, cast

from grader import cache, notices
from grader.errors import InputError
from grader.files import MIB, read_bytes
from grader.locale import msg
from grader.source import MAX_SOURCE_MIB, Source

if TYPE_CHECKING:
    from grader.yamlfile import Document

SPEC_NAME = "problem.yaml"
MAX_CASE_MIB = 64
MAX_PROBLEM_MIB = 1024
# Those of the built-in languages. A test keeps the two lists the same.
PYTHON_EXTENSIONS = (".py", ".py3", ".pyw")
C_EXTENSIONS = (".c", ".cpp", ".cc", ".cxx", ".c++")
_OTHER_EXTENSIONS = (".ipynb", ".java", ".js", ".mjs", ".cjs", ".rs", ".go")
EXTENSIONS = (*PYTHON_EXTENSIONS, *C_EXTENSIONS, *_OTHER_EXTENSIONS)

T = TypeVar("T")
Stamp = tuple[int, int, int, int] | None  # inode, size, and the two times of the last change

_SECOND_NS = 10**9


class Reader:
    """Records every path that it looks at, even a missing one, so that a change can be noticed."""

    def __init__(self) -> None:
        self.stamps: dict[str, Stamp] = {}
        self.warned = False
        self.extensions = set(EXTENSIONS)  # of source files
        self._bytes_read = 0

    @property
    def outdated(self) -> bool:
        """Whether a path that it looked at has changed since."""
        return any(_stamp(name) != stamp for name, stamp in self.stamps.items())

    def learn_extensions(self, languages_file: Path) -> None:
        """Add those of a course's languages.yaml. Loading its languages reports any error in it."""
        with contextlib.suppress(InputError, AttributeError, KeyError, TypeError):
            for language in self.document(languages_file).value["languages"].values():
                words = re.findall(r"\w[\w+#-]*", str(language.get("extensions", "")))
                self.extensions |= {f".{word.lower()}" for word in words}

    def is_file(self, path: Path) -> bool:
        return os.path.isfile(self._watch(path))

    def is_dir(self, path: Path) -> bool:
        return os.path.isdir(self._watch(path))

    def is_link(self, path: Path) -> bool:
        return path.is_symlink()

    def resolve(self, path: Path) -> Path:
        return Path(os.path.realpath(self._watch(path)))

    def entries(self, folder: Path) -> list[Path]:
        """By name, without hidden files; none if there is no such folder."""
        try:
            names = self._names(folder) if self.is_dir(folder) else []
        except OSError as error:
            raise InputError(
                msg("{path}: cannot be read: {cause}", path=folder, cause=error.strerror)
            ) from None
        return [folder / name for name in sorted(names) if not name.startswith((".", "__pycache"))]

    def read(self, path: Path, limit_mib: int = MAX_SOURCE_MIB) -> bytes:
        data = self._bytes(path, limit_mib)
        self._bytes_read += len(data)
        if self._bytes_read > MAX_PROBLEM_MIB * MIB:
            raise InputError(
                msg(
                    "{path}: takes the problem past the limit of {limit} MiB",
                    path=path,
                    limit=MAX_PROBLEM_MIB,
                )
            )
        return data

    def source(self, path: Path) -> Source:
        return Source(path.name, self.read(path))

    def document(self, path: Path) -> "Document":
        from grader.yamlfile import MAX_MIB, Document

        return Document(path, self.read(path, MAX_MIB), self._warn)

    def _names(self, folder: Path) -> list[str]:
        return os.listdir(folder)

    def _bytes(self, path: Path, limit_mib: int) -> bytes:
        return read_bytes(self._watch(path), limit_mib)

    def _warn(self, text: str) -> None:
        self.warned = True  # a problem that came from the cache would not repeat the warning
        notices.warn(text)

    def _watch(self, path: Path) -> Path:
        name = str(path.absolute())
        if name not in self.stamps:
            self.stamps[name] = _stamp(name)
        return path


def remember(kind: str, path: Path, make: Callable[[Reader], T], context: object = None) -> T:
    """The result of `make`, cached for `path` and `context` until a file that it read changes."""
    key = cache.digest(str(path), str(path.absolute()), context, cache.code_version())
    if known := cache.load(kind, key):
        stamps, value = known
        if all(_stamp(name) == stamp for name, stamp in stamps.items()):
            return cast(T, value)
    reader, started = Reader(), time.time_ns()
    made = make(reader)
    if not reader.warned and not any(
        _just_changed(stamp, started) for stamp in reader.stamps.values()
    ):
        cache.store(kind, key, (reader.stamps, made))
    return made


def case_data(data: bytes) -> bytes:
    """The same bytes however the file was saved: UTF-8, no BOM, and LF line ends."""
    if data.startswith((b"\xff\xfe", b"\xfe\xff")):  # what `>` writes in Windows PowerShell
        data = data.decode("utf-16", errors="replace").encode()
    return data.removeprefix(b"\xef\xbb\xbf").replace(b"\r\n", b"\n").replace(b"\r", b"\n")


def _stamp(name: str) -> Stamp:
    try:
        status = os.stat(name)
    except (OSError, ValueError):
        return None
    return status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns


def _just_changed(stamp: Stamp, now: int) -> bool:
    """A second change within one tick of the file system's clock would leave the same stamp."""
    if stamp is None:
        return False
    changed = max(stamp[2:])
    tick = 2 * _SECOND_NS if changed % _SECOND_NS == 0 else _SECOND_NS // 20
    return now - tick < changed < time.time_ns() + tick
