"""The supervisor of the `none` level. It makes no call that only Linux has."""

import contextlib
import os
import pickle
import queue
import select
import signal
import socket
import subprocess
import sys
import threading
import time
from collections.abc import Iterator
from pathlib import Path
from typing import IO

import psutil

from grader.sandbox.inside import folders
from grader.sandbox.inside.request import Request
from grader.sandbox.runner import Excerpt, code_kib, stdout_for
from grader.sandbox.types import Pipes, Run, Stop

_SAMPLE_SECONDS = 0.02
_IDLE_WINDOW_SECONDS = 0.25
_BUSY_SHARE = 0.02  # a program that used more of an interval was working or waiting for a core
_FULL_DISK_BYTES = 1 << 20

_abandoned = threading.Event()


def main(home: str, link: int) -> None:
    signal.signal(signal.SIGINT, lambda *_: None)
    requests: queue.Queue[tuple[Request, bool] | None] = queue.Queue()
    threading.Thread(target=_read_requests, args=(requests,), daemon=True).start()
    try:
        while order := requests.get():
            request, talks = order
            try:
                with _received(link) if talks else contextlib.nullcontext() as pipes:
                    answer: Run | OSError = _run(request, Path(home), pipes)
            except OSError as error:
                answer = error
            pickle.dump(answer, sys.stdout.buffer)
            sys.stdout.flush()
    except BrokenPipeError:
        pass
    finally:
        folders.remove(home)
    os._exit(0)


def _read_requests(requests: "queue.Queue[tuple[Request, bool] | None]") -> None:
    with contextlib.suppress(EOFError, pickle.UnpicklingError):
        while request := pickle.load(sys.stdin.buffer):
            requests.put(request)
    _abandoned.set()
    requests.put(None)


@contextlib.contextmanager
def _received(link: int) -> Iterator[Pipes]:
    with socket.socket(fileno=os.dup(link)) as carrier:
        descriptors = socket.recv_fds(carrier, 1, 3)[1]
    try:
        yield Pipes(*descriptors)
    finally:
        for descriptor in descriptors:
            os.close(descriptor)


def _run(request: Request, home: Path, pipes: Pipes | None) -> Run:
    _set_inherited_limits(request)
    (home / "stdout").unlink(missing_ok=True)
    with (
        (home / "stdin").open("rb") as stdin,
        (home / "stdout").open("ab") as sink,
        stdout_for(request, sink.fileno()) as stdout,
    ):
        child = subprocess.Popen(
            request.argv,
            env=request.env,
            cwd=home / "scratch",
            stdin=pipes.stdin if pipes else stdin,
            stdout=pipes.stdout if pipes else stdout,
            stderr=subprocess.PIPE,
            bufsize=0,
            start_new_session=True,
        )
        if pipes:
            pipes.release_stdout()
        stderr = Excerpt()
        reader = threading.Thread(target=_drain, args=(child.stderr, stderr), daemon=True)
        reader.start()
        tree = _Tree(child, request, home)
        try:
            stop = tree.watch(pipes)
        finally:
            tree.end()
    reader.join(1)
    stop = stop or tree.passed_limit()
    if not stop and psutil.disk_usage(str(home)).free < _FULL_DISK_BYTES:
        raise OSError(f"the disk that holds {home} is full")
    with (home / "stdout").open("rb") as written:
        output = written.read(request.output_bytes)
    cpu_ms, wall_ms = tree.cpu_seconds * 1000, tree.wall_seconds * 1000
    return Run(stop, child.returncode, cpu_ms, wall_ms, tree.memory_kib, output, bytes(stderr))


def _set_inherited_limits(request: Request) -> None:
    if sys.platform == "win32":
        return
    import resource

    wanted = {
        resource.RLIMIT_STACK: request.stack_bytes,
        resource.RLIMIT_FSIZE: max(request.output_bytes, request.scratch_bytes) + 1,
        resource.RLIMIT_CORE: 0,
    }
    for kind, value in wanted.items():
        hard = resource.getrlimit(kind)[1]
        soft = value if hard == resource.RLIM_INFINITY else min(value, hard)
        with contextlib.suppress(ValueError):  # macOS refuses some sizes of stack
            resource.setrlimit(kind, (soft, hard))


def _drain(pipe: IO[bytes], excerpt: Excerpt) -> None:
    with pipe:
        while data := pipe.read(1 << 16):
            excerpt.add(data)


