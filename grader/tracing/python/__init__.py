"""Traces Python with `sys.settrace`, in the jail of the build that was judged."""

import functools
import marshal
import re
from dataclasses import astuple
from importlib.machinery import SourceFileLoader
from pathlib import Path

from grader.judge import Session
from grader.judge.cores import hold_cores
from grader.languages import Execution
from grader.languages.builder import Launch
from grader.languages.python.surroundings import bytecode, main_name
from grader.sandbox import Limits
from grader.tracing import record
from grader.tracing.tracer import Caps, Trial

_PLAN = "grader_trace.plan"
_STARTER = b"""\
import os, sys
sys.path.append(os.path.dirname(__file__))
from grader_tracer.recorder import start
exec(*start(sys.path.pop()))
"""
_LOOP = re.compile(r"\s*(?:while\b|for\b(?:.+?\bin\s+(?:enumerate\()?([\w.]+)\)?\s*:)?)")


class PythonTracer:
    def __init__(self, session: Session) -> None:
        program = session.program
        code = program.reading.code
        submission = code.submission
        given = {file.name for file in (*submission.provided, submission.prelude) if file}
        helpers = (file for file in submission.helpers if file.name.endswith(".py"))
        files = {main_name(code): submission.main} | {file.name: file for file in helpers}
        is_given = submission.main in submission.provided
        own = {
            name: file
            for name, file in files.items()
            if (not is_given if file is submission.main else name not in given)
        }
        self.sources = [(file.name, code.dialect.text(file)) for file in own.values()]
        self._names = list(own)
        # The first line of each loop, with the variable that a `for` goes through.
        self._loops = {
            (file, number): loop[1] or ""
            for file, (_, text) in enumerate(self.sources)
            for number, line in enumerate(text.split("\n"), 1)
            if (loop := _LOOP.match(line[:200]))
        }
        self._has_threads = any("threading" in text for _, text in self.sources)
        starter = Launch("grader_trace.py", imports=frozenset({"__future__", "_json", "itertools"}))
        self._program = program.started_by(starter, {starter.source: _STARTER, **_package()})

    def run(self, stdin: bytes, limits: Limits, caps: Caps, trial: Trial | None) -> Execution:
        plan = (
            self._names,
            self._loops,
            astuple(caps),
            tuple(trial or Trial("", "")),
            self._has_threads,
        )
        files = {_PLAN: marshal.dumps(plan)}
        with hold_cores():
            return self._program.run(stdin, limits, files=files, collect=[record.FILE])


@functools.cache
def _package() -> dict[str, bytes]:
    """The folder `jailed` as bytecode, since compiling it takes longer than most traces."""
    return {
        f"grader_tracer/{path.name}c": bytecode(SourceFileLoader("", str(path)).get_code(""))
        for path in Path(__file__).with_name("jailed").glob("*.py")
    }
