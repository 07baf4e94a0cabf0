"""Workers on a Dask cluster."""

import contextlib
import logging
import pickle
import threading
import time
from collections.abc import Iterable
from concurrent.futures import CancelledError
from typing import Any

from grader import __version__
from grader.errors import InputError, JudgeError
from grader.grading import Job
from grader.locale import clauses, msg
from grader.problem import Problem
from grader.result import Result
from grader.workers import remote
from grader.workers.address import TLS_FILES, Cluster
from grader.workers.base import Workers

_MOST_JOBS_IN_FLIGHT = 256
_CONNECT_SECONDS = 10
_POLL_SECONDS = 1.0
_FETCH_SECONDS = 60.0
# How long jobs wait for a lost worker's replacement before they become JE.
_GRACE_SECONDS = 60.0


class ClusterWorkers(Workers):
    def __init__(self, cluster: Cluster) -> None:
        self._cluster = cluster
        self._client = _connect(cluster)
        self._surveying = threading.RLock()
        self._threads_of: dict[str, int] = {}
        self._surveyed = -_POLL_SECONDS
        self._changed = time.monotonic()
        # By worker and need: the toolchain's version there, or why it cannot judge.
        self._offers: dict[tuple[str, str], str | Exception] = {}
        self._problems: dict[str, Any] = {}
        super().__init__(_MOST_JOBS_IN_FLIGHT)

    @property
    def capacity(self) -> int:
        return sum(self._alive().values())

    def machines(self) -> dict[str, int]:
        return self._threads_of

    def _toolchains(self, job: Job) -> Iterable[str]:
        # Only what is known already: asking the workers is left to the job's own thread.
        need = _need(job)
        offers = list(self._offers.items())
        return {offer for (_, asked), offer in offers if asked == need and isinstance(offer, str)}

    def _judge_and_cache(self, job: Job, fresh: bool) -> Result:
        with contextlib.suppress(Exception):  # judging the job will report the same failure
            self._fit_workers(job)
        return super()._judge_and_cache(job, fresh)

    def _judge(self, job: Job, *, background: bool) -> Result:
        while not self._closing.is_set():
            workers = self._fit_workers(job)
            if workers and (result := self._run_on(workers, job, background)):
                return result
            self._closing.wait(_POLL_SECONDS)
        raise CancelledError

    def _run_on(self, workers: set[str], job: Job, background: bool) -> Result | None:
        """None if all of these workers are lost, or the scheduler. Else it retries by itself."""
        client, future = self._client, None
        try:
            future = client.submit(
                remote.judge,
                self._problem(job.problem),
                pickle.dumps((job.source, job.settings, job.judged)),
                background,
                workers=sorted(workers),
                priority=-background,
                pure=False,
            )
            while not self._closing.is_set() and workers & self._alive().keys():
                with contextlib.suppress(TimeoutError):
                    # A timeout in `result` cancels a fetch that Dask shares with other jobs.
                    future.exception(timeout=_POLL_SECONDS)
                    result: Result = future.result(timeout=_FETCH_SECONDS)
                    return result
        except Exception as error:
            if client.status == "running" and not isinstance(error, CancelledError):
                raise
        finally:
            if future:
                future.release()
        return None

    def _problem(self, problem: Problem) -> Any:
        """A task and not scattered data, so that the scheduler can send it again after a loss."""
        with self._surveying:
            sent = self._problems.get(problem.digest)
            if sent is None or sent.cancelled():  # as all are when a scheduler restarts
                self._problems[problem.digest] = self._client.submit(
                    remote.receive, pickle.dumps(problem), key=f"problem-{problem.digest}"
                )
            return self._problems[problem.digest]

    def _fit_workers(self, job: Job) -> set[str]:
        """Empty while it is worth waiting for one; raises JudgeError after that."""
        need = _need(job)
        with self._surveying:
            alive = self._alive()
            if new := [worker for worker in alive if (worker, need) not in self._offers]:
                with contextlib.suppress(OSError):  # the scheduler has just gone
                    self._ask(new, job)
            offers = {worker: self._offers.get((worker, need)) for worker in alive}
            fit = {worker for worker, offer in offers.items() if isinstance(offer, str)}
            never_fit = offers and all(offers.values()) and not self._toolchains(job)
            if not fit and (never_fit or time.monotonic() - self._changed > _GRACE_SECONDS):
                reasons = clauses(sorted(set(map(str, offers.values())))) or msg(
                    "none is connected"
                )
                raise JudgeError(
                    msg("no worker of the cluster can judge this file: {why}", why=reasons)
                )
            return fit

    def _ask(self, workers: list[str], job: Job) -> None:
        language = job.settings.languages.of_source(job.source)
        need = (__version__, job.settings.isolation, language)
        answers = self._client.run(remote.offer, *need, workers=workers, on_error="return")
        for worker, answer in answers.items():
            if not isinstance(answer, OSError):  # a broken connection is no answer
                self._offers[worker, _need(job)] = answer

    def _alive(self) -> dict[str, int]:
        with self._surveying:
            now = time.monotonic()
            if now - self._surveyed >= _POLL_SECONDS:
                threads_of = self._survey()
                if threads_of != self._threads_of:
                    self._threads_of, self._changed = threads_of, now
                self._surveyed = time.monotonic()
            return self._threads_of

    def _survey(self) -> dict[str, int]:
        """A client gives up on a lost scheduler after a while, so a new one is tried each time."""
        with contextlib.suppress(OSError, RuntimeError, JudgeError):
            if self._client.status == "closed" and not self._closing.is_set():
                self._problems, self._offers = {}, {}
                self._client = _connect(self._cluster)
            if self._client.status == "running":
                return dict(self._client.nthreads())
        return {}

    def _stop(self) -> None:
        with self._surveying:
            self._client.close()


def _need(job: Job) -> str:
    return repr((job.settings.isolation, job.settings.languages.of_source(job.source)))


def _connect(cluster: Cluster) -> Any:
    try:
        import distributed
    except ImportError:
        raise InputError(
            msg(
                '--cluster needs the cluster extra: pip install ".[cluster]" '
                "in the grader's folder"
            )
        ) from None
    logging.getLogger("distributed").setLevel(logging.CRITICAL)
    dask: Any = distributed
    try:
        security = None
        if cluster.tls_folder:
            ca, cert, key = (str(cluster.tls_folder / name) for name in TLS_FILES)
            security = dask.Security(
                tls_ca_file=ca, tls_client_cert=cert, tls_client_key=key, require_encryption=True
            )
        return dask.Client(
            cluster.address, security=security, timeout=_CONNECT_SECONDS, set_as_default=False
        )
    except OSError as error:
        advice = (
            msg("check the certificates and that it runs")
            if cluster.tls_folder
            else msg("check that it runs")
        )
        raise JudgeError(
            msg(
                "{address}: cannot reach the scheduler ({why}); {advice}",
                address=cluster.address,
                why=error,
                advice=advice,
            )
        ) from None
