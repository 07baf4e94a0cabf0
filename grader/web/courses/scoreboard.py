"""The class as its instructor watches it. A reload works out only the students who have changed."""

import functools
import json
import threading
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from sqlalchemy import func, select
from sqlalchemy.orm import Session

from grader.course.policy.assignment import Assignment
from grader.course.policy.grades import grade_class, held_below
from grader.course.policy.work import Student
from grader.feedback import group_bugs, suspicious_cases
from grader.result import CaseResult, Result, Verdict, from_json
from grader.result.classroom import ClassResult, StudentResult, Ungraded
from grader.web.courses.assignments import Coursework
from grader.web.courses.grades import grade
from grader.web.courses.teams import credits
from grader.web.storage.marks import MarkRow
from grader.web.storage.tables import SubmissionRow, User

KEPT_ASSIGNMENTS = 32


@dataclass(frozen=True)
class _Line:
    stamp: object
    student: StudentResult
    attention: tuple[Ungraded, ...]


@dataclass
class _Board:
    assignment: Assignment | None = None
    lines: dict[int, _Line] = field(default_factory=dict)
    shown: tuple[object, ClassResult] | None = None  # last time, with the stamps of its students
    lock: threading.Lock = field(default_factory=threading.Lock)


class Scoreboard:
    """Remembers the assignments that were looked at last. One course never waits for another."""

    def __init__(self) -> None:
        self._board = functools.lru_cache(KEPT_ASSIGNMENTS)(lambda id: _Board())

    def forget(self) -> None:
        self._board.cache_clear()

    def read(self, db: Session, coursework: Coursework, users: Sequence[User]) -> ClassResult:
        """Its results have no trace, and of each case only the verdict."""
        with (board := self._board(coursework.id)).lock:
            if board.assignment != coursework.assignment:
                board.assignment, board.lines, board.shown = coursework.assignment, {}, None
            stamps = _stamps(db, coursework, users)
            if board.shown is None or board.shown[0] != stamps:
                fresh = {id for id, line in board.lines.items() if line.stamp == stamps.get(id)}
                if stale := [user for user in users if user.id not in fresh]:
                    graded = grade(db, coursework, stale, unreleased=True).in_full(db, _in_brief)
                    for user, student in zip(stale, graded.students, strict=True):
                        issues = graded.attention if student.score is None else ()
                        own = tuple(item for item in issues if item.student == student.id)
                        board.lines[user.id] = _Line(stamps[user.id], student, own)
                board.shown = stamps, _class(coursework, users, [board.lines[u.id] for u in users])
            return board.shown[1]


def _stamps(db: Session, coursework: Coursework, users: Sequence[User]) -> dict[int, object]:
    """Each student's attempts, with a number that goes up when one or its mark changes."""
    credit = credits([coursework.id])
    attempts: dict[int, list[int]] = defaultdict(list)
    version = SubmissionRow.version + func.coalesce(MarkRow.version, 0)
    rows = select(credit, version).join(SubmissionRow, SubmissionRow.id == credit.c.id)
    for user_id, *attempt in db.execute(rows.outerjoin(MarkRow).order_by(credit.c.id)):
        attempts[user_id] += attempt
    return {user.id: (user.name, user.ids, attempts[user.id]) for user in users}


def _in_brief(text: str) -> Result:
    """The cases are most of a result, to read and to keep."""
    data = json.loads(text)
    cases = tuple(_case(each["name"], each["group"], each["verdict"]) for each in data["cases"])
    return replace(from_json(Result, json.dumps(data | {"cases": [], "trace": None})), cases=cases)


@functools.lru_cache(20_000)
def _case(name: str, group: str, verdict: str) -> CaseResult:
    return CaseResult(name, group, Verdict(verdict), 0, 0)


def _class(coursework: Coursework, users: Sequence[User], lines: Sequence[_Line]) -> ClassResult:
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
