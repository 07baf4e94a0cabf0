"""The rules that a submission breaks."""

from collections.abc import Iterator
from typing import NamedTuple

from grader.locale import clauses, msg
from grader.report.view.blocks import Entry, Explanation
from grader.result import Result


class Marked(NamedTuple):
    file: str
    lines: tuple[int, ...]


def violation_blocks(result: Result) -> Iterator[Explanation]:
    """One entry for each rule, with what it costs and its places."""
    places: dict[tuple[str, float | None, str], list[str]] = {}
    for each in result.violations:
        places.setdefault((each.rule, each.penalty, each.message), []).append(each.place)
    entries = []
    for (rule, penalty, message), own in places.items():
        title = msg("Broken rule: {rule} (no points)", rule=rule)
        if penalty is not None:
            title = msg("Broken rule: {rule} ({percent:g}% off)", rule=rule, percent=penalty)
        entries.append(Entry(title, msg("{why} See {places}.", why=message, places=clauses(own))))
    if entries:
        yield Explanation(tuple(entries), (), None)


def violation_marks(result: Result) -> list[Marked]:
    """For the listing of a project's files."""
    return [
        Marked(file, tuple(each.line for each in result.violations if each.file == file))
        for file in dict.fromkeys(each.file for each in result.violations)
    ]
