"""The small inputs of a problem with the reference's answers, built once and cached."""

import sys
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from grader import cache, notices
from grader.errors import JudgeError
from grader.feedback.author import ask_inputs, host_of
from grader.judge import Toolbox, Trial
from grader.result.feedback import MAX_SHOWN_INPUT_BYTES
from grader.text import excerpt

_DEFAULT_PROBES = 12


@dataclass(frozen=True)
class Ladder:
    probes: tuple[Trial, ...] = ()  # every failing submission is run on all of these
    rungs: tuple[Trial, ...] = ()  # smallest first, with the probes among them
    growth: tuple[tuple[int, bytes], ...] = ()
    size_label: str = ""


def size(stdin: bytes) -> tuple[int, bytes]:
    """The order in which inputs are smaller."""
    return len(stdin), stdin


def ladder_inputs(toolbox: Toolbox) -> Sequence[bytes]:
    """Smallest first. Raises JudgeError for a faulty feedback.py or an invalid input."""
    return [rung.stdin for rung in load_ladder(toolbox).rungs]


def load_ladder(toolbox: Toolbox) -> Ladder:
    problem = toolbox.problem
    if problem.feedback is None or not problem.references:
        return Ladder()
    key = cache.digest(
        host_of(problem.feedback),
        (problem.references[0], problem.validators, problem.signature, problem.checker),
        sys.version,
        cache.code_version(),
    )
    return cache.remember("ladders", key, lambda: _build(toolbox))


def solved(toolbox: Toolbox, stdin: bytes) -> Trial:
    return Trial("small", stdin, toolbox.solve(stdin).output, toolbox.problem.checker, hidden=False)


def _build(toolbox: Toolbox) -> Ladder:
    notices.preparing(f"the small inputs of {toolbox.problem.id}")
    inputs = ask_inputs(toolbox)
    texts = sorted({*inputs.probes, *inputs.ladder}, key=size)
    _check(toolbox, texts)
    rungs = tuple(solved(toolbox, stdin) for stdin in texts)
    probes = tuple(rung for rung in rungs if rung.stdin in inputs.probes)
    return Ladder(probes or rungs[:_DEFAULT_PROBES], rungs, tuple(inputs.growth), inputs.size_label)


def _check(toolbox: Toolbox, texts: Iterable[bytes]) -> None:
    for stdin in texts:
        too_long = len(stdin) > MAX_SHOWN_INPUT_BYTES
        why = (
            f"it is over {MAX_SHOWN_INPUT_BYTES} bytes" if too_long else toolbox.why_invalid(stdin)
        )
        if why:
            raise JudgeError(
                f"{toolbox.problem.id}: the feedback program's input {excerpt(stdin, 60)!r} "
                f"is invalid: {why}"
            )
