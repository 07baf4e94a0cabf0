"""What follows from a problem's types and constraints: its cases, small inputs and smaller ones."""

import contextlib
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, TypeVar

from grader import cache, notices
from grader.errors import JudgeError
from grader.judge.toolbox import Toolbox
from grader.locale import msg, plural
from grader.problem import Case, Problem
from grader.text import excerpt
from grader.values.signature import Signature

if TYPE_CHECKING:
    from grader.judge.solving import Answers, Solver

T = TypeVar("T")
_SEARCH_STEPS = 30_000
_NEAR_ROUNDS, _NEAR_INPUTS = 2, 150
_MOST_NEAR_ROUNDS = 6  # while too few inputs have another answer than the usual one
_SUPPLIED_INPUTS = 60
_FRESH_INPUTS = 120


def small_inputs(toolbox: Toolbox, function: str = "") -> Sequence[bytes]:
    """Valid inputs that the reference answers, smallest first. None where no types are declared.

    `function` is one of several in a file; by default, the first.
    """
    problem = toolbox.problem
    if problem.declared is None or not problem.references:
        return ()

    def make() -> list[bytes]:
        kept = _small(toolbox, function, "").kept
        quick = [each for each in kept if each.steps <= _SEARCH_STEPS] or kept
        inputs = [each.input.stdin for each in quick]
        return sorted(inputs, key=lambda stdin: input_size(problem.declared, stdin))

    return _once(problem, ("search", function), make)


