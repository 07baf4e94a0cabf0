"""Each check of `grader verify` fails on a problem that is broken in its way."""

import json
from dataclasses import replace

import pytest

import grader
from grader.authoring import Status, verify_problem
from grader.judge import Settings, Toolbox
from grader.problem import Catalog
from grader.sandbox import choose_isolation
from tests.support import DOUBLE, run_grader, write_tree
from tests.support.problems import DOUBLING, PACKAGE, SOUND, load, said, verify

SPEC = SOUND["problem.yaml"]
WRONG_ON_LARGE = "n = int(input())\nprint(2 * n if n < 100 else 0)\n"
NEVER_NAMES = """
from feedback_kit import mistake
def ladder(): return ["1\\n"]
mistake("slip")(lambda runs: False)
"""
FEEDBACK = {"problem.yaml": SPEC + "feedback: feedback.py\n"}
NO_COMPILERS = {"PATH": "/nonexistent"}


def mistake(code, declared=""):
    return {
        "mistakes.yaml": f"mistakes: [{{id: slip, name: A slip, {declared}}}]",
        "reference/mistakes/slip/a.py": code,
    }


@pytest.mark.exhaustive(unless=lambda p: p["name"] == "permutations")
@pytest.mark.parametrize("name", Catalog().paths)
def test_every_built_in_exercise_is_sound(name):
    # tests/feedback checks that each mistake is named, which is most of the cost.
    settings = Settings(choose_isolation(None), explain=name == "permutations")
    problem = grader.load_problem(name)
    # It also runs every program of a mistake, so here the first stands for them.
    mistakes = tuple(replace(each, programs=each.programs[:1]) for each in problem.mistakes)
    report = verify_problem(replace(problem, mistakes=mistakes), settings)
    assert said(report) == said(report, Status.WARNING) == []
    assert report.sound


def test_a_sound_problem(tmp_path):
    report = verify(load(tmp_path, SOUND | mistake(WRONG_ON_LARGE, "earns_points: true")))
    assert report.sound
    assert {finding.status for finding in report.findings} == {Status.OK}
    checks = ["generator", "inputs", "answers", "constants", "references", "mistakes"]
    assert [finding.check for finding in report.findings] == checks


def test_the_smallest_problem_is_sound(tmp_path):
    assert verify(load(tmp_path, {"problem.yaml": DOUBLE})).sound


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (
            {"generate.py": "import random\nprint(random.getrandbits(64))"},
            "generator: gives two different inputs for case large-1",
        ),
        ({"generate.py": "1 / 0"}, "generator: the generator generate.py failed: raised Zero"),
        (
            {"problem.yaml": SPEC.replace('"3', '"0')},
            "inputs: case small-2 is invalid: n is out of range",
        ),
        ({"generate.py": "print(0)"}, "inputs: case large-1 is invalid"),
        ({"validate.py": "def"}, "the validator validate.py does not build"),
        ({"problem.yaml": SPEC.replace('"4\\n', '"5\\n')}, "answers: the reference double"),
        (
            {"problem.yaml": DOUBLE + "checker: {program: no.py}", "no.py": "exit(43)"}
            | {"reference/double.py": None},
            "answers: the checker rejects the expected output of case sample-1",
        ),
        (
            {"problem.yaml": SPEC + "function: {name: f, args: {a: int, b: int}, returns: int}"},
            "function: case sample-1 does not fit `input`",
        ),
        (
            {"problem.yaml": SPEC.replace('"3', '"1')},
            "constants: always printing '2' earns the 40 points of small",
        ),
        (
            {"reference/double.py": "n = int(input())\nif n < 100: print(2 * n)"},
            "constants: printing nothing earns the 60 points of large",
        ),
        (
            {"problem.yaml": SPEC + "checker: {program: yes.py}", "yes.py": "exit(42)"},
            "constants: printing nothing earns the 40 points of small",
        ),
        ({"reference/other.py": WRONG_ON_LARGE}, "references: other.py gets WA on case large-1"),
        ({"reference/other.py": "def"}, "references: other.py does not build"),
        (
            {"reference/slow.py": f"import time\nwhile time.process_time() < .6: 0\n{DOUBLING}"},
            "on case sample-1, over half of the 1 s limit",
        ),
        (mistake(DOUBLING), "mistakes: slip/a.py passes every case, and should get WA"),
        (mistake("exit(1)"), "mistakes: slip/a.py gets RE, and should get WA"),
        (mistake("print(0)", "earns_points: true"), "mistakes: slip/a.py earns nothing"),
        (
            mistake("n = int(input())\nprint(0 if n == 2 else 2 * n)"),
            "mistakes: slip/a.py earns all the points",
        ),
        (FEEDBACK | {"feedback.py": "1 / 0"}, "feedback: the feedback"),
        (
            FEEDBACK | {"feedback.py": "def ladder(): return ['0\\n']"},
            "is invalid: n is out of range",
        ),
        (
            FEEDBACK | {"feedback.py": NEVER_NAMES} | mistake("print(0)"),
            "mistakes: slip/a.py is not named by the feedback",
        ),
    ],
    ids=lambda value: value[:40] if isinstance(value, str) else "",
)
def test_a_fault_is_found(tmp_path, change, words):
    report = verify(load(tmp_path, SOUND | change))
    assert report.sound is False
    assert words in said(report)[0]


