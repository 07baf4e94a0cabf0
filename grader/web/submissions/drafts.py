"""A student's unsent work: the editor's text in each language and style, and an attachment."""

from dataclasses import dataclass

from sqlalchemy import select
from sqlalchemy.orm import Session

from grader.languages import Language, starter, styles
from grader.problem import Problem
from grader.result import Style
from grader.source import Source
from grader.web.auth import accounts
from grader.web.courses.assignments import Coursework
from grader.web.storage.tables import Draft, User, now
from grader.web.submissions.uploads import check_size

# An attachment is a project or a notebook, which the editor cannot hold. It has a row of its own,
# under no language, so that it overwrites no text.
_ATTACHMENT = ""


@dataclass(frozen=True)
class Workspace:
    """One student at one exercise."""

    user: User
    coursework: Coursework
    problem: Problem
    languages: list[Language]

    def choose(self, language_id: str, style: str) -> tuple[Language, Style]:
        """These, or the nearest that the exercise offers."""
        language = next((one for one in self.languages if one.id == language_id), self.languages[0])
        offered = styles(self.problem, language)
        return language, next((one for one in offered if one == style), offered[0])

    def last_choice(self, db: Session) -> tuple[Language, Style]:
        """What the student last wrote in: here, or else in another exercise."""
        here = (Draft.assignment_id == self.coursework.id) & (Draft.problem == self.problem.id)
        newest = select(Draft.language, Draft.style).where(
            Draft.user_id == self.user.id, Draft.language != _ATTACHMENT
        )
        found = db.execute(newest.order_by(here.desc(), Draft.saved_at.desc()).limit(1)).first()
        return self.choose(*found) if found else self.choose("", "")

    def starter(self, language: Language, style: Style) -> Source:
        return starter(self.problem, language, style)

    def load(self, db: Session, language: Language, style: Style) -> str:
        draft = db.get(Draft, self._key(language.id, style))
        return draft.text if draft else self.starter(language, style).text

    def save(self, db: Session, language: Language, style: Style, text: str) -> None:
        check_size(Source("", text.encode()))
        accounts.lock(db, self.user)  # so that two first saves do not both insert
        db.merge(Draft(**self._key(language.id, style), text=text, saved_at=now()))

    def save_upload(self, db: Session, language: Language, style: Style, file: Source) -> None:
        self.save(db, language, style, file.text)
        draft = db.get_one(Draft, self._key(language.id, style))
        draft.upload_name, draft.upload = file.name, file.data

    def as_file(self, db: Session, language: Language, style: Style, text: str) -> Source:
        """An upload that has not been edited keeps its name and its bytes, and so its SHA-256."""
        draft = db.get(Draft, self._key(language.id, style))
        if draft and draft.upload_name and draft.upload:
            upload = Source(draft.upload_name, draft.upload)
            if upload.text == text:
                return upload
        return Source(self.starter(language, style).name, text.encode())

    def attachment(self, db: Session) -> Source | None:
        draft = db.get(Draft, self._key(_ATTACHMENT))
        return Source(draft.upload_name or "", draft.upload) if draft and draft.upload else None

    def attach(self, db: Session, file: Source | None) -> None:
        accounts.lock(db, self.user)
        name, data = (file.name, file.data) if file else (None, None)
        key = self._key(_ATTACHMENT)
        db.merge(Draft(**key, text="", saved_at=now(), upload_name=name, upload=data))

    def _key(self, language_id: str, style: Style = Style.PROGRAM) -> dict[str, object]:
        return {
            "user_id": self.user.id,
            "assignment_id": self.coursework.id,
            "problem": self.problem.id,
            "language": language_id,
            "style": style,
        }
