"""The exported zip, run in a copy of Gradescope's folder layout."""

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import zipfile
from importlib.metadata import version
from pathlib import Path
from subprocess import PIPE

import pytest

from grader.files import bundled
from tests.support import CORPUS, run_grader, write_tree

# Gradescope's container is root's; `seccomp` cannot be had as an ordinary user.
LEVEL = ["--isolation", "seccomp"] if os.geteuid() == 0 else []
SECRET = "SECRET" * 100
EXAM = f"""\
cases: [{{stdin: "1\\n", stdout: "2\\n"}}]
groups: [{{name: hidden, points: 10, cases: [{{stdin: "7\\n{SECRET}\\n", stdout: "14\\n"}}]}}]
"""
RIGHT = "print(2 * int(input()))\n"


@pytest.fixture
def root():
    """Open to every user, as /autograder is."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder).chmod(0o755)
        yield Path(folder)


@pytest.fixture
def autograde(root, tmp_path):
    def run(submission, *options, files=None, metadata=None):
        write_tree(tmp_path, {"exam.yaml": EXAM, **(files or {})})
        assert run_grader("export", "gradescope", *options, *LEVEL, cwd=tmp_path).returncode == 0
        with zipfile.ZipFile(tmp_path / "autograder.zip") as bundle:
            assert bundle.getinfo("run_autograder").external_attr >> 16 & 0o111
            bundle.extractall(root / "source")
        shutil.copy(root / "source/run_autograder", root)
        write_tree(root / "submission", submission)
        write_tree(root, {"submission_metadata.json": json.dumps(metadata or {"users": []})})
        path = f"{Path(sys.executable).parent}:{os.environ['PATH']}"
        done = subprocess.run(
            ["bash", "./run_autograder"], cwd=root, env={"PATH": path}, timeout=300, stdout=PIPE
        )
        if done.returncode:  # Gradescope then reports a failure, and shows the staff this log
            assert not (root / "results/results.json").exists()
            return done.stdout.decode()
        return json.loads((root / "results/results.json").read_text())

    return run


@pytest.mark.exhaustive
def test_scores_and_feedback(autograde, root):
    results = autograde(
        {
            "lab/solveNQueens.py": (CORPUS / "solveNQueens/s08.py").read_bytes(),
            "lab/Islands.py": (CORPUS / "numIslands/s03.py").read_bytes(),
            "lab/combine.py": "",
        },
        *("--problem", "solveNQueens", "--problem", "numIslands", "--problem", "combine"),
    )
    queens, islands, combine = results["tests"]
    assert (islands["score"], islands["max_score"], islands["status"]) == (100, 100, "passed")
    assert (queens["status"], combine["score"]) == ("failed", 0)
    assert results["score"] == 100 + queens["score"]
    assert "Smallest failing input" in queens["output"]
    assert "lab/combine.py was not graded: it is empty" in results["output"]
    assert (results["output_format"], results["stdout_visibility"]) == ("text", "hidden")
    if LEVEL:
        assert results["extra_data"]["solveNQueens"]["isolation"] == "seccomp"
    assert subprocess.run(["bash", "-n", root / "source/setup.sh"]).returncode == 0


def test_a_submission_reaches_neither_the_hidden_cases_nor_the_results(autograde, root):
    pry = f"""
import sys
for path, mode in [("source/config.pickle", "rb"), ("results/results.json", "a")]:
    try:
        open({str(root)!r} + "/" + path, mode)
        print("OPENED", path)
    except OSError:
        print("closed")
print(sys.stdin.read())
"""
    results = autograde({"answer.py": pry}, "--problem", "exam.yaml")
    assert results["score"] == 0
    assert "closed" in results["tests"][0]["output"]
    assert "OPENED" not in json.dumps(results)
    assert "SECRET" not in json.dumps(results)


@pytest.mark.parametrize(("sid", "score"), [("0041", 3), ("0042", 4)])
def test_the_assignments_weights_penalty_and_extensions_apply(autograde, sid, score):
    assignment = """
