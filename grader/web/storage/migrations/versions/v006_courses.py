"""Courses, and roles held in them. What the database holds becomes the first course."""

import sqlalchemy as sa
from alembic import op

revision = "006"
down_revision = "005"


def upgrade() -> None:
    _create_tables()
    op.execute(
        "INSERT INTO courses (title, term, archived) SELECT 'My course', '', false"
        " WHERE EXISTS (SELECT 1 FROM users) OR EXISTS (SELECT 1 FROM assignments)"
    )
    _move_users()
    _move_assignments()
    _move_problems()


def _create_tables() -> None:
    op.create_table(
        "courses",
        sa.Column("id", sa.Integer, nullable=False),
        sa.Column("title", sa.Text, nullable=False),
        sa.Column("term", sa.Text, nullable=False),
        sa.Column("archived", sa.Boolean, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_courses"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "memberships",
        sa.Column("id", sa.Integer, nullable=False),
        sa.Column("course_id", sa.Integer, nullable=False),
        sa.Column("user_id", sa.Integer, nullable=False),
        sa.Column("role", sa.String(16), nullable=False),
        sa.Column("sections", sa.JSON, nullable=False),
        sa.Column("active", sa.Boolean, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_memberships"),
        sa.ForeignKeyConstraint(["course_id"], ["courses.id"], name="fk_memberships_course_id"),
        sa.ForeignKeyConstraint(["user_id"], ["users.id"], name="fk_memberships_user_id"),
        sa.UniqueConstraint("course_id", "user_id", name="uq_memberships_course_id_user_id"),
        sa.Index("ix_memberships_user_id", "user_id"),
    )


def _move_users() -> None:
    """Every instructor owns the course, and the earliest also administers the server."""
    op.execute(
        "INSERT INTO memberships (course_id, user_id, role, sections, active)"
        " SELECT 1, id, CASE role WHEN 'instructor' THEN 'owner' ELSE 'student' END, '[]', active"
        " FROM users ORDER BY id"
    )
    for name in ("admin", "joined"):
        op.add_column(
            "users", sa.Column(name, sa.Boolean, nullable=False, server_default=sa.false())
        )
    op.execute(
        "UPDATE users SET admin = true WHERE id = (SELECT min(id) FROM users"
        " WHERE role = 'instructor' AND active AND password_hash IS NOT NULL)"
    )
    op.execute("UPDATE users SET joined = (password_hash IS NOT NULL), active = true")
    with op.batch_alter_table("users") as table:
        table.drop_column("role")


def _move_assignments() -> None:
    with op.batch_alter_table("assignments") as table:
        table.add_column(_course_id("assignments"))
    op.execute("UPDATE assignments SET course_id = 1")
    with op.batch_alter_table("assignments", table_kwargs={"sqlite_autoincrement": True}) as table:
        table.alter_column("course_id", nullable=False)
    op.create_index("ix_assignments_course_id", "assignments", ["course_id"])


def _move_problems() -> None:
    with op.batch_alter_table(
        "problem_versions", table_kwargs={"sqlite_autoincrement": True}
    ) as table:
        table.add_column(_course_id("problem_versions"))
        table.drop_constraint("uq_problem_versions_problem_number", type_="unique")
        table.create_unique_constraint(
            "uq_problem_versions_course_id_problem_number", ["course_id", "problem", "number"]
        )
    op.execute("UPDATE problem_versions SET course_id = 1 WHERE number > 0")


def _course_id(table: str) -> sa.Column[int]:
    key = sa.ForeignKey("courses.id", name=f"fk_{table}_course_id")
    return sa.Column("course_id", sa.Integer, key)
