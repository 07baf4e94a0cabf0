"""Where each part of a picture goes. The templates turn these shapes into SVG."""

import math
from collections.abc import Iterable
from dataclasses import dataclass

from grader.report.view.picture import (
    characters,
    labels_replace_characters,
    placed_nodes,
    shows_a_path,
)
from grader.result.feedback import Cell, GraphPicture, GridPicture, NodePicture

_TONES = 6  # as many as the stylesheet has
_AXIS = 22  # room for the numbers of rows and columns
_VERTEX_SPACING = 38
_CHARACTER = 10  # the width of one in a cell or a node
_NODE = 32
_LEVEL = 52
_STRAIGHT_UP_TO = 10  # vertices; with more, a chord would pass under those between its ends

Point = tuple[float, float]


@dataclass(frozen=True)
class Spot:
    """A cell, a vertex or a tick, by its center."""

    x: float
    y: float
    text: str
    label: str = ""
    style: str = ""
    bad: bool = False


@dataclass(frozen=True)
class Trace:
    path: str
    bad: bool = False


@dataclass(frozen=True)
class Drawing:
    width: int
    height: int
    spots: list[Spot]
    traces: list[Trace]
    captions: list[Spot]  # the numbers on an axis, or the labels beside vertices
    cell: int = 0  # the height of a cell or a node
    cell_width: int = 0


def draw_grid(picture: GridPicture) -> Drawing:
    rows, columns = len(picture.rows), max(map(len, picture.rows), default=0)
    extent = max(rows, columns)
    size = 56 if extent <= 4 else 44 if extent <= 8 else 34 if extent <= 12 else 26
    longest = max(map(len, characters(picture).values()), default=1)
    size = min(size, 40) if longest > 1 or picture.kind == "list" else size
    width = max(size, _CHARACTER * longest + 12)
    left = _AXIS if picture.kind == "grid" else 1

    def center(cell: Cell) -> Point:
        return left + (cell[1] + 0.5) * width, _AXIS + (cell[0] + 0.5) * size

    marks = {mark.cell: mark for mark in picture.marks}
    replaced = labels_replace_characters(picture)
    # The steps of a path are not told apart by color.
    tones = {} if shows_a_path(picture) else _tones(mark.label for mark in picture.marks)
    spots = []
    for cell, char in characters(picture).items():
        mark = marks.get(cell)
        if mark is None:
            spots.append(Spot(*center(cell), char, style="blank" if char in (".", "0") else ""))
            continue
        text, label = (mark.label, "") if replaced and mark.label else (char, mark.label)
        style = tones.get(mark.label, "fault" if mark.bad else "tone-0")
        spots.append(Spot(*center(cell), text, label, f"marked {style}", mark.bad))
    traces = [Trace(_through(map(center, s.cells)), s.bad) for s in picture.strokes if s.cells]
    axes = [Spot(center((0, c))[0], _AXIS / 2, str(c)) for c in range(columns)]
    if picture.kind == "grid":
        axes += [Spot(_AXIS / 2 - 1, center((r, 0))[1], str(r)) for r in range(rows)]
    extents = left + columns * width + 2, _AXIS + rows * size + 2
    return Drawing(*extents, spots, traces, axes, size, width)


def draw_nodes(picture: NodePicture) -> Drawing:
    nodes = placed_nodes(picture)
    width = max([_NODE, *(_CHARACTER * len(node.text) + 12 for node in nodes)])
    step = width + 26 if picture.kind == "linked" else width * 0.6 + 12
    spots = [
        Spot(
            round(3 + width / 2 + node.column * step, 1),
            3 + _NODE / 2 + node.row * _LEVEL,
            node.text,
            style="fault" if node.bad else "",
            bad=node.bad,
        )
        for node in nodes
    ]
    traces = []
    for node, spot in zip(nodes, spots, strict=True):
        if node.parent is not None:
            parent = spots[node.parent]
            path = _through([(parent.x, parent.y), (spot.x, spot.y)])
            arrow = f"M{spot.x - width / 2 - 9:g} {spot.y - 5:g}l7 5l-7 5"
            traces.append(Trace(path + arrow if picture.kind == "linked" else path))
    right = max((spot.x for spot in spots), default=0) + width / 2 + 3
    bottom = max((spot.y for spot in spots), default=0) + _NODE / 2 + 3
    return Drawing(math.ceil(right), math.ceil(bottom), spots, traces, [], _NODE, width)


