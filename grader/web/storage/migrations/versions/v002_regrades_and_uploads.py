"""Columns for fresh regrades, for the scores before a regrade, and for uploaded files."""

import sqlalchemy as sa
from alembic import op

revision = "002"
down_revision = "001"


def upgrade() -> None:
    for name in ("near_time_limit", "fresh"):
        flag = sa.Column(name, sa.Boolean, nullable=False, server_default=sa.false())
        op.add_column("submissions", flag)
    op.add_column("submissions", sa.Column("previous_verdict", sa.String(16)))
    op.add_column("submissions", sa.Column("previous_score", sa.Double))
    op.add_column("submissions", sa.Column("previous_max_score", sa.Double))
    op.add_column("drafts", sa.Column("upload_name", sa.Text))
    op.add_column("drafts", sa.Column("upload", sa.LargeBinary))
