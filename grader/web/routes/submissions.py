"""The page of one submission or practice run."""

from typing import Any

from fastapi import APIRouter, Response
from sqlalchemy.orm import Session

from grader.result import FeedbackLevel
from grader.source import Source
from grader.web.courses.assignments import Coursework
from grader.web.courses.grades import released_marks
from grader.web.courses.history import history_of
from grader.web.courses.teams import team_of
from grader.web.http.access import Member, RowId
from grader.web.http.context import RequestContext
from grader.web.http.files import download
from grader.web.storage.tables import User, now
from grader.web.submissions.intake import attempts_left, obstacle
from grader.web.submissions.listings import changes, line_marks
from grader.web.submissions.own_input import failing_input
from grader.web.submissions.stakes import stakes_of
from grader.web.submissions.visibility import SubmissionView, find_submission

router = APIRouter()

# A page far back in the queue waits for most of its expected wait before it asks again.
_SHARE_OF_WAIT_TO_REST = 0.8
_LONGEST_REST_SECONDS = 30


@router.get("/runs/{run}")
def submission_page(ctx: Member, run: RowId) -> Response:
    return _show(ctx, run, "submission.html")


@router.get("/runs/{run}/panel")
def submission_panel(ctx: Member, run: RowId) -> Response:
    """The part of a page that its script replaces until the verdict is in."""
    return _show(ctx, run, "panel.html")


@router.get("/runs/{run}/source")
def submission_source(ctx: Member, run: RowId) -> Response:
    with ctx.site.database() as db:
        submission = find_submission(db, ctx.site.assignments, ctx.user, run).submission
        return download(submission.file, submission.source)


def _show(ctx: RequestContext, id: int, template: str) -> Response:
    with ctx.site.database() as db:
        shown = find_submission(db, ctx.site.assignments, ctx.user, id)
        submission, owner = shown.submission, shown.owner
        values = panel_values(db, ctx, owner, shown.coursework, submission.problem, shown)
        if template == "submission.html":
            values["source"] = source = Source(submission.file, submission.source)
            attempt, wanted = values["attempt"], ctx.request.query_params.get("against")
            others = [each for each in values["history"] if attempt and each is not attempt]
            named = [each for each in others if str(each.number) == wanted]
            before = [each for each in others if each.number < attempt.number]
            against = next(reversed(named or before or others[:1]), None)
            old = against and Source(against.submission.file, against.submission.source)
            values |= {"others": others, "against": against}
            values["changes"] = changes(old, source) if old else []
    return ctx.page(template, **values)


def panel_values(
    db: Session,
    ctx: RequestContext,
    owner: User,
    coursework: Coursework,
    problem: str,
    shown: SubmissionView | None,
) -> dict[str, Any]:
    """What `panel.html` shows: one submission, and the student's other attempts."""
    history = history_of(db, coursework, owner)
    sent = [each.submission for each in history.values()]
    dispatcher = ctx.site.dispatcher
    ahead = dispatcher.ahead_of(shown.submission) if shown and shown.submission.pending else 0
    rest = min(_SHARE_OF_WAIT_TO_REST * dispatcher.seconds_for(ahead), _LONGEST_REST_SECONDS)
    awaited = coursework.assignment.feedback is FeedbackLevel.FULL or owner.id != ctx.user.id
    return {
        "owner": owner,
        "team": team_of(db, coursework, owner),
        "explaining": bool(shown and shown.submission.explain_on and awaited),
        "marks": line_marks(shown, ctx.locale) if shown else [],
        "failing_input": failing_input(shown) if shown else None,
        "stakes": stakes_of(db, coursework, owner, problem, now()),
        "obstacle": obstacle(db, owner, coursework, problem, now()),
        "coursework": coursework,
        "shown": shown,
        "ahead": ahead,
        "rest_ms": round(1000 * rest),
        "history": [each for each in history.values() if each.submission.problem == problem],
        "attempt": history.get(shown.submission.id) if shown else None,
        "marked": shown and released_marks(db, coursework, owner, sent).get(shown.submission.id),
        "attempts_left": attempts_left(db, owner, coursework, problem),
    }
