"""Looking for the smallest input on which a submission fails.

Budgets count runs, so that the same submission gets the same answer on any machine.
"""

import time
from collections.abc import Sequence
from dataclasses import replace

from grader.feedback.author import ask_smaller
from grader.feedback.endings import OVER_A_LIMIT, ran_away
from grader.feedback.ladder import size, trial_of
from grader.judge import Outcome, Session, Trial
from grader.result import Verdict
from grader.result.feedback import MAX_SHOWN_INPUT_BYTES
from grader.sandbox import Limits

_RUNGS_TO_FIND = 450  # while only a large input is known to give a wrong answer or a crash
_RUNGS_TO_IMPROVE = 75
_SHRINK_RUNS = 400
_BYTES_A_RUN = 4000  # a large input counts as one more run for each of these
_COSTLY_RUN = 5  # what a run counts as in a language that is slow to start
_SLOW_START_MS = 20
_RUNAWAYS = 7  # runs that go on until a limit stops them
# Backstops, which only a program that is slow on every input reaches.
_CPU_SECONDS = 40
_WALL_SECONDS = 150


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
        self._shrunk: set[bytes] = set()
        self._runaways = _RUNAWAYS
        self._cpu_ms: float = _CPU_SECONDS * 1000
        self._deadline = time.monotonic() + _WALL_SECONDS

    @property
    def best(self) -> Outcome | None:
        return min(self._found, key=outcome_size, default=None)

    @property
    def has_small_failure(self) -> bool:
        return self.best is not None and is_small(self.best)

    @property
    def _spent(self) -> bool:
        return min(self._runaways, self._cpu_ms) <= 0 or time.monotonic() > self._deadline

    def run_all(self, inputs: Sequence[bytes]) -> bool:
        """False when the budget ended first."""
        for stdin in inputs:
            if self._spent:
                return False
            self._fails(stdin)
        return True

    def climb(self, rungs: Sequence[bytes]) -> None:
        """Run those that would be an improvement, smallest first, until one fails."""
        rungs = list(filter(self._would_improve, rungs))
        only_large = self.best is not None and not self.has_small_failure
        runs = (_RUNGS_TO_FIND if only_large else _RUNGS_TO_IMPROVE) // self._cost
        if len(rungs) > runs:
            rungs = [rungs[at * len(rungs) // runs] for at in range(runs)]
        for stdin in rungs:
            if self._spent or self._fails(stdin):
                return

    def climb_cases(self, trials: Sequence[Trial]) -> None:
        """Under the problem's own limits: a case that is small may still be hard."""
        self.short_limits = self.session.limits
        for trial in trials[: _RUNGS_TO_FIND // self._cost]:
            if self._spent or not self._would_improve(trial.stdin):
                return
            self._record(self._run(trial, self.session.limits))

    def shrink(self) -> None:
        while (best := self.best) and best.trial.stdin not in self._shrunk:
            self._shrunk.add(best.trial.stdin)
            for stdin in ask_smaller(self.session.toolbox, best.trial.stdin):
                if self._shrink_runs <= 0 or self._spent:
                    return
                if stdin not in self.outcomes and self._would_improve(stdin):
                    self._try_step_down(stdin, best)
                if self.best is not best:
                    break

    def confirmed(self) -> Outcome | None:
        """The smallest small failure that a second run, under the problem's limits, repeats."""
        for outcome in sorted(filter(is_small, self._found), key=outcome_size):
            if outcome.verdict in OVER_A_LIMIT:  # `_record` has run it under those limits
                return outcome
            again = self.session.probe(replace(outcome.trial, hidden=False), self.session.limits)
            if again.verdict is not Verdict.AC:
                return again
        return None

    def _try_step_down(self, stdin: bytes, best: Outcome) -> None:
        self._shrink_runs -= self._cost + len(stdin) // _BYTES_A_RUN
        trial = trial_of(self.session.toolbox, stdin)
        if trial is None:
            return
        if best.verdict in OVER_A_LIMIT:
            self._record(self._run(trial, self.short_limits))
            return
        outcome = self._run(trial, self.session.limits)
        if outcome.verdict not in OVER_A_LIMIT:  # that would be another bug than the one at hand
            self._record(outcome)

    def _fails(self, stdin: bytes) -> bool:
        outcome = self.outcomes.get(stdin)
        if outcome is None and (trial := trial_of(self.session.toolbox, stdin)):
            outcome = self._record(self._run(trial, self.short_limits))
        elif outcome and outcome.verdict in OVER_A_LIMIT and self._would_improve(stdin):
            self._found.append(outcome)
        return outcome is not None and outcome.verdict is not Verdict.AC

    def _run(self, trial: Trial, limits: Limits) -> Outcome:
        outcome = self.session.probe(trial, limits)
        self._runaways -= ran_away(outcome)
        self._cpu_ms -= outcome.execution.run.cpu_ms
        return outcome

    def _record(self, outcome: Outcome) -> Outcome:
        trial, limits = outcome.trial, self.session.limits
        improves = self._would_improve(trial.stdin)
        if outcome.verdict in OVER_A_LIMIT and improves and self.short_limits != limits:
            outcome = self.session.probe(trial, limits)
            if outcome.verdict in (Verdict.AC, Verdict.WA):  # the program is only slow to start
                self.short_limits, self._cost = limits, _COSTLY_RUN**2
        self.outcomes[trial.stdin] = outcome
        if outcome.verdict is not Verdict.AC and (improves or outcome.verdict not in OVER_A_LIMIT):
            self._found.append(outcome)
        return outcome

    def _would_improve(self, stdin: bytes) -> bool:
        best = self.best
        return best is None or size(stdin) < outcome_size(best)


def outcome_size(outcome: Outcome) -> tuple[int, bytes]:
    return size(outcome.trial.stdin)


def is_small(outcome: Outcome) -> bool:
    return len(outcome.trial.stdin) <= MAX_SHOWN_INPUT_BYTES


def _short_limits(limits: Limits, start_ms: float) -> Limits:
    """Ample for a small input, and soon over for a program that hangs."""
    seconds = 0.25 + 8 * start_ms / 1000
    return replace(limits, cpu_seconds=min(limits.cpu_seconds, seconds), output_mib=1)
