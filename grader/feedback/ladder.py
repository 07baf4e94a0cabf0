"""A problem's small inputs, and the reference's answers to them, each found once and cached."""

import sys
from collections.abc import Sequence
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
    probes: tuple[bytes, ...] = ()  # every failing submission is run on all of these
    rungs: tuple[bytes, ...] = ()  # smallest first, with the probes among them
    growth: tuple[tuple[int, bytes], ...] = ()
    size_label: str = ""


def size(stdin: bytes) -> tuple[int, bytes]:
    """The order in which inputs are smaller. Of two as long, lower case is the plainer."""
    return len(stdin), stdin.swapcase()


def ladder_inputs(toolbox: Toolbox) -> Sequence[bytes]:
    """Smallest first. Raises JudgeError for a faulty feedback.py or an invalid input."""
    rungs = load_ladder(toolbox).rungs
    for stdin in rungs:
        if trial_of(toolbox, stdin) is None:
            raise JudgeError(
                f"{toolbox.problem.id}: the feedback program's input {excerpt(stdin, 60)!r} "
                f"is invalid: {toolbox.why_invalid(stdin)}"
            )
    return rungs


def load_ladder(toolbox: Toolbox) -> Ladder:
    problem = toolbox.problem
    if problem.feedback is None or not problem.references:
        return Ladder()
    key = cache.digest(host_of(problem.feedback), sys.version, cache.code_version())
    return cache.remember("ladders", key, lambda: _build(toolbox))


def trial_of(toolbox: Toolbox, stdin: bytes) -> Trial | None:
    """None for an input that the validator rejects."""
    problem = toolbox.problem

    def solve() -> list[bytes]:
        return [] if toolbox.why_invalid(stdin) else [toolbox.solve(stdin).output]

    if len(stdin) > MAX_SHOWN_INPUT_BYTES:
        answers = solve()
    else:
        makers = (problem.references[0], problem.validators, problem.signature)
        answers = cache.remember(
            "answers", cache.digest(makers, stdin, cache.code_version()), solve
        )
    return Trial("small", stdin, answers[0], problem.checker, hidden=False) if answers else None


def _build(toolbox: Toolbox) -> Ladder:
    notices.preparing(f"the small inputs of {toolbox.problem.id}")
    inputs = ask_inputs(toolbox)
    rungs = tuple(sorted({*inputs.probes, *inputs.ladder}, key=size))
    if rungs and len(rungs[-1]) > MAX_SHOWN_INPUT_BYTES:
        raise JudgeError(
            f"{toolbox.problem.id}: the feedback program's input {excerpt(rungs[-1], 60)!r} "
            f"is over {MAX_SHOWN_INPUT_BYTES} bytes"
        )
    probes = tuple(sorted(set(inputs.probes), key=size)) or rungs[:_DEFAULT_PROBES]
    return Ladder(probes, rungs, tuple(inputs.growth), inputs.size_label)
