"""An assignment's marking: how far it is, its rubrics, and the release."""

from collections.abc import Collection

from fastapi import APIRouter, Response
from sqlalchemy import select

from grader.cache import digest
from grader.course.export.formats import marks_csv
from grader.course.policy.marking import Rubric
from grader.locale import msg
from grader.web.courses import members, rubrics
from grader.web.courses.decisions import locked
from grader.web.courses.grades import grade
from grader.web.courses.marking import bug_groups, queue_of
from grader.web.courses.marks import settings_of
from grader.web.http import navigation
from grader.web.http.access import Owner, RowId, Staff
from grader.web.http.context import RequestContext
from grader.web.http.files import download
from grader.web.refusal import Code, Refusal
from grader.web.routes import marking_work, marks
from grader.web.routes.class_page import back
from grader.web.storage.marks import RegradeRequest
from grader.web.storage.tables import Role, SubmissionRow

HERE = "/teach/assignments/{assignment}/marking"
_NEW_ROWS = 4  # of the rubric's form

router = APIRouter()
navigation.add(navigation.Place.ASSIGNMENT, HERE, msg("Marking"), Role.ASSISTANT)


@router.get(HERE)
def overview(ctx: Staff, assignment: RowId) -> Response:
    with ctx.site.database() as db:
        coursework = ctx.site.assignments.open(db, ctx.user, assignment)
        users = members.students(db, ctx.membership) if coursework.assignment.rubrics else []
        graded = ctx.site.scoreboard.read(db, coursework, users)
        queues = {problem: queue_of(graded, problem) for problem in coursework.assignment.rubrics}
        waiting = (SubmissionRow.assignment_id == assignment, RegradeRequest.answer.is_(None))
        asked = select(RegradeRequest).join(SubmissionRow).where(*waiting)
        asked = asked.where(SubmissionRow.problem.in_(queues)).order_by(RegradeRequest.id)
        return ctx.page(
            "marking.html",
            coursework=coursework,
            exercises=graded.exercises,
            settings=settings_of(db, assignment),
            queues=queues,
            groups={id: bug_groups(graded, id, queue) for id, queue in queues.items()},
            requests=[each for each in db.scalars(asked) if each.user in users],
        )


@router.post(HERE)
def change_settings(ctx: Owner, assignment: RowId) -> Response:
    with ctx.site.database.begin() as db:
        db.add(settings := settings_of(db, locked(db, assignment).id))
        for name in ("released", "names_hidden", "requests_closed"):
            if ctx.text(name):
                setattr(settings, name, ctx.text(name) == "yes")
    return back(ctx, assignment, "/marking")


@router.get(HERE + "/marks.csv")
def download_marks(ctx: Staff, assignment: RowId) -> Response:
    with ctx.site.database() as db:
        coursework = ctx.site.assignments.open(db, ctx.user, assignment)
        grades = grade(db, coursework, members.students(db, ctx.membership), unreleased=True)
    return download("marks.csv", marks_csv(grades.outline))


@router.get(HERE + "/rubric/{problem}")
def rubric_form(ctx: Owner, assignment: RowId, problem: str) -> Response:
    return _rubric_page(ctx, assignment, problem)


@router.post(HERE + "/rubric/{problem}")
def change_rubric(ctx: Owner, assignment: RowId, problem: str) -> Response:
    """No score is stored, so everyone's follows at once."""
    try:
        with ctx.site.database.begin() as db:
            row = locked(db, assignment)
            coursework = ctx.site.assignments.coursework(row)
            known = dict(coursework.assignment.rubrics)
            old = known.pop(coursework.problem(problem).id, None)
            if ctx.text("seen") != digest(old):
                why = msg(
                    "Somebody changed this rubric meanwhile, so nothing was saved. It is shown as "
                    "it is now, with your new items. Make your changes again."
                )
                raise Refusal(Code.INVALID, why)
            if not ctx.text("remove"):
                known[problem] = _typed_rubric(ctx, old, rubrics.uses(db, assignment, problem))
                rubrics.take_back(
                    db, assignment, problem, set(map(str, ctx.form.getlist("delete")))
                )
            rubrics.store(row, known)
    except Refusal as refusal:
        return _rubric_page(ctx, assignment, problem, refusal)
    return back(ctx, assignment, "/marking")


def _typed_rubric(ctx: RequestContext, old: Rubric | None, used: Collection[str]) -> Rubric:
    most, before = rubrics.typed_points(ctx.text("points"), 0), old.items if old else ()
    kept = (
        rubrics.typed_item(each.id, ctx.text(f"points/{each.id}"), ctx.text(f"text/{each.id}"))
        for each in before
        if each.id not in ctx.form.getlist("delete")
    )
    rubric = Rubric(most, 0 if ctx.text("start") == "zero" else most, tuple(kept))
    for typed in ((ctx.text(f"points+{n}"), ctx.text(f"text+{n}")) for n in range(_NEW_ROWS)):
        if "".join(typed).strip():
            item = rubrics.typed_item("", *typed)
            rubric = rubrics.with_item(rubric, item, [*used, *(each.id for each in before)])
    return rubric


def _rubric_page(
    ctx: RequestContext, assignment: int, problem: str, refusal: Refusal | None = None
) -> Response:
    with ctx.site.database() as db:
        coursework = ctx.site.assignments.open(db, ctx.user, assignment)
        rubric = coursework.assignment.rubrics.get(problem)
        return ctx.page(
            "rubric.html",
            refusal,
            coursework=coursework,
            problem=coursework.problem(problem),
            rubric=rubric,
            seen=digest(rubric),
            typed=ctx.form if ctx.text("seen") == digest(rubric) else {},
            uses=rubrics.uses(db, assignment, problem),
            new_rows=range(_NEW_ROWS),
            released=settings_of(db, assignment).released,
        )


router.include_router(marking_work.router, prefix=HERE)  # last, since it takes any word for a run
router.include_router(marks.router)
