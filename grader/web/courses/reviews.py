"""Building a saved problem's cases and verifying it, in a process of its own so no page waits."""

import contextlib
import logging
import os
import pickle
import subprocess
import sys
import tempfile
import threading
from collections.abc import Callable
from dataclasses import dataclass
from queue import SimpleQueue
from typing import Self, cast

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
_NICENESS = 5  # after pages; before judging, which has a queue, since someone waits for this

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


class _Abandoned(Exception):
    pass


_Key = tuple[int | None, str]  # a course, and the id of a problem in it


class Reviewer:
    """One version at a time. What is asked for is not stored: its page asks again."""

    def __init__(self, database: Database, library: ProblemLibrary, settings: Settings) -> None:
        self._database, self._library, self._settings = database, library, settings
        self._queue: SimpleQueue[tuple[_Key, int] | None] = SimpleQueue()
        self._wanted: set[tuple[_Key, int]] = set()  # waiting or running: problem, and row
        self._stopping = False
        self._thread = threading.Thread(target=self._run, name="grader-reviewer", daemon=True)

    def __enter__(self) -> Self:
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._stopping = True
        self._queue.put(None)
        self._thread.join()

    def request(self, version: ProblemVersion) -> None:
        work = ((version.course_id, version.problem), version.id)
        if version.review is None and work not in self._wanted:
            self._wanted.add(work)
            self._queue.put(work)

    def _run(self) -> None:
        while (work := self._queue.get()) and not self._stopping:
            try:
                self._review(*work)
            except _Abandoned:
                pass
            except Exception as error:  # most likely the database is away
                log.error("A problem was not checked: %s", printable(repr(error)))
            self._wanted.discard(work)

    def _review(self, problem: _Key, id: int) -> None:
        def check_wanted() -> None:
            """A newer version of the same problem takes the turn of this one."""
            if self._stopping or any(p == problem and n > id for p, n in self._wanted.copy()):
                raise _Abandoned

        check_wanted()
        with self._database() as db:
            row = db.get(ProblemVersion, id)
            if row is None or row.review:
                return
            files = unzipped(row.archive)
        try:
            review = self._apart(*self._library.read(row.problem, files, row.spec), check_wanted)
        except InputError as error:
            review = Review((Check("load").fault(str(error)),))
        with self._database.begin() as db:
            stored = to_json(review, translatable=True)
            db.execute(update(ProblemVersion).filter_by(id=id).values(review=stored))

    def _apart(self, problem: Problem, warnings: list[str], check: Callable[[], None]) -> Review:
        command = [sys.executable, "-P", "-c", f"import {__name__} as own; own.serve()"]
        with tempfile.TemporaryFile() as request:
            pickle.dump((problem, warnings, self._settings, hidden_paths()), request)
            request.seek(0)
            # In a session of its own, so that Ctrl-C is not taken for a fault of the problem.
            process = subprocess.Popen(
                command, stdin=request, stdout=subprocess.PIPE, start_new_session=True
            )
        with process, contextlib.ExitStack() as stack:
            stack.callback(process.kill)
            for _ in range(MAX_MINUTES * 60):
                check()
                with contextlib.suppress(subprocess.TimeoutExpired):
                    answer = process.communicate(timeout=1)[0]
                    if process.returncode:
                        raise InputError(msg("the check broke off; check it again"))
                    return cast(Review, pickle.loads(answer))
        raise InputError(msg("the check was stopped after {minutes} minutes", minutes=MAX_MINUTES))


def serve() -> None:
    """The process that reviews one problem."""
    os.nice(_NICENESS)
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
