"""`python benchmarks/unit_tests.py`: a Python suite in the grader, against plain pytest.

Both times are CPU seconds of every process involved, taken in turns. pytest runs without plugins
and with its bytecode cached. The grader's time is one whole submission in a batch: starting its
jail, checking its syntax, running the tests and scoring them.
"""

import os
import resource
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

import grader
from grader.grading import Job, grade_job
from grader.judge import Settings
from grader.judge.preparing import prepare
from grader.sandbox import choose_isolation
from grader.source import read_source

ROUNDS = 7
TESTS = "from calc import double\n" + "def test_{n}():\n    assert double({n}) == 2 * {n}\n"


def cpu_seconds(work: Callable[[], object]) -> float:
    def used() -> float:
        both = map(resource.getrusage, (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))
        return sum(each.ru_utime + each.ru_stime for each in both)

    start = used()
    work()
    return used() - start


def row(folder: Path, count: int, *, hidden: bool = False, right: bool = True) -> None:
    head, test = TESTS.split("\n", 1)
    tests = "".join(test.format(n=n) for n in range(1, count + 1))
    (folder / "calc_test.py").write_text(f"{head}\n{tests}")
    (folder / "calc.py").write_text(f"def double(n):\n    return {2 if right else 3} * n\n")
    (folder / "problem.yaml").write_text("tests: calc_test.py\n" + "hidden: test_1*\n" * hidden)
    settings = Settings(choose_isolation(None))
    problem = prepare(grader.load_problem(folder), settings)
    job = Job(problem, read_source(folder / "calc.py"), settings)
    env = {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1", "PATH": os.environ["PATH"]}

    def ours() -> None:
        assert grade_job(job).score == 100 * right

    def plain() -> None:
        command = [sys.executable, "-m", "pytest", "-q"]
        done = subprocess.run(command, cwd=folder, env=env, capture_output=True)
        assert done.returncode == (not right)

    rounds = [(cpu_seconds(ours), cpu_seconds(plain)) for _ in range(ROUNDS + 1)][1:]
    own, theirs = (statistics.median(times) for times in zip(*rounds, strict=True))
    what = f"{count} tests" + ", some hidden" * hidden + ", all failing" * (not right)
    print(f"| {what} | {own:.2f} s | {theirs:.2f} s | {own / theirs:.2f} |", flush=True)


if __name__ == "__main__":
    print("| suite | grader | pytest | ratio |\n|---|---|---|---|")
    for count, options in ((20, {}), (500, {}), (20, {"right": False}), (20, {"hidden": True})):
        with tempfile.TemporaryDirectory() as work:
            row(Path(work), count, **options)
