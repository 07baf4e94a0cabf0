"""The first and the last lines of a talk of any length."""

from collections import deque
from typing import NamedTuple

_LINES = 30  # at each end
_LINE_BYTES = 200


class Line(NamedTuple):
    by_peer: bool
    start: bytes
    length: int


class Log:
    def __init__(self) -> None:
        self.first: list[Line] = []
        self.last: deque[Line] = deque(maxlen=_LINES)
        self._count = 0
        self._unfinished = False

    @property
    def left_out(self) -> int:
        return self._count - len(self.first) - len(self.last)

    def add(self, by_peer: bool, data: bytes) -> None:
        pieces = data.removesuffix(b"\n").split(b"\n")
        newest = self.last or self.first
        if self._unfinished and newest[-1].by_peer == by_peer:
            _, start, length = newest[-1]
            rest = pieces.pop(0)
            newest[-1] = Line(by_peer, (start + rest)[:_LINE_BYTES], length + len(rest))
        self._unfinished = not data.endswith(b"\n")
        self._count += len(pieces)
        room = _LINES - len(self.first)
        for lines, own in ((self.first, pieces[:room]), (self.last, pieces[room:][-_LINES:])):
            lines.extend(Line(by_peer, piece[:_LINE_BYTES], len(piece)) for piece in own)
