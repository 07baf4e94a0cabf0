"""What a failing submission is told beyond its verdict."""

from dataclasses import dataclass, field
from typing import Any, Literal

from grader.locale import Message, authored
from grader.result.fault import Fault

MAX_SHOWN_INPUT_BYTES = 400

Cell = tuple[int, int]  # row and column, from 0


@dataclass(frozen=True)
class Answer:
    """A function's result beside the expected one. A list of answers has one on each line."""

    expected: str
    got: str | None  # None where nothing came back, as after a crash
    # Numbers of lines, from 0: the first of `expected`, the other two of `got`.
    missing: tuple[int, ...] = ()
    wrong: tuple[int, ...] = ()
    extra: tuple[int, ...] = ()
    changes: str | None = None  # the argument that is the answer
    before: str | None = None  # and its value before the call
    of_class: bool = False  # a line for each call
    one_of_many: bool = False  # other answers than `expected` are right too


@dataclass(frozen=True)
class Counterexample:
    input: str
    expected: str
    got: str
    stderr: str = ""
    message: str = ""  # what differs, or how the program ended
    function: str | None = None  # or the class
    # As a case writes them. A class has `calls` in place of `args`.
    args: list[Any] | None = field(default=None, hash=False)
    calls: list[Any] | None = field(default=None, hash=False)
    call: str | None = None  # in the submission's language
    answer: Answer | None = None  # None for a whole program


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
    rows: tuple[str | tuple[str, ...], ...]  # in a string, each character is a cell
    marks: tuple[Mark, ...] = ()
    strokes: tuple[Stroke, ...] = ()
    caption: str = ""
    kind: Literal["grid", "list"] = "grid"  # a list is one row


@dataclass(frozen=True)
class GraphPicture:
    labels: tuple[str, ...]  # of the vertices 0, 1, ...; those of one label share a color
    edges: tuple[tuple[int, int], ...]
    bad_edges: tuple[tuple[int, int], ...] = ()
    caption: str = ""
    kind: Literal["graph"] = "graph"


@dataclass(frozen=True)
class NodePicture:
    nodes: tuple[str | None, ...]  # of a tree, in level order with None for a missing child
    bad: tuple[int, ...] = ()  # places in `nodes`
    caption: str = ""
    kind: Literal["tree", "linked"] = "tree"


Picture = GridPicture | GraphPicture | NodePicture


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
    zh: Wording | None = None  # for readers of the JSON, which holds no message ids
    picture: Picture | None = None
    growth: tuple[Timing, ...] = ()  # time against size, for a program that is too slow
    size_label: str = ""  # what `growth` calls size, such as "n, with k = n - 2"
    fingerprint: str | None = None  # equal for submissions that misbehave alike
    more_pictures: tuple[Picture, ...] = ()  # after `picture`
    fault: Fault | None = None

    @property
    def wording(self) -> Wording:
        """Translatable, even for a result that was stored with `zh` but without message ids."""

        def restored(english: str | None, chinese: str | None) -> str | None:
            if english and chinese and not isinstance(english, Message):
                return authored(english, {"zh": chinese})
            return english

        zh = self.zh or Wording()
        return Wording(
            restored(self.explanation, zh.explanation),
            restored(self.mistake, zh.mistake),
            restored(self.hint, zh.hint),
        )


@dataclass(frozen=True)
class BugGroup:
    """The students of a class who share one bug in one exercise."""

    problem: str
    title: str  # the mistake by name, or else its symptom
    students: tuple[str, ...]  # ids
    feedback: Feedback  # that of the member with the smallest counterexample
