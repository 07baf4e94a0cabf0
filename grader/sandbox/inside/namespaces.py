"""The `namespaces` level: the supervisor is process 1 of a world of its own."""

import os

from . import libc, procfs
from .cage import Cage
from .request import DEVICES, SCRATCH_FILES, Request, Setup

# User, mount, PID, network, IPC and UTS.
_NAMESPACES = 0x10000000 | 0x20000 | 0x20000000 | 0x40000000 | 0x8000000 | 0x4000000
_READ_ONLY, _NO_SUID, _NO_DEVICES, _NO_EXEC = 1, 2, 4, 8
_REMOUNT, _BIND, _RECURSIVE, _PRIVATE = 0x20, 0x1000, 0x4000, 0x40000
_DETACH = 2
_CAP_SYS_ADMIN = 21
_STAGE = "/dev"  # any folder will do to build the new root on, and this one always exists
_ORDINARY_ID = 1000
_LINKS = [
    ("/dev/fd", "/proc/self/fd"),
    ("/dev/stdin", "/proc/self/fd/0"),
    ("/dev/stdout", "/proc/self/fd/1"),
    ("/dev/stderr", "/proc/self/fd/2"),
]


class NamespaceCage(Cage):
    inherited = True

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self._size = 0
        self._when_empty: tuple[int, ...] = ()

    def enter(self) -> tuple[int, int]:
        setup = self.setup
        if setup.uid is None:
            _unshare_as_self()
        else:
            _unshare_as_root()
        _become_process_one()
        self.carry_niceness_into_session()
        host_pid = int(os.readlink("/proc/self"))
        box = _build_root(setup)
        libc.call("sethostname", b"jail", 4)
        if setup.uid is not None:
            libc.switch_user(setup.uid)
        # This renews scratch. It also closes /proc/1 to the runs, which have no capability.
        libc.keep_capability(_CAP_SYS_ADMIN)
        libc.die_with_parent()
        libc.forbid_new_privileges()
        self.load_filters()
        return host_pid, box

    def empty_scratch(self, size: int) -> None:
        if size == self._size and self._scratch_state() == self._when_empty:
            return
        if self._size:
            libc.call("umount2", os.fsencode(self.scratch), _DETACH)
        # Allow a little more than each limit, so that we can see when a run has passed it.
        options = f"size={size + 1},nr_inodes={SCRATCH_FILES + 2},mode=700"
        libc.mount("scratch", self.scratch, "tmpfs", _NO_SUID | _NO_DEVICES, options)
        os.chdir(self.scratch)
        os.utime(".", (0, 0))
        self._size, self._when_empty = size, self._scratch_state()

    def _scratch_state(self) -> tuple[int, ...]:
        status = os.stat(".")
        free_files = os.statvfs(".").f_ffree
        return free_files, status.st_mode, status.st_mtime_ns, status.st_ctime_ns

    def scratch_exceeds(self, size: int, processes: list[int]) -> bool:
        room = os.statvfs(".")
        return not (room.f_bfree and room.f_ffree)

    def confine(self, request: Request) -> None:
        libc.drop_capabilities()

    def processes(self, leader: int) -> list[int]:
        return [pid for pid in procfs.all_pids() if pid != 1]

    def kill(self, leader: int) -> None:
        # Outside our own PID namespace, kill(-1) would kill all of the user's programs.
        if os.getpid() != 1 or not self._size:
            raise RuntimeError("the supervisor is not process 1 of its own namespace")
        try:
            os.kill(-1, 9)
        except ProcessLookupError:
            return


def _unshare_as_self() -> None:
    uid, gid = os.geteuid(), os.getegid()
    libc.call("unshare", _NAMESPACES)
    procfs.write("/proc/self/setgroups", "deny")
    procfs.write("/proc/self/uid_map", f"{uid or _ORDINARY_ID} {uid} 1")
    procfs.write("/proc/self/gid_map", f"{gid or _ORDINARY_ID} {gid} 1")


def _unshare_as_root() -> None:
    """Map every id to itself, which only a process left outside the namespace may do."""
    supervisor = os.getpid()
    unshared, announce = os.pipe()
    mapper = os.fork()
    if not mapper:
        code = 1
        try:
            os.close(announce)
            if os.read(unshared, 1):
                for name in ("uid_map", "gid_map"):
                    lines = [f"{first} {first} {count}" for first, count in procfs.id_ranges(name)]
                    procfs.write(f"/proc/{supervisor}/{name}", "\n".join(lines))
                code = 0
        finally:
            os._exit(code)
    try:
        libc.call("unshare", _NAMESPACES)
        os.write(announce, b".")
    finally:
        os.close(announce)
        os.close(unshared)
        _, status = os.waitpid(mapper, 0)
    if status:
        raise PermissionError("user ids cannot be mapped in a new namespace")


def _become_process_one() -> None:
    child = os.fork()
    if child:
        os.closerange(0, 16)
        os.waitpid(child, 0)
        os._exit(0)
    # Otherwise a signal to a run's own process group would reach the parent, outside.
    os.setsid()


def _build_root(setup: Setup) -> int:
    """Move into a read-only root made of the view. Gives the only way to write to the box."""
    libc.mount("", "/", "", _RECURSIVE | _PRIVATE)
    view = [(path, True) for path in DEVICES] + setup.view
    sources = {path: os.open(path, libc.O_PATH) for path, shown in view if shown}
    libc.mount("root", _STAGE, "tmpfs", _NO_SUID, "mode=755")
    for path, shown in view:
        if shown:
            _bind(f"/proc/self/fd/{sources[path]}", _STAGE + path)
        elif os.path.isdir(_STAGE + path):
            libc.mount("hidden", _STAGE + path, "tmpfs", _NO_SUID, "mode=755")
        else:
            _bind(f"{_STAGE}/dev/null", _STAGE + path)
    for source in sources.values():
        os.close(source)
    temporary = [(name, f"{setup.home}/scratch") for name in ("/tmp", "/dev/shm")]
    for path, target in setup.links + _LINKS + temporary:
        if not os.path.lexists(_STAGE + path):
            os.makedirs(os.path.dirname(_STAGE + path), exist_ok=True)
            os.symlink(target, _STAGE + path)
    os.chdir(_STAGE)
    inner_box = f".{setup.home}/box"
    for name in (inner_box, f".{setup.home}/scratch", "proc"):
        os.makedirs(name, exist_ok=True)
    libc.mount("proc", "proc", "proc", _NO_SUID | _NO_DEVICES | _NO_EXEC)
    libc.mount("box", inner_box, "tmpfs", _NO_SUID | _NO_DEVICES, "mode=755")
    box = os.open(inner_box, libc.O_PATH)
    _bind(inner_box, inner_box)
    libc.call("pivot_root", b".", b".")
    libc.call("umount2", b".", _DETACH)
    os.chdir("/")
    _make_read_only()
    return box


def _bind(source: str, target: str) -> None:
    if os.path.isdir(source):
        os.makedirs(target, exist_ok=True)
    elif not os.path.exists(target):
        os.makedirs(os.path.dirname(target), exist_ok=True)
        os.mknod(target)
    libc.mount(source, target, "", _BIND | _RECURSIVE)


def _make_read_only() -> None:
    for point in procfs.mount_points():
        try:
            # The kernel refuses to lift a restriction that came from the host.
            kept = os.statvfs(point).f_flag & (_NO_DEVICES | _NO_EXEC)
        except (FileNotFoundError, PermissionError):
            continue  # it lies in a folder that is hidden or closed
        libc.mount("", point, "", _REMOUNT | _BIND | _READ_ONLY | _NO_SUID | kept)
