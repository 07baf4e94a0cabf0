"""Every way of making a listed mistake is named, and a bug that only resembles one is not."""

from dataclasses import replace
from textwrap import dedent

import pytest

from grader import load_problem
from grader.feedback import explain, small_inputs
from grader.feedback.inputs import Inputs, load_hooks
from grader.judge import Settings, Toolbox, build_cases, open_session
from grader.languages import detect_style
from grader.result import Verdict
from grader.sandbox import choose_isolation
from grader.source import Source, read_source
from tests.support import ROOT
from tests.support.feedback import require_language
from tests.support.grading import graded

PROGRAMS = sorted(ROOT.glob("reference/*/mistakes/*/*.*"))
EXERCISES = sorted(path.parent.name for path in ROOT.glob("problems/*/problem.yaml"))

# The smallest failing input of a mistake's programs, or of one of them. None: right but slow.
SMALLEST = {
    "coloring/edges-one-way": "2 1\n0 1\n",
    "coloring/edges-one-way/matrix.py": "2 1\n1 0\n",
    "coloring/no-pruning": None,
    "coloring/returns-after-coloring": "1 0\n",
    "coloring/stale-color": "2 1\n0 1\n",
    "coloring/stale-color/stack_counter.py": "2 0\n",
    "combine/bound-off-by-one": "1 1\n",
    "combine/k-above-n": "1 2\n",
    "combine/no-pop": "2 1\n",
    "combine/no-pop/take_or_leave.py": "1 1\n",
    "combine/no-pruning": None,
    "combine/recurses-from-i": "2 2\n",
    "combine/recurses-from-i/unpruned.py": "1 2\n",
    "combine/recurses-from-start": "3 2\n",
    "combine/recurses-from-start/unpruned.py": "2 2\n",
    "exist/cell-used-twice": "1 2\naa\naaa\n",
    "exist/cell-used-twice/avoids_only_the_last_cell.py": "2 2\naa\naa\naaaaa\n",
    "exist/diagonal-moves": "2 2\nab\nba\naa\n",
    "exist/first-start-only": "1 3\naab\nab\n",
    "exist/index-wraps": "1 3\naba\naa\n",
    "exist/index-wraps/catches_index_error.py": "1 1\na\naa\n",
    "exist/one-cell-board": "1 1\na\na\n",
    "exist/visited-not-restored": "1 3\nbaa\naab\n",
    "exist/visited-not-restored/cleared_for_each_start.py": "3 2\nba\naa\nab\nbaaaa\n",
    "exist/visited-not-restored/stack.py": "3 2\naa\naa\nbc\naaaab\n",
    "gridWalk/breadth-first": "1 4\nABCD\n0 1\n",
    "gridWalk/direction-order": "1 3\nABC\n0 1\n",
    "gridWalk/direction-order/up_is_down.py": "2 2\nAB\nCD\n0 1\n",
    "gridWalk/marked-when-pushed": "2 3\nABC\nDEF\n0 1\n",
    "gridWalk/visited-cleared": "2 2\nAB\nBA\n0 0\n",
    "nRooks/diagonals-tested": "2\n",
    "nRooks/first-board-only": "2\n",
    "nRooks/no-column-test": "2\n",
    "nRooks/rook-not-removed": "2\n",
    "numIslands/diagonals-joined": "2 2\n01\n10\n",
    "numIslands/diagonals-joined/one_move_too_many.py": "2 2\n10\n01\n",
    "numIslands/empty-grid": "0 0\n",
    "numIslands/m-n-swapped": "1 2\n01\n",
    "numIslands/m-n-swapped/in_the_reading.cpp": "2 3\n000\n101\n",
    "numIslands/only-right-and-down": "2 2\n01\n11\n",
    "permutations/counts-from-zero": "1\n",
    "permutations/path-not-copied": "2\n",
    "permutations/path-not-copied/emptied.py": "1\n",
    "permutations/used-not-reset": "2\n",
    "solveNQueens/first-board-only": "4\n",
    "solveNQueens/first-board-only/first_of_each_column.py": "5\n",
    "solveNQueens/no-diagonal-test": "2\n",
    "solveNQueens/one-diagonal": "2\n",
    "solveNQueens/tables-not-restored": "4\n",
}
# The search reaches their smallest input from a later failing case, but not from the first.
NEED_THE_LATER_GROUPS = {"exist/visited-not-restored/one_table.py"}


def feedback_on(exercise, source):
    """From the first case that fails: the later groups would only cost time."""
    require_language(source.name)
    problem, settings = load_problem(exercise), Settings(choose_isolation(None))
    style = detect_style(source, settings.languages.of(source.name), problem.signature)
    with (
        Toolbox(problem, replace(settings, style=style)) as toolbox,
        open_session(toolbox, source) as session,
    ):
        cases = (case for group in problem.groups for case in build_cases(toolbox, group))
        failure = next(o for o in map(session.judge, cases) if o.verdict is not Verdict.AC)
        return explain(session, [failure])


def name_of(path):
    return f"{path.parts[-4]}/{path.parent.name}/{path.name}"


