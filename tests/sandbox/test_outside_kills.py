"""A kill from outside, as by the OOM killer, is never taken for the program's own ending."""

import contextlib
import signal
import threading
import uuid

import psutil
import pytest

from grader.errors import JudgeError
from grader.sandbox import BOX, Command
from tests.support.jails import CONFINED, ROOMY, at, printed


@contextlib.contextmanager
def killing(word, blow, times):
    """Signals this test's own descendants that have `word` as their last argument."""
    hit, done = set(), threading.Event()

    def hunt():
        while len(hit) < times and not done.wait(0.01):
            for process in psutil.Process().children(recursive=True):
                with contextlib.suppress(psutil.Error):
                    if process.cmdline()[-1:] == [word] and process.pid not in hit:
                        process.send_signal(blow)
                        hit.add(process.pid)

    hunter = threading.Thread(target=hunt)
    hunter.start()
    try:
        yield hit
    finally:
        done.set()
        hunter.join()


def nap(seconds):
    word = f"{seconds}.{uuid.uuid4().int % 10**6:07}"
    return word, Command(("/bin/sleep", word))


@pytest.mark.parametrize("times", [1, 2])
@at(*CONFINED)
def test_a_killed_run_is_run_again(jail, times):
    word, command = nap(1)
    with killing(word, signal.SIGKILL, times) as hit:
        printed(jail.run(command, ROOMY))
    assert len(hit) == times


@pytest.mark.parametrize("blow", [signal.SIGKILL, signal.SIGTERM])
def test_a_run_that_is_always_killed_is_a_judge_error(jail, blow):
    word, command = nap(9)
    with killing(word, blow, 99), pytest.raises(JudgeError, match="keeps killing"):
        jail.run(command, ROOMY)


@pytest.mark.parametrize(
    ("code", "number"),
    [("os.kill(os.getpid(), 9)", 9), ("signal.raise_signal(15)", 15), ("os.killpg(0, 9)", 9)],
)
@at(*CONFINED)
def test_a_program_that_kills_itself_cannot_pass_for_our_failure(jail, code, number):
    jail.add_files({"main.py": f"import os, signal\n{code}".encode()})
    run = jail.run(Command((f"{BOX}/main.py",), python=True), ROOMY)
    assert (run.stop, run.exit_code) == (None, -number)
