"""Results as JSON, and back."""

import dataclasses
import functools
import json
from typing import TYPE_CHECKING, Any, TypeVar, cast

from grader.errors import InputError
from grader.locale import Message, msg
from grader.result.submission import SCHEMA

if TYPE_CHECKING:
    from pydantic import TypeAdapter

T = TypeVar("T")
_IDS = "message_ids"


def to_json(result: object, *, indent: int | None = None, translatable: bool = False) -> str:
    """`translatable` adds each message's id, for a result that will be read back and shown."""
    # ASCII, so that it survives any console and any file name.
    return json.dumps(result, default=_with_ids if translatable else _fields, indent=indent)


def _fields(value: Any) -> dict[str, object]:
    return {name: getattr(value, name) for name in value.__dataclass_fields__}


def _with_ids(value: Any) -> dict[str, object]:
    fields = _fields(value)
    ids = {name: _stored(text) for name, text in fields.items() if isinstance(text, Message)}
    return {**fields, _IDS: ids} if ids else fields


def _stored(text: object) -> object:
    if not isinstance(text, Message):
        return text
    values = {name: _stored(value) for name, value in text.values.items()}
    return {"english": text, "id": text.id, "values": values, "translations": text.translations}


def _message(stored: Any) -> Any:
    if not isinstance(stored, dict):
        return stored
    values = {name: _message(value) for name, value in stored["values"].items()}
    return Message(stored["english"], stored["id"], values, stored["translations"])


def _restore_messages(parsed: Any, data: Any) -> None:
    if isinstance(parsed, tuple):
        for item, stored in zip(parsed, data, strict=True):
            _restore_messages(item, stored)
    elif dataclasses.is_dataclass(parsed):
        ids = data.get(_IDS, {})
        for name in parsed.__dataclass_fields__:
            if name in ids and isinstance(getattr(parsed, name), str):
                object.__setattr__(parsed, name, _message(ids[name]))
            elif isinstance(data.get(name), (dict, list)):  # most are numbers, on every page
                _restore_messages(getattr(parsed, name), data[name])


def from_json(kind: type[T], text: str | bytes, name: object = "result") -> T:
    try:
        data = json.loads(text)
        if isinstance(data, dict) and data.get("schema", SCHEMA) != SCHEMA:
            raise InputError(
                msg("{name}: was written by a newer grader; upgrade to read it", name=name)
            )
        parsed: T = _adapter(cast(type, kind)).validate_python(data)
        _restore_messages(parsed, data)
    except (ValueError, LookupError, TypeError, AttributeError):
        raise InputError(
            msg("{name}: is damaged, or was not written by grader", name=name)
        ) from None
    return parsed


@functools.cache
def _adapter(kind: type) -> "TypeAdapter[Any]":
    from pydantic import TypeAdapter

    return TypeAdapter(kind)
