"""Teams, the members whom each submission counts for, and indexes for a server of many courses."""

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
        ("submissions", "assignment_id", "mode", "user_id"),
        ("drafts", "assignment_id"),
    ):
        op.create_index("_".join(["ix", table, *columns]), table, columns)
    for column in ("assignment_id", "due_at"):
        op.drop_index(f"ix_submissions_{column}", "submissions")
    for column, condition in (("due_at", "IS NOT NULL"), ("verdict", "= 'JE'")):
        where = sa.text(f"{column} {condition}")
        op.create_index(
            f"ix_submissions_{column}",
            "submissions",
            [column],
            sqlite_where=where,
            postgresql_where=where,
        )


def _reference(table: str, row: str, *, nullable: bool = False) -> sa.Column[int]:
    key = sa.ForeignKey(f"{row}s.id", name=f"fk_{table}_{row}_id")
    return sa.Column(f"{row}_id", sa.Integer, key, nullable=nullable)
