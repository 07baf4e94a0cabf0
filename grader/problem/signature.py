"""A problem's function: its types, and how they map to stdin and stdout."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from grader.errors import suggest

MAX_DEPTH = 16

_NAME = re.compile(r"[A-Za-z_]\w*", re.ASCII)
_FIELD = re.compile(r"([A-Za-z_]\w*)((?:\[\w*\])*)", re.ASCII)
_NOUNS = {
    "int": "integer",
    "long": "integer",
    "float": "number",
    "bool": "boolean",
    "char": "character",
    "str": "string",
}
_BOOLEANS = {"true": True, "false": False, "1": True, "0": False}
_BITS = {"int": 32, "long": 64}


@dataclass(frozen=True)
class Type:
    leaf: str  # int, long, float, bool, char or str
    depth: int = 0  # how many lists are around it

    def __str__(self) -> str:
        return "list[" * self.depth + self.leaf + "]" * self.depth

    @property
    def item(self) -> "Type":
        return Type(self.leaf, self.depth - 1)

    @property
    def words(self) -> str:
        noun = _NOUNS[self.leaf]
        if self.depth:
            return f"a list of {'lists of ' * (self.depth - 1)}{noun}s"
        return f"an {noun}" if noun == "integer" else f"a {noun}"


@dataclass(frozen=True)
class Field:
    """A part of stdin: an argument, or a size that later fields use."""

    name: str
    type: Type
    dimensions: tuple[str, ...]  # each a number, an earlier field, or "" when it comes just before

    def __str__(self) -> str:
        return self.name + "".join(f"[{size}]" for size in self.dimensions)


@dataclass(frozen=True)
class Signature:
    name: str
    args: tuple[tuple[str, Type], ...]
    returns: Type
    input: tuple[Field, ...]
    output: tuple[str, ...]  # a separator for each level of `returns`, from the outermost in

    def __str__(self) -> str:
        args = ", ".join(f"{name}: {type}" for name, type in self.args)
        return f"{self.name}({args}) -> {self.returns}"

    def read(self, stdin: bytes) -> list[Any]:
        """The arguments that stdin stands for. Raises ValueError."""
        reader = _Reader(stdin.decode(errors="replace").split())
        for field in self.input:
            try:
                reader.values[field.name] = reader.value(field.type, field.dimensions)
            except ValueError as error:
                raise ValueError(f"{field}: {error}") from None
        if reader.at < len(reader.tokens):
            raise ValueError("the input goes on after its last field")
        return [reader.values[name] for name, _ in self.args]

    def write(self, result: Any, *, empty: str = "") -> bytes:
        """The stdout for a value of the right type, with `empty` for an empty inner list."""
        if result == []:
            return b""
        text = _format(result, self.returns.leaf, self.output, empty)
        return f"{text}\n".encode(errors="replace")


def parse_signature(
    name: str,
    args: Mapping[str, str],
    returns: str,
    input: str | None = None,
    output: tuple[str, ...] | None = None,
) -> Signature:
    """Raises ValueError, with words for the problem's author."""
    for word in (name, *args):
        if not _NAME.fullmatch(word):
            raise ValueError(f"'{word}' is not a name: use ASCII letters, digits and _")
    types = {arg: _parse_type(text) for arg, text in args.items()}
    result = _parse_type(returns)
    if output is not None and len(output) != result.depth:
        raise ValueError(f"output: needs {result.depth} separators, one for each list of {result}")
    fields = _parse_fields(" ".join(types) if input is None else input, types)
    return Signature(name, tuple(types.items()), result, fields, output or _separators(result))


def _parse_type(text: str) -> Type:
    bare = "".join(text.lower().split())
    depth = bare.count("list[")
    leaf = bare.removeprefix("list[" * depth).removesuffix("]" * depth)
    if leaf not in _NOUNS or str(Type(leaf, depth)) != bare:
        hint = suggest(leaf, _NOUNS) or f"; the types are {', '.join(_NOUNS)} and list[...]"
        raise ValueError(f"'{text}' is not a type{hint}")
    if depth > MAX_DEPTH:
        raise ValueError(f"a type is nested more than {MAX_DEPTH} lists deep")
    return Type(leaf, depth)


