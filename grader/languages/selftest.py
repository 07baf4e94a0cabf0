"""Trying a language in the real sandbox."""

from dataclasses import dataclass

from grader import cache
from grader.errors import JudgeError
from grader.languages.builder import CompileError
from grader.languages.building import open_program
from grader.languages.dialect import dialect_of
from grader.languages.model import Language
from grader.languages.toolchain import (
    UnusableToolchain,
    find_toolchain,
    install_hint,
    toolchain_version,
)
from grader.locale import msg
from grader.result import Style
from grader.sandbox import Isolation, Limits
from grader.source import Source, Submission
from grader.values.signature import parse_signature

_SIGNATURE = parse_signature("answer", {"n": "int"}, "int")
_RUNTIME_MS = 20  # what starts faster as a rule has no runtime to blame


@dataclass(frozen=True)
class LanguageCheck:
    id: str
    name: str
    version: str | None  # None when it is not installed
    styles: tuple[Style, ...]  # those that were built, run and right
    works: bool
    reason: str = ""
    remedy: str = ""


def check_language(language: Language, isolation: Isolation) -> LanguageCheck:
    """Build and run its example, which doubles a number, and its function starter."""
    version, passed = None, []
    examples = [(Style.PROGRAM, language.example, b"42")] if language.example else []
    if function := dialect_of(language).function:
        examples.append((Style.FUNCTION, function(_SIGNATURE).starter(language), b"0"))
    try:
        version = toolchain_version(language)
        for style, text, answer in examples:
            _try(language, isolation, style, text, answer)
            passed.append(style)
    except (JudgeError, CompileError) as error:
        reason = error.cause if isinstance(error, UnusableToolchain) else str(error)
        if len(reason) > 400 or "\n" in reason:
            reason = " ".join(reason.split())[:400]
        remedy: str = msg("try another --isolation, or mend its languages.yaml")
        if not version:
            remedy = install_hint(language)
        return LanguageCheck(
            language.id, language.name, version, tuple(passed), False, reason, remedy
        )
    reason = "" if examples else msg("found, but not tried: its entry has no `example`")
    return LanguageCheck(language.id, language.name, version, tuple(passed), True, reason)


def require_quick_start(language: Language, isolation: Isolation, limits: Limits) -> None:
    """Raises JudgeError if this build of a runtime spends half of the time limit on starting."""
    if language.start_ms < _RUNTIME_MS or not language.example:
        return

    def measure() -> float:
        source = Source(language.source_name, language.example.encode())
        with open_program(Submission(source), language, isolation) as program:
            return min(program.run(b"21\n", Limits(cpu_seconds=10)).run.cpu_ms for _ in range(2))

    key = cache.digest("start", language, find_toolchain(language).stamp, isolation)
    start_ms = cache.remember("toolchains", key, measure)
    if start_ms > max(10 * language.start_ms, 500 * limits.cpu_seconds):
        raise JudgeError(
            msg(
                "{version} takes {seconds:.1f} s here just to start; install another build of "
                "{language}, or raise its `time_factor` in languages.yaml",
                version=toolchain_version(language),
                seconds=start_ms / 1000,
                language=language.name,
            )
        )


def _try(language: Language, isolation: Isolation, style: Style, text: str, answer: bytes) -> None:
    source = Source(f"example{language.extensions[0]}", text.encode())
    with open_program(
        Submission(source), language, isolation, signature=_SIGNATURE, style=style
    ) as program:
        execution = program.run(b"21\n", Limits(cpu_seconds=5))
    run = execution.run
    name = msg("program") if style is Style.PROGRAM else msg("function")
    if run.stop:
        raise JudgeError(
            msg("a small {style} was stopped at the {limit} limit", style=name, limit=run.stop)
        )
    if run.exit_code or execution.output.strip() != answer:
        said = execution.stderr or execution.output.decode(errors="replace")
        raise JudgeError(
            msg(
                "a small {style} gave no right answer (status {status}): {said}",
                style=name,
                status=run.exit_code,
                said=" ".join(said.split())[:300],
            )
        )
