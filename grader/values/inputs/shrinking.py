"""Valid inputs that are smaller than a given one, the boldest first."""

import itertools
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from grader.values.inputs.constraints import Env
from grader.values.inputs.parts import (
    NUMBERS,
    SIZED,
    Place,
    built,
    children,
    items_of,
    level_order,
    places,
    replaced,
    sides,
)
from grader.values.inputs.size import CHARACTERS, rank, size_of
from grader.values.inputs.space import Space
from grader.values.inputs.varying import settled
from grader.values.signature import Call
from grader.values.types import Kind, Type

_MOST = 250
_MOST_TRIED = 3000
_MOST_ELEMENTS = 400_000  # in all that are tried
_MOST_PLACES = 200
_MOST_VERTICES = 3000
_MOST_PIECES = 32  # that a container is cut into


def smaller(space: Space, stdin: bytes) -> list[bytes]:
    calls = space.signature.read(stdin)
    size = size_of(calls)
    found: dict[bytes, bool] = {}  # whether it has as many elements
    tries = min(_MOST_TRIED, 6 + _MOST_ELEMENTS // (size[0] + 1))
    for other in itertools.islice(_changes(space, calls), tries):
        if (new_size := size_of(other)) < size and (written := space.written(other)):
            found[written] = new_size[0] == size[0]
            if len(found) == _MOST:
                break
    # Or the search could spend its runs on lowering every number by one, again and again.
    return sorted(found, key=found.__getitem__)


def _changes(space: Space, calls: list[Call]) -> Iterator[list[Call]]:
    for start, end in _cuts(len(calls) - 1):
        yield calls[: start + 1] + calls[end + 1 :]
    yield from _in_each_call(space, calls, _removals)
    yield from _renamings(space, calls)
    yield from _in_each_call(space, calls, _simplifications)


def _in_each_call(
    space: Space, calls: list[Call], change: Callable[[dict[str, Type], Env], Iterator[Env]]
) -> Iterator[list[Call]]:
    given: Env = {}
    for at, call in enumerate(calls):
        values = space.values(call)
        for changed in change(space.scopes[call.name].own, values):
            new = space.call(call.name, settled(space, call.name, values | changed, given))
            yield [*calls[:at], new, *calls[at + 1 :]]
        given = given or space.env(call.name, values)


def _cuts(length: int) -> Iterator[tuple[int, int]]:
    """Runs to remove: all, each half, each quarter and so on. In a short one, from anywhere."""
    width = length
    while width and length <= width * _MOST_PIECES:
        step = 1 if length <= 12 else width
        yield from ((at, at + width) for at in reversed(range(0, length - width + step, step)))
        width = width // 2 if width < 3 else (width + 1) // 2


def _without(value: Any, start: int, end: int) -> Any:
    items = items_of(value)
    return built(type(value), items[:start] + items[end:])


def _shortened(value: Any) -> Iterator[Any]:
    return (_without(value, *cut) for cut in _cuts(len(value)))


def _places(types: dict[str, Type], values: Env) -> list[tuple[str, Place]]:
    found = (
        (name, place)
        for name, type in types.items()
        for place in itertools.islice(places(values[name], type), _MOST_PLACES)
    )
    return sorted(found, key=lambda each: len(each[1].address))


def _removals(types: dict[str, Type], values: Env) -> Iterator[Env]:
    """The ways take turns, so that each has its boldest steps tried early."""
    integers = [name for name in types if type(values[name]) is int]
    ways: list[Iterator[Env]] = []
    for name, place in _places(types, values):
        if place.type.kind is Kind.TREE:
            ways.append(_at(name, values, place, _pruned(place.value)))
        elif place.type.kind in SIZED and place.address:
            if len(place.address) > 1 or len(values[name]) < 9:
                ways.append(_at(name, values, place, _shortened(place.value)))
        elif place.type.kind in SIZED:
            ways += [_elements_removed(name, values, integers), _columns_removed(name, values)]
            ways.append(_vertices_removed(name, values, integers))
    for turn in itertools.zip_longest(*ways):
        yield from filter(None, turn)


def _at(name: str, values: Env, place: Place, news: Iterator[Any]) -> Iterator[Env]:
    return ({name: replaced(values[name], place.address, new)} for new in news)


def _elements_removed(name: str, values: Env, integers: list[str]) -> Iterator[Env]:
    """Also from the lists beside it, and with an index or a total lowered to match."""
    value = values[name]
    alike = [
        n for n, v in values.items() if isinstance(v, list | str | tuple) and len(v) == len(value)
    ]
    for start, end in _cuts(len(value)):
        less = {name: _without(value, start, end)}
        yield less
        if len(alike) > 1 and name == alike[0]:
            yield {each: _without(values[each], start, end) for each in alike}
        if len(value) > _MOST_PIECES:
            continue
        gone = items_of(value)[start:end]
        amounts = [len(gone), *([sum(gone)] if all(type(item) is int for item in gone) else [])]
        for each, amount in itertools.product(integers, amounts):
            yield less | {each: values[each] - amount}
        for each, other in values.items() if len(gone) == 1 else ():
            if each != name and type(other) is type(value) and gone[0] in items_of(other):
                at = items_of(other).index(gone[0])
                yield less | {each: _without(other, at, at + 1)}
    for first, second in itertools.combinations(range(len(value)), 2) if len(value) <= 12 else ():
        yield {name: _without(_without(value, second, second + 1), first, first + 1)}  # as brackets


def _rows(value: Any) -> bool:
    return isinstance(value, list | tuple) and all(isinstance(r, list | tuple | str) for r in value)


def _columns_removed(name: str, values: Env) -> Iterator[Env]:
    grid = values[name]
    for cut in _cuts(len(grid[0])) if grid and _rows(grid) else ():
        narrow = type(grid)(_without(row, *cut) for row in grid)
        yield {name: narrow}
        yield {name: _without(narrow, *cut)}


def _vertices_removed(name: str, values: Env, integers: list[str]) -> Iterator[Env]:
    """Without a number and the rows that hold it; the numbers above it move down."""
    value = values[name]
    if not isinstance(value, list) or len(value) > _MOST_PLACES:
        return
    rows = [row if isinstance(row, list | tuple) else [row] for row in value]
    numbers = sorted({n for row in rows for n in row[:2] if type(n) is int})[:_MOST_PIECES]
    if not numbers or numbers[-1] > _MOST_VERTICES:
        return
    for gone in sorted({*numbers, *range(min(numbers[-1], 8))}):

        def lowered(item: Any, gone: int = gone) -> Any:
            if isinstance(item, list | tuple):  # what follows the two ends is a weight
                return type(item)([*map(lowered, item[:2]), *item[2:]])
            return item - (item > gone) if type(item) is int else item

        kept = [item for item, row in zip(value, rows, strict=True) if gone not in row[:2]]
        if len(kept) < len(value) or len(rows[0]) > 1:
            yield {name: list(map(lowered, kept))} | {n: lowered(values[n]) for n in integers}


def _pruned(tree: list[Any]) -> Iterator[list[Any]]:
    """Each subtree alone, and the tree with a node replaced by nothing or by a child."""
    links = children(tree)
    nodes = list(links)[:_MOST_PLACES]
    yield []
    for node in nodes[1:]:
        yield level_order(tree, links, node)
        parent = next(each for each in nodes if node in links[each])
        for heir in dict.fromkeys([None, *links[node]]):
            below = [heir if child == node else child for child in links[parent]]
            yield level_order(tree, links | {parent: below}, 0)
    for node in nodes:
        yield level_order(tree, links | {node: links[node][::-1]}, 0)


def _mapped(value: Any, change: Callable[[Any], Any]) -> Any:
    """With every number and character changed."""
    if isinstance(value, str):
        return "".join(map(change, value))
    if isinstance(value, list | tuple | set | dict):
        return built(type(value), [_mapped(item, change) for item in items_of(value)])
    return value if value is None or isinstance(value, bool) else change(value)


def _renamings(space: Space, calls: list[Call]) -> Iterator[list[Call]]:
    """Equal values change together, in all arguments or in one."""
    names = [[*space.values(call)] for call in calls]
    every = list(dict.fromkeys(name for each in names for name in each))
    sizes = space.scopes[calls[0].name].sizes
    every = [name for name in every if name not in sizes]
    for chosen in [every, *([name] for name in every if len(every) > 1)]:
        seen: list[Any] = []
        for call in calls:
            _mapped([v for n, v in space.values(call).items() if n in chosen], _noting(seen))
        for table in _tables(list(dict.fromkeys(seen))):
            yield [_renamed(space, call, chosen, table) for call in calls]


def _noting(seen: list[Any]) -> Callable[[Any], Any]:
    def note(value: Any) -> Any:
        seen.append(value)
        return value

    return note


def _renamed(space: Space, call: Call, names: Sequence[str], table: dict[Any, Any]) -> Call:
    def change(value: Any) -> Any:
        return type(value)(table.get(value, value))

    values = space.values(call)
    return space.call(
        call.name, {n: _mapped(v, change) if n in names else v for n, v in values.items()}
    )


def _tables(scalars: list[Any]) -> Iterator[dict[Any, Any]]:
    numbers = sorted(each for each in scalars if not isinstance(each, str))
    characters = [each for each in scalars if isinstance(each, str)]
    if numbers:  # these keep the order, and some keep the differences or the ratios too
        negative = sum(number < 0 for number in numbers)
        for first in dict.fromkeys((0, 1, -negative, 2)):
            yield {number: first + at for at, number in enumerate(numbers)}
        for shift in (numbers[0], numbers[0] - 1, numbers[-1]):
            yield {number: number - shift for number in numbers}
        for divisor in (1000, 10, 2, -1):
            yield {number: _toward_zero(number, divisor) for number in numbers}
    for plain in (CHARACTERS, CHARACTERS[26:], CHARACTERS[52:]) if characters else ():
        yield dict(zip(characters, plain, strict=False))
    for scalar in scalars[:24]:
        others = [each for each in scalars[:8] if type(each) is type(scalar)]
        yield from ({scalar: plainer} for plainer in (*_plainer(scalar), *others))
    for shift in (1, -1) if numbers else ():  # late, as it may work a thousand times in a row
        yield {number: number - shift for number in numbers}
    for first, second in itertools.combinations(characters[:5], 2):
        yield {first: second, second: first}


def _toward_zero(number: Any, divisor: int) -> Any:
    return abs(number) // abs(divisor) * (1 if (number < 0) == (divisor < 0) else -1)


def _plainer(value: Any) -> list[Any]:
    if isinstance(value, bool):
        return [False]
    if isinstance(value, str):
        options: list[Any] = [*"abcAB012", CHARACTERS[min(rank(value), len(CHARACTERS)) - 1], " "]
        return [option for option in dict.fromkeys(options) if rank(option) < rank(value)]
    if isinstance(value, float):
        options = [0, 1, -1, 2, int(value), 0.5, round(value, 1), int(value / 2), -value]
        return [float(each) for each in dict.fromkeys(options)]
    # Steps of a half, a quarter and so on find a threshold as a binary search would.
    steps = (_toward_zero(value, 2**power) for power in range(1, 8))
    sign = 1 if value > 0 else -1
    options = [0, 1, -1, 2, 3, _toward_zero(value, 10), *(value - step for step in steps), -value]
    options += [value - sign * step for step in (10, 2, 1)]
    return [n for n in dict.fromkeys(options) if (abs(n), n < 0) < (abs(value), value < 0)]


def _simplifications(types: dict[str, Type], values: Env) -> Iterator[Env]:
    found = _places(types, values)
    for name, type in types.items():
        kinds = [side.kind for side in sides(type)]
        if Kind.NONE in kinds:
            yield {name: None}
        if Kind.LIST in kinds and isinstance(values[name], tuple):
            yield {name: list(values[name])}
    scalars = [(n, p) for n, p in found if p.type.kind in (*NUMBERS, Kind.CHAR, Kind.BOOL)]
    for name, place in scalars:
        yield from _at(name, values, place, iter(_plainer(place.value)))
    # Two at once, as when a target must stay the sum of two elements.
    integers = [
        (name, place)
        for name, place in scalars
        if isinstance(place.value, int) and place.type.kind is not Kind.BOOL
    ]
    for pair in itertools.permutations(integers[:8], 2):
        (name, place), (other, partner) = pair
        for plainer in _plainer(place.value)[:6]:
            changed = {name: replaced(values[name], place.address, plainer)}
            moved = partner.value + plainer - place.value
            if other != name or not any(
                t.kind in (Kind.SET, Kind.DICT) for t in types[name].walk()
            ):
                yield changed | {other: replaced((values | changed)[other], partner.address, moved)}
