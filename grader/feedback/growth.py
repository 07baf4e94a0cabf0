"""Time against size, for a program that is right but too slow."""

from collections.abc import Sequence
from dataclasses import replace

from grader.feedback.endings import OVER_A_LIMIT
from grader.judge import Session, Trial
from grader.result import Verdict
from grader.result.feedback import Timing
from grader.sandbox import Limits


def measure_growth(
    session: Session, series: Sequence[tuple[int, bytes]], short: Limits
) -> tuple[Timing, ...]:
    """Up to the first size at which the program is stopped."""
    toolbox = session.toolbox
    seconds = min(session.limits.cpu_seconds, 2 * short.cpu_seconds)
    limits = replace(session.limits, cpu_seconds=seconds)
    timings = []
    for size, stdin in series:
        reference = toolbox.solve(stdin)
        trial = Trial("growth", stdin, reference.output, toolbox.problem.checker, hidden=True)
        outcome = session.probe(trial, limits)
        if outcome.verdict not in (Verdict.AC, *OVER_A_LIMIT):
            break
        finished = outcome.verdict is Verdict.AC
        time_ms = round(outcome.execution.run.cpu_ms, 1) if finished else None
        timings.append(Timing(size, time_ms, round(reference.run.cpu_ms, 1)))
        if not finished:
            break
    return tuple(timings)


def outgrows(timings: Sequence[Timing]) -> bool:
    """Did its time climb before it was stopped? An endless loop is quick until it hangs."""
    finished = [timing.time_ms for timing in timings if timing.time_ms is not None]
    return 0 < len(finished) < len(timings) and finished[-1] > finished[0] + 10
