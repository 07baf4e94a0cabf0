"""One request: who sent it, its form and its language, and the page that answers it."""

import hashlib
import hmac
import re
from collections.abc import Mapping
from dataclasses import dataclass, field

from fastapi import Request
from starlette.datastructures import FormData, UploadFile
from starlette.responses import HTMLResponse, RedirectResponse, Response

from grader.locale import locales, msg
from grader.result import to_json
from grader.source import Source
from grader.web.auth import accounts
from grader.web.http import navigation
from grader.web.http.cookies import cookie_name, set_cookie
from grader.web.http.files import with_plain_name
from grader.web.http.locales import LOCALE_COOKIE, locale_of
from grader.web.http.rendering import render
from grader.web.refusal import Code, Refusal
from grader.web.site import Site
from grader.web.storage.tables import Course, Membership, User

_UNSTORABLE = re.compile("[\x00\ud800-\udfff]")


@dataclass
class RequestContext:
    request: Request
    signed_in: User | None = None
    form: FormData = field(default_factory=FormData)
    member: Membership | None = None  # theirs, in the course that the request is about
    administered: Course | None = None  # the one that an administrator's request is about
    assignment_id: int | None = None

    def __post_init__(self) -> None:
        self.site: Site = self.request.app.state.site
        self.address = self.request.client.host if self.request.client else ""
        # A session that began in an LTI platform's frame has a cookie of its own.
        framed = cookie_name("grader_framed", secure=self.site.address.secure)
        self.framed = framed in self.request.cookies
        # Anonymous visitors get a session id too, because the CSRF token is derived from it.
        sent = self.request.cookies.get(self._cookie)
        self.secret = sent or accounts.new_secret()
        # Another site's form comes without the cookie, and must not get to replace it.
        self._needs_no_cookie = sent if self.request.method == "GET" else self.secret
        self.locale = locale_of(self.request)

    @property
    def _cookie(self) -> str:
        name = "grader_framed" if self.framed else "grader"
        return cookie_name(name, secure=self.site.address.secure)

    @property
    def user(self) -> User:
        assert self.signed_in is not None
        return self.signed_in

    @property
    def membership(self) -> Membership:
        assert self.member is not None
        return self.member

    @property
    def course(self) -> Course:
        return self.administered or self.membership.course

    @property
    def teaching(self) -> bool:
        return bool(self.member and self.member.is_staff)

    @property
    def base(self) -> str:
        """What the course's paths start with. Someone who has one course needs no prefix."""
        return f"/courses/{self.course.id}" if len(self.user.active_memberships) > 1 else ""

    @property
    def csrf(self) -> str:
        return hmac.new(self.secret.encode(), b"csrf", hashlib.sha256).hexdigest()

    @property
    def once(self) -> str:
        """Tells one showing of a form from another."""
        return accounts.new_secret()

    @property
    def wants_json(self) -> bool:
        """The API's callers, and the pages' own script."""
        accepts = self.request.headers.get("accept", "")
        return self.request.scope["path"].startswith("/api/") or "application/json" in accepts

    def links(self, place: str) -> list[navigation.Link]:
        return navigation.links(self, place)

    def text(self, name: str) -> str:
        value = self.form.get(name, "")
        if not isinstance(value, str) or _UNSTORABLE.search(value):
            raise Refusal(Code.INVALID, msg("The form holds something that is not text."))
        return value

    def file(self, name: str) -> Source | None:
        return next(map(with_plain_name, self.files(name)), None)

    def files(self, *names: str) -> list[Source]:
        """Several keep their paths, which are checked when they are made into a project."""
        uploads = (upload for name in names for upload in self.form.getlist(name))
        files = [
            Source(upload.filename, upload.file.read())
            for upload in uploads
            if isinstance(upload, UploadFile) and upload.filename
        ]
        return [with_plain_name(files[0])] if len(files) == 1 else files

    def needed_file(self, name: str) -> Source:
        if file := self.file(name):
            return file
        raise Refusal(Code.INVALID, msg("Choose a file first."))

    def page(self, template: str, refusal: Refusal | None = None, **values: object) -> Response:
        error = refusal and refusal.message
        html = render(template, self.locale, ctx=self, error=error, **values)
        status, headers = (refusal.status, refusal.headers) if refusal else (200, None)
        return self._with_cookies(HTMLResponse(html, status, headers))

    def json(self, value: object, status: int = 200, headers: Mapping[str, str] = {}) -> Response:
        """With `?translatable=1`, messages carry their ids, so that the caller can translate."""
        text = to_json(value, translatable=self.request.query_params.get("translatable") == "1")
        return Response(text, status, headers, media_type="application/json")

    def redirect(self, path: str) -> Response:
        return self._with_cookies(RedirectResponse(path, 303))

    def _with_cookies(self, response: Response) -> Response:
        secure, framed = self.site.address.secure, self.framed
        if self.secret != self._needs_no_cookie:
            set_cookie(response, self._cookie, self.secret, secure=secure, framed=framed)
        if (chosen := self.request.query_params.get("locale")) in locales():
            year = f"Max-Age={365 * 86400}"
            set_cookie(response, LOCALE_COOKIE, chosen, secure=secure, framed=framed, more=year)
        return response
