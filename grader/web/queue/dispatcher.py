"""Moves stored submissions to the workers, and their results back.

The database alone says what is still to do, so a crash at any point loses nothing: what was
running is due again at the next start. A verdict is stored as soon as it is known, and its
explanation is a second job.
"""

import logging
import threading
import time
from concurrent.futures import Future
from dataclasses import dataclass, replace
from datetime import timedelta
from queue import SimpleQueue
from typing import Any, Self

from sqlalchemy import select, update

from grader.errors import InputError
from grader.grading import Job
from grader.locale import msg
from grader.result import Result, Verdict, from_json, to_json
from grader.text import printable
from grader.web.courses.assignments import AssignmentStore
from grader.web.queue.fairness import FairQueue, Ticket
from grader.web.queue.jobs import has_more_to_tell, job_for
from grader.web.queue.regrades import columns_to_store, regrade
from grader.web.storage.background import Background
from grader.web.storage.database import Database
from grader.web.storage.tables import Mode, SubmissionRow, now
from grader.workers import Workers

RETRY_SECONDS = (2, 10)  # after each judge error, until it is stored as one
SWEEP_SECONDS = 2.0
_FIRST_TURN_SECONDS = 0.3
_JOBS_IN_THE_PACE = 20

log = logging.getLogger("grader.web")


@dataclass(frozen=True)
class _Work:
    ticket: Ticket
    submission: SubmissionRow
    job: Job | None  # as a whole, with its explanation; None if it could not be made
    future: Future[Result]


class Dispatcher(Background):
    def __init__(self, database: Database, workers: Workers, assignments: AssignmentStore) -> None:
        super().__init__("Judging", SWEEP_SECONDS)
        self._database = database
        self.workers = workers
        self.capacity = workers.capacity  # as last seen: asking a lost cluster takes time
        self._assignments = assignments
        self._queue = FairQueue()
        self._queue_lock = threading.Lock()
        self._finished: SimpleQueue[_Work] = SimpleQueue()
        self._next_sweep = 0.0
        self._turn_seconds = _FIRST_TURN_SECONDS

    def __enter__(self) -> Self:
        self._retry_judge_errors()
        return super().__enter__()

    def _retry_judge_errors(self) -> None:
        with self._database.begin() as db:  # whatever failed may have been mended since
            regrade(db, SubmissionRow.verdict == Verdict.JE)

    def notify(self, submission: SubmissionRow) -> None:
        """Spares a committed submission the wait for the next sweep."""
        with self._queue_lock:
            self._queue.add(Ticket(submission.id, submission.user_id))
        self.wake()

    def ahead_of(self, submission: SubmissionRow) -> int:
        with self._queue_lock:
            return self._queue.ahead_of(submission.user_id)

    def load(self) -> tuple[list[int], list[Ticket]]:
        """How many new verdicts, regrades and explanations wait, and what is running."""
        with self._queue_lock:
            return self._queue.lengths(), self._queue.running

    def seconds_for(self, turns: int) -> float:
        """About how long that many turns take, at the pace of the latest jobs."""
        return turns * self._turn_seconds

    def _step(self) -> None:
        while not self._finished.empty():
            work = self._finished.get()
            try:
                if work.ticket.explanation:
                    values = _explanation(work)
                else:
                    values = columns_to_store(work.submission, _outcome(work))
                self._store(work.submission, values)
            finally:
                self._release(work.ticket)
            if values.get("explain_on"):
                with self._queue_lock:
                    self._queue.add(replace(work.ticket, explanation=True))
        if time.monotonic() >= self._next_sweep:
            self._sweep()
        # With no worker, work stays due. It does not use up its tries and become a judge error.
        capacity = self.workers.capacity
        if capacity and not self.capacity:
            self._retry_judge_errors()
        self.capacity = capacity
        while next_ticket := self._take(capacity):
            started = False
            try:
                started = self._start(next_ticket, capacity)
            finally:
                if not started:
                    self._release(next_ticket)

    def _sweep(self) -> None:
        judged, settled = SubmissionRow.verdict.is_not(None), SubmissionRow.due_at.is_(None)
        previewed = settled & SubmissionRow.previewing
        tickets = select(SubmissionRow.id, SubmissionRow.user_id, judged, settled & ~previewed)
        unexplained = settled & (SubmissionRow.explain_on > "")  # unlike IS NOT NULL, by its index
        with self._database() as db:
            due = tickets.where((SubmissionRow.due_at <= now()) | unexplained | previewed)
            rows = sorted(db.execute(due))
        with self._queue_lock:
            for row in rows:
                self._queue.add(Ticket(*row))
        self._next_sweep = time.monotonic() + SWEEP_SECONDS

    def _take(self, capacity: int) -> Ticket | None:
        with self._queue_lock:
            return self._queue.take(capacity)

    def _release(self, ticket: Ticket) -> None:
        with self._queue_lock:
            self._queue.finish(ticket)

    def _start(self, ticket: Ticket, capacity: int) -> bool:
        with self._database() as db:
            submission = db.get(SubmissionRow, ticket.submission)
            if submission is None or _needs_verdict(submission) == ticket.explanation:
                return False
            if ticket.explanation and not submission.explain_on:
                return False
            job = None
            try:
                job = job_for(self._assignments, db, submission)
                future = self.workers.submit(_part(job, submission), fresh=submission.fresh)
            except Exception as error:  # one job that cannot be made must not stop the others
                future = Future()
                future.set_exception(error)

        began = time.monotonic()

        def report(done: Future[Result]) -> None:
            turn = (time.monotonic() - began) / capacity
            if not ticket.explanation:
                self._turn_seconds += (turn - self._turn_seconds) / _JOBS_IN_THE_PACE
            self._finished.put(_Work(ticket, submission, job, done))
            self.wake()

        future.add_done_callback(report)
        return True

    def _store(self, submission: SubmissionRow, values: dict[str, Any]) -> None:
        unchanged = (SubmissionRow.id == submission.id, SubmissionRow.version == submission.version)
        with self._database.begin() as db:
            db.execute(
                update(SubmissionRow)
                .where(*unchanged)
                .values(version=submission.version + 1, **values)
            )


