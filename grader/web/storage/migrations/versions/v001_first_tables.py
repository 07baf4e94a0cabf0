"""The first tables."""

import sqlalchemy as sa
from alembic import op

revision = "001"
down_revision = None

WORD = sa.String(16)


def upgrade() -> None:
    op.create_table(
        "users",
        sa.Column("id", sa.Integer),
        sa.Column("login", sa.Text, nullable=False),
        sa.Column("folded_login", sa.Text, nullable=False),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("email", sa.Text, nullable=False),
        sa.Column("aliases", sa.JSON, nullable=False),
        sa.Column("role", WORD, nullable=False),
        sa.Column("active", sa.Boolean, nullable=False),
        sa.Column("password_hash", sa.Text),
        sa.PrimaryKeyConstraint("id", name="pk_users"),
        sa.UniqueConstraint("folded_login", name="uq_users_folded_login"),
    )
    op.create_table(
        "tokens",
        sa.Column("sha256", sa.Text),
        sa.Column("purpose", WORD, nullable=False),
        sa.Column("user_id", sa.Integer),
        sa.Column("expires_at", sa.DateTime, nullable=False),
        sa.PrimaryKeyConstraint("sha256", name="pk_tokens"),
        sa.ForeignKeyConstraint(["user_id"], ["users.id"], name="fk_tokens_user_id"),
        sa.Index("ix_tokens_user_id", "user_id"),
    )
    op.create_table(
        "assignments",
        sa.Column("id", sa.Integer),
        sa.Column("file", sa.Text, nullable=False),
        sa.Column("content", sa.LargeBinary, nullable=False),
        sa.Column("state", WORD, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_assignments"),
    )
    op.create_table(
        "submissions",
        sa.Column("id", sa.Integer),
        sa.Column("user_id", sa.Integer, nullable=False),
        sa.Column("assignment_id", sa.Integer, nullable=False),
        sa.Column("problem", sa.Text, nullable=False),
        sa.Column("mode", WORD, nullable=False),
        sa.Column("file", sa.Text, nullable=False),
        sa.Column("sha256", sa.Text, nullable=False),
        sa.Column("source", sa.LargeBinary, nullable=False),
        sa.Column("style", WORD),
        sa.Column("stdin", sa.LargeBinary),
        sa.Column("request_key", sa.Text, nullable=False),
        sa.Column("submitted_at", sa.DateTime, nullable=False),
        sa.Column("due_at", sa.DateTime),
        sa.Column("version", sa.Integer, nullable=False),
        sa.Column("failures", sa.Integer, nullable=False),
        sa.Column("verdict", WORD),
        sa.Column("score", sa.Double),
        sa.Column("max_score", sa.Double),
        sa.Column("result", sa.Text),
        sa.Column("error", sa.Text),
        sa.PrimaryKeyConstraint("id", name="pk_submissions"),
        sa.ForeignKeyConstraint(["user_id"], ["users.id"], name="fk_submissions_user_id"),
        sa.ForeignKeyConstraint(
            ["assignment_id"], ["assignments.id"], name="fk_submissions_assignment_id"
        ),
        sa.UniqueConstraint("user_id", "request_key", name="uq_submissions_user_id_request_key"),
        sa.Index(
            "ix_submissions_user_id_assignment_id_problem", "user_id", "assignment_id", "problem"
        ),
        sa.Index("ix_submissions_assignment_id", "assignment_id"),
        sa.Index("ix_submissions_due_at", "due_at"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "drafts",
        sa.Column("user_id", sa.Integer),
        sa.Column("assignment_id", sa.Integer),
        sa.Column("problem", sa.Text),
        sa.Column("language", sa.Text),
        sa.Column("style", WORD),
        sa.Column("text", sa.Text, nullable=False),
        sa.Column("saved_at", sa.DateTime, nullable=False),
        sa.PrimaryKeyConstraint(
            "user_id", "assignment_id", "problem", "language", "style", name="pk_drafts"
        ),
        sa.ForeignKeyConstraint(["user_id"], ["users.id"], name="fk_drafts_user_id"),
        sa.ForeignKeyConstraint(
            ["assignment_id"], ["assignments.id"], name="fk_drafts_assignment_id"
        ),
    )
