"""Judging submissions again, and what that did to the grades."""

from collections.abc import Sequence

from sqlalchemy import ColumnElement, case, select, true, update
from sqlalchemy.orm import Session

from grader.result.classroom import StudentResult
from grader.web.courses.assignments import Coursework
from grader.web.courses.grades import grade
from grader.web.storage.tables import Mode, SubmissionRow, User, now


def regrade(db: Session, *which: ColumnElement[bool], fresh: bool = False) -> None:
    """Makes submissions due again. Each keeps its result until the new one is stored."""
    # A second regrade keeps the scores from before the first, so a double click hides no change.
    first = SubmissionRow.previous_verdict.is_(None)
    previous = {
        kept: case((first, current), else_=kept)
        for kept, current in (
            (SubmissionRow.previous_verdict, SubmissionRow.verdict),
            (SubmissionRow.previous_score, SubmissionRow.score),
            (SubmissionRow.previous_max_score, SubmissionRow.max_score),
        )
    }
    due = update(SubmissionRow).where(SubmissionRow.mode == Mode.SUBMIT, *which).values(previous)
    db.execute(
        due.values(
            due_at=now(),
            failures=0,
            version=SubmissionRow.version + 1,
            fresh=true() if fresh else SubmissionRow.fresh,
        )
    )


def moved_grades(
    db: Session, coursework: Coursework, users: Sequence[User]
) -> list[tuple[StudentResult, StudentResult]] | None:
    """Before and after the regrades not yet dismissed; None if there are no such regrades."""
    changed = SubmissionRow.previous_score.is_distinct_from(SubmissionRow.score) | (
        SubmissionRow.previous_max_score.is_distinct_from(SubmissionRow.max_score)
    )
    regraded = db.execute(select(SubmissionRow.user_id, changed).where(*_done(coursework.id))).all()
    if not regraded:
        return None
    ids = {id for id, differs in regraded if differs}
    users = [user for user in users if user.id in ids]
    before = grade(db, coursework, users, before_regrade=True).outline.students
    after = grade(db, coursework, users).outline.students
    return [(old, new) for old, new in zip(before, after, strict=True) if old.score != new.score]


def dismiss_moved_grades(db: Session, assignment: int) -> None:
    db.execute(update(SubmissionRow).where(*_done(assignment)).values(previous_verdict=None))


def _done(assignment: int) -> tuple[ColumnElement[bool], ...]:
    return (
        SubmissionRow.assignment_id == assignment,
        SubmissionRow.previous_verdict.is_not(None),
        SubmissionRow.due_at.is_(None),
    )
