"""How large an input is."""

import string
from collections.abc import Sequence
from typing import Any, NamedTuple

from grader.values.signature import Call

# Printable ASCII, from the plainest on.
CHARACTERS = (
    string.ascii_lowercase + string.ascii_uppercase + string.digits + " " + string.punctuation
)
_RANKS = {character: at for at, character in enumerate(CHARACTERS)}


class Candidate(NamedTuple):
    """A valid input, which may become a case."""

    kind: str  # such as "edge", "tiny" or "large"
    stdin: bytes
    elements: int
    magnitude: int  # the largest number in it, without its sign
    variety: int  # how many different values it has


def candidate(kind: str, stdin: bytes, calls: Sequence[Call]) -> Candidate:
    level: list[Any] = [arg for call in calls for arg in call.args]
    scalars: set[Any] = set()
    while level:
        value = level.pop()
        if isinstance(value, list | tuple | set | dict):
            level += value.items() if isinstance(value, dict) else value
        else:
            scalars.update(value if isinstance(value, str) else [value])
    numbers = (abs(each) for each in scalars if isinstance(each, int | float))
    elements = len(calls) - 1 + sum(_elements(arg) for call in calls for arg in call.args)
    return Candidate(kind, stdin, elements, int(min(max(numbers, default=0), 1e30)), len(scalars))


def rank(character: str) -> int:
    return _RANKS.get(character, len(_RANKS) + ord(character))


def size_of(calls: Sequence[Call]) -> tuple[int, int]:
    """How many elements, characters and method calls there are, then how far from plain."""
    args = [arg for call in calls for arg in call.args]
    return len(calls) - 1 + sum(map(_elements, args)), sum(map(_weight, args))


def _elements(value: Any) -> int:
    if isinstance(value, str):
        return len(value)
    if isinstance(value, dict):
        return sum(_elements(key) + (_elements(item) or 1) for key, item in value.items())
    if isinstance(value, list | tuple | set):
        return sum(1 if type(item) is int else _elements(item) or 1 for item in value)
    return 0


def _weight(value: Any) -> int:
    if isinstance(value, int):
        return 1 + 2 * abs(value) + (value < 0)
    if isinstance(value, float):
        whole = int(value) if abs(value) < 1e300 else 10**300
        return _weight(whole) + (value != whole) * 10 * len(repr(value))
    if isinstance(value, str):
        return 1 + sum(map(rank, value))
    if value is None:
        return 0
    items = value.items() if isinstance(value, dict) else value
    return 1 + isinstance(value, tuple) + sum(map(_weight, items))
