"""The page of one submission or trial."""

from typing import Any

from fastapi import APIRouter, Response
from sqlalchemy import select
from sqlalchemy.orm import Session

from grader.source import Source
from grader.web.intake import attempts_left
from grader.web.library import Coursework
from grader.web.runs import Run, find_run
from grader.web.tables import Mode, Submission, User
from grader.web.visit import Member, RowId, Visit, download

router = APIRouter()

_SHARE_OF_WAIT_TO_REST = 0.8
_LONGEST_REST_SECONDS = 15


@router.get("/runs/{run}")
def run_page(visit: Member, run: RowId) -> Response:
    return _show(visit, run, "run.html")


@router.get("/runs/{run}/panel")
def run_panel(visit: Member, run: RowId) -> Response:
    """The part of a page that its script replaces until the verdict is in."""
    return _show(visit, run, "panel.html")


@router.get("/runs/{run}/source")
def run_source(visit: Member, run: RowId) -> Response:
    with visit.site.database() as db:
        submission = find_run(db, visit.site.library, visit.user, run).submission
        return download(submission.file, submission.source)


def _show(visit: Visit, id: int, template: str) -> Response:
    with visit.site.database() as db:
        run = find_run(db, visit.site.library, visit.user, id)
        submission = run.submission
        owner = db.get_one(User, submission.user_id)
        values = progress(db, visit, owner, run.coursework, submission.problem, run)
        if template == "run.html":
            values["source"] = Source(submission.file, submission.source)
    return visit.page(template, **values)


def progress(
    db: Session, visit: Visit, owner: User, coursework: Coursework, problem: str, run: Run | None
) -> dict[str, Any]:
    """What `panel.html` shows: one run, and the submissions around it."""
    history = select(Submission).where(
        Submission.user_id == owner.id,
        Submission.assignment_id == coursework.id,
        Submission.problem == problem,
        Submission.mode == Mode.SUBMIT,
    )
    dispatcher = visit.site.dispatcher
    ahead = dispatcher.ahead_of(run.submission) if run and run.submission.pending else 0
    rest = min(_SHARE_OF_WAIT_TO_REST * dispatcher.seconds_for(ahead), _LONGEST_REST_SECONDS)
    return {
        "owner": owner,
        "coursework": coursework,
        "run": run,
        "ahead": ahead,
        "rest_ms": round(1000 * rest),
        "history": db.scalars(history.order_by(Submission.id.desc())).all(),
        "attempts_left": attempts_left(db, owner, coursework, problem),
    }
