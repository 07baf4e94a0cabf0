"""Code that an instructor's unit tests import, and what a language's test runner says of a test.

A runner writes records between the lines that tests print. Each is a mark and a line of JSON,
whose `event` is `up` before any of the student's code runs, `ready` once the tests are loaded,
`start` and `end` around each test, and then `done` or `fatal`. An `end` counts only with its test's
secret proof, so nothing that a student prints can pass for one.
"""

import json
import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from grader import notebook
from grader.locale import joined, msg
from grader.result import Style
from grader.sandbox import Run
from grader.source import Source
from grader.syntax import Outline
from grader.tasks.task import Execution, Likelihood, Task
from grader.text import excerpt, printable

_MOST_HEADLINE = 200
_WORDS = {
    "skipped": msg("the test was skipped, which earns nothing"),
    "tampered": msg("changed the assertions of the test framework, which earns nothing"),
}


class SuiteTask(Task):
    style = Style.TESTS

    def likelihood(self, outline: Outline) -> Likelihood:
        return Likelihood.VERY_LIKELY

    def run(self, stdin: bytes, execute: Callable[[bytes], Execution]) -> Execution:
        """The input of a case is the id of its test."""
        return execute(stdin)

    def instructions(self) -> list[str]:
        return [msg("Unit tests import this file. What you print is not judged.")]


class Frame(NamedTuple):
    file: str
    line: int
    function: str = ""
    code: str = ""


@dataclass
class Record:
    event: str
    printed: bytes = b""  # since the record before
    cpu: float = 0  # milliseconds, as `wall` is
    wall: float = 0
    spent: float | None = None  # on this test, where `cpu` would count the runtime's own work
    memory: int = 0
    id: str = ""
    proof: str = ""
    # passed, failed, error, memory or skipped; or, of the student's code: lacking, unimported,
    # unbuilt, tampered; or unloaded, for a test that could not be made with that code
    status: str = ""
    marked: bool = False  # skipped by a mark, not by its own code
    ran_out: bool = False  # of memory, threads, files or space, which an earlier test may hold
    exception: str = ""
    text: str = ""
    part: str = ""  # the subtest that failed
    frames: list[Frame] = field(default_factory=list)  # the innermost last
    file: str = ""
    name: str = ""
    test: dict[str, Any] = field(default_factory=dict)  # when the tests are being listed


def read_records(stdout: bytes, mark: str) -> Iterator[Record]:
    """The last one has no event, and holds what was printed after the others."""
    printed, *parts = stdout.split(mark.encode())
    for part in parts:
        line, _, after = part.partition(b"\n")
        try:
            record = Record(**json.loads(line), printed=printed)
            record.frames = [Frame(str(f), int(n), str(g), str(c)) for f, n, g, c in record.frames]
            texts = (record.id, record.status, record.exception, record.text, record.part)
            "".join((*texts, record.file, record.name))
            record.cpu, record.wall, record.memory = +record.cpu, +record.wall, int(record.memory)
            record.spent = record.spent and +record.spent
        except (ValueError, TypeError, OverflowError, RecursionError):
            printed += after  # cut short by the end of the run, or not the runner's
            continue
        yield record
        printed = after
    yield Record("", printed)


@dataclass(frozen=True)
class Wording:
    """Of a hidden test it gives only words of ours, and places in the student's own files."""

    own: Mapping[str, Source]  # by the name in the jail; under the student's own name
    known_exceptions: str
    words: frozenset[str]  # of the tests' source

    def execution(self, record: Record, run: Run, *, hidden: bool) -> Execution:
        printed = "" if hidden else excerpt(record.printed)
        if record.status == "passed":
            return Execution(run, b"", printed)
        account = b"" if hidden else self.account(record).encode(errors="replace")
        message = self.message(record, hidden=hidden)
        is_wrong = record.status in ("failed", "skipped", "tampered")
        return Execution(
            run,
            account,
            printed,
            out_of_memory=record.status == "memory",
            error=None if is_wrong else message,
            bad_return=message if is_wrong else None,
        )

    def account(self, record: Record) -> str:
        """The frames, and then the exception."""
        lines = [f"({record.part})"] if record.part else []
        for at, frame in enumerate(record.frames):
            if at == 0 or frame != record.frames[at - 1]:
                lines.append(f"{self._location(frame)} {frame.function}".rstrip())
                lines += [f"    {frame.code}"] if frame.code else []
        return "\n".join([*lines, record.text]).strip()

    def message(self, record: Record, *, hidden: bool) -> str:
        file = self.own[record.file].name if record.file in self.own else ""
        if record.status in _WORDS:
            return _WORDS[record.status]
        match record.status:
            case "failed":
                said = re.sub(r"^[\w.]*(AssertionError|Failed|FailedError)(: |$)", "", record.text)
                first = "" if hidden else said.strip().partition("\n")[0][:_MOST_HEADLINE]
                return printable(first) or msg("an assertion failed")
            case "lacking" if file and record.name in self.words:
                return msg("{file} does not define {name}", file=file, name=record.name)
            case "lacking" if set(re.findall(r"\w+", record.file)[:-1]) <= self.words or file:
                return msg("{file} is missing", file=file or record.file)
            case "lacking":
                return msg("something that the test imports is missing")
            case "unimported":
                return msg(
                    "{file} could not be imported: it {event}",
                    file=file,
                    event=self._raised(record),
                )
            case "unbuilt" if record.name in self.words:
                return msg(
                    "the test does not compile with your code: check {name}", name=record.name
                )
            case "unbuilt":
                return msg("the test does not compile with your code")
            case "unloaded":
                lost = msg("the test could not be loaded with your code")
                return joined(msg("; "), [lost, self._raised(record)]) if record.exception else lost
        return self._raised(record)

    def _raised(self, record: Record) -> str:
        known = re.fullmatch(self.known_exceptions, record.exception)
        name = record.exception if known else msg("an exception")
        for frame in reversed(record.frames):
            source = self.own.get(frame.file)
            if source and 0 < (line := frame.line) <= source.text.count("\n") + 1:
                if notebook.is_notebook(source.name):
                    cell, line = notebook.place(source.text, line)
                    return msg(
                        "raised {name} in cell {cell}, line {line}", name=name, cell=cell, line=line
                    )
                if len(self.own) > 1:
                    return msg(
                        "raised {name} at line {line} of {file}",
                        name=name,
                        line=line,
                        file=source.name,
                    )
                return msg("raised {name} at line {line}", name=name, line=line)
        return msg("raised {name}", name=name)

    def _location(self, frame: Frame) -> str:
        source = self.own.get(frame.file)
        if source and notebook.is_notebook(source.name):
            cell, line = notebook.place(source.text, frame.line)
            return f"{source.name}, cell {cell}:{line}"
        return f"{source.name if source else frame.file}:{frame.line}"
