"""The check of an ICPC package's `submissions/`."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from grader.authoring.findings import Check, Finding, Status
from grader.authoring.runner import Runner
from grader.authoring.solutions import steady_seconds
from grader.errors import JudgeError
from grader.judge import BuiltCase, Outcome, Session, open_session
from grader.judge.preparing import as_submitted
from grader.judge.scoring import run_groups
from grader.languages import CompileError
from grader.locale import joined, msg, plural
from grader.problem import Example, Expectation, Package
from grader.result import Verdict, points

_CHECK = Check("submissions")


@dataclass
class _RecordingSession(Session):
    """Runs each case once, however many expectations ask about it."""

    outcomes: dict[str, Outcome] = field(default_factory=dict)

    def judge(self, case: BuiltCase) -> Outcome:
        if case.name not in self.outcomes:
            self.outcomes[case.name] = super().judge(replace(case, hidden=False))
        return self.outcomes[case.name]


def check_examples(runner: Runner) -> list[Finding]:
    package = runner.problem.package
    assert package is not None
    if not package.examples:
        return [_CHECK.skipped(msg("there is none that can be run"))]
    findings = runner.map(lambda example: _examine(runner, package, example), package.examples)
    ran = sum(not finding or finding.status is not Status.SKIPPED for finding in findings)
    limit = runner.problem.limits.cpu_seconds
    success = plural(
        "{n} submission judged as declared, with a time limit of {limit:g} s",
        "{n} submissions judged as declared, with a time limit of {limit:g} s",
        ran,
        limit=limit,
    )
    return _CHECK.conclude(findings, success if ran else None)


def _examine(runner: Runner, package: Package, example: Example) -> Finding | None:
    program = example.program
    if why := runner.cannot_run(program.main):
        return _CHECK.skipped(why)
    try:
        with open_session(runner.toolbox, as_submitted(example)) as plain:
            session = _RecordingSession(plain.toolbox, plain.program, plain.limits)
            for expected in example.expectations:
                built_cases = [runner.cases[name] for name in expected.cases]
                if flaw := next(_flaws(session, expected, built_cases), None):
                    return _CHECK.fault(joined(" ", [example.name, flaw]))
            warning = next(_timing_warnings(session, package, example), None)
    except CompileError as error:
        return _CHECK.fault(
            joined(" ", [example.name, msg("does not build: {error}", error=error)])
        )
    except JudgeError as error:  # the other examples are still checked
        return _CHECK.fault(joined(": ", [example.name, error]))
    return _CHECK.warning(joined(" ", [example.name, warning])) if warning else None


def _verdict(outcome: Outcome) -> Verdict:
    """The ICPC format has no MLE or OLE: both count as run-time errors."""
    return Verdict.RE if outcome.verdict in (Verdict.MLE, Verdict.OLE) else outcome.verdict


def _flaws(session: Session, expected: Expectation, built_cases: list[BuiltCase]) -> Iterator[str]:
    permits_all = len(expected.permitted) == len((Verdict.AC, Verdict.WA, Verdict.TLE, Verdict.RE))
    for outcome in () if permits_all else map(session.judge, built_cases):
        if _verdict(outcome) not in expected.permitted:
            gets = msg(
                "gets {verdict} on case {case}", verdict=outcome.verdict, case=outcome.case.name
            )
            yield joined(": ", filter(None, [gets, outcome.message]))
    if not any(_verdict(session.judge(case)) in expected.required for case in built_cases):
        yield msg(
            "gets {verdicts} on no case; add one that catches it",
            verdicts=joined(msg(" or "), expected.required),
        )
    if expected.message and not any(_says(session, case, expected.message) for case in built_cases):
        yield msg("never makes the checker say '{text}'", text=expected.message)
    if expected.score:
        yield from _score_flaws(session, expected.cases, *expected.score)


def _says(session: Session, case: BuiltCase, message: str) -> bool:
    outcome, checker = session.judge(case), case.checker.program
    if checker is None:  # the default validator's words differ from judge to judge
        return True
    if outcome.verdict not in (Verdict.AC, Verdict.WA):
        return False
    return message.encode() in session.checker_files(outcome).get("judgemessage.txt", b"")


def _score_flaws(
    session: Session, names: tuple[str, ...], low: float, high: float
) -> Iterator[str]:
    groups = session.toolbox.problem.groups
    score = points(
        sum(
            result.score
            for group, result in zip(groups, run_groups(session, groups).groups, strict=True)
            if any(case.name in names for case in group.cases)
        )
    )
    if not points(low) <= score <= points(high):
        wanted = f"{low:g}" if low == high else msg("from {low:g} to {high:g}", low=low, high=high)
        yield msg("scores {score}, and should score {wanted}", score=score, wanted=wanted)


def _timing_warnings(
    session: _RecordingSession, package: Package, example: Example
) -> Iterator[str]:
    """Times so near the limit that another machine could give another verdict."""
    limit = session.limits.cpu_seconds
    fast = limit / min(package.time_multiplier, 2)
    longer = replace(session.limits, cpu_seconds=limit * package.time_margin)
    for expected in example.expectations:
        outcomes = [session.outcomes[name] for name in expected.cases if name in session.outcomes]
        for outcome in outcomes if expected.sets_time_limit else ():
            if (seconds := steady_seconds(session, outcome, fast)) > fast:
                yield msg(
                    "takes {seconds:.2f} s of the {limit:g} s on case {case}",
                    seconds=seconds,
                    limit=limit,
                    case=outcome.case.name,
                )
        slow = (outcome.case for outcome in outcomes if outcome.verdict is Verdict.TLE)
        if expected.required == (Verdict.TLE,) and not any(
            session.run_unscored(case, longer).verdict is Verdict.TLE for case in slow
        ):
            yield msg(
                "is too slow, but by less than the margin of {margin:g} times",
                margin=package.time_margin,
            )
