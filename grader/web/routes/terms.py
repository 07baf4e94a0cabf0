"""A course's settings: its name, and copying, archiving, exporting and deleting it."""

import contextlib
from datetime import date, datetime, timedelta
from typing import Annotated

from fastapi import APIRouter, Response
from sqlalchemy import func, select
from sqlalchemy.orm import Session
from starlette.responses import StreamingResponse

from grader.locale import msg
from grader.text import printable
from grader.web.auth.accounts import MAX_NAME
from grader.web.courses import terms
from grader.web.courses.export import export_course
from grader.web.http import navigation
from grader.web.http.access import Owner, needs
from grader.web.http.context import RequestContext
from grader.web.http.navigation import Place
from grader.web.refusal import Code, Refusal
from grader.web.storage.ownership import accounts_to_delete
from grader.web.storage.tables import AssignmentRow, Course, Mode, Role, SubmissionRow

_PAGE = "/courses/{course}/teach/settings"
_YEARS = range(2000, 2200)

router = APIRouter(prefix=_PAGE)
navigation.add(Place.COURSE, _PAGE, msg("Settings"), Role.OWNER)

OwnerOfAnyCourse = Annotated[RequestContext, needs(Role.OWNER, archived=True)]


@router.get("")
def settings_page(ctx: Owner) -> Response:
    return _page(ctx)


@router.post("")
def rename(ctx: Owner) -> Response:
    try:
        with ctx.site.database.begin() as db:
            course = db.get_one(Course, ctx.course.id)
            course.title, course.term = _names(ctx, "title", "term")
    except Refusal as refusal:
        return _page(ctx, refusal)
    return ctx.redirect(_PAGE.format(course=course.id))


@router.post("/copy")
def copy(ctx: OwnerOfAnyCourse) -> Response:
    try:
        with ctx.site.database.begin() as db:
            names = _names(ctx, "new_title", "new_term")
            if names == (ctx.course.title, ctx.course.term):
                raise Refusal(Code.INVALID, msg("Give the copy another title or term."))
            new = terms.copy_course(db, ctx.course.id, *names, _shift(db, ctx))
    except Refusal as refusal:
        return _page(ctx, refusal)
    ctx.site.library.refresh()
    return ctx.redirect(f"/courses/{new.id}/teach")


@router.post("/archived")
def set_archived(ctx: OwnerOfAnyCourse) -> Response:
    with ctx.site.database.begin() as db:
        db.get_one(Course, ctx.course.id).archived = ctx.text("archived") == "yes"
    return ctx.redirect(_PAGE.format(course=ctx.course.id))


@router.get("/export.zip")
def export(ctx: Owner) -> Response:
    pieces = export_course(ctx.site.database, ctx.site.assignments, ctx.course.id)
    headers = {"Content-Disposition": f"attachment; filename=course-{ctx.course.id}.zip"}
    return StreamingResponse(pieces, headers=headers, media_type="application/zip")


@router.post("/delete")
def delete(ctx: OwnerOfAnyCourse) -> Response:
    if ctx.text("name").split() != _full_name(ctx.course).split():
        wrong = msg("That is not the name of this course, so nothing was deleted.")
        return _page(ctx, Refusal(Code.INVALID, wrong))
    terms.delete_course(ctx.site.database, ctx.course.id)
    ctx.site.scoreboard.forget()
    ctx.site.library.refresh()
    return ctx.redirect("/")


def _full_name(course: Course) -> str:
    """With its term, since last year's course has the same title as this year's."""
    return f"{course.title} {course.term}".strip()


def _names(ctx: RequestContext, *fields: str) -> tuple[str, str]:
    title, term = (printable(" ".join(ctx.text(field).split())) for field in fields)
    if not title or max(len(title), len(term)) > MAX_NAME:
        raise Refusal(
            Code.INVALID, msg("A course's title has 1 to {most} characters.", most=MAX_NAME)
        )
    return title, term


def _times(db: Session, ctx: RequestContext) -> list[datetime]:
    rows = terms.assignments_of(db, ctx.course.id)
    return sorted(time for row in rows for _, time in terms.times_in(row.content))


def _shift(db: Session, ctx: RequestContext) -> timedelta:
    if not (times := _times(db, ctx)):
        return timedelta()
    with contextlib.suppress(ValueError, OverflowError):
        start = date.fromisoformat(ctx.text("start").strip())
        shift = start - times[0].date()
        if start.year in _YEARS and times[-1] + shift:
            return shift
    raise Refusal(Code.INVALID, msg("Give the new date, as in 2031-03-04."))


def _page(ctx: RequestContext, refusal: Refusal | None = None) -> Response:
    sent = select(func.count()).join_from(SubmissionRow, AssignmentRow)
    sent = sent.where(AssignmentRow.course_id == ctx.course.id, SubmissionRow.mode == Mode.SUBMIT)
    with ctx.site.database() as db:
        times = _times(db, ctx)
        return ctx.page(
            "settings.html",
            refusal,
            name=_full_name(ctx.course),
            first=times[0].date() if times else None,
            by_offset=not all(map(terms.has_place, times)),
            submissions=db.scalar(sent),
            accounts=accounts_to_delete(db, ctx.course.id),
        )
