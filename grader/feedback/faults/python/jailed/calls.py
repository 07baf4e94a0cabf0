"""Changes that add a call to an expression, or alter one."""

import ast
from collections.abc import Iterator
from typing import Any

from grader.feedback.faults.hints import Change
from grader.feedback.faults.python.jailed.listing import (
    EMPTY,
    SIZED,
    Listing,
    Option,
    called,
    variable,
)

_ALIKE = (
    "min max", "any all", "append extend add", "pop popleft remove", "append appendleft",
    "int float round", "floor ceil", "upper lower", "list set tuple sorted", "sorted reversed",
    "sort reverse", "find rfind index count", "strip rstrip lstrip", "keys values items",
    "len sum", "isalpha isalnum isdigit", "isupper islower", "startswith endswith",
    "bisect_left bisect_right", "remove discard append", "copy deepcopy", "range xrange",
    "input raw_input", "read readline", "permutations combinations",
)  # fmt: skip


def conversions(listing: Listing, node: Any) -> Iterator[Option]:
    parent, field, text = listing.parent[node], listing.field[node], listing.text(node)
    if field in ("func", "test", "slice") or isinstance(parent, ast.Expr | ast.Attribute):
        return
    if isinstance(node, ast.Constant | ast.Slice | ast.Starred) or text in EMPTY:
        return
    if isinstance(parent, ast.Subscript | ast.BoolOp) or called(parent) in ("len", "enumerate"):
        return
    is_whole = isinstance(parent, ast.stmt) or called(parent) in ("append", "add", "print")
    cost = 2 if is_whole else 3.5
    yield from _of_container(listing, node, cost) if listing.may_be(node, *SIZED) else ()
    if field == "iter":
        for form in ("range(len({}))", "range({})", "enumerate({})", "{}.items()", "{}.split()"):
            yield 2.5, Change.RANGE, form.format(text)
        return
    if isinstance(parent, ast.AugAssign | ast.BinOp):
        yield 2.5, Change.TYPE, f"[{text}]"
    yield from _of_scalar(listing, node, cost)


def _of_container(listing: Listing, node: Any, cost: float) -> Iterator[Option]:
    text = listing.text(node)
    copies = variable(node) and listing.may_be(node, "list")
    yield cost - 0.5, Change.COPY if copies else Change.TYPE, f"list({text})"
    for name in ("sorted", "len", "tuple", "set"):
        yield cost + 1.5, Change.EXPRESSION, f"{name}({text})"
    yield cost + 1.5, Change.EXPRESSION, f"{listing.atom(node)}[::-1]"
    if listing.type_of(node) & {"set", "dict"} and variable(node):
        yield cost, Change.COPY, f"{text}.copy()"
    if variable(node) and listing.may_be(node, "list"):
        yield cost + 1, Change.COPY, f"[list(row) for row in {text}]"
        yield cost + 1.5, Change.TYPE, f'"".join({text})'


def _of_scalar(listing: Listing, node: Any, cost: float) -> Iterator[Option]:
    parent, text = listing.parent[node], listing.text(node)
    if listing.may_be(node, "str", "float", "int", "bool"):
        for name in ("int", "str", "float"):
            yield cost + 1.2, Change.TYPE, f"{name}({text})"
    if "str" in listing.type_of(node) or called(node) in ("readline", "read"):
        for name in ("strip", "lower", "split"):
            yield cost + 1, Change.EXPRESSION, f"{listing.atom(node)}.{name}()"
    if called(parent) == "print":
        for form in ("*{}", "str({}).lower()", *(f'f"{{{{{{}}:.{n}f}}}}"' for n in (1, 2, 3))):
            yield 2.5, Change.FORMAT, form.format(text)


def members(listing: Listing, node: Any) -> Iterator[Option]:
    text = listing.text
    if isinstance(node, ast.Attribute) and listing.field[node] != "func":
        if not variable(node):
            yield 2.5, Change.CALL, f"{text(node)}()"
        others = (n.attr for n in listing.nodes if isinstance(n, ast.Attribute))
        opposite = {"left": ["right"], "right": ["left"]}.get(node.attr, [])
        for other in [each for each in dict.fromkeys([*opposite, *others]) if each != node.attr][
            :6
        ]:
            yield 2.8, Change.VARIABLE, f"{text(node.value)}.{other}"
    if isinstance(node, ast.Subscript) and text(node.slice) in ("0", "-1"):
        for method in (f"pop({text(node.slice)})", "popleft()"):
            yield 3, Change.EXPRESSION, f"{text(node.value)}.{method}"


def calls(listing: Listing, node: Any) -> Iterator[Option]:
    text = listing.text
    if not (name := called(node)):
        return
    function, args = text(node.func), [text(arg) for arg in (*node.args, *node.keywords)]
    owner = function.removesuffix(name)
    change = {"print": Change.FORMAT, "input": Change.INPUT, "range": Change.RANGE}.get(name)

    def call(function: str, *args: str) -> Option:
        return 2.2, change or Change.CALL, f"{function}({', '.join(args)})"

    for names in map(str.split, _ALIKE):
        if name in names:
            yield from (call(owner + other, *args) for other in names if other != name)
    for at in range(len(args)):
        yield call(function, *args[:at], *args[at + 1 :])
    further = {
        "print": ('end=""', 'end=" "', 'sep=""', 'sep="\\n"'),
        "pop": ("0",),
        "get": ("0",),
        "round": ("1", "2"),
        "range": ("-1", "2"),
        "enumerate": ("1",),
        **dict.fromkeys(("sort", "sorted"), ("reverse=True",)),
    }
    yield from (call(function, *args, more) for more in further.get(name, ()))
    if name == "range" and len(args) == 1:
        yield from (call(name, "1", end) for end in (args[0], f"{args[0]} + 1"))
        yield call(name, f"{args[0]} - 1", "-1", "-1")
    if name == "set" and args:  # it loses the order
        yield call("dict.fromkeys", *args)
    if name == "insert" and args:
        yield call(owner + "append", args[-1])
    if name == "append":
        yield call(owner + "insert", "0", *args)
    if not owner and len(args) == 1:
        yield 3, Change.INDEX, f"{function}[{args[0]}]"
