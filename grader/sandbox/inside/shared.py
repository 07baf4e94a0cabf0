"""The `landlock` and `seccomp` levels, whose runs live among the host's own processes and files.

The supervisor stays unconfined, and each run confines itself before its program starts. A run is
one process group, which the filter does not let it leave.
"""

import os
import resource

from . import folders, libc, procfs
from .cage import Cage
from .landlock import Ruleset
from .request import Request, Setup

_PR_SET_CHILD_SUBREAPER = 36
_PUBLIC_FOLDERS = ("/tmp", "/var/tmp", "/dev/shm")
_FULL_DISK_BYTES = 1 << 20


class SharedCage(Cage):
    def enter(self) -> tuple[int, int]:
        self.carry_niceness_into_session()
        libc.call_if_known("prctl", _PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
        libc.forbid_new_privileges()
        os.chdir(self.scratch)
        return os.getpid(), os.open(f"{self.setup.home}/box", libc.O_PATH)

    def leave(self) -> None:
        folders.remove(self.setup.home)

    def empty_scratch(self, size: int) -> None:
        folders.empty(self.scratch)

    def scratch_exceeds(self, size: int, processes: list[int]) -> bool:
        if folders.exceeds(self.scratch, size - self._unlinked_bytes(processes)):
            return True
        room = os.statvfs(".")
        if room.f_blocks and room.f_bavail * room.f_frsize < _FULL_DISK_BYTES:
            raise OSError(f"the disk that holds {self.setup.home} is full")
        return False

    def _unlinked_bytes(self, processes: list[int]) -> int:
        """The size of the files that have lost their names but are still open."""
        device, sizes = os.stat(".").st_dev, {}
        for pid in processes:
            for number in procfs.listing(f"/proc/{pid}/fd"):
                try:
                    status = os.stat(f"/proc/{pid}/fd/{number}")
                except OSError:
                    continue
                if status.st_dev == device and not status.st_nlink:
                    sizes[status.st_ino] = status.st_size
        return sum(sizes.values())

    def _restrict(self, request: Request) -> None:
        os.setpgid(0, 0)
        for kind, value in request.rlimits:
            resource.setrlimit(kind, (value, value))
        if self.setup.uid is not None:
            libc.switch_user(self.setup.uid)
        libc.drop_capabilities()
        libc.die_with_parent()

    def adopt(self, leader: int) -> None:
        try:
            os.setpgid(leader, leader)
        except (PermissionError, ProcessLookupError):
            return  # it has made the group itself, and gone on

    def processes(self, leader: int) -> list[int]:
        return [pid for pid in procfs.all_pids() if procfs.group_of(pid) == leader]

    def kill(self, leader: int) -> None:
        try:
            os.killpg(leader, 9)
        except ProcessLookupError:
            return


class LandlockCage(SharedCage):
    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self._ruleset = Ruleset(setup)

    def confine(self, request: Request) -> int:
        self._restrict(request)
        self._ruleset.enforce()
        return self.load_filters(listen=True)


class SeccompCage(SharedCage):
    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        assert setup.uid is not None
        self._uid = setup.uid

    def confine(self, request: Request) -> None:
        self._restrict(request)
        self.load_filters()

    def empty_scratch(self, size: int) -> None:
        super().empty_scratch(size)
        self._sweep_public_folders()

    def leave(self) -> None:
        self._sweep_public_folders()
        super().leave()

    def _sweep_public_folders(self) -> None:
        for folder in _PUBLIC_FOLDERS:
            for name in procfs.listing(folder):
                path = f"{folder}/{name}"
                try:
                    if os.lstat(path).st_uid == self._uid:
                        os.unlink(path)
                except IsADirectoryError:
                    folders.remove(path)
                except FileNotFoundError:
                    continue

    def proportional_kib(self, pid: int) -> int | None:
        _access_files_as(self._uid)
        try:
            return super().proportional_kib(pid)
        finally:
            _access_files_as(0)

    def _unlinked_bytes(self, processes: list[int]) -> int:
        _access_files_as(self._uid)
        try:
            return super()._unlinked_bytes(processes)
        finally:
            _access_files_as(0)


def _access_files_as(uid: int) -> None:
    """Root in a container may not inspect other users' processes, but may be those users."""
    libc.call_if_known("setfsgid", uid)
    libc.call_if_known("setfsuid", uid)
