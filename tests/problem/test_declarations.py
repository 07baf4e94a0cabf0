"""Functions, classes, inputs, constraints and typed cases in problem.yaml."""

from dataclasses import replace

import pytest

from grader import InputError
from grader.locale import translate
from grader.problem import Catalog
from grader.problem.statement import full_statement
from tests.support import write_tree
from tests.support.problems import load

TEN_LINES = """\
title: Combination sum
reference: solution.py
function:
  name: combinationSum
  args: {candidates: "list[int]", target: int}
  returns: list[list[int]]
constraints:
  - 1 <= len(candidates) <= 8
  - 2 <= candidates[i] <= 40
  - distinct(candidates)
  - 1 <= target <= 40
checker: {any_order: 2}
"""
LRU = """\
class:
  name: LRUCache
  init: {capacity: int}
  methods:
    get: {args: {key: int}, returns: int}
    put: {args: {key: int, value: int}}
constraints: [1 <= capacity <= 50, 0 <= key <= 100, 0 <= value <= 1000]
"""
THREE = """\
reference: solution.py
constraints: [0 <= n <= 9]
checker: {tolerance: 0.5}
functions:
  - {name: f, args: {n: int}, returns: "list[int]", checker: {any_order: 1}}
  - {name: g, args: {s: str}, returns: int, constraints: [len(s) <= 3]}
  - {name: h, args: {n: int, k: int}, returns: int, constraints: [0 <= k <= n]}
"""
F = "reference: solution.py\nfunction: {name: f, args: {m: int, n: int}, returns: int}\n"


def loaded(folder, text):
    return load(folder, {"problem.yaml": text, "solution.py": "pass\n"})


def constraints(problem):
    return [[c.text for c in f.constraints] for f in problem.declared.functions]


def test_ten_lines_are_a_whole_problem(tmp_path):
    problem = loaded(tmp_path, TEN_LINES)
    assert problem.signature.layout is None
    assert problem.checker.any_order == 2
    assert [(g.name, g.points, [c.auto for c in g.cases]) for g in problem.groups] == [
        ("samples", 0, ["combinationSum"]),
        ("hidden", 100, ["combinationSum"]),
    ]
    assert "problem.yaml:10" in problem.signature.functions[0].constraints[2].place


def test_a_lone_file_with_no_cases_is_found_and_gets_the_secret_seed(tmp_path):
    write_tree(tmp_path, {"sums.yaml": TEN_LINES, "solution.py": "pass\n"})
    assert Catalog([tmp_path], "secret").load("sums").seed == "secret"


def test_three_ways_to_write_a_case(tmp_path):
    problem = loaded(
        tmp_path,
        TEN_LINES
        + """cases:
  - {args: [[2, 3, 6, 7], 7], returns: [[2, 2, 3], [7]]}
  - {args: {target: 1, candidates: [2]}}
  - {call: "combinationSum((2, 3), 5)", returns: "[[2, 3]]"}
""",
    )
    assert [(c.stdin, c.stdout) for c in problem.samples[0].cases] == [
        (b"combinationSum([2, 3, 6, 7], 7)\n", b"[[2, 2, 3], [7]]\n"),
        (b"combinationSum([2], 1)\n", None),
        (b"combinationSum([2, 3], 5)\n", b"[[2, 3]]\n"),
    ]
    assert [group.points for group in problem.groups] == [0, 100]


@pytest.mark.parametrize(
    ("type", "typed", "written"),
    [
        ("str | None", "null", "null"),
        ("str | None", '"null"', '"null"'),
        ("str", "010", '"010"'),
        ("int", "010", "10"),
        ("str", '""', '""'),
        ("str", "true", '"true"'),
        ("bool", "true", "true"),
        ("int | str", "5", "5"),
        ("int | str", '"5"', '"5"'),
        ("float", "2", "2.0"),
        ("TreeNode", "[1, null, 2]", "[1, null, 2]"),
        ("dict[int, str]", "{1: a b}", '{1: "a b"}'),
        ("tuple[int, char]", "[1, 1]", '(1, "1")'),
        ("list[list[int]]", "[[]]", "[[]]"),
    ],
)
def test_a_scalar_means_what_its_type_and_quotes_say(tmp_path, type, typed, written):
    function = f"function: {{name: f, args: {{x: '{type}'}}, returns: '{type}'}}\n"
    (case,) = loaded(tmp_path, f"{function}cases: [{{args: [{typed}], returns: {typed}}}]").cases
    assert (case.stdin.decode(), case.stdout.decode()) == (f"f({written})\n", f"{written}\n")


