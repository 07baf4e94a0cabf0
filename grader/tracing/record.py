"""The record that a tracer writes in the jail, and the tree of calls that is read from it.

It has one JSON list on each line. Only `call` and `return` are needed. These are the steps:

    ["call", function, file, line, {parameter: value}]    calls are numbered from 0
    ["line", line]        it is about to run, in the open call or else at the top of the main file
    ["return", value]     or ["raise", text], or ["yield", value]; each closes the open call
    ["resume", call]      opens one again after its `yield`
    ["end"]               the top of the main file has run

These belong to the open call, and are shown with the next step:

    ["set", {name: value}, [name]]    variables that changed, and those that went out of sight
    ["print", text]
    ["unseen", calls, helpers]        it made this many that are not recorded; the second number
                                      is of those with no calls of their own, such as tests
    ["grew", key]                     a collection or a counter did; the key is the tracer's own
    ["suspect", kind, [line], name]   see `Suspicion`

And these may come anywhere:

    ["answers", key, name]    that collection or counter turned out to hold the result
    ["cut"]                   no more lines are recorded
    ["total", calls, ended]   the last one counts; `ended` is false if the tracer stopped the run
    ["source", name, text]    added outside the jail; `file` counts these from 0, the main file

A value is a JSON scalar or list, {"tuple": [...]}, {"set": [...]}, {"map": [[key, value], ...]}
or {"text": "as it is shown", "value": as a case writes it}. `CUT` stands for what is left out.

The submission can write to the record too. So it is read up to its first flaw, and within limits.
"""

import base64
import json
import zlib
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from grader.tracing.values import Value, read_value

FILE = "grader_trace.jsonl"  # in the working directory
MAX_BYTES = 4_000_000
_MAX_CALLS = 10_000
_MAX_STEPS = 40_000
_MAX_VARIABLES = 100


@dataclass
class Call:
    id: int
    parent: int | None
    function: str
    file: int
    line: int  # where the function starts
    args: dict[str, Value]
    depth: int
    called_at: int  # the line that its caller was at, if lines are recorded
    first_step: int
    last_step: int
    returned: Value | None = None  # None until it returns
    raised: str | None = None
    yielded: list[Value] = field(default_factory=list)
    unseen: int = 0
    unseen_helpers: int = 0
    printed: bool = False
    grew: list[int] = field(default_factory=list)
    children: list[int] = field(default_factory=list)


class Step(NamedTuple):
    kind: str
    call: int | None  # None at the top level of a program
    line: int
    variables: Mapping[str, Value]
    printed: str  # since the step before
    grew: tuple[int, ...]
    value: Value | None  # that is yielded


class Suspicion(NamedTuple):
    """What may be a fault, and may as well be meant. `evidence` tests it."""

    kind: str
    call: int | None
    step: int
    lines: tuple[int, ...]
    name: str  # of the variable or function


@dataclass
class Tree:
    calls: list[Call] = field(default_factory=list)
    steps: list[Step] = field(default_factory=list)
    suspicions: list[Suspicion] = field(default_factory=list)
    sources: list[tuple[str, str]] = field(default_factory=list)  # a lone file's name is empty
    answers: tuple[int, str] | None = None
    printed: str = ""
    total_calls: int = 0
    ended: bool = False  # if not, `total_calls` is how far it came
    lines_cut: bool = False

    @property
    def truncated(self) -> bool:
        return self.total_calls > len(self.calls) or not self.ended

    def file_of(self, call: int | None) -> int:
        return 0 if call is None else self.calls[call].file


def pack(record: bytes) -> str:
    return base64.b64encode(zlib.compress(record)).decode()


def unpack(packed: str) -> bytes:
    try:
        return zlib.decompressobj().decompress(base64.b64decode(packed), MAX_BYTES)
    except (ValueError, zlib.error):
        return b""


def with_sources(record: bytes, sources: list[tuple[str, str]]) -> bytes:
    lines = (json.dumps(["source", *source]).encode() for source in sources)
    return b"\n".join([*lines, record])[:MAX_BYTES]


def read_tree(record: bytes, dialect: str) -> Tree:
    reader = _Reader(dialect)
    tree = reader.tree
    for line in record.splitlines():
        try:
            kind, *fields = json.loads(line)
            getattr(reader, f"on_{kind}")(*fields)
        except (ValueError, TypeError, LookupError, AttributeError, RecursionError):
            tree.ended = False
            break
    for call in reader.open:
        call.last_step = len(tree.steps) - 1
    known = sum(1 + call.unseen + call.unseen_helpers for call in tree.calls)
    tree.total_calls = max(tree.total_calls, known)
    return tree


