"""Keeping the cache within its size limit, by removing what was used longest ago."""

import contextlib
import os
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from grader.errors import InputError
from grader.files import MIB
from grader.locale import msg

DEFAULT_LIMIT_MIB = 2048
# Measured once so that a whole class gets the same limit. Only clearing the cache removes them.
_KEPT_KINDS = ("time-limits",)
_IN_USE_SECONDS = 600  # a folder used this recently may be shown to a compiler right now
_CHECK_SECONDS = 3600
_HEADROOM = 0.1  # the share of the limit that a trim frees, so that the next is not due at once
_BLOCK_BYTES = 4096

_written = 0  # by this process, since it last trimmed


@dataclass(frozen=True)
class Entry:
    path: Path
    size: int
    used: float

    @property
    def kind(self) -> str:
        return self.path.parent.name


def limit_bytes() -> int:
    typed = os.environ.get("GRADER_CACHE_LIMIT", "").strip() or str(DEFAULT_LIMIT_MIB)
    if not (typed.isdecimal() and len(typed) < 10 and int(typed)):
        raise InputError(
            msg("GRADER_CACHE_LIMIT: '{typed}' is not a number of MiB, such as 500", typed=typed)
        )
    return int(typed) * MIB


def entries(root: Path) -> Iterator[Entry]:
    for path in root.glob("*/*"):
        with contextlib.suppress(OSError):  # another grader has just removed it
            if path.suffix != ".lock" and not path.parent.is_symlink():
                files = filter(Path.is_file, path.rglob("*")) if path.is_dir() else [path]
                size = sum(_on_disk(file.lstat().st_size) for file in files)
                yield Entry(path, size, path.lstat().st_mtime)


def trim_when_due(root: Path, written: int) -> None:
    """Counting the whole cache is slow, so it is done hourly or after much has been written."""
    global _written
    _written += _on_disk(written)
    stamp = root / "trimmed"
    recent = stamp.exists() and time.time() - stamp.stat().st_mtime < _CHECK_SECONDS
    if not recent or _written > limit_bytes() * _HEADROOM:
        _written = 0
        stamp.touch()
        trim(root)


def trim(root: Path) -> None:
    found = sorted(entries(root), key=lambda entry: entry.used)
    total, limit = sum(entry.size for entry in found), limit_bytes()
    if total <= limit:
        return
    for entry in found:
        if total <= limit * (1 - _HEADROOM):
            break
        in_use = entry.path.is_dir() and time.time() - entry.used < _IN_USE_SECONDS
        if not in_use and entry.kind not in _KEPT_KINDS:
            _remove(entry.path)
            total -= entry.size


def clear(root: Path) -> None:
    for entry in list(entries(root)):
        _remove(entry.path)


def _remove(path: Path) -> None:
    import shutil

    if path.is_dir() and not path.is_symlink():
        shutil.rmtree(path, ignore_errors=True)
    else:
        path.unlink(missing_ok=True)


def _on_disk(size: int) -> int:
    return -(-size // _BLOCK_BYTES) * _BLOCK_BYTES
