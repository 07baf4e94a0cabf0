"""Checks an input: m and n, m rows of n letters, and a word."""

import re
import sys

MAX_SIDE = 6
MAX_WORD = 15


def flaw(text: str) -> str | None:
    size, *lines = (line.rstrip() for line in text.rstrip().split("\n"))
    if not re.fullmatch(r"[ \t]*-?[0-9]{1,9}[ \t]+-?[0-9]{1,9}", size):
        return "line 1 should have two whole numbers, m and n"
    m, n = map(int, size.split())
    if not (1 <= m <= MAX_SIDE and 1 <= n <= MAX_SIDE):
        return f"m and n should be from 1 to {MAX_SIDE}, not {m} and {n}"
    if len(lines) != m + 1:
        return f"the size, the rows and the word should take {m + 2} lines, not {len(lines) + 1}"
    *rows, word = lines
    for number, row in enumerate(rows, 2):
        if len(row) != n or not re.fullmatch("[A-Za-z]+", row):
            return f"line {number} should be a row of n = {n} letters (A-Z, a-z), without spaces"
    if len(word) > MAX_WORD or not re.fullmatch("[A-Za-z]+", word):
        return f"the word on line {m + 2} should have 1 to {MAX_WORD} letters (A-Z, a-z)"
    return None


if __name__ == "__main__":
    sys.exit(flaw(sys.stdin.read()))
