"""What a student is shown of a mark."""

from collections.abc import Iterator
from typing import NamedTuple

from grader.locale import msg
from grader.report.view.blocks import Points
from grader.report.view.fault import SourceLine
from grader.result import points
from grader.result.classroom import ExerciseScore
from grader.result.marks import HandScore, Mark
from grader.source import Source

_LINES_BEFORE = 2


class ShownComment(NamedTuple):
    place: str
    lines: list[SourceLine]  # empty where the work has no such line
    text: str


def automatic_points(counted: ExerciseScore, most: float) -> Points:
    """The part of an exercise's points that its groups of cases share."""
    if counted.by_hand is None:
        return Points(counted.score, most)
    return Points(counted.earned, points(most - counted.by_hand.max_score))


def mark_entries(by_hand: HandScore) -> Iterator[tuple[str, str]]:
    """The sum that gives the score: each amount, and what it is for."""
    adjustment = by_hand.mark.adjustment if by_hand.mark else 0
    if by_hand.start:
        yield str(by_hand.start), msg("To start with")
    yield from ((f"{item.points:+}", item.text) for item in by_hand.items)
    if adjustment:
        yield f"{adjustment:+}", msg("The marker's adjustment")


def shown_comments(mark: Mark, source: Source | None = None) -> Iterator[ShownComment]:
    for comment in sorted(mark.lines, key=lambda each: (each.file, each.line)):
        files = list(source.files) if source else []
        if len(files) > 1:  # a person may leave out the folders
            named = [each for each in files if f"/{each.name}".endswith(f"/{comment.file}")]
            files = [each for each in named if each.name == comment.file] or named
        text = files[0].text.split("\n") if len(files) == 1 else []
        shown = range(max(comment.line - _LINES_BEFORE, 1), comment.line + 1)
        lines = [
            SourceLine(str(n), text[n - 1], n == comment.line) for n in shown if n <= len(text)
        ]
        place = msg("Line {number}", number=comment.line)
        if comment.file:
            place = msg("{file}, line {number}", file=comment.file, number=comment.line)
        yield ShownComment(place, lines if comment.line <= len(text) else [], comment.text)
