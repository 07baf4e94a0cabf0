"""What the web judge stores. A change here needs a new file in `migrations/versions`."""

from dataclasses import dataclass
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
    false,
    text,
)
from sqlalchemy.orm import DeclarativeBase, Mapped, mapped_column, relationship

from grader.result import Style, Verdict, from_json, to_json


def now() -> datetime:
    return datetime.now(UTC)


class Role(StrEnum):
    """Held in one course. Each may do all that the one before it may."""

    STUDENT = "student"
    ASSISTANT = "assistant"
    OWNER = "owner"

    def includes(self, other: "Role") -> bool:
        return list(Role).index(self) >= list(Role).index(other)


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
    """Only SUBMIT counts towards a grade; the other two are practice runs."""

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


@dataclass(frozen=True)
class StoredMessage:
    message: str


class MessageText(TypeDecorator[str]):
    """Keeps a message translatable, as JSON. Text that release 1.0.0 stored is read as it is."""

    impl = Text
    cache_ok = True

    def process_bind_param(self, value: str | None, dialect: Dialect) -> str | None:
        return value and to_json(StoredMessage(value), translatable=True)

    def process_result_value(self, value: str | None, dialect: Dialect) -> str | None:
        if value and value.startswith('{"message": "'):
            return from_json(StoredMessage, value).message
        return value


def _enum_column(kind: type[StrEnum]) -> Enum:
    return Enum(kind, native_enum=False, length=16, values_callable=lambda members: list(members))


def _index_where(column: str, condition: str) -> Index:
    return Index(None, column, sqlite_where=text(condition), postgresql_where=text(condition))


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
        **{kind: _enum_column(kind) for kind in (Role, Purpose, State, Mode, Style, Verdict)},
    }


class User(Table):
    __tablename__ = "users"

    id: Mapped[int] = mapped_column(primary_key=True)
    login: Mapped[str]  # a student's id on the roster
    folded_login: Mapped[str] = mapped_column(unique=True)
    name: Mapped[str]
    email: Mapped[str] = mapped_column(default="")
    aliases: Mapped[list[str]] = mapped_column(JSON, default=list)  # their other ids there
    active: Mapped[bool] = mapped_column(default=True)  # whether they may sign in
    password_hash: Mapped[str | None]
    admin: Mapped[bool] = mapped_column(default=False, server_default=false())
    joined: Mapped[bool] = mapped_column(default=False, server_default=false())  # ever signed in

    memberships: Mapped[list["Membership"]] = relationship(
        back_populates="user", order_by="Membership.id"
    )

    @property
    def active_memberships(self) -> list["Membership"]:
        """In the order in which they were added, but those of archived courses last."""
        active = (each for each in self.memberships if each.active)
        return sorted(active, key=lambda each: each.course.archived)

    @property
    def removed_everywhere(self) -> bool:
        return bool(self.memberships) and not (self.admin or self.active_memberships)

    def membership(self, course_id: int) -> "Membership | None":
        return next((m for m in self.memberships if m.course_id == course_id and m.active), None)

    def teaches(self, course_id: int) -> bool:
        membership = self.membership(course_id)
        return bool(membership and membership.is_staff)

    @property
    def ids(self) -> tuple[str, ...]:
        return (self.login, *self.aliases)


class Course(Table):
    __tablename__ = "courses"
    __table_args__ = ({"sqlite_autoincrement": True},)  # an old link never leads to a new course

    id: Mapped[int] = mapped_column(primary_key=True)
    title: Mapped[str]
    term: Mapped[str] = mapped_column(default="")
    archived: Mapped[bool] = mapped_column(default=False)  # and so read-only


