"""How each student is getting on, beyond their score."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime

from babel.dates import format_timedelta
from sqlalchemy import func, select
from sqlalchemy.orm import Session

from grader.course.policy.dates import show_time
from grader.result import Verdict
from grader.web.courses.assignments import Coursework
from grader.web.courses.teams import credits, teams_in
from grader.web.storage.tables import Draft, SubmissionRow, User, now

STUCK_AFTER = 3  # failed attempts, or all that are allowed


@dataclass
class Activity:
    attempts: Counter[str] = field(default_factory=Counter)  # by exercise
    stuck: set[str] = field(default_factory=set)
    last: datetime | None = None  # a submission, a practice run or a draft
    last_in_full: str = ""
    extension: str = ""
    team: str = ""

    def ago(self, locale: str) -> str:
        elapsed = (self.last or now()) - now()
        return format_timedelta(elapsed, "minute", add_direction=True, locale=locale)


def activity_of(db: Session, coursework: Coursework, users: Sequence[User]) -> dict[str, Activity]:
    """By the student's id."""
    assignment, found = coursework.assignment, {user.id: Activity() for user in users}
    credit = credits([coursework.id])
    group = (credit.c.user_id, SubmissionRow.problem, SubmissionRow.verdict)
    sent = select(*group, func.count()).join(credit, credit.c.id == SubmissionRow.id)
    failed: Counter[tuple[int, str]] = Counter()
    solved = set()
    for id, problem, verdict, count in db.execute(sent.group_by(*group)):
        if id in found and verdict is not Verdict.JE:
            found[id].attempts[problem] += count
            if verdict is Verdict.AC:
                solved.add((id, problem))
            elif verdict:
                failed[id, problem] += count
    enough = min(STUCK_AFTER, assignment.max_attempts or STUCK_AFTER)
    for id, problem in failed.keys() - solved:
        if failed[id, problem] >= enough:
            found[id].stuck.add(problem)
    for table, time in ((SubmissionRow, SubmissionRow.submitted_at), (Draft, Draft.saved_at)):
        latest = select(table.user_id, func.max(time)).where(table.assignment_id == coursework.id)
        for id, last in db.execute(latest.group_by(table.user_id)):
            if own := found.get(id):
                own.last = max(last, own.last or last)
                own.last_in_full = show_time(own.last, assignment.zone)
    teams = teams_in(db, coursework.course_id, coursework.id) if assignment.teams else {}
    for user in users:
        found[user.id].team = teams.get(user.id, "")
        if extension := assignment.extension_for(*user.ids):
            found[user.id].extension = show_time(extension, assignment.zone)
    return {user.login: found[user.id] for user in users}
