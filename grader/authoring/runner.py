"""Running a problem's programs on all cores."""

import contextlib
import threading
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property
from typing import Self, TypeVar

from grader.judge import BuiltCase, Settings, Toolbox, build_cases
from grader.judge.cores import usable_cores
from grader.judge.preparing import missing_toolchain
from grader.locale import msg
from grader.problem import Case, Problem
from grader.source import Source

T = TypeVar("T")
R = TypeVar("R")


class Runner:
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
    def cases(self) -> dict[str, BuiltCase]:
        return {case.name: case for cases in self.groups.values() for case in cases}

    @cached_property
    def groups(self) -> dict[str, tuple[BuiltCase, ...]]:
        return {group.name: build_cases(self.toolbox, group) for group in self.problem.groups}

    @cached_property
    def graded(self) -> list[BuiltCase]:
        """The cases on which a failure costs points."""
        groups, counted = self.problem.groups, set()
        for group in reversed(groups):
            if group.points or group.name in counted:
                counted |= {group.name, *group.requires}
        return [case for name, cases in self.groups.items() if name in counted for case in cases]

    @property
    def from_generator(self) -> list[Case]:
        """The cases that are written as `generate`."""
        return [case for case in self.problem.cases if case.stdin is None and case.auto is None]

    @property
    def can_validate(self) -> bool:
        validators = self.problem.validators
        can_run = not any(self.cannot_run(tool.main) for tool in validators)
        return can_run and bool(validators or self.problem.has_constraints)

    def map(self, work: Callable[[T], R], items: Iterable[T]) -> list[R]:
        return list(self._pool.map(work, items))

    def cannot_run(self, source: Source) -> str | None:
        why = missing_toolchain(source, self.settings)
        return why and msg("{file} was not run: {why}", file=source.name, why=why)
