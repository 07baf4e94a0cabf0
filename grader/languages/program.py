"""A built submission in its jail, ready to run."""

import contextlib
import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Self

from grader.errors import JudgeError
from grader.languages.builder import Builder, CompileError, CompilerFailed, CompilerStopped, Launch
from grader.languages.messages import Messages, shorten_lines
from grader.languages.model import Language
from grader.languages.readings import Reading, find_readings
from grader.locale import msg
from grader.result import Style
from grader.sandbox import Command, Isolation, Limits, Run
from grader.source import Source, Submission
from grader.tasks import Execution
from grader.values.signature import Signature

_STDOUT_PATH = re.compile(r"/dev/stdout|/fd/1\b")


class Program:
    def __init__(self, builder: Builder, launch: Launch, reading: Reading) -> None:
        self.language = builder.language
        self.style = reading.style
        self._builder = builder
        self._launch = launch
        self._task = reading.driver.task
        self._messages = Messages(reading.code)
        submission = reading.code.submission
        sources = (submission.main, *submission.helpers)
        self._opens_stdout = any(_STDOUT_PATH.search(source.text) for source in sources)
        self._commands: dict[Limits, Command] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._builder.jail.close()

    def run(
        self,
        stdin: bytes,
        limits: Limits,
        *,
        args: Sequence[str] = (),
        files: Mapping[str, bytes] = {},
        collect: Sequence[str] = (),
    ) -> Execution:
        builder = self._builder
        if limits not in self._commands:
            command = builder.command(self.language.run, self._launch, limits)
            self._commands[limits] = replace(command, pipe_stdout=self._opens_stdout)
        command = self._commands[limits]
        if args:
            command = replace(command, argv=(*command.argv, *args))

        def execute(data: bytes) -> Execution:
            run = builder.jail.run(command, limits, data, files=files, collect=collect)
            return self._read_stderr(run) if run.stderr else Execution(run, run.stdout)

        return self._task.run(stdin, execute)

    def _read_stderr(self, run: Run) -> Execution:
        said = shorten_lines(run.stderr.decode(errors="replace"))
        execution = Execution(run, run.stdout, self._messages.stderr(said))
        # When a thread other than the main one dies of an exception, the exit code is still 0.
        if run.exit_code == 0 and (run.stdout or "Exception in thread" not in said):
            return execution
        refusal = self.language.out_of_memory
        return replace(
            execution,
            out_of_memory=bool(refusal and re.search(refusal, said, re.MULTILINE)),
            error=self._messages.exception(said),
        )


def open_program(
    submission: Submission,
    language: Language,
    isolation: Isolation,
    *,
    signature: Signature | None = None,
    style: Style | None = None,
) -> Program:
    """Build the likeliest reading."""
    return build_program(find_readings(submission, language, signature, style)[0], isolation)


def build_program(reading: Reading, isolation: Isolation) -> Program:
    """Raises CompileError for the submission's fault, and JudgeError for any other."""
    source = reading.code.submission.main
    if flaw := source.flaw():
        raise CompileError(msg("{file}: {flaw}", file=source.name, flaw=flaw))
    try:
        return _build_or_blame(reading, isolation, reading.driver.prepare(reading.code, isolation))
    except CompileError as error:
        raise CompileError(Messages(reading.code).compile_error(str(error))) from None


def _build_or_blame(reading: Reading, isolation: Isolation, prepared: Path | None) -> Program:
    """A failure that names no line of the source may come from our cache or our toolchain."""
    try:
        return _build(reading, isolation, prepared)
    except CompilerFailed as error:
        if Messages(reading.code).blames_source(str(error)):
            raise
        if prepared and not isinstance(error, CompilerStopped):
            return _build_or_blame(reading, isolation, None)
        if reading.code.language.example:
            _prove_toolchain(reading.code.language, isolation)
        raise


def _build(reading: Reading, isolation: Isolation, prepared: Path | None) -> Program:
    with contextlib.ExitStack() as on_failure:
        builder = Builder(reading.code.language, isolation, [prepared] if prepared else [])
        on_failure.enter_context(builder)
        launch = reading.driver.build(builder, reading.code, reading.entry, prepared)
        on_failure.pop_all()
    return Program(builder, launch, reading)


def _prove_toolchain(language: Language, isolation: Isolation) -> None:
    example = Submission(Source(language.source_name, language.example.encode()))
    reading = find_readings(example, language)[0]
    try:
        _build(reading, isolation, reading.driver.prepare(reading.code, isolation)).close()
    except CompileError as error:
        raise JudgeError(
            msg(
                "{language} does not work at the isolation level '{isolation}': {why}",
                language=language.name,
                isolation=isolation,
                why=" ".join(str(error).split())[:300],
            )
        ) from None
