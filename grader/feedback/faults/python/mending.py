"""The search for the smallest change that makes a Python submission right.

Single edits come first, the likeliest before the others. Then an edit that brought the answers
closer is kept, and a further one is looked for. The budget counts steps and bytes, not time.
"""

import difflib
import itertools
import math
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from grader.feedback.faults.hints import Change
from grader.feedback.faults.python.jailed.listing import Edit, Splice, spliced
from grader.feedback.faults.python.trials import Runner, Trial, list_edits
from grader.feedback.faults.suspect import MOST_LINES
from grader.feedback.inputs import spread
from grader.judge import BuiltCase
from grader.result.fault import Fault

# In steps of a traced program. Other work counts as so many steps.
_BUDGET = 7_000_000
_PER_BYTE, _PER_RUN, _PER_BATCH, _PER_CHECK, _PER_CHECKER_RUN = 2.5, 100, 60_000, 300, 15_000
_SINGLES_SHARE, _FURTHER_SHARE = 0.3, 0.1  # of the budget, for the edits on top of one version
_RETURN_TURN = 4
_FIRST_BATCH = 120
_SURVEYED = 60  # inputs
_FAILING, _PASSING = 10, 8  # of those, on which versions are compared
_QUICK_STEPS = 3000
_MOST_STEPS = 200_000
_MOST_BYTES = 4000  # of an input and its answer
_MOST_EDITS = 3
_RIGHT = 1.0


class _Version(NamedTuple):
    edits: tuple[Edit, ...]
    scores: tuple[float, ...]  # for each probe, from 0 to `_RIGHT`
    behavior: int  # equal for versions that give the same answers

    @property
    def cost(self) -> float:
        return sum(edit.cost for edit in self.edits)


def _splices(edits: Sequence[Edit]) -> list[Splice]:
    return [splice for edit in edits for splice in edit.splices]


