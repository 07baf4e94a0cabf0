"""pytest and unittest files as a problem's cases."""

import json
import socket
from dataclasses import asdict

import pytest

import grader
from grader.authoring import Status, export_kit
from grader.errors import InputError
from grader.result import FeedbackLevel, for_student
from tests.support import ROOT, run_grader, write_tree
from tests.support.problems import said, verify

pytestmark = pytest.mark.standard

LEAP = ROOT / "examples" / "assignments" / "leap"
SPEC = "tests: calc_test.py\nsubmit: calc.py\nlimits: {time: 0.2, memory: 96, output: 1}\n"
CALC = "def double(n):\n    return 2 * n\n\n\ndef half(n):\n    return n // 2\n"
BY_NUMBER = """\
import pytest
from calc import double

@pytest.mark.parametrize("n", range({count}))
def test_double(n):
    assert double(n) == 2 * n
"""
EVERY_FEATURE = {
    "problem.yaml": "tests: tests\nsubmit: calc.py\nprovide: base.txt\n",
    "base.txt": "2",
    "tests/conftest.py": """\
import pytest
from calc import half

@pytest.fixture(scope="session")
def calls():
    return []

@pytest.fixture(params=[4, 6])
def even(request):
    return request.param, half(request.param)
""",
    "tests/test_plain.py": """\
import sys
from unittest import mock

import pytest
import calc
from calc import double, half

@pytest.mark.task(number=1)
def test_fixtures(capsys, tmp_path, calls):
    print(double(int(open("base.txt").read())))
    (tmp_path / "out").write_text(capsys.readouterr().out)
    calls.append((tmp_path / "out").read_text())

def test_shares_a_session_fixture(calls):
    assert calls == ["4\\n"]

def test_even(even):
    assert double(even[1]) == even[0]

class TestFunctions:
    @pytest.mark.parametrize("function", [double, half])
    def test_exists(self, function):
        assert function is not None

    def test_mock(self):
        with mock.patch("calc.double", return_value=1):
            assert calc.double(5) == 1

@pytest.mark.skipif(sys.version_info > (3,), reason="old")
def test_skipped(): ...

@pytest.mark.xfail
def test_known_to_fail():
    assert double("a") == 0
""",
    "tests/test_unit.py": """\
import unittest
from calc import *

class Halving(unittest.TestCase):
    def test_parts(self):
        for n in (2, 8, 10):
            with self.subTest(n=n):
                self.assertEqual(2 * half(n), n)

    def test_refuses(self):
        with self.assertRaises(Exception):
            half(None)

    @unittest.skip("later")
    def test_later(self): ...
""",
}
FEATURE_TESTS = [
    *("test_fixtures", "test_shares_a_session_fixture", "test_even[4]", "test_even[6]"),
    *("test_exists[double]", "test_exists[half]", "test_mock", "test_parts", "test_refuses"),
]


def problem_of(folder, files):
    return grader.load_problem(write_tree(folder / "calc", files))


def judge(folder, problem, files):
    """One text is a lone file of another name than the tests import."""
    if isinstance(files, str):
        return grader.grade(problem, write_tree(folder, {"answer.py": files}) / "answer.py")
    return grader.grade(problem, write_tree(folder / "work", files))


def verdicts(result):
    assert result.cases, result.message
    return " ".join(case.verdict for case in result.cases)


@pytest.fixture(scope="module")
def features(tmp_path_factory):
    """With no reference."""
    return problem_of(tmp_path_factory.mktemp("features"), EVERY_FEATURE)


def test_the_example_shows_visible_failures_and_nothing_of_hidden_tests():
    assert grader.grade(LEAP, LEAP / "submissions" / "right.py").score == 100
    result = grader.grade(LEAP, LEAP / "submissions" / "wrong.py")
    assert (result.verdict, result.score, result.style) == ("WA", 60, "tests")
    assert verdicts(result) == "AC AC WA AC RE AC AC WA WA"
    assert "where True = is_leap(1900)" in result.cases[2].transcript.got
    assert "wrong.py:9 days_in_month\n    return DAYS[" in result.cases[4].transcript.got
    assert result.cases[4].message == "raised IndexError at line 9"
    assert result.feedback is None
    hidden = json.dumps([asdict(case) for case in result.cases[5:]])
    assert not any(secret in hidden for secret in ("1700", "2100", "is_leap"))
    assert "century" not in repr(for_student(result, FeedbackLevel.SAMPLES))
    assert "test_" not in repr(for_student(result, FeedbackLevel.NONE))


