"""What is measured, and what a program meets at each limit."""

import os
import signal
import subprocess
import sys
import textwrap
from dataclasses import replace

import pytest

from grader.sandbox import BOX, Command, Stop
from tests.support.jails import CONFINED, ROOMY, at, printed, run_python

pytestmark = pytest.mark.standard

SMALL = replace(ROOMY, memory_mib=64)
BRIEF = replace(ROOMY, cpu_seconds=0.2)
BUILD = replace(ROOMY, memory_mib=256, scratch_mib=64)
SPIN = """
import os, signal, time
def spin(seconds):
    while time.process_time() < seconds:
        pass
"""


@pytest.mark.parametrize("way", ["allocate", "gradually", "static", "recurse", "recurse-in-thread"])
def test_memory_is_judged_at_the_limit(native, way):
    under = native(way, 56, limits=SMALL)
    assert printed(under) == "done"
    assert 56 << 10 <= under.memory_kib <= 64 << 10
    for mib in (66, 380):
        over = native(way, mib, limits=SMALL)
        assert over.stop is Stop.MEMORY
        assert over.memory_kib > 64 << 10


@at(*CONFINED)
def test_memory_is_watched_after_the_main_thread_ends(native):
    run = native("outlive-main-thread", 100, limits=SMALL)
    assert (run.stop, run.exit_code) == (Stop.MEMORY, -signal.SIGKILL)


def test_memory_is_the_programs_own(native):
    held_by_the_grader = b"x" * (100 << 20)
    assert 0 < native("nothing").memory_kib < 4 << 10
    assert 5 << 10 <= native("allocate", 5).memory_kib < 9 << 10
    assert held_by_the_grader


def test_one_large_python_allocation(jail):
    assert run_python(jail, "x = [0] * 75_000_000", limits=SMALL).stop is Stop.MEMORY


@at(*CONFINED)
@pytest.mark.usefixtures("native_program")
def test_a_static_array_too_large_to_load(jail):
    source = b"char table[1L << 40]; int main(int n, char **) { return table[n]; }"
    compiler = Command(("/usr/bin/g++", "-xc++", "-o", "huge", "-"))
    jail.add_files(jail.run(compiler, BUILD, source, collect=["huge"]).files, executable=True)
    assert jail.run(Command((f"{BOX}/huge",)), SMALL).stop is Stop.MEMORY


def test_memory_is_summed_over_children(jail):
    source = """
        import os, time
        os.fork(), os.fork()
        held = b"x" * (25 << 20)
        time.sleep(15)
    """
    assert run_python(jail, source, limits=SMALL).stop is Stop.MEMORY


def test_shared_pages_count_once(jail):
    source = """
        import os, subprocess, time
        held = b"x" * (40 << 20)
        for _ in range(3):
            if not os.fork():
                time.sleep(0.2)
                os._exit(0)
        for _ in range(30):
            subprocess.run(["true"])
        os.wait(), os.wait(), os.wait()
    """
    run = run_python(jail, source, limits=SMALL)
    assert run.stop is None
    assert 40 << 10 < run.memory_kib < 64 << 10


def test_cpu_time_is_judged_at_the_limit(native):
    under = native("spin", 150, limits=BRIEF)
    assert under.stop is None
    assert 150 <= under.cpu_ms < 200
    assert native("spin", 202, limits=BRIEF).stop is Stop.CPU
    endless = native("spin", 20_000, limits=BRIEF)
    assert (endless.stop, endless.exit_code) == (Stop.CPU, -signal.SIGKILL)


def test_cpu_time_is_summed_over_threads(native):
    assert native("spin-in-threads", 40, limits=BRIEF).stop is Stop.CPU


@pytest.mark.parametrize("waiting", ["waited", "unwaited", "ignored"])
def test_cpu_time_is_summed_over_children(jail, waiting):
    source = f"""
        if {waiting == "ignored"}:
            signal.signal(signal.SIGCHLD, signal.SIG_IGN)
        for _ in range(5):
            finished, announce = os.pipe()
            if not os.fork():
                spin(0.12)
                os._exit(0)
            os.close(announce)
            os.wait() if {waiting == "waited"} else os.read(finished, 1)
    """
    assert run_python(jail, SPIN + textwrap.dedent(source), limits=BRIEF).stop is Stop.CPU


