"""A lock, shared by all of a user's graders, that lets one run have the machine to itself."""

import contextlib
import os
from collections.abc import Iterator

from grader import cache


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@contextlib.contextmanager
def hold_cores(*, alone: bool = False) -> Iterator[None]:
    """With `alone`, waits until no other case runs, and keeps it so."""
    held: list[int] = []
    try:
        # On Windows or with a read-only cache there is no lock, and a time is only less exact.
        with contextlib.suppress(ImportError, OSError):
            _acquire(held, alone)
        yield
    finally:
        for descriptor in held:
            os.close(descriptor)


def _acquire(held: list[int], alone: bool) -> None:
    import fcntl

    folder = cache.root()
    # A run that waits to be alone holds the first lock, which keeps new runs from starting.
    for name, mode in (
        ("queue", fcntl.LOCK_EX),
        ("cores", fcntl.LOCK_EX if alone else fcntl.LOCK_SH),
    ):
        held.append(os.open(f"{folder}/{name}.lock", os.O_RDWR | os.O_CREAT, 0o600))
        fcntl.flock(held[-1], mode)
    os.close(held.pop(0))
