"""Where a program goes wrong."""

from dataclasses import dataclass
from enum import StrEnum


class Evidence(StrEnum):
    EDIT = "edit"  # changing these lines passes every case
    CRASH = "crash"  # the exception, the sanitizer's finding or the endless loop is there
    TRACE = "trace"  # the run shows it


@dataclass(frozen=True)
class Fault:
    file: str  # as the student named it
    lines: tuple[int, ...]  # from 1; where a line is missing, the one that it would follow
    evidence: Evidence
    hint: str  # asks about the lines, and does not give the fix away
    fixed_source: str | None = None  # of `file`; only with `edit`
    kind: str = ""  # what the hint asks about, such as "comparison" or "undo"
    # The student's own text of `lines` and of their neighbors, each with its number.
    excerpt: tuple[tuple[int, str], ...] = ()
    diff: str | None = None  # from the file to `fixed_source`, and hidden whenever that is
