"""Teams. Whom a submission counts for is settled when it is sent, so new teams move no grade."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any

from sqlalchemy import BindParameter, ColumnElement, Subquery, delete, func, select, union
from sqlalchemy.orm import Session

from grader.course.policy.assignment import LatePolicy
from grader.course.policy.dates import parse_time
from grader.course.policy.decisions import zone_of
from grader.course.roster.names import name_key
from grader.course.roster.students import team_name
from grader.text import printable
from grader.web.courses import members
from grader.web.courses.assignment_file import spec_of
from grader.web.courses.assignments import Coursework
from grader.web.storage.tables import (
    AssignmentRow,
    Mode,
    State,
    SubmissionRow,
    User,
    now,
)
from grader.web.storage.team_tables import Share, TeamMember

MAX_NAME = 100

Ids = Collection[int] | BindParameter[Any]


@dataclass(frozen=True)
class Team:
    name: str
    members: Sequence[User]


def has_own_teams(db: Session, course: int, assignment: int) -> bool:
    own = select(TeamMember.id).filter_by(course_id=course, assignment_id=assignment)
    return db.scalar(own.limit(1)) is not None


def _in_force(db: Session, course: int, assignment: int | None) -> ColumnElement[bool]:
    own = assignment if assignment and has_own_teams(db, course, assignment) else None
    return (TeamMember.course_id == course) & (TeamMember.assignment_id == own)


def teams_in(db: Session, course: int, assignment: int | None = None) -> dict[int, str]:
    """Each member's team, by user."""
    rows = select(TeamMember.user_id, TeamMember.team).where(_in_force(db, course, assignment))
    return {user: team for user, team in db.execute(rows) if team}


def team_of(db: Session, coursework: Coursework, user: User) -> Team | None:
    if not coursework.assignment.teams:
        return None
    here = _in_force(db, coursework.course_id, coursework.id)
    name = db.scalar(select(TeamMember.team).where(here, TeamMember.user_id == user.id))
    named = select(TeamMember.user_id).where(here, TeamMember.team == name)
    found = db.scalars(members.enrolled(coursework.course_id).where(User.id.in_(named))).all()
    return Team(name, found) if name and any(each.id == user.id for each in found) else None


def merged(old: Mapping[int, str], names: Mapping[int, str]) -> dict[int, str]:
    """`red` joins `Red`. A team keeps its spelling while anyone stays in it."""
    new = {user: name for user, name in old.items() if user not in names}
    spellings = {name_key(name): name for name in new.values()}
    for user, typed in names.items():
        name = team_name(printable(" ".join(typed.split()))[:MAX_NAME])
        new[user] = spellings.setdefault(name_key(name), name)
    return new


def assign(db: Session, course: int, assignment: int | None, names: Mapping[int, str]) -> int:
    """Puts these users in these teams, and leaves the others. Returns how many that moves."""
    members.lock(db, course)
    old = teams_in(db, course, assignment)
    new = merged(old, names)
    moved = sum(old.get(user, "") != name for user, name in new.items())
    if moved:
        for id in () if assignment else _finished(db, course):
            _store(db, course, id, old)  # late work must still go to the team that did it
        _store(db, course, assignment, new)
    return moved


def forget_teams(db: Session, course: int, assignment: int | None) -> None:
    db.execute(delete(TeamMember).filter_by(course_id=course, assignment_id=assignment))


def _store(db: Session, course: int, assignment: int | None, names: Mapping[int, str]) -> None:
    forget_teams(db, course, assignment)
    place = {"course_id": course, "assignment_id": assignment}
    db.add_all(TeamMember(**place, user_id=user, team=name) for user, name in names.items())


def _finished(db: Session, course: int) -> list[int]:
    """The assignments that use the course's teams, and are closed or past their deadline."""
    found = []
    for row in db.scalars(select(AssignmentRow).filter_by(course_id=course)):
        spec = spec_of(row.content)
        past = spec.deadline and parse_time(spec.deadline, zone_of(spec), to_end=True) < now()
        if spec.teams and (past or row.state is State.CLOSED):
            found.append(row.id)
    return [id for id in found if not has_own_teams(db, course, id)]


def in_time_for(coursework: Coursework, user: User, time: datetime) -> bool:
    """An extension is one student's, so what is sent under it may be too late for a teammate."""
    late = coursework.assignment.late or LatePolicy(max_days=0)
    return replace(coursework.assignment, late=late).accepts(time, *user.ids)


def share(db: Session, coursework: Coursework, team: Team, submission: SubmissionRow) -> None:
    db.flush()
    what = {"submission_id": submission.id, "assignment_id": coursework.id, "team": team.name}
    for user in team.members:
        if in_time_for(coursework, user, submission.submitted_at):
            db.add(Share(**what, user_id=user.id))


def credits(assignments: Ids, users: Ids | None = None) -> Subquery:
    """The columns `user_id` and `id`: each student, with each attempt that counts as theirs."""
    sent = select(SubmissionRow.user_id, SubmissionRow.id).filter_by(mode=Mode.SUBMIT)
    shared = select(Share.user_id, Share.submission_id)
    parts = [
        sent.where(SubmissionRow.assignment_id.in_(assignments)),
        shared.where(Share.assignment_id.in_(assignments)),
    ]
    if users is not None:
        parts = [part.where(part.selected_columns.user_id.in_(users)) for part in parts]
    return union(*parts).subquery()


def with_teammates(db: Session, assignment: int, senders: Collection[int]) -> set[int]:
    """Everyone whose grade may rest on what these have sent."""
    shares = select(Share.user_id).filter_by(assignment_id=assignment).join(SubmissionRow)
    mates = db.scalars(shares.where(SubmissionRow.user_id.in_(senders))) if senders else ()
    return {*senders, *mates}


def attempts_used(
    db: Session, coursework: Coursework, user: User, *which: ColumnElement[bool]
) -> int:
    """A student's own, or their team's if it has used more: a new member brings no new ones."""
    sets = [select(credits([coursework.id], [user.id]).c.id)]
    if team := team_of(db, coursework, user):
        sets.append(
            select(Share.submission_id).filter_by(assignment_id=coursework.id, team=team.name)
        )
    counts = (select(func.count()).where(SubmissionRow.id.in_(ids), *which) for ids in sets)
    return max(db.execute(count).scalar_one() for count in counts)
