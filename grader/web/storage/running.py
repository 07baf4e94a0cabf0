"""What the server keeps for itself: mail that is to be sent, and the counts behind rate limits."""

from datetime import datetime

from sqlalchemy import ForeignKey
from sqlalchemy.orm import Mapped, mapped_column, relationship

from grader.web.storage.tables import Table, User


class Mail(Table):
    """A user's latest invitation or password reset. Its link is made only as it is sent."""

    __tablename__ = "mail"

    user_id: Mapped[int] = mapped_column(ForeignKey("users.id"), primary_key=True)
    invitation: Mapped[bool] = mapped_column(primary_key=True)
    locale: Mapped[str]
    asked_at: Mapped[datetime]
    due_at: Mapped[datetime | None] = mapped_column(index=True)  # None: sent, or given up
    sent_at: Mapped[datetime | None]
    failures: Mapped[int]
    error: Mapped[str | None]

    user: Mapped[User] = relationship(lazy="joined")


class RateCount(Table):
    __tablename__ = "rate_counts"
    __table_args__ = ({"info": {"site_wide": True}},)

    key: Mapped[str] = mapped_column(primary_key=True)  # a hash of the limit, and whom it is on
    count: Mapped[int]
    until: Mapped[datetime] = mapped_column(index=True)