def fresh_inputs(toolbox: Toolbox, function: str = "") -> list[tuple[bytes, bytes]]:
    """Small inputs from a seed of their own, each with its answer, to try a supposed fix on."""
    from grader.judge import solving

    problem, name = toolbox.problem, _name(toolbox.problem, function)

    def make() -> list[tuple[bytes, bytes]]:
        from grader.values.inputs.size import Candidate

        solver = solving.Solver(toolbox)
        if _is_supplied(problem):
            _add_supplied(toolbox, solver, name, "fresh")
        else:
            constants = solving.constants_in(problem.references[0])
            found = toolbox.ask("small", name, constants, "fresh", False)
            some = found[:: len(found) // _FRESH_INPUTS or 1]
            solver.add(Candidate(kind, text.encode(), *sizes) for kind, text, *sizes in some)
        return [(a.input.stdin, a.output) for a in solver.answers.kept if a.steps <= _SEARCH_STEPS]

    return _once(problem, ("fresh", name), make)


def smaller_inputs(toolbox: Toolbox, stdin: bytes) -> list[bytes]:
    """Inputs that meet the constraints and are smaller by `input_size`, the most promising first.

    The reference or a validator program may still refuse one.
    """
    signature = toolbox.problem.declared
    if signature is None:
        return []
    try:
        signature.read(stdin)
    except ValueError:
        return []

    def make() -> list[bytes]:
        return [text.encode() for text in toolbox.ask("smaller", stdin)]

    if len(stdin) > 1000:
        return make()
    return cache.remember("smaller", cache.digest(signature, stdin, cache.code_version()), make)


def input_size(signature: Signature | None, stdin: bytes) -> tuple[int, int, bytes]:
    """The order in which inputs are smaller. It starts with the number of elements."""
    from grader.values.inputs.size import size_of

    with contextlib.suppress(ValueError):
        if signature:
            return *size_of(signature.read(stdin)), stdin
    return len(stdin.split()), len(stdin), stdin.swapcase()


def left_out(toolbox: Toolbox) -> list[str]:
    """For the author: warnings of valid inputs that the reference could not answer."""
    problem = toolbox.problem
    lines: list[str] = []
    for function in dict.fromkeys(case.auto for case in problem.cases if case.auto is not None):
        both = _small(toolbox, function, problem.seed), _large(toolbox, function)
        if crashed := sorted({stdin for answers in both for stdin in answers.crashed}):
            lines.append(
                plural(
                    "the reference crashes on {n} valid input, such as {input}",
                    "the reference crashes on {n} valid inputs, such as {input}",
                    len(crashed),
                    input=_shortest(crashed),
                )
            )
        if misfits := sorted({stdin for answers in both for stdin in answers.misfits}):
            lines.append(
                plural(
                    "the reference's answer does not fit its type on {n} input, such as {input}",
                    "the reference's answer does not fit its type on {n} inputs, such as {input}",
                    len(misfits),
                    input=_shortest(misfits),
                )
            )
        if slow := [stdin for answers in both for stdin in answers.timed_out]:
            lines.append(
                msg(
                    "the reference is too slow on inputs that the constraints allow, such as "
                    "{input}; tighten them, or a faster machine may generate other cases",
                    input=_shortest(slow),
                )
            )
    return lines


def _shortest(inputs: Sequence[bytes]) -> str:
    return " / ".join(excerpt(min(inputs, key=len), 80).splitlines())


def generated(toolbox: Toolbox, case: Case) -> list[tuple[bytes, bytes]]:
    """The inputs and answers that an `auto` case stands for."""
    from grader.judge import selection

    problem, function = toolbox.problem, case.auto or ""
    is_class = bool(problem.signature and problem.signature.is_class)
    groups = problem.groups
    peers = [c for g in groups if not g.is_sample for c in g.cases if c.auto == case.auto]
    shown = selection.samples(_small(toolbox, function, "").kept, is_class)
    chosen = shown
    if case in peers:
        answers = _small(toolbox, function, problem.seed).kept + _large(toolbox, function).kept
        public = [each.input.stdin for each in shown]
        unseen = [each for each in answers if each.input.stdin not in public]
        chosen = selection.hidden(unseen if len(unseen) >= 10 else answers)
        start, end = (
            at * len(chosen) // len(peers) for at in (peers.index(case), peers.index(case) + 1)
        )
        chosen = chosen[start : max(end, start + 1)]
    return [(each.input.stdin, each.output) for each in chosen]


def makers(problem: Problem) -> tuple[object, ...]:
    """All that generated cases depend on, apart from the course's seed."""
    asked = [
        (g.is_sample, c.name, c.auto) for g in problem.groups for c in g.cases if c.auto is not None
    ]
    limits = problem.limits, problem.language_limits
    tools = problem.references[:1], problem.validators, _is_supplied(problem) and problem.generator
    return problem.declared, tools, limits, asked, cache.code_version()


def _once(problem: Problem, what: tuple[str, ...], make: Callable[[], T]) -> T:
    return cache.remember_once("derived", cache.digest(makers(problem), what), make)


def _is_supplied(problem: Problem) -> bool:
    """A generator that written cases call takes arguments which only they know."""
    asked = any(case.auto is not None for case in problem.cases)
    return bool(problem.generator and asked and not any(case.generate for case in problem.cases))


def _name(problem: Problem, function: str) -> str:
    return function or (problem.declared.name if problem.declared else "")


def _small(toolbox: Toolbox, function: str, seed: str) -> "Answers":
    from grader.judge import selection, solving

    problem = toolbox.problem
    function = _name(problem, function)
    is_graded = any(
        c.auto is not None and _name(problem, c.auto) == function for c in problem.cases
    )

    def make() -> "Answers":
        notices.preparing(
            msg("the cases of {problem}", problem=problem.id)
            if is_graded
            else msg("the small inputs of {problem}", problem=problem.id)
        )
        solver = solving.Solver(toolbox)
        if _is_supplied(problem):
            _add_supplied(toolbox, solver, function, seed)
        else:
            constants = solving.constants_in(problem.references[0])
            _add(toolbox, solver, "small", function, constants, seed, is_graded)
            for round in range(_MOST_NEAR_ROUNDS if is_graded else _NEAR_ROUNDS):
                if round >= _NEAR_ROUNDS and not selection.is_lopsided(solver.answers.kept):
                    break
                if rare := [each.input.stdin for each in selection.rare(solver.answers.kept)]:
                    own = f"{seed} {round}"
                    _add(toolbox, solver, "near", function, constants, own, rare, _NEAR_INPUTS)
        if is_graded and not solver.answers.kept:
            raise solver.nothing_answered()
        if is_graded and len(solver.answers.crashed) > 2 * len(solver.answers.kept):
            notices.warn(
                msg(
                    "{problem}: the reference crashes on most inputs, such as {input}, so the "
                    "cases may be too easy; check what the problem says of its input",
                    problem=problem.id,
                    input=_shortest(solver.answers.crashed),
                )
            )
        return solver.answers

    return _once(problem, ("small", function, seed), make)


def _large(toolbox: Toolbox, function: str) -> "Answers":
    from grader.judge import selection, solving

    problem = toolbox.problem
    function = _name(problem, function)

    def make() -> "Answers":
        if _is_supplied(problem):
            return solving.Answers()
        notices.preparing(msg("the large cases of {problem}", problem=problem.id))
        solver = solving.Solver(toolbox)
        asked = function, solving.constants_in(problem.references[0]), problem.seed
        _add(toolbox, solver, "medium", *asked)
        for size in (1000, 10_000, 100_000):
            # Larger ones are not made once the constraints or the reference have set a limit.
            largest = max((each.input.elements for each in solver.answers.kept), default=0)
            if size == 1000 or largest >= size // 40:
                _add(toolbox, solver, "large", *asked, size)
        if not (problem.declared and problem.declared.is_class):
            _add(toolbox, solver, "shaped", function, problem.seed)
            known = _small(toolbox, function, problem.seed).kept + solver.answers.kept
            if rare := [each.input.stdin for each in selection.worth_missing(known)]:
                _add(toolbox, solver, "misses", function, problem.seed, rare)
        return solver.answers

    return _once(problem, ("large", function, problem.seed), make)


def _add(toolbox: Toolbox, solver: "Solver", question: str, *arguments: object) -> None:
    from grader.values.inputs.size import Candidate

    found = toolbox.ask(question, *arguments)
    solver.add(Candidate(kind, text.encode(), *sizes) for kind, text, *sizes in found)


def _add_supplied(toolbox: Toolbox, solver: "Solver", function: str, seed: str) -> None:
    """The author's generator makes the inputs, each from a seed alone."""
    from grader.values.inputs.size import candidate

    signature = toolbox.problem.declared
    assert signature
    count = _SUPPLIED_INPUTS * (1 if signature.is_class else len(signature.functions))
    made = [toolbox.generate(Case(f"auto-{at}"), seed=seed) for at in range(count)]
    reasons = toolbox.why_each_invalid(made)
    if all(reasons):
        raise JudgeError(
            msg(
                "{problem}: the generator makes no valid input: {why}",
                problem=toolbox.problem.id,
                why=reasons[0],
            )
        )
    for stdin in (stdin for stdin, why in zip(made, reasons, strict=True) if not why):
        if (calls := signature.read(stdin))[0].name == function:
            solver.add(
                [
                    candidate(
                        "supplied", stdin if signature.layout else signature.write(calls), calls
                    )
                ]
            )
