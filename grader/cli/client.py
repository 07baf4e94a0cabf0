"""The web judge's API for `grader submit`, on the standard library so that it needs no extra."""

import contextlib
import ipaddress
import json
import os
import ssl
import sys
import time
import uuid
from collections.abc import Mapping
from http.client import HTTPException
from pathlib import Path
from typing import Any
from urllib.error import HTTPError, URLError
from urllib.parse import urlsplit
from urllib.request import HTTPRedirectHandler, ProxyHandler, Request, build_opener

import typer

from grader.errors import InputError, JudgeError
from grader.files import MIB, read_bytes, write_atomic
from grader.locale import msg, translate

_RETRY_SECONDS = (0.5, 1, 2, 4, 8)  # long enough for a server to restart
_WAIT_SECONDS = 15 * 60
_MAX_ANSWER_BYTES = 16 * MIB
_SAVED_VERSION = 1


class _TokenRefused(InputError):
    pass


class _NoRedirects(HTTPRedirectHandler):
    """Following one would hand the token to whoever it names."""

    def redirect_request(self, *_: object, **__: object) -> None:
        return None


class Client:
    def __init__(self, server: str, token: str, locale: str) -> None:
        token = token.strip()
        if not (token.isascii() and token.isalnum()):
            raise _TokenRefused(
                msg("that is not a token; make one at {server}/account", server=server)
            )
        self._server = server
        self._token = token
        self._locale = locale
        self._opener = build_opener(_NoRedirects, ProxyHandler({} if _is_local(server) else None))

    def check_token(self) -> None:
        self._call("me")

    def submit(self, request: Mapping[str, object]) -> dict[str, Any]:
        return self._call("submissions", json.dumps(request, ensure_ascii=False).encode())

    def wait_for(self, submission: dict[str, Any], *, explained: bool) -> dict[str, Any]:
        began = time.monotonic()
        # A server of release 1.0.0 does not say when it is only explaining.
        while submission["status"] == "pending" and (explained or not submission.get("explaining")):
            waited = time.monotonic() - began
            try:
                if waited > _WAIT_SECONDS:
                    raise JudgeError(msg("{server}: has not judged it yet", server=self._server))
                time.sleep(min(0.2 + waited / 5, 3))
                submission = self._call(f"submissions/{submission['id']}")
            except JudgeError as error:
                raise JudgeError(
                    msg("{error}; it is stored, so do not send it again", error=error)
                ) from None
        return submission

    def _call(self, path: str, body: bytes | None = None) -> dict[str, Any]:
        headers = {
            "Authorization": f"Bearer {self._token}",
            "Accept-Language": self._locale,
            "Content-Type": "application/json",
            "Idempotency-Key": uuid.uuid4().hex,  # so that a retry is not a second attempt
        }
        request = Request(f"{self._server}/api/v1/{path}?translatable=1", body, headers)
        for delay in (0, *_RETRY_SECONDS):
            time.sleep(delay)
            try:
                with self._opener.open(request, timeout=30) as answer:
                    return self._parse(answer.read(_MAX_ANSWER_BYTES))
            except HTTPError as error:
                if error.code < 500:
                    raise self._refusal(error) from None
                cause: object = f"status {error.code}"
            except (OSError, HTTPException) as error:
                cause = error.reason if isinstance(error, URLError) else error
                if isinstance(cause, ssl.SSLError):
                    break
        raise JudgeError(
            msg(
                "{server}: does not answer: {cause}",
                server=self._server,
                cause=getattr(cause, "strerror", cause),
            )
        )

    def _parse(self, body: bytes) -> dict[str, Any]:
        with contextlib.suppress(ValueError):
            if isinstance(answer := json.loads(body), dict) and answer.keys() & {"id", "error"}:
                return answer
        raise InputError(
            msg("{server}: does not answer as a web judge; check the address", server=self._server)
        )

    def _refusal(self, error: HTTPError) -> InputError:
        if error.code == 401:
            return _TokenRefused(
                msg("the token was refused; make one at {server}/account", server=self._server)
            )
        if error.code == 413:
            return InputError(msg("{server}: refuses a file this large", server=self._server))
        if target := error.headers.get("Location"):
            return InputError(
                msg(
                    "{server}: redirects to {target}; give that site as --server",
                    server=self._server,
                    target=target,
                )
            )
        refusal = self._parse(error.read(_MAX_ANSWER_BYTES)).get("error")
        return InputError(refusal.get("message") if isinstance(refusal, dict) else refusal)


def connect(server: str | None, locale: str) -> Client:
    """A kept token is only ever sent to the server that it was typed for."""
    saved = _read_saved()
    server = server or saved.get("server")
    if not server and not sys.stdin.isatty():
        raise InputError(msg("give the web judge's address with --server URL"))
    question = translate(msg("Address of the web judge"), locale)
    server = _origin(server or typer.prompt(question, err=True))
    if server.startswith("http:") and not _is_local(server):
        warning = msg("{server} is not encrypted; others can read your token", server=server)
        print(f"grader: {translate(warning, locale)}", file=sys.stderr)
    if token := os.environ.get("GRADER_TOKEN"):
        return Client(server, token, locale)
    if saved.get("server") == server:
        client = Client(server, saved["token"], locale)
        try:
            client.check_token()
        except _TokenRefused:
            if not sys.stdin.isatty():
                raise
        else:
            return client
    return _ask_for_token(server, locale)


def _ask_for_token(server: str, locale: str) -> Client:
    if not sys.stdin.isatty():
        raise InputError(msg("set GRADER_TOKEN to a token from {server}/account", server=server))
    question = translate(msg("Token from {server}/account", server=server), locale)
    token = typer.prompt(question, hide_input=True, err=True)
    client = Client(server, token, locale)
    client.check_token()
    path = _saved_path()
    path.parent.mkdir(parents=True, exist_ok=True)
    path.parent.chmod(0o700)
    write_atomic(path, json.dumps({"version": _SAVED_VERSION, "server": server, "token": token}))
    print(translate(msg("Kept in {path}", path=path), locale), file=sys.stderr)
    return client


def _saved_path() -> Path:
    from platformdirs import user_config_path

    return user_config_path("grader") / "private" / "server.json"


def _read_saved() -> dict[str, Any]:
    path = _saved_path()
    if not path.exists():
        return {}
    with contextlib.suppress(ValueError, KeyError, TypeError):
        saved = json.loads(read_bytes(path, 1))
        if saved["version"] > _SAVED_VERSION:
            raise InputError(
                msg("{path}: was written by a newer grader; upgrade, or delete it", path=path)
            )
        return {key: str(saved[key]) for key in ("server", "token")}
    raise InputError(msg("{path}: is damaged; delete it, and give the token again", path=path))


def _origin(address: str) -> str:
    """Also of a page's address, as pasted from the browser."""
    address = address.strip()
    with contextlib.suppress(ValueError):
        if "://" not in address:
            address = f"{'http' if _is_local(f'//{address}') else 'https'}://{address}"
        parts = urlsplit(address)
        sound = parts.hostname and parts.port != 0 and not parts.username
        if sound and parts.scheme in ("http", "https") and " " not in parts.netloc:
            return f"{parts.scheme}://{parts.netloc.encode('idna').decode().lower()}"
    raise InputError(
        msg("--server {address}: should look like https://judge.example.edu", address=address)
    )


def _is_local(url: str) -> bool:
    host = urlsplit(url).hostname or ""
    with contextlib.suppress(ValueError):
        return ipaddress.ip_address(host).is_loopback
    return host == "localhost"
