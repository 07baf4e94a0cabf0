"""Runs in the jail: answers one question about a problem's inputs."""

import json
import pickle
import sys
from collections.abc import Sequence
from typing import Any

from grader.errors import InputError
from grader.locale import Message, msg
from grader.values.inputs.candidates import Generator
from grader.values.inputs.counting import counting
from grader.values.inputs.shrinking import smaller
from grader.values.inputs.space import Space
from grader.values.inputs.unlikely import Unlikely
from grader.values.signature import Signature


class Questions:
    def __init__(self, signature: Signature) -> None:
        self._signature = signature
        functions = signature.functions[: 1 if signature.is_class else None]
        self._spaces = {each.name: Space(signature, each.name) for each in functions}

    def why_invalid(self, inputs: Sequence[bytes]) -> list[str | None]:
        return list(map(self._why_invalid, inputs))

    def _why_invalid(self, stdin: bytes) -> str | None:
        try:
            calls = self._signature.read(stdin)
        except ValueError as error:
            return str(error)
        space, layout = self._spaces[calls[0].name], self._signature.layout
        # The width of a grid with no rows is in the text alone.
        fields = layout.read_fields(stdin.decode(errors="replace")) if layout else None
        broken = space.broken(calls, fields)
        return msg("it breaks the constraint {text}", text=broken.text) if broken else None

    def small(self, function: str, constants: Sequence[Any], seed: str, need_bounds: bool) -> Any:
        space = self._spaces[function]
        for each in space.declarations():
            space.scopes[each.name].check_ranges(need_bounds=need_bounds, place=each.place)
        return Generator(space, constants, seed, "small").small()

    def medium(self, function: str, constants: Sequence[Any], seed: str) -> Any:
        return Generator(self._spaces[function], constants, seed, "medium").medium()

    def large(self, function: str, constants: Sequence[Any], seed: str, size: int) -> Any:
        return Generator(self._spaces[function], constants, seed, str(size)).large(size)

    def shaped(self, function: str, seed: str) -> Any:
        return Unlikely(self._spaces[function], (), seed, "shaped").shaped()

    def misses(self, function: str, seed: str, inputs: list[bytes]) -> Any:
        return Unlikely(self._spaces[function], (), seed, "misses").misses(inputs)

    def near(
        self, function: str, constants: Sequence[Any], seed: str, inputs: list[bytes], count: int
    ) -> Any:
        return Generator(self._spaces[function], constants, seed, "near").near(inputs, count)

    def smaller(self, stdin: bytes) -> list[bytes]:
        return smaller(self._spaces[self._signature.read(stdin)[0].name], stdin)


def _plain(value: Any) -> Any:
    """For JSON, as the grader must not unpickle what ran beside an author's code."""
    if isinstance(value, Message):
        values = {name: _plain(each) for name, each in value.values.items()}
        return {"english": value, "id": value.id, "values": values}
    if isinstance(value, list | tuple):
        return list(map(_plain, value))
    return value.decode() if isinstance(value, bytes) else value


def main() -> None:
    signature, question, arguments = pickle.load(sys.stdin.buffer)
    out, sys.stdout = sys.stdout, sys.stderr  # a constraint may print
    try:
        answer = counting if question == "counting" else getattr(Questions(signature), question)
        reply = {"answer": _plain(answer(*arguments))}
    except InputError as error:
        reply = {"error": _plain(str(error))}
    out.write(json.dumps(reply))
    out.flush()
