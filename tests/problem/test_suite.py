"""The keys of a problem with unit tests."""

import pytest

from grader.errors import InputError
from grader.problem.concealing import Member, visible_files
from grader.problem.suite import Suite, UnitTest
from grader.source import Source
from tests.support.problems import load

TESTS = (
    UnitTest("a", "tests/one_test.py", ("test_a",)),
    UnitTest("b1", "tests/one_test.py", ("Many", "test_b"), 1, "x-1"),
    UnitTest("b2", "tests/one_test.py", ("Many", "test_b"), 2, "y-2"),
    UnitTest("c", "two_test.py", ("test_c",)),
)


def suite(**keys):
    return Suite(**{"language": "python", "files": (), "roots": ()} | keys)


@pytest.mark.parametrize(
    ("hides", "hidden"),
    [
        ({}, ""),
        ({"test_b": True}, "b1 b2"),
        ({"Many.test_b[y-2]": True, "two_test.py": True}, "b2 c"),
        ({"tests/": True, "one_test.py::Many::test_b[1]": False}, "a b2"),
        ({"test_?": True, "Many": False}, "a c"),
        ({"test_a": False}, "b1 b2 c"),
    ],
)
def test_the_narrowest_name_decides_what_is_hidden(hides, hidden):
    flags = suite(hides=hides).hidden_among(TESTS)
    assert [test.id for test, flag in zip(TESTS, flags, strict=True) if flag] == hidden.split()


@pytest.mark.parametrize(
    ("points", "worth"),
    [
        ({}, [25, 25, 25, 25]),
        ({"test_b": 10}, [40, 10, 10, 40]),
        ({"test_c": 7, "*": 1}, [10, 10, 10, 70]),
    ],
)
def test_points_add_up_to_100(points, worth):
    assert suite(points=points).worth(TESTS) == worth


@pytest.mark.parametrize(
    ("points", "error"),
    [
        ({"test_aa": 1}, "no test is called 'test_aa'.*test_a"),
        ({"test_b": 60}, "more than 100"),
        ({"*": 0}, "worth nothing"),
    ],
)
def test_points_that_cannot_be_meant(points, error):
    with pytest.raises(InputError, match=error):
        suite(points=points).worth(TESTS)


def test_what_only_hidden_tests_use_is_concealed_with_them():
    text = "BOTH = 1\ndef table(): return open('big.csv')\ndef test_a(): BOTH\n"
    text += "def test_b(): BOTH, table()\n"
    names = ("BOTH", "table", "test_a", "test_b")
    members = [Member("t.py", "", name, *[line] * 3) for line, name in enumerate(names, 1)]
    tests = (UnitTest("a", "t.py", ("test_a",)), UnitTest("b", "t.py", ("test_b",), hidden=True))
    files = (Source("t.py", text.encode()), Source("big.csv", b"1"), Source("small.csv", b"2"))
    shown = visible_files(suite(files=files, tests=tests), members)
    assert shown == (Source("t.py", b"BOTH = 1\n\ndef test_a(): BOTH\n\n"), files[2])


def test_submit_is_inferred_and_a_reference_of_several_files_is_one(tmp_path):
    files = {"problem.yaml": "tests: test_*.py\nprovide: given.py\n", "given.py": "x = 1"}
    files |= {"test_it.py": "import os, pytest\nimport given\nimport a\nfrom b import f\n"}
    files |= {"conftest.py": "", "reference/a.py": "x = 1", "reference/b.py": "f = 1"}
    problem = load(tmp_path, files)
    assert problem.submit == ("a.py", "b.py")
    assert [file.name for file in problem.tests] == ["test_it.py", "conftest.py"]
    assert [[file.name for file in each.files] for each in problem.references] == [["a.py", "b.py"]]
    assert problem.max_score == 100


@pytest.mark.parametrize(
    ("spec", "error"),
    [
        ("tests: t.py\ncases: [{stdin: a, stdout: b}]", "cannot go with `tests`"),
        ("hidden: x\ncases: [{stdin: a, stdout: b}]", "needs a top-level `tests`"),
        ("tests: [t.py, T.java]", "either pytest"),
        ("tests: t.py", "submit.*is required"),
        ("tests: t.py\nsubmit: t.py", "also under `tests`"),
        ("tests: t.py\nsubmit: ../a.py", "inside the submission"),
    ],
)
def test_keys_that_do_not_fit(tmp_path, spec, error):
    with pytest.raises(InputError, match=error):
        load(tmp_path, {"problem.yaml": spec, "t.py": "pass", "T.java": "class T {}"})
