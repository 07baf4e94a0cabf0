"""Values with a pattern: a maze, a tree that mirrors itself, a square or a palindrome."""

from typing import Any

from grader.values.inputs.chance import Chance
from grader.values.inputs.parts import built, children, level_order

Cell = tuple[int, int]


def maze(chance: Chance, height: int, width: int) -> list[list[bool]]:
    """True where it is open. A winding way leads from the first corner to the last."""

    def around(cell: Cell) -> list[Cell]:
        y, x = cell
        steps = ((y + 1, x), (y, x + 1), (y - 1, x), (y, x - 1))
        return [(b, a) for b, a in steps if 0 <= b < height and 0 <= a < width]

    path, floor = [(0, 0)], {(0, 0)}
    while path:
        fresh = [c for c in around(path[-1]) if c not in floor and len(floor & {*around(c)}) == 1]
        if fresh:
            path.append(chance.pick(fresh))
            floor.add(path[-1])
        else:
            path.pop()
    last = height - 1, width - 1
    floor |= {last} if floor & {*around(last)} else {last, *around(last)}
    for _ in range(chance.pick((0, 0, 1, 3))):  # a hole in a wall gives a second way
        floor.add((chance.below(height), chance.below(width)))
    return [[(y, x) in floor for x in range(width)] for y in range(height)]


def mirrored(root: Any, half: list[Any]) -> list[Any]:
    """In level order, as `half` is."""
    starts = 1, 1 + len(half)
    links: dict[int, list[int | None]] = {0: [*starts]}
    for node, below in children(half).items():
        for start, step in zip(starts, (1, -1), strict=True):
            links[start + node] = [None if at is None else start + at for at in below[::step]]
    return level_order([root, *half, *half], links, 0)


def notable_numbers(chance: Chance) -> tuple[int, ...]:
    """Powers, squares and palindromes of every size, some with a neighbor."""
    found = [base**power for base in (2, 3, 5, 10) for power in range(3, 64, 1 + base // 4)]
    for digits in (*range(1, 10), 3, 4, 5, 5, 5) * 6:
        number = chance.between(10 ** (digits - 1), 10**digits // chance.pick((1, 2)) - 1)
        found += number**2, int(f"{number}{str(number)[::-1][chance.below(2) :]}")
    return (*found, *(number + chance.pick((-1, 1)) for number in found[::3]))


def nearly(chance: Chance, value: Any) -> Any:
    """With two items or digits exchanged, or one in the place of another."""
    if type(value) is int:
        return int(nearly(chance, str(abs(value)))) * (-1 if value < 0 else 1)
    if not isinstance(value, str | list | tuple):
        return value
    items = list(value)
    places = [at for at, item in enumerate(items) if item is not None]
    for _ in range(10 if len(places) > 1 else 0):
        at = chance.below(len(places) - 1)
        first, second = places[at], places[at + 1] if chance.percent(60) else chance.pick(places)
        if items[first] != items[second]:
            replacement = items[first] if chance.percent(75) else items[second]
            items[first], items[second] = items[second], replacement
            break
    return built(type(value), items)
