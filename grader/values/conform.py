"""Checking that a value has a type, and giving it that type's one form."""

import contextlib
from enum import Flag, auto
from typing import Any

from grader.locale import msg
from grader.values.notation import Foreign, in_order, read_value, write_value
from grader.values.types import BITS, INT, INTEGERS, NODES, Kind, Type

_EXACT: dict[Kind, type] = {
    **dict.fromkeys(INTEGERS, int),
    **dict.fromkeys((Kind.LIST, *NODES), list),
    **dict.fromkeys((Kind.TUPLE, Kind.TUPLE_OF), tuple),
    **dict.fromkeys((Kind.CHAR, Kind.STR), str),
    Kind.FLOAT: float,
    Kind.BOOL: bool,
    Kind.NONE: type(None),
    Kind.SET: set,
    Kind.DICT: dict,
}
_FOUND = {
    bool: msg("a boolean"),
    int: msg("an integer"),
    float: msg("a floating-point number"),
    str: msg("a string"),
    list: msg("a list"),
    tuple: msg("a tuple"),
    set: msg("a set"),
    dict: msg("a dictionary"),
    type(None): msg("no value"),
}
# A driver writes nodes as a list, so it marks a real list that stands in their place.
_FOREIGN = {"list": _FOUND[list], "repeats": msg("a list with repeats")}


class Leeway(Flag):
    """What may stand for a value of another type."""

    NONE = 0
    SEQUENCES = auto()  # a list, a tuple or a set for another of them; a string for its characters
    BOOLS = auto()  # 1 for true
    FLOATS = auto()  # 1 for 1.0
    KEYS = auto()  # "1" for the key 1, as JSON has only strings as keys
    ALL = SEQUENCES | BOOLS | FLOATS | KEYS


class Untyped(str):
    """Text whose type is left to the declaration: an unquoted YAML scalar, or a JSON key."""


class MisfitError(ValueError):
    """Its message quotes nothing of the value, which may come from a hidden case."""

    def __init__(self, found: Any, wanted: Type) -> None:
        self.found, self.wanted = found, wanted
        self.path: tuple[Any, ...] = ()  # the indexes and keys that lead to `found`
        super().__init__(
            msg("has {found} in place of {wanted}", found=words(found), wanted=wanted.words)
        )


def words(value: Any) -> str:
    if isinstance(value, Foreign) and value.name in _FOREIGN:
        return _FOREIGN[value.name]
    return _FOUND.get(str if isinstance(value, str) else type(value), msg("an object"))


def conform(
    value: Any,
    wanted: Type,
    *,
    strict: bool = False,
    bounded: bool = False,
    allow: Leeway = Leeway.ALL,
) -> Any:
    """Raises MisfitError. `strict` allows no leeway at all.

    With `bounded`, an `int` and a `long` must fit their bits, as an argument must.
    """
    return _conform(value, wanted, Leeway.NONE if strict else allow, bounded)


def part_of(union: Type, value: Any) -> Type:
    """The part of a union that a conformed value has."""
    for part in union.parts:
        with contextlib.suppress(ValueError):
            _conform(value, part, Leeway.NONE, True)
            return part
    return union.parts[-1]


def _conform(value: Any, wanted: Type, allow: Leeway, bounded: bool) -> Any:
    kind = wanted.kind
    if kind is Kind.UNION:
        return _first_fit(value, wanted, allow, bounded)
    if isinstance(value, Untyped):
        value = str(value) if kind in (Kind.STR, Kind.CHAR) else _meaning(value)
    if type(value) is not _EXACT[kind] and not (kind in NODES and value is None):
        value = _coerced(value, wanted, allow)
    if kind in NODES:
        return _nodes(value or [], wanted, allow, bounded)
    if wanted.parts:
        return _container(value, wanted, allow, bounded)
    too_wide = (
        bounded and kind in BITS and not -(2 ** (BITS[kind] - 1)) <= value < 2 ** (BITS[kind] - 1)
    )
    if too_wide:
        raise ValueError(
            msg("has a value beyond the {bits} bits of {type}", bits=BITS[kind], type=kind)
        )
    if kind is Kind.CHAR and len(value) != 1:
        raise MisfitError(value, wanted)
    return value


