"""Recognising the forms of constraint that can steer the generator.

A rule is only a hint: whatever is generated is checked against the constraints themselves.
"""

import ast
import copy
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from types import CodeType
from typing import Any

from grader.values.inputs.constraints import (
    NAMES,
    Clause,
    compiled,
    index_of,
    links,
    names_in,
    parse,
)
from grader.values.inputs.parts import SIZED, item_type, sides
from grader.values.types import Kind, Type

# An argument's name, then a position or None (for any) at each level, and perhaps LENGTH. An item
# of a dict is a pair: position 0 is its key.
Path = tuple[Any, ...]
LENGTH = "len"
_OPERATORS: dict[type, tuple[str, str | None]] = {  # each also as it reads from the right
    ast.Lt: ("<", ">"),
    ast.LtE: ("<=", ">="),
    ast.Gt: (">", "<"),
    ast.GtE: (">=", "<="),
    ast.Eq: ("==", "=="),
    ast.NotEq: ("!=", "!="),
    ast.In: ("in", None),
    ast.NotIn: ("not in", None),
}
# Tests of a whole string that each of its characters passes too.
_BY_CHARACTER = re.compile(
    r"_\.is\w+\(\)|_ == _\.(lower|upper)\(\)|set\(_\)( <= |\.issubset).*|'.' not in _"
)
_ORDERS = (
    (r"(.+) == sorted\(\1\)|sorted\((.+)\) == \2", "ascending"),
    (r"(.+) == sorted\(\1, reverse=True\)|sorted\((.+), reverse=True\) == \2", "descending"),
    (r"len\(set\((.+)\)\) == len\(\1\)|len\((.+)\) == len\(set\(\2\)\)", "distinct"),
)
_PERMUTATION = re.compile(r"sorted\((\w+)\) == list\(range\((?:(\d+), )?([^,]+)\)\)")


@dataclass(frozen=True)
class Term:
    """An expression that stands for a part of an argument, or for its length."""

    path: Path
    indexes: tuple[tuple[str, int, int], ...] = ()  # each with its level and its offset

    @property
    def is_diagonal(self) -> bool:
        """As `grid[i][i]` is, which stands for only some of the items at its path."""
        return len({name for name, _, _ in self.indexes}) < len(self.indexes)


@dataclass(frozen=True)
class Rule:
    clause: Clause
    term: Term
    # A comparison with `other`; "test", for `other` with `_` in the term's place; "pattern"; or,
    # of a container, "distinct", "ascending", "descending", "bst" or "graph".
    relation: str
    other: ast.expr = field(default_factory=lambda: ast.Constant(None))
    key: Path = ()  # the part of each item that is distinct or in order

    @cached_property
    def code(self) -> CodeType:
        return compiled(self.other)

    @cached_property
    def names(self) -> list[str]:
        """The arguments and indexes that `other` uses."""
        known = self.clause.names
        return [n for n in names_in(self.other) if n in known or (n not in NAMES and n != "_")]

    @cached_property
    def reads(self) -> list[str]:
        """Those of `names` of which `other` needs more than the length."""
        lengths = {f"len({name})": ast.Constant(0) for name in self.names}
        return [name for name in names_in(_substituted(self.other, lengths)) if name in self.names]

    def covers(self, path: Path) -> bool:
        own = self.term.path
        return len(own) == len(path) and all(
            a == b or (a is None and b != LENGTH) for a, b in zip(own, path, strict=True)
        )


def types_at(types: Mapping[str, Type], path: Path) -> list[Type]:
    found = list(sides(types[path[0]]))
    for step in path[1:]:
        if step == LENGTH:
            return [Type(Kind.INT)]
        found = [side for type in found for item in _items(type, step) for side in sides(item)]
    return found


def _items(type: Type, step: int | None) -> Sequence[Type]:
    if type.kind is Kind.TUPLE:
        return type.parts if step is None else type.parts[step : step + 1]
    return [item_type(type, 0)] if type.kind in SIZED else []


