"""Pictures, as data that the reports draw."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from .grids import Cell

Data = dict[str, Any]


def grid_picture(
    rows: Sequence[str],
    caption: str,
    labels: Mapping[Cell, object] | None = None,
    line: Sequence[Cell] = (),
    bad: Sequence[Cell] = (),
    bad_line: Sequence[Cell] = (),
) -> Data:
    labels = labels or {}
    return {
        "kind": "grid",
        "rows": rows,
        "caption": caption,
        "marks": [
            {"cell": cell, "label": str(labels.get(cell, "")), "bad": cell in bad}
            for cell in dict.fromkeys([*labels, *bad])
        ],
        "strokes": [
            {"cells": path, "bad": is_bad}
            for path, is_bad in ((line, False), (bad_line, True))
            if len(path) > 1
        ],
    }


def graph_picture(
    labels: Iterable[object], edges: Sequence[Cell], caption: str, bad_edges: Sequence[Cell] = ()
) -> Data:
    return {
        "kind": "graph",
        "labels": [str(label) for label in labels],
        "edges": edges,
        "bad_edges": bad_edges,
        "caption": caption,
    }
