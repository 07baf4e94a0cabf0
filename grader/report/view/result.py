"""What is shown of one result, in which order and in which words. Renderers only lay it out."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from grader.locale import msg
from grader.report.view.blocks import Block, Comparison, Entry, Points, Quotation, Remark, Table
from grader.report.view.dialogue import dialogue_panes
from grader.report.view.feedback import debug_output, feedback_blocks, panes
from grader.report.view.measures import cases_table, measures
from grader.report.view.suite import suite_blocks
from grader.report.view.violations import Marked, violation_blocks, violation_marks
from grader.result import CaseResult, Result, Scope, Style, Verdict

_STYLES = {
    Style.PROGRAM: msg("program"),
    Style.FUNCTION: msg("function"),
    Style.TESTS: msg("unit tests"),
}
_IN_PLACE_OF_ACCEPTED = {
    Scope.SAMPLES: msg("Samples passed"),
    Scope.UNCHECKED: msg("Ran on your input"),
}


@dataclass(frozen=True)
class ResultView:
    """Shows all that `result` holds, so pass that through `for_student` first."""

    result: Result
    file: str | None = None  # as the reader knows it
    replay: str | None = None  # the command that runs the counterexample again
    counted: Points | None = None  # after the exercise's weight and the course's rules

    @property
    def points(self) -> Points | None:
        """None where a number would mislead."""
        points = self._points
        is_grade = self.counted or self.result.scope is Scope.ALL
        return points if is_grade and points.score is not None and points.most else None

    @property
    def short_of_accepted(self) -> str | None:
        """The headline for a run that nothing failed, but that does not show the file right."""
        passed = self.result.verdict is Verdict.AC
        return _IN_PLACE_OF_ACCEPTED.get(self.result.scope) if passed else None

    @property
    def what_was_judged(self) -> str:
        result = self.result
        return msg(
            "{file}: {problem}, {language}, {style}",
            file=self.file or result.file,
            problem=result.problem,
            language=result.language,
            style=_STYLES[result.style],
        )

    def blocks(self) -> Iterator[Block]:
        result = self.result
        yield from self._remarks()
        yield from violation_blocks(result)
        if result.verdict is Verdict.CE:
            yield Quotation(msg("Compiler messages"), result.message)
        if result.cases:
            gauges = measures(result, self._points)
            yield gauges if result.scope is Scope.ALL else replace(gauges, groups=None)
        if result.style is Style.TESTS:
            yield from suite_blocks(result)
        for case in () if result.style is Style.TESTS else result.cases:
            yield from self._sample(case)
        if result.feedback:
            yield from feedback_blocks(result.feedback, self.replay, searched=self._is_graded)

    # The rest is for a page, which can fold it away.

    def cases(self) -> Table | None:
        return cases_table(self.result) if len(self.result.cases) > 1 else None

    def marked_lines(self) -> tuple[int, ...]:
        """The faulty lines, or else the one that an error's message names, or those of rules."""
        if self.result.feedback and (fault := self.result.feedback.fault):
            return fault.lines
        named = re.search(r" at line (\d{1,7})\b", self.result.message)
        broken = tuple(violation.line for violation in self.result.violations)
        return (int(named[1]),) if named and self.result.verdict is Verdict.RE else broken

    def broken_lines(self) -> list[Marked]:
        return violation_marks(self.result)

    def record(self) -> list[Entry]:
        result = self.result
        entries = (
            Entry(msg("File"), result.file),
            Entry(msg("SHA-256 of the file"), result.sha256),
            Entry(msg("Digest of the problem"), result.problem_digest),
            Entry(msg("Toolchain"), result.toolchain),
            Entry(msg("Isolation"), result.isolation),
        )
        return [entry for entry in entries if entry.text]

    @property
    def _points(self) -> Points:
        return Points(*(self.counted or (self.result.score, self.result.max_score)))

    @property
    def _is_graded(self) -> bool:
        """A run on the samples, or on the student's own input, earns no points."""
        return bool(self.result.max_score) and self.result.scope is Scope.ALL

    @property
    def _counterexample_input(self) -> str | None:
        feedback = self.result.feedback
        return feedback.counterexample.input if feedback and feedback.counterexample else None

    def _remarks(self) -> Iterator[Remark]:
        result = self.result
        if summary := self._summary():
            yield Remark(summary)
        if result.verdict is Verdict.AC and result.scope is Scope.SAMPLES:
            yield Remark(msg("Hidden cases remain, so this is not a grade."), True)
        if result.style_note:
            yield Remark(result.style_note)
        if result.verdict is Verdict.JE:
            yield Remark(msg("The judge failed, not your program. This is not a zero."), True)
        if result.near_time_limit:
            near = msg("It was only just over the time limit. Another run may score differently.")
            yield Remark(near, True)

    def _summary(self) -> str:
        result, failure = self.result, self.result.first_failure
        if result.verdict is Verdict.CE or result.message == result.verdict.words:
            return ""
        if failure is None:
            return result.message
        # Above another input, the message would seem to be about that one.
        if self._counterexample_input not in (
            None,
            failure.transcript and failure.transcript.input,
        ):
            return ""
        return msg("Case {name}: {message}", name=failure.name, message=result.message)

    def _sample(self, case: CaseResult) -> Iterator[Block]:
        """Whole if it failed or the run earns no points, and otherwise just its debug output."""
        run, smallest = case.transcript, self._counterexample_input
        if run is None or run.input == smallest:
            return
        passed = case.verdict is Verdict.AC and len(self.result.cases) > 1
        # A hidden case shows no dialogue, so the first sample always does.
        first_dialogue = run.dialogue and case is self.result.cases[0]
        if passed and self._is_graded and not first_dialogue:
            if run.stderr.strip():
                yield Quotation(
                    msg("Errors and debug output of {name}", name=case.name), run.stderr
                )
            return
        minor = smallest is not None
        if self.result.scope is Scope.UNCHECKED:
            given, *_, output = panes(run, marked=False, brief=False)
            yield Comparison(msg("Your input"), (given, output), debug_output(run))
            return
        yield Comparison(
            msg("Case {name}", name=case.name),
            dialogue_panes(run.input, run.dialogue)
            if run.dialogue
            else panes(run, marked=case.verdict is Verdict.WA, brief=minor or passed),
            debug_output(run),
            case.verdict,
            minor,
        )