def _number(value: object, below: int = 10**12) -> int:
    if type(value) is not int or not 0 <= value < below:
        raise ValueError(value)
    return value


def _text(value: str, most: int = 200) -> str:
    return str.__str__(value)[:most]


class _Reader:
    def __init__(self, dialect: str) -> None:
        self.tree = Tree()
        self.open: list[Call] = []
        self._dialect = dialect
        self._lines: dict[int | None, int] = {}  # where each call is
        self._variables: dict[str, Value] = {}
        self._printed = ""
        self._grew: list[int] = []

    @property
    def _current(self) -> int | None:
        return self.open[-1].id if self.open else None

    def _values(self, named: dict[str, Any]) -> dict[str, Value]:
        _number(len(named), _MAX_VARIABLES)
        return {_text(name): read_value(value, self._dialect) for name, value in named.items()}

    def _step(self, kind: str, value: Value | None = None) -> None:
        steps, call = self.tree.steps, self._current
        at = _number(len(steps), _MAX_STEPS)
        line = self._lines[call]
        steps.append(
            Step(kind, call, line, self._variables, self._printed, tuple(self._grew), value)
        )
        self._printed, self._grew = "", []
        if kind in ("return", "raise", "yield"):
            self.open.pop().last_step = at

    def on_call(self, function: str, file: int, line: int, args: dict[str, Any]) -> None:
        tree, parent, at = self.tree, self._current, len(self.tree.steps)
        id, file = _number(len(tree.calls), _MAX_CALLS), _number(file, len(tree.sources))
        _number(at, _MAX_STEPS)
        depth = self.open[-1].depth + 1 if self.open else 0
        name, values = _text(function), self._values(args)
        site = self._lines.get(parent, line) if not tree.lines_cut else line
        call = Call(id, parent, name, file, _number(line), values, depth, site, at, at)
        if parent is not None:
            tree.calls[parent].children.append(id)
        tree.calls.append(call)
        self.open.append(call)
        self._lines[id] = line
        self._step("call")

    def on_line(self, line: int) -> None:
        self._lines[self._current] = _number(line)
        self._step("line")

    def on_return(self, value: object) -> None:
        self.open[-1].returned = read_value(value, self._dialect)
        self._step("return")

    def on_raise(self, text: str) -> None:
        self.open[-1].raised = _text(text)
        self._step("raise")

    def on_yield(self, value: object) -> None:
        yielded = read_value(value, self._dialect)
        self.open[-1].yielded.append(yielded)
        self._step("yield", yielded)

    def on_resume(self, call: int) -> None:
        self.open.append(self.tree.calls[_number(call)])
        self._step("resume")

    def on_end(self) -> None:
        self._step("end")

    def on_set(self, changed: dict[str, Any], gone: list[str]) -> None:
        left = set(gone)
        variables = {name: value for name, value in self._variables.items() if name not in left}
        variables |= self._values(changed)
        _number(len(variables), _MAX_VARIABLES)
        self._variables = variables

    def on_print(self, text: str) -> None:
        if len(self.tree.printed) < _MAX_STEPS:
            self._printed += _text(text, 2000)
            self.tree.printed += _text(text, 2000)
        if self.open:
            self.open[-1].printed = True

    def on_grew(self, key: int) -> None:
        self._grew.append(_number(key))
        if self.open:
            self.open[-1].grew.append(key)

    def on_suspect(self, kind: str, lines: list[int], name: str) -> None:
        tree, numbers = self.tree, tuple(map(_number, lines[:3]))
        if numbers and len(tree.suspicions) < _MAX_VARIABLES:
            step = len(tree.steps)
            tree.suspicions.append(
                Suspicion(_text(kind), self._current, step, numbers, _text(name))
            )

    def on_answers(self, key: int, name: str) -> None:
        self.tree.answers = _number(key), _text(name)

    def on_unseen(self, calls: int, helpers: int) -> None:
        if self.open:
            self.open[-1].unseen += _number(calls)
            self.open[-1].unseen_helpers += _number(helpers)

    def on_cut(self) -> None:
        self.tree.lines_cut = True

    def on_total(self, calls: int, ended: bool) -> None:
        self.tree.total_calls, self.tree.ended = _number(calls), ended is True

    def on_source(self, name: str, text: str) -> None:
        self.tree.sources.append((_text(name), _text(text, MAX_BYTES)))
