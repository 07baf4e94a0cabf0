"""A student's released marks, and their request to have one looked at again."""

from fastapi import APIRouter, Response

from grader.locale import msg
from grader.web.courses.decisions import locked
from grader.web.courses.grades import attempts_of, grade
from grader.web.courses.marking import requests_about
from grader.web.courses.marks import settings_of
from grader.web.courses.rubrics import typed_text
from grader.web.http.access import Member, RowId
from grader.web.http.context import RequestContext
from grader.web.refusal import Code, Refusal
from grader.web.storage.marks import RegradeRequest
from grader.web.storage.tables import now

router = APIRouter()


@router.get("/marks/{assignment}")
def own_marks(ctx: Member, assignment: RowId) -> Response:
    return _page(ctx, assignment)


@router.post("/marks/{assignment}")
def ask_for_regrade(ctx: Member, assignment: RowId) -> Response:
    try:
        with ctx.site.database.begin() as db:
            locked(db, assignment)
            coursework = ctx.site.assignments.open(db, ctx.user, assignment)
            problem, text = ctx.text("exercise"), typed_text(ctx.text("text"))
            scores = grade(db, coursework, [ctx.user]).outline.students[0].scores
            by_hand = next((each.by_hand for each in scores if each.problem == problem), None)
            if not by_hand or by_hand.score is None or settings_of(db, assignment).requests_closed:
                raise Refusal(Code.CLOSED, msg("A regrade cannot be asked for now."))
            if not text:
                raise Refusal(Code.INVALID, msg("Say what should be looked at again, and why."))
            sent = attempts_of(db, coursework, [ctx.user])[ctx.user.id]
            asked = requests_about(db, (each for each in sent if each.problem == problem))
            if any(each.answer is None for each in asked):
                raise Refusal(Code.INVALID, msg("An earlier request still waits for its answer."))
            request = RegradeRequest(submission_id=by_hand.submission, user_id=ctx.user.id)
            request.text, request.asked_at, request.score_before = text, now(), by_hand.score
            db.add(request)
    except Refusal as refusal:
        return _page(ctx, assignment, refusal)
    return ctx.redirect(f"/marks/{assignment}")


def _page(ctx: RequestContext, assignment: int, refusal: Refusal | None = None) -> Response:
    with ctx.site.database() as db:
        coursework = ctx.site.assignments.open(db, ctx.user, assignment)
        grades = grade(db, coursework, [ctx.user])
        return ctx.page(
            "marks.html",
            refusal,
            coursework=coursework,
            graded=grades.outline,
            sources=grades.sources(db),
            settings=settings_of(db, assignment),
            requests=requests_about(db, attempts_of(db, coursework, [ctx.user])[ctx.user.id]),
        )
