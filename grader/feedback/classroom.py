"""What the results of a whole class show that no single one does."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from textwrap import shorten

from grader.result import Feedback, Result, Verdict
from grader.result.feedback import BugGroup

_SUSPICIOUS_SHARE = 0.8
_FEWEST_STUDENTS = 5
_TITLE_INPUT = 60  # characters


def group_bugs(results: Iterable[tuple[str, Result]]) -> tuple[BugGroup, ...]:
    """From (student id, result): by mistake, or else by behavior. The largest group is first."""
    members: dict[tuple[str, str], dict[str, Result]] = defaultdict(dict)
    for student, result in results:
        feedback = result.feedback
        if feedback and (bug := feedback.mistake_id or feedback.fingerprint):
            members[result.problem, bug][student] = result
    groups = [_group(problem, found) for (problem, _), found in members.items()]
    return tuple(sorted(groups, key=lambda g: (-len(g.students), g.problem, g.title, g.students)))


def _group(problem: str, members: dict[str, Result]) -> BugGroup:
    students = tuple(sorted(members))
    clearest = min((members[student] for student in students), key=_counterexample_size)
    feedback = clearest.feedback or Feedback()
    return BugGroup(problem, feedback.mistake or _symptom(clearest, feedback), students, feedback)


def _counterexample_size(result: Result) -> float:
    example = result.feedback.counterexample if result.feedback else None
    return len(example.input) if example else float("inf")


def _symptom(result: Result, feedback: Feedback) -> str:
    if example := feedback.counterexample:
        stdin = " / ".join(example.input.strip().split("\n"))
        return f"Fails on the input {shorten(stdin, _TITLE_INPUT, placeholder=' …')}."
    case = result.first_failure
    return f"{result.verdict.words} on {case.name}." if case else f"{result.verdict.words}."


def suspicious_cases(results: Iterable[Result]) -> list[str]:
    """A warning for each case that nearly everyone who reached it failed."""
    ran: Counter[tuple[str, str, str]] = Counter()
    failed: Counter[tuple[str, str, str]] = Counter()
    judged: Counter[str] = Counter()
    for result in results:
        if result.verdict is Verdict.JE or not result.cases:
            continue
        judged[result.problem] += 1
        for case in result.cases:
            key = (result.problem, case.group, case.name)
            ran[key] += 1
            failed[key] += case.verdict is not Verdict.AC
    return [
        f"{problem}: {count} of the {ran[problem, group, name]} submissions that reached case "
        f"{name} fail it. Check the case, its limits and the statement."
        for (problem, group, name), count in sorted(failed.items())
        if count >= max(_FEWEST_STUDENTS, _SUSPICIOUS_SHARE * ran[problem, group, name])
        and 2 * count >= judged[problem]
    ]
