import json
import subprocess
import sys

import pytest

from tests.support import CORPUS, DOUBLE, run_grader, write_tree

SIX = ["permutations", "combine", "exist", "numIslands", "solveNQueens", "coloring"]
RIGHT = "print(2 * int(input()))\n"


@pytest.fixture
def work(tmp_path):
    return write_tree(
        tmp_path,
        {
            "double.yaml": DOUBLE,
            "right.py": RIGHT,
            "wrong.py": "print(int(input()) ** 2)\n",
            "empty.py": "",
            "binary.py": bytes(range(256)),
            "huge.py": "#" * (1024 * 1024 + 1),
            "notes.docx": "text",
            "essays/notes.md": "text",
            "broken.yaml": "cases: [\n",
            "typo.yaml": DOUBLE.replace("limits", "limts"),
            "mine.html": "<p>my own page</p>",
            "nine.txt": "9\n",
            "exist.py": (CORPUS / "exist/s01.py").read_bytes(),
            "permutations.py": (CORPUS / "permutations/s01.py").read_bytes(),
        },
    )


def test_list_and_show():
    listed = run_grader("list").stdout
    assert all(name in listed for name in SIX)
    assert set(SIX) <= {
        row["id"] for row in json.loads(run_grader("list", "--json").stdout)["problems"]
    }
    assert ".Q.." in run_grader("show", "solveNQueens").stdout
    assert "皇后" in run_grader("show", "solveNQueens", "--locale", "zh").stdout


def test_help_names_every_command():
    words = run_grader("--help").stdout.split()
    commands = "list show new run submit batch serve export init verify doctor"
    assert set(commands.split()) <= set(words)


def test_json_has_the_documented_fields(work):
    done = run_grader("run", "wrong.py", "--problem", "double.yaml", "--json", cwd=work)
    result = json.loads(done.stdout)
    assert done.returncode == 1
    assert {key: result[key] for key in list(result)[:7]} == {
        "schema": 1,
        "problem": "double",
        "language": "python",
        "style": "program",
        "verdict": "WA",
        "score": 0,
        "max_score": 100,
    }
    assert {"isolation", "time_ms", "memory_kib", "message"} <= set(result)
    assert {"name", "group", "verdict", "time_ms", "memory_kib"} <= set(result["cases"][0])
    assert {"counterexample", "explanation", "mistake_id", "mistake"} <= set(result["feedback"])


@pytest.mark.parametrize(
    ("name", "sample"),
    [("Num Islands.PY", "numIslands/s09.py"), ("作业 3.py", "numIslands/s03.py")],
)
def test_the_name_or_the_function_says_which_exercise(tmp_path, name, sample):
    write_tree(tmp_path, {name: (CORPUS / sample).read_bytes()})
    result = json.loads(run_grader("run", name, "--samples", "--json", cwd=tmp_path).stdout)
    assert (result["problem"], result["verdict"]) == ("numIslands", "AC")
    assert {case["group"] for case in result["cases"]} == {"samples"}


@pytest.mark.exhaustive
def test_a_counterexample_can_be_replayed(work):
    found = json.loads(run_grader("run", "exist.py", "--json", cwd=work).stdout)
    example = found["feedback"]["counterexample"]
    (work / "case.txt").write_text(example["input"], encoding="utf-16", newline="\r\n")
    done = run_grader("run", "exist.py", "--input", "case.txt", "--json", cwd=work)
    (case,) = json.loads(done.stdout)["cases"]
    assert (done.returncode, case["verdict"]) == (1, "WA")
    assert case["transcript"]["got"] == example["got"]


def test_a_page_is_written_and_written_again(work):
    for _ in range(2):
        done = run_grader("run", "right.py", "-p", "double.yaml", "--html", "out/a.html", cwd=work)
        assert done.returncode == 0
    assert "Double it" in (work / "out/a.html").read_text()


def test_a_reference_that_crashes_is_a_judge_error(work):
    write_tree(work, {"p/problem.yaml": "cases: [{stdin: '1'}]", "p/reference/a.py": "1 / 0"})
    done = run_grader("run", "right.py", "--problem", "p", "--json", cwd=work)
    result = json.loads(done.stdout)
    assert (done.returncode, result["verdict"], result["score"]) == (3, "JE", None)


@pytest.mark.parametrize(
    ("call", "words"),
    [
        ("run rigth.py", ["rigth.py", "no such file", "right.py"]),
        ("run right.py -p exsit", ["exsit", "did you mean 'exist'"]),
        ("show exsit", ["exsit", "did you mean 'exist'"]),
        ("run right.py -p broken.yaml", ["broken.yaml", "YAML"]),
        ("run right.py -p typo.yaml", ["typo.yaml:2", "limts", "did you mean 'limits'"]),
        ("run empty.py -p exist", ["empty.py", "empty"]),
        ("run binary.py -p exist", ["binary.py", "binary"]),
        ("run huge.py -p exist", ["huge.py", "1 MiB"]),
        ("run notes.docx -p exist", ["notes.docx"]),
        ("run right.py", ["right.py", "--problem"]),
        ("run essays -p exist", ["essays", "no source code"]),
        ("run permutations.py --input nine.txt", ["nine.txt", "not a valid input"]),
        ("run right.py -p double.yaml --style function", ["no function"]),
        ("run right.py -p double.yaml --html mine.html", ["mine.html", "not a page"]),
        ("list --problem-dir nowhere", ["nowhere", "no such folder"]),
    ],
)
def test_bad_input_gets_one_line(work, call, words):
    done = run_grader(*call.split(), cwd=work)
    (line,) = done.stderr.splitlines()
    assert (done.returncode, done.stdout) == (2, "")
    assert all(word in line for word in words), line


def test_a_warm_run_imports_no_heavy_library(work):
    call = [sys.executable, "-X", "importtime", "-m", "grader", "run", "right.py"]
    for _ in range(2):
        done = subprocess.run(
            [*call, "-p", "double.yaml"], cwd=work, capture_output=True, text=True
        )
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert done.returncode == 0
    assert not imported & {"pydantic", "yaml", "rich", "jinja2", "pygments", "markdown_it"}


def test_a_student_can_practice_without_any_call_of_linux(work):
    def call(*args):
        command = [sys.executable, "-m", "tools.matrix.as_macos", "-m", "grader", *args]
        return subprocess.run(command, cwd=work, capture_output=True, text=True)

    done = call("run", "wrong.py", "-p", "double.yaml", "--json")
    assert "isolation here is 'none'" in done.stderr
    result = json.loads(done.stdout)
    assert (result["verdict"], result["isolation"]) == ("WA", "none")
    assert result["feedback"]["counterexample"]["got"] == "441\n"

    write_tree(work, {"class/ada/double.py": RIGHT})
    refused = call("batch", "class", "--out", "out", "-p", "double.yaml")
    assert refused.returncode == 2
    assert "--isolation none" in refused.stderr
