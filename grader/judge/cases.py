"""Building a group's cases: written or generated inputs, and the reference's answers."""

import itertools
import sys
from dataclasses import dataclass

from grader import cache, notices
from grader.errors import InputError, JudgeError
from grader.files import MIB
from grader.judge import derived
from grader.judge.toolbox import Toolbox
from grader.locale import msg
from grader.problem import Case, Checker, Group, Problem


@dataclass(frozen=True)
class BuiltCase:
    """A case that is ready to run."""

    name: str
    stdin: bytes
    expected: bytes
    checker: Checker
    hidden: bool


_MOST_KEPT_BYTES = 64 * MIB
_CASE_BYTES = 300  # beside its input and its answer
_kept: dict[tuple[str, str], tuple[tuple[BuiltCase, ...], int]] | None = None


def keep_in_memory() -> None:
    """From now on. For a worker, which judges the same few problems again and again."""
    global _kept
    _kept = _kept or {}


def build_cases(toolbox: Toolbox, group: Group) -> tuple[BuiltCase, ...]:
    """Raises InputError for a faulty constraint, and for a written case that breaks one."""
    if _kept is None or group not in toolbox.problem.groups:  # as a student's own input is not
        return _load_or_build(toolbox, group)
    key = toolbox.problem.digest, group.name
    if (kept := _kept.get(key)) is None:
        cases = _load_or_build(toolbox, group)
        kept = cases, sum(len(case.stdin) + len(case.expected) + _CASE_BYTES for case in cases)
        if sum(size for _, size in [kept, *_kept.values()]) > _MOST_KEPT_BYTES:
            _kept.clear()
        if kept[1] <= _MOST_KEPT_BYTES:
            _kept[key] = kept
    return kept[0]


def _load_or_build(toolbox: Toolbox, group: Group) -> tuple[BuiltCase, ...]:
    problem = toolbox.problem
    is_slow = any(case.stdin is None or _needs_reference(problem, case) for case in group.cases)

    def build() -> list[tuple[Case, bytes, bytes]]:
        if is_slow and toolbox.settings.own_input is None:
            notices.preparing(msg("the cases of {problem}", problem=problem.id))
        return _build_group(toolbox, group)

    if is_slow or problem.has_constraints:
        makers = (derived.makers(problem), problem.generator, problem.seed, group.is_sample)
        # Python's version too: what `random` gives an author's generator may change with it.
        key = cache.digest(makers, group.cases, problem.checker, problem.checkers, sys.version)
        built = cache.remember_once("cases", key, build)
    else:
        built = build()
    return tuple(
        BuiltCase(
            case.name,
            stdin,
            expected,
            case.checker or problem.checker_for(stdin),
            not group.is_sample,
        )
        for case, stdin, expected in built
    )


def _build_group(toolbox: Toolbox, group: Group) -> list[tuple[Case, bytes, bytes]]:
    """Of each case, only the name and the checker are kept."""
    problem = toolbox.problem
    inputs = {
        case.name: _generate(toolbox, case) if case.stdin is None else case.stdin
        for case in group.cases
        if case.auto is None
    }
    reasons = toolbox.why_each_invalid([*inputs.values()]) if problem.has_constraints else []
    for name, why in zip(inputs, reasons, strict=False):
        if why:
            raise InputError(
                msg(
                    "{problem}: case {case} is invalid: {why}",
                    problem=problem.id,
                    case=name,
                    why=why,
                )
            )
    built = []
    taken = {case.name for case in problem.cases}
    for case in group.cases:
        if case.auto is None:
            stdin = inputs[case.name]
            built.append(
                (Case(case.name, checker=case.checker), stdin, _answer(toolbox, case, stdin))
            )
            continue
        names = (name for n in itertools.count(1) if (name := f"{case.name}-{n}") not in taken)
        built += [(Case(next(names)), *pair) for pair in derived.generated(toolbox, case)]
    return built


def _needs_reference(problem: Problem, case: Case) -> bool:
    """The reference gives or confirms the answer, but an ICPC package's own is trusted."""
    if problem.interactor or problem.suite:
        return False
    return case.stdout is None or bool(problem.references and problem.package is None)


def _generate(toolbox: Toolbox, case: Case) -> bytes:
    problem = toolbox.problem
    try:
        stdin = toolbox.generate(case)
    except JudgeError as error:
        raise JudgeError(msg("{error} (case {case})", error=error, case=case.name)) from None
    # A secret seed gives inputs that the author never saw. The reason might quote one.
    if problem.seed and toolbox.why_invalid(stdin, case):
        raise JudgeError(
            msg(
                "{problem}: under this course's seed, the generator makes an invalid input "
                "for case {case}",
                problem=problem.id,
                case=case.name,
            )
        )
    return stdin


def _answer(toolbox: Toolbox, case: Case, stdin: bytes) -> bytes:
    problem = toolbox.problem
    if not _needs_reference(problem, case):
        return case.stdout or b""
    try:
        answer = toolbox.solve(stdin)
    except JudgeError as error:
        raise JudgeError(msg("{error} (case {case})", error=error, case=case.name)) from None
    if case.stdout is None:
        return answer.output
    checker = case.checker or problem.checker_for(stdin)
    if mismatch := toolbox.check(
        checker, stdin, case.stdout, answer.output, hidden=True, value=answer.value
    ):
        raise JudgeError(
            msg(
                "{problem}: the reference {file} disagrees with the stdout of case {case}: {why}",
                problem=problem.id,
                file=problem.references[0].name,
                case=case.name,
                why=mismatch.summary,
            )
        )
    return case.stdout
