"""The unprivileged user that a root grader gives each jail, and what that user can reach."""

import os
import re
import stat
from pathlib import Path

from grader.errors import JudgeError
from grader.locale import msg
from grader.sandbox.inside import procfs
from grader.sandbox.types import Isolation
from grader.sandbox.view import View, lies_in

# Ids that no account has; the second range is for containers that map only 65,536.
_ID_RANGES = (range(0x7000_0000, 0x7FFE_0000), range(40_000, 60_000))
_CAP_SETGID_AND_SETUID = 0b11 << 6
_NOT_MIRRORED = re.compile(r".*/python3[^/]*/(test|idlelib|config-[^/]*)|.*\.opt-\d\.pyc|.*/share")


def for_jail(level: Isolation) -> int | None:
    """The id is random: containers on one kernel would share a fixed id's process limit."""
    ids = None if level is Isolation.LANDLOCK else _free_ids()
    if ids:
        return ids[int.from_bytes(os.urandom(8)) % len(ids)]
    if level is Isolation.SECCOMP:
        raise JudgeError(msg("only root can run programs as another user"))
    return None


def _free_ids() -> range | None:
    capabilities = int(procfs.read("/proc/self/status").split(b"CapEff:")[1].split()[0], 16)
    if os.geteuid() or ~capabilities & _CAP_SETGID_AND_SETUID:
        return None
    maps = [procfs.id_ranges(name) or [(0, 1 << 32)] for name in ("uid_map", "gid_map")]
    for ids in _ID_RANGES:
        if all(any(a <= ids.start and ids.stop <= a + n for a, n in each) for each in maps):
            return ids
    return None


def mirror_unreachable(seen: View, mirror: str) -> dict[str, str]:
    """Rebuild under `mirror` the shown paths that lie in a closed folder, such as root's home.

    Gives the new place of each.
    """
    hidden = {path for path, shown in seen.rules if not shown}
    moved = {}
    for path, shown in seen.rules:
        if shown and not all(folder.stat().st_mode & stat.S_IXOTH for folder in Path(path).parents):
            moved[path] = mirror + path
            for folder in reversed(Path(mirror + path).parents):
                if lies_in(str(folder), mirror):
                    _make_public_folder(str(folder))
            _mirror(path, mirror + path, hidden)
    return (
        moved
        | {place: place for place in moved.values()}
        | {name: moved[path] for name, path in seen.links if path in moved}
    )


def _make_public_folder(path: str) -> None:
    os.makedirs(path, exist_ok=True)
    os.chmod(path, 0o755)


def _mirror(source: str, target: str, hidden: set[str]) -> None:
    mode = os.lstat(source).st_mode
    if stat.S_ISLNK(mode):
        os.symlink(os.readlink(source), target)
    elif stat.S_ISDIR(mode):
        _make_public_folder(target)
        for name in os.listdir(source):
            path = f"{source}/{name}"
            if path not in hidden and not _NOT_MIRRORED.fullmatch(path):
                _mirror(path, f"{target}/{name}", hidden)
    elif stat.S_ISREG(mode) and not (mode & stat.S_IROTH and _link(source, target)):
        import shutil

        shutil.copy2(source, target)
        os.chmod(target, 0o755)


def _link(source: str, target: str) -> bool:
    try:
        os.link(source, target)
    except OSError:
        return False
    return True


def respell(text: str, moved: dict[str, str]) -> str:
    if not moved:
        return text
    names = "|".join(map(re.escape, sorted(moved, key=len, reverse=True)))
    return re.sub(f"({names})(?![^/:])", lambda found: moved[found[1]], text)
