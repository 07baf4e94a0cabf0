"""What a released version wrote or read must open for ever, and give the same grades."""

import dataclasses
import json

import pytest

import grader
from grader.errors import InputError
from grader.result import from_json, to_json
from grader.result.classroom import ClassResult
from tests.stored.release import MEASURED, STORED, V1, WORDED, broken, stored
from tests.support import run_grader, write_tree

BATCH = "batch class --assignment assignment.yaml --roster roster.csv --problem-dir problems"


@pytest.mark.quick
def test_the_comparison_finds_what_is_lost_or_changed_and_lets_additions_pass():
    old = {"a": [1, {"b": 2}], "time_ms": 1, "problems": [{"id": "x"}]}
    grown = {"a": [1, {"b": 2, "c": 3}], "time_ms": 2, "problems": [{"id": "w"}, {"id": "x"}]}
    assert broken(old, grown, MEASURED) == []
    assert broken(old, {"a": [1, {"b": 3}], "problems": []}, MEASURED) == [
        "/time_ms is gone",
        "/a/1/b was 2 and is 3",
        "/problems lacks {'id': 'x'}",
    ]


@pytest.mark.quick
@pytest.mark.parametrize(
    "path",
    sorted(STORED.rglob("results.json")),
    ids=lambda path: path.parent.relative_to(STORED).as_posix(),
)
def test_results_open_whole(path):
    old = path.read_bytes()
    assert broken(json.loads(old), json.loads(to_json(from_json(ClassResult, old)))) == []


@pytest.mark.quick
def test_results_of_a_newer_release_are_refused():
    with pytest.raises(InputError, match="newer grader"):
        from_json(ClassResult, '{"schema": 99}')


@pytest.mark.parametrize("name", sorted(path.stem for path in V1.glob("commands/*.json")))
def test_a_command_answers_as_it_did(folder, name):
    old = stored(f"commands/{name}.json")
    done = run_grader(*old["arguments"].split(), cwd=folder)
    assert done.returncode == old["exit_code"], done.stderr
    assert broken(old["stdout"], json.loads(done.stdout), MEASURED | WORDED) == []


@pytest.mark.quick
def test_the_python_calls_give_the_same_result(folder):
    problem = grader.load_problem(folder / "problems" / "divisor")
    assert (problem.id, problem.max_score) == ("divisor", 100)
    result = grader.grade(problem, folder / "class" / "40102" / "divisor.py")
    fields = json.loads(json.dumps(dataclasses.asdict(result)))
    assert broken(stored("commands/run-mistake.json")["stdout"], fields, MEASURED | WORDED) == []


def test_a_batch_takes_over_the_old_output_folder_and_gives_the_same_grades(folder):
    names = stored("out/.grader-batch.json")["files"]
    left_out = [name for name in names if not (V1 / "out" / name).exists()]
    out = write_tree(folder / "out", dict.fromkeys([*left_out, "notes.txt"], "old"))
    done = run_grader(*BATCH.split(), "--out", "out", "--jobs", "1", cwd=folder)
    assert done.returncode == 0, done.stderr

    results = json.loads((out / "results.json").read_bytes())
    assert broken(stored("out/results.json"), results, MEASURED | WORDED) == []
    assert (out / "grades.csv").read_bytes() == (V1 / "out" / "grades.csv").read_bytes()
    assert not list(out.glob("*edited*"))
    assert [name for name in names if (out / name).read_bytes() == b"old"] == []
    assert (out / "notes.txt").read_text() == "old"


def test_the_old_output_folder_still_tells_whose_grade_moved_and_what_was_edited(folder):
    write_tree(folder, {"class/stray/divisor.py": "print(0)\n", "out/grades.csv": "mine"})
    done = run_grader(*BATCH.split(), "--out", "out", "--jobs", "1", "--json", cwd=folder)
    (change,) = json.loads(done.stdout)["changes"]
    assert broken({"student": "40104", "before": 50, "after": 0}, change) == []
    assert (folder / "out" / "grades-edited-1.csv").read_text() == "mine"


@pytest.mark.parametrize("file", ["divisor.py", "total.py", "half.sh"])
def test_the_old_kit_judges_the_samples(folder, file):
    done = run_grader("run", f"class/40101/{file}", "--problem-dir", "kit", cwd=folder)
    assert done.returncode == 0, done.stdout + done.stderr
    assert done.stdout.startswith("Samples passed\n")


def test_a_new_kit_replaces_the_old_one(folder):
    done = run_grader("export", "kit", "half", "--problem-dir", "problems", cwd=folder)
    assert done.returncode == 0, done.stderr
    assert [path.parent.name for path in folder.glob("kit/*/problem.yaml")] == ["half"]
