"""A failing submission as a finder sees it, and the one way to confirm a fix."""

import json
import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property

from grader import notebook
from grader.feedback.endings import OVER_A_LIMIT
from grader.feedback.faults.hints import Change, hint_for
from grader.feedback.inputs import Inputs, function_of, spread
from grader.feedback.search import Search, is_small
from grader.judge import BuiltCase, Outcome, Session, build_cases, derived, open_session
from grader.languages import CompileError, Reading
from grader.languages.dialect import Code
from grader.result import Verdict
from grader.result.fault import Evidence, Fault
from grader.source import Source

MOST_LINES = 3  # that a fix may change
_CONFIRMATIONS = 4  # each is a build and a whole judging
_FIRST_RUNS = 10
_RERUNS = 25  # of the graded cases that a finder has seen it pass
_SEARCH_RUNS = 100
_FURTHER_RUNS = 300
# The most letters and digits, and the largest number, of an input that looks too small to keep
# a loop going for long, or to take a recursion hundreds of calls deep.
_LOOKS_TINY = {"loop": (10, 5), "recursion": (40, 100)}


class Suspect:
    def __init__(
        self,
        search: Search,
        shown: Outcome | None,
        failures: Sequence[Outcome] = (),
        *,
        may_search: bool,
    ) -> None:
        self.search = search
        self.session = search.session
        self.toolbox = search.session.toolbox
        self.failures = failures  # of the graded cases, which may be hidden
        self.shown = shown  # the counterexample: the only input that a hint may speak of
        self.may_edit = may_search  # False where not every case is judged
        self.refuting: list[BuiltCase] = []  # each made a fix fail, so try the next on them first
        self._confirmations = _CONFIRMATIONS

    @property
    def code(self) -> Code:
        return self.reading.code

    @property
    def reading(self) -> Reading:
        return self.session.program.reading

    @property
    def own_files(self) -> dict[str, Source]:
        submission = self.code.submission
        main = () if self.code.is_provided else (submission.main,)
        return {each.name: each for each in (*main, *submission.helpers)}

    @property
    def file(self) -> str:
        """The main one. Its text is `code.text`."""
        return self.code.submission.main.name

    @property
    def can_confirm(self) -> bool:
        return self.may_edit and self._confirmations > 0

    def is_too_small_for(self, cause: str) -> bool:
        """Whether on the counterexample, such a "loop" or "recursion" is not just slow or deep."""
        if self.shown is None:
            return False
        stdin, inputs = self.shown.case.stdin, self.search.inputs
        if self.may_edit and inputs.all:
            return inputs.is_tiny(stdin)
        values, (most, largest) = re.sub(rb"\w+\(", b"", stdin), _LOOKS_TINY[cause]
        return len(re.findall(rb"\w", values)) <= most and all(
            int(number) <= largest for number in re.findall(rb"\d+", values)
        )

    def text_of(self, file: str) -> str:
        return self.code.dialect.text(self.own_files[file])

    def failing(self, most: int) -> list[BuiltCase]:
        """Inputs on which it is known to fail, the counterexample first and large ones last."""
        small = [each.case for each in self.search.small_failures]
        first = [self.shown.case] if self.shown else []
        large = sorted((each.case for each in self.failures), key=lambda case: len(case.stdin))
        return _distinct([*first, *spread(small, most - 1), *large])[:most]

    def passing(self, most: int) -> list[BuiltCase]:
        """Small inputs on which it is known to be right."""
        outcomes = self.search.outcomes.values()
        right = [o.case for o in outcomes if o.verdict is Verdict.AC and is_small(o.case)]
        return spread(right, most)

    def confirm(
        self,
        fixed: str,
        changes: Sequence[tuple[int, Change]],
        file: str = "",
        passed: Collection[BuiltCase] = (),
        touched: Iterable[int] = (),
    ) -> Fault | None:
        """The fault, if the file with the text `fixed` is right on every input that is tried.

        `changes` has each faulty line with what is changed there, and `touched` the further lines
        that a change runs over. Only a few fixes are judged for one submission, so screen them
        first. Of the cases that it has `passed` there, only some are run again.
        """
        lines = tuple(sorted({line for line, _ in changes}.union(touched)))
        if not (self.can_confirm and 1 <= len(lines) <= MOST_LINES):
            return None
        self._confirmations -= 1
        file = file or self.file
        if file not in self.own_files or not self._is_right(file, fixed, passed):
            return None
        kind = ", ".join(dict.fromkeys(change.value for _, change in sorted(changes)))
        return Fault(file, lines, Evidence.EDIT, hint_for(changes), fixed, kind)

    @cached_property
    def graded_cases(self) -> list[BuiltCase]:
        """The shortest first."""
        groups = self.toolbox.problem.groups
        every = (case for group in groups for case in build_cases(self.toolbox, group))
        return sorted(every, key=lambda case: len(case.stdin))

    @cached_property
    def further_cases(self) -> list[BuiltCase]:
        """The search's inputs, and fresh ones from the constraints, which no fix was fitted to."""
        problem, inputs = self.toolbox.problem, self.search.inputs
        seen = {case.stdin for case in self.graded_cases}
        small = [*inputs.key, *spread([s for s in inputs.all if s not in seen], _SEARCH_RUNS)]
        cases = list(filter(None, map(inputs.case, dict.fromkeys(small))))
        for function in sorted({function_of(problem, each.case.stdin) for each in self.failures}):
            if Inputs(self.toolbox, function).can_derive:
                cases += (
                    BuiltCase("fresh", stdin, answer, problem.checker_for(stdin), hidden=True)
                    for stdin, answer in derived.fresh_inputs(self.toolbox, function)
                )
        return [case for case in _distinct(cases) if case.stdin not in seen]

    def _is_right(self, file: str, fixed: str, passed: Collection[BuiltCase]) -> bool:
        submission, source = self.code.submission, _source(file, fixed)
        main, *helpers = (
            source if each.name == file else each for each in (submission.main, *submission.helpers)
        )
        changed = replace(submission, main=main, helpers=tuple(helpers))
        try:
            with open_session(self.toolbox, changed) as session:
                cases = self._cases_to_pass(passed)
                return self._keeps_rules(session) and all(self._passes(session, c) for c in cases)
        except CompileError:
            return False

    def _keeps_rules(self, fixed: Session) -> bool:
        """Whether it breaks no rule of the problem that the submission kept."""
        problem = self.toolbox.problem
        if not problem.rules:
            return True
        from grader.judge.rules import find_violations

        broken = find_violations(fixed, problem.samples, is_whole=False).keys()
        return (
            not broken
            or broken <= find_violations(self.session, problem.samples, is_whole=False).keys()
        )

    def _passes(self, session: Session, case: BuiltCase) -> bool:
        verdict = session.run_unscored(case, session.limits).verdict
        if verdict is not Verdict.AC:
            self.refuting.append(case)
        if verdict in OVER_A_LIMIT and not is_small(case):
            self._confirmations = 0  # the program is slow as well, and another fix would be too
        return verdict is Verdict.AC

    def _cases_to_pass(self, passed: Collection[BuiltCase]) -> Iterator[BuiltCase]:
        """The likeliest to fail come first. Fresh ones are made only for a fix that gets so far."""
        again = set(
            spread([c for c in self.graded_cases if c in passed], _RERUNS // self.search.cost)
        )
        graded = (case for case in self.graded_cases if case in again or case not in passed)
        yield from _distinct([*self.refuting, *self.failing(_FIRST_RUNS), *graded])
        further = [case for case in self.further_cases if case not in passed]
        yield from spread(further, _FURTHER_RUNS // self.search.cost)


def _source(name: str, text: str) -> Source:
    if not notebook.is_notebook(name):
        return Source(name, text.encode())
    cells: list[object] = [
        {"cell_type": "code", "metadata": {}, "outputs": [], "source": cell}
        for cell in re.split(r"(?m)^# %% cell .*\n", text)
    ]
    return Source(name, json.dumps({"nbformat": 4, "metadata": {}, "cells": cells[1:]}).encode())


def _distinct(cases: Sequence[BuiltCase]) -> list[BuiltCase]:
    return list({case.stdin: case for case in cases}.values())
