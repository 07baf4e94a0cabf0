"""A trace as the data that `trace.js` steps through."""

import json
from typing import Any

from markupsafe import Markup

from grader.report.view.trace import TraceView
from grader.text import printable
from grader.tracing.values import Value

_LONGEST_TEXT = 300
_LONGEST_CELL = 4
_MOST_CELLS = 20  # along one side
_MOST_BOARDS = 12


def stepping_data(view: TraceView) -> Markup:
    """A step has only what changed, and each value is written once."""
    tree, values = view.tree, list[Any]()
    numbers: dict[str, int] = {}

    def number(value: Value) -> int:
        if value.text not in numbers:
            numbers[value.text] = len(values)
            text = value.text[:_LONGEST_TEXT] + "…" * (len(value.text) > _LONGEST_TEXT)
            values.append([printable(text), *_boards(value)])
        return numbers[value.text]

    steps, before = [], dict[str, int]()
    answers = tree.answers and tree.answers[0]
    for step in tree.steps:
        now = {printable(name): number(value) for name, value in step.variables.items()}
        changed = {name: at for name, at in now.items() if before.get(name) != at}
        changed |= dict.fromkeys((name for name in before if name not in now), -1)
        ended = (
            tree.calls[step.call].returned
            if step.kind == "return" and step.call is not None
            else None
        )
        result = step.value or ended
        shown = [changed, result and number(result), printable(step.printed), answers in step.grew]
        while shown and shown[-1] in ({}, None, "", False) and type(shown[-1]) is not int:
            shown.pop()
        steps.append([step.kind, step.call, step.line, *shown])
        before = now
    calls = [
        [call.parent, call.file, call.first_step, call.last_step, call.unseen, *shown]
        for call, *shown in view.nodes
    ]
    marks = [[mark.call, mark.step] for mark in view.marks]
    data = {"calls": calls, "steps": steps, "values": values, "marks": marks}
    return Markup(json.dumps(data, separators=(",", ":")).replace("<", "\\u003c"))


def _boards(value: Value) -> list[list[list[str]]]:
    """Each is rows of cells. A list is one row, and a list of boards is several."""
    data = value.data
    if not (value.text.startswith("[") and isinstance(data, list) and data):
        return []
    boards = [_board(item) for item in data] if len(data) <= _MOST_BOARDS else [[]]
    if all(boards):
        return boards
    board = _board(data) or _board([data])
    return [board] if board else []


def _board(rows: Any) -> list[list[str]]:
    if not (isinstance(rows, list) and 0 < len(rows) <= _MOST_CELLS):
        return []
    if not all(isinstance(row, list | str) and len(row) == len(rows[0]) for row in rows):
        return []
    # A list of words is no board, though one of "Q" alone or of "..Q." and ".Q.." is.
    if isinstance(rows[0], str) and len(rows[0]) == 1 < len(rows):
        return []
    cells = [[_cell(item) for item in row] for row in rows]
    fits = all(len(cell) <= _LONGEST_CELL for row in cells for cell in row)
    is_flat = not any(isinstance(item, list | dict) for row in rows for item in row)
    return cells if fits and is_flat and 0 < len(cells[0]) <= _MOST_CELLS else []


def _cell(item: Any) -> str:
    if isinstance(item, bool):
        return "✓" if item else "·"
    return "–" if item is None else printable(str(item))
