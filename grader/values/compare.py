"""Comparing a result with the expected value, and saying where they differ."""

import bisect
import math
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from grader.values.notation import in_order, write_value

_SEQUENCES = (list, tuple)
_AS_THEY_ARE = {int, str}


@dataclass(frozen=True)
class Equality:
    """When two values count as the same."""

    any_order: int = 0  # how many of the outermost levels of lists and tuples
    absolute_tolerance: float = 0
    relative_tolerance: float = 0
    ignore_case: bool = False
    strict_types: bool = False

    def margin(self, number: float) -> float:
        if not math.isfinite(number):
            return 0
        return max(self.absolute_tolerance, self.relative_tolerance * abs(number))


@dataclass(frozen=True)
class Difference:
    """The first place where two values differ, and what each has there.

    Where that is a collection, `missing` and `extra` are the items that only one of them has: of
    a list in order, those after the end of the other; of a dictionary, its keys.
    """

    expected: Any
    got: Any
    path: tuple[Any, ...] = ()  # indexes and keys, from the outside in
    missing: tuple[Any, ...] = ()
    extra: tuple[Any, ...] = ()
    repeated: tuple[Any, ...] = ()  # further copies of expected items, where order is free
    any_order: bool = False

    @property
    def place(self) -> str:
        """The path as it is written in code, such as `[2]["a"]`."""
        return "".join(f"[{write_value(step)}]" for step in self.path)


def difference(expected: Any, got: Any, equality: Equality) -> Difference | None:
    """None if they are the same. The cost is near-linear in their size."""
    return _differ(expected, got, equality, equality.any_order)


def _differ(expected: Any, got: Any, equality: Equality, free: int) -> Difference | None:
    """`free` is the number of levels, from here in, whose order does not matter."""
    if equality.strict_types:
        if type(expected) is not type(got):
            return Difference(expected, got)
    elif expected == got:
        return None
    if isinstance(expected, set) and isinstance(got, set):
        return _differ_in_any_order(expected, got, equality, max(free, 1))
    if isinstance(expected, _SEQUENCES) and isinstance(got, _SEQUENCES):
        if free:
            return _differ_in_any_order(expected, got, equality, free)
        for at, (want, have) in enumerate(zip(expected, got, strict=False)):
            if found := _differ(want, have, equality, 0):
                return replace(found, path=(at, *found.path))
        missing, extra = tuple(expected[len(got) :]), tuple(got[len(expected) :])
        return Difference(expected, got, (), missing, extra) if missing or extra else None
    if isinstance(expected, dict) and isinstance(got, dict):
        return _differ_by_key(expected, got, equality, free)
    return None if _same_scalar(expected, got, equality) else Difference(expected, got)


def _differ_by_key(
    expected: dict[Any, Any], got: dict[Any, Any], equality: Equality, free: int
) -> Difference | None:
    missing = tuple(in_order(expected.keys() - got.keys()))
    extra = tuple(in_order(got.keys() - expected.keys()))
    if missing or extra:
        return Difference(expected, got, (), missing, extra, any_order=True)
    for key, want in expected.items():
        if found := _differ(want, got[key], equality, free):
            return replace(found, path=(key, *found.path))
    return None


def _same_scalar(expected: Any, got: Any, equality: Equality) -> bool:
    if isinstance(expected, float) and isinstance(got, int | float):
        if math.isnan(expected):
            return isinstance(got, float) and math.isnan(got)
        margin = equality.margin(expected)
        return expected - margin <= got <= expected + margin
    if equality.ignore_case and isinstance(expected, str) and isinstance(got, str):
        return expected.lower() == got.lower()
    return bool(expected == got)


def _differ_in_any_order(
    expected: Any, got: Any, equality: Equality, free: int
) -> Difference | None:
    wanted, given = (in_order(each) if isinstance(each, set) else each for each in (expected, got))
    keys = _Keys(wanted, equality)
    wanted_keys = [keys.of(item, free - 1) for item in wanted]
    given_keys = [keys.of(item, free - 1) for item in given]
    if not keys.lows and Counter(wanted_keys) == Counter(given_keys):
        return None
    alike: dict[Hashable, tuple[list[Any], list[Any]]] = defaultdict(lambda: ([], []))
    for side, pairs in enumerate(((wanted_keys, wanted), (given_keys, given))):
        for key, item in zip(*pairs, strict=True):
            alike[key][side].append(item)
    missing: list[Any] = []
    extra: list[Any] = []
    repeated: list[Any] = []
    for wants, haves in alike.values():
        if keys.lows and wants and haves:
            lacking, surplus = _unmatched(wants, haves, equality, free - 1)
        else:
            lacking, surplus = wants[len(haves) :], haves[len(wants) :]
        missing += lacking
        (repeated if wants and not lacking else extra).extend(surplus)
    if not (missing or extra or repeated):
        return None
    return Difference(expected, got, (), tuple(missing), tuple(extra), tuple(repeated), True)


