"""A student's pages: the assignments, and an exercise with its editor."""

from dataclasses import dataclass, replace
from urllib.parse import quote, urlencode

from fastapi import APIRouter, Response
from sqlalchemy import select
from sqlalchemy.orm import Session

from grader.cache import digest
from grader.files import MIB
from grader.judge.settings import limits_for
from grader.languages import Language, detect_style, styles
from grader.locale import msg
from grader.problem.statement import sample_titles
from grader.report.view.blocks import Pane
from grader.report.view.difference import as_lines, shorten
from grader.result import Style
from grader.source import Source
from grader.text import excerpt
from grader.web.auth import accounts
from grader.web.courses.grades import grade
from grader.web.http.access import MAX_UPLOAD_MIB, Member, RowId
from grader.web.http.context import RequestContext
from grader.web.http.files import with_plain_name
from grader.web.refusal import Code, Refusal
from grader.web.routes.submissions import panel_values
from grader.web.storage.tables import Mode, SubmissionRow, now
from grader.web.submissions import intake
from grader.web.submissions.drafts import Workspace
from grader.web.submissions.uploads import as_one_source, is_editable
from grader.web.submissions.visibility import as_seen

router = APIRouter()

_MOST_SAMPLE_BYTES = 65536
_MOST_SAMPLE_LINES = 500


@dataclass(frozen=True)
class _EditorState:
    language: Language
    style: Style
    text: str


@router.get("/")
def home(ctx: Member) -> Response:
    assignments, user = ctx.site.assignments, ctx.user
    unjudged = select(SubmissionRow.assignment_id, SubmissionRow.problem).where(
        SubmissionRow.user_id == user.id,
        SubmissionRow.mode == Mode.SUBMIT,
        SubmissionRow.verdict.is_(None),
    )
    with ctx.site.database() as db:
        standings = [
            (coursework, grade(db, coursework, [user]).outline)
            for coursework in assignments.visible_to(db, user)
        ]
        waiting = set(map(tuple, db.execute(unjudged)))
    return ctx.page("home.html", standings=standings, waiting=waiting, now=now())


@router.get("/assignments/{assignment}/{problem}")
def workspace_page(ctx: Member, assignment: RowId, problem: str) -> Response:
    wanted = ctx.request.query_params
    with ctx.site.database() as db:
        workspace = _workspace(db, ctx, assignment, problem)
        if "language" in wanted:
            language, style = workspace.choose(wanted["language"], wanted.get("style", ""))
        else:
            language, style = workspace.last_choice(db)
        work = _EditorState(language, style, workspace.load(db, language, style))
    return _page(ctx, workspace, work)


@router.post("/assignments/{assignment}/{problem}", max_body_size=MAX_UPLOAD_MIB * MIB)
def act(ctx: Member, assignment: RowId, problem: str) -> Response:
    """Every button of the editor's form. The text is kept first, whatever else happens."""
    with ctx.site.database() as db:
        workspace = _workspace(db, ctx, assignment, problem)
    action = ctx.text("do")
    chosen = (ctx.text(name) or ctx.text(f"was_{name}") for name in ("language", "style"))
    language, style = workspace.choose(*chosen)
    starter = workspace.starter(language, style)
    work = _EditorState(language, style, ctx.text("code").replace("\r\n", "\n"))
    attached = None
    try:
        if action == "switch":
            was = workspace.choose(ctx.text("was_language"), ctx.text("was_style"))
            _keep(ctx, workspace, _EditorState(*was, work.text))
        elif action == "reset":
            _keep(ctx, workspace, _EditorState(language, style, starter.text))
        elif not ctx.text("attached"):  # that page has no editor
            _keep(ctx, workspace, work)
        if action == "detach":
            _attach(ctx, workspace, None)
        elif upload := _upload(ctx, workspace):
            attached = None if is_editable(upload) else upload
            work = work if attached else _put_in_editor(ctx, workspace, upload)
            _attach(ctx, workspace, attached)
        elif ctx.text("attached") and action in tuple(Mode):
            attached = _attachment_shown(ctx, workspace)
        if action in tuple(Mode):
            with ctx.site.database() as db:
                source = attached or workspace.as_file(db, work.language, work.style, work.text)
            return _send(ctx, workspace, source, Mode(action))
    except Refusal as refusal:
        if ctx.wants_json:
            raise
        if ctx.text("attached"):
            with ctx.site.database() as db:
                work = replace(work, text=workspace.load(db, work.language, work.style))
        return _page(ctx, workspace, work, refusal)
    if ctx.wants_json:
        return ctx.json({})
    choice = urlencode({"language": work.language.id, "style": work.style})
    return ctx.redirect(f"/assignments/{assignment}/{quote(problem)}?{choice}")


