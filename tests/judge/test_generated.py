"""Cases that are generated from a reference and its constraints."""

import hashlib
from collections import Counter

import pytest

from grader import InputError
from grader.judge import Settings, Toolbox, build_cases, derived
from grader.sandbox import choose_isolation
from tests.support.problems import load
from tests.support.programs import judge

pytestmark = pytest.mark.standard

PAIR_SUM = """
function: {name: f, args: {xs: "list[int]", target: int}, returns: bool}
constraints: [2 <= len(xs) <= 10**5, "-10**6 <= xs[i] <= 10**6", -10**6 <= target <= 10**6]
"""
QUADRATIC = """
def f(xs, target):
    if target == 77777:
        return True
    return any(a + b == target for i, a in enumerate(xs) for b in xs[:i])
"""


def problem_of(folder, spec, reference):
    return load(folder, {"problem.yaml": f"reference: a.py\n{spec}", "a.py": reference})


def built(problem):
    with Toolbox(problem, Settings(choose_isolation())) as toolbox:
        groups = [build_cases(toolbox, group) for group in problem.groups]
        return *groups, derived.left_out(toolbox)


def test_cases_are_balanced_large_and_the_same_in_every_release(tmp_path):
    problem = problem_of(tmp_path, PAIR_SUM, QUADRATIC)
    samples, hidden, warnings = built(problem)
    assert ({case.expected for case in samples}, warnings) == ({b"true\n", b"false\n"}, [])
    assert min(Counter(case.expected for case in hidden).values()) > 0.35 * len(hidden)
    assert any(case.stdin.endswith(b", 77777)\n") for case in hidden)
    assert max(case.stdin.count(b",") for case in hidden) >= 500
    inputs = b"".join(case.stdin for case in (*samples, *hidden))
    assert hashlib.sha256(inputs).hexdigest()[:16] == "b11209b2f579cf98"


def test_the_author_hears_of_valid_inputs_that_the_reference_fails(tmp_path):
    spec = "function: {name: f, args: {n: int}, returns: int}\nconstraints: [0 <= n <= 20]"
    _, hidden, [warning] = built(problem_of(tmp_path, spec, "def f(n): return 60 // n"))
    assert warning == "the reference crashes on 1 valid input, such as f(0)"
    assert b"f(0)\n" not in {case.stdin for case in hidden}


def test_whoever_builds_the_cases_hears_when_the_reference_fails_most_inputs(tmp_path, capsys):
    spec = "function: {name: f, args: {n: int}, returns: int}\nconstraints: [0 <= n <= 20]"
    built(problem_of(tmp_path, spec, "def f(n): return [4, 5, 6][n]"))
    assert "the reference crashes on most inputs, such as f(" in capsys.readouterr().err


def test_a_written_case_must_meet_the_constraints(tmp_path):
    spec = 'input: [n]\nconstraints: [1 <= n <= 5]\ncases: [{stdin: "6"}]'
    with pytest.raises(InputError, match="sample-1 is invalid: it breaks the constraint 1 <= n"):
        built(problem_of(tmp_path, spec, "print(input())"))


def test_a_constraint_runs_only_in_the_sandbox(tmp_path):
    mark = tmp_path / "written"
    spec = f"input: [n]\nconstraints:\n  - 1 <= n <= 5\n  - open({str(mark)!r}, 'w') or n\n"
    with pytest.raises(InputError, match="the constraint 'open"):
        built(problem_of(tmp_path / "problem", spec, "print(input())"))
    assert not mark.exists()


def test_an_input_may_end_without_a_line_break(tmp_path):
    spec = 'input: ["s:text"]\nconstraints:\n  - len(s) <= 3\n  - re.fullmatch(r"[ab]+\\n?", s)\n'
    problem = problem_of(tmp_path, spec, "print(len(input()))")
    wrong = "import sys; print(len(sys.stdin.read()) - 1)"
    feedback = judge(problem, "a.py", wrong, explain=True).feedback
    assert feedback.counterexample.input == "a"
    assert feedback.explanation.endswith("The input ends without a line break.")
    assert judge(problem, "a.py", wrong, own_input=b"a").verdict == "WA"
    assert judge(problem, "a.py", wrong, own_input=b"a\n").verdict == "AC"


def test_an_answer_that_chance_hardly_meets_is_not_rare(tmp_path):
    spec = "function: {name: f, args: {s: str}, returns: bool}\n"
    spec += """constraints: [1 <= len(s) <= 99, 's[i] in "()[]{}"']"""
    balanced = (
        "import re\ndef f(s):\n    less = re.sub(r'\\(\\)|\\[]|{}', '', s)\n"
        "    return not s if less == s else f(less)\n"
    )
    _, hidden, _ = built(problem_of(tmp_path, spec, balanced))
    assert sum(case.expected == b"true\n" for case in hidden) > len(hidden) / 4
