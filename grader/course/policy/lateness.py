"""How late an attempt is, and which attempts may therefore count."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from grader.course.policy.assignment import Assignment, LatePolicy, for_student
from grader.course.policy.dates import show_time
from grader.course.policy.work import Attempt, Student
from grader.locale import msg, plural
from grader.result import points


@dataclass(frozen=True)
class Lateness:
    days: int = 0
    percent: float = 0  # taken from the points earned
    note: str = ""
    unknown: bool = False  # the penalty could be higher: nothing says when it was handed in


def lateness(assignment: Assignment, student: Student, attempt: Attempt) -> Lateness:
    policy, zone = assignment.late or LatePolicy(), assignment.zone
    deadline = assignment.deadline_for(*student.ids)
    extended = assignment.extension_for(*student.ids) is not None
    time = attempt.time
    if attempt is student.attempts[-1]:
        time = for_student(assignment.submitted, student.ids) or time
    if time is not None and deadline is not None:
        time = time if time.tzinfo else time.replace(tzinfo=zone)
        days = policy.days(time, deadline, zone)
        if not (days or extended):
            return Lateness()
        due = msg("the deadline of {time}", time=show_time(deadline, zone))
        if extended:
            due = msg("the extended deadline of {time}", time=show_time(deadline, zone))
        if days == 0:
            return Lateness(note=msg("Handed in by {deadline}.", deadline=due))
        when = plural(
            "Handed in {time}, {n} day after {deadline}",
            "Handed in {time}, {n} days after {deadline}",
            days,
            time=show_time(time, zone),
            deadline=due,
        )
        return _charged(policy, days, when)
    if not attempt.flagged_late:
        return Lateness(unknown=bool(assignment.late and not time and attempt.flagged_late is None))
    if extended:
        return Lateness(note=msg("Marked late by the course system, but covered by an extension."))
    if policy.penalty(1) == policy.penalty(10**6):
        return _charged(policy, 1, msg("Marked late by the course system"))
    when = msg("Marked late by the course system, which is counted as 1 day")
    return replace(_charged(policy, 1, when), unknown=True)


def _charged(policy: LatePolicy, days: int, when: str) -> Lateness:
    if percent := policy.penalty(days):
        note = msg("{when}: {percent}% off.", when=when, percent=points(percent))
        return Lateness(days, percent, note)
    return Lateness(days, note=msg("{when}.", when=when))


def to_judge(assignment: Assignment, student: Student) -> Sequence[Attempt]:
    """The attempts that may count for some exercise, the oldest first."""
    attempts = student.attempts
    if not assignment.each_exercise:
        return contenders(assignment, student, attempts)
    wanted = set()
    for problem in assignment.problems:
        own = [each for each in attempts if any(f.problem == problem.id for f in each.files)]
        wanted |= set(map(id, contenders(assignment, student, own)))
    return [each for each in attempts if id(each) in wanted]


def contenders(
    assignment: Assignment, student: Student, attempts: Sequence[Attempt]
) -> Sequence[Attempt]:
    """The attempts that may count. One too late to earn anything replaces no earlier one."""
    earning = [each for each in attempts if lateness(assignment, student, each).percent < 100]
    attempts = earning or attempts
    return attempts if assignment.best_attempt else attempts[-1:]
