"""What passes between the grader and a function's driver. docs/architecture.md has the format.

A driver is given plain calls. For each it writes a line with the answer in `values.notation`, and
then a line for each argument that must be kept. In place of a value it may write `<cycle>`,
`<huge>`, `<object>`, or `<missing>` when the file does not define the function.

A batch holds many inputs: the line `-1`, each input after a line with its size, and the line `0`.
The driver starts the submission afresh for each, and follows its lines with `<done>` or `<failed>`.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from grader.locale import msg, plural
from grader.values.conform import Leeway, MisfitError, conform, part_of, words
from grader.values.notation import MAX_DIGITS, MAX_PARTS, Foreign, in_order, read_value, write_value
from grader.values.signature import Call, Declaration, Signature
from grader.values.types import INTEGERS, NONE, Kind, Type, list_of

MAX_BATCH_BYTES = 60_000  # drivers read a batch into a buffer of 64 KiB
_END_OF_INPUT = re.compile(rb"\n<(done|failed)>\n")
_ROWS_OF_INTEGERS = re.compile(rb"\[\[-?\d{1,19}+(?>(?:,|\],\[)-?\d{1,19}+)*+\]\]")
_LONG_NUMBER = re.compile(rb"(?<!\d)\d{4000,}+")
_MAX_LONG_DIGITS = 10 * MAX_DIGITS  # in all: the time to read a number is quadratic in its length
_TOO_LARGE = msg("returned a result that is too large to be the answer")
_CYCLE = msg("returned a structure with a cycle: following its links never reaches an end")


@dataclass(frozen=True)
class Returned:
    """No message here quotes anything of a value."""

    output: bytes = b""
    value: bytes | None = None  # in notation, where `output` is a program's text
    fault: str | None = None
    if_wrong: str | None = None


class _Refused(Exception):
    pass


def write_calls(signature: Signature, calls: Sequence[Call]) -> bytes:
    """For typed languages: one token a line."""
    lines = [str(len(calls))]
    for name, args in calls:
        function = signature.function(name)
        lines.append(str(signature.functions.index(function)))
        for value, (_, type) in zip(args, function.args, strict=True):
            _add(lines, value, type)
    return "\n".join([*lines, ""]).encode(errors="replace")


def write_batch(inputs: Sequence[bytes]) -> bytes:
    """Of as many of the inputs as fit."""
    parts, size = [b"-1\n"], 0
    for data in inputs:
        parts.append(b"%d\n%s" % (len(data), data))
        if (size := size + len(parts[-1])) > MAX_BATCH_BYTES:
            parts.pop()
            break
    return b"".join([*parts, b"0\n"])


def read_batch(data: bytes) -> list[bytes | None]:
    """What was written for each input that the driver got through, or None if it failed."""
    *parts, _ = _END_OF_INPUT.split(data)
    pairs = zip(parts[::2], parts[1::2], strict=True)
    return [written if ending == b"done" else None for written, ending in pairs]


def _add(lines: list[str], value: Any, type: Type) -> None:
    match type.kind:
        case Kind.BOOL | Kind.CHAR:
            lines.append(str(ord(value) if type.kind is Kind.CHAR else int(value)))
        case Kind.STR:
            lines += str(len(value.encode(errors="replace"))), value
        case Kind.TUPLE:
            for item, part in zip(value, type.parts, strict=True):
                _add(lines, item, part)
        case Kind.UNION:
            part = part_of(type, value)
            lines.append(str(type.parts.index(part)))
            _add(lines, value, part)
        case Kind.DICT:
            _add(lines, list(value.items()), list_of(Type(Kind.TUPLE, type.parts)))
        case Kind.TREE:
            lines.append(str(len(value)))
            lines += ("0" if node is None else f"1\n{node}" for node in value)
        case Kind.LIST | Kind.SET | Kind.TUPLE_OF | Kind.LINKED:
            lines.append(str(len(value)))
            items, part = in_order(value) if type.kind is Kind.SET else value, type.item
            if part.kind in INTEGERS:
                lines += map(str, items)
            else:
                for item in items:
                    _add(lines, item, part)
        case _ if value is not None:
            lines.append(repr(value))


@dataclass(frozen=True)
class Reader:
    """Reads what one language's driver wrote."""

    signature: Signature
    null: str  # the language's word for no value
    needs: Leeway  # what the language cannot tell apart, so that `strict_types` cannot either

    def read(self, calls: Sequence[Call], data: bytes) -> Returned | None:
        """None when the driver did not get to the end."""
        signature = self.signature
        if rows := self._rows_of_integers(calls[0], data.removesuffix(b"\n")):
            return rows
        count = sum(1 + len(signature.function(call.name).keeps) for call in calls)
        written = data.removesuffix(b"\n").split(b"\n", count - 1) if data else []
        lines, answers, fault, line = iter(written), [], None, b""
        try:
            _check_size(data)
            for call in calls:
                line = next(lines)
                answers.append(self._answer(signature.function(call.name), line))
                fault = self._changed(call, lines) or fault
        except StopIteration:
            return None
        except _Refused as refusal:
            fault = refusal.args[0]
            if signature.is_class:
                name = calls[len(answers)].name
                fault = msg("{name}: {fault}", name=name, fault=fault)
            return Returned(value=self._as_given(answers, line), fault=fault)
        if signature.is_class:
            return Returned(signature.write_answer(answers), fault=fault)
        return self._of_function(calls[0], answers[0], written[0], fault)

    def _as_given(self, answers: list[Any], line: bytes) -> bytes | None:
        """A result that was refused, so that a sample or a counterexample can show it."""
        if line in (b"", b"<missing>"):
            return None
        earlier = "".join(f"{write_value(answer)}, " for answer in answers).encode()
        return b"[%s%s]" % (earlier, line) if self.signature.is_class else line

    def _rows_of_integers(self, call: Call, data: bytes) -> Returned | None:
        """The largest results have this type, and need not become Python objects."""
        function, layout = self.signature.function(call.name), self.signature.layout
        wanted = function.returns
        if self.signature.is_class or function.changes or function.keeps or wanted.depth != 2:
            return None
        if wanted.leaf not in INTEGERS or not _ROWS_OF_INTEGERS.fullmatch(data):
            return None
        if layout is None:
            return Returned(data.replace(b",", b", ") + b"\n")
        between, within = (separator.encode() for separator in layout.separators)
        rows = data[2:-2].replace(b"],[", b"\0").replace(b",", within)
        return Returned(rows.replace(b"\0", between) + b"\n", data)

    def _of_function(self, call: Call, answer: Any, line: bytes, fault: str | None) -> Returned:
        function, layout = self.signature.function(call.name), self.signature.layout
        output, if_wrong = self.signature.write_answer(answer), None
        if function.changes and answer == _arguments(function, call)[function.changes]:
            if_wrong = msg(
                "left {name} as it was: change it in place, as what is returned does not count",
                name=function.changes,
            )
        if layout is None:
            return Returned(output, fault=fault, if_wrong=if_wrong)
        as_written = function.answer.leaf in (*INTEGERS, Kind.STR)  # nothing was converted
        value = line if as_written else write_value(answer).encode()
        return Returned(output, value, fault, if_wrong)

    def _answer(self, function: Declaration, line: bytes) -> Any:
        wanted = function.answer
        if line == b"<missing>":
            raise _Refused(
                plural(
                    "the file does not define {name} with {n} parameter",
                    "the file does not define {name} with {n} parameters",
                    len(function.args),
                    name=function.name,
                )
            )
        if wanted == NONE:
            return None
        try:
            return self._value(line, wanted, strict=function.strict_types)
        except MisfitError as error:
            raise _Refused(self._misfit(error, function)) from None
        except (ValueError, TypeError):
            raise _Refused(
                msg("returned something that is not {wanted}", wanted=wanted.words)
            ) from None

    def _value(self, line: bytes, wanted: Type, *, strict: bool) -> Any:
        allow = Leeway.FLOATS if strict else ~Leeway.KEYS
        return conform(read_value(line.decode(errors="replace")), wanted, allow=allow | self.needs)

    def _changed(self, call: Call, lines: Iterator[bytes]) -> str | None:
        function, fault = self.signature.function(call.name), None
        for name in function.keeps:
            before, line = _arguments(function, call)[name], next(lines)
            try:
                after = self._value(line, dict(function.args)[name], strict=False)
                # NaN is not equal to itself.
                kept = after == before or write_value(after) == write_value(before)
            except (ValueError, TypeError):
                kept = False
            if not kept:
                fault = msg("changed its argument {name}, which must be left as it is", name=name)
        return fault

    def _misfit(self, error: MisfitError, function: Declaration) -> str:
        found, wanted = error.found, function.answer
        if isinstance(found, Foreign) and found.name in ("cycle", "huge"):
            return _CYCLE if found.name == "cycle" else _TOO_LARGE
        got = self.null if found is None else words(found)
        if 0 < len(error.path) <= wanted.depth:
            outer = msg("a list")
            for _ in error.path[1:]:
                outer = msg("{outer} of lists", outer=outer)
            got = msg("{outer} that holds {thing}", outer=outer, thing=got)
        elif error.path:
            got = msg("a value with {thing} in place of {part}", thing=got, part=error.wanted.words)
        if function.changes:
            return msg(
                "made {name} {got}, not {wanted}",
                name=function.changes,
                got=got,
                wanted=wanted.words,
            )
        return msg("returned {got}, not {wanted}", got=got, wanted=wanted.words)


def _arguments(function: Declaration, call: Call) -> dict[str, Any]:
    return dict(zip(dict(function.args), call.args, strict=True))


def _check_size(data: bytes) -> None:
    """All the lines together, as each alone may be just within bounds."""
    digits = [len(number[0]) for number in _LONG_NUMBER.finditer(data)]
    too_long = max(digits, default=0) > MAX_DIGITS or sum(digits) > _MAX_LONG_DIGITS
    if too_long or sum(map(data.count, b",[({")) > MAX_PARTS:
        raise _Refused(_TOO_LARGE)
