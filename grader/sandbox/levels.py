"""Which levels of isolation this machine gives, found by trying them."""

import contextlib
import sys
from dataclasses import dataclass

from grader.errors import InputError, JudgeError
from grader.locale import msg
from grader.sandbox import spare, view
from grader.sandbox.filters import NoLibseccompError
from grader.sandbox.jail import Jail
from grader.sandbox.types import Command, Isolation, Limits

_REMEDIES = {
    Isolation.NAMESPACES: msg(
        "allow user namespaces: on Ubuntu, `sudo sysctl "
        "kernel.apparmor_restrict_unprivileged_userns=0`; elsewhere, `sudo sysctl "
        "user.max_user_namespaces=15000`; in Docker, `--security-opt seccomp=unconfined "
        "--security-opt apparmor=unconfined --security-opt systempaths=unconfined`"
    ),
    Isolation.LANDLOCK: msg("use Linux 5.13 or later, with `landlock` in the kernel's `lsm=` list"),
    Isolation.SECCOMP: msg("run the grader as root, inside a container"),
}
_NEEDS_LINUX = (
    msg("grade other people's code in WSL 2 (`wsl --install`) or on a Linux server")
    if sys.platform == "win32"
    else msg("grade other people's code on a Linux server or in a Linux container")
)
_NEEDS_LIBSECCOMP = msg(
    "install libseccomp (`apt install libseccomp2` or `dnf install libseccomp`)"
)

_working: set[Isolation] = {Isolation.NONE}
_strongest: list[Isolation] = []


@dataclass(frozen=True)
class LevelCheck:
    level: Isolation
    works: bool
    reason: str = ""  # why it does not work
    remedy: str = ""  # the step that would make it work


def check_levels() -> list[LevelCheck]:
    """Try every level, strongest first."""
    return [_check(level, keep=False) for level in Isolation]


def start_early(level: Isolation = Isolation.NAMESPACES) -> None:
    """Let the next jail's supervisor start while the caller does other work."""
    # `choose_isolation` meets the same failure again, and reports it.
    with contextlib.suppress(InputError, JudgeError, OSError):
        # A jail of another level has a folder on disk, which a killed caller could leave behind.
        if sys.platform == "linux" and level is Isolation.NAMESPACES and not spare.is_kept():
            seen = view.plan(())
            spare.keep(level, seen, spare.start(level, seen))


def choose_isolation(requested: Isolation | None = None) -> Isolation:
    """The requested level or, without one, the strongest that works."""
    if requested is None and _strongest:
        return _strongest[0]
    for level in Isolation if requested is None else [Isolation(requested)]:
        check = LevelCheck(level, True) if level in _working else _check(level, keep=True)
        if check.works:
            _working.add(level)
            if requested is None:
                _strongest.append(level)
            return level
        # A missing library is a broken install, not a reason to go without the sandbox.
        if check.remedy == _NEEDS_LIBSECCOMP:
            break
    raise InputError(
        msg(
            "isolation '{level}' is not available: {reason}; {remedy}",
            level=level,
            reason=check.reason,
            remedy=check.remedy,
        )
    )


def _check(level: Isolation, *, keep: bool) -> LevelCheck:
    if level is Isolation.NONE:
        return LevelCheck(level, True)
    if sys.platform != "linux":
        return LevelCheck(level, False, msg("it needs Linux"), _NEEDS_LINUX)
    try:
        with Jail(level) as jail:
            run = jail.run(Command(("/bin/sh", "-c", ":")), Limits())
            if run.exit_code:
                raise JudgeError(msg("a test program ended with status {code}", code=run.exit_code))
            if keep:
                jail.release_supervisor()
    except NoLibseccompError as error:
        return LevelCheck(level, False, str(error), _NEEDS_LIBSECCOMP)
    except JudgeError as error:
        return LevelCheck(level, False, str(error), _REMEDIES[level])
    return LevelCheck(level, True)
