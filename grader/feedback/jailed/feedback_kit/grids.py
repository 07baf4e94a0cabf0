"""Grids, which are sequences of strings."""

from collections.abc import Iterable, Sequence

Cell = tuple[int, int]

SIDES = ((0, 1), (-1, 0), (0, -1), (1, 0))  # right, up, left, down
CORNERS = ((-1, 1), (-1, -1), (1, -1), (1, 1))


def cells(path: Iterable[Cell]) -> str:
    return " ".join(f"({row},{column})" for row, column in path)


def grid_text(rows: Sequence[str], *after: str) -> str:
    """An input: the grid's height and width, its rows, and any further lines."""
    return "\n".join([f"{len(rows)} {len(rows[0]) if rows else 0}", *rows, *after, ""])


def transposed(rows: Sequence[str]) -> list[str]:
    return ["".join(column) for column in zip(*rows, strict=True)]


def grid_cells(rows: Sequence[str]) -> list[Cell]:
    return [(r, c) for r, row in enumerate(rows) for c in range(len(row))]


def neighbors(rows: Sequence[str], cell: Cell, moves: Iterable[Cell] = SIDES) -> list[Cell]:
    near = ((cell[0] + down, cell[1] + right) for down, right in moves)
    return [(r, c) for r, c in near if 0 <= r < len(rows) and 0 <= c < len(rows[0])]
