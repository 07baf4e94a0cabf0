import pytest

from grader.locale import translate
from grader.result.feedback import Mark, Stroke
from tests.support import write_tree
from tests.support.feedback import judged

PAIRS = """\
checker: lines
cases:
  - {stdin: "2\\n", stdout: "1 2\\n2 1\\n"}
  - {stdin: "100\\n", stdout: ""}
"""
WORD = 'cases: [{stdin: "2\\n", stdout: "true\\n"}]'
NUMBER = 'cases: [{stdin: "2\\n", stdout: "4\\n"}]'


def printing(text, otherwise=""):
    return f"print({text!r} if input() == '2' else {otherwise!r})"


@pytest.mark.parametrize(
    ("problem", "code", "words"),
    [
        (PAIRS, printing("Enter n: 1 2\n2 1"), "a prompt"),
        (PAIRS, printing("请输入n：2 1\n1 2"), "a prompt"),
        (PAIRS, printing("2\n1 2\n2 1"), "a count"),
        (PAIRS, printing("1 2\n2 1\nTotal: 2"), "a count"),
        (PAIRS, printing("[[1, 2], [2, 1]]"), "brackets"),
        (PAIRS, printing("(1,2)\n(2,1)"), "brackets"),
        (PAIRS, printing("12\n21"), "spaces or line breaks"),
        (PAIRS, printing("1 2 2 1"), "spaces or line breaks"),
        (PAIRS, printing("#1: 1 2\n#2: 2 1"), "labels"),
        (PAIRS, printing("Solution 1\n1 2\nSolution 2\n2 1"), "headings"),
        (PAIRS, printing("0 1\n1 0"), "starts from 0"),
        (PAIRS, printing("1 2\n2 1", "No solution"), "a remark"),
        (WORD, printing("True"), "capital and small"),
        (WORD, printing("1"), "true or false"),
        (NUMBER, printing("The answer is 4"), "a prompt"),
        # Wrong answers, not near misses.
        (NUMBER, printing("3"), "On this input: expected 4, got 3."),
        (WORD, printing("0"), "On this input: expected true, got 0."),
        (PAIRS, printing("[1, 2]"), "On this input"),
        (PAIRS, printing("1 1\n1 2\n2 1"), "On this input"),
    ],
)
def test_a_near_miss_is_noticed_without_a_feedback_program(tmp_path, problem, code, words):
    write_tree(tmp_path, {"problem.yaml": problem})
    assert words in judged(tmp_path, code).feedback.explanation


def explained(exercise, stdin, output):
    return judged(exercise, f"input()\nprint({output!r})", own_input=stdin.encode()).feedback


def test_an_attack_is_drawn():
    feedback = explained("solveNQueens", "4\n", ".Q..\n...Q\n..Q.\nQ...")
    assert "the queens at (1,3) and (2,2) share a diagonal" in feedback.explanation
    assert feedback.picture.strokes == (Stroke(((1, 3), (2, 2)), bad=True),)


def test_the_path_of_a_word_is_drawn():
    feedback = explained("exist", "1 3\nBAA\nAAB\n", "false")
    assert feedback.explanation == "The word is there: (0,2) (0,1) (0,0)."
    assert feedback.picture.marks == (Mark((0, 2), "1"), Mark((0, 1), "2"), Mark((0, 0), "3"))


def test_islands_are_lettered():
    feedback = explained("numIslands", "2 3\n110\n001\n", "1")
    assert "(0,1) and (1,2) touch only at a corner" in feedback.explanation
    assert [mark.label for mark in feedback.picture.marks] == ["A", "A", "B"]


def test_a_bad_edge_is_drawn():
    feedback = explained("coloring", "4 2\n0 1\n1 3\n", "0 2 0 2")
    assert "edge 1-3 has color 2 at both ends" in feedback.explanation
    assert (feedback.picture.labels, feedback.picture.bad_edges) == (tuple("0202"), ((1, 3),))


def test_a_missing_subset_and_a_repeated_one_are_named():
    feedback = explained("combine", "3 2\n", "1 2\n2 1\n1 3")
    assert feedback.explanation == "The subset 2 3 is missing. The subset 1 2 comes more than once."
    assert feedback.zh.explanation == "缺少子集 2 3。子集 1 2 出现了不止一次。"


@pytest.mark.parametrize(
    ("exercise", "stdin", "output", "caption"),
    [("nRooks", "2\n", "Q.\n.Q", "缺少的棋盘"), ("exist", "1 1\na\na\n", "false", "a 的路径")],
)
def test_a_caption_is_translated(exercise, stdin, output, caption):
    assert translate(explained(exercise, stdin, output).picture.caption, "zh") == caption


def test_the_first_wrong_step_of_a_walk_is_marked():
    feedback = explained("gridWalk", "1 3\nABC\n0 1\n", "BC")
    assert "(0,2) is a dead end. The walk backs up to (0,1) and goes left" in feedback.explanation
    assert [mark.cell for mark in feedback.picture.marks if mark.bad] == [(0, 0)]


INPUTS = {
    "coloring": "2 1\n0 1\n",
    "combine": "3 2\n",
    "exist": "1 2\nab\nba\n",
    "gridWalk": "1 2\nAB\n0 0\n",
    "nRooks": "2\n",
    "numIslands": "1 1\n1\n",
    "permutations": "2\n",
    "solveNQueens": "4\n",
}


@pytest.mark.parametrize("exercise", INPUTS)
@pytest.mark.parametrize("output", ["", "-7", "01 ²\n--1 " + "9" * 5000, "\x1b[2J QQ\nQ\n.\n. ."])
def test_any_output_is_explained_in_printable_words(exercise, output):
    feedback = explained(exercise, INPUTS[exercise], output)
    assert not feedback.explanation.startswith("On this input")
    assert feedback.explanation.isprintable()
    assert len(feedback.explanation) < 400
