"""What goes wrong on our side is tried again or is JE, and never becomes a stored zero."""

import contextlib
import shutil
import signal
import subprocess
import sys
import threading
from dataclasses import replace

import psutil
import pytest

import grader
from grader import cache
from grader.grading import Job, grade_job
from grader.judge import Settings, preparing, session
from grader.languages.builder import _BROKE_DOWN
from grader.sandbox import Stop, choose_isolation
from grader.source import Source
from grader.workers import base
from tests.support import DOUBLE, require, write_tree

RIGHT = "print(2 * int(input()))\n"
CPP = """#include <regex>
#include <cstdio>
int main() { int n; scanf("%d", &n); printf("%d", 2 * n); }"""


@pytest.fixture
def job(tmp_path):
    def make(code=RIGHT, name="a.py", spec=DOUBLE, **settings):
        problem = grader.load_problem(write_tree(tmp_path, {"p.yaml": spec}) / "p.yaml")
        source = Source(name, f"{code}\n{'#' if name == 'a.py' else '//'} {tmp_path}".encode())
        return Job(problem, source, Settings(choose_isolation(), **settings))

    return make


class InProcess(base.Workers):
    """The real cache, in front of a judge that the test can disturb."""

    capacity = 1

    def __init__(self):
        super().__init__(1)
        self.jobs = []

    def _toolchains(self, job):
        return [f"Python {sys.version.split()[0]}"]

    def _judge(self, job, *, background):
        self.jobs.append(job)
        return grade_job(job)

    def _stop(self):
        pass


def disturb(monkeypatch, crowded, alone):
    real, readings = session.Session.run, {False: crowded, True: alone}

    def disturbed(self, case, limits, *, alone=False):
        execution = real(self, case, limits, alone=alone)
        return replace(execution, run=replace(execution.run, **readings[alone]))

    monkeypatch.setattr(session.Session, "run", disturbed)


STOPPED = {"stop": Stop.CPU, "cpu_ms": 1300, "wall_ms": 1310}
STOPPED_IN_A_CROWD = {**STOPPED, "wall_ms": 4000}


@pytest.mark.parametrize(
    ("crowded", "alone", "verdict", "near"),
    [
        ({"cpu_ms": 1100}, {"cpu_ms": 1050}, "TLE", True),
        ({"cpu_ms": 1100}, {}, "AC", False),
        (STOPPED_IN_A_CROWD, {}, "AC", False),
        (STOPPED_IN_A_CROWD, {"cpu_ms": 1800}, "TLE", True),
        (STOPPED_IN_A_CROWD, {"stop": Stop.CPU, "cpu_ms": 2010}, "TLE", False),
        (STOPPED, {}, "TLE", False),
    ],
)
def test_a_time_near_the_limit_is_flagged_and_not_kept(
    job, monkeypatch, crowded, alone, verdict, near
):
    disturb(monkeypatch, crowded, alone)
    with InProcess() as workers:
        result = workers.submit(job(explain=False)).result()
        assert (result.verdict, result.near_time_limit) == (verdict, near)
        monkeypatch.undo()
        assert workers.submit(job(explain=False)).result().verdict == ("AC" if near else verdict)
        assert workers.submit(job(explain=False), fresh=True).result().verdict == "AC"
        assert workers.submit(job(explain=False)).result().verdict == "AC"


def test_a_slow_wrong_answer_is_not_flagged(job, monkeypatch):
    disturb(monkeypatch, {"cpu_ms": 1100}, {"cpu_ms": 1050})
    assert not grade_job(job("print(0)", explain=False)).near_time_limit


def test_an_explanation_is_a_job_of_its_own_that_changes_no_verdict(job):
    wrong = "n = int(input())\nprint(2 * n % 10)"
    with InProcess() as workers:
        verdict = workers.submit(job(wrong, explain=False)).result()
        explained = workers.submit(job(wrong)).result()
        assert [each.judged for each in workers.jobs] == [None, verdict]
        assert explained.feedback.counterexample.input == "21\n"
        assert replace(explained, feedback=None, trace=None) == verdict
        assert workers.submit(job(wrong, explain=False)).result() == verdict
        assert workers.submit(job(wrong)).result() == explained
        assert len(workers.jobs) == 2


def test_a_failure_to_explain_leaves_the_verdict(job, monkeypatch):
    verdict = grade_job(job("print(0)", explain=False))
    monkeypatch.setattr("grader.grading.open_session", lambda *_: 1 / 0)
    assert grade_job(replace(job("print(0)"), judged=verdict)) == verdict


