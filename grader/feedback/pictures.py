"""Pictures of a counterexample, which follow from its types."""

import re
from collections.abc import Collection, Iterator, Sequence
from typing import Any

from grader.judge import Outcome
from grader.judge.transcripts import calls_of, equality, free_levels, values_of
from grader.locale import msg
from grader.problem import Problem
from grader.result import Verdict
from grader.result.feedback import GraphPicture, GridPicture, Mark, NodePicture, Picture
from grader.text import printable
from grader.values.compare import difference
from grader.values.conform import conform
from grader.values.notation import write_value
from grader.values.signature import Declaration
from grader.values.types import NODES, Kind, Type

_MOST_PICTURES = 4
_MOST_ITEMS = 31  # of a list, a tree, a graph or one side of a grid
_MOST_CHARACTERS = 11  # of one cell or node
_GRAPH = re.compile(r"\bgraph\(\s*(\w+)\s*,\s*(\w+)\s*[,)]")

Place = Any  # of a cell, its row and column; of a node, its way from the first


def derive_pictures(problem: Problem, outcome: Outcome) -> list[Picture]:
    """Of the arguments, and then of the two answers with the places where they differ."""
    signature, calls = problem.declared, calls_of(problem, outcome.case.stdin)
    if signature is None or not calls:
        return []
    function = signature.function(calls[0].name)
    args = dict(zip(dict(function.args), calls[0].args, strict=True))
    graphs = dict(
        _graphs(function, signature.layout.values(calls[0].args) if signature.layout else args)
    )
    pictures: list[Picture | None] = []
    lists: list[Picture | None] = []
    for name, type in function.args:
        caption = msg("{name} before the call", name=name) if name == function.changes else name
        is_grid = not _has_columns(function, name) or name == function.changes
        picture = graphs.get(name) or (_picture(args[name], type, caption) if is_grid else None)
        is_plain = _is_flat(type) and name != function.changes
        (lists if is_plain else pictures).append(picture)
    answers = [] if signature.is_class else _answers(problem, outcome, function)
    # A plain list reads well enough in the call, so it is drawn only where nothing else is.
    drawn = [each for each in pictures if each] or ([] if answers else list(filter(None, lists)))
    return drawn[: _MOST_PICTURES - len(answers)] + answers


def _answers(problem: Problem, outcome: Outcome, function: Declaration) -> list[Picture]:
    values, checker = values_of(problem, outcome), outcome.case.checker
    if values is None or not values.answered or outcome.verdict is not Verdict.WA:
        return []
    type, expected = values.type, values.expected
    if free_levels(checker, type):
        return []
    try:
        got = conform(values.got, type)
    except ValueError:
        return []
    one_of_many = checker.accepts or checker.program
    wanted, given = _places(expected, type), _places(got, type)
    bad = {
        place
        for place in ({} if one_of_many else wanted | given)
        if difference(wanted.get(place, ...), given.get(place, ...), equality(checker))
    }
    captions = msg("One right answer") if one_of_many else msg("Expected"), msg("Your answer")
    if name := function.changes:
        captions = msg("{name} after, expected", name=name), msg("{name} after, yours", name=name)
    pair = _picture(expected, type, captions[0], bad), _picture(got, type, captions[1], bad)
    # An empty answer has no picture, but one that is too large would leave half a comparison.
    whole = all(picture or not value for picture, value in zip(pair, (expected, got), strict=True))
    return [picture for picture in pair if picture] if whole else []


def _graphs(function: Declaration, values: dict[str, Any]) -> Iterator[tuple[str, Picture]]:
    for constraint in function.constraints:
        for size, name in _GRAPH.findall(constraint.text):
            count = int(size) if size.isdigit() else values.get(size)
            if not (isinstance(count, int) and 0 < count <= _MOST_ITEMS and name in values):
                continue
            edges = tuple((edge[0], edge[1]) for edge in values[name])
            if all(0 <= end < count for edge in edges for end in edge):
                yield name, GraphPicture(("",) * count, edges, caption=name)


def _has_columns(function: Declaration, name: str) -> bool:
    """Whether its rows are records, such as edges or intervals, which a grid would not explain."""
    column = re.compile(rf"\b{re.escape(name)}\[[a-z]\]\[1\]")
    return any(column.search(constraint.text) for constraint in function.constraints)


def _is_flat(type: Type) -> bool:
    return type.kind in (Kind.LIST, Kind.TUPLE_OF) and _is_scalar(type.item)


def _is_scalar(type: Type) -> bool:
    return all(not t.parts and t.kind not in NODES for t in type.walk() if t.kind is not Kind.UNION)


def _rows(value: Any, type: Type) -> Sequence[Sequence[Any]]:
    """A grid's rows, or a list as one row. Words of one length count as a grid."""
    if not _is_flat(type):
        return value if type.kind is Kind.LIST and _is_flat(type.item) else []
    is_board = type.item.kind is Kind.STR and len(value) > 1 and len(set(map(len, value))) == 1
    return value if is_board and len(value[0]) > 1 else [value]


def _places(value: Any, type: Type) -> dict[Place, Any]:
    if type.kind is Kind.LINKED:
        return dict(enumerate(value))
    if type.kind is not Kind.TREE:
        return {(r, c): x for r, row in enumerate(_rows(value, type)) for c, x in enumerate(row)}
    ways = _ways(value)
    return {way: node for way, node in zip(ways, value, strict=False) if node is not None}


def _ways(tree: Sequence[Any]) -> list[str]:
    """To each place of a tree in level order, such as "LR"."""
    ways = [""]
    for at, node in enumerate(tree):
        if node is not None:
            ways += [ways[at] + "L", ways[at] + "R"]
    return ways[: len(tree)]


def _picture(value: Any, type: Type, caption: str, bad: Collection[Place] = ()) -> Picture | None:
    places = _places(value, type)
    if not places or max(len(_text(item)) for item in places.values()) > _MOST_CHARACTERS:
        return None
    if type.kind in NODES:
        ways = _ways(value) if type.kind is Kind.TREE else range(len(value))
        picture = NodePicture(
            tuple(None if node is None else _text(node) for node in value),
            tuple(at for at, way in enumerate(ways) if way in bad and way in places),
            caption,
            "tree" if type.kind is Kind.TREE else "linked",
        )
        return picture if len(places) <= _MOST_ITEMS else None
    rows = _rows(value, type)
    if max(len(rows), *map(len, rows)) > _MOST_ITEMS:
        return None
    marks = tuple(Mark(place, bad=True) for place in places if place in bad)
    cells = tuple(tuple(map(_text, row)) for row in rows)
    return GridPicture(cells, marks, (), caption, "list" if rows is not value else "grid")


def _text(value: Any) -> str:
    plain = isinstance(value, str) and value.isprintable() and value.strip() == value != ""
    return printable(value if plain else write_value(value))
