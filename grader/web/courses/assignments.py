"""The assignments on this server, parsed once and shared by every request."""

import contextlib
import logging
import threading
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import Path, PurePath

from sqlalchemy import select
from sqlalchemy.orm import Session

from grader.course.policy.assignment import Assignment, LatePolicy, parse_assignment
from grader.errors import InputError, JudgeError
from grader.judge import Settings
from grader.languages import Language, toolchain_version
from grader.locale import msg
from grader.problem import Problem
from grader.result import FeedbackLevel
from grader.web.courses.library import ProblemLibrary
from grader.web.refusal import Code, Refusal, not_found
from grader.web.storage.tables import AssignmentRow, Mode, State, User

log = logging.getLogger("grader.web")

_NOTHING_LATE = LatePolicy(max_days=0)


@dataclass(frozen=True)
class Coursework:
    """An assignment file, with the id and the state that it has on this server."""

    id: int
    state: State
    assignment: Assignment

    def problem(self, id: str) -> Problem:
        for problem in self.assignment.problems:
            if problem.id == id:
                return problem
        raise not_found()

    def accepts(self, user: User, time: datetime) -> bool:
        """Where the file says nothing of late work, the deadline closes the assignment."""
        assignment = replace(self.assignment, late=self.assignment.late or _NOTHING_LATE)
        in_time = self.state is State.OPEN and assignment.accepts(time, *user.ids)
        return in_time or user.is_instructor

    def practice_modes(self, problem: Problem) -> list[Mode]:
        """An own input gets the reference's answer to any question, so an exam has none."""
        modes = [Mode.SAMPLES] if problem.samples else []
        if self.assignment.feedback is FeedbackLevel.FULL and not problem.suite:
            modes.append(Mode.INPUT)
        return modes


class AssignmentStore:
    def __init__(self, folders: Sequence[Path], settings: Settings, *, local: bool = True) -> None:
        """`local`: the workers have this machine's toolchains."""
        self.settings = settings
        self.library = ProblemLibrary(folders)
        self._installed = [each for each in settings.languages if not local or _works(each)]
        self._loading = threading.RLock()
        self._catalog = self.library.catalog
        self._assignments: dict[tuple[str, bytes], Assignment] = {}

    def reload(self) -> None:
        """Look for changed problems now, without waiting for the library to."""
        self.library.refresh()

    def parse(self, file: str, content: bytes) -> Assignment:
        with self._loading:
            if self._catalog is not self.library.catalog:
                self._catalog, self._assignments = self.library.catalog, {}
            if (file, content) not in self._assignments:
                assignment = parse_assignment(file, content, self._catalog)
                if not assignment.problems:
                    raise InputError(
                        msg(
                            "{file}: names no exercise; list their ids under `exercises`", file=file
                        )
                    )
                title = assignment.title or PurePath(file).stem
                self._assignments[file, content] = replace(assignment, title=title)
            return self._assignments[file, content]

    def coursework(self, row: AssignmentRow) -> Coursework:
        """Raises InputError when a problem that it names has gone or is broken."""
        return Coursework(row.id, row.state, self.parse(row.file, row.content))

    def open(self, db: Session, user: User, id: int) -> Coursework:
        row = db.get(AssignmentRow, id)
        if row is None or (row.state is State.HIDDEN and not user.is_instructor):
            raise not_found()
        try:
            return self.coursework(row)
        except InputError as error:
            if user.is_instructor:
                raise
            log.error("%s", error)  # not for a student: it may quote a problem's files
            raise Refusal(Code.UNAVAILABLE, msg("This assignment cannot be opened now.")) from None

    def visible_to(self, db: Session, user: User) -> list[Coursework]:
        """The newest first."""
        found = []
        for row in db.scalars(select(AssignmentRow).order_by(AssignmentRow.id.desc())):
            if row.state is not State.HIDDEN or user.is_instructor:
                with contextlib.suppress(InputError):  # the instructor's list marks it
                    found.append(self.coursework(row))
        return found

    def languages_of(self, coursework: Coursework) -> list[Language]:
        """Those that the assignment names, or else all that can be judged here."""
        named = coursework.assignment.languages
        return [self.settings.languages.named(id) for id in named] or self._installed


def _works(language: Language) -> bool:
    try:
        toolchain_version(language)
    except JudgeError:
        return False
    return True
