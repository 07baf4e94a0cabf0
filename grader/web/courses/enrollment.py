"""Putting a roster's students on the server."""

from collections.abc import Collection
from dataclasses import dataclass, field

from sqlalchemy import select
from sqlalchemy.orm import Session

from grader.course.roster.names import id_key, name_keys
from grader.course.roster.students import Person, Roster
from grader.text import printable
from grader.web.auth import accounts
from grader.web.storage.tables import Role, User


@dataclass
class Enrollment:
    added: list[User] = field(default_factory=list)
    known: int = 0
    renamed: list[tuple[str, User]] = field(default_factory=list)  # with the name before
    removed: list[User] = field(default_factory=list)  # and yet on this roster
    taken: list[tuple[Person, User]] = field(default_factory=list)  # skipped: the id is another's
    warnings: tuple[str, ...] = ()  # about rows without an id, which get no account
    absent: list[User] = field(default_factory=list)  # students whom this roster does not list


def enroll(db: Session, roster: Roster, restore: Collection[str] = ()) -> Enrollment:
    """Adds and updates. It removes nobody, since a roster may be of one section alone."""
    users = db.scalars(select(User).order_by(User.id)).all()
    # Logins last, so that they win over someone else's other id.
    by_id = {id_key(id): user for user in users for id in user.aliases}
    by_id |= {user.folded_login: user for user in users}
    by_number = {user.folded_login.lstrip("0"): user for user in users}
    enrollment, listed = Enrollment(warnings=roster.warnings), set()
    for person in (each for each in roster.people if each.has_id):
        user = _same_person(person, by_id, by_number)
        name = printable(person.name)[: accounts.MAX_NAME]
        if user is None:
            user = accounts.add_user(db, person.id, name, Role.STUDENT)
            enrollment.added.append(user)
        elif user.is_instructor or user.id in listed:
            enrollment.taken.append((person, user))
            continue
        else:
            enrollment.known += 1
            if name and name != user.name:
                enrollment.renamed.append((user.name, user))
            if not user.active:
                enrollment.removed.append(user)
                user.active = user.login in restore
        listed.add(user.id)
        user.name = name or user.name
        user.email = printable(person.email) or user.email
        others = dict.fromkeys([*user.aliases, person.id, *person.aliases])
        user.aliases = [id for id in others if id_key(id) != user.folded_login]
    students = (user for user in users if user.active and not user.is_instructor)
    enrollment.absent = [user for user in students if user.id not in listed]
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
