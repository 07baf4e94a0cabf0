"""Lets a borderline case be timed while no other case runs, across all of a user's graders."""

import contextlib
import sys
from collections.abc import Iterator

from grader import cache


@contextlib.contextmanager
def hold_cores(*, alone: bool = False) -> Iterator[None]:
    if sys.platform == "win32":
        yield
        return
    import fcntl

    with contextlib.ExitStack() as held:
        # With a full or read-only cache there is no lock, and a time is only less exact.
        with contextlib.suppress(OSError), (cache.root() / "queue.lock").open("ab", 0) as queue:
            # Whoever waits to be alone holds the queue, so that others cannot keep slipping in.
            fcntl.flock(queue, fcntl.LOCK_EX)
            cores = held.enter_context((cache.root() / "cores.lock").open("ab", 0))
            fcntl.flock(cores, fcntl.LOCK_EX if alone else fcntl.LOCK_SH)
        yield
