"""The check of an ICPC package's `submissions/`."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from grader.authoring.bench import Bench
from grader.authoring.findings import Check, Finding, Status
from grader.authoring.solutions import steady_seconds
from grader.judge import Outcome, Session, Trial, open_session
from grader.judge.scoring import run_groups
from grader.languages import CompileError
from grader.problem import Example, Expectation, Package
from grader.result import Verdict, points
from grader.text import counted

_CHECK = Check("submissions")


@dataclass(frozen=True)
class _RecordingSession(Session):
    """Runs each case once, however many expectations ask about it."""

    outcomes: dict[str, Outcome] = field(default_factory=dict)

    def judge(self, trial: Trial) -> Outcome:
        if trial.name not in self.outcomes:
            self.outcomes[trial.name] = super().judge(replace(trial, hidden=False))
        return self.outcomes[trial.name]


def check_examples(bench: Bench) -> list[Finding]:
    package = bench.problem.package
    assert package is not None
    if not package.examples:
        return [_CHECK.skipped("there is none that can be run")]
    findings = bench.map(lambda example: _examine(bench, package, example), package.examples)
    ran = sum(not finding or finding.status is not Status.SKIPPED for finding in findings)
    limit = bench.problem.limits.cpu_seconds
    success = f"{counted(ran, 'submission')} judged as declared, with a time limit of {limit:g} s"
    return _CHECK.conclude(findings, success if ran else None)


def _examine(bench: Bench, package: Package, example: Example) -> Finding | None:
    program = example.program
    if why := bench.cannot_run(program.main):
        return _CHECK.skipped(why)
    try:
        with open_session(bench.toolbox, program.main, program.helpers) as plain:
            session = _RecordingSession(plain.toolbox, plain.program, plain.limits)
            for expected in example.expectations:
                trials = [bench.trials[name] for name in expected.cases]
                if flaw := next(_flaws(session, expected, trials), None):
                    return _CHECK.fault(f"{example.name} {flaw}")
            doubt = next(_doubts(session, package, example), None)
    except CompileError as error:
        return _CHECK.fault(f"{example.name} does not build: {error}")
    return _CHECK.warning(f"{example.name} {doubt}") if doubt else None


def _verdict(outcome: Outcome) -> Verdict:
    """The format knows no other way to be stopped than a crash."""
    return Verdict.RE if outcome.verdict in (Verdict.MLE, Verdict.OLE) else outcome.verdict


def _flaws(session: Session, expected: Expectation, trials: list[Trial]) -> Iterator[str]:
    permits_all = len(expected.permitted) == len((Verdict.AC, Verdict.WA, Verdict.TLE, Verdict.RE))
    for outcome in () if permits_all else map(session.judge, trials):
        if _verdict(outcome) not in expected.permitted:
            detail = f": {outcome.message}" if outcome.message else ""
            yield f"gets {outcome.verdict} on case {outcome.trial.name}{detail}"
    if not any(_verdict(session.judge(trial)) in expected.required for trial in trials):
        yield f"gets {' or '.join(expected.required)} on no case; add one that catches it"
    if expected.message and not any(_says(session, trial, expected.message) for trial in trials):
        yield f"never makes the checker say '{expected.message}'"
    if expected.score:
        yield from _score_flaws(session, expected.cases, *expected.score)


def _says(session: Session, trial: Trial, message: str) -> bool:
    outcome, checker = session.judge(trial), trial.checker.program
    if checker is None:  # the default validator's words differ from judge to judge
        return True
    if outcome.verdict not in (Verdict.AC, Verdict.WA):
        return False
    review = session.toolbox.review(checker, trial.stdin, trial.expected, outcome.execution.output)
    return message.encode() in review.run.files.get("judgemessage.txt", b"")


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
        wanted = f"{low:g}" if low == high else f"from {low:g} to {high:g}"
        yield f"scores {score}, and should score {wanted}"


def _doubts(session: _RecordingSession, package: Package, example: Example) -> Iterator[str]:
    """Times so near the limit that another machine could give another verdict."""
    limit = session.limits.cpu_seconds
    fast = limit / min(package.time_multiplier, 2)
    longer = replace(session.limits, cpu_seconds=limit * package.time_margin)
    for expected in example.expectations:
        outcomes = [session.outcomes[name] for name in expected.cases if name in session.outcomes]
        for outcome in outcomes if expected.sets_time_limit else ():
            if (seconds := steady_seconds(session, outcome, fast)) > fast:
                yield f"takes {seconds:.2f} s of the {limit:g} s on case {outcome.trial.name}"
        slow = (outcome.trial for outcome in outcomes if outcome.verdict is Verdict.TLE)
        if expected.required == (Verdict.TLE,) and not any(
            session.probe(trial, longer).verdict is Verdict.TLE for trial in slow
        ):
            yield f"is too slow, but by less than the margin of {package.time_margin:g} times"
