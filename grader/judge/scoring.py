"""Running the groups of a problem in order, and what each one earns."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

from grader.errors import JudgeError
from grader.judge.cases import BuiltCase, build_cases
from grader.judge.session import Outcome, Session
from grader.judge.transcripts import transcript
from grader.locale import msg
from grader.problem import Group, Problem
from grader.problem.scoring import Scoring
from grader.result import CaseResult, GroupResult, Verdict, points
from grader.text import excerpt


@dataclass(frozen=True)
class Scorecard:
    groups: tuple[GroupResult, ...]
    cases: tuple[CaseResult, ...]
    failures: tuple[Outcome, ...]  # the first of each group
    near_time_limit: bool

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
    return Scorecard(
        tuple(results.values()), tuple(cases), tuple(failures), session.near_time_limit
    )


def _run_group(
    session: Session, group: Group, cases: list[CaseResult], failures: list[Outcome]
) -> GroupResult:
    built = build_cases(session.toolbox, group)
    verdicts: list[Verdict] = []
    earlier_failures = len(failures)

    def score_case(scoring: Scoring, place: int) -> float | None:
        outcome = session.judge(built[place])
        cases.append(_case_result(session, group, outcome))
        if outcome.verdict is not Verdict.AC and len(failures) == earlier_failures:
            failures.append(outcome)
        verdicts.append(outcome.verdict)
        return _score(session, scoring, outcome) if outcome.verdict is Verdict.AC else None

    scoring = group.scoring or _scoring(session.toolbox.problem, group, built)
    score, worth = points(scoring.evaluate(score_case) or 0), points(group.points)
    if score > worth:
        raise JudgeError(
            msg(
                "{problem}: {group} scores {score}, above its most, {worth}",
                problem=session.toolbox.problem.id,
                group=group.name,
                score=score,
                worth=worth,
            )
        )
    verdict = next((verdict for verdict in verdicts if verdict is not Verdict.AC), Verdict.AC)
    return GroupResult(group.name, verdict, score, worth, verdicts.count(Verdict.AC), len(built))


def _scoring(problem: Problem, group: Group, built: Sequence[BuiltCase]) -> Scoring:
    """Each function of a group earns an equal share, for all of its cases or case by case."""
    if problem.interactor:
        from grader.judge import interaction

        return interaction.scoring(group, len(built))
    signature = problem.signature
    several = signature and not signature.is_class and len(signature.functions) > 1
    places: dict[str, list[int]] = {}
    for place, case in enumerate(built):
        places.setdefault(signature.called(case.stdin) if signature and several else "", []).append(
            place
        )
    whole = Scoring((), case_score=group.points)
    averaged = replace(whole, aggregate="avg", accepts="always", stops=False)
    each = averaged if group.scores_each else whole
    return replace(
        averaged, parts=tuple(replace(each, parts=tuple(own)) for own in places.values())
    )


def _score(session: Session, scoring: Scoring, outcome: Outcome) -> float:
    """Of an accepted case."""
    case = outcome.case
    checker = case.checker.program
    if checker is None or scoring.checker_score == "none":
        return scoring.case_score
    files = session.checker_files(outcome)
    units = {"score.txt": 1, "score_multiplier.txt": scoring.case_score}
    written = [name for name in units if name in files]
    if not written:
        return scoring.case_score
    try:
        (name,) = written
        score = float(files[name]) * units[name]
    except ValueError:
        score = math.nan
    in_bounds = scoring.checker_score == "free" or 0 <= score <= scoring.case_score * (1 + 1e-9)
    if not (math.isfinite(score) and in_bounds):
        raise JudgeError(
            msg(
                "{problem}: the checker {file} gives no possible score in {files} (case {case})",
                problem=session.toolbox.problem.id,
                file=checker.main.name,
                files=" and ".join(written),
                case=case.name,
            )
        )
    return score


def _case_result(session: Session, group: Group, outcome: Outcome) -> CaseResult:
    case, execution = outcome.case, outcome.execution
    shown = None if case.hidden else transcript(session, outcome)
    if shown and (suite := session.toolbox.problem.suite):
        shown = replace(shown, input=excerpt(suite.by_id[case.stdin.decode()].source.encode()))
    return CaseResult(
        case.name,
        group.name,
        outcome.verdict,
        round(execution.run.cpu_ms, 1),
        execution.run.memory_kib,
        outcome.summary if case.hidden else outcome.message,
        shown,
    )
