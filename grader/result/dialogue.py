"""What a submission and an interactor said to each other."""

from dataclasses import dataclass
from enum import StrEnum


class Speaker(StrEnum):
    SUBMISSION = "submission"
    INTERACTOR = "interactor"


@dataclass(frozen=True)
class Turn:
    speaker: Speaker
    text: str  # one line


@dataclass(frozen=True)
class Dialogue:
    turns: tuple[Turn, ...]
    left_out: int = 0  # lines, from the middle of a long one
    left_out_after: int = 0  # how many turns come before that gap
