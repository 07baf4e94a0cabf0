"""Grades from stored submissions, by the same policy as a batch."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from sqlalchemy import select
from sqlalchemy.orm import InstrumentedAttribute, Session

from grader.course.policy import grade_class
from grader.course.work import Attempt, Student
from grader.result import Result, Style, Verdict, from_json
from grader.result.classroom import ClassResult, StudentResult
from grader.sandbox import Isolation
from grader.source import Source
from grader.web.library import Coursework
from grader.web.tables import Mode, Role, Submission, User

_IDS_IN_A_QUERY = 500


@dataclass(frozen=True)
class Grades:
    """Its results hold a verdict and a score alone, which spares reading every attempt whole."""

    outline: ClassResult
    users: Sequence[User]  # in the order of its students
    counting: dict[tuple[str, str], int]  # the submission that counts, by student and exercise

    def in_full(self, db: Session) -> ClassResult:
        stored = dict(self._read(db, Submission.result))

        def whole(student: StudentResult, outline: Result) -> Result:
            text = stored[self.counting[student.id, outline.problem]]
            if outline.verdict is Verdict.JE or text is None:
                return outline
            return replace(from_json(Result, text), file=outline.file)

        students = tuple(
            replace(student, results=tuple(whole(student, each) for each in student.results))
            for student in self.outline.students
        )
        return replace(self.outline, students=students)

    def sources(self, db: Session) -> dict[str, Source]:
        """By SHA-256."""
        rows = self._read(db, Submission.file, Submission.source)
        return {source.sha256: source for source in (Source(*row[1:]) for row in rows)}

    def _read(self, db: Session, *columns: InstrumentedAttribute[Any]) -> Iterator[Any]:
        ids = sorted(self.counting.values())
        for start in range(0, len(ids), _IDS_IN_A_QUERY):
            some = Submission.id.in_(ids[start : start + _IDS_IN_A_QUERY])
            yield from map(tuple, db.execute(select(Submission.id, *columns).where(some)))


def students(db: Session) -> Sequence[User]:
    enrolled = select(User).where(User.role == Role.STUDENT, User.active)
    return db.scalars(enrolled.order_by(User.id)).all()


def grade(
    db: Session,
    coursework: Coursework,
    isolation: Isolation,
    users: Sequence[User],
    *,
    final: bool = False,
) -> Grades:
    """Work still to be judged is left out or, in `final` grades, puts its student on hold."""
    logins = {user.id: user.login for user in users}
    query = select(Submission).where(
        Submission.assignment_id == coursework.id,
        Submission.mode == Mode.SUBMIT,
        Submission.user_id.in_(logins),
    )
    attempts: dict[int, list[Attempt]] = defaultdict(list)
    origins: dict[int, int] = {}  # by the identity of an outline, since two can be equal
    for submission in db.scalars(query.order_by(Submission.id)):
        if final or submission.verdict:
            outline = _outline(submission, logins[submission.user_id], isolation, final)
            origins[id(outline)] = submission.id
            attempt = Attempt(results=(outline,), time=submission.submitted_at)
            attempts[submission.user_id].append(attempt)
    graded = grade_class(
        coursework.assignment,
        [Student(u.login, u.name, tuple(attempts[u.id]), tuple(u.aliases)) for u in users],
        each_exercise=True,
    )
    counting = {
        (student.id, result.problem): origins[id(result)]
        for student in graded.students
        for result in student.results
    }
    return Grades(graded, users, counting)


def _outline(submission: Submission, login: str, isolation: Isolation, final: bool) -> Result:
    held = final and submission.pending
    return Result(
        problem=submission.problem,
        language="",
        style=submission.style or Style.PROGRAM,
        verdict=Verdict.JE if held else submission.verdict or Verdict.JE,
        score=None if held else submission.score,
        max_score=submission.max_score or 0,
        isolation=isolation,
        message="it is still waiting to be judged" if held else submission.error or "",
        file=f"{login}/{submission.file}",
        sha256=submission.sha256,
    )
