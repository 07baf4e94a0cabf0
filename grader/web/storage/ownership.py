"""Which rows belong to a course or to an account, as the foreign keys say.

Export and deletion go by this alone, so a new table needs no code here.
"""

from collections.abc import Iterator

import sqlalchemy as sa
from sqlalchemy.orm import Session

from grader.web.storage.tables import Course, Membership, Table, User


def of_course(table: sa.Table, course: int) -> sa.ColumnElement[bool] | None:
    """Picks the course's rows. None for a table from which no foreign keys lead to a course."""
    if table is Course.__table__:
        return table.c.id == course
    links = []
    for key in sorted(table.foreign_key_constraints, key=lambda key: _rank(key.referred_table)):
        parent = key.referred_table
        if parent is not table and (own := of_course(parent, course)) is not None:
            parents = sa.select(*(each.column for each in key.elements)).where(own)
            links.append(sa.tuple_(*key.columns).in_(parents))
            if not any(column.nullable for column in key.columns):
                return links[-1]  # every row has this key, so it decides alone
    return sa.or_(*links) if links else None


def _rank(table: sa.Table) -> int:
    return Table.metadata.sorted_tables.index(table)


def course_tables(course: int) -> Iterator[tuple[sa.Table, sa.ColumnElement[bool]]]:
    """Each after those that it refers to."""
    for table in Table.metadata.sorted_tables:
        if (own := of_course(table, course)) is not None:
            yield table, own


def user_columns(table: sa.Table) -> list[sa.Column[int]]:
    return [key.parent for key in table.foreign_keys if key.column.table is User.__table__]


def accounts_to_delete(db: Session, course: int) -> set[int]:
    """The course's people, but for administrators and those who are or were in another course."""
    members = sa.select(Membership.user_id).filter_by(course_id=course)
    elsewhere = User.memberships.any(Membership.course_id != course)
    return set(db.scalars(sa.select(User.id).where(User.id.in_(members), ~User.admin, ~elsewhere)))


def delete_course(db: Session, course: int) -> None:
    people = accounts_to_delete(db, course)
    for table, own in reversed(list(course_tables(course))):
        db.execute(table.delete().where(own))
        for column in user_columns(table):  # such as the author of a problem that was copied
            people -= set(db.scalars(sa.select(column).where(column.in_(people), own.is_not(True))))
    for table in reversed(Table.metadata.sorted_tables):
        for column in user_columns(table):
            # `user_id` says whose a row is. Another column only says who made or changed it.
            is_theirs = column.name == "user_id" or not column.nullable
            change = table.delete() if is_theirs else table.update().values({column: None})
            db.execute(change.where(column.in_(people)))
    db.execute(sa.delete(User).where(User.id.in_(people)))
