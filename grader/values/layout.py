"""How arguments lie in a program's input, and a result in its output."""

import itertools
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from grader.errors import suggest
from grader.locale import joined, msg
from grader.values.types import BITS, INT, INTEGERS, NONE, Kind, Type, list_of

_FIELD = re.compile(r"([A-Za-z_]\w*)((?:\[\w*\])*)(?::(\w+))?", re.ASCII)
_BOOLEANS = {"true": True, "false": False, "1": True, "0": False}
_LEAVES = (*INTEGERS, Kind.FLOAT, Kind.BOOL, Kind.CHAR, Kind.STR)
_FIELD_TYPES = {str(kind): kind for kind in _LEAVES} | {"double": Kind.FLOAT}
_FIELD_TYPES |= {"line": Kind.STR, "text": Kind.STR}


@dataclass(frozen=True)
class Field:
    """A part of stdin: an argument, or a size that later fields use."""

    name: str
    type: Type
    dimensions: tuple[str, ...]  # each a number, an earlier field, or "" when it comes just before
    whole_line: bool = False  # a string is the rest of its line, and not one word
    line: int | None = None  # which entry of `input` has it, where that is a list of lines
    to_the_end: bool = False  # a string is all the rest, so it says whether a line break ends it

    def __str__(self) -> str:
        return self.name + "".join(f"[{size}]" for size in self.dimensions)

    @property
    def typed(self) -> str:
        """As `input` spells it, with its type."""
        kind = "text" if self.to_the_end else "line" if self.whole_line else self.type.leaf
        return str(self) if kind == "int" else f"{self}:{kind}"


@dataclass(frozen=True)
class Layout:
    fields: tuple[Field, ...]
    args: tuple[str, ...]  # the fields that are arguments, in the function's order
    result: Type
    separators: tuple[str, ...]  # one for each list of `result`, from the outermost in

    @property
    def input(self) -> str | list[str]:
        """The `input` key that gives these fields."""
        if not self.fields or self.fields[0].line is None:
            return " ".join(
                field.typed if field.whole_line else str(field) for field in self.fields
            )
        lines = itertools.groupby(self.fields, lambda field: field.line)
        return [" ".join(field.typed for field in fields) for _, fields in lines]

    @property
    def ends_with_text(self) -> bool:
        return any(field.to_the_end for field in self.fields)

    def read(self, text: str) -> list[Any]:
        """The arguments that an input stands for. Raises ValueError."""
        values = self.read_fields(text)
        return [values[name] for name in self.args]

    def read_fields(self, text: str) -> dict[str, Any]:
        reader = _Lines(text) if any(f.whole_line for f in self.fields) else _Tokens(text)
        for field in self.fields:
            try:
                reader.values[field.name] = reader.field(field)
            except ValueError as error:
                raise ValueError(joined(": ", [field, error])) from None
        if reader.goes_on():
            raise ValueError(msg("the input goes on after its last field"))
        return reader.values

    def values(self, args: Sequence[Any]) -> dict[str, Any]:
        """Every field by name. A size that is no argument is the length of a list that uses it."""
        values = dict(zip(self.args, args, strict=True))
        for field in self.fields:
            part = values.get(field.name)
            for size in field.dimensions:
                if part is not None and size.isidentifier():
                    values.setdefault(size, len(part))
                part = part[0] if part else None
        return {field.name: values.get(field.name, 0) for field in self.fields}

    def write(self, args: Sequence[Any]) -> str:
        """Raises ValueError for arguments that would not be read back, such as a ragged grid."""
        values = self.values(args)
        lines: list[str] = []
        before = None
        for field in self.fields:
            own = list(_lines(values[field.name], field, field.dimensions))
            if own and lines and before and _share_a_line(before, field):
                lines[-1] = " ".join(filter(None, [lines[-1], own.pop(0)]))
            lines += own
            before = field
        text = "".join(f"{line}\n" for line in lines)
        text = text[:-1] if self.ends_with_text else text
        if self.read(text) != list(args):
            raise ValueError(msg("does not fit the layout of the input"))
        return text

    def write_result(self, result: Any, *, empty: str = "") -> bytes:
        """The stdout for a value of the right type, with `empty` for an empty inner list."""
        if result == []:
            return b""
        text = _format(result, self.result.leaf, self.separators, empty)
        return f"{text}\n".encode(errors="replace")

    def write_leaf(self, leaf: Any) -> str:
        return leaf if isinstance(leaf, str) else _format(leaf, self.result.leaf, (), "")

    def split_result(self, text: str) -> Any:
        """An output's texts, nested as the separators show. A blank line is an empty item."""
        text = text.replace("\r\n", "\n")
        text = re.sub(r"[ \t]+(?=\n|\Z)", "", text)
        return (
            _split(text.removesuffix("\n"), self.separators) if text or not self.separators else []
        )

    def read_result(self, text: str) -> Any:
        """The value that an output stands for. Raises ValueError."""

        def typed(part: Any) -> Any:
            if isinstance(part, list):
                return list(map(typed, part))
            leaf = self.result.leaf
            return _scalars([part], Kind.BIGINT if leaf in INTEGERS else leaf)[0]

        return typed(self.split_result(text))


