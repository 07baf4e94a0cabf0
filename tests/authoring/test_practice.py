"""What a student is told by a run that is not a grade."""

import pytest

import grader
from grader.authoring import export_kit
from grader.grading import Job, grade_job
from grader.judge import Settings
from grader.report import result_page
from grader.report.text.result import TextRenderer
from grader.report.view.result import ResultView
from grader.result import FeedbackLevel
from grader.sandbox import choose_isolation
from grader.source import Source
from tests.support import DOUBLE, run_grader, write_tree
from tests.support.problems import DOUBLING, SOUND, load


@pytest.fixture
def kit(tmp_path):
    export_kit([load(tmp_path, SOUND)], tmp_path / "kit")
    return grader.load_problem(tmp_path / "kit/double")


def shown(problem, code, **options):
    """The verdict, the terminal's text, and the page."""
    source = Source("double.py", code.encode())
    result = grade_job(Job(problem, source, Settings(choose_isolation(None), **options)))
    text = "\n".join(TextRenderer("en").lines(ResultView(result)))
    return (
        result.verdict,
        text,
        result_page(result, source, title="Double it", level=FeedbackLevel.FULL),
    )


def test_passing_the_samples_is_not_a_grade(tmp_path, kit):
    for verdict, *views in (
        shown(kit, "print(4)"),
        shown(load(tmp_path, SOUND), "print(4)", samples_only=True),
    ):
        assert verdict == "AC"
        for view in views:
            assert "Samples passed" in view
            assert "Hidden cases remain" in view
            assert "Accepted" not in view.replace('title="Accepted"', "")  # a case's own badge
        assert "100" not in views[0].splitlines()[0]


def test_a_kit_with_every_case_gives_the_grade(tmp_path):
    export_kit([load(tmp_path, {"problem.yaml": DOUBLE})], tmp_path / "kit")
    _, text, _ = shown(grader.load_problem(tmp_path / "kit/double"), DOUBLING)
    assert "Accepted" in text
    assert "100 / 100" in text


def test_an_own_input_with_no_answer_is_only_run(kit):
    verdict, *views = shown(kit, "print(int(input()) + 70000)", own_input=b"9\n")
    assert verdict == "AC"
    for view in views:
        assert "Ran on your input" in view
        assert "70009" in view
        assert not any(word in view for word in ("Accepted", "Expected", "Wrong answer"))
    assert shown(kit, "1 / 0", own_input=b"9\n")[0] == "RE"
    assert shown(kit, "print(5)", own_input=b"2\n")[0] == "WA"  # a sample's answer is known


def test_the_command_takes_a_call(tmp_path):
    spec = DOUBLE + "function: {name: double, args: {n: int}, returns: int}\n"
    write_tree(tmp_path, {"double.yaml": spec, "a.py": "def double(n): return 2 * n"})
    done = run_grader("run", "a.py", "-p", "double.yaml", "--input", "double(617)", cwd=tmp_path)
    assert (done.returncode, "1234" in done.stdout) == (0, True)
    done = run_grader("run", "a.py", "-p", "double.yaml", "--input", "double('a')", cwd=tmp_path)
    assert (done.returncode, "not a valid input" in done.stderr) == (2, True)
