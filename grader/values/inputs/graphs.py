"""Edge lists with a shape. Edges drawn one by one hardly ever make a long path, or a tree."""

from collections.abc import Iterator

from grader.values.inputs.chance import Chance
from grader.values.inputs.constraints import Env
from grader.values.inputs.domains import Domain, Scope
from grader.values.inputs.drawing import Drawing
from grader.values.inputs.limits import Limits, closed
from grader.values.inputs.parts import PYTHON_TYPES, item_type
from grader.values.inputs.rules import LENGTH
from grader.values.inputs.scalars import NoValueError
from grader.values.types import INTEGERS, Kind

Edge = tuple[int, int]
_WIDEST = 5  # a longer row is a matrix's


def edge_list(scope: Scope) -> str | None:
    """The first list whose rows start with two integers that another argument bounds."""
    for name, type in scope.own.items():
        row = type.item if type.kind is Kind.LIST else type
        is_row = row.kind is Kind.LIST or (row.kind is Kind.TUPLE and len(row.parts) > 1)
        is_row &= not any(part.parts for part in row.parts)
        if row is not type and is_row and all(item_type(row, at).kind in INTEGERS for at in (0, 1)):
            low, high = scope.bounds((name, None, LENGTH))
            is_record = row.kind is Kind.TUPLE or 2 <= low == high <= _WIDEST
            if is_record and counted_by(scope, name):
                return name
    return None


def counted_by(scope: Scope, name: str) -> list[str]:
    """The arguments that say how many vertices there are."""
    rules = _end(scope, name).relative
    names = (each for rule in rules if "<" in rule.relation for each in rule.names)
    return [each for each in dict.fromkeys(names) if each in scope.own and each != name]


def _end(scope: Scope, name: str) -> Domain:
    """The second, since the first is often bounded by it alone."""
    return scope.domain((name,)).at(None).at(1)


def shaped(drawing: Drawing, scope: Scope, name: str, most: int, *, upward: bool) -> list[object]:
    """Edges on all the vertices that the arguments in `drawing.env` give, if at most `most`.

    With `upward`, each leads to a greater vertex.
    """
    chance, rows = drawing.chance, scope.domain((name,)).at(None)
    others: Env = {key: value for key, value in drawing.env.items() if key != name}
    bounds = Limits(_end(scope, name), others, (0, 1)).bounds
    first = int(closed(rows.at(0).bounds, Kind.INT)[0])
    count = int(closed(bounds, Kind.INT)[1]) - first + 1
    if not 2 <= count <= most:
        raise NoValueError
    labels = _labels(chance, count, upward)
    edges = [(first + labels[a], first + labels[b]) for a, b in _edges(chance, count)]
    if upward:
        edges = [(min(edge), max(edge)) for edge in edges]
    elif chance.percent(25):
        edges = [chance.pick(((a, b), (b, a))) for a, b in edges]
    edges = chance.pick((edges, edges[::-1], chance.shuffled(edges)))
    type = scope.own[name].item
    width = len(type.parts) if type.kind is Kind.TUPLE else int(rows.at(LENGTH).bounds[0])
    result = drawing.env[name] = [[*edge, *[0] * (width - 2)] for edge in edges]
    for at, row in enumerate(result):
        for column in range(2, width):
            part = rows.at(column), item_type(type, column), (at, column)
            row[column] = drawing.value(*part, 3, row, column)
    return [PYTHON_TYPES[type.kind](row) for row in result]


def _labels(chance: Chance, count: int, upward: bool) -> list[int]:
    """Many exercises ask for a way from the first vertex to the last, so these often stay."""
    labels = list(range(count))
    way = 0 if upward else chance.below(5)
    if way == 2:
        return [0, *chance.shuffled(labels[1:-1]), count - 1]
    return labels[::-1] if way == 3 else chance.shuffled(labels) if way == 4 else labels


def _edges(chance: Chance, count: int) -> list[Edge]:
    """A path or a tree, which may be cut in two, and may have more edges. None is repeated."""
    reach = chance.pick((1, 1, 1, 2, 3, count))  # how far back a vertex finds its parent
    edges = [(chance.between(max(at - reach, 0), at - 1), at) for at in range(1, count)]
    if is_cut := chance.percent(25):
        del edges[chance.below(len(edges))]
    known = {frozenset(edge) for edge in edges}
    for edge in _extra_edges(chance, count, is_cut):
        if edge[0] != edge[1] and frozenset(edge) not in known:
            known.add(frozenset(edge))
            edges.append(edge)
    return edges


def _extra_edges(chance: Chance, count: int, is_cut: bool) -> Iterator[Edge]:
    # One edge less and one more: as many as a tree has, though it is none.
    way = 4 if is_cut and chance.percent(50) else chance.below(8)
    if way == 1:
        yield count - 1, 0  # a path becomes a ring
    for _ in range((0, 0, 0, 0, 1, 1, 2, count // 2)[way]):
        start = chance.below(count)
        ahead = min(start + chance.pick((2, 3, chance.between(2, count + 1))), count - 1)
        yield (ahead, start) if way % 2 and chance.percent(60) else (start, ahead)
