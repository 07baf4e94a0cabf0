"""One student's attempts at an assignment, and the points that each of them is worth."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from sqlalchemy.orm import Session

from grader.course.policy.student_grade import StudentGrade
from grader.locale import joined, msg
from grader.result.classroom import ExerciseScore
from grader.web.courses.assignments import Coursework
from grader.web.courses.grades import as_student, attempts_of
from grader.web.storage.tables import EarlierScore, SubmissionRow, User


@dataclass(frozen=True)
class AttemptPoints:
    """After the exercise's weight and lateness. The attempt that counts has any override too."""

    score: float | None
    max_score: float
    counts: bool
    reason: str


@dataclass(frozen=True)
class HistoryEntry:
    submission: SubmissionRow
    number: int  # among the attempts at its exercise, from 1
    points: AttemptPoints | None  # None until it is judged, or if its exercise was removed
    sender: User | None = None  # if it was a teammate
    late: bool = False
    worth: float = 0  # if it were right, after lateness
    # Its points before each regrade, the oldest first.
    earlier: tuple[EarlierScore, ...] = ()


def history_of(
    db: Session, coursework: Coursework, user: User, rows: Sequence[SubmissionRow] | None = None
) -> dict[int, HistoryEntry]:
    """By submission id, the oldest first. `rows` are the attempts, if they were read already."""
    rows = attempts_of(db, coursework, [user])[user.id] if rows is None else rows
    seen: Counter[str] = Counter()
    history = {}
    for row in rows:
        seen[row.problem] += 1
        sender = None if row.user_id == user.id else db.get(User, row.user_id)
        history[row.id] = HistoryEntry(row, seen[row.problem], None, sender)

    judged = [row for row in rows if row.verdict]
    student = as_student(user, judged)
    assignment = coursework.assignment.automatic()  # marks by hand have a page of their own
    grade = StudentGrade(assignment, student, each_exercise=True)
    by_rules = (
        StudentGrade(replace(assignment, overrides={}), student, True) if grade.overrides else grade
    )
    counted = {score.problem: score for score in grade.result().scores}
    for row, attempt in zip(judged, student.attempts, strict=True):
        if (final := counted.get(row.problem)) and final.attempt:
            scored = by_rules.score(attempt, [row.problem])
            counting = history[judged[final.attempt - 1].id]
            counts, weight = counting.submission is row, grade.weights[row.problem]
            score = final if counts else scored.scores[row.problem]
            reasons = [*_reasons(score, weight, scored.late.note)]
            if not counts:
                reasons.append(msg("Attempt {number} counts instead.", number=counting.number))
            points = AttemptPoints(score.score, weight, counts, joined(" ", reasons))
            worth = weight * (1 - scored.late.percent / 100)
            earlier = tuple(
                replace(old, score=worth * old.score / (old.max_score or 1), max_score=weight)
                for old in row.earlier_scores
            )
            history[row.id] = replace(
                history[row.id],
                points=points,
                late=scored.late.days > 0,
                worth=worth,
                earlier=earlier,
            )
    return history


def _reasons(score: ExerciseScore, weight: float, lateness: str) -> Iterator[str]:
    if score.earned not in (None, score.score):
        yield msg("The code earned {earned} of {most} points.", earned=score.earned, most=weight)
    if score.override is not None:
        yield msg("The instructor set the score: {reason}", reason=score.override)
    elif lateness:
        yield lateness
    if score.adjustment or score.excused:
        yield replace(score, earned=None, override=None, late_percent=0).explanation
