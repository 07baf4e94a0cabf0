"""Inputs that chance would hardly make, and on which wrong programs tend to fail."""

import contextlib
from collections.abc import Sequence
from typing import Any

from grader.values.inputs.candidates import MOST_PAIRWISE, Generator
from grader.values.inputs.chance import Chance, Exhaustive
from grader.values.inputs.constraints import Env
from grader.values.inputs.domains import Scope
from grader.values.inputs.drawing import CORNER_BITS, Drawing
from grader.values.inputs.graphs import counted_by, edge_list, shaped
from grader.values.inputs.limits import closed
from grader.values.inputs.parts import SIZED, built
from grader.values.inputs.rules import LENGTH
from grader.values.inputs.scalars import NoValueError, Recipe
from grader.values.inputs.shapes import maze, nearly, notable_numbers
from grader.values.inputs.size import Candidate
from grader.values.inputs.varying import settled
from grader.values.types import INTEGERS, Kind

_VERTICES = (4, 5, 6, 7, 8, 9, 10, 12, 15, 20, 30) * 8 + (100,) * 8 + (3000,) * 6
_CELLS = (25, 30, 36, 49, 64, 100, 200) * 5 + (1000,) * 4
_GRIDS = {(1, Kind.STR), *((2, leaf) for leaf in (*INTEGERS, Kind.BOOL, Kind.CHAR, Kind.STR))}
_MOST_SYMBOLS = 6  # of a grid that can be a maze
_NOTABLE_INPUTS = 150
_MISSES = 100


class Unlikely(Generator):
    """For a function or a program. Each kind comes from small to large."""

    @property
    def _scope(self) -> Scope:
        return self._space.scopes[self._space.first.name]

    def shaped(self) -> list[Candidate]:
        scope = self._scope
        if edges := edge_list(scope):
            self._add_graphs(edges)
        for name, type in scope.own.items():
            if (type.depth, type.leaf) in _GRIDS and name != edges:
                self._add_mazes(name)
                break
        if all(type.kind in INTEGERS for type in scope.own.values()):
            self._add_notable_numbers()
        self._add_corners()
        return list(self._found.values())

    def misses(self, inputs: Sequence[bytes]) -> list[Candidate]:
        """Copies with two items exchanged or one replaced, which counting alone cannot tell."""
        space, chance = self._space, self._chance
        for _ in range(_MISSES):
            values = space.values(space.signature.read(chance.pick(inputs))[0])
            types = self._scope.own
            if names := [n for n in values if types[n].kind in SIZED] or list(values):
                name = chance.pick(names)
                self._keep_values("miss", values | {name: nearly(chance, values[name])})
        return list(self._found.values())

    def _keep_values(self, kind: str, values: Env) -> bool:
        space, function = self._space, self._space.first.name
        return self._keep(kind, [space.call(function, settled(space, function, values, {}))])

    def _add_corners(self) -> None:
        """Each argument at one of its bounds, such as light items of great worth."""
        corners = list(range(2**CORNER_BITS))
        for size, patience in ((20, 6), (1000, 2)):  # it takes long to give an input up
            self._failures = 0
            for corner in corners[:]:
                before = len(self._found)
                if self._failures < patience:
                    self._add("corner", Recipe(size, "corner", full=True, corner=corner))
                if len(self._found) == before:
                    corners.remove(corner)

    def _add_graphs(self, name: str) -> None:
        most = MOST_PAIRWISE if self._space.is_slow_to_check else _VERTICES[-1]
        for vertices in _VERTICES:
            if self._failures > 20 * (1 + len(self._found)):  # it was no graph
                return
            for attempt in range(6):
                if self._add_graph(self._chance, name, min(vertices, most), upward=attempt > 3):
                    break
                self._failures += 1
        # The first option of every choice gives the longest path, with the greatest weights.
        self._add_graph(Exhaustive(), name, most, upward=True)

    def _add_graph(self, chance: Chance, name: str, vertices: int, *, upward: bool) -> bool:
        scope, counts = self._scope, {}
        vertices = int(min(vertices, scope.bounds((name, LENGTH))[1] + 1))
        for each in counted_by(scope, name):
            if scope.own[each].kind in INTEGERS:
                low, high = closed(scope.bounds((each,)), Kind.INT)
                counts[each] = int(max(low, min(high, vertices)))
        recipe = Recipe(vertices, chance.pick(("ends", "ends", "high", "any")), full=True)
        drawing = Drawing(chance, recipe)
        try:
            # For now as many edges as a tree has. A size that counts them is settled afterwards.
            values = drawing.arguments(scope, {}, counts | {name: [()] * (vertices - 1)})
            drawing.manner = chance.pick(("high", "high", "near", "any", "ends", "signed"))
            drawing.spread = 2**64 if drawing.manner == "signed" else 9
            values[name] = shaped(drawing, scope, name, 2 * vertices, upward=upward)
        except NoValueError:
            return False
        return self._keep_values("graph", values)

    def _add_mazes(self, name: str) -> None:
        """Nothing says which symbol is the wall, so the grid's own take turns."""
        scope, chance = self._scope, self._chance
        for cells in _CELLS:
            with contextlib.suppress(NoValueError):
                drawing = Drawing(chance, Recipe(cells, "any", full=True))
                values = drawing.arguments(scope, {})
                rows: list[Any] = values[name]
                symbols = list(dict.fromkeys(cell for row in rows for cell in row))
                widths = {len(row) for row in rows}
                if not (2 <= len(symbols) <= _MOST_SYMBOLS and len(widths) == 1):
                    return
                if min(len(rows), *widths) > 2:
                    wall, floor = chance.shuffled(symbols)[:2]
                    plan = maze(chance, len(rows), *widths)
                    row_type = type(rows[0])
                    grid = [built(row_type, [floor if x else wall for x in row]) for row in plan]
                    self._keep_values("maze", values | {name: grid})

    def _add_notable_numbers(self) -> None:
        numbers = notable_numbers(self._chance)
        for _ in range(_NOTABLE_INPUTS):
            self._add("notable", Recipe(1, "constants", constants=numbers))
