"""The checks of a problem's right and wrong solutions."""

import math
from dataclasses import replace

from grader.authoring.bench import Bench
from grader.authoring.findings import Check, Finding, Status
from grader.grading import Job, grade_job
from grader.judge import Outcome, Session, open_session
from grader.judge.cores import hold_cores
from grader.languages import CompileError
from grader.problem import Mistake
from grader.result import Result, Verdict
from grader.source import Source
from grader.text import counted

_RETIMINGS = 2


def check_references(bench: Bench) -> list[Finding]:
    check, references = Check("references"), bench.problem.references
    if not references:
        return [check.skipped("there is no reference solution, so nothing confirms the answers")]
    shares: list[float] = []

    def examine(source: Source) -> Finding | None:
        if why := bench.cannot_run(source):
            return check.skipped(why)
        try:
            with open_session(bench.toolbox, source) as session:
                flaw = _flaw_of_reference(bench, session, shares)
        except CompileError as error:
            flaw = f"does not build: {error}"
        return check.fault(f"{source.name} {flaw}") if flaw else None

    findings = bench.map(examine, references)
    success = (
        f"{counted(findings.count(None), 'solution')} right on every case, "
        f"in at most {math.ceil(100 * max(shares, default=0))}% of the time limit"
    )
    return check.conclude(findings, success if None in findings else None)


def steady_seconds(session: Session, outcome: Outcome, bound: float) -> float:
    """A run's CPU time. One that is over `bound` may have been slowed, and is repeated alone."""
    seconds = outcome.execution.run.cpu_ms / 1000
    for _ in range(_RETIMINGS):
        if seconds > bound:
            with hold_cores(alone=True):
                run = session.program.run(outcome.trial.stdin, session.limits).run
            seconds = seconds if run.stop else min(seconds, run.cpu_ms / 1000)
    return seconds


def _flaw_of_reference(bench: Bench, session: Session, shares: list[float]) -> str | None:
    limit = session.limits.cpu_seconds
    for trial in bench.trials.values():
        outcome = session.judge(replace(trial, hidden=False))
        if outcome.verdict is not Verdict.AC:
            return f"gets {outcome.verdict} on case {trial.name}: {outcome.message}"
        seconds = steady_seconds(session, outcome, limit / 2)
        if seconds > limit / 2:
            return f"takes {seconds:.2f} s on case {trial.name}, over half of the {limit:g} s limit"
        shares.append(seconds / limit)
    return None


def check_mistakes(bench: Bench) -> list[Finding]:
    check, problem = Check("mistakes"), bench.problem
    settings = replace(bench.settings, explain=problem.feedback is not None)

    def examine(made: tuple[Mistake, Source]) -> Finding | None:
        mistake, source = made
        if why := bench.cannot_run(source):
            return check.skipped(f"{mistake.id}/{why}")
        result = grade_job(Job(problem, source, settings))
        flaw = _flaw_of_mistake(mistake, result, is_named=settings.explain)
        return check.fault(f"{mistake.id}/{source.name} {flaw}") if flaw else None

    programs = [(mistake, source) for mistake in problem.mistakes for source in mistake.programs]
    findings = bench.map(examine, programs)
    ran = sum(not finding or finding.status is not Status.SKIPPED for finding in findings)
    findings += [
        check.warning(f"{mistake.id} has no program under reference/mistakes/{mistake.id}/")
        for mistake in problem.mistakes
        if not mistake.programs
    ]
    success = f"{counted(ran, 'wrong program')} failed as declared"
    return check.conclude(findings, success if ran else None)


def _flaw_of_mistake(mistake: Mistake, result: Result, *, is_named: bool) -> str | None:
    declared = " or ".join(mistake.verdicts)
    if result.verdict is Verdict.AC:
        return f"passes every case, and should get {declared}; add a case that catches it"
    if result.verdict not in mistake.verdicts:
        return f"gets {result.verdict}, and should get {declared}: {result.message}"
    if result.score == result.max_score:
        return "earns all the points: only cases that are worth nothing catch it"
    if mistake.earns_points and not result.score:
        return "earns nothing, and should earn part of the points"
    named = result.feedback and result.feedback.mistake_id
    if is_named and named != mistake.id and result.verdict is not Verdict.CE:
        return f"is called {named} by the feedback" if named else "is not named by the feedback"
    return None
