"""What is stored about course systems that use the judge through LTI 1.3."""

from datetime import datetime
from typing import Any

from sqlalchemy import JSON, ForeignKey, UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column, relationship

from grader.web.storage.tables import AssignmentRow, Course, MessageText, Table, User

_SITE_WIDE = {"info": {"site_wide": True}}


class SigningKey(Table):
    __tablename__ = "lti_keys"
    __table_args__ = _SITE_WIDE

    id: Mapped[int] = mapped_column(primary_key=True)
    pem: Mapped[str] = mapped_column(info={"secret": True})
    made_at: Mapped[datetime]


class Platform(Table):
    """A course system, as an administrator registered it."""

    __tablename__ = "lti_platforms"
    __table_args__ = (UniqueConstraint("issuer", "client_id"), _SITE_WIDE)

    id: Mapped[int] = mapped_column(primary_key=True)
    name: Mapped[str]
    issuer: Mapped[str]
    client_id: Mapped[str]
    deployments: Mapped[list[str]] = mapped_column(JSON)
    auth_url: Mapped[str]
    token_url: Mapped[str]
    jwks_url: Mapped[str]
    audience: Mapped[str]  # of a request for an access token, if it is not `token_url`
    origins: Mapped[list[str]] = mapped_column(JSON)  # all that may frame us or be called
    match_by: Mapped[str]  # "id" or "email", if it is trusted to name a student's account so
    enabled: Mapped[bool] = mapped_column(default=True)


class PendingLaunch(Table):
    """A launch between two of its steps. Only the hash of its secret is kept."""

    __tablename__ = "lti_launches"
    __table_args__ = _SITE_WIDE

    sha256: Mapped[str] = mapped_column(primary_key=True)
    platform_id: Mapped[int] = mapped_column(ForeignKey("lti_platforms.id"))
    data: Mapped[dict[str, Any]] = mapped_column(JSON)
    expires_at: Mapped[datetime] = mapped_column(index=True)


class Identity(Table):
    """Which account a platform's user has here."""

    __tablename__ = "lti_identities"
    __table_args__ = (UniqueConstraint("user_id", "platform_id"),)

    platform_id: Mapped[int] = mapped_column(ForeignKey("lti_platforms.id"), primary_key=True)
    subject: Mapped[str] = mapped_column(primary_key=True)
    user_id: Mapped[int] = mapped_column(ForeignKey("users.id"))

    user: Mapped[User] = relationship()


class Context(Table):
    """A platform's course, linked to one of ours. Several may be linked to the same one."""

    __tablename__ = "lti_contexts"
    __table_args__ = (UniqueConstraint("platform_id", "deployment", "key"),)

    id: Mapped[int] = mapped_column(primary_key=True)
    course_id: Mapped[int] = mapped_column(ForeignKey("courses.id"), index=True)
    platform_id: Mapped[int] = mapped_column(ForeignKey("lti_platforms.id"))
    deployment: Mapped[str]
    key: Mapped[str]  # its id on the platform
    instructors_own: Mapped[bool] = mapped_column(default=False)  # or else they are assistants
    title: Mapped[str] = mapped_column(default="")
    members_url: Mapped[str] = mapped_column(default="")
    line_items_url: Mapped[str] = mapped_column(default="")  # only if we may add to them

    course: Mapped[Course] = relationship()
    platform: Mapped[Platform] = relationship(lazy="joined")


class ContextMember(Table):
    """A student of a context. Their grades go to its gradebook."""

    __tablename__ = "lti_members"

    context_id: Mapped[int] = mapped_column(ForeignKey("lti_contexts.id"), primary_key=True)
    user_id: Mapped[int] = mapped_column(ForeignKey("users.id"), primary_key=True)
    departed: Mapped[bool] = mapped_column(default=False)  # the last roster did not list them


class Link(Table):
    """An assignment in a context: a link that opens it, a column for its grades, or both."""

    __tablename__ = "lti_links"
    __table_args__ = (UniqueConstraint("context_id", "key"),)

    id: Mapped[int] = mapped_column(primary_key=True)
    context_id: Mapped[int] = mapped_column(ForeignKey("lti_contexts.id"))
    assignment_id: Mapped[int] = mapped_column(ForeignKey("assignments.id"), index=True)
    key: Mapped[str | None]  # the resource link's id
    line_item: Mapped[str] = mapped_column(default="")  # the column's URL

    context: Mapped[Context] = relationship()
    assignment: Mapped[AssignmentRow] = relationship()


class Score(Table):
    """What a column should show for a student, and whether the platform has been told."""

    __tablename__ = "lti_scores"

    link_id: Mapped[int] = mapped_column(ForeignKey("lti_links.id"), primary_key=True)
    user_id: Mapped[int] = mapped_column(ForeignKey("users.id"), primary_key=True)
    points: Mapped[float | None]  # None: there is no grade, which is not a 0
    maximum: Mapped[float]
    progress: Mapped[str]  # LTI's gradingProgress
    due_at: Mapped[datetime | None] = mapped_column(index=True)  # None once sent or given up
    failures: Mapped[int] = mapped_column(default=0)
    error: Mapped[str | None] = mapped_column(MessageText)
    stamped_at: Mapped[datetime | None]  # the timestamp of the last try

    link: Mapped[Link] = relationship()
    user: Mapped[User] = relationship()

    @property
    def state(self) -> str:
        if self.due_at:
            return "waiting"
        if self.error:
            return "failed"
        return "sent" if self.points is not None else "held"
