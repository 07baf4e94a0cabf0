"""Edits inside an expression: of an operator, a bound, a constant or a variable."""

import itertools
import re
from collections.abc import Iterable, Iterator

from grader.feedback.faults.compiled.edits import OPPOSITES, Edit, Stock, edits
from grader.feedback.faults.compiled.slots import (
    CHARACTERS,
    NUMBER,
    NUMBERS,
    SUBSCRIPTS,
    Role,
    Slot,
)
from grader.feedback.faults.hints import Change
from grader.syntax.tree import Node

_ARITHMETIC = ("+", "-", "*", "/", "%")
_ASSIGNMENTS = ("=", "+=", "-=", "*=", "/=")
_LOGICAL = ("&&", "||")
_FAMILIES = (_ARITHMETIC, _ASSIGNMENTS, ("<<", ">>"), ("&", "|", "^"), ("|=", "&=", "^="))
_PAIRS = "true:false min:max floor:ceil toupper:tolower front:back shift:pop first:second"
_TWINS = {a: b for pair in _PAIRS.split() for a, b in itertools.permutations(pair.split(":"))}
_COPIES = {"java": "new java.util.ArrayList<>({})", "javascript": "[...{}]"}
_CHANGING = ("update_expression", "assignment_expression", "augmented_assignment_expression")

Lot = tuple[Iterable[str], Change, int]  # texts to put in a node's place, and their rank


