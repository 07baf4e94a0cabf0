"""Reading a YAML file into a model, with errors that give the file, the line and the key.

Every scalar is read as the text that was typed, and the model says what is a number. So case data
such as `010` or `no`, and ids such as `0123`, stay as they are.
"""

import re
from pathlib import Path
from typing import Annotated, Any, TypeVar

import yaml
from pydantic import BaseModel, BeforeValidator, ConfigDict, ValidationError, model_validator
from pydantic_core import PydanticCustomError

from grader.errors import InputError, suggest
from grader.files import read_bytes
from grader.text import decode

MAX_MIB = 16
MAX_DEPTH = 32
MAX_VALUES = 500_000  # counted after aliases are expanded

Where = tuple[str | int, ...]
ModelT = TypeVar("ModelT", bound=BaseModel)
T = TypeVar("T")
# A list whose brackets may be left out when it has one item.
OneOrMore = Annotated[
    tuple[T, ...], BeforeValidator(lambda value: [value] if isinstance(value, str) else value)
]

_Loader: Any = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
# What a syntax error is likely due to, when it is on the line or the one before.
_SLIPS = {
    r"(?m)^ *\t": "indent with spaces, not tabs",
    "```": "remove the ``` lines around it",
    "[\u00a0\u3000]": "replace the no-break or full-width space with a plain one",
    r"(?m)^[ -]*\w+：": "write the colon after a key as ': '",
}
_PLAIN_WORDS = {
    "missing": "is required",
    "model_type": "should be a mapping of keys to values",
    "dict_type": "should be a mapping of keys to values",
    "list_type": "should be a list",
    "tuple_type": "should be a list",
    "string_type": "should be text; put it in quotes",
    "float_parsing": "should be a number, such as 2 or 0.5, with no unit",
    "int_parsing": "should be a whole number, with no unit",
    "bool_parsing": "should be true or false",
    "bool_type": "should be true or false",
    "float_type": "should be a number",
    "int_type": "should be a whole number",
    "too_short": "should not be empty",
}


class Model(BaseModel):
    """The base of what people write in YAML: an unknown key is an error, with a suggestion."""

    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)

    @model_validator(mode="before")
    @classmethod
    def _name_unknown_keys(cls, data: object) -> object:
        known = [field.alias or name for name, field in cls.model_fields.items()]
        for key in data if isinstance(data, dict) else ():
            if key not in known:
                hint = suggest(key, known) or f"; the keys here are {', '.join(known)}"
                raise PydanticCustomError(
                    "unknown_key", "unknown key{hint}", {"key": key, "hint": hint}
                )
        return data


class Document:
    """The values of a YAML file as dicts, lists and strings, and the line of each."""

    def __init__(self, name: str | Path, data: bytes) -> None:
        self._name = name
        self._lines: dict[Where, int] = {}
        text = decode(data)
        if text is None:
            raise InputError(f"{name}: is a binary file, not YAML")
        try:
            self._refuse_excess(text)
            top = yaml.compose(text, _Loader)
        except yaml.MarkedYAMLError as error:
            line = error.problem_mark.line + 1 if error.problem_mark else 1
            cause = " ".join(filter(None, [error.problem, error.context]))
            near = "\n".join(text.split("\n")[max(line - 2, 0) : line])
            hint = next(
                (f"; {words}" for sign, words in _SLIPS.items() if re.search(sign, near)), ""
            )
            raise InputError(f"{name}:{line}: is not valid YAML: {cause}{hint}") from None
        except yaml.YAMLError as error:
            raise InputError(f"{name}: is not valid YAML: {str(error).splitlines()[0]}") from None
        self.value: Any = {} if top is None else self._convert(top, ())

    @classmethod
    def read(cls, path: Path) -> "Document":
        return cls(path, read_bytes(path, MAX_MIB))

    def parse(self, model: type[ModelT]) -> ModelT:
        return self.parse_part(model, self.value, ())

    def parse_part(self, model: type[ModelT], value: object, start: Where) -> ModelT:
        try:
            return model.model_validate(value)
        except ValidationError as invalid:
            error = invalid.errors()[0]
        where = (*start, *error["loc"])
        if error["type"] == "unknown_key":
            where = (*where, error["ctx"]["key"])
        words = error["msg"].removeprefix("Value error, ").removeprefix("Input ")
        if error["type"] in ("enum", "literal_error") and isinstance(error["input"], str):
            words += suggest(error["input"], re.findall("'(.*?)'", words))
        if error["input"] == "" and error["type"].endswith(("_type", "_parsing")):
            raise self.error(where, "has no value; give it one, or remove the key")
        raise self.error(where, _PLAIN_WORDS.get(error["type"], words))

    def error(self, where: Where, message: str) -> InputError:
        """An error about the value at `where`, such as `("groups", 0, "points")`."""
        return InputError(f"{self.place(where)}: {message}")

    def place(self, where: Where) -> str:
        """The file, line and key, as a message begins."""
        known = (where[:length] for length in range(len(where), -1, -1))
        line = next((self._lines[place] for place in known if place in self._lines), 1)
        key = "".join(f"[{part + 1}]" if isinstance(part, int) else f".{part}" for part in where)
        key = key.removeprefix(".").replace("\n", " ")
        return f"{self._name}:{line}" + (f": {key}" if key else "")

    def _refuse_excess(self, text: str) -> None:
        # Before composing, which recurses in C without a limit.
        values = 0
        sizes: dict[str | None, int] = {}  # by anchor
        unclosed: list[tuple[str | None, int]] = []
        for event in yaml.parse(text, _Loader):
            if isinstance(event, yaml.CollectionEndEvent):
                anchor, start = unclosed.pop()
                sizes[anchor] = values - start
            elif isinstance(event, yaml.CollectionStartEvent):
                unclosed.append((event.anchor, values))
            values += sizes.get(event.anchor, 1) if isinstance(event, yaml.AliasEvent) else 1
            if len(unclosed) > MAX_DEPTH:
                raise self._too_deep()
            if values > MAX_VALUES:
                raise InputError(f"{self._name}: holds more than {MAX_VALUES:,} values")

    def _too_deep(self) -> InputError:
        return InputError(f"{self._name}: is nested more than {MAX_DEPTH} levels deep")

    def _convert(self, node: yaml.Node, where: Where) -> Any:
        self._lines.setdefault(where, node.start_mark.line + 1)
        if len(where) > MAX_DEPTH:  # through aliases
            raise self._too_deep()
        if isinstance(node, yaml.SequenceNode):
            return [self._convert(item, (*where, at)) for at, item in enumerate(node.value)]
        return self._mapping(node, where) if isinstance(node, yaml.MappingNode) else node.value

    def _mapping(self, node: yaml.Node, where: Where) -> dict[str, Any]:
        mapping: dict[str, Any] = {}
        for key, value in node.value:
            if not isinstance(key, yaml.ScalarNode):
                raise self.error(where, "has a key that is not plain text")
            place = (*where, key.value)
            self._lines[place] = key.start_mark.line + 1
            if key.value in mapping:
                raise self.error(place, "is given twice")
            mapping[key.value] = self._convert(value, place)
        merged = mapping.pop("<<", [])
        for defaults in merged if isinstance(merged, list) else [merged]:
            if not isinstance(defaults, dict):
                raise self.error((*where, "<<"), "should name a mapping to merge")
            mapping = defaults | mapping
        return mapping
