"""Getting in and out, and one's own account."""

import re

from fastapi import APIRouter, Response
from sqlalchemy import select
from sqlalchemy.orm import Session

from grader.course.roster.names import id_key
from grader.locale import msg, translate
from grader.web.auth import accounts, throttle
from grader.web.courses import members
from grader.web.http.access import Anyone, SignedIn
from grader.web.http.context import RequestContext
from grader.web.refusal import Code, Refusal
from grader.web.storage.tables import Course, Purpose, Role, User

router = APIRouter()


@router.get("/sign-in")
def sign_in_page(ctx: Anyone) -> Response:
    return ctx.redirect(_destination(ctx)) if ctx.signed_in else ctx.page("sign_in.html")


@router.post("/sign-in")
def sign_in(ctx: Anyone) -> Response:
    try:
        user = check_password(ctx, ctx.text("login"), ctx.text("password"))
    except Refusal as refusal:
        return ctx.page("sign_in.html", refusal)
    with ctx.site.database.begin() as db:
        start_session(db, ctx, user)
    return ctx.redirect(_destination(ctx))


@router.post("/sign-out")
def sign_out(ctx: SignedIn) -> Response:
    with ctx.site.database.begin() as db:
        accounts.use_up(db, Purpose.SESSION, ctx.secret)
    ctx.secret = accounts.new_secret()
    return ctx.redirect("/sign-in")


@router.get("/join/{secret}")
def join_page(ctx: Anyone, secret: str) -> Response:
    """Changes nothing, because a mail scanner opens every link before its reader does."""
    return ctx.page("join.html", invited=_invited(ctx, secret))


@router.post("/join/{secret}")
def join(ctx: Anyone, secret: str) -> Response:
    invited = _invited(ctx, secret)
    try:
        password_hash = _new_password(ctx)
    except Refusal as refusal:
        return ctx.page("join.html", refusal, invited=invited)
    with ctx.site.database.begin() as db:
        if not accounts.use_up(db, Purpose.LINK, secret):
            raise _spent_link()
        accounts.set_password(db, db.get_one(User, invited.id), password_hash)
        start_session(db, ctx, invited)
    return ctx.redirect(_destination(ctx))


@router.get("/setup/{secret}")
def setup_page(ctx: Anyone, secret: str) -> Response:
    _check_setup_link(ctx, secret)
    return _setup_page(ctx)


@router.post("/setup/{secret}")
def set_up(ctx: Anyone, secret: str) -> Response:
    """Makes an administrator, or gives one who is locked out a new password."""
    _check_setup_link(ctx, secret)
    try:
        password_hash = _new_password(ctx)
        with ctx.site.database.begin() as db:
            if not accounts.use_up(db, Purpose.SETUP, secret):
                raise _spent_link()
            user = accounts.find_user(db, ctx.text("login"))
            if not (user and (user.admin or any(each.is_staff for each in user.memberships))):
                user = accounts.add_user(db, ctx.text("login"), ctx.text("name"))
            user.active = user.admin = True
            _own_the_only_course(db, ctx, user)
            accounts.set_password(db, user, password_hash)
            start_session(db, ctx, user)
    except Refusal as refusal:
        return _setup_page(ctx, refusal)
    return ctx.redirect(_destination(ctx))


@router.get("/account")
def account_page(ctx: SignedIn) -> Response:
    return ctx.page("account.html")


@router.post("/account/password")
def change_password(ctx: SignedIn) -> Response:
    try:
        check_password(ctx, ctx.user.login, ctx.text("current"))
        password_hash = _new_password(ctx)
    except Refusal as refusal:
        return ctx.page("account.html", refusal)
    with ctx.site.database.begin() as db:
        accounts.set_password(db, db.get_one(User, ctx.user.id), password_hash)
        start_session(db, ctx, ctx.user)
    return ctx.redirect("/account?changed=1")


@router.post("/account/token")
def make_token(ctx: SignedIn) -> Response:
    with ctx.site.database.begin() as db:
        token = accounts.issue(db, Purpose.API, ctx.user)
    return ctx.page("account.html", token=token)


def check_password(ctx: RequestContext, login: str, password: str) -> User:
    limiter, login = ctx.site.throttle, id_key(login[: accounts.MAX_NAME])
    limiter.check(throttle.GUESSES_AT_LOGIN, login)
    limiter.check(throttle.GUESSES_FROM_ADDRESS, ctx.address)
    limiter.spend(throttle.GUESSES_AT_LOGIN_FROM_ADDRESS, ctx.address, login)
    with ctx.site.database() as db:
        user = accounts.find_user(db, login)
        removed = user and user.removed_everywhere
    if not accounts.password_matches(user, password) or user is None:
        limiter.count(throttle.GUESSES_AT_LOGIN, login)
        limiter.count(throttle.GUESSES_FROM_ADDRESS, ctx.address)
        raise Refusal(Code.FORBIDDEN, msg("The id or the password is wrong."))
    limiter.forgive(throttle.GUESSES_AT_LOGIN_FROM_ADDRESS, ctx.address, login)
    if removed:
        raise Refusal(
            Code.FORBIDDEN, msg("You were removed from your course. Ask your instructor.")
        )
    return user


def _new_password(ctx: RequestContext) -> str:
    if ctx.text("password") != ctx.text("again"):
        raise Refusal(Code.INVALID, msg("The two passwords differ."))
    return accounts.hash_password(ctx.text("password"))


def start_session(db: Session, ctx: RequestContext, user: User) -> None:
    """With a new secret, so that a cookie planted before the sign-in stays worthless."""
    accounts.use_up(db, Purpose.SESSION, ctx.secret)
    ctx.secret = accounts.issue(db, Purpose.SESSION, user)
    ctx.signed_in = accounts.holder(db, Purpose.SESSION, ctx.secret)


def _setup_page(ctx: RequestContext, refusal: Refusal | None = None) -> Response:
    with ctx.site.database() as db:
        return ctx.page("setup.html", refusal, first=not db.scalar(select(Course.id).limit(1)))


def _own_the_only_course(db: Session, ctx: RequestContext, user: User) -> None:
    """So that one instructor with one class needs no administration."""
    ids = db.scalars(select(Course.id).limit(2)).all()
    if not ids:
        title = ctx.text("course").strip() or str.__str__(translate(msg("My course"), ctx.locale))
        ids = [members.add_course(db, title).id]
    if len(ids) == 1:
        members.add_member(db, ids[0], user, Role.OWNER)


def _destination(ctx: RequestContext) -> str:
    wanted = ctx.request.query_params.get("next", "")
    if re.fullmatch(r"(/[\w.~%-]+)+", wanted, re.ASCII):
        return wanted
    held = ctx.user.active_memberships
    if ctx.user.admin and not held:
        return "/admin"
    return "/teach" if len(held) == 1 and held[0].is_staff else "/"


def _invited(ctx: RequestContext, secret: str) -> User:
    with ctx.site.database() as db:
        user = accounts.holder(db, Purpose.LINK, secret)
    if user is None:
        raise _spent_link()
    return user


def _check_setup_link(ctx: RequestContext, secret: str) -> None:
    with ctx.site.database() as db:
        if not accounts.is_valid(db, Purpose.SETUP, secret):
            raise Refusal(
                Code.NOT_FOUND,
                msg("This link was used, or has expired. Restart with --setup for a new one."),
            )


def _spent_link() -> Refusal:
    return Refusal(
        Code.NOT_FOUND,
        msg(
            "This link was used, or has expired. Sign in with your password, "
            "or ask your instructor for a new link."
        ),
    )