def draw_graph(picture: GraphPicture) -> Drawing:
    """The vertices on a ring, where no two can overlap, with neighbors near each other."""
    count = len(picture.labels)
    radius = max(count * _VERTEX_SPACING / math.tau, 52 + 7 * min(count, 8)) if count > 1 else 0
    margin = 50 if any(picture.labels) else 22
    turn = math.tau / max(count, 1)
    # Two vertices lie side by side, and four make a square.
    first = -math.pi / 2 - (0 if count % 2 else turn / 2)
    angles = {vertex: first + n * turn for n, vertex in enumerate(_ring_order(picture))}
    top = min((radius * math.sin(angle) for angle in angles.values()), default=0)
    bottom = max((radius * math.sin(angle) for angle in angles.values()), default=0)
    hub = (radius + margin, margin - top)

    def place(vertex: int, distance: float = radius) -> Point:
        x, y = distance * math.cos(angles[vertex]), distance * math.sin(angles[vertex])
        return round(hub[0] + x, 1), round(hub[1] + y, 1)

    def edge(a: int, b: int) -> str:
        start, end = place(a), place(b)
        length = math.dist(start, end)
        if count <= _STRAIGHT_UP_TO or length < 1.5 * _VERTEX_SPACING:
            return _through([start, end])
        pull = min(0.22 + 0.25 * length / radius, 0.7)
        x, y = ((start[n] + end[n]) / 2 * (1 - pull) + hub[n] * pull for n in (0, 1))
        return f"M{start[0]} {start[1]}Q{x:.1f} {y:.1f} {end[0]} {end[1]}"

    bad = {frozenset(pair) for pair in picture.bad_edges}
    drawn = [pair for pair in picture.edges if frozenset(pair) not in bad] + [*picture.bad_edges]
    traces = [Trace(edge(a, b), {a, b} in bad) for a, b in drawn if a in angles and b in angles]
    tones = _tones(sorted(picture.labels))
    spots = [
        Spot(*place(v), str(v), style=tones.get(label, ""), bad=any(v in pair for pair in bad))
        for v, label in enumerate(picture.labels)
    ]
    labels = [
        Spot(*place(v, radius + 32), label, style=tones[label])
        for v, label in enumerate(picture.labels)
        if label
    ]
    return Drawing(round(2 * hub[0]), round(bottom - top + 2 * margin), spots, traces, labels)


def _ring_order(picture: GraphPicture) -> list[int]:
    """Depth first, which keeps a component together and its edges short."""
    neighbors: dict[int, set[int]] = {vertex: set() for vertex in range(len(picture.labels))}
    for a, b in picture.edges:
        if a in neighbors and b in neighbors:
            neighbors[a].add(b)
            neighbors[b].add(a)
    order: dict[int, None] = {}
    stack = sorted(neighbors, reverse=True)
    while stack:
        vertex = stack.pop()
        if vertex not in order:
            order[vertex] = None
            stack += sorted(neighbors[vertex], reverse=True)
    return list(order)


def _tones(labels: Iterable[str]) -> dict[str, str]:
    distinct = dict.fromkeys(filter(None, labels))
    return {label: f"tone-{n % _TONES}" for n, label in enumerate(distinct)}


def _through(points: Iterable[Point]) -> str:
    return "M" + "L".join(f"{x:g} {y:g}" for x, y in points)
