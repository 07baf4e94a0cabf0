import os
import shutil
import subprocess
import sys
import time

import pytest

from grader import InputError
from grader.languages import load_languages
from grader.problem import Catalog, localized
from grader.problem.reader import EXTENSIONS, remember
from tests.support import DOUBLE, run_grader, write_tree
from tests.support.problems import PACKAGE, SOUND


def settle(folder):
    """Until the files are old enough for what is made of them to be kept."""
    whole_seconds = folder.stat().st_ctime_ns % 10**9 == 0
    time.sleep(2.1 if whole_seconds else 0.06)


def test_a_course_has_folders_lone_files_and_packages(tmp_path):
    others = {"languages.yaml": "python: {}\n", "week1.yaml": "problems: [a]\n", "notes/a.txt": ""}
    write_tree(tmp_path, others | {"a/problem.yaml": DOUBLE, "b.yml": DOUBLE})
    write_tree(tmp_path / "c", PACKAGE)
    catalog = Catalog([tmp_path])
    assert list(catalog.own_paths) == ["a", "b", "c"]
    assert [problem.id for problem in catalog.all()] == list(catalog.paths)


def test_a_declared_id_wins_over_the_folder(tmp_path):
    catalog = Catalog([write_tree(tmp_path, {"week1/problem.yaml": "id: twice\n" + DOUBLE})])
    assert list(catalog.own_paths) == ["twice"]
    assert catalog.load("twice").id == catalog.load(tmp_path / "week1").id == "twice"


def test_two_problems_cannot_share_an_id(tmp_path):
    write_tree(tmp_path, {"a/problem.yaml": DOUBLE, "b.yaml": "id: a\n" + DOUBLE})
    with pytest.raises(InputError, match="has the id 'a', and so has"):
        Catalog([tmp_path]).load("a")


def test_a_broken_problem_leaves_the_others_usable(tmp_path):
    catalog = Catalog([write_tree(tmp_path, {"a.yaml": DOUBLE, "b.yaml": DOUBLE + "]"})])
    assert catalog.load("a").id == "a"
    with pytest.raises(InputError, match=r"b\.yaml:6: is not valid YAML"):
        catalog.load("b")


BROKEN = {
    "bad YAML": {"b/problem.yaml": "]"},
    "bad key": {"b.yaml": DOUBLE + "limts: 1"},
    "missing file": {"b/problem.yaml": DOUBLE + "generator: gone.py"},
    "one id twice": {"b/problem.yaml": DOUBLE, "c.yaml": "id: b\n" + DOUBLE},
    "too large": {"b.yaml": b"#" * (17 * 2**20)},
    "unsupported package": {"b/problem.yaml": "validation: custom interactive"},
}


@pytest.mark.parametrize("kind", BROKEN)
def test_a_broken_problem_is_named_and_the_others_are_listed(tmp_path, capsys, kind):
    catalog = Catalog([write_tree(tmp_path, {"a.yaml": DOUBLE} | BROKEN[kind])])
    assert {problem.id for problem in catalog.all()} == {"a", *Catalog().paths}
    assert list(catalog.broken) == ["b"]
    assert f"the problem 'b' cannot be used: {tmp_path}" in capsys.readouterr().err
    with pytest.raises(InputError):
        catalog.load("b")


def test_a_broken_problem_is_not_replaced_by_the_built_in_one(tmp_path):
    catalog = Catalog([write_tree(tmp_path, {"exist/problem.yaml": "]"})])
    assert "exist" not in {problem.id for problem in catalog.all()}


def test_the_loader_knows_every_built_in_extension():
    assert set(EXTENSIONS) == {
        each for language in load_languages() for each in language.extensions
    }


@pytest.mark.parametrize("name", ["a.mjs", "a.cjs", "a.py3", "A.PY"])
def test_a_reference_may_have_any_extension_of_its_language(tmp_path, name):
    write_tree(tmp_path, {"problem.yaml": "cases: [{stdin: a}]", f"reference/{name}": "0"})
    assert [source.name for source in Catalog().load(tmp_path).references] == [name]


@pytest.mark.parametrize("extensions", ["[.rb]", "RB", "'*.ruby, *.rb'"])
def test_a_reference_in_a_language_that_the_course_adds(tmp_path, extensions):
    files = {"problem.yaml": DOUBLE, "reference/a.rb": "0", "reference/README.md": "Notes"}
    settle(write_tree(tmp_path / "double", files))
    before = Catalog([tmp_path]).load("double")
    assert before.references == ()
    assert before.unused == (
        "reference/a.rb: is not run, because no known language has its extension",
    )
    write_tree(tmp_path, {"languages.yaml": f"languages: {{ruby: {{extensions: {extensions}}}}}"})
    after = Catalog([tmp_path]).load("double")
    assert ([source.name for source in after.references], after.unused) == (["a.rb"], ())


def test_a_reference_of_an_unknown_language_is_named_when_it_is_needed(tmp_path):
    write_tree(tmp_path, {"problem.yaml": "cases: [{stdin: a}]", "reference/a.rb": "0"})
    with pytest.raises(InputError, match=r"no reference solution; reference/a\.rb: is not run"):
        Catalog().load(tmp_path)


