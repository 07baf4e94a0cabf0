"""Files in and out, and what remains after a jail has been used, broken or abandoned."""

import gc
import os
import signal
import subprocess
import sys
import tempfile
import textwrap
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import psutil
import pytest

from grader.errors import JudgeError
from grader.sandbox import BOX, SCRATCH, Command, Jail, check_levels
from tests.support import require
from tests.support.jails import CONFINED, ROOMY, at, eventually, living, printed, run_python

LEAK_RUNS = int(os.environ.get("GRADER_TEST_LEAK_RUNS", "200"))


def shell(jail, line, **options):
    return jail.run(Command(("/bin/sh", "-c", line)), ROOMY, **options)


def new_processes(before):
    return [each for each in psutil.Process().children(recursive=True) if each not in before]


@pytest.fixture
def homes(public, monkeypatch):
    """Where the jails keep their folders."""
    monkeypatch.setattr(tempfile, "tempdir", str(public))
    return public


def test_files_go_in_and_come_out(jail):
    old_umask = os.umask(0o077)
    try:
        jail.add_files({"deep/er/one": b"1"})
        line = f"cat {BOX}/deep/er/one in/two > {SCRATCH}/in/a.out; echo >> in/two; : > b.out > c"
        run = shell(jail, line, files={"in/two": b"2"}, collect=["**/*.out", "in/t?o"])
    finally:
        os.umask(old_umask)
    assert run.files == {"b.out": b"", "in/a.out": b"12", "in/two": b"2\n"}
    assert printed(shell(jail, "ls")) == ""


def test_only_regular_files_are_collected(jail, public):
    (public / "answer").write_text("42")
    line = f"ln -s {public}/answer file; ln -s {public} folder; mkfifo fifo; echo > real"
    assert list(shell(jail, line, collect=["**", "folder/*"]).files) == ["real"]


def test_a_shown_folder_may_lie_in_a_closed_one(level, tmp_path):
    (tmp_path / "real").mkdir()
    (tmp_path / "real" / "tool").write_text("shown")
    (tmp_path / "alias").symlink_to("real")
    with Jail(level, toolchain=[tmp_path / "alias", tmp_path / "missing"]) as jail:
        assert printed(shell(jail, f"cat {tmp_path}/alias/tool")) == "shown"


@at("none")
@pytest.mark.parametrize("name", ["../out", "/out", "a/../../out", ""])
def test_a_name_cannot_leave_the_box(jail, name):
    with pytest.raises(ValueError, match="not a name inside"):
        jail.add_files({name: b""})


def test_a_missing_program_is_the_judges_failure(jail):
    with pytest.raises(JudgeError, match="No such file"):
        jail.run(Command(("/usr/bin/no-such-compiler",)), ROOMY)
    assert printed(shell(jail, "echo next")) == "next"


@at(*CONFINED)
def test_a_dead_supervisor_is_reported_and_replaced(jail):
    before = new_processes(())
    jail.add_files({"kept": b"kept"})
    printed(shell(jail, ":"))
    supervisors = new_processes(before)
    with ThreadPoolExecutor() as pool:
        running = pool.submit(shell, jail, "sleep 20 & sleep 20 & wait")
        assert eventually(lambda: len(new_processes(before)) == len(supervisors) + 3)
        started = new_processes(before)
        supervisors[-1].kill()
        with pytest.raises(JudgeError, match="died"):
            running.result()
    assert eventually(lambda: not living(started), 5)
    assert printed(shell(jail, f"cat {BOX}/kept")) == "kept"


def test_jails_work_side_by_side(level):
    def work(number):
        with Jail(level) as jail:
            jail.add_files({"echo": Path("/bin/sh").read_bytes()}, executable=True)
            return printed(jail.run(Command((f"{BOX}/echo", "-c", f"echo {number}")), ROOMY))

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(work, range(8))) == list("01234567")


