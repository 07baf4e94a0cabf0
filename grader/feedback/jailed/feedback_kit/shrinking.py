"""Making an input smaller."""

from collections.abc import Iterator, Sequence
from typing import Any


def cuts(length: int) -> Iterator[range]:
    """Stretches to remove from a sequence, halves first and single items last, never all of it."""
    size = length // 2
    while size:
        yield from (range(at, min(at + size, length)) for at in range(0, length, size))
        size //= 2


def without(items: Any, cut: range) -> Any:
    return items[: cut.start] + items[cut.stop :]


def smaller_grids(rows: Sequence[str]) -> Iterator[list[str]]:
    """The grid without some rows or some columns, the largest cuts first."""
    height, width = len(rows), len(rows[0]) if rows else 0
    options = [(len(cut) / height, True, cut) for cut in cuts(height)]
    options += [(len(cut) / width, False, cut) for cut in cuts(width)]
    for _, of_rows, cut in sorted(options, key=lambda option: -option[0]):
        yield without(list(rows), cut) if of_rows else [without(row, cut) for row in rows]
