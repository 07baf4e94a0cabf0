"""A place where a submission breaks a rule."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Violation:
    rule: str  # the name or the construct, as the rule has it
    file: str
    line: int  # for something required that is missing, where the function starts
    message: str = ""
    penalty: float | None = None  # in percent, taken once for the rule. None: no points
    place: str = ""  # in words; in a notebook it names the cell, and `line` counts through all
