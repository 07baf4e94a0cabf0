"""Reading, comparing and quoting answers."""

from collections import Counter
from collections.abc import Iterable
from typing import Any, NamedTuple


def numbers(text: str) -> list[int]:
    return [int(word) for word in text.split()]


def lines(text: str) -> list[tuple[Any, ...]]:
    """Each line that is not blank, as a tuple: whole numbers as int, other words as str."""
    rows = filter(None, map(str.split, text.split("\n")))
    return [tuple(map(_number_or_word, row)) for row in rows]


def _number_or_word(word: str) -> int | str:
    digits = word.removeprefix("-")
    plain = digits.isdecimal() and len(digits) < 19 and str(int(word)) == word
    return int(word) if plain else word


def blocks(text: str, height: int) -> list[tuple[str, ...]]:
    rows = [row for row in map(str.strip, text.split("\n")) if row]
    return [tuple(rows[at : at + height]) for at in range(0, len(rows), height)]


class Difference(NamedTuple):
    wrong: list[Any]
    repeated: list[Any]
    missing: list[Any]


def difference(expected: Iterable[Any], got: Iterable[Any]) -> Difference:
    """Between two collections of answers, in whatever order."""
    wanted, printed = Counter(expected), Counter(got)
    return Difference(
        [answer for answer in printed if answer not in wanted],
        [answer for answer in printed if printed[answer] > wanted[answer] > 0],
        [answer for answer in wanted if answer not in printed],
    )


def spaced(values: Iterable[Any], limit: int = 80) -> str:
    """An answer as it is printed, cut short enough to quote."""
    text = " ".join(map(str, values))
    return text if len(text) <= limit else text[:limit] + "…"
