"""Students whose attempts are not those of the team that they are in now."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from sqlalchemy import delete, select
from sqlalchemy.orm import Session

from grader.cache import digest
from grader.result.classroom import StudentResult
from grader.web.courses.assignments import Coursework
from grader.web.courses.grades import compared
from grader.web.courses.teams import in_time_for, teams_in
from grader.web.storage.tables import Mode, SubmissionRow, User
from grader.web.storage.team_tables import Share


@dataclass(frozen=True)
class Mismatch:
    user: User
    team: str
    gained: list[int]  # submissions
    lost: list[int]
    before: StudentResult
    after: StudentResult

    @property
    def stamp(self) -> str:
        """So that only what was shown is applied."""
        return digest(self.user.id, self.gained, self.lost, self.after.score)


def mismatches(db: Session, coursework: Coursework, users: Sequence[User]) -> list[Mismatch]:
    """An attempt stays with its team. If there is no such team, it goes with its sender's."""
    held, sent_for = defaultdict(set), {}
    shares = select(Share.submission_id, Share.user_id, Share.team)
    for id, user_id, name in db.execute(shares.filter_by(assignment_id=coursework.id)):
        held[user_id].add(id)
        sent_for[id] = name
    teams = teams_in(db, coursework.course_id, coursework.id) if coursework.assignment.teams else {}
    if not (held or teams):
        return []
    names, own, of_team = set(teams.values()), defaultdict(set), defaultdict(list)
    attempts = select(SubmissionRow.id, SubmissionRow.user_id, SubmissionRow.submitted_at)
    for id, sender, time in db.execute(
        attempts.filter_by(assignment_id=coursework.id, mode=Mode.SUBMIT)
    ):
        own[sender].add(id)
        if team := sent_for[id] if sent_for.get(id) in names else teams.get(sender, ""):
            of_team[team].append((id, time))
    changes, wanted = {}, {}
    for user in users:
        has, team = held[user.id] | own[user.id], teams.get(user.id, "")
        due = {id for id, at in of_team[team] if id in has or in_time_for(coursework, user, at)}
        if (due := due | own[user.id]) != has:
            changes[user], wanted[user.id] = (team, sorted(due - has), sorted(has - due)), due
    which = SubmissionRow.id.in_(set().union(*wanted.values()))
    rows = {row.id: row for row in db.scalars(select(SubmissionRow).where(which))}
    sent = {user: [rows[id] for id in sorted(ids)] for user, ids in wanted.items()}
    moves = zip(changes, compared(db, coursework, [*changes], {}, {"sent": sent}), strict=True)
    return [Mismatch(user, *changes[user], *move) for user, move in moves]


def settle(db: Session, coursework: Coursework, mismatch: Mismatch) -> None:
    whose = {"assignment_id": coursework.id, "user_id": mismatch.user.id}
    db.execute(delete(Share).filter_by(**whose).where(Share.submission_id.in_(mismatch.lost)))
    db.add_all(Share(**whose, submission_id=id, team=mismatch.team) for id in mismatch.gained)
