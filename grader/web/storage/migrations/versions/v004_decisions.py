"""Decisions as rows, deleted assignments, previewed regrades, and the scores before a regrade."""

import sqlalchemy as sa
from alembic import op

revision = "004"
down_revision = "003"


def upgrade() -> None:
    for table, name in (("assignments", "deleted"), ("submissions", "previewing")):
        op.add_column(table, sa.Column(name, sa.Boolean, nullable=False, server_default=sa.false()))
    op.create_index("ix_submissions_previewing", "submissions", ["previewing"])
    op.add_column("submissions", sa.Column("preview", sa.JSON))
    op.add_column("submissions", sa.Column("preview_result", sa.Text))
    op.add_column("submissions", sa.Column("regrades", sa.JSON))
    op.create_table(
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


def _reference(name: str, table: str, *, nullable: bool = True) -> sa.Column[int]:
    key = sa.ForeignKey(f"{table}.id", name=f"fk_decisions_{name}")
    return sa.Column(name, sa.Integer, key, nullable=nullable)
