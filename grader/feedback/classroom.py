"""What the results of a whole class show that no single one does."""

import keyword
import math
import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from textwrap import shorten

from grader.locale import msg
from grader.result import Feedback, Result, Verdict
from grader.result.feedback import BugGroup

_SUSPICIOUS_SHARE = 0.8
_FEWEST_STUDENTS = 5
_TITLE_INPUT = 60  # characters
_TITLE_CALL = 100
_VARIABLE = re.compile(r"\b[^\W\d]\w*\b(?!\()")


def group_bugs(results: Iterable[tuple[str, Result]]) -> tuple[BugGroup, ...]:
    """From (student id, result): by mistake, or else by behavior and fix. The largest is first."""
    members: dict[tuple[str, str], dict[str, Result]] = defaultdict(dict)
    for student, result in results:
        feedback = result.feedback
        if feedback and (bug := feedback.mistake_id or feedback.fingerprint):
            members[result.problem, bug][student] = result
    merged: dict[tuple[str, str], dict[str, Result]] = defaultdict(dict)
    for (problem, bug), found in members.items():
        merged[problem, _usual_fix(found.values()) or bug].update(found)
    groups = [_group(problem, found) for (problem, _), found in merged.items()]
    return tuple(sorted(groups, key=lambda g: (-len(g.students), g.problem, g.title, g.students)))


def _usual_fix(results: Collection[Result]) -> str | None:
    """The change that mends most of them, without their own names for things."""
    fixes: Counter[str] = Counter()
    for feedback in filter(None, (result.feedback for result in results)):
        if feedback.fault and feedback.fault.diff and not feedback.mistake_id:
            changed = "".join(re.findall(r"(?m)^[-+].*", feedback.fault.diff))
            plain = _VARIABLE.sub(lambda name: name[0] * keyword.iskeyword(name[0]) or "_", changed)
            fixes["".join([feedback.fault.kind, *plain.split()])] += 1
    return next((fix for fix, count in fixes.items() if 2 * count > len(results)), None)


def _group(problem: str, members: dict[str, Result]) -> BugGroup:
    students = tuple(sorted(members))
    clearest = min((members[student] for student in students), key=_obscurity)
    feedback = clearest.feedback or Feedback()
    return BugGroup(
        problem, feedback.wording.mistake or _symptom(clearest, feedback), students, feedback
    )


def _obscurity(result: Result) -> tuple[float, float]:
    """The smallest counterexample shows a bug best, and then the smallest fix."""
    feedback = result.feedback or Feedback()
    example, fault = feedback.counterexample, feedback.fault
    lines = len(fault.lines) if fault and fault.diff else math.inf
    return len(example.input) if example else math.inf, lines


def _symptom(result: Result, feedback: Feedback) -> str:
    if example := feedback.counterexample:
        if example.call and (answer := example.answer):
            call = _one_line("; ".join(line.rstrip(";") for line in example.call.split("\n")))
            if answer.got is None or answer.of_class or answer.got == answer.expected:
                return msg("Fails on {call}.", call=call)
            # Two bugs may share their smallest input.
            return msg("{call} gives {got}.", call=call, got=_one_line(answer.got))
        stdin = " / ".join(example.input.strip().split("\n"))
        return msg(
            "Fails on the input {input}.", input=shorten(stdin, _TITLE_INPUT, placeholder=" …")
        )
    if case := result.first_failure:
        return msg("{verdict} on {case}.", verdict=result.verdict.words, case=case.name)
    return result.verdict.words


def _one_line(text: str) -> str:
    text = text.replace("\n", "")
    return text if len(text) <= _TITLE_CALL else text[:_TITLE_CALL] + "…"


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
        msg(
            "{problem}: {count} of the {total} submissions that reached case "
            "{name} fail it. Check the case, its limits and the statement.",
            problem=problem,
            count=count,
            total=ran[problem, group, name],
            name=name,
        )
        for (problem, group, name), count in sorted(failed.items())
        if count >= max(_FEWEST_STUDENTS, _SUSPICIOUS_SHARE * ran[problem, group, name])
        and 2 * count >= judged[problem]
    ]