def as_json(value: Any) -> Any:
    """As a case writes it: sets and tuples are lists."""
    if isinstance(value, dict):
        return {
            key if isinstance(key, str) else write_value(key): as_json(value[key])
            for key in in_order(value)
        }
    if isinstance(value, list | tuple | set):
        return [as_json(item) for item in (in_order(value) if isinstance(value, set) else value)]
    return value


def _meaning(text: str) -> Any:
    try:
        return None if text in ("", "~") else read_value(text)
    except ValueError:
        return str(text)


def _first_fit(value: Any, union: Type, allow: Leeway, bounded: bool) -> Any:
    if isinstance(value, Untyped) and _meaning(value) is None and Type(Kind.NONE) in union.parts:
        return None
    # An exact fit wins, so that a tuple stays one under `list[int] | tuple[int, ...]`.
    for leeway in dict.fromkeys((Leeway.NONE, allow)):
        for part in union.parts:
            try:
                return _conform(value, part, leeway, bounded)
            except ValueError:
                continue
    raise MisfitError(value, union)


def _coerced(value: Any, wanted: Type, allow: Leeway) -> Any:
    kind, exact = wanted.kind, _EXACT[wanted.kind]
    if Leeway.SEQUENCES in allow:
        if exact in (list, tuple, set) and isinstance(value, list | tuple | set):
            items = in_order(value) if isinstance(value, set) else value
            return list(items)  # `_container` makes the tuple or set, once the items can be hashed
        if kind is Kind.LIST and wanted.item.kind is Kind.CHAR and isinstance(value, str):
            return list(value)
    if type(value) is int:
        if kind is Kind.BOOL and value in (0, 1) and Leeway.BOOLS in allow:
            return bool(value)
        if kind is Kind.FLOAT and abs(value) < 1e308 and Leeway.FLOATS in allow:
            return float(value)
    raise MisfitError(value, wanted)


def _container(value: Any, wanted: Type, allow: Leeway, bounded: bool) -> Any:
    def part(item: Any, of: Type, place: Any) -> Any:
        try:
            return _conform(item, of, allow, bounded)
        except MisfitError as error:
            error.path = (place, *error.path)
            raise

    if wanted.kind is Kind.DICT:
        keys, values = wanted.parts
        loose = Leeway.KEYS in allow and keys.kind is not Kind.UNION
        return {
            part(Untyped(key) if loose and type(key) is str else key, keys, key): part(
                item, values, key
            )
            for key, item in value.items()
        }
    if wanted.kind is Kind.TUPLE:
        if len(value) != len(wanted.parts):
            raise MisfitError(value, wanted)
        return tuple(map(part, value, wanted.parts, range(len(value))))
    item = wanted.item
    plain = not (item.parts or bounded or item.kind in (Kind.CHAR, *NODES))
    if not (plain and set(map(type, value)) <= {_EXACT[item.kind]}):  # most lists need no walk
        value = [part(each, item, at) for at, each in enumerate(value)]
    result = _EXACT[wanted.kind](value)
    if len(result) < len(value) and not bounded:  # an argument may repeat an item; a result not
        raise MisfitError(Foreign("repeats"), wanted)
    return result


def _nodes(value: list[Any], wanted: Type, allow: Leeway, bounded: bool) -> list[Any]:
    item = Type(Kind.UNION, (INT, Type(Kind.NONE))) if wanted.kind is Kind.TREE else INT
    nodes = [  # a plain number, or a gap in a tree, needs no walk
        node
        if (type(node) is int and -(2**31) <= node < 2**31) or (node is None and item is not INT)
        else _container([node], Type(Kind.LIST, (item,)), allow, bounded)[0]
        for node in value
    ]
    while nodes and nodes[-1] is None:
        nodes.pop()
    open_places = 1
    for node in nodes:
        if not open_places:
            raise ValueError(msg("is not a tree in level order: a value has no parent"))
        open_places += -1 if node is None else 1
    return nodes
