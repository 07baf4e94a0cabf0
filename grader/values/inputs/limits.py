"""What is allowed for one value, once the values before it are drawn."""

import contextlib
import math
from typing import Any

from grader.values.inputs.constraints import Env
from grader.values.inputs.domains import Domain
from grader.values.inputs.parts import Address, items_of
from grader.values.inputs.ranges import Range, narrowed
from grader.values.inputs.rules import Rule
from grader.values.types import BITS, Kind

DEFAULT_REACH = 1000  # of a number that the constraints leave open
PENDING: Any = object()  # an item that is yet to be drawn


class Limits:
    """What a value's rules demand, given the values that are known so far."""

    def __init__(self, domain: Domain, env: Env, address: Address) -> None:
        self.bounds = domain.bounds
        self.choices = domain.choices
        self.excluded: list[Any] = []
        for rule in domain.relative:
            # The other side may not be drawn yet. It then has the rule in reverse.
            with contextlib.suppress(Exception):
                self._apply(rule.relation, _evaluate(rule, env, address), domain.whole)

    def _apply(self, relation: str, other: Any, whole: bool) -> None:
        if other is PENDING:
            return
        if relation in ("!=", "not in"):
            self.excluded += [other] if relation == "!=" else other
        elif relation == "in":
            items = items_of(set(other) if isinstance(other, dict) else other)
            self.choices = [item for item in items if item is not PENDING] or None
        elif isinstance(other, int | float):
            self.bounds = narrowed(self.bounds, relation, (other, other), whole)
        elif relation == "==":
            self.choices = [other]


def _evaluate(rule: Rule, env: Env, address: Address) -> Any:
    indexes = {name: 0 for name in rule.names if name not in rule.clause.names}
    places = [(name, address[level] - offset) for name, level, offset in rule.term.indexes]
    indexes |= places
    if any(at < 0 or at != indexes[name] for name, at in places):
        return PENDING
    return eval(rule.code, env, indexes)


def closed(bounds: Range, kind: Kind, reach: int = DEFAULT_REACH) -> Range:
    low, high = bounds
    low = min(-reach, high - reach) if low == -math.inf else low
    high = max(reach, low + reach) if high == math.inf else high
    if kind in BITS:
        low, high = max(low, -(2 ** (BITS[kind] - 1))), min(high, 2 ** (BITS[kind] - 1) - 1)
    return (low, high) if kind is Kind.FLOAT else (math.ceil(low), math.floor(high))
