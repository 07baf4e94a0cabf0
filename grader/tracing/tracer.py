"""The interface of a language's tracer, which runs a submission so that it writes a record."""

import pkgutil
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, Protocol

from grader.judge import Session
from grader.languages import Execution, Language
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
    # Each traced file's name as the student wrote it, and its text. The main one comes first.
    sources: Sequence[tuple[str, str]]

    def run(self, stdin: bytes, limits: Limits, caps: Caps, trial: Trial | None) -> Execution:
        """Its `run.files` has `record.FILE`. Only a tracer that writes `suspect` gets a trial."""


class Recording(NamedTuple):
    execution: Execution
    record: bytes
    tree: Tree


def has_tracer(language: Language) -> bool:
    return language.dialect in ("python", "c", "cpp", "java", "javascript")


def can_trace(problem: Problem, language: Language) -> bool:
    """Unit tests and an interactor's input are the instructor's, so such a run is not shown."""
    return not (problem.interactor or problem.suite) and has_tracer(language)


class Recorder:
    def __init__(self, session: Session) -> None:
        self.program, self._limits = session.program, session.limits
        is_python = self.program.language.dialect == "python"
        name = "python:PythonTracer" if is_python else "probed:ProbedTracer"
        self.tracer: Tracer = pkgutil.resolve_name(f"{__package__}.{name}")(session)

    def record(self, stdin: bytes, caps: Caps, trial: Trial | None = None) -> Recording:
        # The caps end a run. This limit is for one that is stuck where no tracer sees it.
        seconds = self._limits.cpu_seconds + caps.events / 250_000 + caps.lines / 2000
        limits = replace(
            self._limits, cpu_seconds=seconds, memory_mib=self._limits.memory_mib + 256
        )
        execution = self.tracer.run(stdin, limits, caps, trial)
        # Equal files share a result, whatever each student called theirs.
        is_project = self.program.reading.code.submission.is_project
        sources = [(name if is_project else "", text) for name, text in self.tracer.sources]
        data = record.with_sources(execution.run.files.get(record.FILE, b""), sources)
        return Recording(execution, data, record.read_tree(data, self.program.language.dialect))
