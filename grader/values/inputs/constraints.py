"""Reading a constraint, and checking values against it."""

import ast
import builtins
import collections
import copy
import functools
import itertools
import math
import operator
import re
import string
from collections.abc import Iterable, Iterator, Mapping
from types import CodeType
from typing import Any

from grader.errors import InputError, suggest
from grader.locale import joined, msg
from grader.values.inputs.parts import built, item_type, items_of, left_to_right, side_of
from grader.values.notation import in_order, write_value
from grader.values.signature import Constraint
from grader.values.types import Kind, Type

Env = dict[str, Any]
_COMPREHENSIONS = (ast.GeneratorExp, ast.ListComp, ast.SetComp, ast.DictComp)


class _Tree(list[Any]):
    """The values of the nodes."""

    def __init__(self, level_order: list[Any]) -> None:
        super().__init__(value for value in level_order if value is not None)
        self.level_order = level_order


class _Set(set[Any]):
    def __init__(self, items: set[Any]) -> None:
        super().__init__(items)
        self._items = in_order(items)

    def __getitem__(self, at: int) -> Any:
        return self._items[at]

    def __iter__(self) -> Iterator[Any]:
        return iter(self._items)


def visible(value: Any, declared: Type) -> Any:
    """As a constraint sees it: a tree is its values, and a set has positions."""
    if not any(part.kind in (Kind.TREE, Kind.SET, Kind.DICT) for part in declared.walk()):
        return value
    of = side_of(declared, value)
    if of.kind in (Kind.TREE, Kind.SET):
        return _Tree(value) if of.kind is Kind.TREE else _Set(value)
    if not of.parts:
        return value
    items = enumerate(items_of(value))
    return built(type(value), [visible(item, item_type(of, at)) for at, item in items])


def distinct(items: Iterable[Any]) -> bool:
    keys = [
        write_value(item) if isinstance(item, list | set | dict | tuple) else item for item in items
    ]
    return len(set(keys)) == len(keys)


def ascending(items: Iterable[Any]) -> bool:
    return all(first <= second for first, second in itertools.pairwise(items))


def bst(root: _Tree) -> bool:
    values = [root.level_order[at] for at in left_to_right(root.level_order)]
    return ascending(values) and distinct(values)


def graph(n: int, edges: Iterable[Any]) -> bool:
    """Which numbers the vertices have is settled in `rules`."""
    ends = [frozenset(edge[:2]) for edge in edges]
    return len(set(ends)) == len(ends) and all(len(pair) == 2 for pair in ends)


def _sum(items: Iterable[Any], start: Any = 0) -> Any:
    """Python 3.12 rounds a sum of floats in another way, which would change the valid inputs."""
    return functools.reduce(operator.add, items, start)


def _positions(container: Any) -> Iterable[Any]:
    return container if isinstance(container, dict) else range(len(container))


def _leniently(function: Any, otherwise: Any) -> Any:
    """A constraint on one side of a union says nothing of the other."""
    try:
        return function()
    except (TypeError, AttributeError):
        return otherwise


NAMES: Env = {
    **{name: value for name, value in vars(builtins).items() if not name.startswith("_")},
    **{module.__name__: module for module in (collections, itertools, math, re, string)},
    **{name: getattr(math, name) for name in ("ceil", "floor", "gcd", "isqrt", "prod", "sqrt")},
    **{function.__name__: function for function in (distinct, ascending, bst, graph)},
    "sum": _sum,
    "Counter": collections.Counter,
    "combinations": itertools.combinations,
    "_positions": _positions,
    "_has": lambda container, at: at in _positions(container),
    "_item": lambda container, at: container[at],
    "_leniently": _leniently,
}


def fault(constraint: Constraint, why: str) -> InputError:
    text = msg("the constraint '{text}' {why}", text=constraint.text[:200], why=why)
    return InputError(joined(": ", filter(None, (constraint.place, text))))


def parse(text: str) -> ast.expr:
    return ast.parse(text.strip(), mode="eval").body


def compiled(tree: ast.expr | str) -> CodeType:
    return compile(tree if isinstance(tree, str) else ast.unparse(tree), "<constraint>", "eval")


def names_in(tree: ast.AST) -> list[str]:
    """Those that it uses and does not define itself."""
    nodes = list(ast.walk(tree))
    own = {n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}
    own |= {n.arg for n in nodes if isinstance(n, ast.arg)}
    return list(dict.fromkeys(n.id for n in nodes if isinstance(n, ast.Name) and n.id not in own))


def index_of(node: ast.expr) -> tuple[str, int] | None:
    """The name and the offset in `i`, `i + 1` or `i - 1`."""
    match node:
        case ast.Name(name):
            return name, 0
        case ast.BinOp(ast.Name(name), ast.Add() | ast.Sub() as sign, ast.Constant(int(offset))):
            return name, offset if isinstance(sign, ast.Add) else -offset
    return None


