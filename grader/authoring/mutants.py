"""Small changes to a Python program, of the kinds that people make by mistake."""

import ast
import copy
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, TypeVar

NodeT = TypeVar("NodeT", bound=ast.AST)

_OPERATORS: dict[type[ast.AST], tuple[type[ast.AST], ...]] = {
    ast.Lt: (ast.LtE, ast.GtE),
    ast.LtE: (ast.Lt, ast.Gt),
    ast.Gt: (ast.GtE, ast.LtE),
    ast.GtE: (ast.Gt, ast.Lt),
    ast.Eq: (ast.NotEq, ast.LtE, ast.GtE),
    ast.NotEq: (ast.Eq, ast.Lt, ast.Gt),
    ast.In: (ast.NotIn,),
    ast.NotIn: (ast.In,),
    ast.Is: (ast.IsNot,),
    ast.IsNot: (ast.Is,),
    ast.Add: (ast.Sub,),
    ast.Sub: (ast.Add,),
    ast.Mult: (ast.Add,),
    ast.Div: (ast.FloorDiv, ast.Mult),
    ast.FloorDiv: (ast.Mult,),
    ast.Mod: (ast.FloorDiv,),
    ast.Pow: (ast.Mult,),
    ast.BitAnd: (ast.BitOr,),
    ast.BitOr: (ast.BitAnd, ast.BitXor),
    ast.BitXor: (ast.BitOr,),
    ast.LShift: (ast.RShift,),
    ast.RShift: (ast.LShift,),
    ast.And: (ast.Or,),
    ast.Or: (ast.And,),
}
_TWINS = {"min": "max", "max": "min", "any": "all", "all": "any"}
_FORGETTABLE_CALLS = {"abs", "list", "reversed", "set", "sorted", "tuple"}
_REMOVABLE = (ast.Expr, ast.Assign, ast.AugAssign, ast.Delete, ast.Return, ast.Break, ast.Continue)
_SHOWN_CHARACTERS = 70


@dataclass(frozen=True)
class Mutant:
    line: int
    change: str
    code: str


def mutants_of(code: str) -> list[Mutant]:
    """In the order of the source, and all different."""
    tree = ast.parse(code)
    partners = _partners(tree)
    seen = {ast.unparse(tree)}
    mutants = []
    for node, slots, key, context in list(_places(tree, tree)):
        before = _shown(context)
        for variant in _variants(node, partners):
            slots[key] = variant
            mutated, after = ast.unparse(tree), _shown(variant if context is node else context)
            slots[key] = node
            if mutated not in seen:
                seen.add(mutated)
                was = _shown(node) if before == after else before
                now = _shown(variant) if before == after else after
                mutants.append(Mutant(node.lineno, f"`{was}` -> `{now}`", mutated))
    return mutants


def _places(
    parent: ast.AST, context: ast.AST
) -> Iterator[tuple[ast.stmt | ast.expr, Any, str | int, ast.AST]]:
    """Each node, the list or dict and key that hold it, and the code to show a change in."""
    for name, value in ast.iter_fields(parent):
        children = enumerate(value) if isinstance(value, list) else [(name, value)]
        for key, child in () if name in ("annotation", "returns") else children:
            if not isinstance(child, ast.AST) or _is_beside_the_point(child):
                continue
            is_leaf = isinstance(child, ast.Constant | ast.Name | ast.UnaryOp)
            shown = context if is_leaf and not hasattr(context, "body") else child
            if isinstance(child, ast.stmt | ast.expr):
                yield child, value if isinstance(value, list) else vars(parent), key, shown
            yield from _places(child, shown)


def _is_beside_the_point(node: ast.AST) -> bool:
    """Docstrings, assertions, and what only sets the interpreter up."""
    if isinstance(node, ast.Expr):
        setup = ("setrecursionlimit(", "stack_size(")
        return isinstance(node.value, ast.Constant) or any(w in ast.unparse(node) for w in setup)
    is_guard = isinstance(node, ast.Compare) and "__name__" in ast.unparse(node)
    return is_guard or isinstance(node, ast.Assert)


def _partners(tree: ast.AST) -> dict[str, list[str]]:
    """Names that are bound as a pair, such as `m, n`, are easily taken for each other."""
    partners = defaultdict(list)
    for node in ast.walk(tree):
        match node:
            case ast.Tuple(elts=[ast.Name(id=first), ast.Name(id=second)], ctx=ast.Store()):
                partners[first].append(second)
                partners[second].append(first)
    return partners


def _variants(node: ast.AST, partners: dict[str, list[str]]) -> Iterator[ast.AST]:
    if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load):
        others = [_TWINS[node.id]] if node.id in _TWINS else partners.get(node.id, [])
        yield from (_but(node, id=other) for other in others)
    yield from _statement_variants(node)
    yield from _operator_variants(node)
    yield from _value_variants(node)


def _statement_variants(node: ast.AST) -> Iterator[ast.AST]:
    if isinstance(node, _REMOVABLE):
        yield ast.Pass()
    match node:
        case ast.Break():
            yield ast.Continue()
        case ast.Continue():
            yield ast.Break()
        case ast.If() | ast.IfExp():
            yield from (_but(node, test=ast.Constant(value)) for value in (False, True))
        case ast.While():
            yield ast.If(node.test, node.body, [])


def _operator_variants(node: ast.AST) -> Iterator[ast.AST]:
    if isinstance(node, ast.BinOp | ast.AugAssign | ast.BoolOp):
        yield from (_but(node, op=other()) for other in _OPERATORS.get(type(node.op), ()))
    match node:
        case ast.Compare(ops=ops):
            for at, op in enumerate(ops):
                for other in _OPERATORS[type(op)]:
                    yield _but(node, ops=[*ops[:at], other(), *ops[at + 1 :]])
            if len(ops) == 2:  # one half of a range check
                yield ast.Compare(node.left, ops[:1], node.comparators[:1])
                yield ast.Compare(node.comparators[0], ops[1:], node.comparators[1:])
        case ast.BoolOp(values=values):
            for at in range(len(values)):
                yield _but(node, values=[*values[:at], *values[at + 1 :]])
        case ast.UnaryOp():
            yield node.operand
        case ast.BinOp(op=ast.Mod()):
            yield node.left


def _value_variants(node: ast.AST) -> Iterator[ast.AST]:
    match node:
        case ast.Constant(value=bool(value)):
            yield ast.Constant(not value)
        case ast.Constant(value=int(value) | float(value)):
            yield from (ast.Constant(value + step) for step in (1, -1))
        case ast.Call(func=ast.Name(id="range"), args=[*start, stop]) if len(start) < 2:
            for op in (ast.Sub(), ast.Add()):
                yield _but(node, args=[*start, ast.BinOp(stop, op, ast.Constant(1))])
            if not start:
                yield _but(node, args=[ast.Constant(1), stop])
        case ast.Call(func=ast.Name(id=name), args=[only]) if name in _FORGETTABLE_CALLS:
            yield only
        case (
            ast.Call(func=ast.Attribute(value=whole, attr="copy"))
            | ast.Subscript(value=whole, slice=ast.Slice(), ctx=ast.Load())
        ):
            yield whole


def _but(node: NodeT, **fields: object) -> NodeT:
    changed = copy.copy(node)
    vars(changed).update(fields)
    return changed


def _shown(node: ast.AST) -> str:
    line = ast.unparse(node).partition("\n")[0]
    return line if len(line) <= _SHOWN_CHARACTERS else f"{line[:_SHOWN_CHARACTERS]}…"
