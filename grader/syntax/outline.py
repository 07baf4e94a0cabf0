"""The facts about one source. Positions count the bytes of its text in UTF-8."""

import bisect
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

_SPACES = bytes(byte if byte == ord("\n") else ord(" ") for byte in range(256))


@dataclass(frozen=True)
class Grammar:
    module: str  # such as tree_sitter_java
    queries: tuple[Path, ...]


class Mark(NamedTuple):
    """A stretch of the source that a query captured."""

    start: int
    end: int
    name: str = ""

    def holds(self, other: "Mark") -> bool:
        return self.start <= other.start and other.end <= self.end


@dataclass(frozen=True)
class Function:
    name: str
    owners: tuple[str, ...] = ()  # the classes and namespaces around it, outermost first
    least: int = 0  # arguments
    most: float = float("inf")
    parameters: str = ""  # as written
    place: Mark = Mark(0, 0)  # noqa: RUF009
    local: bool = False  # defined inside another function

    def takes(self, count: int) -> bool:
        return self.least <= count <= self.most


@dataclass(frozen=True)
class Outline:
    functions: Sequence[Function] = ()
    marks: Mapping[str, Sequence[Mark]] = field(default_factory=dict)  # by capture, in order
    has_errors: bool = False  # so something may be missing; C macros cause this in valid code
    readable: bool = True  # False when the parser crashed or passed a limit

    def __getitem__(self, capture: str) -> Sequence[Mark]:
        return self.marks.get(capture, ())

    def names(self, capture: str, within: Mark | None = None) -> set[str]:
        marks = self.inside(capture, within) if within else self[capture]
        return {mark.name for mark in marks}

    def inside(self, capture: str, outer: Mark) -> Sequence[Mark]:
        """The marks that start in `outer`."""
        marks = self[capture]
        first, last = (bisect.bisect_left(marks, (at,)) for at in (outer.start, outer.end))
        return marks[first:last]

    def outside(
        self, capture: str, holes: Iterable[Mark], within: Mark | None = None
    ) -> list[Mark]:
        """The marks that start in none of the holes."""
        hidden: set[Mark] = set()
        reached = 0
        for hole in sorted(holes):
            hidden.update(self.inside(capture, Mark(max(hole.start, reached), hole.end)))
            reached = max(reached, hole.end)
        marks = self.inside(capture, within) if within else self[capture]
        return [mark for mark in marks if mark not in hidden]


def fold(name: str) -> str:
    """The same for numIslands, num_islands and NumIslands."""
    return name.replace("_", "").lower()


def blanked(text: str, marks: Iterable[Mark], start_with: bytes = b"") -> str:
    """The text with spaces in place of the marks, so that no line or position moves."""
    data = bytearray(text.encode())
    for start, end, _ in marks:
        data[start:end] = start_with + data[start + len(start_with) : end].translate(_SPACES)
    return data.decode()