class Clause:
    """One side of a constraint's `and`, or all of it. It must hold at every position."""

    def __init__(self, constraint: Constraint, tree: ast.expr, types: Mapping[str, Type]) -> None:
        self.constraint, self.tree = constraint, tree
        names = names_in(tree)
        self.names = [name for name in names if name in types]
        self.indexes = [name for name in names if name not in types and name not in NAMES]
        self._lenient = any(t.kind is Kind.UNION for n in self.names for t in types[n].walk())
        body = copy.deepcopy(tree)
        loops, unknown = self._loops(body)
        if unknown:
            hint = suggest(unknown[0], [*types, "distinct", "ascending", "graph", "len"])
            why = msg("uses '{name}', which is not an argument{hint}", name=unknown[0], hint=hint)
            raise fault(constraint, why)
        test = self._guarded(ast.unparse(body), "True")
        self._holds = compiled(f"all({test}{loops})" if loops else test)
        self._misses = compiled(f"sum(not {test}{loops})" if loops else _gap(body))

    def holds(self, env: Env) -> bool:
        try:
            return bool(eval(self._holds, env))
        except (LookupError, ArithmeticError, ValueError):  # such as `max(xs)` of no items
            return False
        except Exception as error:
            said = f"{type(error).__name__}: {error}"
            why = msg("cannot be checked: {why}", why=said)
            raise fault(self.constraint, why) from None

    def misses(self, env: Env) -> float:
        """By how much it fails, which guides a repair."""
        if self.holds(env):
            return 0
        try:
            return max(float(eval(self._misses, env)), 1)
        except Exception:
            return 1

    def _guarded(self, text: str, otherwise: str) -> str:
        return f"_leniently(lambda: ({text}), {otherwise})" if self._lenient else f"({text})"

    def _loops(self, body: ast.expr) -> tuple[str, list[str]]:
        """The `for` clauses of the free indexes, and the names that turn out to be none."""
        uses = [
            (node, *found)
            for node in reversed(list(ast.walk(body)))
            if isinstance(node, ast.Subscript)
            and (found := index_of(node.slice))
            and found[0] in self.indexes
            and len(found[0]) == 1
        ]
        outer = {*names_in(body)}
        waiting, loops, seen = list(self.indexes), "", set()
        for node, index, offset in sorted(uses, key=lambda use: len(ast.unparse(use[0]))):
            container, inside = ast.unparse(node.value), names_in(node.value)
            if ast.unparse(node) in seen or set(inside) & set(waiting):
                continue
            seen.add(ast.unparse(node))
            loop = ""
            if index in waiting:
                loop = f" for {index} in {self._guarded(f'_positions({container})', '()')}"
            if offset or not loop:
                has = f"_has({container}, {ast.unparse(node.slice)})"
                loop += f" if {self._guarded(has, 'False')}"
            if set(inside) <= outer:
                loops += loop
            elif index in waiting:
                _extend_comprehension(body, node, loop)
                outer.discard(index)
            waiting = [name for name in waiting if name != index]
        return loops, waiting


def _extend_comprehension(body: ast.expr, use: ast.expr, loop: str) -> None:
    """In `all(row[j] > 0 for row in grid)`, `j` can only range inside the comprehension."""
    around = [n for n in ast.walk(body) if isinstance(n, _COMPREHENSIONS) and use in ast.walk(n)]
    added = parse(f"(0{loop})")
    if around and isinstance(added, ast.GeneratorExp):
        around[-1].generators += added.generators


def _gap(tree: ast.expr) -> str:
    if not isinstance(tree, ast.Compare):
        return "1"
    pairs = [
        (ast.unparse(p), ast.unparse(p.left), ast.unparse(p.comparators[0])) for p in links(tree)
    ]
    return " + ".join(f"(0 if {pair} else 1 + abs(({a}) - ({b})))" for pair, a, b in pairs)


def links(chain: ast.Compare) -> list[ast.Compare]:
    """`a < b` and `b < c`, from `a < b < c`."""
    terms = [chain.left, *chain.comparators]
    return [ast.Compare(terms[at], [op], [terms[at + 1]]) for at, op in enumerate(chain.ops)]


def read_clauses(constraint: Constraint, types: Mapping[str, Type]) -> list[Clause]:
    """Raises InputError."""
    try:
        tree = parse(constraint.text)
        return [Clause(constraint, part, types) for part in _conjuncts(tree, types)]
    except (SyntaxError, ValueError, RecursionError) as error:
        why = getattr(error, "msg", error)
        raise fault(constraint, msg("is not a Python expression: {why}", why=why)) from None


def _conjuncts(tree: ast.expr, types: Mapping[str, Type]) -> Iterator[ast.expr]:
    match tree:
        case ast.BoolOp(ast.And(), parts):
            for part in parts:
                yield from _conjuncts(part, types)
        # The loader deals with commas, but not with those in brackets beside an `and`.
        case ast.Tuple(
            [ast.Compare(low, [above], [first]), *middle, ast.Compare(last, [below], [high])]
        ) if not set(names_in(low)) & set(types):  # 1 <= m, n <= 9
            for term in (first, *middle, last):
                yield ast.Compare(low, [above, below], [term, high])
        case ast.Tuple(parts) if parts and all(
            isinstance(p, ast.Compare | ast.Call) for p in parts
        ):
            yield from parts
        case ast.Tuple():  # it would always be true
            raise SyntaxError(msg("write one comparison on each side of a comma"))
        case _:
            yield _all_different(tree, types) or tree


def _all_different(tree: ast.expr, types: Mapping[str, Type]) -> ast.expr | None:
    """`xs[i] != xs[j]` is not meant for i == j."""
    found = re.fullmatch(r"(\w+)\[(\w)\]((?:\[\d\])*) != \1\[(\w)\]\3", ast.unparse(tree))
    if (
        not found
        or found[2] == found[4]
        or any(i in types or i.isdigit() for i in found.group(2, 4))
    ):
        return None
    return parse(f"distinct(_{found[3]} for _ in {found[1]})")
