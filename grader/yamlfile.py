"""Reading a YAML file into a model, with errors that give the file, the line and the key.

Every scalar is read as the text that was typed, and the model says what is a number. So case data
such as `010` or `no`, and ids such as `0123`, stay as they are.
"""

import re
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any, TypeVar

import yaml
from pydantic import BaseModel, BeforeValidator, ConfigDict, ValidationError, model_validator
from pydantic_core import ErrorDetails, PydanticCustomError

from grader import notices
from grader.errors import InputError, suggest
from grader.files import read_bytes
from grader.locale import joined, msg
from grader.text import decode, printable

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
_LIKELY_CAUSES = {
    r"(?m)^ *\t": msg("indent with spaces, not tabs"),
    "```": msg("remove the ``` lines around it"),
    "[\u00a0\u3000]": msg("replace the no-break or full-width space with a plain one"),
    r"(?m)^[ -]*\w+：": msg("write the colon after a key as ': '"),
    r"""[\[{,] *[^\s"'\[{,][^"'\[{,]*\w\[""": msg(
        'inside [...] or {{...}}, put quotes around what has brackets, as in "list[int]"'
    ),
    r"""(?m)^ *- +("[^"]*"|'[^']*'|\[.*\]) *[^\s#:]""": msg(
        "text that begins with a quote or a bracket needs quotes around all of it"
    ),
    r"\S +#": msg("# starts a comment, so text that has one needs quotes"),
}
# By the type of pydantic's error.
_PLAIN_WORDS = {
    "missing": msg("is required"),
    "model_type": msg("should be a mapping of keys to values"),
    "dict_type": msg("should be a mapping of keys to values"),
    "list_type": msg("should be a list"),
    "tuple_type": msg("should be a list"),
    "string_type": msg("should be text; put it in quotes"),
    "float_parsing": msg("should be a number, such as 2 or 0.5, with no unit"),
    "int_parsing": msg("should be a whole number, with no unit"),
    "bool_parsing": msg("should be true or false"),
    "bool_type": msg("should be true or false"),
    "float_type": msg("should be a number"),
    "int_type": msg("should be a whole number"),
    "too_short": msg("should not be empty"),
    "string_too_short": msg("should not be empty"),
}
# The keys, in any of our files, whose value people write freely and may put a # in.
_FREE_TEXT = {
    *("title", "statement", "name", "hint", "noun", "form", "stdin", "stdout"),
    *("reason", "path", "upload", "student", "install", "text"),
}
# A comment that is set off as `value  # comment` is taken to be meant.
_DOUBTFUL_COMMENT = re.compile(r"(?![ \t]{2,}# )[ \t]+(#.*)")
_LINE_BREAK = re.compile("\r\n|[\n\r\x85\u2028\u2029]")  # as YAML counts lines


class Model(BaseModel):
    """The base of what people write in YAML: an unknown key is an error, with a suggestion."""

    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)

    @model_validator(mode="before")
    @classmethod
    def _name_unknown_keys(cls, data: object) -> object:
        known = [field.alias or name for name, field in cls.model_fields.items()]
        for key in data if isinstance(data, dict) else ():
            if key not in known:
                raise PydanticCustomError(
                    "unknown_key", "unknown key", {"key": key, "known": known}
                )
        return data


