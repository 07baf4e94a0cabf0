"""Text that matches a regular expression."""

import functools
import re
from collections.abc import Callable
from typing import Any

from grader.values.inputs.chance import Chance
from grader.values.inputs.size import CHARACTERS

_RE: Any = re  # its parser is private, and has no public equal


def matching(pattern: str, room: int, chance: Chance, character: Callable[[str], str]) -> str:
    """`room` is about how often a part repeats. Assertions and backreferences are left out."""

    def write(parts: Any, room: int) -> str:
        text = ""
        for op, argument in parts:
            if op.name == "LITERAL":
                text += chr(argument)
            elif op.name in ("IN", "ANY", "NOT_LITERAL"):
                text += character(_members(pattern, op, _frozen(argument)))
            elif op.name == "BRANCH":
                text += write(chance.pick(argument[1]), room)
            elif op.name == "SUBPATTERN":
                text += write(argument[-1], room)
            elif op.name.endswith("REPEAT"):
                least, most, inner = argument
                count = chance.between(least, max(least, min(most, room)))
                share = max(min(room, 3), room // (count or 1))
                text += "".join(write(inner, share) for _ in range(count))
        return text

    return write(_parsed(pattern), room)


@functools.cache
def _parsed(pattern: str) -> Any:
    return _RE._parser.parse(pattern)


def _frozen(argument: Any) -> Any:
    return tuple(argument) if isinstance(argument, list) else argument


@functools.cache
def _members(pattern: str, op: Any, argument: Any) -> str:
    one = _RE._compiler.compile(_RE._parser.SubPattern(_parsed(pattern).state, [(op, argument)]))
    listed = argument if op.name == "IN" else ()
    named = "".join(chr(code) for kind, code in listed if kind.name == "LITERAL")  # such as \n
    return "".join(filter(one.fullmatch, dict.fromkeys(CHARACTERS + pattern + named)))
