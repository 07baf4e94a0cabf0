"""The tables for LTI: platforms, their people and courses, and the queue of grades."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "009"
down_revision = "008"


def upgrade() -> None:
    _create("keys", ["id"], id=sa.Integer, pem=sa.Text, made_at=sa.DateTime)
    texts = ("name", "issuer", "client_id", "auth_url", "token_url", "jwks_url", "audience")
    _create(
        "platforms",
        ["id"],
        unique=("issuer", "client_id"),
        id=sa.Integer,
        **dict.fromkeys((*texts, "match_by"), sa.Text),
        deployments=sa.JSON,
        origins=sa.JSON,
        enabled=sa.Boolean,
    )
    _create(
        "launches",
        ["sha256"],
        index="expires_at",
        sha256=sa.Text,
        platform_id="lti_platforms",
        data=sa.JSON,
        expires_at=sa.DateTime,
    )
    _create(
        "identities",
        ["platform_id", "subject"],
        unique=("user_id", "platform_id"),
        platform_id="lti_platforms",
        subject=sa.Text,
        user_id="users",
    )
    _create(
        "contexts",
        ["id"],
        unique=("platform_id", "deployment", "key"),
        index="course_id",
        id=sa.Integer,
        course_id="courses",
        instructors_own=sa.Boolean,
        platform_id="lti_platforms",
        **dict.fromkeys(("deployment", "key", "title", "members_url", "line_items_url"), sa.Text),
    )
    _create(
        "members",
        ["context_id", "user_id"],
        context_id="lti_contexts",
        user_id="users",
        departed=sa.Boolean,
    )
    _create(
        "links",
        ["id"],
        unique=("context_id", "key"),
        index="assignment_id",
        optional=("key",),
        id=sa.Integer,
        context_id="lti_contexts",
        assignment_id="assignments",
        key=sa.Text,
        line_item=sa.Text,
    )
    _create(
        "scores",
        ["link_id", "user_id"],
        index="due_at",
        optional=("points", "due_at", "error", "stamped_at"),
        link_id="lti_links",
        user_id="users",
        points=sa.Double,
        maximum=sa.Double,
        progress=sa.Text,
        due_at=sa.DateTime,
        failures=sa.Integer,
        error=sa.Text,
        stamped_at=sa.DateTime,
    )


def _create(what: str, primary: list[str], /, **columns: Any) -> None:
    """A column is given by its type, or by the name of the table that it refers to."""
    table = f"lti_{what}"
    unique, index, optional = (columns.pop(each, ()) for each in ("unique", "index", "optional"))
    parts: list[Any] = [sa.PrimaryKeyConstraint(*primary, name=f"pk_{table}")]
    for name, kind in columns.items():
        if isinstance(kind, str):
            parts.append(sa.ForeignKeyConstraint([name], [f"{kind}.id"], name=f"fk_{table}_{name}"))
            kind = sa.Integer
        parts.append(sa.Column(name, kind, nullable=name in optional))
    if unique:
        parts.append(sa.UniqueConstraint(*unique, name=f"uq_{table}_{'_'.join(unique)}"))
    op.create_table(table, *parts)
    if index:
        op.create_index(f"ix_{table}_{index}", table, [index])
