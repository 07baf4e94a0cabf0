"""A result's time and memory against their limits."""

from dataclasses import dataclass

from grader.report import units
from grader.report.words import Words
from grader.result import Result, Verdict


@dataclass(frozen=True)
class Gauge:
    name: str
    reading: str
    percent: float
    exceeded: bool


def gauges(result: Result, _: Words) -> list[Gauge]:
    def gauge(name: str, used: str, limit: str, percent: float, exceeded: bool) -> Gauge:
        # A run is stopped soon after a limit, so its figure says little of what it needed.
        if exceeded:
            return Gauge(name, _("over the limit of {limit}", limit=limit), 100, exceeded)
        return Gauge(name, _("{used} of {limit}", used=used, limit=limit), percent, exceeded)

    return [
        gauge(
            _("Time"),
            units.duration(result.time_ms),
            units.duration(result.time_limit_ms),
            units.percent(result.time_ms, result.time_limit_ms),
            result.time_ms > result.time_limit_ms,
        ),
        gauge(
            _("Memory"),
            units.memory(result.memory_kib),
            units.memory(result.memory_limit_kib),
            units.percent(result.memory_kib, result.memory_limit_kib),
            any(group.verdict is Verdict.MLE for group in result.groups),
        ),
    ]
