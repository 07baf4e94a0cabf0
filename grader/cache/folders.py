"""Cache entries that are whole folders, such as a precompiled header."""

import os
import shutil
import zlib
from collections.abc import Callable, Mapping
from pathlib import Path

from grader import cache
from grader.files import when_free

# Reading a larger file at every use would cost more than it saves, so its date stands in.
_CHECKED_BYTES = 1 << 16


def remember_folder(kind: str, key: str, make: Callable[[], Mapping[str, bytes]]) -> Path | None:
    """A folder with the files that `make` gives, made again if any was changed or lost.

    None when there are no files, or no room for them.
    """
    folder = cache.root() / kind / key
    try:
        if not _is_intact(folder):
            with cache.locked(folder.with_suffix(".lock")):
                if not _is_intact(folder):
                    _write(folder, make())
        cache.mark_used(folder)
        return folder if any(folder.iterdir()) else None
    except OSError:
        return None


def _is_intact(folder: Path) -> bool:
    try:
        return folder.is_dir() and bool(cache.load("checksums", folder.name) == _checksum(folder))
    except OSError:
        return False


def _checksum(folder: Path) -> str:
    files = []
    for path in sorted(folder.rglob("*")):
        if path.is_file():
            status = path.stat()
            small = status.st_size <= _CHECKED_BYTES
            content = zlib.crc32(path.read_bytes()) if small else status.st_mtime_ns
            files.append((str(path.relative_to(folder)), status.st_mode, status.st_size, content))
    return cache.digest(files)


def _write(folder: Path, files: Mapping[str, bytes]) -> None:
    draft = folder.with_suffix(".draft")
    shutil.rmtree(draft, ignore_errors=True)
    written = 0
    try:
        draft.mkdir()
        for name, data in files.items():
            (draft / name).parent.mkdir(parents=True, exist_ok=True)
            written += (draft / name).write_bytes(data)
        for path in (draft, *draft.rglob("*")):  # a jail may run as another user
            path.chmod(0o755 if path.is_dir() else 0o644)
        shutil.rmtree(folder, ignore_errors=True)
        when_free(os.rename, draft, folder)
    finally:
        shutil.rmtree(draft, ignore_errors=True)
    cache.store("checksums", folder.name, _checksum(folder))
    cache.count_written(written)
