"""Grades from stored submissions, by the same policy as a batch."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from sqlalchemy import SQLColumnExpression, bindparam, select
from sqlalchemy.orm import Session

from grader.course.insights import add_insights
from grader.course.policy.grades import grade_class
from grader.course.policy.work import Attempt, Outcome, Student
from grader.languages import Languages
from grader.locale import msg
from grader.result import Result, Verdict, from_json
from grader.result.classroom import ClassResult, ExerciseScore, StudentResult
from grader.source import Source
from grader.web.courses.assignments import Coursework
from grader.web.courses.marks import with_marks
from grader.web.courses.teams import credits, with_teammates
from grader.web.storage.tables import Mode, SubmissionRow, User
from grader.web.storage.team_tables import Share

_IDS_IN_A_QUERY = 500
# Made once, since that takes longer than running it for one student.
_CREDITS = credits(*(bindparam(name, expanding=True) for name in ("assignments", "users")))
_ATTEMPTS = (
    select(_CREDITS.c.user_id, SubmissionRow)
    .join(_CREDITS, _CREDITS.c.id == SubmissionRow.id)
    .order_by(SubmissionRow.id)
)
_read_result = partial(from_json, Result)


@dataclass(frozen=True)
class Grades:
    outline: ClassResult  # scores and verdicts without the results, which are slow to read
    users: Sequence[User]  # in the order of its students
    counting: dict[tuple[str, str], int]  # the submission that counts, by student and exercise

    def in_full(self, db: Session, read: Callable[[str], Result] = _read_result) -> ClassResult:
        """A result's file is named by its sender, so that a team's is one file, as in a batch."""
        sender = select(User.login).where(User.id == SubmissionRow.user_id).scalar_subquery()
        stored = {id: rest for id, *rest in self._read(db, sender, SubmissionRow.result)}

        def results(student: StudentResult) -> Iterator[Result]:
            for score in student.scores:
                login, text = stored.get(self.counting.get((student.id, score.problem)), ("", ""))
                if text:
                    result = read(text)
                    if result.verdict is score.verdict:  # not one that awaits a regrade
                        yield replace(result, file=f"{login}/{score.file_name}")

        students = (replace(each, results=tuple(results(each))) for each in self.outline.students)
        return replace(self.outline, students=tuple(students))

    def with_insights(
        self,
        db: Session,
        coursework: Coursework,
        sources: Mapping[str, Source],
        languages: Languages,
    ) -> ClassResult:
        """Two files of one team are no pair, though they may count for different members."""
        graded = add_insights(self.in_full(db), coursework.assignment.problems, sources, languages)
        shares = select(Share.submission_id, Share.team).filter_by(assignment_id=coursework.id)
        sent_for = dict(db.execute(shares).all())
        team = {key: sent_for.get(id, id) for key, id in self.counting.items()}
        pairs = (
            pair
            for pair in graded.similar
            if team[pair.first.student, pair.problem] != team[pair.second.student, pair.problem]
        )
        return replace(graded, similar=tuple(pairs))

    def sources(self, db: Session) -> dict[str, Source]:
        """By SHA-256."""
        rows = self._read(db, SubmissionRow.file, SubmissionRow.source)
        return {source.sha256: source for source in (Source(*row[1:]) for row in rows)}

    def _read(self, db: Session, *columns: SQLColumnExpression[Any]) -> Iterator[Any]:
        ids = sorted(set(self.counting.values()))
        for start in range(0, len(ids), _IDS_IN_A_QUERY):
            some = SubmissionRow.id.in_(ids[start : start + _IDS_IN_A_QUERY])
            yield from map(tuple, db.execute(select(SubmissionRow.id, *columns).where(some)))


def attempts_of(
    db: Session, coursework: Coursework, users: Sequence[User]
) -> dict[int, list[SubmissionRow]]:
    """By user, the oldest first. Teammates have the same rows."""
    return attempts_in(db, [coursework], users)[coursework.id]


def attempts_in(
    db: Session, assignments: Sequence[Coursework], users: Sequence[User]
) -> dict[int, dict[int, list[SubmissionRow]]]:
    """`attempts_of` each assignment, by its id, in one query."""
    rows: dict[int, dict[int, list[SubmissionRow]]] = {a.id: defaultdict(list) for a in assignments}
    wanted = {"assignments": list(rows), "users": [user.id for user in users]}
    for user_id, row in db.execute(_ATTEMPTS, wanted):
        rows[row.assignment_id][user_id].append(row)
    return rows


def grade(
    db: Session,
    coursework: Coursework,
    users: Sequence[User],
    *,
    final: bool = False,
    before_regrade: bool = False,
    previewed: bool = False,
    unreleased: bool = False,
    sent: Mapping[int, Sequence[SubmissionRow]] | None = None,
) -> Grades:
    """Work still to be judged is left out or, in `final` grades, puts its student on hold.

    Marks count before their release only with `unreleased`, which is for the staff's eyes.
    `sent` stands in for `attempts_of`.
    """
    sent = attempts_of(db, coursework, users) if sent is None else sent
    rows = {user.id: [row for row in sent[user.id] if final or row.verdict] for user in users}
    given = (as_student(user, rows[user.id], final, before_regrade, previewed) for user in users)
    marked = with_marks(db, coursework, given, final=final, unreleased=unreleased)
    graded = grade_class(*marked, each_exercise=True)
    counting = {
        (user.login, score.problem): rows[user.id][score.attempt - 1].id
        for user, each in zip(users, graded.students, strict=True)
        for score in each.scores
        if score.attempt
    }
    return Grades(graded, users, counting)


def compared(
    db: Session,
    coursework: Coursework,
    users: Sequence[User],
    before: Mapping[str, Any],
    after: Mapping[str, Any],
) -> list[tuple[StudentResult, StudentResult]]:
    """For the staff: each student's grade under two sets of `grade`'s options, with the marks.

    Of one who has no total either way, the automatic points are compared.
    """

    def pairs(work: Coursework) -> list[tuple[StudentResult, StudentResult]]:
        old, new = (grade(db, work, users, unreleased=True, **each) for each in (before, after))
        return list(zip(old.outline.students, new.outline.students, strict=True))

    automatic = pairs(replace(coursework, assignment=coursework.assignment.automatic()))
    marked = pairs(coursework) if coursework.assignment.rubrics else automatic
    return [
        plain if old.score is None and new.score is None else (old, new)
        for (old, new), plain in zip(marked, automatic, strict=True)
    ]


def released_marks(
    db: Session, coursework: Coursework, user: User, rows: Sequence[SubmissionRow]
) -> dict[int, ExerciseScore]:
    """By the submission that counts. `rows` are the user's attempts."""
    if not coursework.assignment.rubrics:
        return {}
    scores = grade(db, coursework, [user], sent={user.id: rows}).outline.students[0].scores
    return {
        e.by_hand.submission or 0: e for e in scores if e.by_hand and e.by_hand.score is not None
    }


def near_time_limit(
    db: Session, coursework: Coursework, users: Sequence[User]
) -> list[tuple[str, str]]:
    """The students and exercises where a quieter machine might have given a better grade."""
    flagged = select(SubmissionRow.user_id).where(
        SubmissionRow.assignment_id == coursework.id,
        SubmissionRow.mode == Mode.SUBMIT,
        SubmissionRow.near_time_limit,
    )
    ids = with_teammates(db, coursework.id, set(db.scalars(flagged)))
    if not (users := [user for user in users if user.id in ids]):
        return []
    sent = attempts_of(db, coursework, users)
    rows = [
        (row.id, u.login, row.problem) for u in users for row in sent[u.id] if row.near_time_limit
    ]
    grades = grade(db, coursework, users, sent=sent)
    accepted = {
        (student.id, score.problem)
        for student in grades.outline.students
        for score in student.scores
        if score.verdict is Verdict.AC and not score.late_percent
    }
    found = []
    for id, login, problem in sorted(rows):
        key = (login, problem)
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
            sha256=row.sha256,
            submission=row.id,
        )
        return Attempt(outcomes=(outcome,), time=row.submitted_at)

    return Student(user.login, user.name, tuple(map(attempt, rows)), tuple(user.aliases))
