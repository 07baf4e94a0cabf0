"""Who may use a route. Each takes one of the four parameter types at the end of this file."""

import hmac
from collections.abc import AsyncIterator, Awaitable, Callable
from typing import Annotated, Any

from fastapi import Depends, Path, Request

from grader.files import MIB
from grader.locale import msg
from grader.web.auth import accounts, throttle
from grader.web.http.context import RequestContext
from grader.web.http.repeats import refuse_repeat
from grader.web.refusal import Code, Refusal
from grader.web.storage.tables import Purpose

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


async def _as_instructor(ctx: Annotated[RequestContext, Depends(_signed_in)]) -> RequestContext:
    if not ctx.user.is_instructor:
        raise Refusal(Code.FORBIDDEN, msg("This is for instructors."))
    return ctx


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
        fields = _MOST_FIELDS if ctx.signed_in and ctx.user.is_instructor else 100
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


RowId = Annotated[int, Path(ge=1, lt=2**31)]

Anyone = Annotated[RequestContext, _with_form(_from_browser)]
Member = Annotated[RequestContext, _with_form(_signed_in)]
Instructor = Annotated[RequestContext, _with_form(_as_instructor)]
ApiCaller = Annotated[RequestContext, Depends(_with_token)]
