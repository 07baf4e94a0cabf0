"""The administrator's pages: courses with their owners, and every account on the server."""

from fastapi import APIRouter, Response
from sqlalchemy import delete, func, or_, select, update
from sqlalchemy.orm import Session, selectinload

from grader.course.roster.names import id_key
from grader.locale import msg
from grader.web.auth import accounts
from grader.web.courses import members
from grader.web.http import navigation
from grader.web.http.access import Administrator, RowId
from grader.web.http.context import RequestContext
from grader.web.refusal import Code, Refusal, not_found
from grader.web.routes.people import edit_account, named_account, new_links
from grader.web.storage.lti_tables import Identity, Platform
from grader.web.storage.tables import Course, Membership, Purpose, Role, User

router = APIRouter(prefix="/admin")
navigation.add(navigation.Place.ADMIN, "/admin/accounts", msg("Accounts"))

MOST_LISTED = 100


@router.get("")
def courses_page(ctx: Administrator) -> Response:
    return _courses_page(ctx)


@router.post("/courses")
def add_course(ctx: Administrator) -> Response:
    try:
        with ctx.site.database.begin() as db:
            return _appoint(db, ctx, members.add_course(db, ctx.text("title"), ctx.text("term")))
    except Refusal as refusal:
        return _courses_page(ctx, refusal)


@router.get("/courses/{course}")
def owners_page(ctx: Administrator) -> Response:
    return _owners_page(ctx)


@router.post("/courses/{course}")
def change_owners(ctx: Administrator) -> Response:
    """Also of an archived course, which nobody else could reach if its owner has left."""
    try:
        with ctx.site.database.begin() as db:
            members.lock(db, ctx.course.id)
            if "remove" not in ctx.form:
                return _appoint(db, ctx, ctx.course)
            for member in _owners(db):
                if (member.course_id, str(member.user_id)) == (ctx.course.id, ctx.text("remove")):
                    members.remove_member(db, member)
    except Refusal as refusal:
        return _owners_page(ctx, refusal)
    return ctx.redirect(f"/admin/courses/{ctx.course.id}")


@router.get("/accounts")
def accounts_page(ctx: Administrator) -> Response:
    wanted = "".join(filter(str.isprintable, ctx.request.query_params.get("q", ""))).strip()
    matches = or_(
        User.folded_login.contains(id_key(wanted) or wanted, autoescape=True),
        *(column.icontains(wanted, autoescape=True) for column in (User.name, User.email)),
    )
    found = select(User).where(matches).order_by(User.admin.desc(), User.id).limit(MOST_LISTED)
    with ctx.site.database() as db:
        return ctx.page(
            "admin_accounts.html",
            wanted=wanted,
            people=db.scalars(found.options(selectinload(User.memberships))).all(),
            total=db.scalar(select(func.count(User.id)).where(matches)),
        )


@router.get("/accounts/{account}")
def account_page(ctx: Administrator, account: RowId) -> Response:
    return _account_page(ctx, account)


@router.post("/accounts/{account}")
def change_account(ctx: Administrator, account: RowId) -> Response:
    """Nobody changes their own rights, so there is always an administrator."""
    try:
        with ctx.site.database.begin() as db:
            # Two administrators who demote each other take turns, and the second is refused.
            db.execute(update(User).where(User.admin).values(admin=True))
            if not db.scalar(select(User.admin & User.active).filter_by(id=ctx.user.id)):
                raise Refusal(Code.FORBIDDEN, msg("This is for the server's administrators."))
            edit_account(db, ctx, user := _account(db, account))
            for platform in _launchers(db, account):
                if str(platform.id) in ctx.form.getlist("forget"):
                    db.execute(delete(Identity).filter_by(platform_id=platform.id, user_id=account))
                    accounts.revoke(db, user, *Purpose)  # the wrong person may be signed in
            if account != ctx.user.id:
                _set_rights(db, user, bool(ctx.text("admin")), not ctx.text("suspended"))
    except Refusal as refusal:
        return _account_page(ctx, account, refusal)
    return ctx.redirect(f"/admin/accounts/{account}?saved=1")


@router.post("/accounts/{account}/link")
def link_account(ctx: Administrator, account: RowId) -> Response:
    if account == ctx.user.id:
        raise Refusal(Code.INVALID, msg("Change your own account on its page."))
    with ctx.site.database.begin() as db:
        return new_links(db, ctx, [_account(db, account)])


def _appoint(db: Session, ctx: RequestContext, course: Course) -> Response:
    user = named_account(db, ctx)
    if not user.active:
        raise Refusal(Code.INVALID, msg("The account of {name} is suspended.", name=user.name))
    members.add_member(db, course.id, user, Role.OWNER)
    return (
        ctx.redirect(f"/admin/courses/{course.id}") if user.joined else new_links(db, ctx, [user])
    )


def _set_rights(db: Session, user: User, admin: bool, active: bool) -> None:
    if user.active and not active:
        for member in user.memberships:
            if not member.course.archived:
                members.check_other_owner(db, member)
        accounts.revoke(db, user, *Purpose)
    if admin and not user.admin:
        accounts.revoke(db, user, Purpose.LINK)  # an owner may have been shown it
    user.admin, user.active = admin, active


def _account(db: Session, id: int) -> User:
    if user := db.get(User, id):
        return user
    raise not_found()


def _launchers(db: Session, account: int) -> list[Platform]:
    return list(db.scalars(select(Platform).join(Identity).filter_by(user_id=account)))


def _owners(db: Session) -> list[Membership]:
    owners = select(Membership).filter_by(role=Role.OWNER, active=True)
    return list(db.scalars(owners.order_by(Membership.id)))


def _courses_page(ctx: RequestContext, refusal: Refusal | None = None) -> Response:
    sizes = select(Membership.course_id, func.count()).filter_by(role=Role.STUDENT, active=True)
    with ctx.site.database() as db:
        return ctx.page(
            "admin_courses.html",
            refusal,
            courses=db.scalars(select(Course).order_by(Course.archived, Course.id.desc())).all(),
            owners=_owners(db),
            sizes=dict(db.execute(sizes.group_by(Membership.course_id)).all()),
        )


def _owners_page(ctx: RequestContext, refusal: Refusal | None = None) -> Response:
    with ctx.site.database() as db:
        owners = [each.user for each in _owners(db) if each.course_id == ctx.course.id]
    return ctx.page("admin_owners.html", refusal, owners=owners)


def _account_page(ctx: RequestContext, id: int, refusal: Refusal | None = None) -> Response:
    with ctx.site.database() as db:
        person, platforms = _account(db, id), _launchers(db, id)
        return ctx.page("admin_account.html", refusal, person=person, platforms=platforms)
