"""The one way through: a problem and a source in, a result out."""

from dataclasses import dataclass, replace

from grader.errors import InputError, JudgeError
from grader.judge import Settings, Toolbox, open_session
from grader.judge.preparing import admit, prepare
from grader.judge.scoring import run_groups
from grader.judge.session import limits_for
from grader.languages import CompileError, detect_style, toolchain_version
from grader.problem import SAMPLES, Case, Group, Problem
from grader.result import Result, Style, Verdict, points
from grader.source import Source
from grader.text import counted, printable


@dataclass(frozen=True)
class Job:
    problem: Problem
    source: Source
    settings: Settings


def grade_job(job: Job) -> Result:
    """Raises InputError for a job that makes no sense. Any other failure is retried, then JE."""
    if job.settings.style is Style.FUNCTION and job.problem.signature is None:
        raise InputError(f"{job.problem.id}: has no function to write; submit a program")
    for _ in range(2):
        try:
            return _judge(job)
        except InputError:
            raise
        except JudgeError as error:
            cause = str(error)
        except Exception as error:  # our bug or the machine's must not become a student's zero
            cause = f"the judge failed: {type(error).__name__}: {error}"
    return judge_error(job, cause)


def judge_error(job: Job, cause: str) -> Result:
    return replace(_blank_result(job), message=printable(cause))


def _blank_result(job: Job) -> Result:
    """All that is known before anything runs. It stays JE unless judging says otherwise."""
    problem, settings = job.problem, job.settings
    language = settings.languages.of(job.source.name)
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
    )


def _groups(job: Job) -> tuple[Group, ...]:
    problem, stdin = job.problem, job.settings.own_input
    if stdin is not None:
        samples = (case for group in problem.samples for case in group.cases)
        known = next((case.stdout for case in samples if case.stdin == stdin), None)
        if known is None and not problem.references:
            raise InputError(f"{problem.id}: has no reference solution to check your input against")
        return (Group(SAMPLES, 0, (Case("input", stdin, known),)),)
    if job.settings.samples_only and not problem.samples:
        raise InputError(f"{problem.id}: has no samples")
    return problem.samples if job.settings.samples_only else problem.groups


def _judge(job: Job) -> Result:
    settings, language = job.settings, job.settings.languages.of(job.source.name)
    job = replace(job, problem=prepare(job.problem, settings))
    blank = replace(_blank_result(job), toolchain=toolchain_version(language))
    with Toolbox(job.problem, replace(settings, style=blank.style)) as toolbox:
        if settings.own_input is not None and (why := toolbox.why_invalid(settings.own_input)):
            raise InputError(f"this is not a valid input for {job.problem.id}: {why}")
        try:
            admit(job.problem, job.source, language)
            return _run_and_explain(job, toolbox, blank)
        except CompileError as error:
            return replace(blank, verdict=Verdict.CE, score=0, message=printable(str(error)))


def _run_and_explain(job: Job, toolbox: Toolbox, blank: Result) -> Result:
    with open_session(toolbox, job.source) as session:
        card = run_groups(session, _groups(job))
        result = replace(
            blank,
            verdict=Verdict.AC,
            score=card.score,
            time_ms=max(case.time_ms for case in card.cases),
            memory_kib=max(case.memory_kib for case in card.cases),
            message=f"passed {counted(len(card.cases), 'case')}",
            cases=card.cases,
            groups=card.groups,
        )
        if not card.failures:
            return result
        first = card.failures[0]
        result = replace(result, verdict=first.verdict, message=first.message)
        if not job.settings.explain:
            return result
        from grader.feedback import explain

        return replace(result, feedback=explain(session, card.failures))
