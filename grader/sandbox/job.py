"""A Windows Job Object: it counts what a tree of processes uses, and ends all of them."""

import ctypes
import struct
import sys
import time
from typing import Any

assert sys.platform == "win32"

_kernel, _ntdll = ctypes.WinDLL("kernel32", use_last_error=True), ctypes.WinDLL("ntdll")
_Handle = ctypes.c_void_p
# Classes of information, each with the layout of its struct.
_ACCOUNTING = 1, "4q4I"
_PROCESS_IDS = 3, "II1024N"
_EXTENDED_LIMITS = 9, "qqINNINII6Q4N"
_MEMORY_COUNTERS = "II8N"
_LIMIT_PROCESSES, _LIMIT_MEMORY, _NO_CRASH_DIALOG, _KILL_ON_CLOSE = 0x8, 0x200, 0x400, 0x2000
_NO_ERROR_DIALOGS = 0x8003  # such as the one about a missing DLL; children inherit this
_TICKS_A_SECOND = 10_000_000
_ENDING_SECONDS = 10

_kernel.SetErrorMode(_NO_ERROR_DIALOGS)


class Job:
    """Windows closes it when the grader dies, which ends its processes."""

    def __init__(self, processes: int, committed_bytes: int) -> None:
        self._handle = _Handle(_call("CreateJobObjectW", None, None))
        flags = _LIMIT_PROCESSES | _LIMIT_MEMORY | _NO_CRASH_DIALOG | _KILL_ON_CLOSE
        memory = min(committed_bytes, sys.maxsize)
        kind, layout = _EXTENDED_LIMITS
        limits = struct.pack(layout, 0, 0, flags, 0, 0, processes, *[0] * 10, memory, 0, 0)
        _call("SetInformationJobObject", self._handle, kind, limits, len(limits))

    def adopt(self, process: int) -> None:
        """Take in a suspended process, which so has started no other, and let it run."""
        _call("AssignProcessToJobObject", self._handle, _Handle(process))
        if status := _ntdll.NtResumeProcess(_Handle(process)):
            raise ctypes.WinError(_ntdll.RtlNtStatusToDosError(status))

    def cpu_seconds(self) -> float:
        return sum(self._query(*_ACCOUNTING)[:2]) / _TICKS_A_SECOND

    def pids(self) -> tuple[int, ...]:
        _, count, *ids = self._query(*_PROCESS_IDS)
        return tuple(ids[:count])

    def end(self) -> None:
        """Waits, since a process that is ending still holds its files."""
        deadline = time.monotonic() + _ENDING_SECONDS
        while self.pids() and time.monotonic() < deadline:
            _call("TerminateJobObject", self._handle, 1)
            time.sleep(0.001)

    def close(self) -> None:
        _call("CloseHandle", self._handle)

    def _query(self, kind: int, layout: str) -> tuple[int, ...]:
        answer = ctypes.create_string_buffer(struct.calcsize(layout))
        _call("QueryInformationJobObject", self._handle, kind, answer, len(answer), None)
        return struct.unpack(layout, answer)


def peak_bytes(process: int) -> int:
    """Its largest working set, which Windows still knows after it has ended."""
    answer = ctypes.create_string_buffer(struct.calcsize(_MEMORY_COUNTERS))
    _kernel.K32GetProcessMemoryInfo(_Handle(process), answer, len(answer))
    return int(struct.unpack(_MEMORY_COUNTERS, answer)[2])


def ascii_path(path: str) -> str:
    """Its short name, where it needs and has one. MinGW cannot open a Chinese user's folder."""
    short = ctypes.create_unicode_buffer(1024)
    has_one = not path.isascii() and _kernel.GetShortPathNameW(path, short, len(short))
    return short.value if has_one and short.value.isascii() else path


def _call(name: str, *arguments: Any) -> int:
    if not (result := getattr(_kernel, name)(*arguments)):  # a handle fits in 32 bits
        raise ctypes.WinError(ctypes.get_last_error())
    return int(result)
