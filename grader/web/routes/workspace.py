"""A student's pages: the assignments, and an exercise with its editor."""

from dataclasses import dataclass
from urllib.parse import quote, urlencode

from fastapi import APIRouter, Response
from sqlalchemy import select
from sqlalchemy.orm import Session
from starlette.responses import JSONResponse

from grader.cache import digest
from grader.judge.session import limits_for
from grader.languages import Language, detect_style, styles
from grader.result import Style
from grader.source import Source
from grader.web import accounts, intake
from grader.web.drafts import Desk
from grader.web.grades import grade
from grader.web.refusal import Refusal
from grader.web.routes.runs import progress
from grader.web.runs import as_seen
from grader.web.tables import Mode, Submission, now
from grader.web.visit import Member, RowId, Visit

router = APIRouter()


@dataclass(frozen=True)
class _Work:
    language: Language
    style: Style
    text: str
    upload: Source | None = None


@router.get("/")
def home(visit: Member) -> Response:
    library, user = visit.site.library, visit.user
    unjudged = select(Submission.assignment_id, Submission.problem).where(
        Submission.user_id == user.id, Submission.mode == Mode.SUBMIT, Submission.verdict.is_(None)
    )
    with visit.site.database() as db:
        standings = [
            (coursework, grade(db, coursework, library.settings.isolation, [user]).outline)
            for coursework in library.visible_to(db, user)
        ]
        waiting = set(map(tuple, db.execute(unjudged)))
    return visit.page("home.html", standings=standings, waiting=waiting, now=now())


@router.get("/assignments/{assignment}/{problem}")
def workspace(visit: Member, assignment: RowId, problem: str) -> Response:
    wanted = visit.request.query_params
    with visit.site.database() as db:
        desk = _desk(db, visit, assignment, problem)
        if "language" in wanted:
            language, style = desk.choose(wanted["language"], wanted.get("style", ""))
        else:
            language, style = desk.last_choice(db)
        work = _Work(language, style, desk.load(db, language, style))
    return _page(visit, desk, work)


@router.post("/assignments/{assignment}/{problem}")
def act(visit: Member, assignment: RowId, problem: str) -> Response:
    """Every button of the editor's form. The text is kept first, whatever else happens."""
    with visit.site.database() as db:
        desk = _desk(db, visit, assignment, problem)
    action = visit.text("do")
    language, style = desk.choose(visit.text("language"), visit.text("style"))
    starter = desk.starter(language, style)
    work = _Work(language, style, visit.text("code").replace("\r\n", "\n"))
    try:
        if action == "switch":
            was = desk.choose(visit.text("was_language"), visit.text("was_style"))
            _keep(visit, desk, _Work(*was, work.text))
        elif action == "reset":
            _keep(visit, desk, _Work(language, style, starter.text))
        else:
            _keep(visit, desk, work)
            work = _uploaded(visit, desk) or work
        if action in tuple(Mode):
            source = work.upload or Source(starter.name, work.text.encode())
            return _send(visit, desk, source, Mode(action))
    except Refusal as refusal:
        if visit.wants_json:
            raise
        return _page(visit, desk, work, refusal)
    if visit.wants_json:
        return JSONResponse({})
    choice = urlencode({"language": work.language.id, "style": work.style})
    return visit.redirect(f"/assignments/{assignment}/{quote(problem)}?{choice}")


def _desk(db: Session, visit: Visit, assignment: int, problem: str) -> Desk:
    library = visit.site.library
    coursework = library.open(db, visit.user, assignment)
    languages = library.languages_of(coursework)
    return Desk(visit.user, coursework, coursework.problem(problem), languages)


def _keep(visit: Visit, desk: Desk, work: _Work) -> None:
    with visit.site.database.begin() as db:
        desk.save(db, work.language, work.style, work.text)


def _uploaded(visit: Visit, desk: Desk) -> _Work | None:
    """A file goes into the editor too, so that the editor always shows what was sent."""
    source = visit.file("file")
    if source is None:
        return None
    language = intake.check_source(visit.site.library, desk.coursework, source)
    style = detect_style(source, language, desk.problem.signature)
    work = _Work(*desk.choose(language.id, style), source.text, source)
    _keep(visit, desk, work)
    return work


def _send(visit: Visit, desk: Desk, source: Source, mode: Mode) -> Response:
    stdin = visit.text("input") if mode is Mode.INPUT else ""
    # A double click repeats the key. Other code from the same form, after Back, does not.
    form = visit.text("key") or accounts.new_secret()
    key = digest(form, desk.coursework.id, desk.problem.id, mode, source, stdin)
    entry = intake.Entry(desk.coursework, desk.problem, source, mode, key, stdin)
    url = f"/runs/{intake.accept(visit.site, visit.user, entry).id}"
    if visit.wants_json:
        return JSONResponse({"url": url, "key": accounts.new_secret()})
    return visit.redirect(url)


def _page(visit: Visit, desk: Desk, work: _Work, refusal: Refusal | None = None) -> Response:
    coursework, problem = desk.coursework, desk.problem
    handout = visit.site.library.handout(problem)
    newest = select(Submission).where(
        Submission.user_id == desk.user.id,
        Submission.assignment_id == coursework.id,
        Submission.problem == problem.id,
    )
    with visit.site.database() as db:
        last = db.scalar(newest.order_by(Submission.id.desc()).limit(1))
        run = as_seen(last, coursework, desk.user) if last else None
        values = progress(db, visit, desk.user, coursework, problem.id, run)
    return visit.page(
        "workspace.html",
        refusal,
        **values,
        problem=problem,
        limits=limits_for(handout.problem, work.language),
        samples=handout.samples,
        languages=desk.languages,
        styles=styles(problem, work.language),
        work=work,
        file=desk.starter(work.language, work.style).name,
        key=accounts.new_secret(),
        now=now(),
    )
