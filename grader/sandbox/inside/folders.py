"""Walking and emptying a folder that a program has filled: no link is followed, at any depth."""

from __future__ import annotations

import os

from .request import SCRATCH_FILES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator


def walk(root: str, *, skip_closed: bool = False) -> Iterator[os.DirEntry[str]]:
    pending = [root]
    while pending:
        try:
            with os.scandir(pending.pop()) as entries:
                for entry in entries:
                    yield entry
                    if entry.is_dir(follow_symlinks=False):
                        pending.append(entry.path)
        except (FileNotFoundError, NotADirectoryError):
            continue
        except OSError:
            if not skip_closed:
                raise


def exceeds(root: str, size: int) -> bool:
    """Whether there is too much in a folder; what cannot be counted is too much."""
    try:
        for count, entry in enumerate(walk(root), 1):
            try:
                size -= entry.stat(follow_symlinks=False).st_size if entry.is_file() else 0
            except FileNotFoundError:
                continue
            if size < 0 or count > SCRATCH_FILES:
                return True
    except OSError:
        return True
    return size < 0


def empty(root: str) -> None:
    """Folders are lifted to the top before they are entered, so that no path grows long."""
    while entries := list(os.scandir(root)):
        for entry in entries:
            if not entry.is_dir(follow_symlinks=False):
                os.unlink(entry.path)
                continue
            os.chmod(entry.path, 0o700)
            for inner in list(os.scandir(entry.path)):
                if inner.is_dir(follow_symlinks=False):
                    os.chmod(inner.path, 0o700)
                os.rename(inner.path, os.path.join(root, os.urandom(8).hex()))
            os.rmdir(entry.path)


def remove(root: str) -> None:
    try:
        empty(root)
        os.rmdir(root)
    except FileNotFoundError:
        return
