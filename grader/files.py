"""Reading files within a size limit, and writing them whole or not at all."""

import contextlib
import os
import stat
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

from grader.errors import InputError, suggest

MIB = 1024 * 1024


def read_bytes(path: Path, limit_mib: int) -> bytes:
    try:
        status = path.stat()
        if not stat.S_ISREG(status.st_mode):
            kind = "a folder" if stat.S_ISDIR(status.st_mode) else "a device or pipe"
            raise InputError(f"{path}: is {kind}, not a file")
        if status.st_size > limit_mib * MIB:
            raise InputError(f"{path}: is larger than the limit of {limit_mib} MiB")
        return path.read_bytes()
    except FileNotFoundError:
        neighbors = (other.name for other in path.parent.glob("*"))
        raise InputError(f"{path}: no such file{suggest(path.name, neighbors)}") from None
    except OSError as error:
        raise InputError(f"{path}: cannot be read: {error.strerror}") from None


@contextlib.contextmanager
def open_atomic(path: Path) -> Iterator[BinaryIO]:
    """Readers see the old file or the new one, never a part. Raises OSError."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".grader-{os.urandom(8).hex()}.tmp")
    try:
        with draft.open("xb") as file:
            yield file
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def write_atomic(path: Path, content: bytes | str) -> None:
    with open_atomic(path) as file:
        file.write(content.encode() if isinstance(content, str) else content)


def write_new(path: Path, content: bytes | str) -> None:
    if os.path.lexists(path):
        raise InputError(f"{path}: already exists and was left as it is; choose another name")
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
    raise InputError(f"{path}: exists and is not a page of the grader's; choose another name")
