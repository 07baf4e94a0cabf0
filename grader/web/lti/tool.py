"""The judge as an LTI tool while it runs: who may frame it, and the thread that sends grades."""

import contextlib
import logging
import threading
import time
from collections.abc import Iterator
from typing import Self

from sqlalchemy import delete, event, select

from grader.errors import InputError
from grader.web.courses.assignments import AssignmentStore
from grader.web.lti import scores
from grader.web.lti.client import Client
from grader.web.storage.database import Database
from grader.web.storage.lti_tables import Context, Link, PendingLaunch, Platform
from grader.web.storage.tables import Course, now

log = logging.getLogger("grader.web")

REST_SECONDS = 2.0
_COMPARE_ANYWAY_SECONDS = 600  # time alone can change a grade, as when an assignment opens
_SHARE_OF_CPU = 0.05
_SENDING_SECONDS = 10  # then the queue is brought up to date again


@contextlib.contextmanager
def _logged() -> Iterator[None]:
    """One fault must not stop every other grade."""
    try:
        yield
    except Exception:
        log.exception("Grades could not be passed back.")


class Tool:
    def __init__(self, database: Database, assignments: AssignmentStore) -> None:
        self._database, self._assignments = database, assignments
        self.client = Client(database)
        self._changed, self._stop = threading.Event(), threading.Event()
        self._thread = threading.Thread(target=self._run, name="lti", daemon=True)
        self._compared = self._not_before = 0.0
        self.reload()

    def reload(self) -> None:
        """After a change to a platform."""
        with self._database() as db:
            platforms = db.scalars(select(Platform).filter_by(enabled=True)).all()
        self.origins = sorted({origin for each in platforms for origin in each.origins})
        self.client.forget()

    def __enter__(self) -> Self:
        event.listen(self._database, "after_commit", self._note_change)
        self._changed.set()
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._stop.set()
        self._thread.join(5)  # a grade that is on its way stays in the queue
        event.remove(self._database, "after_commit", self._note_change)

    def _note_change(self, _: object) -> None:
        if threading.current_thread() is not self._thread:
            self._changed.set()

    def _run(self) -> None:
        while not self._stop.wait(REST_SECONDS):
            if self.origins:
                with _logged():
                    self._work()

    def _work(self) -> None:
        time_now = time.monotonic()
        stale = self._changed.is_set() or time_now > self._compared + _COMPARE_ANYWAY_SECONDS
        if stale and time_now >= self._not_before:
            self._changed.clear()
            self._compare()
            self._compared = time.monotonic()
        until = time.monotonic() + _SENDING_SECONDS
        while time.monotonic() < until and not self._stop.is_set():
            if not scores.send_next(self._database, self.client):
                break

    def _compare(self) -> None:
        started = time.thread_time()
        with self._database.begin() as db:
            db.execute(delete(PendingLaunch).where(PendingLaunch.expires_at < now()))
            # An archived course's grades no longer change, but those that wait are still sent.
            running = scores.live_columns().join(Context.course).where(~Course.archived)
            ids = db.scalars(running.with_only_columns(Link.id)).all()
        for id in ids:
            # An assignment that does not load has no grades now, and keeps those that were sent.
            with _logged(), contextlib.suppress(InputError), self._database.begin() as db:
                if not self._stop.is_set() and (link := db.get(Link, id)):
                    scores.queue_changes(db, link, self._assignments.coursework(link.assignment))
        self._not_before = time.monotonic() + (time.thread_time() - started) / _SHARE_OF_CPU
