"""A counterexample's picture in plain characters, which needs neither color nor Unicode."""

import itertools
import textwrap
from collections.abc import Iterator

from grader.locale import msg
from grader.report.view.picture import characters, labels_replace_characters, placed_nodes
from grader.result.feedback import Cell, GraphPicture, GridPicture, NodePicture, Picture, Stroke

_BLANKS = ". "
_FAULT_LEGEND = msg("[ ] marks the fault")


def draw(picture: Picture, width: int) -> list[str]:
    if isinstance(picture, GridPicture):
        return _draw_grid(picture, width)
    if isinstance(picture, NodePicture):
        return _draw_nodes(picture, width)
    return _draw_graph(picture, width)


def _draw_nodes(picture: NodePicture, width: int) -> list[str]:
    nodes = placed_nodes(picture)
    texts = [f"[{node.text}]" if node.bad else node.text for node in nodes]
    legend = [_FAULT_LEGEND] if picture.bad else []
    if picture.kind == "linked":
        return [*textwrap.wrap(" -> ".join(texts), width, break_on_hyphens=False), *legend]
    starts = [0, *itertools.accumulate(len(text) + 1 for text in texts)]
    height = 2 * max((node.row for node in nodes), default=0) + 1
    canvas = [[" "] * starts[-1] for _ in range(height)]
    for node, text in zip(nodes, texts, strict=True):
        start = starts[node.column]
        canvas[2 * node.row][start : start + len(text)] = text
        if node.parent is None:
            continue
        if node.parent > node.column:
            branch = start + len(text)
            reach = range(branch + 1, starts[node.parent])
        else:
            branch = start - 1
            reach = range(starts[node.parent + 1] - 1, branch)
        canvas[2 * node.row - 1][branch] = "/" if node.parent > node.column else "\\"
        for at in reach:
            canvas[2 * node.row - 2][at] = "_"
    return [*("".join(row).rstrip() for row in canvas), *legend]


def _draw_grid(picture: GridPicture, width: int) -> list[str]:
    cells = _cell_texts(picture)
    columns = max(map(len, picture.rows), default=0)
    size = max(map(len, [str(columns - 1), *cells.values()])) + 1
    numbers = [str(r) if picture.kind == "grid" else "" for r in range(len(picture.rows))]
    margin = max(map(len, numbers), default=0)
    per_band = max((width - margin - 1) // size, 1)
    lines = []
    for first in range(0, columns, per_band):
        band = range(first, min(first + per_band, columns))
        lines.append(" " * margin + " " + "".join(f"{c:^{size}}" for c in band))
        for r, number in enumerate(numbers):
            lines.append(
                f"{number:>{margin}} " + "".join(f"{cells.get((r, c), ''):^{size}}" for c in band)
            )
    legend = [_FAULT_LEGEND] if any(mark.bad for mark in picture.marks) else []
    return [*map(str.rstrip, lines), *legend]


def _cell_texts(picture: GridPicture) -> dict[Cell, str]:
    cells = characters(picture)
    for stroke in picture.strokes:
        for cell, dash in _crossed_cells(stroke):
            if cell in cells and cells[cell] in _BLANKS:
                cells[cell] = dash
    replaced = labels_replace_characters(picture)
    for mark in picture.marks:
        text = cells.get(mark.cell, "")
        if mark.label:
            text = mark.label if replaced else f"{text}:{mark.label}"
        if mark.bad:
            text = f"[{text}]"
        elif not mark.label:
            text = f"({text})"
        cells[mark.cell] = text
    return cells


def _crossed_cells(stroke: Stroke) -> Iterator[tuple[Cell, str]]:
    for (r, c), (to_r, to_c) in itertools.pairwise(stroke.cells):
        down, right = to_r - r, to_c - c
        steps = max(abs(down), abs(right))
        dash = "-" if not down else "|" if not right else "\\" if down * right > 0 else "/"
        for step in range(1, steps):
            yield (r + down * step // steps, c + right * step // steps), dash


def _draw_graph(picture: GraphPicture, width: int) -> list[str]:
    def vertex(number: int) -> str:
        label = picture.labels[number] if 0 <= number < len(picture.labels) else ""
        return f"{number}({label})" if label else str(number)

    bad = {frozenset(edge) for edge in picture.bad_edges}
    lines = [f"[{vertex(a)} === {vertex(b)}]" for a, b in picture.bad_edges]
    joined = set(itertools.chain(*picture.edges))
    rest = [
        f"{vertex(a)} --- {vertex(b)}" for a, b in picture.edges if frozenset((a, b)) not in bad
    ]
    rest += [vertex(number) for number in range(len(picture.labels)) if number not in joined]
    size = max(map(len, rest), default=0) + 3
    per_line = max(width // size, 1)
    for first in range(0, len(rest), per_line):
        lines.append(" " + "".join(item.ljust(size) for item in rest[first : first + per_line]))
    legend = [msg("Written as vertex(color)")] if any(picture.labels) else []
    return [*map(str.rstrip, lines), *legend, *([_FAULT_LEGEND] if bad else [])]