def test_a_program_that_opens_stdout_twice_is_right(job):
    code = "for digit in str(2 * int(input())):\n    open('/dev/stdout', 'w').write(digit)"
    assert grade_job(job(code)).verdict == "AC"


@pytest.mark.standard
@pytest.mark.parametrize(("times", "verdict", "score"), [(1, "AC", 100), (99, "JE", None)])
def test_a_killed_compiler_is_no_compile_error(job, times, verdict, score):
    require(shutil.which("g++"), "install g++")
    assert grade_job(job(CPP.replace("regex", "cstdio"), "a.cpp")).verdict == "AC"
    hit, done = set(), threading.Event()

    def hunt():
        while len(hit) < times and not done.wait(0.01):
            for process in psutil.Process().children(recursive=True):
                with contextlib.suppress(psutil.Error):
                    if process.name() == "cc1plus":
                        process.kill()
                        hit.add(process.pid)

    hunter = threading.Thread(target=hunt)
    hunter.start()
    try:
        result = grade_job(job(CPP, "a.cpp"))
    finally:
        done.set()
        hunter.join()
    assert hit
    assert (result.verdict, result.score) == (verdict, score)


@pytest.mark.parametrize(
    ("said", "ours"),
    [
        ("g++: fatal error: Killed signal terminated program cc1plus", True),
        ("g++: internal compiler error: Killed (program cc1plus)", True),
        ("collect2: fatal error: ld terminated with signal 9 [Killed]", True),
        ("clang: error: unable to execute command: Killed", True),
        ("error: linking with `cc` failed: signal: 9 (SIGKILL)", True),
        ("  = note: collect2: fatal error: ld terminated with signal 9 [Killed]", True),
        ("go build command-line-arguments: /usr/lib/go/pkg/tool/compile: signal: killed", True),
        ("/usr/lib/go/pkg/tool/linux_amd64/link: signal: killed", True),
        ("a.cpp:1:2: error: #error g++: fatal error: Killed signal terminated program", False),
        ("    1 | g++: fatal error: Killed signal terminated program cc1plus", False),
        ("collect2: error: ld returned 1 exit status", False),
    ],
)
def test_how_compilers_say_that_they_were_killed(said, ours):
    assert bool(_BROKE_DOWN.search(f"first line\n{said}\n")) is ours


@pytest.mark.standard
def test_a_damaged_java_driver_is_made_again(job, tmp_path, monkeypatch):
    require(shutil.which("javac"), "install a JDK")
    monkeypatch.setenv("GRADER_CACHE", str(tmp_path / "cache"))
    spec = DOUBLE + "function: {name: twice, args: {n: int}, returns: int, input: n}\n"
    java = job("class Solution { int twice(int n) { return 2 * n; } }", "a.java", spec)
    assert grade_job(java).verdict == "AC"
    (driver,) = cache.root().glob("prepared/*/GraderDriver.class")
    driver.write_bytes(driver.read_bytes()[:100])
    assert grade_job(java).verdict == "AC"


def test_a_time_limit_is_derived_again_under_another_toolchain(tmp_path, monkeypatch):
    files = {
        "problem.yaml": f"name: {tmp_path.name}\n",
        "data/secret/1.in": "2\n",
        "data/secret/1.ans": "4\n",
        "submissions/accepted/a.py": f"{RIGHT}# {tmp_path}",
    }
    problem = grader.load_problem(write_tree(tmp_path / "double", files))
    settings = Settings(choose_isolation())
    job = Job(problem, Source("a.py", RIGHT.encode()), settings)
    limit, key = preparing.prepare(problem, settings).limits, base._key(job, "same")
    monkeypatch.setattr(preparing, "_times", lambda *_: [3.0])
    assert preparing.prepare(problem, settings).limits == limit
    monkeypatch.setattr(preparing, "toolchain_version", lambda _: "Python 2.0")
    assert preparing.prepare(problem, settings).limits.cpu_seconds == 15
    assert base._key(job, "same") != key


@pytest.mark.parametrize("module", ["grader.cli", "grader.locale", "typer", "grader.judge"])
def test_ctrl_c_while_starting_shows_no_traceback(module):
    script = f"""
import os, runpy, signal, sys
signal.signal(signal.SIGINT, signal.default_int_handler)
def interrupt(event, args):
    if event == "import" and args[0] == {module!r}:
        os.kill(os.getpid(), {signal.SIGINT:d})
sys.addaudithook(interrupt)
sys.argv = ["grader", "list"]
runpy.run_module("grader", run_name="__main__")
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (130, "")
