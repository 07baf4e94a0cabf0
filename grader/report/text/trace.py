"""A trace as a tree of text."""

import itertools
from collections.abc import Iterator

from grader.locale import msg, plural
from grader.report.text.layout import INDENT, paint, quoted
from grader.report.text.result import TextRenderer
from grader.report.view.trace import FATES, Node, TraceView
from grader.result import Result
from grader.tracing.search import Fate

_MOST_ROWS = 150
_DEEPEST = 24
_MOST_STEPS = 60
_COLORS = {Fate.ANSWER: "green", Fate.DEAD_END: "red"}


def trace_lines(result: Result, text: TextRenderer) -> list[str]:
    view = TraceView(result)
    lines = [text.title(msg("Input")), *quoted(view.trace.call or view.trace.input)]
    lines += ["", text.title(view.figures), *_Rows(view, text).all()]
    if not view.search.recursive:
        lines += _changes(view, text)
    for number, mark in enumerate(view.marks, 1):
        lines += ["", paint(f"[{number}] ", "yellow", bold=True) + text.paint(mark.note)]
    remarks = [line for remark in view.remarks() for line in text.prose(remark)]
    return [*lines, "", *remarks] if remarks else lines


class _Rows:
    def __init__(self, view: TraceView, text: TextRenderer) -> None:
        self.view, self.text = view, text
        self.left = _MOST_ROWS
        self.to_a_mark = set()  # these are unfolded whatever room is left
        for call, _, _ in view.marks:
            while call is not None:
                self.to_a_mark.add(call)
                call = view.tree.calls[call].parent

    def all(self) -> Iterator[str]:
        roots = [node for node in self.view.nodes if node.call.parent is None]
        return self._rows([node for node in roots if not node.is_helper], INDENT, 0)

    def _rows(self, nodes: list[Node], stem: str, depth: int) -> Iterator[str]:
        view, left_out = self.view, 0
        for node in nodes:
            has_room = self.left > 0 or node.call.id in self.to_a_mark
            if depth > _DEEPEST or not has_room:
                left_out += node.size
                continue
            self.left -= 1
            is_last = node is nodes[-1] and not left_out
            twig, below = ("└─ ", "   ") if is_last else ("├─ ", "│  ")
            yield stem + twig * bool(depth) + self._row(node)
            branches = [view.nodes[call.id] for call in view.search.branches(node.call)]
            yield from self._rows(branches, stem + below * bool(depth), depth + 1)
        if left_out:
            yield stem + "└─ " * bool(depth) + self._more(left_out)

    def _row(self, node: Node) -> str:
        parts = [paint(node.label), paint(node.choice, "cyan") if node.choice else ""]
        parts.append(node.result and paint(f"→ {node.result}"))
        if node.fate is Fate.ANSWER or (node.fate is Fate.DEAD_END and node.size == 1):
            parts.append(self.text.paint(FATES[node.fate], _COLORS[node.fate]))
        parts.append(self._more(node.call.unseen) if node.call.unseen else "")
        marks = (at for at, mark in enumerate(self.view.marks, 1) if mark.call == node.call.id)
        parts += (paint(f"← [{number}]", "yellow", bold=True) for number in marks)
        return "  ".join(filter(None, parts))

    def _more(self, calls: int) -> str:
        return self.text.paint(plural("… {n:,} more call", "… {n:,} more calls", calls))


def _changes(view: TraceView, text: TextRenderer) -> list[str]:
    """With no recursion to draw, the lines that change a list show the search, as with a stack."""
    rows, steps = [], view.tree.steps
    for before, step in itertools.pairwise(steps):
        changed = [
            f"{name} = {value.text[:70]}{'…' * (len(value.text) > 70)}"
            for name, value in step.variables.items()
            if isinstance(value.data, list | dict) and value != before.variables.get(name)
        ]
        if changed and before.call == step.call and before.kind != "call":
            where = text.paint(msg("line {line}", line=before.line))
            rows.append(f"{INDENT}{where}: {paint(', '.join(changed))}")
    more = [f"{INDENT}…"] * (len(rows) > _MOST_STEPS)
    return ["", text.title(msg("Step by step")), *rows[:_MOST_STEPS], *more] if rows else []