def test_a_jail_outlives_the_thread_that_opened_it(jail):
    with ThreadPoolExecutor(1) as pool:
        pool.submit(shell, jail, ":").result()
    assert printed(shell(jail, "echo alive")) == "alive"


@pytest.mark.parametrize("blow", [signal.SIGKILL, signal.SIGINT])
def test_nothing_is_left_when_the_grader_is_ended(level, public, blow):
    source = f"""
        from grader.sandbox import *
        with Jail(Isolation({level.value!r})) as jail:
            jail.run(Command(("/bin/sh", "-c", "sleep 30 & sleep 30 & wait")), Limits(20))
    """
    with subprocess.Popen(
        [sys.executable, "-c", textwrap.dedent(source)],
        env=os.environ | {"TMPDIR": str(public)},
        stderr=subprocess.DEVNULL,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:

        def sleepers():
            family = psutil.Process(process.pid).children(recursive=True)
            return [
                each
                for each in psutil.process_iter(["name"])
                if each in family and each.info["name"] == "sleep"
            ]

        assert eventually(lambda: len(sleepers()) == 2)
        started = psutil.Process(process.pid).children(recursive=True)
        os.killpg(process.pid, blow)
    assert eventually(lambda: not living(started), 10)
    assert not list(public.iterdir())


@at("landlock", "none")
def test_a_full_disk_is_the_judges_failure(level):
    """The small disk is a tmpfs in a mount namespace of the test's own."""
    source = f"""
        from grader.errors import JudgeError
        from grader.sandbox import *
        import os, sys
        for size, line in (3 << 20, ":"), (0, "head -c 3000000 /dev/zero > big"):
            try:
                with Jail(Isolation({level.value!r})) as jail:
                    jail.add_files({{"file": bytes(size)}})
                    print(jail.run(Command(("/bin/sh", "-c", line)), Limits()))
            except JudgeError as error:
                print("failure", os.listdir(os.environ["TMPDIR"]))
    """
    require(check_levels()[0].works, "allow user namespaces")
    mount = 'mount -t tmpfs -o size=2m small "$TMPDIR" && exec "$@"'
    with tempfile.TemporaryDirectory() as disk:
        command = ["unshare", "-Urm", "sh", "-c", mount, "sh", sys.executable, "-c"]
        output = subprocess.check_output(
            [*command, textwrap.dedent(source)], env=os.environ | {"TMPDIR": disk}, text=True
        )
    assert output == "failure []\n" * 2


@pytest.mark.standard
def test_many_runs_leak_nothing(level, homes):
    me = psutil.Process()
    gc.collect()
    before = new_processes(())
    at_start = me.num_fds(), Path("/proc/self/mountinfo").read_text()
    litter = "import os; print(len(os.listdir())); open(input(), 'w').close()"

    def work(count):
        for number in range(count // 2):
            assert printed(run_python(jail, litter, stdin=b"%d" % number)) == "0"
            assert printed(shell(jail, "sleep 5 & echo *; : > file")) == "*"

    def holdings():
        assert printed(shell(jail, ":")) == ""
        everyone = [me, *new_processes(before)]
        # The supervisor closes a run's streams just after it answers.
        assert eventually(lambda: everyone[-1].num_fds() < 10)
        mounts = Path(f"/proc/{everyone[-1].pid}/mountinfo").read_text().count("\n")
        memory = [each.memory_info().rss for each in everyone]
        return (len(everyone), me.num_fds(), mounts), memory

    with Jail(level) as jail:
        work(20)
        counts, memory = holdings()
        work(LEAK_RUNS // 10 if level == "none" else LEAK_RUNS)
        later_counts, later_memory = holdings()
    assert later_counts == counts
    assert all(new - old < 2 << 20 for old, new in zip(memory, later_memory, strict=True))
    assert (me.num_fds(), Path("/proc/self/mountinfo").read_text()) == at_start
    assert not new_processes(before)
    assert not list(homes.iterdir())