def test_a_class(tmp_path):
    cases = "cases: [{calls: [[LRUCache, 2], [put, 1, 5], [get, 1]], returns: [null, null, 5]}]"
    problem = loaded(tmp_path, LRU + cases)
    assert [len(own) for own in constraints(problem)] == [3, 0, 0]
    assert problem.cases[0].stdin == b"LRUCache(2)\nput(1, 5)\nget(1)\n"
    assert problem.cases[0].stdout == b"[null, null, 5]\n"


def test_several_functions_have_their_own_groups_constraints_and_checkers(tmp_path):
    problem = loaded(tmp_path, THREE)
    assert [(g.name, g.points) for g in problem.groups[1:]] == [
        ("f", 33.33),
        ("g", 33.34),
        ("h", 33.33),
    ]
    assert constraints(problem) == [
        ["0 <= n <= 9"],
        ["len(s) <= 3"],
        ["0 <= n <= 9", "0 <= k <= n"],
    ]
    checkers = [problem.checker_for(stdin) for stdin in (b"f(1)\n", b'g("")\n')]
    assert [(c.any_order, c.absolute_tolerance) for c in checkers] == [(1, 0.5), (0, 0.5)]


@pytest.mark.parametrize(
    ("written", "read"),
    [
        ("[max(m, n) <= 5, m in (1, 2, 3)]", ["max(m, n) <= 5", "m in (1, 2, 3)"]),
        ("[-10**4 <= m <= 10**4]", ["-10**4 <= m <= 10**4"]),
        ("\n  - -10**4 <= m\n  - 1 ≤ n ≤ 3", ["-10**4 <= m", "1 <= n <= 3"]),
        ("\n  - 1 <= m, n <= 10**2", ["1 <= m <= 10**2", "1 <= n <= 10**2"]),
        ("\n  - 0 <= m, n < m + 1", ["0 <= m < m + 1", "0 <= n < m + 1"]),
        ("m < n", ["m < n"]),
    ],
)
def test_constraints_as_people_write_them(tmp_path, written, read):
    assert constraints(loaded(tmp_path, f"{F}constraints: {written}\n")) == [read]


@pytest.mark.parametrize(
    ("input", "args", "text"),
    [
        ('[n, "x[n]:float"]', [2, [1.5, -2.0]], "2\n1.5 -2.0\n"),
        ("[a b c]", [1, 2, 3], "1 2 3\n"),
        ("[a, b]", [1, 2], "1\n2\n"),
        ("[a: long, op:char b]", [2**40, "+", 1], "1099511627776\n+ 1\n"),
        ('[n, "w[n]:str"]', [2, ["a", "bc"]], "2\na bc\n"),
        ("[s:line, t:line, n]", ["", " a  b ", 3], "\n a  b \n3\n"),
        ('[n, "x[n]", s:line]', [0, [], "a b"], "0\n\na b\n"),
        ('[n, "s[n]:line", k]', [2, ["", "a b"], 1], "2\n\na b\n1\n"),
        ('[n, "s[n]:line", t:line]', [0, [], ""], "0\n\n"),
        ("[n name:line]", [7, "Ada L"], "7 Ada L\n"),
        ('[m n, "g[m][n]:char"]', [2, 2, [["a", "b"], ["c", "d"]]], "2 2\nab\ncd\n"),
    ],
)
def test_a_programs_input_has_one_entry_a_line(tmp_path, input, args, text):
    problem = loaded(tmp_path, f"reference: solution.py\ninput: {input}\n")
    layout = problem.program_input.layout
    assert problem.signature is None
    assert (layout.write(args), layout.read(text)) == (text, args)


