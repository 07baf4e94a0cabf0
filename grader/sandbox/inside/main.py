"""The supervisor's loop: take a request from the grader, start it, follow it, and answer."""

from __future__ import annotations

import _signal  # type: ignore[import-not-found]
import _socket
import errno
import gc
import marshal
import os
import time

from . import channel, libc
from .cage import Cage
from .meter import Meter
from .request import Request, Setup
from .script import Script, add_site_builtins
from .watch import Watch

HOST_DESCRIPTOR = 3
_DESCRIPTOR_CEILING = 1 << 20
_IGNORED_BY_PYTHON = (_signal.SIGPIPE, _signal.SIGXFSZ)
_BUSY_FILE_TRIES = 200
_SCRIPTS_KEPT = 16


def main() -> None:
    os.closerange(HOST_DESCRIPTOR + 1, min(os.sysconf("SC_OPEN_MAX"), _DESCRIPTOR_CEILING))
    os.set_inheritable(HOST_DESCRIPTOR, False)
    os.umask(0o022)
    # Process 1 receives only the signals that it handles.
    _signal.signal(_signal.SIGINT, _signal.SIG_DFL)
    host = _socket.socket(fileno=HOST_DESCRIPTOR)
    cage = None
    try:
        cage = _make_cage(Setup(**channel.receive(host)[0]))
        script = Supervisor(host, cage).serve()
    except BaseException as error:
        try:
            if cage:
                cage.leave()
            channel.send(host, ("error", _describe(error)))
        finally:
            os._exit(1)
    script.run()


def _make_cage(setup: Setup) -> Cage:
    if setup.level == "namespaces":
        from .namespaces import NamespaceCage

        return NamespaceCage(setup)
    from .shared import LandlockCage, SeccompCage

    return LandlockCage(setup) if setup.level == "landlock" else SeccompCage(setup)


def _describe(error: BaseException) -> str:
    if isinstance(error, OSError) and error.strerror:
        return f"{error.filename}: {error.strerror}" if error.filename else error.strerror
    return str(error) or type(error).__name__


class Supervisor:
    def __init__(self, host: _socket.socket, cage: Cage) -> None:
        self._host, self._cage = host, cage
        self._notes, self._notes_from_run = channel.pair()
        self._scripts: dict[bytes, Script] = {}
        self._compiled: dict[bytes, bytes] = {}
        self._order = b""
        self._script: Script | None = None

    def serve(self) -> Script:
        """Returns only in a forked run, with the script that is to start."""
        host, cage = self._host, self._cage
        add_site_builtins()
        pid, box = cage.enter()
        channel.send(host, ("ready", pid), box)
        os.close(box)
        scratch_is_ready = False
        while True:
            order, streams = channel.receive(host)
            if isinstance(order, int):
                self._hand_out_scratch(order)
                scratch_is_ready = True
                continue
            if order != self._order or order in self._compiled:
                request = self._take(order)
            if not scratch_is_ready:
                cage.empty_scratch(request.scratch_bytes)
            scratch_is_ready = False
            cage.retry_niceness()
            meter = Meter(cage, request, streams[1])
            leader = self._start(request, streams[:3])
            if not leader:
                assert self._script
                return self._script
            cage.adopt(leader)
            if streams[3:]:  # as `Pipes.release_stdout` does
                os.dup2(streams[0], streams[1], inheritable=False)
            watch = Watch(cage, request, leader, meter, streams[3:])
            channel.send(host, ("done", watch.follow(host, self._notes)))
            for stream in streams:
                os.close(stream)
            if watch.compiled:
                self._compiled[order] = watch.compiled

    def _hand_out_scratch(self, size: int) -> None:
        self._cage.empty_scratch(size)
        scratch = os.open(".", libc.O_PATH)
        channel.send(self._host, ("empty", None), scratch)
        os.close(scratch)

    def _take(self, order: bytes) -> Request:
        request = Request(**marshal.loads(order))
        self._order, self._script = order, None
        if request.warm:
            if len(self._scripts) > _SCRIPTS_KEPT:
                self._scripts.clear()
                self._compiled.clear()
            if order not in self._scripts:
                self._scripts[order] = Script(request)
            self._script = self._scripts[order]
            if order in self._compiled:
                self._script.keep_compiled(self._compiled.pop(order))
            self._script.make_current()
        return request

    def _start(self, request: Request, streams: list[int]) -> int:
        if self._cage.inherited and not request.warm:
            return _launch(request, streams)
        # Keeps a run's collections, and its search for finalizers, off the supervisor's objects.
        gc.freeze()
        leader = os.fork()
        if not leader:
            try:
                self._set_up_run(request, streams)
            except BaseException as error:
                try:
                    channel.send(self._notes_from_run, ("error", _describe(error)))
                finally:
                    os._exit(1)
        return leader

    def _set_up_run(self, request: Request, streams: list[int]) -> None:
        notes, script = self._notes_from_run, self._script
        for number, stream in enumerate(streams):
            os.dup2(stream, number)
        listener = self._cage.confine(request)
        if listener is not None:
            channel.send(notes, ("listener", None), listener)
        if not script:
            for number in _IGNORED_BY_PYTHON:
                _signal.signal(number, _signal.SIG_DFL)
            _launch(request, None)
        elif not script.code:
            compiled = script.compile()
            if compiled and len(compiled) < channel.MESSAGE_BYTES - 100:
                channel.send(notes, ("compiled", compiled))
        self._host.detach()
        self._notes.detach()
        notes.detach()
        os.closerange(3, 32)


def _launch(request: Request, streams: list[int] | None) -> int:
    """Start a program in a new process with these streams or, without them, in this process."""
    tries = _BUSY_FILE_TRIES
    while True:
        try:
            if streams is None:
                os.execve(request.argv[0], request.argv, request.env)
            moves = [(os.POSIX_SPAWN_DUP2, stream, number) for number, stream in enumerate(streams)]
            return os.posix_spawn(
                request.argv[0],
                request.argv,
                request.env,
                file_actions=moves,
                setsigdef=_IGNORED_BY_PYTHON,
            )
        except OSError as error:
            # Another thread of the grader may have forked while the program was being written.
            tries -= 1
            if error.errno != errno.ETXTBSY or not tries:
                raise
            time.sleep(0.005)