def has_layout(type: Type) -> bool:
    return type.leaf in _LEAVES


def parse_layout(
    args: Sequence[tuple[str, Type]],
    result: Type | None,
    input: str | Sequence[str] | None = None,
    output: tuple[str, ...] | None = None,
) -> Layout:
    """A program's input has no `result`. Raises ValueError, with words for the author."""
    types = dict(args)
    if other := [type for type in (*types.values(), result) if type and not has_layout(type)]:
        raise ValueError(msg("{type} cannot be laid out as a program's text", type=other[0]))
    result = result or NONE
    if output is not None and len(output) != result.depth:
        raise ValueError(
            msg(
                "output: needs {count} separators, one for each list of {type}",
                count=result.depth,
                type=result,
            )
        )
    fields = _parse_fields(" ".join(types) if input is None else input, types)
    return Layout(fields, tuple(types), result, output or _separators(result))


def typed_fields(input: str | Sequence[str]) -> tuple[tuple[str, Type], ...]:
    """The names and types of a program's input. Raises ValueError, with words for the author."""
    return tuple(
        (name, list_of(Type(_FIELD_TYPES[kind or "int"]), len(sizes)))
        for _, _, name, sizes, kind in _words(input)
    )


def _share_a_line(before: Field, field: Field) -> bool:
    if field.line is None:  # then integers in a row do, as in "m n"
        return before.type.kind in INTEGERS and field.type.kind in INTEGERS
    return before.line == field.line


def _lines(value: Any, field: Field, dimensions: tuple[str, ...]) -> Iterator[str]:
    leaf = field.type.leaf
    if dimensions[:1] == ("",):
        yield str(len(value))
    if len(dimensions) > 1 or (dimensions and field.whole_line):
        for row in value:
            yield from _lines(row, field, dimensions[1:])
    else:
        between_words = "\n" if field.line is None else " "
        separator = {Kind.CHAR: "", Kind.STR: between_words}.get(leaf, " ")
        yield _format(value, leaf, (separator,) * len(dimensions), "")


def _words(input: str | Sequence[str]) -> Iterator[tuple[int | None, str, str, list[str], str]]:
    """Of each field: its line, its spelling, its name, its sizes and its type's name."""
    for line, entry in [(None, input)] if isinstance(input, str) else enumerate(input):
        for word in re.sub(r"\s*:\s*", ":", entry).split():
            match = _FIELD.fullmatch(word)
            if not match:
                raise ValueError(
                    msg("input: '{word}' should look like n, row[n] or grid[n][3]", word=word)
                )
            kind = (match[3] or "").lower()
            if kind and kind not in _FIELD_TYPES:
                raise ValueError(
                    msg(
                        "input: the type in '{word}' should be int, long, float, char, str, line "
                        "or text",
                        word=word,
                    )
                )
            yield line, word, match[1], re.findall(r"\[(\w*)\]", match[2]), kind


