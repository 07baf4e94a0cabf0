"""Looking for the smallest input on which a submission fails.

Budgets count runs, so a program that is quick on small inputs gets the same answer on any machine.
A function gets many inputs in one process, but the failure that is shown has had one to itself.
"""

import itertools
import time
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from grader.feedback.batches import Batches
from grader.feedback.endings import OVER_A_LIMIT, ran_away
from grader.feedback.inputs import Inputs, spread
from grader.judge import BuiltCase, Outcome, Session
from grader.result import Verdict
from grader.result.feedback import MAX_SHOWN_INPUT_BYTES
from grader.sandbox import Limits

_RUNS_TO_FIND = 450  # while only a large input is known to give a wrong answer or a crash
_RUNS_TO_IMPROVE = 75
_SHRINK_RUNS = 400
_BYTES_A_RUN = 4000  # a large input counts as one more run for each of these
_COSTLY_RUN = 5  # what a run counts as in a language that is slow to start
_SLOW_START_MS = 20
_RUNAWAYS = 7  # runs that go on until a limit stops them
_OVERRUN_STEPS = 18  # of shrinking, for a program that hangs: enough to halve 100,000 items to one
_SLOW_SHARE = 0.2  # of the short limit; a program that needs more and then ends is slow, not stuck
# Backstops, which only a program that is slow on every input reaches.
_CPU_SECONDS = 40
_WALL_SECONDS = 150


