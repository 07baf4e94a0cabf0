"""A function's result is compared as a value, however its problem is written."""

import json

import pytest

from grader import JudgeError
from grader.judge import Settings, Toolbox
from grader.locale import translate
from grader.result import Verdict
from grader.sandbox import choose_isolation
from tests.support.problems import judge, load

ROWS, BOARDS = "list[list[int]]", "list[list[str]]"
QUEENS = [[".Q..", "...Q", "Q...", "..Q."], ["..Q.", "Q...", "...Q", ".Q.."]]


def toolbox(folder, text, **files):
    problem = load(folder, {"problem.yaml": text} | {f"{k}.py": v for k, v in files.items()})
    return Toolbox(problem, Settings(choose_isolation(None)))


def check(tools, result, *, hidden=False):
    """The first case, as if a function had returned `result`."""
    problem = tools.problem
    signature, case = problem.signature, problem.cases[0]
    value = json.dumps(result).encode() if signature.layout else None
    got = signature.write_answer(result)
    return tools.check(problem.checker, case.stdin, case.stdout, got, hidden=hidden, value=value)


def as_text(returns, stdout, kind="tokens"):
    return (
        f"function: {{name: f, args: {{n: int}}, returns: '{returns}'}}\nchecker: {kind}\n"
        f"cases: [{{stdin: '1', stdout: {json.dumps(stdout)}}}]\n"
    )


def typed(returns, value, checker="{}"):
    return (
        f"function: {{name: f, args: {{n: int}}, returns: '{returns}'}}\nchecker: {checker}\n"
        f"cases: [{{args: [1], returns: {json.dumps(value)}}}]\n"
    )


@pytest.mark.parametrize("kind", ["tokens", "exact", "lines", "blocks", "answers"])
@pytest.mark.parametrize(
    ("returns", "stdout", "right", "wrongs"),
    [
        (ROWS, "1 2\n3 4\n5\n", [[1, 2], [3, 4], [5]], [[[1, 2, 3, 4, 5]]]),
        (ROWS, "\n1\n2\n1 2\n", [[], [1], [2], [1, 2]], [[[1], [2], [1, 2]]]),
        (ROWS, "\n1\n", [[], [1]], [[[1]], [[], [], [], [1]]]),
        (ROWS, "1\n", [[1]], [[[], [1]], [[1], []]]),
        (ROWS, "", [], [[[]]]),
        ("list[str]", "a b\nc\n", ["a b", "c"], [["a", "b", "c"], ["a b", "c", ""]]),
        (
            BOARDS,
            "\n\n".join(map("\n".join, QUEENS)) + "\n",
            QUEENS,
            [[[row] for board in QUEENS for row in board], [QUEENS[0] + QUEENS[1]]],
        ),
    ],
)
def test_the_expected_text_shows_the_structure(tmp_path, kind, returns, stdout, right, wrongs):
    tools = toolbox(tmp_path, as_text(returns, stdout, kind))
    assert check(tools, right) is None
    assert all(check(tools, wrong) for wrong in wrongs)


@pytest.mark.parametrize(
    ("returns", "stdout", "right"),
    [
        (ROWS, "1 2 3 4", [[1, 2], [3, 4]]),
        (ROWS, "1\n2\n3\n4\n", [[1, 2], [3, 4]]),
        (ROWS, "1 2 \r\n3 4 \r\n\r\n", [[1, 2], [3, 4]]),
        (ROWS, "1 2\n\n3 4\n\n", [[1, 2], [3, 4]]),
        (ROWS, "1 2\n1\n\n", [[1, 2], [1], []]),
        (ROWS, "[]\n1\n", [[], [1]]),
        (ROWS, "\n", []),
        (ROWS, "\n", [[]]),
        ("list[str]", "a b c\n", ["a", "b", "c"]),
        ("list[str]", "a\nb\nc\nd\n", ["a\nb", "c\nd"]),
        (BOARDS, "a\nb\n\n\nc\nd\n\n", [["a", "b"], ["c", "d"]]),
        (BOARDS, "a\nb\nc\nd\n", [["a", "b"], ["c", "d"]]),
    ],
)
def test_loosely_written_text_does_not_fail_a_right_function(tmp_path, returns, stdout, right):
    assert check(toolbox(tmp_path, as_text(returns, stdout)), right) is None


def test_a_reference_function_settles_what_the_text_does_not_show(tmp_path):
    text = as_text(ROWS, "1 2 3") + "reference: f.py\n"
    with toolbox(tmp_path, text, f="def f(n):\n    return [[1, 2], [3], []]\n") as tools:
        assert check(tools, [[1, 2], [3], []]) is None
        assert check(tools, [[1, 2, 3]]).message == "at [0]: expected [1, 2], got [1, 2, 3]"
        assert check(tools, [[1, 2], [3]]) is not None


