"""An edit, and what edits are made from: a file's own conditions, characters and functions."""

import itertools
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property

from grader.feedback.faults.compiled.slots import BOOL, CHARACTERS, NUMBER, File, Role, Slot
from grader.feedback.faults.compiled.trials import Variant
from grader.feedback.faults.hints import Change
from grader.syntax.tree import Node

NEW_LINE = "\f"  # white space in every language, so no line moves until the fix is written out
PRINT = re.compile(r"(printf|puts|putchar|(std::)?cout|System\.out|console\.log|process\.stdout)\b")
OPPOSITES = {"==": "!=", "!=": "==", "<": ">=", ">": "<=", "<=": ">", ">=": "<"}
OPPOSITES |= {"===": "!==", "!==": "==="}
_MOST_TESTS = 40


@dataclass(frozen=True, eq=False)
class Edit:
    change: Change
    line: int
    rank: int  # 0 for the commonest slips, and up to 3 for long shots
    variants: tuple[Variant, ...]

    @property
    def slot(self) -> Slot:
        return self.variants[0].slot


def edits(
    slot: Slot, texts: Iterable[str], change: Change, rank: int, node: Node | None = None
) -> Iterator[Edit]:
    """With each text in place of the slot, or of a node in it."""
    file, (start, end) = slot.file, (node.start, node.end) if node else (slot.start, slot.end)
    before, after = file.data[slot.start : start].decode(), file.data[end : slot.end].decode()
    before += NEW_LINE * (slot.role is Role.GAP)
    for text in texts:
        yield Edit(change, file.line_at(start), rank, (Variant(slot, before + text + after),))


class Stock:
    """Beginners seldom need anything that their program does not have somewhere."""

    def __init__(self, file: File) -> None:
        self.file = file
        self.is_c = file.dialect in ("c", "cpp")
        self.statements = [slot for slot in file.slots if slot.role is Role.STATEMENT]
        self.functions = {file.name_of(s.function): s.function for s in file.slots if s.function}
        own = (file.text(node) for node in file.root.walk() if node.type in CHARACTERS)
        self.characters = list(dict.fromkeys([r"'\n'", "' '", *own, "'0'"]))[:8]
        self._variables = {name for slot in file.slots for name in slot.scope}
        self._read = set(re.findall(r"(\w+)\s*=\s*f?getc", file.data.decode()))

    def fits(self, text: str, slot: Slot) -> bool:
        """Whether every variable in the text is known at the slot."""
        code = re.sub(r"\"(\\.|[^\"])*\"|'(\\.|[^'])*'|(\.|->)\w+", "", text)
        return self._variables.intersection(re.findall(r"\w+", code)) <= slot.scope.keys()

    def names(self, slot: Slot, kind: tuple[str, int] = NUMBER) -> list[str]:
        """Of the variables that can be assigned there, the nearest first."""
        alike = (name for name, each in reversed(slot.scope.items()) if each.kind == kind)
        return [name for name in alike if name not in self.file.constants][:8]

    def tests(self, slot: Slot) -> list[str]:
        """Conditions that could matter at the slot: the program's own, then plain ones."""
        ends = list(itertools.product(("!=", "=="), ("EOF", r"'\n'", "' '")))
        names = self.names(slot)
        found = [
            f"{name} {sign} {end}" for name in names if name in self._read for sign, end in ends
        ]
        found += (test for test in self._own_tests if self.fits(test, slot))
        found += (sign + name for name in self.names(slot, BOOL) for sign in ("", "!"))
        plain = ("== 0", "!= 0", "== 1", "< 0", "> 1")
        found += (f"{name} {test}" for test in plain for name in names)
        return list(dict.fromkeys(found))[:_MOST_TESTS]

    @cached_property
    def _own_tests(self) -> list[str]:
        found: list[str] = []
        for node in self.file.root.walk():
            if node.type in ("binary_expression", "assignment_expression"):
                left, sign, right = map(self.file.text, node.children)
                if sign in OPPOSITES and not re.search(r"=|\+\+|--|get|scan|\n", left + right):
                    found += (f"{left} {each} {right}" for each in (sign, OPPOSITES[sign]))
                elif sign == "=" and (right in self.file.constants or right.isdigit()):
                    found += [f"{left} == {right}"] * left.isidentifier()  # it is in this state
        return found
