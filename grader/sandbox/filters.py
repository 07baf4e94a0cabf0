"""The system calls that a run may make. Any other fails as though the kernel lacked it."""

import errno
import os
from collections.abc import Iterable, Iterator
from typing import Any

from grader import cache
from grader.errors import JudgeError
from grader.locale import msg
from grader.sandbox.types import Isolation

_ALWAYS = """
    read readv pread64 preadv preadv2 write writev pwrite64 pwritev pwritev2 lseek _llseek
    close close_range dup dup2 dup3 pipe pipe2 sendfile sendfile64 splice tee copy_file_range
    creat stat stat64 lstat lstat64 fstat fstat64 newfstatat fstatat64 statx statfs statfs64 fstatfs
    fstatfs64 access faccessat faccessat2 readlink readlinkat getdents getdents64 getcwd chdir
    mkdir mkdirat rmdir unlink unlinkat rename renameat renameat2 link linkat symlink symlinkat
    fchdir mknod mknodat ftruncate ftruncate64 fsync fdatasync flock umask fadvise64 fadvise64_64
    brk mmap mmap2 munmap mremap mprotect madvise msync mincore membarrier cacheflush
    poll ppoll ppoll_time64 select _newselect pselect6 pselect6_time64 eventfd eventfd2 signalfd4
    epoll_create epoll_create1 epoll_ctl epoll_wait epoll_pwait epoll_pwait2
    sendto sendmsg recvfrom recvmsg shutdown getsockname getpeername getsockopt
    execve execveat exit exit_group wait4 waitid arch_prctl set_tls set_thread_area set_tid_address
    set_robust_list rseq futex futex_time64 futex_waitv restart_syscall riscv_flush_icache
    rt_sigaction rt_sigprocmask rt_sigreturn sigreturn rt_sigsuspend rt_sigpending rt_sigtimedwait
    sigaltstack pause alarm getitimer setitimer nanosleep clock_nanosleep clock_nanosleep_time64
    timer_create timer_settime timer_gettime timer_getoverrun timer_delete
    timerfd_create timerfd_settime timerfd_gettime
    time times gettimeofday clock_gettime clock_gettime64 clock_getres clock_getres_time64
    getpid getppid gettid getpgid getpgrp getsid getuid geteuid getgid getegid getresuid getresgid
    getuid32 geteuid32 getgid32 getegid32 getgroups setresuid setresgid capget
    getrlimit ugetrlimit getrusage getpriority getcpu getrandom uname sysinfo
    sched_yield sched_getaffinity sched_getparam sched_getscheduler sched_getattr
    sched_get_priority_max sched_get_priority_min
"""
# Harmless habits (raising the stack limit, say) that must neither fail nor take effect.
_IGNORED = "setrlimit setpriority sched_setaffinity sched_setscheduler sched_setparam"
_SIGNALS = "kill tkill tgkill rt_sigqueueinfo rt_tgsigqueueinfo"
# Landlock does not govern these, or not in every version.
_METADATA = """
    chmod fchmod fchmodat fchmodat2 chown fchown lchown fchownat truncate truncate64
    utime utimes futimesat utimensat
"""
_UNSUPPORTED = """
    fallocate getxattr lgetxattr fgetxattr listxattr llistxattr flistxattr
    setxattr lsetxattr fsetxattr removexattr lremovexattr fremovexattr
"""
# The supervisor shares the filter at `namespaces`; the first two need a capability that runs lack.
_IN_NAMESPACES = """
    mount umount2 capset pidfd_open pidfd_send_signal setsid setpgid open openat
    bind listen accept accept4 connect setsockopt
"""
# Duplication, flags and record locks; not F_SETOWN and F_SETLEASE, which signal other processes.
_FCNTL_COMMANDS = (0, 1, 2, 3, 4, 5, 6, 7, 12, 13, 14, 36, 37, 38, 1030, 1032)
_PRCTL_OPTIONS = (1, 2, 3, 15, 16)  # the parent's death signal, reading dumpable, the thread's name
_CLONE_FORBIDDEN = 0x7E020000 | 0x8000  # new namespaces, and CLONE_PARENT
_AF_UNIX, _SOCK_STREAM, _SOCK_SEQPACKET, _SOCKET_KIND = 1, 1, 5, 0xF
_NUMBERED = ("seccomp", "clone", "fork", "vfork")


class NoLibseccompError(JudgeError):
    pass


def compiled(level: Isolation) -> tuple[bytes, dict[str, int]]:
    """The level's filter, and the numbers of the calls that the supervisor has to know."""
    with open(__file__, "rb") as source:
        key = cache.digest(level.value, os.uname().machine, source.read())
    return cache.remember("seccomp", key, lambda: _compile(level))


