"""ICPC packages that are zipped or interactive, or have included files, scripts or own limits."""

import shutil
import stat
import zipfile

import pytest

import grader
from grader import InputError
from grader.authoring import Status
from grader.grading import Job, grade_job
from grader.judge.settings import Settings, limits_for
from grader.languages import load_languages
from grader.problem import Catalog, zipped
from grader.sandbox import Isolation
from grader.source import Source
from tests.support import require, write_tree
from tests.support.jails import ALL, at, level_for
from tests.support.problems import DOUBLING, PACKAGE, judge, load, said, verify

MODERN = "problem_format_version: 2025-09\nname: Double it\nuuid: 1\nlimits: {time_limit: 1}\n"
ASKS = "import sys\nprint(open(sys.argv[1]).read().strip())\n"
ASKS += "exit(42 if sys.stdin.buffer.readline() == open(sys.argv[2], 'rb').read() else 43)"


@pytest.fixture
def level(request, monkeypatch):
    return level_for(request.param, monkeypatch)


def write_zip(path, files, top="", links=()):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in files.items():
            archive.writestr(top + name, text)
        for name, target in links:
            link = zipfile.ZipInfo(top + name)
            link.external_attr = (stat.S_IFLNK | 0o777) << 16
            archive.writestr(link, target)
    return path


@pytest.mark.parametrize(("name", "top"), [("double.zip", "v2/"), ("double.KPP", "")])
def test_a_zipped_package_is_the_same_as_its_folder(tmp_path, name, top):
    files = PACKAGE | {".timelimit": "3", "../outside.in": "", "data/secret/._1.in": ""}
    archive = write_zip(tmp_path / name, files, top)
    folder = load(tmp_path / "unpacked", PACKAGE | {".timelimit": "3"})
    assert grader.load_problem(archive) == folder
    write_zip(tmp_path / "class.zip", {"ann/double.py": DOUBLING})
    assert Catalog([tmp_path]).own_paths == {"double": archive}
    write_tree(tmp_path / "double", PACKAGE)
    assert Catalog([tmp_path]).locate("double") == tmp_path / "double/problem.yaml"


def test_links_and_limits_in_a_zipped_package(tmp_path, monkeypatch):
    links = [("data/secret/more", "../sample"), ("data/secret/3.in", "more/1.in")]
    files = PACKAGE | {"data/secret/3.ans": "4"}
    cases = grader.load_problem(write_zip(tmp_path / "a.zip", files, "a/", links)).cases
    assert [(c.name, c.stdin) for c in cases[-2:]] == [
        ("secret/3", b"2\n"),
        ("secret/more/1", b"2\n"),
    ]
    monkeypatch.setattr(zipped, "MAX_FILES", 20)
    monkeypatch.setattr(zipped, "MAX_PROBLEM_MIB", 1)
    for at_, (files, links, words) in enumerate(
        [
            (PACKAGE, [("data/secret/x", "../../../a.zip")], "x: is a link that leads out"),
            (PACKAGE, [("data/secret/x", "x")], "x: is a link that leads out"),
            (PACKAGE | {"big": "0" * 2**21}, [], "more than the limit of 1 MiB"),
            (PACKAGE | dict.fromkeys("abcdefghijklmn", ""), [], "limit of 20 files"),
            (PACKAGE | {"problem.yaml": "limits: 5"}, [], r"4\.zip/problem\.yaml:1: limits"),
            ({"a/problem.yaml": "", "b/problem.yaml": ""}, [], "holds several problems"),
            ({"a.py": ""}, [], "has no problem.yaml"),
        ]
    ):
        with pytest.raises(InputError, match=words):
            grader.load_problem(write_zip(tmp_path / f"{at_}.zip", files, links=links))


@pytest.mark.standard
def test_an_interactive_package(tmp_path):
    files = {
        "problem.yaml": "validation: custom interactive",
        "output_validators/ask.py": ASKS,
        "data/sample/1.interaction": "<2\n>4\n",
        "submissions/wrong_answer/same.py": "print(input())",
        "submissions/run_time_error/crash.py": "1 / 0",
    }
    problem = load(tmp_path, PACKAGE | files)
    assert "interactor | 2\n       you | 4" in problem.statement["en"]
    assert not problem.lists_samples
    result = judge(tmp_path, problem, DOUBLING)
    shown = result.cases[0].transcript
    assert (result.score, shown.input, shown.expected) == (100, "", "")
    assert [turn.text for turn in shown.dialogue.turns] == ["2", "4"]
    assert "submissions: 3 submissions judged as declared" in said(verify(problem), Status.OK)[-1]


