"""The calls that a file's doctests make, found by reading them."""

import ast
import contextlib
import copy
import doctest
from collections import deque
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

Function = ast.FunctionDef
UNKNOWN: Any = object()  # an answer that the doctest does not show


class Tree(list[Any]):
    """In level order."""


class Linked(list[Any]):
    pass


@dataclass
class Step:
    name: str
    args: list[Any]
    shown: Any = UNKNOWN
    is_sorted: bool = False  # the doctest sorts the result, so its order is free
    after: dict[int, Any] = field(default_factory=dict)  # arguments shown again, by position


def parameters(function: Function) -> list[ast.arg]:
    args = [*function.args.posonlyargs, *function.args.args]
    return args[1:] if args and args[0].arg in ("self", "cls") else args


def read_doctests(docstring: str, functions: Mapping[str, Function]) -> list[list[Step]]:
    """Each is one call, or an object's constructor and methods. What is not literal is left out."""
    reader = _Reader(functions)
    with contextlib.suppress(ValueError):
        for example in doctest.DocTestParser().get_examples(docstring):
            with contextlib.suppress(SyntaxError):
                for statement in () if example.exc_msg else ast.parse(example.source).body:
                    reader.read(statement, example.want)
    return reader.examples


class _Reader:
    def __init__(self, functions: Mapping[str, Function]) -> None:
        self.functions = functions
        self.examples: list[list[Step]] = []
        self.values: dict[str, Any] = {}
        self.objects: dict[str, list[Step]] = {}
        self.passed: dict[str, tuple[Step, int]] = {}  # where each variable was last an argument
        self.results: dict[str, Step] = {}

    def read(self, statement: ast.stmt, want: str) -> None:
        match statement:
            case ast.Assign(targets=[ast.Name(id=name)], value=value):
                for known in (self.values, self.objects, self.passed, self.results):
                    known.pop(name, None)
                if step := self._step(value):
                    self.objects[name], self.results[name] = self.examples[-1], step
                else:
                    with contextlib.suppress(ValueError):
                        self.values[name] = self._value(value)
            case ast.Expr(value=ast.Name(id=name)) if name in self.passed:
                step, at = self.passed[name]
                step.after[at] = self.values[name] = _shown(want)
                if self.values[name] is UNKNOWN:
                    del self.values[name]
            case ast.Expr(value=ast.Name(id=name)) if name in self.results:
                self.results[name].shown = _shown(want)
            case ast.Expr(value=value) | ast.Assert(test=value):
                self._show(value, want if isinstance(statement, ast.Expr) else "True")

    def _show(self, node: ast.expr, want: str) -> None:
        if step := self._step(node):
            step.shown = _shown(want)
            return
        step = next(filter(None, map(self._step, ast.walk(node))), None)
        match node:
            case ast.Call(func=ast.Name(id="sorted")) if step:
                step.is_sorted = True
            case ast.Compare(left=ast.Call(func=called), ops=[ast.Eq()], comparators=[other]):
                if step and _name(called) == step.name and want.strip() == "True":
                    step.shown = _shown(ast.unparse(other))

    def _step(self, node: ast.AST) -> Step | None:
        if not (isinstance(node, ast.Call) and _name(node.func) in self.functions):
            return None
        name = _name(node.func)
        owner = _name(node.func.value) if isinstance(node.func, ast.Attribute) else ""
        try:
            given = list(self._arguments(node, self.functions[name]))
            step = Step(name, copy.deepcopy([self._value(arg) for arg in given]))
        except ValueError:
            self.objects.pop(owner, None)  # its later results would depend on this call
            return None
        for at, arg in enumerate(given):
            if isinstance(arg, ast.Name):
                self.passed[arg.id] = step, at
        if owner in self.objects:
            self.objects[owner].append(step)
        else:
            self.examples.append([step])
        return step

    def _arguments(self, call: ast.Call, function: Function) -> Iterator[ast.expr]:
        names = [arg.arg for arg in parameters(function)]
        given = dict(zip(names[::-1], function.args.defaults[::-1], strict=False))
        given |= zip(names, call.args, strict=False)
        given |= {keyword.arg or "": keyword.value for keyword in call.keywords}
        if given.keys() != set(names) or len(call.args) > len(names):
            raise ValueError
        return (given[name] for name in names)

    def _value(self, node: ast.expr) -> Any:
        """Raises ValueError for what only running would tell."""
        match node:
            case ast.Name(id=name) if name in self.values:
                return self.values[name]
            case ast.Call(func=ast.Name(id="TreeNode")):
                return self._tree(node)
            case ast.Call(func=ast.Name(id="ListNode")):
                value, rest = _fields(node, "val", "next")
                return Linked([self._value(value), *(self._value(rest) or ())])
            case ast.Call(func=builder, args=[ast.List() as items]) if any(
                word in _name(builder).lower() for word in ("tree", "linked", "from_list", "build")
            ):
                return self._value(items)  # a helper that makes nodes from a list
            case ast.List(elts=items):
                return [self._value(item) for item in items]
        try:
            return ast.literal_eval(node)
        except TypeError:
            raise ValueError from None

    def _tree(self, root: ast.expr) -> Tree:
        values, waiting = Tree(), deque([root])
        while waiting:
            node = waiting.popleft()
            if isinstance(node, ast.Call):
                value, *children = _fields(node, "val", "left", "right")
                values.append(self._value(value))
                waiting += children
            elif self._value(node) is None:
                values.append(None)
            else:
                raise ValueError
        return values


def _fields(call: ast.Call, *names: str) -> list[ast.expr]:
    given = dict(zip(names, call.args, strict=False))
    given |= {keyword.arg or "": keyword.value for keyword in call.keywords}
    return [given.get(name, ast.Constant(0 if name == "val" else None)) for name in names]


def _name(node: ast.expr) -> str:
    return getattr(node, "id", None) or getattr(node, "attr", None) or ""


def _shown(want: str) -> Any:
    try:
        value = ast.literal_eval(want.strip() or "None")
    except (SyntaxError, TypeError, ValueError):
        return UNKNOWN
    return UNKNOWN if "..." in want and "Ellipsis" in repr(value) else value
