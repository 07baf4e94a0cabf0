"""The interface of a language's tracer, which runs a submission so that it writes a record."""

import contextlib
import importlib
import importlib.util
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, Protocol

from grader.judge.cores import hold_cores
from grader.languages import Execution, Language, Program
from grader.problem import Problem
from grader.sandbox import Limits
from grader.tracing import record
from grader.tracing.record import Tree


@dataclass(frozen=True)
class Caps:
    """They count events and not time, so a trace is the same on every machine."""

    calls: int  # that are recorded; later ones are only counted
    lines: int  # that are recorded
    events: int  # calls and lines, after which the tracer ends the run


SHORT = Caps(calls=200, lines=800, events=100_000)
LONG = Caps(calls=2000, lines=5000, events=2_000_000)


class Trial(NamedTuple):
    """Tests a suspicion: the tracer makes up for it while the program runs."""

    kind: str
    where: str | int  # a function or a line
    names: tuple[str, ...] = ()


class Tracer(Protocol):
    """The module `grader.tracing.DIALECT` has `open_tracer(program)`, which is a context manager
    that gives one of these. It may build the submission anew, from `program.reading`.
    """

    # Each traced file's name as the student wrote it, and its text. The main one comes first.
    sources: Sequence[tuple[str, str]]

    def run(self, stdin: bytes, limits: Limits, caps: Caps, trial: Trial | None) -> Execution:
        """Its `run.files` has `record.FILE`. Only a tracer that writes `suspect` gets a trial."""


class Recording(NamedTuple):
    execution: Execution
    record: bytes
    tree: Tree


def has_tracer(language: Language) -> bool:
    return importlib.util.find_spec(f"{__package__}.{language.dialect}") is not None


def can_trace(problem: Problem, language: Language) -> bool:
    """Unit tests and an interactor's input are the instructor's, so such a run is not shown."""
    return not (problem.interactor or problem.suite) and has_tracer(language)


class Recorder:
    def __init__(self, program: Program, tracer: Tracer, limits: Limits) -> None:
        self.program = program
        self.tracer = tracer
        self._limits = limits

    def record(self, stdin: bytes, caps: Caps, trial: Trial | None = None) -> Recording:
        # The caps end a run. This limit is for one that is stuck where no tracer sees it.
        seconds = self._limits.cpu_seconds + caps.events / 250_000 + caps.lines / 2000
        limits = replace(
            self._limits, cpu_seconds=seconds, memory_mib=self._limits.memory_mib + 256
        )
        with hold_cores():
            execution = self.tracer.run(stdin, limits, caps, trial)
        # Equal files share a result, whatever each student called theirs.
        is_project = self.program.reading.code.submission.is_project
        sources = [(name if is_project else "", text) for name, text in self.tracer.sources]
        data = record.with_sources(execution.run.files.get(record.FILE, b""), sources)
        return Recording(execution, data, record.read_tree(data, self.program.language.dialect))


@contextlib.contextmanager
def open_recorder(program: Program, limits: Limits) -> Iterator[Recorder]:
    module = importlib.import_module(f"{__package__}.{program.language.dialect}")
    with module.open_tracer(program) as tracer:
        yield Recorder(program, tracer, limits)
