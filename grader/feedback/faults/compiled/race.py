"""Trying many fixes on a few cases, and more cases only on those that do well."""

from collections import Counter
from collections.abc import Sequence

from grader.feedback.faults.compiled.edits import Edit
from grader.feedback.faults.compiled.slots import Slot
from grader.feedback.faults.compiled.trials import MOST_OUTPUT_BYTES, Ending, Result, Trial, Trials
from grader.feedback.faults.hints import Change
from grader.feedback.faults.suspect import Suspect
from grader.feedback.inputs import spread
from grader.feedback.search import is_small
from grader.judge import BuiltCase
from grader.problem import CheckerKind

Fix = tuple[Edit, ...]

_STEPS = 20_000  # that any trial may take; one that may take more counts as several
_MOST_STEPS = 500_000
_SECOND_CHANCES = 20  # in one stage, with the most steps
_RANKED = 12  # cases on which progress is measured
# After so many cases, so many fixes go on: of those that fail none, and of those that come closer.
_STAGES = ((1, 150, 60), (2, 100, 40), (4, 60, 24), (8, 30, 12), (_RANKED, 8, 0), (60, 8, 0))
_ALIKE = 8  # many edits have the same effect, and must not crowd out the others
_FULL_RACE = 10_000  # trials; with fewer, fewer fixes go on
_NO_ANSWER = 1.2  # a loss; that of a wrong answer is from 0.5 to 1
_LOSS_OF_AN_EDIT = 0.02  # and as much again for each rank


