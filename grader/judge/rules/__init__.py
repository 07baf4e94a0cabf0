"""Checking a problem's rules, and what breaking one costs. It runs after the cases."""

from collections.abc import Sequence
from dataclasses import replace

from grader.errors import JudgeError
from grader.judge.cases import build_cases
from grader.judge.rules.checking import find_violations
from grader.judge.session import Session
from grader.locale import msg
from grader.problem import Group
from grader.problem.rules import Rule
from grader.result import Result, Scope, Verdict, points

__all__ = ["enforce_rules", "find_violations"]


def enforce_rules(result: Result, session: Session, groups: Sequence[Group]) -> Result:
    """Raises JudgeError when the rules cannot be checked, unless no points depend on them."""
    try:
        broken = find_violations(session, groups, is_whole=result.scope is Scope.ALL)
    except JudgeError:
        if result.verdict is Verdict.AC or result.score:
            raise
        return result
    if not broken:
        return result
    kept = [_share_kept(session, group, list(broken)) for group in groups]
    scored = tuple(
        replace(each, score=points(each.score * share))
        for each, share in zip(result.groups, kept, strict=True)
    )
    score = sum(each.score * share for each, share in zip(result.groups, kept, strict=True))
    violations = tuple(each for found in broken.values() for each in found)
    result = replace(result, violations=violations, groups=scored, score=points(score))
    if result.first_failure is None:
        result = replace(result, message=msg("It passes the cases, but breaks a rule."))
    is_wrong = any(rule.penalty is None for rule in broken)
    return replace(result, verdict=Verdict.WA) if is_wrong else result


def _share_kept(session: Session, group: Group, broken: Sequence[Rule]) -> float:
    """Where functions are scored apart, a rule for one costs only that one's points."""
    signature = session.toolbox.problem.signature
    called: set[str | None] = {None}
    if signature and not signature.is_class and any(rule.function for rule in broken):
        called = {signature.called(case.stdin) for case in build_cases(session.toolbox, group)}

    def kept(function: str | None) -> float:
        own = (rule for rule in broken if not function or rule.function in (None, function))
        return max(0, 1 - sum(100 if r.penalty is None else r.penalty for r in own) / 100)

    return sum(map(kept, called)) / len(called)
