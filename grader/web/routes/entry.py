"""Getting in and out, and one's own account."""

import re

from fastapi import APIRouter, Response
from sqlalchemy.orm import Session

from grader.course.names import id_key
from grader.web import accounts, throttle
from grader.web.refusal import Code, Refusal
from grader.web.tables import Purpose, Role, User
from grader.web.visit import Anyone, Member, Visit

router = APIRouter()


@router.get("/sign-in")
def sign_in_page(visit: Anyone) -> Response:
    return visit.redirect(_destination(visit)) if visit.visitor else visit.page("sign_in.html")


@router.post("/sign-in")
def sign_in(visit: Anyone) -> Response:
    try:
        user = _check_password(visit, visit.text("login"), visit.text("password"))
    except Refusal as refusal:
        return visit.page("sign_in.html", refusal)
    with visit.site.database.begin() as db:
        _start_session(db, visit, user)
    return visit.redirect(_destination(visit))


@router.post("/sign-out")
def sign_out(visit: Member) -> Response:
    with visit.site.database.begin() as db:
        accounts.use_up(db, Purpose.SESSION, visit.secret)
    visit.secret = accounts.new_secret()
    return visit.redirect("/sign-in")


@router.get("/join/{secret}")
def join_page(visit: Anyone, secret: str) -> Response:
    """Changes nothing, because a mail scanner opens every link before its reader does."""
    return visit.page("join.html", invited=_invited(visit, secret))


@router.post("/join/{secret}")
def join(visit: Anyone, secret: str) -> Response:
    invited = _invited(visit, secret)
    try:
        password_hash = _new_password(visit)
    except Refusal as refusal:
        return visit.page("join.html", refusal, invited=invited)
    with visit.site.database.begin() as db:
        if not accounts.use_up(db, Purpose.LINK, secret):
            raise _spent_link()
        accounts.set_password(db, db.get_one(User, invited.id), password_hash)
        _start_session(db, visit, invited)
    return visit.redirect(_destination(visit))


@router.get("/setup/{secret}")
def setup_page(visit: Anyone, secret: str) -> Response:
    _check_setup_link(visit, secret)
    return visit.page("setup.html")


@router.post("/setup/{secret}")
def set_up(visit: Anyone, secret: str) -> Response:
    """Makes an instructor, or gives one who is locked out a new password."""
    _check_setup_link(visit, secret)
    try:
        password_hash = _new_password(visit)
        with visit.site.database.begin() as db:
            if not accounts.use_up(db, Purpose.SETUP, secret):
                raise _spent_link()
            user = accounts.find_user(db, visit.text("login"))
            if user is None or not user.is_instructor:
                user = accounts.add_user(
                    db, visit.text("login"), visit.text("name"), Role.INSTRUCTOR
                )
            user.active = True
            accounts.set_password(db, user, password_hash)
            _start_session(db, visit, user)
    except Refusal as refusal:
        return visit.page("setup.html", refusal)
    return visit.redirect("/teach")


@router.get("/account")
def account_page(visit: Member) -> Response:
    return visit.page("account.html")


@router.post("/account/password")
def change_password(visit: Member) -> Response:
    try:
        _check_password(visit, visit.user.login, visit.text("current"))
        password_hash = _new_password(visit)
    except Refusal as refusal:
        return visit.page("account.html", refusal)
    with visit.site.database.begin() as db:
        accounts.set_password(db, db.get_one(User, visit.user.id), password_hash)
        _start_session(db, visit, visit.user)
    return visit.redirect("/account?changed=1")


@router.post("/account/token")
def make_token(visit: Member) -> Response:
    with visit.site.database.begin() as db:
        token = accounts.issue(db, Purpose.API, visit.user)
    return visit.page("account.html", token=token)


def _check_password(visit: Visit, login: str, password: str) -> User:
    limiter, login = visit.site.throttle, id_key(login[: accounts.MAX_NAME])
    limiter.check(throttle.GUESSES_AT_LOGIN, login)
    limiter.check(throttle.GUESSES_FROM_ADDRESS, visit.address)
    limiter.spend(throttle.GUESSES_AT_LOGIN_FROM_ADDRESS, visit.address, login)
    with visit.site.database() as db:
        user = accounts.find_user(db, login)
    if not accounts.password_matches(user, password) or user is None:
        limiter.count(throttle.GUESSES_AT_LOGIN, login)
        limiter.count(throttle.GUESSES_FROM_ADDRESS, visit.address)
        raise Refusal(Code.FORBIDDEN, "The id or the password is wrong.")
    limiter.forgive(throttle.GUESSES_AT_LOGIN_FROM_ADDRESS, visit.address, login)
    return user


def _new_password(visit: Visit) -> str:
    if visit.text("password") != visit.text("again"):
        raise Refusal(Code.INVALID, "The two passwords differ.")
    return accounts.hash_password(visit.text("password"))


def _start_session(db: Session, visit: Visit, user: User) -> None:
    """With a new secret, so that a cookie planted before the sign-in stays worthless."""
    accounts.use_up(db, Purpose.SESSION, visit.secret)
    visit.secret, visit.visitor = accounts.issue(db, Purpose.SESSION, user), user


def _destination(visit: Visit) -> str:
    wanted = visit.request.query_params.get("next", "")
    if re.fullmatch(r"(/[\w.~%-]+)+", wanted, re.ASCII):
        return wanted
    return "/teach" if visit.user.is_instructor else "/"


def _invited(visit: Visit, secret: str) -> User:
    with visit.site.database() as db:
        user = accounts.holder(db, Purpose.LINK, secret)
    if user is None:
        raise _spent_link()
    return user


def _check_setup_link(visit: Visit, secret: str) -> None:
    visit.locale = "en"
    with visit.site.database() as db:
        if not accounts.is_valid(db, Purpose.SETUP, secret):
            raise Refusal(
                Code.NOT_FOUND,
                "This link was used, or has expired. Start the server with --setup for a new one.",
            )


def _spent_link() -> Refusal:
    return Refusal(
        Code.NOT_FOUND,
        "This link was used, or has expired. Sign in with your password, "
        "or ask your instructor for a new link.",
    )
