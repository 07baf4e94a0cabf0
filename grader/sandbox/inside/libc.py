"""The Linux calls that the standard library lacks."""

import ctypes
import errno
import os
import struct

O_PATH = getattr(os, "O_PATH", 0o10000000)
_PIDFD_OPEN = 434  # on every architecture
_PR_SET_PDEATHSIG = 1
_PR_SET_DUMPABLE = 4
_PR_SET_KEEPCAPS = 8
_PR_SET_NO_NEW_PRIVS = 38
_CAPABILITY_HEADER = struct.pack("Ii", 0x20080522, 0)
_NO_CAPABILITIES = bytes(24)
_SECCOMP_SET_MODE_FILTER = 1
_SECCOMP_NEW_LISTENER = 8
_INSTRUCTION_BYTES = 8

_libc = ctypes.CDLL(None, use_errno=True)
_capset = _libc.capset


def call(name: str, *arguments: object) -> int:
    words = [ctypes.c_long(each) if isinstance(each, int) else each for each in arguments]
    result: int = getattr(_libc, name)(*words)
    if result == -1:
        raise _failure(name)
    return result


def call_if_known(name: str, *arguments: object) -> None:
    """For a call that only makes measuring more exact, and that gVisor may lack."""
    try:
        call(name, *arguments)
    except OSError as error:
        if error.errno not in (errno.EINVAL, errno.ENOSYS):
            raise


def syscall(name: str, number: int, *arguments: object) -> int:
    try:
        return call("syscall", number, *arguments)
    except OSError:
        raise _failure(name) from None


def _failure(name: str) -> OSError:
    code = ctypes.get_errno()
    return OSError(code, f"{name}: {os.strerror(code)}")


def pidfd_open(pid: int) -> int:
    if hasattr(os, "pidfd_open"):
        return os.pidfd_open(pid)
    return syscall("pidfd_open", _PIDFD_OPEN, pid, 0)


def mount(source: str, target: str | bytes, kind: str, flags: int, options: str = "") -> None:
    names = [os.fsencode(name) for name in (source, target, kind)]
    call("mount", *names, flags, options.encode() or None)


def switch_user(uid: int) -> None:
    """Take an unprivileged user's ids. The caller then chooses which capabilities stay."""
    call("prctl", _PR_SET_KEEPCAPS, 1, 0, 0, 0)
    os.setgroups([])
    os.setresgid(uid, uid, uid)
    os.setresuid(uid, uid, uid)
    # A change of user closes /proc/PID, through which memory is measured.
    call("prctl", _PR_SET_DUMPABLE, 1, 0, 0, 0)


def keep_capability(number: int) -> None:
    call("capset", _CAPABILITY_HEADER, struct.pack("6I", 1 << number, 1 << number, 0, 0, 0, 0))


def drop_capabilities() -> None:
    if _capset(_CAPABILITY_HEADER, _NO_CAPABILITIES):
        raise _failure("capset")


def die_with_parent() -> None:
    call("prctl", _PR_SET_PDEATHSIG, 9, 0, 0, 0)


def forbid_new_privileges() -> None:
    call("prctl", _PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0)


def load_filter(program: bytes, seccomp_call: int, *, listen: bool = False) -> int:
    """Install a seccomp filter; with `listen`, return the descriptor that receives its requests."""
    code = ctypes.create_string_buffer(program)
    header = struct.pack("HP", len(program) // _INSTRUCTION_BYTES, ctypes.addressof(code))
    flags = _SECCOMP_NEW_LISTENER if listen else 0
    return syscall("seccomp", seccomp_call, _SECCOMP_SET_MODE_FILTER, flags, header)
