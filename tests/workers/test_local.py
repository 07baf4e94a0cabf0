import contextlib
import multiprocessing
import os
import shutil
import subprocess
import sys
import time
from dataclasses import replace
from pathlib import Path

import psutil
import pytest

from grader.errors import InputError
from grader.result import Style
from grader.workers import open_workers
from tests.support import DOUBLE, eventually, require

SLOW = "import time\ntime.sleep(0.7)\nprint(2 * int(input()))"
ASLEEP = "import ctypes, time\nctypes.CDLL(None).prctl(15, b'asleep')\ntime.sleep(120)"
# Sets its own session's niceness to what it is, and so uses up the changes that Linux allows.
RIVAL = """
import contextlib, pathlib, time
for _ in range(6000):
    with contextlib.suppress(OSError):
        pathlib.Path("/proc/self/autogroup").write_text("0")
    time.sleep(0.01)
"""


def kill_workers_until(done):
    while not done():
        for worker in multiprocessing.active_children():
            worker.kill()
        time.sleep(0.05)


def test_only_what_changed_is_judged_again(make_job):
    with open_workers(2) as workers:
        first = workers.submit(make_job()).result()
        assert workers.submit(make_job()).result() == first
        assert workers.submit(make_job(spec=DOUBLE.replace("Double", "Twice"))).result() == first
        assert (workers.judged, workers.reused) == (1, 2)

        assert workers.submit(make_job(spec=DOUBLE.replace("42", "43"))).result().verdict == "WA"
        assert workers.submit(make_job("print(0)")).result().verdict == "WA"
        assert (workers.judged, workers.reused) == (3, 2)


def test_the_job_of_a_killed_worker_runs_again(make_job):
    with open_workers(1) as workers:
        assert workers.submit(make_job()).result().verdict == "AC"
        future = workers.submit(make_job(SLOW))
        time.sleep(0.2)
        (worker,) = multiprocessing.active_children()
        worker.kill()
        assert future.result().verdict == "AC"


def test_a_worker_that_keeps_dying_is_a_judge_error_that_is_not_cached(make_job):
    with open_workers(1) as workers:
        future = workers.submit(make_job(SLOW))
        kill_workers_until(future.done)
        assert (future.result().verdict, future.result().score) == ("JE", None)
        assert workers.submit(make_job(SLOW)).result().verdict == "AC"


def test_a_bad_job_raises_and_the_worker_goes_on(make_job):
    with open_workers(1) as workers:
        with pytest.raises(InputError, match="no function"):
            workers.submit(make_job(style=Style.FUNCTION)).result()
        assert workers.submit(make_job()).result().verdict == "AC"


def test_closing_cancels_the_rest_and_leaves_no_process(make_job):
    with open_workers(1) as workers:
        futures = [workers.submit(make_job(f"{SLOW} # {number}")) for number in range(5)]
    assert futures[-1].cancelled()
    assert multiprocessing.active_children() == []


def test_an_explanation_holds_no_worker_and_gives_way(make_job, tmp_path, monkeypatch):
    monkeypatch.setenv("GRADER_CACHE", str(tmp_path / "cache"))  # a lock may be held while stopped
    with open_workers(1, niceness=1) as workers:
        verdict = workers.submit(make_job("print(0)", explain=False)).result()
        (judge,) = multiprocessing.active_children()
        asleep = make_job("import time\ntime.sleep(60)")
        workers.submit(replace(asleep, judged=verdict))
        (other,) = eventually(lambda: set(multiprocessing.active_children()) - {judge})
        explainer = psutil.Process(other.pid)
        eventually(lambda: explainer.nice() == min(os.nice(0) + 3, 19))
        explainer.suspend()  # closing the workers kills it
        assert workers.submit(make_job()).result(60).verdict == "AC"


def test_a_worker_keeps_its_cases_and_has_a_new_jail_ready(make_job, tmp_path, monkeypatch):
    monkeypatch.setenv("GRADER_CACHE", str(tmp_path / "cache"))
    (tmp_path / "right.py").write_text("print(2 * int(input()))")
    spec = "reference: right.py\ncases: [{stdin: '21'}]"
    with open_workers(1) as workers:
        assert workers.submit(make_job(spec=spec)).result().verdict == "AC"
        (worker,) = (psutil.Process(each.pid) for each in multiprocessing.active_children())
        if make_job().settings.isolation == "namespaces":
            ready = eventually(worker.children)
        (stored,) = (tmp_path / "cache").glob("*/cases")
        shutil.rmtree(stored)
        assert workers.submit(make_job("print(0)", spec, explain=False)).result().verdict == "WA"
        assert not stored.exists()
        assert make_job().settings.isolation != "namespaces" or not ready[0].is_running()


def runs_of(worker):
    with contextlib.suppress(psutil.Error):
        descendants = psutil.Process(worker.pid).children(recursive=True)
        return [each for each in descendants if each.name() == "asleep"]


def test_a_nice_worker_has_nice_jails_even_if_the_kernel_refuses_at_first(make_job):
    require(Path("/proc/self/autogroup").exists(), "a Linux that shares its cores out by session")
    niceness = min(os.nice(0) + 5, 19)
    job = make_job(ASLEEP, DOUBLE.replace("time: 1", "time: 60"))
    rival = subprocess.Popen([sys.executable, "-c", RIVAL], start_new_session=True)
    with open_workers(1, niceness=5) as workers:
        try:
            workers.submit(job)
            (worker,) = eventually(multiprocessing.active_children)
            (run,) = eventually(lambda: runs_of(worker))
        finally:
            rival.kill()
            rival.wait()
        assert run.nice() == niceness
        session = Path(f"/proc/{run.pid}/autogroup")
        eventually(lambda: session.read_text().split()[-1] == str(niceness))
        assert "autogroup" not in str(list(map(os.readlink, Path(f"/proc/{run.pid}/fd").iterdir())))
