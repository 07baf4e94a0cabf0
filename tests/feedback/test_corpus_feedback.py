"""Each wrong file of the corpus gets exactly its smallest failing input and its mistake."""

import pytest

from tests.support import CORPUS, corpus_rows
from tests.support.grading import graded, is_everyday

# The counterexample and the mistake. ANY is whichever case a right but slow program fails.
ANY = object()
EXPECTED = {
    "permutations/s03.py": ("2\n", "used-not-reset"),
    "permutations/s04.cpp": ("1\n", None),
    "permutations/s07.py": ("1\n", None),
    "permutations/s09.py": ("1\n", "path-not-copied"),
    "permutations/s10.c": ("1\n", "counts-from-zero"),
    "combine/s01.py": ("2 1\n", "no-pop"),
    "combine/s02.cpp": (ANY, None),
    "combine/s04.py": ("1 2\n", "k-above-n"),
    "combine/s06.py": ("3 2\n", "recurses-from-start"),
    "combine/s08.cpp": ("2 2\n", "recurses-from-i"),
    "combine/s09.py": (ANY, "no-pruning"),
    "combine/s11.js": ("1 1\n", "bound-off-by-one"),
    "exist/s01.py": ("1 3\naab\nab\n", "first-start-only"),
    "exist/s02.cpp": ("1 1\na\na\n", "one-cell-board"),
    "exist/s05.cpp": ("1 2\naa\naaa\n", "cell-used-twice"),
    "exist/s06.java": ("2 2\nab\nba\naa\n", "diagonal-moves"),
    "exist/s07.py": ("1 3\naba\naa\n", "index-wraps"),
    "exist/s09.py": ("2 3\naab\naac\naaaab\n", "visited-not-restored"),
    "numIslands/s01.py": ("1 1\n1\n", None),
    "numIslands/s02.py": ("1 2\n00\n", "m-n-swapped"),
    "numIslands/s06.py": ("0 0\n", "empty-grid"),
    "numIslands/s07.py": ("2 2\n01\n11\n", "only-right-and-down"),
    "numIslands/s11.cpp": ("2 2\n01\n10\n", "diagonals-joined"),
    "solveNQueens/s03.cpp": ("2\n", "one-diagonal"),
    "solveNQueens/s05.py": ("2\n", "no-diagonal-test"),
    "solveNQueens/s06.py": ("5\n", None),
    "solveNQueens/s08.py": ("4\n", "tables-not-restored"),
    "solveNQueens/s09.java": ("4\n", "first-board-only"),
    "coloring/s03.cpp": ("2 1\n0 1\n", "stale-color"),
    "coloring/s04.py": ("2 1\n0 1\n", "edges-one-way"),
    "coloring/s05.py": ("1 0\n", "returns-after-coloring"),
    "coloring/s08.cpp": ("2 1\n0 1\n", None),
    "coloring/s09.cpp": (ANY, "no-pruning"),
}
WRONG = [row for row in corpus_rows() if row["verdict"] not in ("AC", "CE")]


@pytest.mark.exhaustive(unless=lambda p: is_everyday(p["row"]))
@pytest.mark.parametrize("row", WRONG, ids=lambda row: row["file"])
def test_a_wrong_file(row):
    smallest, mistake = EXPECTED[row["file"]]
    feedback = graded(row["problem"], CORPUS / row["file"]).feedback

    assert feedback.mistake_id == mistake
    assert (mistake is not None) == row["mistake"].startswith("listed:")
    assert feedback.explanation != feedback.zh.explanation
    if mistake:
        assert all((feedback.mistake, feedback.hint, feedback.zh.mistake, feedback.zh.hint))
    if smallest is ANY:
        assert feedback.growth[0].time_ms is not None
        assert feedback.growth[-1].time_ms is None
        assert "right on every small input" in feedback.explanation
    else:
        assert feedback.counterexample.input == smallest
        assert len(smallest) <= len(row["witness"].replace("\\n", "\n") or smallest)
