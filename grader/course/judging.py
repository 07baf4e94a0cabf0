"""Judging the attempts that may count, a bounded number at a time."""

import re
import sys
from collections import defaultdict
from collections.abc import Callable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, wait
from dataclasses import replace
from typing import Any

from grader.course.intake.collect import Intake
from grader.course.intake.spool import Spool
from grader.course.policy.lateness import to_judge
from grader.course.policy.work import Attempt, Handin, Outcome, Student
from grader.course.roster.columns import System
from grader.errors import InputError
from grader.grading import Job, judge_error
from grader.judge import Settings
from grader.result import CaseResult, Result
from grader.source import Source
from grader.workers import Workers

_QUEUED = 64  # jobs kept waiting, so that no worker is idle and few sources are in memory

Key = tuple[str, str, str]  # exercise, file name and SHA-256: equal files are judged once


def handins_to_judge(intake: Intake) -> Iterator[Handin]:
    for student in intake.students:
        for attempt in to_judge(intake.assignment, student):
            yield from attempt.files


def judge_class(
    intake: Intake,
    spool: Spool,
    settings: Settings,
    workers: Workers,
    advance: Callable[[int], None],
    *,
    fresh: bool = False,
) -> list[Student]:
    """`advance` hears of each number of files that are done. `fresh` ignores cached results."""
    problems = {problem.id: problem for problem in intake.assignment.problems}
    copies: dict[Key, int] = defaultdict(int)
    for handin in handins_to_judge(intake):
        copies[_key(handin)] += 1
    results: dict[Key, Result] = {}
    running: dict[Future[Result], tuple[Key, Job]] = {}
    shared: dict[Any, Any] = {}

    def collect(down_to: int) -> None:
        while len(running) > down_to:
            for future in wait(running, return_when=FIRST_COMPLETED).done:
                key, job = running.pop(future)
                try:
                    results[key] = _compact(future.result(), shared)
                except InputError as error:
                    results[key] = judge_error(job, str(error))
                advance(copies[key])

    for key in copies:
        problem, name, sha256 = key
        job = Job(problems[problem], Source(name, spool[sha256].data), settings)
        running[workers.submit(job, fresh=fresh)] = key, job
        collect(down_to=2 * workers.capacity + _QUEUED)
    collect(down_to=0)

    def judged(attempt: Attempt) -> Attempt:
        outcomes = (
            Outcome.of(replace(results[_key(each)], file=each.path), _own_name(each, intake.system))
            for each in attempt.files
            if _key(each) in results
        )
        return replace(attempt, outcomes=tuple(outcomes))

    return [
        replace(student, attempts=tuple(map(judged, student.attempts)))
        for student in intake.students
    ]


def _key(handin: Handin) -> Key:
    return handin.problem, handin.name, handin.sha256


def _own_name(handin: Handin, system: System) -> str:
    """Canvas turns a second upload of `a.py` into `a-1.py`. Other names are left alone."""
    numbered = rf"(?i)^({re.escape(handin.problem)})-\d+(?=\.)"
    return re.sub(numbered, r"\1", handin.name) if system is System.CANVAS else handin.name


def _compact(result: Result, shared: dict[Any, Any]) -> Result:
    """Shares equal parts between results, since all stay in memory until the reports are done."""

    def one(value: Any) -> Any:
        return shared.setdefault(value, value)

    cases = tuple(
        CaseResult(
            sys.intern(case.name),
            sys.intern(case.group),
            case.verdict,
            case.time_ms,
            case.memory_kib,
            one(case.message),
            one(case.transcript),
        )
        for case in result.cases
    )
    return replace(result, cases=cases, groups=one(result.groups))
