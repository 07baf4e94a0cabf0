"""The owner's page of a course's people, and their sign-in links."""

import base64
from collections.abc import Sequence

from fastapi import APIRouter, Response
from sqlalchemy import select
from sqlalchemy.orm import Session, joinedload

from grader.errors import InputError
from grader.locale import msg
from grader.source import Source
from grader.text import printable
from grader.web.auth import accounts
from grader.web.courses import members
from grader.web.courses.downloads import links_csv
from grader.web.courses.enrollment import enroll, is_namesake, roster_with_sections
from grader.web.http.access import Owner, RowId
from grader.web.http.context import RequestContext
from grader.web.refusal import Code, Refusal, as_refusal, not_found
from grader.web.storage.tables import Membership, Purpose, Role, Token, User, now

router = APIRouter(prefix="/teach/people")


@router.get("")
def people_page(ctx: Owner) -> Response:
    return _page(ctx)


@router.post("/roster")
def load_roster(ctx: Owner) -> Response:
    """With `preview`, it changes nothing, and gives a form that sends the same file again."""
    previewing, previewed = bool(ctx.text("preview")), ctx.text("previewed")
    try:
        file = _sent_back(ctx) if previewed else ctx.needed_file("file")
        roster, sections = roster_with_sections(file)
        restore = list(map(str, ctx.form.getlist("restore")))
        with ctx.site.database() as db:
            enrollment = enroll(db, roster, ctx.course.id, ctx.user, restore, sections)
            if previewing:
                content = base64.b64encode(file.data).decode()
                return ctx.page("roster.html", plan=enrollment, name=file.name, content=content)
            for person, holder in () if previewed else enrollment.taken:
                taken = msg(
                    "The id {id} is taken by {name}. Nothing was changed.",
                    id=person.id,
                    name=holder.name if holder else msg("someone in another course"),
                )
                raise Refusal(Code.INVALID, taken)
            db.commit()
    except (InputError, Refusal) as error:
        return _page(ctx, error)
    return _page(ctx, enrollment=enrollment)


@router.post("")
def add_person(ctx: Owner) -> Response:
    """Someone who has an account keeps it, with its name and password."""
    try:
        with ctx.site.database.begin() as db:
            members.lock(db, ctx.course.id)
            user = named_account(db, ctx)
            if members.membership_of(db, ctx.course.id, user.id):
                raise Refusal(Code.INVALID, msg("The id {login} is taken.", login=user.login))
            is_new = not (user.joined or user.memberships)
            members.add_member(db, ctx.course.id, user, *_role_and_sections(ctx, Role.STUDENT))
            if is_new and members.may_link(db, ctx.user, user):
                return new_links(db, ctx, [user])
    except Refusal as refusal:
        return _page(ctx, refusal)
    return _back(ctx, user.id)


@router.get("/links")
def links_page(ctx: Owner) -> Response:
    with ctx.site.database() as db:
        return _links_page(ctx, _own_links(db, ctx))


@router.post("/links")
def link_newcomers(ctx: Owner) -> Response:
    """Links that were sent stay good, unless `again` replaces all of them."""
    with ctx.site.database.begin() as db:
        members.lock(db, ctx.course.id)
        kept = set() if ctx.text("again") else _linked(db, ctx)
        users = [user for user in _outside(db, ctx, _people(db, ctx)) if user.id not in kept]
        if not users:  # a reload, after its first answer was forgotten
            return _links_page(ctx, _own_links(db, ctx))
        page = new_links(db, ctx, users)
    return ctx.redirect(f"{ctx.base}/teach/people/links") if ctx.text("again") else page


@router.get("/{person}")
def person_page(ctx: Owner, person: RowId) -> Response:
    return _person_page(ctx, person)


@router.post("/{person}")
def edit_person(ctx: Owner, person: RowId) -> Response:
    try:
        with ctx.site.database.begin() as db:
            member = _locked(db, ctx, person)
            user, (role, sections) = member.user, _role_and_sections(ctx, member.role)
            if members.manages(db, ctx.user, user):
                edit_account(db, ctx, user)
            elif any(
                name in ctx.form and ctx.text(name).strip() != getattr(user, name)
                for name in ("login", "name", "email")
            ):
                raise _not_theirs(user)
            if role is not member.role:
                _check_changeable(ctx, member)
            active = member.active
            sections = sections if "sections" in ctx.form else member.sections
            members.add_member(db, ctx.course.id, user, role, sections).active = active
    except Refusal as refusal:
        return _person_page(ctx, person, refusal)
    stepped_down = person == ctx.user.id and role is not Role.OWNER
    return ctx.redirect("/") if stepped_down else _back(ctx, person)


@router.post("/{person}/link")
def link_one(ctx: Owner, person: RowId) -> Response:
    with ctx.site.database.begin() as db:
        user = _other(db, ctx, person).user
        if not members.may_link(db, ctx.user, user):
            raise _not_theirs(user)
        return new_links(db, ctx, [user])


@router.post("/{person}/active")
def set_active(ctx: Owner, person: RowId) -> Response:
    with ctx.site.database.begin() as db:
        member = _other(db, ctx, person)
        if ctx.text("active") == "yes":
            member.active = True
        else:
            _check_changeable(ctx, member)
            members.remove_member(db, member)
    return _back(ctx, person)


