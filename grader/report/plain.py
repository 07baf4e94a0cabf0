"""A result as lines of text: painted for the terminal, and bare for a file."""

from collections.abc import Iterator
from dataclasses import dataclass

from grader.report import text_picture, units
from grader.report.difference import Fault, Line, as_lines, mark_differences, shorten
from grader.report.replay import CASE_FILE, replay_at_home, save_command
from grader.report.text_layout import INDENT, paint, prose, quoted, side_by_side, table, unpainted
from grader.report.usage import gauges
from grader.report.words import Words
from grader.result import (
    CaseResult,
    Counterexample,
    Feedback,
    GroupResult,
    Result,
    Transcript,
    Verdict,
    for_student,
)
from grader.result.classroom import ClassResult, Status, StudentResult

_USUAL_WIDTH = 80
_MOST_INPUT_LINES = 200  # more than a counterexample can have
_MOST_LINES = 20
_FEW_LINES = 8  # where something else shows the fault better
_COLORS = {Verdict.AC: "green", Verdict.JE: "magenta"}

Paragraph = list[str]


def student_text(class_result: ClassResult, student: StudentResult, locale: str = "en") -> str:
    """What a student's page says, but for the source."""
    _ = Words(locale)
    total = f"{units.score(student.score)} / {units.score(student.max_score)}"
    if student.status is Status.NOT_SUBMITTED:
        total = _("Not submitted")
    elif student.score is None:
        total = _("Not graded yet")
    lines = [paint(class_result.title), paint(f"{student.name} ({student.id}): {total}")]
    lines += [paint(f"- {note}") for note in student.notes]
    results = {result.problem: result for result in student.results}
    for exercise in class_result.exercises:
        lines += ["", paint(f"== {exercise.title} ({exercise.id}) ==")]
        if result := results.get(exercise.id):
            shown = for_student(result, class_result.feedback_level)
            lines += ResultText(shown, result.file, replay_at_home(result), _).lines()
        else:
            waits = student.status is Status.ATTENTION
            lines.append(_("Not graded yet") if waits else _("Not submitted"))
    return unpainted("\n".join(lines)) + "\n"


