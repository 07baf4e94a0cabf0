import json

import pytest

from grader.languages import guess_problem, load_languages, starter, styles
from grader.result import Style
from tests.support import ROOT, run_grader, write_tree
from tests.support.programs import catalog, judge


@pytest.mark.exhaustive(unless=lambda p: p["problem_id"] == "nRooks")
@pytest.mark.parametrize("name", ["python", "c", "cpp", "java", "javascript", "rust", "go"])
@pytest.mark.parametrize("problem_id", catalog().paths)
def test_every_starter_builds_and_is_wrong(problem_id, name):
    problem, languages = catalog().load(problem_id), load_languages()
    for style in styles(problem, languages.named(name)):
        source = starter(problem, languages.named(name), style)
        assert guess_problem(source, languages, catalog().all(), newer=catalog().newer) == [problem]
        if style is Style.PROGRAM and problem_id != "nRooks":
            continue  # these differ only in their comments
        result = judge(problem, source.name, source.data)
        assert (result.verdict, result.style, result.score) == ("WA", style, 0), result.message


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
        (("subsets", "--lang", "cobol"), "cobol"),
    ],
)
def test_new_refuses_a_bad_call(tmp_path, args, words):
    done = run_grader("new", *args, cwd=tmp_path)
    assert (done.returncode, list(tmp_path.iterdir())) == (2, [])
    assert words in done.stderr


def test_a_starter_is_worded_in_the_given_language():
    source = starter(catalog().load("exist"), load_languages().named("py"), Style.FUNCTION, "zh")
    assert "请返回答案" in source.text
    assert "statement" not in source.text


def test_the_manuals_new_language_works(double, tmp_path):
    manual = (ROOT / "docs" / "languages.md").read_text(encoding="utf-8")
    entry = manual.partition("## Adding a language")[2].split("```")[1].removeprefix("yaml")
    languages = load_languages([write_tree(tmp_path, {"languages.yaml": entry})])
    perl = languages.named("perl")
    assert judge(double, "a.pl", perl.example, languages=languages).verdict == "AC"
    assert judge(double, "a.pl", "print (", languages=languages).verdict == "CE"
    source = starter(double, perl, Style.PROGRAM)
    assert judge(double, source.name, source.data, languages=languages).verdict == "WA"
