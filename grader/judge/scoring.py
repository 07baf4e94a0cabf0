"""Running the groups of a problem in order, and what each one earns."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from grader.errors import JudgeError
from grader.judge.session import Outcome, Session
from grader.judge.suite import build_trials
from grader.judge.toolbox import Toolbox
from grader.problem import Group
from grader.problem.rule import Rule
from grader.result import CaseResult, GroupResult, Transcript, Verdict, points
from grader.text import excerpt, printable


@dataclass(frozen=True)
class Scorecard:
    groups: tuple[GroupResult, ...]
    cases: tuple[CaseResult, ...]
    failures: tuple[Outcome, ...]  # the first of each group

    @property
    def score(self) -> float:
        return points(sum(group.score for group in self.groups))


def run_groups(session: Session, groups: Sequence[Group]) -> Scorecard:
    results: dict[str, GroupResult] = {}
    cases: list[CaseResult] = []
    failures: list[Outcome] = []
    for group in groups:
        if all(results[name].verdict is Verdict.AC for name in group.requires):
            results[group.name] = _run_group(session, group, cases, failures)
        else:
            worth = points(group.points)
            results[group.name] = GroupResult(group.name, None, 0, worth, 0, len(group.cases))
    return Scorecard(tuple(results.values()), tuple(cases), tuple(failures))


def _run_group(
    session: Session, group: Group, cases: list[CaseResult], failures: list[Outcome]
) -> GroupResult:
    trials = build_trials(session.toolbox, group)
    verdicts: list[Verdict] = []
    earlier_failures = len(failures)

    def score_case(rule: Rule, place: int) -> float | None:
        outcome = session.judge(trials[place])
        cases.append(_case_result(group, outcome))
        if outcome.verdict is not Verdict.AC and len(failures) == earlier_failures:
            failures.append(outcome)
        verdicts.append(outcome.verdict)
        return _score(session.toolbox, rule, outcome) if outcome.verdict is Verdict.AC else None

    rule = group.rule or Rule(tuple(range(len(trials))), case_score=group.points)
    score, worth = points(rule.evaluate(score_case) or 0), points(group.points)
    if score > worth:
        raise JudgeError(
            f"{session.toolbox.problem.id}: {group.name} scores {score}, above its most, {worth}"
        )
    verdict = next((verdict for verdict in verdicts if verdict is not Verdict.AC), Verdict.AC)
    return GroupResult(group.name, verdict, score, worth, verdicts.count(Verdict.AC), len(trials))


def _score(toolbox: Toolbox, rule: Rule, outcome: Outcome) -> float:
    """Of an accepted case."""
    trial = outcome.trial
    checker = trial.checker.program
    if checker is None or rule.checker_score == "none":
        return rule.case_score
    files = toolbox.review(checker, trial.stdin, trial.expected, outcome.execution.output).run.files
    units = {"score.txt": 1, "score_multiplier.txt": rule.case_score}
    written = [name for name in units if name in files]
    if not written:
        return rule.case_score
    try:
        (name,) = written
        score = float(files[name]) * units[name]
    except ValueError:
        score = math.nan
    in_bounds = rule.checker_score == "free" or 0 <= score <= rule.case_score * (1 + 1e-9)
    if not (math.isfinite(score) and in_bounds):
        raise JudgeError(
            f"{toolbox.problem.id}: the checker {checker.main.name} gives no possible score "
            f"in {' and '.join(written)} (case {trial.name})"
        )
    return score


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
