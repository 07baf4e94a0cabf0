"""The one way through: a problem and a source in, a result out.

Finding the verdict and explaining it are two jobs. A job that is given a verdict only explains it.
One that is asked for both does them in a row, which saves building the source twice.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from grader.errors import InputError, JudgeError
from grader.judge import Outcome, Session, Settings, Toolbox, build_cases, open_session
from grader.judge.preparing import admit, prepare
from grader.judge.scoring import Scorecard, run_groups
from grader.judge.settings import limits_for
from grader.languages import CompileError, detect_style, toolchain_version
from grader.locale import msg, plural
from grader.problem import SAMPLES, Case, Group, Problem, Tool
from grader.result import Result, Scope, Style, Verdict, points
from grader.result.trace import Tracing
from grader.source import Source
from grader.text import printable


@dataclass(frozen=True)
class Job:
    problem: Problem
    source: Source
    settings: Settings
    judged: Result | None = None  # the verdict, where it is known and only needs explaining


def grade_job(job: Job, on_verdict: Callable[[Result], None] = lambda _: None) -> Result:
    """Raises InputError for a job that makes no sense. Any other failure is retried, then JE.

    `on_verdict` gets the result as soon as the cases have run, before it is explained.
    """
    _refuse_senseless(job.problem, job.settings)
    if job.problem.suite:  # a failed test explains itself
        if job.judged:
            return job.judged
        job = replace(job, settings=replace(job.settings, style=Style.TESTS, explain=False))
    for _ in range(2):
        try:
            return _judge(job, on_verdict)
        except InputError:
            raise
        except JudgeError as error:
            cause = str(error)
        except Exception as error:  # our bug or the machine's must not become a student's zero
            why = f"{type(error).__name__}: {error}"
            cause = msg("the judge failed: {why}", why=why)
    return judge_error(job, cause)


def _refuse_senseless(problem: Problem, settings: Settings) -> None:
    if problem.suite:
        if settings.own_input is not None:
            raise InputError(
                msg("{problem}: is judged by unit tests, which take no input", problem=problem.id)
            )
    elif settings.style is Style.TESTS:
        raise InputError(msg("{problem}: has no unit tests", problem=problem.id))
    elif settings.style is Style.FUNCTION and problem.signature is None:
        raise InputError(
            msg("{problem}: has no function to write; submit a program", problem=problem.id)
        )


def judge_error(job: Job, cause: str) -> Result:
    """A failure to explain leaves the verdict as it was."""
    return job.judged or replace(_blank_result(job), message=printable(cause))


def _blank_result(job: Job) -> Result:
    """All that is known before anything runs. It stays JE unless judging says otherwise."""
    problem, settings = job.problem, job.settings
    language = settings.languages.of_source(job.source)
    limits = limits_for(problem, language)
    return Result(
        problem=problem.id,
        language=language.id,
        style=settings.style or detect_style(job.source, language, problem.signature),
        verdict=Verdict.JE,
        score=None,
        max_score=points(sum(group.points for group in _groups(job))),
        isolation=settings.isolation,
        time_limit_ms=points(limits.cpu_seconds * 1000),
        memory_limit_kib=limits.memory_mib * 1024,
        file=job.source.name,
        sha256=job.source.sha256,
        problem_digest=problem.digest,
        scope=_scope(job),
    )


def _scope(job: Job) -> Scope:
    problem, stdin = job.problem, job.settings.own_input
    if stdin is not None:
        has_answer = problem.references or _sample_answer(problem, stdin) is not None
        return Scope.INPUT if has_answer or problem.interactor else Scope.UNCHECKED
    left_out = job.settings.samples_only and problem.samples != problem.groups
    return Scope.SAMPLES if left_out or problem.hidden_cases else Scope.ALL


def _sample_answer(problem: Problem, stdin: bytes) -> bytes | None:
    samples = (case for group in problem.samples for case in group.cases)
    return next((case.stdout for case in samples if case.stdin == stdin), None)


def _groups(job: Job) -> tuple[Group, ...]:
    problem, stdin = job.problem, job.settings.own_input
    if stdin is not None:
        known = b"" if _scope(job) is Scope.UNCHECKED else _sample_answer(problem, stdin)
        return (Group(SAMPLES, 0, (Case("input", stdin, known),)),)
    if job.settings.samples_only and not problem.samples:
        raise InputError(msg("{problem}: has no samples", problem=problem.id))
    return problem.samples if job.settings.samples_only else problem.groups


class _AcceptingToolbox(Toolbox):
    """For an input whose answer nobody knows."""

    def check(self, *_: object, **__: object) -> None:
        return None


def _with_valid_input(job: Job, toolbox: Toolbox) -> Job:
    """The student's own input in the form of a case. Raises InputError for an invalid one."""
    problem, stdin = job.problem, job.settings.own_input
    if stdin is None:
        return job
    signature, declared = problem.signature, problem.declared
    if stdin and not stdin.endswith(b"\n") and not problem.input_ends_freely:
        stdin += b"\n"
    try:
        text = stdin.decode(errors="replace")
        if signature and (not signature.layout or text.lstrip().startswith(f"{signature.name}(")):
            stdin = signature.write(signature.read_calls(text))
        why = toolbox.why_invalid(stdin)
        is_new = not why and _sample_answer(problem, stdin) is None
        if is_new and declared and problem.has_constraints:
            stdin = declared.write(declared.read(stdin))  # on the lines that programs expect
    except ValueError as error:
        why = str(error)
    if why:
        raise InputError(
            msg("this is not a valid input for {problem}: {why}", problem=problem.id, why=why)
        )
    return replace(job, settings=replace(job.settings, own_input=stdin))


