"""What keeps a verdict the same on other toolchains. `make matrix` tries the real ones."""

import ast
import os
import re
import resource
from dataclasses import replace

import pytest

from grader.errors import JudgeError
from grader.languages import load_languages, versions
from grader.languages.c.leniency import lenient_flags
from grader.languages.dialect import Code
from grader.languages.selftest import require_quick_start
from grader.sandbox import Jail, Limits, choose_isolation
from grader.source import Source, Submission
from tests.support import ROOT
from tests.support.jails import printed, run_python

pytestmark = pytest.mark.quick

SYNTAX = "SyntaxError: Unexpected token '?'"
NOT_A_FUNCTION = "TypeError: a.at is not a function"
RECORD = "A.java:1: error: ';' expected\nrecord P(int x) {}"
RANGES = "a.cpp:1:9: error: 'ranges' has not been declared"
NESTED = "a.c:1:9: error: function definition is not allowed here"


@pytest.mark.parametrize(
    ("name", "text", "version", "said", "needed"),
    [
        ("a.js", "f(a ?? 0)", "v12.22.6", SYNTAX, "Node.js 14.8"),
        ("a.js", "f(a ?? 0", "v12.22.6", SYNTAX, None),
        ("a.js", "let a; let a; // why??", "v12.22.6", SYNTAX, None),
        ("a.js", "a.at(-1)", "v14.0.0", NOT_A_FUNCTION, "Node.js 16.9"),
        ("a.js", "a.at(-1)", "v16.10.0", NOT_A_FUNCTION, None),
        ("a.js", f"throw '{NOT_A_FUNCTION}'", "v14.0.0", NOT_A_FUNCTION, None),
        ("a.js", "f()", "v10.19.0", "Error: Not supported", "Node.js 12.17"),
        ("A.java", "record P(int x) {}", "javac 1.8.0_472", RECORD, "JDK 16"),
        ("A.java", "record P(int x) {}", "javac 17.0.15", RECORD, None),
        ("a.cpp", "int a = ranges::min(b);", "g++ (Ubuntu 9.4.0-1) 9.4.0", RANGES, "GCC 10"),
        ("a.cpp", "int a = ranges[0];", "g++ (Ubuntu 9.4.0-1) 9.4.0", RANGES, None),
        ("a.c", "int main() { int f() {} }", "Apple clang version 15.0.0", NESTED, "GCC 12"),
        ("a.c", "int main() { int f() {}", "Apple clang version 15.0.0", NESTED, None),
    ],
)
def test_only_a_newer_feature_is_the_judges_failure(monkeypatch, name, text, version, said, needed):
    monkeypatch.setattr(versions, "toolchain_version", lambda _: version)
    code = Code(Submission(Source(name, text.encode())), load_languages().of(name))
    try:
        versions.require_version(code, said)
        found = None
    except JudgeError as error:
        found = re.search("needs (.*) or newer", str(error))[1]
    assert found == needed


def test_a_header_is_added_once_and_only_where_an_older_library_brought_it():
    said = "a.cpp:2:1: error: 'assert' was not declared in this scope"
    files = {"a.cpp": b"#include <bits/stdc++.h>"}
    assert lenient_flags(said, files, ()) == ("-include", "cassert")
    assert lenient_flags(said, files, ("-include", "cassert")) == ()
    assert lenient_flags(said, {"a.cpp": b"#include <iostream>"}, ()) == ()


def test_a_python_without_the_newer_linux_calls_runs_a_jail(monkeypatch):
    monkeypatch.delattr(os, "memfd_create", raising=False)
    monkeypatch.delattr(resource, "prlimit", raising=False)
    source = "import resource; print(input(), resource.getrlimit(resource.RLIMIT_NOFILE)[0])"
    with Jail(choose_isolation()) as jail:
        assert printed(run_python(jail, source, stdin=b"hi")) == "hi 512"


def test_every_possessive_group_is_atomic():
    """Before Python 3.11.5, `(?:a|b)*+` may keep a part of a failed round; `(?>a|b)*+` does not."""
    possessive, seen = re.compile(r"(?<!\\)\)(?:[*+?]|\{[\d,]+\})\+"), 0
    for path in (*ROOT.glob("grader/**/*.py"), *ROOT.glob("problems/**/*.py")):
        if not possessive.search(text := path.read_text(encoding="utf-8")):
            continue
        for node in ast.walk(ast.parse(text)):
            value = node.value if isinstance(node, ast.Constant) else ""
            pattern = value.decode("latin-1") if isinstance(value, bytes) else str(value)
            pattern = re.sub(r"\\.|\[\^?\]?(?:\\.|[^]\\])*\]", "x", pattern)
            for end in possessive.finditer(pattern):
                before = pattern[: end.start()]
                while (flat := re.sub(r"\([^()]*\)", "x", before)) != before:
                    before = flat
                assert before.rpartition("(")[2].startswith("?>"), f"{path}:{node.lineno}"
                seen += 1
    assert seen


def test_a_runtime_that_is_slow_to_start_is_the_judges_failure():
    """The example stands in for the runtime's start."""
    slow = "import time\nwhile time.process_time() < 0.25: pass\nprint(42)"
    language = replace(load_languages().of("a.py"), start_ms=20, example=slow)
    require_quick_start(language, choose_isolation(), Limits(cpu_seconds=20))
    with pytest.raises(JudgeError, match=r"just to start.*time_factor"):
        require_quick_start(language, choose_isolation(), Limits(cpu_seconds=0.4))
