"""A student's unsent work: the editor's texts, an attachment, and what these replaced."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import timedelta
from itertools import takewhile

from sqlalchemy import delete, select
from sqlalchemy.orm import Session

from grader.languages import Language, starter, styles
from grader.languages.suite import starter_files
from grader.problem import Problem
from grader.result import Style
from grader.source import Source, pack
from grader.web.auth import accounts
from grader.web.courses.assignments import Coursework
from grader.web.storage.tables import Draft, EarlierDraft, User, now
from grader.web.submissions.uploads import check_size, editable_files

KEPT_EARLIER_DRAFTS = 30
_KEPT_EVERY = timedelta(minutes=10)
_UNSAVED = "0"  # the version of a starter

# Rows under no language: a project or a notebook, which overwrites no text, and the own input.
_ATTACHMENT = {"language": "", "style": Style.PROGRAM}
_INPUT = {"language": "", "style": Style.FUNCTION}


@dataclass(frozen=True)
class Sheet:
    """A text that the editor can hold: that of a language and style, or a file of the project."""

    slot: str  # the language's id, or `/` and the file's path
    style: Style
    starter: Source
    text: str
    version: str

    @property
    def has_work(self) -> bool:
        return self.text.strip() not in ("", self.starter.text.strip())


@dataclass(frozen=True)
class Workspace:
    """One student at one exercise. To change anything, first call `lock`."""

    user: User
    coursework: Coursework
    problem: Problem
    languages: list[Language]

    @property
    def _here(self) -> dict[str, object]:
        ids = {"user_id": self.user.id, "assignment_id": self.coursework.id}
        return {**ids, "problem": self.problem.id}

    def lock(self, db: Session) -> None:
        accounts.lock(db, self.user)

    def choose(self, language_id: str, style: str) -> tuple[Language, Style]:
        """These, or the nearest that the exercise offers."""
        language = next((one for one in self.languages if one.id == language_id), self.languages[0])
        offered = styles(self.problem, language)
        return language, next((one for one in offered if one == style), offered[0])

    def last_choice(self, db: Session) -> tuple[Language, Style]:
        """What the student last wrote in: here, or else in another exercise."""
        here = (Draft.assignment_id == self.coursework.id) & (Draft.problem == self.problem.id)
        newest = select(Draft.language, Draft.style).where(
            Draft.user_id == self.user.id, Draft.language.in_(one.id for one in self.languages)
        )
        found = db.execute(newest.order_by(here.desc(), Draft.saved_at.desc()).limit(1)).first()
        return self.choose(*found) if found else self.choose("", "")

    def sheet(self, db: Session, language: Language, style: Style) -> Sheet:
        return self._sheet(db, language.id, style, starter(self.problem, language, style))

    def file_sheet(self, db: Session, file: Source) -> Sheet:
        return self._sheet(db, f"/{file.name}", Style.PROGRAM, file)

    def _sheet(self, db: Session, slot: str, style: Style, first: Source) -> Sheet:
        draft = db.get(Draft, self._here | {"language": slot, "style": style})
        state = (draft.text, draft.version) if draft else (first.text, _UNSAVED)
        return Sheet(slot, style, first, *state)

    def _key(self, sheet: Sheet) -> dict[str, object]:
        return self._here | {"language": sheet.slot, "style": sheet.style}

    def save(
        self, db: Session, sheet: Sheet, text: str, version: str = "", *, replacing: bool = False
    ) -> Sheet:
        """The old text is kept if much of it goes, and otherwise every now and then."""
        check_size(Source("", text.encode()))
        if text != sheet.text:
            left = _same_start(sheet.text, text) + _same_start(sheet.text[::-1], text[::-1])
            newest = next(iter(self.earlier_drafts(db)), None)
            is_time = newest is None or now() - newest.saved_at > _KEPT_EVERY
            if sheet.has_work and (replacing or is_time or 2 * left < len(sheet.text)):
                self.set_aside(db, self.as_file(db, sheet), sheet.style)
            sheet = replace(sheet, text=text, version=version or accounts.new_secret())
        db.merge(Draft(**self._key(sheet), text=text, version=sheet.version, saved_at=now()))
        return sheet

    def save_upload(self, db: Session, sheet: Sheet, file: Source) -> Sheet:
        sheet = self.save(db, sheet, file.text, replacing=True)
        draft = db.get_one(Draft, self._key(sheet))
        draft.upload_name, draft.upload = file.name, file.data
        return sheet

    def as_file(self, db: Session, sheet: Sheet) -> Source:
        """An upload that has not been edited keeps its name and its bytes, and so its SHA-256."""
        draft, upload = db.get(Draft, self._key(sheet)), sheet.starter
        if draft and draft.upload_name and draft.upload:
            upload = Source(draft.upload_name, draft.upload)
        edited = Source(sheet.starter.name, sheet.text.encode())
        return upload if upload.text == sheet.text else edited

    def attachment(self, db: Session) -> Source | None:
        """As it was attached, without the edits since."""
        draft = db.get(Draft, self._here | _ATTACHMENT)
        if draft is None and self.problem.suite and len(self.problem.submit) > 1:
            return pack(self.problem.id, starter_files(self.problem))
        return Source(draft.upload_name or "", draft.upload) if draft and draft.upload else None

    def with_edits(self, db: Session, attached: Source) -> Source:
        sheets = (self.file_sheet(db, file) for file in editable_files(attached))
        edited = [self.as_file(db, sheet) for sheet in sheets if sheet.text != sheet.starter.text]
        files = {file.name: file for file in (*attached.files, *edited)}
        return pack(attached.name.removesuffix(".zip"), files.values()) if edited else attached

    def attach(self, db: Session, file: Source | None) -> None:
        if old := self.attachment(db):
            self.set_aside(db, self.with_edits(db, old))
        db.execute(delete(Draft).filter_by(**self._here).where(Draft.language.startswith("/")))
        name, data = (file.name, file.data) if file else (None, None)
        key = self._here | _ATTACHMENT
        db.merge(Draft(**key, text="", saved_at=now(), upload_name=name, upload=data))

    def own_input(self, db: Session) -> str:
        draft = db.get(Draft, self._here | _INPUT)
        return draft.text if draft else ""

    def save_own_input(self, db: Session, text: str) -> None:
        db.merge(Draft(**self._here | _INPUT, text=text, saved_at=now()))

    def earlier_drafts(self, db: Session) -> Sequence[EarlierDraft]:
        """The newest first."""
        own = select(EarlierDraft).filter_by(**self._here)
        return db.scalars(own.order_by(EarlierDraft.id.desc())).all()

    def set_aside(self, db: Session, file: Source, style: Style = Style.PROGRAM) -> None:
        earlier = self.earlier_drafts(db)
        others = [one for one in earlier if (one.file, one.sha256) != (file.name, file.sha256)]
        for each in set(earlier) - set(others[: KEPT_EARLIER_DRAFTS - 1]):
            db.delete(each)
        content = {"file": file.name, "sha256": file.sha256, "source": file.data}
        db.add(EarlierDraft(**self._here, **content, style=style, saved_at=now()))


def _same_start(old: str, new: str) -> int:
    return sum(takewhile(bool, map(str.__eq__, old, new)))