class Reader:
    """The rules in one clause."""

    def __init__(self, clause: Clause, types: Mapping[str, Type]) -> None:
        self._clause, self._types = clause, types
        self._indexes = list(clause.indexes)
        self.understood = True  # False when some of it can only filter
        self.rules = list(self._read(clause.tree))

    def term(self, node: ast.AST) -> Term | None:
        match node:
            case ast.Name(name) if name in self._types:
                return Term((name,))
            case ast.Call(ast.Name("len"), [inner]) if outer := self.term(inner):
                return Term((*outer.path, LENGTH), outer.indexes)
            case ast.Call(ast.Name("_item"), [inner, index]) if outer := self.term(inner):
                return self._step(outer, index)
            case ast.Subscript(inner, index) if outer := self.term(inner):
                found = self._step(outer, index)
                if found and self.is_dict(outer):
                    return Term((*found.path, 1), outer.indexes) if found.path[-1] is None else None
                return found
        return None

    def _step(self, outer: Term, node: ast.expr) -> Term | None:
        if isinstance(node, ast.Constant) and type(node.value) is int:
            return Term((*outer.path, node.value), outer.indexes)
        index = index_of(node)
        if index is None or index[0] not in self._indexes:
            return None
        level = len(outer.path) - 1
        return Term((*outer.path, None), (*outer.indexes, (index[0], level, index[1])))

    def is_dict(self, term: Term) -> bool:
        return any(type.kind is Kind.DICT for type in types_at(self._types, term.path))

    def _read(self, tree: ast.expr) -> Iterator[Rule]:
        match tree:
            case ast.BoolOp(ast.And(), parts):
                for part in parts:
                    yield from self._read(part)
            case ast.Call(ast.Name("all"), [ast.GeneratorExp() | ast.ListComp() as loop]) if (
                body := self._unrolled(loop)
            ):
                yield from self._read(body)
            case ast.Compare(ops=[_, _, *_]):
                for link in (*links(tree), *_far_links(tree)):
                    yield from self._read(link)
            case _:
                rules = list(self._of_container(tree)) or list(self._comparisons(tree))
                rules += self._tests(tree)
                self.understood &= any(rule.relation != "test" for rule in rules)
                yield from rules

    def _unrolled(self, loop: ast.GeneratorExp | ast.ListComp) -> ast.expr | None:
        """Its body, with free indexes in place of its variables."""
        meanings: dict[str, ast.expr] = {}
        for each in loop.generators:
            over = ast.unparse(_substituted(each.iter, meanings))
            if each.ifs:
                return None
            if isinstance(each.target, ast.Name) and re.match(r"range\((1, )?len\(", over):
                self._indexes.append(each.target.id)
                continue
            container, _, view = over.partition(".")
            term = (
                self.term(parse(container))
                if view in ("", "keys()", "values()", "items()")
                else None
            )
            if term is None:
                return None
            self._indexes.append(f"_{len(self._indexes)}")
            part = {"values()": "[1]", "items()": ""}.get(view, "[0]" * self.is_dict(term))
            _bind(each.target, f"_item({container}, {self._indexes[-1]}){part}", meanings)
        return _substituted(loop.elt, meanings)

    def _of_container(self, tree: ast.expr) -> Iterator[Rule]:
        for form, relation in _ORDERS:
            if found := re.fullmatch(form, ast.unparse(tree)):
                yield from self._of_items(relation, parse(found[1] or found[2]))
        if found := _PERMUTATION.fullmatch(ast.unparse(tree)):
            yield from self._read(parse(_as_ranges(*found.groups("0"))))
        match tree:
            case ast.Call(ast.Name("distinct" | "ascending" | "bst" as name), [items]):
                yield from self._of_items(name, items)
            case ast.Call(ast.Name("graph"), [count, edges]) if term := self.term(edges):
                yield Rule(self._clause, term, "graph", count)
            case ast.Call(ast.Attribute(ast.Name("re"), "fullmatch"), [pattern, text]):
                if (term := self.term(text)) and isinstance(pattern, ast.Constant):
                    yield Rule(self._clause, term, "pattern", pattern)
            case ast.Compare(left, [op], [right]):
                yield from self._of_neighbors(self.term(left), op, self.term(right))

    def _of_items(self, relation: str, items: ast.expr) -> Iterator[Rule]:
        if term := self.term(items):
            yield Rule(self._clause, term, relation)
        elif isinstance(items, ast.GeneratorExp | ast.ListComp):
            body = self._unrolled(items)
            term = self.term(body) if body else None
            if term and term.indexes and len(items.generators) == 1:
                cut = term.indexes[-1][1] + 1
                if LENGTH not in (key := term.path[cut + 1 :]):
                    yield Rule(self._clause, Term(term.path[:cut]), relation, key=key)

    def _of_neighbors(self, left: Term | None, op: ast.cmpop, right: Term | None) -> Iterator[Rule]:
        """`xs[i] < xs[i + 1]` is met by sorting: item by item, the range would soon run out."""
        sign = _OPERATORS.get(type(op), ("",))[0]
        if not (left and right and left.path == right.path and sign[:1] in ("<", ">")):
            return
        changed = [(a, b) for a, b in zip(left.indexes, right.indexes, strict=False) if a != b]
        if len(changed) != 1 or changed[0][0][0] != changed[0][1][0] or LENGTH in left.path:
            return
        (_, level, first), (_, _, second) = changed[0]
        container, key = Term(left.path[: level + 1]), left.path[level + 2 :]
        if None not in key:
            order = "ascending" if (sign[0] == "<") == (first < second) else "descending"
            for relation in (order, "distinct") if len(sign) == 1 else (order,):
                yield Rule(self._clause, container, relation, key=key)

    def _comparisons(self, tree: ast.expr) -> Iterator[Rule]:
        if not (isinstance(tree, ast.Compare) and type(tree.ops[0]) in _OPERATORS):
            return
        forward, backward = _OPERATORS[type(tree.ops[0])]
        left, right = tree.left, tree.comparators[0]
        for node, relation, other in ((left, forward, right), (right, backward, left)):
            yield from self._isolated(node, relation, other) if relation else ()

    def _isolated(self, node: ast.expr, relation: str, other: ast.expr) -> Iterator[Rule]:
        """Solves `a + b <= c` for `a` and for `b`."""
        if term := self.term(node):
            yield Rule(self._clause, term, relation, other)
            return
        match node:
            case ast.Call(ast.Name("abs"), [inner]) if relation[0] == "<":
                yield from self._isolated(inner, relation, other)
                opposite = ast.UnaryOp(ast.USub(), other)
                yield from self._isolated(inner, relation.replace("<", ">"), opposite)
            case ast.BinOp(a, ast.Add(), b) if "in" not in relation:
                yield from self._isolated(a, relation, ast.BinOp(other, ast.Sub(), b))
                yield from self._isolated(b, relation, ast.BinOp(other, ast.Sub(), a))
            case ast.BinOp(a, ast.Sub(), b) if "in" not in relation:
                yield from self._isolated(a, relation, ast.BinOp(other, ast.Add(), b))

    def _tests(self, tree: ast.expr) -> list[Rule]:
        """For an expression of one term alone, such as `n % 2 == 0` or `s[i].isdigit()`."""
        node = next((node for node in ast.walk(tree) if self.term(node)), None)
        if node is None or (term := self.term(node)) is None:
            return []
        test = _substituted(tree, {ast.unparse(node): ast.Name("_", ast.Load())})
        rule = Rule(self._clause, term, "test", test)
        if rule.names:
            return []
        kinds = [type.kind for type in types_at(self._types, term.path)]
        if Kind.STR in kinds and _BY_CHARACTER.fullmatch(ast.unparse(test)):
            return [Rule(self._clause, Term((*term.path, None)), "test", test)]
        return [rule]


