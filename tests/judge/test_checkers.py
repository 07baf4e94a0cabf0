import itertools

import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader.judge.checkers import compare
from grader.problem import Checker, CheckerKind

TOKENS = Checker()
EXACT = Checker(CheckerKind.EXACT)
LINES = Checker(CheckerKind.LINES)
SUBSETS = Checker(CheckerKind.LINES, any_order_in_line=True, noun="subset")
BOARDS = Checker(CheckerKind.BLOCKS, noun="board", form="[.Q]+")
CLOSE = Checker(absolute_tolerance=1e-3, relative_tolerance=1e-3)

FIRST, SECOND = ".Q..\n...Q\nQ...\n..Q.\n", "..Q.\nQ...\n...Q\n.Q..\n"
BOTH = f"{FIRST}\n{SECOND}"


def message(checker, expected, got, hidden=False):
    mismatch = compare(checker, expected.encode(), got.encode(), hidden=hidden)
    return mismatch and mismatch.message


@pytest.mark.parametrize(
    ("checker", "expected", "got"),
    [
        (TOKENS, "1 2\n3\n", "1\t2 3"),
        (TOKENS, "", "\n \n"),
        (Checker(ignore_case=True), "true\n", "TRUE\r\n"),
        (EXACT, "a b\nc\n", "a b\r\nc"),
        (LINES, "1 2\n2 1\n", "\n2  1 \r\n\n1\t2"),
        (LINES, "", "\n"),
        (SUBSETS, "1 2\n2 10\n", "10 2\n2 1\n"),
        (BOARDS, BOTH, SECOND + FIRST),
        (BOARDS, BOTH, BOTH.replace("\n", " \r\n\r\n")),
        (BOARDS, "a\n\nb\nc\n", "b\nc\n\n\na"),
        (CLOSE, "0.5 1000000 word\n", "5.005e-1 1000900 word"),
    ],
)
def test_accepted(checker, expected, got):
    assert message(checker, expected, got) is None


@pytest.mark.parametrize(
    ("checker", "expected", "got", "words"),
    [
        (TOKENS, "true\n", "false\n", "expected true, got false"),
        (TOKENS, "1\n", "01\n", "expected 1, got 01"),
        (TOKENS, "yes\n", "YES\n", "expected yes, got YES"),
        (TOKENS, "1 2 3\n", "1 5 3\n", "value 2 of 3: expected 2, got 5"),
        (TOKENS, "4\n", "", "nothing was printed: expected 4"),
        (TOKENS, "4 5\n", "4", "the output ends early: expected 5"),
        (TOKENS, "4\n", "4 4 4", "the output goes on after the answer: expected the end, got 4"),
        (TOKENS, "4\n", "\x1b[2J", "expected 4, got \\x1b[2J"),
        (CLOSE, "0.5\n", "0.51", "expected 0.5, got 0.51"),
        (CLOSE, "0.5\n", "nan", "expected 0.5, got nan"),
        (CLOSE, "0.5\n", "1e999", "expected 0.5, got 1e999"),
        (EXACT, "a b\n", "a b \n", "line 1 differs only in its spaces"),
        (EXACT, "a\nb\n", "a\nc\n", "line 2 differs: expected 'b', got 'c'"),
        (EXACT, "a\nb\n", "a\n", "the output ends early: line 2 should be 'b'"),
        (EXACT, "a\n", "a\nb\nc\n", "the output goes on after line 1, where it should end"),
        (LINES, "1 2\n2 1\n", "2 1\n", "1 of 2 lines is missing, such as 1 2"),
        (LINES, "1 2\n2 1\n", "2 1\n1 2\n2 1\n", "this line is printed twice: 2 1"),
        (LINES, "1 2\n2 1\n", "", "nothing was printed: expected 2 lines, such as 1 2"),
        (LINES, "", "0\n", "1 line should not be there; this one is wrong: 0"),
        (SUBSETS, "1 2\n", "1 2\n2 1\n", "this subset is printed twice: 1 2"),
        (BOARDS, BOTH, SECOND, "1 of 2 boards is missing, such as .Q.. / ...Q / Q... / ..Q."),
    ],
)
def test_the_message_says_what_differs(checker, expected, got, words):
    assert message(checker, expected, got) == words


@pytest.mark.parametrize(
    ("checker", "expected", "got"),
    [
        (LINES, "1 2\n2 1\n", "1 2 2 1\n"),
        (LINES, "1\n", "01\n"),
        (BOARDS, BOTH, "".join(sorted(BOTH.splitlines(keepends=True)))),
        (BOARDS, BOTH, BOTH + "Q...\n"),
        (BOARDS, "", FIRST),
    ],
)
def test_the_right_values_in_the_wrong_shape_are_rejected(checker, expected, got):
    assert message(checker, expected, got)


@pytest.mark.parametrize("checker", [TOKENS, EXACT, LINES, BOARDS])
@pytest.mark.parametrize("echo", ["SECRET\n", "0110101101011\n", "17 SECRET\n", "17\nSECRET\n"])
def test_a_hidden_case_quotes_only_what_has_the_form_of_an_answer(checker, echo):
    words = message(checker, "17\n", echo, hidden=True)
    assert "SECRET" not in words
    assert "01101" not in words


def test_a_hidden_case_quotes_a_wrong_answer_in_the_message_only():
    mismatch = compare(TOKENS, b"17\n", b"16\n", hidden=True)
    assert (mismatch.summary, mismatch.message) == ("the answer is wrong", "expected 17, got 16")


def test_a_flood_of_lines_is_not_counted_to_its_end():
    flood = "".join(f"{number}\n" for number in range(200_000))
    assert message(LINES, "1\n", flood).startswith("far too much is printed: expected 1 line")


@given(st.data())
def test_lines_are_compared_as_a_multiset(data):
    pool = [" ".join(map(str, row)) for row in itertools.permutations((1, 2, 10))]
    expected, got = (data.draw(st.lists(st.sampled_from(pool), max_size=4)) for _ in range(2))
    ending = data.draw(st.sampled_from(["\n", " \n", "\r\n", "\n\n"]))
    same = message(LINES, "\n".join(expected), ending.join(got)) is None
    assert same == (sorted(expected) == sorted(got))


@pytest.mark.parametrize("between", ["", "\n"])
@pytest.mark.parametrize("end", ["\n", " \r\n"])
def test_boards_are_counted_where_none_is_expected(between, end):
    got = between.join(["Q..\n..Q\n.Q.\n", ".Q.\nQ..\n..Q\n", "..Q\nQ..\n.Q.\n"]).replace("\n", end)
    words = "3 boards should not be there; this one is wrong: Q.. / ..Q / .Q."
    assert message(BOARDS, "", got) == words
    assert message(BOARDS, "", between) is None
