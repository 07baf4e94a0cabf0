"""Teams, and the members whom each submission counts for."""

import sqlalchemy as sa
from alembic import op

revision = "007"
down_revision = "006"


def upgrade() -> None:
    members, shares = "team_members", "team_shares"
    op.create_table(
        members,
        sa.Column("id", sa.Integer, nullable=False),
        _reference(members, "course"),
        _reference(members, "assignment", nullable=True),
        _reference(members, "user"),
        sa.Column("team", sa.Text, nullable=False),
        sa.PrimaryKeyConstraint("id", name=f"pk_{members}"),
    )
    op.create_table(
        shares,
        *(_reference(shares, row) for row in ("submission", "user", "assignment")),
        sa.Column("team", sa.Text, nullable=False),
        sa.PrimaryKeyConstraint("submission_id", "user_id", name=f"pk_{shares}"),
    )
    for table, *columns in (
        (members, "course_id", "assignment_id"),
        (members, "user_id"),
        (shares, "assignment_id", "user_id"),
        (shares, "user_id"),
    ):
        op.create_index("_".join(["ix", table, *columns]), table, columns)


def _reference(table: str, row: str, *, nullable: bool = False) -> sa.Column[int]:
    key = sa.ForeignKey(f"{row}s.id", name=f"fk_{table}_{row}_id")
    return sa.Column(f"{row}_id", sa.Integer, key, nullable=nullable)
