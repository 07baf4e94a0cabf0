"""Building a group's cases: inputs from the generator, expected output from the reference."""

import sys
from dataclasses import dataclass

from grader import cache, notices
from grader.errors import JudgeError
from grader.judge.toolbox import Toolbox
from grader.problem import Case, Checker, Group, Problem


@dataclass(frozen=True)
class Trial:
    """A case that is ready to run."""

    name: str
    stdin: bytes
    expected: bytes
    checker: Checker
    hidden: bool


def build_trials(toolbox: Toolbox, group: Group) -> tuple[Trial, ...]:
    problem = toolbox.problem

    def build() -> list[tuple[bytes, bytes]]:
        return [_build_case(toolbox, case) for case in group.cases]

    def announce_and_build() -> list[tuple[bytes, bytes]]:
        if toolbox.settings.own_input is None:
            notices.preparing(f"the cases of {problem.id}")
        return build()

    if any(case.stdin is None or _needs_reference(problem, case) for case in group.cases):
        makers = (problem.references[:1], problem.generator, problem.seed, problem.signature)
        # Python's version too: what `random` gives for a seed may change with it.
        key = cache.digest(makers, group.cases, problem.checker, sys.version, cache.code_version())
        built = cache.remember("cases", key, announce_and_build)
    else:
        built = build()
    return tuple(
        Trial(case.name, stdin, expected, case.checker or problem.checker, not group.is_sample)
        for case, (stdin, expected) in zip(group.cases, built, strict=True)
    )


def _needs_reference(problem: Problem, case: Case) -> bool:
    """To give the answer, or to confirm it. A package's answers need not even be valid output."""
    return case.stdout is None or bool(problem.references and problem.package is None)


def _generate(toolbox: Toolbox, case: Case) -> bytes:
    problem = toolbox.problem
    try:
        stdin = toolbox.generate(case)
    except JudgeError as error:
        raise JudgeError(f"{error} (case {case.name})") from None
    # The author has not seen what a secret seed gives. The reason could quote the input.
    if problem.seed and toolbox.why_invalid(stdin, case):
        raise JudgeError(
            f"{problem.id}: under this course's seed, the generator makes an invalid input "
            f"for case {case.name}"
        )
    return stdin


def _build_case(toolbox: Toolbox, case: Case) -> tuple[bytes, bytes]:
    problem = toolbox.problem
    stdin = _generate(toolbox, case) if case.stdin is None else case.stdin
    if not _needs_reference(problem, case):
        assert case.stdout is not None
        return stdin, case.stdout
    try:
        answer = toolbox.solve(stdin).output
    except JudgeError as error:
        raise JudgeError(f"{error} (case {case.name})") from None
    if case.stdout is None:
        return stdin, answer
    checker = case.checker or problem.checker
    if mismatch := toolbox.check(checker, stdin, case.stdout, answer, hidden=True):
        raise JudgeError(
            f"{problem.id}: the reference {problem.references[0].name} disagrees with the stdout "
            f"of case {case.name}: {mismatch.summary}"
        )
    return stdin, case.stdout
