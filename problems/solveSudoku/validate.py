"""Checks what the constraints cannot say: that the puzzle has exactly one solution."""

import sys
from collections.abc import Iterator
from itertools import islice

UNITS = [{("row", i // 9), ("column", i % 9), ("box", i // 27, i % 9 // 3)} for i in range(81)]
PEERS = [[j for j in range(81) if j != i and UNITS[i] & UNITS[j]] for i in range(81)]


def allowed(cells: list[str], at: int) -> set[str]:
    return set("123456789") - {cells[peer] for peer in PEERS[at]}


def solutions(cells: list[str]) -> Iterator[list[str]]:
    blanks = [at for at in range(81) if cells[at] == "."]
    if not blanks:
        yield cells
        return
    at = min(blanks, key=lambda blank: len(allowed(cells, blank)))
    for digit in allowed(cells, at):
        yield from solutions([*cells[:at], digit, *cells[at + 1 :]])


def flaw(text: str) -> str | None:
    cells = list("".join(text.split()))
    if len(cells) != 81 or any(c not in {".", *allowed(cells, at)} for at, c in enumerate(cells)):
        return "the input should be 9 rows of 9 cells, with no digit twice in a row, column or box"
    # No puzzle with fewer than 17 digits has one solution, and searching one can take long.
    if cells.count(".") > 81 - 17 or len(list(islice(solutions(cells), 2))) != 1:
        return "the puzzle should have exactly one solution"
    return None


if __name__ == "__main__":
    sys.exit(flaw(sys.stdin.read()))
