"""Comparing a function's result as a value, and putting the difference in words."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from grader.judge.checkers import QUOTE_BYTES, Mismatch, counted, mismatch
from grader.locale import clauses, msg, plural
from grader.problem import Checker
from grader.text import excerpt
from grader.values.compare import Difference, Equality, difference
from grader.values.conform import conform
from grader.values.notation import read_value, write_value
from grader.values.signature import Call, Signature
from grader.values.types import Kind, Type

_MAX_CANDIDATES = 1000  # for the one wrong answer that a message quotes


def read_answer(signature: Signature, calls: Sequence[Call], data: bytes) -> Any:
    """The value that `Signature.write_answer` wrote, or a program printed. Raises ValueError."""
    text = data.decode(errors="replace")
    if signature.layout:
        return signature.layout.read_result(text)
    value = conform(read_value(text), signature.answer(calls))
    return list(value) if signature.is_class else value


def value_difference(
    checker: Checker, signature: Signature, calls: Sequence[Call], expected: Any, got: Any
) -> Difference | None:
    """For a class, the path begins with the place of the call."""

    def differ(call: Call, want: Any, have: Any) -> Difference | None:
        function = signature.function(call.name)
        equality = Equality(
            min(checker.any_order, _levels(function.answer)),
            checker.absolute_tolerance or 0,
            checker.relative_tolerance or 0,
            checker.ignore_case,
            function.strict_types,
        )
        return difference(want, have, equality)

    if not signature.is_class:
        return differ(calls[0], expected, got)
    for at, (call, want, have) in enumerate(zip(calls, expected, got, strict=True)):
        if found := differ(call, want, have):
            return replace(found, path=(at, *found.path))
    return None


def _levels(type: Type) -> int:
    """How many levels `any_order` can reach. A tree is held as a list, but is none of them."""
    inner = max(map(_levels, type.parts), default=0)
    return inner + (type.kind in (Kind.LIST, Kind.SET, Kind.TUPLE, Kind.TUPLE_OF, Kind.LINKED))


def describe(
    found: Difference, checker: Checker, *, hidden: bool, calls: Sequence[Call] = ()
) -> Mismatch:
    """`calls` are those of a class. On a hidden case, only one short answer is quoted."""
    words = _Words(found, checker, hidden)
    said = words.of_collection() if found.any_order else words.of_place()
    path, where = found.path, ""
    if calls:
        path, where = path[1:], msg("call {at}, {name}", at=path[0] + 1, name=calls[path[0]].name)
    place = replace(found, path=path).place
    if place and len(place) <= QUOTE_BYTES:
        where = msg("{call}, at {place}", call=where, place=place) if where else place
        where = where if calls else msg("at {place}", place=place)
    message = mismatch(where, said.message).message if where else said.message
    return Mismatch(said.summary, message, found)


class _Words:
    def __init__(self, found: Difference, checker: Checker, hidden: bool) -> None:
        self._found, self._checker, self._hidden = found, checker, hidden

    def of_place(self) -> Mismatch:
        found, summary = self._found, msg("the answer is wrong")
        want, have = self._expected(found.expected), self._got(found.got, found.expected)
        if (found.missing or found.extra) and not (want and have and _is_short(found.got)):
            sizes = plural(
                "expected {n:,} item, got {count:,}",
                "expected {n:,} items, got {count:,}",
                len(found.expected),
                count=len(found.got),
            )
            return Mismatch(summary, sizes)
        if not want:
            return Mismatch(summary, summary)
        have = have or msg("something else")
        return Mismatch(summary, msg("expected {want}, got {have}", want=want, have=have))

    def of_collection(self) -> Mismatch:
        found = self._found
        usual = msg("key") if isinstance(found.expected, dict) else msg("item")
        noun = usual if found.path else self._checker.noun or usual
        findings: list[str] = []
        if found.missing:
            findings.append(
                plural(
                    "{n:,} of {total} is missing",
                    "{n:,} of {total} are missing",
                    len(found.missing),
                    total=counted(len(found.expected), noun),
                )
            )
        if found.extra:
            findings.append(msg("{some} should not be there", some=counted(len(found.extra), noun)))
        if found.repeated:
            findings.append(msg("there is a repeated {noun}", noun=noun))
        summary = clauses(findings)

        like = next(iter(found.missing or found.expected), None)
        wrong = (self._got(item, like) for item in found.extra[:_MAX_CANDIDATES])
        if example := next(filter(None, wrong), ""):
            findings.append(msg("this one is wrong: {answer}", answer=example))
        elif found.repeated and (example := self._expected(found.repeated[0])):
            findings[-1] = msg("{finding}, such as {answer}", finding=findings[-1], answer=example)
        elif found.missing and (example := self._expected(found.missing[0])):
            findings[0] = msg("{finding}, such as {answer}", finding=findings[0], answer=example)
        return Mismatch(summary, clauses(findings))

    def _expected(self, value: Any) -> str:
        """Empty where it is too long for a hidden case: it may be the input, rearranged."""
        if self._hidden and not _is_short(value):
            return ""
        return excerpt(write_value(value).encode(errors="replace"), QUOTE_BYTES)

    def _got(self, value: Any, like: Any) -> str:
        """Empty unless it has the form of an answer, as a function may echo a hidden input."""
        if self._hidden:
            if not _is_short(value):
                return ""
            leaves, model = list(_leaves(value)), list(_leaves(like))
            form = re.compile(self._checker.form, re.IGNORECASE)
            if len(leaves) > max(len(model), 1) or not all(
                leaf in model or leaf in (None, True, False) or form.fullmatch(_short(leaf))
                for leaf in leaves
            ):
                return ""
        return self._expected(value)


def _short(leaf: Any) -> str:
    return f"{leaf:.9f}" if isinstance(leaf, float) else str(leaf)


def _is_short(value: Any) -> bool:
    if isinstance(value, list | tuple | set | dict | str) and len(value) > QUOTE_BYTES:
        return False
    return len(write_value(value).encode(errors="replace")) <= QUOTE_BYTES


def _leaves(value: Any) -> Iterator[Any]:
    if isinstance(value, list | tuple | set | dict):
        for item in value.items() if isinstance(value, dict) else value:
            yield from _leaves(item)
    else:
        yield value