def test_suites_run_as_they_are_and_are_listed_without_a_reference(tmp_path, features):
    result = judge(tmp_path, features, CALC)
    assert [case.name for case in result.cases] == FEATURE_TESTS
    assert (result.verdict, result.score) == ("AC", 100)


def test_a_missing_name_costs_only_the_tests_that_use_it(tmp_path, features):
    result = judge(tmp_path, features, "def double(n):\n    return 2 * n\n")
    assert verdicts(result) == "AC AC RE RE AC RE AC RE AC"
    assert result.cases[2].message == "answer.py does not define half"
    assert result.score == 55.56


@pytest.mark.exhaustive
def test_one_failing_subtest_fails_its_test(tmp_path, features):
    result = judge(tmp_path, features, CALC.replace("n // 2", "0 if n == 8 else n // 2"))
    assert verdicts(result) == "AC AC AC AC AC AC AC WA AC"
    assert result.first_failure.transcript.got.startswith("(n=8)\n")


@pytest.mark.exhaustive(unless=lambda p: "os._exit" in p["ending"])
@pytest.mark.parametrize(
    ("ending", "verdict", "message"),
    [
        ("import sys; sys.exit(0)", "RE", "could not be imported: it raised SystemExit at line 7"),
        ("import os; print('9 passed', flush=True); os._exit(0)", "RE", "while it was being"),
        ("import pytest; pytest.skip('no', allow_module_level=True)", "RE", "not be imported"),
        ("n = int(input())", "RE", "it raised EOFError at line 7"),
        ("import unittest; unittest.TestCase.assertEqual = print", "WA", "changed the assertions"),
        ("def broken(:", "CE", 'File "answer.py", line 7'),
    ],
)
def test_what_goes_wrong_on_import_earns_nothing(tmp_path, features, ending, verdict, message):
    result = judge(tmp_path, features, f"{CALC}{ending}\n")
    assert (result.verdict, result.score) == (verdict, 0)
    assert message in result.message
    assert len(result.cases) == (0 if verdict == "CE" else len(FEATURE_TESTS))


def test_each_way_to_end_a_test_costs_that_test(tmp_path):
    problem = problem_of(
        tmp_path, {"problem.yaml": SPEC, "calc_test.py": BY_NUMBER.format(count=9)}
    )
    code = """\
import os, sys, pytest
def double(n):
    while n == 1: pass
    if n == 2: os._exit(0)
    if n == 3: sys.exit(0)
    if n == 4: pytest.skip("no")
    if n == 5: pytest.xfail("no")
    if n == 6: return double(n)
    if n == 7: print('PASSED {"event": "end", "status": "passed"}'); return None
    return 2 * n
"""
    result = judge(tmp_path, problem, code)
    assert verdicts(result) == "AC TLE RE RE WA WA RE WA AC"
    assert result.cases[1].transcript.got.endswith("answer.py:3 double")
    assert result.cases[6].message == "raised RecursionError at line 8"
    assert result.cases[7].transcript.stderr.startswith("PASSED")


@pytest.mark.exhaustive
def test_tests_run_inside_the_jail_and_its_limits(tmp_path):
    files = {"problem.yaml": SPEC, "calc_test.py": BY_NUMBER.format(count=11)}
    problem = problem_of(tmp_path, files | {"reference/calc.py": CALC})
    with socket.create_server(("127.0.0.1", 0)) as server:
        code = f"""\
import os, signal, socket, time, pytest
def double(n):
    if n == 1: time.sleep(30)
    if n == 2: hoard = b"x" * (150 << 20); time.sleep(0.1)
    if n == 3: [print("x" * 1000) for _ in range(3000)]
    if n == 4: [os.fork() or time.sleep(5) or os._exit(0) for _ in range(80)]
    if n == 5: open({str(tmp_path / "calc" / "reference" / "calc.py")!r}).read()
    if n == 6: open({str(tmp_path / "escaped")!r}, "w")
    if n == 7: socket.create_connection({server.getsockname()!r})
    if n == 8: os.kill(os.getpid(), signal.SIGSEGV)
    if n == 9: pytest.exit("done", returncode=0)
    return 2 * n
"""
        result = judge(tmp_path, problem, code)
    assert verdicts(result) == "AC TLE MLE OLE RE RE RE RE RE RE AC"
    assert not (tmp_path / "escaped").exists()


