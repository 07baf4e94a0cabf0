"""The problems and assignments as they are loaded, shared by every request."""

import contextlib
import logging
import threading
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import Path, PurePath

from sqlalchemy import select
from sqlalchemy.orm import Session

from grader.course.assignment import Assignment, LatePolicy, parse_assignment
from grader.errors import InputError, JudgeError
from grader.grading import Job
from grader.judge import Settings, Toolbox, Trial, build_trials
from grader.judge.preparing import prepare
from grader.languages import Language, toolchain_version
from grader.problem import Catalog, Problem
from grader.result import FeedbackLevel, Result
from grader.source import Source
from grader.web.refusal import Code, Refusal, not_found
from grader.web.tables import AssignmentRow, Mode, State, Submission, User

log = logging.getLogger("grader.web")

_NOTHING_LATE = LatePolicy(max_days=0)


@dataclass(frozen=True)
class Coursework:
    """An assignment on this server."""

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

    def trials(self, problem: Problem) -> list[Mode]:
        """An own input gets the reference's answer to any question, so an exam has none."""
        modes = [Mode.SAMPLES] if problem.samples else []
        if problem.references and self.assignment.feedback is FeedbackLevel.FULL:
            modes.append(Mode.INPUT)
        return modes


@dataclass(frozen=True)
class Handout:
    """What a statement shows that has to be worked out by running the problem's programs."""

    problem: Problem  # with its limits settled
    samples: list[Trial]


class Library:
    def __init__(self, folders: Sequence[Path], settings: Settings, *, local: bool = True) -> None:
        """`local`: the workers have this machine's toolchains."""
        self.settings = settings
        self._folders = folders
        self._installed = [each for each in settings.languages if not local or _works(each)]
        self._loading = threading.RLock()
        self.reload()

    def reload(self) -> None:
        """Read the problems from disk again when they are next needed."""
        with self._loading:
            self._catalog = Catalog(self._folders)
            self._assignments: dict[tuple[str, bytes], Assignment] = {}
            self._handouts: dict[str, Handout] = {}

    def parse(self, file: str, content: bytes) -> Assignment:
        with self._loading:
            if (file, content) not in self._assignments:
                assignment = parse_assignment(file, content, self._catalog)
                if not assignment.problems:
                    raise InputError(f"{file}: names no exercise; list their ids under `exercises`")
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
            raise Refusal(Code.UNAVAILABLE, "This assignment cannot be opened now.") from None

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

    def handout(self, problem: Problem) -> Handout:
        if problem.digest not in self._handouts:
            try:
                prepared = prepare(problem, self.settings)
            except InputError as error:  # a fault of the problem, not of the request
                raise JudgeError(str(error)) from None
            with Toolbox(prepared, self.settings) as toolbox:
                built = [build_trials(toolbox, group) for group in problem.samples]
            samples = [trial for trials in built for trial in trials]
            self._handouts[problem.digest] = Handout(prepared, samples)
        return self._handouts[problem.digest]

    def changed_since(self, coursework: Coursework, results: Iterable[Result]) -> list[str]:
        """The exercises that are no longer what one of these results was judged on."""
        judged_on = {(each.problem, each.problem_digest) for each in results if each.problem_digest}
        changed = set()
        for id, digest in judged_on:
            problem = coursework.problem(id)
            with contextlib.suppress(JudgeError):
                if digest == problem.digest or digest == self.handout(problem).problem.digest:
                    continue
            changed.add(id)
        return sorted(changed)

    def job_for(self, db: Session, submission: Submission) -> Job:
        try:
            coursework = self.coursework(db.get_one(AssignmentRow, submission.assignment_id))
            problem = coursework.problem(submission.problem)
        except InputError as error:
            raise JudgeError(str(error)) from None
        except Refusal:
            raise JudgeError(f"{submission.problem} is no longer in the assignment") from None
        teaching = coursework.assignment.feedback is FeedbackLevel.FULL
        settings = replace(
            self.settings,
            style=submission.style,
            # What counts is explained at every level, for the instructor's groups of bugs.
            explain=submission.mode is Mode.SUBMIT
            or (submission.mode is Mode.SAMPLES and teaching),
            samples_only=submission.mode is Mode.SAMPLES,
            own_input=submission.stdin,
        )
        return Job(problem, Source(submission.file, submission.source), settings)


def _works(language: Language) -> bool:
    try:
        toolchain_version(language)
    except JudgeError:
        return False
    return True
