"""The search for the smallest change that makes a Python submission right.

Single edits come first, the likeliest before the others. Then an edit that brought the answers
closer is kept, and a further one is looked for. The budget counts steps and bytes, not time.
"""

import difflib
import itertools
import math
from collections import Counter
from collections.abc import Iterator, Sequence

from grader.feedback.faults.hints import Change
from grader.feedback.faults.python.jailed.listing import Edit, Splice, spliced
from grader.feedback.faults.python.scoring import (
    BUDGET,
    RIGHT,
    Scorer,
    Version,
    allowance,
    is_short,
    length,
    may_be_right,
    splices_of,
)
from grader.feedback.faults.python.trials import Runner, Trial, list_edits
from grader.feedback.faults.suspect import MOST_LINES
from grader.feedback.inputs import spread
from grader.judge import BuiltCase
from grader.result import Style
from grader.result.fault import Fault

_SINGLES_SHARE, _FURTHER_SHARE = 0.4, 0.1  # of the budget, for the edits on top of one version
_RETURN_TURN = 4
_FIRST_BATCH = 120
_SURVEYED = 60  # inputs
_FAILING, _PASSING = 10, 8  # of those, on which versions are compared
_QUICK_STEPS = 3000
_MOST_EDITS = 3
_FEW_CASES = 20
_TELLING_ANSWERS = 3  # different ones, which one edit seldom puts right by chance
_PLAIN_COST = 2.5
_PLAIN = {Change.BOUNDARY, Change.RANGE, Change.PLACE, Change.COPY, Change.MISSING_UNDO}
_PLAIN |= {Change.STRAY_PRINT, Change.FORMAT, Change.PRINT_FOR_RETURN, Change.DROPPED}


