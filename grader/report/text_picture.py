"""A counterexample's picture in plain characters, which needs neither color nor Unicode."""

import itertools
from collections.abc import Iterator

from grader.report.words import Words
from grader.result.feedback import Cell, GraphPicture, GridPicture, Picture, Stroke

_BLANKS = ". "


def draw(picture: Picture, width: int, _: Words) -> list[str]:
    if isinstance(picture, GridPicture):
        return _draw_grid(picture, width, _)
    return _draw_graph(picture, width, _)


def shows_a_path(picture: GridPicture) -> bool:
    return bool(picture.strokes) and any(mark.label.isdigit() for mark in picture.marks)


def labels_replace_characters(picture: GridPicture) -> bool:
    """Where all labelled cells hold one character, as on islands, the labels say more alone."""
    labelled = {mark.cell for mark in picture.marks if mark.label}
    under = {char for cell, char in characters(picture).items() if cell in labelled}
    return len(under) == 1 and not shows_a_path(picture)


def characters(picture: GridPicture) -> dict[Cell, str]:
    return {
        (r, c): char if char.isprintable() else "?"
        for r, row in enumerate(picture.rows)
        for c, char in enumerate(row)
    }


def _draw_grid(picture: GridPicture, width: int, _: Words) -> list[str]:
    cells = _cell_texts(picture)
    columns = max(map(len, picture.rows), default=0)
    size = max(map(len, [str(columns - 1), *cells.values()])) + 1
    margin = len(str(len(picture.rows) - 1))
    per_band = max((width - margin - 1) // size, 1)
    lines = []
    for first in range(0, columns, per_band):
        band = range(first, min(first + per_band, columns))
        lines.append(" " * margin + " " + "".join(f"{c:^{size}}" for c in band))
        for r in range(len(picture.rows)):
            lines.append(
                f"{r:>{margin}} " + "".join(f"{cells.get((r, c), ''):^{size}}" for c in band)
            )
    if any(mark.bad for mark in picture.marks):
        lines.append(_("[ ] marks the fault"))
    return [line.rstrip() for line in lines]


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


def _draw_graph(picture: GraphPicture, width: int, _: Words) -> list[str]:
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
    if any(picture.labels):
        lines.append(_("Written as vertex(color)"))
    if bad:
        lines.append(_("[ ] marks the fault"))
    return [line.rstrip() for line in lines]
