"""Expressions and statements of a reference, renamed to the student's variables."""

import ast
import builtins
import functools
import itertools
import re
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from grader.feedback.faults.hints import Change
from grader.feedback.faults.python.jailed.listing import (
    FUNCTIONS,
    JUMPS,
    Edit,
    Listing,
    called,
    is_docstring,
    parameters,
    variable,
)

_TOKEN = re.compile(r"""\w?"(?:\\.|[^"\\])*"|\w?'(?:\\.|[^'\\])*'|self\.\w+|\.?\w+|[^\w\s]+?""")
_NAME = re.compile(r"(?<![\w.\\%])(?:self\.)?[^\W\d]\w*(?!['\"])")
_MOST_TOKENS = 45  # of one piece
_RENAMINGS = 3
_SIMPLE = (ast.Assign, ast.AugAssign, ast.Expr, ast.Delete, *JUMPS)
_CHANGES = {"test": Change.CONDITION, "iter": Change.RANGE, "return": Change.RESULT}
_CHANGES |= {"print": Change.FORMAT, "constant": Change.CONSTANT}


def _tokens(text: str) -> set[str]:
    return set(_TOKEN.findall(text.replace('"', "'")))


def _likeness(a: set[Any], b: set[Any]) -> float:
    return len(a & b) / (len(a | b) or 1)


def _role(listing: Listing, node: Any) -> str | None:
    """A piece takes the place of a part that has the same role."""
    parent, field = listing.parent[node], listing.field[node]
    if isinstance(node, ast.stmt):
        return "statement" if isinstance(node, _SIMPLE) and not is_docstring(node) else None
    if field in ("test", "ifs") or isinstance(parent, ast.BoolOp):
        return "test"
    if field == "iter":
        return field
    if isinstance(parent, ast.Return):
        return "return"
    if called(node) == "print":
        return "print"
    if isinstance(node, ast.Constant):
        return "constant" if node.value not in (None, 0, 1) else None
    is_value = field in ("args", "slice") or (field == "value" and isinstance(parent, ast.stmt))
    return "value" if is_value and not isinstance(parent, ast.Expr) else None


def _uses(listing: Listing) -> dict[str, set[object]]:
    """The ways in which each name is used, by which two programs' names are matched."""
    uses: dict[str, set[object]] = defaultdict(set)
    for name, function in listing.functions.items():
        uses[name].add("function")
        for at, parameter in enumerate(parameters(function)):
            uses[parameter] |= {"parameter", at, *((name, at, weight) for weight in range(6))}
    for node in listing.nodes:
        if name := variable(node) or "":
            parent = listing.parent[node]
            detail = getattr(parent, "attr", None) or called(parent)
            if isinstance(parent, ast.Assign | ast.For):
                source = parent.value if isinstance(parent, ast.Assign) else parent.iter
                detail = called(source) or type(source).__name__
            place = type(parent).__name__, listing.field[node]
            uses[name] |= {place, (*place, detail)}
    return uses


