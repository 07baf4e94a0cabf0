"""The result of grading a class: what `results.json` holds and the reports show."""

from dataclasses import dataclass
from enum import StrEnum

from grader.result.feedback import BugGroup
from grader.result.submission import SCHEMA, Result
from grader.result.visibility import FeedbackLevel


class Status(StrEnum):
    GRADED = "graded"
    NOT_SUBMITTED = "not_submitted"
    ATTENTION = "attention"


@dataclass(frozen=True)
class Exercise:
    id: str
    title: str
    max_score: float  # its weight in the total


@dataclass(frozen=True)
class ExerciseScore:
    """What one exercise adds to a student's total, after its weight and any override."""

    problem: str
    score: float | None


@dataclass(frozen=True, kw_only=True)
class StudentResult:
    id: str
    name: str
    status: Status
    score: float | None  # None with a judge error or under attention
    max_score: float
    results: tuple[Result, ...] = ()
    scores: tuple[ExerciseScore, ...] = ()  # one for each exercise of the class, in its order
    notes: tuple[str, ...] = ()  # for the student too: the attempt taken, lateness, packaging
    roster_id: str | None = None  # of the row in the roster or gradebook that was matched


@dataclass(frozen=True)
class Ungraded:
    path: str
    reason: str
    student: str | None = None  # the id, where it is known


@dataclass(frozen=True)
class GradeChange:
    student: str
    before: float | None
    after: float | None


@dataclass(frozen=True)
class Copy:
    student: str
    file: str
    sha256: str
    lines: tuple[int, ...]  # those that match the other file, from 1


@dataclass(frozen=True)
class SimilarPair:
    problem: str
    similarity: float  # 0 to 1
    first: Copy
    second: Copy


@dataclass(frozen=True, kw_only=True)
class ClassResult:
    schema: int = SCHEMA
    title: str
    exercises: tuple[Exercise, ...]
    students: tuple[StudentResult, ...]
    attention: tuple[Ungraded, ...] = ()  # needs a person
    set_aside: tuple[Ungraded, ...] = ()  # needs nobody
    warnings: tuple[str, ...] = ()
    feedback_level: FeedbackLevel = FeedbackLevel.FULL  # of the students' pages
    bugs: tuple[BugGroup, ...] = ()
    similar: tuple[SimilarPair, ...] = ()
    changes: tuple[GradeChange, ...] = ()  # since the last batch into the same folder
