"""Types and values as a Go programmer writes them."""

import json
import math
from typing import Any

from grader.values.conform import part_of
from grader.values.notation import in_order, write_value
from grader.values.types import NODES, NONE, Kind, Type

ANY = "interface{}"
_NAMES = {
    Kind.LONG: "int64",
    Kind.BIGINT: "*big.Int",
    Kind.FLOAT: "float64",
    Kind.CHAR: "byte",
    Kind.STR: "string",
    Kind.NONE: ANY,
}
_DEFAULTS = {"int": "0", "int64": "0", "float64": "0", "bool": "false", "byte": "'?'"}
_DEFAULTS |= {"string": '""', "*big.Int": "big.NewInt(0)"}


def spell_type(type: Type) -> str:
    parts = [spell_type(part) for part in type.parts]
    match type.kind:
        case Kind.LIST | Kind.TUPLE_OF:
            return f"[]{parts[0]}"
        case Kind.SET:
            return f"map[{parts[0]}]bool"
        case Kind.DICT:
            return f"map[{parts[0]}]{parts[1]}"
        case Kind.TUPLE if len(set(parts)) == 1:
            return f"[{len(parts)}]{parts[0]}"
        case Kind.TUPLE:
            return f"struct{{ {'; '.join(f'V{at} {part}' for at, part in enumerate(parts))} }}"
        case Kind.UNION:
            only, *others = {spell_type(part) for part in type.parts if part != NONE}
            if others:
                return ANY
            return only if NONE not in type.parts or _may_be_nil(only) else f"*{only}"
    return "*" * (type.kind in NODES) + _NAMES.get(type.kind, type.kind)


def spell_results(type: Type) -> list[str]:
    """A tuple is returned as several values."""
    several = type.kind is Kind.TUPLE and len(type.parts) > 1
    return [] if type == NONE else list(map(spell_type, type.parts if several else [type]))


def spell_default(result: str) -> str:
    return _DEFAULTS.get(result, "nil" if _may_be_nil(result) else f"{result}{{}}")


def spell_value(value: Any, type: Type, *, inner: bool = False) -> str:
    """An `inner` literal need not repeat its type."""
    match type.kind:
        case Kind.UNION:
            return spell_value(value, part_of(type, value))
        case Kind.NONE:
            return "nil"
        case Kind.FLOAT if not math.isfinite(value):
            return "math.NaN()" if math.isnan(value) else f"math.Inf({math.copysign(1, value):g})"
        case Kind.CHAR:
            return {"'": r"'\''", '"': "'\"'"}.get(value, f"'{json.dumps(value)[1:-1]}'")
        case Kind.SET:
            items = [f"{spell_value(key, type.item, inner=True)}: true" for key in in_order(value)]
        case Kind.DICT:
            keys, values = type.parts
            items = [
                f"{spell_value(key, keys, inner=True)}: "
                f"{spell_value(value[key], values, inner=True)}"
                for key in in_order(value)
            ]
        case Kind.TUPLE:
            alike = len(set(type.parts)) == 1
            items = [
                spell_value(*each, inner=alike) for each in zip(value, type.parts, strict=True)
            ]
        case Kind.LIST | Kind.TUPLE_OF:
            items = [spell_value(item, type.item, inner=True) for item in value]
        case _:
            return write_value(value)
    return f"{'' if inner else spell_type(type)}{{{', '.join(items)}}}"


def _may_be_nil(name: str) -> bool:
    return name.startswith(("*", "[]", "map[", ANY))