class Borrower:
    def __init__(self, listing: Listing, reference: Listing) -> None:
        self.listing, self.reference = listing, reference
        self._own, self._theirs = _uses(listing), _uses(reference)
        self._written = {ast.unparse(node) for node in listing.statements}
        self._size = sum(
            len(_TOKEN.findall(ast.unparse(node)))
            for node in reference.tree.body
            if not is_docstring(node)
        )
        self._renamed: dict[tuple[str, ast.AST], list[tuple[float, str, set[str]]]] = {}

    def edits(self) -> Iterator[Edit]:
        listing, reference = self.listing, self.reference
        pieces: dict[str | None, dict[str, ast.AST]] = defaultdict(dict)
        for node in reference.nodes:
            if role := _role(reference, node):
                pieces[role][ast.unparse(node)] = node
        for node in listing.nodes:
            role = _role(listing, node)
            old = _tokens(listing.text(node)) if role else set()
            # To do a helper's work in its place would hide the fault that is in it.
            calls = (n.func for n in ast.walk(node) if isinstance(n, ast.Call)) if role else ()
            helpers = set(filter(None, map(variable, calls))) - vars(builtins).keys()
            for text, piece in pieces[role].items():
                for doubt, new, tokens in self._renamings(text, piece, node):
                    if helpers <= tokens:
                        yield from self._replacements(node, role or "", old, doubt, new, tokens)
        for piece in reference.statements:
            yield from self._additions(piece)

    def _replacements(
        self, node: Any, role: str, old: set[str], doubt: float, new: str, tokens: set[str]
    ) -> Iterator[Edit]:
        listing, alike = self.listing, _likeness(old, tokens)
        if alike < 0.5 and self._is_the_whole(new):
            return
        if alike < 0.25 and role in ("statement", "value"):
            return
        change = _CHANGES.get(role, Change.EXPRESSION)
        yield listing.put(max(3.9 - 3 * alike, 2) + doubt, change, node, new)
        if listing.field[node] == "test" and not tokens <= old:
            own = (listing.atom if isinstance(node, ast.BoolOp) else listing.text)(node)
            for word in ("or", "and"):
                yield listing.put(3.5 + doubt, change, node, f"{new} {word} {own}")
            yield listing.put(4 + doubt, change, node, f"not ({new})")

    def _is_the_whole(self, text: str) -> bool:
        """So much of the reference would be a solution, and not the mending of a fault."""
        return len(_TOKEN.findall(text)) > max(8, self._size / 3)

    def _additions(self, piece: Any) -> Iterator[Edit]:
        listing, reference = self.listing, self.reference
        is_guard = isinstance(piece, ast.If) and not piece.orelse and len(piece.body) <= 2
        parts = piece.body if is_guard else [piece]
        if not all(isinstance(part, _SIMPLE) for part in parts) or is_docstring(piece):
            return
        text = "; ".join(map(ast.unparse, parts))
        text = f"if {ast.unparse(piece.test)}: {text}" if is_guard else text
        if self._is_the_whole(text):
            return
        change = Change.MISSING_RETURN if isinstance(piece, ast.Return) else Change.MISSING_STEP
        change = Change.MISSING_GUARD if is_guard else change
        place = _place(reference, piece)
        for node in listing.statements:
            if isinstance(node, (*FUNCTIONS, ast.ClassDef)) or is_docstring(node):
                continue
            distance = sum(a != b for a, b in zip(place, _place(listing, node), strict=True))
            for doubt, new, _ in self._renamings(text, piece, node) if distance < 3 else ():
                cost = 2.6 + doubt + 0.5 * distance + (new in self._written)
                if not isinstance(piece, JUMPS):  # or it would only shut off the student's code
                    yield from listing.add(cost, change, node, new, before=True)
                if listing.block(node)[-1] is node and not isinstance(node, JUMPS):
                    yield from listing.add(cost, change, node, new)

    def _renamings(
        self, text: str, piece: ast.AST, at: ast.AST
    ) -> list[tuple[float, str, set[str]]]:
        """The likeliest few, each with a cost and its tokens."""
        key = text, self.listing.scope(at)
        if key not in self._renamed:
            self._renamed[key] = []
            if len(_TOKEN.findall(text)) <= _MOST_TOKENS:
                for doubt, names in self._matchings(piece, at):
                    new = _NAME.sub(lambda name: names.get(name[0], name[0]), text)  # noqa: B023
                    self._renamed[key].append((doubt, new, _tokens(new)))
        return self._renamed[key]

    def _matchings(self, piece: ast.AST, at: ast.AST) -> Iterator[tuple[float, dict[str, str]]]:
        listing, reference = self.listing, self.reference
        inner = (n.target for n in ast.walk(piece) if isinstance(n, ast.comprehension))
        bound = {variable(part) for target in inner for part in ast.walk(target)}
        known = {*reference.variables(piece), *reference.functions} - bound
        names = list(dict.fromkeys(n for n in map(variable, ast.walk(piece)) if n and n in known))
        mine = [*listing.variables(at), *listing.functions]
        ways: list[tuple[float, tuple[str, ...]]] = [(0, ())]
        for name in names:
            fits = [
                (_likeness(self._theirs[name], self._own[own]) + (own == name) / 3, own)
                for own in mine
                if (own in listing.functions) == (name in reference.functions)
            ]
            longer = (
                (score - fit, (*taken, own))
                for (score, taken), (fit, own) in itertools.product(ways, fits)
                if own not in taken
            )
            ways = sorted(longer)[: 2 * _RENAMINGS]
        for rank, (score, taken) in enumerate(ways[:_RENAMINGS]):
            yield rank / 4 + score - ways[0][0], dict(zip(names, taken, strict=True))


@functools.cache
def _place(listing: Listing, node: ast.stmt) -> tuple[object, ...]:
    block, name = listing.block(node), getattr(listing.scope(node), "name", None)
    above = [each for each in block[: block.index(node)] if not is_docstring(each)]
    recurs = any(called(part) == name for each in block for part in ast.walk(each))
    return type(listing.parent[node]), bool(listing.loop(node)), not above, recurs, bool(name)
