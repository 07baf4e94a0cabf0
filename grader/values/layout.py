"""How arguments lie in a program's input, and a result in its output."""

import itertools
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from grader.locale import msg
from grader.values.fields import Field, has_layout, parse_fields, share_a_line
from grader.values.scanning import scalars, scan
from grader.values.types import INTEGERS, NONE, Kind, Type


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
        return scan(text, self.fields)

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
            if own and lines and before and share_a_line(before, field):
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
            return scalars([part], Kind.BIGINT if leaf in INTEGERS else leaf)[0]

        return typed(self.split_result(text))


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
    fields = parse_fields(" ".join(types) if input is None else input, types)
    return Layout(fields, tuple(types), result, output or _separators(result))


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
