"""Following one run from its start until none of its processes is left."""

from __future__ import annotations

import _socket
import os
import select

from . import channel, libc, procfs
from .cage import Cage
from .gate import Gate
from .meter import Meter
from .request import Request

_SAMPLE_SECONDS = 0.01
_LONGEST_PAUSE_SECONDS = 0.05
_PAUSE_PER_SAMPLE_COST = 10
_BLIND_PAUSE_MS = 1  # on a kernel that cannot announce the end of a process
_ALL_CHILDREN = 0x40000000
_SIGXFSZ = 25
# The kernel's running count of resident pages is approximate.
_FOOTPRINT_MARGIN_KIB = 1024


class Watch:
    _footprint_kib = 0  # the supervisor's own peak, when it was last read

    def __init__(
        self, cage: Cage, request: Request, leader: int, meter: Meter, stop_pipes: list[int]
    ) -> None:
        self._cage, self._request, self._leader, self._meter = cage, request, leader, meter
        self._events = select.poll()
        self._stop_pipes = stop_pipes
        self._gate: Gate | None = None
        self._status: int | None = None
        self._childless = False
        self._just_reaped = 0
        self.compiled: bytes | None = None

    def follow(self, host: _socket.socket, notes: _socket.socket) -> tuple[object, ...]:
        """Gives the limit passed, the exit code, CPU and real seconds, and the peak in KiB."""
        meter = self._meter
        try:
            ended = libc.pidfd_open(self._leader)
        except OSError:
            ended = None
        try:
            stop = self._wait(host, notes, ended)
            elapsed = meter.elapsed()
            if not stop:
                self._sample_usage()
        finally:
            if not self._childless:
                self._cage.kill(self._leader)
                self._reap(0)
            if ended is not None:
                os.close(ended)
            # A note sent at the last moment must not be taken for the next run's.
            while notes.fileno() in dict(self._events.poll(0)):
                self._read_note(notes)
            if self._gate:
                os.close(self._gate.listener)
        assert self._status is not None
        code = os.waitstatus_to_exitcode(self._status)
        stop = stop or meter.passed_limit() or ("scratch" if code == -_SIGXFSZ else None)
        return stop, code, meter.cpu_seconds, elapsed, meter.memory_kib

    def _sample_usage(self) -> None:
        """Processes just reaped count too: they may have ended because a fork was refused."""
        left = 0 if self._childless else self._meter.sample(self._leader)
        self._meter.tasks = max(self._meter.tasks, left + self._just_reaped)

    def _wait(self, host: _socket.socket, notes: _socket.socket, ended: int | None) -> str | None:
        meter, due = self._meter, _SAMPLE_SECONDS
        for source in (host, notes) if ended is None else (host, notes, ended):
            self._events.register(source, select.POLLIN)
        for pipe in self._stop_pipes:
            self._events.register(pipe, select.POLLIN)
        while True:
            pause = _BLIND_PAUSE_MS if ended is None else max(0, due - meter.elapsed()) * 1000
            ready = dict(self._events.poll(pause))
            if host.fileno() in ready:
                raise EOFError
            if notes.fileno() in ready:
                self._read_note(notes)
                continue
            if self._gate and not self._serve(self._gate, ready.get(self._gate.listener, 0)):
                return "processes"
            self._reap(os.WNOHANG)
            if self._status is not None:
                return None
            if self._stop_pipes and self._stop_pipes[0] in ready:
                return "cut"
            if (began := meter.elapsed()) >= due or self._just_reaped:
                self._cage.retry_niceness()
                self._sample_usage()
                if stop := meter.passed_limit() or meter.overdue():
                    return stop
                rest = (meter.elapsed() - began) * _PAUSE_PER_SAMPLE_COST
                due = meter.elapsed() + min(max(_SAMPLE_SECONDS, rest), _LONGEST_PAUSE_SECONDS)

    def _read_note(self, notes: _socket.socket) -> None:
        """Notes come from the run's first process, which hangs up before its program starts."""
        (kind, content), descriptors = channel.receive(notes)
        if kind == "error":
            raise OSError(content)
        if kind == "compiled":
            self.compiled = content
        else:
            self._gate = Gate(descriptors[0], self._cage, self._leader, self._request.processes)
            self._events.register(descriptors[0], select.POLLIN)

    def _serve(self, gate: Gate, events: int) -> bool:
        if events & select.POLLIN:
            gate.answer()
        elif events:
            self._events.unregister(gate.listener)
        return not gate.overrun

    def _reap(self, flags: int) -> None:
        self._just_reaped = 0
        while True:
            try:
                pid, status, usage = os.wait4(-1, flags | _ALL_CHILDREN)
            except ChildProcessError:
                self._childless = True
                return
            if not pid:
                return
            self._just_reaped += 1
            if pid == self._leader:
                self._status = status
            self._meter.add_reaped(usage, self._inherited_kib(usage.ru_maxrss))

    def _inherited_kib(self, peak: int) -> int:
        if self._request.warm:
            return 0
        if peak > Watch._footprint_kib:
            own = procfs.field("/proc/self/status", b"VmHWM") or 0
            Watch._footprint_kib = own + _FOOTPRINT_MARGIN_KIB
        return Watch._footprint_kib
