"""Outlines, and what becomes of a parser that fails."""

import os
import signal

import pytest

from grader.errors import JudgeError
from grader.languages import load_languages
from grader.languages.dialect import dialect_of
from grader.syntax import isolated, read_outline
from grader.syntax.parsing import Parser
from tests.support.programs import judge


@pytest.mark.parametrize(
    ("ext", "code", "owners", "least", "most"),
    [
        ("py", "class A:\n  def f(self, a, # b,\n b=(1, 2), **c): pass", ("A",), 1, 2),
        ("py", "def f(a):\n    print a\n", (), 1, 1),
        ("c", "int **f(void) { return 0; }", (), 0, 0),
        ("cpp", "namespace n { int &A::f(map<int, int> a, int b = 1) {} }", ("n", "A"), 1, 2),
        ("java", "class A { class B { void f(Map<A, B> a) {} } }", ("A", "B"), 1, 1),
        ("js", "/* é f() {} */ class A { f = a => a }", ("A",), 1, 1),
        ("rs", "fn f(a: i32, b: i32) {}", (), 2, 2),
        ("go", "package main\nfunc f(a int) {}", (), 1, 1),
    ],
)
def test_a_function_is_found(ext, code, owners, least, most):
    (found,) = read_outline(code, dialect_of(load_languages().named(ext)).grammar).functions
    assert (found.name, found.owners, found.least, found.most) == ("f", owners, least, most)


def spin(*_):
    for _ in range(10**9):
        pass
    return "finished"


@pytest.mark.parametrize(
    "work",
    [spin, lambda: len(bytes(2**30)), lambda: os.kill(os.getpid(), signal.SIGUSR1)],
    ids=["hangs", "swells", "dies"],
)
def test_a_parser_that_fails_gives_nothing(monkeypatch, work):
    monkeypatch.setattr(isolated, "CPU_SECONDS", 0.05)
    assert isolated.call_in_child(work) is None


def test_a_parser_that_is_killed_from_outside_is_the_judges_failure():
    with pytest.raises(JudgeError, match="SIGKILL"):
        isolated.call_in_child(lambda: os.kill(os.getpid(), signal.SIGKILL))


@pytest.mark.parametrize(
    ("code", "style"),
    [
        ("def double_it(n): return 2 * n  # not parsed", "function"),
        ("def doubleIt(n): print(2 * n)\ndoubleIt(int(input()))  # not parsed", "program"),
    ],
)
def test_right_code_that_the_parser_cannot_read_is_accepted(double, monkeypatch, code, style):
    monkeypatch.setattr(Parser, "outline", lambda *_: os._exit(1))
    result = judge(double, "a.py", code)
    assert (result.verdict, result.style) == ("AC", style)
