"""A submission or practice run as one person may see it. Pages and the API both go through here."""

from dataclasses import dataclass, replace

from sqlalchemy.orm import Session

from grader.locale import msg
from grader.result import FeedbackLevel, Result, Verdict, for_student, from_json
from grader.result.visibility import HintLevel
from grader.web.courses.assignments import AssignmentStore, Coursework, assignment_row
from grader.web.courses.members import seen_as_work_of
from grader.web.refusal import not_found
from grader.web.storage.tables import SubmissionRow, User

_JUDGE_FAILED = msg("the judge failed; your instructor can see why")


@dataclass(frozen=True)
class SubmissionView:
    submission: SubmissionRow
    coursework: Coursework
    owner: User  # its sender or, of a team's, the member whose it is shown as
    result: Result | None
    error: str | None


def find_submission(
    db: Session, assignments: AssignmentStore, viewer: User, id: int
) -> SubmissionView:
    submission = db.get(SubmissionRow, id)
    if submission is None:
        raise not_found()
    member = viewer.membership(assignment_row(db, submission.assignment_id).course_id)
    if not (owner := member and seen_as_work_of(db, member, submission)):
        raise not_found()
    coursework = assignments.open(db, viewer, submission.assignment_id)
    return as_seen(submission, coursework, viewer, db.get_one(User, owner))


def as_seen(
    submission: SubmissionRow, coursework: Coursework, viewer: User, owner: User
) -> SubmissionView:
    """An instructor sees the whole of a student's run, and their own as a student would."""
    own = owner.id == viewer.id
    level = coursework.assignment.feedback if own else FeedbackLevel.FULL
    hints = coursework.assignment.hints if own else HintLevel.FIX
    result, error = None, submission.error
    if submission.verdict and submission.result:
        result = for_student(from_json(Result, submission.result), level, hints)
    if submission.verdict is Verdict.JE and not viewer.teaches(coursework.course_id):
        # Its cause may quote a reference, a checker or a hidden case.
        error = _JUDGE_FAILED
        result = result and replace(result, message=Verdict.JE.words)
    return SubmissionView(submission, coursework, owner, result, error)