@at(*ALL)
def test_a_validator_with_build_and_run_scripts(tmp_path, level):
    outside = tmp_path / "outside"
    files = {
        "problem.yaml": MODERN + "type: interactive",
        "output_validator/ask/ask.txt": ASKS,
        "output_validator/ask/build": f"set -e\r\ntouch {outside} || :\r\nmv ask.txt ask.py\r\n"
        'printf \'#!/bin/sh\\nexec python3 %s/ask.py "$@"\' "$PWD" > run\r\nchmod +x run\r\n',
        "submissions/accepted/double.py": None,
    }
    job = Job(load(tmp_path, PACKAGE | files), Source("a.py", DOUBLING.encode()), Settings(level))
    result = grade_job(job)
    assert result.score == 100, result.message
    assert outside.exists() == (level is Isolation.NONE)


def test_a_run_script_alone_and_a_build_script_that_fails(tmp_path):
    files = {"problem.yaml": MODERN, "output_validator/run": 'cmp -s - "$2" && exit 42; exit 43'}
    problem = load(tmp_path, PACKAGE | files)
    assert [judge(tmp_path, problem, code).verdict for code in (DOUBLING, "1")] == ["AC", "WA"]
    problem = load(tmp_path, {"output_validator/build": "echo no compiler; exit 1"})
    result = judge(tmp_path, problem, DOUBLING)
    assert (result.verdict, "script failed: no compiler" in result.message) == ("JE", True)


@pytest.mark.standard
def test_included_files_and_examples_that_are_folders(tmp_path):
    require(shutil.which("gcc"), "gcc")
    files = {
        "problem.yaml": MODERN + "constants: {factor: 2}",
        "include/default/factor.h": "#define FACTOR {{factor}}\n",
        "include/python3/__main__.py": "from twice import twice\nprint(twice(int(input())))",
        "submissions/accepted/double.py": None,
        "submissions/accepted/twice.py": "def twice(n): return 2 * n",
        "submissions/accepted/python/twice.py": "from more import twice",
        "submissions/accepted/python/more.py": "def twice(n): return n + n",
        "submissions/accepted/python/__main__.py": "print('replaced')",
        "submissions/accepted/c/factor.h": "#define FACTOR 3\n",
        "submissions/accepted/c/twice.c": '#include "factor.h"\n'
        "int twice(int n) { return FACTOR * n; }",
        "submissions/accepted/c/start.c": "#include <stdio.h>\nint twice(int);\n"
        'int main() { int n; scanf("%d", &n); printf("%d", twice(n)); }',
    }
    report = verify(load(tmp_path, PACKAGE | files))
    assert not said(report)
    assert "submissions: 3 submissions judged as declared" in said(report, Status.OK)[-1]


@pytest.mark.standard
def test_a_packages_limits_are_exact(tmp_path):
    require(shutil.which("gcc"), "gcc")
    limits = "time_limit: 1, compilation_time: 0.001, validation_time: 0.1"
    problem = load(tmp_path, PACKAGE | {"problem.yaml": MODERN.replace("time_limit: 1", limits)})
    assert limits_for(problem, load_languages().named("java")).cpu_seconds == 1
    result = judge(tmp_path, problem, "int main() {}", "a.c")
    assert (result.verdict, "within 0.001 s" in result.message) == ("CE", True)
    spec = MODERN.replace("time_limit: 1", "time_limit: 1, validation_time: 0.1")
    problem = load(tmp_path, {"problem.yaml": spec, "output_validator/v.py": "while True: pass"})
    assert "more than 0.1 s" in judge(tmp_path, problem, DOUBLING).message


def test_a_statement_gets_its_constants_and_its_samples(tmp_path):
    files = {
        "problem.yaml": MODERN + "constants: {k: {value: 1000, tex: '10^3'}}",
        "statement/problem.en.tex": "\\problemname{}\nTo $\\constant{k.tex}^{{k}}$.\\nextsample\n"
        "\\begin{Input}\n  At most \\constant{k}. % note\n\\end{Input}",
        "statement/problem.zh.md": "{{k}}\n{{remainingsamples}}\nend{{nextsample}}",
        "data/sample/2.in": "7",
        "data/sample/2.ans": "a hint for the validator",
        "data/sample/2.ans.statement": "14",
    }
    problem = load(tmp_path, PACKAGE | files)
    english, chinese = (" ".join(problem.statement[each].split()) for each in ("en", "zh"))
    assert english == (
        "To $10^3^{{k}}$. ### Sample 1 Input ``` 2 ``` Output ``` 4 ``` ## Input At most 1000. "
        "### Sample 2 Input ``` 7 ``` Output ``` 14 ```"
    )
    assert chinese.startswith("1000 ###")
    assert chinese.endswith("``` 14 ``` end")
    assert not problem.lists_samples
