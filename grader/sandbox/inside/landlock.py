"""A Landlock ruleset that allows the view, the box and scratch, and nothing else."""

import os
import struct

from . import libc
from .request import DEVICES, Setup

_CREATE_RULESET, _ADD_RULE, _RESTRICT_SELF = 444, 445, 446  # the same on every architecture
_EXECUTE, _WRITE_FILE, _READ_FILE, _READ_FOLDER = 1, 2, 4, 8
_MAKE_DEVICES, _TRUNCATE = 1 << 6 | 1 << 11, 1 << 14
_OF_FILES = _EXECUTE | _WRITE_FILE | _READ_FILE | _TRUNCATE
_READ = _EXECUTE | _READ_FILE | _READ_FOLDER
_RIGHTS_IN_ABI = {1: 13, 2: 14}  # later versions have all 15 that matter here
_TCP_ABI, _SCOPES_ABI = 4, 6
# What runtimes read to size their heaps and thread pools.
_ABOUT_THE_MACHINE = ("/proc/cpuinfo", "/proc/meminfo", "/proc/stat", "/sys/devices/system/cpu")


class Ruleset:
    def __init__(self, setup: Setup) -> None:
        offered = libc.syscall("Landlock", _CREATE_RULESET, None, 0, 1)
        abi = min(offered, setup.landlock_abi)
        self._handled = (1 << _RIGHTS_IN_ABI.get(abi, 15)) - 1
        wanted = struct.pack("3Q", self._handled, 3 * (abi >= _TCP_ABI), 3 * (abi >= _SCOPES_ABI))
        self._descriptor = libc.syscall("Landlock", _CREATE_RULESET, wanted, len(wanted), 0)
        hidden = [path for path, shown in setup.view if not shown]
        for path, shown in setup.view:
            if shown:
                self._allow_around(path, hidden)
        for path in (*_ABOUT_THE_MACHINE, f"{setup.home}/box"):
            self._allow(path, _READ)
        for path in DEVICES:
            self._allow(path, _READ_FILE | _WRITE_FILE)
        self._allow(f"{setup.home}/scratch", ~_MAKE_DEVICES)

    def enforce(self) -> None:
        libc.syscall("Landlock", _RESTRICT_SELF, self._descriptor, 0)

    def _allow_around(self, path: str, hidden: list[str]) -> None:
        """Landlock cannot deny a subfolder, so to hide one we allow each of its siblings."""
        holes = [hole for hole in hidden if hole.startswith(path + "/")]
        if not holes:
            self._allow(path, _READ)
            return
        self._allow(path, _READ_FOLDER)
        for entry in os.scandir(path):
            if entry.path not in holes and not entry.is_symlink():
                self._allow_around(entry.path, holes)

    def _allow(self, path: str, rights: int) -> None:
        try:
            target = os.open(path, libc.O_PATH)
        except (FileNotFoundError, PermissionError):
            return
        rights &= self._handled if os.path.isdir(target) else self._handled & _OF_FILES
        rule = struct.pack("=Qi", rights, target)
        libc.syscall("Landlock", _ADD_RULE, self._descriptor, 1, rule, 0)
        os.close(target)
