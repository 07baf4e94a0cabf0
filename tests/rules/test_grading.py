"""Rules from the file that states them to the result that a student reads."""

import json
from dataclasses import replace
from pathlib import Path

import pytest

import grader
from grader.authoring import export_kit
from grader.course.policy.assignment_reader import parse_assignment
from grader.errors import InputError
from grader.grading import Job, grade_job
from grader.judge import Settings
from grader.languages import Languages, load_languages
from grader.problem import Catalog
from grader.problem.statement import full_statement
from grader.report import result_page
from grader.report.text.plain import result_text
from grader.result import FeedbackLevel, Result, for_student, from_json, to_json
from grader.sandbox import choose_isolation
from grader.source import Source, pack
from tests.support.problems import judge, load, said, verify

EXAMPLES = Path(__file__).parents[2] / "examples" / "assignments"
DOUBLE = """\
function: {name: double, args: {n: int}, returns: int}
cases: [{args: [0], returns: 0}]
groups:
  - {name: small, points: 40, cases: [{args: [1], returns: 2}]}
  - {name: large, points: 60, cases: [{args: [9], returns: 18}]}
"""
RECURSIVE = "def double(n):\n    return n and 2 + double(n - 1)\n"
PLAIN = "def double(n):\n    return sum([n, n])\n"


def doubling(folder, rules, **files):
    return load(folder, {"problem.yaml": f"{DOUBLE}rules: {rules}\n", **files})


def broken(result):
    return [(each.rule, each.file, each.line) for each in result.violations]


@pytest.mark.exhaustive
def test_the_example_is_graded_as_its_page_says():
    folder = EXAMPLES / "power-set"
    problem = grader.load_problem(folder)
    right, wrong = (
        grader.grade(problem, folder / f"submissions/{n}.py") for n in ("right", "wrong")
    )
    assert (right.verdict, right.score, right.violations) == ("AC", 100, ())
    assert (wrong.verdict, wrong.score) == ("WA", 0)
    assert [(each.rule, each.line) for each in wrong.violations] == [
        ("itertools", 1),
        ("itertools", 6),
        ("recursion", 4),
    ]
    assert "- Use recursion." in full_statement(problem)


def test_a_penalty_is_a_share_of_what_the_cases_earned(tmp_path):
    problem = doubling(tmp_path, "{forbid: {sum: 10%, min: 15}, require: [abs], penalty: 0}")
    result = judge(tmp_path, problem, PLAIN)
    assert (result.verdict, result.score) == ("AC", 90)
    assert broken(result) == [("sum", "answer.py", 2), ("abs", "answer.py", 1)]
    result = judge(tmp_path, problem, "def double(n):\n    return min(sum([n, abs(n)]), 2)\n")
    assert (result.verdict, result.score) == ("WA", 30)
    assert [group.score for group in result.groups] == [0, 30, 0]
    assert from_json(Result, to_json(result, translatable=True)) == result
    for level in FeedbackLevel:
        shown = for_student(result, level)
        for text in (result_text(shown, "en"), result_page(shown, None, title="", level=level)):
            assert "Broken rule: min (15% off)" in text
            assert "See answer.py, line 2." in text


def test_the_samples_alone_do_not_accuse_of_missing_recursion(tmp_path):
    problem = doubling(tmp_path, "{require: recursion}")
    settings = Settings(choose_isolation(None), samples_only=True, explain=False)
    for text, verdict in ((RECURSIVE, "AC"), (PLAIN, "WA")):
        assert grade_job(Job(problem, Source("a.py", text.encode()), settings)).verdict == verdict


def test_every_file_of_a_project_counts_and_a_notebook_names_its_cell(tmp_path):
    problem = doubling(tmp_path, "{forbid: [sum], require: [iteration]}")
    settings = Settings(choose_isolation(None), explain=False)
    main = b"from lib.twice import twice\ndef double(n):\n    return twice(n)\n"
    helper = b"\ndef twice(n):\n    return n and sum([2, twice(n - 1)])\n"
    project = pack("hw", [Source("double.py", main), Source("lib/twice.py", helper)])
    result = grade_job(Job(problem, project, settings))
    assert broken(result) == [("sum", "lib/twice.py", 3), ("iteration", "lib/twice.py", 2)]

    cells = ["%pip install sum", "def oops(:", RECURSIVE]
    cells = [{"cell_type": "code", "metadata": {}, "source": cell} for cell in cells]
    notebook = json.dumps({"nbformat": 4, "nbformat_minor": 0, "metadata": {}, "cells": cells})
    (violation,) = grade_job(
        Job(problem, Source("a.ipynb", notebook.encode()), settings)
    ).violations
    assert violation.place == "a.ipynb, cell 3, line 1"