def test_a_custom_checker_is_shown_an_empty_list_that_is_not_expected(tmp_path):
    program = "import sys\nsys.exit(43 if '[]' in sys.stdin.read() else 42)\n"
    with toolbox(tmp_path, as_text(ROWS, "1\n", "{program: c.py}"), c=program) as tools:
        assert (check(tools, [[1]]), bool(check(tools, [[], [1]]))) == (None, True)


@pytest.mark.parametrize(
    ("returns", "checker", "expected", "got", "message"),
    [
        (ROWS, "{}", [[1, 2], [3]], [[1, 2], [4]], "at [1][0]: expected 3, got 4"),
        ("list[int] | None", "{}", [], None, "expected [], got null"),
        (ROWS, "{any_order: 2}", [[], [1]], [[1]], "1 of 2 items is missing, such as []"),
        (
            ROWS,
            "{any_order: 1, noun: subset}",
            [[], [1]],
            [[1], [], []],
            "there is a repeated subset, such as []",
        ),
        ("list[TreeNode]", "{any_order: 2}", [[1, 2]], [[2, 1]], "this one is wrong: [2, 1]"),
    ],
)
def test_a_message_says_what_differs(tmp_path, returns, checker, expected, got, message):
    found = check(toolbox(tmp_path, typed(returns, expected, checker)), got)
    assert found.message.endswith(message)
    assert translate(found.message, "zh") != found.message


@pytest.mark.parametrize("checker", ["{}", "{any_order: 1}"])
@pytest.mark.parametrize(
    ("returns", "expected", "echo"),
    [
        ("list[int]", [1], [777] * 500),
        (ROWS, [[1]], [[777] * 20]),
        ("list[str]", ["a"], ["secret 777 777"]),
        ("list[str]", ["777 " * 500], ["a"]),
        ("dict[str, int]", {}, {"secret 777 777": 1}),
    ],
)
def test_a_hidden_case_quotes_one_answer_at_most(tmp_path, checker, returns, expected, echo):
    found = check(toolbox(tmp_path, typed(returns, expected, checker)), echo, hidden=True)
    assert found.message.count("777") <= 1
    assert "777" not in found.summary


def test_any_order_holds_for_a_programs_text_too(tmp_path):
    tools = toolbox(tmp_path, as_text(ROWS, "1 2\n3\n", "{any_order: 2}"))
    checker = tools.problem.checker
    verdicts = [
        tools.check(checker, b"1", b"1 2\n3\n", got, hidden=False) is None
        for got in (b"3\n2 1", b"3 2 1\n", b"three\n")
    ]
    assert verdicts == [True, False, False]


def test_accepts_gets_python_values_and_its_crash_is_the_judges(tmp_path):
    text = (
        "function: {name: f, args: {root: TreeNode}, returns: 'tuple[int, str]'}\n"
        "checker: {accepts: check.py}\ncases: [{args: [[1, null, 2]], returns: [2, a]}]\n"
    )
    accepts = (
        "def accepts(root, result, expected):\n"
        "    assert expected == (2, 'a') and 1 / result[0]\n"
        "    return result[0] in (root.val, root.right.val) or f'{result[0]} is not in the tree'\n"
    )
    with toolbox(tmp_path, text, check=accepts) as tools:
        assert check(tools, (1, "b")) is None
        assert check(tools, (7, "b")).message == "7 is not in the tree"
        assert "7" not in check(tools, (7, "b"), hidden=True).message
        with pytest.raises(JudgeError, match=r"check\.py failed.*ZeroDivisionError"):
            check(tools, (0, "b"))


def test_functions_are_scored_apart_and_a_group_may_score_by_case(tmp_path):
    text = """\
functions:
  - {name: f, args: {n: int}, returns: int}
  - {name: g, args: {n: int}, returns: int}
groups:
  - {name: both, points: 10, cases: [{call: g(1), returns: 2}, {call: f(1), returns: 1}]}
  - name: g
    points: 90
    scoring: each
    cases: [{args: [1], returns: 2}, {args: [2], returns: 2}, {args: [3], returns: 3}]
"""
    problem = load(tmp_path, {"problem.yaml": text})
    result = judge(tmp_path, problem, "def f(n):\n    return n\ndef g(n):\n    return n\n")
    assert [group.score for group in result.groups] == [5, 60]
    assert result.verdict is Verdict.WA
