"""Judging the attempts that may count, a bounded number at a time."""

import sys
from collections import defaultdict
from collections.abc import Callable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, wait
from dataclasses import replace
from typing import Any

from grader.course.intake import Intake
from grader.course.lateness import contenders
from grader.course.spool import Spool
from grader.course.work import Attempt, Handin, Student
from grader.errors import InputError
from grader.grading import Job, judge_error
from grader.judge import Settings
from grader.result import CaseResult, Result
from grader.source import Source
from grader.workers import Workers

_QUEUED = 64  # beyond those that run

Key = tuple[str, str, str]  # equal files are judged once


def handins_to_judge(intake: Intake) -> Iterator[Handin]:
    for student in intake.students:
        for attempt in contenders(intake.assignment, student, student.attempts):
            yield from attempt.files


def judge_class(
    intake: Intake,
    spool: Spool,
    settings: Settings,
    workers: Workers,
    advance: Callable[[int], None],
) -> list[Student]:
    """`advance` hears of each number of files that are done."""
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
        running[workers.submit(job)] = key, job
        collect(down_to=2 * workers.capacity + _QUEUED)
    collect(down_to=0)
    return [
        replace(student, attempts=tuple(_with_results(each, results) for each in student.attempts))
        for student in intake.students
    ]


def _key(handin: Handin) -> Key:
    return handin.problem, handin.name, handin.sha256


def _with_results(attempt: Attempt, results: dict[Key, Result]) -> Attempt:
    judged = [each for each in attempt.files if _key(each) in results]
    return replace(attempt, results=tuple(replace(results[_key(f)], file=f.path) for f in judged))


def _compact(result: Result, shared: dict[Any, Any]) -> Result:
    """Results are held until the reports are written, and most of each is the same for all."""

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
