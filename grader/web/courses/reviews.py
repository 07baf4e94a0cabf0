"""Building a saved problem's cases and verifying it, in a process of its own so no page waits."""

import contextlib
import logging
import os
import pickle
import subprocess
import sys
import threading
from dataclasses import dataclass
from queue import SimpleQueue
from typing import Self

from sqlalchemy import update

from grader.authoring.findings import Check, Finding, has_fault
from grader.errors import InputError, JudgeError
from grader.judge import Settings, Toolbox, build_cases
from grader.judge.preparing import prepare
from grader.locale import msg
from grader.problem import Problem
from grader.result import to_json
from grader.sandbox import hidden_paths, hide_paths
from grader.text import excerpt, printable
from grader.web.courses.library import ProblemLibrary
from grader.web.courses.problem_files import unzipped
from grader.web.storage.database import Database
from grader.web.storage.tables import ProblemVersion

MAX_MINUTES = 20
_SHOWN_CASES = 60  # of a group
_SHOWN_BYTES = 300
_NICENESS = 15  # students' work comes first

log = logging.getLogger("grader.web")


@dataclass(frozen=True)
class ShownGroup:
    name: str
    points: float
    count: int
    cases: tuple[tuple[str, str, str], ...]  # name, input and answer


@dataclass(frozen=True)
class Review:
    findings: tuple[Finding, ...]
    groups: tuple[ShownGroup, ...] = ()  # none, if the cases cannot be built

    @property
    def is_sound(self) -> bool:
        return bool(self.groups) and not has_fault(self.findings)


class Reviewer:
    """One version at a time. What is asked for is not stored: its page asks again."""

    def __init__(self, database: Database, library: ProblemLibrary, settings: Settings) -> None:
        self._database, self._library, self._settings = database, library, settings
        self._queue: SimpleQueue[int | None] = SimpleQueue()
        self._wanted: dict[str, int] = {}  # by problem, so a newer version takes an older's turn
        self._process: subprocess.Popen[bytes] | None = None
        self._stopping = False
        self._thread = threading.Thread(target=self._run, name="grader-reviewer", daemon=True)

    def __enter__(self) -> Self:
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._stopping = True
        self._queue.put(None)
        while self._thread.is_alive():
            if self._process:
                self._process.kill()
            self._thread.join(0.1)

    def request(self, version: ProblemVersion) -> None:
        if version.review is None and self._wanted.get(version.problem) != version.id:
            self._wanted[version.problem] = version.id
            self._queue.put(version.id)

    def _run(self) -> None:
        while (id := self._queue.get()) and not self._stopping:
            try:
                self._review(id)
            except Exception as error:  # most likely the database is away
                log.error("A problem was not checked: %s", printable(repr(error)))
            self._wanted = {key: other for key, other in list(self._wanted.items()) if other != id}

    def _review(self, id: int) -> None:
        with self._database() as db:
            row = db.get(ProblemVersion, id)
            if row is None or row.review or self._wanted.get(row.problem) != id:
                return
            files = unzipped(row.archive)
        try:
            review = self._apart(*self._library.read(row.problem, files, row.spec))
        except InputError as error:
            review = Review((Check("load").fault(str(error)),))
        if not self._stopping:
            with self._database.begin() as db:
                stored = to_json(review, translatable=True)
                db.execute(update(ProblemVersion).filter_by(id=id).values(review=stored))

    def _apart(self, problem: Problem, warnings: list[str]) -> Review:
        command = [sys.executable, "-P", "-c", f"import {__name__} as own; own.serve()"]
        request = pickle.dumps((problem, warnings, self._settings, hidden_paths()))
        with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
            self._process = process
            try:
                answer = process.communicate(request, MAX_MINUTES * 60)[0]
            except subprocess.TimeoutExpired:
                process.kill()
                why = msg("the check was stopped after {minutes} minutes", minutes=MAX_MINUTES)
                raise InputError(why) from None
        if process.returncode:
            raise InputError(msg("the check broke off; check it again"))
        review: Review = pickle.loads(answer)
        return review


def serve() -> None:
    """The process that reviews one problem."""
    os.nice(_NICENESS)
    with contextlib.suppress(KeyboardInterrupt):
        problem, warnings, settings, hidden = pickle.load(sys.stdin.buffer)
        hide_paths(hidden)
        sys.stdout.buffer.write(pickle.dumps(review_of(problem, warnings, settings)))


def review_of(problem: Problem, warnings: list[str], settings: Settings) -> Review:
    from grader.authoring import verify_problem

    findings, groups = list(map(Check("files").warning, warnings)), []
    try:
        findings += verify_problem(problem, settings).findings
        problem = prepare(problem, settings)
        with Toolbox(problem, settings) as toolbox:
            for group in problem.groups:
                cases = build_cases(toolbox, group)
                shown = tuple(
                    (c.name, excerpt(c.stdin, _SHOWN_BYTES), excerpt(c.expected, _SHOWN_BYTES))
                    for c in cases[:_SHOWN_CASES]
                )
                groups.append(ShownGroup(group.name, group.points, len(cases), shown))
    except (InputError, JudgeError) as error:
        said = [] if has_fault(findings) else [Check("cases").fault(str(error))]
        return Review((*findings, *said))
    return Review(tuple(findings), tuple(groups))
