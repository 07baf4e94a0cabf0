"""Drawing the arguments of one call, part by part, within what the rules allow."""

import contextlib
import math
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from grader.values.inputs.chance import Chance
from grader.values.inputs.constraints import NAMES, Env, visible
from grader.values.inputs.domains import Domain, Scope
from grader.values.inputs.echoes import Echoes
from grader.values.inputs.limits import DEFAULT_REACH, PENDING, Limits, closed
from grader.values.inputs.parts import (
    NUMBERS,
    PYTHON_TYPES,
    SIZED,
    Address,
    built,
    item_type,
    left_to_right,
    sides,
)
from grader.values.inputs.patterns import matching
from grader.values.inputs.rules import LENGTH, Path, Rule
from grader.values.inputs.scalars import Manner, NoValueError, Recipe, Scalars
from grader.values.inputs.shapes import mirrored
from grader.values.notation import write_value
from grader.values.types import INTEGERS, Kind, Type

CORNER_BITS = 4
_DEFAULT_LENGTH = 20  # where the constraints leave it open
_MOST_ITEMS = 400_000
_SMALL = 12  # up to this size, a recipe's size holds for each level of nested containers
_MODEST = ("near", "signed", "few", "negative")


class Drawing:
    """Of one input. Its methods raise NoValueError at a dead end."""

    def __init__(self, chance: Chance, recipe: Recipe) -> None:
        self.chance, self.recipe = chance, recipe
        self.manner, self.spread = recipe.manner, recipe.spread
        self.env: Env = {}
        self.echoes = Echoes(chance)
        self.recurring: dict[str, list[Any]] = {}  # a class's keys and their values so far
        self._scalars = Scalars(chance, recipe)
        self._items_left = _MOST_ITEMS
        self._corner_bits: dict[Path, int] = {}

    def arguments(self, scope: Scope, given: Env, chosen: Mapping[str, Any] = {}) -> Env:
        """Those in `chosen` are not drawn."""
        self.env = {**NAMES, **given, **chosen}
        values = {}
        for name in scope.order:
            values[name] = chosen[name] if name in chosen else self.argument(scope, name)
            self.env[name] = visible(values[name], scope.own[name])
        return values

    def argument(self, scope: Scope, name: str) -> Any:
        domain, type = scope.domain((name,)), scope.own[name]
        if name in scope.sizes:
            room = self._share(self.recipe.size, *scope.sizes[name])
            return self._length(domain, (), room, DEFAULT_REACH)
        earlier = self.recurring.get(name)
        if earlier and self.chance.percent(55):
            return self.chance.pick(earlier[-2 * self.spread :])
        value = self._echoed(domain, type, (), self.echoes.of_argument)
        if value is None:
            usual = self.manner
            # A target, or a value to store, should not always be as small as the elements or keys.
            share = 0 if earlier is not None else 70 if self.recurring else 20
            if type.kind in NUMBERS and usual in _MODEST and self.chance.percent(share):
                self.manner = self.chance.pick(("any", "any", "any", "ends"))
            value = self.value(domain, type, (), self.recipe.size, self.env, name)
            self.manner = usual
        self.echoes.remember(value, type)
        self.recurring.get(name, []).append(value)
        return value

    def value(
        self, domain: Domain, type: Type, address: Address, room: int, holder: Any, key: Any
    ) -> Any:
        """While a container is drawn, rules can see its items so far as `holder[key]`."""
        if type.kind is Kind.UNION:
            type = self._side(type)
        if type.kind is Kind.NONE:
            return None
        if type.kind not in SIZED and type.kind is not Kind.TUPLE:
            return self.scalar(domain, type.kind, address)
        choices = Limits(domain, self.env, address).choices
        if fitting := [c for c in choices or () if isinstance(c, PYTHON_TYPES[type.kind])]:
            return self._choice(fitting)
        if type.kind is Kind.STR:
            return self._text(domain, address, room, holder, key)
        return self._container(domain, type, address, room, holder, key)

    def _side(self, union: Type) -> Type:
        filled = [side for side in union.parts if side.kind is not Kind.NONE]
        return self.chance.pick(filled if self.chance.percent(60) else union.parts)

    def _choice(self, choices: Sequence[Any]) -> Any:
        return self.chance.pick(choices[: self.spread + 1] if self.manner == "tiny" else choices)

    def scalar(self, domain: Domain, kind: Kind, address: Address) -> Any:
        limits = Limits(domain, self.env, address)
        manner, spread = self._manner_of(domain), self.spread
        for attempt in range(1 if manner == "tiny" else 40):
            value = self._any_scalar(domain, kind, limits, manner, spread)
            if value not in limits.excluded and domain.passes(value):
                return value
            if kind in INTEGERS and manner != "tiny":  # as for `n % 7 == 0`
                low, high = closed(limits.bounds, kind)
                for near in (value + step * sign for step in range(1, 12) for sign in (1, -1)):
                    if low <= near <= high and near not in limits.excluded and domain.passes(near):
                        return near
            manner, spread = "any" if attempt % 2 else "signed", spread + 2
        raise NoValueError

    def _manner_of(self, domain: Domain) -> Manner:
        if self.manner != "corner":
            return self.manner
        bit = self._corner_bits.setdefault(domain.path, len(self._corner_bits) % CORNER_BITS)
        return "high" if self.recipe.corner >> bit & 1 else "low"

    def _any_scalar(
        self, domain: Domain, kind: Kind, limits: Limits, manner: Manner, spread: int
    ) -> Any:
        exact = (int, float) if kind is Kind.FLOAT else PYTHON_TYPES[kind]
        choices: list[Any] = [each for each in limits.choices or () if isinstance(each, exact)]
        if kind is Kind.CHAR:
            alphabet = domain.alphabet if limits.choices is domain.choices else "".join(choices)
            return self._scalars.character(alphabet, manner, spread)
        if kind is Kind.BOOL:
            return self.chance.pick(choices or (False, True))
        low, high = closed(limits.bounds, kind)
        if domain.tests and not choices and self.chance.percent(20):  # as in `n == -1 or n > 0`
            choices = [each for each in domain.literals if isinstance(each, exact)]
        if choices := [choice for choice in choices if low <= choice <= high]:
            return PYTHON_TYPES[kind](self._choice(choices))
        if kind is Kind.FLOAT:
            return self._scalars.real((low, high), manner, spread)
        return self._scalars.integer(int(low), int(high), manner, spread)

    def _echoed(self, domain: Domain, type: Type, address: Address, source: Any) -> Any:
        """A value made from earlier ones, or None."""
        if not self.chance.percent(self.recipe.echo):
            return None
        for _ in range(3):
            value = source(type)
            if value is not None and self._allows(domain, type, address, value):
                return value
        return None

    def _allows(self, domain: Domain, type: Type, address: Address, value: Any) -> bool:
        if isinstance(value, int | float):
            low, high = closed(Limits(domain, self.env, address).bounds, sides(type)[0].kind)
            return low <= value <= high and domain.passes(value)
        low, high = Limits(domain.at(LENGTH), self.env, address).bounds
        if isinstance(value, str):
            known = domain.having("pattern") or set(value) <= set(domain.at(None).alphabet)
            if not (
                known
                and domain.passes(value)
                and len(value) <= closed((0, high), Kind.INT, _DEFAULT_LENGTH)[1]
            ):
                return False
        return type.kind is Kind.TREE or low <= len(value) <= high

    def _text(self, domain: Domain, address: Address, room: int, holder: Any, key: Any) -> str:
        text = Type(Kind.STR)
        if self.manner == "constants" and self.chance.percent(50):
            words = [w for w in (*self.recipe.constants, *domain.literals) if isinstance(w, str)]
            if words := [word for word in words if self._allows(domain, text, address, word)]:
                return self.chance.pick(words)
        if address and (echo := self._echoed(domain, text, address, self.echoes.of_item)):
            return str(echo)
        for attempt in range(1 if self.manner == "tiny" else 8):
            if patterns := domain.having("pattern"):
                value = matching(eval(patterns[0].code), room, self.chance, self._character)
                room = room // 2 if len(value) > domain.at(LENGTH).bounds[1] else room + attempt
            else:
                value = self._container(domain, text, address, room, holder, key)
            if self._allows(domain, text, address, value):
                break
        self.echoes.remember(value, text)
        return value

    def _character(self, alphabet: str) -> str:
        return self._scalars.character(alphabet, self.manner, self.spread)

    def _share(self, room: int, domain: Domain, type: Type) -> int:
        """How long a container may be, so that it has about `room` items with all inside it."""
        inner = [side for side in sides(item_type(type, 0)) if side.kind in SIZED]
        if not inner and len(domain.path) == 1:
            return room
        if room <= _SMALL:
            return min(room, 6 if inner else 5)
        widest = domain.at(None).at(LENGTH).bounds[1] if inner else math.inf
        return max(math.isqrt(room), int(room // max(widest, 1)))

    def _length(self, domain: Domain, address: Address, room: int, default: int) -> int:
        limits = Limits(domain, self.env, address)
        low, high = map(
            int, closed((max(limits.bounds[0], 0), limits.bounds[1]), Kind.INT, default)
        )
        if low > min(high, self._items_left):
            raise NoValueError
        most = min(high, max(room, low + (room > 1 and not self.recipe.full)))
        least = most if self.recipe.full else low
        if self.manner != "tiny" and self.chance.percent(85):
            least = max(least, (most + 1) // 2)
        length = self.chance.between(least, most)
        for near in (length + step * sign for step in range(64) for sign in (1, -1)):
            if low <= near <= high and near not in limits.excluded and domain.passes(near):
                return near
        raise NoValueError

    def _container(
        self, domain: Domain, type: Type, address: Address, room: int, holder: Any, key: Any
    ) -> Any:
        if type.kind is Kind.TUPLE:
            count = len(type.parts)
        else:
            most = room if address and not type.parts else self._share(room, domain, type)
            most = room if address and room > _SMALL and type.depth < 2 else most
            count = self._length(domain.at(LENGTH), address, most, _DEFAULT_LENGTH)
            room = min(room, 5) if room <= _SMALL else max(room // (count or 1), 2)
        self._items_left -= count
        items = holder[key] = [PENDING] * count
        self._fill(items, domain, type, address, room)
        if type.kind is Kind.DICT and domain.scope.points_to_itself(domain.path):
            holder[key] = dict(items)  # the values again, now that every key is known
            for at, (name, _) in enumerate(items):
                part = domain.at(at).at(1), type.parts[1], (at, 1)
                items[at] = name, self.value(*part, room, {}, 0)
        if type.kind is not Kind.TUPLE:
            items = self._ordered(items, domain, type)
        if type.kind is Kind.TREE:
            return self._tree(items, domain, type)
        return built(PYTHON_TYPES[type.kind], items)

    def _fill(
        self, items: list[Any], domain: Domain, type: Type, address: Address, room: int
    ) -> None:
        keys = self._keys(domain, type)
        each = domain.at(None)
        if not (
            items and type.kind is not Kind.TUPLE and self._fill_plainly(items, each, type, keys)
        ):
            seen: set[str] = set()
            for at in range(len(items)):
                part = (domain.at(at), item_type(type, at), (*address, at), room, items, at)
                items[at] = self._unseen(part, keys, seen) if keys else self.value(*part)
                if items[at] is PENDING:  # there are no more, and the length may be enough
                    del items[at:]
                    break

    def _fill_plainly(self, items: list[Any], each: Domain, type: Type, keys: list[Path]) -> bool:
        """The quick way, for integers that have only a range."""
        kind, path = item_type(type, 0).kind, each.path
        positioned = any(fixed[:2] == (path[0], len(path) - 1) for fixed in each.scope.fixed)
        if (
            kind not in INTEGERS
            or each.tests
            or each.choices
            or positioned
            or self.manner == "tiny"
        ):
            return False
        for rule in each.relative:
            by_position = rule.term.is_diagonal or {*rule.names} - {*rule.clause.names}
            if by_position or path[0] in rule.reads:
                return False
        limits = Limits(each, self.env, (0,) * len(path))
        if limits.excluded or limits.choices:
            return False
        low, high = map(int, closed(limits.bounds, kind))
        if keys and high - low < 3 * len(items):
            items[:] = self.chance.shuffled(range(low, high + 1))[: len(items)]
        elif not keys:
            manner = self._manner_of(each)
            items[:] = [self._scalars.integer(low, high, manner, self.spread) for _ in items]
        return PENDING not in items[:1]

    def _keys(self, domain: Domain, type: Type) -> list[Path]:
        """The parts in which any two items must differ."""
        keys: list[Path] = [rule.key for rule in domain.having("distinct", "bst")]
        keys += [("ends",) for _ in domain.having("graph")]
        if type.kind in (Kind.SET, Kind.DICT):
            keys.append((0,) if type.kind is Kind.DICT else ())
        return keys

    def _unseen(self, part: tuple[Any, ...], keys: list[Path], seen: set[str]) -> Any:
        usual = self.manner, self.spread
        for attempt in range(1 if self.manner == "tiny" else 30):
            item = self.value(*part)
            marks = {f"{key}{write_value(_part(item, key))}" for key in keys}
            if seen.isdisjoint(marks):
                seen |= marks
                break
            self.manner, self.spread = "signed", (2 * len(seen) + 1) << attempt // 2
            part = (*part[:3], part[3] + attempt % 2, *part[4:])
        else:
            item = PENDING
        self.manner, self.spread = usual
        return item

    def _ordered(self, items: list[Any], domain: Domain, type: Type) -> list[Any]:
        order = self.recipe.order if not domain.at(None).relative else "any"
        is_distinct = bool(self._keys(domain, type))
        with contextlib.suppress(TypeError):  # the items of a union may have no order
            if order in ("sorted", "reversed", "nearly"):
                items = sorted(items, reverse=order == "reversed")
        if order == "nearly" and items:
            items.insert(self.chance.below(len(items)), items.pop(self.chance.below(len(items))))
        elif order == "same" and not is_distinct:
            items = items[:1] * len(items)
        elif order == "mirrored" and not is_distinct:
            items = items[: (len(items) + 1) // 2] + items[: len(items) // 2][::-1]
        elif order == "distinct" and len(items) < 100:
            unique = [item for at, item in enumerate(items) if item not in items[:at]]
            length = domain.at(LENGTH)
            items = unique if len(unique) >= length.bounds[0] and not length.relative else items
        for rule in domain.having("ascending", "descending"):
            with contextlib.suppress(TypeError, IndexError):
                items = _sorted_by(items, rule)
        return items

    def _tree(self, values: list[Any], domain: Domain, type: Type) -> list[Any]:
        # A long chain would only measure how deep a language lets a recursion go.
        densities = (100, 80, 65, 40, 0) if len(values) <= 500 else (100, 85, 70)
        density = 0 if self.manner == "tiny" else self.chance.pick(densities)
        if self.recipe.order == "mirrored" and len(values) > 2 and not self._keys(domain, type):
            half = values[1 : (len(values) + 1) // 2]
            return mirrored(values[0], list(_grown(half, density, self.chance)))
        tree = list(_grown(values, density, self.chance))
        if domain.having("bst") or self.recipe.order in ("sorted", "nearly"):
            ordered = sorted(values) if domain.having("bst") else values
            for at, value in zip(left_to_right(tree), ordered, strict=True):
                tree[at] = value
        return tree


def _grown(values: Sequence[Any], density: int, chance: Chance) -> Iterator[Any]:
    """A tree in level order. `density` is how often, in percent, a child is there."""
    open_places = 1
    for value in values:
        while open_places > 1 and not (chance.percent(density) if density else chance.below(2)):
            open_places -= 1
            yield None
        open_places += 1
        yield value


def _sorted_by(items: list[Any], rule: Rule) -> list[Any]:
    return sorted(items, key=lambda i: _part(i, rule.key), reverse=rule.relation == "descending")


def _part(item: Any, key: Path) -> Any:
    if key == ("ends",):
        return sorted(item[:2])
    for step in key:
        item = item[step] if step < len(item) else None
    return item
