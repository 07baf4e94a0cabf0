"""Accepting a submission: every rule about what may be sent is checked here, for every route."""

from dataclasses import dataclass

from sqlalchemy import ColumnElement, delete, func, select
from sqlalchemy.orm import Session

from grader.languages import Language, styles
from grader.problem import Problem
from grader.result import Style, Verdict
from grader.source import Source
from grader.web import accounts, throttle
from grader.web.library import Coursework, Library
from grader.web.refusal import Code, Refusal
from grader.web.site import Site
from grader.web.tables import Mode, Submission, User, now

MAX_SOURCE_KIB = 256
MAX_INPUT_KIB = 64
MAX_KEY = 100
MOST_WAITING_SUBMISSIONS = 10  # all of an assignment, in its last minute
MOST_WAITING_TRIALS = 2
KEPT_TRIALS = 10


@dataclass(frozen=True)
class Entry:
    coursework: Coursework
    problem: Problem
    source: Source
    mode: Mode
    key: str  # chosen by the sender, and the same when a request is repeated
    stdin: str = ""
    style: Style | None = None


def accept(site: Site, user: User, entry: Entry) -> Submission:
    """Returns only after the commit. A repeated request gives the submission that it made."""
    submission = new_row(user, entry)
    with site.database.begin() as db:
        accounts.lock(db, user)  # so that two requests cannot both take the last attempt
        # Before the rules: a retry may arrive after the deadline that its first try met.
        if earlier := _repeated(db, submission):
            return earlier
        language = check_source(site.library, entry.coursework, entry.source)
        if entry.style and entry.style not in styles(entry.problem, language):
            raise Refusal(Code.INVALID, "This exercise takes a program, not a function.")
        if entry.mode is Mode.SUBMIT:
            _check_attempt(db, user, entry, submission)
            site.throttle.spend(throttle.SUBMISSIONS, str(user.id))
        else:
            _check_trial(db, user, entry)
            site.throttle.spend(throttle.TRIALS, str(user.id))
            _forget_old_trials(db, user)
        db.add(submission)
    site.dispatcher.notify(submission)
    return submission


def attempts_left(db: Session, user: User, coursework: Coursework, problem: str) -> int | None:
    """None where there is no limit. A judge error uses no attempt."""
    limit = coursework.assignment.max_attempts
    if limit is None or user.is_instructor:
        return None
    used = _count(
        db,
        user,
        Submission.assignment_id == coursework.id,
        Submission.problem == problem,
        Submission.mode == Mode.SUBMIT,
        Submission.verdict.is_distinct_from(Verdict.JE),
    )
    return max(0, limit - used)


def check_size(code: bytes) -> None:
    if len(code) > MAX_SOURCE_KIB * 1024:
        raise Refusal(Code.TOO_LARGE, "The code is larger than {most} KiB.", most=MAX_SOURCE_KIB)


def check_source(library: Library, coursework: Coursework, source: Source) -> Language:
    check_size(source.data)
    if source.flaw():
        raise Refusal(Code.INVALID, "{file} is empty, or is not source code.", file=source.name)
    language, allowed = (
        library.settings.languages.find(source.name),
        library.languages_of(coursework),
    )
    if language is None or language not in allowed:
        raise Refusal(
            Code.INVALID,
            "{file} is not in a language that this assignment takes: {languages}.",
            file=source.name,
            languages=", ".join(f"{each.name} ({each.extensions[0]})" for each in allowed),
        )
    return language


def new_row(user: User, entry: Entry) -> Submission:
    if not (0 < len(entry.key) <= MAX_KEY and entry.key.isprintable()):
        raise Refusal(Code.INVALID, "The request's key has 1 to {most} characters.", most=MAX_KEY)
    stdin = "".join(f"{line}\n" for line in entry.stdin.splitlines()).encode()
    arrived = now()
    return Submission(
        user_id=user.id,
        assignment_id=entry.coursework.id,
        problem=entry.problem.id,
        mode=entry.mode,
        file=entry.source.name,
        sha256=entry.source.sha256,
        source=entry.source.data,
        style=entry.style,
        stdin=stdin if entry.mode is Mode.INPUT else None,
        request_key=entry.key,
        submitted_at=arrived,
        due_at=arrived,
    )


def _repeated(db: Session, new: Submission) -> Submission | None:
    same_key = (Submission.user_id == new.user_id, Submission.request_key == new.request_key)
    earlier = db.scalar(select(Submission).where(*same_key))
    content = ("assignment_id", "problem", "mode", "file", "sha256", "style", "stdin")
    if earlier and any(getattr(earlier, name) != getattr(new, name) for name in content):
        raise Refusal(Code.KEY_REUSED, "This key was already used for another request.")
    return earlier


def _check_attempt(db: Session, user: User, entry: Entry, submission: Submission) -> None:
    if not entry.coursework.accepts(user, submission.submitted_at):
        raise Refusal(Code.CLOSED, "This assignment takes no more submissions.")
    if attempts_left(db, user, entry.coursework, entry.problem.id) == 0:
        raise Refusal(Code.NO_ATTEMPTS_LEFT, "You have no attempts left for this exercise.")
    unjudged = (Submission.mode == Mode.SUBMIT, Submission.verdict.is_(None))
    if _count(db, user, *unjudged) >= MOST_WAITING_SUBMISSIONS:
        raise _still_waiting()


def _check_trial(db: Session, user: User, entry: Entry) -> None:
    if entry.mode not in entry.coursework.trials(entry.problem):
        raise Refusal(Code.FORBIDDEN, "This exercise does not offer that kind of trial.")
    if len(entry.stdin.encode()) > MAX_INPUT_KIB * 1024:
        raise Refusal(Code.TOO_LARGE, "The input is larger than {most} KiB.", most=MAX_INPUT_KIB)
    waiting = (Submission.mode != Mode.SUBMIT, Submission.due_at.is_not(None))
    if _count(db, user, *waiting) >= MOST_WAITING_TRIALS:
        raise _still_waiting()


def _still_waiting() -> Refusal:
    return Refusal(Code.SLOW_DOWN, "Wait until your earlier runs have been judged.")


def _forget_old_trials(db: Session, user: User) -> None:
    trials = select(Submission.id).where(
        Submission.user_id == user.id, Submission.mode != Mode.SUBMIT
    )
    old = trials.order_by(Submission.id.desc()).offset(KEPT_TRIALS - 1)
    db.execute(delete(Submission).where(Submission.id.in_(old)))


def _count(db: Session, user: User, *which: ColumnElement[bool]) -> int:
    own = select(func.count()).where(Submission.user_id == user.id, *which)
    return db.execute(own).scalar_one()
