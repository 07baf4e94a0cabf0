"""ICPC packages, all written here."""

import shutil

import pytest

import grader
from grader import InputError
from grader.judge.checkers import compare
from grader.problem.icpc.data import default_checker
from tests.support import require, write_tree
from tests.support.problems import DOUBLING, PACKAGE, judge, load

MODERN = "problem_format_version: 2025-09\nname: Double it\nuuid: 1\nlimits: {time_limit: 1}\n"
LEGACY_SCORING = "type: scoring\n"
NO_SECRET = {name: None for name in PACKAGE if name.startswith("data/secret")}
SUBTASKS = (PACKAGE | NO_SECRET) | {
    f"data/secret/{group}/{n}.{end}": f"{n * factor}\n"
    for group, numbers in {"a": (11, 12), "b": (21, 22)}.items()
    for n in numbers
    for end, factor in (("in", 1), ("ans", 2))
}
TWO_VALIDATORS = {
    "problem.yaml": "validation: custom",
    "output_validators/strict.py": "exit(43)",
    "output_validators/lax/lax.py": "exit(42)",
}
VALIDATOR = """\
import sys
given, answer = int(input()), int(open(sys.argv[2]).read())
def write(name, text): open(sys.argv[3] + name, "w").write(str(text))
"""


def wrong_on(*numbers):
    return f"n = int(input())\nprint(0 if n in {list(numbers)} else 2 * n)\n"


def scores(tmp_path, files, *failing):
    problem = load(tmp_path, files)
    return [judge(tmp_path, problem, wrong_on(*numbers)).score for numbers in failing]


def test_a_pass_fail_package(tmp_path):
    statement = "\\problemname{Double}\n% note\nDouble it.\n\\section*{Input}\nA number."
    problem = load(tmp_path, PACKAGE | {"problem_statement/problem.en.tex": statement})
    assert (problem.id, problem.title, problem.max_score) == ("double", {"en": "Double it"}, 100)
    assert problem.statement["en"].split() == ["Double", "it.", "##", "Input", "A", "number."]
    result = judge(tmp_path, problem, DOUBLING)
    assert [case.name for case in result.cases] == ["sample/1", "secret/1", "secret/2"]
    assert [case.transcript is None for case in result.cases] == [False, True, True]
    assert (result.score, result.time_limit_ms, result.memory_limit_kib) == (100, 1000, 131072)
    assert scores(tmp_path, {}, [2], [50]) == [0, 0]
    ignored = {"data/testdata.yaml": "grader_flags: ignore_sample\non_reject: continue"}
    assert scores(tmp_path, ignored, [2]) == [100]


def test_cases_run_in_the_order_of_their_names(tmp_path):
    names = ("a", "a-1", "b/1", ".hidden", "-off", "1 copy", "é", "old (2)/1")
    files = {f"data/secret/{name}.{end}": "1" for name in names for end in ("in", "ans")}
    problem = load(tmp_path, PACKAGE | NO_SECRET | files)
    assert [case.name for case in problem.cases][1:] == ["secret/a", "secret/a-1", "secret/b/1"]
    assert any(note.startswith("data/secret/1 copy.in: is ignored") for note in problem.unused)


@pytest.mark.parametrize(
    ("flags", "expected", "got", "accepted"),
    [
        ("", "Yes 1\n", " yES\x0b\x0c1", True),
        ("", "1", "1.0", False),
        ("", "1 2", "1 2 3", False),
        ("", "É", "é", False),
        ("case_sensitive", "Yes", "yes", False),
        ("space_change_sensitive", "a b\n", "A b\n", True),
        ("space_change_sensitive", "a b\n", "a b", False),
        ("float_tolerance 1e-2", "200 0 ok", "201 0.009 OK", True),
        ("float_absolute_tolerance 0.01", "200", "201", False),
        ("float_relative_tolerance 0.01", "0", "0.009", False),
        ("float_relative_tolerance 0.5", "1", "2", False),
        ("float_relative_tolerance 0.5", "2", "1", True),
        ("float_tolerance 1", "1", "one", False),
    ],
)
def test_the_default_validator(flags, expected, got, accepted):
    checker = default_checker(tuple(flags.split()))
    assert (compare(checker, expected.encode(), got.encode(), hidden=False) is None) == accepted


def test_flags_add_up_from_the_problem_to_the_group(tmp_path):
    files = {
        "problem.yaml": "validator_flags: case_sensitive",
        "data/secret/testdata.yaml": "output_validator_flags: float_tolerance 0.5",
    }
    problem = load(tmp_path, SUBTASKS | files)
    checkers = [case.checker or problem.checker for case in problem.cases[:2]]
    assert [(c.ignore_case, c.absolute_tolerance) for c in checkers] == [
        (False, None),
        (False, 0.5),
    ]