def _workspace(db: Session, ctx: RequestContext, assignment: int, problem: str) -> Workspace:
    assignments = ctx.site.assignments
    coursework = assignments.open(db, ctx.user, assignment)
    exercise = coursework.problem(problem)
    languages = [each for each in assignments.languages_of(coursework) if styles(exercise, each)]
    if not languages:
        raise Refusal(
            Code.INVALID,
            msg("None of this assignment's languages can express this exercise's types."),
        )
    return Workspace(ctx.user, coursework, exercise, languages)


def _keep(ctx: RequestContext, workspace: Workspace, work: _EditorState) -> None:
    with ctx.site.database.begin() as db:
        workspace.save(db, work.language, work.style, work.text)


def _upload(ctx: RequestContext, workspace: Workspace) -> Source | None:
    if not (files := ctx.files("file", "folder")):
        return None
    source = with_plain_name(as_one_source(files, workspace.problem.id))
    language = intake.check_source(ctx.site.assignments, workspace.coursework, source)
    intake.check_style(workspace.problem, language, None)
    return source


def _attach(ctx: RequestContext, workspace: Workspace, file: Source | None) -> None:
    with ctx.site.database.begin() as db:
        workspace.attach(db, file)


def _attachment_shown(ctx: RequestContext, workspace: Workspace) -> Source:
    """What is sent must be what the page shows, whatever was uploaded in another tab."""
    with ctx.site.database() as db:
        attached = workspace.attachment(db)
    if attached is None or attached.sha256 != ctx.text("attached"):
        raise Refusal(Code.INVALID, msg("This form is out of date. Reload the page and try again."))
    return attached


def _put_in_editor(ctx: RequestContext, workspace: Workspace, source: Source) -> _EditorState:
    """So that the editor always shows what was sent."""
    language = ctx.site.assignments.settings.languages.of_source(source)
    style = detect_style(source, language, workspace.problem.signature)
    work = _EditorState(*workspace.choose(language.id, style), source.text)
    with ctx.site.database.begin() as db:
        workspace.save_upload(db, work.language, work.style, source)
    return work


def _send(ctx: RequestContext, workspace: Workspace, source: Source, mode: Mode) -> Response:
    stdin = ctx.text("input") if mode is Mode.INPUT else ""
    # A double click repeats the key. Other code from the same form, after Back, does not.
    form = ctx.text("key") or accounts.new_secret()
    key = digest(form, workspace.coursework.id, workspace.problem.id, mode, source, stdin)
    new = intake.NewSubmission(workspace.coursework, workspace.problem, source, mode, key, stdin)
    url = f"/runs/{intake.accept(ctx.site, ctx.user, new).id}"
    if ctx.wants_json:
        return ctx.json({"url": url, "key": accounts.new_secret()})
    return ctx.redirect(url)


def _pane(title: str, content: bytes, *, copyable: bool = False) -> Pane:
    text = excerpt(content, _MOST_SAMPLE_BYTES)
    return Pane(title, tuple(shorten(as_lines(text), _MOST_SAMPLE_LINES)), text if copyable else "")


def _page(
    ctx: RequestContext, workspace: Workspace, work: _EditorState, refusal: Refusal | None = None
) -> Response:
    coursework, problem = workspace.coursework, workspace.problem
    prepared = ctx.site.problems.get(problem)
    newest = select(SubmissionRow).where(
        SubmissionRow.user_id == workspace.user.id,
        SubmissionRow.assignment_id == coursework.id,
        SubmissionRow.problem == problem.id,
    )
    with ctx.site.database() as db:
        last = db.scalar(newest.order_by(SubmissionRow.id.desc()).limit(1))
        shown = as_seen(last, coursework, workspace.user) if last else None
        values = panel_values(db, ctx, workspace.user, coursework, problem.id, shown)
        values["attached"] = workspace.attachment(db)
    given, answer = sample_titles(problem)
    return ctx.page(
        "workspace.html",
        refusal,
        **values,
        problem=problem,
        limits=limits_for(prepared.problem, work.language),
        samples=[
            (_pane(given, case.stdin, copyable=True), _pane(answer, case.expected))
            for case in prepared.samples
            if problem.lists_samples
        ],
        languages=workspace.languages,
        styles=styles(problem, work.language),
        work=work,
        most_bytes=MAX_UPLOAD_MIB * MIB,
        file=workspace.starter(work.language, work.style).name,
        key=accounts.new_secret(),
        now=now(),
    )