def _far_links(chain: ast.Compare) -> Iterator[ast.Compare]:
    """`a < n` from `a <= b < n`, or `a` could be drawn so as to leave no room for `b`."""
    terms = [chain.left, *chain.comparators]
    for at, (first, last) in enumerate(zip(terms, terms[2:], strict=False)):
        kinds = {type(op) for op in chain.ops[at : at + 2]}
        if kinds <= {ast.Lt, ast.LtE} and names_in(first) and names_in(last):
            yield ast.Compare(first, [ast.Lt() if ast.Lt in kinds else ast.LtE()], [last])


def _as_ranges(items: str, start: str, end: str) -> str:
    """What holds of a permutation."""
    text = f"distinct({items}) and all({start} <= _value < {end} for _value in {items})"
    return text if f"len({items})" in end else f"{text} and len({items}) == {end} - {start}"


def _bind(target: ast.expr, meaning: str, meanings: dict[str, ast.expr]) -> None:
    if isinstance(target, ast.Name):
        meanings[target.id] = parse(meaning)
    for at, part in enumerate(getattr(target, "elts", ())):
        _bind(part, f"{meaning}[{at}]", meanings)


def _substituted(tree: ast.expr, meanings: Mapping[str, ast.expr]) -> ast.expr:
    class Substitute(ast.NodeTransformer):
        def visit(self, node: ast.AST) -> ast.AST:
            found = meanings.get(ast.unparse(node)) if isinstance(node, ast.expr) else None
            return found or self.generic_visit(node)

    result = Substitute().visit(copy.deepcopy(tree))
    assert isinstance(result, ast.expr)
    return result
