import os
import shutil
import subprocess
import sys
import time

import pytest

from grader import InputError
from grader.problem import Catalog
from grader.problem.reader import remember
from tests.support import DOUBLE, write_tree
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


def test_a_course_replaces_a_built_in_problem(tmp_path):
    catalog = Catalog([write_tree(tmp_path, {"exist.yaml": DOUBLE})])
    assert catalog.load("exist").title == {"en": "Double it"}


@pytest.mark.parametrize(
    ("name", "words"),
    [("exsit", "did you mean 'exist'"), ("a.kpp", "unpack"), ("a.py", "is not a problem")],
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
