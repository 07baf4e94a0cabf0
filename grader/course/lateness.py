"""How late an attempt is, and which attempts are therefore in the running."""

from collections.abc import Sequence
from dataclasses import dataclass

from grader.course.assignment import Assignment, LatePolicy, for_student
from grader.course.dates import show_time
from grader.course.work import Attempt, Student
from grader.result import points
from grader.text import counted


@dataclass(frozen=True)
class Lateness:
    percent: float = 0
    note: str = ""
    is_late: bool = False
    unknown: bool = False  # the penalty could be higher: nothing says when it was handed in


def lateness(assignment: Assignment, student: Student, attempt: Attempt) -> Lateness:
    policy, zone = assignment.late or LatePolicy(), assignment.zone
    deadline = assignment.deadline_for(*student.ids)
    extended = for_student(assignment.extensions, student.ids) is not None
    time = attempt.time
    if attempt is student.attempts[-1]:
        time = for_student(assignment.submitted, student.ids) or time
    if time is not None and deadline is not None:
        time = time if time.tzinfo else time.replace(tzinfo=zone)
        days = policy.days(time, deadline)
        due = f"the {'extended ' if extended else ''}deadline of {show_time(deadline, zone)}"
        if days == 0:
            return Lateness(note=f"Handed in by {due}." if extended else "")
        when = f"Handed in {show_time(time, zone)}, {counted(days, 'day')} after {due}"
        return _charged(policy.penalty(days), when)
    if not attempt.flagged_late:
        return Lateness(unknown=assignment.late is not None and attempt.flagged_late is None)
    if extended:
        return Lateness(note="Marked late by the course system, but covered by an extension.")
    unknown = policy.penalty(1) != policy.penalty(10**6)
    counted_as = ", which is counted as 1 day" if unknown else ""
    return _charged(policy.penalty(1), f"Marked late by the course system{counted_as}", unknown)


def _charged(percent: float, when: str, unknown: bool = False) -> Lateness:
    note = when + (f": {points(percent)}% off." if percent else ".")
    return Lateness(percent, note, is_late=True, unknown=unknown)


def contenders(
    assignment: Assignment, student: Student, attempts: Sequence[Attempt]
) -> Sequence[Attempt]:
    """The attempts that may count. One too late to earn anything replaces no earlier one."""
    earning = [each for each in attempts if lateness(assignment, student, each).percent < 100]
    attempts = earning or attempts
    return attempts if assignment.best_attempt else attempts[-1:]
