"""Running versions of a submission on inputs, scoring their answers, and counting the cost."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import Any, NamedTuple

from grader.feedback.faults.python.jailed.listing import Edit, Splice
from grader.feedback.faults.python.trials import Runner, Trial
from grader.judge import BuiltCase

# In steps of a traced program. Other work counts as so many steps.
BUDGET = 6_000_000
_PER_BYTE, _PER_RUN, _PER_BATCH, _PER_CHECK, _PER_CHECKER_RUN = 2.5, 100, 60_000, 300, 15_000
_MOST_STEPS = 200_000
_MOST_BYTES = 4000  # of an input and its answer
_RERUNS, _MORE_STEPS = 4, 15
RIGHT = 1.0


class Version(NamedTuple):
    edits: tuple[Edit, ...]
    scores: tuple[float, ...]  # for each probe, from 0 to `RIGHT`
    behavior: int  # equal for versions that give the same answers

    @property
    def cost(self) -> float:
        return sum(edit.cost for edit in self.edits)


class Scorer:
    def __init__(self, runner: Runner, data: bytes) -> None:
        self.runner, self.data = runner, data
        self.left: float = BUDGET
        self.probes: list[BuiltCase] = []  # on which versions are compared, failing ones first
        self.steps: dict[BuiltCase, int] = {}  # that each surveyed input is allowed
        self._scores: dict[tuple[bytes, str], float] = {}
        self._reruns = _RERUNS

    def compare(self, versions: Sequence[tuple[Edit, ...]]) -> list[Version]:
        found = []
        for edits, trials in zip(versions, self.run(versions, self.probes), strict=True):
            scores = tuple(map(self.score, self.probes, trials))
            short_of_steps = min(scores) < scores[0] == RIGHT
            if short_of_steps and self._reruns and all(map(may_be_right, scores, trials)):
                self._reruns -= 1  # a right program may need more steps than one that gives up
                (trials,) = self.run([edits], self.probes, times=_MORE_STEPS)
                scores = tuple(map(self.score, self.probes, trials))
                for case, trial, score in zip(self.probes, trials, scores, strict=True):
                    if score == RIGHT:
                        self.steps[case] = max(self.steps_for(case), 2 * trial.steps)
            found.append(Version(edits, scores, hash(tuple(trial[:2] for trial in trials))))
        return found

    def run(
        self,
        versions: Sequence[Sequence[Edit]],
        cases: Sequence[BuiltCase],
        times: int = 1,
        **options: Any,
    ) -> list[list[Trial]]:
        inputs = [(case, times * self.steps_for(case)) for case in cases]
        results = self.runner.run([*map(splices_of, versions)], inputs, **options)
        self.left -= _PER_BATCH * bool(versions) + _PER_BYTE * len(self.data) * len(versions)
        self.left -= sum(
            _PER_RUN + trial.steps for trials in results for trial in trials if trial.steps
        )
        return results

    def steps_for(self, case: BuiltCase) -> int:
        return self.steps.get(case) or allowance(case)

    def score(self, case: BuiltCase, trial: Trial) -> float:
        if trial.ending:
            return 0
        key = case.stdin, trial.answer
        if key not in self._scores:
            checker = case.checker
            self.left -= _PER_CHECKER_RUN if checker.program or checker.accepts else _PER_CHECK
            self._scores[key] = self._closeness(case, trial.answer) if self.left > -BUDGET else 0
        return self._scores[key]

    def _closeness(self, case: BuiltCase, answer: str) -> float:
        run = self.runner.output(case, answer)
        if run.error or run.bad_return:
            return 0.1
        check = self.runner.suspect.toolbox.check
        if not check(
            case.checker, case.stdin, case.expected, run.output, hidden=True, value=run.value
        ):
            return RIGHT
        wanted, got = (Counter(re.findall(rb"[^\s,\[\]]+", d)) for d in (case.expected, run.output))
        return 0.2 + 0.4 * (wanted & got).total() / ((wanted | got).total() or 1)


def splices_of(edits: Sequence[Edit]) -> list[Splice]:
    return [splice for edit in edits for splice in edit.splices]


def may_be_right(score: float, trial: Trial) -> bool:
    return score == RIGHT or trial.ending == "endless"


def length(case: BuiltCase) -> int:
    return len(case.stdin) + len(case.expected)


def is_short(case: BuiltCase) -> bool:
    return length(case) <= _MOST_BYTES


def allowance(case: BuiltCase) -> int:
    """Steps enough for a right program. Rounded, so that it says little of the answer."""
    return min(1000 + 32 * 2 ** length(case).bit_length(), _MOST_STEPS)
