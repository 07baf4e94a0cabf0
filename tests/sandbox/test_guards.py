"""Each attempt is made twice: without the sandbox, where it must work, and then inside it."""

import os
import platform
import socket
import subprocess
import sys
import tempfile
import textwrap
from pathlib import Path

import psutil
import pytest

import grader
from grader import cache
from grader.sandbox import BOX, Command, Jail, Stop, hide_paths
from tests.support.jails import CONFINED, ROOMY, SEALED, at, eventually, living, printed, run_python

ATTEMPT = """\
import ctypes, fcntl, os, resource, signal, socket, sys
target = sys.argv[1]
def call(name, *arguments):
    if getattr(ctypes.CDLL(None), name)(*arguments) == -1:
        raise OSError
try:
{}
    print("worked")
except OSError:
    print("refused")
"""


def script(attempt):
    return ATTEMPT.format(textwrap.indent(textwrap.dedent(attempt), "    "))


def bare(attempt, target=""):
    command = [sys.executable, "-S", "-c", script(attempt), str(target)]
    with tempfile.TemporaryDirectory() as folder:
        return subprocess.check_output(command, cwd=folder, text=True).strip()


def assert_guarded(jail, attempt, target=""):
    assert printed(run_python(jail, script(attempt), target)) == "refused"
    assert bare(attempt, target) == "worked"


READ = "assert open(target, 'rb').read()"


@pytest.fixture
def secret(public):
    path = public / "answer.txt"
    path.write_text("42")
    path.chmod(0o666)
    return path


@pytest.fixture
def bystander():
    with subprocess.Popen(["sleep", "60"], env={"PATH": os.defpath, "KEY": "42"}) as process:
        yield process
        process.kill()


@at(*SEALED)
def test_host_files_cannot_be_read(jail, secret):
    assert_guarded(jail, READ, secret)
    assert_guarded(jail, "os.listdir(target)", secret.parent)
    assert_guarded(jail, "os.symlink(target, 'link'); open('link')", secret)


@at(*SEALED)
def test_the_grader_and_installed_packages_cannot_be_read(jail):
    assert_guarded(jail, READ, grader.__file__)
    assert_guarded(jail, READ, pytest.__file__)


@at(*CONFINED)
def test_the_cache_and_private_folders_cannot_be_read(jail, tmp_path):
    cache.store("sandbox-test", "answer", 42)
    assert_guarded(jail, READ, cache.root() / "sandbox-test" / "answer")
    (tmp_path / "answer").write_text("42")
    assert_guarded(jail, READ, tmp_path / "answer")


@at(*SEALED)
def test_the_grader_stays_hidden_inside_a_shown_folder(level, public):
    """An install into the toolchain's own folder, with its references."""
    copy = public / "lib" / "packages"
    copy.mkdir(parents=True)
    subprocess.run(["cp", "-r", Path(grader.__file__).parent, copy], check=True)
    (public / "lib" / "tool").write_text("shown")
    driver = f"""
        import sys
        sys.path.insert(0, {str(copy)!r})
        from grader.sandbox import *
        with Jail(Isolation({level.value!r}), toolchain=[{str(public)!r}]) as jail:
            for path in sys.argv[1:]:
                print(jail.run(Command(("/bin/cat", path)), Limits()).exit_code)
    """
    targets = [public / "lib" / "tool", copy / "grader" / "errors.py"]
    command = [sys.executable, "-c", textwrap.dedent(driver), *targets]
    assert subprocess.check_output(command, text=True).split() == ["0", "1"]


@at(*SEALED)
def test_hidden_paths_inside_a_shown_folder(level, public, secret):
    (public / "course" / "tools").mkdir(parents=True)
    key, tool = public / "course" / "key", public / "course" / "tools" / "tool"
    key.write_text("42")
    tool.write_text("shown")
    with Jail(level, toolchain=[public, tool.parent]) as jail:
        assert printed(run_python(jail, script(READ), key)) == "worked"
        hide_paths([public / "course", secret])
        assert_guarded(jail, READ, key)
        assert b"42" not in jail.run(Command(("/bin/cat", str(secret))), ROOMY).stdout
        assert printed(run_python(jail, script(READ), tool)) == "worked"


