"""A folder of things that can be made again, each stored under the digest of what made it."""

import contextlib
import functools
import hashlib
import os
import pickle
import sys
import zlib
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, TypeVar, cast

from grader.cache import eviction
from grader.errors import InputError
from grader.files import write_atomic
from grader.locale import msg

T = TypeVar("T")
_CHECKSUM_BYTES = 4
# These make nothing that is cached under `code_version`.
_FRONT_ENDS = ("cli", "gradescope", "pytest_plugin", "report", "web")


def root() -> Path:
    return _private_folder(os.environ.get("GRADER_CACHE"))


@functools.cache
def _private_folder(chosen: str | None) -> Path:
    if chosen:
        base = Path(chosen).expanduser()
    else:
        from platformdirs import user_cache_path

        base = user_cache_path("grader")
    eviction.limit_bytes()  # a mistyped limit is reported now, not in the middle of a batch
    # A subfolder, so that a folder of the user's own is neither littered nor closed to others.
    folder = base.resolve() / "v1"
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(
            msg(
                "{folder}: cannot hold the cache ({why}); set GRADER_CACHE to another folder",
                folder=base,
                why=error.strerror,
            )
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
    sources: list[object] = []
    for folder, subfolders, names in os.walk(Path(__file__).parents[1]):
        subfolders[:] = sorted(set(subfolders) - {"bundled", "__pycache__", *_FRONT_ENDS})
        for name in sorted(names):
            if not name.endswith(".po"):
                with open(os.path.join(folder, name), "rb", buffering=0) as file:
                    sources += [name, file.read()]
    return digest(*sources)


def load(kind: str, key: str) -> Any:
    """The stored value, or None when it is missing or damaged."""
    path = f"{root()}/{kind}/{key}"  # making a Path would take as long as reading a small entry
    try:
        with open(path, "rb", buffering=0) as file:
            data = file.read()
    except OSError:
        return None
    body = data[_CHECKSUM_BYTES:]
    if not body or data[:_CHECKSUM_BYTES] != _checksum(body):
        return None
    mark_used(path)
    return pickle.loads(body)


def mark_used(path: Path | str) -> None:
    """An entry's date tells eviction when it was last needed."""
    with contextlib.suppress(OSError):
        os.utime(path)


def count_written(size: int) -> None:
    with contextlib.suppress(OSError):
        eviction.trim_when_due(root(), size)


def store(kind: str, key: str, value: object) -> None:
    """`key` must cover `code_version()` when the value holds the grader's own classes."""
    body = pickle.dumps(value)
    with contextlib.suppress(OSError):  # a full disk costs time, not a grade
        write_atomic(root() / kind / key, _checksum(body) + body)
    count_written(len(body))


def remember(kind: str, key: str, make: Callable[[], T]) -> T:
    value = load(kind, key)
    if value is None:
        value = make()
        store(kind, key, value)
    return cast(T, value)


def remember_once(kind: str, key: str, make: Callable[[], T]) -> T:
    """For what is slow to make: while one grader makes it, the others wait."""
    if (value := load(kind, key)) is not None:
        return cast(T, value)
    with contextlib.ExitStack() as held:
        with contextlib.suppress(OSError):  # with a read-only cache, each makes its own
            held.enter_context(locked(root() / kind / f"{key}.lock"))
        return remember(kind, key, make)


@contextlib.contextmanager
def locked(path: Path) -> Iterator[None]:
    path.parent.mkdir(exist_ok=True)
    if sys.platform == "win32":
        from filelock import FileLock

        with FileLock(path):
            yield
        return
    import fcntl

    with path.open("ab") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        yield


def _checksum(body: bytes) -> bytes:
    return zlib.crc32(body).to_bytes(_CHECKSUM_BYTES)
