"""Starting runners. The one that proved its level is kept for the first jail that needs one."""

import atexit
import os
import sys
from collections.abc import Sequence
from pathlib import Path

from grader.errors import JudgeError
from grader.locale import msg
from grader.sandbox import view
from grader.sandbox.runner import Runner
from grader.sandbox.types import Isolation

_kept: list[tuple[Isolation, view.View, Runner]] = []


def start(level: Isolation, seen: view.View, trapped_signal: int = 0) -> Runner:
    if sys.platform != "linux":
        raise JudgeError(msg("it needs Linux"))
    from grader.sandbox.linux import LinuxRunner

    return LinuxRunner(level, seen, trapped_signal)


def keep(level: Isolation, seen: view.View, runner: Runner) -> None:
    discard()
    _kept.append((level, seen, runner))


def is_kept() -> bool:
    return bool(_kept)


def take_or_start(level: Isolation, toolchain: Sequence[Path]) -> Runner:
    if sys.platform == "win32" and level is Isolation.NONE:
        from grader.sandbox.windows import WindowsRunner

        return WindowsRunner()
    if level is Isolation.NONE:
        from grader.sandbox.portable import PortableRunner

        return PortableRunner()
    seen = view.plan(toolchain)
    try:
        kept_level, kept_view, runner = _kept.pop()
    except IndexError:
        return start(level, seen)
    if (kept_level, kept_view) == (level, seen):
        return runner
    runner.close()
    return start(level, seen)


@atexit.register
def discard() -> None:
    while _kept:
        _kept.pop()[2].close()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_kept.clear)
