"""What all workers share: the result cache, and never failing a job with an exception."""

import sys
import threading
from abc import ABC, abstractmethod
from collections.abc import Iterable
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor
from typing import Self, cast

from grader import cache
from grader.errors import InputError, JudgeError
from grader.grading import Job, judge_error
from grader.result import Result, Verdict


class Workers(ABC):
    """Each job waits in a thread of this process while another process judges it."""

    def __init__(self, threads: int) -> None:
        self.reused = 0
        self.judged = 0
        self._counting = threading.Lock()
        self._closing = threading.Event()
        self._threads = ThreadPoolExecutor(threads, thread_name_prefix="grader-job")

    @property
    @abstractmethod
    def capacity(self) -> int:
        """How many jobs run at once."""

    @abstractmethod
    def _toolchains(self, job: Job) -> Iterable[str]:
        """The versions of the toolchain that could judge this job now."""

    @abstractmethod
    def _judge(self, job: Job) -> Result: ...

    @abstractmethod
    def _stop(self) -> None:
        """End the jobs that are running."""

    def submit(self, job: Job) -> Future[Result]:
        """The future raises only InputError. A failure of the judge is a result: JE."""
        known = self._cached(job)
        if known is None:
            return self._threads.submit(self._judge_and_cache, job)
        done: Future[Result] = Future()
        done.set_result(known)
        return done

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        """Jobs that have not finished are cancelled."""
        self._closing.set()
        self._threads.shutdown(wait=False, cancel_futures=True)
        self._stop()
        self._threads.shutdown()

    def _judge_and_cache(self, job: Job) -> Result:
        # An identical file may have been judged while this one waited.
        if known := self._cached(job):
            return known
        try:
            result = self._judge(job)
        except InputError:
            raise
        except Exception as error:
            if self._closing.is_set():
                raise CancelledError from None
            own = isinstance(error, JudgeError)
            result = judge_error(job, str(error) if own else f"a worker failed: {error!r}")
        if result.verdict is not Verdict.JE:
            cache.store("results", _key(job, result.toolchain), result)
        with self._counting:
            self.judged += 1
        return result

    def _cached(self, job: Job) -> Result | None:
        for toolchain in self._toolchains(job):
            if known := cache.load("results", _key(job, toolchain)):
                with self._counting:
                    self.reused += 1
                return cast(Result, known)
        return None


def _key(job: Job, toolchain: str) -> str:
    """Covers everything that can change a result."""
    return cache.digest(
        job.problem.digest,
        job.source.name,
        job.source.data,
        job.settings,
        toolchain,
        sys.version,
        cache.code_version(),
    )
