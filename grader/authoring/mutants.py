"""Small changes to a program, of the kinds that people make by mistake.

One walk serves every language: the tables below hold each grammar's names for the same thing.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from grader.syntax import Grammar
from grader.syntax.tree import Node, read_tree


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


_OPERATORS = {
    "<": ("<=", ">="),
    "<=": ("<", ">"),
    ">": (">=", "<="),
    ">=": (">", "<"),
    "==": ("!=", "<=", ">="),
    "!=": ("==", "<", ">"),
    "===": ("!==",),
    "!==": ("===",),
    "in": ("not in",),
    "not in": ("in",),
    "is": ("is not",),
    "is not": ("is",),
    "+": ("-",),
    "-": ("+",),
    "*": ("+",),
    "/": ("*",),
    "//": ("*",),
    "**": ("*",),
    "+=": ("-=",),
    "-=": ("+=",),
    "*=": ("+=",),
    "/=": ("*=",),
    "//=": ("*=",),
    "&": ("|",),
    "|": ("&", "^"),
    "^": ("|",),
    "&=": ("|=",),
    "|=": ("&=", "^="),
    "^=": ("|=",),
    "<<": (">>",),
    ">>": ("<<",),
    "<<=": (">>=",),
    ">>=": ("<<=",),
    "%": ("/",),
    "%=": ("/=",),
    "and": ("or",),
    "or": ("and",),
    "&&": ("||",),
    "||": ("&&",),
    "++": ("--",),
    "--": ("++",),
    "..": ("..=",),
    "..=": ("..",),
}
_PYTHON_OPERATORS = _OPERATORS | {"/": ("//", "*"), "%": ("//",), "%=": ("//=",)}
_TWINS = dict(
    pair
    for one, other in map(
        str.split,
        ("true false", "True False", "break continue", "min max", "any all", "some every"),
    )
    for pair in ((one, other), (other, one))
)
_OPERATIONS = _words(
    "binary_operator comparison_operator boolean_operator augmented_assignment binary_expression "
    "assignment_expression augmented_assignment_expression compound_assignment_expr "
    "assignment_statement update_expression inc_statement dec_statement range_expression"
)
_UNARY = _words("unary_operator not_operator unary_expression")
_NUMBERS = _words(
    "integer float number number_literal int_literal integer_literal float_literal "
    "decimal_integer_literal decimal_floating_point_literal"
)
_CHOICES = _words(
    "if_statement elif_clause if_expression conditional_expression ternary_expression"
)
_STATEMENTS = _words(
    "expression_statement assignment_statement inc_statement dec_statement delete_statement "
    "break_statement continue_statement return_statement"
)
_PAIRS = _words("pattern_list tuple_pattern array_pattern structured_binding_declarator")
_FORGETTABLE_CALLS = _words("abs list reversed set sorted tuple")
# Types, assertions and what only sets the runtime up: changing these changes no answer.
_INERT_TYPES = _words("type assert_statement decorator attribute_item preproc_include")
_INERT = re.compile(
    r"""[rRuU]?("{3}|'{3}).*\1|(['"])[^'"]*\2;?|__name__\s*==.*|\w+:[^=]*"""
    r"|[\w.:()]*(setrecursionlimit|stack_size|sync_with_stdio|cin\.tie|assert\w*!?)\s*\(.*",
    re.DOTALL,
)
_SHOWN_CHARACTERS = 70


@dataclass(frozen=True)
class Mutant:
    line: int
    change: str
    code: str


class _Edit(NamedTuple):
    node: Node
    text: str  # in its place


def mutants_of(code: str, grammar: Grammar) -> list[Mutant]:
    """In the order of the source, and all different. A compiler may refuse some."""
    data = code.encode()
    tree = read_tree(data, grammar)
    mutants = _Mutator(data, tree).mutants(tree, tree) if tree else ()
    return list({mutant.code: mutant for mutant in mutants if mutant.code != code}.values())