class _Keys:
    """Items that count as the same get equal keys. With no tolerance, no others do.

    With a tolerance, expected floats whose margins overlap are merged into ranges, and a number's
    key is its range.
    """

    def __init__(self, expected: Any, equality: Equality) -> None:
        self._equality = equality
        self.lows: list[float] = []
        self._highs: list[float] = []
        tolerant = equality.absolute_tolerance or equality.relative_tolerance
        floats = (x for x in _numbers(expected) if isinstance(x, float)) if tolerant else ()
        for low, high in sorted((x - equality.margin(x), x + equality.margin(x)) for x in floats):
            if self.lows and low <= self._highs[-1]:
                self._highs[-1] = max(self._highs[-1], high)
            else:
                self.lows.append(low)
                self._highs.append(high)
        self._plain = not (self.lows or equality.ignore_case)

    def of(self, value: Any, free: int) -> Hashable:
        kind = type(value).__name__ if self._equality.strict_types else None
        if isinstance(value, dict):
            return dict, frozenset((key, self.of(item, free)) for key, item in value.items())
        if isinstance(value, list | tuple | set):
            plain = self._plain and not kind and _AS_THEY_ARE.issuperset(map(type, value))
            items = value if plain else [self.of(item, max(free - 1, 0)) for item in value]
            if isinstance(value, set):
                return set, frozenset(Counter(items).items())
            return kind, frozenset(Counter(items).items()) if free else tuple(items)
        key = self._of_scalar(value)
        return (kind, key) if kind else key

    def _of_scalar(self, value: Any) -> Hashable:
        if isinstance(value, str):
            return value.lower() if self._equality.ignore_case else value
        if isinstance(value, float) and math.isnan(value):
            return float, "nan"
        if self.lows and isinstance(value, int | float):
            at = bisect.bisect_right(self.lows, value) - 1
            if at >= 0 and value <= self._highs[at]:
                return float, at
        return value  # type: ignore[no-any-return]


def _numbers(value: Any) -> Iterator[float]:
    if isinstance(value, dict | list | tuple | set):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _numbers(item)
    elif isinstance(value, int) or (isinstance(value, float) and not math.isnan(value)):
        yield value


def _unmatched(
    wants: list[Any], haves: list[Any], equality: Equality, free: int
) -> tuple[list[Any], list[Any]]:
    """Pairs off items whose floats are all near one another's, and gives those left over."""

    def rank(item: Any) -> list[float]:
        return sorted(_numbers(item)) if free else list(_numbers(item))

    def fits(want: int, have: int) -> bool:
        return _differ(wants[want], haves[have], equality, free) is None

    wants, haves = sorted(wants, key=rank), sorted(haves, key=rank)
    partner: dict[int, int] = {}  # of each item of `haves`
    want = have = 0
    while want < len(wants) and have < len(haves):
        if fits(want, have):
            partner[have] = want
            want, have = want + 1, have + 1
        elif rank(wants[want]) < rank(haves[have]):
            want += 1
        else:
            have += 1
    # Sorting pairs single numbers as well as can be, but not always rows of them.
    if len(rank(wants[0])) > 1:
        for lone in sorted(set(range(len(wants))) - set(partner.values())):
            if not _make_room(lone, partner, range(len(haves)), fits):
                break
    paired = set(partner.values())
    return (
        [item for at, item in enumerate(wants) if at not in paired],
        [item for at, item in enumerate(haves) if at not in partner],
    )


def _make_room(
    lone: int, partner: dict[int, int], haves: Sequence[int], fits: Callable[[int, int], bool]
) -> bool:
    """Finds `lone` a partner, moving others to new ones if need be: an augmenting path."""
    reached_from: dict[int, int | None] = {}
    queue: list[int | None] = [None]
    for taken in queue:
        want = lone if taken is None else partner[taken]
        for have in haves:
            if have in reached_from or not fits(want, have):
                continue
            reached_from[have] = taken
            if have in partner:
                queue.append(have)
                continue
            step: int | None = have
            while step is not None:
                before = reached_from[step]
                partner[step] = lone if before is None else partner[before]
                step = before
            return True
    return False
