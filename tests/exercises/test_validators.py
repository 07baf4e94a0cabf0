import itertools

import pytest

from tests.support.exercises import IDS, load, toolbox, validator


def graph(v, edges):
    edges = list(edges)
    return f"{v} {len(edges)}\n" + "".join(f"{a} {b}\n" for a, b in edges)


def board(m, n, letter):
    return f"{m} {n}\n" + f"{letter * n}\n" * m


LATE_CLIQUE = graph(30, itertools.combinations(range(26, 30), 2))

BAD = [
    ("permutations", "0", "from 1 to 8"),
    ("permutations", "9", "from 1 to 8"),
    ("permutations", "-1", "from 1 to 8"),
    ("permutations", "3 3", "one whole number"),
    ("permutations", "3.0", "one whole number"),
    ("permutations", "３", "one whole number"),
    ("solveNQueens", "0", "from 1 to 10"),
    ("solveNQueens", "11", "from 1 to 10"),
    ("solveNQueens", "4\n4", "one whole number"),
    ("nRooks", "0", "from 1 to 7"),
    ("nRooks", "8", "from 1 to 7"),
    ("combine", "4", "two whole numbers"),
    ("combine", "4\n2", "one line"),
    ("combine", "0 1", "n should be from 1 to 40"),
    ("combine", "41 1", "n should be from 1 to 40"),
    ("combine", "4 0", "k should be from 1 to 41"),
    ("combine", "4 42", "k should be from 1 to 41"),
    ("combine", "19 7", "50,388 ways"),
    ("exist", "1\na\na", "line 1"),
    ("exist", "0 1\na", "from 1 to 6"),
    ("exist", board(7, 1, "a") + "a", "from 1 to 6"),
    ("exist", board(1, 7, "a") + "a", "from 1 to 6"),
    ("exist", "1 2\nab", "3 lines, not 2"),
    ("exist", "1 2\nab\n\nab", "3 lines, not 4"),
    ("exist", "2 2\nab\nabc\nab", "line 3"),
    ("exist", "1 3\na b\nab", "without spaces"),
    ("exist", "1 2\na#\na", "line 2"),
    ("exist", "1 2\naé\na", "line 2"),
    ("exist", "1 2\nab\na1", "the word"),
    ("exist", "1 2\nab\n" + "a" * 16, "1 to 15 letters"),
    ("numIslands", "0 3", "or both 0"),
    ("numIslands", "3 0", "or both 0"),
    ("numIslands", board(301, 1, "1"), "from 1 to 300"),
    ("numIslands", board(1, 301, "1"), "from 1 to 300"),
    ("numIslands", "0 0\n1", "number of rows is 1"),
    ("numIslands", "2 2\n11", "number of rows is 1"),
    ("numIslands", "1 2\n1", "line 2"),
    ("numIslands", "1 2\n12", "0 or 1"),
    ("numIslands", "1 2\n1 0", "without spaces"),
    ("coloring", "0 0", "from 1 to 30"),
    ("coloring", "31 0", "from 1 to 30"),
    ("coloring", "2 -1", "e is -1"),
    ("coloring", "3 2\n0 1", "e is 2"),
    ("coloring", "3 1\n0 1 2", "line 2 should have two"),
    ("coloring", "2 1\n1 2", "from 0 to 1"),
    ("coloring", "2 1\n-1 0", "from 0 to 1"),
    ("coloring", "2 1\n1 1", "to itself"),
    ("coloring", "2 2\n0 1\n1 0", "line 3 repeats"),
    ("coloring", "30 0", "more than 20,000"),
    ("coloring", graph(10, [(0, 1), (2, 3)]), "more than 20,000"),  # 26,244
    ("gridWalk", "0 1\n0 0", "from 1 to 50"),
    ("gridWalk", board(51, 1, "a") + "0 0", "from 1 to 50"),
    ("gridWalk", board(1, 51, "a") + "0 0", "from 1 to 50"),
    ("gridWalk", "1 2\nab", "3 lines, not 2"),
    ("gridWalk", "1 2\na1\n0 0", "line 2"),
    ("gridWalk", "1 2\nabc\n0 0", "line 2"),
    ("gridWalk", "1 2\nab\n0", "r and c"),
    ("gridWalk", "1 2\nab\n1 0", "r should be from 0 to 0"),
    ("gridWalk", "1 2\nab\n0 2", "c from 0 to 1"),
    ("gridWalk", "1 2\nab\n0 -1", "c from 0 to 1"),
]


@pytest.mark.parametrize(("exercise", "text", "reason"), BAD, ids=lambda value: repr(value)[:24])
def test_each_kind_of_bad_input_gets_its_reason(exercise, text, reason):
    assert reason in validator(exercise)(text + "\n")


@pytest.mark.parametrize(
    ("exercise", "text"),
    [
        ("combine", "18 9"),
        ("exist", board(6, 6, "a") + "a" * 15),
        ("coloring", graph(10, [(0, 1), (2, 3), (4, 5)])),  # 17,496
        ("coloring", LATE_CLIQUE),
    ],
    ids=lambda value: repr(value)[:24],
)
def test_inputs_at_the_bounds_are_valid(exercise, text):
    assert validator(exercise)(text) is None


def test_a_graph_that_defeats_plain_backtracking_still_gets_its_answer():
    with toolbox("coloring") as tools:
        assert tools.solve(LATE_CLIQUE.encode()).output == b""


@pytest.mark.parametrize("exercise", IDS)
def test_an_input_as_people_type_it_is_valid(exercise):
    text = load(exercise).samples[0].cases[0].stdin.decode()
    for typed in (text.rstrip(), text + "\n\n", text.replace("\n", " \t\r\n")):
        assert validator(exercise)(typed) is None


@pytest.mark.parametrize("exercise", IDS)
def test_rubbish_gets_a_reason_and_no_traceback(exercise):
    with toolbox(exercise) as tools:
        for rubbish in (b"", b"\n", b"hello\n", b"\xff\xfe\x00", b"9" * 5000, b"1 " + b"9" * 5000):
            assert "whole number" in tools.why_invalid(rubbish)