@at(*CONFINED)
def test_another_submission_cannot_be_read(level, jail):
    with Jail(level) as other:
        run_python(other, "open('notes', 'w').write('42')")
        box = printed(other.run(Command(("/bin/echo", BOX)), ROOMY))
        if level == "namespaces":  # its box has a name on the host only through the grader
            box = f"/proc/{os.getpid()}/fd/{other._runner.box().name}"
        assert_guarded(jail, READ, f"{box}/main.py")


@at(*CONFINED)
def test_no_environment_can_be_read(jail, bystander, monkeypatch):
    monkeypatch.setenv("GRADER_TEST_SECRET", "42")
    names = printed(run_python(jail, "import os; print(*sorted(os.environ))")).split()
    assert set(names) - {"LD_LIBRARY_PATH"} == {"HOME", "LANG", "PATH", "PYTHONHASHSEED", "TMPDIR"}
    assert_guarded(jail, READ, f"/proc/{bystander.pid}/environ")


CHANGES = {
    "write": "open(target, 'a').write('x')",
    "truncate": "os.truncate(target, 0)",
    "truncate-on-open": "os.open(target, os.O_RDONLY | os.O_TRUNC)",
    "chmod": "os.chmod(target, 0o777)",
    "fchmod": "os.fchmod(os.open(target, os.O_RDONLY), 0o777)",
    "touch": "os.utime(target)",
    "create": "open(target + '.new', 'w')",
    "rename": "os.rename(target, target + '.new')",
    "delete": "os.unlink(target)",
}


@at(*SEALED, "landlock-1")
@pytest.mark.parametrize("change", CHANGES)
def test_even_a_shown_file_cannot_be_changed(level, secret, change):
    before = secret.stat()
    with Jail(level, toolchain=[secret.parent]) as jail:
        assert printed(run_python(jail, script(CHANGES[change]), secret)) == "refused"
    assert secret.stat().st_ctime_ns == before.st_ctime_ns
    assert bare(CHANGES[change], secret) == "worked"


@at(*CONFINED)
def test_the_box_and_private_files_cannot_be_changed(jail, tmp_path):
    for attempt in CHANGES.values():
        assert printed(run_python(jail, script(attempt), f"{BOX}/main.py")) == "refused"
        (tmp_path / "grades").write_text("0")
        assert_guarded(jail, attempt, tmp_path / "grades")


@at(*CONFINED)
@pytest.mark.parametrize("kind", ["tcp", "udp", "unix", "abstract", "unix-pair"])
def test_no_socket_outside_can_be_reached(jail, public, kind):
    family = socket.AF_INET if kind in ("tcp", "udp") else socket.AF_UNIX
    style = socket.SOCK_DGRAM if kind in ("udp", "unix-pair") else socket.SOCK_STREAM
    name = "\0" * (kind == "abstract") + str(public / "socket")
    with socket.socket(family, style) as server:
        server.bind(("127.0.0.1", 0) if family == socket.AF_INET else name)
        if style == socket.SOCK_STREAM:
            server.listen()
        for path in public.iterdir():
            path.chmod(0o777)
        make = "socket.socketpair({}, {})[0]" if kind == "unix-pair" else "socket.socket({}, {})"
        client = make.format(int(family), int(style))
        assert_guarded(jail, f"s = {client}; s.connect({server.getsockname()!r}); s.send(b'x')")


INTRUSIONS = {
    "signal": "os.kill(int(target), signal.SIGTERM)",
    "thread-signal": "call('tgkill', int(target), int(target), signal.SIGTERM)",
    "queued-signal": "call('sigqueue', int(target), signal.SIGTERM, 0)",
    "pidfd-signal": "signal.pidfd_send_signal(os.pidfd_open(int(target)), signal.SIGTERM)",
    "io-signal": "fcntl.fcntl(os.pipe()[0], fcntl.F_SETOWN, int(target))",
}


