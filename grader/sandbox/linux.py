"""The grader's end of a Linux supervisor."""

import _socket
import contextlib
import fcntl
import marshal
import os
import resource
import select
import signal
import time
import weakref
from dataclasses import replace
from pathlib import Path
from typing import Any

from grader.errors import JudgeError
from grader.locale import joined, msg
from grader.sandbox import calls, filters, rlimits, users, view
from grader.sandbox.inside import channel, folders, procfs
from grader.sandbox.inside.request import Request, Setup
from grader.sandbox.runner import Excerpt, code_kib, stdout_for
from grader.sandbox.transfer import make_home
from grader.sandbox.types import Isolation, Pipes, Run, Stop

# Loads `inside` as a package of its own, without the grader around it. It makes its own session,
# since not every Python's `posix_spawn` can.
_BOOT = """\
import posix, sys
posix.setsid()
sys.modules["_jail"] = type(sys)("_jail")
sys.modules["_jail"].__path__ = [sys.argv[1]]
__import__("_jail.main").main.main()
"""
# The room for a stack to grow in is laid out at `exec`, from the limit at that moment.
_LAUNCH = 'ulimit -S -s "$1"; shift; exec "$@"'
_INSIDE = os.path.dirname(channel.__file__)
_STACK_ROOM = 1 << 30
# With lazy binding, every fork would look up the same symbols again.
_ENV = {"LANG": "C.UTF-8", "PYTHONHASHSEED": "0", "LD_BIND_NOW": "1"}
_HOME_IN_NAMESPACES = "/grader-jail"
_HOST_DESCRIPTOR = 3
_ANSWER_SECONDS = 60
_CLOSE_SECONDS = 10
_PIPE_BYTES = 1 << 20
_NEWEST_ABI = 6

_open: "weakref.WeakSet[LinuxRunner]" = weakref.WeakSet()


def _close_inherited_sockets() -> None:
    """A supervisor ends when its socket closes, so a fork of the grader must not hold it open."""
    for runner in list(_open):
        runner.disown()


os.register_at_fork(after_in_child=_close_inherited_sockets)


