"""The parts that a result is shown in. A renderer has one layout for each kind of block."""

from dataclasses import dataclass
from typing import NamedTuple

from grader.report.view.difference import NOTHING, Line
from grader.report.view.fault import FaultyLines
from grader.result import Verdict
from grader.result.feedback import Picture, Timing


class Points(NamedTuple):
    score: float | None  # None while it is unknown or held back
    most: float


class Entry(NamedTuple):
    title: str
    text: str
    stressed: bool = False


class Row(NamedTuple):
    cells: tuple[str | Verdict | Points, ...]
    note: str = ""


class Table(NamedTuple):
    header: tuple[str, ...]
    rows: tuple[Row, ...]
    text_columns: int = 2  # the others hold numbers


class Gauge(NamedTuple):
    name: str
    reading: str
    percent: float
    exceeded: bool


class Pane(NamedTuple):
    title: str
    lines: tuple[Line, ...]
    copyable: str = ""  # the whole text, where the reader may want to copy it
    wide: bool = False  # a call, which has a row to itself
    empty: str = NOTHING  # stands for no lines


class Growth(NamedTuple):
    title: str
    timings: tuple[Timing, ...]
    table: Table


@dataclass(frozen=True)
class Remark:
    text: str
    warning: bool = False


@dataclass(frozen=True)
class Quotation:
    """What a compiler or the student's program wrote."""

    title: str
    text: str


@dataclass(frozen=True)
class Measures:
    groups: Table | None
    gauges: tuple[Gauge, ...]


@dataclass(frozen=True)
class Comparison:
    """One run: its input, the expected output and the actual output."""

    title: str
    panes: tuple[Pane, ...]
    stderr: Quotation | None = None
    verdict: Verdict | None = None
    minor: bool = False  # another block shows the fault better, so a page folds this one


@dataclass(frozen=True)
class Explanation:
    entries: tuple[Entry, ...]
    pictures: tuple[Picture, ...]
    growth: Growth | None


@dataclass(frozen=True)
class Replay:
    title: str
    instruction: str  # to save the input
    save_command: str | None  # does the same, for a reader who has no button to copy it with
    command: str


Block = Remark | Quotation | Measures | Comparison | Explanation | FaultyLines | Replay
