"""Versions of drafts, earlier drafts, and explanations that follow their verdicts."""

import sqlalchemy as sa
from alembic import op

revision = "003"
down_revision = "002"


def upgrade() -> None:
    op.add_column("submissions", sa.Column("explain_on", sa.Text))
    op.create_index("ix_submissions_explain_on", "submissions", ["explain_on"])
    op.add_column("drafts", sa.Column("version", sa.Text, nullable=False, server_default="0"))
    op.create_table(
        "earlier_drafts",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("user_id", sa.Integer, sa.ForeignKey("users.id"), nullable=False),
        sa.Column("assignment_id", sa.Integer, sa.ForeignKey("assignments.id"), nullable=False),
        sa.Column("problem", sa.Text, nullable=False),
        sa.Column("style", sa.String(16), nullable=False),
        sa.Column("file", sa.Text, nullable=False),
        sa.Column("sha256", sa.Text, nullable=False),
        sa.Column("source", sa.LargeBinary, nullable=False),
        sa.Column("saved_at", sa.DateTime, nullable=False),
        sa.Index(
            "ix_earlier_drafts_user_id_assignment_id_problem", "user_id", "assignment_id", "problem"
        ),
    )
