"""Reading values from a program's text."""

import re
from collections.abc import Sequence
from typing import Any

from grader.locale import joined, msg
from grader.values.fields import Field, share_a_line
from grader.values.types import BITS, INT, Kind, Type

_BOOLEANS = {"true": True, "false": False, "1": True, "0": False}


def scan(text: str, fields: Sequence[Field]) -> dict[str, Any]:
    """Each field's value, by name. Raises ValueError."""
    reader = _Lines(text) if any(field.whole_line for field in fields) else _Tokens(text)
    for field in fields:
        try:
            reader.values[field.name] = reader.field(field)
        except ValueError as error:
            raise ValueError(joined(": ", [field, error])) from None
    if reader.goes_on():
        raise ValueError(msg("the input goes on after its last field"))
    return reader.values


class _Tokens:
    """No error quotes a token, as the input may be a hidden one."""

    _MAX_EMPTY_LISTS = 1_000_000  # they take no tokens, so nothing else bounds them

    def __init__(self, text: str) -> None:
        self.tokens = text.split()
        self.at = 0
        self.values: dict[str, Any] = {}
        self._empty_lists = 0

    def goes_on(self) -> bool:
        return self.at < len(self.tokens)

    def field(self, field: Field) -> Any:
        return self.value(field.type, field.dimensions)

    def value(self, type: Type, dimensions: tuple[str, ...]) -> Any:
        if not dimensions:
            return scalars(self._take(1), type.leaf)[0]
        length = self._length(dimensions[0])
        if length == 0:
            self._empty_lists += 1
            if self._empty_lists > self._MAX_EMPTY_LISTS:
                raise ValueError(msg("has too many empty lists"))
            return []
        if len(dimensions) > 1:
            return [self.value(type.item, dimensions[1:]) for _ in range(length)]
        if type.leaf != "char":
            return scalars(self._take(length), type.leaf)
        characters = list(self._take(1)[0])
        if len(characters) != length:
            raise ValueError(msg("has a row of the wrong length"))
        return characters

    def _length(self, size: str) -> int:
        if size.isdigit():
            return int(size)
        length: int = self.values[size] if size else self.value(INT, ())
        if length < 0:
            raise ValueError(msg("has a negative length"))
        return length

    def _take(self, count: int) -> list[str]:
        self.at += count
        if self.at > len(self.tokens):
            raise ValueError(msg("the input ends early"))
        return self.tokens[self.at - count : self.at]


class _Lines(_Tokens):
    """For an input in which a string is a whole line, and so may be empty or have spaces."""

    _WORD = re.compile(r"\s*(\S+)")
    _LINE_END = re.compile(r"[^\S\n]*\n")

    def __init__(self, text: str) -> None:
        super().__init__("")
        self._text = text
        self._before: Field | None = None
        self._first, self._shares_line = True, False

    def goes_on(self) -> bool:
        return bool(self._text[self.at :].strip())

    def field(self, field: Field) -> Any:
        start = self.at
        self._shares_line = self._before is not None and share_a_line(self._before, field)
        self._first, self._before = self._before is None, field
        value = super().field(field)
        if self.at == start and len(field.dimensions) == 1 and not field.whole_line:
            self._start_line()  # an empty list still has its line
        return value

    def value(self, type: Type, dimensions: tuple[str, ...]) -> Any:
        if not (self._before and self._before.whole_line and type.leaf is Kind.STR):
            return super().value(type, dimensions)
        if dimensions:
            length = self._length(dimensions[0])
            return [self.value(type.item, dimensions[1:]) for _ in range(length)]
        self._start_line()
        if self._before.to_the_end:
            rest, self.at = self._text[self.at :], len(self._text)
            return rest
        if self.at >= len(self._text):
            raise ValueError(msg("the input ends early"))
        end = self._text.find("\n", self.at)
        line = self._text[self.at : None if end < 0 else end]
        self.at += len(line)
        return line

    def _start_line(self) -> None:
        if self._shares_line:
            self.at += self._text.startswith(" ", self.at)
        elif not self._first and (end := self._LINE_END.match(self._text, self.at)):
            self.at = end.end()
        self._first = self._shares_line = False

    def _take(self, count: int) -> list[str]:
        words = []
        for _ in range(count):
            match = self._WORD.match(self._text, self.at)
            if not match:
                raise ValueError(msg("the input ends early"))
            words.append(match[1])
            self.at, self._first = match.end(), False
        return words


def scalars(tokens: list[str], leaf: Kind) -> list[Any]:
    def wrong() -> ValueError:
        return ValueError(msg("has a value that is not {type}", type=Type(leaf).words))

    if leaf == "char" and any(len(token) != 1 for token in tokens):
        raise wrong()
    if leaf in ("str", "char"):
        return tokens
    try:
        if leaf == "bool":
            return [_BOOLEANS[token.lower()] for token in tokens]
        numbers = list(map(float if leaf == "float" else int, tokens))
    except (ValueError, KeyError):
        raise wrong() from None
    if leaf in BITS:
        bound = 2 ** (BITS[leaf] - 1)
        if min(numbers) < -bound or max(numbers) >= bound:
            raise ValueError(
                msg("has a value beyond the {bits} bits of {type}", bits=BITS[leaf], type=leaf)
            )
    return numbers
