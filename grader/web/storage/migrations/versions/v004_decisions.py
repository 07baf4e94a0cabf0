"""Decisions as rows, deleted assignments, previewed regrades, and the scores before a regrade."""

import contextlib
from dataclasses import asdict
from datetime import UTC

import sqlalchemy as sa
from alembic import op

from grader.course.policy.assignment_spec import AssignmentSpec
from grader.course.policy.decisions import decisions_in
from grader.course.roster.names import id_key
from grader.errors import InputError
from grader.yamlfile import Document

revision = "004"
down_revision = "003"


def upgrade() -> None:
    for table, name in (("assignments", "deleted"), ("submissions", "previewing")):
        op.add_column(table, sa.Column(name, sa.Boolean, nullable=False, server_default=sa.false()))
    op.create_index("ix_submissions_previewing", "submissions", ["previewing"])
    op.add_column("submissions", sa.Column("preview", sa.JSON))
    op.add_column("submissions", sa.Column("preview_result", sa.Text))
    op.add_column("submissions", sa.Column("regrades", sa.JSON))
    decisions = op.create_table(
        "decisions",
        sa.Column("id", sa.Integer, nullable=False),
        _reference("assignment_id", "assignments", nullable=False),
        sa.Column("student", sa.Text, nullable=False),
        _reference("user_id", "users"),
        sa.Column("kind", sa.Text, nullable=False),
        sa.Column("exercise", sa.Text),
        sa.Column("points", sa.Double),
        sa.Column("deadline", sa.DateTime),
        sa.Column("reason", sa.Text, nullable=False),
        sa.Column("from_file", sa.Boolean, nullable=False),
        _reference("made_by_id", "users"),
        sa.Column("made_at", sa.DateTime),
        _reference("undone_by_id", "users"),
        sa.Column("undone_at", sa.DateTime),
        sa.PrimaryKeyConstraint("id", name="pk_decisions"),
    )
    op.create_index("ix_decisions_assignment_id", "decisions", ["assignment_id"])
    op.bulk_insert(decisions, _decisions_in_files(op.get_bind()))


def _decisions_in_files(db: sa.Connection) -> list[dict[str, object]]:
    """The files themselves stay as they are."""
    users = db.execute(
        sa.text("SELECT id, login, aliases FROM users").columns(aliases=sa.JSON)
    ).all()
    ids = {id_key(alias): user.id for user in users for alias in user.aliases}
    ids |= {id_key(user.login): user.id for user in users}
    rows = []
    for id, name, content in db.execute(sa.text("SELECT id, file, content FROM assignments")):
        # A file that cannot be read opens no assignment either, until it is uploaded again.
        with contextlib.suppress(InputError, ValueError):
            spec = Document(name, bytes(content), lambda warning: None).parse(AssignmentSpec)
            for each in decisions_in(spec):
                deadline = each.deadline and each.deadline.astimezone(UTC).replace(tzinfo=None)
                row = asdict(each) | {"kind": each.kind.value, "deadline": deadline}
                user = ids.get(id_key(each.student))
                rows.append(row | {"assignment_id": id, "user_id": user, "from_file": True})
    return rows


def _reference(name: str, table: str, *, nullable: bool = True) -> sa.Column[int]:
    key = sa.ForeignKey(f"{table}.id", name=f"fk_decisions_{name}")
    return sa.Column(name, sa.Integer, key, nullable=nullable)
