"""The types that a problem may declare."""

import ast
from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum

from grader.errors import suggest
from grader.locale import joined, msg

MAX_DEPTH = 16
_MAX_CHARACTERS = 500


class Kind(StrEnum):
    INT = "int"  # 32 bits
    LONG = "long"  # 64 bits
    BIGINT = "bigint"
    FLOAT = "float"
    BOOL = "bool"
    CHAR = "char"
    STR = "str"
    NONE = "None"
    LIST = "list"
    SET = "set"
    TUPLE = "tuple"  # one part for each place
    TUPLE_OF = "tuple..."  # any number of its one part
    DICT = "dict"
    UNION = "union"
    # Both are held as lists: a tree in level order, with None for a missing child.
    TREE = "TreeNode"
    LINKED = "ListNode"


INTEGERS = (Kind.INT, Kind.LONG, Kind.BIGINT)
BITS = {Kind.INT: 32, Kind.LONG: 64}
NODES = (Kind.TREE, Kind.LINKED)

# How a message names one value of each kind, and several.
_NOUNS = {
    **dict.fromkeys(INTEGERS, (msg("an integer"), msg("integers"))),
    Kind.FLOAT: (msg("a number"), msg("numbers")),
    Kind.BOOL: (msg("a boolean"), msg("booleans")),
    Kind.CHAR: (msg("a character"), msg("characters")),
    Kind.STR: (msg("a string"), msg("strings")),
    Kind.NONE: (msg("no value"), msg("null values")),
    Kind.TREE: (msg("a tree"), msg("trees")),
    Kind.LINKED: (msg("a linked list"), msg("linked lists")),
    Kind.TUPLE: (msg("a tuple"), msg("tuples")),
    Kind.DICT: (msg("a dictionary"), msg("dictionaries")),
}
_SCALARS = {kind.lower(): kind for kind in _NOUNS if kind not in (Kind.TUPLE, Kind.DICT)}
_SCALARS |= {"string": Kind.STR, "double": Kind.FLOAT, "boolean": Kind.BOOL, "void": Kind.NONE}
_SCALARS |= {"null": Kind.NONE}
_CONTAINERS = ("list", "set", "tuple", "dict")


@dataclass(frozen=True)
class Type:
    kind: Kind
    parts: tuple["Type", ...] = ()

    def __str__(self) -> str:
        parts = [str(part) for part in self.parts]
        if self.kind is Kind.UNION:
            return " | ".join(parts)
        if self.kind is Kind.TUPLE_OF:
            return f"tuple[{parts[0]}, ...]"
        return f"{self.kind}[{', '.join(parts)}]" if parts else str(self.kind)

    @property
    def item(self) -> "Type":
        """Of a list, a set, a tuple of any length, a tree or a linked list."""
        return INT if self.kind in NODES else self.parts[0]

    @property
    def depth(self) -> int:
        """How many lists are around the leaf."""
        return 1 + self.item.depth if self.kind is Kind.LIST else 0

    @property
    def leaf(self) -> Kind:
        return self.item.leaf if self.kind is Kind.LIST else self.kind

    def walk(self) -> Iterator["Type"]:
        """This type, and every type inside it."""
        yield self
        for part in self.parts:
            yield from part.walk()

    @property
    def words(self) -> str:
        return self._nouns()[0]

    def _nouns(self) -> tuple[str, str]:
        if self.kind in _NOUNS:
            return _NOUNS[self.kind]
        if self.kind is Kind.UNION:
            ones, manys = zip(*(part._nouns() for part in self.parts), strict=True)
            return joined(msg(" or "), ones), joined(msg(" or "), manys)
        items = self.item._nouns()[1]
        if self.kind is Kind.SET:
            return msg("a set of {items}", items=items), msg("sets of {items}", items=items)
        if self.kind is Kind.TUPLE_OF:
            return msg("a tuple of {items}", items=items), msg("tuples of {items}", items=items)
        return msg("a list of {items}", items=items), msg("lists of {items}", items=items)


INT, NONE = Type(Kind.INT), Type(Kind.NONE)


def list_of(item: Type, depth: int = 1) -> Type:
    return Type(Kind.LIST, (list_of(item, depth - 1),)) if depth else item


def parse_type(text: str) -> Type:
    """From a Python type hint, in any letter case. Raises ValueError, with words for the author."""
    try:
        tree = ast.parse(text.strip(), mode="eval").body if len(text) <= _MAX_CHARACTERS else None
    except (SyntaxError, ValueError):
        tree = None
    return _parse(tree, text, 0)


def _parse(node: ast.expr | None, text: str, depth: int) -> Type:
    if depth > MAX_DEPTH:
        raise ValueError(msg("a type is nested more than {most} lists deep", most=MAX_DEPTH))
    if isinstance(node, ast.BinOp) and isinstance(node.op, ast.BitOr):
        return _union([_parse(side, text, depth) for side in (node.left, node.right)])
    name = _name(node.value if isinstance(node, ast.Subscript) else node)
    if isinstance(node, ast.Subscript):
        inner = node.slice.elts if isinstance(node.slice, ast.Tuple) else [node.slice]
        open_ended = name == "tuple" and len(inner) == 2 and _name(inner[1]) == "ellipsis"
        parts = [_parse(each, text, depth + 1) for each in inner[: 1 if open_ended else None]]
        if found := _container("tuple..." if open_ended else name, parts):
            return found
    elif name in _SCALARS:
        return Type(_SCALARS[name])
    if name in _CONTAINERS:
        hint: str = msg("; say what it holds, as in list[int], tuple[int, str] or dict[str, int]")
    else:
        known = [*(str(kind) for kind in _NOUNS if kind in _SCALARS.values()), *_CONTAINERS]
        hint = suggest(name, known) or msg("; the types are {types}", types=", ".join(known))
    raise ValueError(msg("'{text}' is not a type{hint}", text=text[:80], hint=hint))


def _name(node: ast.expr | None) -> str:
    match node:
        case ast.Name(id=name) | ast.Attribute(attr=name):
            return name.lower()
        case ast.Constant(value=value):
            return str(value).lower()
    return ""


def _container(name: str, parts: list[Type]) -> Type | None:
    if name in ("union", "optional") and parts:
        return _union([*parts, NONE] if name == "optional" else parts)
    counts = {"list": 1, "set": 1, "tuple...": 1, "dict": 2, "tuple": len(parts) or 1}
    if counts.get(name) != len(parts):
        return None
    changeable = (Kind.LIST, Kind.SET, Kind.DICT, *NODES)
    if name in ("set", "dict") and any(each.kind in changeable for each in parts[0].walk()):
        raise ValueError(msg("a set or a dictionary's keys cannot hold {type}", type=parts[0]))
    return Type(Kind(name), tuple(parts))


def _union(types: list[Type]) -> Type:
    parts = [p for each in types for p in (each.parts if each.kind is Kind.UNION else (each,))]
    if any(part.kind in NODES for part in parts):  # None is the empty tree or list already
        parts = [part for part in parts if part != NONE]
    parts = list(dict.fromkeys(parts))
    return parts[0] if len(parts) == 1 else Type(Kind.UNION, tuple(parts))
