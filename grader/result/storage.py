"""Results as JSON, and back."""

import functools
import json
from typing import TYPE_CHECKING, Any, TypeVar, cast

from grader.errors import InputError
from grader.result.submission import SCHEMA

if TYPE_CHECKING:
    from pydantic import TypeAdapter

T = TypeVar("T")


def to_json(result: object, *, indent: int | None = None) -> str:
    # ASCII, so that it survives any console and any file name.
    return json.dumps(result, default=_fields, indent=indent)


def _fields(value: Any) -> dict[str, object]:
    return {name: getattr(value, name) for name in value.__dataclass_fields__}


def from_json(kind: type[T], text: str | bytes, name: object = "result") -> T:
    try:
        data = json.loads(text)
        if isinstance(data, dict) and data.get("schema", SCHEMA) != SCHEMA:
            raise InputError(f"{name}: was written by a newer grader; upgrade to read it")
        parsed: T = _adapter(cast(type, kind)).validate_python(data)
    except ValueError:
        raise InputError(f"{name}: is damaged, or was not written by grader") from None
    return parsed


@functools.cache
def _adapter(kind: type) -> "TypeAdapter[Any]":
    from pydantic import TypeAdapter

    return TypeAdapter(kind)
