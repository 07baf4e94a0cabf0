"""What all workers share: the result cache, and never failing a job with an exception."""

import sys
import threading
from abc import ABC, abstractmethod
from collections.abc import Iterable
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor
from dataclasses import replace
from typing import Self

from grader import cache
from grader.errors import InputError, JudgeError
from grader.grading import Job, judge_error
from grader.judge.preparing import timing_toolchains
from grader.locale import msg
from grader.result import Result, Verdict, to_json


class Workers(ABC):
    """Each job waits in a thread of this process while another process judges it."""

    def __init__(self, threads: int) -> None:
        self.reused = 0
        self.judged = 0
        self._counting = threading.Lock()
        self._closing = threading.Event()
        # By whether a job only explains: no verdict waits for the thread of one that does.
        self._threads = {kind: ThreadPoolExecutor(threads, "grader-job") for kind in (False, True)}

    @property
    @abstractmethod
    def capacity(self) -> int:
        """How many verdicts are found at once. It is 0 while a cluster is away."""

    def machines(self) -> dict[str, int]:
        """The address and the capacity of each of a cluster's workers, as last seen."""
        return {}

    @abstractmethod
    def _toolchains(self, job: Job) -> Iterable[str]:
        """The versions of the toolchain that could judge this job now."""

    @abstractmethod
    def _judge(self, job: Job, *, background: bool) -> Result:
        """In the `background`, a job takes no verdict's place and gives way to all of them."""

    @abstractmethod
    def _stop(self) -> None:
        """End the jobs that are running."""

    def submit(self, job: Job, *, fresh: bool = False) -> Future[Result]:
        """The future raises only InputError. A failure of the judge is a result: JE.

        With `fresh`, the job runs even if its result is in the cache.
        """
        known = None if fresh else self._cached(job)
        if known is None or _lacks_explanation(job, known):
            return self._threads[job.judged is not None].submit(self._judge_and_cache, job, fresh)
        with self._counting:
            self.reused += 1
        done: Future[Result] = Future()
        done.set_result(known)
        return done

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        """Jobs that have not finished are cancelled."""
        self._closing.set()
        for threads in self._threads.values():
            threads.shutdown(wait=False, cancel_futures=True)
        self._stop()
        for threads in self._threads.values():
            threads.shutdown()

    def _judge_and_cache(self, job: Job, fresh: bool) -> Result:
        # An identical file may have been judged while this one waited.
        known = None if fresh else self._cached(job)
        if known and not _lacks_explanation(job, known):
            with self._counting:
                self.reused += 1
            return known
        asked, job = job, replace(job, judged=job.judged or known)
        try:
            result = self._judge(job, background=asked.judged is not None)
        except InputError:
            raise
        except Exception as error:
            if self._closing.is_set():
                raise CancelledError from None
            own = isinstance(error, JudgeError)
            cause = str(error) if own else msg("a worker failed: {why}", why=repr(error))
            result = judge_error(job, cause)
        # A judge error or a time near the limit may be the machine's doing, so neither is cached.
        if result.verdict is not Verdict.JE and not result.near_time_limit:
            cache.store("results", _key(asked, result.toolchain), result)
        with self._counting:
            self.judged += 1
        return result

    def _cached(self, job: Job) -> Result | None:
        for toolchain in self._toolchains(job):
            known: Result | None = cache.load("results", _key(job, toolchain))
            if known:
                return known if job.settings.explain else replace(known, feedback=None, trace=None)
        return None


def _lacks_explanation(job: Job, result: Result) -> bool:
    return job.settings.explain and result.feedback is None and result.first_failure is not None


def _key(job: Job, toolchain: str) -> str:
    """Covers everything that can change a verdict."""
    return cache.digest(
        job.problem.digest,
        job.source.name,
        job.source.data,
        replace(job.settings, explain=False),
        job.judged and to_json(job.judged),  # a caller's verdict must not pass for the cache's own
        toolchain,
        timing_toolchains(job.problem, job.settings),
        sys.version,
        _package_versions(job),
        cache.code_version(),
    )


def _package_versions(job: Job) -> str:
    if not job.problem.packages:
        return ""
    from grader.languages.python.packages import versions

    try:
        return versions(job.problem.packages)
    except JudgeError:  # they may be installed on a cluster's workers alone
        return ""
