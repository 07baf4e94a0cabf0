"""A value of a record, as it is shown and as JSON."""

import json
import math
from typing import Any, NamedTuple

CUT = {"text": "…"}
_MAX_DEPTH = 12
_PYTHON_WORDS = {None: "None", True: "True", False: "False"}


class Value(NamedTuple):
    text: str  # in the submission's language
    data: Any  # as a case writes it


def read_value(value: Any, dialect: str, depth: int = 0) -> Value:
    """Raises ValueError, TypeError or LookupError for what is not in the record's format."""

    def read_all(items: list[Any]) -> list[Value]:
        return [read_value(item, dialect, depth + 1) for item in items]

    def listed(items: list[Any], opening: str, closing: str) -> Value:
        parts = read_all(items)
        text = ", ".join(part.text for part in parts)
        return Value(f"{opening}{text}{closing}", [part.data for part in parts])

    if depth > _MAX_DEPTH or (isinstance(value, float) and not math.isfinite(value)):
        raise ValueError(depth)
    if isinstance(value, list):
        return listed(value, "[", "]")
    if not isinstance(value, dict):
        is_word = dialect == "python" and (value is None or isinstance(value, bool))
        return Value(
            _PYTHON_WORDS[value] if is_word else json.dumps(value, ensure_ascii=False), value
        )
    if "tuple" in value:
        return listed(value["tuple"], "(", ",)" if len(value["tuple"]) == 1 else ")")
    if "set" in value:
        is_word = dialect == "python" and not value["set"]
        return Value("set()", []) if is_word else listed(value["set"], "{", "}")
    if "map" in value:
        pairs = [read_all(pair) for pair in value["map"]]
        text = ", ".join(f"{key.text}: {item.text}" for key, item in pairs)
        data = {k.data if isinstance(k.data, str) else k.text: item.data for k, item in pairs}
        return Value(f"{{{text}}}", data)
    text = str.__str__(value["text"])
    return Value(text, read_all([value["value"]])[0].data if "value" in value else text)