class Membership(Table):
    __tablename__ = "memberships"
    __table_args__ = (UniqueConstraint("course_id", "user_id"),)

    id: Mapped[int] = mapped_column(primary_key=True)
    course_id: Mapped[int] = mapped_column(ForeignKey("courses.id"))
    user_id: Mapped[int] = mapped_column(ForeignKey("users.id"), index=True)
    role: Mapped[Role]
    # Those that a student is in, or that an assistant is limited to.
    sections: Mapped[list[str]] = mapped_column(JSON, default=list)
    active: Mapped[bool] = mapped_column(default=True)  # one who was removed can be restored

    course: Mapped[Course] = relationship(lazy="joined")
    user: Mapped[User] = relationship(back_populates="memberships", lazy="joined")

    @property
    def is_staff(self) -> bool:
        return self.role is not Role.STUDENT

    @property
    def is_owner(self) -> bool:
        return self.role is Role.OWNER

    def covers(self, sections: list[str]) -> bool:
        """Whether a student in these sections is one of this member's students."""
        if self.role is Role.ASSISTANT and self.sections:
            return not set(map(str.casefold, self.sections)).isdisjoint(map(str.casefold, sections))
        return self.is_staff

    def sees(self, other: "Membership | None") -> bool:
        """Whether this member may see the other's work and grades."""
        if other is None or other.course_id != self.course_id:
            return False
        is_own_student = not other.is_staff and self.covers(other.sections)
        return self.is_owner or other.user_id == self.user_id or is_own_student


class Token(Table):
    """A secret that stands for a user. Only its hash is kept."""

    __tablename__ = "tokens"

    sha256: Mapped[str] = mapped_column(primary_key=True)
    purpose: Mapped[Purpose]
    user_id: Mapped[int | None] = mapped_column(ForeignKey("users.id"), index=True)
    expires_at: Mapped[datetime]


class AssignmentRow(Table):
    __tablename__ = "assignments"
    __table_args__ = ({"sqlite_autoincrement": True},)

    id: Mapped[int] = mapped_column(primary_key=True)
    course_id: Mapped[int] = mapped_column(ForeignKey("courses.id"), index=True)
    file: Mapped[str]
    content: Mapped[bytes]  # the assignment file as it was uploaded
    state: Mapped[State]
    deleted: Mapped[bool] = mapped_column(server_default=false())  # it can be restored
    course: Mapped[Course] = relationship(lazy="joined")
    decisions: Mapped[list["DecisionRow"]] = relationship(order_by="DecisionRow.id")


class DecisionRow(Table):
    """What an instructor decided for one student. It is never changed, only replaced or undone."""

    __tablename__ = "decisions"

    id: Mapped[int] = mapped_column(primary_key=True)
    assignment_id: Mapped[int] = mapped_column(ForeignKey("assignments.id"), index=True)
    student: Mapped[str]  # the id as it was given: a file may name one who is not enrolled yet
    user_id: Mapped[int | None] = mapped_column(ForeignKey("users.id"))
    kind: Mapped[str]  # its key in an assignment file
    exercise: Mapped[str | None]  # None: the whole assignment
    points: Mapped[float | None]
    deadline: Mapped[datetime | None]
    reason: Mapped[str]
    from_file: Mapped[bool]
    made_by_id: Mapped[int | None] = mapped_column(ForeignKey("users.id"))
    made_at: Mapped[datetime | None]  # release 1.0.0 kept neither who nor when
    undone_by_id: Mapped[int | None] = mapped_column(ForeignKey("users.id"))
    undone_at: Mapped[datetime | None]

    user: Mapped[User | None] = relationship(foreign_keys=user_id, lazy="joined")
    made_by: Mapped[User | None] = relationship(foreign_keys=made_by_id)
    undone_by: Mapped[User | None] = relationship(foreign_keys=undone_by_id)


@dataclass(frozen=True)
class EarlierScore:
    """What a submission had until a regrade changed it."""

    verdict: Verdict
    score: float
    max_score: float
    until: datetime