@dataclass(frozen=True)
class ResultText:
    result: Result
    file: str
    replay: str
    words: Words
    width: int | None = None  # None where no terminal sets one

    def lines(self) -> list[str]:
        paragraphs = filter(None, self._paragraphs())
        return [line for paragraph in paragraphs for line in ("", *paragraph)][1:]

    def _paragraphs(self) -> Iterator[Paragraph]:
        result = self.result
        yield self._headline()
        if result.verdict is Verdict.CE:
            yield quoted(result.message)
        if result.max_score:
            yield self._groups()
        if result.cases:
            yield table([[gauge.name, gauge.reading] for gauge in gauges(result, self.words)])
        counterexample = result.feedback.counterexample if result.feedback else None
        for case in result.cases:
            yield from self._sample(case, counterexample)
        if result.feedback:
            yield from self._feedback(result.feedback)

    def _headline(self) -> Paragraph:
        result, _ = self.result, self.words
        verdict = f"{result.verdict} {_(result.verdict.words)}"
        headline = paint(verdict, _COLORS.get(result.verdict, "red"), bold=True)
        if result.score is not None and result.max_score:
            score = f"{units.score(result.score)} / {units.score(result.max_score)}"
            headline += "   " + paint(score, bold=True)
        judged = f"{self.file}: {result.problem}, {result.language}, {_(result.style)}"
        lines = [headline, *prose(paint(judged), self.width)]
        if summary := _.summary(result):
            lines += prose(paint(summary), self.width)
        if result.verdict is Verdict.JE:
            lines += prose(_("The judge failed, not your program. This is not a zero."), self.width)
        return lines

    def _groups(self) -> Paragraph:
        _ = self.words

        def row(group: GroupResult) -> list[str]:
            verdict = _("not run")
            if group.verdict:
                verdict = paint(group.verdict, _COLORS.get(group.verdict, "red"))
            earned = f"{units.score(group.score)}/{units.score(group.max_score)}"
            passed = f"{group.passed}/{group.total}"
            return [paint(group.name), verdict, passed, earned if group.max_score else ""]

        if not self.result.groups:
            return []
        header = _header(_("Group"), _("Verdict"), _("Passed"), _("Points"))
        return table([header, *map(row, self.result.groups)], right=(2, 3))

    def _sample(self, case: CaseResult, smallest: Counterexample | None) -> Iterator[Paragraph]:
        """Whole when it fails or is the only case; otherwise just what it wrote to stderr."""
        transcript, _ = case.transcript, self.words
        if transcript is None or (smallest and smallest.input == transcript.input):
            return
        if case.verdict is not Verdict.AC or len(self.result.cases) == 1:
            title = paint(_("Case {name}", name=case.name), bold=True)
            most = _FEW_LINES if smallest else _MOST_LINES
            yield [title, *self._run(transcript, marked=case.verdict is Verdict.WA, most=most)]
        yield self._stderr(
            transcript.stderr, _("Errors and debug output of {name}", name=case.name)
        )

    def _feedback(self, feedback: Feedback) -> Iterator[Paragraph]:
        _ = self.words
        wording, example = _.wording(feedback), feedback.counterexample
        if example:
            title = _.example_title(feedback, searched=bool(self.result.max_score))
            most = _FEW_LINES if feedback.growth else _MOST_LINES
            yield [paint(title, bold=True), *self._run(example, marked=True, most=most)]
            yield self._stderr(example.stderr, _("Errors and debug output"))
        if picture := feedback.picture:
            drawing = text_picture.draw(picture, self._room - len(INDENT), _)
            caption = prose(picture.caption, self.width, INDENT) if picture.caption else []
            yield [*(INDENT + paint(line) for line in drawing), *caption]
        explanation = wording.explanation or (example.message if example else None)
        yield self._section(_("What went wrong"), explanation)
        yield self._growth(feedback)
        yield self._section(_("Likely mistake"), wording.mistake)
        yield self._section(_("Hint"), wording.hint)
        if example:
            yield self._replay(example)

    def _section(self, title: str, text: str | None) -> Paragraph:
        return [paint(title, bold=True), *prose(text, self.width, INDENT)] if text else []

    def _stderr(self, stderr: str, title: str) -> Paragraph:
        return [paint(title, bold=True), *quoted(stderr)] if stderr.strip() else []

    def _run(self, run: Transcript | Counterexample, *, marked: bool, most: int) -> Paragraph:
        _ = self.words
        expected, got = as_lines(run.expected), as_lines(run.got)
        if marked:
            expected, got = mark_differences(run.expected, run.got)
        columns = [
            self._column(_("Input"), shorten(as_lines(run.input), _MOST_INPUT_LINES)),
            self._column(_("Expected"), shorten(expected, most)),
            self._column(_("Your output"), shorten(got, most)),
        ]
        return side_by_side(columns, self._room)

    def _column(self, title: str, lines: list[Line]) -> list[str]:
        _ = self.words

        def show(line: Line) -> str:
            if line.skipped:
                return _("({count} more lines)", count=line.count)
            if line.fault:
                color = "green" if line.fault is Fault.MISSING else "red"
                return paint(f"{line.text}  <- {_(line.fault)}", color)
            return line.text

        return [paint(title, bold=True), *(list(map(show, lines)) or [_("(nothing)")])]

    def _growth(self, feedback: Feedback) -> Paragraph:
        _ = self.words
        if not feedback.growth:
            return []
        rows = [_header(feedback.size_label or _("Size"), _("Yours"), _("Reference"))]
        for timing in feedback.growth:
            yours = _("stopped") if timing.time_ms is None else units.duration(timing.time_ms)
            rows.append([str(timing.size), yours, units.duration(timing.reference_ms)])
        return [paint(_("Time against size"), bold=True), *table(rows, right=(0, 1, 2))]

    def _replay(self, example: Counterexample) -> Paragraph:
        _ = self.words
        save = save_command(example.input) or _("Save the input as {file}, then:", file=CASE_FILE)
        return [paint(_("Run it again"), bold=True), INDENT + save, INDENT + paint(self.replay)]

    @property
    def _room(self) -> int:
        return self.width or _USUAL_WIDTH


def _header(*titles: str) -> list[str]:
    return [paint(title, bold=True) for title in titles]
