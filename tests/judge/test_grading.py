"""Verdicts and scores, through the two Python calls and the real sandbox."""

import shutil
import textwrap
from dataclasses import replace

import pytest

import grader
from grader import grading
from grader.judge import session
from grader.result import FeedbackLevel, Result, for_student, from_json, to_json
from grader.sandbox import Stop
from tests.support import DOUBLE, require, write_tree

RIGHT = "print(2 * int(input()))\n"
SECRET = "SECRET" * 100
GROUPS = f"""\
limits: {{time: 1}}
cases:
  - {{stdin: "1\\n", stdout: "2\\n"}}
groups:
  - name: small
    points: 30
    cases:
      - {{stdin: "2\\n", stdout: "4\\n"}}
      - {{stdin: "3\\n", stdout: "6\\n"}}
      - {{stdin: "4\\n", stdout: "8\\n"}}
  - name: large
    points: 70
    cases:
      - {{name: five-hundred, stdin: "500\\n{SECRET}\\n", stdout: "1000\\n"}}
"""


@pytest.fixture
def judge(tmp_path):
    def run(code, spec=DOUBLE, name="answer.py"):
        if name.endswith(".cpp"):
            require(shutil.which("g++"), "install g++")
        write_tree(tmp_path, {"double.yaml": spec, name: textwrap.dedent(code)})
        return grader.grade(grader.load_problem(tmp_path / "double.yaml"), tmp_path / name)

    return run


def test_the_smallest_problem(judge):
    result = judge(RIGHT)
    assert (result.verdict, result.score, result.max_score) == ("AC", 100, 100)
    assert [(case.name, case.group) for case in result.cases] == [
        ("sample-1", "samples"),
        ("sample-2", "samples"),
    ]
    assert result.time_ms == max(case.time_ms for case in result.cases)
    assert result.memory_kib == max(case.memory_kib for case in result.cases)
    assert from_json(Result, to_json(result)) == result


def test_a_group_stops_at_its_first_failure_and_the_others_run(judge):
    result = judge("n = int(input())\nprint(0 if n == 3 else 2 * n)\n", GROUPS)
    assert (result.verdict, result.score, result.message) == ("WA", 70, "expected 6, got 0")
    assert [case.name for case in result.cases] == [
        "sample-1",
        "small-1",
        "small-2",
        "five-hundred",
    ]


def test_the_verdict_is_that_of_the_first_failure(judge):
    result = judge("n = int(input())\nassert n != 2\nprint(2 * n % 100)\n", GROUPS)
    assert [case.verdict for case in result.cases] == ["AC", "RE", "WA"]
    assert (result.verdict, result.score) == ("RE", 0)


@pytest.mark.standard(unless=lambda p: "time" not in p["code"])
@pytest.mark.parametrize(
    ("code", "verdict", "words"),
    [
        ("while True: pass", "TLE", "more than 1 s of CPU time"),
        ("import time\ntime.sleep(30)", "TLE", "idle"),
        (f"import time\nwhile time.process_time() < 1.08: pass\n{RIGHT}", "TLE", "CPU time"),
        (f"import time\nwhile time.process_time() < 0.8: pass\n{RIGHT}", "AC", "passed"),
        ("a = b'x' * (600 << 20)", "MLE", "128 MiB"),
        ("a = [0] * 10**12", "MLE", "128 MiB"),
        ("a = [b'x' * (1 << 20) for _ in range(600)]", "MLE", "128 MiB"),
        (f"a = b'x' * (105 << 20)\n{RIGHT}", "AC", "passed"),
        ("for _ in range(99): print('x' * 10**6)", "OLE", "16 MiB"),
        (f"{RIGHT}raise SystemExit(3)", "RE", "3"),
        (f"{RIGHT}[][0]", "RE", "IndexError at line 2"),
        (f"import os\n{RIGHT}os.abort()", "RE", "SIGABRT"),
        ("import os\nos.kill(os.getpid(), 9)", "RE", "SIGKILL"),
        (f"import sys\nsys.stderr.write('x' * (40 << 20))\n{RIGHT}", "AC", "passed"),
        ("import os\nos.write(1, b'\\xff\\xfe')", "WA", "expected 4"),
        ("print(", "CE", "SyntaxError"),
    ],
)
def test_python_verdicts(judge, code, verdict, words):
    result = judge(code)
    assert (result.verdict, result.score) == (verdict, 100 if verdict == "AC" else 0)
    assert words in result.message


