"""Putting files into a jail's folders, and taking them out."""

import contextlib
import os
import re
from collections.abc import Mapping, Sequence
from pathlib import Path, PurePosixPath

from grader.sandbox.inside import folders

_WILDCARDS = {"**/": "(?:.*/)?", "**": ".*", "*": "[^/]*", "?": "[^/]"}
_NOT_ON_WINDOWS = re.compile(r'(?i)[\\:*?"<>|]|(?:^|/)(?:con|prn|aux|nul|com\d|lpt\d)(?:[./]|$)')


def make_home(uid: int | None, parent: str | None = None) -> str:
    """A new folder on the host with an empty box and scratch, open to `uid` and nobody else."""
    import tempfile

    home = os.path.realpath(tempfile.mkdtemp(prefix="grader-jail-", dir=parent))
    for name in ("box", "scratch"):
        os.mkdir(os.path.join(home, name))
    if uid is not None:
        os.chown(home, -1, uid)
        os.chmod(home, 0o710)
        os.chmod(f"{home}/box", 0o755)
        os.chown(f"{home}/scratch", uid, uid)
    return home


def check_names(files: Mapping[str, bytes]) -> None:
    for name in files:
        path = PurePosixPath(name)
        if path.is_absolute() or ".." in path.parts or not path.parts:
            raise ValueError(f"{name!r} is not a name inside the jail's folder")


def write(folder: Path, name: str, data: bytes, mode: int, owner: int | None = None) -> None:
    """Modes are set outright: the grader's umask must not close a file to the jail's user."""
    if os.name == "nt" and _NOT_ON_WINDOWS.search(name):
        raise OSError(f"Windows cannot hold a file called {name!r}; rename it")
    *subfolders, base = PurePosixPath(name).parts
    for part in subfolders:
        folder /= part
        folder.mkdir(exist_ok=True)
        _hand_over(folder, 0o755, owner)
    (folder / base).write_bytes(data)
    _hand_over(folder / base, mode, owner)


def _hand_over(path: Path, mode: int, owner: int | None) -> None:
    path.chmod(mode)
    if owner is not None:
        os.chown(path, owner, owner)


def collect(folder: Path, patterns: Sequence[str], most_bytes: int) -> dict[str, bytes]:
    """The regular files that match. Nothing runs in the jail meanwhile, so none can change."""
    wanted = re.compile("|".join(map(_expression, patterns)), re.DOTALL)
    found = {}
    for entry in folders.walk(str(folder), skip_closed=True):
        name = Path(entry.path).relative_to(folder).as_posix()
        if wanted.fullmatch(name) and entry.is_file(follow_symlinks=False):
            # Sparse or linked files can be larger in sum than the folder that holds them.
            with contextlib.suppress(PermissionError):
                if (size := entry.stat().st_size) <= most_bytes:
                    found[name] = Path(entry.path).read_bytes()
                    most_bytes -= size
    return dict(sorted(found.items()))


def _expression(pattern: str) -> str:
    pieces = re.split(r"(\*\*/|\*\*|\*|\?)", pattern)
    return "".join(_WILDCARDS.get(piece) or re.escape(piece) for piece in pieces)
