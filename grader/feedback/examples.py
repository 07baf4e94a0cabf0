"""Naming a mistake of mistakes.yaml by how its example programs behave."""

import contextlib
import itertools
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

from grader import cache, notices
from grader.errors import InputError, JudgeError
from grader.feedback.behavior import OVERRUN, RIGHT, Behavior, behavior_of
from grader.feedback.endings import OVER_A_LIMIT
from grader.feedback.inputs import Inputs, spread
from grader.feedback.search import Search, is_small, short_limits
from grader.judge import BuiltCase, Outcome, Session, Toolbox, open_session
from grader.languages import CompileError
from grader.locale import msg
from grader.problem import Mistake
from grader.result import Verdict
from grader.source import Source
from grader.values.signature import Call

_INPUTS = 100  # that the examples of a likely mistake run on
_RUNS = 100  # of the submission, on the most telling of those
_OWN_FAILURES = 6
_OVERRUNS = 4  # after which a program gets no further small input
_CASES = 20  # of the problem's own, that examples run on as well
_ANSWER_BYTES = 3000  # an input with a longer answer costs more than it tells
_INSTANT_MS = 20


class _Run(NamedTuple):
    behavior: Behavior
    instant: bool


class _Example:
    """Each run is cached, so the program is built only for an input that is new to it."""

    def __init__(self, source: Source, toolbox: Toolbox, open_: contextlib.ExitStack) -> None:
        self.source, self._toolbox, self._open = source, toolbox, open_
        self.language = toolbox.settings.languages.of_source(source)
        problem = toolbox.problem
        self._key = cache.digest(source, self.language, problem.digest, cache.code_version())
        self._runs: dict[bytes, _Run | None] = {}

    def run(self, case: BuiltCase) -> _Run | None:
        """None where the example cannot be built, as when its compiler is not installed."""
        if case.stdin not in self._runs:
            key = cache.digest(self._key, case.stdin)
            run = cache.load("example-runs", key)
            if run is None and (session := self._session):
                outcome = session.run_unscored(_shown(case), short_limits(session))
                run = _summary(session, outcome)
                cache.store("example-runs", key, run)
            self._runs[case.stdin] = run
        return self._runs[case.stdin]

    def behavior(self, case: BuiltCase) -> Behavior | None:
        run = self.run(case)
        return run.behavior if run else None

    def survey(self, cases: Sequence[BuiltCase]) -> list[Behavior | None]:
        """On the first of the cases, up to a few that it does not finish."""
        found: list[Behavior | None] = []
        for case in cases:
            if found.count(OVERRUN) < _OVERRUNS:
                found.append(self.behavior(case))
        return found

    @cached_property
    def _session(self) -> Session | None:
        notices.preparing(msg("the known mistakes of {problem}", problem=self._toolbox.problem.id))
        try:
            return self._open.enter_context(open_session(self._toolbox, self.source))
        except (CompileError, InputError, JudgeError):
            return None


def recognize(search: Search, mistakes: Sequence[Mistake]) -> Mistake | None:
    """The one mistake whose examples the submission acts like. None when in doubt."""
    toolbox = search.session.toolbox
    with contextlib.ExitStack() as stack:
        if toolbox.settings.style:  # it was chosen for the submission, not for the examples
            settings = replace(toolbox.settings, style=None)
            toolbox = stack.enter_context(Toolbox(toolbox.problem, settings))
        slow = search.best is None
        examples = {
            mistake.id: [_Example(source, toolbox, stack) for source in mistake.programs]
            for mistake in mistakes
            if mistake.programs and (_is_slow(mistake) if slow else not mistake.earns_points)
        }
        if slow:
            fits = [id for id, programs in examples.items() if _is_as_slow(search, programs)]
        else:
            fits = _Comparison(search).closest(examples)
    return next(m for m in mistakes if m.id == fits[0]) if len(fits) == 1 else None


def _shown(case: BuiltCase) -> BuiltCase:
    """A checker's reason is part of a behavior, and a hidden case withholds it."""
    return replace(case, hidden=False)


def _summary(session: Session, outcome: Outcome) -> _Run:
    instant = outcome.execution.run.cpu_ms < _INSTANT_MS + 3 * session.program.language.start_ms
    return _Run(behavior_of(session.toolbox.problem, outcome), instant)