class SubmissionRow(Table):
    __tablename__ = "submissions"
    __table_args__ = (
        UniqueConstraint("user_id", "request_key"),
        Index(None, "user_id", "assignment_id", "problem"),
        Index(None, "assignment_id", "mode", "user_id"),
        # Of a few rows each. With every row in it, an index would be used to find the settled ones.
        _index_where("due_at", "due_at IS NOT NULL"),
        _index_where("verdict", "verdict = 'JE'"),
        {"sqlite_autoincrement": True},  # the id of a deleted practice run is never given out again
    )

    id: Mapped[int] = mapped_column(primary_key=True)
    user_id: Mapped[int] = mapped_column(ForeignKey("users.id"))
    assignment_id: Mapped[int] = mapped_column(ForeignKey("assignments.id"))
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
    due_at: Mapped[datetime | None]
    # Goes up with each stored outcome and each regrade. An outcome is stored only over the
    # version that was read before judging, so a second one for the same work changes nothing.
    version: Mapped[int] = mapped_column(default=0)
    failures: Mapped[int] = mapped_column(default=0)
    verdict: Mapped[Verdict | None]
    score: Mapped[float | None]
    max_score: Mapped[float | None]
    result: Mapped[str | None] = mapped_column(deferred=True)  # as JSON
    # The cause of a judge error, or why the input of a practice run is not valid.
    error: Mapped[str | None] = mapped_column(MessageText)
    near_time_limit: Mapped[bool] = mapped_column(server_default=false())  # as in its result
    # While its explanation is still to come: the digest of the problem that gave the verdict.
    explain_on: Mapped[str | None] = mapped_column(index=True)

    fresh: Mapped[bool] = mapped_column(server_default=false())  # next time, ignore cached results
    # From before a regrade, and kept until the instructor has seen which grades it moved.
    previous_verdict: Mapped[Verdict | None]
    previous_score: Mapped[float | None]
    previous_max_score: Mapped[float | None]

    # A previewed regrade: whether it is still to be judged, then the columns that it would set.
    previewing: Mapped[bool] = mapped_column(server_default=false(), index=True)
    preview: Mapped[dict[str, Any] | None] = mapped_column(JSON(none_as_null=True))
    preview_result: Mapped[str | None] = mapped_column(deferred=True)
    # The fields of each EarlierScore, in a list.
    regrades: Mapped[list[list[Any]] | None] = mapped_column(JSON(none_as_null=True))

    @property
    def earlier_scores(self) -> list[EarlierScore]:
        """The oldest first."""
        return [
            EarlierScore(Verdict(verdict), score, most, datetime.fromisoformat(until))
            for verdict, score, most, until in self.regrades or ()
        ]

    @property
    def pending(self) -> bool:
        return self.due_at is not None


class Draft(Table):
    """What is in a student's editor. It is kept here, so a shared computer keeps none of it."""

    __tablename__ = "drafts"

    user_id: Mapped[int] = mapped_column(ForeignKey("users.id"), primary_key=True)
    assignment_id: Mapped[int] = mapped_column(
        ForeignKey("assignments.id"), primary_key=True, index=True
    )
    problem: Mapped[str] = mapped_column(primary_key=True)
    language: Mapped[str] = mapped_column(primary_key=True)
    style: Mapped[Style] = mapped_column(primary_key=True)
    text: Mapped[str]
    saved_at: Mapped[datetime]
    # The file last uploaded into the editor. It is submitted as it is, unless the text is edited.
    upload_name: Mapped[str | None]
    upload: Mapped[bytes | None] = mapped_column(deferred=True)
    # Changes with the text. A page that has not seen this one must ask before it overwrites.
    version: Mapped[str] = mapped_column(server_default="0")


class ProblemVersion(Table):
    """A problem's files as they were once saved. Students get the one that was published last."""

    __tablename__ = "problem_versions"
    __table_args__ = (
        UniqueConstraint("course_id", "problem", "number"),
        {"sqlite_autoincrement": True},
    )

    id: Mapped[int] = mapped_column(primary_key=True)
    course_id: Mapped[int | None] = mapped_column(ForeignKey("courses.id"))  # None: from the disk
    problem: Mapped[str]
    number: Mapped[int]  # 0 is the last good copy of a problem on disk
    archive: Mapped[bytes] = mapped_column(deferred=True)  # a zip file
    spec: Mapped[str]  # the path of its YAML file in there
    author_id: Mapped[int | None] = mapped_column(ForeignKey("users.id"))
    saved_at: Mapped[datetime]
    published_at: Mapped[datetime | None]
    review: Mapped[str | None]  # its cases and findings as JSON, once it has been checked


class EarlierDraft(Table):
    """Work that was replaced in the editor, and can be restored."""

    __tablename__ = "earlier_drafts"
    __table_args__ = (Index(None, "user_id", "assignment_id", "problem"),)

    id: Mapped[int] = mapped_column(primary_key=True)
    user_id: Mapped[int] = mapped_column(ForeignKey("users.id"))
    assignment_id: Mapped[int] = mapped_column(ForeignKey("assignments.id"))
    problem: Mapped[str]
    style: Mapped[Style]
    file: Mapped[str]
    sha256: Mapped[str]
    source: Mapped[bytes] = mapped_column(deferred=True)
    saved_at: Mapped[datetime]