@pytest.mark.standard
def test_unit_tests_are_observed_like_any_cases(tmp_path):
    tests = "from double import double\ndef test_two():\n    assert double(2) == 4\n"
    spec = (
        "tests: [test_double.py]\nsubmit: [double.py]\nrules: {require: recursion, forbid: sum}\n"
    )
    problem = load(tmp_path, {"problem.yaml": spec, "test_double.py": tests})
    assert judge(tmp_path, problem, RECURSIVE).score == 100
    decoy = "def double(n):\n    return double(-n) if n < 0 else sum([n, n])\n"
    result = judge(tmp_path, problem, decoy)
    assert broken(result) == [("sum", "answer.py", 2), ("recursion", "answer.py", 1)]


@pytest.mark.exhaustive
def test_an_interactive_program_is_observed_with_its_interactor(tmp_path):
    folder = EXAMPLES / "guess"
    spec = f"exercises: [{{id: {json.dumps(str(folder))}, rules: {{require: recursion}}}}]"
    (problem,) = parse_assignment("a.yaml", spec.encode(), Catalog(), tmp_path).problems
    text = (folder / "reference/solution.py").read_text()
    for call, verdict in (("down(1)", "AC"), ("down(0)", "WA")):
        code = f"def down(n):\n    return n and down(n - 1)\n{call}\n{text}"
        assert judge(tmp_path, problem, code).verdict == verdict


@pytest.mark.standard
def test_what_cannot_be_checked_is_neither_a_pass_nor_a_zero(tmp_path):
    spec = 'cases: [{stdin: "2", stdout: "4"}]\nrules: {forbid: [qsort]}\n'
    problem = load(tmp_path, {"problem.yaml": spec})
    unknown = Languages((replace(load_languages().named("python"), dialect="plain"),))
    settings = Settings(choose_isolation(None), unknown, explain=False)
    result = grade_job(Job(problem, Source("a.py", b"print(4)"), settings))
    assert (result.verdict, result.score) == ("JE", None)
    assert "cannot be checked in Python" in result.message
    assert grade_job(Job(problem, Source("a.py", b"print(5)"), settings)).score == 0

    odd = '#define IS =\n#define AND ,\nint main() {\n int a IS 4 AND qsort IS 1;\n puts("4"); }\n'
    result = judge(tmp_path, problem, odd, "a.c")
    assert (result.verdict, result.score) == ("JE", None)
    assert result.message.startswith("a.c, line 4 cannot be parsed")


@pytest.mark.standard
def test_verify_holds_the_reference_to_the_rules_and_a_kit_keeps_them(tmp_path):
    rules = "[{forbid: [sum, imports], allow: math, penalty: 12.5}, {require: [Iterative]}]"
    problem = doubling(tmp_path, rules, **{"reference/a.py": RECURSIVE})
    assert any("breaks a rule: It must not use recursion" in each for each in said(verify(problem)))
    export_kit([problem], tmp_path / "kit")
    assert grader.load_problem(tmp_path / "kit" / "double").rules == problem.rules


def test_an_assignment_can_ask_for_one_exercise_in_two_ways(tmp_path):
    base = doubling(tmp_path, "{forbid: [sum]}")
    spec = """
    rules: {forbid: {sum: 50, eval: }}
    exercises:
      - {id: double, rules: {require: recursion}}
      - {id: double, as: double_stack, rules: {require: iteration}}
    """
    first, second = parse_assignment("a.yaml", spec.encode(), Catalog(), given=[base]).problems
    assert (first.id, second.id) == ("double", "double_stack")
    assert [(r.name, r.penalty) for r in first.rules] == [
        ("sum", 50),
        ("eval", None),
        ("recursion", None),
    ]
    assert len({base.digest, first.digest, second.digest}) == 3
    assert [judge(tmp_path, each, RECURSIVE).score for each in (first, second)] == [100, 0]


@pytest.mark.parametrize(
    ("rules", "said"),
    [
        ("{require: [recurison]}", r"problem.yaml:6: .*did you mean 'recursion'"),
        ("{forbid: [lopos]}", "did you mean 'loops'"),
        ("{forbid: [nested functions]}", "neither a name nor a construct; the constructs are"),
        ("{forbids: [sum]}", "did you mean 'forbid'"),
        ("[sorted]", "should be like"),
        ("{require: [recursion, iteration]}", "both required and forbidden"),
        ("{forbid: [sum], penalty: 0.5}", "write 50"),
        ("{forbid: [sum], penalty: 101}", "100"),
        ("{forbid: [sum], function: duoble}", "did you mean 'double'"),
    ],
)
def test_a_mistake_in_the_rules_is_named(tmp_path, rules, said):
    with pytest.raises(InputError, match=said):
        doubling(tmp_path, rules)


def test_a_name_that_is_near_a_construct_stays_a_name(tmp_path):
    names = (
        "globals(), format, fork, floor, iter, import_module, Iterator, 'std::sort', <map>, .sort"
    )
    problem = doubling(tmp_path, f"{{forbid: [{names}]}}")
    assert {rule.construct for rule in problem.rules} == {None}