class Race:
    def __init__(self, suspect: Suspect, trials: Trials, budget: int) -> None:
        self.suspect, self.trials = suspect, trials
        self.left = budget
        self._share = min(1.0, budget / _FULL_RACE)
        self._failing = list(filter(_is_light, suspect.failing(6)))
        small = [case for case in suspect.graded_cases if is_small(case) and _is_light(case)]
        others = (*suspect.passing(2), *spread(small[:80], 8), *spread(small, _STAGES[-1][0]))
        self.cases = list({case.stdin: case for case in (*self._failing, *others)}.values())
        self.can_start = bool(self._failing)
        self._steps: dict[bytes, int] = {}
        self._losses: dict[Fix, dict[bytes, float]] = {}
        self._checked: dict[tuple[bytes, bytes], float] = {}

    def start(self) -> bool:
        """Run the new build as it is. False if that fails no case, as a bug of chance may not."""
        results = self.trials.run([Trial((), c, _MOST_STEPS) for c in self.cases], watch=True)
        hangs = any(each.ending is Ending.ENDLESS for each in results[: len(self._failing)])
        self._losses, easy = {(): {}}, []
        for at, (case, result) in enumerate(zip(self.cases, results, strict=True)):
            is_endless = result.ending is Ending.ENDLESS
            steps = 0 if is_endless else 4 * max(result.reached, default=0)
            self._steps[case.stdin] = max(_STEPS, steps)
            self._losses[()][case.stdin] = self._loss(case, result)
            # A case that is only hard would fail every fix, and so would tell nothing.
            is_hard = steps > 2 * _STEPS or (is_endless and not (hangs and at < _RANKED))
            easy += [case] * (at < len(self._failing) or not is_hard)
        self.cases = easy
        return bool(self.failed(()))

    def failed(self, fix: Fix) -> list[BuiltCase]:
        """The longest of the first few leads: the more bugs an input meets, the more fixes help."""
        failed = [case for case in self.cases if self._losses[fix].get(case.stdin)]
        easy = [c for c in failed[:4] if len(c.stdin) <= 40 and self._steps[c.stdin] == _STEPS]
        lead = sorted(easy, key=lambda case: len(case.stdin))[-1:]
        return lead + [case for case in failed if case not in lead]

    def suspects(self, base: Fix) -> dict[Slot, int]:
        """The slots that a failing run passes, each with how many right runs pass it too."""
        right = [case for case in self.cases if self._losses[base].get(case.stdin) == 0][:6]
        trials = [self.trial(base, case) for case in (self.failed(base)[0], *right)]
        failed, *passed = (
            [slot for slot, step in zip(self.trials.slots, result.reached, strict=False) if step]
            for result in self.trials.run(trials, watch=True)
        )
        counts = Counter(slot for run in passed for slot in run)
        return {slot: counts[slot] for slot in failed}

    def reached(self, edits: Sequence[Edit], base: Fix) -> list[Edit]:
        """Those that can change the failing run, the likeliest first."""
        suspects = self.suspects(base)
        found = [each for each in edits if any(slot in suspects for slot, _ in each.variants)]
        return sorted(found, key=lambda each: (each.rank, suspects.get(each.slot, 0)))

    def winners(self, base: Fix, fixes: list[Fix], first: BuiltCase) -> list[Fix]:
        """Those that pass every case. Each must begin by doing better than `base` on `first`."""
        cases, losses = [first, *(case for case in self.cases if case is not first)], self._losses
        fixes = fixes[: max(self.left, 0) * _STEPS // self._steps[first.stdin]]
        for count, most_perfect, most_closer in _STAGES:
            self._try(fixes, cases[:count])
            total = {fix: sum(losses[fix][case.stdin] for case in cases[:count]) for fix in fixes}
            closer, seen = [], Counter[float]()
            for fix in sorted(fixes, key=total.__getitem__):
                seen[total[fix]] += 1
                is_closer = losses[fix][first.stdin] < losses[base][first.stdin]
                closer += [fix] * (is_closer and total[fix] > 0 and seen[total[fix]] <= _ALIKE)
            perfect = [fix for fix in fixes if not total[fix]]
            fixes = perfect[: 2 + int(most_perfect * self._share)]
            fixes += closer[: min(most_closer, 2 + int(most_closer * self._share))]
        # A step that is needed once often works inside a loop too, but does not belong there.
        return sorted(
            fixes,
            key=lambda fix: sum(
                bool(each.slot.loop) for each in fix if each.change is Change.MISSING_STEP
            ),
        )

    def ranked(self) -> list[Fix]:
        """Those that fail some case and got far, the closest first. `()` is among them."""
        inputs = [case.stdin for case in self.cases[:_RANKED]]
        total = {
            fix: sum(losses[stdin] for stdin in inputs)
            + _LOSS_OF_AN_EDIT * sum(1 + each.rank for each in fix)
            for fix, losses in self._losses.items()
            if losses.keys() >= {*inputs} and (any(losses.values()) or not fix)
        }
        return sorted(total, key=total.__getitem__)

    def add(self, case: BuiltCase) -> None:
        """A case that refuted a winner, which the other leaders then meet too."""
        if _is_light(case) and all(case.stdin != each.stdin for each in self.cases):
            self._steps[case.stdin] = _STEPS
            met = min(_RANKED, len(self.cases))
            self._try([fix for fix, losses in self._losses.items() if len(losses) >= met], [case])
            self.cases.insert(len(self._failing), case)

    def is_perfect(self, fix: Fix) -> bool:
        return not any(self._losses[fix].values())

    def passed(self, fix: Fix) -> set[BuiltCase]:
        """The cases that a trial can vouch for."""
        suspect = self.suspect
        cases = list(filter(_is_light, (*suspect.graded_cases, *suspect.further_cases)))
        trials = [self.trial(fix, case)._replace(steps=_MOST_STEPS) for case in cases]
        results = zip(cases, self.trials.run(trials), strict=True)
        return {case for case, result in results if not self._loss(case, result)}

    def trial(self, fix: Fix, case: BuiltCase) -> Trial:
        variants = [variant for each in fix for variant in each.variants]
        return Trial(variants, case, self._steps.get(case.stdin, _STEPS))

    def _try(self, fixes: Sequence[Fix], cases: Sequence[BuiltCase]) -> None:
        pairs = [(f, c) for f in fixes for c in cases if c.stdin not in self._losses.get(f, ())]
        trials = [self.trial(fix, case) for fix, case in pairs]
        self.left -= sum(trial.steps // _STEPS for trial in trials)
        results = dict(zip(pairs, self.trials.run(trials), strict=True))
        # The right program may need far more steps than the wrong one, which gave up too soon.
        again = [
            (fix, case)
            for (fix, case), result in results.items()
            if result.ending is Ending.ENDLESS and self._losses.get(fix) and self.is_perfect(fix)
        ][:_SECOND_CHANCES]
        longer = [self.trial(*pair)._replace(steps=_MOST_STEPS) for pair in again]
        results.update(zip(again, self.trials.run(longer), strict=True))
        for (fix, case), result in results.items():
            self._losses.setdefault(fix, {})[case.stdin] = self._loss(case, result)

    def _loss(self, case: BuiltCase, result: Result) -> float:
        if result.ending is not Ending.ENDED:
            return _NO_ANSWER
        if (key := (case.stdin, result.stdout)) not in self._checked:
            self._checked[key] = self._check(case, result.stdout)
        return self._checked[key]

    def _check(self, case: BuiltCase, stdout: bytes) -> float:
        execution, check = self.trials.execution(case, stdout), self.suspect.toolbox.check
        if execution.error or execution.bad_return:
            return _NO_ANSWER
        got, expected = execution.output, case.expected
        if not check(case.checker, case.stdin, expected, got, hidden=True, value=execution.value):
            return 0
        if case.checker.kind is not CheckerKind.EXACT:
            got, expected = (b" ".join(text.split()) for text in (got, expected))
        return 1 - 0.5 / (1 + distance(got[:400], expected[:400]) / 8)


def _is_light(case: BuiltCase) -> bool:
    return max(len(case.stdin), 2 * len(case.expected)) <= MOST_OUTPUT_BYTES


def distance(one: bytes, other: bytes) -> int:
    """How many bytes of the two are not in their longest common subsequence, by bit vectors."""
    masks: dict[int, int] = {}
    for at, byte in enumerate(other):
        masks[byte] = masks.get(byte, 0) | 1 << at
    row = ones = (1 << len(other)) - 1
    for byte in one:
        matched = row & masks.get(byte, 0)
        row = ((row + matched) | (row - matched)) & ones
    return len(one) - len(other) + 2 * row.bit_count()