def test_legacy_flags_may_be_a_map_or_name_a_validator(tmp_path):
    flags = {"data/testdata.yaml": "output_validator_flags: {name: x, flags: case_sensitive}"}
    assert not load(tmp_path, PACKAGE | flags).checker.ignore_case
    flags = {
        "data/testdata.yaml": "output_validator_flags: lax",
        "data/secret/testdata.yaml": "output_validator_flags: {name: strict, flags: a b}",
    }
    problem = load(tmp_path, TWO_VALIDATORS | flags)
    programs = [(case.checker or problem.checker).program for case in problem.cases[:2]]
    assert [(p.main.name, p.args) for p in programs] == [("lax.py", ()), ("strict.py", ("a", "b"))]


def test_a_case_has_arguments_of_its_own(tmp_path):
    files = {
        "problem.yaml": MODERN,
        "data/secret/2.yaml": "output_validator_args: [case_sensitive]",
    }
    problem = load(tmp_path, PACKAGE | files)
    assert [(c.checker or problem.checker).ignore_case for c in problem.cases] == [
        True,
        True,
        False,
    ]


@pytest.mark.parametrize(
    "files",
    [
        {"problem.yaml": "validation: custom\nvalidator_flags: 1", "output_validators/v.py": "#"},
        {
            "problem.yaml": MODERN,
            "data/sample/test_group.yaml": "output_validator_args: [1]",
            "data/secret/test_group.yaml": "output_validator_args: [1]",
            "output_validator/__init__.py": "",
            "output_validator/__main__.py": "#",
        },
    ],
)
def test_a_custom_validator_in_python(tmp_path, files):
    code = VALIDATOR + (
        "write('teammessage.txt', 'too far'); write('judgemessage.txt', 'staff only')\n"
        "sys.exit(42 if abs(given - answer) <= int(sys.argv[4]) else 43)"
    )
    problem = load(tmp_path, PACKAGE | {k: code if v == "#" else v for k, v in files.items()})
    assert judge(tmp_path, problem, "print(2 * int(input()) + 1)").verdict == "AC"
    result = judge(tmp_path, problem, "print(2 * int(input()) + 2)")
    assert (result.verdict, result.message) == ("WA", "too far")
    assert "staff only" not in repr(result)
    assert judge(tmp_path, problem, "print('crashes the validator')").verdict == "JE"


def test_a_custom_validator_in_several_cpp_files_with_a_constant(tmp_path):
    require(shutil.which("g++"), "g++")
    files = {
        "problem.yaml": MODERN + "constants: {right: 42, wrong: {value: 43}}",
        "output_validator/lib/even.h": "bool even(int n);\n",
        "output_validator/even.cpp": '#include "lib/even.h"\nbool even(int n) { return ~n & 1; }',
        "output_validator/check.cpp": '#include <cstdio>\n#include "lib/even.h"\n'
        'int main() { int n = 1; scanf("%d", &n); return even(n) ? {{right}} : {{wrong}}; }',
    }
    problem = load(tmp_path, PACKAGE | files)
    assert [judge(tmp_path, problem, f"print({n})").verdict for n in (8, 9)] == ["AC", "WA"]


SUBTASK_CONFIG = {
    "problem.yaml": LEGACY_SCORING,
    "data/testdata.yaml": "on_reject: continue\ngrader_flags: ignore_sample",
    "data/secret/testdata.yaml": "grader_flags: first_error accept_if_any_accepted",
    "data/secret/a/testdata.yaml": "on_reject: break\naccept_score: 30\ngrader_flags: min",
    "data/secret/b/testdata.yaml": "on_reject: break\naccept_score: 70\ngrader_flags: min",
}


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        ({}, [100, 100, 70, 30]),
        ({"data/secret/testdata.yaml": "grader_flags: sum"}, [100, 100, 0, 0]),
        (
            {"data/secret/testdata.yaml": "grader_flags: always_accept first_error"},
            [100, 100, 0, 0],
        ),
        ({"data/secret/testdata.yaml": "grader_flags: max always_accept"}, [70, 70, 70, 30]),
        (
            {"data/secret/testdata.yaml": "on_reject: break\ngrader_flags: always_accept"},
            [100, 100, 0, 30],
        ),
        (
            {"data/secret/b/testdata.yaml": "accept_score: 70\ngrader_flags: avg always_accept"},
            [100, 100, 70, 65],
        ),
        (
            {"data/secret/b/testdata.yaml": "reject_score: 0.5\ngrader_flags: always_accept"},
            [32, 32, 2, 31.5],
        ),
        ({"data/testdata.yaml": "on_reject: continue"}, [101, 0, 71, 31]),
        ({"data/testdata.yaml": "on_reject: continue\naccept_score: 0"}, [100, 0, 70, 30]),
        (dict.fromkeys(list(SUBTASK_CONFIG)[1:]), [5, 0, 0, 0]),
    ],
)
def test_legacy_scoring(tmp_path, change, expected):
    assert scores(tmp_path, SUBTASKS | SUBTASK_CONFIG | change, [], [2], [11], [22]) == expected
    assert load(tmp_path, {}).max_score == expected[0]


