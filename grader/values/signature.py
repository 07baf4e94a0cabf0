"""What a problem asks to be written, and how a case's input and answer stand for values."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from grader.errors import suggest
from grader.locale import joined, msg, plural
from grader.values.conform import conform
from grader.values.layout import Layout, parse_layout
from grader.values.notation import read_value, write_value
from grader.values.types import NONE, Kind, Type, parse_type

_NAME = re.compile(r"[A-Za-z_]\w*", re.ASCII)
_CALL = re.compile(r"^[ \t]*(?:Solution\(\)\.)?(\w+)[ \t]*\(", re.MULTILINE)


@dataclass(frozen=True)
class Constraint:
    text: str  # a Python expression, which is evaluated in the jail alone
    place: str = field(default="", repr=False, compare=False)  # its file and line, for messages


@dataclass(frozen=True)
class Declaration:
    """A function, a method or a constructor. A program's input is one with no name."""

    name: str
    args: tuple[tuple[str, Type], ...]
    returns: Type = NONE
    changes: str | None = None  # the argument that is the answer, after the call
    keeps: tuple[str, ...] = ()  # arguments that the call must leave as they are
    constraints: tuple[Constraint, ...] = ()
    strict_types: bool = False
    place: str = field(default="", repr=False, compare=False)  # where its arguments are declared

    def __str__(self) -> str:
        args = ", ".join(f"{name}: {type}" for name, type in self.args)
        return f"{self.name}({args}) -> {self.returns}"

    @property
    def answer(self) -> Type:
        return dict(self.args)[self.changes] if self.changes else self.returns

    def conform(self, args: Sequence[Any]) -> list[Any]:
        """Raises ValueError for arguments that are not this function's."""
        if len(args) != len(self.args):
            raise ValueError(
                plural(
                    "{name} takes {n} argument, not {given}",
                    "{name} takes {n} arguments, not {given}",
                    len(self.args),
                    name=self.name,
                    given=len(args),
                )
            )
        values = []
        for value, (name, type) in zip(args, self.args, strict=True):
            try:
                values.append(conform(value, type, bounded=True))
            except ValueError as error:
                raise ValueError(joined(": ", [name, error])) from None
        return values


class Call(NamedTuple):
    name: str
    args: list[Any]


@dataclass(frozen=True)
class Signature:
    """A case is one call of one function, or for a class its constructor and then methods.

    With a layout, a case is text that a whole program can read and print. Without one, its input is
    the calls, one a line as in `top_k([1, 1], 1)`, and its answer is a value in the same notation.
    """

    functions: tuple[Declaration, ...]  # of a class: the constructor, named as the class, is first
    is_class: bool = False
    layout: Layout | None = None

    def __str__(self) -> str:
        return "\n".join(map(str, self.functions))

    @property
    def name(self) -> str:
        return self.functions[0].name

    def function(self, name: str) -> Declaration:
        for function in self.functions:
            if function.name == name:
                return function
        hint = suggest(name, (function.name for function in self.functions))
        raise ValueError(msg("'{name}' is not a function here{hint}", name=name, hint=hint))

    def answer(self, calls: Sequence[Call]) -> Type:
        """For a class, a tuple with the result of each call."""
        answers = tuple(self.function(call.name).answer for call in calls)
        return Type(Kind.TUPLE, answers) if self.is_class else answers[0]

    def conform(self, calls: Sequence[Call]) -> list[Call]:
        """Raises ValueError for calls that are not a case of this problem."""
        names = [call.name for call in calls]
        if self.is_class and (names[:1] != [self.name] or self.name in names[1:]):
            raise ValueError(
                msg("the first call, and no other, should be {name}(...)", name=self.name)
            )
        if not self.is_class and len(calls) != 1:
            raise ValueError(msg("should be one call, such as {name}(...)", name=self.name))
        return [Call(name, self.function(name).conform(args)) for name, args in calls]

    def read(self, stdin: bytes) -> list[Call]:
        """The calls that a case's input stands for. Raises ValueError."""
        text = stdin.decode(errors="replace")
        if self.layout:
            return [Call(self.name, self.layout.read(text))]
        return self.read_calls(text)

    def called(self, stdin: bytes) -> str:
        """The name in a case's first call, found without reading its arguments."""
        match = None if self.layout else _CALL.search(stdin[:1000].decode(errors="replace"))
        return match[1] if match else self.read(stdin)[0].name

    def read_calls(self, text: str) -> list[Call]:
        """Calls as `write` gives them or as Python spells them, or a bare list of the arguments."""
        _, *parts = _CALL.split(text)
        if not parts:
            args = read_value(text)
            if not isinstance(args, list):
                return self.conform([])
            named = self.is_class and all(isinstance(call, list) and call for call in args)
            return self.conform(
                [Call(str(c[0]), c[1:]) for c in args] if named else [Call(self.name, args)]
            )
        calls = zip(parts[::2], (rest.rstrip().rstrip(";") for rest in parts[1::2]), strict=True)
        return self.conform(
            [Call(name, read_value(f"[{rest.removesuffix(')')}]")) for name, rest in calls]
        )

    def write(self, calls: Sequence[Call]) -> bytes:
        """The input that stands for these calls. Raises ValueError if they misfit the layout."""
        if self.layout:
            return self.layout.write(calls[0].args).encode()
        lines = (f"{name}({', '.join(map(write_value, args))})\n" for name, args in calls)
        return "".join(lines).encode()

    def write_answer(self, answer: Any) -> bytes:
        """A value of the right type as a case's expected output."""
        if self.layout:
            return self.layout.write_result(answer)
        return f"{write_value(list(answer) if self.is_class else answer)}\n".encode()


def declare(name: str, args: Mapping[str, str], returns: str) -> Declaration:
    """Raises ValueError, with words for the problem's author."""
    for word in (name, *args):
        if not _NAME.fullmatch(word):
            raise ValueError(
                msg("'{word}' is not a name: use ASCII letters, digits and _", word=word)
            )
    types = tuple((arg, parse_type(text)) for arg, text in args.items())
    return Declaration(name, types, parse_type(returns))


def parse_signature(
    name: str,
    args: Mapping[str, str],
    returns: str,
    input: str | None = None,
    output: tuple[str, ...] | None = None,
) -> Signature:
    """One function whose cases are text. Raises ValueError, with words for the problem's author."""
    function = declare(name, args, returns)
    return Signature(
        (function,), layout=parse_layout(function.args, function.answer, input, output)
    )
