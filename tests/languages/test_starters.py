import json

import pytest

from grader.languages import guess_problem, load_languages, starter, styles
from tests.support import run_grader
from tests.support.programs import catalog, judge


@pytest.mark.parametrize("name", ["python", "c", "cpp", "java", "javascript", "rust", "go"])
@pytest.mark.parametrize("problem_id", catalog().paths)
def test_every_starter_builds_and_is_wrong(problem_id, name):
    problem, languages = catalog().load(problem_id), load_languages()
    for style in styles(problem, languages.named(name)):
        source = starter(problem, languages.named(name), style)
        result = judge(problem, source.name, source.data)
        assert (result.verdict, result.style, result.score) == ("WA", style, 0), result.message
        assert guess_problem(source, languages, catalog().all()) == [problem]


def test_new_writes_a_file_that_run_finds_and_never_overwrites(tmp_path):
    command = ("new", "exist", "--lang", "PY", "--function")
    assert "grader run exist.py" in run_grader(*command, cwd=tmp_path).stdout
    result = json.loads(run_grader("run", "exist.py", "--samples", "--json", cwd=tmp_path).stdout)
    assert (result["problem"], result["style"], result["verdict"]) == ("exist", "function", "WA")

    (tmp_path / "exist.py").write_text("mine")
    again = run_grader(*command, cwd=tmp_path)
    assert (again.returncode, (tmp_path / "exist.py").read_text()) == (2, "mine")
    assert "already exists" in again.stderr


@pytest.mark.parametrize(
    ("args", "words"),
    [
        (("exist", "--lang", "jaav"), "did you mean 'java'"),
        (("exsit",), "did you mean 'exist'"),
        (("exist", "--lang", "go", "--function"), "Go is judged as a program only"),
    ],
)
def test_new_refuses_a_bad_call(tmp_path, args, words):
    done = run_grader("new", *args, cwd=tmp_path)
    assert (done.returncode, list(tmp_path.iterdir())) == (2, [])
    assert words in done.stderr
