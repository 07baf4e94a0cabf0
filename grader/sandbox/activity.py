"""What a run is doing at this moment, as seen from outside its jail."""

import contextlib
import os
import re
import sys
from enum import Enum, auto

from grader.sandbox.types import Pipes

if sys.platform != "win32":
    from grader.sandbox.inside import procfs

# The kernel functions that a sleeping thread can be in.
_ON_A_TIMER = re.compile(rb"nanosleep")
_ON_A_PIPE = re.compile(rb"pipe_(read|wait)")
_NOT_ON_INPUT = re.compile(rb"futex|^do_wait|pause|sigsuspend|sigtimedwait")


class Activity(Enum):
    RUNNING = auto()  # or waiting for a core, or not started yet
    READING = auto()  # blocked on a pipe
    SLEEPING = auto()  # blocked on something else
    QUIET = auto()  # one of those two: it has an event loop, or the system does not tell


class Observer:
    def __init__(self) -> None:
        self._cpu_seconds = 0.0
        self._known: set[int] = set()  # the machine's processes, so that each is read only once
        self._own: set[int] = set()

    def look(self, pipes: Pipes) -> Activity:
        supervisor = pipes.supervisor
        if pipes.cpu_seconds is not None:
            before, self._cpu_seconds = self._cpu_seconds, pipes.cpu_seconds
            return Activity.QUIET if before == self._cpu_seconds else Activity.RUNNING
        if not supervisor:
            return Activity.RUNNING
        if os.path.exists("/proc/self/task"):
            return _of_threads(self._descendants(supervisor))
        import psutil

        with contextlib.suppress(psutil.Error):
            processes = psutil.Process(supervisor).children(recursive=True)
            before = self._cpu_seconds
            self._cpu_seconds = sum(sum(process.cpu_times()[:2]) for process in processes)
            if processes and self._cpu_seconds == before:
                return Activity.QUIET
        return Activity.RUNNING

    def _descendants(self, supervisor: int) -> list[int]:
        alive = set(procfs.all_pids())
        new, self._known = procfs.snapshot([*alive - self._known]), alive
        family = self._own | {supervisor}
        while born := {each.pid for each in new if each.parent in family} - family:
            family |= born
        self._own = (family & alive) - {supervisor}
        return [*self._own]


def _of_threads(pids: list[int]) -> Activity:
    waits = []
    for process in procfs.snapshot(pids):
        # Read before the states, so that a thread that wakes in between counts as running.
        own = [procfs.read(f"/proc/{process.pid}/task/{id}/wchan") for id in process.task_ids]
        states = process.task_states()
        if states & {b"R", b"D"}:
            return Activity.RUNNING
        waits += own if states - {b"Z", b""} else []
    if not waits:
        return Activity.RUNNING
    if any(map(_ON_A_TIMER.search, waits)):
        return Activity.SLEEPING
    if any(map(_ON_A_PIPE.search, waits)):
        return Activity.READING
    return Activity.SLEEPING if all(map(_NOT_ON_INPUT.search, waits)) else Activity.QUIET
