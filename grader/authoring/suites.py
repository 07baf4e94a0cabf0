"""A problem whose cases are unit tests: its checks, and its part of a kit."""

from dataclasses import replace
from typing import Any

from grader.authoring.findings import Check, Finding
from grader.authoring.runner import Runner
from grader.errors import InputError, JudgeError
from grader.judge import Settings, open_session
from grader.judge.preparing import prepare
from grader.languages import CompileError
from grader.languages.suite import starter_files
from grader.locale import msg, plural
from grader.problem import Problem
from grader.result import Verdict
from grader.source import Source, pack

_MOST_NAMED = 5
_MIXED = msg(
    "the visible tests cannot be separated from the hidden ones; "
    "move the hidden ones into functions, or a file, of their own"
)


def check_tests(runner: Runner) -> list[Finding]:
    check, problem, suite = Check("tests"), runner.problem, runner.problem.suite
    assert suite
    findings = [check.warning(_MIXED)] * suite.shows_hidden
    if skipped := [test.path[-1] for test in suite.skipped]:
        why = msg("left out, as skipped or expected to fail: {names}", names=_some(skipped))
        findings.append(check.skipped(why))
    if free := _passed_by_starter(runner):
        findings.append(check.warning(msg("the starter already passes {names}", names=_some(free))))
    success = plural(
        "{n:,} test ({hidden:,} hidden), worth {points} points",
        "{n:,} tests ({hidden:,} hidden), worth {points} points",
        len(suite.tests),
        hidden=sum(test.hidden for test in suite.tests),
        points=problem.max_score,
    )
    return check.conclude(findings, success)


def _passed_by_starter(runner: Runner) -> list[str]:
    starter = pack("starter", starter_files(runner.problem))
    try:
        with open_session(runner.toolbox, starter) as session:
            outcomes = map(session.judge, runner.cases.values())
            return [outcome.case.name for outcome in outcomes if outcome.verdict is Verdict.AC]
    except CompileError:
        return []


def _some(names: list[str]) -> str:
    names = list(dict.fromkeys(names))
    return ", ".join(names[:_MOST_NAMED]) + ", …" * (len(names) > _MOST_NAMED)


def kit_part(problem: Problem, settings: Settings) -> tuple[dict[str, Any], dict[str, bytes]]:
    """The keys of the kit's problem.yaml, and the files of its visible tests."""
    suite = problem.suite
    if suite is None:
        return {}, {}
    if suite.shows_hidden:
        raise InputError(msg("{problem}: {why}", problem=problem.id, why=_MIXED))
    files = [
        file if file in suite.files else Source(file.name, file.data.rstrip() + b"\n")
        for file in suite.visible_files
    ]
    names = [file.name for file in files]
    roots = [root for root in suite.roots if any(f"{n}/".startswith(f"{root}/") for n in names)]
    bare = replace(suite, files=tuple(files), tests=(), hides={}, points={})
    try:
        prepare(replace(problem, suite=bare, references=()), settings)
    except JudgeError as error:
        raise InputError(msg("{error}; but a kit has no reference", error=error)) from None
    is_whole = problem.groups == problem.samples
    keys = {"tests": roots, "points": is_whole and suite.points, "cases": None, "checker": None}
    return keys, {file.name: file.data for file in files}
