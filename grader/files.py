"""Reading files within a size limit, and writing them whole or not at all."""

import contextlib
import os
import stat
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, BinaryIO, TypeVar

from grader.errors import InputError, suggest
from grader.locale import msg

T = TypeVar("T")
MIB = 1024 * 1024
_PAUSES = (0.01, 0.03, 0.1, 0.3, 0.6, 1.0) if os.name == "nt" else ()


def when_free(action: Callable[..., T], *args: Any, **options: Any) -> T:
    """Windows will not replace or delete an open file, and a virus scanner opens each new one."""
    for seconds in _PAUSES:
        with contextlib.suppress(PermissionError):
            return action(*args, **options)
        time.sleep(seconds)
    return action(*args, **options)


def read_bytes(path: Path, limit_mib: int) -> bytes:
    try:
        status = path.stat()
        if stat.S_ISDIR(status.st_mode):
            raise InputError(msg("{path}: is a folder, not a file", path=path))
        if not stat.S_ISREG(status.st_mode):
            raise InputError(msg("{path}: is a device or pipe, not a file", path=path))
        if status.st_size > limit_mib * MIB:
            raise InputError(
                msg("{path}: is larger than the limit of {mib} MiB", path=path, mib=limit_mib)
            )
        return path.read_bytes()
    except FileNotFoundError:
        hint = suggest(path.name, (other.name for other in path.parent.glob("*")))
        raise InputError(msg("{path}: no such file{hint}", path=path, hint=hint)) from None
    except OSError as error:
        raise InputError(
            msg("{path}: cannot be read: {why}", path=path, why=error.strerror)
        ) from None


@contextlib.contextmanager
def open_atomic(path: Path, *, mode: int = 0o666) -> Iterator[BinaryIO]:
    """Readers see the old file or the new one, never a part. Raises OSError."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".grader-{os.urandom(8).hex()}.tmp")
    try:
        with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            yield file
        when_free(draft.replace, path)
    finally:
        draft.unlink(missing_ok=True)


def write_atomic(path: Path, content: bytes | str) -> None:
    with open_atomic(path) as file:
        file.write(content.encode() if isinstance(content, str) else content)


def write_new(path: Path, content: bytes | str) -> None:
    if os.path.lexists(path):
        raise InputError(
            msg("{path}: already exists and was left as it is; choose another name", path=path)
        )
    write_atomic(path, content)


def bundled(name: str) -> Path:
    """The `problems`, `reference` or `examples` folder, in the wheel or in the checkout."""
    package = Path(__file__).resolve().parent
    installed = package / "bundled" / name
    return installed if installed.is_dir() else package.parent / name


def refuse_foreign_page(path: Path) -> None:
    """A page may be written over only if the grader wrote it."""
    if not os.path.lexists(path):
        return
    if path.is_file():
        with path.open("rb") as page:
            if b'<meta name="generator" content="grader"' in page.read(1024):
                return
    raise InputError(
        msg("{path}: exists and is not a page of the grader's; choose another name", path=path)
    )