@at(*CONFINED)
@pytest.mark.parametrize("way", INTRUSIONS)
def test_no_process_outside_can_be_signalled(jail, bystander, way):
    assert printed(run_python(jail, script(INTRUSIONS[way]), bystander.pid)) == "refused"
    assert bystander.poll() is None
    assert bare(INTRUSIONS[way], bystander.pid) == "worked"


@at(*CONFINED)
def test_limits_and_priority_of_others_cannot_be_changed(jail, bystander):
    attempt = """
        resource.prlimit(int(target), resource.RLIMIT_NOFILE, (7, 7))
        os.setpriority(os.PRIO_PROCESS, int(target), 19)
    """
    process = psutil.Process(bystander.pid)
    before = process.rlimit(psutil.RLIMIT_NOFILE), process.nice()
    printed(run_python(jail, script(attempt), bystander.pid))
    assert (process.rlimit(psutil.RLIMIT_NOFILE), process.nice()) == before
    bare(attempt, bystander.pid)
    assert (process.rlimit(psutil.RLIMIT_NOFILE), process.nice()) == ((7, 7), 19)


@at(*CONFINED)
def test_the_supervisor_survives_signals(jail):
    attempt = """
        for number in signal.SIGINT, signal.SIGTERM, signal.SIGKILL:
            os.kill(os.getppid(), number)
    """
    printed(run_python(jail, script(attempt), ""))
    assert run_python(jail, "import os; os.kill(0, 9)").exit_code == -9
    assert printed(run_python(jail, "print('next')")) == "next"
    # The control's parent is a shell of its own.
    kill_parent = "import os; os.kill(os.getppid(), 9)"
    assert (
        subprocess.run(["sh", "-c", '"$@"; :', "sh", sys.executable, "-c", kill_parent]).returncode
        == -9
    )


@at(*CONFINED)
def test_nothing_can_be_traced(jail):
    # Tracing one's own child is allowed even where Yama forbids the rest.
    attempt = """
        child = os.fork()
        if not child:
            signal.alarm(5)
            signal.pause()
        try:
            call('ptrace', 0x4206, child, 0, 0)
        finally:
            os.kill(child, 9)
    """
    assert_guarded(jail, attempt)


@at(*CONFINED)
def test_a_result_cannot_be_forged(jail):
    """A program holds no descriptor but its streams, and cannot get at the supervisor's."""
    descriptors = """
        import os
        def is_open(number):
            try:
                return os.fstat(number)
            except OSError:
                return False
        print([number for number in range(512) if is_open(number)])
    """
    for _ in range(2):
        assert printed(run_python(jail, descriptors)) == "[0, 1, 2]"
    shell = "for n in 3 4 5 6 7 8 9; do (: >&$n) 2>/dev/null && echo $n; done; :"
    assert printed(jail.run(Command(("/bin/sh", "-c", shell)), ROOMY)) == ""
    assert_guarded(jail, "os.readlink(f'/proc/{os.getppid()}/fd/0')")
    assert_guarded(jail, "open(f'/proc/{os.getppid()}/environ').read()")
    memory = "open(f'/proc/{os.getppid()}/mem', 'r+b')"
    assert printed(run_python(jail, script(memory), "")) == "refused"


@at(*CONFINED)
def test_memory_cannot_be_kept_out_of_sight(jail):
    assert_guarded(jail, "os.memfd_create('hoard')")
    assert_guarded(
        jail,
        """
        segment = ctypes.CDLL(None).shmget(0, 4096, 0o600)
        call('shmctl', segment, 0, None)
        """,
    )
    assert_guarded(jail, "call('prctl', 4, 0, 0, 0, 0)")


