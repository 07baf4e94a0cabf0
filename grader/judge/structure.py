"""The nesting of a function's result, in a problem whose cases are a program's text.

Text checkers ignore spacing, so to them `[[1, 2], [3]]` is `[[1, 2, 3]]` and `[[]]` is `[]`. A
result that has passed one is therefore checked again here.
"""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from grader.judge.checkers import Mismatch
from grader.judge.values import describe, value_difference
from grader.locale import msg
from grader.problem import Checker, CheckerKind, Problem
from grader.values.compare import Equality, difference
from grader.values.layout import Layout
from grader.values.notation import read_value
from grader.values.signature import Call, Signature
from grader.values.types import Kind

_UNORDERED = (CheckerKind.LINES, CheckerKind.BLOCKS)
# With these separators, results that have no line break in a string differ in their text.
_USUAL = (("\n",), ("\n", " "), ("\n", ""), ("\n\n", "\n"), ("\n\n", "\n", " "))


def with_empty_lists_shown(layout: Layout, expected: bytes, got: bytes, value: bytes) -> bytes:
    """`got` with `[]` for each empty inner list, unless the answer has a blank line for one."""
    if b"[]" not in value or layout.result.depth < 2:
        return got
    separator = layout.separators[0].encode()
    if expected and separator * 2 in separator + expected.removesuffix(b"\n") + separator:
        return got
    return layout.write_result(read_value(value.decode(errors="replace")), empty="[]")


@dataclass(frozen=True)
class Structure:
    """Of one problem's results."""

    problem: Problem
    signature: Signature
    layout: Layout

    @cached_property
    def _written(self) -> set[bytes]:
        return {case.stdout for case in self.problem.cases if case.stdout is not None}

    def check(
        self,
        checker: Checker,
        expected: bytes,
        got: bytes,
        value: bytes,
        reference: Callable[[], bytes | None],
        *,
        hidden: bool,
    ) -> Mismatch | None:
        """`reference` gives the value of a reference that is a function, if there is one."""
        if expected not in self._written and self._has_the_same_items(
            checker, expected, got, value
        ):
            return None
        known = reference()
        if known == value:
            return None
        result = read_value(value.decode(errors="replace"))
        text = expected.decode(errors="replace")
        if known is not None:
            wanted = read_value(known.decode(errors="replace"))
            if self._alike(checker, wanted, result):
                return None
        elif self._fits_text(checker, expected, got, result):
            return None
        else:
            try:
                wanted = self.layout.read_result(text)
            except ValueError:
                wanted = result
        in_order = replace(checker, any_order=self._free_levels(checker))
        call = Call(self.signature.name, [])
        if found := value_difference(in_order, self.signature, [call], wanted, result):
            return describe(found, checker, hidden=hidden)
        why = msg("the values are right, but they are not in the right lists")
        return Mismatch(why, why)

    def _has_the_same_items(
        self, checker: Checker, expected: bytes, got: bytes, value: bytes
    ) -> bool:
        """A quick test that accepts most right results without reading them."""
        outer = self.layout.separators[0].encode()
        if self.layout.separators not in _USUAL or b"\\" in value:
            return False
        if got == expected:
            return True
        if checker.kind not in _UNORDERED:
            return False
        if checker.kind is CheckerKind.LINES and outer == b"\n":  # its lines are known to be right
            return got.count(outer) == expected.count(outer)
        return sorted(got[:-1].split(outer)) == sorted(expected[:-1].split(outer))

    def _free_levels(self, checker: Checker) -> int:
        """The text has already been held to whatever order the checker asks for."""
        return self.layout.result.depth if checker.kind in _UNORDERED else 0

    def _alike(self, checker: Checker, wanted: Any, result: Any) -> bool:
        def outline(part: Any) -> Any:
            if isinstance(part, list):
                return list(map(outline, part))
            words = self.layout.write_leaf(part).lower().split()
            # In order, the words themselves have been compared, perhaps with a tolerance.
            return " ".join(sorted(words)) if checker.kind in _UNORDERED else len(words)

        equality = Equality(self._free_levels(checker))
        return difference(outline(wanted), outline(result), equality) is None

    def _fits_text(self, checker: Checker, expected: bytes, got: bytes, result: Any) -> bool:
        """Where the text leaves the structure in doubt, the function has the benefit of it."""
        layout = self.layout
        if not self._alike(checker, layout.split_result(got.decode(errors="replace")), result):
            return True  # this layout cannot show such a result, so it cannot rule it out
        readings = [layout.split_result(text) for text in self._spellings(expected)]
        evidence = self._written if expected in self._written else {expected}
        if all(
            any(separator.encode() in text.replace(b"\r", b"").strip() for text in evidence)
            for separator in layout.separators
        ):
            return any(self._alike(checker, reading, result) for reading in readings)
        return _empty_lists(result) in map(_empty_lists, readings)

    def _spellings(self, expected: bytes) -> Iterator[str]:
        """The text, and then without the blank lines that may be only its writer's habit."""
        text = re.sub(r"[ \t\r]+(?=\n|\Z)", "", expected.decode(errors="replace"))
        yield text
        if text.endswith("\n\n"):
            yield text[:-1]
        yield (text := text.rstrip("\n"))
        lines = text.split("\n")
        if all(lines[::2]) and not any(lines[1::2]):
            yield "\n".join(lines[::2])
        if self.layout.separators[0] == "\n\n":
            yield re.sub(r"\n{3,}", "\n\n", text.lstrip("\n"))


def is_nested(layout: Layout) -> bool:
    """Whether two different results can have the same words."""
    return layout.result.depth + (layout.result.leaf is Kind.STR) > 1


def _empty_lists(value: list[Any]) -> int:
    return sum(_empty_lists(part) if part else 1 for part in value if isinstance(part, list))
