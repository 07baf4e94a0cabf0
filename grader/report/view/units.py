"""Numbers as people read them."""

from grader.result import points


def duration(ms: float) -> str:
    if ms >= 1000:
        return f"{round(ms / 1000, 2):g} s"
    return f"{ms:.0f} ms" if ms >= 10 else f"{round(ms, 1):g} ms"


def memory(kib: int) -> str:
    mib = kib / 1024
    return f"{mib:.0f} MiB" if mib >= 100 else f"{round(mib, 1):g} MiB"


def score(value: float | None) -> str:
    """A score that is not known never looks like a zero."""
    return "?" if value is None else str(points(value))


def percent(part: float, whole: float) -> float:
    """Between 0 and 100, for the length of a bar."""
    return round(min(max(100 * part / whole, 0), 100), 1) if whole else 0