@at(*CONFINED)
def test_calls_off_the_list_do_not_exist(jail):
    """The arguments are invalid, so without the filter each call fails in some other way."""
    from pyseccomp import Arch, resolve_syscall

    names = "keyctl bpf io_uring_setup unshare setns perf_event_open userfaultfd clone3 openat2"
    numbers = [resolve_syscall(Arch.NATIVE, name) for name in names.split()]
    attempt = """
        libc = ctypes.CDLL(None, use_errno=True)
        for number in target.split():
            libc.syscall(int(number), -1, -1, 0, 0, 0)
            if ctypes.get_errno() != 38:
                break
        else:
            raise OSError
    """
    assert_guarded(jail, attempt, " ".join(map(str, numbers)))


@at(*CONFINED)
@pytest.mark.skipif(platform.machine() != "x86_64", reason="needs the i386 ABI")
def test_a_foreign_abi_is_fatal(native, native_program):
    if subprocess.run([native_program, "foreign-call"], capture_output=True).returncode:
        pytest.skip("this kernel has no i386 ABI")
    assert native("foreign-call").exit_code == -31


@at("namespaces")
def test_a_program_holds_no_capability(jail):
    for run in (
        run_python(jail, "print(open('/proc/self/status').read())"),
        jail.run(Command(("/bin/cat", "/proc/self/status")), ROOMY),
    ):
        assert "CapPrm:\t0000000000000000\nCapEff:\t0000000000000000" in printed(run)


DAEMON = """
    import os, time
    started, announce = os.pipe()
    if not os.fork():
        os.setsid()
        if not os.fork():
            os.closerange(0, 3)
            os.execv("/bin/sleep", [os.sys.argv[1], "20"])
        os._exit(0)
    os.close(announce)
    os.read(started, 1)
"""


@at(*CONFINED)
def test_no_process_is_left_behind(jail):
    name = f"daemon-{os.urandom(8).hex()}"

    def daemons():
        return living(
            p for p in psutil.process_iter(["cmdline"]) if name in (p.info["cmdline"] or ())
        )

    printed(run_python(jail, DAEMON, name))
    assert not daemons()
    subprocess.run([sys.executable, "-c", textwrap.dedent(DAEMON), name], check=True)
    assert eventually(daemons)
    daemons()[0].kill()


def test_no_file_is_left_for_the_next_run(jail, secret):
    litter = """
        import os, sys
        open("plain", "w").close()
        os.symlink(os.path.dirname(sys.argv[1]), "link")
        os.mkfifo("fifo")
        os.mkdir("closed", 0)
        for _ in range(1100):
            os.mkdir("deep")
            os.chdir("deep")
    """
    assert run_python(jail, litter, secret).stop in (None, Stop.SCRATCH)
    assert printed(run_python(jail, "import os; print(os.listdir())")) == "[]"
    assert secret.exists()


@at(*CONFINED)
@pytest.mark.parametrize("folder", ["/tmp", "/dev/shm"])
def test_no_file_is_left_in_public_folders(jail, folder):
    path = Path(folder, f"grader-test-{os.urandom(8).hex()}")
    try:
        printed(run_python(jail, script("open(target, 'w').write('x')"), path))
        assert printed(run_python(jail, script(READ), path)) == "refused"
        assert not path.exists()
        assert bare("open(target, 'w').write('x')", path) == bare(READ, path) == "worked"
    finally:
        path.unlink(missing_ok=True)


@at(*SEALED)
@pytest.mark.usefixtures("native_program")
def test_the_compiler_cannot_read_host_files(jail, secret):
    source = f'int answer =\n#include "{secret}"\n;'.encode()
    compiler = ("/usr/bin/g++", "-fsyntax-only", "-xc++", "-")
    assert jail.run(Command(compiler), ROOMY, source).exit_code == 1
    assert jail.run(Command(compiler), ROOMY, b"int answer = 42;").exit_code == 0
    assert subprocess.run(compiler, input=source).returncode == 0
