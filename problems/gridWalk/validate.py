"""Checks an input: m and n, m rows of n letters, and the cell to start from."""

import re
import sys

MAX_SIDE = 50
PAIR = re.compile(r"[ \t]*-?[0-9]{1,9}[ \t]+-?[0-9]{1,9}")


def flaw(text: str) -> str | None:
    size, *lines = (line.rstrip() for line in text.rstrip().split("\n"))
    if not PAIR.fullmatch(size):
        return "line 1 should have two whole numbers, m and n"
    m, n = map(int, size.split())
    if not (1 <= m <= MAX_SIDE and 1 <= n <= MAX_SIDE):
        return f"m and n should be from 1 to {MAX_SIDE}, not {m} and {n}"
    if len(lines) != m + 1:
        return f"the size, the rows and the start should take {m + 2} lines, not {len(lines) + 1}"
    *rows, start = lines
    for number, row in enumerate(rows, 2):
        if len(row) != n or not re.fullmatch("[A-Za-z]+", row):
            return f"line {number} should be a row of n = {n} letters (A-Z, a-z), without spaces"
    if not PAIR.fullmatch(start):
        return f"line {m + 2} should have two whole numbers, r and c"
    r, c = map(int, start.split())
    if not (0 <= r < m and 0 <= c < n):
        return f"r should be from 0 to {m - 1} and c from 0 to {n - 1}, not {r} and {c}"
    return None


if __name__ == "__main__":
    sys.exit(flaw(sys.stdin.read()))
