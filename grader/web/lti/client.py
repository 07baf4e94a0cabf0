"""Calling platforms: for their keys, for access tokens, and for their services."""

import contextlib
import functools
import json
import secrets
import time
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import httpx
from joserfc.errors import JoseError
from joserfc.jwk import RSAKey

from grader.files import MIB
from grader.locale import msg
from grader.text import printable
from grader.web.lti import keys
from grader.web.lti.platforms import check_address, is_local
from grader.web.refusal import Code, Refusal
from grader.web.storage.database import Database
from grader.web.storage.lti_tables import Platform

KEYS_KEPT_SECONDS = 600
MOST_PAGES = 1000
_MOST_BYTES = 16 * MIB
_MOST_SECONDS = 30
_MOST_REDIRECTS = 3


class CallFailed(Refusal):
    """`answer` is the HTTP status, or 0 if the platform as a whole cannot be used now."""

    def __init__(self, platform: Platform, cause: str, answer: int = 0, wait: int = 0) -> None:
        super().__init__(Code.UNAVAILABLE, msg("{name}: {cause}", name=platform.name, cause=cause))
        self.answer, self.wait = answer, wait


@dataclass(frozen=True)
class Answer:
    body: Any  # None unless it is JSON
    next_page: str


class Client:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._kept: dict[tuple[object, ...], tuple[float, Any]] = {}  # with when each expires

    def forget(self) -> None:
        self._kept = {}

    def public_keys(self, platform: Platform, *, fresh: bool) -> list[RSAKey]:
        until, found = self._kept.get((platform.jwks_url,), (0, []))
        if fresh or until < time.monotonic():
            found, body = [], self._send(platform, "GET", platform.jwks_url).body
            for each in self.listed(platform, body, "keys"):
                with contextlib.suppress(JoseError, ValueError, TypeError, KeyError):
                    if isinstance(each, dict) and each["kty"] == "RSA":
                        found.append(RSAKey.import_key(each))
            self._kept[platform.jwks_url,] = time.monotonic() + KEYS_KEPT_SECONDS, found
        return list(found)

    def call(
        self, platform: Platform, scope: str, url: str, media: str, body: object = None
    ) -> Answer:
        """A GET of that media type, or a POST of `body` as it."""
        check_address(platform, url)

        def send(*, fresh: bool) -> Answer:
            headers = {"Authorization": f"Bearer {self._token(platform, scope, fresh)}"}
            if body is None:
                return self._send(platform, "GET", url, headers=headers | {"Accept": media})
            headers["Content-Type"] = media
            return self._send(platform, "POST", url, headers=headers, content=json.dumps(body))

        try:
            return send(fresh=False)
        except CallFailed as failure:
            if failure.answer != 401:
                raise
        return send(fresh=True)

    def pages(
        self, platform: Platform, scope: str, url: str, media: str, key: str = ""
    ) -> Iterator[Any]:
        """The items of every page. A page is a list, or has one under `key`."""
        seen: set[str] = set()
        while url:
            if url in seen or len(seen) == MOST_PAGES:
                raise CallFailed(platform, msg("its list of pages does not end"))
            seen.add(url)
            answer = self.call(platform, scope, url, media)
            yield from self.listed(platform, answer.body, key)
            url = answer.next_page

    @staticmethod
    def listed(platform: Platform, body: Any, key: str) -> list[Any]:
        items = body.get(key) if isinstance(body, dict) else body
        if not isinstance(items, list):
            raise unreadable(platform)
        return items

    def _token(self, platform: Platform, scope: str, fresh: bool) -> str:
        until, token = self._kept.get((platform.id, scope), (0, ""))
        if until > time.monotonic() and not fresh:
            return str(token)
        claims = {
            "iss": platform.client_id,
            "sub": platform.client_id,
            "aud": platform.audience or platform.token_url,
            "jti": secrets.token_hex(16),
        }
        form = {
            "grant_type": "client_credentials",
            "client_assertion_type": "urn:ietf:params:oauth:client-assertion-type:jwt-bearer",
            "client_assertion": keys.sign(self._database, claims, 300),
            "scope": scope,
        }
        try:
            body = self._send(platform, "POST", platform.token_url, data=form).body
            token, seconds = body["access_token"], float(body.get("expires_in", 3600))
        except CallFailed as failure:
            failure.answer = 0  # no fault of the one grade that needed the token
            raise
        except (TypeError, KeyError, ValueError):
            raise unreadable(platform) from None
        self._kept[platform.id, scope] = time.monotonic() + seconds - 60, token
        return str(token)

    def _send(self, platform: Platform, method: str, url: str, **options: Any) -> Answer:
        try:
            for _ in range(_MOST_REDIRECTS + 1):
                response, content = _request(method, check_address(platform, url), options)
                # After any other redirect a POST would become a GET, and seem to have worked.
                repeatable = method == "GET" or response.status_code in (307, 308)
                if not (response.has_redirect_location and repeatable):
                    break
                url = str(response.url.join(response.headers["location"]))
            following = response.links.get("next", {}).get("url")
            next_page = str(response.url.join(following)) if following else ""
        except (httpx.HTTPError, httpx.InvalidURL, UnicodeError) as error:
            cause = msg("it cannot be reached ({cause})", cause=type(error).__name__)
            raise CallFailed(platform, cause) from None
        if not response.is_success:
            said = printable(" ".join(content[:200].decode(errors="replace").split()))
            cause = msg("it answered {status} {text}", status=response.status_code, text=said)
            wait = response.headers.get("retry-after", "")[:5]
            raise CallFailed(platform, cause, response.status_code, wait.isdecimal() and int(wait))
        with contextlib.suppress(ValueError, RecursionError):
            return Answer(json.loads(content), next_page)
        return Answer(None, next_page)


def unreadable(platform: Platform) -> CallFailed:
    return CallFailed(platform, msg("its answer is not what LTI prescribes"))


def _request(method: str, url: str, options: dict[str, Any]) -> tuple[httpx.Response, bytes]:
    content, deadline = bytearray(), time.monotonic() + _MOST_SECONDS
    # A proxy that the environment names cannot reach this machine's own addresses.
    options = options | {"verify": _certificates(), "trust_env": not is_local(url)}
    with httpx.stream(method, url, timeout=10, **options) as response:
        for chunk in response.iter_bytes():
            content += chunk
            if len(content) > _MOST_BYTES or time.monotonic() > deadline:
                raise httpx.ReadError("too long")
    return response, bytes(content)


_certificates = functools.cache(httpx.create_ssl_context)
