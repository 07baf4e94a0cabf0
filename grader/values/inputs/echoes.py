"""Values made from earlier ones: a target that is a sum of elements, a word that is in the grid."""

from collections.abc import Sequence
from typing import Any

from grader.values.inputs.chance import Chance
from grader.values.inputs.parts import children
from grader.values.types import INTEGERS, Kind, Type


class Echoes:
    def __init__(self, chance: Chance) -> None:
        self._chance = chance
        self._earlier: dict[Type, list[Any]] = {}
        self._numbers: list[list[int]] = []  # of each argument; of a tree, also one path
        self._grid: Sequence[Sequence[str]] = ()

    def remember(self, value: Any, type: Type) -> None:
        self._earlier.setdefault(type, []).append(value)
        if type.kind is Kind.TREE and value:
            self._numbers += [self._path_to_leaf(value)] * 2
        if numbers := _integers(value):
            self._numbers.append(numbers)
        if type.depth + (type.leaf is Kind.STR) == 2 and type.leaf in (Kind.CHAR, Kind.STR):
            self._grid = value

    def of_argument(self, type: Type) -> Any:
        """None when there is nothing to make one from."""
        if type.kind in INTEGERS:
            return self._number() if self._numbers else None
        if type.kind is Kind.STR and any(self._grid) and self._chance.percent(70):
            return self._walk()
        if type.kind is Kind.CHAR:
            texts = [text for text in self._earlier.get(Type(Kind.STR), ()) if text]
            return self._chance.pick(self._chance.pick(texts)) if texts else None
        return self.of_item(type)

    def of_item(self, type: Type) -> Any:
        earlier = self._earlier.get(type)
        if not earlier or type.kind not in (Kind.STR, Kind.LIST, Kind.LINKED, Kind.TREE):
            return None
        chance = self._chance
        items = list(chance.pick(earlier))
        way = chance.below(8) if items and type.kind is not Kind.TREE else 0
        if way == 1:
            items = list(chance.slice(items))
        elif way == 2:
            items = chance.shuffled(items)
        elif way == 3:
            items = [item for item in items if chance.percent(70)]
        elif way == 4:
            items = items[: chance.between(1, len(items))]
        elif way == 5:
            items += [item for _ in range(chance.between(1, 2)) for item in chance.pick(earlier)]
        elif way > 5:
            items[chance.below(len(items))] = chance.pick(items)
        return "".join(items) if type.kind is Kind.STR else items

    def _number(self) -> int:
        chance = self._chance
        numbers = chance.pick(self._numbers)
        way = chance.below(10)
        if way < 3:
            return chance.pick(numbers)
        if way < 5:
            return chance.pick(numbers) + chance.pick((-1, 1))
        if way < 7:
            return sum(chance.pick(numbers) for _ in range(chance.pick((2, 2, 3))))
        if way == 7:
            return sum(number for number in numbers if chance.percent(50))
        return sum(chance.slice(numbers) if chance.percent(40) else numbers)

    def _path_to_leaf(self, tree: list[Any]) -> list[int]:
        links, path = children(tree), [0]
        while below := [child for child in links[path[-1]] if child is not None]:
            path.append(self._chance.pick(below))
        return [tree[node] for node in path]

    def _walk(self) -> str:
        """From cell to neighboring cell. Now and then it returns to one, which is a near miss."""
        chance, grid = self._chance, self._grid
        row = chance.pick([at for at, cells in enumerate(grid) if cells])
        path = [(row, chance.below(len(grid[row])))]
        for _ in range(chance.below(min(len(grid) * len(grid[row]) + 1, 15))):
            y, x = path[-1]
            steps = [
                (b, a)
                for b, a in ((y, x + 1), (y + 1, x), (y, x - 1), (y - 1, x))
                if 0 <= b < len(grid) and 0 <= a < len(grid[b])
                if (b, a) not in path or chance.percent(8)
            ]
            path += [chance.pick(steps)] if steps else []
        return "".join(grid[y][x] for y, x in path)


def _integers(value: Any) -> list[int]:
    if isinstance(value, list | tuple):
        return [n for item in value[:200] for n in _integers(item)]
    return [value] if type(value) is int else []
