"""Running the parser in a child process.

tree-sitter is C code, and a student writes its input. If it crashes, hangs or swells, that must
cost one submission, and not the batch or the web server that asked.
"""

import contextlib
import gc
import os
import pickle
import signal
import sys
from collections.abc import Callable
from typing import NoReturn, TypeVar

from grader.errors import JudgeError
from grader.files import MIB
from grader.locale import msg

T = TypeVar("T")

CPU_SECONDS = 3.0
_WALL_SECONDS = 120
_EXTRA_MEMORY = 512 * MIB


def call_in_child(work: Callable[[], T]) -> T | None:
    """What `work` returns, or None when it crashes or passes a limit."""
    if sys.platform == "win32":  # which has no fork, and no sandbox for the submission either
        return work()
    reader, writer = os.pipe()
    with open(reader, "rb") as answer:
        try:
            if (child := os.fork()) == 0:
                _answer(work, reader, writer)
        except OSError as error:
            raise JudgeError(msg("the source could not be parsed: {why}", why=error)) from None
        finally:
            os.close(writer)
        data = answer.read()
    status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    if -status in (signal.SIGKILL, signal.SIGTERM, signal.SIGALRM):  # not the text's doing
        why = signal.Signals(-status).name
        raise JudgeError(msg("the source could not be parsed: {why}", why=why))
    return None if status else pickle.loads(data)


def _answer(work: Callable[[], object], reader: int, writer: int) -> NoReturn:
    try:
        gc.disable()  # a finalizer could close a connection that the parent still uses
        os.close(reader)
        _set_limits()
        with open(writer, "wb") as out:
            pickle.dump(work(), out)
        os._exit(0)
    finally:
        os._exit(1)


def _set_limits() -> None:
    import resource

    for number in (signal.SIGPROF, signal.SIGALRM, signal.SIGTERM):
        signal.signal(number, signal.SIG_DFL)  # a handler in Python cannot interrupt C code
    signal.setitimer(signal.ITIMER_PROF, CPU_SECONDS)
    signal.alarm(_WALL_SECONDS)
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    # Only Linux has this file. A ValueError means that a lower limit is already in force.
    with contextlib.suppress(OSError, ValueError), open("/proc/self/statm", "rb") as sizes:
        limit = int(sizes.read().split()[0]) * resource.getpagesize() + _EXTRA_MEMORY
        resource.setrlimit(resource.RLIMIT_AS, (limit, limit))
