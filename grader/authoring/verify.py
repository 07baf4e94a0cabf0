"""Proving that a problem is sound."""

from collections.abc import Callable
from dataclasses import replace

from grader.authoring import cases, coverage, solutions
from grader.authoring.examples import check_examples
from grader.authoring.findings import Check, Finding, Mutants, Report, has_fault
from grader.authoring.mutation import check_mutants
from grader.authoring.runner import Runner
from grader.authoring.suites import check_tests
from grader.errors import JudgeError
from grader.judge import Settings
from grader.judge.preparing import missing_toolchain, prepare
from grader.locale import Message, msg
from grader.problem import Problem

Step = tuple[str, Callable[[Runner], list[Finding]]]

# Each builds on those before it, so the first fault among them ends the checking.
_FIRST_STEPS: tuple[Step, ...] = (
    ("generator", cases.check_generator),
    ("inputs", cases.check_inputs),
    ("answers", cases.check_answers),
)
_NATIVE: tuple[Step, ...] = (
    ("generated", coverage.check_generated),
    ("function", cases.check_function),
    ("constants", cases.check_constants),
    ("references", solutions.check_references),
    ("feedback", cases.check_feedback),
    ("mistakes", solutions.check_mistakes),
)
_PACKAGE: tuple[Step, ...] = (
    ("constants", cases.check_constants),
    ("submissions", check_examples),
)
_UNIT_TESTS: tuple[Step, ...] = (
    ("tests", check_tests),
    ("references", solutions.check_references),
    ("mistakes", solutions.check_mistakes),
)
_NEEDED_TO_MUTATE = ("function", "references", "feedback")


def verify_problem(problem: Problem, settings: Settings, *, mutate: bool = False) -> Report:
    if why := _why_unverifiable(problem, settings):
        return Report(problem.id, None, (Check("toolchain").skipped(why),))
    findings: list[Finding] = []
    try:
        problem = prepare(problem, settings)
    except JudgeError as error:  # `submissions` goes on to say what is wrong with each
        if problem.suite:
            return _report(problem, [Check("tests").fault(str(error))])
        findings.append(Check("limits").fault(str(error)))
    with Runner(problem, settings) as runner:
        for step in () if problem.suite else _FIRST_STEPS:
            findings += (found := _run(runner, step))
            if has_fault(found):
                return _report(problem, findings)
        for step in _PACKAGE if problem.package else _UNIT_TESTS if problem.suite else _NATIVE:
            findings += _run(runner, step)
        unused = Check("files")
        findings += map(unused.skipped if problem.package else unused.warning, problem.unused)
        mutants = None
        if mutate and has_fault([f for f in findings if f.check in _NEEDED_TO_MUTATE]):
            findings.append(Check("mutants").skipped(msg("mend the faults above first")))
        elif mutate:
            found, mutants = check_mutants(runner)
            findings += found + _run(runner, ("pasting", coverage.check_pasting))
    return _report(problem, findings, mutants)


def _report(problem: Problem, findings: list[Finding], mutants: Mutants | None = None) -> Report:
    brief = (replace(f, message=_without_id(f.message, problem)) for f in findings)
    return Report(problem.id, not has_fault(findings), tuple(brief), mutants)


def _without_id(message: str, problem: Problem) -> str:
    """The report is already headed by the problem's id."""
    prefix = f"{problem.id}: "
    if isinstance(message, Message):  # its English changes, and its translations stay whole
        english = message.removeprefix(prefix)
        return Message(english, message.id, message.values, message.translations)
    return message.removeprefix(prefix)


def _run(runner: Runner, step: Step) -> list[Finding]:
    name, check = step
    try:
        return check(runner)
    except JudgeError as error:
        return [Check(name).fault(str(error))]


def _why_unverifiable(problem: Problem, settings: Settings) -> str | None:
    needed = [tool.main for tool in (problem.generator, problem.checker.program) if tool]
    if problem.package is None:
        needed += problem.references[:1]
    elif problem.package.derives_time_limit and all(
        missing_toolchain(source, settings) for source in problem.references
    ):
        needed += problem.references
    for source in needed:
        if why := missing_toolchain(source, settings):
            return msg(
                "nothing was checked, because {file} cannot be run: {why}",
                file=source.name,
                why=why,
            )
    return None
