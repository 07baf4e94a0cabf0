"""The log of an assignment's decisions. The latest on a subject that was not undone is in force."""

from collections.abc import Iterable
from dataclasses import asdict, replace

from sqlalchemy import select, update
from sqlalchemy.orm import Session

from grader.course.policy.decisions import Decision, Kind
from grader.course.roster.names import id_key
from grader.locale import msg
from grader.web.courses.assignment_file import decisions_of
from grader.web.refusal import Code, Refusal, not_found
from grader.web.storage.tables import AssignmentRow, DecisionRow, Membership, User, now


def as_decision(row: DecisionRow) -> Decision:
    student = row.user.login if row.user else row.student
    return Decision(Kind(row.kind), student, row.reason, row.exercise, row.points, row.deadline)


def in_force(rows: Iterable[DecisionRow]) -> list[DecisionRow]:
    return list({as_decision(row).subject: row for row in rows if not row.undone_at}.values())


def about(assignment: AssignmentRow, user: User) -> list[DecisionRow]:
    ids = set(map(id_key, user.ids))
    return [row for row in assignment.decisions if id_key(as_decision(row).student) in ids]


def stamp(rows: Iterable[DecisionRow]) -> str:
    """Goes up with each new row and each undoing, so a form can say what its sender saw."""
    return str(sum(2 if row.undone_at else 1 for row in rows))


def locked(db: Session, id: int) -> AssignmentRow:
    """For a change: another instructor's waits until this transaction ends."""
    this = update(AssignmentRow).where(AssignmentRow.id == id)
    db.execute(this.values(state=AssignmentRow.state))
    assignment = db.get(AssignmentRow, id, populate_existing=True)
    if assignment is None or assignment.deleted:
        raise not_found()
    if unbound := [row for row in assignment.decisions if row.user is None]:
        users = _users_by_id(db, assignment.course_id)
        for row in unbound:
            row.user = users.get(id_key(row.student))
    return assignment


def record(
    assignment: AssignmentRow,
    decision: Decision,
    user: User | None,
    by: User,
    *,
    file: bool = False,
) -> None:
    made = {"made_by_id": by.id, "made_at": now(), "from_file": file}
    assignment.decisions.append(DecisionRow(**asdict(decision), user=user, **made))


def undo(assignment: AssignmentRow, id: str, by: User) -> None:
    """The decision that it replaced, if any, is in force again."""
    row = next((row for row in in_force(assignment.decisions) if str(row.id) == id), None)
    if row is None:
        raise Refusal(Code.INVALID, msg("That decision was already undone or replaced."))
    row.undone_by_id, row.undone_at = by.id, now()


def import_file(db: Session, assignment: AssignmentRow, by: User) -> int:
    """Adds the file's decisions and removes none. Returns how many a page has since overruled."""
    users, overruled = _users_by_id(db, assignment.course_id), 0
    earlier: dict[object, list[DecisionRow]] = {}
    for row in assignment.decisions:
        earlier.setdefault(as_decision(row).subject, []).append(row)
    for decision in decisions_of(assignment.content):
        user = users.get(id_key(decision.student))
        decision = replace(decision, student=user.login if user else decision.student)
        rows = earlier.get(decision.subject, [])
        same = [row for row in rows if _terms(as_decision(row)) == _terms(decision)]
        current = next(iter(in_force(rows)), None)
        if current in same:
            continue
        # The file is an old copy, from before somebody changed this on a page.
        if same and (same[-1].undone_at or (current and not current.from_file)):
            overruled += 1
        else:
            record(assignment, decision, user, by, file=True)
    return overruled


def _terms(decision: Decision) -> object:
    return decision.points, decision.deadline and decision.deadline.timestamp(), decision.reason


def _users_by_id(db: Session, course_id: int) -> dict[str, User]:
    users = db.scalars(select(User).join(Membership).filter_by(course_id=course_id)).all()
    by_alias = {id_key(id): user for user in users for id in user.aliases}
    return by_alias | {id_key(user.login): user for user in users}
