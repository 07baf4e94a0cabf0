"""Answers to the calls that the `landlock` filter refers to the supervisor.

Such a run has the grader's own user id. So the kernel would count the user's other programs against
its process limit and, before Landlock ABI 6, let it signal them.
"""

import ctypes
import errno
import struct

from . import libc, procfs
from .cage import Cage

_RECEIVE, _SEND = 0xC0502100, 0xC0182101
_REQUEST = struct.Struct("=QIIiIQ6Q")
_CONTINUE = 1


class Gate:
    def __init__(self, listener: int, cage: Cage, leader: int, limit: int) -> None:
        self.listener = listener
        self.overrun = False
        self._cage, self._leader, self._limit = cage, leader, limit
        self._at_most = 1  # an upper bound on live tasks: we hear of forks, but not of exits
        calls = cage.setup.calls
        self._forks = {calls[name] for name in ("clone", "fork", "vfork")}

    def answer(self) -> None:
        request = ctypes.create_string_buffer(_REQUEST.size)
        try:
            libc.call("ioctl", self.listener, _RECEIVE, request)
            ticket, _, _, number, _, _, target, *_ = _REQUEST.unpack(request.raw)
            refusal = self._refuse_task() if number in self._forks else self._refuse_signal(target)
            reply = struct.pack("=QqiI", ticket, 0, -refusal, 0 if refusal else _CONTINUE)
            libc.call("ioctl", self.listener, _SEND, reply)
        except (FileNotFoundError, InterruptedError):
            return  # the caller was interrupted or has ended

    def _refuse_task(self) -> int:
        if self._at_most >= self._limit:
            alive = procfs.snapshot(self._cage.processes(self._leader))
            self._at_most = sum(process.threads for process in alive)
        if self._at_most >= self._limit:
            self.overrun = True
            return errno.EAGAIN
        self._at_most += 1
        return 0

    def _refuse_signal(self, register: int) -> int:
        target = ctypes.c_int(register).value
        if target <= 0:
            return 0 if target in (0, -self._leader) else errno.EPERM
        group = procfs.group_of(target)
        if group is None:
            return errno.ESRCH
        return 0 if group == self._leader else errno.EPERM
