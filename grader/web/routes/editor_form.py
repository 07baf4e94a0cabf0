"""What the buttons of the editor's form do."""

import json
from dataclasses import dataclass, replace
from http import HTTPStatus

from sqlalchemy import select
from sqlalchemy.orm import Session

from grader.cache import digest
from grader.languages import detect_style
from grader.locale import msg
from grader.result import Style
from grader.source import Source
from grader.web.auth import accounts
from grader.web.http.context import RequestContext
from grader.web.http.files import with_plain_name
from grader.web.refusal import Code, Refusal, not_found
from grader.web.storage.tables import EarlierDraft, Mode, SubmissionRow, now
from grader.web.storage.team_tables import Share
from grader.web.submissions import intake, own_input, uploads
from grader.web.submissions.drafts import Sheet, Workspace
from grader.web.submissions.stakes import stakes_of

_LONGEST_VERSION = 100


class Question(Refusal):
    """The same request goes through once its field `sure` names the topic."""

    def __init__(self, topic: str, message: str, other: Sheet | None = None) -> None:
        super().__init__(Code.INVALID, message)
        self.status, self.topic, self.other = HTTPStatus.CONFLICT, topic, other


@dataclass
class Editing:
    """One post of the form. `sheet` and `attached` follow what the editor should show."""

    ctx: RequestContext
    workspace: Workspace
    sheet: Sheet | None = None
    attached: Source | None = None

    def run(self) -> SubmissionRow | None:
        """The text is kept first, whatever else happens."""
        ctx, action = self.ctx, self.ctx.text("do")
        with ctx.site.database.begin() as db:
            self.workspace.lock(db)
            refusal = self._keep(db, action)
        if refusal:
            raise refusal
        upload = self._upload()
        if upload or action not in ("save", *Mode):
            with ctx.site.database.begin() as db:
                self.workspace.lock(db)
                self._change(db, action, upload)
        return self._send(Mode(action)) if action in tuple(Mode) else None

    def _ask(self, topic: str, message: str) -> None:
        if message and self._must_ask(topic):
            raise Question(topic, message)

    def _must_ask(self, topic: str) -> bool:
        """A form of release 1.0.0 has no field `sure`, and could not answer."""
        return "sure" in self.ctx.form and topic not in self.ctx.text("sure").split()

    def _find(self, db: Session, *prefixes: str) -> Sheet | None:
        language, style, path = (
            next(filter(None, (self.ctx.text(prefix + name) for prefix in prefixes)), "")
            for name in ("language", "style", "path")
        )
        if not self.attached:
            return self.workspace.sheet(db, *self.workspace.choose(language, style))
        files = (file for file in uploads.editable_files(self.attached) if file.name == path)
        return next((self.workspace.file_sheet(db, file) for file in files), None)

    def _keep(self, db: Session, action: str) -> Refusal | None:
        """The refusal is returned, not raised, so that what it sets aside is committed."""
        ctx, workspace = self.ctx, self.workspace
        text = ctx.text("code").replace("\r\n", "\n")
        typed = Source(ctx.text("was_path"), text.encode())
        fields = json.dumps([ctx.text("input"), *self._arguments()], ensure_ascii=False)
        if "input" in ctx.form and len(fields) <= 4 * intake.MAX_INPUT_KIB * 1024:
            workspace.save_own_input(db, fields)
        if ctx.text("attached"):
            self.attached = workspace.attachment(db)
            if self.attached is None or self.attached.sha256 != ctx.text("attached"):
                if text and typed.name:
                    uploads.check_size(typed)
                    workspace.set_aside(db, with_plain_name(typed))
                why = msg("The files were changed in another tab. Reload the page to see them.")
                return Refusal(Code.INVALID, why)
        self.sheet = stored = self._find(db, *(("was_",) if action == "switch" else ("", "was_")))
        if stored is None or "code" not in ctx.form:
            return None
        self.sheet = replace(stored, text=text)
        uploads.check_size(Source("", typed.data))
        # A page names each version that it has made since the last answer that reached it.
        seen = ctx.text("version").split()
        is_stale = bool(seen) and stored.version not in seen and stored.text != text
        if is_stale and self._must_ask("draft"):
            workspace.set_aside(db, workspace.as_file(db, self.sheet), stored.style)
            why = msg("A different draft was saved in another tab or on another computer.")
            return Question("draft", why, stored)
        version = ctx.text("new_version")[:_LONGEST_VERSION]
        self.sheet = workspace.save(db, stored, text, version, replacing=is_stale)
        return None

    def _arguments(self) -> list[str]:
        names = own_input.parameters(self.workspace.problem)
        return [self.ctx.text(f"argument-{at}") for at in range(len(names))]

    def _upload(self) -> Source | None:
        ctx, problem = self.ctx, self.workspace.problem
        if not (files := ctx.files("file", "folder")):
            return None
        source = with_plain_name(uploads.as_one_source(files, problem.id))
        language = intake.check_source(ctx.site.assignments, self.workspace.coursework, source)
        intake.check_style(problem, language, None)
        return source

    def _change(self, db: Session, action: str, upload: Source | None) -> None:
        ctx, workspace, sheet = self.ctx, self.workspace, self.sheet
        if upload:
            self._open(db, upload, None, asking=True)
        elif ctx.text("restore"):
            self._restore(db, ctx.text("restore"))
        elif action == "switch":
            self.sheet = self._find(db, "", "was_")
        elif action == "detach":
            self._attach(db, None)
        elif sheet and action == "reset":
            self.sheet = workspace.save(db, sheet, sheet.starter.text, replacing=True)
        elif sheet and action == "add":
            project = uploads.with_file(self._source(db), ctx.text("name"), workspace.problem.id)
            uploads.check_size(project)
            known = {file.name for file in self._source(db).files}
            self._attach(db, project)
            new = next(file for file in project.files if file.name not in known)
            self.sheet = workspace.file_sheet(db, new)
        elif sheet and self.attached and action == "remove":
            self._attach(db, uploads.without_file(self._source(db), sheet.starter.name))

    def _attach(self, db: Session, source: Source | None) -> None:
        self.workspace.attach(db, source)
        self.attached, self.sheet = source, None

    def _restore(self, db: Session, name: str) -> None:
        """`run-ID` or `draft-ID`, of this student or their team at this exercise."""
        kind, _, id = name.partition("-")
        row: SubmissionRow | EarlierDraft | None = None
        if id.isdecimal() and len(id) < 10:
            row = db.get(SubmissionRow, int(id)) if kind == "run" else db.get(EarlierDraft, int(id))
        here, user = (self.workspace.coursework.id, self.workspace.problem.id), self.ctx.user.id
        if row is None or (row.assignment_id, row.problem) != here:
            raise not_found()
        shared = db.get(Share, (row.id, user)) if kind == "run" else None
        if row.user_id != user and not shared:
            raise not_found()
        source, project = Source(row.file, row.source), self.workspace.attachment(db)
        for file in uploads.editable_files(project) if project and kind != "run" else ():
            if file.name == source.name:  # a draft of one file goes back into its project
                self.attached, sheet = project, self.workspace.file_sheet(db, file)
                self.sheet = self.workspace.save(db, sheet, source.text, replacing=True)
                return
        self._open(db, source if source.is_project else with_plain_name(source), row.style)

    def _open(self, db: Session, source: Source, style: Style | None, asking: bool = False) -> None:
        """So that the editor always shows what would be sent."""
        workspace, sheet = self.workspace, None
        if uploads.is_editable(source):
            language = intake.check_source(self.ctx.site.assignments, workspace.coursework, source)
            style = style or detect_style(source, language, workspace.problem.signature)
            sheet = workspace.sheet(db, *workspace.choose(language.id, style))
        lost = self.attached.name if self.attached else ""
        if sheet and sheet.has_work and sheet.text != source.text:
            lost = msg("your {language} draft", language=language.name)
        if asking and lost:
            words = {"file": source.name, "work": lost}
            question = msg("Replace {work} with {file}? It stays under Earlier drafts.", **words)
            self._ask("upload", question)
        self._attach(db, None if sheet else source)
        self.sheet = sheet and workspace.save_upload(db, sheet, source)

    def _source(self, db: Session) -> Source:
        if self.attached:
            return self.workspace.with_edits(db, self.attached)
        assert self.sheet
        return self.workspace.as_file(db, self.sheet)

    def _send(self, mode: Mode) -> SubmissionRow:
        ctx, coursework, problem = self.ctx, self.workspace.coursework, self.workspace.problem
        stdin = ctx.text("input") if mode is Mode.INPUT else ""
        if mode is Mode.INPUT and ctx.text("input_as") == "arguments" and self._arguments():
            stdin = own_input.as_call(problem, self._arguments())
        with ctx.site.database() as db:
            source = self._source(db)
            # A double click repeats the key. Other code from the same form, after Back, does not.
            form = ctx.text("key") or accounts.new_secret()
            key = digest(form, coursework.id, problem.id, mode, source, stdin)
            # A repeat makes no attempt, so it must not be warned against the one that it made.
            made = select(SubmissionRow.id).filter_by(user_id=ctx.user.id, request_key=key)
            is_attempt = mode is Mode.SUBMIT and db.scalar(made) is None
            if is_attempt and not intake.obstacle(db, ctx.user, coursework, problem.id, now()):
                intake.check_source(ctx.site.assignments, coursework, source)
                stakes = stakes_of(db, coursework, ctx.user, problem.id, now())
                self._ask("grade", stakes.question if stakes else "")
        new = intake.NewSubmission(coursework, problem, source, mode, key, stdin)
        return intake.accept(ctx.site, ctx.user, new)
