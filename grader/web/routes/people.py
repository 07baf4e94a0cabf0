"""The instructor's page of students, fellow instructors and their sign-in links."""

from collections.abc import Sequence
from typing import Any

from fastapi import APIRouter, Response
from sqlalchemy import Select, select
from sqlalchemy.orm import Session

from grader.course.roster.students import parse_roster
from grader.errors import InputError
from grader.locale import msg
from grader.web.auth import accounts
from grader.web.courses.downloads import links_csv
from grader.web.courses.enrollment import enroll
from grader.web.http.access import Instructor, RowId
from grader.web.http.context import RequestContext
from grader.web.refusal import Code, Refusal, as_refusal, not_found
from grader.web.storage.tables import Purpose, Role, Token, User, now

router = APIRouter(prefix="/teach/people")


@router.get("")
def people_page(ctx: Instructor) -> Response:
    return _page(ctx)


@router.post("/roster")
def load_roster(ctx: Instructor) -> Response:
    try:
        file = ctx.needed_file("file")
        roster = parse_roster(file.name, file.data)
        with ctx.site.database.begin() as db:
            enrollment = enroll(db, roster)
    except (InputError, Refusal) as error:
        return _page(ctx, error)
    return _page(ctx, enrollment=enrollment)


@router.post("")
def add_person(ctx: Instructor) -> Response:
    role = Role.INSTRUCTOR if ctx.text("role") == Role.INSTRUCTOR else Role.STUDENT
    try:
        with ctx.site.database.begin() as db:
            user = accounts.add_user(db, ctx.text("login"), ctx.text("name"), role)
            return _links(db, ctx, [user])
    except Refusal as refusal:
        return _page(ctx, refusal)


@router.post("/links")
def link_newcomers(ctx: Instructor) -> Response:
    """Leaves alone whoever holds a link that still works, so those that were sent stay good."""
    with ctx.site.database.begin() as db:
        return _links(db, ctx, _newcomers(db))


@router.post("/{person}/link")
def link_one(ctx: Instructor, person: RowId) -> Response:
    with ctx.site.database.begin() as db:
        return _links(db, ctx, [_other(db, ctx, person)])


@router.post("/{person}/active")
def set_active(ctx: Instructor, person: RowId) -> Response:
    with ctx.site.database.begin() as db:
        user = _other(db, ctx, person)
        user.active = ctx.text("active") == "yes"
        if not user.active:
            accounts.revoke(db, user, *Purpose)
    return ctx.redirect(f"/teach/people#person-{person}")


def _other(db: Session, ctx: RequestContext, id: int) -> User:
    user = db.get(User, id)
    if user is None:
        raise not_found()
    if user.id == ctx.user.id:
        raise Refusal(Code.INVALID, msg("Change your own account on its page."))
    return user


def _linked() -> Select[Any]:
    return select(Token.user_id).where(Token.purpose == Purpose.LINK, Token.expires_at > now())


def _newcomers(db: Session) -> Sequence[User]:
    outside = (User.active, User.password_hash.is_(None), User.id.not_in(_linked()))
    return db.scalars(select(User).where(*outside).order_by(User.id)).all()


def _links(db: Session, ctx: RequestContext, users: Sequence[User]) -> Response:
    site = ctx.site.address.url
    links = [(user, f"{site}/join/{accounts.issue(db, Purpose.LINK, user)}") for user in users]
    return ctx.page(
        "links.html",
        links=links,
        table=links_csv(links),
        days=accounts.LIFETIME[Purpose.LINK].days,
    )


def _page(
    ctx: RequestContext, error: InputError | Refusal | None = None, **values: object
) -> Response:
    with ctx.site.database() as db:
        return ctx.page(
            "people.html",
            as_refusal(error) if error else None,
            people=db.scalars(select(User).order_by(User.role, User.id)).all(),
            linked=set(db.scalars(_linked())),
            newcomers=len(_newcomers(db)),
            **values,
        )
