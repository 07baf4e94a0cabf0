"""Listing edits in one jail, and trying them in another.

A version may hold pieces of the reference, which the student's code could read there. So nothing
that such a run writes is ever shown: it is compared with the expected answer, outside the jail.
"""

import contextlib
import functools
import json
import marshal
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from importlib.machinery import SourceFileLoader
from pathlib import Path
from typing import Any, NamedTuple

from grader.errors import JudgeError
from grader.feedback.faults.python.jailed.listing import Edit, Splice
from grader.feedback.faults.suspect import Suspect
from grader.judge import BuiltCase
from grader.judge.cores import hold_cores
from grader.languages import Execution
from grader.languages.builder import Builder
from grader.languages.python.surroundings import bytecode, main_name
from grader.locale import msg
from grader.result import Style
from grader.sandbox import BOX, Command, Jail, Limits, Run, Stop
from grader.tasks import FunctionTask, StdioTask

_LIMITS = Limits(cpu_seconds=6, memory_mib=512, output_mib=64)
_JAILED = "grader.feedback.faults.python.jailed"
_PRELOADED = "bisect collections contextlib enum functools json re signal typing"
_MAIN = """\
import os, sys
sys.path.append(box := os.path.dirname(__file__))
from {package}.{module} import main
main({args})
"""
_NO_RUN = Run(None, 0, 0, 0, 0, b"", b"")
_REFERENCES = 2


class Trial(NamedTuple):
    """One version on one input."""

    ending: str  # "endless", the name of an exception, or empty
    answer: str
    steps: int
    seen: Any  # what `runner.Watcher` reports, where that was asked for


NOT_RUN = Trial("endless", "", 0, None)


class Runner:
    def __init__(self, suspect: Suspect, builder: Builder, setup: Sequence[str]) -> None:
        self.suspect, self._jail = suspect, builder.jail
        self._task = suspect.reading.driver.task
        self._start = main_name(suspect.code), list(setup), self._task.style is Style.FUNCTION
        self._encoded: dict[bytes, bytes] = {}
        self.is_broken = False

    def run(
        self,
        versions: Sequence[Sequence[Splice]],
        inputs: Sequence[tuple[BuiltCase, int]],
        *,
        watch: bool = False,
        patience: int = 2,
        wrong: Sequence[Trial] = (),
    ) -> list[list[Trial]]:
        """Each input comes with its steps.

        A version is given up after `patience` endless runs, or if on the first inputs it only
        repeats the failures in `wrong`.
        """
        given = [(self._encode(case), steps) for case, steps in inputs]
        failures = [(trial.ending, trial.answer) for trial in wrong]
        found: list[list[Trial]] = []
        if versions and not self.is_broken:
            request = marshal.dumps((self._start, given, list(versions), watch, patience, failures))
            run = _run(self._jail, request)
            with contextlib.suppress(ValueError, TypeError):  # the student's code may write there
                for line in run.stdout.split(b"\n")[:-1]:
                    found.append([Trial(*each) for each in json.loads(line)])
            self.is_broken = len(found) != len(versions)
        found = (found + [[]] * len(versions))[: len(versions)]
        return [(trials + [NOT_RUN] * len(inputs))[: len(inputs)] for trials in found]

    def output(self, case: BuiltCase, answer: str) -> Execution:
        """As if the submission had given this answer in a run of its own."""
        data = answer.encode(errors="replace")
        return self._task.run(case.stdin, lambda _: Execution(replace(_NO_RUN, stdout=data), data))

    def _encode(self, case: BuiltCase) -> bytes:
        def note(data: bytes) -> Execution:
            self._encoded[case.stdin] = data
            return Execution(_NO_RUN, b"")

        if case.stdin not in self._encoded:
            self._task.run(case.stdin, note)
        return self._encoded[case.stdin]


@contextlib.contextmanager
def open_runner(suspect: Suspect) -> Iterator[Runner | None]:
    """In a jail apart from the one whose output the student sees. None for other kinds of task."""
    reading, isolation = suspect.reading, suspect.toolbox.settings.isolation
    task = reading.driver.task
    if type(task) not in (FunctionTask, StdioTask) or suspect.toolbox.problem.interactor:
        yield None
        return
    prepared = reading.driver.prepare(reading.code, isolation)
    with Builder(reading.code.language, isolation, [prepared] if prepared else []) as builder:
        with hold_cores():
            launch = reading.driver.build(builder, reading.code, reading.entry, prepared)
        builder.jail.add_files(_files("runner", "box"))
        yield Runner(suspect, builder, launch.args[:3] if len(launch.args) >= 3 else ())


def list_edits(
    suspect: Suspect, data: bytes, types: Mapping[str, list[str]], lines: set[int]
) -> tuple[list[Edit], list[list[Splice]]]:
    """See `editor.list_edits`. None of the student's code runs in this jail."""
    problem, dialect = suspect.toolbox.problem, suspect.code.dialect
    references = [r for r in problem.references if r.name.lower().endswith(".py")][:_REFERENCES]
    texts = [dialect.text(reference).encode() + b"\n" for reference in references]
    with Jail(suspect.toolbox.settings.isolation) as jail:
        jail.add_files(_files("editor", "", "borrowing", "calls", "expressions", "statements"))
        run = _run(jail, marshal.dumps((data, texts, dict(types), lines)))
    if run.stop or run.exit_code:  # such as code that is nested too deeply
        return [], []
    edits, gaps = marshal.loads(run.stdout)
    return [Edit(*edit) for edit in edits], gaps


def _run(jail: Jail, request: bytes) -> Run:
    command = Command(
        (f"{BOX}/grader_edits.py",), python=True, imports=frozenset(_PRELOADED.split())
    )
    with hold_cores():
        run = jail.run(command, _LIMITS, request)
    if run.stop is Stop.STARVED:
        raise JudgeError(msg("the machine is too busy to time a program; try with fewer jobs"))
    return run


@functools.cache
def _files(main: str, args: str, *more: str) -> dict[str, bytes]:
    """Modules of ours as bytecode, in packages that are otherwise empty."""
    names = [f"{_JAILED}.{name}" for name in (main, "listing", *more)]
    homes = {name: name for name in (*names, "grader.feedback.faults.hints")}
    files = {"grader_edits.py": _MAIN.format(package=_JAILED, module=main, args=args).encode()}
    for home, name in (homes | {"grader.locale": "grader.locale.message"}).items():
        path = Path(__file__).parents[4].joinpath(*name.split(".")).with_suffix(".py")
        loader = SourceFileLoader(name, str(path))
        files[f"{home.replace('.', '/')}.pyc"] = bytecode(loader.get_code(name))
    return files