def _parse_fields(layout: str, types: Mapping[str, Type]) -> tuple[Field, ...]:
    fields: dict[str, Field] = {}
    for word in layout.split():
        match = _FIELD.fullmatch(word)
        if not match:
            raise ValueError(f"input: '{word}' should look like n, row[n] or grid[n][3]")
        name, sizes = match[1], re.findall(r"\[(\w*)\]", match[2])
        if name in fields:
            raise ValueError(f"input: '{name}' is given twice")
        if sizes and name not in types:
            raise ValueError(f"input: '{name}' is not an argument{suggest(name, types)}")
        type = types.get(name, Type("int"))
        if len(sizes) > type.depth:
            raise ValueError(f"input: '{word}' has more dimensions than {type}")
        integers = [f.name for f in fields.values() if f.type in (Type("int"), Type("long"))]
        for size in sizes:
            if size and not size.isdigit() and size not in integers:
                raise ValueError(f"input: '{size}' in '{word}' is not an earlier integer")
        fields[name] = Field(name, type, (*sizes, *[""] * (type.depth - len(sizes))))
    if missing := [name for name in types if name not in fields]:
        raise ValueError(f"input: does not say where '{missing[0]}' is")
    return tuple(fields.values())


def _separators(type: Type) -> tuple[str, ...]:
    inner = {"str": [], "char": [""]}.get(type.leaf, [" "])
    inner += ["\n" * count for count in range(1, type.depth + 1)]
    return tuple(reversed(inner[: type.depth]))


def _format(value: Any, leaf: str, separators: tuple[str, ...], empty: str) -> str:
    if not separators:
        if leaf == "bool":
            return "true" if value else "false"
        return repr(float(value)) if leaf == "float" else str(value)
    if not value:
        return empty
    if len(separators) == 1 and leaf not in ("bool", "float"):
        return separators[0].join(map(str, value))
    return separators[0].join(_format(item, leaf, separators[1:], empty) for item in value)


class _Reader:
    """No error quotes a token, as the input may be a hidden one."""

    _MAX_EMPTY_LISTS = 1_000_000  # they take no tokens, so nothing else bounds them

    def __init__(self, tokens: list[str]) -> None:
        self.tokens = tokens
        self.at = 0
        self.values: dict[str, Any] = {}
        self._empty_lists = 0

    def value(self, type: Type, dimensions: tuple[str, ...]) -> Any:
        if not dimensions:
            return _scalars(self._take(1), type.leaf)[0]
        length = self._length(dimensions[0])
        if length == 0:
            self._empty_lists += 1
            if self._empty_lists > self._MAX_EMPTY_LISTS:
                raise ValueError("has too many empty lists")
            return []
        if len(dimensions) > 1:
            return [self.value(type.item, dimensions[1:]) for _ in range(length)]
        if type.leaf != "char":
            return _scalars(self._take(length), type.leaf)
        characters = list(self._take(1)[0])
        if len(characters) != length:
            raise ValueError("has a row of the wrong length")
        return characters

    def _length(self, size: str) -> int:
        if size.isdigit():
            return int(size)
        length: int = self.values[size] if size else self.value(Type("int"), ())
        if length < 0:
            raise ValueError("has a negative length")
        return length

    def _take(self, count: int) -> list[str]:
        self.at += count
        if self.at > len(self.tokens):
            raise ValueError("the input ends early")
        return self.tokens[self.at - count : self.at]


def _scalars(tokens: list[str], leaf: str) -> list[Any]:
    wrong = ValueError(f"has a value that is not {Type(leaf).words}")
    if leaf == "char" and any(len(token) != 1 for token in tokens):
        raise wrong
    if leaf in ("str", "char"):
        return tokens
    try:
        if leaf == "bool":
            return [_BOOLEANS[token.lower()] for token in tokens]
        numbers = list(map(float if leaf == "float" else int, tokens))
    except (ValueError, KeyError):
        raise wrong from None
    if leaf in _BITS:
        bound = 2 ** (_BITS[leaf] - 1)
        if min(numbers) < -bound or max(numbers) >= bound:
            raise ValueError(f"has a value beyond the {_BITS[leaf]} bits of {leaf}")
    return numbers