def signal_trap(number: int) -> bytes:
    """A second filter, which ends a process with SIGSYS when it tries to send this signal."""
    seccomp = _library()
    second, third = (seccomp.Arg(index, seccomp.EQ, number) for index in (1, 2))
    # The supervisor, which shares the filter at `namespaces`, ends a run with kill(-1).
    one_target = seccomp.Arg(0, seccomp.LT, 0xFFFFFFFF)
    end = _ending_action()
    rules = [
        (end, "kill", one_target, second),
        (end, "tkill rt_sigqueueinfo pidfd_send_signal", second),
        (end, "tgkill rt_tgsigqueueinfo", third),
    ]
    return _assemble(seccomp.ALLOW, rules)


def _library() -> Any:
    try:
        import pyseccomp
    except (ImportError, RuntimeError, OSError) as error:
        raise NoLibseccompError(msg("libseccomp cannot be loaded ({why})", why=error)) from None
    return pyseccomp


def _ending_action() -> Any:
    """gVisor lacks KILL_PROCESS. TRAP also refuses the call and sends SIGSYS, but can be caught."""
    seccomp = _library()
    try:
        seccomp.SyscallFilter(seccomp.ALLOW).set_attr(
            seccomp.Attr.ACT_BADARCH, seccomp.KILL_PROCESS
        )
    except OSError:
        return seccomp.TRAP
    return seccomp.KILL_PROCESS


def _compile(level: Isolation) -> tuple[bytes, dict[str, int]]:
    seccomp = _library()
    program = _assemble(seccomp.ERRNO(errno.ENOSYS), _rules(seccomp, level))
    return program, {name: _call_number(name) for name in _NUMBERED}


def _call_number(name: str) -> int:
    """Negative where this architecture has no such call."""
    seccomp = _library()
    try:
        return int(seccomp.resolve_syscall(seccomp.Arch.NATIVE, name))
    except OSError:
        return -1


def _assemble(default: int, rules: Iterable[tuple[Any, ...]]) -> bytes:
    from grader.sandbox.calls import memory_file

    seccomp = _library()
    program = seccomp.SyscallFilter(default)
    program.set_attr(seccomp.Attr.ACT_BADARCH, _ending_action())
    for action, names, *conditions in rules:
        for call in map(_call_number, names.split()):
            if call >= 0:
                program.add_rule(action, call, *conditions)
    with open(memory_file("filter"), "w+b") as file:
        program.export_bpf(file)
        file.seek(0)
        return file.read()


def _rules(seccomp: Any, level: Isolation) -> Iterator[tuple[Any, ...]]:
    """Each is an action, the calls that it applies to, and conditions on their arguments."""
    import termios

    allow, fail = seccomp.ALLOW, seccomp.ERRNO

    def equal(index: int, value: int) -> Any:
        return seccomp.Arg(index, seccomp.EQ, value)

    def masked(index: int, mask: int, value: int) -> Any:
        return seccomp.Arg(index, seccomp.MASKED_EQ, mask, value)

    yield allow, _ALWAYS
    yield fail(0), _IGNORED
    yield fail(errno.EOPNOTSUPP), _UNSUPPORTED
    yield allow, "prlimit64", equal(2, 0)
    yield fail(0), "prlimit64", seccomp.Arg(2, seccomp.NE, 0)
    yield from ((allow, "fcntl fcntl64", equal(1, command)) for command in _FCNTL_COMMANDS)
    yield from ((allow, "prctl", equal(0, option)) for option in _PRCTL_OPTIONS)
    for name in ("TCGETS", "TIOCGWINSZ", "FIONREAD", "FIONBIO", "FIOCLEX", "FIONCLEX"):
        yield allow, "ioctl", equal(1, getattr(termios, name))
    # A datagram socket could send to any address, even as one of a pair.
    for kind in (_SOCK_STREAM, _SOCK_SEQPACKET):
        yield allow, "socketpair", equal(0, _AF_UNIX), masked(1, _SOCKET_KIND, kind)
    supervised = seccomp.NOTIFY if level is Isolation.LANDLOCK else allow
    yield supervised, f"fork vfork {_SIGNALS}"
    yield supervised, "clone", masked(0, _CLONE_FORBIDDEN, 0)
    if level is Isolation.NAMESPACES:
        yield allow, _IN_NAMESPACES + _METADATA
        yield allow, "socket", equal(0, _AF_UNIX)
        yield fail(errno.EACCES), "socket", seccomp.Arg(0, seccomp.NE, _AF_UNIX)
        return
    yield fail(0), "setsid setpgid"
    yield fail(errno.EACCES), "socket"
    yield fail(errno.EPERM), _METADATA
    # Before ABI 3, Landlock lets O_TRUNC through unless the file is opened for writing.
    for name, flags in (("open", 1), ("openat", 2)):
        yield allow, name, masked(flags, os.O_TRUNC, 0)
        for mode in (os.O_WRONLY, os.O_RDWR):
            yield allow, name, masked(flags, os.O_ACCMODE, mode)
