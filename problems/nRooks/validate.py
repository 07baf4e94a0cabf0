"""Checks an input: one number, n."""

import re
import sys

MAX_N = 7


def flaw(text: str) -> str | None:
    if not re.fullmatch(r"[ \t]*-?[0-9]{1,9}\s*", text):
        return "the input should be one line with one whole number, n"
    if not 1 <= int(text) <= MAX_N:
        return f"n should be from 1 to {MAX_N}, not {int(text)}"
    return None


if __name__ == "__main__":
    sys.exit(flaw(sys.stdin.read()))