class Expressions:
    def __init__(self, stock: Stock, slot: Slot) -> None:
        self.stock, self.slot, self.file, self.text = stock, slot, slot.file, slot.file.text

    def edits(self) -> Iterator[Edit]:
        slot, text = self.slot, self.slot.text
        if slot.role is Role.UNSET:
            yield from edits(slot, (" = 0", " = 1", " = -1"), Change.START, 0)
        elif slot.node and slot.role is not Role.GAP:
            yield from self._walk(slot.node, slot.node)
        if slot.role is Role.CONDITION:
            compared = re.sub(r"(?<=[\w\]\s])=(?!=)", "==", text)  # in every place at once
            yield from edits(slot, (compared, f"!({text})"), Change.CONDITION, 1)
            is_loose = slot.node and (slot.node.type in _CHANGING or "||" in text or "?" in text)
            held = f"({text})" if is_loose else text
            for test in self.stock.tests(slot):
                both = f"{test} && {held}" if "[" in text else f"{held} && {test}"
                yield from edits(slot, (both, f"{held} || {test}"), Change.CONDITION, 2)

    def _walk(self, node: Node, parent: Node) -> Iterator[Edit]:
        if "string" in node.type or node.type == "sizeof_expression":
            return
        is_index = parent.type == "subscript_argument_list"
        is_index |= parent.type in SUBSCRIPTS and node is not parent.parts[0]
        for texts, change, rank in (*self._others(node, parent), *self._adjusted(node, parent)):
            change = Change.INDEX if is_index else self._named(change)
            yield from edits(self.slot, texts, change, rank, node)
        for child in node.parts if node.type not in CHARACTERS else ():
            yield from self._walk(child, node)

    def _named(self, change: Change) -> Change:
        """A question about a loop's range, or a first value, says more than one about a number."""
        slot = self.slot
        if change not in (Change.CONSTANT, Change.EXPRESSION, Change.OPERATOR):
            return change
        around = slot.path[-2:] if slot.role is Role.VALUE else slot.path[-1:]
        if slot.role is not Role.STATEMENT and around[0].type == "for_statement":
            return Change.RANGE
        if slot.role is Role.VALUE and slot.node and not slot.node.parts:
            return Change.START
        if slot.role is Role.CONDITION:
            return Change.CONDITION
        return Change.RESULT if slot.text.startswith("return") else change

    def _is_number(self, node: Node) -> bool:
        return self.file.type_of(node, self.slot.scope) == NUMBER

    def _is_target(self, node: Node, parent: Node) -> bool:
        if parent.type in _CHANGING or parent.type == "pointer_expression":
            return node is parent.parts[0]
        return bool(re.match(r"(std::)?cin\s*>>", self.text(parent)))

    def _adjusted(self, node: Node, parent: Node) -> Iterator[Lot]:
        sign = parent.children[1].type if parent.type == "binary_expression" else ""
        is_fixed = node.type in (*NUMBERS, *CHARACTERS, *_CHANGING) or node.field in (
            "field",
            "function",
        )
        if (
            is_fixed
            or sign in ("+", "-")
            or self._is_target(node, parent)
            or not self._is_number(node)
        ):
            return
        text, form = self.text(node), "({})" if sign in _ARITHMETIC else "{}"
        # Of `i < n + 1` and `i - 1 < n`, people write the first.
        is_odd = sign in OPPOSITES and node.field == "left" and node.type == "identifier"
        yield map(form.format, (f"{text} + 1", f"{text} - 1")), Change.EXPRESSION, 2 * is_odd
        held = f"({text})" if node.type == "binary_expression" else text
        others = [f"2 * {held}", f"{held} / 2"]
        others += [f"{'abs' if self.stock.is_c else 'Math.abs'}({text})"] * ("-" in text)
        others += [f"{text} - '0'", f"{text} + '0'"] * (b"char" in self.file.data)
        yield map(form.format, others), Change.EXPRESSION, 2

    def _others(self, node: Node, parent: Node) -> Iterator[Lot]:
        text = self.text(node)
        if text in _TWINS and text not in self.slot.scope:
            yield [_TWINS[text]], Change.CONSTANT if node.type == text else Change.CALL, 0
        elif node.type in NUMBERS and re.fullmatch(r"-?\d{1,18}", text):
            yield from self._numbers(int(text), parent)
        elif node.type in CHARACTERS:
            near = [chr(ord(text[1]) + step) for step in (1, -1)] if len(text) == 3 else []
            others = (*(f"'{each}'" for each in near if each.isalnum()), *self.stock.characters)
            yield (*others, *["EOF"] * self.stock.is_c), Change.CONSTANT, 1
        elif node.type == "identifier" and node.field not in ("name", "field", "function"):
            yield from self._variables(node, parent) if text in self.slot.scope else ()
        elif node.type == "unary_expression" and text[0] in "!-":
            yield [text[1:]], Change.OPERATOR, 0
        elif node.type == "update_expression":
            first, second = map(self.text, node.children)
            yield [text.translate(str.maketrans("+-", "-+"))], Change.OPERATOR, 0
            yield [second + first, f"{self.text(node.parts[0])} + 1"], Change.OPERATOR, 1
        elif node.type in ("argument_list", "arguments"):
            args = list(map(self.text, node.parts))
            for at, pair in enumerate(itertools.pairwise(node.parts)):
                if all(map(self._is_number, pair)):
                    swapped = [*args[:at], args[at + 1], args[at], *args[at + 2 :]]
                    yield [f"({', '.join(swapped)})"], Change.CALL, 1
        elif node.type in ("binary_expression", *_CHANGING):
            yield from (*self._operators(node), *self._regrouped(node))

    def _numbers(self, value: int, parent: Node) -> Iterator[Lot]:
        form = "({})" if parent.type.endswith(("binary_expression", "unary_expression")) else "{}"
        for rank, values in enumerate(((value + 1, value - 1, 0, 1), (-value, 2, 10, value * 10))):
            yield [form.format(n) if n < 0 else str(n) for n in values], Change.CONSTANT, rank
        others = [*self.stock.names(self.slot), *self.file.constants][:10]
        if self.slot.role is Role.VALUE or parent.type in _CHANGING:  # where a search starts
            others += (f"{name}[0]" for name in self.stock.names(self.slot, ("number", 1)))
            others += "2147483647", "-2147483647"
        elif 0 <= value <= 9 and self.file.dialect != "javascript":
            others.append(f"'{value}'")
        yield others, Change.CONSTANT, 1

    def _variables(self, node: Node, parent: Node) -> Iterator[Lot]:
        name, statement = self.text(node), self.slot.text
        kind, is_target = self.slot.scope[name].kind, self._is_target(node, parent)
        if name in self.file.constants:
            yield list(self.file.constants)[:8], Change.CONSTANT, 1
        yield self.stock.names(self.slot, kind), Change.VARIABLE, 1
        if kind == NUMBER and not is_target:
            yield "01", Change.VARIABLE, 1
        if parent.type == "argument_list" and "scanf" in statement:
            yield [f"&{name}"], Change.INPUT, 0
        is_stored = re.search(rf"\.(add|push)\({name}\)", statement)
        if is_stored and self.file.dialect in _COPIES and kind not in (NUMBER, ("String", 0)):
            yield [_COPIES[self.file.dialect].format(name)], Change.COPY, 0

    def _operators(self, node: Node) -> Iterator[Lot]:
        left, sign, right = map(self.text, node.children)
        is_numeric = self._is_number(node.parts[0])
        is_numeric |= self._is_number(node.parts[1]) and sign in (*_ARITHMETIC, *OPPOSITES)

        def using(signs: Iterable[str]) -> list[str]:
            return [f"{left} {other} {right}" for other in signs]

        if sign in _LOGICAL:
            yield [*using(_LOGICAL), left, right], Change.CONDITION, 0
        elif sign in OPPOSITES:
            closed = {"<": "<=", "<=": "<", ">": ">=", ">=": ">"}.get(sign)
            yield using([closed] if closed else []), Change.BOUNDARY, 0
            others = list(OPPOSITES)[:6] if is_numeric else []
            yield using([OPPOSITES[sign], *others]), Change.COMPARISON, 0
            if self.file.dialect == "java" and sign in ("==", "!=") and not is_numeric:
                yield [f"{'!' * (sign == '!=')}{left}.equals({right})"], Change.COMPARISON, 0
        elif is_numeric:
            yield using(next((each for each in _FAMILIES if sign in each), ())), Change.OPERATOR, 1
        if is_numeric and sign in _ARITHMETIC:
            yield [left, right, f"{right} {sign} {left}"], Change.EXPRESSION, 1
        if (sign, self.slot.role) in (("=", Role.CONDITION), ("==", Role.STATEMENT)):
            yield using({"=", "=="} - {sign} if left in self.slot.scope else ()), Change.OPERATOR, 0
        if sign == "/" and self.file.dialect == "javascript":
            yield [f"Math.floor({left} / {right})"], Change.TYPE, 0
        elif sign in ("/", "*") and is_numeric and self.file.dialect != "javascript":
            wide = "double" if sign == "/" else "long long" if self.stock.is_c else "long"
            yield [f"({wide}) {left} {sign} {right}"], Change.TYPE, 0

    def _regrouped(self, node: Node) -> Iterator[Lot]:
        """With the parentheses that were forgotten."""
        left, sign, right = map(self.text, node.children)
        for part in (part for part in node.parts if part.type == "binary_expression"):
            a, inner, b = map(self.text, part.children)
            signs = {sign, inner}
            is_alike = signs <= {*_ARITHMETIC} or signs == {*_LOGICAL}
            if part.field == "right" and (is_alike or (sign == "=" and inner in OPPOSITES)):
                yield [f"({left} {sign} {a}) {inner} {b}"], Change.OPERATOR, 1
            elif part.field == "left" and is_alike:
                yield [f"{a} {inner} ({b} {sign} {right})"], Change.OPERATOR, 1
            elif part.field == "left" and signs <= OPPOSITES.keys():  # as in `a < b < c`
                yield [f"{left} && {b} {sign} {right}"], Change.CONDITION, 0