def test_a_generator_must_be_valid_under_other_seeds_too(tmp_path):
    problem = load(tmp_path, SOUND)
    with Toolbox(problem, Settings(choose_isolation(None))) as toolbox:
        known = [int(toolbox.generate(case)) for case in problem.groups[2].cases]
    report = verify(load(tmp_path, {"validate.py": f"assert int(input()) in {[1, 2, 3, *known]}"}))
    assert said(report)[0].startswith("generator: under another seed, case large-1 is invalid")


def test_what_is_left_unchecked_is_said(tmp_path):
    files = {
        "generate.py": "import sys\nprint(sys.argv[2])",
        "mistakes.yaml": "mistakes: [{id: slip, name: A slip}]",
        "reference/mistakes/slips/a.py": "pass",
    }
    report = verify(load(tmp_path, SOUND | files))
    assert report.sound
    assert said(report, Status.WARNING) == [
        "generator: no input depends on the seed, so a secret one hides nothing",
        "mistakes: slip has no program under reference/mistakes/slip/",
        "files: mistakes/slips: is not an id in mistakes.yaml; did you mean 'slip'?",
    ]


def test_the_command(tmp_path):
    write_tree(tmp_path / "good", SOUND)
    write_tree(tmp_path / "bad", SOUND | {"reference/other.py": "print('\x1b[red]')"})
    done = run_grader("verify", cwd=tmp_path / "good")
    assert (done.returncode, done.stdout.split()[-3:]) == (0, ["good", "is", "sound"])
    done = run_grader("verify", "--problem-dir", tmp_path, "--json")
    reports = json.loads(done.stdout)["problems"]
    assert done.returncode == 1
    assert [(report["problem"], report["sound"]) for report in reports] == [
        ("bad", False),
        ("good", True),
    ]
    assert "got \\x1b[red]" in done.stderr
    assert run_grader("verify", "nothing", cwd=tmp_path).returncode == 2


def test_a_problem_that_does_not_load_fails_and_the_others_are_still_checked(tmp_path):
    files = {
        "a/problem.yaml": "]",
        "b.yaml": DOUBLE,
        "b/problem.yaml": DOUBLE,
        "c.yaml": DOUBLE.replace("time: 1", "languages: {cobol: {time: 2}}"),
        "d.yaml": DOUBLE,
    }
    done = run_grader("verify", write_tree(tmp_path, files), "--json")
    reports = json.loads(done.stdout)["problems"]
    assert done.returncode == 2
    assert {report["problem"]: report["sound"] for report in reports} == {
        "a": False,
        "b": False,
        "c": False,
        "d": True,
    }
    for words in ("problem.yaml:1: is not valid YAML", "has the id 'b'", "no such language"):
        assert words in done.stderr
        assert words in done.stdout


