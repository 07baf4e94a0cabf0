"""Starting a runtime with options that make it start sooner, and without them when in doubt."""

import sys
from collections.abc import Callable
from dataclasses import dataclass

from grader.sandbox import Command, Limits, Run

Start = Callable[[Command, Limits], Run]


@dataclass(frozen=True)
class QuickStart:
    command: Command
    limits: Limits  # below the case's own, where the options would slow a long run
    most_input_bytes: int = sys.maxsize

    def suits(self, run: Run) -> bool:
        """Whether a run, however it was started, ended well and within these limits."""
        limits = self.limits
        is_short = run.cpu_ms <= limits.cpu_seconds * 1000
        is_small = run.memory_kib <= limits.memory_mib * 1024
        return not (run.stop or run.exit_code) and is_short and is_small


class Starter:
    """A quick run that fails is run again in the usual way, so the options never cause a failure.

    Runs in a row tend to be alike. So after one that fails or is long, the next is a usual one.
    """

    def __init__(self) -> None:
        self._last_suited = True
        self._patience = 3  # for quick runs that fail where the usual one then suits

    def run(
        self, start: Start, command: Command, limits: Limits, quick: QuickStart, size: int
    ) -> Run:
        tries = self._last_suited and self._patience > 0 and size <= quick.most_input_bytes
        if tries:
            run = start(quick.command, quick.limits)
            if quick.suits(run) or (run.stop and quick.limits == limits):
                return run
        run = start(command, limits)
        self._last_suited = quick.suits(run)
        self._patience -= tries and self._last_suited
        return run
