"""What the drivers of Python and JavaScript are told about a signature."""

from collections.abc import Sequence
from typing import Any

from grader.syntax import Function
from grader.values.signature import Declaration, Signature
from grader.values.types import NODES, NONE, Kind, Type


def plans(signature: Signature, places: Sequence[Function | None]) -> list[dict[str, Any]]:
    """One for each declaration. A class has one place, its own."""
    found = dict(enumerate(places))
    return [_plan(function, found.get(at)) for at, function in enumerate(signature.functions)]


def _plan(function: Declaration, place: Function | None) -> dict[str, Any]:
    names = list(dict(function.args))
    written = [function.answer, *(type for name, type in function.args if name in function.keeps)]
    has_union = any(part.kind is Kind.UNION for type in written for part in type.walk())
    return {
        "name": place.name if place else function.name,
        "owner": "".join(place.owners[-1:]) if place else "",
        "args": [_shape(type) for _, type in function.args],
        "returns": _shape(function.returns),
        "is_void": function.returns == NONE,
        "changes": names.index(function.changes) if function.changes else None,
        "keeps": [names.index(name) for name in function.keeps],
        "exact": function.strict_types or has_union,  # so a tuple must be written as one
    }


def _shape(type: Type) -> tuple[Any, ...] | None:
    """Where a value holds nodes: its kind and the shapes of its parts, or None if nowhere."""
    if not any(part.kind in NODES for part in type.walk()):
        return None
    return (str(type.kind), *map(_shape, type.parts))
