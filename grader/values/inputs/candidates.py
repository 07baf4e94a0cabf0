"""The inputs from which cases are chosen: tiny ones, edges, small, medium and large ones."""

import contextlib
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from grader.values.inputs.chance import Chance, Exhaustive
from grader.values.inputs.constraints import Clause, Env
from grader.values.inputs.domains import unsatisfiable
from grader.values.inputs.drawing import Drawing
from grader.values.inputs.parts import SIZED
from grader.values.inputs.scalars import Manner, NoValueError, Order, Recipe
from grader.values.inputs.size import Candidate, candidate, size_of
from grader.values.inputs.space import CALLS, Space
from grader.values.inputs.varying import repaired, settled, splice, varied
from grader.values.signature import Call, Constraint

_TINY = ((0, 3), (1, 3), (2, 2), (2, 3), (3, 2), (3, 3), (4, 2))  # a size, and how many values
_TINY_SCALARS = ((1, 2), (1, 3), (1, 5), (1, 8), (1, 30))
_MOST_TINY = 150
_MOST_SMALL = 450
_MOST_ELEMENTS = 60_000  # in all the small inputs together
_GIVE_UP = 120  # failed attempts, with no success
_MOST_CALLS = 2000
MOST_PAIRWISE = 150  # the size, where a constraint looks at every pair
_MANNERS: Sequence[Manner] = (
    *("near",) * 4,
    *("signed",) * 3,
    *("few", "few", "any", "any", "constants", "constants", "negative", "ends"),
)
_ORDERS: Sequence[Order] = ("sorted", "reversed", "same", "mirrored", "distinct", "nearly")