def test_subtasks_are_shown_as_groups(tmp_path):
    groups = load(tmp_path, SUBTASKS | SUBTASK_CONFIG).groups
    assert [(g.name, g.points) for g in groups] == [
        ("samples", 0),
        ("secret/a", 30),
        ("secret/b", 70),
    ]


@pytest.mark.parametrize(
    ("secret", "b", "expected"),
    [
        ("", "", [100, 100, 70, 30]),
        ("", "score_aggregation: sum", [100, 100, 70, 65]),
        ("", "score_aggregation: min", [100, 100, 70, 30]),
        ("", "require_pass: secret/a", [100, 100, 0, 30]),
        ("require_pass: sample", "", [100, 0, 70, 30]),
        ("score_aggregation: pass-fail", "", [100, 100, 0, 0]),
        ("score_aggregation: min", "score_aggregation: sum", [30, 30, 0, 30]),
    ],
)
def test_modern_scoring(tmp_path, secret, b, expected):
    files = {
        "problem.yaml": MODERN + "type: [scoring]",
        "data/secret/test_group.yaml": secret,
        "data/secret/a/test_group.yaml": "max_score: 30",
        "data/secret/b/test_group.yaml": f"max_score: 70\n{b}",
    }
    assert scores(tmp_path, SUBTASKS | files, [], [2], [11], [22]) == expected


def test_without_groups_the_cases_share_the_points(tmp_path):
    files = SUBTASKS | {"problem.yaml": MODERN + "type: scoring"}
    assert scores(tmp_path, files, [11], [11, 12, 22]) == [75, 25]


@pytest.mark.parametrize(
    ("written", "score"),
    [
        ("", 100),
        ("write('score_multiplier.txt', 0.25)", 25),
        ("write('score.txt', 7)", 14),
        ("write('score.txt', 51)", None),
        ("write('score.txt', 'many')", None),
        ("write('score.txt', 1); write('score_multiplier.txt', 1)", None),
    ],
)
def test_a_validator_gives_scores(tmp_path, written, score):
    code = f"{VALIDATOR}{written}\nsys.exit(42)"
    files = {"problem.yaml": MODERN + "type: scoring", "output_validator/v.py": code}
    assert scores(tmp_path, PACKAGE | files, []) == [score]


def test_a_legacy_validator_gives_scores(tmp_path):
    files = {
        "problem.yaml": LEGACY_SCORING + "validation: custom score",
        "data/testdata.yaml": "grader_flags: ignore_sample\nrange: 0 120",
        "output_validators/v/v.py": VALIDATOR + "write('score.txt', given)\nsys.exit(42)",
    }
    assert scores(tmp_path, PACKAGE | files, [], [5]) == [110, 100]
    assert load(tmp_path, {}).max_score == 120


BUSY = "import time\nwhile time.process_time() < 0.25: pass\n" + DOUBLING


@pytest.mark.standard
@pytest.mark.parametrize(
    ("files", "limit_ms"),
    [
        ({}, 2000),
        ({"problem.yaml": "limits: {time_multiplier: 9}"}, 3000),
        ({"problem.yaml": MODERN.replace("time_limit: 1", "time_resolution: 0.4")}, 800),
        ({".timelimit": "7\n"}, 7000),
        ({"domjudge-problem.ini": "name = a\ntimelimit = '2.5'\n"}, 2500),
    ],
)
def test_the_time_limit_follows_the_slowest_accepted_submission(tmp_path, files, limit_ms):
    problem = load(tmp_path, PACKAGE | {"submissions/accepted/busy.py": BUSY} | files)
    assert judge(tmp_path, problem, DOUBLING).time_limit_ms == limit_ms


