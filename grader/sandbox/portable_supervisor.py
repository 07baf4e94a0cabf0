"""The supervisor of the `none` level on macOS and Linux. It makes no call that only Linux has."""

import contextlib
import os
import pickle
import queue
import resource
import signal
import socket
import subprocess
import sys
import threading
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import psutil

from grader.sandbox.inside import folders
from grader.sandbox.inside.request import Request
from grader.sandbox.runner import code_kib
from grader.sandbox.tree import Tree, Trees, abandoned
from grader.sandbox.types import Pipes, Run


def main(home: str, link: int) -> None:
    signal.signal(signal.SIGINT, lambda *_: None)
    requests: queue.Queue[tuple[Request, bool] | None] = queue.Queue()
    threading.Thread(target=_read_requests, args=(requests,), daemon=True).start()
    trees = Trees(_Session, Path(home))
    try:
        while order := requests.get():
            request, talks = order
            try:
                with _received(link) if talks else contextlib.nullcontext() as pipes:
                    answer: Run | OSError = trees.run(request, pipes)
            except OSError as error:
                answer = error
            pickle.dump(answer, sys.stdout.buffer)
            sys.stdout.flush()
    except BrokenPipeError:
        pass
    finally:
        trees.close()
        folders.remove(home)
    os._exit(0)


def _read_requests(requests: "queue.Queue[tuple[Request, bool] | None]") -> None:
    with contextlib.suppress(EOFError, pickle.UnpicklingError):
        while request := pickle.load(sys.stdin.buffer):
            requests.put(request)
    abandoned.set()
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


def _set_limit(kind: int, value: int) -> int | None:
    """For the runs to inherit. Gives the size that was tried, if the system refuses it."""
    hard = resource.getrlimit(kind)[1]
    soft = value if hard == resource.RLIM_INFINITY else min(value, hard)
    try:
        resource.setrlimit(kind, (soft, hard))
    except ValueError:
        return soft
    return None


class _Session(Tree):
    def start(self, **options: Any) -> None:
        request, argv = self.request, self.request.argv
        _set_limit(resource.RLIMIT_FSIZE, max(request.output_bytes, request.scratch_bytes) + 1)
        _set_limit(resource.RLIMIT_CORE, 0)
        # macOS refuses this to a program that was linked with a stack size, as Python is.
        stack = _set_limit(resource.RLIMIT_STACK, request.stack_bytes)
        if stack and not request.notes_start:
            os.stat(argv[0])  # a missing program is our failure, and not the shell's status 127
            argv = ["/bin/sh", "-c", f'ulimit -Ss {stack >> 10} 2>&-; exec "$@"', "sh", *argv]
        self.child = subprocess.Popen(argv, start_new_session=True, **options)
        self._seen: dict[psutil.Process, float] = {}
        with contextlib.suppress(psutil.NoSuchProcess):
            self._seen[psutil.Process(self.child.pid)] = 0.0
        self._usage = (0.0, 0)

    def wait(self) -> None:
        _, status, usage = os.wait4(self.child.pid, 0)
        self.child.returncode = os.waitstatus_to_exitcode(status)
        peak = usage.ru_maxrss
        if sys.platform == "darwin":
            peak >>= 10  # it counts bytes
        elif peak <= resource.getrusage(resource.RUSAGE_SELF).ru_maxrss + 1024:
            # A peak that is no higher than the supervisor's may have been inherited from it.
            touched = usage.ru_minflt * resource.getpagesize() >> 10
            peak = min(peak, touched + code_kib(Path(self.request.argv[0])))
        self._usage = (usage.ru_utime + usage.ru_stime, peak)

    def _alive(self) -> list[psutil.Process]:
        """Every process seen so far that still runs, and their descendants."""
        alive: set[psutil.Process] = set()
        for process in list(self._seen):
            with contextlib.suppress(psutil.Error):
                if process not in alive and process.is_running():
                    alive.update([process, *process.children(recursive=True)])
        return list(alive)

    def sample(self) -> None:
        alive, tasks, resident = self._alive(), 0, 0
        for process in alive:
            with contextlib.suppress(psutil.Error), process.oneshot():
                self._seen[process] = sum(process.cpu_times()[:2])
                tasks += process.num_threads()
                resident += process.memory_info().rss
        if len(alive) > 1 and resident >> 10 > self.memory_kib:
            resident = sum(map(_share, alive))
        self.tasks = max(self.tasks, tasks)
        self.cpu_seconds = max(self.cpu_seconds, sum(self._seen.values()))
        self.memory_kib = max(self.memory_kib, resident >> 10)

    def end(self) -> None:
        alive = self._alive()
        # macOS refuses to signal a group whose members have all ended.
        with contextlib.suppress(ProcessLookupError, PermissionError):
            os.killpg(self.child.pid, signal.SIGKILL)
        for process in alive:
            with contextlib.suppress(psutil.Error):
                process.kill()
        self.waiter.join()
        self.cpu_seconds = max(self.cpu_seconds, self._usage[0])
        self.memory_kib = max(self.memory_kib, self._usage[1])


def _share(process: psutil.Process) -> int:
    """Resident bytes without counting shared pages twice, as far as the system can tell."""
    with contextlib.suppress(psutil.Error):
        with contextlib.suppress(psutil.AccessDenied):  # macOS tells only root
            memory = process.memory_full_info()
            return int(getattr(memory, "pss", memory.uss))
        return int(process.memory_info().rss)
    return 0
