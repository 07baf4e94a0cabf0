"""Limits on how often something may be asked for."""

import contextlib
import hashlib
import math
import threading
from datetime import datetime, timedelta

from limits import RateLimitItem, parse
from sqlalchemy import delete, select
from sqlalchemy.exc import SQLAlchemyError

from grader.locale import msg
from grader.web.refusal import Code, Refusal
from grader.web.storage.background import Background
from grader.web.storage.database import Database
from grader.web.storage.running import RateCount
from grader.web.storage.tables import now

# A whole class may share one address, and a classmate must not find it easy to lock a student
# out. So the tight limit is on the pair, and the other two are wide and count failures alone.
GUESSES_AT_LOGIN_FROM_ADDRESS = parse("10 per 15 minutes")
GUESSES_AT_LOGIN = parse("100 per hour")
GUESSES_FROM_ADDRESS = parse("300 per 15 minutes")
REQUESTS_OF_USER = parse("600 per minute")
REQUESTS_OF_STRANGERS_AT_ADDRESS = parse("3000 per minute")
SUBMISSIONS = parse("60 per 10 minutes")
PRACTICE_RUNS = parse("30 per minute")
RESETS_FROM_ADDRESS = parse("100 per 15 minutes")
RESETS_OF_USER = parse("3 per hour")

_MINUTE = 60


class Throttle(Background):
    """Counts in memory, and stores the counts a moment later, so that a restart forgives nobody.

    A request may be inside a transaction when it is counted, so it cannot store its own.
    """

    def __init__(self, database: Database) -> None:
        super().__init__("Storing rate limits", _MINUTE)
        self._database = database
        self._lock = threading.RLock()
        self._unsaved: set[str] = set()
        with database() as db:
            self._windows = {
                row.key: (row.count, row.until) for row in db.scalars(select(RateCount))
            }

    def __exit__(self, *_: object) -> None:
        super().__exit__()
        with contextlib.suppress(SQLAlchemyError):
            self._unsaved = set(self._windows)
            self._step()

    def spend(self, limit: RateLimitItem, *who: str) -> None:
        with self._lock:
            self.check(limit, *who)
            self.count(limit, *who)

    def check(self, limit: RateLimitItem, *who: str) -> None:
        count, until = self._window(limit, who)
        if count >= limit.amount:
            seconds = max(1, math.ceil((until - now()).total_seconds()))
            message = msg("Too many tries. Wait {seconds} seconds.", seconds=seconds)
            raise Refusal(Code.SLOW_DOWN, message, wait_seconds=seconds)

    def count(self, limit: RateLimitItem, *who: str) -> None:
        with self._lock:
            count, until = self._window(limit, who)
            self._set(limit, who, (count + 1, until))

    def forgive(self, limit: RateLimitItem, *who: str) -> None:
        with self._lock:
            self._set(limit, who, (0, now()))

    def _window(self, limit: RateLimitItem, who: tuple[str, ...]) -> tuple[int, datetime]:
        window = self._windows.get(_key(limit, who))
        if window and window[1] > now():
            return window
        return 0, now() + timedelta(seconds=limit.get_expiry())

    def _set(
        self, limit: RateLimitItem, who: tuple[str, ...], window: tuple[int, datetime]
    ) -> None:
        self._windows[key := _key(limit, who)] = window
        if limit.get_expiry() > _MINUTE:  # the others count each request, and are stored on exit
            self._unsaved.add(key)
            self.wake()

    def _step(self) -> None:
        with self._lock:
            moment = now()
            self._windows = {key: each for key, each in self._windows.items() if each[1] > moment}
            changed = {key: self._windows.get(key, (0, moment)) for key in self._unsaved}
        if not changed:
            return
        with self._database.begin() as db:
            for key, (count, until) in changed.items():
                db.merge(RateCount(key=key, count=count, until=until))
            db.execute(delete(RateCount).where(RateCount.until <= now()))
        with self._lock:  # but not those that were counted again meanwhile
            self._unsaved -= {
                k for k, saved in changed.items() if self._windows.get(k, saved) == saved
            }


def _key(limit: RateLimitItem, who: tuple[str, ...]) -> str:
    return hashlib.sha256(ascii((limit.key_for(), who)).encode()).hexdigest()
