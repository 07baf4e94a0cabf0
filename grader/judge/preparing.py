"""Settling a problem's limits, which can depend on this machine and its languages."""

import contextlib
import math
from collections.abc import Iterator
from dataclasses import replace

from grader import cache, notices
from grader.errors import JudgeError
from grader.judge.cases import BuiltCase, build_cases
from grader.judge.readings import open_session
from grader.judge.session import Session
from grader.judge.settings import Settings
from grader.judge.toolbox import Toolbox
from grader.languages import CompileError, Language, toolchain_version
from grader.locale import msg
from grader.problem import Example, Package, Problem, Tool
from grader.result import Verdict
from grader.sandbox import Limits
from grader.source import Source, Submission, pack

_LONGEST_EXAMPLE_SECONDS = 60


def prepare(problem: Problem, settings: Settings) -> Problem:
    """The problem with its limits settled. Raises InputError and JudgeError."""
    by_id = dict(_limits_by_id(problem, settings))
    if by_id != problem.language_limits:
        problem = replace(problem, language_limits=by_id)
    if problem.suite:
        from grader.judge.suites import with_tests_listed

        return with_tests_listed(problem, settings)
    package = problem.package
    if package is None or not package.derives_time_limit:
        return problem
    limits = replace(problem.limits, cpu_seconds=_time_limit(problem, package, settings))
    return replace(problem, limits=limits, package=replace(package, derives_time_limit=False))


def admit(problem: Problem, source: Source, language: Language) -> None:
    """Raises CompileError for a submission that the problem's package rules out."""
    package, size = problem.package, sum(len(file.data) for file in source.files)
    if package and package.languages and language.id not in package.languages:
        raise CompileError(
            msg("this problem takes only {languages}", languages=", ".join(package.languages))
        )
    if package and package.code_kib and size > package.code_kib * 1024:
        raise CompileError(
            msg("this problem takes at most {kib} KiB of code", kib=package.code_kib)
        )


def timing_toolchains(problem: Problem, settings: Settings) -> list[tuple[Language, str]]:
    """What a derived time limit depends on: how each example is built and run on this machine."""
    if problem.package is None or not problem.package.derives_time_limit:
        return []
    found = {settings.languages.find(each.program.main.name) for each in problem.package.examples}
    toolchains = []
    for language in settings.languages:
        with contextlib.suppress(JudgeError):
            if language in found:
                toolchains.append((language, toolchain_version(language)))
    return toolchains


def missing_toolchain(source: Source, settings: Settings) -> str | None:
    """Why this machine cannot run the source."""
    if Tool(source).is_scripted:
        return None
    try:
        toolchain_version(settings.languages.of_source(source))
    except JudgeError as error:
        return str(error)
    return None


def as_submitted(example: Example) -> Source | Submission:
    """As a student would hand it in, unless the package says where it starts."""
    program = example.program
    if program.is_project:
        return program
    files = (program.main, *program.helpers)
    return pack(example.name.rpartition("/")[2], files) if program.helpers else program.main


def all_cases(toolbox: Toolbox) -> dict[str, BuiltCase]:
    groups = toolbox.problem.groups
    return {case.name: case for group in groups for case in build_cases(toolbox, group)}


def _limits_by_id(problem: Problem, settings: Settings) -> Iterator[tuple[str, Limits]]:
    for name, limits in problem.language_limits.items():
        place = problem.language_places.get(name, problem.id)
        yield settings.languages.named(name, place).id, limits


def _time_limit(problem: Problem, package: Package, settings: Settings) -> float:
    """Measured once, so that all who are judged with these toolchains have the same limit."""
    key = cache.digest(problem.digest, timing_toolchains(problem, settings))
    if (seconds := cache.load("time-limits", key)) is None:
        notices.preparing(msg("the time limit of {problem}", problem=problem.id))
        with Toolbox(problem, Settings(settings.isolation, settings.languages)) as toolbox:
            times = [time for example in package.examples for time in _times(toolbox, example)]
        if not times:
            raise JudgeError(
                msg(
                    "{problem}: no accepted submission runs and passes here, so the time limit "
                    "cannot be derived; set limits.time_limit in problem.yaml",
                    problem=problem.id,
                )
            )
        steps = math.ceil(max(times) * package.time_multiplier / package.time_resolution)
        # Another worker may have finished first, and judged with its figure already.
        seconds = cache.remember(
            "time-limits", key, lambda: round(max(steps, 1) * package.time_resolution, 6)
        )
    return float(seconds)


def _times(toolbox: Toolbox, example: Example) -> list[float]:
    """CPU seconds on the cases where it must not be too slow."""
    names = {name for each in example.expectations if each.sets_time_limit for name in each.cases}
    program = example.program
    if not names or missing_toolchain(program.main, toolbox.settings):
        return []
    built = [case for name, case in all_cases(toolbox).items() if name in names]
    try:
        with open_session(toolbox, as_submitted(example)) as session:
            return _times_as_declared(session, example, built)
    except CompileError:  # `grader verify` reports it
        return []


def _times_as_declared(session: Session, example: Example, built: list[BuiltCase]) -> list[float]:
    """Empty for an accepted submission that fails, because it may have stopped early."""
    limits = replace(session.limits, cpu_seconds=_LONGEST_EXAMPLE_SECONDS)
    must_pass = example.name.startswith("accepted/")
    times = []
    for case in built:
        outcome = session.run_unscored(case, limits)
        if outcome.verdict is Verdict.TLE or (must_pass and outcome.verdict is not Verdict.AC):
            return []
        times.append(outcome.execution.run.cpu_ms / 1000)
    return times
