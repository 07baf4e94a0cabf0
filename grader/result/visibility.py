"""The one place that decides how much of a result a student sees.

The judge never puts more into a result than the level `full` with hints at `fix` allows.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from enum import StrEnum

from grader.locale import msg
from grader.result.submission import CaseResult, Result
from grader.result.verdict import Verdict


class FeedbackLevel(StrEnum):
    FULL = "full"
    SAMPLES = "samples"
    NONE = "none"


class HintLevel(StrEnum):
    """How much a student is told of the faulty line, at the feedback level `full`."""

    NONE = "none"
    LINE = "line"
    FIX = "fix"


def for_student(result: Result, level: FeedbackLevel, hints: HintLevel = HintLevel.LINE) -> Result:
    if level is FeedbackLevel.FULL:
        return _with_hints(result, hints)
    result, failure = replace(result, trace=None), result.first_failure
    if result.verdict is Verdict.CE:
        return replace(result, feedback=None)
    if level is FeedbackLevel.NONE:
        return replace(
            result,
            message=result.verdict.words,
            cases=(),
            groups=(),
            feedback=None,
            time_ms=0,
            memory_kib=0,
            near_time_limit=False,
        )
    message = result.message
    if result.verdict is Verdict.JE:
        message = result.verdict.words
    elif failure and not failure.transcript:
        message = msg("{verdict} on a hidden case", verdict=result.verdict.words)
    return replace(result, message=message, cases=tuple(_anonymous(result.cases)), feedback=None)


def _with_hints(result: Result, hints: HintLevel) -> Result:
    feedback = result.feedback
    if hints is HintLevel.FIX or feedback is None or feedback.fault is None:
        return result
    fault = replace(feedback.fault, fixed_source=None, diff=None)
    return replace(
        result, feedback=replace(feedback, fault=fault if hints is HintLevel.LINE else None)
    )


def _anonymous(cases: Iterable[CaseResult]) -> Iterator[CaseResult]:
    """Hidden cases by number, for a name such as `empty-grid` would tell what is in one."""
    seen: Counter[str] = Counter()
    for case in cases:
        seen[case.group] += 1
        name = f"{case.group}-{seen[case.group]}"
        yield case if case.transcript else replace(case, name=name, message="")