def _judge(job: Job, on_verdict: Callable[[Result], None]) -> Result:
    settings, language = job.settings, job.settings.languages.of_source(job.source)
    job = replace(job, problem=prepare(job.problem, settings))
    with Toolbox(job.problem, settings) as toolbox:
        job = _with_valid_input(job, toolbox)
        toolbox.settings = job.settings  # with the own input as a case has it, for the trace
        blank = replace(_blank_result(job), toolchain=toolchain_version(language))
        try:
            admit(job.problem, job.source, language)
            with open_session(toolbox, job.source) as session:
                if blank.scope is Scope.UNCHECKED:
                    unchecked = replace(session, toolbox=_AcceptingToolbox(job.problem, settings))
                    result = _scored(blank, session, run_groups(unchecked, _groups(job)))
                    return _explained(result, session, ()) if settings.explain else result
                if job.judged:
                    return _explained(job.judged, session, _failures_again(job, session))
                card = run_groups(session, _groups(job))
                if any(failure.verdict is Verdict.TLE for failure in card.failures):
                    from grader.languages.selftest import require_quick_start

                    require_quick_start(language, settings.isolation, session.limits)
                result = _scored(blank, session, card)
                if job.problem.rules:
                    from grader.judge.rules import enforce_rules

                    result = enforce_rules(result, session, _groups(job))
                on_verdict(result)
                return _explained(result, session, card.failures) if settings.explain else result
        except CompileError as error:
            problem = job.problem
            if problem.provided and problem.references and not problem.suite:
                # Raises JudgeError where the instructor's own files are what does not build.
                toolbox.program(Tool(problem.references[0]), "reference")
            message = printable(str(error))
            return job.judged or replace(blank, verdict=Verdict.CE, score=0, message=message)


def _scored(blank: Result, session: Session, card: Scorecard) -> Result:
    first = card.failures[0] if card.failures else None
    passed = plural("passed {n:,} case", "passed {n:,} cases", len(card.cases))
    if blank.scope is Scope.UNCHECKED:
        passed = msg("It ran. There is no answer to compare with, so check the output yourself.")
    return replace(
        blank,
        style=session.program.style,
        style_note=session.style_note,
        verdict=first.verdict if first else Verdict.AC,
        message=first.message if first else passed,
        score=card.score,
        time_ms=max(case.time_ms for case in card.cases),
        memory_kib=max(case.memory_kib for case in card.cases),
        cases=card.cases,
        groups=card.groups,
        near_time_limit=card.near_time_limit,
    )


def _failures_again(job: Job, session: Session) -> list[Outcome]:
    """The first failing case of each group, run again, since a result keeps no hidden output."""
    assert job.judged
    cases = [case for case in reversed(job.judged.cases) if case.verdict is not Verdict.AC]
    first_failed = {case.group: case.name for case in cases}
    outcomes = (
        session.judge(case)
        for group in _groups(job)
        if group.name in first_failed
        for case in build_cases(session.toolbox, group)
        if case.name == first_failed[group.name]
    )
    return [outcome for outcome in outcomes if outcome.verdict is not Verdict.AC]


def _explained(result: Result, session: Session, failures: Sequence[Outcome]) -> Result:
    if failures:
        from grader.feedback import explain

        result = replace(result, feedback=explain(session, failures))
    elif session.toolbox.settings.tracing is Tracing.FAILING:
        return result
    from grader.tracing.attaching import with_trace

    return with_trace(result, session)
