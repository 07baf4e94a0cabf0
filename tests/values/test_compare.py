"""Comparing values, and what a difference holds."""

import itertools
import math
import random

import pytest

from grader.values.compare import Equality, difference


@pytest.mark.parametrize(
    ("expected", "got", "equality", "same"),
    [
        ([[1, 2], [3]], [[1, 2, 3]], Equality(2), False),
        ([], [[]], Equality(2), False),
        ([], None, Equality(), False),
        ([[], [1]], [[1], [], []], Equality(1), False),
        ([1, 1, 2], [1, 2, 2], Equality(1), False),
        ([[1, 2], [3]], [[3], [1, 2]], Equality(1), True),
        ([[1, 2], [3]], [[3], [2, 1]], Equality(1), False),
        ([(1, 2), (3,)], [(3,), (2, 1)], Equality(2), True),
        ([None, 1, "a"], ["a", None, 1], Equality(1), True),
        ({"a": [1, 2]}, {"a": [2, 1]}, Equality(1), True),
        ([{1}, {2, 3}], [{3, 2}, {1}], Equality(1), True),
        ([1, True], [True, 1], Equality(), True),
        ([1, True], [True, 1], Equality(strict_types=True), False),
        ([[1]], [(1,)], Equality(1, strict_types=True), False),
        (["Ab", "c"], ["C", "aB"], Equality(1, ignore_case=True), True),
        ({"a": [(0.5, 1)]}, {"a": [(0.5001, 1)]}, Equality(0, 1e-3), True),
        ({0.5, 2.0}, {0.5001, 2.0}, Equality(0, 1e-3), True),
        ([1000], [1001], Equality(0, 5), False),
        ([1e9], [1e9 + 1], Equality(0, 0, 1e-6), True),
        ([1.0, 1.1], [1.2, 1.1], Equality(1, 0.11), True),
        ([(1.0, 5.0), (1.01, 3.0)], [(1.0, 3.0), (1.01, 5.0)], Equality(1, 0.02), True),
        ([math.inf], [1e308], Equality(0, 1, 1), False),
        ([1.0], [math.nan], Equality(1, 1, 1), False),
        ([float("nan")], [float("nan")], Equality(1, 1), True),
    ],
)
def test_what_counts_as_the_same(expected, got, equality, same):
    assert (difference(expected, got, equality) is None) == same


def test_a_difference_in_order_is_a_path():
    found = difference([{"a": [1, 2]}], [{"a": [1, 3]}], Equality())
    assert (found.place, found.expected, found.got) == ('[0]["a"][1]', 2, 3)
    assert difference([[1, 2]], [[1]], Equality()).missing == (2,)


def test_a_difference_in_any_order_is_missing_extra_and_repeated_items():
    found = difference([[], [1], [2]], [[1], [1], [3], [2]], Equality(1))
    assert (found.missing, found.extra, found.repeated) == (([],), ([3],), ([1],))


@pytest.mark.parametrize("width", [1, 2])
def test_any_order_with_a_tolerance_agrees_with_trying_every_order(width):
    rng = random.Random(1)
    for _ in range(300):
        expected, got = (
            [[rng.randrange(5) / 4 for _ in range(width)] for _ in range(4)] for _ in range(2)
        )
        same = any(
            difference(expected, list(order), Equality(0, 0.3)) is None
            for order in itertools.permutations(got)
        )
        assert (difference(expected, got, Equality(1, 0.3)) is None) == same
