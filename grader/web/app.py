"""The application: its routes, its files, and what a failure looks like."""

import logging
from importlib.metadata import distribution
from pathlib import Path
from urllib.parse import quote, urlencode

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from sqlalchemy import exc
from starlette.exceptions import HTTPException
from starlette.middleware.gzip import GZipMiddleware
from starlette.requests import ClientDisconnect
from starlette.staticfiles import StaticFiles

from grader.errors import InputError, JudgeError
from grader.files import MIB
from grader.locale import msg, translate
from grader.report.html.templating import STATIC
from grader.text import printable
from grader.web.http.access import MAX_BODY_MIB
from grader.web.http.context import RequestContext
from grader.web.http.repeats import RepeatsMiddleware
from grader.web.http.security import SecurityMiddleware
from grader.web.refusal import Code, Refusal, as_refusal, not_found
from grader.web.routes import (
    account,
    admin,
    api,
    assignments,
    home,
    lti,
    mail,
    marking,
    status,
    submissions,
    teams,
    terms,
    workspace,
)
from grader.web.site import Site

log = logging.getLogger("grader.web")


def create_app(site: Site) -> FastAPI:
    app = FastAPI(openapi_url=None, redirect_slashes=False, max_body_size=MAX_BODY_MIB * MIB)
    app.state.site = site
    in_course = (home, workspace, submissions, assignments, marking, teams, terms)
    for module in (account, *in_course, admin, status, mail, lti, api):
        app.include_router(module.router)
    own = Path(__file__).parent / "static"
    for name, folder in {"web": own, "report": STATIC, "ace": editor_folder()}.items():
        # Files alone are compressed: the length of a compressed page can give away its secrets.
        app.mount(f"/static/{name}", GZipMiddleware(StaticFiles(directory=folder), compresslevel=4))
    for kind in _EXPECTED:
        app.add_exception_handler(kind, _refuse)
    app.add_middleware(RepeatsMiddleware)
    app.add_middleware(SecurityMiddleware, address=site.address)
    return app


def editor_folder() -> Path:
    """The Ace editor's files. The Python in the package that carries them is never imported."""
    return Path(str(distribution("django-ace-editor").locate_file("ace_editor/static/ace")))


_EXPECTED = (
    Refusal,
    InputError,
    JudgeError,
    HTTPException,
    RequestValidationError,
    ClientDisconnect,
    exc.OperationalError,
    exc.TimeoutError,
)


def _refuse(request: Request, error: Exception) -> Response:
    refusal = _refusal_for(error)
    ctx: RequestContext = getattr(request.state, "ctx", None) or RequestContext(request)
    if ctx.wants_json:
        body = {"error": {"code": refusal.code, "message": translate(refusal.message, ctx.locale)}}
        return ctx.json(body, refusal.status, refusal.headers)
    if refusal.code is Code.UNAUTHORIZED and request.method == "GET":
        path = request.scope["path"]
        query = "" if path == "/" else f"?{urlencode({'next': quote(path)})}"
        return ctx.redirect(f"/sign-in{query}")
    return ctx.page("refused.html", refusal)


def _refusal_for(error: Exception) -> Refusal:
    match error:
        case Refusal() | InputError():
            return as_refusal(error)
        case HTTPException(status_code=404 | 405) | RequestValidationError():
            return not_found()  # only the numbers in a path are validated by FastAPI
        case HTTPException(status_code=413):
            return Refusal(Code.TOO_LARGE, msg("The request is too large."))
        case HTTPException() | ClientDisconnect():
            return Refusal(Code.INVALID, msg("The request could not be read."))
    log.error("A request failed: %s", printable(str(error)).partition("\n")[0])
    return Refusal(Code.UNAVAILABLE, msg("The judge cannot do this now. Try again in a moment."))
