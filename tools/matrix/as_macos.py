"""`python -m tools.matrix.as_macos -m MODULE ARGUMENTS` runs it on the grader's path for macOS.

It hides what only Linux has, and imitates where XNU's bsd/kern/kern_resource.c differs.
"""

import ctypes  # noqa: F401  # these must see the real system as they are imported
import os
import resource
import runpy
import subprocess  # noqa: F401
import sys
import sysconfig
import types

import psutil

_ONLY_LINUX = {
    os: "memfd_create pidfd_open sched_getaffinity sched_setaffinity pipe2 splice O_PATH O_TMPFILE",
    resource: "prlimit RUSAGE_THREAD",
}
_HARD_STACK_LIMIT = 65520 << 10


def pretend() -> None:
    sysconfig.get_config_vars()
    sys.platform = "darwin"
    for module, names in _ONLY_LINUX.items():
        for name in names.split():
            vars(module).pop(name, None)
    exists, wait4, get, set_ = os.path.exists, os.wait4, resource.getrlimit, resource.setrlimit

    def wait_in_bytes(pid: int, options: int) -> tuple[int, int, object]:
        pid, status, usage = wait4(pid, options)
        times = {"ru_utime": usage.ru_utime, "ru_stime": usage.ru_stime}
        return pid, status, types.SimpleNamespace(**times, ru_maxrss=usage.ru_maxrss << 10)

    def set_limit(kind: int, limits: tuple[int, int]) -> None:
        if kind == resource.RLIMIT_STACK:  # Python there is linked with a stack size of its own
            raise ValueError("current limit exceeds maximum limit")
        set_(kind, limits)

    def deny(process: psutil.Process) -> None:
        raise psutil.AccessDenied(process.pid)

    os.path.exists = lambda path: not str(path).startswith("/proc") and exists(path)
    os.wait4, resource.setrlimit, psutil.Process.memory_full_info = wait_in_bytes, set_limit, deny
    resource.getrlimit = lambda kind: (
        (8 << 20, _HARD_STACK_LIMIT) if kind == resource.RLIMIT_STACK else get(kind)
    )


if __name__ == "__main__":
    pretend()
    from grader.sandbox import portable

    in_supervisor = "import tools.matrix.as_macos as it; it.pretend()\nfrom grader"
    portable._BOOT = portable._BOOT.replace("from grader", in_supervisor)
    del sys.argv[:2]
    runpy.run_module(sys.argv[0], run_name="__main__", alter_sys=True)
