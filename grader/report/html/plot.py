"""Where each point of the plot of time against size goes."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from grader.report.html.drawing import Point, Spot
from grader.report.view import units
from grader.result.feedback import Timing

_LEFT, _RIGHT, _TOP, _BOTTOM = 58, 388, 34, 194
_SHORTEST_MS = 0.1
_TICK_SPACING = 28


@dataclass(frozen=True)
class Plot:
    """Time, on a scale of powers of ten, against size."""

    yours: list[Point]
    stopped: list[Point]
    reference: list[Point]
    sizes: list[Spot]
    times: list[Spot]
    right: int = _RIGHT


def plot_growth(growth: Sequence[Timing]) -> Plot:
    times = [ms for t in growth for ms in (t.time_ms, t.reference_ms) if ms is not None]
    low = math.floor(math.log10(max(min(times), _SHORTEST_MS)))
    high = max(math.ceil(math.log10(max(*times, _SHORTEST_MS))), low + 1)
    smallest, largest = min(t.size for t in growth), max(t.size for t in growth)

    def x(size: int) -> float:
        share = (size - smallest) / (largest - smallest) if largest > smallest else 0.5
        return round(_LEFT + 12 + share * (_RIGHT - _LEFT - 24), 1)

    def y(ms: float) -> float:
        share = (math.log10(max(ms, _SHORTEST_MS)) - low) / (high - low)
        return round(_BOTTOM - share * (_BOTTOM - _TOP), 1)

    sizes: list[Spot] = []
    for size in sorted(t.size for t in growth):
        if not sizes or x(size) - sizes[-1].x >= _TICK_SPACING:
            sizes.append(Spot(x(size), _BOTTOM + 16, str(size)))
    return Plot(
        yours=[(x(t.size), y(t.time_ms)) for t in growth if t.time_ms is not None],
        stopped=[(x(t.size), _TOP - 20) for t in growth if t.time_ms is None],
        reference=[(x(t.size), y(t.reference_ms)) for t in growth],
        sizes=sizes,
        times=[
            Spot(_LEFT, y(10.0**power), units.duration(10.0**power))
            for power in range(low, high + 1)
        ],
    )
