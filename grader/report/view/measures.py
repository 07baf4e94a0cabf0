"""A result's groups, cases, time and memory, in a few rows however many cases there are."""

from collections.abc import Iterator

from grader.locale import joined, msg, plural
from grader.report.view import units
from grader.report.view.blocks import Gauge, Measures, Points, Row, Table
from grader.result import CaseResult, GroupResult, Result, Verdict

_MOST_FAILURES = 10  # that are listed for one group


def measures(result: Result, points: Points) -> Measures:
    return Measures(_groups_table(result, points) if result.max_score else None, _gauges(result))


def cases_table(result: Result) -> Table:
    """In each group, one row for all the cases that passed and one for each that failed."""
    rows: list[Row] = []
    for group in dict.fromkeys(case.group for case in result.cases):
        rows += _case_rows(result, [case for case in result.cases if case.group == group])
    return Table((msg("Case"), msg("Verdict"), msg("Time"), msg("Memory")), tuple(rows))


def _groups_table(result: Result, points: Points) -> Table:
    """The groups' points are scaled to what the exercise is worth."""
    scale = points.most / result.max_score
    failures = [case for case in result.cases if case.verdict is not Verdict.AC]

    def row(group: GroupResult) -> Row:
        earned = Points(group.score * scale, group.max_score * scale)
        shown = earned if earned.most and points.score is not None else ""
        if group.verdict is None:
            note = msg("a group that it requires failed")
            return Row((group.name, msg("not run"), "", shown), note)
        failed = [case for case in failures if case.group == group.name]
        passed = Points(group.passed, group.total)
        return Row((group.name, group.verdict, passed, shown), _group_note(group, failed))

    header = (msg("Group"), msg("Verdict"), msg("Passed"), msg("Points"))
    return Table(header, tuple(map(row, result.groups)))


def _group_note(group: GroupResult, failed: list[CaseResult]) -> str:
    """Without it, 0/10 would read as ten failures where only one case ran."""
    skipped = group.total - group.passed - len(failed)
    not_run = plural("{n} case not run", "{n} cases not run", skipped)
    if not failed:
        return not_run if skipped > 0 else ""
    if len(failed) > 1:
        note = msg("{count} failed, first {name}", count=len(failed), name=failed[0].name)
    elif skipped > 0:
        note = msg("stopped at {name}", name=failed[0].name)
    else:
        note = msg("failed on {name}", name=failed[0].name)
    return joined(msg("; "), [note, not_run]) if skipped > 0 else note


def _case_rows(result: Result, cases: list[CaseResult]) -> Iterator[Row]:
    def row(name: str, among: list[CaseResult], note: str = "") -> Row:
        time = units.duration(max(case.time_ms for case in among))
        memory = units.memory(max(case.memory_kib for case in among))
        return Row((name, among[0].verdict, time, memory), note)

    passed = [case for case in cases if case.verdict is Verdict.AC]
    failed = [case for case in cases if case.verdict is not Verdict.AC]
    if len(passed) > 1:
        name = msg("{group}: {count} cases", count=len(passed), group=passed[0].group)
        slowest = max(passed, key=lambda case: case.time_ms)
        yield row(name, passed, msg("the slowest is {name}", name=slowest.name))
    elif passed:
        yield row(passed[0].name, passed)
    first = result.first_failure if failed else None
    for case in failed[:_MOST_FAILURES]:
        yield row(case.name, [case], result.message if case is first else case.message)
    if rest := len(failed[_MOST_FAILURES:]):
        yield Row((plural("{n} more case failed", "{n} more cases failed", rest), "", "", ""))


def _gauges(result: Result) -> tuple[Gauge, ...]:
    def gauge(name: str, used: str, limit: str, percent: float, exceeded: bool) -> Gauge:
        # A run is stopped soon after a limit, so its figure says little of what it needed.
        if exceeded:
            return Gauge(name, msg("over the limit of {limit}", limit=limit), 100, exceeded)
        return Gauge(name, msg("{used} of {limit}", used=used, limit=limit), percent, exceeded)

    return (
        gauge(
            msg("Time"),
            units.duration(result.time_ms),
            units.duration(result.time_limit_ms),
            units.percent(result.time_ms, result.time_limit_ms),
            result.time_ms > result.time_limit_ms,
        ),
        gauge(
            msg("Memory"),
            units.memory(result.memory_kib),
            units.memory(result.memory_limit_kib),
            units.percent(result.memory_kib, result.memory_limit_kib),
            any(group.verdict is Verdict.MLE for group in result.groups),
        ),
    )
