"""Limits on how often something may be asked for."""

import math
import time

from limits import RateLimitItem, parse
from limits.storage import MemoryStorage
from limits.strategies import FixedWindowRateLimiter

from grader.locale import msg
from grader.web.refusal import Code, Refusal

# A whole class may share one address, and a classmate must not find it easy to lock a student
# out. So the tight limit is on the pair, and the other two are wide and count failures alone.
GUESSES_AT_LOGIN_FROM_ADDRESS = parse("10 per 15 minutes")
GUESSES_AT_LOGIN = parse("100 per hour")
GUESSES_FROM_ADDRESS = parse("300 per 15 minutes")
REQUESTS_OF_USER = parse("600 per minute")
REQUESTS_OF_STRANGERS_AT_ADDRESS = parse("3000 per minute")
SUBMISSIONS = parse("60 per 10 minutes")
PRACTICE_RUNS = parse("30 per minute")


class Throttle:
    def __init__(self) -> None:
        self._limiter = FixedWindowRateLimiter(MemoryStorage())

    def spend(self, limit: RateLimitItem, *who: str) -> None:
        if not self._limiter.hit(limit, *who):
            raise self._refusal(limit, who)

    def check(self, limit: RateLimitItem, *who: str) -> None:
        if not self._limiter.test(limit, *who):
            raise self._refusal(limit, who)

    def count(self, limit: RateLimitItem, *who: str) -> None:
        self._limiter.hit(limit, *who)

    def forgive(self, limit: RateLimitItem, *who: str) -> None:
        self._limiter.clear(limit, *who)

    def _refusal(self, limit: RateLimitItem, who: tuple[str, ...]) -> Refusal:
        wait = self._limiter.get_window_stats(limit, *who).reset_time - time.time()
        seconds = max(1, math.ceil(wait))
        message = msg("Too many tries. Wait {seconds} seconds.", seconds=seconds)
        return Refusal(Code.SLOW_DOWN, message, wait_seconds=seconds)
