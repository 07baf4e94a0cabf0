"""The visible unit tests that failed."""

from collections.abc import Iterator

from grader.locale import msg, plural
from grader.report.view.blocks import Block, Comparison, Measures, Pane, Row, Table
from grader.report.view.difference import as_lines, shorten
from grader.report.view.feedback import debug_output
from grader.result import CaseResult, Result, Verdict

_SHOWN_WHOLE = 3
_MOST_ROWS = 20
_MOST_LINES = 30


def suite_blocks(result: Result) -> Iterator[Block]:
    """The first few different failures whole, and a row for each of the others."""
    failed = [case for case in result.cases if case.verdict is not Verdict.AC]
    distinct: dict[str, CaseResult] = {}
    for case in failed:
        if case.transcript and len(distinct) < _SHOWN_WHOLE:
            distinct.setdefault(case.message, case)
    yield from map(_whole, distinct.values())
    others = [case for case in failed if case not in distinct.values()]
    rows = [Row((case.name, case.verdict), case.message) for case in others[:_MOST_ROWS]]
    if rest := len(others[_MOST_ROWS:]):
        rows.append(Row((plural("{n} more case failed", "{n} more cases failed", rest), "")))
    if rows:
        title = msg("Other failed tests") if distinct else msg("Failed tests")
        yield Measures(Table((title, msg("Verdict")), tuple(rows)), ())


def _whole(case: CaseResult) -> Comparison:
    run = case.transcript
    assert run
    parts = ((msg("The test"), run.input), (msg("What went wrong"), run.got or case.message))
    panes = (
        Pane(title, tuple(shorten(as_lines(text), _MOST_LINES)), wide=True)
        for title, text in parts
        if text
    )
    title = msg("Case {name}", name=case.name)
    return Comparison(title, tuple(panes), debug_output(run), case.verdict)
