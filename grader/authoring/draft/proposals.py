"""Constraints for whatever a docstring leaves unbounded. They are guesses, to be edited."""

import ast
import json
import math
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from grader.authoring.draft.docstrings import LOWERCASE
from grader.values.signature import Declaration
from grader.values.types import INTEGERS, Kind, Type

_INDEXES = "ijklmn"
_POSITIONS = ("i", "j", "index", "idx", "pos", "position", "start")
_COUNTS = ("k", "n", "m", "size", "count", "capacity", "width", "height", "rows", "cols")
_EDGES = re.compile("(?i)edges|prereq|connections|roads|flights|links")
_VERTEX = re.compile("(?i)s|t|src|source|start|dst|dest.*|end|goal|target|root")

Args = dict[str, Any]


@dataclass(frozen=True)
class Evidence:
    function: Declaration
    stated: Sequence[str]  # the docstring's own constraints
    examples: Sequence[Args]
    words: str  # the statement
    is_search: bool
    answers: Callable[[Args], bool]  # whether the reference answers this input, in the jail


def propose(evidence: Evidence) -> list[str]:
    proposer = _Proposer(evidence)
    return [line for name, _ in evidence.function.args for line in proposer.argument(name)]


def typical(type: Type) -> Any:
    """A plain value, for where there is no doctest."""
    match type.kind:
        case Kind.UNION:
            return typical(type.parts[0])
        case Kind.TUPLE:
            return tuple(map(typical, type.parts))
        case Kind.DICT:
            return {typical(type.parts[0]): typical(type.parts[1])}
        case Kind.LIST | Kind.SET | Kind.TUPLE_OF | Kind.TREE | Kind.LINKED:
            return [typical(type.item)] * 2
    plain = {Kind.FLOAT: 1.5, Kind.BOOL: True, Kind.CHAR: "a", Kind.STR: "ab", Kind.NONE: None}
    return plain.get(type.kind, 2)


