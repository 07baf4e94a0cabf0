"""Checks an input: m and n, then m rows of n characters 0 or 1."""

import re
import sys

MAX_SIDE = 300


def flaw(text: str) -> str | None:
    size, *rows = (line.rstrip() for line in text.rstrip().split("\n"))
    if not re.fullmatch(r"[ \t]*-?[0-9]{1,9}[ \t]+-?[0-9]{1,9}", size):
        return "line 1 should have two whole numbers, m and n"
    m, n = map(int, size.split())
    if (m, n) != (0, 0) and not (1 <= m <= MAX_SIDE and 1 <= n <= MAX_SIDE):
        return f"m and n should be from 1 to {MAX_SIDE}, or both 0, not {m} and {n}"
    if len(rows) != m:
        return f"m is {m}, but the number of rows is {len(rows)}"
    for number, row in enumerate(rows, 2):
        if len(row) != n or not re.fullmatch("[01]+", row):
            return f"line {number} should be a row of n = {n} characters 0 or 1, without spaces"
    return None


if __name__ == "__main__":
    sys.exit(flaw(sys.stdin.read()))
