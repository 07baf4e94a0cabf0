"""The table of problems that are written or uploaded in the browser."""

import sqlalchemy as sa
from alembic import op

revision = "005"
down_revision = "004"


def upgrade() -> None:
    op.create_table(
        "problem_versions",
        sa.Column("id", sa.Integer, nullable=False),
        sa.Column("problem", sa.Text, nullable=False),
        sa.Column("number", sa.Integer, nullable=False),
        sa.Column("archive", sa.LargeBinary, nullable=False),
        sa.Column("spec", sa.Text, nullable=False),
        sa.Column("author_id", sa.Integer),
        sa.Column("saved_at", sa.DateTime, nullable=False),
        sa.Column("published_at", sa.DateTime),
        sa.Column("review", sa.Text),
        sa.PrimaryKeyConstraint("id", name="pk_problem_versions"),
        sa.ForeignKeyConstraint(["author_id"], ["users.id"], name="fk_problem_versions_author_id"),
        sa.UniqueConstraint("problem", "number", name="uq_problem_versions_problem_number"),
        sqlite_autoincrement=True,
    )
