"""Building a submission.

A file may have several readings, such as a whole program and a function. The samples choose one.
"""

import contextlib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from grader.judge.cases import build_cases
from grader.judge.cores import hold_cores
from grader.judge.session import Session
from grader.judge.settings import limits_for
from grader.judge.toolbox import Toolbox
from grader.languages import CompileError, Reading, build_program, find_readings
from grader.languages.projects import assemble, language_of
from grader.locale import msg
from grader.result import Style, Verdict
from grader.source import Source, Submission
from grader.tasks import Likelihood


class _SampleScore(NamedTuple):
    """How a reading did on the samples. The greater is the better."""

    passed_all: bool
    earned: int  # passes, unless the output is always the same, as a demo's is
    answered: int  # samples on which it gave an answer of the right kind, even a wrong one
    varies: bool
    passed: int


@contextlib.contextmanager
def open_session(toolbox: Toolbox, files: Source | Submission) -> Iterator[Session]:
    """Raises CompileError when the submission does not build."""
    problem, settings = toolbox.problem, toolbox.settings
    if problem.suite and isinstance(files, Source):
        from grader.judge.suites import suite_session

        with suite_session(toolbox, files) as session:
            yield session
        return
    submission = assemble(files, problem, settings.languages)
    language = language_of(submission, settings.languages)

    def start(reading: Reading) -> Session:
        with hold_cores():
            program = build_program(reading, settings.isolation)
        return Session(toolbox, program, limits_for(problem, language))

    readings = find_readings(submission, language, problem.signature, settings.style)
    session = _choose_reading(readings, start)
    with session.program:
        yield session


def _choose_reading(readings: Sequence[Reading], start: Callable[[Reading], Session]) -> Session:
    """The session of the first reading that passes every sample, or else of the best.

    Of equals, the earlier wins. When none builds, the first one's CompileError is raised.
    """
    if len(readings) == 1:
        return start(readings[0])
    best: tuple[_SampleScore, Reading, Session] | None = None
    errors = []
    with contextlib.ExitStack() as on_failure:
        for reading in readings:
            try:
                session = start(reading)
            except CompileError as error:
                errors.append(error)
                continue
            on_failure.enter_context(session.program)
            score = _run_samples(session)
            # An unlikely reading wins only by passing every sample.
            counts = reading.likelihood > Likelihood.UNLIKELY or reading is readings[0]
            if score.passed_all or (counts and (best is None or score > best[0])):
                if best:
                    best[2].program.close()
                best = score, reading, session
            else:
                session.program.close()
            if score.passed_all:
                break
        on_failure.pop_all()
    if best is None:
        raise errors[0]
    score, reading, session = best
    return replace(session, style_note=_note(reading, readings, score))


def _run_samples(session: Session) -> _SampleScore:
    toolbox = session.toolbox
    samples = [case for group in toolbox.problem.samples for case in build_cases(toolbox, group)]
    passed = answered = 0
    outputs = set()
    for sample in samples:
        outcome = session.already_run[sample] = session.judge(sample)
        if outcome.verdict is Verdict.TLE:
            break  # the other samples would take as long
        outputs.add(outcome.execution.output)
        passed += outcome.verdict is Verdict.AC
        answered += outcome.verdict in (Verdict.AC, Verdict.WA) and not outcome.execution.bad_return
    varies = len(outputs) > 1
    return _SampleScore(passed == len(samples), passed * varies, answered, varies, passed)


def _note(chosen: Reading, readings: Sequence[Reading], score: _SampleScore) -> str:
    entry = chosen.entry
    name = ".".join((*entry.owners, entry.name)) if entry else ""
    submission = chosen.code.submission
    if submission.is_project:
        name = (
            msg("{name} in {file}", name=name, file=submission.main.name)
            if name
            else submission.main.name
        )
    if chosen.style is Style.FUNCTION:
        how = msg("the function {name}", name=name)
    elif submission.is_project or sum(reading.style is chosen.style for reading in readings) > 1:
        how = msg("a program that starts at {name}", name=name)
    else:
        how = msg("a program")
    if submission.is_project:
        return msg(
            "This project can be started in several ways. It was judged as {how}, "
            "as no other way does better on the samples.",
            how=how,
        )
    if score.passed_all and score.passed:
        return msg(
            "This file can be read in several ways. It was judged as {how}, "
            "which passes the samples.",
            how=how,
        )
    return msg(
        "This file can be read in several ways. It was judged as {how}, "
        "as no other way does better on the samples.",
        how=how,
    )