def test_a_sleeper_is_idle(jail):
    run = jail.run(Command(("/bin/sleep", "30")), replace(ROOMY, cpu_seconds=0.05))
    assert run.stop is Stop.IDLE
    assert run.wall_ms >= 1100


@at("namespaces", "none")
def test_waiting_for_a_core_is_not_idling(level, native, monkeypatch):
    """The run shares one core with eight rivals, and so takes longer than its wall limit."""
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, [min(cores)])
    rival = [sys.executable, "-S", "-c", SPIN + "spin(5)"]
    rivals = [subprocess.Popen(rival, start_new_session=True) for _ in range(8)]
    try:
        limits = replace(ROOMY, cpu_seconds=0.5)
        run = native("spin", 400, limits=limits)
        assert run.stop is None
        assert run.wall_ms > 1000 * limits.wall_seconds
        monkeypatch.setattr("grader.sandbox.jail._PATIENCE", 0.1)
        assert native("spin", 401, limits=limits).stop is Stop.STARVED
    finally:
        os.sched_setaffinity(0, cores)
        for process in rivals:
            process.kill()
            process.wait()


def test_exit_codes_and_signals(jail, native):
    assert run_python(jail, "print('right'); exit(3)").exit_code == 3
    assert native("abort").exit_code == -signal.SIGABRT
    crash = native("crash")
    assert (crash.stop, crash.exit_code) == (None, -signal.SIGSEGV)
    # With no sandbox, a program's own SIGKILL cannot be told from the OOM killer's.
    blow = signal.SIGUSR1 if jail.isolation == "none" else signal.SIGKILL
    suicide = run_python(jail, f"import os; os.kill(os.getpid(), {blow:d})")
    assert (suicide.stop, suicide.exit_code) == (None, -blow)


def test_output_is_judged_at_the_limit(jail, native):
    write = "import sys; sys.stdout.buffer.write(bytes(int(sys.argv[1])))"
    exact = run_python(jail, write, 8 << 20)
    assert (exact.stop, exact.stdout) == (None, bytes(8 << 20))
    assert run_python(jail, write, (8 << 20) + 1).stop is Stop.OUTPUT
    flood = native("flood", 200)
    assert (flood.stop, len(flood.stdout)) == (Stop.OUTPUT, 8 << 20)


def test_stderr_has_no_limit_but_is_cut(jail):
    run = run_python(jail, "import sys; sys.stderr.write('start' + 'x' * 30_000_000 + 'end')")
    assert (run.stop, run.exit_code) == (None, 0)
    assert run.stderr.startswith(b"startx")
    assert run.stderr.endswith(b"xend")
    assert len(run.stderr) < 70_000


def test_bytes_pass_unchanged(jail):
    data = b"\xff\xfe\r\n\0" * 1_000_000
    assert jail.run(Command(("/bin/cat",)), ROOMY, data).stdout == data
    assert jail.run(Command(("/bin/sh", "-c", "cat >&2")), ROOMY, data[:5]).stderr == data[:5]


def test_input_may_go_unread(jail):
    assert printed(run_python(jail, "print('ok')", stdin=bytes(20 << 20))) == "ok"


def test_a_child_that_keeps_stdout_open_does_not_hold_the_run(jail):
    assert printed(jail.run(Command(("/bin/sh", "-c", "sleep 30 & echo ok")), ROOMY)) == "ok"


CROWD = """
    import os, sys, threading, time
    for count in range(1, int(sys.argv[2])):
        try:
            if sys.argv[1] == "threads":
                threading.Thread(target=time.sleep, args=[15], daemon=True).start()
            elif not os.fork():
                time.sleep(15)
                os._exit(0)
        except (OSError, RuntimeError):
            break
        print(count, flush=True)
    time.sleep(float(sys.argv[3]))
"""


