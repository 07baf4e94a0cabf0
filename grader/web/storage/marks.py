"""The tables of marking by hand. The rubric is in the assignment's file."""

from datetime import datetime
from typing import Any

from sqlalchemy import JSON, ForeignKey
from sqlalchemy.orm import Mapped, mapped_column, relationship

from grader.web.storage.tables import SubmissionRow, Table, User


class MarkingSettings(Table):
    """Of one assignment. With no row, all are off."""

    __tablename__ = "marking_settings"

    assignment_id: Mapped[int] = mapped_column(ForeignKey("assignments.id"), primary_key=True)
    released: Mapped[bool] = mapped_column(default=False)
    names_hidden: Mapped[bool] = mapped_column(default=False)
    requests_closed: Mapped[bool] = mapped_column(default=False)


class MarkRow(Table):
    """Of one submission, and so of everyone for whom that counts."""

    __tablename__ = "marks"

    submission_id: Mapped[int] = mapped_column(ForeignKey("submissions.id"), primary_key=True)
    version: Mapped[int] = mapped_column(default=0)  # goes up with each change; 0: only claimed
    finished: Mapped[bool] = mapped_column(default=False)  # until then it does not count
    items: Mapped[list[str]] = mapped_column(JSON, default=list)
    adjustment: Mapped[float] = mapped_column(default=0)
    comment: Mapped[str] = mapped_column(default="")
    lines: Mapped[list[list[Any]]] = mapped_column(JSON, default=list)  # file, line and text
    marked_by_id: Mapped[int | None] = mapped_column(ForeignKey("users.id"))
    marked_at: Mapped[datetime | None]
    # The marker to whom "next unmarked" gave it, so that others get other work.
    claimed_by_id: Mapped[int | None] = mapped_column(ForeignKey("users.id"))
    claimed_at: Mapped[datetime | None]

    marked_by: Mapped[User | None] = relationship(foreign_keys=marked_by_id)
    claimed_by: Mapped[User | None] = relationship(foreign_keys=claimed_by_id)


class RegradeRequest(Table):
    """A student asks a marker to look again."""

    __tablename__ = "regrade_requests"

    id: Mapped[int] = mapped_column(primary_key=True)
    submission_id: Mapped[int] = mapped_column(ForeignKey("submissions.id"), index=True)
    user_id: Mapped[int] = mapped_column(ForeignKey("users.id"))
    text: Mapped[str]
    asked_at: Mapped[datetime]
    score_before: Mapped[float]  # by hand
    answer: Mapped[str | None]
    answered_by_id: Mapped[int | None] = mapped_column(ForeignKey("users.id"))
    answered_at: Mapped[datetime | None]

    submission: Mapped[SubmissionRow] = relationship()
    user: Mapped[User] = relationship(foreign_keys=user_id)
