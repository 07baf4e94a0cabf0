"""A parsed Python file, and edits to its text that leave all else as the student typed it."""

import ast
import bisect
import itertools
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from grader.feedback.faults.hints import Change

Splice = tuple[int, int, bytes]  # the bytes from start to end are replaced
Option = tuple[float, Change, str]  # its cost, and the text in an expression's place

FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
LOOPS = (ast.For, ast.While)
JUMPS = (ast.Return, ast.Break, ast.Continue)
_ATOMS = (ast.Name, ast.Constant, ast.Attribute, ast.Subscript, ast.Call, ast.List, ast.ListComp)
_LOOSEST_FIRST = (ast.IfExp, ast.BoolOp, ast.Compare, ast.BinOp, ast.UnaryOp)
_LITERALS = {ast.List: "list", ast.ListComp: "list", ast.Tuple: "tuple", ast.Set: "set"}
_LITERALS |= {ast.Dict: "dict", ast.JoinedStr: "str", ast.Compare: "bool"}
_RESULTS = {"len": "int", "sorted": "list", "input": "str", "index": "int", "count": "int"}
_RESULTS |= {name: name for name in ("int", "str", "list", "tuple", "set", "float", "range")}
EMPTY = ("[]", "()", '""', "''", "{}")
SIZED = {"list", "tuple", "str", "set", "dict", "deque"}


class Edit(NamedTuple):
    cost: float  # the more often students make this mistake, the lower
    change: str
    lines: tuple[int, ...]  # that a hint points to
    splices: tuple[Splice, ...]
    reached_by: tuple[int, ...]  # it can matter only to a run that reaches one of these lines


def spliced(data: bytes, splices: Iterable[Splice]) -> bytes:
    # Of two lines that are added at one place, the more deeply indented comes first.
    ordered = sorted(splices, key=lambda s: (s[0], s[1], len(s[2].lstrip()) - len(s[2])))
    parts, at = [], 0
    for start, end, text in ordered:
        parts += [data[at:start], text]
        at = end
    return b"".join([*parts, data[at:]])


def variable(node: ast.AST) -> str | None:
    """`x` or `self.x`."""
    if isinstance(node, ast.Attribute) and getattr(node.value, "id", "") == "self":
        return f"self.{node.attr}"
    return node.id if isinstance(node, ast.Name) and node.id != "self" else None


def called(node: ast.AST | None) -> str:
    """The last name of what a call calls."""
    function = node.func if isinstance(node, ast.Call) else None
    return getattr(function, "id", None) or getattr(function, "attr", "")


def parameters(function: ast.AST) -> list[str]:
    args = function.args.args if isinstance(function, FUNCTIONS) else []
    return [arg.arg for arg in args if arg.arg != "self"]


def is_docstring(node: ast.AST) -> bool:
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)


