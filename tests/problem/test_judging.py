"""Each part of the spec, as a submission meets it."""

import pytest

from grader import InputError
from grader.judge import Settings, Toolbox
from grader.judge.preparing import all_cases
from grader.result import to_json
from grader.sandbox import choose_isolation
from tests.support import DOUBLE
from tests.support.problems import DOUBLING, SOUND, judge, load

DIVISOR = {
    "problem.yaml": """\
checker: {program: check.py}
cases: [{stdin: 12, stdout: 2}]
groups: [{name: all, points: 100, cases: [{stdin: 35, stdout: 5}]}]
""",
    "check.py": """\
import sys
n, divisor = int(open(sys.argv[1]).read()), int(input())
open(sys.argv[3] + "teammessage.txt", "w").write(f"{divisor} does not divide {n}")
sys.exit(43 if n % divisor else 42)
""",
}


def inputs(problem):
    with Toolbox(problem, Settings(choose_isolation(None))) as toolbox:
        return {name: trial.stdin for name, trial in all_cases(toolbox).items()}


def test_a_group_scores_only_when_all_of_its_cases_pass(tmp_path):
    problem = load(tmp_path, SOUND)
    assert judge(tmp_path, problem, DOUBLING).score == 100
    result = judge(tmp_path, problem, "n = int(input())\nprint(0 if n == 3 else 2 * n)")
    assert (result.verdict, result.score) == ("WA", 60)
    assert [(group.passed, group.total) for group in result.groups] == [(1, 1), (1, 2), (2, 2)]


def test_a_group_is_not_run_without_the_one_that_it_requires(tmp_path):
    spec = SOUND["problem.yaml"].replace("points: 60", "points: 60\n    requires: small")
    problem = load(tmp_path, SOUND | {"problem.yaml": spec})
    result = judge(tmp_path, problem, "n = int(input())\nprint(0 if n == 3 else 2 * n)")
    assert (result.score, result.groups[2].verdict) == (0, None)
    assert "large" not in {case.group for case in result.cases}


@pytest.mark.parametrize(
    ("options", "printed", "verdict"),
    [
        ("{}", "100.0", "WA"),
        ("{tolerance: 1e-3}", "100.09", "AC"),
        ("{tolerance: 1e-3}", "100.2", "WA"),
        ("{tolerance: 1e-3}", "nan", "WA"),
        ("{absolute_tolerance: 1e-3}", "100.09", "WA"),
        ("{relative_tolerance: 1e-3}", "1.0009e2", "AC"),
    ],
)
def test_tolerance(tmp_path, options, printed, verdict):
    problem = load(tmp_path, {"problem.yaml": f"checker: {options}\ncases: [{{stdout: 100}}]"})
    assert judge(tmp_path, problem, f"print('{printed}')").verdict == verdict


def test_a_custom_checker_accepts_any_right_answer(tmp_path):
    problem = load(tmp_path, DIVISOR)
    assert judge(tmp_path, problem, "print({'12': 6, '35': 7}[input()])").verdict == "AC"
    assert judge(tmp_path, problem, "print(5)").message == "5 does not divide 12"
    hidden = judge(tmp_path, problem, "print(3)")
    assert (hidden.verdict, hidden.message) == ("WA", "the checker rejects the answer")


@pytest.mark.parametrize(
    ("base", "change", "words"),
    [
        (DIVISOR, {"check.py": "pass"}, "checker check.py failed: exited with 0; 42 accepts"),
        (DIVISOR, {"check.py": "1 / 0"}, "checker check.py failed: raised ZeroDivisionError"),
        (DIVISOR, {"check.py": "def"}, "checker check.py does not build"),
        (SOUND, {"generate.py": "1 / 0"}, "generator generate.py failed"),
        (SOUND, {"reference/double.py": "exit(3)"}, "reference double.py failed"),
        (SOUND, {"reference/double.py": "print(5)"}, "disagrees with the stdout of case sample-1"),
    ],
)
def test_an_authors_failure_is_never_a_students_zero(tmp_path, base, change, words):
    result = judge(tmp_path, load(tmp_path, base | change), DOUBLING)
    assert (result.verdict, result.score) == ("JE", None)
    assert words in result.message


def test_limits_by_language(tmp_path):
    def with_limits(name):
        limits = f"time: 1, languages: {{{name}: {{time: 3}}}}"
        return load(tmp_path, {"problem.yaml": DOUBLE.replace("time: 1", limits)})

    assert judge(tmp_path, with_limits("c++"), DOUBLING).time_limit_ms == 1000
    result = judge(tmp_path, with_limits("Py"), DOUBLING)
    assert (result.time_limit_ms, result.memory_limit_kib) == (3000, 128 * 1024)
    words = r"problem.yaml:2: limits.languages.pyhton: no such language; did you mean 'python'"
    with pytest.raises(InputError, match=words):
        judge(tmp_path, with_limits("pyhton"), DOUBLING)


def test_a_secret_seed_changes_the_generated_hidden_cases_alone(tmp_path, monkeypatch):
    spec = SOUND["problem.yaml"].replace("groups:", "  - {generate: 999999}\ngroups:")
    public = inputs(load(tmp_path, SOUND | {"problem.yaml": spec}))
    monkeypatch.setenv("GRADER_SEED", "a long phrase")
    problem = load(tmp_path, {})
    secret = inputs(problem)
    assert [name for name in public if public[name] != secret[name]] == ["large-1", "large-2"]
    table = {int(stdin): 2 * int(stdin) for stdin in public.values()}
    result = judge(tmp_path, problem, f"print({table}.get(int(input())))")
    assert result.score == 40
    assert "a long phrase" not in to_json(result)


def test_an_invalid_input_from_a_secret_seed_is_the_judges_failure(tmp_path, monkeypatch):
    monkeypatch.setenv("GRADER_SEED", "a long phrase")
    result = judge(tmp_path, load(tmp_path, SOUND | {"generate.py": "print(-1)"}), DOUBLING)
    assert result.verdict == "JE"
    assert "makes an invalid input for case large-1" in result.message
