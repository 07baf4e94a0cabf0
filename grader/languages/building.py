"""Building a submission, and telling its faults from ours."""

import contextlib
from pathlib import Path

from grader.errors import JudgeError
from grader.languages.builder import Builder, CompileError, CompilerFailed, CompilerStopped
from grader.languages.messages import Messages
from grader.languages.model import Language
from grader.languages.program import Program
from grader.languages.readings import Reading, find_readings
from grader.locale import msg
from grader.result import Style
from grader.sandbox import Isolation
from grader.source import Source, Submission
from grader.values.signature import Signature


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
        shown = [*filter(None, [prepared]), *reading.driver.tools(reading.code)]
        builder = on_failure.enter_context(Builder(reading.code.language, isolation, shown))
        builder.allow_for(len(reading.code.sources))
        builder.hold_to(dict(reading.code.submission.build_limits))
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
