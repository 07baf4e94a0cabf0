"""Stored marks as the policy takes them. This is the one place that withholds unreleased ones."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace

from sqlalchemy import select
from sqlalchemy.orm import Session

from grader.course.policy.assignment import Assignment
from grader.course.policy.work import Outcome, Student
from grader.locale import plural
from grader.result import points
from grader.result.marks import LineComment, Mark
from grader.web.courses.assignments import Coursework
from grader.web.storage.marks import MarkingSettings, MarkRow

_IDS_IN_A_QUERY = 500


def settings_of(db: Session, assignment_id: int) -> MarkingSettings:
    """One that was never stored still has to be added, for a change to last."""
    return db.get(MarkingSettings, assignment_id) or MarkingSettings(assignment_id=assignment_id)


def mark_rows(db: Session, submissions: Collection[int]) -> dict[int, MarkRow]:
    ids = sorted(submissions)
    rows: dict[int, MarkRow] = {}
    for start in range(0, len(ids), _IDS_IN_A_QUERY):
        some = MarkRow.submission_id.in_(ids[start : start + _IDS_IN_A_QUERY])
        rows |= {row.submission_id: row for row in db.scalars(select(MarkRow).where(some))}
    return rows


def as_mark(row: MarkRow, problem: str, sha256: str) -> Mark:
    return Mark(
        problem=problem,
        sha256=sha256,
        submission=row.submission_id,
        items=tuple(row.items),
        adjustment=points(row.adjustment),
        comment=row.comment,
        lines=tuple(LineComment(*each) for each in row.lines),
    )


def with_marks(
    db: Session, coursework: Coursework, given: Iterable[Student], *, final: bool, unreleased: bool
) -> tuple[Assignment, list[Student]]:
    """What to grade, and by which rules. `unreleased` is for what only the staff sees.

    Before the release, others get the automatic points alone or, as a `final` grade, none.
    """
    assignment, students = coursework.assignment, list(given)
    if not assignment.rubrics:
        return assignment, students
    if not (unreleased or settings_of(db, coursework.id).released):
        if final:
            return assignment, students
        note = plural(
            "{n} more point is given by hand. The marks are not released yet.",
            "{n} more points are given by hand. The marks are not released yet.",
            more := points(sum(rubric.points for rubric in assignment.rubrics.values())),
        )
        noted = [replace(each, notes=(*each.notes, note)) for each in students]
        return assignment.automatic(), noted if more else students

    def outcomes(student: Student) -> list[Outcome]:
        sent = (outcome for attempt in student.attempts for outcome in attempt.outcomes)
        return [each for each in sent if each.problem in assignment.rubrics]

    rows = mark_rows(db, {each.submission or 0 for one in students for each in outcomes(one)})

    def marks(student: Student) -> Iterator[Mark]:
        for each in outcomes(student):
            if (row := rows.get(each.submission or 0)) and row.finished:
                yield as_mark(row, each.problem, each.sha256)

    return assignment, [replace(each, marks=tuple(marks(each))) for each in students]
