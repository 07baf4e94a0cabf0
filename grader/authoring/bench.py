"""Running a problem's programs on all cores."""

import contextlib
import threading
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property
from typing import Self, TypeVar

from grader.judge import Settings, Toolbox, Trial
from grader.judge.cores import usable_cores
from grader.judge.preparing import all_trials, missing_toolchain
from grader.problem import Problem
from grader.source import Source

T = TypeVar("T")
R = TypeVar("R")


class Bench:
    """Threads are enough: the work is done in jails, and each thread has its own."""

    def __init__(self, problem: Problem, settings: Settings) -> None:
        self.problem = problem
        self.settings = settings
        self._toolboxes: dict[int, Toolbox] = {}
        self._pool = ThreadPoolExecutor(usable_cores())

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        with contextlib.ExitStack() as stack:
            self._pool.shutdown(cancel_futures=True)
            for toolbox in self._toolboxes.values():
                stack.push(toolbox)

    @property
    def toolbox(self) -> Toolbox:
        """The calling thread's."""
        return self._toolboxes.setdefault(
            threading.get_ident(), Toolbox(self.problem, self.settings)
        )

    @cached_property
    def trials(self) -> dict[str, Trial]:
        return all_trials(self.toolbox)

    @cached_property
    def graded(self) -> list[Trial]:
        """The cases on which a failure costs points."""
        groups, counted = self.problem.groups, set()
        for group in reversed(groups):
            if group.points or group.name in counted:
                counted |= {group.name, *group.requires}
        return [self.trials[c.name] for g in groups if g.name in counted for c in g.cases]

    @property
    def can_validate(self) -> bool:
        validators = self.problem.validators
        return bool(validators) and not any(self.cannot_run(tool.main) for tool in validators)

    def map(self, work: Callable[[T], R], items: Iterable[T]) -> list[R]:
        return list(self._pool.map(work, items))

    def cannot_run(self, source: Source) -> str | None:
        why = missing_toolchain(source, self.settings)
        return why and f"{source.name} was not run: {why}"
