"""Workers on this machine: a process each, so that one that dies takes no other job with it."""

import contextlib
import os
import signal
import sys
import threading
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from queue import LifoQueue
from typing import TYPE_CHECKING, Any

from grader import notices
from grader.errors import InputError, JudgeError
from grader.grading import Job, grade_job
from grader.judge.cases import keep_in_memory
from grader.judge.cores import usable_cores
from grader.languages import toolchain_version
from grader.locale import msg
from grader.result import Result
from grader.sandbox import hidden_paths, hide_paths, start_early
from grader.workers.base import Workers

if TYPE_CHECKING:
    from multiprocessing.process import BaseProcess


class LocalWorkers(Workers):
    def __init__(self, jobs: int | None, niceness: int) -> None:
        self._jobs = jobs or usable_cores()
        self._workers: list[_Worker] = []
        # A process cannot take back its niceness, so the background has processes of its own.
        self._idle: dict[bool, LifoQueue[_Worker]] = {False: LifoQueue(), True: LifoQueue()}
        for background in [False, True] * self._jobs:
            self._workers.append(_Worker(niceness * 3 if background else niceness))
            self._idle[background].put(self._workers[-1])
        super().__init__(self._jobs)

    @property
    def capacity(self) -> int:
        return self._jobs

    def _toolchains(self, job: Job) -> Iterable[str]:
        try:
            return [toolchain_version(job.settings.languages.of_source(job.source))]
        except (InputError, JudgeError):  # judging the job will say so
            return []

    def _judge(self, job: Job, *, background: bool) -> Result:
        worker = self._idle[background].get()
        try:
            for _ in range(2):
                with contextlib.suppress(EOFError, OSError):
                    return worker.judge(job)
                worker.discard()
                # If the worker died while explaining, keep the verdict that it had sent.
                job = replace(job, judged=worker.verdict or job.judged)
            if job.judged and not self._closing.is_set():
                return job.judged
            raise JudgeError(msg("the worker process died twice while judging this file"))
        finally:
            self._idle[background].put(worker)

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
        self.verdict: Result | None = None  # of the current job, while it is being explained
        self._changing = threading.RLock()

    def judge(self, job: Job) -> Result:
        self.verdict = None
        self._start()
        self._pipe.send((job, hidden_paths()))
        while True:
            match self._pipe.recv():
                case "notice", what:
                    notices.preparing(what)
                case "verdict", result:
                    self.verdict = result
                case "done", Result() as result:
                    return result
                case "done", error:
                    raise error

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
                raise JudgeError(msg("the workers were closed"))
            if self._process is not None:
                return
            # Not a fork: the front ends have threads.
            context = multiprocessing.get_context("spawn")
            self._pipe, theirs = context.Pipe()
            with theirs, _ctrl_c_held_back():
                process = context.Process(target=_serve, args=(theirs, self._niceness), daemon=True)
                process.start()
            self._process = process


@contextlib.contextmanager
def _ctrl_c_held_back() -> Iterator[None]:
    """A new process inherits the block, so Ctrl-C during its imports prints no traceback."""
    if sys.platform == "win32":
        yield
        return
    from multiprocessing import resource_tracker

    resource_tracker.ensure_running()  # starting it later would unblock the signal
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _serve(pipe: Any, niceness: int) -> None:
    if niceness and hasattr(os, "nice"):
        os.nice(niceness)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to act on
    if sys.platform != "win32":
        signal.pthread_sigmask(signal.SIG_UNBLOCK, [signal.SIGINT])
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    notices.listen(lambda what: pipe.send(("notice", what)))
    keep_in_memory()
    with contextlib.suppress(EOFError, OSError):
        while True:
            job, hidden = pipe.recv()
            pipe.send(("done", _answer(pipe, job, hidden)))
            # The next job's jail. A used one is never passed on: it remembers a student's code.
            start_early(job.settings.isolation)


def _answer(pipe: Any, job: Job, hidden: Iterable[Path]) -> Result | InputError:
    def send_verdict(result: Result) -> None:
        if job.settings.explain and result.first_failure:
            pipe.send(("verdict", result))

    hide_paths(hidden)
    try:
        return grade_job(job, send_verdict)
    except InputError as error:
        return error


def _exit_with_parent() -> None:
    import multiprocessing

    parent = multiprocessing.parent_process()
    assert parent is not None
    parent.join()
    os._exit(1)
