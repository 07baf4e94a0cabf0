"""A run beside what was expected of it, and what a failing submission is told."""

import functools
from collections.abc import Iterator

from grader.locale import msg
from grader.report.view import units
from grader.report.view.blocks import (
    Block,
    Comparison,
    Entry,
    Explanation,
    Growth,
    Pane,
    Quotation,
    Replay,
    Row,
    Table,
)
from grader.report.view.difference import (
    Fault,
    Line,
    as_lines,
    mark_answer,
    mark_differences,
    shorten,
)
from grader.report.view.fault import faulty_lines
from grader.report.view.replay import CASE_FILE, save_command
from grader.result import Counterexample, Feedback, Transcript
from grader.result.feedback import Answer, Timing

_MOST_INPUT_LINES = 200  # more than a counterexample can have
_MOST_LINES = 20
_FEW_LINES = 8  # where something else shows the fault better


def feedback_blocks(
    feedback: Feedback, replay: str | None = None, *, searched: bool = True, of_class: bool = False
) -> Iterator[Block]:
    """`of_class` is for a bug that several students share, which is titled with its mistake."""
    wording, example = feedback.wording, feedback.counterexample
    if example:
        # No smaller input is looked for when a program is only slow.
        smallest = searched and not feedback.growth
        yield Comparison(
            msg("Smallest failing input") if smallest else msg("A failing input"),
            panes(example, marked=True, brief=bool(feedback.growth), of_class=of_class),
            debug_output(example),
        )
    entries = [
        (msg("What went wrong"), wording.explanation or (example and example.message), False),
        (msg("Likely mistake"), None if of_class else wording.mistake, True),
        (msg("Hint"), wording.hint, False),
    ]
    yield Explanation(
        tuple(Entry(title, text, stressed) for title, text, stressed in entries if text),
        (feedback.picture, *feedback.more_pictures) if feedback.picture else (),
        _growth(feedback) if feedback.growth else None,
    )
    if feedback.fault:
        yield faulty_lines(feedback.fault, of_class=of_class)
    if example and replay:
        instruction = msg("Save the input as {file}, then:", file=CASE_FILE)
        yield Replay(msg("Run it again"), instruction, save_command(example.input), replay)


@functools.lru_cache(maxsize=512)  # much of a class fails in the same way
def panes(
    run: Transcript | Counterexample, *, marked: bool, brief: bool, of_class: bool = False
) -> tuple[Pane, ...]:
    most = _FEW_LINES if brief else _MOST_LINES
    copyable = run.input if isinstance(run, Counterexample) else ""
    if run.call and run.answer:
        return tuple(_call_panes(run.call, run.answer, copyable, most, of_class))
    expected, got = as_lines(run.expected), as_lines(run.got)
    if marked:
        expected, got = mark_differences(run.expected, run.got)
    return (
        Pane(msg("Input"), tuple(shorten(as_lines(run.input), _MOST_INPUT_LINES)), copyable),
        Pane(msg("Expected"), tuple(shorten(expected, most))),
        Pane(msg("Output") if of_class else msg("Your output"), tuple(shorten(got, most))),
    )


def _call_panes(
    call: str, answer: Answer, copyable: str, most: int, of_class: bool
) -> Iterator[Pane]:
    calls, (expected, got) = as_lines(call), mark_answer(answer)
    if answer.of_class:  # its calls stand beside their results, line by line
        calls = [
            Line(line.text, Fault.DIFFERS if at in answer.wrong else None)
            for at, line in enumerate(calls)
        ]
        most = _MOST_INPUT_LINES
    title = msg("Calls") if answer.of_class else msg("Call")
    yield Pane(title, tuple(shorten(calls, _MOST_INPUT_LINES)), copyable, not answer.of_class)
    titles = (
        msg("One right answer") if answer.one_of_many else msg("Expected"),
        msg("Answer") if of_class else msg("Your answer"),
    )
    if name := answer.changes:
        before = as_lines(answer.before or "")
        yield Pane(msg("{name} before the call", name=name), tuple(shorten(before, most)))
        after = msg("{name} after", name=name), msg("{name} after, yours", name=name)
        titles = msg("{name} after, expected", name=name), after[not of_class]
    yield Pane(titles[0], tuple(shorten(expected, most)))
    yield Pane(titles[1], tuple(shorten(got, most)), empty=msg("(no answer)"))


def debug_output(run: Transcript | Counterexample) -> Quotation | None:
    return Quotation(msg("Errors and debug output"), run.stderr) if run.stderr.strip() else None


def _growth(feedback: Feedback) -> Growth:
    def row(timing: Timing) -> Row:
        yours = msg("stopped") if timing.time_ms is None else units.duration(timing.time_ms)
        return Row((str(timing.size), yours, units.duration(timing.reference_ms)))

    header = (feedback.size_label or msg("Size"), msg("Yours"), msg("Reference"))
    table = Table(header, tuple(map(row, feedback.growth)), text_columns=0)
    return Growth(msg("Time against size"), feedback.growth, table)
