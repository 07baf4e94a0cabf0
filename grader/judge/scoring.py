"""Running the groups of a problem in order, and what each one earns."""

from collections.abc import Sequence
from dataclasses import dataclass

from grader.judge.session import Outcome, Session
from grader.judge.suite import build_trials
from grader.problem import Group
from grader.result import CaseResult, GroupResult, Transcript, Verdict, points
from grader.text import excerpt, printable


@dataclass(frozen=True)
class Scorecard:
    groups: tuple[GroupResult, ...]
    cases: tuple[CaseResult, ...]
    failures: tuple[Outcome, ...]  # in the order they ran

    @property
    def score(self) -> float:
        return points(sum(group.score for group in self.groups))


def run_groups(session: Session, groups: Sequence[Group]) -> Scorecard:
    results: dict[str, GroupResult] = {}
    cases: list[CaseResult] = []
    failures: list[Outcome] = []
    for group in groups:
        verdict: Verdict | None = None
        passed = 0
        if all(results[name].verdict is Verdict.AC for name in group.requires):
            for trial in build_trials(session.toolbox, group):
                outcome = session.judge(trial)
                cases.append(_case_result(group, outcome))
                verdict = outcome.verdict
                if verdict is not Verdict.AC:
                    failures.append(outcome)
                    break
                passed += 1
        worth = points(group.points)
        score = worth if verdict is Verdict.AC else 0
        results[group.name] = GroupResult(
            group.name, verdict, score, worth, passed, len(group.cases)
        )
    return Scorecard(tuple(results.values()), tuple(cases), tuple(failures))


def _case_result(group: Group, outcome: Outcome) -> CaseResult:
    trial, execution = outcome.trial, outcome.execution
    transcript = None
    if not trial.hidden:
        transcript = Transcript(
            excerpt(trial.stdin),
            excerpt(trial.expected),
            excerpt(execution.output),
            printable(execution.stderr),
        )
    return CaseResult(
        trial.name,
        group.name,
        outcome.verdict,
        round(execution.run.cpu_ms, 1),
        execution.run.memory_kib,
        outcome.summary if trial.hidden else outcome.message,
        transcript,
    )
