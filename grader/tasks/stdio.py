"""A whole program, which reads stdin and prints its answer."""

from collections.abc import Callable
from dataclasses import dataclass

from grader.result import Style
from grader.syntax import Outline
from grader.tasks.task import Execution, Likelihood, Task
from grader.values.signature import Signature


@dataclass(frozen=True)
class StdioTask(Task):
    style = Style.PROGRAM

    signature: Signature | None = None  # which says how stdin is laid out
    needs_main: bool = False  # False in a language whose scripts run from the top

    def likelihood(self, outline: Outline) -> Likelihood:
        if not outline.readable:
            return Likelihood.VERY_LIKELY
        acts = bool(outline["main" if self.needs_main else "prints"])
        if outline["used_stdin"] and (acts or not self.needs_main):
            # A prompt is meant for a person, so this is more often a way to try a function.
            return Likelihood.POSSIBLE if outline["prompt"] else Likelihood.VERY_LIKELY
        if not acts:
            return Likelihood.DEFAULT
        return Likelihood.UNLIKELY if outline["stdin"] else Likelihood.PRINTS

    def run(self, stdin: bytes, execute: Callable[[bytes], Execution]) -> Execution:
        return execute(stdin)

    def instructions(self) -> list[str]:
        return []
