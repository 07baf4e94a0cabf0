"""A student's pages: the assignments, an exercise with its editor, and earlier drafts."""

import contextlib
import json
from urllib.parse import quote, urlencode

from fastapi import APIRouter, Response
from sqlalchemy import select
from sqlalchemy.orm import Session

from grader.errors import InputError
from grader.files import MIB
from grader.judge.settings import limits_for
from grader.languages import styles
from grader.locale import msg, translate
from grader.problem.statement import sample_titles
from grader.report.view.blocks import Pane
from grader.report.view.difference import as_lines, shorten
from grader.source import Source
from grader.text import excerpt
from grader.web.auth import accounts
from grader.web.http.access import MAX_UPLOAD_MIB, Member, RowId
from grader.web.http.context import RequestContext
from grader.web.refusal import Code, Refusal
from grader.web.routes.editor_form import Editing, Question
from grader.web.routes.submissions import panel_values
from grader.web.storage.tables import SubmissionRow, now
from grader.web.storage.team_tables import Share
from grader.web.submissions import own_input
from grader.web.submissions.drafts import Sheet, Workspace
from grader.web.submissions.uploads import editable_files
from grader.web.submissions.visibility import as_seen

router = APIRouter()

_MOST_SAMPLE_BYTES = 65536
_MOST_SAMPLE_LINES = 500


@router.get("/assignments/{assignment}/{problem}")
def workspace_page(ctx: Member, assignment: RowId, problem: str) -> Response:
    with ctx.site.database() as db:
        workspace = _workspace(db, ctx, assignment, problem)
    return _page(ctx, workspace)


@router.get("/assignments/{assignment}/{problem}/drafts")
def drafts_page(ctx: Member, assignment: RowId, problem: str) -> Response:
    with ctx.site.database() as db:
        workspace = _workspace(db, ctx, assignment, problem)
        drafts = [(each, Source(each.file, each.source)) for each in workspace.earlier_drafts(db)]
    return ctx.page(
        "drafts.html", coursework=workspace.coursework, problem=workspace.problem, drafts=drafts
    )


@router.post("/assignments/{assignment}/{problem}", max_body_size=MAX_UPLOAD_MIB * MIB)
def act(ctx: Member, assignment: RowId, problem: str) -> Response:
    """Every button of the editor's form."""
    with ctx.site.database() as db:
        editing = Editing(ctx, _workspace(db, ctx, assignment, problem))
    try:
        run = editing.run()
    except Refusal as refusal:
        if not ctx.wants_json:
            return _page(ctx, editing.workspace, editing.sheet, refusal)
        if not isinstance(refusal, Question):
            raise
        other = refusal.other and {"text": refusal.other.text, "version": refusal.other.version}
        question = {"topic": refusal.topic, "message": translate(refusal.message, ctx.locale)}
        return ctx.json({"question": question, "other": other}, refusal.status)
    sheet, url = editing.sheet, f"/assignments/{assignment}/{quote(problem)}"
    if run:
        url = f"/runs/{run.id}"
    elif sheet and editing.attached:
        url += f"?{urlencode({'path': sheet.starter.name})}"
    elif sheet:
        url += f"?{urlencode({'language': sheet.slot, 'style': sheet.style})}"
    if ctx.wants_json:
        version = sheet and sheet.version
        return ctx.json({"url": url, "key": accounts.new_secret(), "version": version})
    return ctx.redirect(url)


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


def _pane(title: str, content: bytes, *, copyable: bool = False) -> Pane:
    text = excerpt(content, _MOST_SAMPLE_BYTES)
    return Pane(title, tuple(shorten(as_lines(text), _MOST_SAMPLE_LINES)), text if copyable else "")


def _sheets(
    db: Session, ctx: RequestContext, workspace: Workspace, attached: Source | None
) -> tuple[list[Sheet], Sheet | None]:
    """All that the editor can switch to without the server, and the one to open."""
    wanted = ctx.request.query_params
    if attached:
        sheets = [workspace.file_sheet(db, file) for file in editable_files(attached)]
        named = (each for each in sheets if each.starter.name == wanted.get("path"))
        return sheets, next(named, max(sheets, key=lambda each: bool(each.text), default=None))
    choice = workspace.last_choice(db)
    if "language" in wanted:
        choice = workspace.choose(wanted["language"], wanted.get("style", ""))
    sheets = [
        workspace.sheet(db, language, style)
        for language in workspace.languages
        for style in styles(workspace.problem, language)
    ]
    return sheets, workspace.sheet(db, *choice)


def _language_of(ctx: RequestContext, workspace: Workspace, attached: Source | None) -> str:
    found = ""
    with contextlib.suppress(InputError):
        found = ctx.site.assignments.settings.languages.of_source(attached).id if attached else ""
    return workspace.choose(found, "")[0].id


def _page(
    ctx: RequestContext,
    workspace: Workspace,
    typed: Sheet | None = None,
    refusal: Refusal | None = None,
) -> Response:
    coursework, problem = workspace.coursework, workspace.problem
    prepared = ctx.site.problems.get(problem)
    shared = select(Share.submission_id).filter_by(user_id=workspace.user.id)
    newest = select(SubmissionRow).where(
        (SubmissionRow.user_id == workspace.user.id) | SubmissionRow.id.in_(shared),
        SubmissionRow.assignment_id == coursework.id,
        SubmissionRow.problem == problem.id,
    )
    with ctx.site.database() as db:
        last = db.scalar(newest.order_by(SubmissionRow.id.desc()).limit(1))
        shown = as_seen(last, coursework, workspace.user, workspace.user) if last else None
        values = panel_values(db, ctx, workspace.user, coursework, problem.id, shown)
        attached = workspace.attachment(db)
        sheets, sheet = _sheets(db, ctx, workspace, attached)
        fields = json.loads(workspace.own_input(db) or "[]")
    listed = prepared.samples if problem.lists_samples else []
    short = (case.stdin for case in listed if len(case.stdin) < _MOST_SAMPLE_LINES)
    example = own_input.as_fields(problem, next(short, b""))
    given, answer = sample_titles(problem)
    return ctx.page(
        "workspace.html",
        refusal,
        **values,
        problem=problem,
        limits={each.id: limits_for(prepared.problem, each) for each in workspace.languages},
        samples=[
            (_pane(given, case.stdin, copyable=True), _pane(answer, case.expected))
            for case in listed
        ],
        languages=workspace.languages,
        attached=attached,
        attached_language=_language_of(ctx, workspace, attached),
        sheets=sheets,
        drafts=[
            {"slot": s.slot, "style": s.style, "file": s.starter.name}
            | {"text": s.text, "version": s.version}
            for s in sheets
        ],
        sheet=typed if typed and any(each.slot == typed.slot for each in sheets) else sheet,
        question=refusal if isinstance(refusal, Question) else None,
        parameters=own_input.parameters(problem),
        own_input=fields if len(fields) == len(example) else example,
        has_own_input=bool(fields),
        most_bytes=MAX_UPLOAD_MIB * MIB,
        key=accounts.new_secret(),
        now=now(),
    )
