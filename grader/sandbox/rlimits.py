"""The kernel's own limits on a run. All but the stack are backstops behind the supervisor."""

import os
import resource
import struct
from pathlib import Path

from grader.errors import JudgeError
from grader.locale import msg
from grader.sandbox.inside import procfs
from grader.sandbox.inside.request import Request
from grader.sandbox.types import Isolation, Stop

_DESCRIPTORS = 512
_SPARE_DATA_BYTES = 256 << 20
_PER_NAMESPACE_COUNTS = (5, 14)  # the first kernel to count a user's processes by namespace
_ELF64, _LOADED_SEGMENT = b"\x7fELF\x02", 1


def attainable(kind: int, value: int) -> int:
    hard = resource.getrlimit(kind)[1]
    return value if hard == resource.RLIM_INFINITY else min(value, hard)


def _machine_bytes() -> int:
    return os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")


def for_request(request: Request, level: Isolation, *, own_user: bool) -> list[tuple[int, int]]:
    # Each thread maps a whole stack, and the kernel refuses a mapping larger than the machine.
    stack = min(request.stack_bytes, _machine_bytes() // 2) >> 16 << 16
    data = 2 * request.memory_kib * 1024 + request.reserved_bytes + request.processes * stack
    wanted = {
        resource.RLIMIT_STACK: stack,
        resource.RLIMIT_DATA: data + _SPARE_DATA_BYTES,
        resource.RLIMIT_FSIZE: max(request.output_bytes, request.scratch_bytes) + 1,
        resource.RLIMIT_NOFILE: _DESCRIPTORS,
        resource.RLIMIT_CORE: 0,
    }
    if level is not Isolation.LANDLOCK:
        # One task too many is let through, so that the supervisor sees the limit passed.
        wanted[resource.RLIMIT_NPROC] = request.processes + 1 + _other_tasks(level, own_user)
    return [(kind, attainable(kind, value)) for kind, value in wanted.items()]


def _other_tasks(level: Isolation, own_user: bool) -> int:
    """How many tasks that are not the run's count against its limit."""
    if own_user:
        return 1 if level is Isolation.NAMESPACES else 0
    major, minor, *_ = os.uname().release.replace("-", ".").split(".")
    if (int(major), int(minor)) >= _PER_NAMESPACE_COUNTS:
        return 2
    on_the_machine = int(procfs.read("/proc/loadavg").split()[3].partition(b"/")[2])
    return on_the_machine + 256


def explain_crash(request: Request, program: Path, memory_kib: int) -> tuple[Stop | None, int]:
    """Tell whether a segmentation fault came from a limit; gives the memory to report too."""
    limits = dict(request.rlimits)
    image = _image_bytes(program)
    if image > min(limits[resource.RLIMIT_DATA], _machine_bytes()):
        return Stop.MEMORY, image >> 10
    stack_kib = limits[resource.RLIMIT_STACK] >> 10
    if stack_kib < request.memory_kib and memory_kib > 0.9 * stack_kib:
        raise JudgeError(
            msg(
                "this machine holds a program's stack to {mib} MiB, which is below the "
                "memory limit; raise the hard limit that `ulimit -Hs` shows",
                mib=stack_kib >> 10,
            )
        )
    return None, memory_kib


def _image_bytes(program: Path) -> int:
    """The memory that a program's code and static arrays take before it can start."""
    try:
        with program.open("rb") as file:
            head = file.read(4096)
        if not head.startswith(_ELF64):
            return 0
        table, width, count = struct.unpack_from("=32xQ14xHH", head)
        segments = [struct.unpack_from("=I36xQ", head, table + i * width) for i in range(count)]
    except (OSError, struct.error):
        return 0
    return sum(size for kind, size in segments if kind == _LOADED_SEGMENT)
