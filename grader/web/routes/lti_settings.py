"""Registering platforms, for an administrator, and a course's roster and grades, for its owner."""

from collections import defaultdict
from typing import Annotated

from fastapi import APIRouter, Response
from sqlalchemy import delete, select
from sqlalchemy.orm import Session, joinedload

from grader.locale import msg
from grader.web.http import navigation
from grader.web.http.access import Administrator, Owner, RowId, needs
from grader.web.http.context import RequestContext
from grader.web.http.navigation import Place
from grader.web.lti import keys, links, people, platforms, scores
from grader.web.refusal import Refusal, not_found
from grader.web.storage.lti_tables import Context, Identity, Link, PendingLaunch, Platform, Score
from grader.web.storage.tables import Role

router = APIRouter()
_COURSE = "/courses/{course}/teach/lti"
navigation.add(Place.ADMIN, "/admin/lti", msg("Course systems"))
navigation.add(Place.COURSE, _COURSE, msg("Course system"), Role.OWNER)


@router.get("/admin/lti")
def platforms_page(ctx: Administrator) -> Response:
    return _platforms_page(ctx)


@router.post("/admin/lti")
def save_platform(ctx: Administrator) -> Response:
    try:
        with ctx.site.database.begin() as db:
            stored = {str(each.id): each for each in db.scalars(select(Platform))}
            platform = stored.get(ctx.text("platform")) if ctx.text("platform") else Platform()
            if platform is None:
                raise not_found()
            if ctx.text("do") == "delete":
                _delete(db, platform)
            else:
                platforms.register(db, platform, ctx.text)
    except Refusal as refusal:
        return _platforms_page(ctx, refusal)
    ctx.site.lti.reload()
    return ctx.redirect("/admin/lti")


@router.post("/admin/lti/keys")
def rotate_keys(ctx: Administrator) -> Response:
    keys.stored(ctx.site.database, rotate=True)
    return ctx.redirect("/admin/lti#keys")


@router.get(_COURSE)
def course_page(ctx: Owner) -> Response:
    return _course_page(ctx)


@router.post(_COURSE + "/{context}/roster")
def load_roster(ctx: Owner, context: RowId) -> Response:
    try:
        with ctx.site.database() as db:
            linked = _context(db, ctx, context)
        students = people.fetch_roster(ctx.site.lti.client, linked)
        with ctx.site.database.begin() as db:
            changes = people.apply_roster(db, _context(db, ctx, context), students)
    except Refusal as refusal:
        return _course_page(ctx, refusal)
    return _course_page(ctx, changes=changes)


@router.post(_COURSE + "/{context}/grades/{assignment}")
def send_grades(ctx: Owner, context: RowId, assignment: RowId) -> Response:
    """All of them again, or for the first time if the assignment has no column yet."""
    try:
        with ctx.site.database.begin() as db:
            linked = _context(db, ctx, context)
            ours = (Link.context_id == context) & (Link.assignment_id == assignment)
            columns = db.scalars(select(Link).where(ours, Link.line_item != "")).all()
            if ctx.text("do") == "stop":
                links.forget_links(db, ours)
            elif not columns:
                coursework = ctx.site.assignments.open(db, ctx.user, assignment)
                url = links.find_or_add_column(ctx.site.lti.client, linked, coursework)
                db.add(Link(context_id=context, assignment_id=assignment, line_item=url))
            for link in columns:
                scores.send_again(db, link)
    except Refusal as refusal:
        return _course_page(ctx, refusal)
    return ctx.redirect(_COURSE.format(course=ctx.course.id))


@router.post(_COURSE + "/{context}/unlink")
def unlink(
    ctx: Annotated[RequestContext, needs(Role.OWNER, archived=True)], context: RowId
) -> Response:
    with ctx.site.database.begin() as db:
        links.unlink(db, Context.id == _context(db, ctx, context).id)
    return ctx.redirect(_COURSE.format(course=ctx.course.id))


def _delete(db: Session, platform: Platform) -> None:
    links.unlink(db, Context.platform_id == platform.id)
    for table in (Identity, PendingLaunch):
        db.execute(delete(table).filter_by(platform_id=platform.id))
    db.execute(delete(Platform).filter_by(id=platform.id))


def _context(db: Session, ctx: RequestContext, id: int) -> Context:
    context = db.get(Context, id)
    if context is None or context.course_id != ctx.course.id:
        raise not_found()
    return context


def _platforms_page(ctx: RequestContext, refusal: Refusal | None = None) -> Response:
    stored = keys.stored(ctx.site.database)
    with ctx.site.database() as db:
        registered = db.scalars(select(Platform).order_by(Platform.id)).all()
    more = {"keys_changed": stored[0].made_at, "other_origins": platforms.other_origins}
    return ctx.page("lti_platforms.html", refusal, platforms=registered, **more)


def _course_page(ctx: RequestContext, refusal: Refusal | None = None, **more: object) -> Response:
    with ctx.site.database() as db:
        ours = Context.course_id == ctx.course.id
        columns = select(Link).join(Context).where(ours, Link.line_item != "")
        # By context and assignment, then by state. Only a pair with a column is listed.
        pairs = {link.id: (link.context_id, link.assignment_id) for link in db.scalars(columns)}
        queue = {pair: defaultdict[str, list[Score]](list) for pair in pairs.values()}
        rows = select(Score).where(Score.link_id.in_(pairs)).options(joinedload(Score.user))
        for row in db.scalars(rows.order_by(Score.user_id)):
            queue[pairs[row.link_id]][row.state].append(row)
        return ctx.page(
            "lti_course.html",
            refusal,
            contexts=db.scalars(select(Context).where(ours).order_by(Context.id)).all(),
            assignments=ctx.site.assignments.visible_to(db, ctx.user, ctx.course.id),
            queue=queue,
            **more,
        )
