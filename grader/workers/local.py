"""Workers on this machine: a process each, so that one that dies takes no other job with it."""

import contextlib
import os
import signal
import threading
from collections.abc import Iterable
from pathlib import Path
from queue import LifoQueue
from typing import TYPE_CHECKING, Any

from grader import notices
from grader.errors import InputError, JudgeError
from grader.grading import Job, grade_job
from grader.judge.cores import usable_cores
from grader.languages import toolchain_version
from grader.result import Result
from grader.sandbox import hidden_paths, hide_paths
from grader.workers.base import Workers

if TYPE_CHECKING:
    from multiprocessing.process import BaseProcess


class LocalWorkers(Workers):
    def __init__(self, jobs: int | None, niceness: int) -> None:
        self._workers = [_Worker(niceness) for _ in range(jobs or usable_cores())]
        self._idle: LifoQueue[_Worker] = LifoQueue()
        for worker in self._workers:
            self._idle.put(worker)
        super().__init__(len(self._workers))

    @property
    def capacity(self) -> int:
        return len(self._workers)

    def _toolchains(self, job: Job) -> Iterable[str]:
        try:
            return [toolchain_version(job.settings.languages.of(job.source.name))]
        except (InputError, JudgeError):  # judging the job will say so
            return []

    def _judge(self, job: Job) -> Result:
        worker = self._idle.get()
        try:
            for _ in range(2):
                with contextlib.suppress(EOFError, OSError):
                    return worker.judge(job)
                worker.discard()
            raise JudgeError("the worker process died twice while judging this file")
        finally:
            self._idle.put(worker)

    def _stop(self) -> None:
        for worker in self._workers:
            worker.retire()


class _Worker:
    """A process that is started by its first job."""

    def __init__(self, niceness: int) -> None:
        self._niceness = niceness
        self._process: BaseProcess | None = None
        self._pipe: Any = None
        self._retired = False
        self._changing = threading.RLock()

    def judge(self, job: Job) -> Result:
        self._start()
        self._pipe.send((job, hidden_paths()))
        while isinstance(reply := self._pipe.recv(), str):
            notices.preparing(reply)
        if isinstance(reply, InputError):
            raise reply
        assert isinstance(reply, Result)
        return reply

    def discard(self) -> None:
        with self._changing:
            if self._process is not None:
                self._process.kill()
                self._process.join()
                self._process = None

    def retire(self) -> None:
        with self._changing:
            self._retired = True
            self.discard()

    def _start(self) -> None:
        import multiprocessing

        with self._changing:
            if self._retired:
                raise JudgeError("the workers were closed")
            if self._process is not None:
                return
            # Not a fork: the front ends have threads.
            context = multiprocessing.get_context("spawn")
            self._pipe, theirs = context.Pipe()
            with theirs:
                process = context.Process(target=_serve, args=(theirs, self._niceness), daemon=True)
                process.start()
            self._process = process


def _serve(pipe: Any, niceness: int) -> None:
    if niceness and hasattr(os, "nice"):
        os.nice(niceness)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to act on
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    notices.listen(pipe.send)
    with contextlib.suppress(EOFError, OSError):
        while True:
            pipe.send(_answer(*pipe.recv()))


def _answer(job: Job, hidden: Iterable[Path]) -> Result | InputError:
    hide_paths(hidden)
    try:
        return grade_job(job)
    except InputError as error:
        return error


def _exit_with_parent() -> None:
    import multiprocessing

    parent = multiprocessing.parent_process()
    assert parent is not None
    parent.join()
    os._exit(1)
