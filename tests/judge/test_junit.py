"""JUnit files as a problem's cases."""

import os

import pytest

import grader
from grader.judge import Settings
from grader.judge.preparing import prepare
from grader.sandbox import choose_isolation
from tests.support import ROOT, require, write_tree
from tests.support.feedback import require_language

STACK = ROOT / "examples" / "assignments" / "stack"
MAVEN = {
    "problem.yaml": """\
tests: src/test
submit: [src/main/java/shop/Calc.java, src/main/java/shop/Stack.java]
limits: {time: 0.3}
""",
    "src/test/resources/numbers.csv": "0\n1\n2\n3\n4\n5\n",
    "src/test/java/shop/CalcTest.java": """\
package shop;

import java.util.*;
import org.junit.jupiter.api.*;
import org.junit.jupiter.params.*;
import org.junit.jupiter.params.provider.*;

class CalcTest {
    static Calc calc;

    @BeforeAll static void make() { calc = new Calc(); }

    @ParameterizedTest
    @CsvFileSource(resources = "/numbers.csv")
    void doubles(int n) { Assertions.assertEquals(2 * n, calc.twice(n)); }

    @Test @Disabled void later() { Assertions.fail(); }

    @Nested class Stacks {
        @Test void exists() { Assertions.assertNotNull(new Stack()); }
    }
}
""",
}


@pytest.fixture(autouse=True)
def _junit():
    require_language("Main.java")
    has_jars = os.environ.get("GRADER_JUNIT") or os.path.exists("/usr/share/java/junit-jupiter.jar")
    require(has_jars, "install JUnit 5, as with `sudo apt install junit5`")


def verdicts(result):
    assert result.cases, result.message
    return " ".join(case.verdict for case in result.cases)


@pytest.mark.exhaustive
def test_the_example_loses_only_the_tests_of_a_missing_method():
    result = grader.grade(STACK, STACK / "submissions" / "Wrong.java")
    assert (verdicts(result), result.score) == ("RE AC WA AC RE", 40)
    assert result.message == "the test does not compile with your code: check size"
    assert "but was: <java.lang.ArrayIndexOutOf" in result.cases[2].transcript.got
    assert result.cases[4].message == "raised ArrayIndexOutOfBoundsException at line 6"
    assert "4321" not in repr([(c.name, c.message, c.transcript) for c in result.cases])
    suite = prepare(grader.load_problem(STACK), Settings(choose_isolation(None))).suite
    assert b"4321" not in suite.visible_files[0].data
    assert not suite.shows_hidden
    assert grader.grade(STACK, STACK / "submissions" / "Right.java").score == 100


@pytest.mark.exhaustive
def test_a_hostile_project_against_a_package_with_no_reference(tmp_path):
    problem = write_tree(tmp_path / "shop", MAVEN)
    files = {
        "src/shop/Calc.java": f"""\
package shop;
public class Calc {{
    int twice(int n) {{
        while (n == 1) {{}}
        if (n == 2) System.exit(0);
        if (n == 3) throw new org.opentest4j.TestAbortedException();
        return n == 4 && !new java.io.File("{problem}").exists() ? -1 : 2 * n;
    }}
}}
class Assertions {{ static void assertEquals(int a, int b) {{}} }}
""",
        "src/shop/Stack.java": "package shop; public class Stack { int }",
        "src/shop/CalcTest.java": "package shop; class CalcTest {}",
        "src/Fake.java": "package org.junit.jupiter.api; class Assertions {}",
    }
    result = grader.grade(problem, write_tree(tmp_path / "work", files))
    assert verdicts(result) == "AC TLE RE WA WA AC RE"
    assert [case.name for case in result.cases][-2:] == ["doubles[n=5]", "exists"]
    assert "\nshop/Calc.java:4 twice" in result.cases[1].transcript.got
    assert "\nshop/Stack.java:1: error" in result.cases[6].transcript.got


@pytest.mark.exhaustive
def test_memory_that_one_test_keeps_does_not_fail_the_next(tmp_path):
    problem = write_tree(tmp_path / "shop", MAVEN)
    calc = """\
package shop;
public class Calc {
    static byte[][] kept = new byte[6][];
    int twice(int n) {
        if (n == 1 || n == 2) kept[n] = new byte[140 << 20];
        return 2 * n;
    }
}
"""
    files = {"src/shop/Calc.java": calc, "src/shop/Stack.java": "package shop; class Stack {}"}
    assert grader.grade(problem, write_tree(tmp_path / "work", files)).score == 100


def test_missing_jars_are_a_judge_error_with_the_remedy(tmp_path, monkeypatch):
    monkeypatch.setenv("GRADER_JUNIT", str(tmp_path))
    result = grader.grade(STACK, STACK / "submissions" / "Right.java")
    assert (result.verdict, result.score) == ("JE", None)
    assert "apt install junit5" in result.message
