"""The interface of a task, which knows nothing of any one language."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from enum import IntEnum
from typing import ClassVar

from grader.result import Style
from grader.sandbox import Run
from grader.syntax import Outline


@dataclass(frozen=True)
class Execution:
    """Its messages, but for `stderr`, may be shown for a hidden case: no program words them."""

    run: Run
    output: bytes  # stdout, or the function's result as a program would print it
    stderr: str = ""  # with a function's debug prints
    out_of_memory: bool = False  # an allocation was refused
    error: str | None = None
    bad_return: str | None = None
    if_wrong: str | None = None  # the likely cause, should the output not be accepted
    value: bytes | None = None  # a function's result in `values.notation`, where `output` is text


class Likelihood(IntEnum):
    """How much a source looks as if it was written for a task."""

    NONE = 0
    DEFAULT = 1  # assumed when there is no sign of anything else
    MISSPELLED = 2  # it cannot work, but judging it so explains why
    PRINTS = 3  # it runs and prints, with no sign of reading its input
    # From here on it is tried on the samples. An unlikely reading must pass them all.
    UNLIKELY = 4
    POSSIBLE = 5
    LIKELY = 6
    VERY_LIKELY = 7


class Task(ABC):
    style: ClassVar[Style]

    def may_be_in(self, text: str) -> bool:
        """False rules the task out without parsing the text."""
        return True

    @abstractmethod
    def likelihood(self, outline: Outline) -> Likelihood: ...

    @abstractmethod
    def run(self, stdin: bytes, execute: Callable[[bytes], Execution]) -> Execution:
        """Run one case. `execute` starts the built submission with the bytes that it is given."""

    @abstractmethod
    def instructions(self) -> list[str]:
        """Comments for the top of a starter file."""
