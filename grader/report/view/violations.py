"""The rules that a submission breaks."""

from collections.abc import Iterator

from grader.locale import joined, msg
from grader.report.view.blocks import Entry, Explanation
from grader.result import Result


def violation_blocks(result: Result) -> Iterator[Explanation]:
    """One entry for each rule, with its places and what it costs."""
    entries = []
    for rule, penalty in dict.fromkeys((each.rule, each.penalty) for each in result.violations):
        title = msg("Broken rule: {rule} (no points)", rule=rule)
        if penalty is not None:
            title = msg("Broken rule: {rule} ({percent:g}% off)", rule=rule, percent=penalty)
        own = (each for each in result.violations if (each.rule, each.penalty) == (rule, penalty))
        entries.append(Entry(title, joined(" ", (each.message for each in own))))
    if entries:
        yield Explanation(tuple(entries), (), None)
