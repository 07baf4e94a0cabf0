"""Types and values as a Java programmer writes them."""

import json
import math
from typing import Any

from grader.values.conform import part_of
from grader.values.notation import in_order, write_value
from grader.values.types import NODES, NONE, Kind, Type

_NAMES = {
    Kind.INT: ("int", "Integer"),
    Kind.LONG: ("long", "Long"),
    Kind.FLOAT: ("double", "Double"),
    Kind.BOOL: ("boolean", "Boolean"),
    Kind.CHAR: ("char", "Character"),
    Kind.STR: ("String", "String"),
    Kind.BIGINT: ("BigInteger", "BigInteger"),
    Kind.NONE: ("Object", "Object"),
}
_EMPTY = {"List": "ArrayList", "Set": "HashSet", "Map": "HashMap"}
_DEFAULTS = {"int": "0", "long": "0", "double": "0", "boolean": "false", "char": "'?'"}
_DEFAULTS |= {"String": '""', "BigInteger": "BigInteger.ZERO"}


def spell_type(type: Type, *, boxed: bool = False) -> str:
    """Lists are arrays, unless `boxed`."""
    if type.kind in NODES:
        return str(type)
    if type.kind in _NAMES:
        return _NAMES[type.kind][boxed]
    parts = [spell_type(part, boxed=True) for part in type.parts if part != NONE]
    if type.kind is Kind.UNION:
        only = [part for part in type.parts if part != NONE]
        if len(only) == 1:
            return spell_type(only[0], boxed=boxed or not only[0].parts)
        return parts[0] if len(set(parts)) == 1 else "Object"
    if type.kind in (Kind.SET, Kind.DICT):
        return f"{'Set' if type.kind is Kind.SET else 'Map'}<{', '.join(parts)}>"
    if len(set(type.parts)) > 1:
        return f"Map.Entry<{', '.join(parts)}>" if len(parts) == 2 else "List<Object>"
    item = spell_type(type.item, boxed=boxed)
    return f"List<{item}>" if boxed or "<" in item else f"{item}[]"


def spell_result(type: Type) -> str:
    return "void" if type == NONE else spell_type(type, boxed=bool(type.parts))


def spell_default(result: str) -> str:
    empty = _EMPTY.get(result.partition("<")[0])
    return f"new {empty}<>()" if empty else _DEFAULTS.get(result, "null")


def spell_value(value: Any, type: Type, *, boxed: bool = False) -> str:
    name = spell_type(type, boxed=boxed)
    match type.kind:
        case Kind.UNION:
            return spell_value(value, part_of(type, value), boxed=not name.endswith("[]"))
        case Kind.LONG:
            return f"{value}L"
        case Kind.BIGINT:
            return f'new BigInteger("{value}")'
        case Kind.FLOAT if not math.isfinite(value):
            return f"{0.0 if math.isnan(value) else math.copysign(1, value)} / 0"
        case Kind.CHAR:
            return "'" + json.dumps(value)[1:-1].replace("'", "\\'") + "'"
        case Kind.DICT:
            entry = Type(Kind.TUPLE, type.parts)
            pairs = (", ".join(_items((k, value[k]), entry, boxed=True)) for k in in_order(value))
            return f"Map.of({', '.join(pairs)})"
        case _ if not type.parts:
            return write_value(value)
    if name.endswith("[]"):
        inner = f"new {name[:-2]}"  # an initialiser need not repeat the type of its rows
        items = (
            item.removeprefix(inner) if "[]" in inner else item for item in _items(value, type)
        )
        return f"new {name}{{{', '.join(items)}}}"
    maker = {"Set": "Set.of", "Map.Entry": "Map.entry"}.get(name.partition("<")[0], "List.of")
    return f"{maker}({', '.join(_items(value, type, boxed=True))})"


def _items(value: Any, type: Type, *, boxed: bool = False) -> list[str]:
    items = in_order(value) if type.kind is Kind.SET else value
    types = type.parts if type.kind is Kind.TUPLE else type.parts * len(items)
    return [spell_value(item, of, boxed=boxed) for item, of in zip(items, types, strict=True)]
