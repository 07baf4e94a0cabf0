"""Lets a borderline case be timed while no other case runs, across all of a user's graders."""

import contextlib
import os
import sys
from collections.abc import Iterator

from grader import cache


@contextlib.contextmanager
def hold_cores(*, alone: bool = False) -> Iterator[None]:
    held: list[int] = []
    try:
        # With a full or read-only cache there is no lock, and a time is only less exact.
        with contextlib.suppress(OSError):
            _acquire(held, alone)
        yield
    finally:
        for descriptor in held:
            os.close(descriptor)


def _acquire(held: list[int], alone: bool) -> None:
    if sys.platform == "win32":
        return
    import fcntl

    folder = cache.root()
    # Whoever waits to be alone holds the queue, so that others cannot keep slipping in.
    for name, mode in (
        ("queue", fcntl.LOCK_EX),
        ("cores", fcntl.LOCK_EX if alone else fcntl.LOCK_SH),
    ):
        held.append(os.open(f"{folder}/{name}.lock", os.O_RDWR | os.O_CREAT, 0o600))
        fcntl.flock(held[-1], mode)
    os.close(held.pop(0))
