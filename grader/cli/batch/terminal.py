"""What a batch prints, in the instructor's language."""

import contextlib
import sys
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass
from typing import TypeVar

from grader.locale import translate
from grader.text import printable

T = TypeVar("T")


@dataclass(frozen=True)
class Terminal:
    locale: str

    def print(self, lines: Iterable[str], *, stderr: bool = False) -> None:
        for line in lines:
            text = printable(translate(line, self.locale)).replace("\n", " ")
            print(text, file=sys.stderr if stderr else sys.stdout)

    def track(self, phase: str, items: Collection[T]) -> Iterator[T]:
        with self.progress(phase, len(items)) as advance:
            for item in items:
                yield item
                advance(1)

    @contextlib.contextmanager
    def progress(self, phase: str, total: int | None) -> Iterator[Callable[[int], None]]:
        if not sys.stderr.isatty():
            yield lambda _: None
            return
        from rich.console import Console
        from rich.progress import MofNCompleteColumn, Progress

        columns = [*Progress.get_default_columns(), *([MofNCompleteColumn()] if total else [])]
        with Progress(*columns, console=Console(stderr=True), transient=True) as progress:
            task = progress.add_task(translate(phase, self.locale), total=total)
            yield lambda done: progress.advance(task, done)
