"""The pages and the terminal, fed by the real judge."""

import json
import shlex
import subprocess

import pytest
from filelock import FileLock

from grader.result import FeedbackLevel, Verdict
from tests.support import CORPUS, ROOT, run_grader, write_tree
from tests.support.browser import PHONE, sideways_overflow

EXAMPLES = ROOT / "examples"
SECRET = "hiddenword"
LONGEST_WORD = f"""\
id: longest
title: The length of the longest word
cases:
  - {{stdin: "a sample\\n", stdout: "6\\n"}}
groups:
  - name: hidden
    points: 100
    cases:
      - {{stdin: "{f"{SECRET} " * 50}\\n", stdout: "10\\n"}}
"""
ECHOES = {
    "stdout": "print(text)",
    "stderr": "print(text, file=sys.stderr)",
    "exception": "raise ValueError(text)",
    "exit": "sys.exit(text)",
}


@pytest.fixture(scope="module")
def example_report(tmp_path_factory, worker_id):
    """Graded once, whichever of xdist's workers ask for it."""
    base = tmp_path_factory.getbasetemp()
    out = (base if worker_id == "master" else base.parent) / "example-report"
    files = ("--assignment", EXAMPLES / "assignment.yaml", "--roster", EXAMPLES / "roster.csv")
    with FileLock(out.with_suffix(".lock")):
        if not (out / "index.html").exists():
            done = run_grader("batch", EXAMPLES / "class", "--out", out, *files)
            assert done.returncode == 0, done.stderr
    return out


@pytest.mark.exhaustive
def test_the_example_class_has_every_verdict_shared_bugs_and_one_copy(example_report):
    graded = json.loads((example_report / "results.json").read_text())
    results = [result for student in graded["students"] for result in student["results"]]
    assert {result["verdict"] for result in results} == set(Verdict) - {Verdict.JE}
    assert [student["status"] for student in graded["students"]] == ["graded"] * 14 + [
        "not_submitted"
    ]
    shared = {bug["feedback"]["mistake_id"] for bug in graded["bugs"] if len(bug["students"]) > 1}
    assert shared >= {"visited-not-restored", "one-diagonal", "returns-after-coloring"}
    closest = graded["similar"][0]
    assert {closest["first"]["student"], closest["second"]["student"]} == {"40101", "40111"}


@pytest.mark.exhaustive
def test_an_instructor_goes_from_the_grid_to_a_counterexample(example_report, tab):
    tab.goto((example_report / "index.html").as_uri())
    tab.locator(".class-grid tr", has_text="Bruno Tarn").locator("a[href$=solveNQueens]").click()
    card = tab.locator(":target")
    assert "Only one of the two diagonals" in card.inner_text()
    assert card.locator("svg .trace.bad").count() == 1


@pytest.mark.exhaustive
def test_every_example_page_fits_a_phone_and_names_one_student(example_report, tab):
    tab.set_viewport_size(PHONE)
    people = [line.split(",") for line in (EXAMPLES / "roster.csv").read_text("utf-8").splitlines()]
    for number, name in people[1:]:
        tab.goto((example_report / "students" / f"{number}.html").as_uri())
        tab.evaluate("document.querySelectorAll('details').forEach(d => d.open = true)")
        assert sideways_overflow(tab) == 0, name
        html = tab.content()
        assert [other for _, other in people[1:] if other in html] == [name]


@pytest.mark.parametrize("level", FeedbackLevel)
def test_a_program_that_echoes_a_hidden_case_gets_it_into_no_view(tmp_path, level):
    start = "import sys\ntext = input()\nif len(text) < 20:\n    print(6)\nelse:\n    "
    files = {f"class/{name}/longest.py": f"{start}{line}\n" for name, line in ECHOES.items()}
    write_tree(tmp_path, files | {"longest/problem.yaml": LONGEST_WORD})
    options = ("--problem", "longest/problem.yaml", "--feedback", level)
    done = run_grader("batch", "class", "--out", "out", *options, cwd=tmp_path)
    assert done.returncode == 0, done.stderr
    pages = sorted((tmp_path / "out" / "students").glob("*.html"))
    assert len(pages) == len(ECHOES)
    views = [page.read_text("utf-8") for page in pages]
    for name in ("stdout", "exception"):
        file = f"class/{name}/longest.py"
        done = run_grader("run", file, "--html", "one.html", *options, cwd=tmp_path)
        views += [done.stdout + done.stderr, (tmp_path / "one.html").read_text("utf-8")]
    for view in views:
        assert "Wrong answer" in view or "Run-time error" in view
        assert SECRET not in view


@pytest.mark.exhaustive
def test_the_printed_commands_replay_the_counterexample(tmp_path):
    write_tree(tmp_path, {"my work.py": (CORPUS / "exist" / "s09.py").read_bytes()})
    first = run_grader("run", "my work.py", cwd=tmp_path)
    save, replay = first.stdout.splitlines()[-2:]
    subprocess.run(["sh", "-c", save], cwd=tmp_path, check=True)
    again = run_grader(*shlex.split(replay)[1:], cwd=tmp_path)
    assert again.returncode == 1
    assert "Case input: expected true, got false" in again.stdout
