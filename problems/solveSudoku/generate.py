"""Prints a puzzle with 1 to 48 blanks: generate.py SEED"""

import random
import sys

from validate import allowed

# A search meets at most this many partial boards, from the first cell or from the last.
MAX_PARTIAL_BOARDS = 3000


def is_quick_and_unique(cells: list[str], blanks: list[int]) -> bool:
    boards, met = [cells], 0
    for at in blanks:
        boards = [[*b[:at], digit, *b[at + 1 :]] for b in boards for digit in allowed(b, at)]
        met += len(boards)
        if met > MAX_PARTIAL_BOARDS:
            return False
    return len(boards) == 1


def full_board(rng: random.Random) -> list[str]:
    cells: list[str] = []
    while len(cells) < 81:
        free = sorted(allowed(cells + ["."] * (81 - len(cells)), len(cells)))
        cells = [*cells, rng.choice(free)] if free else cells[: -rng.randint(1, 20)]
    return cells


if __name__ == "__main__":
    rng = random.Random(sys.argv[1])
    count = rng.randint(1, 48)
    while True:
        blanks = sorted(rng.sample(range(81), count))
        cells = ["." if at in blanks else digit for at, digit in enumerate(full_board(rng))]
        if is_quick_and_unique(cells, blanks) and is_quick_and_unique(cells, blanks[::-1]):
            break
    for row in range(9):
        print("".join(cells[9 * row : 9 * row + 9]))
