"""Many inputs of a function in one process, each as if it had the process to itself."""

import pytest

from grader.judge import Settings, Toolbox, open_session
from grader.sandbox import Limits, Stop, choose_isolation
from grader.source import Source
from tests.support.feedback import require_language

# Each counts its calls in a global, prints, crashes on 3 and, in Python, never ends on 9.
C = """int calls; int doubleIt(int n) { printf("<done>\\n"); if (n == 3) abort();
return 2 * n + calls++; }"""
JS = """function doubleIt(n) { console.log("<done>"); if (n == 3) throw 1;
globalThis.leaked = (globalThis.leaked || 0) + 1; return 2 * n + calls++ + leaked - 1; }
let calls = 0;"""
JAVA = """class Solution { %s int calls; int doubleIt(int n) { System.out.println("<done>");
if (n == 3) throw new Error(); return 2 * n + calls++; } }"""
SOURCES = {
    "a.py": "def doubleIt(n, calls=[]):\n print('<done>')\n assert n != 3\n while n == 9: pass\n"
    " calls.append(n)\n return 2 * n + len(calls) - 1",
    "a.c": C,
    "a.cpp": C,
    "a.js": JS,
    "a.mjs": f"export {JS}",
    "static.java": JAVA % "static",
    "field.java": JAVA % "",
    "a.go": "func doubleIt(n int) int { if n == 3 { panic(1) }; return 2 * n }",
    "a.rs": "fn double_it(n: i32) -> i32 { assert!(n != 3); 2 * n }",
}
WITH_STATE = {
    "a.go": "var calls int\nfunc doubleIt(n int) int { calls++; return 2 * n }",
    "a.rs": "static mut N: i32 = 0; fn double_it(n: i32) -> i32 { unsafe { N += n; 2 * N } }",
}
QUICK = ("a.py", "a.c", "a.js", "static.java")


@pytest.fixture
def opened(double):
    def open_(name, text):
        require_language(name)
        return open_session(toolbox, Source(name, text.encode()))

    with Toolbox(double, Settings(choose_isolation(None))) as toolbox:
        yield open_


@pytest.mark.exhaustive(unless=lambda p: p["name"] in QUICK)
@pytest.mark.parametrize("name", SOURCES)
def test_each_input_starts_afresh_and_a_failure_loses_no_earlier_result(opened, name):
    with opened(name, SOURCES[name]) as session:
        assert session.program.takes_batches

        def outputs(*numbers, seconds=5):
            inputs = [b"%d\n" % n for n in numbers]
            executions, stop = session.program.run_batch(inputs, Limits(cpu_seconds=seconds))
            return [each and int(each.output) for each in executions], stop

        after_a_crash = [] if name in WITH_STATE else [None, 8]
        assert outputs(1, -20, 1, 3, 4) == ([2, -40, 2, *after_a_crash], None)
        if name == "a.py":
            assert outputs(1, 9, 2, seconds=0.3) == ([2], Stop.CPU)
            answers, _ = outputs(*range(10, 9000))  # more than fit
            assert len(answers) > 1000
            assert answers == list(range(20, 20 + 2 * len(answers), 2))


@pytest.mark.exhaustive
@pytest.mark.parametrize("name", WITH_STATE)
def test_globals_that_cannot_be_reset_rule_batches_out(opened, name):
    with opened(name, WITH_STATE[name]) as session:
        assert not session.program.takes_batches