class _Mutator:
    def __init__(self, data: bytes, tree: Node) -> None:
        self.data = data
        self.is_python = tree.type == "module"
        # Names that are bound as a pair, such as `m, n`, are easily taken for each other.
        self.partners: dict[str, list[str]] = defaultdict(list)
        for node in tree.walk():
            is_pair = node.type in _PAIRS or (node.type, node.field) == ("expression_list", "left")
            if is_pair and [part.type for part in node.parts] == ["identifier"] * 2:
                first, second = map(self.text, node.parts)
                self.partners[first].append(second)
                self.partners[second].append(first)

    def text(self, first: Node, last: Node | None = None) -> str:
        return self.data[first.start : (last or first).end].decode()

    def mutants(self, parent: Node, context: Node) -> Iterator[Mutant]:
        """`context` is the code in which a change to a name or a number is shown."""
        for node in parent.children:
            may_be_inert = node.type in ("expression_statement", "comparison_operator")
            if node.type in _INERT_TYPES or (may_be_inert and _INERT.fullmatch(self.text(node))):
                continue
            is_leaf = not node.parts or node.type in (*_UNARY, "argument_list", "arguments")
            shown = context if is_leaf and "\n" not in self.text(context).strip() else node
            for edit in self._edits(node, parent):
                yield self._mutant(edit, shown)
            yield from self.mutants(node, shown)

    def _mutant(self, edit: _Edit, shown: Node) -> Mutant:
        data, node, new = self.data, edit.node, edit.text.encode()
        before = self.text(shown)
        after = (data[shown.start : node.start] + new + data[node.end : shown.end]).decode()
        if _brief(before) == _brief(after):
            before, after = self.text(node), edit.text
        return Mutant(
            data.count(b"\n", 0, node.start) + 1,
            f"`{_brief(before)}` -> `{_brief(after)}`",
            (data[: node.start] + new + data[node.end :]).decode(),
        )

    def _edits(self, node: Node, parent: Node) -> Iterator[_Edit]:
        # Only Python lets a function that gives a value end without one.
        is_needed = node.type == "return_statement" and node.parts and not self.is_python
        if node.type in _STATEMENTS and parent.type != "for_clause" and not is_needed:
            yield _Edit(node, "pass" if self.is_python else "{}")
        if node.type in _CHOICES:
            yield from self._fixed_conditions(node)
        if node.type in _OPERATIONS:
            yield from self._operator_edits(node)
        if node.type in _UNARY and node.children[0].type in ("not", "!", "-", "~"):
            yield _Edit(node, self.text(node.children[-1]))
        if not node.children:
            yield from (_Edit(node, text) for text in self._other_words(node, parent))
        elif self.is_python:
            yield from (_Edit(node, text) for text in self._python_slips(node))

    def _fixed_conditions(self, node: Node) -> Iterator[_Edit]:
        condition = node.child("condition") or node.parts[1]  # Python's `a if condition else b`
        if self.is_python:
            yield from (_Edit(condition, word) for word in ("False", "True"))
        else:  # C has no `true` without a header
            yield from (_Edit(condition, word) for word in ("(0 != 0)", "(0 == 0)"))

    def _operator_edits(self, node: Node) -> Iterator[_Edit]:
        operators = _PYTHON_OPERATORS if self.is_python else _OPERATORS
        signs = [child for child in node.children if child.type in operators]
        for sign in signs:
            yield from (_Edit(sign, other) for other in operators[sign.type])
        parts = node.parts
        if len(signs) == 2:  # one half of a range check
            yield from (_Edit(node, self.text(*half)) for half in (parts[:2], parts[1:]))
        elif signs and signs[0].type in ("and", "or", "&&", "||", "%"):
            kept = parts[:1] if signs[0].type == "%" else parts
            yield from (_Edit(node, self.text(part)) for part in kept)

    def _other_words(self, node: Node, parent: Node) -> list[str]:
        word = self.text(node)
        if node.type in _NUMBERS and re.fullmatch(r"-?\d[\d_]*(\.\d+)?", word):
            value = float(word) if "." in word else int(word.replace("_", ""))
            return [f"({other})" if other < 0 else str(other) for other in (value + 1, value - 1)]
        if "string" in node.type or parent.type in _PAIRS:
            return []
        if word in _TWINS:
            return [_TWINS[word]]
        is_read = node.field not in ("name", "attribute") and "parameter" not in parent.type
        is_assigned = node.field == "left" and parent.type in ("assignment", "for_statement")
        return self.partners.get(word, []) if is_read and not is_assigned else []

    def _python_slips(self, node: Node) -> Iterator[str]:
        """In other languages these are comparisons and numbers, which the other edits change."""
        parts = node.parts
        if node.type == "subscript" and parts[-1].type == "slice" and node.field != "left":
            yield self.text(parts[0])
        if node.type != "call":
            return
        name, args = self.text(parts[0]), [self.text(arg) for arg in parts[1].parts]
        if name.endswith(".copy"):
            yield name.removesuffix(".copy")
        elif name in _FORGETTABLE_CALLS and len(args) == 1:
            yield args[0]
        elif name == "range" and len(args) in (1, 2):
            yield from (f"range({', '.join(args)} {sign} 1)" for sign in "-+")
            if len(args) == 1:
                yield f"range(1, {args[0]})"


def _brief(code: str) -> str:
    line = code.strip().partition("\n")[0].rstrip()
    return line if len(line) <= _SHOWN_CHARACTERS else f"{line[:_SHOWN_CHARACTERS]}…"
