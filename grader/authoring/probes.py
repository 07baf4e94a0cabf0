"""Valid inputs beyond a problem's cases, on which a mutant may show that it differs."""

import json
import random
import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass

from grader import cache
from grader.authoring.bench import Bench
from grader.errors import JudgeError
from grader.feedback import ladder_inputs
from grader.judge import Trial
from grader.problem import Case, Tool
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
class Probe:
    trial: Trial
    case: str  # as YAML


def find_probes(bench: Bench) -> list[Probe]:
    """Smallest first. Seeded, though a made-up input near its time limit may come and go."""
    key = cache.digest(bench.problem.digest, sys.version, cache.code_version())
    return cache.remember("probes", key, lambda: _find(bench))


def can_vary(bench: Bench) -> bool:
    """Whether there are small cases to change, and a validator to say which changes are valid."""
    sizes = (len(trial.stdin) for trial in bench.trials.values())
    return bench.can_validate and min(sizes) <= MAX_SHOWN_INPUT_BYTES


def _find(bench: Bench) -> list[Probe]:
    rng = random.Random(0)
    known = [trial.stdin for trial in bench.trials.values()]
    ladder = ladder_inputs(bench.toolbox)
    sure = [*(Case("small", stdin) for stdin in ladder), *_reseeded(bench)]
    probes = bench.map(lambda case: _probe(bench, case, trusted=True), sure)
    if bench.can_validate:
        small = [stdin for stdin in (*known, *ladder) if len(stdin) <= MAX_SHOWN_INPUT_BYTES]
        edited = {_edited(rng, rng.choice(small), bench) for _ in range(_EDITED if small else 0)}
        guesses = [*_shrunk(bench, rng), *(Case("edited", x) for x in sorted(edited - {*small}))]
        probes += bench.map(lambda case: _probe(bench, case, trusted=False), guesses)
    # A program that fails only cases that are worth nothing still gets all the points.
    probes += [
        Probe(bench.trials[case.name], _as_yaml(case, bench.trials[case.name].stdin))
        for case in bench.problem.cases
        if case.stdin is not None and len(case.stdin) <= MAX_SHOWN_INPUT_BYTES
    ]
    graded = {trial.stdin for trial in bench.graded}
    by_input = {p.trial.stdin: p for p in probes if p and p.trial.stdin not in graded}
    return [by_input[stdin] for stdin in sorted(by_input, key=lambda stdin: (len(stdin), stdin))]


def _probe(bench: Bench, case: Case, *, trusted: bool) -> Probe | None:
    """Raises JudgeError where the problem's programs fail on an input of its own making."""
    toolbox, problem = bench.toolbox, bench.problem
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
            raise JudgeError(f"{error} (on {_as_yaml(case, case.stdin)})") from None
        return None
    if not trusted and len(expected) > _MAX_QUICK_ANSWER_BYTES:
        return None
    return Probe(Trial(case.name, stdin, expected, problem.checker, False), _as_yaml(case, stdin))


def _as_yaml(case: Case, stdin: bytes | None) -> str:
    if stdin is None or (case.stdin is None and len(stdin) > MAX_SHOWN_INPUT_BYTES):
        # The name is part of the generator's seed.
        return f"- {{name: {case.name}, generate: {json.dumps(' '.join(case.generate))}}}"
    return f"- {{stdin: {json.dumps(stdin.decode(errors='replace'), ensure_ascii=False)}}}"


def _generated(bench: Bench) -> list[Case]:
    return [case for case in bench.problem.cases if case.stdin is None]


def _reseeded(bench: Bench) -> Iterator[Case]:
    cases = _generated(bench)
    if bench.problem.generator and not cases:
        yield from (Case(f"random-{number}") for number in range(_RESEEDED))
    for case in cases:
        trial = bench.trials[case.name]
        size = len(trial.stdin) + len(trial.expected) + 1
        for number in range(max(1, min(_RESEEDED // len(cases), _RESEEDED_BYTES // size))):
            yield Case(f"{case.name[:70]}.{number + 1}", generate=case.generate)


def _shrunk(bench: Bench, rng: random.Random) -> Iterator[Case]:
    """The generator's cases, with their larger numbers made small."""
    cases = _generated(bench)
    for number in range(_SHRUNK if cases else 0):
        case = cases[number % len(cases)]
        args = tuple(
            str(rng.randint(1, 6)) if arg.isdecimal() and len(arg) > 1 else arg
            for arg in case.generate
        )
        if args != case.generate:
            yield Case(f"{case.name[:70]}.small-{number + 1}", generate=args)


def _edited(rng: random.Random, stdin: bytes, bench: Bench) -> bytes:
    """With a few numbers or characters changed. A bound in the reference is a likely number."""
    constants = _NUMBER.findall(bench.problem.references[0].data)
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
