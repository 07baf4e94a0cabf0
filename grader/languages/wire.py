"""What passes between the grader and a function's driver.

The grader alone knows how stdin and stdout are laid out. A driver reads plain arguments, and
writes whatever the function returned as JSON, with `{}` for anything that is no list or scalar.
"""

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from grader.problem.signature import Signature, Type

_MAX_LISTS = 2_000_000  # bounds the grader's own memory
_ROWS_OF_INTEGERS = re.compile(rb"\[\[-?\d++(?:(?:,|\],\[)-?\d++)*+\]\]")
_KINDS = {bool: "boolean", int: "integer", float: "floating-point number", str: "string"}


@dataclass(frozen=True)
class Returned:
    output: bytes = b""
    marked: bytes | None = None  # where it has an empty inner list: the output with `[]` for it
    fault: str | None = None  # quotes nothing of the value


def to_tokens(signature: Signature, args: Sequence[Any]) -> bytes:
    """For typed languages: a line for each scalar or length. Text is a list of characters."""
    lines: list[str] = []

    def add(value: Any, type: Type) -> None:
        if (type.leaf, type.depth) in (("str", 0), ("char", 1)):
            lines.append("".join(value))
        elif type.depth:
            lines.append(str(len(value)))
            for item in value:
                add(item, type.item)
        else:
            lines.append(str(int(value) if type.leaf == "bool" else value))

    for value, (_, type) in zip(args, signature.args, strict=True):
        add(value, type)
    return "".join(f"{line}\n" for line in lines).encode()


def read_result(signature: Signature, data: bytes, *, nothing: str) -> Returned:
    """`nothing` is the language's word for null."""
    wanted = signature.returns
    if wanted in (Type("int", 2), Type("long", 2)) and _ROWS_OF_INTEGERS.fullmatch(data):
        # The largest results have this type, and need not become Python objects.
        between, within = (separator.encode() for separator in signature.output)
        rows = data[2:-2].replace(b"],[", b"\0").replace(b",", within)
        return Returned(rows.replace(b"\0", between) + b"\n")
    if data.count(b"[") > _MAX_LISTS:
        return Returned(fault=f"returned more than {_MAX_LISTS:,} lists")
    try:
        value = json.loads(data.decode(errors="replace"), strict=False)
        if misfit := _misfit(value, wanted, nothing):
            return Returned(fault=f"returned {misfit}, not {wanted.words}")
        output = signature.write(value)
        marked = signature.write(value, empty="[]") if b"[]" in data else output
    except (ValueError, RecursionError, OverflowError):
        return Returned(fault=f"returned something that is not {wanted.words}")
    return Returned(output, None if marked == output else marked)


def _misfit(value: Any, wanted: Type, nothing: str) -> str | None:
    """In words, the first part of the value that has the wrong type."""
    level = [value]
    for depth in range(wanted.depth + 1):
        left = Type(wanted.leaf, wanted.depth - depth)
        for item in level:
            if not _fits(item, left):
                return _describe(item, depth, nothing)
        if left.depth:
            level = [item for items in level for item in items]
    return None


def _fits(value: Any, wanted: Type) -> bool:
    kind = type(value)
    if wanted.depth:
        return kind is list or (kind is str and wanted == Type("char", 1))
    if wanted.leaf == "bool":
        return kind in (bool, int) and value in (0, 1)
    if wanted.leaf in ("str", "char"):
        return kind is str and (wanted.leaf == "str" or len(value) == 1)
    return kind is int or (kind is float and wanted.leaf == "float")


def _describe(value: Any, depth: int, nothing: str) -> str:
    noun = "list" if isinstance(value, list) else _KINDS.get(type(value), "object")
    thing = nothing if value is None else f"{'an' if noun[0] in 'io' else 'a'} {noun}"
    return f"a list {'of lists ' * (depth - 1)}that holds {thing}" if depth else thing
