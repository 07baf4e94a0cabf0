"""The trace that goes with a result: its input, and the reference's count of calls."""

import logging
from dataclasses import replace

from grader import cache
from grader.judge import Session, Toolbox, build_cases
from grader.judge.cores import hold_cores
from grader.judge.settings import limits_for
from grader.judge.transcripts import call_of
from grader.languages import open_program
from grader.languages.projects import assemble, language_of
from grader.result import Result, Style, Verdict
from grader.result.feedback import MAX_SHOWN_INPUT_BYTES
from grader.result.trace import Trace, Tracing
from grader.text import excerpt, printable
from grader.tracing.record import pack
from grader.tracing.tracer import LONG, SHORT, Caps, Recorder, can_trace, has_tracer

_COUNTING = Caps(calls=0, lines=0, events=1_000_000)

_log = logging.getLogger("grader.feedback")


def with_trace(result: Result, session: Session) -> Result:
    """Never raises: a fault here leaves the result as it was."""
    try:
        return replace(result, trace=_trace(result, session))
    except Exception as error:
        _log.warning("Some feedback is left out: %s", printable(str(error) or repr(error)))
        return result


def _trace(result: Result, session: Session) -> Trace | None:
    toolbox = session.toolbox
    is_long = toolbox.settings.tracing is Tracing.LONG
    if not can_trace(toolbox.problem, session.program.language):
        return None
    if toolbox.settings.tracing is Tracing.FAILING and session.program.language.dialect != "python":
        return None  # it would cost a build, and nobody asked for it
    stdin = _input(result, toolbox, is_long=is_long)
    if stdin is None:
        return None
    _, record, tree = Recorder(session).record(stdin, LONG if is_long else SHORT)
    if not (tree.steps or is_long):
        return None
    is_slow = any(case.verdict is Verdict.TLE for case in result.cases)
    counted = reference_calls(toolbox, stdin) if is_slow or is_long else None
    call = call_of(session, stdin) if result.style is Style.FUNCTION else None
    return Trace(excerpt(stdin), call, pack(record), counted, is_slow)


def _input(result: Result, toolbox: Toolbox, *, is_long: bool) -> bytes | None:
    """Only what the student has seen: their own input, the counterexample or a sample."""
    if toolbox.settings.own_input is not None:
        return toolbox.settings.own_input
    if result.feedback and result.feedback.counterexample:
        return result.feedback.counterexample.input.encode()
    samples = [case for group in toolbox.problem.samples for case in build_cases(toolbox, group)]
    if not is_long:  # the first is often an edge case, with no tree to look at
        small = (case for case in samples if len(case.stdin) <= MAX_SHOWN_INPUT_BYTES)
        samples = sorted(small, key=lambda case: -len(case.stdin + case.expected))
    return samples[0].stdin if samples else None


def reference_calls(toolbox: Toolbox, stdin: bytes) -> int | None:
    """Of the first reference that can be traced. It runs in a jail of its own."""
    problem, settings = toolbox.problem, toolbox.settings

    def count() -> list[int | None]:
        for source in sorted(problem.references, key=lambda each: not each.name.endswith(".py")):
            submission = assemble(source, problem, settings.languages)
            language = language_of(submission, settings.languages)
            if has_tracer(language):
                with hold_cores():
                    program = open_program(
                        submission, language, settings.isolation, signature=problem.signature
                    )
                with program:
                    recorder = Recorder(Session(toolbox, program, limits_for(problem, language)))
                    tree = recorder.record(stdin, _COUNTING).tree
                return [tree.total_calls if tree.ended else None]
        return [None]

    key = cache.digest(problem.digest, stdin, cache.code_version())
    return cache.remember("calls", key, count)[0]
