"""Who is in which team, and whom each team's submission counts for."""

from sqlalchemy import ForeignKey, Index
from sqlalchemy.orm import Mapped, mapped_column

from grader.web.storage.tables import Table


class TeamMember(Table):
    """A team is no more than a name that some students share."""

    __tablename__ = "team_members"
    __table_args__ = (Index(None, "course_id", "assignment_id"),)

    id: Mapped[int] = mapped_column(primary_key=True)
    course_id: Mapped[int] = mapped_column(ForeignKey("courses.id"))
    # An assignment that has any rows uses them in place of the course's.
    assignment_id: Mapped[int | None] = mapped_column(ForeignKey("assignments.id"))
    user_id: Mapped[int] = mapped_column(ForeignKey("users.id"), index=True)
    team: Mapped[str]  # empty: none


class Share(Table):
    """Made with the submission, for its sender too. A later change of teams leaves it alone."""

    __tablename__ = "team_shares"
    __table_args__ = (Index(None, "assignment_id", "user_id"),)

    submission_id: Mapped[int] = mapped_column(ForeignKey("submissions.id"), primary_key=True)
    user_id: Mapped[int] = mapped_column(ForeignKey("users.id"), primary_key=True, index=True)
    assignment_id: Mapped[int] = mapped_column(ForeignKey("assignments.id"))
    team: Mapped[str]
