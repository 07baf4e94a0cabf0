"""The class as its instructor watches it. A reload works out only the students who have changed."""

import threading
from collections.abc import Sequence
from dataclasses import dataclass, replace

from sqlalchemy import func, select
from sqlalchemy.orm import Session

from grader.course.policy.assignment import Assignment
from grader.course.policy.grades import grade_class, held_below
from grader.course.policy.work import Student
from grader.feedback import group_bugs, suspicious_cases
from grader.result.classroom import ClassResult, StudentResult, Ungraded
from grader.web.courses.assignments import Coursework
from grader.web.courses.grades import grade
from grader.web.storage.marks import MarkRow
from grader.web.storage.tables import Mode, SubmissionRow, User


@dataclass(frozen=True)
class _Line:
    stamp: object
    student: StudentResult
    attention: tuple[Ungraded, ...]


class Scoreboard:
    """Remembers the assignment that was looked at last."""

    def __init__(self) -> None:
        self._of: tuple[int, Assignment] | None = None
        self._lines: dict[int, _Line] = {}
        self._updating = threading.Lock()

    def read(self, db: Session, coursework: Coursework, users: Sequence[User]) -> ClassResult:
        with self._updating:
            self._update(db, coursework, users)
            lines = [self._lines[user.id] for user in users]
        roll = [Student(user.login, user.name, aliases=tuple(user.aliases)) for user in users]
        blank = grade_class(coursework.assignment, roll)
        results = [(line.student.id, result) for line in lines for result in line.student.results]
        return replace(
            blank,
            students=tuple(line.student for line in lines),
            attention=tuple(item for line in lines for item in line.attention),
            bugs=group_bugs(results),
            warnings=(
                *held_below(line.student for line in lines),
                *blank.warnings,
                *suspicious_cases(result for _, result in results),
            ),
        )

    def _update(self, db: Session, coursework: Coursework, users: Sequence[User]) -> None:
        if self._of != (coursework.id, coursework.assignment):
            self._of, self._lines = (coursework.id, coursework.assignment), {}
        # No submission is ever deleted and no version goes down, so each change raises this sum.
        version = SubmissionRow.version + 1 + func.coalesce(MarkRow.version, 0)
        changes = select(SubmissionRow.user_id, func.sum(version)).outerjoin(MarkRow)
        changes = changes.where(
            SubmissionRow.assignment_id == coursework.id, SubmissionRow.mode == Mode.SUBMIT
        )
        sums = dict(db.execute(changes.group_by(SubmissionRow.user_id)).all())
        stamps = {user.id: (user.name, user.ids, sums.get(user.id)) for user in users}
        fresh = {id for id, line in self._lines.items() if line.stamp == stamps.get(id)}
        if stale := [user for user in users if user.id not in fresh]:
            graded = grade(db, coursework, stale).in_full(db)
            for user, student in zip(stale, graded.students, strict=True):
                issues = graded.attention if student.score is None else ()
                own = tuple(item for item in issues if item.student == student.id)
                self._lines[user.id] = _Line(stamps[user.id], student, own)