def _parse_fields(input: str | Sequence[str], types: Mapping[str, Type]) -> tuple[Field, ...]:
    fields: dict[str, Field] = {}
    for line, word, name, sizes, kind in _words(input):
        if any(f.whole_line and f.line == line is not None for f in fields.values()):
            raise ValueError(
                msg("input: '{word}' follows a `line`, so it needs an entry of its own", word=word)
            )
        if any(f.to_the_end for f in fields.values()) or (kind == "text" and sizes):
            raise ValueError(msg("input: a `text` is all the rest, so it must be one last field"))
        if name in fields:
            raise ValueError(msg("input: '{name}' is given twice", name=name))
        if sizes and name not in types:
            raise ValueError(
                msg(
                    "input: '{name}' is not an argument{hint}", name=name, hint=suggest(name, types)
                )
            )
        type = types.get(name, INT)
        if kind and _FIELD_TYPES[kind] is not type.leaf:
            raise ValueError(msg("input: '{word}' is declared as {type}", word=word, type=type))
        if len(sizes) > type.depth:
            raise ValueError(
                msg("input: '{word}' has more dimensions than {type}", word=word, type=type)
            )
        integers = [f.name for f in fields.values() if f.type.kind in INTEGERS]
        for size in sizes:
            if size and not size.isdigit() and size not in integers:
                raise ValueError(
                    msg(
                        "input: '{size}' in '{word}' is not an earlier integer",
                        size=size,
                        word=word,
                    )
                )
        dimensions = (*sizes, *[""] * (type.depth - len(sizes)))
        fields[name] = Field(name, type, dimensions, kind in ("line", "text"), line, kind == "text")
    if missing := [name for name in types if name not in fields]:
        raise ValueError(msg("input: does not say where '{name}' is", name=missing[0]))
    return tuple(fields.values())


def _separators(type: Type) -> tuple[str, ...]:
    inner = {Kind.STR: [], Kind.CHAR: [""]}.get(type.leaf, [" "])
    inner += ["\n" * count for count in range(1, type.depth + 1)]
    return tuple(reversed(inner[: type.depth]))


def _format(value: Any, leaf: Kind, separators: tuple[str, ...], empty: str) -> str:
    if not separators:
        if leaf == "bool":
            return "true" if value else "false"
        return repr(float(value)) if leaf == "float" else str(value)
    if not value:
        return empty
    if len(separators) == 1 and leaf not in ("bool", "float"):
        return separators[0].join(map(str, value))
    return separators[0].join(_format(item, leaf, separators[1:], empty) for item in value)


def _split(text: str, separators: tuple[str, ...]) -> Any:
    if not separators:
        return text.strip()
    separator, inner = separators[0], separators[1:]
    if not separator:
        parts = list("".join(text.split()))
    elif "\n" in separator:
        parts = text.split(separator)
    else:
        parts = text.split(separator.strip() or None)
    return [_split(part, inner) if part or not inner else [] for part in parts]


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
            return _scalars(self._take(1), type.leaf)[0]
        length = self._length(dimensions[0])
        if length == 0:
            self._empty_lists += 1
            if self._empty_lists > self._MAX_EMPTY_LISTS:
                raise ValueError(msg("has too many empty lists"))
            return []
        if len(dimensions) > 1:
            return [self.value(type.item, dimensions[1:]) for _ in range(length)]
        if type.leaf != "char":
            return _scalars(self._take(length), type.leaf)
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
        self._shares_line = self._before is not None and _share_a_line(self._before, field)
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


def _scalars(tokens: list[str], leaf: Kind) -> list[Any]:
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
