"""Accepting a submission: every rule about what may be sent is checked here, for every route."""

import contextlib
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import ColumnElement, delete, func, select
from sqlalchemy.orm import Session

from grader.errors import InputError
from grader.languages import Language, styles, why_not_offered
from grader.locale import msg
from grader.problem import Problem
from grader.problem.reader import case_data
from grader.result import Style, Verdict
from grader.source import Source
from grader.web.auth import accounts, throttle
from grader.web.courses import teams
from grader.web.courses.assignments import AssignmentStore, Coursework
from grader.web.courses.members import archived
from grader.web.refusal import Code, Refusal
from grader.web.site import Site
from grader.web.storage.tables import Mode, SubmissionRow, User, now
from grader.web.submissions.uploads import check_size, is_editable

MAX_INPUT_KIB = 64
MAX_KEY = 100
MOST_WAITING_SUBMISSIONS = 10  # all of an assignment, in its last minute
MOST_WAITING_PRACTICE_RUNS = 2
KEPT_PRACTICE_RUNS = 10


@dataclass(frozen=True)
class NewSubmission:
    coursework: Coursework
    problem: Problem
    source: Source
    mode: Mode
    key: str  # chosen by the sender, and the same when a request is repeated
    stdin: str = ""
    style: Style | None = None


def accept(site: Site, user: User, new: NewSubmission) -> SubmissionRow:
    """Returns only after the commit. A repeated request gives the submission that it made."""
    submission = new_row(user, new)
    with site.database.begin() as db:
        team = teams.team_of(db, new.coursework, user) if new.mode is Mode.SUBMIT else None
        for each in team.members if team else [user]:
            accounts.lock(db, each)  # so that two requests cannot both take the last attempt
        # Before the rules: a retry may arrive after the deadline that its first try met.
        if earlier := _repeated(db, submission):
            return earlier
        if new.coursework.archived:
            raise archived()
        language = check_source(site.assignments, new.coursework, new.source)
        check_style(new.problem, language, new.style)
        if new.mode is Mode.SUBMIT:
            _check_attempt(db, user, new, submission)
            site.throttle.spend(throttle.SUBMISSIONS, str(user.id))
        else:
            _check_practice_run(db, user, new)
            site.throttle.spend(throttle.PRACTICE_RUNS, str(user.id))
            _forget_old_practice_runs(db, user)
        db.add(submission)
        if team:
            teams.share(db, new.coursework, team, submission)
    site.dispatcher.notify(submission)
    return submission


def attempts_left(db: Session, user: User, coursework: Coursework, problem: str) -> int | None:
    """None where there is no limit. A judge error uses no attempt."""
    limit = coursework.assignment.max_attempts
    if limit is None or user.teaches(coursework.course_id):
        return None
    which = (SubmissionRow.problem == problem, SubmissionRow.verdict.is_distinct_from(Verdict.JE))
    return max(0, limit - teams.attempts_used(db, coursework, user, *which))


def check_source(assignments: AssignmentStore, coursework: Coursework, source: Source) -> Language:
    check_size(source)
    if flaw := source.flaw():
        why = msg("{file} is empty, or is not source code.", file=source.name)
        if not is_editable(source):
            why = msg("{file}: {flaw}", file=source.name, flaw=flaw)
        raise Refusal(Code.INVALID, why)
    language, allowed = None, assignments.languages_of(coursework)
    with contextlib.suppress(InputError):
        language = assignments.settings.languages.of_source(source)
    if language is None or language not in allowed:
        raise Refusal(
            Code.INVALID,
            msg(
                "{file} is not in a language that this assignment takes: {languages}.",
                file=source.name,
                languages=", ".join(f"{each.name} ({each.extensions[0]})" for each in allowed),
            ),
        )
    return language


