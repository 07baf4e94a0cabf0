"""A database from before there were courses becomes one course."""

from datetime import datetime

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from sqlalchemy import MetaData, delete, insert, select

import grader.web.app  # noqa: F401  (so that every table is declared)
from grader.web.courses import members
from grader.web.storage.database import (
    VERSION_TABLE,
    changing_tables,
    database_url,
    migrate,
    open_database,
    open_engine,
)
from grader.web.storage.tables import AssignmentRow, Course, Membership, ProblemVersion, Table, User
from tests.stored.test_web import restored


def add_what_the_stored_class_lacks(connection, tables):
    person = {"email": "", "aliases": [], "password_hash": "x"}
    for id, role, active in (
        (7, "instructor", True),
        (8, "instructor", False),
        (9, "student", False),
    ):
        names = dict.fromkeys(("login", "folded_login", "name"), f"u{id}")
        connection.execute(
            insert(tables["users"]).values(id=id, role=role, active=active, **names, **person)
        )
    problem = {"archive": b"", "spec": "problem.yaml", "saved_at": datetime(2030, 1, 1)}
    for id, number in (("on-disk", 0), ("written", 1)):
        connection.execute(
            insert(tables["problem_versions"]).values(problem=id, number=number, **problem)
        )


def rows_of(connection, tables):
    """In the columns that were there before, but for the two that a membership now holds."""
    moved = {"users.role", "users.active"}
    return {
        name: connection.execute(
            select(*(c for c in table.c if str(c) not in moved)).order_by(*table.primary_key)
        ).all()
        for name, table in tables.items()
        if name != VERSION_TABLE
    }


@pytest.mark.parametrize("kind", ["sqlite", "postgresql"])
def test_it_becomes_one_course_and_loses_no_row(kind, tmp_path):
    with restored(kind, tmp_path) as option:
        url, old = database_url(tmp_path / "grader-data", option), MetaData()
        with open_engine(url) as engine, changing_tables(engine) as connection:
            migrate(connection, "005")
            old.reflect(connection)
            add_what_the_stored_class_lacks(connection, old.tables)
            before = rows_of(connection, old.tables)
        with open_database(url) as database, database() as db:
            assert rows_of(db, old.tables) == before
            options = {"version_table": VERSION_TABLE}
            context = MigrationContext.configure(db.connection(), opts=options)
            assert compare_metadata(context, Table.metadata) == []

            assert db.scalars(select(Course.id)).all() == [1]
            assert set(db.scalars(select(AssignmentRow.course_id))) == {1}
            problems = db.execute(select(ProblemVersion.problem, ProblemVersion.course_id))
            assert dict(problems.all()) == {"on-disk": None, "written": 1}
            held = db.scalars(select(Membership)).all()
            assert [each.user.login for each in held if each.is_owner] == ["rhea", "u7", "u8"]
            assert [each.user.login for each in held if not each.active] == ["u8", "u9"]
            assert len(members.all_students(db, 1)) == 5
            assert db.scalars(select(User.login).where(User.admin)).all() == ["rhea"]
            assert db.scalars(select(User.login).where(~User.joined)).all() == ["40105"]

            def new_ids():
                course = members.add_course(db, "Next")
                db.add(row := AssignmentRow(course=course, file="a", content=b"", state="hidden"))
                db.flush()
                db.execute(delete(AssignmentRow).filter_by(id=row.id))
                db.execute(delete(Course).filter_by(id=course.id))
                return course.id, row.id

            assert [new_ids(), new_ids()] == [(2, 2), (3, 3)]  # none is given out again
