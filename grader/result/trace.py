"""A submission's own calls on one input that may be shown."""

from dataclasses import dataclass
from enum import StrEnum


class Tracing(StrEnum):
    """Which submissions get a trace with their explanation."""

    FAILING = "failing"  # a short one
    ALL = "all"  # a short one, for an accepted submission too
    LONG = "long"  # for any submission, as `grader trace` shows it


@dataclass(frozen=True)
class Trace:
    input: str
    call: str | None  # in the submission's language
    # A result is stored and a trace seldom read, so it is packed. See `tracing.record`.
    record: str
    reference_calls: int | None = None  # on the same input, where they were counted
    is_slow: bool = False