def named_account(db: Session, ctx: RequestContext) -> User:
    """The one with the form's id, or a new one."""
    login, name = ctx.text("login"), ctx.text("name")
    user = accounts.find_user(db, login) or accounts.add_user(db, login, name)
    if not is_namesake(user, login, name):
        raise Refusal(
            Code.INVALID,
            msg(
                "The id {login} is taken by someone of another name. "
                "If that is the same person, leave the name empty.",
                login=user.login,
            ),
        )
    return user


def edit_account(db: Session, ctx: RequestContext, user: User) -> None:
    if "login" in ctx.form:
        accounts.identify(db, user, ctx.text("login"), ctx.text("name"))
        user.email = printable(ctx.text("email").strip())[: accounts.MAX_NAME]


def new_links(db: Session, ctx: RequestContext, users: Sequence[User]) -> Response:
    made = [(user, accounts.issue(db, Purpose.LINK, user, session=ctx.secret)) for user in users]
    return _links_page(ctx, made)


def _back(ctx: RequestContext, person: int) -> Response:
    return ctx.redirect(f"{ctx.base}/teach/people#person-{person}")


def _role_and_sections(ctx: RequestContext, default: Role) -> tuple[Role, list[str]]:
    named = {role.value: role for role in Role} | {"instructor": Role.OWNER}  # as 1.0.0 sent it
    return named.get(ctx.text("role"), default), members.section_names(ctx.text("sections"))


def _not_theirs(user: User) -> Refusal:
    return Refusal(
        Code.FORBIDDEN,
        msg("Only an administrator can change the account of {name}.", name=user.name),
    )


def _check_changeable(ctx: RequestContext, member: Membership) -> None:
    if member.is_owner and member.user.joined and member.user_id != ctx.user.id:
        raise Refusal(Code.FORBIDDEN, msg("Only an administrator can remove another owner."))


def _sent_back(ctx: RequestContext) -> Source:
    try:
        return Source(ctx.text("previewed"), base64.b64decode(ctx.text("content")))
    except ValueError:
        raise InputError(msg("The request could not be read.")) from None


def _member(db: Session, ctx: RequestContext, id: int) -> Membership:
    if member := members.membership_of(db, ctx.course.id, id):
        return member
    raise not_found()


def _locked(db: Session, ctx: RequestContext, id: int) -> Membership:
    members.lock(db, ctx.course.id)
    return _member(db, ctx, id)


def _other(db: Session, ctx: RequestContext, id: int) -> Membership:
    if id == ctx.user.id:
        raise Refusal(Code.INVALID, msg("Change your own account on its page."))
    return _locked(db, ctx, id)


def _people(db: Session, ctx: RequestContext) -> list[Membership]:
    """Owners first, then assistants."""
    here = select(Membership).filter_by(course_id=ctx.course.id).order_by(Membership.user_id)
    found = db.scalars(here.options(joinedload(Membership.user).selectinload(User.memberships)))
    return sorted(found, key=lambda each: (not each.is_owner, not each.is_staff))


def _linked(db: Session, ctx: RequestContext) -> set[int | None]:
    unused = select(Token.user_id).where(Token.purpose == Purpose.LINK, Token.expires_at > now())
    here = select(Membership.user_id).filter_by(course_id=ctx.course.id)
    return set(db.scalars(unused.where(Token.user_id.in_(here))))


def _outside(db: Session, ctx: RequestContext, people: list[Membership]) -> list[User]:
    """Those who have not joined yet, and get their link from this owner."""
    users = (each.user for each in people if each.active and not each.user.joined)
    return [user for user in users if members.may_link(db, ctx.user, user)]


def _own_links(db: Session, ctx: RequestContext) -> list[tuple[User, str]]:
    return accounts.links_from(db, ctx.secret, _linked(db, ctx))


def _links_page(ctx: RequestContext, secrets: Sequence[tuple[User, str]]) -> Response:
    links = [(user, f"{ctx.site.address.url}/join/{secret}") for user, secret in secrets]
    return ctx.page(
        "links.html",
        links=links,
        table=links_csv(links),
        days=accounts.LIFETIME[Purpose.LINK].days,
    )


def _person_page(ctx: RequestContext, id: int, refusal: Refusal | None = None) -> Response:
    with ctx.site.database() as db:
        member = _member(db, ctx, id)
        managed = members.manages(db, ctx.user, member.user)
        return ctx.page("person.html", refusal, member=member, person=member.user, managed=managed)


def _page(
    ctx: RequestContext, error: InputError | Refusal | None = None, **values: object
) -> Response:
    with ctx.site.database() as db:
        people, linked = _people(db, ctx), _linked(db, ctx)
        outside = _outside(db, ctx, people)
        return ctx.page(
            "people.html",
            as_refusal(error) if error else None,
            people=people,
            sections=sorted({name for each in people for name in each.sections}),
            linkable={m.user_id for m in people if members.may_link(db, ctx.user, m.user)},
            launched=lambda user: members.is_launched(db, user),
            linked=linked,
            newcomers=sum(user.id not in linked for user in outside),
            outside=len(outside),
            own_links=len(_own_links(db, ctx)),
            **values,
        )
