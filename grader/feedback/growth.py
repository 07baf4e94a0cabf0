"""Time against size, for a program that is right but too slow."""

from collections.abc import Sequence
from dataclasses import replace

from grader import cache
from grader.feedback.endings import OVER_A_LIMIT
from grader.feedback.inputs import Inputs, spread
from grader.judge import BuiltCase, Session, derived
from grader.locale import msg
from grader.result import Verdict
from grader.result.feedback import Timing
from grader.sandbox import Limits
from grader.values.signature import Call

_POINTS = 14
_STEP = 0.8  # each derived input has at most this share of the next one's elements

Series = Sequence[tuple[int, bytes]]  # sizes with their inputs, the smallest first


def derive_series(inputs: Inputs, stdin: bytes) -> tuple[str, Series]:
    """What to call the size, and inputs that lead up to a case on which a program is too slow."""
    signature = inputs.problem.declared
    if signature is None or not inputs.can_derive:
        return "", ()
    (name, args), *later = signature.read(stdin)
    if later or not args or not all(type(arg) is int for arg in args):
        key = cache.digest(inputs.problem.digest, stdin, cache.code_version())
        return msg("number of elements"), cache.remember("growth", key, lambda: _cut(inputs, stdin))
    largest = max(range(len(args)), key=lambda at: abs(args[at]))
    series = {}
    for step in range(1, _POINTS + 1):
        scaled = [-(-arg * step // _POINTS) for arg in args]
        series[abs(scaled[largest])] = signature.write([Call(name, scaled)])
    label = signature.function(name).args[largest][0]
    return label, [(size, each) for size, each in series.items() if inputs.case(each)]


def _cut(inputs: Inputs, stdin: bytes) -> Series:
    def elements(each: bytes) -> int:
        return derived.input_size(inputs.problem.declared, each)[0]

    series = [(elements(stdin), stdin)]
    while len(series) < 2 * _POINTS:
        size, last = series[-1]
        cuts = sorted(((elements(each), each) for each in inputs.smaller(last)), reverse=True)
        cut = next((c for c in cuts if 0 < c[0] <= _STEP * size and inputs.case(c[1])), None)
        if cut is None:
            break
        series.append(cut)
    return spread(series, _POINTS)[::-1]


def measure_growth(session: Session, series: Series, short: Limits) -> tuple[Timing, ...]:
    """Up to the first size at which the program is stopped."""
    toolbox = session.toolbox
    seconds = min(session.limits.cpu_seconds, 2 * short.cpu_seconds)
    limits = replace(session.limits, cpu_seconds=seconds)
    timings = []
    for size, stdin in series:
        reference = toolbox.solve(stdin)
        checker = toolbox.problem.checker_for(stdin)
        case = BuiltCase("growth", stdin, reference.output, checker, hidden=True)
        outcome = session.run_unscored(case, limits)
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
