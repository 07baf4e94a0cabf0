"""The one place that decides how much of a result a student sees.

The judge never puts more into a result than the level `full` allows.
"""

from dataclasses import replace
from enum import StrEnum

from grader.result.submission import Result
from grader.result.verdict import Verdict


class FeedbackLevel(StrEnum):
    FULL = "full"
    SAMPLES = "samples"
    NONE = "none"


def for_student(result: Result, level: FeedbackLevel) -> Result:
    if level is FeedbackLevel.FULL:
        return result
    failure = result.first_failure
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
        )
    cases = tuple(case if case.transcript else replace(case, message="") for case in result.cases)
    message = result.message
    if result.verdict is Verdict.JE:
        message = result.verdict.words
    elif failure and not failure.transcript:
        message = f"{result.verdict.words} on a hidden case"
    return replace(result, message=message, cases=cases, feedback=None)
