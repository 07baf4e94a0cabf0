"""The tables of marking by hand."""

import sqlalchemy as sa
from alembic import op

revision = "008"
down_revision = "007"


def upgrade() -> None:
    op.create_table(
        "marking_settings",
        sa.Column("assignment_id", sa.Integer, nullable=False, autoincrement=False),
        sa.Column("released", sa.Boolean, nullable=False),
        sa.Column("names_hidden", sa.Boolean, nullable=False),
        sa.Column("requests_closed", sa.Boolean, nullable=False),
        sa.PrimaryKeyConstraint("assignment_id", name="pk_marking_settings"),
        *_keys("marking_settings", assignment_id="assignments"),
    )
    op.create_table(
        "marks",
        sa.Column("submission_id", sa.Integer, nullable=False, autoincrement=False),
        sa.Column("version", sa.Integer, nullable=False),
        sa.Column("finished", sa.Boolean, nullable=False),
        sa.Column("items", sa.JSON, nullable=False),
        sa.Column("adjustment", sa.Double, nullable=False),
        sa.Column("comment", sa.Text, nullable=False),
        sa.Column("lines", sa.JSON, nullable=False),
        sa.Column("marked_by_id", sa.Integer),
        sa.Column("marked_at", sa.DateTime),
        sa.Column("claimed_by_id", sa.Integer),
        sa.Column("claimed_at", sa.DateTime),
        sa.PrimaryKeyConstraint("submission_id", name="pk_marks"),
        *_keys("marks", submission_id="submissions", marked_by_id="users", claimed_by_id="users"),
    )
    requests = "regrade_requests"
    op.create_table(
        requests,
        sa.Column("id", sa.Integer, nullable=False),
        sa.Column("submission_id", sa.Integer, nullable=False),
        sa.Column("user_id", sa.Integer, nullable=False),
        sa.Column("text", sa.Text, nullable=False),
        sa.Column("asked_at", sa.DateTime, nullable=False),
        sa.Column("score_before", sa.Double, nullable=False),
        sa.Column("answer", sa.Text),
        sa.Column("answered_by_id", sa.Integer),
        sa.Column("answered_at", sa.DateTime),
        sa.PrimaryKeyConstraint("id", name="pk_regrade_requests"),
        *_keys(requests, submission_id="submissions", user_id="users", answered_by_id="users"),
    )
    op.create_index("ix_regrade_requests_submission_id", requests, ["submission_id"])


def _keys(table: str, **targets: str) -> list[sa.ForeignKeyConstraint]:
    return [
        sa.ForeignKeyConstraint([column], [f"{target}.id"], name=f"fk_{table}_{column}")
        for column, target in targets.items()
    ]
