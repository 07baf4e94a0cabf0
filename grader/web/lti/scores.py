"""The queue of grades for platforms.

Nothing reports a change of grade, since so much can cause one. Each column is compared with
the grades instead, and what differs is queued.
"""

from datetime import timedelta

import httpx
from sqlalchemy import Select, select, update
from sqlalchemy.orm import Session

from grader.result.classroom import Status, StudentResult
from grader.web.courses import grades, members
from grader.web.courses.assignments import Coursework
from grader.web.lti.client import CallFailed, Client
from grader.web.lti.messages import AGS
from grader.web.lti.platforms import check_address
from grader.web.refusal import Refusal
from grader.web.storage.database import Database
from grader.web.storage.lti_tables import Context, ContextMember, Identity, Link, Platform, Score
from grader.web.storage.tables import AssignmentRow, State, now

RETRY_SECONDS = (10, 60, 300, 900, 3600)  # and the last from then on
_TRIES_IF_REFUSED = 5
_PLATFORM_BUSY, _COLUMN_BUSY = (0, 429), (408, 502, 503, 504)  # no fault of the one grade
_ACTIVITY = {"FullyGraded": "Completed", "PendingManual": "Submitted", "NotReady": "Initialized"}


def live_columns() -> Select[Link]:
    links = select(Link).join(Link.context).join(Context.platform)
    running = Platform.enabled, ~AssignmentRow.deleted, AssignmentRow.state != State.HIDDEN
    return links.join(Link.assignment).where(Link.line_item != "", *running)


def queue_changes(db: Session, link: Link, coursework: Coursework) -> None:
    present = select(ContextMember.user_id).filter_by(context_id=link.context_id, departed=False)
    known = select(Identity.user_id).filter_by(platform_id=link.context.platform_id)
    ids = set(db.scalars(present.intersect(known)))
    users = [each for each in members.all_students(db, coursework.course_id) if each.id in ids]
    rows = {row.user_id: row for row in db.scalars(select(Score).filter_by(link_id=link.id))}
    for id in rows.keys() - {user.id for user in users}:
        db.delete(rows[id])
    if coursework.state is State.HIDDEN:
        return
    # Work that waits to be judged leaves the grade as it is, for the moment.
    sent = grades.attempts_of(db, coursework, users)
    users = [user for user in users if not any(row.pending for row in sent[user.id])]
    graded = grades.grade(db, coursework, users, final=True, sent=sent)
    for user, student in zip(users, graded.outline.students, strict=True):
        row, wanted = rows.get(user.id), _score_of(student)
        if row is None and wanted[2] != "NotReady":
            db.add(row := Score(link_id=link.id, user_id=user.id))
        if row and (row.points, row.maximum, row.progress) != wanted:
            row.points, row.maximum, row.progress = wanted
            row.due_at, row.failures, row.error = now(), 0, None


def _score_of(student: StudentResult) -> tuple[float | None, float, str]:
    """A message without points empties the cell, and so takes back a grade that was sent."""
    maximum = student.max_score or 1
    if student.score is None:
        return None, maximum, "PendingManual"
    if student.status is Status.GRADED and student.max_score:
        return student.score, maximum, "FullyGraded"
    return None, maximum, "NotReady"


def send_next(database: Database, client: Client) -> bool:
    """False if nothing is due."""
    with database() as db:
        live = Score.link_id.in_(live_columns().with_only_columns(Link.id))
        row = db.scalar(
            select(Score).where(Score.due_at <= now(), live).order_by(Score.due_at).limit(1)
        )
        if row is None:
            return False
        platform, url = row.link.context.platform, row.link.line_item
        whose = select(Identity.subject).filter_by(platform_id=platform.id, user_id=row.user_id)
        subject = db.scalar(whose)
        # A platform ignores a score that is not newer, and Moodle compares whole seconds.
        # Stored first, so that the times rise even over a crash or a clock that is set back.
        time = max(now(), row.stamped_at + timedelta(seconds=1)) if row.stamped_at else now()
        row.stamped_at = time
        db.commit()
        score = {
            "userId": subject,
            "timestamp": time.isoformat(timespec="milliseconds"),
            "activityProgress": _ACTIVITY[row.progress],
            "gradingProgress": row.progress,
            "scoreMaximum": row.maximum,
            **({} if row.points is None else {"scoreGiven": row.points}),
        }
        try:
            column = httpx.URL(check_address(platform, url))
            path, mark, query = column.raw_path.partition(b"?")  # Moodle's has a query
            url = str(column.copy_with(raw_path=path.rstrip(b"/") + b"/scores" + mark + query))
            media = "application/vnd.ims.lis.v1.score+json"
            client.call(platform, f"{AGS}scope/score", url, media, score)
            row.due_at, row.failures, row.error = None, 0, None
        except Refusal as failure:
            _try_later(db, row, failure)
        db.commit()
    return True


def _try_later(db: Session, row: Score, failure: Refusal) -> None:
    answer, asked = (failure.answer, failure.wait) if isinstance(failure, CallFailed) else (403, 0)
    wait = max(RETRY_SECONDS[min(row.failures, len(RETRY_SECONDS) - 1)], min(asked, 3600))
    row.due_at, row.error = now() + timedelta(seconds=wait), failure.message
    row.failures += 1
    if answer in _PLATFORM_BUSY + _COLUMN_BUSY:  # others wait too, and not each for a time-out
        its = select(Link.id).join(Context).filter_by(platform_id=row.link.context.platform_id)
        alike = Score.link_id.in_(its if answer in _PLATFORM_BUSY else [row.link_id])
        others = update(Score).where(alike, Score.due_at < row.due_at)
        db.execute(others.values(due_at=row.due_at, error=failure.message))
        row.due_at += timedelta(milliseconds=1)  # and another goes first next time
    elif answer < 500 and row.failures >= _TRIES_IF_REFUSED:
        row.due_at = None


def send_again(db: Session, link: Link) -> None:
    db.execute(update(Score).filter_by(link_id=link.id).values(due_at=now(), failures=0))