@pytest.mark.exhaustive(unless=lambda p: p["path"].parts[-4] in ("nRooks", "pathSum"))
@pytest.mark.parametrize("path", PROGRAMS, ids=name_of)
def test_a_known_mistake_is_named(path):
    exercise, mistake = path.parts[-4], path.parent.name
    if name_of(path) in NEED_THE_LATER_GROUPS:
        feedback = graded(exercise, path).feedback
    else:
        feedback = feedback_on(exercise, read_source(path))
    assert feedback.mistake_id == mistake
    if load_problem(exercise).feedback is None:
        assert len(feedback.counterexample.input) <= 90
    elif smallest := SMALLEST.get(name_of(path), SMALLEST[f"{exercise}/{mistake}"]):
        assert feedback.counterexample.input == smallest
        assert not feedback.explanation.startswith("On this input")  # the exercise's own terms
    else:
        assert feedback.growth[-1].time_ms is None


@pytest.mark.exhaustive(unless=lambda p: p["exercise"] in ("exist", "nRooks", "pathSum"))
@pytest.mark.parametrize("exercise", EXERCISES)
def test_an_exercise_has_valid_small_inputs_and_complete_mistakes(exercise):
    problem = load_problem(exercise)
    with Toolbox(problem, Settings(choose_isolation(None))) as toolbox:
        inputs = small_inputs(toolbox)
    assert len(inputs) >= 5
    assert list(inputs) == sorted(inputs, key=Inputs(toolbox, hooks=load_hooks(toolbox)).size)
    for mistake in problem.mistakes:
        assert len(mistake.programs) >= 2
        assert set(mistake.name) == set(mistake.hint) == {"en", "zh"}


WORD_SEARCH = """
    def exist(board, word):
        letters = {(r, c): x for r, row in enumerate(board) for c, x in enumerate(row)}

        def visit(r, c, path):
            if (r, c) in path or letters.get((r, c)) != word[len(path)]:
                return False
            near = [(r, c + 1), (r, c - 1), (r + 1, c), (r - 1, c)]
            BUG
            return len(path) + 1 == len(word) or any(visit(*p, path + [(r, c)]) for p in near)

        return any(visit(r, c, []) for r, c in letters)
"""
COLORING = """
    def coloring(v, edges):
        found, colors, blank, shift, most = [], [None] * v, None, 0, None
        BUG

        def paint(u):
            if u == v:
                return found.append(colors[:])
            near = [(a + b - 2 * shift - u) % v for a, b in edges if (u + shift) % v in (a, b)]
            for color in range(3):
                if all(colors[w] != color for w in near):
                    colors[u] = color
                    paint(u + 1)
                    colors[u] = blank

        paint(0)
        return found[:most]
"""
SUBSETS = """
    from itertools import combinations, islice, permutations

    def combine(n, k):
        return [list(subset) for subset in BUG]
"""
ISLANDS = """
    def numIslands(grid):
        def sink(r, c):
            if not (0 <= r < len(grid) and 0 <= c < len(grid[0])) or grid[r][c] == "0":
                return 0
            grid[r][c] = "0"
            for down, right in ((0, 1), (1, 0), (0, -1), BUG):
                sink(r + down, c + right)
            return 1

        return sum(sink(r, c) for r, row in enumerate(grid) for c in range(len(row)))
"""
LOOKALIKES = {
    "never fills upward": ("numIslands", ISLANDS, "(0, 0)"),
    "jumps a row": ("numIslands", ISLANDS, "(-2, 0)"),
    "never goes up": ("exist", WORD_SEARCH, "near.pop()"),
    "takes the first neighbor that fits": (
        "exist",
        WORD_SEARCH,
        "near = [p for p in near if p not in path and letters.get(p) == word[len(path) + 1:][:1]]"
        "[:1]",
    ),
    "two mistakes at once": (
        "exist",
        WORD_SEARCH,
        "near.append((r + 1, c + 1)); path = [None] * len(path)",
    ),
    "0 stands for no color": ("coloring", COLORING, "colors, blank = [0] * v, 0"),
    "vertices numbered from 1": ("coloring", COLORING, "shift = 1"),
    "stops at the first coloring": ("coloring", COLORING, "most = 1"),
    "stops at the first subset": ("combine", SUBSETS, "islice(combinations(range(1, n+1), k), 1)"),
    "subsets of 0 to n": ("combine", SUBSETS, "combinations(range(n + 1), k)"),
    "every order of a subset": ("combine", SUBSETS, "permutations(range(1, n + 1), k)"),
}


@pytest.mark.exhaustive(unless=lambda p: LOOKALIKES[p["bug"]][0] in ("exist", "numIslands"))
@pytest.mark.parametrize("bug", LOOKALIKES)
def test_an_unlisted_bug_gets_a_counterexample_but_no_name(bug):
    exercise, template, line = LOOKALIKES[bug]
    code = dedent(template).replace("BUG", line)
    feedback = feedback_on(exercise, Source("answer.py", code.encode()))
    assert (feedback.mistake_id, feedback.mistake, feedback.hint) == (None, None, None)
    assert len(feedback.counterexample.input) <= 20
