import subprocess
import sys

import pytest

from tests.support import DOUBLE, write_tree
from tests.support.course import zipped
from tests.support.problems import DOUBLING, SOUND


def run_pytest(folder, *args):
    command = [sys.executable, "-m", "pytest", "--verbosity=1", "-p", "no:cacheprovider", *args]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True, timeout=300)


def test_a_course_checks_its_problems(tmp_path):
    write_tree(tmp_path / "double", SOUND)
    write_tree(tmp_path / "bad", SOUND | {"reference/other.py": "print(4)"})
    write_tree(tmp_path, {"lone.yaml": DOUBLE, "typo/problem.yaml": "case: []", "ci.yaml": "a: 1"})
    out = run_pytest(tmp_path, "--grader-problem-dir=.").stdout
    assert "double/problem.yaml::verify PASSED" in out
    assert "lone.yaml::verify PASSED" in out
    assert "references: other.py gets WA on case small-1" in out
    assert "unknown key; did you mean 'cases'?" in out
    assert "2 failed, 2 passed" in out


@pytest.mark.exhaustive
def test_a_course_mutates_its_references(tmp_path):
    write_tree(
        tmp_path,
        SOUND | {"reference/double.py": "n = int(input())\nprint(2 * n - n // 6 % 2 * (n == 6))"},
    )
    assert '- {stdin: "6\\n"}' in run_pytest(tmp_path, "--grader-mutate").stdout


@pytest.mark.exhaustive
def test_a_student_checks_solutions_without_pytest_running_them(tmp_path):
    write_tree(tmp_path / "kit", {"double.yaml": DOUBLE, "twice.yaml": DOUBLE})
    work = write_tree(tmp_path / "work", {"double.py": DOUBLING, "week2/twice.py": "print(0)"})
    out = run_pytest(work, "--grader-problem-dir=../kit").stdout
    assert "double.py::judge PASSED" in out
    assert "Wrong answer: expected 4, got 0" in out
    assert "1 failed, 1 passed" in out
    assert run_pytest(work, "--grader-problem-dir=../kit", "double.py").returncode == 0


def test_a_project_is_one_test(tmp_path):
    write_tree(tmp_path / "kit", {"double.yaml": DOUBLE})
    files = {"main.py": "import util\nprint(util.K * int(input()))", "util.py": "K = 2"}
    write_tree(tmp_path / "work/double", files)
    work = write_tree(tmp_path / "work", {"Double.zip": zipped(files)})
    out = run_pytest(work, "--grader-problem-dir=../kit").stdout
    assert "double/main.py::judge PASSED" in out
    assert "2 passed" in out


def test_other_projects_are_left_alone(tmp_path):
    test = """\
import sys
def test_little_is_loaded():
    ours = {name for name in sys.modules if name.startswith("grader.")}
    assert ours == {"grader.errors", "grader.pytest_plugin"}
"""
    write_tree(tmp_path, {"problem.yaml": "broken", "exist.py": "1 / 0", "test_own.py": test})
    done = run_pytest(tmp_path)
    assert done.returncode == 0, done.stdout
    assert "collected 1 item" in done.stdout
