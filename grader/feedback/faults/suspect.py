"""A failing submission as a finder sees it, and the one way to confirm a fix."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property

from grader.feedback.faults.hints import Change, hint_for
from grader.feedback.inputs import spread
from grader.feedback.search import Search, is_small
from grader.judge import BuiltCase, Outcome, build_cases, derived, open_session
from grader.languages import CompileError, Reading
from grader.languages.dialect import Code
from grader.result import Verdict
from grader.result.fault import Evidence, Fault
from grader.source import Source

MOST_LINES = 3  # that a fix may change
_CONFIRMATIONS = 4  # each is a build and a whole judging
_SMALL_RUNS = 150  # on the search's inputs, and as many on fresh ones


class Suspect:
    def __init__(self, search: Search, shown: Outcome | None, may_search: bool) -> None:
        self.search = search
        self.session = search.session
        self.toolbox = search.session.toolbox
        self.failures = search.failures  # of the graded cases, which may be hidden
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
        return {each.name: each for each in (submission.main, *submission.helpers)}

    @property
    def file(self) -> str:
        """The main one. Its text is `code.text`."""
        return self.code.submission.main.name

    @property
    def can_confirm(self) -> bool:
        return self.may_edit and self._confirmations > 0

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
        self, fixed: str, changes: Sequence[tuple[int, Change]], file: str = ""
    ) -> Fault | None:
        """The fault, if the file with the text `fixed` is right on every input that is tried.

        `changes` has each faulty line with what is changed there. Only a few fixes are judged
        for one submission, so screen them first.
        """
        lines = tuple(sorted({line for line, _ in changes}))
        if not (self.can_confirm and 1 <= len(lines) <= MOST_LINES):
            return None
        self._confirmations -= 1
        file = file or self.file
        if not self._is_right(Source(file, fixed.encode())):
            return None
        kind = ", ".join(dict.fromkeys(change.value for _, change in sorted(changes)))
        return Fault(file, lines, Evidence.EDIT, hint_for(changes), fixed, kind)

    @cached_property
    def graded_cases(self) -> list[BuiltCase]:
        """Of several functions, only those of the one that is explained."""
        return sorted(self.search.inputs.cases, key=lambda case: len(case.stdin))

    @cached_property
    def fresh_cases(self) -> list[BuiltCase]:
        """Made from the constraints with a seed of their own, so no fix was fitted to them."""
        inputs, problem = self.search.inputs, self.toolbox.problem
        if not inputs.can_derive:
            return []
        kept = derived._small(self.toolbox, inputs.function, "fresh").kept
        made = [(each.input.stdin, each.output) for each in kept if each.steps <= 30_000]
        return [BuiltCase("fresh", i, o, problem.checker_for(i), hidden=True) for i, o in made]

    def _is_right(self, fixed: Source) -> bool:
        submission = self.code.submission
        main, *helpers = (
            fixed if each.name == fixed.name else each
            for each in (submission.main, *submission.helpers)
        )
        changed = replace(submission, main=main, helpers=tuple(helpers))
        try:
            with open_session(self.toolbox, changed) as session:
                for case in self._cases_to_pass():
                    if session.run_unscored(case, session.limits).verdict is not Verdict.AC:
                        self.refuting.append(case)
                        return False
        except CompileError:
            return False
        return True

    def _cases_to_pass(self) -> Iterator[BuiltCase]:
        """The likeliest to fail come first. Fresh ones are made only for a fix that gets so far."""
        inputs, runs = self.search.inputs, _SMALL_RUNS // self.search.cost
        groups = self.toolbox.problem.groups
        every = [case for group in groups for case in build_cases(self.toolbox, group)]
        every.sort(key=lambda case: len(case.stdin))
        known = _distinct([*self.refuting, *self.failing(runs), *every])
        yield from known
        seen = {case.stdin for case in known}
        small = [*inputs.key, *spread([s for s in inputs.all if s not in seen], runs)]
        yield from filter(None, map(inputs.case, dict.fromkeys(small)))
        seen.update(small)
        yield from spread([case for case in self.fresh_cases if case.stdin not in seen], runs)


def _distinct(cases: Sequence[BuiltCase]) -> list[BuiltCase]:
    return list({case.stdin: case for case in cases}.values())