class Generator:
    def __init__(self, space: Space, constants: Sequence[Any], *seed: str) -> None:
        self._space, self._chance = space, Chance(*seed)
        self._constants = tuple(constants)
        self._found: dict[bytes, Candidate] = {}
        self._blamed: Counter[Constraint] = Counter()
        self._failures = self._elements = 0

    def small(self) -> list[Candidate]:
        """Raises InputError when there is none."""
        for recipe in self._edges():
            self._add("edge", recipe)
        self._add_tiny()
        for size in (1, 3) if self._found else ():
            for constant in self._constants:
                self._add("constant", Recipe(size, "constants", full=True, constants=(constant,)))
        for _ in range(_MOST_SMALL):
            hopeless = self._failures > _GIVE_UP * (1 + len(self._found) // 8)
            if self._elements > _MOST_ELEMENTS or hopeless:
                break
            self._add("small", self._recipe(self._chance.pick((2, 3, 3, 4, 4, 5, 5, 6, 7, 8, 10))))
        if not self._found:
            known = [c for c, _ in self._blamed.most_common() if c.place]
            written = [c for each in self._space.declarations() for c in each.constraints]
            raise unsatisfiable((known or written[::-1] or [Constraint("")])[0])
        return list(self._found.values())

    def medium(self) -> list[Candidate]:
        chance = self._chance
        lengths = [c for c in self._constants if type(c) is int and 10 < c < 3000][:9]
        for size in (*(12, 14, 16, 20, 25, 30, 40, 60, 100) * 4, 200, 300, 500):
            self._add("medium", replace(self._recipe(size), full=chance.percent(50)))
        for size in lengths:
            self._add("medium", replace(self._recipe(size), full=True))
        return list(self._found.values())

    def large(self, size: int) -> list[Candidate]:
        looks: Sequence[tuple[Manner, int, Order]] = (
            ("signed", 2**64, "any"),
            ("signed", 2**64, "sorted"),
            ("near", 3, "any"),
            ("high", 3, "any"),
            ("signed", 2**64, "reversed"),
        )
        for manner, spread, order in looks[: {1000: 5, 10_000: 4}.get(size, 2)]:
            self._add("large", Recipe(size, manner, spread, order, full=True, echo=30))
        return list(self._found.values())

    def near(self, inputs: Sequence[bytes], count: int) -> list[Candidate]:
        """Slightly changed copies, and two of them in one."""
        space, chance = self._space, self._chance
        originals = [space.signature.read(stdin) for stdin in inputs]
        for _ in range(count):
            calls = list(chance.pick(originals))
            at = chance.below(len(calls))
            name, values = calls[at].name, space.values(calls[at])
            given = space.env(calls[0].name, space.values(calls[0])) if at else {}
            drawing = Drawing(chance, self._recipe(5))
            spliced = not space.methods and chance.percent(40)
            if spliced:
                other = space.values(chance.pick(originals)[0])
                values = splice(chance, space.scopes[name], values, other)
            for _ in range(chance.between(1, 2) - spliced if values else 0):
                drawing.env = space.env(name, values, given)
                values = varied(drawing, space.scopes[name], values, chance.pick(list(values)))
            found = repaired(space, drawing, name, settled(space, name, values, given), given, 8)
            if isinstance(found, dict):
                calls[at] = space.call(name, found)
                self._keep("near", calls)
            if self._elements > _MOST_ELEMENTS:
                break
        return list(self._found.values())

    def _edges(self) -> Iterator[Recipe]:
        for size in (0, 1, 2):
            for manner in ("low", "high", "near", "negative"):
                yield Recipe(size, manner, 1, full=True)
        for order in _ORDERS:
            yield Recipe(5, "signed", 9, order, full=True)
            yield Recipe(4, "near", 2, order, full=True, echo=80)
        for size, manner in ((4, "negative"), (4, "high"), (4, "low"), *((3, "ends"),) * 5):
            yield Recipe(size, manner, 5, full=True)  # type: ignore[arg-type]

    def _recipe(self, size: int) -> Recipe:
        chance = self._chance
        constants = self._constants
        if constants and chance.percent(70):
            constants = tuple(chance.pick(constants) for _ in range(chance.between(1, 4)))
        numbers = [c for c in constants if type(c) is int and c > 2]
        if numbers and chance.percent(50):  # as for `year % 100 == 0`
            constants += tuple(chance.pick(numbers) * chance.between(2, 25) for _ in range(4))
        return Recipe(
            size,
            chance.pick(_MANNERS),
            chance.pick((1, 2, 2, 3, 3, 4, 5, 9, size, 2 * size, 30)),
            chance.pick(_ORDERS) if chance.percent(30) else "any",
            echo=chance.pick((0, 40, 80, 95)),
            constants=constants,
        )

    def _add_tiny(self) -> None:
        types = (type for scope in self._space.scopes.values() for type in scope.own.values())
        has_sizes = self._space.methods or any(t.kind in SIZED for top in types for t in top.walk())
        before = len(self._found)
        for size, values in _TINY if has_sizes else _TINY_SCALARS:
            chance = Exhaustive()
            for _ in chance.rounds(300):
                if len(self._found) - before >= _MOST_TINY or self._elements > _MOST_ELEMENTS // 4:
                    return
                with contextlib.suppress(NoValueError):
                    self._keep("tiny", self._calls(chance, Recipe(size, "tiny", values), 0))

    def _add(self, kind: str, recipe: Recipe) -> None:
        if self._space.is_slow_to_check:
            recipe = replace(recipe, size=min(recipe.size, MOST_PAIRWISE))
        steps = min(60, 20_000 // (recipe.size or 1))
        for attempt in range(3 if recipe.size <= 1000 else 2):
            with contextlib.suppress(NoValueError):
                if self._keep(kind, self._calls(self._chance, recipe, steps * (attempt == 1))):
                    return
            recipe = replace(recipe, order="any", spread=recipe.spread + attempt * 3)
        self._failures += 1

    def _keep(self, kind: str, calls: list[Call]) -> bool:
        stdin = self._space.written(calls)
        if stdin is None:
            self._elements += size_of(calls)[0] // 20
            self._blamed.update(filter(None, [self._space.broken(calls)]))
        elif stdin not in self._found:
            self._found[stdin] = candidate(kind, stdin, calls)
            self._elements += self._found[stdin].elements
        return stdin is not None

    def _calls(self, chance: Chance, recipe: Recipe, steps: int) -> list[Call]:
        space = self._space
        drawing = Drawing(chance, recipe)
        if space.methods and recipe.manner != "tiny":
            # A capacity must be less than the number of keys, or nothing is ever evicted.
            drawing.recipe = replace(
                recipe, size=min(recipe.size, 30 if recipe.size < 1000 else 1000)
            )
            if recipe.manner not in ("low", "high", "ends", "constants"):
                drawing.manner, drawing.spread = "near", min(recipe.spread, recipe.size) // 2 + 1
        values = self._arguments(drawing, space.first.name, {}, steps)
        calls = [space.call(space.first.name, values)]
        if space.methods:
            calls += self._sequence(drawing, recipe, space.env(space.first.name, values))
        return calls

    def _arguments(self, drawing: Drawing, name: str, given: Env, steps: int) -> Env:
        values = drawing.arguments(self._space.scopes[name], given)
        if not steps:
            return values
        steps = min(steps, 1 + 20_000 // (size_of([self._space.call(name, values)])[0] + 1))
        found = repaired(self._space, drawing, name, values, given, steps)
        if isinstance(found, Clause):
            self._blamed[found.constraint] += 1
            raise NoValueError
        return found

    def _sequence(self, drawing: Drawing, recipe: Recipe, given: Env) -> Iterator[Call]:
        """An argument that several methods take is a key, and recurs. The others vary more."""
        space, chance, is_tiny = self._space, drawing.chance, recipe.manner == "tiny"
        uses = Counter(name for method in space.methods for name, _ in method.args)
        methods = [m for m in space.methods for _ in range(1 if is_tiny else chance.between(1, 3))]
        count = recipe.size if is_tiny else min(_MOST_CALLS, max(1, recipe.size * 5 // 2))
        while count > 1 and not all(c.holds(given | {CALLS: [""] * count}) for c in space.sequence):
            count -= 1
        drawing.recipe = replace(
            recipe, size=min(recipe.size, 2 if is_tiny else 4), full=False, echo=recipe.echo // 2
        )
        drawing.manner, drawing.spread = (
            recipe.manner,
            min(recipe.spread, recipe.size) + (not is_tiny),
        )
        if not is_tiny:
            drawing.recurring = {name: [] for name, times in uses.items() if times > 1}
        for _ in range(count):
            name = chance.pick(methods).name
            with contextlib.suppress(NoValueError):  # or a long sequence would hardly ever be made
                yield space.call(name, self._arguments(drawing, name, given, 0 if is_tiny else 20))
