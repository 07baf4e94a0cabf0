"""What a run has used: sampled while it lasts, and completed as its processes are reaped."""

from __future__ import annotations

import os
import time

from . import procfs
from .cage import Cage
from .request import Request

TYPE_CHECKING = False
if TYPE_CHECKING:
    from resource import struct_rusage

_IDLE_SAMPLES = 3  # in a row: one may fall between the end of a child and the start of the next


class Meter:
    def __init__(self, cage: Cage, request: Request, stdout: int) -> None:
        self._cage, self._request, self._stdout = cage, request, stdout
        self._started = time.monotonic()
        self._alive: list[procfs.Process] = []
        self._reaped_seconds = 0.0
        self._seen_seconds: dict[object, float] = {}
        self._queued_seconds: dict[str, float] = {}
        self._idle_samples = 0
        self.cpu_seconds = 0.0
        self.memory_kib = 0
        self.tasks = 1

    def elapsed(self) -> float:
        return time.monotonic() - self._started

    def add_reaped(self, usage: struct_rusage, inherited_kib: int) -> None:
        """A peak up to `inherited_kib` may be the supervisor's own, since it survives `exec`."""
        self._reaped_seconds += usage.ru_utime + usage.ru_stime
        self.cpu_seconds = max(self.cpu_seconds, self._reaped_seconds)
        peak = usage.ru_maxrss
        if peak <= inherited_kib:
            touched = (usage.ru_minflt + usage.ru_majflt) * procfs.PAGE_KIB
            peak = min(peak, touched + self._request.code_kib)
        self.memory_kib = max(self.memory_kib, peak)

    def sample(self, leader: int) -> int:
        """Gives the number of tasks that there are now."""
        alive = self._alive = procfs.snapshot(self._cage.processes(leader))
        for process in alive:
            threads = process.schedules()
            exact = sum(ran for _, ran, _ in threads)  # finer, but without the threads that ended
            self._seen_seconds[process.identity] = max(process.own_seconds, exact)
            self._queued_seconds.update((task, queued) for task, _, queued in threads)
        # The first sum misses children that nobody waits for, the second those never sampled.
        waited_for = sum(process.own_seconds + process.reaped_seconds for process in alive)
        seen = sum(self._seen_seconds.values())
        self.cpu_seconds = max(self.cpu_seconds, self._reaped_seconds + waited_for, seen)
        # Until `exec`, the first process of a native run is a copy of the supervisor.
        starting = any(each.pid == leader and not each.has_called_exec for each in alive)
        if self._request.warm or not starting:
            self._sample_memory()
        tasks = sum(process.threads for process in alive)
        self.tasks = max(self.tasks, tasks)
        return tasks

    def _sample_memory(self) -> None:
        if len(self._alive) == 1:
            process = self._alive[0]
            peak = process.status_kib(b"VmHWM") or process.status_kib(b"VmRSS")
            self.memory_kib = max(self.memory_kib, peak)
        elif sum(process.status_kib(b"VmRSS") for process in self._alive) > self.memory_kib:
            total = self._shared_total()
            if total > self._request.memory_kib:
                # Shares shift while they are added up, if a process forks or ends just then.
                total = min(total, self._shared_total())
            self.memory_kib = max(self.memory_kib, total)

    def _shared_total(self) -> int:
        by_pid = {process.pid: process for process in self._alive}
        total = 0
        for process in self._alive:
            parent = by_pid.get(process.parent)
            if not (parent and _borrows_memory(process, parent)):
                share = self._cage.proportional_kib(process.living)
                total += process.status_kib(b"VmRSS") if share is None else share
        return total

    def passed_limit(self) -> str | None:
        request = self._request
        if self.memory_kib > request.memory_kib:
            return "memory"
        if self.tasks > request.processes:
            return "processes"
        if os.fstat(self._stdout).st_size > request.output_bytes:
            return "output"
        if self._cage.scratch_exceeds(request.scratch_bytes, [each.pid for each in self._alive]):
            return "scratch"
        return "cpu" if self.cpu_seconds > request.cpu_seconds else None

    def overdue(self) -> str | None:
        elapsed = self.elapsed()
        # A wait for a core is recorded only when it ends, so a runnable task is never called idle.
        late = elapsed - sum(self._queued_seconds.values()) > self._request.wall_seconds
        idle = late and not any(b"R" in process.task_states() for process in self._alive)
        self._idle_samples = self._idle_samples + 1 if idle else 0
        if self._idle_samples >= _IDLE_SAMPLES:
            return "idle"
        return "starved" if elapsed > self._request.patience_seconds else None


def _borrows_memory(child: procfs.Process, parent: procfs.Process) -> bool:
    """Between `vfork` and `exec`, a child shows its suspended parent's pages as its own."""
    same_size = child.status_kib(b"VmSize") == parent.status_kib(b"VmSize")
    return same_size and b"D" in parent.task_states()