def _needs_verdict(submission: SubmissionRow) -> bool:
    return submission.pending or submission.previewing


def _part(job: Job, submission: SubmissionRow) -> Job:
    """The half of the job that is due."""
    if _needs_verdict(submission):
        return replace(job, settings=replace(job.settings, explain=False))
    if submission.explain_on != job.problem.digest:
        raise InputError(msg("the problem has changed since the verdict"))
    return replace(job, judged=from_json(Result, submission.result or ""))


def _explanation(work: _Work) -> dict[str, Any]:
    """Whatever becomes of it, the verdict stays."""
    try:
        result, verdict = work.future.result(), from_json(Result, work.submission.result or "")
    except Exception as error:
        log.warning("Submission %d is not explained: %s", work.submission.id, printable(str(error)))
        return {"explain_on": None}
    explained = replace(verdict, feedback=result.feedback, trace=result.trace)
    return {"explain_on": None, "result": to_json(explained, translatable=True)}


def _outcome(work: _Work) -> dict[str, Any]:
    """The columns that a verdict changes."""
    submission = work.submission
    values = dict.fromkeys(("due_at", "verdict", "score", "max_score", "result", "error"))
    values |= {"fresh": False, "near_time_limit": False, "explain_on": None}
    try:
        result = work.future.result()
    except Exception as error:
        cause = printable(str(error) or repr(error))
        if isinstance(error, InputError) and submission.mode is not Mode.SUBMIT:
            return values | {"error": cause}
        values["verdict"] = Verdict.JE
    else:
        cause = result.message
        copied = ("verdict", "score", "max_score", "near_time_limit")
        values |= {key: getattr(result, key) for key in copied}
        values["result"] = to_json(result, translatable=True)
        if work.job and has_more_to_tell(work.job, result):
            values["explain_on"] = work.job.problem.digest
    if values["verdict"] is Verdict.JE:
        log.warning("Submission %d met a judge error: %s", submission.id, cause)
        values["error"] = cause
        if submission.mode is Mode.SUBMIT and submission.failures < len(RETRY_SECONDS):
            delay = timedelta(seconds=RETRY_SECONDS[submission.failures])
            return {"due_at": now() + delay, "failures": submission.failures + 1}
    return values
