"""What a failing submission is told beyond its verdict."""

from dataclasses import dataclass
from typing import Literal

MAX_SHOWN_INPUT_BYTES = 400

Cell = tuple[int, int]  # row and column, from 0


@dataclass(frozen=True)
class Counterexample:
    input: str
    expected: str
    got: str
    stderr: str = ""
    message: str = ""  # what differs, or how the program ended


@dataclass(frozen=True)
class Mark:
    cell: Cell
    label: str = ""  # a step's number or an island's letter; cells of one label share a color
    bad: bool = False


@dataclass(frozen=True)
class Stroke:
    cells: tuple[Cell, ...]  # a line through their centers
    bad: bool = False


@dataclass(frozen=True)
class GridPicture:
    rows: tuple[str, ...]  # a character a cell
    marks: tuple[Mark, ...] = ()
    strokes: tuple[Stroke, ...] = ()
    caption: str = ""
    kind: Literal["grid"] = "grid"


@dataclass(frozen=True)
class GraphPicture:
    labels: tuple[str, ...]  # of the vertices 0, 1, ...; those of one label share a color
    edges: tuple[tuple[int, int], ...]
    bad_edges: tuple[tuple[int, int], ...] = ()
    caption: str = ""
    kind: Literal["graph"] = "graph"


Picture = GridPicture | GraphPicture


@dataclass(frozen=True)
class Timing:
    size: int
    time_ms: float | None  # None where the submission was stopped
    reference_ms: float


@dataclass(frozen=True)
class Wording:
    explanation: str | None = None
    mistake: str | None = None
    hint: str | None = None


@dataclass(frozen=True)
class Feedback:
    counterexample: Counterexample | None = None
    explanation: str | None = None
    mistake_id: str | None = None
    mistake: str | None = None
    hint: str | None = None
    zh: Wording | None = None
    picture: Picture | None = None
    growth: tuple[Timing, ...] = ()  # time against size, for a program that is too slow
    size_label: str = ""  # what `growth` calls size, such as "n, with k = n - 2"
    fingerprint: str | None = None  # equal for submissions that misbehave alike


@dataclass(frozen=True)
class BugGroup:
    """The students of a class who share one bug in one exercise."""

    problem: str
    title: str  # the mistake by name, or else its symptom
    students: tuple[str, ...]  # ids
    feedback: Feedback  # that of the member with the smallest counterexample
