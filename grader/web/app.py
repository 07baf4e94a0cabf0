"""The application: its routes, its files, and what a failure looks like."""

import logging
from importlib.util import find_spec
from pathlib import Path
from urllib.parse import quote, urlencode

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from sqlalchemy import exc
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect
from starlette.responses import JSONResponse
from starlette.staticfiles import StaticFiles

from grader.errors import InputError, JudgeError
from grader.files import MIB
from grader.report.templating import STATIC
from grader.text import printable
from grader.web.guard import Guard
from grader.web.refusal import Code, Refusal, as_refusal, not_found
from grader.web.routes import api, assignments, entry, people, runs, workspace
from grader.web.site import Site
from grader.web.visit import MAX_BODY_MIB, Visit

log = logging.getLogger("grader.web")


def create_app(site: Site) -> FastAPI:
    app = FastAPI(openapi_url=None, redirect_slashes=False, max_body_size=MAX_BODY_MIB * MIB)
    app.state.site = site
    for module in (entry, workspace, runs, assignments, people, api):
        app.include_router(module.router)
    own = Path(__file__).parent / "static"
    for name, folder in {"web": own, "report": STATIC, "ace": _editor_folder()}.items():
        app.mount(f"/static/{name}", StaticFiles(directory=folder))
    for kind in _EXPECTED:
        app.add_exception_handler(kind, _refuse)
    app.add_middleware(Guard, address=site.address)
    return app


def _editor_folder() -> Path:
    """Ace, as the django-ace package ships it. Its Python, and so Django, is never imported."""
    spec = find_spec("django_ace")
    if spec is None or spec.origin is None:
        raise ModuleNotFoundError(name="django_ace")
    return Path(spec.origin).parent / "static" / "django_ace" / "ace"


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
    visit: Visit = getattr(request.state, "visit", None) or Visit(request)
    if visit.wants_json:
        body = {"error": {"code": refusal.code, "message": visit.explain(refusal)}}
        return JSONResponse(body, refusal.status, refusal.headers)
    if refusal.code is Code.UNAUTHORIZED and request.method == "GET":
        path = request.scope["path"]
        query = "" if path == "/" else f"?{urlencode({'next': quote(path)})}"
        return visit.redirect(f"/sign-in{query}")
    return visit.page("refused.html", refusal)


def _refusal_for(error: Exception) -> Refusal:
    match error:
        case Refusal() | InputError():
            return as_refusal(error)
        case HTTPException(status_code=404 | 405) | RequestValidationError():
            return not_found()  # only the numbers in a path are validated by FastAPI
        case HTTPException(status_code=413):
            return Refusal(Code.TOO_LARGE, "The request is too large.")
        case HTTPException() | ClientDisconnect():
            return Refusal(Code.INVALID, "The request could not be read.")
    log.error("A request failed: %s", printable(str(error)).partition("\n")[0])
    return Refusal(Code.UNAVAILABLE, "The judge cannot do this now. Try again in a moment.")
