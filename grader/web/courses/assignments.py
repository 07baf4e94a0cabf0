"""The assignments on this server, parsed once and shared by every request."""

import contextlib
import logging
import threading
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import Path, PurePath

from sqlalchemy import select
from sqlalchemy.orm import Session, selectinload

from grader.course.policy.assignment import Assignment, LatePolicy
from grader.course.policy.assignment_reader import parse_assignment
from grader.course.policy.dates import parse_time
from grader.course.policy.decisions import zone_of
from grader.errors import InputError, JudgeError
from grader.judge import Settings
from grader.languages import Language, toolchain_version
from grader.locale import msg
from grader.problem import Catalog, Problem
from grader.result import FeedbackLevel
from grader.web.courses.assignment_file import spec_of
from grader.web.courses.decisions import as_decision, in_force
from grader.web.courses.library import ProblemLibrary
from grader.web.refusal import Code, Refusal, not_found
from grader.web.storage.tables import AssignmentRow, Mode, State, User, now

log = logging.getLogger("grader.web")

_NOTHING_LATE = LatePolicy(max_days=0)


@dataclass(frozen=True)
class Coursework:
    """An assignment file, with the id and the state that it has on this server."""

    id: int
    state: State  # hidden until its opening time
    assignment: Assignment
    course_id: int
    archived: bool

    def problem(self, id: str) -> Problem:
        for problem in self.assignment.problems:
            if problem.id == id:
                return problem
        raise not_found()

    def accepts(self, user: User, time: datetime) -> bool:
        """Where the file says nothing of late work, the deadline closes the assignment."""
        assignment = replace(self.assignment, late=self.assignment.late or _NOTHING_LATE)
        in_time = self.state is State.OPEN and assignment.accepts(time, *user.ids)
        return not self.archived and (in_time or user.teaches(self.course_id))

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
        self.installed = [each for each in settings.languages if not local or _works(each)]
        self._loading = threading.RLock()
        # By course, file name and content, with the catalog that it was last parsed against.
        self._parsed: dict[tuple[int, str, bytes], tuple[Catalog, Assignment]] = {}

    def reload(self) -> None:
        """Look for changed problems now, without waiting for the library to."""
        self.library.refresh()

    def parse(self, course_id: int, file: str, content: bytes) -> Assignment:
        """Without its decisions: on this server they are rows."""
        with self._loading:
            catalog = self.library.catalog_of(course_id)
            against, earlier = self._parsed.get((course_id, file, content), (None, None))
            if earlier and against is catalog:
                return earlier
            try:
                assignment = parse_assignment(file, content, catalog, decisions=False)
            except InputError as error:
                if earlier is None:
                    raise
                warning = msg(
                    "A problem has changed and no longer fits this assignment, so its earlier "
                    "version stays in use: {error}",
                    error=error,
                )
                assignment = replace(earlier, warnings=(warning,))
            if not assignment.problems:
                raise InputError(
                    msg("{file}: names no exercise; list their ids under `exercises`", file=file)
                )
            assignment = replace(assignment, title=assignment.title or PurePath(file).stem)
            self._parsed[course_id, file, content] = catalog, assignment
            return assignment

    def coursework(self, row: AssignmentRow) -> Coursework:
        """Raises InputError when a problem that it names has gone or is broken."""
        assignment = self.parse(row.course_id, row.file, row.content)
        if made := [as_decision(each) for each in in_force(row.decisions)]:
            assignment = assignment.with_decisions(made)
            extended = ((msg("Decisions"), each.student) for each in made if each.deadline)
            warnings = (*assignment.warnings, *assignment.idle_extensions(extended))
            assignment = replace(assignment, warnings=warnings)
        state = _state(row, assignment.opens)
        return Coursework(row.id, state, assignment, row.course_id, row.course.archived)

    def open(self, db: Session, user: User, id: int) -> Coursework:
        row = assignment_row(db, id)
        if user.membership(row.course_id) is None:
            raise not_found()
        try:
            coursework = self.coursework(row)
        except InputError as error:
            if user.teaches(row.course_id):
                raise
            if _hidden(row):
                raise not_found() from None
            log.error("%s", error)  # not for a student: it may quote a problem's files
            raise Refusal(Code.UNAVAILABLE, msg("This assignment cannot be opened now.")) from None
        if coursework.state is State.HIDDEN and not user.teaches(row.course_id):
            raise not_found()
        return coursework

    def visible_to(self, db: Session, user: User, course_id: int | None = None) -> list[Coursework]:
        """In one of their courses, or in all. The newest first."""
        found = []
        for row in _rows(db, user, course_id):
            with contextlib.suppress(InputError):
                found.append(self.coursework(row))
        return [
            each for each in found if each.state is not State.HIDDEN or user.teaches(each.course_id)
        ]

    def unavailable_to(self, db: Session, user: User, course_id: int) -> list[str]:
        """The titles of those that would be visible if their problems loaded."""
        titles = []
        for row in _rows(db, user, course_id):
            try:
                self.parse(row.course_id, row.file, row.content)
            except InputError:
                titles += [title_of(row)] if user.teaches(course_id) or not _hidden(row) else []
        return titles

    def languages_of(self, coursework: Coursework) -> list[Language]:
        """Those that the assignment names, or else all that can be judged here."""
        named = coursework.assignment.languages
        return [self.settings.languages.named(id) for id in named] or self.installed


def assignment_row(db: Session, id: int) -> AssignmentRow:
    row = db.get(AssignmentRow, id)
    if row is None or row.deleted:
        raise not_found()
    return row


def title_of(row: AssignmentRow) -> str:
    """Even if its problems do not load."""
    return spec_of(row.content).title or PurePath(row.file).stem


def _rows(db: Session, user: User, course_id: int | None) -> Sequence[AssignmentRow]:
    courses = [m.course_id for m in user.active_memberships if course_id in (None, m.course_id)]
    kept = select(AssignmentRow).where(~AssignmentRow.deleted).order_by(AssignmentRow.id.desc())
    kept = kept.where(AssignmentRow.course_id.in_(courses))
    return db.scalars(kept.options(selectinload(AssignmentRow.decisions))).all()


def _state(row: AssignmentRow, opens: datetime | None) -> State:
    return State.HIDDEN if opens and now() < opens else row.state


def _hidden(row: AssignmentRow) -> bool:
    """Even if its problems do not load."""
    spec = spec_of(row.content)
    opens = parse_time(spec.opens, zone_of(spec)) if spec.opens else None
    return _state(row, opens) is State.HIDDEN


def _works(language: Language) -> bool:
    try:
        toolchain_version(language)
    except JudgeError:
        return False
    return True
