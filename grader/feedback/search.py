"""Looking for the smallest input on which a submission fails.

Budgets count runs, so that the same submission gets the same answer on any machine.
"""

import time
from collections.abc import Sequence
from dataclasses import replace

from grader.errors import JudgeError
from grader.feedback.author import ask_smaller
from grader.feedback.endings import OVER_A_LIMIT, ran_away
from grader.feedback.ladder import size, solved
from grader.judge import Outcome, Session, Trial
from grader.result import Verdict
from grader.result.feedback import MAX_SHOWN_INPUT_BYTES
from grader.sandbox import Limits

_RUNGS_TO_FIND = 450  # while no small input is known to fail
_RUNGS_TO_IMPROVE = 90
_SHRINK_RUNS = 300
_BYTES_A_RUN = 4000  # a large input counts as one more run for each of these
_COSTLY_RUN = 3  # what a run counts as where the language or the program is slow to start
_SLOW_START_MS = 20
_RUNAWAYS = 7  # runs that go on until a limit stops them
_BACKSTOP_SECONDS = 40


class Search:
    def __init__(self, session: Session, failures: Sequence[Outcome]) -> None:
        self.session = session
        self.outcomes = {failure.trial.stdin: failure for failure in failures}
        # Failures that can be shrunk: going over a limit on a case may be mere slowness.
        self._found = [failure for failure in failures if failure.verdict not in OVER_A_LIMIT]
        start_ms = session.program.language.start_ms
        self.short_limits = _short_limits(session.limits, start_ms)
        self._cost = _COSTLY_RUN if start_ms >= _SLOW_START_MS else 1
        self._shrink_runs = _SHRINK_RUNS
        self._runaways = _RUNAWAYS
        self._deadline = time.monotonic() + _BACKSTOP_SECONDS

    @property
    def best(self) -> Outcome | None:
        return min(self._found, key=lambda found: size(found.trial.stdin), default=None)

    @property
    def has_small_failure(self) -> bool:
        return self.best is not None and is_small(self.best)

    @property
    def _spent(self) -> bool:
        return self._runaways <= 0 or time.monotonic() > self._deadline

    def run_all(self, trials: Sequence[Trial]) -> bool:
        """False when the budget ended first."""
        for trial in trials:
            if self._spent:
                return False
            self._try(trial)
        return True

    def climb(self, rungs: Sequence[Trial]) -> None:
        """Run those that would be an improvement, smallest first, until one fails."""
        rungs = [rung for rung in rungs if self._would_improve(rung.stdin)]
        runs = (_RUNGS_TO_IMPROVE if self.has_small_failure else _RUNGS_TO_FIND) // self._cost
        if len(rungs) > runs:
            rungs = [rungs[at * len(rungs) // runs] for at in range(runs)]
        for rung in rungs:
            if self._spent or self._try(rung).verdict is not Verdict.AC:
                return

    def shrink(self) -> None:
        while (best := self.best) and self._shrink_runs > 0 and not self._spent:
            candidates = ask_smaller(self.session.toolbox, best.trial.stdin)
            if not any(self._is_step_down(stdin, best) for stdin in candidates):
                return

    def confirmed(self) -> Outcome | None:
        """The smallest small failure that a second run, under the problem's limits, repeats."""
        found = sorted(filter(is_small, self._found), key=lambda found: size(found.trial.stdin))
        for outcome in found:
            if outcome.verdict in OVER_A_LIMIT:  # `_try` has run it under those limits
                return outcome
            again = self.session.probe(replace(outcome.trial, hidden=False), self.session.limits)
            if again.verdict is not Verdict.AC:
                return again
        return None

    def _is_step_down(self, stdin: bytes, best: Outcome) -> bool:
        toolbox = self.session.toolbox
        if stdin in self.outcomes or not self._would_improve(stdin):
            return False
        if self._shrink_runs <= 0 or self._spent:
            return False
        self._shrink_runs -= self._cost + len(stdin) // _BYTES_A_RUN
        try:
            trial = solved(toolbox, stdin)
        except JudgeError:  # a reference may crash on an invalid candidate
            return False
        large = len(stdin) > MAX_SHOWN_INPUT_BYTES
        outcome = self._run(trial, self.session.limits if large else self.short_limits)
        # Most candidates pass, so only one that fails is worth the validator's time.
        if outcome.verdict is not Verdict.AC and toolbox.why_invalid(stdin):
            return False
        if outcome.verdict in OVER_A_LIMIT and best.verdict not in OVER_A_LIMIT:
            self.outcomes[stdin] = outcome
            return False
        return self._record(outcome).verdict is not Verdict.AC

    def _try(self, trial: Trial) -> Outcome:
        known = self.outcomes.get(trial.stdin)
        if known is None:
            return self._record(self._run(trial, self.short_limits))
        if known.verdict in OVER_A_LIMIT and self._would_improve(trial.stdin):
            self._found.append(known)
        return known

    def _run(self, trial: Trial, limits: Limits) -> Outcome:
        outcome = self.session.probe(trial, limits)
        if ran_away(outcome):
            self._runaways -= 1
        return outcome

    def _record(self, outcome: Outcome) -> Outcome:
        trial, limits = outcome.trial, self.session.limits
        improves = self._would_improve(trial.stdin)
        if outcome.verdict in OVER_A_LIMIT and improves and self.short_limits != limits:
            outcome = self.session.probe(trial, limits)
            if outcome.verdict in (Verdict.AC, Verdict.WA):  # it was only slow to start
                self.short_limits, self._cost = limits, _COSTLY_RUN**2
        self.outcomes[trial.stdin] = outcome
        if outcome.verdict is not Verdict.AC and (improves or outcome.verdict not in OVER_A_LIMIT):
            self._found.append(outcome)
        return outcome

    def _would_improve(self, stdin: bytes) -> bool:
        return self.best is None or size(stdin) < size(self.best.trial.stdin)


def is_small(outcome: Outcome) -> bool:
    return len(outcome.trial.stdin) <= MAX_SHOWN_INPUT_BYTES


def _short_limits(limits: Limits, start_ms: float) -> Limits:
    """Ample for a small input, and soon over for a program that hangs."""
    seconds = 0.25 + 8 * start_ms / 1000
    return replace(limits, cpu_seconds=min(limits.cpu_seconds, seconds), output_mib=1)