def check_style(problem: Problem, language: Language, style: Style | None) -> None:
    offered = styles(problem, language)
    if offered and style in (None, *offered):
        return
    if problem.suite and not offered:
        only = problem.suite.language.title()
        raise Refusal(Code.INVALID, msg("this problem takes only {languages}", languages=only))
    if problem.signature is None:
        raise Refusal(Code.INVALID, msg("This exercise takes a program, not a function."))
    raise Refusal(Code.INVALID, why_not_offered(language, problem.signature))


def new_row(user: User, new: NewSubmission) -> SubmissionRow:
    if not (0 < len(new.key) <= MAX_KEY and new.key.isprintable()):
        raise Refusal(
            Code.INVALID, msg("The request's key has 1 to {most} characters.", most=MAX_KEY)
        )
    stdin = case_data(new.stdin.encode())
    arrived = now()
    return SubmissionRow(
        user_id=user.id,
        assignment_id=new.coursework.id,
        problem=new.problem.id,
        mode=new.mode,
        file=new.source.name,
        sha256=new.source.sha256,
        source=new.source.data,
        style=new.style,
        stdin=stdin if new.mode is Mode.INPUT else None,
        request_key=new.key,
        submitted_at=arrived,
        due_at=arrived,
    )


def _repeated(db: Session, new: SubmissionRow) -> SubmissionRow | None:
    same_key = (SubmissionRow.user_id == new.user_id, SubmissionRow.request_key == new.request_key)
    earlier = db.scalar(select(SubmissionRow).where(*same_key))
    content = ("assignment_id", "problem", "mode", "file", "sha256", "style", "stdin")
    if earlier and any(getattr(earlier, name) != getattr(new, name) for name in content):
        raise Refusal(Code.KEY_REUSED, msg("This key was already used for another request."))
    return earlier


def obstacle(
    db: Session, user: User, coursework: Coursework, problem: str, time: datetime
) -> Refusal | None:
    """Why nothing can be submitted at that time."""
    if not coursework.accepts(user, time):
        return Refusal(Code.CLOSED, msg("This assignment takes no more submissions."))
    if attempts_left(db, user, coursework, problem) == 0:
        return Refusal(Code.NO_ATTEMPTS_LEFT, msg("You have no attempts left for this exercise."))
    return None


def _check_attempt(db: Session, user: User, new: NewSubmission, submission: SubmissionRow) -> None:
    if refusal := obstacle(db, user, new.coursework, new.problem.id, submission.submitted_at):
        raise refusal
    unjudged = (SubmissionRow.mode == Mode.SUBMIT, SubmissionRow.verdict.is_(None))
    if _count(db, user, *unjudged) >= MOST_WAITING_SUBMISSIONS:
        raise _still_waiting()


def _check_practice_run(db: Session, user: User, new: NewSubmission) -> None:
    if new.mode not in new.coursework.practice_modes(new.problem):
        raise Refusal(
            Code.FORBIDDEN, msg("This exercise does not offer that kind of practice run.")
        )
    if len(new.stdin.encode()) > MAX_INPUT_KIB * 1024:
        raise Refusal(
            Code.TOO_LARGE, msg("The input is larger than {most} KiB.", most=MAX_INPUT_KIB)
        )
    waiting = (SubmissionRow.mode != Mode.SUBMIT, SubmissionRow.due_at.is_not(None))
    if _count(db, user, *waiting) >= MOST_WAITING_PRACTICE_RUNS:
        raise _still_waiting()


def _still_waiting() -> Refusal:
    return Refusal(Code.SLOW_DOWN, msg("Wait until your earlier runs have been judged."))


def _forget_old_practice_runs(db: Session, user: User) -> None:
    practice = select(SubmissionRow.id).where(
        SubmissionRow.user_id == user.id, SubmissionRow.mode != Mode.SUBMIT
    )
    old = practice.order_by(SubmissionRow.id.desc()).offset(KEPT_PRACTICE_RUNS - 1)
    db.execute(delete(SubmissionRow).where(SubmissionRow.id.in_(old)))


def _count(db: Session, user: User, *which: ColumnElement[bool]) -> int:
    own = select(func.count()).where(SubmissionRow.user_id == user.id, *which)
    return db.execute(own).scalar_one()
