"""A folder of things that can be made again, each stored under the digest of what made it."""

import contextlib
import functools
import hashlib
import os
import pickle
import zlib
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

from grader.errors import InputError
from grader.files import write_atomic

T = TypeVar("T")
_CHECKSUM_BYTES = 4


def root() -> Path:
    return _private_folder(os.environ.get("GRADER_CACHE"))


@functools.cache
def _private_folder(chosen: str | None) -> Path:
    if chosen:
        base = Path(chosen).expanduser()
    else:
        from platformdirs import user_cache_path

        base = user_cache_path("grader")
    # A subfolder, so that a folder of the user's own is neither littered nor closed to others.
    folder = base.resolve() / "v1"
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(
            f"{base}: cannot hold the cache ({error.strerror}); set GRADER_CACHE to another folder"
        ) from None
    return folder


def digest(*parts: object) -> str:
    """A hash of bytes, and of values whose `repr` holds all of their content."""
    hasher = hashlib.sha256()
    for part in parts:
        data = part if isinstance(part, bytes) else repr(part).encode()
        hasher.update(b"%d:" % len(data))
        hasher.update(data)
    return hasher.hexdigest()


@functools.cache
def code_version() -> str:
    """Changes whenever the grader's own code does, released or not."""
    stamps = []
    for folder, subfolders, names in os.walk(Path(__file__).parent):
        subfolders[:] = sorted(set(subfolders) - {"bundled", "__pycache__", "web", "report", "cli"})
        for name in sorted(names):
            status = os.stat(os.path.join(folder, name))
            stamps.append((name, status.st_size, status.st_mtime_ns))
    return digest(stamps)


def load(kind: str, key: str) -> Any:
    """The stored value, or None when it is missing or damaged."""
    try:
        data = (root() / kind / key).read_bytes()
    except OSError:
        return None
    body = data[_CHECKSUM_BYTES:]
    return pickle.loads(body) if body and data[:_CHECKSUM_BYTES] == _checksum(body) else None


def store(kind: str, key: str, value: object) -> None:
    """`key` must cover `code_version()` when the value holds the grader's own classes."""
    body = pickle.dumps(value)
    with contextlib.suppress(OSError):  # a full disk costs time, not a grade
        write_atomic(root() / kind / key, _checksum(body) + body)


def remember(kind: str, key: str, make: Callable[[], T]) -> T:
    value = load(kind, key)
    if value is None:
        value = make()
        store(kind, key, value)
    return cast(T, value)


def _checksum(body: bytes) -> bytes:
    return zlib.crc32(body).to_bytes(_CHECKSUM_BYTES)
