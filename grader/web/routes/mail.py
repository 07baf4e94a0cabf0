"""What a server with mail adds: password reset, invitations, and one's own address."""

import contextlib

from fastapi import APIRouter, Response
from sqlalchemy import func, or_, select
from sqlalchemy.orm import Session
from starlette.background import BackgroundTask

from grader.course.roster.names import id_key
from grader.locale import msg
from grader.web.auth import accounts, throttle
from grader.web.auth.mailer import Mailer, ask_for_mail
from grader.web.auth.smtp import mailbox
from grader.web.http.access import Anyone, Owner, SignedIn
from grader.web.http.context import RequestContext
from grader.web.refusal import Code, Refusal
from grader.web.routes.account import check_password
from grader.web.storage.running import Mail
from grader.web.storage.tables import Membership, Purpose, User, now

router = APIRouter()

_INVITATIONS = "/courses/{course}/teach/people/mail/invitations"
_MOST_AT_ONE_ADDRESS = 5


@router.get("/reset")
def reset_page(ctx: Anyone) -> Response:
    _mailer(ctx, Code.NOT_FOUND)
    return ctx.page("reset.html")


@router.post("/reset")
def ask_for_reset(ctx: Anyone) -> Response:
    """The account is looked up after the answer, so not even its time tells if there is one."""
    _mailer(ctx, Code.NOT_FOUND)
    ctx.site.throttle.spend(throttle.RESETS_FROM_ADDRESS, ctx.address)
    answer = ctx.redirect("/reset?asked=1")
    answer.background = BackgroundTask(_reset, ctx, ctx.text("login").strip()[: accounts.MAX_NAME])
    return answer


def _reset(ctx: RequestContext, typed: str) -> None:
    named = or_(User.folded_login == id_key(typed), func.lower(User.email) == func.lower(typed))
    found = select(User).where(named, User.active, User.email != "").limit(_MOST_AT_ONE_ADDRESS)
    with ctx.site.database.begin() as db:
        for user in db.scalars(found).all():
            with contextlib.suppress(Refusal):
                if not user.removed_everywhere:
                    ctx.site.throttle.spend(throttle.RESETS_OF_USER, str(user.id))
                    ask_for_mail(db, user, ctx.locale, invitation=False)
    _mailer(ctx).wake()


@router.post("/account/email")
def change_address(ctx: SignedIn) -> Response:
    """With the password, because whoever has the address can choose a new one."""
    address = ctx.text("email").strip()
    try:
        if address and (len(address) > accounts.MAX_NAME or not mailbox("", address)):
            raise Refusal(Code.INVALID, msg("That is not an e-mail address."))
        check_password(ctx, ctx.user.login, ctx.text("current"))
    except Refusal as refusal:
        return ctx.page("account.html", refusal)
    with ctx.site.database.begin() as db:
        db.get_one(User, ctx.user.id).email = address
    return ctx.redirect("/account?saved=1")


@router.get(_INVITATIONS)
def invitations_page(ctx: Owner) -> Response:
    _mailer(ctx)
    with ctx.site.database() as db:
        people = _not_joined(db, ctx)
    new = [user for user, mail in people if _is_to_invite(user, mail)]
    return ctx.page("invitations.html", people=people, new=new, mailbox=mailbox)


@router.post(_INVITATIONS)
def invite(ctx: Owner) -> Response:
    """One person, or all whom no invitation has reached."""
    mailer, one = _mailer(ctx), ctx.text("person")
    with ctx.site.database.begin() as db:
        for user, mail in _not_joined(db, ctx):
            if one == str(user.id) or (not one and _is_to_invite(user, mail)):
                ask_for_mail(db, user, ctx.locale, invitation=True)
    mailer.wake()
    return ctx.redirect(_INVITATIONS.format(course=ctx.course.id))


def _not_joined(db: Session, ctx: RequestContext) -> list[tuple[User, Mail | None]]:
    here = (Membership.course_id == ctx.course.id, Membership.active, User.active, ~User.joined)
    invited = (Mail.user_id == User.id) & Mail.invitation
    found = select(User, Mail).join(User.memberships).outerjoin(Mail, invited).where(*here)
    return [(user, mail) for user, mail in db.execute(found.order_by(User.id))]


def _is_to_invite(user: User, mail: Mail | None) -> bool:
    expired = mail and mail.sent_at and mail.sent_at < now() - accounts.LIFETIME[Purpose.LINK]
    return bool(mailbox("", user.email) and (mail is None or mail.error or expired))


def _mailer(ctx: RequestContext, code: Code = Code.INVALID) -> Mailer:
    if ctx.site.mailer is None:
        raise Refusal(code, msg("This server sends no mail."))
    return ctx.site.mailer
