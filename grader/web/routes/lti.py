"""What a platform, and a browser that it sends, ask of the judge."""

import re
from dataclasses import dataclass
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Response
from sqlalchemy.orm import Session
from starlette.responses import JSONResponse, RedirectResponse

from grader.locale import msg
from grader.web.auth import accounts, throttle
from grader.web.courses import members
from grader.web.http.access import External
from grader.web.http.context import RequestContext
from grader.web.http.cookies import cookie_name, set_cookie
from grader.web.lti import keys, launches, links, people
from grader.web.lti.messages import Launch
from grader.web.refusal import Code, Refusal
from grader.web.routes import lti_settings
from grader.web.routes.account import check_password, start_session
from grader.web.storage.lti_tables import Context, Platform
from grader.web.storage.tables import Role, User

router = APIRouter()
router.include_router(lti_settings.router)

_ASKED = (
    "iss",
    "client_id",
    "lti_deployment_id",
    "login_hint",
    "lti_message_hint",
    "target_link_uri",
)


def _counted(ctx: External) -> RequestContext:
    ctx.site.throttle.spend(throttle.REQUESTS_OF_STRANGERS_AT_ADDRESS, ctx.address)
    return ctx


async def _with_form(ctx: Annotated[RequestContext, Depends(_counted)]) -> RequestContext:
    ctx.form = await ctx.request.form(max_files=0, max_fields=100)
    return ctx


Visitor = Annotated[RequestContext, Depends(_with_form)]


@router.get("/lti/jwks")
def key_set(ctx: Visitor) -> Response:
    return JSONResponse(keys.key_set(ctx.site.database))


@router.get("/lti/login")
@router.post("/lti/login")
def login(ctx: Visitor) -> Response:
    query, secure = ctx.request.query_params, ctx.site.address.secure
    asked = {name: ctx.text(name) or query.get(name, "").replace("\0", "") for name in _ASKED}
    browser = _browser(ctx) or accounts.new_secret()
    with ctx.site.database.begin() as db:
        url = launches.begin(db, asked, ctx.site.address.url, browser)
    response = RedirectResponse(url, 302)
    name = cookie_name("grader_launch", secure=secure)
    if secure or _in_frame(ctx):
        set_cookie(response, name, browser, secure=secure, framed=True)
    else:  # it must come back with another site's form, and SameSite=None needs https
        response.set_cookie(name, browser, httponly=True, samesite=None)
    return response


@router.post("/lti/launch")
def launch(ctx: Visitor) -> Response:
    with ctx.site.database.begin() as db:
        platform, kept = launches.take(db, "state", ctx.text("state"))
    if error := ctx.text("error_description") or ctx.text("error"):
        raise launches.refused(msg("{name}: {cause}", name=platform.name, cause=error[:200]))
    claims = launches.verify(ctx.site.lti.client, platform, kept, ctx.text("id_token"))
    steps = _Steps(ctx, platform, claims, kept["browser"])
    # Someone could pass a launch of their own to another's browser, to be sent that one's work.
    # Without the cookie, only the platform's own page can vouch for this browser.
    sender = ctx.request.headers.get("origin")
    if not steps.has_cookie and sender not in (None, *platform.origins):
        raise launches.refused(msg("it did not start in this browser, or cookies are blocked"))
    return steps.advance()


@router.post("/lti/continue")
def carry_on(ctx: Visitor) -> Response:
    """Its ticket does the work of a CSRF token, since there may be no cookie to derive one from."""
    headers = ctx.request.headers
    own = (None, ctx.site.address.url, str(ctx.request.base_url).rstrip("/"))
    if headers.get("sec-fetch-site", "same-origin") != "same-origin" or (
        headers.get("origin") not in own
    ):
        raise launches.refused(msg("it did not start in this browser, or cookies are blocked"))
    with ctx.site.database.begin() as db:
        platform, kept = launches.take(db, "ticket", ctx.text("ticket"))
    return _Steps(ctx, platform, kept["claims"], kept["browser"], ctx.text("do")).advance()


