"""What the web judge stores. A change here needs a new file in `migrations/versions`."""

from datetime import UTC, datetime
from enum import StrEnum
from typing import Any, ClassVar

from sqlalchemy import (
    JSON,
    DateTime,
    Dialect,
    Double,
    Enum,
    ForeignKey,
    Index,
    MetaData,
    Text,
    TypeDecorator,
    UniqueConstraint,
)
from sqlalchemy.orm import DeclarativeBase, Mapped, mapped_column

from grader.result import Style, Verdict


def now() -> datetime:
    return datetime.now(UTC)


class Role(StrEnum):
    STUDENT = "student"
    INSTRUCTOR = "instructor"


class Purpose(StrEnum):
    SETUP = "setup"
    LINK = "link"
    SESSION = "session"
    API = "api"


class State(StrEnum):
    HIDDEN = "hidden"
    OPEN = "open"
    CLOSED = "closed"


class Mode(StrEnum):
    """Only SUBMIT counts towards a grade; the other two are trials."""

    SUBMIT = "submit"
    SAMPLES = "samples"
    INPUT = "input"


class UtcTime(TypeDecorator[datetime]):
    """SQLite keeps no zone, so every database gets UTC without one."""

    impl = DateTime
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.astimezone(UTC).replace(tzinfo=None)

    def process_result_value(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.replace(tzinfo=UTC)


def _words(kind: type[StrEnum]) -> Enum:
    return Enum(kind, native_enum=False, length=16, values_callable=lambda members: list(members))


class Table(DeclarativeBase):
    # Named constraints, because SQLite can later alter only those.
    metadata = MetaData(
        naming_convention={
            "pk": "pk_%(table_name)s",
            "fk": "fk_%(table_name)s_%(column_0_name)s",
            "uq": "uq_%(table_name)s_%(column_0_N_name)s",
            "ix": "ix_%(table_name)s_%(column_0_N_name)s",
        }
    )
    type_annotation_map: ClassVar[dict[Any, Any]] = {
        str: Text,
        float: Double,
        datetime: UtcTime,
        **{kind: _words(kind) for kind in (Role, Purpose, State, Mode, Style, Verdict)},
    }


class User(Table):
    __tablename__ = "users"

    id: Mapped[int] = mapped_column(primary_key=True)
    login: Mapped[str]  # a student's id on the roster
    folded_login: Mapped[str] = mapped_column(unique=True)
    name: Mapped[str]
    email: Mapped[str] = mapped_column(default="")
    aliases: Mapped[list[str]] = mapped_column(JSON, default=list)  # their other ids there
    role: Mapped[Role]
    active: Mapped[bool] = mapped_column(default=True)
    password_hash: Mapped[str | None]

    @property
    def is_instructor(self) -> bool:
        return self.role is Role.INSTRUCTOR

    @property
    def ids(self) -> tuple[str, ...]:
        return (self.login, *self.aliases)


class Token(Table):
    """A secret that stands for a user. Only its hash is kept."""

    __tablename__ = "tokens"

    sha256: Mapped[str] = mapped_column(primary_key=True)
    purpose: Mapped[Purpose]
    user_id: Mapped[int | None] = mapped_column(ForeignKey("users.id"), index=True)
    expires_at: Mapped[datetime]


class AssignmentRow(Table):
    __tablename__ = "assignments"

    id: Mapped[int] = mapped_column(primary_key=True)
    file: Mapped[str]
    content: Mapped[bytes]  # the assignment file as it was uploaded
    state: Mapped[State]


class Submission(Table):
    __tablename__ = "submissions"
    __table_args__ = (
        UniqueConstraint("user_id", "request_key"),
        Index(None, "user_id", "assignment_id", "problem"),
        {"sqlite_autoincrement": True},  # the id of a deleted trial is never given out again
    )

    id: Mapped[int] = mapped_column(primary_key=True)
    user_id: Mapped[int] = mapped_column(ForeignKey("users.id"))
    assignment_id: Mapped[int] = mapped_column(ForeignKey("assignments.id"), index=True)
    problem: Mapped[str]
    mode: Mapped[Mode]
    file: Mapped[str]
    sha256: Mapped[str]
    source: Mapped[bytes] = mapped_column(deferred=True)
    style: Mapped[Style | None]
    stdin: Mapped[bytes | None] = mapped_column(deferred=True)
    request_key: Mapped[str]
    submitted_at: Mapped[datetime]

    # When it is to be judged, or None once it has been.
    due_at: Mapped[datetime | None] = mapped_column(index=True)
    # Goes up with each stored outcome and each regrade. An outcome is stored only over the
    # version that was read before judging, so a second one for the same work changes nothing.
    version: Mapped[int] = mapped_column(default=0)
    failures: Mapped[int] = mapped_column(default=0)
    verdict: Mapped[Verdict | None]
    score: Mapped[float | None]
    max_score: Mapped[float | None]
    result: Mapped[str | None] = mapped_column(deferred=True)  # as JSON
    error: Mapped[str | None]  # the cause of a judge error, or why a trial made no sense

    @property
    def pending(self) -> bool:
        return self.due_at is not None


class Draft(Table):
    """What is in a student's editor. It is kept here, so a shared computer keeps none of it."""

    __tablename__ = "drafts"

    user_id: Mapped[int] = mapped_column(ForeignKey("users.id"), primary_key=True)
    assignment_id: Mapped[int] = mapped_column(ForeignKey("assignments.id"), primary_key=True)
    problem: Mapped[str] = mapped_column(primary_key=True)
    language: Mapped[str] = mapped_column(primary_key=True)
    style: Mapped[Style] = mapped_column(primary_key=True)
    text: Mapped[str]
    saved_at: Mapped[datetime]
