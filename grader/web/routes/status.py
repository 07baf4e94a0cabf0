"""Whether the server is well: for a monitor, and for its administrator."""

import contextlib
import time

from fastapi import APIRouter, Response
from sqlalchemy import func, select
from sqlalchemy.exc import SQLAlchemyError

from grader.locale import msg
from grader.result import Verdict
from grader.web.http import navigation
from grader.web.http.access import Administrator, External
from grader.web.site import Site
from grader.web.storage.running import Mail
from grader.web.storage.tables import Mode, SubmissionRow, User, now

router = APIRouter()
navigation.add(navigation.Place.ADMIN, "/admin/queue", msg("Queue"))

STALLED_SECONDS = 120
_MOST_LISTED = 50


@router.get("/healthz")
def health(ctx: External) -> Response:
    checks = _checks(ctx.site)
    well = all(checks.values())
    return ctx.json({"status": "ok" if well else "failing", **checks}, 200 if well else 503)


def _checks(site: Site) -> dict[str, bool]:
    database = False
    with contextlib.suppress(SQLAlchemyError), site.database() as db:
        db.scalar(select(User.id).limit(1))
        database = True
    moving = time.monotonic() - site.dispatcher.stepped_at < STALLED_SECONDS
    return {"database": database, "queue": moving, "workers": site.dispatcher.capacity > 0}


@router.get("/admin/queue")
def queue_page(ctx: Administrator) -> Response:
    """It names no student's work, since an administrator need not be in their course."""
    waiting, running = ctx.site.dispatcher.load()
    new = (SubmissionRow.due_at <= now(), SubmissionRow.verdict.is_(None))
    failed = (SubmissionRow.verdict == Verdict.JE, SubmissionRow.mode == Mode.SUBMIT)
    with ctx.site.database() as db:
        oldest = db.scalar(select(func.min(SubmissionRow.due_at)).where(*new))
        undelivered = select(Mail).where(Mail.error.is_not(None)).order_by(Mail.asked_at.desc())
        return ctx.page(
            "admin_queue.html",
            checks=_checks(ctx.site),
            waiting=waiting,
            running=[sum(each.lane == lane for each in running) for lane in range(len(waiting))],
            longest=round((now() - oldest).total_seconds()) if oldest else 0,
            errors=db.scalar(select(func.count()).where(*failed)),
            unsent=db.scalar(select(func.count()).where(Mail.due_at.is_not(None))),
            undelivered=db.scalars(undelivered.limit(_MOST_LISTED)).all(),
        )
