"""Values as text: JSON, extended with Python's tuples, sets and dictionary keys.

The reader also takes Python's own spelling (`None`, `True`, `'a'`), so a doctest reads as it is.
"""

import ast
import json
import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from grader.locale import msg

MAX_PARTS = 4_000_000  # bounds the grader's own memory when it reads a program's result
MAX_DIGITS = 100_000  # of a bigint
_MAX_DEPTH = 100
_TOKEN = re.compile(
    r"""\s*("(?>[^"\\]++|\\.)*+"|'(?>[^'\\]++|\\.)*+'|<[^<>]*+>|set\(\)|[\w.+-]+|\S)""", re.S
)
_WORDS = {"null": None, "none": None, "true": True, "false": False}
_CLOSING = {"[": "]", "(": ")", "{": "}"}

# By default Python converts no integer of more than 4,300 digits to or from text.
if 0 < sys.get_int_max_str_digits() < MAX_DIGITS:
    sys.set_int_max_str_digits(MAX_DIGITS)


@dataclass(frozen=True)
class Foreign:
    """What a driver writes as `<name>`: a part of a result that is no value, such as a cycle."""

    name: str


class TooLargeError(ValueError):
    pass


def write_value(value: Any) -> str:
    """Equal values of one type are written alike: sets and dictionaries are put in order."""
    if isinstance(value, list):
        if all(type(item) is int for item in value):
            return str(value)
        return f"[{', '.join(map(write_value, value))}]"
    if isinstance(value, tuple):
        return f"({', '.join(map(write_value, value))}{',' * (len(value) == 1)})"
    if isinstance(value, set | frozenset):
        return f"{{{', '.join(map(write_value, in_order(value)))}}}" if value else "set()"
    if isinstance(value, dict):
        pairs = (f"{write_value(key)}: {write_value(value[key])}" for key in in_order(value))
        return f"{{{', '.join(pairs)}}}"
    if isinstance(value, Foreign):
        return f"<{value.name}>"
    return json.dumps(value, ensure_ascii=isinstance(value, str) and not value.isprintable())


def in_order(items: Any) -> list[Any]:
    """Sorted, even when the items are of several types."""
    try:
        return sorted(items)
    except TypeError:
        return sorted(items, key=write_value)


def read_value(text: str) -> Any:
    """Raises ValueError, whose message quotes nothing of the text."""
    if text.count(",") + text.count("[") > MAX_PARTS:
        raise TooLargeError(msg("has more than {most:,} parts", most=MAX_PARTS))
    try:
        return json.loads(text, strict=False)
    except (ValueError, RecursionError):
        tokens = (match[1] for match in _TOKEN.finditer(text.rstrip()))
    try:
        value = _read(next(tokens), tokens, 0)
        if next(tokens, None) is None:
            return value
    except (StopIteration, SyntaxError, TypeError, ValueError):
        pass
    raise ValueError(msg('is not a value such as 7, "text" or [1, 2]'))


def _read(token: str, tokens: Iterator[str], depth: int) -> Any:
    if token not in _CLOSING:
        return _scalar(token)
    if depth > _MAX_DEPTH:
        raise ValueError
    opening, items, values, comma = token, [], [], False
    token = next(tokens)
    while token != _CLOSING[opening]:
        items.append(_read(token, tokens, depth + 1))
        token = next(tokens)
        if token == ":" and opening == "{":
            values.append(_read(next(tokens), tokens, depth + 1))
            token = next(tokens)
        if comma := token == ",":
            token = next(tokens)
        elif token != _CLOSING[opening]:
            raise ValueError
    if opening == "(":
        return items[0] if len(items) == 1 and not comma else tuple(items)
    if opening == "{":
        return set(items) if items and not values else dict(zip(items, values, strict=True))
    return items


def _scalar(token: str) -> Any:
    if token[0] == '"':
        try:
            return json.loads(token, strict=False)
        except ValueError:
            return ast.literal_eval(token)
    if token[0] == "'":
        return ast.literal_eval(token)
    if token[0] == "<" and len(token) > 1:
        return Foreign(token[1:-1])
    if token == "set()":
        return set()
    if token.lower() in _WORDS:
        return _WORDS[token.lower()]
    return int(token) if token.lstrip("+-").replace("_", "").isdigit() else float(token)
