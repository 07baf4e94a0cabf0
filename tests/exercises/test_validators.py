import itertools
import re

import pytest

from tests.support import ROOT
from tests.support.exercises import IDS, load, toolbox, why_invalid
from tests.support.programs import judge


def graph(v, edges):
    edges = list(edges)
    return f"{v} {len(edges)}\n" + "".join(f"{a} {b}\n" for a, b in edges)


def board(m, n, letter):
    return f"{m} {n}\n" + f"{letter * n}\n" * m


LATE_CLIQUE = graph(30, itertools.combinations(range(26, 30), 2))

BAD = [
    ("permutations", "0", "1 <= n <= 8"),
    ("permutations", "9", "1 <= n <= 8"),
    ("permutations", "-1", "1 <= n <= 8"),
    ("permutations", "3 3", "goes on"),
    ("permutations", "3.0", "not an integer"),
    ("solveNQueens", "0", "1 <= n <= 10"),
    ("solveNQueens", "11", "1 <= n <= 10"),
    ("solveNQueens", "4\n4", "goes on"),
    ("nRooks", "0", "1 <= n <= 7"),
    ("nRooks", "8", "1 <= n <= 7"),
    ("combine", "4", "ends early"),
    ("combine", "0 1", "1 <= n <= 40"),
    ("combine", "41 1", "1 <= n <= 40"),
    ("combine", "4 0", "1 <= k <= 41"),
    ("combine", "4 42", "1 <= k <= 41"),
    ("combine", "19 7", "<= 50_000"),
    ("exist", "1\na\na", "n: has a value that is not"),
    ("exist", "0 1\na", "1 <= m <= 6"),
    ("exist", board(7, 1, "a") + "a", "1 <= m <= 6"),
    ("exist", board(1, 7, "a") + "a", "1 <= n <= 6"),
    ("exist", "1 2\nab", "word: the input ends early"),
    ("exist", "2 2\nab\nabc\nab", "wrong length"),
    ("exist", "1 3\na b\nab", "wrong length"),
    ("exist", "1 2\na#\na", "board[i][j] in"),
    ("exist", "1 2\naé\na", "board[i][j] in"),
    ("exist", "1 2\nab\na1", "word[i] in"),
    ("exist", "1 2\nab\n" + "a" * 16, "len(word) <= 15"),
    ("numIslands", "0 3", "(m == 0) == (n == 0)"),
    ("numIslands", "3 0", "(m == 0) == (n == 0)"),
    ("numIslands", board(301, 1, "1"), "m <= 300"),
    ("numIslands", board(1, 301, "1"), "n <= 300"),
    ("numIslands", "0 0\n1", "goes on"),
    ("numIslands", "2 2\n11", "ends early"),
    ("numIslands", "1 2\n1", "wrong length"),
    ("numIslands", "1 2\n12", 'in "01"'),
    ("numIslands", "1 2\n1 0", "wrong length"),
    ("coloring", "0 0", "1 <= v <= 30"),
    ("coloring", "31 0", "1 <= v <= 30"),
    ("coloring", "2 -1", "negative length"),
    ("coloring", "3 2\n0 1", "ends early"),
    ("coloring", "3 1\n0 1 2", "goes on"),
    ("coloring", "2 1\n1 2", "graph(v, edges)"),
    ("coloring", "2 1\n-1 0", "graph(v, edges)"),
    ("coloring", "2 1\n1 1", "graph(v, edges)"),
    ("coloring", "2 2\n0 1\n1 0", "graph(v, edges)"),
    ("coloring", "30 0", "more than 20,000"),
    ("coloring", graph(10, [(0, 1), (2, 3)]), "more than 20,000"),  # 26,244
    ("gridWalk", "0 1\n0 0", "1 <= m <= 50"),
    ("gridWalk", board(51, 1, "a") + "0 0", "1 <= m <= 50"),
    ("gridWalk", board(1, 51, "a") + "0 0", "1 <= n <= 50"),
    ("gridWalk", "1 2\nab", "ends early"),
    ("gridWalk", "1 2\na1\n0 0", "board[i][j] in"),
    ("gridWalk", "1 2\nabc\n0 0", "wrong length"),
    ("gridWalk", "1 2\nab\n0", "c: the input ends early"),
    ("gridWalk", "1 2\nab\n1 0", "0 <= r < m"),
    ("gridWalk", "1 2\nab\n0 2", "0 <= c < n"),
    ("gridWalk", "1 2\nab\n0 -1", "0 <= c < n"),
    ("solveSudoku", "11.......\n" + ".........\n" * 8, "no digit twice"),
    ("solveSudoku", ".........\n" * 9, "exactly one solution"),
    ("subsets", "subsets([1, 1])", "distinct(nums)"),
]


@pytest.mark.parametrize(("exercise", "text", "reason"), BAD, ids=lambda value: repr(value)[:24])
def test_each_kind_of_bad_input_gets_its_reason(exercise, text, reason):
    assert reason in why_invalid(exercise, text + "\n")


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
    assert why_invalid(exercise, text) is None


def test_a_graph_that_defeats_plain_backtracking_still_gets_its_answer():
    with toolbox("coloring") as tools:
        assert tools.solve(LATE_CLIQUE.encode()).output == b""


@pytest.mark.parametrize("exercise", IDS)
def test_an_input_as_people_type_it_is_valid(exercise):
    text = load(exercise).samples[0].cases[0].stdin.decode()
    for typed in (text.rstrip(), text + "\n\n", text.replace("\n", " \t\r\n")):
        assert why_invalid(exercise, typed) is None


@pytest.mark.exhaustive(unless=lambda p: p["exercise"] in ("exist", "subsets"))
@pytest.mark.parametrize("exercise", IDS)
def test_rubbish_gets_a_reason_and_no_traceback(exercise):
    with toolbox(exercise) as tools:
        for rubbish in (b"", b"\n", b"hello\n", b"\xff\xfe\x00", b"9" * 5000, b"1 " + b"9" * 5000):
            assert re.search(
                "ends early|is not|should be one call|wrong length|goes on|beyond",
                tools.why_invalid(rubbish),
            )


def test_an_own_input_is_put_on_the_lines_that_programs_expect():
    reference = (ROOT / "reference/combine/recursive.py").read_text()
    result = judge("combine", "a.py", reference, own_input=b"3\n\n2")
    assert (result.verdict, result.cases[0].transcript.input) == ("AC", "3 2\n")
