import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader.report.view.difference import Fault, Line, as_lines, mark_differences, shorten
from grader.text import excerpt


def marked(expected, got):
    return tuple(
        [number for number, line in enumerate(side) if line.fault]
        for side in mark_differences(expected, got)
    )


@pytest.mark.parametrize(
    ("expected", "got", "missing", "wrong"),
    [
        pytest.param("1 2\n2 1\n", "2 1\n", [0], [], id="lines in another order"),
        pytest.param("1 2\n1 3\n2 3\n", "3 2\n2 1\n", [1], [], id="numbers in another order"),
        pytest.param("1 2\n2 1\n", "1 2\n1 2\n", [1], [1], id="order that tells lines apart"),
        pytest.param("1\n2\n", "2\n1\n2\n", [], [2], id="a repeat"),
        pytest.param("true\n", "True\nTrue\n", [], [1], id="letter case"),
        pytest.param("1 2\n3 4\n", "1\t2 \r\n\r\n3 5", [1], [2], id="white space"),
        pytest.param("1\n0\n1\n", "1\n1\n1\n", [1], [1], id="the place of a wrong value"),
        pytest.param("1\n2\n3\n", "2\n1\n3\n", [0, 1], [0, 1], id="only the order is wrong"),
        pytest.param("Q.\n.Q\n\n.Q\nQ.\n", ".Q\nQ.\n", [0, 1], [], id="a missing block"),
        pytest.param("Q.\n.Q\n\n.Q\nQ.\n", ".Q\nQ.\nQ.\nQ.\n", [0, 1], [2, 3], id="no blanks"),
        pytest.param("", "1\n", [], [0], id="nothing expected"),
        pytest.param("1\n", "", [], [], id="nothing printed"),
    ],
)
def test_only_what_is_wrong_is_marked(expected, got, missing, wrong):
    assert marked(expected, got) == (missing, wrong)


def test_each_mark_says_what_is_the_matter():
    expected, got = mark_differences("1\n2\n", "2\n2\n3\n")
    assert [line.fault for line in expected] == ["missing", None]
    assert [line.fault for line in got] == ["extra", None, "wrong"]


def test_an_answer_in_the_part_that_was_cut_off_is_not_called_missing():
    lines = [b"%d 0\n" % n for n in range(2000)]
    assert marked(excerpt(b"".join(lines)), excerpt(b"".join(reversed(lines)))) == ([], [])
    assert marked("1 0\n2 0\n", "2 0\n1…") == ([], [])
    assert marked("1 0\n1999 0\n", excerpt(b"".join(lines)))[0] == []


def test_the_lines_left_out_of_a_cut_text_are_not_given_an_exact_count():
    assert shorten(as_lines("1\n" * 50), 10)[-1].omission == "(40 more lines)"
    assert shorten(as_lines(excerpt(b"1\n" * 50, 41)), 10)[-1].omission == "(11+ more lines)"


def test_a_long_line_is_marked_from_where_it_goes_wrong():
    _, [line] = mark_differences("USNPLMWK\n", "USNPLWMK\n")
    assert line.text[line.agrees_for :] == "WMK"


@given(st.lists(st.booleans(), max_size=80))
def test_shortening_counts_what_it_leaves_out_and_keeps_the_first_difference(marks):
    lines = [Line(str(n), Fault.WRONG if mark else None) for n, mark in enumerate(marks)]
    short = shorten(lines, 10)
    assert sum(line.skipped or 1 for line in short) == len(lines)
    assert len(short) <= 12
    if any(marks):
        assert lines[marks.index(True)] in short
