"""Files of /proc. A process may end at any moment, and then reads as nothing."""

import os

_TICKS_PER_SECOND = os.sysconf("SC_CLK_TCK")
PAGE_KIB = os.sysconf("SC_PAGE_SIZE") // 1024
_PF_FORKNOEXEC = 0x40


def read(path: str) -> bytes:
    try:
        with open(path, "rb", buffering=0) as file:
            return file.readall()
    except OSError:
        return b""


def write(path: str, text: str) -> None:
    with open(path, "wb", buffering=0) as file:
        file.write(text.encode())


def listing(path: str) -> list[str]:
    try:
        return os.listdir(path)
    except OSError:
        return []


def field(path: str, name: bytes) -> int | None:
    """The number on the line `name: number` of a file such as /proc/PID/status."""
    _, found, rest = read(path).partition(b"\n" + name + b":")
    return int(rest.split(None, 1)[0]) if found else None


def all_pids() -> list[int]:
    return [int(name) for name in os.listdir("/proc") if name.isdigit()]


def group_of(pid: int) -> int | None:
    try:
        return os.getpgid(pid)
    except OSError:
        return None


def id_ranges(name: str) -> list[tuple[int, int]]:
    """The first id and the count of each range in this process's `uid_map` or `gid_map`."""
    rows = [line.split() for line in read(f"/proc/self/{name}").splitlines()]
    return [(int(first), int(count)) for first, _, count in rows]


def mount_points() -> list[bytes]:
    with open("/proc/self/mountinfo", "rb") as table:
        points = [line.split(b" ")[4] for line in table]
    for character in b" \t\n\\":
        points = [point.replace(b"\\%03o" % character, bytes([character])) for point in points]
    return points


class Process:
    def __init__(self, pid: int, stat: bytes) -> None:
        fields = stat.rpartition(b")")[2].split()
        self.pid = pid
        self.parent = int(fields[1])
        self.has_called_exec = not int(fields[6]) & _PF_FORKNOEXEC
        self.identity = (pid, fields[19])  # an id is used again, but not with its start time
        self.own_seconds = (int(fields[11]) + int(fields[12])) / _TICKS_PER_SECOND
        self.reaped_seconds = (int(fields[13]) + int(fields[14])) / _TICKS_PER_SECOND
        self.threads = int(fields[17])
        self.task_ids = listing(f"/proc/{pid}/task") if self.threads > 1 else [str(pid)]
        # Once the first thread has ended, memory shows only through the others.
        self.living = int(self.task_ids[-1]) if fields[0] == b"Z" and self.task_ids else pid

    def task_states(self) -> set[bytes]:
        stats = [read(f"/proc/{self.pid}/task/{task}/stat") for task in self.task_ids]
        return {stat.rpartition(b")")[2][1:2] for stat in stats}

    def schedules(self) -> list[tuple[str, float, float]]:
        """Each thread, with the seconds that it has run and that it has waited for a core."""
        rows = [(id, read(f"/proc/{self.pid}/task/{id}/schedstat").split()) for id in self.task_ids]
        return [(id, int(row[0]) / 1e9, int(row[1]) / 1e9) for id, row in rows if row]

    def status_kib(self, name: bytes) -> int:
        return field(f"/proc/{self.living}/status", name) or 0


def snapshot(pids: list[int]) -> list[Process]:
    stats = ((pid, read(f"/proc/{pid}/stat")) for pid in pids)
    return [Process(pid, stat) for pid, stat in stats if stat]