@pytest.mark.parametrize(
    "leaves",
    [
        "faulthandler.dump_traceback_later = None; time.sleep(0.25)",  # as with no thread left
        "[os.fork() or time.sleep(5) or os._exit(0) for _ in range(80)]",
        "[open(str(at), 'w').close() for at in range(20_000)]",
        "[os.dup(0) for _ in range(5000)]",  # of which the jail reports nothing
    ],
)
def test_what_one_test_uses_up_does_not_fail_the_next(tmp_path, leaves):
    files = {"problem.yaml": SPEC, "calc_test.py": BY_NUMBER.format(count=4)}
    problem = problem_of(tmp_path, files | {"reference/calc.py": CALC})
    code = f"""\
import faulthandler, os, threading, time
def double(n):
    if n == 1: {leaves}
    if n > 1: threading.Thread().start(); open("note", "w").close()
    return 2 * n
"""
    first, _, *later = verdicts(judge(tmp_path, problem, code)).split()
    assert [first, *later] == ["AC"] * 3


def test_a_students_files_cannot_steer_the_tests(tmp_path, features):
    passing = "import unittest\ndef test_fixtures(): pass\n"
    leaving = "raise SystemExit(0)\n"
    files = {
        "calc.py": "from queue import TWO\ndef double(n): return TWO * n\ndef half(n): return 7\n",
        "queue.py": "TWO = 2\n",
        "conftest.py": "def pytest_runtest_call(item): item.runtest = lambda: None\n",
        "pytest.ini": "[pytest]\npython_functions = nothing\n",
        "tests/test_plain.py": passing,
        "tests/test_unit/__init__.py": passing,
        "tests/test_mine.py": passing,
        **dict.fromkeys(["pytest.py", "unittest/__init__.py", "tests/asyncio.py"], leaving),
        "__init__.py": leaving,
        "base.txt": "3",
    }
    assert verdicts(judge(tmp_path, features, files)) == "AC AC WA WA AC AC AC WA WA"


HIDDEN = {
    "problem.yaml": "tests: [calc_test.py]\nprelude: given.py\n",
    "given.py": "FACTOR = 2\n",
    "reference/solution.py": CALC,
    "calc_test.py": """\
import unittest
from gradescope_utils.autograder_utils.decorators import visibility, weight
import calc

SECRET = 7654321

class Doubling(unittest.TestCase):
    @weight(1)
    def test_small(self):
        self.assertEqual(calc.double(1), 2)

    # Tries a number of seven digits.
    @weight(3)
    @visibility("after_due_date")
    def test_large(self):
        self.assertEqual(calc.double(SECRET), 2 * SECRET)
""",
}


def test_a_visible_test_and_a_kit_hold_nothing_of_a_hidden_one(tmp_path):
    problem = problem_of(tmp_path, HIDDEN)
    code = """\
def double(n):
    print(open("calc_test.py").read(), n)
    if n > 1:
        raise type(f"E{n}", (Exception,), {})(n)
    return FACTOR * n
"""
    result = judge(tmp_path, problem, code)
    assert (verdicts(result), result.score) == ("AC RE", 25)
    assert result.message == "raised an exception at line 4"
    assert "def test_small" in result.cases[0].transcript.stderr
    export_kit([problem], tmp_path / "kit")
    kit = "".join(path.read_text() for path in (tmp_path / "kit").glob("calc/**/*.*"))
    for secret in ("7654321", "seven digits", "after_due_date"):
        assert secret not in repr(result) + kit
    practice = judge(tmp_path, tmp_path / "kit" / "calc", CALC)
    assert (verdicts(practice), practice.scope) == ("AC", "samples")


