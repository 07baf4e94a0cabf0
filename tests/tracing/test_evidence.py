"""The faults that a run shows, and the look-alikes that it must not accuse."""

import pytest

from tests.support.tracing import (
    DERANGED,
    FIBONACCI,
    PERMUTATIONS,
    QUICK_FIBONACCI,
    evidence,
    problem_of,
)

pytestmark = pytest.mark.standard

FILL = """\
def f(n):
    def sink(i):
        if 0 <= i < len(n) and n[i]:
            n[i] = 0
            sink(i + 1)
    count = 1
    for i in range(len(n)):
        count += n[i]
        sink(i)
    return count
"""
ROWS = "def f(n):\n    rows = [[0] * n] * n\n    rows[0][0] = 1\n    return rows\n"
FILLED_LATER = """\
def f(n):
    rows = []
    for i in range(n):
        row = []
        rows.append(row)
        row.append(i + 1)
    return rows
"""
EVENS = "def f(n):\n    for x in n:\n        if x % 2:\n            n.remove(x)\n    return n\n"
QUEUE = "def f(n):\n    for x in n:\n        if x > 1:\n            n.append(x - 2)\n    return n\n"
HALVES = "def f(n):\n    if n < 2:\n        return n\n    f(n // 2)\n"
SUM = "def f(n):\n    if n:\n        f(n - 1)\n    return n\n"
COLLECTS = """\
def f(n):
    def go(i, out):
        if i:
            out.append(i)
            go(i - 1, out)
        return out
    return go(n, [])
"""
PROGRAMS = {
    "no undo": (3, DERANGED, PERMUTATIONS.replace("path.pop()", "pass"), ("undo", (9, 10))),
    "a flood fill that counts from 1": ([1, 1, 0, 1], 2, FILL, None),
    "no copy": (3, DERANGED, PERMUTATIONS.replace("[:]", ""), ("copy", (5,))),
    "one row twice": (2, [[1, 0], [0, 0]], ROWS, ("copy", (2,))),
    "a row that is filled once stored": (2, [[0], [1]], FILLED_LATER, None),
    "removing in a loop": ([1, 3, 2], [2], EVENS, ("changed in a loop", (2, 4))),
    "a list as a queue": ([3], [3, 2, 1], QUEUE, None),
    "no return": (8, 1, HALVES, ("dropped result", (4,))),
    "a call to no effect": (3, 6, SUM, ("dropped result", (3,))),
    "a result that is not needed": (3, [1, 2, 3], COLLECTS, None),
    "printing": (3, 6, "def f(n):\n    print(n)\n    print(2 * n)\n", ("print for return", (3,))),
    "printing to debug": (3, 6, "def f(n):\n    print(n)\n    m = 2 * n\n", None),
    "the same call for ever": (3, 6, "def f(n):\n    return n + f(n)\n", ("repeated call", (2,))),
}


@pytest.mark.parametrize("name", PROGRAMS)
def test_a_failing_run(name, tmp_path):
    arg, returns, code, shown = PROGRAMS[name]
    problem = problem_of(tmp_path, arg, returns, limits={"memory": 32})
    assert evidence(problem, code) == shown


@pytest.mark.parametrize(
    ("reference", "shown"),
    [(QUICK_FIBONACCI, ("repeated call", (4,))), (FIBONACCI, None)],
    ids=["a loop", "the same recursion"],
)
def test_repeats_are_blamed_only_if_the_reference_does_without(reference, shown, tmp_path):
    assert evidence(problem_of(tmp_path, 8, 21, reference), FIBONACCI, is_slow=True) == shown
