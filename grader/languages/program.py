"""A built source in its jail, ready to run."""

import contextlib
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

from grader.errors import InputError, JudgeError
from grader.languages import wire
from grader.languages.builder import OVER_LIMIT, Builder, CompileError, CompilerFailed, Launch
from grader.languages.dialects import Submission, dialect_of
from grader.languages.messages import Messages, shorten_lines
from grader.languages.model import Language
from grader.languages.style import detect_style
from grader.problem.signature import Signature
from grader.result import Style
from grader.sandbox import Command, Isolation, Limits, Run
from grader.source import Source


@dataclass(frozen=True)
class Execution:
    """`error` and `bad_return` may be shown for a hidden case: the program cannot word them."""

    run: Run
    output: bytes  # stdout, or the function's result as a program would print it
    stderr: str = ""  # with a function's debug prints
    out_of_memory: bool = False  # an allocation was refused
    error: str | None = None
    bad_return: str | None = None
    # Where a function returned empty inner lists: their separator, and the output with `[]`.
    empty_lists: tuple[bytes, bytes] | None = None

    def against(self, expected: bytes) -> "Execution":
        """An empty inner list prints as a blank line, which checkers ignore. So that `[[]]` does
        not pass for `[]`, it prints as `[]` where the expected output has no such gap."""
        if self.empty_lists is None:
            return self
        separator, marked = self.empty_lists
        gaps = separator + expected.removesuffix(b"\n") + separator
        if expected and separator * 2 in gaps:
            return self
        return replace(self, output=marked)


class Program:
    def __init__(
        self, builder: Builder, launch: Launch, messages: Messages, signature: Signature | None
    ) -> None:
        self.language = builder.language
        self._builder = builder
        self._launch = launch
        self._messages = messages
        self._signature = signature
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
        builder, signature = self._builder, self._signature
        if (command := self._commands.get(limits)) is None:
            command = builder.command(builder.language.run, self._launch, limits)
            self._commands[limits] = command
        if args:
            command = replace(command, argv=(*command.argv, *args))
        if signature:
            stdin = self._arguments(signature, stdin)
        run = builder.jail.run(command, limits, stdin, files=files, collect=collect)
        execution = self._read_stderr(run) if run.stderr else Execution(run, run.stdout)
        return self._read_result(signature, execution) if signature else execution

    def _arguments(self, signature: Signature, stdin: bytes) -> bytes:
        try:
            return self._messages.dialect.encode(signature, signature.read(stdin))
        except ValueError as error:
            raise JudgeError(f"an input does not fit {signature.name}'s layout: {error}") from None

    def _read_stderr(self, run: Run) -> Execution:
        said = shorten_lines(run.stderr.decode(errors="replace"))
        execution = Execution(run, run.stdout, self._messages.stderr(said))
        if run.exit_code == 0 and (run.stdout or "Exception in thread" not in said):
            return execution  # unless the thread that did the work died, which sets no exit code
        refusal = self._builder.language.out_of_memory
        return replace(
            execution,
            out_of_memory=bool(refusal and re.search(refusal, said, re.MULTILINE)),
            error=self._messages.exception(said),
        )

    def _read_result(self, signature: Signature, execution: Execution) -> Execution:
        run = execution.run
        if run.stop or run.exit_code < 0 or execution.error:
            return replace(execution, output=b"")
        if not run.stdout:
            return replace(execution, error="exited inside the function instead of returning")
        returned = wire.read_result(signature, run.stdout, nothing=self._messages.dialect.nothing)
        empty_lists = (signature.output[0].encode(), returned.marked) if returned.marked else None
        return replace(
            execution, output=returned.output, bad_return=returned.fault, empty_lists=empty_lists
        )


def open_program(
    source: Source,
    language: Language,
    isolation: Isolation,
    *,
    signature: Signature | None = None,
    style: Style | None = None,
    helpers: Sequence[Source] = (),
) -> Program:
    """Raises CompileError for the source's fault, and JudgeError for any other."""
    dialect = dialect_of(language)
    if (style or detect_style(source, language, signature)) is Style.PROGRAM:
        signature = None
    elif signature is None:
        raise InputError(f"{source.name}: this problem has no function to write")
    elif not dialect.has_functions:
        raise InputError(f"{source.name}: {language.name} is judged as a program only")
    if flaw := source.flaw():
        raise CompileError(f"{source.name}: {flaw}")
    work = Submission(dialect.text(source), {h.name: h.data for h in helpers}, signature)
    messages = Messages(dialect, work.text, source.name, language.source_name)
    prepared = dialect.prepare(language, isolation, work)
    try:
        builder, launch = _build_or_blame(language, isolation, work, prepared, messages)
    except CompileError as error:
        raise CompileError(messages.compile_error(str(error))) from None
    return Program(builder, launch, messages, signature)


def _build_or_blame(
    language: Language,
    isolation: Isolation,
    work: Submission,
    prepared: Path | None,
    messages: Messages,
) -> tuple[Builder, Launch]:
    """A failure that names no line of the source may come from our cache or our toolchain."""
    try:
        return _build(language, isolation, work, prepared)
    except CompilerFailed as error:
        if messages.blames_source(str(error)):
            raise
        if prepared and not str(error).startswith(OVER_LIMIT):
            return _build_or_blame(language, isolation, work, None, messages)
        if language.example:
            _prove_toolchain(language, isolation)
        raise


def _build(
    language: Language, isolation: Isolation, work: Submission, prepared: Path | None
) -> tuple[Builder, Launch]:
    with contextlib.ExitStack() as on_failure:
        builder = Builder(language, isolation, [prepared] if prepared else [])
        launch = dialect_of(language).build(on_failure.enter_context(builder), work, prepared)
        on_failure.pop_all()
    return builder, launch


def _prove_toolchain(language: Language, isolation: Isolation) -> None:
    work = Submission(language.example, {}, None)
    prepared = dialect_of(language).prepare(language, isolation, work)
    try:
        builder, _ = _build(language, isolation, work, prepared)
    except CompileError as error:
        said = " ".join(str(error).split())[:300]
        raise JudgeError(
            f"{language.name} does not work at the isolation level '{isolation}': {said}"
        ) from None
    builder.jail.close()