@pytest.mark.parametrize(
    ("more", "has_layout"),
    [
        ("cases: [{stdin: 1 2}]", True),
        ("cases: [{stdin: 1 2}]\nconstraints: [m < n]", True),
        ("generator: solution.py\ncases: [{generate: 1}]", True),
        ("generator: solution.py\ncases: [{generate: 1}]\nconstraints: [m < n]", False),
        ("cases: [{args: [1, 2]}]", False),
        ("cases: [{args: [1, 2]}]\ninput: [m, n]", True),
    ],
)
def test_which_problems_take_whole_programs_too(tmp_path, more, has_layout):
    assert (loaded(tmp_path, F + more).signature.layout is not None) == has_layout


def test_starters_scoring_and_a_noun_for_each_locale(tmp_path):
    more = """starters: solution.py
checker: {noun: {en: board, zh: 棋盘}}
groups: [{name: a, points: 5, scoring: each, cases: [auto, {args: [1, 2]}]}]"""
    problem = loaded(tmp_path, F + more)
    assert [source.name for source in problem.starters] == ["solution.py"]
    assert (problem.checker.noun, translate(problem.checker.noun, "zh")) == ("board", "棋盘")
    assert [(g.name, g.scores_each, len(g.cases)) for g in problem.groups] == [
        ("samples", False, 1),
        ("a", True, 2),
    ]


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        (F + "constraints: [-9 <= x[i] <= 9]", 3, "put quotes around what has brackets"),
        ("function:\n  args: {x: list[int]}", 2, "put quotes around what has brackets"),
        (F + 'constraints:\n  - "a" <= m', 4, "needs quotes around all of it"),
        (F + "constraints:\n  - m < 2\n  - n <= 10^4", 5, "10**4"),
        (F + "constraints:\n  - m.length < 2", 4, "len(m)"),
        (F + "constraints:\n  - m is sorted first", 4, "not a Python expression"),
        (F + "constraints:\n  - m < 2, n < m, n > 0", 4, "not one condition"),
        (F + "cases:\n  - {args: [1]}", 4, "takes 2 arguments, not 1"),
        (F + "cases:\n  - {args: {m: 1, k: 2}}", 4, "'k' is not an argument"),
        (F + "cases:\n  - args: [1, 2]\n    returns: [3]", 5, "a list in place of an integer"),
        (F + "cases:\n  - {args: [1, 2], call: 'f(1, 2)'}", 4, "only one of args and call"),
        (THREE + "cases:\n  - {args: [1]}", 9, "needs a `function`"),
        (LRU + "cases:\n  - {calls: [[get, 1]], returns: [1]}", 9, "the first call"),
        (LRU + "cases:\n  - {calls: [[LRUCache, 1]], returns: []}", 9, "one result for each"),
        (LRU + "checker: lines", 8, "use `any_order`"),
        (LRU, 1, "only with a `reference`"),
        ("function:\n  name: f\n  args:\n    x: lst[int]\n  returns: int", 4, "mean 'list'"),
        ("function:\n  name: f\n  args: {x: int}\n  changes: x", 4, "cannot change an integer"),
        ("function:\n  name: f\n  args: {x: int}", 1, "returns: is required"),
        ("title: a\ninput: [x:real]", 2, "int, long, float, char, str, line or text"),
        ("title: a\nconstraints: [n < 3]", 2, "need an `input`"),
        ("title: a\ncases: auto", 2, "can be derived only"),
    ],
)
def test_an_error_names_the_line_and_the_cause(tmp_path, text, line, cause):
    with pytest.raises(InputError) as caught:
        loaded(tmp_path, text + "\n")
    assert f"problem.yaml:{line}:" in str(caught.value)
    assert cause in str(caught.value)


def test_the_statement_lists_the_constraints_once(tmp_path):
    problem = loaded(tmp_path, F + "statement: Add them.\nconstraints: [0 <= m < n]")
    assert full_statement(problem) == "Add them.\n\n## Constraints\n\n- `0 <= m < n`\n"
    assert "## 数据范围\n\n- `0 <= m < n`" in full_statement(problem, "zh")
    again = replace(problem, statement={"en": full_statement(problem)})
    assert full_statement(again) == full_statement(problem)
    own = replace(problem, statement={"en": "## Constraints\n\n- It can be done.\n\n## Hint\n"})
    assert "- It can be done.\n- `0 <= m < n`\n\n## Hint" in full_statement(own)