@pytest.mark.standard
@pytest.mark.parametrize(
    ("declarations", "body", "verdict", "words"),
    [
        ("", "", "AC", "passed"),
        ("", "*(volatile int *)0 = n;", "RE", "segmentation fault"),
        ("", "volatile int zero = 0; n /= zero;", "RE", "division by zero"),
        ("char a[600 << 20];", "memset(a, n, sizeof a); n = a[n << 20];", "MLE", "128 MiB"),
        ("char *a;", "a = new char[600 << 20]; memset(a, n, 600 << 20);", "MLE", "128 MiB"),
        ("char a[120 << 20];", "memset(a, n, sizeof a); n = a[n << 20];", "AC", "passed"),
    ],
)
def test_cpp_verdicts(judge, declarations, body, verdict, words):
    code = f"""
        #include <cstdio>
        #include <cstring>
        {declarations}
        int main() {{ int n; scanf("%d", &n); {body} printf("%d\\n", 2 * n); }}
    """
    result = judge(code, name="answer.cpp")
    assert result.verdict == verdict
    assert words in result.message


def test_crlf_in_case_data_reaches_the_program_as_lf(judge):
    spec = 'cases:\r\n  - {stdin: "ab\\r\\ncd\\r\\n", stdout: "6\\r\\n"}\r\n'
    assert judge("import os\nprint(len(os.read(0, 99)))", spec).verdict == "AC"


@pytest.mark.parametrize(
    "leak", ["print(rest)", "print(rest[:9])", "sys.exit(rest)", "raise KeyError(rest)"]
)
def test_an_echo_of_a_large_hidden_input_is_nowhere_in_the_result(judge, leak):
    code = f"import sys\nn = int(input())\nrest = sys.stdin.read()\nif rest: {leak}\nprint(2 * n)"
    result = judge(code, GROUPS)
    assert result.score == 30
    assert "SECRET" not in to_json(result)


def test_the_feedback_levels(judge):
    result = judge("n = int(input())\nprint(777 if n == 3 else 2 * n)\n", GROUPS)
    assert result.feedback.counterexample.input == "3\n"

    samples = for_student(result, FeedbackLevel.SAMPLES)
    assert (samples.feedback, samples.message) == (None, "Wrong answer on a hidden case")
    assert samples.cases[0].transcript.got == "2\n"
    hidden = [(case.name, case.message) for case in samples.cases[1:]]
    assert hidden == [("small-1", ""), ("small-2", ""), ("large-1", "")]

    nothing = for_student(result, FeedbackLevel.NONE)
    assert (nothing.verdict, nothing.score, nothing.cases, nothing.feedback) == ("WA", 70, (), None)
    assert "SyntaxError" in for_student(judge("print("), FeedbackLevel.NONE).message


@pytest.mark.parametrize("failure", [grader.JudgeError("no jail"), OSError("no jail")])
@pytest.mark.parametrize(("failures", "verdict", "score"), [(1, "AC", 100), (2, "JE", None)])
def test_our_failure_is_retried_and_never_a_zero(
    judge, monkeypatch, failure, failures, verdict, score
):
    real, left = grading.open_session, [failure] * failures

    def flaky(*args):
        if left:
            raise left.pop()
        return real(*args)

    monkeypatch.setattr(grading, "open_session", flaky)
    result = judge(RIGHT)
    assert (result.verdict, result.score) == (verdict, score)


@pytest.mark.parametrize(
    ("crowded", "alone", "verdict"),
    [
        ({"cpu_ms": 1100}, {}, "AC"),
        ({"cpu_ms": 1100}, {"cpu_ms": 1050}, "TLE"),
        ({"stop": Stop.STARVED}, {}, "AC"),
        ({"stop": Stop.STARVED}, {"stop": Stop.STARVED}, "JE"),
    ],
)
def test_a_borderline_time_is_measured_again_alone(judge, monkeypatch, crowded, alone, verdict):
    real, readings = session.Session.run, {False: crowded, True: alone}

    def disturbed(self, trial, limits, *, alone=False):
        execution = real(self, trial, limits, alone=alone)
        return replace(execution, run=replace(execution.run, **readings[alone]))

    monkeypatch.setattr(session.Session, "run", disturbed)
    assert judge(RIGHT).verdict == verdict
