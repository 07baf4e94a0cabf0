"""The Python references against known values, and against brute force that shares no idea."""

import itertools
import random

import pytest

from tests.support.exercises import solutions

pytestmark = pytest.mark.quick

ROUNDS = 300


def random_board(rng, letters, most):
    m, n = rng.randint(1, most), rng.randint(1, most)
    return ["".join(rng.choices(letters, k=n)) for _ in range(m)]


def as_lists(rows):
    return [list(row) for row in rows]


def cells_of(rows):
    return {(r, c): letter for r, row in enumerate(rows) for c, letter in enumerate(row)}


def touch(a, b):
    return abs(a[0] - b[0]) + abs(a[1] - b[1]) == 1


def draw(columns):
    return ["".join(".Q"[c == column] for c in range(len(columns))) for column in columns]


@pytest.mark.parametrize(("n", "count"), list(enumerate([1, 0, 0, 2, 10, 4, 40, 92, 352, 724], 1)))
def test_known_numbers_of_queens_boards(n, count):
    for solve in solutions("solveNQueens"):
        boards = solve(n)
        assert len(boards) == len(set(map(tuple, boards))) == count


def test_known_colorings():
    for solve in solutions("coloring"):
        found = solve(4, [[0, 1], [2, 3]])
        assert len(found) == 36
        assert [0, 1, 2, 0] in found
        assert [0, 1, 2, 1] in found
        assert len(solve(5, [[0, 1], [0, 2], [1, 3], [1, 4], [2, 3], [2, 4], [3, 4]])) == 12


def test_known_walk():
    for solve in solutions("gridWalk"):
        assert solve(as_lists(["JGEKW", "TRQOM", "USNPL"]), 2, 0) == "USNPLMWKEGJTRQO"


@pytest.mark.parametrize("n", range(1, 8))
def test_permutations_rooks_and_queens(n):
    orders = list(itertools.permutations(range(n)))
    peaceful = [
        order
        for order in orders
        if all(abs(order[a] - order[b]) != b - a for a, b in itertools.combinations(range(n), 2))
    ]
    for exercise, expected in {
        "permutations": [[number + 1 for number in order] for order in orders],
        "nRooks": map(draw, orders),
        "solveNQueens": map(draw, peaceful),
    }.items():
        expected = sorted(expected)
        for solve in solutions(exercise):
            assert sorted(solve(n)) == expected


def test_combine():
    for n, k in itertools.product(range(1, 11), range(1, 13)):
        expected = as_lists(itertools.combinations(range(1, n + 1), k))
        for solve in solutions("combine"):
            assert sorted(solve(n, k)) == expected


def test_exist():
    rng = random.Random(1)
    answers = []
    for _ in range(ROUNDS):
        rows = random_board(rng, "aaAb", 4)
        word = "".join(rng.choices("aaAb", k=rng.randint(1, 6)))
        cells = cells_of(rows)
        choices = ([cell for cell in cells if cells[cell] == letter] for letter in word)
        expected = any(
            len(set(path)) == len(word) and all(map(touch, path, path[1:]))
            for path in itertools.product(*choices)
        )
        answers.append(expected)
        for solve in solutions("exist"):
            assert solve(as_lists(rows), word) is expected, (rows, word)
    assert ROUNDS / 4 < sum(answers) < ROUNDS * 3 / 4


def test_islands():
    rng = random.Random(2)
    for rows in [[], *(random_board(rng, "01", 7) for _ in range(ROUNDS))]:
        islands = []
        for cell in (cell for cell, kind in cells_of(rows).items() if kind == "1"):
            near = [island for island in islands if any(touch(cell, other) for other in island)]
            islands = [island for island in islands if island not in near] + [{cell}.union(*near)]
        for solve in solutions("numIslands"):
            assert solve(as_lists(rows)) == len(islands), rows


def test_coloring():
    rng = random.Random(3)
    for _ in range(ROUNDS):
        v = rng.randint(1, 6)
        pairs = list(itertools.combinations(range(v), 2))
        edges = [rng.sample(pair, 2) for pair in rng.sample(pairs, rng.randint(0, len(pairs)))]
        expected = [
            list(colors)
            for colors in itertools.product(range(3), repeat=v)
            if all(colors[a] != colors[b] for a, b in edges)
        ]
        for solve in solutions("coloring"):
            assert sorted(solve(v, edges)) == expected, (v, edges)


def test_grid_walk():
    """A depth-first walk always goes on from the latest cell that has an unentered neighbor."""
    rng = random.Random(4)
    for _ in range(ROUNDS):
        rows = random_board(rng, "abcdefgABCDEFG", 6)
        cells = cells_of(rows)
        entered = [rng.choice(list(cells))]
        while len(entered) < len(cells):
            beside = (
                cell
                for r, c in reversed(entered)
                for cell in ((r, c + 1), (r - 1, c), (r, c - 1), (r + 1, c))
            )
            entered.append(next(cell for cell in beside if cell in cells and cell not in entered))
        for solve in solutions("gridWalk"):
            assert solve(as_lists(rows), *entered[0]) == "".join(map(cells.get, entered)), rows