class _Tree:
    """A run's processes, and what they have used."""

    def __init__(self, child: "subprocess.Popen[bytes]", request: Request, home: Path) -> None:
        self._child, self._request, self._home = child, request, home
        self._started = time.monotonic()
        self._seen: dict[psutil.Process, float] = {}
        with contextlib.suppress(psutil.NoSuchProcess):
            self._seen[psutil.Process(child.pid)] = 0.0
        self._tasks = 1
        self._usage = (0.0, 0)
        self.cpu_seconds = self.wall_seconds = 0.0
        self.memory_kib = 0
        self._waiter = threading.Thread(target=self._wait, daemon=True)
        self._waiter.start()

    def _wait(self) -> None:
        if hasattr(os, "wait4"):
            import resource

            _, status, usage = os.wait4(self._child.pid, 0)
            self._child.returncode = os.waitstatus_to_exitcode(status)
            peak = usage.ru_maxrss >> 10 if sys.platform == "darwin" else usage.ru_maxrss
            # A peak that is no higher than the supervisor's may have been inherited from it.
            if usage.ru_maxrss <= resource.getrusage(resource.RUSAGE_SELF).ru_maxrss + 1024:
                touched = usage.ru_minflt * resource.getpagesize() >> 10
                peak = min(peak, touched + code_kib(Path(self._request.argv[0])))
            self._usage = (usage.ru_utime + usage.ru_stime, peak)
        else:
            self._child.wait()
        self.wall_seconds = time.monotonic() - self._started

    def watch(self, pipes: Pipes | None) -> Stop | None:
        idle, window_began, cpu_before = 0.0, 0.0, 0.0
        while not _abandoned.is_set():
            self._sample()
            if stop := self.passed_limit():
                return stop
            elapsed = time.monotonic() - self._started
            if (window := elapsed - window_began) > _IDLE_WINDOW_SECONDS:
                idle += window * (self.cpu_seconds - cpu_before < _BUSY_SHARE * window)
                window_began, cpu_before = elapsed, self.cpu_seconds
            if idle + self.cpu_seconds > self._request.wall_seconds:
                return Stop.IDLE
            if elapsed > self._request.patience_seconds:
                return Stop.STARVED
            self._waiter.join(_SAMPLE_SECONDS)
            if not self._waiter.is_alive():
                break
            if pipes and select.select([pipes.stop], [], [], 0)[0]:
                return Stop.CUT
        return None

    def _alive(self) -> list[psutil.Process]:
        """Every process seen so far that still runs, and their descendants."""
        alive: set[psutil.Process] = set()
        for process in list(self._seen):
            with contextlib.suppress(psutil.Error):
                if process not in alive and process.is_running():
                    alive.update([process, *process.children(recursive=True)])
        return list(alive)

    def _sample(self) -> None:
        alive, tasks, resident = self._alive(), 0, 0
        for process in alive:
            with contextlib.suppress(psutil.Error), process.oneshot():
                self._seen[process] = sum(process.cpu_times()[:2])
                tasks += process.num_threads()
                resident += process.memory_info().rss
        if len(alive) > 1 and resident >> 10 > self.memory_kib:
            resident = sum(map(_share, alive))
        self._tasks = max(self._tasks, tasks)
        self.cpu_seconds = max(self.cpu_seconds, sum(self._seen.values()))
        self.memory_kib = max(self.memory_kib, resident >> 10)

    def passed_limit(self) -> Stop | None:
        request = self._request
        if self.memory_kib > request.memory_kib:
            return Stop.MEMORY
        if self._tasks > request.processes:
            return Stop.PROCESSES
        if (self._home / "stdout").stat().st_size > request.output_bytes:
            return Stop.OUTPUT
        if folders.exceeds(str(self._home / "scratch"), request.scratch_bytes):
            return Stop.SCRATCH
        return Stop.CPU if self.cpu_seconds > request.cpu_seconds else None

    def end(self) -> None:
        alive = self._alive()
        if hasattr(os, "killpg"):
            with contextlib.suppress(ProcessLookupError, PermissionError):
                os.killpg(self._child.pid, signal.SIGKILL)
        for process in alive:
            with contextlib.suppress(psutil.Error):
                process.kill()
        self._waiter.join()
        self.cpu_seconds = max(self.cpu_seconds, self._usage[0])
        self.memory_kib = max(self.memory_kib, self._usage[1])


def _share(process: psutil.Process) -> int:
    """Resident bytes without counting shared pages twice, as far as the system can tell."""
    try:
        memory = process.memory_full_info()
    except psutil.Error:
        return 0
    return int(getattr(memory, "pss", memory.uss))