class Mender:
    def __init__(self, runner: Runner) -> None:
        self.runner, self.suspect = runner, runner.suspect
        self.text = self.suspect.code.text
        self.data = self.text.encode().removesuffix(b"\n") + b"\n"
        self.scorer = Scorer(runner, self.data)
        self.edits: list[Edit] = []
        self.gaps: list[list[Splice]] = []
        self.promising: list[Version] = []
        self._most_edits = _MOST_EDITS
        self._tried: set[frozenset[Edit]] = set()

    def find(self) -> Fault | None:
        return (
            next(filter(None, map(self._confirm, self._search())), None) if self._survey() else None
        )

    def is_mended_by(self, change: Change) -> bool:
        """On the probes alone, by edits of this one kind."""
        if not self._survey():
            return False
        self.edits = [edit for edit in self.edits if edit.change == change]
        return any(self._search())

    def _search(self) -> Iterator[tuple[Edit, ...]]:
        (original,) = self.scorer.compare([()])
        version: Version | None = original
        expanded, turn = set(), 0
        while version and self._may_go_on:
            expanded.add(version.behavior)
            share = _FURTHER_SHARE if version.edits else _SINGLES_SHARE
            yield from self._fixes(version, self.scorer.left - share * BUDGET)
            others = (each for each in self.promising if each.behavior not in expanded)
            version = max(others, key=lambda each: _promise(each, original), default=None)
            if turn < _RETURN_TURN and (version is None or turn + 1 == _RETURN_TURN):
                version, turn = original, _RETURN_TURN  # for the less likely single edits
            turn += 1

    @property
    def _may_go_on(self) -> bool:
        return self.scorer.left > 0 and self.suspect.can_confirm and not self.runner.is_broken

    def _survey(self) -> bool:
        """Run the submission as it is, to choose the probes and to learn where to look."""
        suspect, inputs = self.suspect, self.suspect.search.inputs
        known = [*suspect.failing(_FAILING), *suspect.passing(_PASSING)]
        graded = spread(list(filter(is_short, suspect.graded_cases)), _SURVEYED)
        cases = {case.stdin: case for case in (*graded, *known) if is_short(case)}.values()
        self.scorer.steps = {case: allowance(case) for case in sorted(cases, key=length)}
        (trials,) = self.scorer.run([()], list(self.scorer.steps), patience=len(cases))
        failing: list[tuple[BuiltCase, int]] = []
        passing: list[tuple[BuiltCase, int]] = []
        for case, trial in zip(list(self.scorer.steps), trials, strict=True):
            if trial.ending != "endless":
                self.scorer.steps[case] += 4 * trial.steps
            elif case not in known or (inputs.all and not inputs.is_tiny(case.stdin)):
                del self.scorer.steps[case]  # it may only be slow
                continue
            group = passing if self.scorer.score(case, trial) == RIGHT else failing
            group.append((case, trial.steps if trial.ending != "endless" else 0))
        if not failing:
            return False
        self.scorer.probes = [*_quickest(failing, _FAILING), *_quickest(passing, _PASSING)]
        (trials,) = self.scorer.run(
            [()], self.scorer.probes, watch=True, patience=len(self.scorer.probes)
        )
        types: dict[str, set[str]] = {}
        for trial in filter(lambda trial: trial.seen, trials):
            for name, seen in trial.seen["types"].items():
                types.setdefault(name, set()).update(seen)
        lines = set().union(*map(_lines, trials))
        listed = {name: sorted(seen) for name, seen in types.items()}
        edits, self.gaps = list_edits(suspect, self.data, listed, lines)
        self.edits = [edit for edit in edits if self._size([edit]) <= MOST_LINES]
        if suspect.reading.style is Style.FUNCTION:  # what it prints is not judged
            self.edits = [edit for edit in self.edits if edit.change != Change.FORMAT]
        if not inputs.all and len(suspect.graded_cases) < _FEW_CASES:
            self._most_edits = 1  # with no other inputs to try, a bolder change may fit by chance
            self.edits = [edit for edit in self.edits if edit.cost < _PLAIN_COST]
            if len({case.expected for case, _ in failing}) < _TELLING_ANSWERS:
                self.edits = [edit for edit in self.edits if edit.change in _PLAIN]
        return bool(self.edits)

    def _fixes(self, base: Version, until: float) -> Iterator[tuple[Edit, ...]]:
        """`base` with one more edit, where that is right on every probe."""
        (trials,) = self.scorer.run(
            [base.edits], self.scorer.probes, watch=True, patience=len(self.scorer.probes)
        )
        scores = list(map(self.scorer.score, self.scorer.probes, trials))
        if min(scores) == RIGHT:
            return
        waiting = iter(self._likeliest(base, trials, scores))
        size = _FIRST_BATCH
        while self.scorer.left > until and self._may_go_on:
            batch = list(itertools.islice(waiting, size))
            if not batch:
                return
            before = self.scorer.left
            versions = self.scorer.compare(self._screen(batch, trials, scores))
            for version in sorted(versions, key=lambda version: version.cost):
                if min(version.scores) == RIGHT:
                    yield version.edits
                elif len(version.edits) < self._most_edits:
                    self.promising.append(version)
            each = (before - self.scorer.left) / len(batch)
            size = max(min(2 * size, int((self.scorer.left - until) / each)), _FIRST_BATCH // 4)

    def _screen(
        self, batch: Sequence[tuple[Edit, ...]], trials: Sequence[Trial], scores: Sequence[float]
    ) -> list[tuple[Edit, ...]]:
        """Those that do better on one of two failing probes, and still pass a telling one."""
        probes = self.scorer.probes
        wrong = [at for at, score in enumerate(scores) if score < RIGHT]
        wrong = list(dict.fromkeys((wrong[0], wrong[-1])))
        answer = probes[wrong[0]].expected
        right = sorted(
            (at for at, score in enumerate(scores) if score == RIGHT),
            key=lambda at: (probes[at].expected == answer, -len(_lines(trials[at]))),
        )[:1]
        before = [trials[at] for at in wrong]
        patience = 1 + any(trial.ending == "endless" for trial in before)
        cases = [probes[at] for at in (*wrong, *right)]
        results = self.scorer.run(batch, cases, patience=patience, wrong=before)
        return [
            edits
            for edits, found in zip(batch, results, strict=True)
            if all(
                may_be_right(self.scorer.score(probes[at], found[-1]), found[-1]) for at in right
            )
            and any(
                _is_better(self.scorer.score(probes[at], new), scores[at], new, trials[at])
                for at, new in zip(wrong, found, strict=False)
            )
        ]

    def _likeliest(
        self, base: Version, trials: Sequence[Trial], scores: Sequence[float]
    ) -> Iterator[tuple[Edit, ...]]:
        """By cost, by the Ochiai measure of their lines, and by what they did alone."""
        origin = self._origins(base.edits)
        failed: Counter[int] = Counter()
        reached: Counter[int] = Counter()
        for trial, score in zip(trials, scores, strict=True):
            lines = {origin.get(line, 0) for line in _lines(trial)}
            reached.update(lines)
            failed.update(lines if score < RIGHT else ())
        failures = sum(score < RIGHT for score in scores)
        suspicion = {n: count / math.sqrt(failures * reached[n]) for n, count in failed.items()}
        helpful = {
            version.edits[-1]
            for version in self.promising
            if any(new == RIGHT > old for new, old in zip(version.scores, scores, strict=False))
        }
        ranked = [
            (edit.cost - weight - (edit in helpful), at)
            for at, edit in enumerate(self.edits)
            if (weight := max(suspicion.get(line, 0) for line in edit.reached_by))
        ]
        for _, at in sorted(ranked):
            edits = (*base.edits, self.edits[at])
            if frozenset(edits) not in self._tried and self._can_combine(edits):
                self._tried.add(frozenset(edits))
                yield edits

    def _confirm(self, edits: tuple[Edit, ...]) -> Fault | None:
        """Cheap tests come first. An input that refutes the fix becomes a probe."""
        if not self._may_go_on:
            return None
        fewer = (c for n in range(1, len(edits)) for c in itertools.combinations(edits, n))
        right = (each.edits for each in self.scorer.compare([*fewer]) if min(each.scores) == RIGHT)
        edits = next(right, edits)
        if self._passed(edits, [*self.scorer.probes, *self.scorer.steps]) is None or self._bypasses(
            edits
        ):
            return None
        every = [*self.suspect.graded_cases, *self.suspect.further_cases]
        passed = self._passed(edits, list(filter(is_short, every)))
        if passed is None:
            return None
        fixed = spliced(self.data, splices_of(edits)).decode()
        changes = [(line, Change(edit.change)) for edit in edits for line in edit.lines]
        known = len(self.suspect.refuting)
        text = fixed if self.text.endswith("\n") else fixed[:-1]
        fault = self.suspect.confirm(text, changes, passed=passed, touched=self._touched(edits)[0])
        for case in filter(is_short, self.suspect.refuting[known:]):
            self._add_probe(case, edits)
        return fault

    def _passed(self, edits: tuple[Edit, ...], cases: Sequence[BuiltCase]) -> set[BuiltCase] | None:
        """None if it fails one. It may need too many steps for some, which settles nothing."""
        cases = list(dict.fromkeys(cases))
        (trials,) = self.scorer.run([edits], cases, patience=len(cases) // 4 + 1)
        passed = set()
        for case, trial in zip(cases, trials, strict=True):
            if self.scorer.score(case, trial) == RIGHT:
                passed.add(case)
            elif trial.ending != "endless" or case in self.scorer.probes:
                self._add_probe(case, edits)
                return None
        return passed

    def _add_probe(self, case: BuiltCase, edits: tuple[Edit, ...]) -> None:
        if case not in self.scorer.probes:
            self.scorer.probes.append(case)
            if len(edits) < self._most_edits:
                self.promising += self.scorer.compare([edits])

    def _bypasses(self, edits: Sequence[Edit]) -> bool:
        """Whether it is as right without the student's loops, and so does their work for them."""
        versions = [
            [*gaps, *(s for s in splices_of(edits) if not any(_overlap(s, gap) for gap in gaps))]
            for gaps in self.gaps
            if gaps
        ]
        results = self.runner.run(
            versions, [(case, self.scorer.steps_for(case)) for case in self.scorer.probes]
        )
        return any(
            min(map(self.scorer.score, self.scorer.probes, trials)) == RIGHT for trials in results
        )

    def _can_combine(self, edits: Sequence[Edit]) -> bool:
        *earlier, last = edits
        pairs = itertools.product(splices_of(earlier), last.splices)
        return not earlier or (
            last not in earlier
            and not any(itertools.starmap(_overlap, pairs))
            and self._size(edits) <= MOST_LINES
        )

    def _size(self, edits: Sequence[Edit]) -> int:
        """The lines that are changed, taken out or added."""
        changed, added = self._touched(edits)
        return len(changed) + added

    def _touched(self, edits: Sequence[Edit]) -> tuple[set[int], int]:
        """The lines that are changed or taken out, and how many are added."""
        changed: set[int] = set()
        added = 0
        for start, end, text in splices_of(edits):
            if start == end and text.endswith(b"\n"):
                added += text.count(b"\n")
            else:
                first = self.data.count(b"\n", 0, start) + 1
                changed.update(range(first, first + self.data.count(b"\n", start, end - 1) + 1))
        return changed, added

    def _origins(self, edits: Sequence[Edit]) -> dict[int, int]:
        """For each line of a version, its number in the submission."""
        old, new = (
            data.split(b"\n") for data in (self.data, spliced(self.data, splices_of(edits)))
        )
        return {
            line + 1: min(start + line - first, end - 1) + 1
            for _, start, end, first, last in difflib.SequenceMatcher(None, old, new).get_opcodes()
            for line in range(first, last)
        }


def _promise(version: Version, original: Version) -> float:
    """An edit that breaks what worked is seldom a part of the fix."""
    pairs = zip(version.scores, original.scores, strict=False)
    broken = sum(old == RIGHT > new for new, old in pairs)
    gain = sum(version.scores[: len(original.scores)]) - broken
    return gain / len(original.scores) - 0.04 * version.cost


def _is_better(score: float, before: float, new: Trial, old: Trial) -> bool:
    """A crash that comes later, or of another kind, may be the next of two faults."""
    later = "endless" != new.ending != old.ending and new.steps >= old.steps
    return score > before or bool(old.ending and later)


def _overlap(a: Splice, b: Splice) -> bool:
    return a[0] < b[1] and b[0] < a[1]


def _lines(trial: Trial) -> set[int]:
    return set(trial.seen["lines"]) if trial.seen else set()


def _quickest(cases: Sequence[tuple[BuiltCase, int]], most: int) -> list[BuiltCase]:
    """Of those that are in order of length, some of every length up to the middle one."""
    quick = [case for case, steps in cases if steps <= _QUICK_STEPS and length(case) <= 200]
    quick = quick or [case for case, _ in cases[:2]]
    return [*quick[:2], *spread(quick[2 : max(most, len(quick) * 2 // 3)], most - 2)]