class Document:
    """The values of a YAML file as dicts, lists and strings, and the line of each."""

    def __init__(
        self, name: str | Path, data: bytes, warn: Callable[[str], None] = notices.warn
    ) -> None:
        self._name, self._warn = name, warn
        self._cut_short: set[Where] = set()
        self._lines: dict[Where, int] = {}
        text = decode(data)
        if text is None:
            raise InputError(msg("{path}: is a binary file, not YAML", path=name))
        self._text_lines = _LINE_BREAK.split(text + "\n")  # a mark may be past the end
        try:
            self._refuse_excess(text)
            top = yaml.compose(text, _Loader)
        except yaml.YAMLError as error:
            raise self._syntax_error(error) from None
        self._top = top
        self.value: Any = self.marked(str)

    def marked(self, unquoted: type[str]) -> Any:
        """The values, with each scalar that had no quotes as an `unquoted`: null is not "null"."""
        self._unquoted = unquoted
        return {} if self._top is None else self._convert(self._top, ())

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
        words = _in_words(error)
        if where in self._cut_short:
            words = joined(
                "; ", [words, msg("# starts a comment, so text that has one needs quotes")]
            )
        raise self.error(where, words)

    def _syntax_error(self, error: yaml.YAMLError) -> InputError:
        place, causes = str(self._name), [str(error).splitlines()[0]]
        if isinstance(error, yaml.MarkedYAMLError):
            line = error.problem_mark.line + 1 if error.problem_mark else 1
            near = "\n".join(self._text_lines[max(line - 2, 0) : line])
            hints = [words for sign, words in _LIKELY_CAUSES.items() if re.search(sign, near)]
            place += f":{line}"
            causes = [" ".join(filter(None, [error.problem, error.context])), *hints[:1]]
        cause = joined("; ", causes)
        return InputError(msg("{place}: is not valid YAML: {cause}", place=place, cause=cause))

    def error(self, where: Where, message: str) -> InputError:
        """An error about the value at `where`, such as `("groups", 0, "points")`."""
        return InputError(joined(": ", [self.place(where), message]))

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
                raise InputError(
                    msg("{path}: holds more than {most:,} values", path=self._name, most=MAX_VALUES)
                )

    def _too_deep(self) -> InputError:
        return InputError(
            msg("{path}: is nested more than {most} levels deep", path=self._name, most=MAX_DEPTH)
        )

    def _convert(self, node: Any, where: Where) -> Any:
        self._lines.setdefault(where, node.start_mark.line + 1)
        if len(where) > MAX_DEPTH:  # through aliases
            raise self._too_deep()
        if isinstance(node, yaml.SequenceNode):
            return [self._convert(item, (*where, at)) for at, item in enumerate(node.value)]
        if isinstance(node, yaml.MappingNode):
            return self._mapping(node, where)
        if _FREE_TEXT.intersection(where[-2:]):  # the last may be a locale, as in title.zh
            self._warn_of_comment(node, where)
        return node.value if node.style else self._unquoted(node.value)

    def _warn_of_comment(self, node: Any, where: Where) -> None:
        """The comment is not joined to the text: it may be a note that no student should read."""
        end = node.end_mark
        rest = "" if node.style else self._text_lines[end.line][end.column :]
        if (comment := _DOUBTFUL_COMMENT.match(rest)) and where not in self._cut_short:
            self._cut_short.add(where)
            self._warn(
                printable(
                    msg(
                        "{place}: '{comment}' is left out, because # starts a comment in YAML. "
                        "To keep it, put the whole text in quotes.",
                        place=self.place(where),
                        comment=comment[1].strip(),
                    )
                )
            )

    def _mapping(self, node: yaml.Node, where: Where) -> dict[str, Any]:
        mapping: dict[str, Any] = {}
        for key, value in node.value:
            if not isinstance(key, yaml.ScalarNode):
                raise self.error(where, msg("has a key that is not plain text"))
            place = (*where, key.value)
            self._lines[place] = key.start_mark.line + 1
            if key.value in mapping:
                raise self.error(place, msg("is given twice"))
            name = key.value if key.style else self._unquoted(key.value)
            mapping[name] = self._convert(value, place)
        merged = mapping.pop("<<", [])
        for defaults in merged if isinstance(merged, list) else [merged]:
            if not isinstance(defaults, dict):
                raise self.error((*where, "<<"), msg("should name a mapping to merge"))
            mapping = defaults | mapping
        return mapping


def _in_words(error: ErrorDetails) -> str:
    kind, typed = error["type"], error["input"]
    match error.get("ctx", {}):
        case {"key": key, "known": known}:
            hint = suggest(key, known) or msg("; the keys here are {keys}", keys=", ".join(known))
            return msg("unknown key{hint}", hint=hint)
        case {"error": ValueError() as cause}:
            return str(cause)
        case {"expected": expected}:
            hint = suggest(typed, re.findall("'(.*?)'", expected)) if isinstance(typed, str) else ""
            return msg("should be {expected}{hint}", expected=expected, hint=hint)
        case {"ge": bound}:
            return msg("should be greater than or equal to {bound:.10g}", bound=bound)
        case {"gt": bound}:
            return msg("should be greater than {bound:.10g}", bound=bound)
        case {"le": bound}:
            return msg("should be less than or equal to {bound:.10g}", bound=bound)
    if typed == "" and kind.endswith(("_type", "_parsing")):
        return msg("has no value; give it one, or remove the key")
    return _PLAIN_WORDS.get(kind, error["msg"].removeprefix("Input "))
