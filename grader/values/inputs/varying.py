"""Small changes to a call's arguments: to mend a broken constraint, or to find a rarer answer."""

import contextlib
import itertools
from collections.abc import Mapping
from typing import Any

from grader.values.inputs.chance import Chance
from grader.values.inputs.constraints import Clause, Env
from grader.values.inputs.domains import Domain, Scope
from grader.values.inputs.drawing import Drawing
from grader.values.inputs.limits import Limits, closed
from grader.values.inputs.parts import (
    SIZED,
    Place,
    built,
    item_type,
    items_of,
    places,
    replaced,
)
from grader.values.inputs.scalars import NoValueError
from grader.values.inputs.space import Space
from grader.values.types import INTEGERS, Kind

_MOST_PLACES = 400


def settled(space: Space, name: str, values: Env, given: Env) -> Env:
    """With each size and index brought back into the range that the other values leave it."""
    scope, values = space.scopes[name], dict(values)
    env = space.env(name, values, given)
    for each in sorted(scope.own, key=lambda each: each not in scope.sizes):
        domain = scope.domain((each,))
        if type(values[each]) is int and domain.relative:
            low, high = closed(Limits(domain, env, ()).bounds, Kind.BIGINT, abs(values[each]) + 1)
            env[each] = values[each] = int(max(low, min(high, values[each])))
    return values


def splice(chance: Chance, scope: Scope, values: Env, other: Env) -> Env:
    """Each text or list with the other's put into it, as two balanced strings make a third."""
    share, result = chance.below(101), dict(values)
    for name, value in values.items():
        if scope.own[name].kind in (Kind.STR, Kind.LIST, Kind.LINKED):
            at = (len(value) * share + 50) // 100
            result[name] = value[:at] + other[name] + value[at:]
    return result


def varied(drawing: Drawing, scope: Scope, values: Env, name: str, gap: int = 1) -> Env:
    """With one change to the argument `name`. `drawing.env` must hold the values."""
    chance = drawing.chance
    found = list(itertools.islice(places(values[name], scope.own[name]), _MOST_PLACES))
    place = found[0] if chance.percent(20) else chance.pick(found)
    domain = scope.domain((name,))
    for at in place.address:
        domain = domain.at(at)
    with contextlib.suppress(NoValueError):
        new = _changed(drawing, domain, place, found, gap)
        return {**values, name: replaced(values[name], place.address, new)}
    return values


def _changed(drawing: Drawing, domain: Domain, place: Place, found: list[Place], gap: int) -> Any:
    chance, (address, value, of) = drawing.chance, place
    way = chance.below(6)
    if of.kind in SIZED and of.kind is not Kind.TREE and way:
        items = items_of(value)
        at = chance.between(0, len(items))
        if way == 1:
            del items[at : at + chance.pick((1, 1, 2))]
        elif way == 2:
            items[at:at] = items if chance.percent(40) else chance.slice(items)
        elif way == 3 and items:
            items.insert(at, items.pop(chance.below(len(items))))
        else:
            part = domain.at(at), item_type(of, at), (*address, at)
            items.insert(at, drawing.value(*part, drawing.recipe.size, {}, 0))
        return built(type(value), items)
    if of.kind in INTEGERS and way > 2:
        return value + chance.pick((-1, 1)) * chance.pick((1, gap, gap, max(gap - 1, 1)))
    if way in (1, 2):
        return chance.pick([other for other in found if other.type == of]).value
    return drawing.value(domain, of, address, drawing.recipe.size, {}, 0)


def repaired(
    space: Space, drawing: Drawing, name: str, values: Env, given: Env, steps: int
) -> Env | Clause:
    """A local search for values that meet every constraint; or else one that stays broken."""
    scope = space.scopes[name]

    def misses(values: Env) -> Mapping[Clause, float]:
        env = space.env(name, values, given)
        return {clause: by for clause in scope.clauses if (by := clause.misses(env))}

    missed = misses(values)
    for _ in range(steps):
        if not missed:
            break
        clause = drawing.chance.pick(list(missed))
        if not (names := [each for each in clause.names if each in scope.own]):
            break
        drawing.env = space.env(name, values, given)
        gap = int(min(missed[clause] - 1, 1e18)) or 1
        changed = varied(drawing, scope, values, drawing.chance.pick(names), gap)
        changed = settled(space, name, changed, given)
        now = misses(changed)
        if (len(now), sum(now.values())) <= (len(missed), sum(missed.values())):
            values, missed = changed, now
    return list(missed)[-1] if missed else values