@dataclass
class _Steps:
    """Takes a checked launch as far as it goes. Where it needs an answer, a page asks for it."""

    ctx: RequestContext
    platform: Platform
    claims: dict[str, Any]
    browser: str
    answer: str = ""  # which button was pressed on such a page

    def __post_init__(self) -> None:
        self.launch = Launch.model_validate(self.claims)
        self.has_cookie = launches.digest(_browser(self.ctx)) == self.browser

    def advance(self) -> Response:
        ctx, proven, wrong = self.ctx, None, None
        if self.answer == "password":
            try:
                proven = check_password(ctx, ctx.text("login"), ctx.text("password"))
            except Refusal as refusal:
                wrong = refusal
        if self.launch.is_deep_linking:
            keys.stored(ctx.site.database)  # if none exist, not inside the next transaction
        with ctx.site.database.begin() as db:
            if wrong:
                return self._ask(db, "account", wrong, context=self._context(db))
            if proven:
                people.bind(db, self.platform, self.launch, proven)
            return self._identify(db)

    def _context(self, db: Session) -> Context | None:
        return links.context_of(db, self.platform, self.launch)

    def _identify(self, db: Session) -> Response:
        platform, launch, context = self.platform, self.launch, self._context(db)
        if context is None and launch.role is not Role.OWNER:
            raise Refusal(
                Code.FORBIDDEN, msg("Your instructor has not linked this course to the judge yet.")
            )
        if context:  # or two tabs could each make the account
            members.lock(db, context.course_id)
        user = people.account_of(db, platform, launch)
        if user is None:
            similar = any(each.password_hash for each in people.lookalikes(db, platform, launch))
            if context is None or (similar and self.answer != "new"):
                return self._ask(db, "account", context=context)
            user = people.new_account(db, platform, launch)
        if not user.active:
            raise _not_a_member()
        if context is None:
            courses = {str(each.id): each for each in links.linkable(db, user)}
            if self.answer != "link" or self.ctx.text("course") not in courses:
                return self._ask(db, "course", user=user, courses=courses.values())
            context = Context(platform_id=platform.id, deployment=launch.deployment)
            context.key, context.course = launch.context, courses[self.ctx.text("course")]
            context.instructors_own = bool(self.ctx.text("instructors_own"))
            db.add(context)
            members.add_member(db, context.course.id, user, Role.OWNER)  # an administrator too
        return self._enter(db, context, user)

    def _enter(self, db: Session, context: Context, user: User) -> Response:
        ctx, launch = self.ctx, self.launch
        links.note_services(context, launch)
        membership = people.enroll(db, context, launch, user)
        if membership is None or not membership.active:
            raise _not_a_member()
        user.joined = True
        if launch.is_deep_linking:
            if not membership.is_staff:
                raise Refusal(Code.FORBIDDEN, msg("This is for instructors."))
            return self._offer_links(db, context, user)
        may_choose = membership.is_owner and not context.course.archived
        chosen = ctx.text("assignment") if may_choose and self.answer == "assignment" else ""
        link = links.follow(db, context, launch, chosen)
        if link is None and launch.line_item and may_choose and self.answer not in _PAST_CHOOSING:
            assignments = ctx.site.assignments.visible_to(db, user, context.course_id)
            return self._ask(db, "assignment", assignments=assignments)
        if not self.has_cookie and self.answer != "enter":
            return self._ask(db, "enter", user=user, framed=_in_frame(ctx))
        ctx.framed = ctx.framed or _in_frame(ctx)
        start_session(db, ctx, user)
        home = f"/courses/{context.course_id}"
        if membership.is_staff:
            return ctx.redirect(
                f"/teach/assignments/{link.assignment_id}" if link else f"{home}/teach"
            )
        return ctx.redirect(f"{home}#assignment-{link.assignment_id}" if link else home)

    def _offer_links(self, db: Session, context: Context, user: User) -> Response:
        """Each button holds its signed answer, so the choice needs neither cookie nor script."""
        site = self.ctx.site

        def signed(chosen: Any) -> str:
            claims = links.deep_link(self.platform, self.launch, site.address.url, chosen)
            return keys.sign(site.database, claims, int(launches.LIFETIME.total_seconds()))

        assignments = site.assignments.visible_to(db, user, context.course_id)
        return self._page("links", context=context, assignments=assignments, signed=signed)

    def _ask(self, db: Session, step: str, refusal: Refusal | None = None, **more: Any) -> Response:
        kept = {"claims": self.claims, "browser": self.browser}
        ticket = launches.keep(db, self.platform, "ticket", kept)
        return self._page(step, refusal, ticket=ticket, **more)

    def _page(self, step: str, refusal: Refusal | None = None, **more: Any) -> Response:
        values = {"step": step, "platform": self.platform, "launch": self.launch, **more}
        return self.ctx.page("lti_launch.html", refusal, **values)


_PAST_CHOOSING = ("enter", "skip")


def _browser(ctx: RequestContext) -> str:
    """The secret that tells the browser in which a launch began."""
    sent = ctx.request.cookies.get(cookie_name("grader_launch", secure=ctx.site.address.secure), "")
    return sent if re.fullmatch("[0-9a-f]{40}", sent) else ""


def _in_frame(ctx: RequestContext) -> bool:
    return ctx.request.headers.get("sec-fetch-dest") in ("iframe", "frame")


def _not_a_member() -> Refusal:
    return Refusal(
        Code.FORBIDDEN, msg("You are not in this course on the judge. Ask its instructor.")
    )