def test_without_accepted_submissions_the_usual_limit_holds(tmp_path):
    problem = load(tmp_path, PACKAGE | {"submissions/accepted/double.py": None})
    result = judge(tmp_path, problem, DOUBLING)
    assert (result.verdict, result.time_limit_ms) == ("AC", 2000)
    assert "so it is 2 s" in problem.unused[0]


def test_accepted_submissions_that_fail_give_no_time_limit(tmp_path):
    problem = load(tmp_path, PACKAGE | {"submissions/accepted/double.py": "print(0)"})
    result = judge(tmp_path, problem, DOUBLING)
    assert (result.verdict, result.score) == ("JE", None)
    assert "set limits.time_limit" in result.message


def test_the_limits_on_languages_and_code(tmp_path):
    problem = load(tmp_path, PACKAGE | {"problem.yaml": MODERN + "languages: [cpp, java]"})
    assert judge(tmp_path, problem, DOUBLING).message == "this problem takes only cpp, java"
    spec = MODERN.replace("time_limit: 1", "code: 1") + "languages: python3"
    problem = load(tmp_path, {"problem.yaml": spec})
    verdicts = [judge(tmp_path, problem, DOUBLING + "#" * n).verdict for n in (1, 1024)]
    assert verdicts == ["AC", "CE"]


@pytest.mark.parametrize(
    ("files", "words"),
    [
        ({"problem.yaml": "validation: custom interactive"}, ":1: validation: is `interactive`, b"),
        ({"problem.yaml": MODERN + "type: [scoring, interactive]"}, "no output validator"),
        ({"problem.yaml": MODERN + "type: multi-pass"}, "multi-pass problems are not"),
        ({"problem.yaml": MODERN + "type: submit-answer"}, "submit-answer problems are not"),
        ({"problem.yaml": "problem_format_version: 2031-01"}, "problem_format_version: should"),
        ({"problem.yaml": "grading: {objective: min}"}, "lowest score wins are not supported"),
        ({"problem.yaml": "limits: {memroy: 1}"}, "did you mean 'memory'"),
        ({"problem.yaml": "validator_flags: case_sensitve"}, "did you mean 'case_sensitive'"),
        ({"problem.yaml": "validator_flags: float_tolerance"}, "needs a number"),
        ({"problem.yaml": "validation: custom"}, "has no program"),
        ({"problem.yaml": LEGACY_SCORING + "validation: score"}, "unbounded scores"),
        ({"output_validators/v.py": "pass"}, "should be `custom`"),
        (TWO_VALIDATORS, "several output validators for one case"),
        (
            TWO_VALIDATORS | {"data/testdata.yaml": "output_validator_flags: {name: stict}"},
            "did you mean 'strict",
        ),
        ({"data/testdata.yaml": "grading: custom"}, ":1: grading: custom graders are not"),
        ({"data/testdata.yaml": "range: 5"}, "range: should be the least and the greatest"),
        ({"data/secret/test_group.yaml": "max_score: unbounded"}, "unbounded scores"),
        ({"data/secret/test_group.yaml": "static_validation_score: 1"}, "static validators"),
        ({"data/secret/test_group.yaml": "args: [a]"}, "command-line arguments"),
        ({"data/secret/1.files/a": ""}, "input files for submissions"),
        ({"data/secret/1.ans": None}, "1.in: has no .ans file"),
        ({"data/secret/1.in": None}, "1.ans: has no .in file"),
        ({"data/testdata.yaml": "grader_flags: always_accept"}, "in a pass-fail problem"),
        (
            SUBTASK_CONFIG
            | {"data/secret/test_group.yaml": "max_score: 9"}
            | SUBTASKS
            | {"problem.yaml": LEGACY_SCORING},
            "mixes the legacy",
        ),
        (NO_SECRET, "holds no case"),
        (
            {
                "problem.yaml": MODERN,
                "data/secret/1.yaml": "output_validator_args: "
                "[float_tolerance, 1, float_absolute_tolerance, 1]",
            },
            "repeats a tolerance",
        ),
    ],
)
def test_what_is_not_supported_is_refused_by_name(tmp_path, files, words):
    with pytest.raises(InputError, match=words):
        load(tmp_path, PACKAGE | files)


def test_links_must_stay_inside(tmp_path):
    folder = write_tree(tmp_path / "double", PACKAGE)
    link = folder / "data/secret/more"
    link.symlink_to("../sample")
    assert grader.load_problem(folder).cases[-1].name == "secret/more/1"
    for target, words in ((tmp_path, "leads out of the package"), ("..", "a folder that holds it")):
        link.unlink()
        link.symlink_to(target)
        with pytest.raises(InputError, match=words):
            grader.load_problem(folder)
