"""The instructor's page of students, fellow instructors and their sign-in links."""

import base64
from collections.abc import Sequence
from typing import Any

from fastapi import APIRouter, Response
from sqlalchemy import ColumnElement, Select, select
from sqlalchemy.orm import Session

from grader.course.roster.students import parse_roster
from grader.errors import InputError
from grader.locale import msg
from grader.source import Source
from grader.text import printable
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
    """With `preview`, it changes nothing, and gives a form that sends the same file again."""
    previewing, previewed = bool(ctx.text("preview")), ctx.text("previewed")
    try:
        file = _sent_back(ctx) if previewed else ctx.needed_file("file")
        roster = parse_roster(file.name, file.data)
        with ctx.site.database() as db:
            enrollment = enroll(db, roster, list(map(str, ctx.form.getlist("restore"))))
            if previewing:
                content = base64.b64encode(file.data).decode()
                return ctx.page("roster.html", plan=enrollment, name=file.name, content=content)
            for person, owner in () if previewed else enrollment.taken:
                taken = msg(
                    "The id {id} is taken by {name}. Nothing was changed.",
                    id=person.id,
                    name=owner.name,
                )
                raise Refusal(Code.INVALID, taken)
            db.commit()
    except (InputError, Refusal) as error:
        return _page(ctx, error)
    return _page(ctx, enrollment=enrollment)


@router.post("")
def add_person(ctx: Instructor) -> Response:
    try:
        with ctx.site.database.begin() as db:
            user = accounts.add_user(db, ctx.text("login"), ctx.text("name"), _role(ctx))
            return _new_links(db, ctx, [user])
    except Refusal as refusal:
        return _page(ctx, refusal)


@router.get("/links")
def links_page(ctx: Instructor) -> Response:
    with ctx.site.database() as db:
        return _links_page(ctx, accounts.links_from(db, ctx.secret))


@router.post("/links")
def link_newcomers(ctx: Instructor) -> Response:
    """Links that were sent stay good, unless `again` replaces all of them."""
    with ctx.site.database.begin() as db:
        users = _outside(db) if ctx.text("again") else _newcomers(db)
        if not users:  # a reload, after its first answer was forgotten
            return _links_page(ctx, accounts.links_from(db, ctx.secret))
        page = _new_links(db, ctx, users)
    return ctx.redirect("/teach/people/links") if ctx.text("again") else page


@router.get("/{person}")
def person_page(ctx: Instructor, person: RowId) -> Response:
    with ctx.site.database() as db:
        return ctx.page("person.html", person=_person(db, person))


@router.post("/{person}")
def edit_person(ctx: Instructor, person: RowId) -> Response:
    with ctx.site.database() as db:
        user = _person(db, person)
        try:
            accounts.identify(db, user, ctx.text("login"), ctx.text("name"))
        except Refusal as refusal:
            return ctx.page("person.html", refusal, person=user)
        user.email = printable(ctx.text("email").strip())[: accounts.MAX_NAME]
        if user.id != ctx.user.id:  # so that there is always an instructor
            user.role = _role(ctx)
        db.commit()
    return ctx.redirect(f"/teach/people#person-{person}")


@router.post("/{person}/link")
def link_one(ctx: Instructor, person: RowId) -> Response:
    with ctx.site.database.begin() as db:
        return _new_links(db, ctx, [_other(db, ctx, person)])


@router.post("/{person}/active")
def set_active(ctx: Instructor, person: RowId) -> Response:
    with ctx.site.database.begin() as db:
        user = _other(db, ctx, person)
        user.active = ctx.text("active") == "yes"
        if not user.active:
            accounts.revoke(db, user, *Purpose)
    return ctx.redirect(f"/teach/people#person-{person}")


def _role(ctx: RequestContext) -> Role:
    return Role.INSTRUCTOR if ctx.text("role") == Role.INSTRUCTOR else Role.STUDENT


def _sent_back(ctx: RequestContext) -> Source:
    try:
        return Source(ctx.text("previewed"), base64.b64decode(ctx.text("content")))
    except ValueError:
        raise InputError(msg("The request could not be read.")) from None


def _person(db: Session, id: int) -> User:
    if user := db.get(User, id):
        return user
    raise not_found()


def _other(db: Session, ctx: RequestContext, id: int) -> User:
    if id == ctx.user.id:
        raise Refusal(Code.INVALID, msg("Change your own account on its page."))
    return _person(db, id)


def _linked() -> Select[Any]:
    return select(Token.user_id).where(Token.purpose == Purpose.LINK, Token.expires_at > now())


def _outside(db: Session, *conditions: ColumnElement[bool]) -> Sequence[User]:
    """Those who have not joined yet."""
    outside = (User.active, User.password_hash.is_(None), *conditions)
    return db.scalars(select(User).where(*outside).order_by(User.id)).all()


def _newcomers(db: Session) -> Sequence[User]:
    return _outside(db, User.id.not_in(_linked()))


def _new_links(db: Session, ctx: RequestContext, users: Sequence[User]) -> Response:
    made = [(user, accounts.issue(db, Purpose.LINK, user, session=ctx.secret)) for user in users]
    return _links_page(ctx, made)


def _links_page(ctx: RequestContext, secrets: Sequence[tuple[User, str]]) -> Response:
    links = [(user, f"{ctx.site.address.url}/join/{secret}") for user, secret in secrets]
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
            outside=len(_outside(db)),
            own_links=len(accounts.links_from(db, ctx.secret)),
            **values,
        )
