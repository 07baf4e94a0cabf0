"""The checks of a problem's right and wrong solutions."""

import math
from dataclasses import replace

from grader.authoring.findings import Check, Finding, Status
from grader.authoring.runner import Runner
from grader.grading import Job, grade_job
from grader.judge import Outcome, Session, open_session
from grader.judge.rules import find_violations
from grader.languages import CompileError
from grader.locale import joined, msg, plural
from grader.problem import Mistake
from grader.result import Result, Verdict
from grader.source import Source

_RETIMINGS = 2


def check_references(runner: Runner) -> list[Finding]:
    check, references = Check("references"), runner.problem.references
    if not references:
        return [
            check.skipped(msg("there is no reference solution, so nothing confirms the answers"))
        ]
    shares: list[float] = []

    def examine(source: Source) -> Finding | None:
        if why := runner.cannot_run(source):
            return check.skipped(why)
        try:
            with open_session(runner.toolbox, source) as session:
                flaw = _flaw_of_reference(runner, session, shares)
        except CompileError as error:
            flaw = msg("does not build: {error}", error=error)
        return check.fault(joined(" ", [source.name, flaw])) if flaw else None

    findings = runner.map(examine, references)
    success = plural(
        "{n} solution right on every case, in at most {percent}% of the time limit",
        "{n} solutions right on every case, in at most {percent}% of the time limit",
        findings.count(None),
        percent=math.ceil(100 * max(shares, default=0)),
    )
    return check.conclude(findings, success if None in findings else None)


def steady_seconds(session: Session, outcome: Outcome, bound: float) -> float:
    """A run's CPU time. One that is over `bound` may have been slowed, and is repeated alone."""
    seconds = outcome.execution.run.cpu_ms / 1000
    for _ in range(_RETIMINGS):
        if seconds > bound:
            run = session.run(outcome.case, session.limits, alone=True).run
            seconds = seconds if run.stop else min(seconds, run.cpu_ms / 1000)
    return seconds


def _flaw_of_reference(runner: Runner, session: Session, shares: list[float]) -> str | None:
    limit = session.limits.cpu_seconds
    for case in runner.cases.values():
        outcome = session.judge(replace(case, hidden=False))
        if outcome.verdict is not Verdict.AC:
            return msg(
                "gets {verdict} on case {case}: {detail}",
                verdict=outcome.verdict,
                case=case.name,
                detail=outcome.message,
            )
        seconds = steady_seconds(session, outcome, limit / 2)
        if seconds > limit / 2:
            return msg(
                "takes {seconds:.2f} s on case {case}, over half of the {limit:g} s limit",
                seconds=seconds,
                case=case.name,
                limit=limit,
            )
        shares.append(seconds / limit)
    for first, *_ in find_violations(session, runner.problem.groups).values():
        return msg("breaks a rule: {why}", why=first.message)
    return None


def check_mistakes(runner: Runner) -> list[Finding]:
    check, problem = Check("mistakes"), runner.problem
    is_named = runner.settings.explain and (bool(problem.feedback) or problem.has_constraints)
    settings = replace(runner.settings, explain=is_named, find_fault=False)

    def examine(made: tuple[Mistake, Source]) -> Finding | None:
        mistake, source = made
        if why := runner.cannot_run(source):
            return check.skipped(joined("/", [mistake.id, why]))
        result = grade_job(Job(problem, source, settings))
        flaw = _flaw_of_mistake(mistake, result, is_named=is_named)
        return check.fault(joined(" ", [f"{mistake.id}/{source.name}", flaw])) if flaw else None

    programs = [(mistake, source) for mistake in problem.mistakes for source in mistake.programs]
    findings = runner.map(examine, programs)
    ran = sum(not finding or finding.status is not Status.SKIPPED for finding in findings)
    findings += [
        check.warning(msg("{id} has no program under reference/mistakes/{id}/", id=mistake.id))
        for mistake in problem.mistakes
        if not mistake.programs
    ]
    success = plural(
        "{n} wrong program failed as declared", "{n} wrong programs failed as declared", ran
    )
    return check.conclude(findings, success if ran else None)


def _flaw_of_mistake(mistake: Mistake, result: Result, *, is_named: bool) -> str | None:
    declared = joined(msg(" or "), mistake.verdicts)
    if result.verdict is Verdict.AC:
        return msg(
            "passes every case, and should get {declared}; add a case that catches it",
            declared=declared,
        )
    if result.verdict not in mistake.verdicts:
        return msg(
            "gets {verdict}, and should get {declared}: {detail}",
            verdict=result.verdict,
            declared=declared,
            detail=result.message,
        )
    if result.score == result.max_score:
        return msg("earns all the points: only cases that are worth nothing catch it")
    if mistake.earns_points and not result.score:
        return msg("earns nothing, and should earn part of the points")
    named = result.feedback and result.feedback.mistake_id
    if is_named and named != mistake.id and result.verdict is not Verdict.CE:
        return (
            msg("is called {id} by the feedback", id=named)
            if named
            else msg("is not named by the feedback")
        )
    return None