class Mender:
    def __init__(self, runner: Runner) -> None:
        self.runner, self.suspect = runner, runner.suspect
        self.text = self.suspect.code.text
        self.data = self.text.encode().removesuffix(b"\n") + b"\n"
        self.left: float = _BUDGET
        self.steps: dict[BuiltCase, int] = {}  # that each surveyed input is allowed
        self.probes: list[BuiltCase] = []
        self.edits: list[Edit] = []
        self.gaps: list[list[Splice]] = []
        self.promising: list[_Version] = []
        self._scores: dict[tuple[bytes, str], float] = {}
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
        (original,) = self._compare([()])
        version: _Version | None = original
        expanded, turn = set(), 0
        while version and self._may_go_on:
            expanded.add(version.behavior)
            share = _FURTHER_SHARE if version.edits else _SINGLES_SHARE
            yield from self._fixes(version, self.left - share * _BUDGET)
            others = (each for each in self.promising if each.behavior not in expanded)
            version = max(others, key=lambda each: _promise(each, original), default=None)
            if turn < _RETURN_TURN and (version is None or turn + 1 == _RETURN_TURN):
                version, turn = original, _RETURN_TURN  # for the less likely single edits
            turn += 1

    @property
    def _may_go_on(self) -> bool:
        return self.left > 0 and self.suspect.can_confirm and not self.runner.is_broken

    def _survey(self) -> bool:
        """Run the submission as it is, to choose the probes and to learn where to look."""
        suspect = self.suspect
        known = [*suspect.failing(_FAILING), *suspect.passing(_PASSING)]
        graded = spread(list(filter(_is_short, suspect.graded_cases)), _SURVEYED)
        cases = {case.stdin: case for case in (*graded, *known) if _is_short(case)}.values()
        self.steps = {case: _allowance(case) for case in sorted(cases, key=_length)}
        (trials,) = self._run([()], list(self.steps), patience=len(cases))
        failing, passing = [], []
        for case, trial in zip(list(self.steps), trials, strict=True):
            if trial.ending != "endless":
                self.steps[case] += 4 * trial.steps
            elif case not in known or not suspect.search.inputs.is_tiny(case.stdin):
                del self.steps[case]  # it may only be slow
                continue
            group = passing if self._score(case, trial) == _RIGHT else failing
            group.append((case, trial.steps if trial.ending != "endless" else 0))
        if not failing:
            return False
        self.probes = [*_quickest(failing, _FAILING), *_quickest(passing, _PASSING)]
        (trials,) = self._run([()], self.probes, watch=True, patience=len(self.probes))
        types: dict[str, set[str]] = {}
        for trial in filter(lambda trial: trial.seen, trials):
            for name, seen in trial.seen["types"].items():
                types.setdefault(name, set()).update(seen)
        lines = set().union(*map(_lines, trials))
        listed = {name: sorted(seen) for name, seen in types.items()}
        edits, self.gaps = list_edits(suspect, self.data, listed, lines)
        self.edits = [edit for edit in edits if self._size([edit]) <= MOST_LINES]
        return bool(self.edits)

    def _fixes(self, base: _Version, until: float) -> Iterator[tuple[Edit, ...]]:
        """`base` with one more edit, where that is right on every probe."""
        (trials,) = self._run([base.edits], self.probes, watch=True, patience=len(self.probes))
        scores = list(map(self._score, self.probes, trials))
        wrong = [at for at, score in enumerate(scores) if score < _RIGHT]
        if not wrong:
            return
        screens = list(dict.fromkeys((wrong[0], wrong[len(wrong) // 2], wrong[-1])))
        waiting = iter(self._likeliest(base, trials, scores))
        size = _FIRST_BATCH
        while self.left > until and self._may_go_on:
            batch = list(itertools.islice(waiting, size))
            if not batch:
                return
            before = self.left
            results = self._run(batch, [self.probes[at] for at in screens])
            better = [
                edits
                for edits, found in zip(batch, results, strict=True)
                if any(
                    _is_better(self._score(self.probes[at], new), scores[at], new, trials[at])
                    for at, new in zip(screens, found, strict=True)
                )
            ]
            versions = self._compare(better)
            for version in sorted(versions, key=lambda version: version.cost):
                if min(version.scores) == _RIGHT:
                    yield version.edits
                elif len(version.edits) < _MOST_EDITS:
                    self.promising.append(version)
            each = (before - self.left) / len(batch)
            size = max(min(2 * size, int((self.left - until) / each)), _FIRST_BATCH // 4)

    def _likeliest(
        self, base: _Version, trials: Sequence[Trial], scores: Sequence[float]
    ) -> Iterator[tuple[Edit, ...]]:
        """By cost, by the Ochiai measure of their lines, and by what they did alone."""
        origin = self._origins(base.edits)
        failed: Counter[int] = Counter()
        reached: Counter[int] = Counter()
        for trial, score in zip(trials, scores, strict=True):
            lines = {origin.get(line, 0) for line in _lines(trial)}
            reached.update(lines)
            failed.update(lines if score < _RIGHT else ())
        failures = sum(score < _RIGHT for score in scores)
        suspicion = {n: count / math.sqrt(failures * reached[n]) for n, count in failed.items()}
        helpful = {
            version.edits[-1]
            for version in self.promising
            if any(new == _RIGHT > old for new, old in zip(version.scores, scores, strict=False))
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
        right = (each.edits for each in self._compare([*fewer]) if min(each.scores) == _RIGHT)
        edits = next(right, edits)
        if self._passed(edits, [*self.probes, *self.steps]) is None or self._bypasses(edits):
            return None
        every = [*self.suspect.graded_cases, *self.suspect.further_cases]
        passed = self._passed(edits, list(filter(_is_short, every)))
        if passed is None:
            return None
        fixed = spliced(self.data, _splices(edits)).decode()
        changes = [(line, Change(edit.change)) for edit in edits for line in edit.lines]
        known = len(self.suspect.refuting)
        text = fixed if self.text.endswith("\n") else fixed[:-1]
        fault = self.suspect.confirm(text, changes, passed=passed)
        for case in filter(_is_short, self.suspect.refuting[known:]):
            self._add_probe(case, edits)
        return fault

    def _passed(self, edits: tuple[Edit, ...], cases: Sequence[BuiltCase]) -> set[BuiltCase] | None:
        """None if it fails one. It may need too many steps for some, which settles nothing."""
        cases = list(dict.fromkeys(cases))
        (trials,) = self._run([edits], cases, patience=len(cases) // 4 + 1)
        passed = set()
        for case, trial in zip(cases, trials, strict=True):
            if self._score(case, trial) == _RIGHT:
                passed.add(case)
            elif trial.ending != "endless" or case in self.probes:
                self._add_probe(case, edits)
                return None
        return passed

    def _add_probe(self, case: BuiltCase, edits: tuple[Edit, ...]) -> None:
        if case not in self.probes:
            self.probes.append(case)
            if len(edits) < _MOST_EDITS:
                self.promising += self._compare([edits])

    def _bypasses(self, edits: Sequence[Edit]) -> bool:
        """Whether it is as right without the student's loops, and so does their work for them."""
        versions = [
            [*gaps, *(s for s in _splices(edits) if not any(_overlap(s, gap) for gap in gaps))]
            for gaps in self.gaps
            if gaps
        ]
        results = self.runner.run(versions, [(case, self._steps(case)) for case in self.probes])
        return any(min(map(self._score, self.probes, trials)) == _RIGHT for trials in results)

    def _steps(self, case: BuiltCase) -> int:
        return self.steps.get(case) or _allowance(case)

    def _compare(self, versions: Sequence[tuple[Edit, ...]]) -> list[_Version]:
        return [
            _Version(
                edits,
                tuple(map(self._score, self.probes, trials)),
                hash(tuple(trial[:2] for trial in trials)),
            )
            for edits, trials in zip(versions, self._run(versions, self.probes), strict=True)
        ]

    def _run(
        self,
        versions: Sequence[Sequence[Edit]],
        cases: Sequence[BuiltCase],
        *,
        watch: bool = False,
        patience: int = 2,
    ) -> list[list[Trial]]:
        inputs = [(case, self._steps(case)) for case in cases]
        results = self.runner.run(
            [*map(_splices, versions)], inputs, watch=watch, patience=patience
        )
        self.left -= _PER_BATCH * bool(versions) + _PER_BYTE * len(self.data) * len(versions)
        self.left -= sum(_PER_RUN + trial.steps for trials in results for trial in trials)
        return results

    def _score(self, case: BuiltCase, trial: Trial) -> float:
        if trial.ending:
            return 0
        key = case.stdin, trial.answer
        if key not in self._scores:
            checker = case.checker
            self.left -= _PER_CHECKER_RUN if checker.program or checker.accepts else _PER_CHECK
            self._scores[key] = self._closeness(case, trial.answer) if self.left > -_BUDGET else 0
        return self._scores[key]

    def _closeness(self, case: BuiltCase, answer: str) -> float:
        run = self.runner.output(case, answer)
        if run.error or run.bad_return:
            return 0.1
        check = self.suspect.toolbox.check
        if not check(
            case.checker, case.stdin, case.expected, run.output, hidden=True, value=run.value
        ):
            return _RIGHT
        wanted, got = (Counter(re.findall(rb"[^\s,\[\]]+", d)) for d in (case.expected, run.output))
        return 0.2 + 0.4 * (wanted & got).total() / ((wanted | got).total() or 1)

    def _can_combine(self, edits: Sequence[Edit]) -> bool:
        *earlier, last = edits
        pairs = itertools.product(_splices(earlier), last.splices)
        return not earlier or (
            last not in earlier
            and not any(itertools.starmap(_overlap, pairs))
            and self._size(edits) <= MOST_LINES
        )

    def _size(self, edits: Sequence[Edit]) -> int:
        """The lines that are changed, taken out or added."""
        changed, added = set(), 0
        for start, end, text in _splices(edits):
            if start == end and text.endswith(b"\n"):
                added += text.count(b"\n")
            else:
                first = self.data.count(b"\n", 0, start)
                changed.update(range(first, first + self.data.count(b"\n", start, end - 1) + 1))
        return len(changed) + added

    def _origins(self, edits: Sequence[Edit]) -> dict[int, int]:
        """For each line of a version, its number in the submission."""
        old, new = (data.split(b"\n") for data in (self.data, spliced(self.data, _splices(edits))))
        return {
            line + 1: min(start + line - first, end - 1) + 1
            for _, start, end, first, last in difflib.SequenceMatcher(None, old, new).get_opcodes()
            for line in range(first, last)
        }


def _promise(version: _Version, original: _Version) -> float:
    """An edit that breaks what worked is seldom a part of the fix."""
    pairs = zip(version.scores, original.scores, strict=False)
    broken = sum(old == _RIGHT > new for new, old in pairs)
    gain = sum(version.scores[: len(original.scores)]) - broken
    return gain / len(original.scores) - 0.06 * version.cost


def _is_better(score: float, before: float, new: Trial, old: Trial) -> bool:
    """A crash that comes later, or of another kind, may be the next of two faults."""
    later = "endless" != new.ending != old.ending and new.steps >= old.steps
    return score > before or bool(old.ending and later)


def _overlap(a: Splice, b: Splice) -> bool:
    return a[0] < b[1] and b[0] < a[1]


def _lines(trial: Trial) -> set[int]:
    return set(trial.seen["lines"]) if trial.seen else set()


def _length(case: BuiltCase) -> int:
    return len(case.stdin) + len(case.expected)


def _is_short(case: BuiltCase) -> bool:
    return _length(case) <= _MOST_BYTES


def _allowance(case: BuiltCase) -> int:
    """Steps enough for a right program. Rounded, so that it says little of the answer."""
    return min(1000 + 32 * 2 ** _length(case).bit_length(), _MOST_STEPS)


def _quickest(cases: Sequence[tuple[BuiltCase, int]], most: int) -> list[BuiltCase]:
    """Of those that are in order of length, some of every length up to the middle one."""
    quick = [case for case, steps in cases if steps <= _QUICK_STEPS and _length(case) <= 200]
    quick = quick or [case for case, _ in cases[:2]]
    return [*quick[:2], *spread(quick[2 : max(most, len(quick) * 2 // 3)], most - 2)]
