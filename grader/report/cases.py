"""The cases of a result, as its page shows them."""

import re
from collections.abc import Iterable
from html import escape

from markupsafe import Markup

from grader.report.units import duration, memory
from grader.result import CaseResult, Result, Verdict
from grader.text import printable


def samples_to_show(result: Result) -> tuple[CaseResult | None, list[CaseResult]]:
    """The one to lead with where no counterexample does, and the others that say something."""
    trial_run = not result.max_score or len(result.cases) == 1
    samples = [
        case
        for case in result.cases
        if case.transcript
        and (trial_run or case.verdict is not Verdict.AC or case.transcript.stderr)
    ]
    if result.feedback and result.feedback.counterexample:
        return None, samples
    failing = [case for case in samples if case.verdict is not Verdict.AC]
    leading = next(iter(failing or (samples if trial_run else [])), None)
    return leading, [case for case in samples if case is not leading]


def crash_lines(result: Result) -> tuple[int, ...]:
    """The line of the source that a run-time error's message names, if it names one."""
    named = re.search(r" at line (\d{1,7})\b", result.message)
    return (int(named[1]),) if named and result.verdict is Verdict.RE else ()


def case_rows(cases: Iterable[CaseResult]) -> Markup:
    """A class has so many of these that a template would take most of the time."""
    return Markup("".join(map(_row, cases)))


def _row(case: CaseResult) -> str:
    name = escape(printable(case.name))
    if case.message:
        name += f'<br><span class="muted">{escape(printable(case.message))}</span>'
    return (
        f'<tr><td>{name}<td><span class="badge {case.verdict}">{case.verdict}</span>'
        f'<td class="number">{duration(case.time_ms)}<td class="number">{memory(case.memory_kib)}\n'
    )
