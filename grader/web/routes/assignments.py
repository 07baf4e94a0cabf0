"""The instructor's pages of assignments: watching the class, regrading, taking the grades."""

from typing import Annotated

from fastapi import APIRouter, Response
from sqlalchemy import ColumnElement
from sqlalchemy.orm import Session

from grader.course.export.formats import grades_csv
from grader.course.roster.gradebook import parse_gradebook
from grader.errors import InputError
from grader.locale import locales, msg
from grader.result import Verdict
from grader.result.classroom import ClassResult
from grader.source import Source
from grader.web.courses import downloads
from grader.web.courses.assignments import Coursework, assignment_row
from grader.web.courses.decisions import locked
from grader.web.courses.grades import Grades, grade
from grader.web.courses.members import students
from grader.web.http.access import Owner, RowId, Staff, needs
from grader.web.http.context import RequestContext
from grader.web.http.files import download
from grader.web.queue import regrades
from grader.web.refusal import Code, Refusal, as_refusal
from grader.web.routes import decisions, editing
from grader.web.routes.class_page import back, class_page, student_links
from grader.web.storage.tables import Role, State, SubmissionRow

router = APIRouter(prefix="/teach")
router.include_router(editing.router)
router.include_router(decisions.router)


@router.get("/assignments/{assignment}")
def show_class(ctx: Staff, assignment: RowId) -> Response:
    return class_page(ctx, assignment)


@router.post("/assignments/{assignment}/state")
def set_state(ctx: Owner, assignment: RowId) -> Response:
    if ctx.text("state") not in tuple(State):
        raise Refusal(Code.INVALID, msg("An assignment is hidden, open or closed."))
    with ctx.site.database.begin() as db:
        assignment_row(db, assignment).state = State(ctx.text("state"))
    return back(ctx, assignment)


@router.post("/assignments/{assignment}/regrade")
def start_regrade(ctx: Owner, assignment: RowId) -> Response:
    """With the problems as they now are. With `preview`, no grade changes yet."""
    ctx.site.assignments.reload()
    with ctx.site.database.begin() as db:
        ids = [problem.id for problem in _open(db, ctx, assignment).assignment.problems]
        chosen = [id for id in ids if ctx.text("problem") in ("", id)]
        which: list[ColumnElement[bool]] = [SubmissionRow.problem.in_(chosen)]
        if ctx.text("failed"):
            which.append(SubmissionRow.verdict == Verdict.JE)
        if near := bool(ctx.text("near_time_limit")):
            which.append(SubmissionRow.near_time_limit.is_(True))
        fresh = near or bool(ctx.text("fresh"))
        if ctx.text("preview"):
            regrades.start_preview(db, assignment, *which, fresh=fresh)
        else:
            regrades.regrade(db, SubmissionRow.assignment_id == assignment, *which, fresh=fresh)
    return back(ctx, assignment, "?previewed=1" if ctx.text("preview") else "")


@router.post("/assignments/{assignment}/regrade/preview")
def end_preview(ctx: Owner, assignment: RowId) -> Response:
    try:
        with ctx.site.database.begin() as db:
            locked(db, assignment)
            if ctx.text("apply"):
                regrades.apply_preview(db, assignment, seen=ctx.text("apply"))
            else:
                regrades.discard_preview(db, assignment)
    except Refusal as refusal:
        return class_page(ctx, assignment, refusal)
    return back(ctx, assignment)


@router.post("/assignments/{assignment}/regrade/dismiss")
def dismiss_regrade(ctx: Owner, assignment: RowId) -> Response:
    with ctx.site.database.begin() as db:
        regrades.dismiss_moved_grades(db, assignment_row(db, assignment).id)
    return back(ctx, assignment)


@router.get("/assignments/{assignment}/similar")
def similar_pairs(ctx: Staff, assignment: RowId) -> Response:
    """A page of its own, since it reads and parses every counting submission."""
    with ctx.site.database() as db:
        coursework, users = _open(db, ctx, assignment), list(students(db, ctx.membership))
        graded, sources = _with_insights(db, ctx, coursework, grade(db, coursework, users))
    return ctx.page(
        "similar.html",
        coursework=coursework,
        graded=graded,
        sources=sources,
        links=student_links(assignment, users),
    )


@router.get("/assignments/{assignment}/grades.csv")
def download_grades(ctx: Staff, assignment: RowId) -> Response:
    with ctx.site.database() as db:
        grades = _final(db, ctx, _open(db, ctx, assignment))
    return download("grades.csv", grades_csv(grades.outline))


@router.get("/assignments/{assignment}/reports.zip")
def download_reports(ctx: Owner, assignment: RowId) -> Response:
    with ctx.site.database() as db:
        coursework = _open(db, ctx, assignment)
        graded, sources = _with_insights(db, ctx, coursework, _final(db, ctx, coursework))
    wanted = ctx.request.query_params.get("pages", "")
    locale = wanted if wanted in locales() else ctx.locale
    return download("reports.zip", downloads.reports_zip(graded, sources, locale))


@router.post("/assignments/{assignment}/gradebook")
def fill_gradebook(
    ctx: Annotated[RequestContext, needs(Role.OWNER, archived=True)], assignment: RowId
) -> Response:
    with ctx.site.database() as db:
        coursework = _open(db, ctx, assignment)
        grades = _final(db, ctx, coursework)
    try:
        file = ctx.needed_file("file")
        gradebook = parse_gradebook(file.name, file.data, ctx.text("column").strip())
    except (InputError, Refusal) as error:
        return class_page(ctx, assignment, as_refusal(error))
    return ctx.page(
        "gradebook.html",
        coursework=coursework,
        gradebook=gradebook,
        upload=downloads.fill(gradebook, grades, coursework.assignment),
        students=len(grades.users),
        held=[student for student in grades.outline.students if student.score is None],
    )


def _open(db: Session, ctx: RequestContext, id: int) -> Coursework:
    return ctx.site.assignments.open(db, ctx.user, id)


def _with_insights(
    db: Session, ctx: RequestContext, coursework: Coursework, grades: Grades
) -> tuple[ClassResult, dict[str, Source]]:
    sources, languages = grades.sources(db), ctx.site.assignments.settings.languages
    return grades.with_insights(db, coursework, sources, languages), sources


def _final(db: Session, ctx: RequestContext, coursework: Coursework) -> Grades:
    users = students(db, ctx.membership, ctx.request.query_params.get("section", ""))
    return grade(db, coursework, users, final=True, unreleased=True)
