"""Who may use a route. Each declares it by taking one of the types at the end of this file."""

import hmac
import re
from collections.abc import AsyncIterator, Awaitable, Callable
from typing import Annotated, Any

from fastapi import Depends, Path, Request
from sqlalchemy import select
from sqlalchemy.orm import Session

from grader.files import MIB
from grader.locale import msg
from grader.web.auth import accounts, throttle
from grader.web.courses import members
from grader.web.http.context import RequestContext
from grader.web.http.repeats import refuse_repeat
from grader.web.refusal import Code, Refusal, not_found
from grader.web.storage.tables import AssignmentRow, Course, Purpose, Role, SubmissionRow

MAX_BODY_MIB = 4
MAX_UPLOAD_MIB = 12  # of a request that may carry a project, even in base64
_MOST_UPLOADED_FILES = 1000
_MOST_FIELDS = 5000  # of an instructor's form, which may list every problem or student


def _identify(ctx: RequestContext, purpose: Purpose, secret: str) -> RequestContext:
    ctx.request.state.ctx = ctx
    with ctx.site.database() as db:
        ctx.signed_in = accounts.holder(db, purpose, secret)
    if ctx.signed_in:
        ctx.site.throttle.spend(throttle.REQUESTS_OF_USER, "user", str(ctx.signed_in.id))
    else:
        ctx.site.throttle.spend(throttle.REQUESTS_OF_STRANGERS_AT_ADDRESS, ctx.address)
    return ctx


def _from_browser(request: Request) -> RequestContext:
    ctx = RequestContext(request)
    return _identify(ctx, Purpose.SESSION, ctx.secret)


async def _signed_in(ctx: Annotated[RequestContext, Depends(_from_browser)]) -> RequestContext:
    if ctx.signed_in is None:
        raise Refusal(Code.UNAUTHORIZED, msg("You are signed out. Sign in, then try again."))
    return ctx


async def _at_home(ctx: Annotated[RequestContext, Depends(_signed_in)]) -> RequestContext:
    """Someone with one course keeps its navigation on every page."""
    if len(held := ctx.user.active_memberships) == 1:
        ctx.member = held[0]
    return ctx


def _as_administrator(ctx: Annotated[RequestContext, Depends(_signed_in)]) -> RequestContext:
    if not ctx.user.admin:
        raise Refusal(Code.FORBIDDEN, msg("This is for the server's administrators."))
    if id := _number(ctx, "course"):
        with ctx.site.database() as db:
            ctx.administered = db.get(Course, id)
        if ctx.administered is None:
            raise not_found()
    return ctx


def needs(role: Role, *, archived: bool = False) -> Any:
    """This role or a higher one, in the course that the path names.

    A `{run}` or a `{person}` in the path must be one that the member may see there.
    With `archived`, a form is taken even while the course is archived.
    """

    def admit(ctx: Annotated[RequestContext, Depends(_signed_in)]) -> RequestContext:
        with ctx.site.database() as db:
            _enter_course(db, ctx, role)
        if ctx.request.method != "GET" and not archived:
            members.check_writable(ctx.course)
        return ctx

    return _with_form(admit)


def _enter_course(db: Session, ctx: RequestContext, role: Role) -> None:
    """To someone outside a course, all of it looks like something that does not exist."""
    course, ctx.assignment_id = _number(ctx, "course"), _number(ctx, "assignment")
    run = None
    if id := _number(ctx, "run"):
        run = db.get(SubmissionRow, id)
        if run is None or ctx.assignment_id not in (None, run.assignment_id):
            raise not_found()
        ctx.assignment_id = run.assignment_id
    if ctx.assignment_id:
        holder = db.scalar(select(AssignmentRow.course_id).filter_by(id=ctx.assignment_id))
        if holder is None or course not in (None, holder):
            raise not_found()
        course = holder
    held = [each for each in ctx.user.active_memberships if course in (None, each.course_id)]
    if course and not held:
        raise not_found()
    ctx.member = next((each for each in held if each.role.includes(role)), None)
    if ctx.member is None:
        if role is Role.OWNER and any(each.is_staff for each in held):
            raise Refusal(Code.FORBIDDEN, msg("This is for the course's owners."))
        raise Refusal(Code.FORBIDDEN, msg("This is for instructors."))
    if run and not members.may_see_run(db, ctx.member, run):
        raise not_found()
    person = _number(ctx, "person")
    if person and not ctx.member.sees(members.membership_of(db, ctx.course.id, person)):
        raise not_found()


def _number(ctx: RequestContext, name: str) -> int | None:
    text = ctx.request.path_params.get(name)
    if text is not None and not re.fullmatch("[1-9][0-9]{0,8}", str(text)):
        raise not_found()
    return None if text is None else int(text)


def _with_form(admit: Callable[..., RequestContext | Awaitable[RequestContext]]) -> Any:
    """A body is read only after its sender is admitted, and is used only with the form's token."""

    async def read(ctx: Annotated[RequestContext, Depends(admit)]) -> AsyncIterator[RequestContext]:
        request = ctx.request
        if request.method == "GET":
            yield ctx
            return
        forged = Refusal(
            Code.FORBIDDEN, msg("This form is out of date. Reload the page and try again.")
        )
        if request.headers.get("sec-fetch-site") in ("cross-site", "same-site"):
            raise forged
        most = _MOST_UPLOADED_FILES if ctx.signed_in else 2
        fields = _MOST_FIELDS if ctx.teaching else 100
        async with request.form(
            max_files=most,
            max_fields=fields,
            max_part_size=MAX_BODY_MIB * MIB,
        ) as form:
            ctx.form = form
            if not hmac.compare_digest(ctx.text("csrf").encode(), ctx.csrf.encode()):
                raise forged
            if ctx.text("once") and not ctx.wants_json:  # a script knows what it has sent
                await refuse_repeat(request, ctx.secret, form)
            yield ctx

    return Depends(read)


def _with_token(request: Request) -> RequestContext:
    """The API takes no cookie, so no other site can make a browser call it."""
    scheme, _, secret = request.headers.get("authorization", "").partition(" ")
    ctx = _identify(RequestContext(request), Purpose.API, secret.strip())
    if ctx.signed_in is None or scheme.lower() != "bearer":
        raise Refusal(
            Code.UNAUTHORIZED, msg("Send a token from your account page as a Bearer token.")
        )
    return ctx


def _from_outside(request: Request) -> RequestContext:
    request.state.ctx = ctx = RequestContext(request)
    return ctx


RowId = Annotated[int, Path(ge=1, lt=2**31)]

# No session and no CSRF token: the route is public, or checks another proof itself.
External = Annotated[RequestContext, Depends(_from_outside)]
Anyone = Annotated[RequestContext, _with_form(_from_browser)]
SignedIn = Annotated[RequestContext, _with_form(_at_home)]
Member = Annotated[RequestContext, needs(Role.STUDENT)]
Staff = Annotated[RequestContext, needs(Role.ASSISTANT)]
Owner = Annotated[RequestContext, needs(Role.OWNER)]
Administrator = Annotated[RequestContext, _with_form(_as_administrator)]
ApiCaller = Annotated[RequestContext, Depends(_with_token)]