def test_an_author_may_write_in_any_locale(tmp_path):
    files = {
        "problem.yaml": "title: {fr: Doubler, en: Double, zh_CN: 加倍}\ncases: [{stdout: a}]",
        "statement.pt-PT.md": "Duplique",
        "statement.pt-BR.md": "Dobre",
        "mistakes.yaml": "mistakes: [{id: a, name: {de: Fehler}}]",
    }
    problem = Catalog().load(write_tree(tmp_path, files))
    titles = [localized(problem.title, locale) for locale in ("fr", "zh", "ko")]
    assert titles == ["Doubler", "加倍", "Double"]
    assert localized(problem.statement, "pt_PT") == "Duplique"
    assert localized(problem.mistakes[0].name) == "Fehler"


def test_a_course_replaces_a_built_in_problem(tmp_path):
    catalog = Catalog([write_tree(tmp_path, {"exist.yaml": DOUBLE})])
    assert catalog.load("exist").title == {"en": "Double it"}


@pytest.mark.parametrize(
    ("name", "words"),
    [("exsit", "did you mean 'exist'"), ("a.kpp", "it is empty"), ("a.py", "is not a problem")],
)
def test_what_is_not_a_problem(tmp_path, monkeypatch, name, words):
    monkeypatch.chdir(write_tree(tmp_path, {"a.py": "", "a.kpp": ""}))
    with pytest.raises(InputError, match=words):
        Catalog().load(name)


def test_a_warm_load_imports_neither_yaml_nor_pydantic(tmp_path):
    write_tree(tmp_path / "course" / "double", SOUND)
    settle(tmp_path)
    script = (
        "import pathlib, sys; from grader.problem import Catalog\n"
        "Catalog([pathlib.Path(sys.argv[1])]).load('double')\n"
        "print(sorted({'yaml', 'pydantic'} & set(sys.modules)))"
    )
    command = [sys.executable, "-c", script, tmp_path / "course"]
    said = [subprocess.check_output(command, text=True).strip() for _ in range(2)]
    assert said == ["['pydantic', 'yaml']", "[]"]


def rewrite_keeping_size_and_time(folder):
    path = folder / "reference" / "double.py"
    before = path.stat()
    path.write_text(path.read_text().replace("2", "3"))
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))


@pytest.mark.parametrize(
    "change",
    [
        rewrite_keeping_size_and_time,
        lambda folder: write_tree(folder, {"problem.yaml": DOUBLE}),
        lambda folder: write_tree(folder, {"reference/other.py": "pass"}),
        lambda folder: write_tree(folder, {"statement.md": "New"}),
        lambda folder: write_tree(folder, {"mistakes.yaml": "mistakes: [{id: a, name: A}]"}),
        lambda folder: (folder / "reference/spare.py").unlink(),
    ],
)
def test_any_change_is_seen(tmp_path, change):
    folder = write_tree(tmp_path / "double", SOUND | {"reference/spare.py": "pass"})
    settle(folder)
    before = Catalog().load(folder)
    assert Catalog().load(folder) == before
    change(folder)
    assert Catalog().load(folder) != before


def test_a_course_is_listed_anew_when_it_changes(tmp_path):
    write_tree(tmp_path, {"a/problem.yaml": DOUBLE, "b/notes.txt": ""})
    settle(tmp_path)
    assert list(Catalog([tmp_path]).own_paths) == ["a"]
    shutil.copy(tmp_path / "a/problem.yaml", tmp_path / "b")
    assert list(Catalog([tmp_path]).own_paths) == ["a", "b"]


def test_a_file_that_changes_while_it_is_read_is_not_kept(tmp_path):
    path, calls = tmp_path / "a", []

    def make(reader):
        calls.append(path.exists() or path.write_text("new"))
        return reader.read(path)

    assert [remember("tests", path, make) for _ in range(2)] == [b"new", b"new"]
    assert len(calls) == 2


def test_the_seed_comes_from_the_course_or_the_environment(tmp_path, monkeypatch):
    write_tree(tmp_path / "double", SOUND)
    assert Catalog([tmp_path]).load("double").seed == ""
    write_tree(tmp_path, {"secret-seed.txt": "\ufeffa phrase\r\n"})
    assert Catalog([tmp_path]).load("double").seed == "a phrase"
    assert Catalog([tmp_path]).load("exist").seed == "a phrase"
    assert Catalog().load(tmp_path / "double").seed == "a phrase"
    monkeypatch.setenv("GRADER_SEED", "another")
    assert Catalog([tmp_path]).load("double").seed == "another"


def test_an_empty_seed_is_refused(tmp_path):
    with pytest.raises(InputError, match=r"secret-seed\.txt: is empty"):
        Catalog([write_tree(tmp_path, {"secret-seed.txt": "\n"})])


def test_a_batch_grades_the_other_problems_and_names_the_broken_one(tmp_path):
    work = {"double.py": "print(2 * int(input()))", "bad.py": "print(1)"}
    for student in ("ann", "bo"):
        write_tree(tmp_path / "class" / student, work)
    write_tree(tmp_path / "course", {"double.yaml": DOUBLE, "bad/problem.yaml": "]"})
    done = run_grader("batch", "class", "--problem-dir", "course", "--out", "out", cwd=tmp_path)
    assert "the problem 'bad' cannot be used" in done.stdout + done.stderr
    heading, *rows = (tmp_path / "out/grades.csv").read_text(encoding="utf-8-sig").splitlines()
    at = heading.split(",").index("double")
    assert [row.split(",")[at] for row in rows] == ["100", "100"]
