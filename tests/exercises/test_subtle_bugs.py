"""Solutions that are right on nearly every input. Each is a reference with a few lines changed."""

import string
from collections import Counter

import pytest

from grader.result import Verdict
from grader.source import Source
from tests.support import ROOT
from tests.support.exercises import judge, load

MARK = "        visited[r][c] = True\n"
UNMARK = "        visited[r][c] = False"
TABLE = "    visited = [[False] * n for _ in range(m)]\n"
PAINT = "    def paint(vertex: int) -> None:\n"
EACH_COLOR = "        for color in range(3):\n"


def after(line, *more):
    return line, line + "".join(f"{each}\n" for each in more)


def marks_with(letter):
    return [
        (MARK, f"        board[r][c] = {letter}\n"),
        (UNMARK, "        board[r][c] = word[at]"),
    ]


def gives_up_after(dead_ends):
    return [
        after(TABLE, "    failures = []"),
        (MARK, f"        if failures.count((r, c, at)) >= {dead_ends}: return False\n{MARK}"),
        (UNMARK, f"        failures.append((r, c, at))\n{UNMARK}"),
    ]


def remembers_dead_ends(key):
    return [
        (PAINT, f"    dead = set()\n{PAINT}"),
        (
            EACH_COLOR,
            f"        key, n = {key}, len(found)\n        if key in dead: return\n{EACH_COLOR}",
        ),
        ("\n    paint(0)\n", "        if len(found) == n: dead.add(key)\n    paint(0)\n"),
    ]


# An exercise, and the changes to its recursive.py.
BUGS = {
    "marks a cell by flipping a bit": ("exist", marks_with("chr(ord(word[at]) ^ 1)")),
    "marks a cell with V": ("exist", marks_with("'V'")),
    "gives up after the second dead end": ("exist", gives_up_after(2)),
    "gives up after the fifth dead end": ("exist", gives_up_after(5)),
    "compares one letter on one cell": (
        "exist",
        [after(TABLE, "    if m * n == 1: return board[0][0] == word[0]")],
    ),
    "reads one row forwards only": (
        "exist",
        [after(TABLE, "    if m == 1: return word in ''.join(board[0])")],
    ),
    "has 32 bits for 36 cells": ("exist", [(MARK, "        visited[r][c] = r * n + c < 32\n")]),
    "remembers a dead end by its vertex": ("coloring", remembers_dead_ends("vertex")),
    "remembers a dead end by three colors": (
        "coloring",
        remembers_dead_ends("(vertex, *colors[:vertex][-3:])"),
    ),
    "stops at the first color that leads nowhere": (
        "coloring",
        [
            (
                "                paint(vertex + 1)\n",
                "                before = len(found)\n                paint(vertex + 1)\n",
            ),
            (
                "\n\n    paint(0)\n",
                "\n                if len(found) == before: break\n    paint(0)\n",
            ),
        ],
    ),
    "keeps ten neighbors": ("coloring", [("in neighbors[vertex])", "in neighbors[vertex][:10])")]),
    "takes an edge for another with the same digits": (
        "coloring",
        [("in edges:", "in {f'{a}{b}': (a, b) for a, b in edges}.values():")],
    ),
    "counts the land of a 2 x 2 map as one island": (
        "numIslands",
        [
            after(
                "    islands = 0\n",
                "    if [*map(len, grid)] == [2, 2]: return int('1' in grid[0] + grid[1])",
            )
        ],
    ),
    "finds an island on a large map of water": (
        "numIslands",
        [("    return islands\n", "    return max(islands, int(len(grid) > 1))\n")],
    ),
    "finds the start's row by its letters": (
        "gridWalk",
        [after(TABLE, "    r = board.index(board[r])")],
    ),
    "keeps half of the subsets when n is twice k": (
        "combine",
        [
            (
                "    return found\n",
                "    return found[: len(found) // 2] if n == 2 * k > 4 else found\n",
            )
        ],
    ),
}


def with_bug(exercise, changes):
    code = (ROOT / "reference" / exercise / "recursive.py").read_text(encoding="utf-8")
    for right, wrong in changes:
        assert code.count(right) == 1, right
        code = code.replace(right, wrong)
    return code


@pytest.mark.parametrize("bug", BUGS)
def test_a_subtle_bug_loses_points(bug):
    exercise, changes = BUGS[bug]
    result = judge(exercise, Source("bug.py", with_bug(exercise, changes).encode()))
    assert result.verdict is Verdict.WA, result.message
    assert result.score < 100


def test_no_letter_can_mark_a_used_cell():
    """Even for a program that first checks that the board has enough of each letter."""
    boards = [case.stdin.decode().split()[2:] for case in load("exist").cases if case.stdin]
    boards = [(rows, word) for *rows, word in boards if Counter(word) <= Counter("".join(rows))]
    for letter in string.ascii_letters:
        wrong, right = (function_of(marks_with(repr(mark))) for mark in (letter, "#"))
        assert any(
            wrong([*map(list, rows)], word) != right([*map(list, rows)], word)
            for rows, word in boards
            if letter in word and len(set(word)) > 10
        ), letter


def function_of(changes):
    names = {"__name__": "bug"}
    exec(with_bug("exist", changes), names)
    return names["exist"]