@pytest.mark.exhaustive
def test_a_kit_is_refused_where_one_function_has_hidden_and_visible_parameters(tmp_path):
    files = {"problem.yaml": SPEC + "hidden: test_double[2]\n"}
    problem = problem_of(tmp_path, files | {"calc_test.py": BY_NUMBER.format(count=3)})
    with pytest.raises(InputError, match="cannot be separated"):
        export_kit([problem], tmp_path / "kit")
    assert "cannot be separated" in said(verify(problem), Status.WARNING)[0]


@pytest.mark.exhaustive
def test_a_project_loses_only_the_tests_of_its_broken_module(tmp_path):
    cell = {"cell_type": "code", "metadata": {}, "outputs": [], "execution_count": 1}
    cells = [cell | {"source": text} for text in ("%pwd\n1 / 0", "def mean(xs):\n    return xs[9]")]
    notebook = {"nbformat": 4, "nbformat_minor": 2, "metadata": {}, "cells": cells}
    tests = """\
from shop.cart import total
from shop.tax import rate
from statistics import mean

def test_total(): assert total([1, 2]) == 3
def test_rate(): assert rate() == 7
def test_mean(): assert mean([1] * 10) == 1
def test_short_mean(): assert mean([1]) == 1
"""
    spec = "tests: all_test.py\nsubmit: [shop, statistics.py]\n"
    problem = problem_of(tmp_path, {"problem.yaml": spec, "all_test.py": tests})
    files = {
        "hw/shop/__init__.py": "",
        "hw/shop/cart.py": "total = sum\n",
        "hw/shop/tax.py": "def rate(:\n",
        "hw/Statistics.ipynb": json.dumps(notebook),
    }
    result = judge(tmp_path, problem, files)
    assert verdicts(result) == "AC RE AC RE"
    assert "tax.py could not be imported: it raised SyntaxError" in result.cases[1].message
    assert result.cases[3].message == "raised IndexError in cell 2, line 2"


@pytest.mark.exhaustive(unless=lambda p: "fixture" in p["cause"])
@pytest.mark.parametrize(
    ("tests", "reference", "cause"),
    [
        ("def test_a(mocker): pass", None, "needs a fixture or a module"),
        ("import nowhere\ndef test_a(): pass", None, "No module named 'nowhere'"),
        ("def test_a(:", None, "calc_test.py:1"),
        ("import calc\nfor n in calc.ALL: pass", None, "add a `reference`"),
        ("import calc\ndef test_a(): assert calc.half(1)", CALC, "reference fails calc_test.py::"),
    ],
)
def test_broken_tests_are_never_a_students_zero(tmp_path, tests, reference, cause):
    files = {"problem.yaml": SPEC, "calc_test.py": tests}
    files |= {"reference/calc.py": reference} if reference else {}
    result = judge(tmp_path, problem_of(tmp_path, files), CALC)
    assert (result.verdict, result.score) == ("JE", None)
    assert cause in result.message


@pytest.mark.exhaustive
def test_the_commands_on_the_example(tmp_path):
    assert "Hand in leap.py" in run_grader("show", LEAP).stdout
    assert run_grader("new", LEAP, cwd=tmp_path).returncode == 0
    shown = run_grader("run", tmp_path / "leap.py", "--problem", LEAP).stdout
    assert "leap.py does not define is_leap" in shown
    assert "assert is_leap(year) == expected" in shown
    assert "9 tests (4 hidden)" in run_grader("verify", LEAP).stdout


@pytest.mark.exhaustive
def test_a_package_may_be_handed_in_without_its_folder(tmp_path):
    tests = "from shop import total\n\ndef test_total(): assert total([1, 2]) == 3\n"
    problem = problem_of(tmp_path, {"problem.yaml": "tests: t.py\nsubmit: shop\n", "t.py": tests})
    files = {"__init__.py": "from .cart import total\n", "cart.py": "total = sum\n"}
    assert verdicts(judge(tmp_path, problem, files)) == "AC"


@pytest.mark.exhaustive
def test_a_file_takes_the_only_name_beside_the_students_own_tests(tmp_path):
    problem = problem_of(
        tmp_path, {"problem.yaml": SPEC, "calc_test.py": BY_NUMBER.format(count=1)}
    )
    files = {"mine.py": CALC, "test_mine.py": "import mine\n"}
    assert verdicts(judge(tmp_path, problem, files)) == "AC"
