"""Valid inputs beyond a problem's cases, on which a mutant may show that it differs."""

import json
import random
import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass

from grader import cache
from grader.authoring.runner import Runner
from grader.errors import JudgeError
from grader.feedback import small_inputs
from grader.judge import BuiltCase
from grader.locale import msg
from grader.problem import Case, Problem, Tool
from grader.result.feedback import MAX_SHOWN_INPUT_BYTES
from grader.sandbox import Limits

_RESEEDED = 100  # shared among the generated cases
_RESEEDED_BYTES = 200_000  # of input and answer, for one generated case
_SHRUNK = 40
_EDITED = 300
# Made-up inputs may be valid and yet far too hard, or send a generator round in circles.
_QUICK = Limits(cpu_seconds=0.2, output_mib=1)
_MAX_QUICK_ANSWER_BYTES = 20_000
_NUMBER = re.compile(rb"(?<![\w.])-?\d{1,18}(?![\w.])")


@dataclass(frozen=True)
class ExtraInput:
    built: BuiltCase
    yaml: str  # the line to paste among a group's cases


def find_extra_inputs(runner: Runner) -> list[ExtraInput]:
    """Smallest first. Seeded, though a made-up input near its time limit may come and go."""
    key = cache.digest(runner.problem.digest, sys.version, cache.code_version())
    return cache.remember("extras", key, lambda: _find(runner))


def can_vary(runner: Runner) -> bool:
    """Whether there are small cases to change, and a validator to say which changes are valid."""
    sizes = (len(built.stdin) for built in runner.cases.values())
    return runner.can_validate and min(sizes) <= MAX_SHOWN_INPUT_BYTES


def _find(runner: Runner) -> list[ExtraInput]:
    rng = random.Random(0)
    known = [built.stdin for built in runner.cases.values()]
    given = small_inputs(runner.toolbox)
    trusted = [*(Case("small", stdin) for stdin in given), *_reseeded(runner)]
    extras = runner.map(lambda case: _answered(runner, case, trusted=True), trusted)
    # Constraints have given small inputs already, and better ones than editing would.
    if runner.can_validate and not (runner.problem.has_constraints and given):
        small = [stdin for stdin in (*known, *given) if len(stdin) <= MAX_SHOWN_INPUT_BYTES]
        edited = {_edited(rng, rng.choice(small), runner) for _ in range(_EDITED if small else 0)}
        guesses = [*_shrunk(runner, rng), *(Case("edited", x) for x in sorted(edited - {*small}))]
        extras += runner.map(lambda case: _answered(runner, case, trusted=False), guesses)
    # A program that fails only cases that are worth nothing still gets all the points.
    extras += [
        ExtraInput(
            runner.cases[case.name], _as_yaml(runner.problem, case, runner.cases[case.name].stdin)
        )
        for case in runner.problem.cases
        if case.stdin is not None and len(case.stdin) <= MAX_SHOWN_INPUT_BYTES
    ]
    graded = {built.stdin for built in runner.graded}
    by_input = {p.built.stdin: p for p in extras if p and p.built.stdin not in graded}
    return [by_input[stdin] for stdin in sorted(by_input, key=lambda stdin: (len(stdin), stdin))]


def _answered(runner: Runner, case: Case, *, trusted: bool) -> ExtraInput | None:
    """Raises JudgeError where the problem's programs fail on an input of its own making."""
    toolbox, problem = runner.toolbox, runner.problem
    try:
        if trusted:
            stdin = toolbox.generate(case) if case.stdin is None else case.stdin
            expected = toolbox.solve(stdin).output
        else:
            stdin = toolbox.generate(case, _QUICK) if case.stdin is None else case.stdin
            if toolbox.why_invalid(stdin):
                return None
            reference = Tool(problem.references[0])
            expected = toolbox.run(reference, "reference", stdin, limits=_QUICK).output
    except JudgeError as error:
        if trusted and (case.generate or case.stdin is not None):
            raise JudgeError(
                msg(
                    "{error} (on {case})",
                    error=error,
                    case=_as_yaml(runner.problem, case, case.stdin),
                )
            ) from None
        return None
    if not trusted and len(expected) > _MAX_QUICK_ANSWER_BYTES:
        return None
    return ExtraInput(
        BuiltCase(case.name, stdin, expected, problem.checker_for(stdin), False),
        _as_yaml(runner.problem, case, stdin),
    )


def _as_yaml(problem: Problem, case: Case, stdin: bytes | None) -> str:
    if stdin is None or (case.stdin is None and len(stdin) > MAX_SHOWN_INPUT_BYTES):
        # The name is part of the generator's seed.
        return f"- {{name: {case.name}, generate: {json.dumps(' '.join(case.generate))}}}"
    signature = problem.signature
    key, text = "stdin", stdin.decode(errors="replace")
    if signature and not signature.layout:
        key, text = "call", text.strip()
    return f"- {{{key}: {json.dumps(text, ensure_ascii=False)}}}"


def _has_auto(runner: Runner) -> bool:
    return any(case.auto is not None for case in runner.problem.cases)


def _reseeded(runner: Runner) -> Iterator[Case]:
    cases = runner.from_generator
    if runner.problem.generator and not (cases or _has_auto(runner)):
        yield from (Case(f"random-{number}") for number in range(_RESEEDED))
    for case in cases:
        built = runner.cases[case.name]
        size = len(built.stdin) + len(built.expected) + 1
        for number in range(max(1, min(_RESEEDED // len(cases), _RESEEDED_BYTES // size))):
            yield Case(f"{case.name[:70]}.{number + 1}", generate=case.generate)


def _shrunk(runner: Runner, rng: random.Random) -> Iterator[Case]:
    """The generator's cases, with their larger numbers made small."""
    cases = runner.from_generator
    for number in range(_SHRUNK if cases else 0):
        case = cases[number % len(cases)]
        args = tuple(
            str(rng.randint(1, 6)) if arg.isdecimal() and len(arg) > 1 else arg
            for arg in case.generate
        )
        if args != case.generate:
            yield Case(f"{case.name[:70]}.small-{number + 1}", generate=args)


def _edited(rng: random.Random, stdin: bytes, runner: Runner) -> bytes:
    """With a few numbers or characters changed. A bound in the reference is a likely number."""
    constants = _NUMBER.findall(runner.problem.references[0].data)
    for _ in range(rng.randint(1, 3)):
        numbers = list(_NUMBER.finditer(stdin))
        places = [found.start() for found in re.finditer(rb"[!-~]", stdin)]
        if numbers and rng.random() < 0.5:
            old = rng.choice(numbers)
            value, other = int(old[0]), int(rng.choice([*constants, rng.choice(numbers)[0]]))
            near = (value - 1, value + 1, -value, value * 2, 0, other - 1, other, other, other + 1)
            stdin = b"%s%d%s" % (stdin[: old.start()], rng.choice(near), stdin[old.end() :])
        elif places:
            to, origin = rng.choice(places), rng.choice(places)
            stdin = stdin[:to] + stdin[origin : origin + 1] + stdin[to + 1 :]
    return stdin
