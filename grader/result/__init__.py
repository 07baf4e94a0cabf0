"""The immutable results that feed the terminal, JSON, HTML and every export."""

from grader.result.feedback import Counterexample, Feedback
from grader.result.storage import from_json, to_json
from grader.result.submission import (
    CaseResult,
    GroupResult,
    Result,
    Scope,
    Style,
    Transcript,
    points,
)
from grader.result.verdict import Verdict
from grader.result.visibility import FeedbackLevel, HintLevel, for_student

__all__ = [
    "CaseResult",
    "Counterexample",
    "Feedback",
    "FeedbackLevel",
    "GroupResult",
    "HintLevel",
    "Result",
    "Scope",
    "Style",
    "Transcript",
    "Verdict",
    "for_student",
    "from_json",
    "points",
    "to_json",
]