class _Proposer:
    def __init__(self, evidence: Evidence) -> None:
        self.evidence = evidence
        self.types = dict(evidence.function.args)
        self.base = {name: typical(type) for name, type in self.types.items()}
        self.base |= next(iter(evidence.examples), {})
        self.indexes = [index for index in _INDEXES if index not in self.types or index in "ij"]

    def argument(self, name: str) -> Iterator[str]:
        if graph := self._graph.get(name):
            return iter(graph)
        values = [example[name] for example in self.evidence.examples]
        return self.bounds(name, self.types[name], values, lambda value: {name: value})

    @cached_property
    def _graph(self) -> dict[str, list[str]]:
        """For a list of edges beside a number of vertices, and for the vertices among the rest."""
        numbers = [name for name, type in self.types.items() if type.kind in INTEGERS]
        n = next((name for name in numbers if re.match("(?i)n$|num|n_", name)), None)
        edges = next(filter(_EDGES.search, self.types), None)
        if not (n and edges) or self._says(edges) or self.types[edges].kind is not Kind.LIST:
            return {}
        row, examples = self.types[edges].item, self.evidence.examples
        if not row.parts or any(part.kind not in INTEGERS for part in row.parts):
            return {}
        rows = [(each, example[n]) for example in examples for each in example[edges]]
        widths = [len(each) for each, _ in rows] or [len(row.parts)] * (row.kind is Kind.TUPLE)
        width = widths[0] if widths else 2 if self._allows({n: 3, edges: [[1, 2]]}) else 3
        from_one = any(count in each[:2] for each, count in rows)
        vertex = f"1 <= {{}} <= {n}" if from_one else f"0 <= {{}} < {n}"
        most = max([100, *(weight for each, _ in rows for weight in each[2:])])
        found = {name: [vertex.format(name)] for name in filter(_VERTEX.fullmatch, numbers)}
        found[edges] = [
            f"0 <= len({edges}) <= {20 if self.evidence.is_search else 200}",
            *[f"len({edges}[i]) == {width}"] * (row.kind is not Kind.TUPLE),
            *(vertex.format(f"{edges}[i][{end}]") for end in (0, 1)),
            f"{edges}[i][0] != {edges}[i][1]",
            *(f"1 <= {edges}[i][{at}] <= {most}" for at in range(2, width)),
        ]
        return found if width > 1 else {}

    def bounds(
        self, subject: str, type: Type, values: list[Any], place: Callable[[Any], Args]
    ) -> Iterator[str]:
        """`place` gives the arguments in which `subject` has a value, to ask the reference."""
        values = [value for value in values if value is not None]
        if type.kind is Kind.UNION:
            parts = [part for part in type.parts if part.kind is not Kind.NONE]
            yield from self.bounds(subject, parts[0], values, place) if len(parts) == 1 else ()
        elif type.kind in (*INTEGERS, Kind.FLOAT):
            yield from self._number(subject, values, place)
        elif type.kind is Kind.CHAR:
            yield from self._letters(subject, values)
        elif type.kind is Kind.TUPLE:
            whole = list(values[0] if values else typical(type))
            for at, part in enumerate(type.parts):

                def inside(value: Any, at: int = at) -> Args:
                    return place([*whole[:at], value, *whole[at + 1 :]])

                yield from self.bounds(f"{subject}[{at}]", part, [v[at] for v in values], inside)
        elif type.kind not in (Kind.BOOL, Kind.NONE):
            yield from self._collection(subject, type, values, place)

    def _allows(self, args: Args) -> bool:
        return self.evidence.answers(self.base | args)

    def _number(
        self, subject: str, values: list[Any], place: Callable[[Any], Args]
    ) -> Iterator[str]:
        least, most = min(values, default=1), max(map(abs, values), default=0)
        lists = [name for name, type in self.types.items() if type.kind in (Kind.LIST, Kind.STR)]
        if subject in ("k", *_POSITIONS) and lists and not self._sides(subject):
            size, examples = f"len({lists[0]})", self.evidence.examples
            low, slack = (min(least, 1), 0) if subject == "k" else (0, 1)
            if all(0 <= e[subject] <= len(e[lists[0]]) - slack for e in examples):
                yield f"{low} <= {subject} {'<' if slack else '<='} {size}"
                return
        is_count = subject in _COUNTS or list(self.types) == [subject]
        small = 8 if self.evidence.is_search else 30
        high = max(small if is_count else 20 if self.evidence.is_search else 100, math.ceil(most))
        # Examples that are all positive suggest that negative numbers have no meaning.
        is_signed = least < 0 or not (values or subject in self.types or self.evidence.is_search)
        if is_signed and (least < 0 or self._allows(place(-3))):
            low = -high
        else:
            low = 0 if least < 1 or (subject != "capacity" and self._allows(place(0))) else 1
        yield from self._range(subject, low, high)

    def _collection(
        self, subject: str, type: Type, values: list[Any], place: Callable[[Any], Args]
    ) -> Iterator[str]:
        evidence, depth = self.evidence, len(re.findall(r"\[[a-z]\]", subject))
        sizes = list(map(len, values))
        is_grid = type.depth >= 2
        high = 4 if is_grid or depth else 8
        high = max([high if evidence.is_search else 2 * high if is_grid or depth else 50, *sizes])
        empty = {Kind.STR: "", Kind.DICT: {}}.get(type.kind, [])
        # A position or a count within it needs something to point at.
        is_indexed = any(name in self.types for name in ("k", *_POSITIONS))
        may_be_empty = not (is_grid or depth or is_indexed) and self._allows(place(empty))
        whole = subject.removesuffix("[i]")
        if self._is_row(subject) and all(len({*map(len, e[whole])}) < 2 for e in evidence.examples):
            yield from self._row(whole, sizes, high)
        else:
            yield from self._range(f"len({subject})", 0 if 0 in sizes or may_be_empty else 1, high)
        if type.kind in (Kind.DICT, Kind.SET) or depth >= len(self.indexes):
            return
        item = f"{subject}[{self.indexes[depth]}]"
        if type.kind is Kind.STR:
            yield from self._letters(item, values)
            return
        rest = list(values[0] if values and values[0] else typical(type))[1:]
        items = [each for value in values for each in value]
        yield from self.bounds(item, type.item, items, lambda value: place([value, *rest]))
        if subject in self.types:
            yield from self._order(subject, type, values)

    def _is_row(self, subject: str) -> bool:
        whole = self.types.get(subject.removesuffix("[i]"))
        return subject.endswith("[i]") and whole is not None and whole.depth >= 2

    def _row(self, grid: str, sizes: list[int], high: int) -> Iterator[str]:
        if self._sides(f"len({grid}[i])") == {"<", ">"} or self._says(rf"len\({grid}\[i\]\) =="):
            return
        if re.search("edge|pair|interval|point", grid) and set(sizes) <= {2}:
            yield f"len({grid}[i]) == 2"
        elif re.search(r"\b(square|n ?[x×] ?n)\b", self.evidence.words):
            yield f"len({grid}[i]) == len({grid})"
        else:
            yield from self._range(f"len({grid}[0])", 1, high)
            yield f"len({grid}[i]) == len({grid}[0])"

    def _letters(self, subject: str, values: list[str]) -> Iterator[str]:
        seen = set("".join(values))
        for family in (LOWERCASE, LOWERCASE.upper(), "0123456789"):
            if not seen <= {"0", "1"} and seen & set(family):
                seen |= set(family)
        letters = "".join(sorted(seen)) or LOWERCASE
        if not self._says(rf"{_pattern(subject)} (in|==) "):
            yield f"{subject} in {json.dumps(letters, ensure_ascii=False)}"

    def _order(self, name: str, type: Type, values: list[Any]) -> Iterator[str]:
        """What the statement says of an argument, where the doctests bear it out."""
        words = self.evidence.words
        claims: dict[str, object]
        if type.kind is Kind.TREE:
            about_bst = re.search(r"\bBST\b|binary search tree", words)
            claims = {"bst": about_bst and self.evidence.function.returns.kind is not Kind.BOOL}
        elif type.item.parts:
            return
        else:
            given = r"(?i)\b(?:given|in|of|from|two|into)\b(?: (?:an?|the|two))? {}\b"
            claims = {
                "ascending": all(list(value) == sorted(value) for value in values)
                and re.search(
                    given.format("(sorted|ascending)(?! order)") + rf"|{name}\W* is sorted", words
                ),
                "distinct": all(len(set(value)) == len(value) for value in values)
                and re.search(given.format("(distinct|unique)"), words),
            }
        for claim, holds in claims.items():
            if holds and not self._says(rf"{claim}\({name}\)"):
                yield f"{claim}({name})"

    def _says(self, pattern: str) -> bool:
        return any(re.search(pattern, line) for line in self.evidence.stated)

    def _range(self, subject: str, low: int, high: int) -> Iterator[str]:
        """Only the ends that the docstring does not give."""
        sides = self._sides(subject)
        if not sides:
            yield f"{low} <= {subject} <= {high}"
        elif "<" not in sides:
            stated = re.findall(r"\d+", " ".join(s for s in self.evidence.stated if subject in s))
            yield f"{subject} <= {max([high, *(2 * int(number) for number in stated)])}"
        elif ">" not in sides:
            yield f"{subject} >= {low}"

    def _sides(self, subject: str) -> set[str]:
        """`<` if the docstring bounds the subject from above, and `>` if from below."""
        sides: set[str] = set()
        for line in self.evidence.stated:
            if not isinstance(tree := ast.parse(line, mode="eval").body, ast.Compare):
                continue
            terms = [ast.unparse(term) for term in (tree.left, *tree.comparators)]
            for left, op, right in zip(terms, tree.ops, terms[1:], strict=False):
                signs = {"Lt": "<>", "Gt": "><"}.get(type(op).__name__[:2], "")
                if re.fullmatch(_pattern(subject), left):
                    sides |= set("<>" if isinstance(op, ast.Eq | ast.In) else signs[:1])
                if re.fullmatch(_pattern(subject), right):
                    sides |= set(signs[1:])
        return sides


def _pattern(subject: str) -> str:
    """Matches the subject under any names of its indexes."""
    return re.sub(r"\\\[[a-z]\\\]", r"\\[[a-z]\\]", re.escape(subject))