class LinuxRunner:
    forks_python = True

    def __init__(self, level: Isolation, seen: view.View, trapped_signal: int = 0) -> None:
        self.level, self.view = level, seen
        self.uid = users.for_jail(level)
        program, numbers = filters.compiled(level)
        self.home, self._host_folder = _HOME_IN_NAMESPACES, ""
        self._moved: dict[str, str] = {}
        self._link, far_end = channel.pair()
        self._held: dict[str, int] = {}
        self._child = self._supervisor = 0
        self._request: Request | None = None
        self._order = b""
        _open.add(self)
        try:
            if level is not Isolation.NAMESPACES:
                self.home = self._host_folder = make_home(self.uid)
            if level is Isolation.SECCOMP:
                self._moved = users.mirror_unreachable(seen, f"{self.home}/mirror")
            setup = Setup(
                level=level.value,
                view=seen.rules,
                links=seen.links,
                home=self.home,
                uid=self.uid,
                landlock_abi=int(os.environ.get("GRADER_LANDLOCK_ABI") or _NEWEST_ABI),
                filter=program,
                trap=filters.signal_trap(trapped_signal) if trapped_signal else b"",
                calls=numbers,
            )
            channel.send(self._link, vars(setup))
            self._spawn(far_end)
        except BaseException:
            self.close()
            raise
        finally:
            far_end.close()

    def _spawn(self, far_end: _socket.socket) -> None:
        python = [self.relocate(view.interpreter()), "-P", "-S", "-s", "-c", _BOOT]
        stack_kib = rlimits.attainable(resource.RLIMIT_STACK, _STACK_ROOM) >> 10
        self._held["complaints"], stderr = os.pipe()
        try:
            self._child = os.posix_spawn(
                "/bin/sh",
                ["sh", "-c", _LAUNCH, "sh", str(stack_kib), *python, _INSIDE],
                _ENV | self.base_env(),
                file_actions=[
                    (os.POSIX_SPAWN_DUP2, stderr, 2),
                    (os.POSIX_SPAWN_DUP2, far_end.fileno(), _HOST_DESCRIPTOR),
                    (os.POSIX_SPAWN_OPEN, 0, os.devnull, os.O_RDONLY, 0),
                    (os.POSIX_SPAWN_OPEN, 1, os.devnull, os.O_WRONLY, 0),
                ],
                setsigmask=(),
                setsigdef=range(1, signal.SIGSYS + 1),
            )
        finally:
            os.close(stderr)

    def relocate(self, text: str) -> str:
        return users.respell(text, self._moved)

    def base_env(self) -> dict[str, str]:
        if self.relocate(view.interpreter()) == view.interpreter():
            return {}
        return {"LD_LIBRARY_PATH": ":".join(map(self.relocate, view.library_folders()))}

    def box(self) -> Path:
        if not self._supervisor:
            self._supervisor, (self._held["box"],) = self._answer()
        return Path(f"/proc/self/fd/{self._held['box']}")

    def empty_scratch(self, size: int) -> Path:
        self._release("scratch")
        channel.send(self._link, size)
        _, (self._held["scratch"],) = self._answer()
        return Path(f"/proc/self/fd/{self._held['scratch']}")

    def run(self, request: Request, stdin: bytes | Pipes) -> Run:
        """The streams travel as descriptors: no case's data enters the supervisor's memory."""
        if request is not self._request:
            self._take(request)
        if isinstance(stdin, Pipes):
            stdin.supervisor = self._supervisor
            if self.uid is not None:
                _open_to_all(stdin.stdin, 0o444)
            return self._follow(request, stdin.stdin, stdin.stdout, stdin)
        streams = [calls.memory_file("stdin", sealable=True)]
        try:
            streams.append(calls.memory_file("stdout"))
            source, sink = streams
            _fill(source, stdin)
            fcntl.fcntl(sink, fcntl.F_SETFL, os.O_APPEND)
            with stdout_for(request, sink) as output:
                run = self._follow(request, source, output)
            size = os.fstat(sink).st_size
            stdout = os.pread(sink, min(size, request.output_bytes), 0)
        finally:
            for stream in streams:
                os.close(stream)
        too_much = size > request.output_bytes and run.stop is not Stop.MEMORY
        return replace(run, stop=Stop.OUTPUT if too_much else run.stop, stdout=stdout)

    def _follow(
        self, request: Request, source: int, output: int, pipes: Pipes | None = None
    ) -> Run:
        complaints, stderr = os.pipe()
        try:
            # So that the program may open /dev/stdout and /dev/stderr.
            opened = [self.uid is None or _open_to_all(each, 0o666) for each in (output, stderr)]
            stop_pipe = (pipes.stop,) if pipes else ()
            channel.send(self._link, self._order, source, output, stderr, *stop_pipe)
            if pipes:
                pipes.release_stdout()
            messages = self._drain(complaints, request.patience_seconds + _ANSWER_SECONDS)
            (stop, code, cpu, wall, memory), _ = self._answer()
        finally:
            os.close(complaints)
            os.close(stderr)
        if code and not all(opened) and (b"/dev/stdout" in messages or b"/dev/stderr" in messages):
            raise JudgeError(
                msg("this system lets no program open /dev/stdout; use the usual way to print")
            )
        if code == -signal.SIGSEGV and not stop:
            stop, memory = rlimits.explain_crash(request, self._host_path(request.argv[0]), memory)
        return Run(stop and Stop(stop), code, cpu * 1000, wall * 1000, memory, b"", messages)

    def _take(self, request: Request) -> None:
        request.rlimits = rlimits.for_request(request, self.level, own_user=self.uid is not None)
        request.stack_bytes = dict(request.rlimits)[resource.RLIMIT_STACK]
        request.code_kib = code_kib(self._host_path(request.argv[0]))
        self._request, self._order = request, marshal.dumps(vars(request))
        if self.level is Isolation.NAMESPACES:
            # Runs inherit these. Neither they nor the supervisor can set limits themselves.
            for kind, value in request.rlimits:
                calls.set_soft_limit(self._supervisor, kind, value)

    def _host_path(self, path: str) -> Path:
        box = f"{self.home}/box/"
        return self.box() / path.removeprefix(box) if path.startswith(box) else Path(path)

    def _drain(self, pipe: int, seconds: float) -> bytes:
        """Read a run's stderr until the supervisor answers."""
        deadline = time.monotonic() + seconds
        events = select.poll()
        events.register(self._link, select.POLLIN)
        events.register(pipe, select.POLLIN)
        excerpt = None
        while pipe in dict(events.poll(seconds * 1000)):
            if excerpt is None:
                excerpt = Excerpt()
                with contextlib.suppress(PermissionError):  # the user's share may be used up
                    fcntl.fcntl(pipe, calls.F_SETPIPE_SZ, _PIPE_BYTES)
            data = os.read(pipe, _PIPE_BYTES)
            excerpt.add(data)
            if len(data) < select.PIPE_BUF:
                # Waking the grader for every short line would slow the program.
                _readable(self._link.fileno(), 0.001)
            if time.monotonic() > deadline:
                break
        return bytes(excerpt or b"")

    def _answer(self) -> tuple[Any, list[int]]:
        if not _readable(self._link.fileno(), _ANSWER_SECONDS):
            raise JudgeError(msg("the sandbox's supervisor does not answer"))
        try:
            (kind, content), descriptors = channel.receive(self._link)
        except (EOFError, ConnectionError):
            complaints = self._held["complaints"]
            said = os.read(complaints, _PIPE_BYTES) if _readable(complaints, 0) else b""
            last_words = said.decode(errors="replace").strip().rpartition("\n")[2]
            died = msg("the sandbox's supervisor has died")
            raise JudgeError(joined(" ", filter(None, (died, last_words)))) from None
        if kind == "error":
            raise JudgeError(content)
        return content, descriptors

    def close(self) -> None:
        if self._child:
            with contextlib.suppress(OSError):
                self._link.shutdown(_socket.SHUT_WR)
            self._end_processes()
        if self._host_folder:
            folders.remove(self._host_folder)
        self.disown()

    def _end_processes(self) -> None:
        # The supervisor's stderr closes as it ends.
        _readable(self._held["complaints"], _CLOSE_SECONDS)
        if self.level is Isolation.NAMESPACES:
            if not _readable(self._held["complaints"], 0):
                os.kill(self._child, signal.SIGKILL)
        else:
            _kill_session(self._child)
        with contextlib.suppress(ChildProcessError):
            os.waitpid(self._child, 0)

    def disown(self) -> None:
        self._child, self._host_folder = 0, ""
        self._link.close()
        for name in list(self._held):
            self._release(name)
        _open.discard(self)

    def _release(self, name: str) -> None:
        if name in self._held:
            os.close(self._held.pop(name))


def _open_to_all(stream: int, mode: int) -> bool:
    try:
        os.fchmod(stream, mode)
    except PermissionError:  # gVisor's pipes keep their mode
        return False
    return True


def _fill(memory_file: int, data: bytes) -> None:
    written = 0
    while written < len(data):
        written += os.pwrite(memory_file, memoryview(data)[written:], written)
    calls.seal(memory_file)


def _readable(descriptor: int, seconds: float) -> bool:
    events = select.poll()
    events.register(descriptor, select.POLLIN)
    return bool(events.poll(seconds * 1000))


def _kill_session(leader: int) -> None:
    """Kill what a dead supervisor left. It is not reaped yet, so its id is not reused."""
    for pid in procfs.all_pids():
        with contextlib.suppress(OSError):
            if os.getsid(pid) == leader:
                os.killpg(os.getpgid(pid), signal.SIGKILL)