def test_a_missing_toolchain_is_no_fault_of_the_problem(tmp_path):
    write_tree(tmp_path, SOUND | {"reference/other.cpp": "int main() {}"})
    done = run_grader("verify", tmp_path, env=NO_COMPILERS)
    assert done.returncode == 0
    assert "other.cpp was not run: C++ cannot be judged here" in done.stdout
    (tmp_path / "reference/double.py").unlink()
    done = run_grader("verify", tmp_path, "--json", env=NO_COMPILERS)
    assert (done.returncode, json.loads(done.stdout)["problems"][0]["sound"]) == (3, None)


FOLDERS = {
    "problem.yaml": "limits: {time_limit: 0.2, memory: 64}",
    "input_validators/range.py": "import sys\nexit(42 * (int(input()) < int(sys.argv[1])))",
    "input_validators/format.ctd": "EOF",
    "data/testdata.yaml": "input_validator_flags: 100",
    "submissions/accepted/parts/main.py": "from other import twice\nprint(twice(int(input())))",
    "submissions/accepted/parts/other.py": "def twice(n): return 2 * n",
    "submissions/accepted/old.py": "#!/usr/bin/env python2\nprint 2 * input()",
    "submissions/wrong_answer/four.py": "print(4)",
    "submissions/time_limit_exceeded/loop.py": "while True: pass",
    "submissions/run_time_error/hog.py": "data = b'x' * 200_000_000",
}


def test_a_packages_submissions_get_what_their_folders_say(tmp_path):
    report = verify(load(tmp_path, PACKAGE | FOLDERS))
    assert said(report) == []
    assert "submissions: 5 submissions judged as declared" in said(report, Status.OK)[-1]
    assert said(report, Status.SKIPPED) == [
        "files: input_validators/format.ctd: its language is not supported",
        "files: submissions/accepted/old.py: Python 2 is not supported",
    ]


MODERN = {"problem.yaml": "problem_format_version: 2025-09\ntype: scoring"}
HALF = {"submissions/half/a.py": "print(min(2 * int(input()), 10))"}


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"input_validators/zero.py": "pass"}, "inputs: case sample/1 is invalid"),
        ({"submissions/accepted/a.py": "print(4)"}, "accepted/a.py gets WA on case secret/1"),
        ({"submissions/wrong_answer/a.py": DOUBLING}, "wrong_answer/a.py gets WA on no case"),
        ({"submissions/wrong_answer/a.py": "exit(1)"}, "wrong_answer/a.py gets RE on case"),
        ({"submissions/run_time_error/a.py": "def"}, "run_time_error/a.py does not build"),
        ({"submissions/accepted/double.py": "1 / 0"}, "limits: no accepted submission"),
        (
            MODERN | {"submissions/partially_accepted/a.py": DOUBLING},
            "scores 100, and should score from 0.01 to 99.99",
        ),
        (
            MODERN | HALF | {"submissions/submissions.yaml": "half/{a,b}.py: {score: 40}"},
            "half/a.py scores 50, and should score 40",
        ),
        (
            MODERN | HALF | {"submissions/submissions.yaml": "half: {secret/*: {permitted: [AC]}}"},
            "half/a.py gets WA on case secret/2",
        ),
        (
            MODERN
            | {"output_validator/v.py": "exit(42)"}
            | {"submissions/submissions.yaml": "accepted/*: {message: fine}"},
            "never makes the checker say 'fine'",
        ),
    ],
    ids=lambda value: value[:40] if isinstance(value, str) else "",
)
def test_a_fault_of_a_package_is_found(tmp_path, change, words):
    assert words in said(verify(load(tmp_path, PACKAGE | change)))[0]


def test_submissions_yaml_can_loosen_a_folder(tmp_path):
    files = {
        "submissions/submissions.yaml": "wrong_answer: {permitted: [AC, WA, RTE]}",
        "submissions/wrong_answer/a.py": "print(10 // (int(input()) - 5))",
    }
    assert verify(load(tmp_path, PACKAGE | MODERN | files)).sound


def test_cases_that_can_all_be_pasted_back_get_a_warning(tmp_path):
    warnings = said(verify(load(tmp_path, SOUND), mutate=True), Status.WARNING)
    assert any("pasting 4 counterexamples back" in warning for warning in warnings)