def _is_slow(mistake: Mistake) -> bool:
    return mistake.earns_points or any(verdict in OVER_A_LIMIT for verdict in mistake.verdicts)


def _is_as_slow(search: Search, examples: Sequence[_Example]) -> bool:
    """Right on small inputs, stopped where an example is, and not where all are instant."""
    inputs, session = search.inputs, search.session
    key = list(filter(None, map(inputs.case, inputs.key)))
    examples = [each for each in examples if all(each.behavior(case) == RIGHT for case in key)]
    if not all(
        any(each.behavior(failure.case) == OVERRUN for each in examples)
        for failure in search.failures
    ):
        return False
    larger = [case for case in inputs.cases if not inputs.is_tiny(case.stdin)]
    easy = [
        case
        for case in spread(larger, _CASES)
        if all(each.run(case) == (RIGHT, True) for each in examples)
    ]
    return all(
        session.run_unscored(case, session.limits).verdict not in OVER_A_LIMIT
        for case in spread(easy, _RUNS // search.cost)
    )


class _Comparison:
    """A submission that is wrong on a small input, beside the examples."""

    def __init__(self, search: Search) -> None:
        self.search, self.inputs = search, search.inputs
        self.runs: dict[BuiltCase, _Run] = {}

    def closest(self, examples: dict[str, list[_Example]]) -> list[str]:
        search = self.search
        # Inputs that are common to the class come first, as the examples' runs on them are cached.
        self._note([search.outcomes[s] for s in self.inputs.key if s in search.outcomes])
        likely = {id: each for id, each in examples.items() if self._may_be(each)}
        if not likely:
            return []
        self._run(self._telling([each for programs in likely.values() for each in programs]))
        own = [o for o in search.small_failures if len(o.case.expected) <= _ANSWER_BYTES]
        self._note(spread(own, _OWN_FAILURES))
        kinds = {run.behavior.rough for run in self.runs.values()}
        if kinds <= {RIGHT.rough} or kinds == {OVERRUN.rough}:
            return []  # it never fails here, or never answers: neither says anything of the cause
        for test in (self._is_exactly, self._is_roughly, self._is_among, self._fails_where):
            if fits := [id for id, programs in likely.items() if test(programs)]:
                return fits
        return []

    def _note(self, outcomes: Sequence[Outcome]) -> None:
        search = self.search
        for outcome in outcomes:
            case = _shown(outcome.case)
            if outcome.case.hidden and outcome.verdict is Verdict.WA:
                outcome = search.run(case, search.short_limits)
            self.runs[case] = _summary(search.session, outcome)

    def _run(self, cases: Sequence[BuiltCase]) -> None:
        search, overruns = self.search, 0
        search.expect([case.stdin for case in cases if self.inputs.is_tiny(case.stdin)])
        for case in cases:
            outcome = search.outcomes.get(case.stdin)
            if outcome is None and overruns < _OVERRUNS and not search.out_of_time:
                outcome = search.run(case, search.short_limits)
                overruns += outcome.verdict in OVER_A_LIMIT
            if outcome:
                self._note([outcome])

    def _telling(self, examples: Sequence[_Example]) -> list[BuiltCase]:
        """As many inputs of each kind, a kind being which examples fail and which agree."""
        inputs = self.inputs
        cases = list(filter(None, map(inputs.case, spread(inputs.all, _INPUTS))))
        known = {case.stdin for case in cases}
        own = [case for case in inputs.cases if is_small(case) and case.stdin not in known]
        cases = [c for c in (*cases, *spread(own, _CASES)) if len(c.expected) <= _ANSWER_BYTES]
        cases.sort(key=lambda case: not inputs.is_tiny(case.stdin))
        kinds: dict[object, list[BuiltCase]] = defaultdict(list)
        surveys = [example.survey(cases) for example in examples]
        for case, behaviors in zip(cases, itertools.zip_longest(*surveys), strict=False):
            seen = [RIGHT, OVERRUN, *behaviors]
            kinds[tuple(map(seen.index, behaviors))].append(case)
        runs = _RUNS // self.search.cost
        each = next((n for n in range(runs) if _taken(kinds, n) >= runs), runs)
        chosen = [case for kind in kinds.values() for case in spread(kind, each)]
        return sorted(chosen, key=lambda case: not inputs.is_tiny(case.stdin))

    def _agrees(self, example: _Example, case: BuiltCase, *, exactly: bool = False) -> bool:
        mine, theirs = self.runs[case], example.run(case)
        if theirs is None:
            return False
        if OVERRUN in (mine.behavior, theirs.behavior) and not self.inputs.is_tiny(case.stdin):
            # Speed differs with the language and the style. But one that gives up at once with a
            # wrong answer has another bug than one that searches on.
            same_language = example.language.id == self.search.session.program.language.id
            return not (same_language and mine.instant and mine.behavior != RIGHT)
        if exactly:
            return mine.behavior == theirs.behavior
        return mine.behavior.rough == theirs.behavior.rough

    def _may_be(self, examples: Sequence[_Example]) -> bool:
        return self._fails_alike(examples) or all(self._is_possible(examples, c) for c in self.runs)

    def _is_exactly(self, examples: Sequence[_Example]) -> bool:
        return any(all(self._agrees(e, case, exactly=True) for case in self.runs) for e in examples)

    def _is_roughly(self, examples: Sequence[_Example]) -> bool:
        return any(all(self._agrees(e, case) for case in self.runs) for e in examples)

    def _is_among(self, examples: Sequence[_Example]) -> bool:
        """It shares most failures with one example, and does nothing that none of them could."""

        def shares_most(example: _Example) -> bool:
            failing = [
                case
                for case, run in self.runs.items()
                if (run.behavior, example.behavior(case)) != (RIGHT, RIGHT)
            ]
            shared = sum(self._agrees(example, case) for case in failing)
            return shared >= max(2, len(failing) / 2)

        return any(map(shares_most, examples)) and all(
            self._is_possible(examples, case) for case in self.runs
        )

    def _is_possible(self, examples: Sequence[_Example], case: BuiltCase) -> bool:
        rough = self.runs[case].behavior.rough
        return any(self._agrees(example, case) for example in examples) or any(
            (behavior := example.behavior(turned)) is not None and behavior.rough == rough
            for turned in _turned(self.inputs, case)
            for example in examples
        )

    def _fails_alike(self, examples: Sequence[_Example]) -> bool:
        return all(
            (example.behavior(case) == RIGHT) == (run.behavior == RIGHT)
            for case, run in self.runs.items()
            if self.inputs.is_tiny(case.stdin)
            for example in examples
        )

    def _fails_where(self, examples: Sequence[_Example]) -> bool:
        """For a forgotten special case: the examples fail on the same inputs, each in its way."""
        failing = [case for case, run in self.runs.items() if run.behavior != RIGHT]
        tiny = [case for case in failing if self.inputs.is_tiny(case.stdin)]
        return (
            len(self.runs) - len(failing) >= max(5, len(failing) / 2)
            and self._fails_alike(examples)
            and all(example.behavior(case) != RIGHT for case in failing for example in examples)
            and any(len({example.behavior(case) for example in examples}) > 1 for case in tiny)
        )


def _taken(kinds: dict[object, list[BuiltCase]], each: int) -> int:
    return sum(min(each, len(cases)) for cases in kinds.values())


def _turned(inputs: Inputs, case: BuiltCase) -> Iterator[BuiltCase]:
    """The case with its grid turned or mirrored, where the answer stays the same.

    A program runs on these as one that tries the directions in another order runs on the case.
    """
    signature = inputs.problem.declared
    if signature is None or signature.is_class:
        return
    ((name, args),) = signature.read(case.stdin)
    types = [type for _, type in signature.function(name).args]
    at = next((n for n, type in enumerate(types) if type.depth == 2), None)
    if at is None or len(set(map(len, args[at]))) != 1:
        return
    for rows in (args[at], list(zip(*args[at], strict=True))):
        for down, right in itertools.product((1, -1), repeat=2):
            grid = [list(row[::right]) for row in rows[::down]]
            try:
                stdin = signature.write([Call(name, [*args[:at], grid, *args[at + 1 :]])])
            except ValueError:
                continue
            turned = inputs.case(stdin, is_shown=False)
            if turned and turned.expected == case.expected:
                yield turned