@pytest.mark.parametrize("kind", ["processes", "threads"])
def test_tasks_are_judged_at_the_limit(jail, level, kind):
    limits = replace(ROOMY, memory_mib=512, processes=8)
    assert printed(run_python(jail, CROWD, kind, 8, 0.05, limits=limits)).endswith("7")
    crowd = run_python(jail, CROWD, kind, 40, 15, limits=limits)
    assert crowd.stop is Stop.PROCESSES
    if level != "none":
        assert len(crowd.stdout.split()) <= 8
    assert printed(run_python(jail, CROWD, kind, 8, 0, limits=limits)).endswith("7")


@at(*CONFINED)
@pytest.mark.parametrize("when_refused", ["pass", "os._exit(1) if os.getpid() != first else 0"])
def test_a_fork_bomb_is_stopped_and_the_jail_goes_on(jail, when_refused):
    source = f"""
        import os, time
        first = os.getpid()
        for _ in range(7):
            try:
                os.fork()
            except OSError:
                {when_refused}
        time.sleep(15)
    """
    assert run_python(jail, source).stop is Stop.PROCESSES
    assert printed(run_python(jail, CROWD, "processes", 16, 0)).endswith("15")


def test_tasks_that_have_ended_do_not_count(jail):
    loop = "i=0; while [ $i -lt 60 ]; do /bin/true; i=$((i+1)); done; echo $i"
    assert printed(jail.run(Command(("/bin/sh", "-c", loop)), ROOMY)) == "60"


HOARDS = {
    "one file": "open('f', 'wb').write(bytes(9 << 20))",
    "many files": "for n in range(9): open(str(n), 'wb').write(bytes(1 << 20))",
    "empty files": "for n in range(5000): open(str(n), 'w').close()",
}


@pytest.mark.parametrize("hoard", HOARDS)
def test_scratch_is_capped(jail, hoard):
    assert run_python(jail, HOARDS[hoard]).stop is Stop.SCRATCH
    assert printed(run_python(jail, "print(open('f', 'wb').write(bytes(8 << 20)))")) == "8388608"


@at(*CONFINED)
def test_files_without_a_name_count_as_scratch(jail):
    source = """
        import tempfile, time
        files = [tempfile.TemporaryFile(buffering=0) for _ in range(3)]
        try:
            for file in files:
                file.write(bytes(4 << 20))
        finally:
            time.sleep(15)
    """
    assert run_python(jail, source).stop is Stop.SCRATCH


@at(*CONFINED)
def test_a_program_cannot_raise_its_limits(jail):
    source = """
        import resource
        before = resource.getrlimit(resource.RLIMIT_FSIZE)
        resource.setrlimit(resource.RLIMIT_FSIZE, (-1, -1))
        print(before == resource.getrlimit(resource.RLIMIT_FSIZE))
    """
    assert printed(run_python(jail, source)) == "True"


def test_limits_may_differ_from_run_to_run(native):
    for memory, stop in ((32, Stop.MEMORY), (128, None), (32, Stop.MEMORY)):
        assert native("recurse", 50, limits=replace(ROOMY, memory_mib=memory)).stop is stop


@pytest.mark.usefixtures("native_program")
def test_a_compiler_that_swells_or_hangs_is_stopped(jail):
    compiler = Command(("/usr/bin/g++", "-E", "-o", "/dev/null", "-xc++", "-"))
    macros = [f"#define M{n + 1}(x) M{n}(M{n}(x))" for n in range(5)]
    swelling = "\n".join(["#define M0(x) x x x x", *macros, "M3(M2(x))"]).encode()
    assert jail.run(compiler, SMALL, swelling).stop is Stop.MEMORY
    assert jail.run(compiler, replace(BUILD, cpu_seconds=0.03), swelling).stop is Stop.CPU


def test_system_pause_just_runs(native):
    assert printed(native("pause")) == "1 done"
