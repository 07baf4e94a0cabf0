"""One run at the `none` level, watched from outside. Each system counts and ends it its own way."""

import contextlib
import os
import re
import subprocess
import threading
import time
from abc import ABC, abstractmethod
from pathlib import Path
from typing import Any

import psutil

from grader.files import when_free
from grader.sandbox import piping
from grader.sandbox.inside import folders
from grader.sandbox.inside.request import Request
from grader.sandbox.runner import Excerpt, stdout_for
from grader.sandbox.types import Pipes, Run, Stop

_SAMPLE_SECONDS = 0.02
_IDLE_WINDOW_SECONDS = 0.25
_BUSY_SHARE = 0.02  # a program that used more of an interval was working or waiting for a core
_FULL_DISK_BYTES = 1 << 20
_STAYS = re.compile(rb"\0stays *(\d+\.\d+)\0\Z")  # with the CPU time so far

abandoned = threading.Event()  # the grader has gone


class Tree(ABC):
    """A run's processes, and what they have used."""

    child: "subprocess.Popen[bytes]"

    def __init__(self, request: Request, home: Path) -> None:
        self.request, self.home = request, home
        self.tasks, self.memory_kib = 1, 0
        self.cpu_seconds = 0.0
        self.startup: float | None = None  # the part of that before the program's own code
        self.stays = False  # it is a Python that has finished a run, and waits for another
        self.waiter = threading.Thread(target=self._await_end, daemon=True)
        self._reader = threading.Thread(target=self._read_stderr, daemon=True)
        self._over, self._stderr = threading.Event(), Excerpt()

    @abstractmethod
    def start(self, **options: Any) -> None:
        """Set `child`, with these options of Popen."""

    @abstractmethod
    def wait(self) -> None: ...

    @abstractmethod
    def sample(self) -> None: ...

    @abstractmethod
    def end(self) -> None:
        """Kill all that is left, join `waiter`, and take the last figures."""

    def run(self, pipes: Pipes | None) -> Run:
        request, home = self.request, self.home
        self.startup, self._stderr = None if request.notes_start else 0.0, Excerpt()
        self._over.clear()
        for name in ("stdout", "started"):
            when_free((home / name).unlink, missing_ok=True)
        with (
            (home / "stdin").open("rb") as stdin,
            (home / "stdout").open("a+b") as sink,
            stdout_for(request, sink.fileno()) as stdout,
        ):
            if not self.stays:
                ends = (pipes.stdin, pipes.stdout) if pipes else (stdin, stdout)
                self._begin(*((subprocess.PIPE, subprocess.DEVNULL) if request.may_stay else ends))
            self._began, self.stays, stop = time.monotonic(), False, None
            try:
                if pipes:
                    pipes.release_stdout()
                if self.child.stdin:
                    with contextlib.suppress(OSError):  # it has died, which the watch will see
                        self.child.stdin.write(b".")
                stop = self._watch(pipes)
                wall_ms = (time.monotonic() - self._began) * 1000
            finally:
                if pipes:
                    pipes.cpu_seconds = None
                has_stayed = self.stays and not stop
                # The next run must not meet this one's memory, or a file that it holds open.
                is_large = self.memory_kib > request.memory_kib / 3
                if not has_stayed or is_large or os.listdir(home / "scratch"):
                    self.close()
        stop = stop or self._passed_limit()
        if not stop and psutil.disk_usage(str(home)).free < _FULL_DISK_BYTES:
            raise OSError(f"the disk that holds {home} is full")
        said = _STAYS.sub(b"", bytes(self._stderr))
        if not stop and self.startup is None:
            raise OSError(f"Python did not start: {said[-300:].decode(errors='replace')}")
        with (home / "stdout").open("rb") as written:
            output = written.read(request.output_bytes)
        code = 0 if has_stayed else self.child.returncode
        return Run(stop, code, self._charged() * 1000, wall_ms, self.memory_kib, output, said)

    def close(self) -> None:
        self.end()
        self._reader.join(1)
        self.stays = False
        if self.child.stdin:
            self.child.stdin.close()

    def _begin(self, stdin: object, stdout: object) -> None:
        place = {"env": self.request.env, "cwd": self.home / "scratch"}
        self.start(**place, stdin=stdin, stdout=stdout, stderr=subprocess.PIPE, bufsize=0)
        self.waiter.start()
        self._reader.start()

    def _await_end(self) -> None:
        self.wait()
        self._over.set()

    def _read_stderr(self) -> None:
        assert self.child.stderr
        with self.child.stderr as pipe:
            last = b""
            while data := pipe.read(1 << 16):
                self._stderr.add(data)
                last = (last + data)[-32:]
                if self.request.may_stay and (found := _STAYS.search(last)):
                    self.cpu_seconds = max(self.cpu_seconds, float(found[1]))
                    self.stays, last = True, b""
                    self._over.set()

    def _charged(self) -> float:
        """Python's own start is free, as it is on Linux. inside/grader_start.py tells its cost."""
        if self.startup is None:
            with contextlib.suppress(OSError, ValueError):
                self.startup = float((self.home / "started").read_bytes())
        return 0.0 if self.startup is None else max(self.cpu_seconds - self.startup, 0.0)

    def _watch(self, pipes: Pipes | None) -> Stop | None:
        idle, window_began, cpu_before = 0.0, 0.0, self.cpu_seconds
        while not abandoned.is_set():
            self.sample()
            if stop := self._passed_limit():
                return stop
            elapsed, has_started = time.monotonic() - self._began, self.startup is not None
            if (window := elapsed - window_began) > _IDLE_WINDOW_SECONDS:
                is_idle = has_started and self.cpu_seconds - cpu_before < _BUSY_SHARE * window
                idle += window * is_idle
                window_began, cpu_before = elapsed, self.cpu_seconds
            if idle + self._charged() > self.request.wall_seconds:
                return Stop.IDLE
            if elapsed > self.request.patience_seconds:
                return Stop.STARVED
            if pipes and has_started:
                pipes.cpu_seconds = self.cpu_seconds
            if self._over.wait(_SAMPLE_SECONDS):
                break
            if pipes and piping.wait([pipes.stop], [], 0):
                return Stop.CUT
        return None

    def _passed_limit(self) -> Stop | None:
        request, cpu_seconds = self.request, self._charged()
        if self.memory_kib > request.memory_kib:
            return Stop.MEMORY
        if self.tasks > request.processes:
            return Stop.PROCESSES
        if (self.home / "stdout").stat().st_size > request.output_bytes:
            return Stop.OUTPUT
        scratch = str(self.home / "scratch"), request.scratch_bytes
        if folders.exceeds(*scratch):
            time.sleep(_SAMPLE_SECONDS)  # on Windows, a folder that is being deleted cannot be read
            if folders.exceeds(*scratch):
                return Stop.SCRATCH
        return Stop.CPU if cpu_seconds > request.cpu_seconds else None


class Trees:
    """A jail's runs. Without `fork`, a Python's start costs far more than a small case does."""

    def __init__(self, kind: type[Tree], home: Path) -> None:
        self._kind, self._home = kind, home
        self._last: Tree | None = None

    def run(self, request: Request, pipes: Pipes | None) -> Run:
        tree = self._last
        if tree and tree.stays and tree.waiter.is_alive() and _alike(tree.request, request):
            tree.request = request
        else:
            self.close()
            tree = self._last = self._kind(request, self._home)
        return tree.run(pipes)

    def close(self) -> None:
        if self._last and self._last.stays:
            self._last.close()


def _alike(*requests: Request) -> bool:
    first, second = ((r.argv, r.env, r.box_version, r.processes) for r in requests)
    return first == second
