"""Grades from stored submissions, by the same policy as a batch."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from sqlalchemy import select
from sqlalchemy.orm import InstrumentedAttribute, Session

from grader.course.policy.grades import grade_class
from grader.course.policy.work import Attempt, Outcome, Student
from grader.locale import msg
from grader.result import Result, Verdict, from_json
from grader.result.classroom import ClassResult, StudentResult
from grader.source import Source
from grader.web.courses.assignments import Coursework
from grader.web.storage.tables import Mode, SubmissionRow, User

_IDS_IN_A_QUERY = 500


@dataclass(frozen=True)
class Grades:
    outline: ClassResult  # scores and verdicts without the results, which are slow to read
    users: Sequence[User]  # in the order of its students
    counting: dict[tuple[str, str], int]  # the submission that counts, by student and exercise

    def in_full(self, db: Session) -> ClassResult:
        stored = dict(self._read(db, SubmissionRow.result))

        def results(student: StudentResult) -> Iterator[Result]:
            for score in student.scores:
                if text := stored.get(self.counting.get((student.id, score.problem))):
                    result = from_json(Result, text)
                    if result.verdict is score.verdict:  # not one that awaits a regrade
                        yield replace(result, file=f"{student.id}/{score.file_name}")

        students = (replace(each, results=tuple(results(each))) for each in self.outline.students)
        return replace(self.outline, students=tuple(students))

    def sources(self, db: Session) -> dict[str, Source]:
        """By SHA-256."""
        rows = self._read(db, SubmissionRow.file, SubmissionRow.source)
        return {source.sha256: source for source in (Source(*row[1:]) for row in rows)}

    def _read(self, db: Session, *columns: InstrumentedAttribute[Any]) -> Iterator[Any]:
        ids = sorted(self.counting.values())
        for start in range(0, len(ids), _IDS_IN_A_QUERY):
            some = SubmissionRow.id.in_(ids[start : start + _IDS_IN_A_QUERY])
            yield from map(tuple, db.execute(select(SubmissionRow.id, *columns).where(some)))


def attempts_of(
    db: Session, coursework: Coursework, users: Sequence[User]
) -> dict[int, list[SubmissionRow]]:
    """By user, the oldest first."""
    query = select(SubmissionRow).where(
        SubmissionRow.assignment_id == coursework.id,
        SubmissionRow.mode == Mode.SUBMIT,
        SubmissionRow.user_id.in_(user.id for user in users),
    )
    rows: dict[int, list[SubmissionRow]] = defaultdict(list)
    for row in db.scalars(query.order_by(SubmissionRow.id)):
        rows[row.user_id].append(row)
    return rows


def grade(
    db: Session,
    coursework: Coursework,
    users: Sequence[User],
    *,
    final: bool = False,
    before_regrade: bool = False,
    previewed: bool = False,
) -> Grades:
    """Work still to be judged is left out or, in `final` grades, puts its student on hold."""
    sent = attempts_of(db, coursework, users)
    rows = {user.id: [row for row in sent[user.id] if final or row.verdict] for user in users}
    graded = grade_class(
        coursework.assignment,
        (as_student(user, rows[user.id], final, before_regrade, previewed) for user in users),
        each_exercise=True,
    )
    counting = {
        (user.login, score.problem): rows[user.id][score.attempt - 1].id
        for user, each in zip(users, graded.students, strict=True)
        for score in each.scores
        if score.attempt
    }
    return Grades(graded, users, counting)


def near_time_limit(
    db: Session, coursework: Coursework, users: Sequence[User]
) -> list[tuple[str, str]]:
    """The students and exercises where a quieter machine might have given a better grade."""
    flagged = select(SubmissionRow.id, SubmissionRow.user_id, SubmissionRow.problem).where(
        SubmissionRow.assignment_id == coursework.id,
        SubmissionRow.mode == Mode.SUBMIT,
        SubmissionRow.near_time_limit,
    )
    rows = db.execute(flagged.order_by(SubmissionRow.id)).all()
    ids = {row.user_id for row in rows}
    concerned = {user.id: user for user in users if user.id in ids}
    grades = grade(db, coursework, list(concerned.values()))
    accepted = {
        (student.id, score.problem)
        for student in grades.outline.students
        for score in student.scores
        if score.verdict is Verdict.AC and not score.late_percent
    }
    found = []
    for id, user_id, problem in rows:
        key = (concerned[user_id].login if user_id in concerned else "", problem)
        # Where the best attempt counts, one that does not count might become the best.
        might_count = coursework.assignment.best_attempt and key not in accepted
        if key in grades.counting and (might_count or grades.counting[key] == id):
            found.append(key)
    return list(dict.fromkeys(found))


def as_student(
    user: User,
    rows: Sequence[SubmissionRow],
    final: bool = False,
    before_regrade: bool = False,
    previewed: bool = False,
) -> Student:
    """The policy's input, with one attempt for each row."""

    def attempt(row: SubmissionRow) -> Attempt:
        verdict, score, most, error = row.verdict, row.score, row.max_score, row.error
        if final and row.pending:
            verdict, score, error = None, None, msg("it is still waiting to be judged")
        elif before_regrade and row.previous_verdict:
            verdict, score, most = row.previous_verdict, row.previous_score, row.previous_max_score
        elif previewed and (new := row.preview) and new["score"] is not None:
            verdict, score, most = Verdict(new["verdict"]), new["score"], new["max_score"]
        outcome = Outcome(
            problem=row.problem,
            path=f"{user.login}/{row.file}",
            file_name=row.file,
            verdict=verdict or Verdict.JE,
            score=score,
            max_score=most or 0,
            error=error or "",
        )
        return Attempt(outcomes=(outcome,), time=row.submitted_at)

    return Student(user.login, user.name, tuple(map(attempt, rows)), tuple(user.aliases))
