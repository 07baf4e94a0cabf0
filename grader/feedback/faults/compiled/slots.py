"""The places of a source where an edit can be switched on at run time, and the names there.

One walk serves C, C++, Java and JavaScript: the tables hold each grammar's names for one thing.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from grader.syntax.tree import Node


def words(text: str) -> frozenset[str]:
    return frozenset(text.split())


BLOCKS = words("compound_statement block statement_block constructor_body")
LOOPS = words(
    "for_statement while_statement do_statement for_range_loop enhanced_for_statement "
    "for_in_statement"
)
JUMPS = words("return_statement break_statement continue_statement throw_statement")
CALLS = words("call_expression method_invocation")
NUMBERS = words("number_literal number decimal_integer_literal decimal_floating_point_literal")
CHARACTERS = words("char_literal character_literal")
SUBSCRIPTS = words("subscript_expression array_access")
DECLARATIONS = words(
    "declaration local_variable_declaration lexical_declaration variable_declaration "
    "field_declaration"
)
NUMBER, BOOL = ("number", 0), ("bool", 0)
_CASES = words("case_statement switch_block_statement_group switch_case switch_default")
_FUNCTIONS = words(
    "function_definition lambda_expression method_declaration constructor_declaration "
    "function_declaration function_expression arrow_function method_definition"
)
_PARAMETERS = words("parameter_declaration optional_parameter_declaration formal_parameter")
_LISTS = words("initializer_list array_initializer argument_list")
_NAMES = words("identifier field_identifier")
_NUMERIC = re.compile(r"\b(int|long|short|unsigned|size_t|u?int\d+_t|ll|enum|Integer|Long)\b")
_NO_NUMBER = words("array object string template_string new_expression true false") | _FUNCTIONS


class Role(Enum):
    STATEMENT = auto()
    GAP = auto()  # where a statement could be added
    CONDITION = auto()
    STEP = auto()  # the first or the last part of a `for`
    VALUE = auto()  # that a variable is declared with
    UNSET = auto()  # where a declaration has none


class Variable(NamedTuple):
    name: str
    base: str  # "number", "char", "bool", or a type as it is written
    depth: int  # of arrays, pointers and vectors around the base
    start: str = ""  # its first value

    @property
    def kind(self) -> tuple[str, int]:
        """Variables of one kind can stand for each other."""
        return "number" if self.base == "char" and not self.depth else self.base, self.depth


@dataclass(frozen=True, eq=False)
class Slot:
    file: "File"
    role: Role
    start: int
    end: int
    node: Node | None  # of a gap, the statement before it
    scope: dict[str, Variable]
    path: tuple[Node, ...]  # the statements and functions around it, outermost first

    @property
    def line(self) -> int:
        return self.file.line_at(self.start)

    @property
    def text(self) -> str:
        return self.file.data[self.start : self.end].decode()

    @property
    def function(self) -> Node | None:
        return next((node for node in reversed(self.path) if node.type in _FUNCTIONS), None)

    @property
    def loop(self) -> Node | None:
        found = next((n for n in reversed(self.path) if n.type in LOOPS | _FUNCTIONS), None)
        return found if found and found.type in LOOPS else None

    def is_in(self, node: Node) -> bool:
        return any(each is node for each in self.path)


class File:
    def __init__(self, name: str, text: str, root: Node, dialect: str, is_script: bool) -> None:
        """`is_script`: its statements outside every function are run as a part of the answer."""
        self.name, self.data, self.root, self.dialect = name, text.encode(), root, dialect
        self.slots: list[Slot] = []
        self.declarations: list[Node] = []
        self.entries: list[tuple[Node, Slot]] = []  # each loop, with the slot that leads into it
        self.constants = dict(re.findall(r"(?m)^\s*#\s*define\s+(\w+)[ \t]+(-?\d+|'\\?.')\s", text))
        for node in root.walk():
            if node.type == "enumerator":
                self.constants[self.text(node.children[0])] = ""
        scope = {name: Variable(name, "number", 0) for name in self.constants}
        if dialect == "javascript" and is_script:
            self._block(root, scope, ())
        else:
            self._visit(root, scope, ())
        self.slots.sort(key=lambda slot: (slot.start, slot.end))

    def text(self, node: Node | None) -> str:
        return self.data[node.start : node.end].decode() if node else ""

    def line_at(self, position: int) -> int:
        return self.data.count(b"\n", 0, position) + 1

    def name_of(self, function: Node) -> str:
        """For a lambda, that of the variable that holds it."""
        node = function.child("name") or function.child("declarator")
        if node is None or "lambda" in function.type:
            before = self.data[max(function.start - 80, 0) : function.start].decode(errors="ignore")
            return "".join(re.findall(r"(\w+)\s*=\s*$", before))
        return "".join(re.findall(r"(\w+)\s*(?:\(|$)", self.text(node))[:1])

    def type_of(self, node: Node, scope: dict[str, Variable]) -> tuple[str, int]:
        """As `Variable.kind`, with an empty name where it is not known."""
        if node.type in SUBSCRIPTS:
            base, depth = self.type_of(node.parts[0], scope)
            base = "number" if base == "char" and depth == 1 else base
            return (base, depth - 1) if depth or self.dialect == "javascript" else ("", 0)
        if node.type == "identifier":
            return scope[self.text(node)].kind if self.text(node) in scope else ("", 0)
        if node.type in ("parenthesized_expression", "update_expression", "assignment_expression"):
            return self.type_of(node.parts[0], scope)
        if node.type == "binary_expression" and node.children[1].type in "+-*/%":
            kinds = {self.type_of(part, scope) for part in node.parts}
            return NUMBER if kinds == {NUMBER} else ("", 0)
        is_size = re.fullmatch(r"[\w\[\]]+\.(size|length)(\(\))?|strlen\(\w+\)", self.text(node))
        return NUMBER if is_size or node.type in NUMBERS | CHARACTERS else ("", 0)

    def _add(
        self, role: Role, node: Node, scope: dict[str, Variable], path: tuple[Node, ...]
    ) -> bool:
        """Slots do not nest, so none is made of code that holds a function."""
        if any(each.type in BLOCKS or each.type == "ERROR" for each in node.walk()):
            return False
        start = node.end if role is Role.UNSET else node.start
        self.slots.append(Slot(self, role, start, node.end, node, dict(scope), path))
        return True

    def _visit(self, node: Node, scope: dict[str, Variable], path: tuple[Node, ...]) -> None:
        kind = node.type
        if kind in ("ERROR", "comment") or self.data.startswith(b"constexpr", node.start):
            return None
        if kind in BLOCKS | _CASES:
            return self._block(node, scope if kind in _CASES else dict(scope), (*path, node))
        if kind in DECLARATIONS:
            return self._declaration(node, scope, path)
        is_simple = kind == "expression_statement" or kind in JUMPS
        if is_simple and path and self._add(Role.STATEMENT, node, scope, path):
            return None
        if kind in _FUNCTIONS | LOOPS or kind == "if_statement":
            if kind in LOOPS and self.slots:
                self.entries.append((node, self._entry(path)))
            scope, path = dict(scope), (*path, node)
            scope.update((each.name, each) for each in self._bound(node))
        elif kind in ("class_body", "field_declaration_list"):  # a field may follow its users
            scope = dict(scope)
            for part in node.parts:
                if part.type == "field_declaration":
                    scope.update((v.name, v) for v, _ in self.declared(part))
        for child in node.parts:
            if not ((kind in LOOPS or kind == "if_statement") and self._head(child, scope, path)):
                self._visit(child, scope, path)
        return None

    def _entry(self, path: tuple[Node, ...]) -> Slot:
        around = (s for s in reversed(self.slots) if s.path[-1:] == path[-1:])
        return next((s for s in around if s.role in (Role.GAP, Role.CONDITION)), self.slots[-1])

    def _head(self, node: Node, scope: dict[str, Variable], path: tuple[Node, ...]) -> bool:
        """Whether the node is a part of the head of an `if` or a loop, and is dealt with."""
        if node.field == "condition":
            if path[-1].type != "for_statement" or node.type == "expression_statement":
                node = node.parts[-1] if node.parts else node
            # Java knows that `while (true)` does not end, and needs no `return` after it.
            is_fixed = node.type in ("true", "declaration", "empty_statement")
            return is_fixed or self._add(Role.CONDITION, node, scope, path)
        if node.field in ("init", "initializer", "update", "increment"):
            if node.type in DECLARATIONS or node.type == "empty_statement":
                return False
            node = node.parts[0] if node.type == "expression_statement" else node
            return self._add(Role.STEP, node, scope, path)
        return False

    def _block(self, block: Node, scope: dict[str, Variable], path: tuple[Node, ...]) -> None:
        path = path or (block,)
        opening = next((each for each in block.children if each.type in ("{", ":")), None)
        has_gaps = not any(part.type in _CASES for part in block.parts)
        if opening and has_gaps and block.type != "constructor_body":
            self.slots.append(
                Slot(self, Role.GAP, opening.end, opening.end, None, dict(scope), path)
            )
        for part in block.parts:
            if opening and part.start < opening.end:  # the value of a case
                continue
            self._visit(part, scope, path)
            is_statement = part.type.endswith("_statement") or part.type in DECLARATIONS | LOOPS
            if has_gaps and is_statement and part.type not in JUMPS | _CASES:
                self.slots.append(Slot(self, Role.GAP, part.end, part.end, part, dict(scope), path))

    def _declaration(self, node: Node, scope: dict[str, Variable], path: tuple[Node, ...]) -> None:
        self.declarations.append(node)
        head = self.text(node).partition("=")[0]
        # Where the value must be known to the compiler, it cannot be switched.
        is_fixed = self.dialect == "c" and (not path or "static" in head)
        is_constant = self.dialect != "javascript" and re.search(r"\b(const|final)\b", head)
        for variable, declarator in self.declared(node):
            value = declarator.child("value")
            if value and value.type in _LISTS and not is_fixed:
                items = [value] if value.type != "argument_list" else value.parts
                for item in (each for top in items for each in self._items(top)):
                    if self.type_of(item, scope)[0] or item.type == "unary_expression":
                        self._add(Role.VALUE, item, scope, (*path, node))
            elif value:
                is_text = "string" in value.type and self.dialect in ("c", "cpp")
                may_switch = not (is_fixed or is_constant or is_text or value.type in _FUNCTIONS)
                scope[variable.name] = variable  # a lambda may call itself
                others = {name: each for name, each in scope.items() if name != variable.name}
                if not (may_switch and self._add(Role.VALUE, value, others, (*path, node))):
                    self._visit(value, scope, path)
            elif (
                path
                and not (is_fixed or is_constant)
                and node.type != "field_declaration"
                and (self.dialect == "java" or variable.kind in (NUMBER, BOOL))
            ):
                self._add(Role.UNSET, declarator, {variable.name: variable}, (*path, node))
            scope[variable.name] = variable

    def _items(self, node: Node) -> list[Node]:
        if node.type not in _LISTS:
            return [node]
        return [item for part in node.parts[:16] for item in self._items(part)][:32]

    def declared(self, node: Node) -> Iterator[tuple[Variable, Node]]:
        for part in node.parts:
            is_declarator = part.field == "declarator" or part.type == "variable_declarator"
            if is_declarator and "function" not in part.type:
                yield self._variable(node.child("type"), part), part

    def _bound(self, node: Node) -> Iterator[Variable]:
        """The parameters of a function, or the variable of a loop over a collection."""
        head = [
            part for part in node.parts if part.field in ("declarator", "parameters", "parameter")
        ]
        for each in (each for part in head for each in part.walk()):
            name = each.child("declarator") or each.child("name")
            if each.type in _PARAMETERS and name:
                yield self._variable(each.child("type"), name)
            elif each.type == "identifier" and self.dialect == "javascript":
                yield self._variable(None, each)
        name = node.child("declarator") or node.child("name") or node.child("left")
        if node.type in LOOPS and name:
            yield self._variable(node.child("type"), name)

    def _guess(self, name: str, value: Node | None) -> tuple[str, int]:
        """In JavaScript, a variable's kind shows only in how it is used."""
        uses = re.findall(
            rf"(?<![\w.]){re.escape(name)}((?:\[[^\]]*\])*)(\.|\()?", self.data.decode()
        )
        depth = max((indexes.count("]") for indexes, _ in uses), default=0)
        kind = value.type if value else ""
        if depth or kind == "array":
            return "number", depth or 1
        if kind in _NO_NUMBER or any(member for _, member in uses):
            return "bool" if kind in ("true", "false") else "object", 0
        return NUMBER

    def _variable(self, type: Node | None, declarator: Node) -> Variable:
        name = next((n for n in declarator.walk() if n.type in _NAMES), declarator)
        value = declarator.child("value")
        written = self.text(type) + self.text(declarator).partition("=")[0].replace(
            self.text(name), "", 1
        )
        depth = len(re.findall(r"\[|\*|\bvector\b|\bstring\b", written))
        base = re.sub(r"(std::)?vector\s*<", "", self.text(type))
        if type is None:
            base, depth = self._guess(self.text(name), value)
        elif "<" in base:
            base = "".join(base.split())
        elif re.search(r"\b(char|string)\b", base):
            base = "char"
        elif _NUMERIC.search(base) or re.search(r"\b(float|double)\b", base):
            base = "number"
        elif base.startswith("bool"):
            base = "bool"
        return Variable(self.text(name), base, depth, self.text(value))
