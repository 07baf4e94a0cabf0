"""Putting a roster's students in a course. One id is one account, on the whole server."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field

from sqlalchemy import select
from sqlalchemy.orm import Session, selectinload

from grader.course.roster.columns import System, find_columns, header_score
from grader.course.roster.names import id_key, name_key, name_keys
from grader.course.roster.students import Person, Roster, names_differ, roster_of
from grader.course.roster.tables import parse_table
from grader.source import Source
from grader.text import printable
from grader.web.auth import accounts
from grader.web.courses import members, teams
from grader.web.storage.tables import Membership, Role, User

_SECTION = re.compile(
    "(course|class|lab|tutorial|recitation)?sections?(name|id|number|no|code)?"
    "|(教学|行政)?班级?(名称)?|班号|分班"
)


@dataclass
class Enrollment:
    added: list[User] = field(default_factory=list)
    known: int = 0
    teamed: int = 0  # students whose team changes
    renamed: list[tuple[str, User]] = field(default_factory=list)  # with the name before
    moved: list[tuple[list[str], Membership]] = field(default_factory=list)  # the sections before
    removed: list[User] = field(default_factory=list)  # and yet on this roster
    # Skipped: the id is another's. None stands for someone outside this course.
    taken: list[tuple[Person, User | None]] = field(default_factory=list)
    warnings: tuple[str, ...] = ()  # about rows without an id, which get no account
    absent: list[User] = field(default_factory=list)  # students whom this roster does not list


def roster_with_sections(file: Source) -> tuple[Roster, dict[str, list[str]]]:
    """The sections are by student id, from a column with such a heading."""
    table = parse_table(file.name, file.data, header_score)
    roster = roster_of(table, find_columns(table))
    columns = [at for at, cell in enumerate(table.header) if _SECTION.fullmatch(name_key(cell))]
    cells = {
        person.id: ",".join(table.rows[person.row or 0][at].strip() for at in columns)
        for person in roster.people
    }
    alone = set(cells.values())
    for id, cell in cells.items():
        # Canvas writes "A and B" for a student in two, but one name may hold that word too.
        if roster.system is System.CANVAS and alone & set(re.split(",? and |, ", cell)):
            cells[id] = cell.replace(" and ", ",")
    return roster, {id: members.section_names(cell) for id, cell in cells.items()}


def is_namesake(user: User, login: str, name: str) -> bool:
    """Whether an account from another course can be the person of this id and name."""
    unnamed = user.name == user.login or id_key(name) == id_key(login)
    return unnamed or not names_differ(user.name, name)


def enroll(
    db: Session,
    roster: Roster,
    course_id: int,
    by: User | None = None,
    restore: Collection[str] = (),
    sections: Mapping[str, Sequence[str]] = {},
) -> Enrollment:
    """Adds and updates. It removes nobody, since a roster may be of one section alone.

    A name or an address changes only in an account that `by` manages.
    """
    members.lock(db, course_id)
    users = db.scalars(select(User).options(selectinload(User.memberships)).order_by(User.id)).all()
    here = {m.user_id: m for user in users for m in user.memberships if m.course_id == course_id}
    # The later wins: this course's people over others, and a login over someone's other id.
    users = sorted(users, key=lambda user: user.id in here)
    by_id = {id_key(id): user for user in users for id in user.aliases}
    by_id |= {user.folded_login: user for user in users}
    by_number = {user.folded_login.lstrip("0"): user for user in users}
    enrollment, listed = Enrollment(warnings=roster.warnings), {}
    for person in (each for each in roster.people if each.has_id):
        user = _same_person(person, by_id, by_number)
        name, wanted = printable(person.name)[: accounts.MAX_NAME], sections.get(person.id, [])
        member = here.get(user.id) if user else None
        if user and (
            user.id in listed
            or (member.is_staff if member else not is_namesake(user, person.id, name))
        ):
            enrollment.taken.append((person, user if member else None))
            continue
        is_new, user = user is None, user or accounts.add_user(db, person.id, name)
        if member is None:
            members.add_member(db, course_id, user, Role.STUDENT, wanted)
            enrollment.added.append(user)
        else:
            enrollment.known += 1
            if wanted and list(wanted) != member.sections:
                enrollment.moved.append((member.sections, member))
                member.sections = list(wanted)
            if not member.active:
                enrollment.removed.append(user)
                member.active = user.login in restore
        listed[user.id] = person.group
        others = [person.id, *person.aliases]
        if is_new or (by and members.manages(db, by, user)):
            if name and name != user.name:
                enrollment.renamed.append((user.name, user))
            user.name = name or user.name
            user.email = printable(person.email) or user.email
        else:  # another course's gradebook must not take them for someone else
            others = [id for id in others if id_key(id) not in by_id]
        others = list(dict.fromkeys([*user.aliases, *others]))
        user.aliases = [id for id in others if id_key(id) != user.folded_login]
    students = (each.user for each in here.values() if each.active and not each.is_staff)
    enrollment.absent = [user for user in students if user.id not in listed]
    named = {id: team for id, team in listed.items() if team}
    enrollment.teamed = teams.assign(db, course_id, None, named)
    return enrollment


def _same_person(person: Person, by_id: dict[str, User], by_number: dict[str, User]) -> User | None:
    """By the main id. With the same name also by another id, or without the zeros Excel drops."""
    key = id_key(person.id)
    if (user := by_id.get(key)) and user.folded_login == key:
        return user
    near = [by_id.get(id_key(id)) for id in (person.id, *person.aliases)]
    for user in filter(None, [*near, by_number.get(key.lstrip("0"))]):
        if name_keys(user.name) & name_keys(person.name):
            return user
    return None
