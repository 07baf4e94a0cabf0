"""Trying a language in the real sandbox."""

from dataclasses import dataclass

from grader.errors import JudgeError
from grader.languages.builder import CompileError
from grader.languages.dialects import dialect_of
from grader.languages.model import Language
from grader.languages.program import open_program
from grader.languages.toolchain import toolchain_version
from grader.problem.signature import parse_signature
from grader.result import Style
from grader.sandbox import Isolation, Limits
from grader.source import Source

_SIGNATURE = parse_signature("answer", {"n": "int"}, "int")


@dataclass(frozen=True)
class LanguageProbe:
    id: str
    name: str
    version: str | None  # None when it is not installed
    styles: tuple[Style, ...]  # those that were built, run and right
    works: bool
    reason: str = ""
    remedy: str = ""


def probe_language(language: Language, isolation: Isolation) -> LanguageProbe:
    """Build and run its example, which doubles a number, and its function starter."""
    version, passed = None, []
    dialect = dialect_of(language)
    trials = [(Style.PROGRAM, language.example, b"42")] if language.example else []
    if dialect.has_functions:
        trials.append((Style.FUNCTION, dialect.function_starter(_SIGNATURE), b"0"))
    try:
        version = toolchain_version(language)
        for style, text, answer in trials:
            _try(language, isolation, style, text, answer)
            passed.append(style)
    except (JudgeError, CompileError) as error:
        reason = " ".join(str(error).removesuffix(f"; {language.install}").split())
        reason = reason.removeprefix(f"{language.name} cannot be judged here: ")
        remedy = "try another --isolation, or mend its languages.yaml" if version else None
        return LanguageProbe(
            language.id,
            language.name,
            version,
            tuple(passed),
            False,
            reason[:400],
            remedy or language.install,
        )
    reason = "" if trials else "found, but not tried: its entry has no `example`"
    return LanguageProbe(language.id, language.name, version, tuple(passed), True, reason)


def _try(language: Language, isolation: Isolation, style: Style, text: str, answer: bytes) -> None:
    source = Source(f"example{language.extensions[0]}", text.encode())
    with open_program(source, language, isolation, signature=_SIGNATURE, style=style) as program:
        execution = program.run(b"21\n", Limits(cpu_seconds=5))
    run = execution.run
    if run.stop:
        raise JudgeError(f"a small {style} was stopped at the {run.stop} limit")
    if run.exit_code or execution.output.strip() != answer:
        said = execution.stderr or execution.output.decode(errors="replace")
        raise JudgeError(f"a small {style} gave no right answer (status {run.exit_code}): {said}")
