"""What a person made of one exercise, beside its automatic points."""

from dataclasses import dataclass
from enum import StrEnum

from grader.locale import msg


@dataclass(frozen=True)
class RubricItem:
    id: str
    points: float  # below 0 for a deduction
    text: str


@dataclass(frozen=True)
class LineComment:
    file: str  # a path in a project; empty for a lone file
    line: int  # from 1
    text: str


@dataclass(frozen=True, kw_only=True)
class Mark:
    """It names the rubric's items, so a change to one reaches everyone who has it."""

    problem: str
    sha256: str = ""  # of the work that was marked, or the start of it; empty: whichever counts
    submission: int | None = None  # that work's id on the web judge
    items: tuple[str, ...] = ()
    adjustment: float = 0
    comment: str = ""
    lines: tuple[LineComment, ...] = ()


class MarkState(StrEnum):
    MARKED = "marked"
    UNMARKED = "unmarked"
    RESUBMITTED = "resubmitted"  # the mark is of other work than now counts
    OUTDATED = "outdated"  # the mark has an item that the rubric has lost

    @property
    def words(self) -> str:
        return {
            MarkState.MARKED: msg("Marked"),
            MarkState.UNMARKED: msg("Not marked yet"),
            MarkState.RESUBMITTED: msg("Resubmitted after marking"),
            MarkState.OUTDATED: msg("Marked with an item that is gone"),
        }[self]


@dataclass(frozen=True, kw_only=True)
class HandScore:
    state: MarkState
    score: float | None  # before lateness; None unless it is marked
    max_score: float
    start: float  # the score before any item
    sha256: str  # of the work that counts
    submission: int | None = None  # that work's id on the web judge
    mark: Mark | None = None  # in any state but `marked`, not one for the student to see
    items: tuple[RubricItem, ...] = ()  # those that were applied
