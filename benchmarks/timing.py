"""Timing several things side by side, so that a noisy moment hurts them alike."""

import statistics
import time
from collections.abc import Callable


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def medians(rounds: int, **works: Callable[[], object]) -> dict[str, float]:
    """The median seconds of each, over rounds in which they take turns."""
    readings: dict[str, list[float]] = {name: [] for name in works}
    for _ in range(rounds):
        for name, work in works.items():
            readings[name].append(seconds(work))
    return {name: statistics.median(values) for name, values in readings.items()}