class Listing:
    """`types` has the names of the types that each variable was seen to hold."""

    def __init__(self, data: bytes, types: Mapping[str, list[str]] = {}) -> None:
        self.data, self.types = data, types
        self.tree = ast.parse(data.decode())
        self.starts = [0, *itertools.accumulate(len(line) + 1 for line in data.split(b"\n"))]
        self.parent: dict[ast.AST, Any] = {}
        self.field: dict[ast.AST, str] = {}
        self.nodes: list[Any] = []  # statements and expressions, in the order of the text
        self._variables: dict[ast.AST, list[str]] = {}
        self._visit(self.tree)
        self.statements = [node for node in self.nodes if isinstance(node, ast.stmt)]
        self.functions = {n.name: n for n in self.statements if isinstance(n, FUNCTIONS)}
        stored = (n for n in self.nodes if isinstance(getattr(n, "ctx", None), ast.Store))
        self._assigned = [(name, self.scope(n)) for n in stored if (name := variable(n))]

    def _visit(self, node: ast.AST, *, in_string: bool = False) -> None:
        for field, value in ast.iter_fields(node):
            if field in ("annotation", "returns", "decorator_list") or is_docstring(node):
                continue
            for child in value if isinstance(value, list) else [value]:
                if isinstance(child, ast.AST):
                    self.parent[child], self.field[child] = node, field
                    # Before Python 3.12, places inside an f-string may be wrong.
                    if isinstance(child, ast.stmt | ast.expr) and not (
                        in_string and self.text(child).split() != ast.unparse(child).split()
                    ):
                        self.nodes.append(child)
                    self._visit(child, in_string=in_string or isinstance(child, ast.JoinedStr))

    def focus(self, lines: set[int]) -> None:
        """Leave out what lies in functions that none of these lines are in."""
        used = {self.scope(node) for node in self.statements if node.lineno in lines}
        self.nodes = [node for node in self.nodes if self.scope(node) in used]
        self.statements = [node for node in self.nodes if isinstance(node, ast.stmt)]

    def span(self, node: Any) -> tuple[int, int]:
        start = self.starts[node.lineno - 1] + node.col_offset
        return start, self.starts[node.end_lineno - 1] + node.end_col_offset

    def text(self, node: ast.AST) -> str:
        return self.data[slice(*self.span(node))].decode(errors="replace")

    def atom(self, node: ast.AST) -> str:
        return self.text(node) if isinstance(node, _ATOMS) else f"({self.text(node)})"

    def around(self, node: ast.AST) -> Iterator[Any]:
        """What holds the node, from the inside out."""
        while node in self.parent:
            node = self.parent[node]
            yield node

    def scope(self, node: ast.AST) -> Any:
        return next((each for each in self.around(node) if isinstance(each, FUNCTIONS)), self.tree)

    def loop(self, node: ast.AST) -> Any:
        found = next((n for n in self.around(node) if isinstance(n, LOOPS + FUNCTIONS)), None)
        return found if isinstance(found, LOOPS) else None

    def block(self, statement: ast.stmt) -> list[Any]:
        return list(getattr(self.parent[statement], self.field[statement]))

    def variables(self, node: ast.AST) -> list[str]:
        """Those that can be used there, the nearest first."""
        scope = self.scope(node)
        if scope not in self._variables:
            own = [name for name, home in self._assigned if home is scope or "." in name]
            outer = [] if scope is self.tree else self.variables(scope)
            self._variables[scope] = list(dict.fromkeys([*parameters(scope), *own, *outer]))
        return self._variables[scope]

    def type_of(self, node: Any) -> set[str]:
        """Empty where it is not known."""
        if isinstance(node, ast.Constant):
            return {type(node.value).__name__}
        if isinstance(node, ast.BinOp):
            return self.type_of(node.left) or self.type_of(node.right)
        if isinstance(node, ast.Subscript) and isinstance(node.slice, ast.Slice):
            return self.type_of(node.value)
        known = _LITERALS.get(type(node)) or _RESULTS.get(called(node))
        return {known} if known else set(self.types.get(variable(node) or "", ()))

    def may_be(self, node: ast.AST, *types: str) -> bool:
        known = self.type_of(node)
        return not known or not known.isdisjoint(types)

    def containers(self, node: ast.AST) -> list[str]:
        return [name for name in self.variables(node) if SIZED & {*self.types.get(name, SIZED)}]

    def line_of(self, offset: int) -> int:
        return bisect.bisect_right(self.starts, offset)

    def indent(self, statement: ast.stmt) -> str | None:
        """None where its block follows a colon on the same line."""
        first = next(each for each in self.block(statement) if each.end_lineno >= statement.lineno)
        before = self.data[self.starts[first.lineno - 1] : self.span(first)[0]]
        return None if before.strip() else before.decode()

    def own_lines(self, statement: Any) -> tuple[int, int] | None:
        """The span of its whole lines, unless it shares one with other code."""
        start, end = self.span(statement)
        first, last = self.starts[statement.lineno - 1], self.starts[statement.end_lineno]
        shared = self.data[first:start].strip() or self.data[end:last].strip()[:1] not in b"#"
        return None if shared else (first, last)

    def edit(self, cost: float, change: Change, node: Any, *splices: Splice) -> Edit:
        """`node` is the part of the program that it is about."""
        lines = tuple(sorted({self.line_of(start) for start, _, _ in splices}))
        statement = next(n for n in (node, *self.around(node)) if isinstance(n, ast.stmt))
        return Edit(cost, change.value, lines, splices, (statement.lineno, node.lineno))

    def put(self, cost: float, change: Change, node: Any, text: str) -> Edit:
        """With `text` in the node's place."""
        if isinstance(node, ast.expr) and self._needs_brackets(node, text):
            text = f"({text})"
        return self.edit(cost, change, node, (*self.span(node), text.encode()))

    def _needs_brackets(self, node: ast.expr, text: str) -> bool:
        parent = self.parent[node]
        is_owner = isinstance(parent, ast.Attribute | ast.Subscript) and parent.value is node
        if " " not in text or not (is_owner or type(parent) in _LOOSEST_FIRST):
            return False
        try:
            kind = type(ast.parse(text, mode="eval").body)
        except SyntaxError:
            return True
        if kind not in _LOOSEST_FIRST or is_owner:
            return kind in _LOOSEST_FIRST
        if text.startswith("not "):
            return not isinstance(parent, ast.BoolOp | ast.IfExp)
        return _LOOSEST_FIRST.index(kind) <= _LOOSEST_FIRST.index(type(parent))

    def add(
        self, cost: float, change: Change, statement: Any, *texts: str, before: bool = False
    ) -> Iterator[Edit]:
        """With new lines after a statement, or before it."""
        indent = self.indent(statement)
        if indent is None or self.text(statement).startswith("elif"):
            return
        line = statement.lineno - 1 if before else statement.end_lineno
        while line > 1 and self.data[self.starts[line - 1] : self.starts[line]].strip()[:1] in b"#":
            line -= 1
        at, text = self.starts[line], "".join(f"{indent}{text}\n" for text in texts)
        splices = ((at, at, text.encode()),)
        yield Edit(cost, change.value, (max(line, 1),), splices, (statement.lineno,))

    def removal(self, statement: ast.stmt) -> Splice:
        whole = self.own_lines(statement)
        if whole and len(self.block(statement)) > 1:
            return (*whole, b"")
        return (*self.span(statement), b"pass")
