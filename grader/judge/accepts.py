"""An author's `accepts` function, wrapped as a custom checker so that it runs in the jail."""

import functools
import marshal
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from grader.problem import Tool
from grader.source import Source
from grader.values.signature import Call, Signature
from grader.values.types import NODES, Kind, Type


@functools.lru_cache(maxsize=16)
def as_checker(accepts: Tool) -> Tool:
    """It keeps the author's file name, so that a failure is reported under that name."""
    runner = Path(__file__).with_name("accepts_jailed.py").read_bytes()
    module = f"_{Path(accepts.main.name).stem}"
    own = Source(f"{module}.py", accepts.main.data)
    return Tool(Source(accepts.main.name, runner), (own, *accepts.helpers), (module,))


def arguments(signature: Signature, calls: Sequence[Call], result: Any, expected: Any) -> bytes:
    """What the checker reads. A class's one argument is the list of its calls."""
    answer = signature.answer(calls)
    if signature.is_class:
        args = [[[name, *given] for name, given in calls]]
    else:
        types = (type for _, type in signature.function(calls[0].name).args)
        args = list(map(_marked, calls[0].args, types))
    return marshal.dumps([*args, _marked(result, answer), _marked(expected, answer)])


def program_arguments(input: Signature | None, stdin: bytes, got: bytes, expected: bytes) -> bytes:
    """For a program: the fields of its input, or else all of it, and the two outputs as text."""
    whole, *outputs = (data.decode(errors="replace") for data in (stdin, got, expected))
    return marshal.dumps([*(input.read(stdin)[0].args if input else [whole]), *outputs])


def _marked(value: Any, type: Type) -> Any:
    """A tree or a linked list becomes `(b"TreeNode", values)`. No declared type holds bytes."""
    if type.kind in NODES:
        return str(type.kind).encode(), value
    if not any(part.kind in NODES for part in type.walk()):
        return value
    if type.kind is Kind.UNION:
        holder = next(p for p in type.parts if any(each.kind in NODES for each in p.walk()))
        return _marked(value, holder) if isinstance(value, list | tuple | dict) else value
    if isinstance(value, dict):
        return {key: _marked(item, type.parts[1]) for key, item in value.items()}
    parts = type.parts if type.kind is Kind.TUPLE else [type.item] * len(value)
    return value.__class__(map(_marked, value, parts))
