"""Which levels of isolation this machine gives, found by trying them."""

import contextlib
import sys
from dataclasses import dataclass

from grader.errors import InputError, JudgeError
from grader.sandbox import spare, view
from grader.sandbox.filters import NoLibseccompError
from grader.sandbox.jail import Jail
from grader.sandbox.types import Command, Isolation, Limits

_REMEDIES = {
    Isolation.NAMESPACES: (
        "allow user namespaces: on Ubuntu, `sudo sysctl "
        "kernel.apparmor_restrict_unprivileged_userns=0`; elsewhere, `sudo sysctl "
        "user.max_user_namespaces=15000`; in Docker, `--security-opt seccomp=unconfined "
        "--security-opt apparmor=unconfined --security-opt systempaths=unconfined`"
    ),
    Isolation.LANDLOCK: "use Linux 5.13 or later, with `landlock` in the kernel's `lsm=` list",
    Isolation.SECCOMP: "run the grader as root, inside a container",
}
_NEEDS_LINUX = "grade on Linux, in WSL 2 or in a Linux container"
_NEEDS_LIBSECCOMP = "install libseccomp (`apt install libseccomp2` or `dnf install libseccomp`)"

_working: set[Isolation] = {Isolation.NONE}
_strongest: list[Isolation] = []


@dataclass(frozen=True)
class LevelProbe:
    level: Isolation
    works: bool
    reason: str = ""  # why it does not work
    remedy: str = ""  # the step that would make it work


def probe_levels() -> list[LevelProbe]:
    """Try every level, strongest first."""
    return [_probe(level, keep=False) for level in Isolation]


def start_early() -> None:
    """Let the likeliest level's supervisor start while the caller does other work."""
    # `choose_isolation` meets the same failure again, and reports it.
    with contextlib.suppress(InputError, JudgeError, OSError):
        if sys.platform == "linux":
            seen = view.plan(())
            spare.keep(Isolation.NAMESPACES, seen, spare.start(Isolation.NAMESPACES, seen))


def choose_isolation(requested: Isolation | None = None) -> Isolation:
    """The requested level or, without one, the strongest that works."""
    if requested is None and _strongest:
        return _strongest[0]
    for level in Isolation if requested is None else [Isolation(requested)]:
        probe = LevelProbe(level, True) if level in _working else _probe(level, keep=True)
        if probe.works:
            _working.add(level)
            if requested is None:
                _strongest.append(level)
            return level
        # A missing library is a broken install, not a reason to go without the sandbox.
        if probe.remedy == _NEEDS_LIBSECCOMP:
            break
    raise InputError(f"isolation '{level}' is not available: {probe.reason}; {probe.remedy}")


def _probe(level: Isolation, *, keep: bool) -> LevelProbe:
    if level is Isolation.NONE:
        return LevelProbe(level, True)
    if sys.platform != "linux":
        return LevelProbe(level, False, "it needs Linux", _NEEDS_LINUX)
    try:
        with Jail(level) as jail:
            run = jail.run(Command(("/bin/sh", "-c", ":")), Limits())
            if run.exit_code:
                raise JudgeError(f"a trial program ended with status {run.exit_code}")
            if keep:
                jail._bequeath()
    except NoLibseccompError as error:
        return LevelProbe(level, False, str(error), _NEEDS_LIBSECCOMP)
    except JudgeError as error:
        return LevelProbe(level, False, str(error), _REMEDIES[level])
    return LevelProbe(level, True)