class Search:
    def __init__(
        self, session: Session, inputs: Inputs, failures: Sequence[Outcome], *, batches: bool = True
    ) -> None:
        self.session = session
        self.inputs = inputs
        self.failures = failures
        self.outcomes = {failure.case.stdin: failure for failure in failures}
        # Failures that can be shrunk: going over a limit on a case may be mere slowness.
        self._found = [failure for failure in failures if failure.verdict not in OVER_A_LIMIT]
        self.short_limits = short_limits(session)
        self._batches = Batches(session, enabled=batches)
        self.was_misled = False  # a run alone did not repeat what a batch gave
        self.cost = _COSTLY_RUN if session.program.language.start_ms >= _SLOW_START_MS else 1
        self._shrink_runs = _SHRINK_RUNS
        self._shrunk: set[bytes] = set()
        self._hangs = {f.case.stdin for f in failures if f.verdict in OVER_A_LIMIT}  # confirmed
        self._runaways = _RUNAWAYS
        self._overrun_steps = _OVERRUN_STEPS
        self._cpu_ms: float = _CPU_SECONDS * 1000
        self._deadline = time.monotonic() + _WALL_SECONDS

    @property
    def best(self) -> Outcome | None:
        return min(self._found, key=self.size, default=None)

    @property
    def small_failures(self) -> list[Outcome]:
        """Smallest first."""
        return sorted((outcome for outcome in self._found if is_small(outcome.case)), key=self.size)

    @property
    def out_of_time(self) -> bool:
        return self._cpu_ms <= 0 or time.monotonic() > self._deadline

    @property
    def _spent(self) -> bool:
        return self._runaways <= 0 or self.out_of_time

    def size(self, outcome: Outcome) -> tuple[Any, ...]:
        return self.inputs.size(outcome.case.stdin)

    def expect(self, inputs: Sequence[bytes]) -> Sequence[bytes]:
        """Say what `run` may be given next, so that these can share a process."""
        self._batches.expect(stdin for stdin in inputs if stdin not in self.outcomes)
        return inputs

    def run_all(self, inputs: Sequence[bytes]) -> bool:
        """False when the budget ended first."""
        for stdin in self.expect(inputs):
            if self._spent:
                return False
            self._fails(stdin)
        return True

    def try_inputs(self, inputs: Sequence[bytes]) -> None:
        """Run those that would be an improvement, smallest first, until one fails."""
        only_large = self.best is not None and not self.small_failures
        runs = (_RUNS_TO_FIND if only_large else _RUNS_TO_IMPROVE) // self.cost
        for stdin in self.expect(spread(list(filter(self._would_improve, inputs)), runs)):
            if self._spent or self._fails(stdin):
                return

    def try_cases(self, cases: Sequence[BuiltCase]) -> None:
        """Under the problem's own limits: a case that is small may still be hard."""
        cases = cases[: _RUNS_TO_FIND // self.cost]
        self.expect([case.stdin for case in cases])
        for case in cases:
            if self._spent or not self._would_improve(case.stdin):
                return
            outcome = self.outcomes[case.stdin] = self.run(case, self.session.limits)
            if outcome.verdict is not Verdict.AC:
                self._found.append(outcome)
            if outcome.verdict in OVER_A_LIMIT:
                self._hangs.add(case.stdin)

    def shrink(self) -> None:
        while (best := self.best) and best.case.stdin not in self._shrunk:
            self._shrunk.add(best.case.stdin)
            hangs = best.verdict in OVER_A_LIMIT
            # A step down from an endless run is endless too, and has a budget of its own.
            limits = self.short_limits if hangs else self.session.limits
            for case in self._smaller_cases(best):
                if not ran_away(best) and self._spent:
                    return
                outcome = self.run(case, limits)
                self._overrun_steps -= ran_away(outcome)
                if hangs or outcome.verdict not in OVER_A_LIMIT:  # else it is another bug
                    self._record(outcome)
                if self.best is not best:
                    break

    def shrink_overrun(self) -> None:
        """Where a limit is all that fails. If a tiny input still hangs, it is no mere slowness."""
        overruns = (o for o in self.outcomes.values() if o.verdict in OVER_A_LIMIT)
        current = min(overruns, key=self.size, default=None)
        while current and not self.inputs.is_tiny(current.case.stdin):
            cases, current = self._smaller_cases(current), None
            for case in itertools.islice(cases, _RUNS_TO_IMPROVE // self.cost):
                outcome = self.run(case, self.short_limits)
                if outcome.verdict in OVER_A_LIMIT:
                    self._overrun_steps -= 1
                    current = outcome
                    break
                self._record(outcome)
                slow_ms = _SLOW_SHARE * self.short_limits.cpu_seconds * 1000
                if self.best or outcome.execution.run.cpu_ms > slow_ms:
                    return
        if current:
            self._record(current)

    def confirmed(self) -> Outcome | None:
        """The smallest small failure that a second run, under the problem's limits, repeats."""
        for outcome in self.small_failures:
            if outcome.case.stdin in self._hangs:
                return outcome
            again = self.session.run_unscored(
                replace(outcome.case, hidden=False), self.session.limits
            )
            if self._batches.results.get(outcome.case.stdin):
                self.was_misled |= outcome.execution.output != again.execution.output
            if again.verdict is not Verdict.AC:
                return again
        return None

    def run(self, case: BuiltCase, limits: Limits) -> Outcome:
        if batched := self._batches.result(case.stdin):
            outcome = self.session.assess_unscored(case, batched)
        else:
            outcome = self.session.run_unscored(case, limits)
        self._runaways -= ran_away(outcome)
        self._cpu_ms -= outcome.execution.run.cpu_ms
        return outcome

    def _smaller_cases(self, outcome: Outcome) -> Iterator[BuiltCase]:
        """For as long as the budget for shrinking lasts."""
        if min(self._shrink_runs, self._overrun_steps) <= 0:
            return
        smaller = self.inputs.smaller(outcome.case.stdin)
        # What is near an endless run is often endless too, and would hold up a batch.
        self.expect(() if outcome.verdict in OVER_A_LIMIT else smaller[: self._shrink_runs])
        for stdin in smaller:
            if min(self._shrink_runs, self._overrun_steps) <= 0 or self.out_of_time:
                return
            if stdin not in self.outcomes and self.inputs.size(stdin) < self.size(outcome):
                self._shrink_runs -= self.cost + min(len(stdin) // _BYTES_A_RUN, _COSTLY_RUN)
                if case := self.inputs.case(stdin):
                    yield case

    def _fails(self, stdin: bytes) -> bool:
        outcome = self.outcomes.get(stdin)
        if outcome is None and (case := self.inputs.case(stdin)):
            outcome = self.run(case, self.short_limits)
        return outcome is not None and self._record(outcome)

    def _record(self, outcome: Outcome) -> bool:
        """Whether it is a failure that the search can go on from."""
        case, limits = outcome.case, self.session.limits
        counts = outcome.verdict not in OVER_A_LIMIT or (
            self._would_improve(case.stdin) and self.inputs.is_tiny(case.stdin)
        )
        best = self.best
        known = case.stdin in self._hangs or (best is not None and best.verdict in OVER_A_LIMIT)
        if counts and outcome.verdict in OVER_A_LIMIT and not known:
            if self.short_limits != limits:
                outcome = self.session.run_unscored(case, limits)
            if outcome.verdict in OVER_A_LIMIT:
                self._hangs.add(case.stdin)
            elif outcome.verdict is not Verdict.RE:  # the program is only slow to start
                self.short_limits, self.cost = limits, _COSTLY_RUN**2
        self.outcomes[case.stdin] = outcome
        fails = counts and outcome.verdict is not Verdict.AC
        if fails and not any(outcome is found for found in self._found):
            self._found.append(outcome)
        return fails

    def _would_improve(self, stdin: bytes) -> bool:
        best = self.best
        return best is None or self.inputs.size(stdin) < self.size(best)


def is_small(case: BuiltCase) -> bool:
    return len(case.stdin) <= MAX_SHOWN_INPUT_BYTES


def short_limits(session: Session) -> Limits:
    """Ample for a small input, and soon over for a program that hangs."""
    limits, seconds = session.limits, 0.25 + 8 * session.program.language.start_ms / 1000
    return replace(limits, cpu_seconds=min(limits.cpu_seconds, seconds), output_mib=1)
