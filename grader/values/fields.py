"""The fields of a program's stdin, as the `input` key declares them."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from grader.errors import suggest
from grader.locale import msg
from grader.values.types import INT, INTEGERS, Kind, Type, list_of

_FIELD = re.compile(r"([A-Za-z_]\w*)((?:\[\w*\])*)(?::(\w+))?", re.ASCII)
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


def has_layout(type: Type) -> bool:
    return type.leaf in _LEAVES


def typed_fields(input: str | Sequence[str]) -> tuple[tuple[str, Type], ...]:
    """The names and types of a program's input. Raises ValueError, with words for the author."""
    return tuple(
        (name, list_of(Type(_FIELD_TYPES[kind or "int"]), len(sizes)))
        for _, _, name, sizes, kind in _words(input)
    )


def share_a_line(before: Field, field: Field) -> bool:
    if field.line is None:  # then integers in a row do, as in "m n"
        return before.type.kind in INTEGERS and field.type.kind in INTEGERS
    return before.line == field.line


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


def parse_fields(input: str | Sequence[str], types: Mapping[str, Type]) -> tuple[Field, ...]:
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