exercises: [{id: exam.yaml, weight: 4}]
deadline: 2031-03-04 23:59
timezone: UTC
late: {percent: 25}
extensions: [{student: "0042", deadline: 2031-03-09 23:59, reason: ill}]
"""
    results = autograde(
        {"answer.py": RIGHT},
        *("--assignment", "lab.yaml"),
        files={"lab.yaml": assignment},
        metadata={"created_at": "2031-03-04T17:30:00.000000-08:00", "users": [{"sid": sid}]},
    )
    assert results["score"] == score
    output = results["tests"][0]["output"]
    assert (f"{score} / 4" in output, "/ 10" in output) == (True, False)
    assert ("25% off" in results["output"]) == (score == 3)


def test_everything_follows_the_locale(autograde):
    assignment = (
        "exercises: [exist, combine]\ndeadline: 2031-03-04\ntimezone: UTC\nlate: {percent: 5}"
    )
    results = autograde(
        {"combine.py": ""},
        *("--assignment", "lab.yaml", "--locale", "zh"),
        files={"lab.yaml": assignment},
        metadata={"created_at": "2031-03-06T00:00:00+00:00"},
    )
    shown = [results["output"], *(test["name"] + test["output"] for test in results["tests"])]
    assert set(re.findall(r"[A-Za-z]+", " ".join(shown))) == {"exist", "combine", "py", "UTC"}


def test_a_judge_error_gives_no_score(autograde):
    files = {"bad/problem.yaml": "cases: [{stdin: '1'}]", "bad/reference/a.py": "1 / 0"}
    assert "not a zero" in autograde({"answer.py": RIGHT}, "--problem", "bad", files=files)


def test_running_out_of_time_gives_no_score(autograde):
    sleeper = {"answer.py": "import time\ntime.sleep(4)"}
    assert "out of time" in autograde(sleeper, "--problem", "exam.yaml", "--minutes", "0.01")


def test_a_zip_that_is_not_ours_is_kept(tmp_path):
    for _ in range(2):
        assert run_grader("export", "gradescope", cwd=tmp_path).returncode == 0
    zipfile.ZipFile(tmp_path / "autograder.zip", "w").close()
    assert run_grader("export", "gradescope", cwd=tmp_path).returncode == 2


@pytest.mark.exhaustive
def test_projects_and_unit_tests_travel_whole(autograde):
    leap = bundled("examples") / "assignments/leap"
    submission = {
        "hw/leap.py": (leap / "submissions/right.py").read_bytes(),
        "hw/leap_test.py": "def test_nothing(): pass",
        "hw/exam/main.py": "import util, given\nprint(util.times(given.K, int(input())))",
        "hw/exam/util.py": "def times(a, b):\n    return a * b",
    }
    files = {"exam/problem.yaml": EXAM + "provide: [given.py]", "exam/given.py": "K = 2"}
    results = autograde(
        submission, "--problem", "exam/problem.yaml", "--problem", leap, files=files
    )
    assert [test["score"] for test in results["tests"]] == [10, 100]


def test_setup_installs_what_the_problems_need(tmp_path):
    files = {"a.yaml": EXAM + "packages: [yaml]", "b.yaml": EXAM + "packages: [not-installed-here]"}
    write_tree(tmp_path, files)
    options = ("--problem", "a.yaml", "--problem", bundled("examples") / "assignments/stack")
    run_grader("export", "gradescope", *options, cwd=tmp_path)
    with zipfile.ZipFile(tmp_path / "autograder.zip") as bundle:
        assert {b"junit5", b"make"} <= set(bundle.read("packages.txt").split())
        assert f"pyyaml=={version('PyYAML')}\n" in bundle.read("requirements.txt").decode()
    refused = run_grader("export", "gradescope", "--problem", "b.yaml", cwd=tmp_path)
    assert (refused.returncode, "pip install" in refused.stderr) == (2, True)
