"""Who is asking. Every route takes one of the four kinds of visit at the end of this file."""

import hashlib
import hmac
import re
from collections.abc import AsyncIterator, Awaitable, Callable
from dataclasses import dataclass, field
from typing import Annotated, Any
from urllib.parse import quote

from fastapi import Depends, Path, Request
from starlette.datastructures import FormData, UploadFile
from starlette.responses import HTMLResponse, RedirectResponse, Response

from grader.files import MIB
from grader.source import Source
from grader.web import accounts, throttle
from grader.web.refusal import Code, Refusal
from grader.web.rendering import LOCALES, WebWords, render
from grader.web.site import Site
from grader.web.tables import Purpose, User

MAX_BODY_MIB = 4
_LOCALE_COOKIE = "grader_locale"
_UNSTORABLE = re.compile("[\x00\ud800-\udfff]")


@dataclass
class Visit:
    request: Request
    visitor: User | None = None
    form: FormData = field(default_factory=FormData)

    def __post_init__(self) -> None:
        self.site: Site = self.request.app.state.site
        self.address = self.request.client.host if self.request.client else ""
        # With this prefix a browser lets no neighboring site set the cookie.
        self._cookie = "__Host-grader" if self.site.address.secure else "grader"
        # A stranger gets one too, which opens nothing but anchors the form's token.
        sent = self.request.cookies.get(self._cookie)
        self.secret = sent or accounts.new_secret()
        # Another site's form comes without the cookie, and must not get to replace it.
        self._needs_no_cookie = sent if self.request.method == "GET" else self.secret
        self.locale = _locale(self.request)

    @property
    def user(self) -> User:
        assert self.visitor is not None
        return self.visitor

    @property
    def csrf(self) -> str:
        return hmac.new(self.secret.encode(), b"csrf", hashlib.sha256).hexdigest()

    @property
    def wants_json(self) -> bool:
        """The API's callers, and the pages' own script."""
        accepts = self.request.headers.get("accept", "")
        return self.request.scope["path"].startswith("/api/") or "application/json" in accepts

    def text(self, name: str) -> str:
        value = self.form.get(name, "")
        if not isinstance(value, str) or _UNSTORABLE.search(value):
            raise Refusal(Code.INVALID, "The form holds something that is not text.")
        return value

    def file(self, name: str) -> Source | None:
        upload = self.form.get(name)
        if not isinstance(upload, UploadFile) or not upload.filename:
            return None
        return Source(plain_file_name(upload.filename), upload.file.read())

    def needed_file(self, name: str) -> Source:
        if file := self.file(name):
            return file
        raise Refusal(Code.INVALID, "Choose a file first.")

    def explain(self, refusal: Refusal) -> str:
        return WebWords(self.locale)(refusal.words, **refusal.values)

    def page(self, template: str, refusal: Refusal | None = None, **values: object) -> Response:
        error = refusal and self.explain(refusal)
        html = render(template, self.locale, visit=self, error=error, **values)
        status, headers = (refusal.status, refusal.headers) if refusal else (200, None)
        return self._with_cookies(HTMLResponse(html, status, headers))

    def redirect(self, path: str) -> Response:
        return self._with_cookies(RedirectResponse(path, 303))

    def _with_cookies(self, response: Response) -> Response:
        secure = self.site.address.secure
        if self.secret != self._needs_no_cookie:
            response.set_cookie(self._cookie, self.secret, httponly=True, secure=secure)
        if (chosen := self.request.query_params.get("locale")) in LOCALES:
            response.set_cookie(_LOCALE_COOKIE, chosen, max_age=365 * 86400, secure=secure)
        return response


def download(name: str, content: bytes) -> Response:
    """Never shown in place, so that nobody's file can act as a page of this site."""
    disposition = f"attachment; filename*=UTF-8''{quote(name)}"
    headers = {"Content-Disposition": disposition}
    return Response(content, headers=headers, media_type="application/octet-stream")


def plain_file_name(name: str) -> str:
    """Without folders or anything that a file system or a header could stumble over."""
    name = re.sub(r'[<>:"|?*]', "_", re.split(r"[/\\]", name)[-1])
    return "".join(filter(str.isprintable, name))[-60:].strip(". ") or "file"


def _locale(request: Request) -> str:
    wishes = (
        request.query_params.get("locale"),
        request.cookies.get(_LOCALE_COOKIE),
        request.headers.get("accept-language", "")[:2].lower(),
    )
    return next((wish for wish in wishes if wish in LOCALES), "en")


def _identify(visit: Visit, purpose: Purpose, secret: str) -> Visit:
    visit.request.state.visit = visit
    with visit.site.database() as db:
        visit.visitor = accounts.holder(db, purpose, secret)
    if visit.visitor:
        visit.site.throttle.spend(throttle.REQUESTS_OF_USER, "user", str(visit.visitor.id))
    else:
        visit.site.throttle.spend(throttle.REQUESTS_OF_STRANGERS_AT_ADDRESS, visit.address)
    return visit


def _from_browser(request: Request) -> Visit:
    visit = Visit(request)
    return _identify(visit, Purpose.SESSION, visit.secret)


async def _signed_in(visit: Annotated[Visit, Depends(_from_browser)]) -> Visit:
    if visit.visitor is None:
        raise Refusal(Code.UNAUTHORIZED, "You are signed out. Sign in, then try again.")
    return visit


async def _as_instructor(visit: Annotated[Visit, Depends(_signed_in)]) -> Visit:
    if not visit.user.is_instructor:
        raise Refusal(Code.FORBIDDEN, "This is for instructors.")
    visit.locale = "en"
    return visit


def _with_form(admit: Callable[..., Visit | Awaitable[Visit]]) -> Any:
    """A body is read only after its sender is admitted, and is used only with the form's token."""

    async def read(visit: Annotated[Visit, Depends(admit)]) -> AsyncIterator[Visit]:
        request = visit.request
        if request.method == "GET":
            yield visit
            return
        forged = Refusal(Code.FORBIDDEN, "This form is out of date. Reload the page and try again.")
        if request.headers.get("sec-fetch-site") in ("cross-site", "same-site"):
            raise forged
        async with request.form(
            max_files=2, max_fields=20, max_part_size=MAX_BODY_MIB * MIB
        ) as form:
            visit.form = form
            if not hmac.compare_digest(visit.text("csrf").encode(), visit.csrf.encode()):
                raise forged
            yield visit

    return Depends(read)


def _with_token(request: Request) -> Visit:
    """The API takes no cookie, so no other site can make a browser call it."""
    scheme, _, secret = request.headers.get("authorization", "").partition(" ")
    visit = _identify(Visit(request), Purpose.API, secret.strip())
    if visit.visitor is None or scheme.lower() != "bearer":
        raise Refusal(Code.UNAUTHORIZED, "Send a token from your account page as a Bearer token.")
    return visit


RowId = Annotated[int, Path(ge=1, lt=2**31)]

Anyone = Annotated[Visit, _with_form(_from_browser)]
Member = Annotated[Visit, _with_form(_signed_in)]
Instructor = Annotated[Visit, _with_form(_as_instructor)]
ApiCaller = Annotated[Visit, Depends(_with_token)]
