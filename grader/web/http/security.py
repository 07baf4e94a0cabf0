"""What holds for every request, whatever its route."""

from starlette.datastructures import Headers, MutableHeaders
from starlette.requests import Request
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from grader.locale import msg, translate
from grader.web.address import Address
from grader.web.http.locales import locale_of

_HEADERS = {
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
}


def _headers(scope: Scope) -> dict[str, str]:
    """Registered LTI platforms may frame any page, and be sent a form from a launch's pages."""
    platforms = scope["app"].state.site.lti.origins
    launching = scope["path"].startswith("/lti/")
    forms = " ".join(["'self'", *(platforms if launching else ())])
    framers = " ".join(platforms) or "'none'"
    policy = (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
        f"connect-src 'self'; form-action {forms}; base-uri 'none'; frame-ancestors {framers}"
    )
    # A platform that chooses a link in a pop-up window must not lose hold of that window.
    opener = {"Cross-Origin-Opener-Policy": "unsafe-none"} if launching else {}
    return {**_HEADERS, "Content-Security-Policy": policy, **opener}


class SecurityMiddleware:
    """Refuses a foreign host name, and puts the security headers on every response."""

    def __init__(self, app: ASGIApp, address: Address) -> None:
        self._app = app
        self._address = address

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.update(_headers(scope))
                # The next person at a lab's computer must find nothing behind the Back button.
                public = scope["path"].startswith("/static/")
                headers["Cache-Control"] = "no-cache" if public else "no-store"
                if self._address.secure:
                    headers["Strict-Transport-Security"] = "max-age=15552000"
            await send(message)

        app = self._app
        is_request = scope["type"] == "http"
        if is_request and not self._address.answers_to(Headers(scope=scope).get("host", "")):
            text = msg(
                "This judge does not answer to that host name. Use the address that you were given."
            )
            app = PlainTextResponse(translate(text, locale_of(Request(scope))), 421)
        await app(scope, receive, send_guarded)
