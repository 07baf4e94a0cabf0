"""Checks an input: n and k."""

import math
import re
import sys

MAX_N = 40
MAX_K = 41
MAX_SUBSETS = 50_000


def flaw(text: str) -> str | None:
    if not re.fullmatch(r"[ \t]*-?[0-9]{1,9}[ \t]+-?[0-9]{1,9}\s*", text):
        return "the input should be one line with two whole numbers, n and k"
    n, k = map(int, text.split())
    if not 1 <= n <= MAX_N:
        return f"n should be from 1 to {MAX_N}, not {n}"
    if not 1 <= k <= MAX_K:
        return f"k should be from 1 to {MAX_K}, not {k}"
    if (subsets := math.comb(n, k)) > MAX_SUBSETS:
        return f"there are {subsets:,} ways to choose {k} of {n}, and the limit is {MAX_SUBSETS:,}"
    return None


if __name__ == "__main__":
    sys.exit(flaw(sys.stdin.read()))
