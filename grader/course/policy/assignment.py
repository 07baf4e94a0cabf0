"""An assignment: what is graded, by when, and the decisions that an instructor made by hand.

Students are named by any of their ids, which are kept here as `names.id_key` spells them.
"""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta, tzinfo
from typing import TypeVar

from grader.course.policy.dates import show_time
from grader.course.policy.decisions import Decision, Kind
from grader.course.policy.marking import Rubric
from grader.course.roster.names import id_key
from grader.locale import msg
from grader.problem import Problem
from grader.result import FeedbackLevel, points
from grader.result.visibility import HintLevel

IGNORE = "ignore"  # in place of a student or an exercise

T = TypeVar("T")


@dataclass(frozen=True)
class LatePolicy:
    percent: float = 0
    percent_per_day: float = 0
    max_percent: float = 100
    grace_minutes: float = 0
    max_days: int | None = None

    def days(self, time: datetime, deadline: datetime, zone: tzinfo | None) -> int:
        """Each started day counts. A day runs to the same time on the clock, 23 to 25 hours on."""
        if int(time.timestamp()) - deadline.timestamp() <= self.grace_minutes * 60:
            return 0
        # A deadline that names its own place follows that place's clock changes.
        zone = deadline.tzinfo if "/" in str(deadline.tzinfo) else zone or deadline.tzinfo
        # Two times of one zone subtract as readings of its clock.
        elapsed = time.replace(microsecond=0).astimezone(zone) - deadline.astimezone(zone)
        return max(1, math.ceil(elapsed / timedelta(days=1)))

    def penalty(self, days: int) -> float:
        """In percent of the score earned."""
        if days == 0:
            return 0
        if self.max_days is not None and days > self.max_days:
            return 100
        return min(self.max_percent, self.percent + self.percent_per_day * days)


@dataclass(frozen=True)
class Override:
    score: float
    reason: str


@dataclass(frozen=True, kw_only=True)
class Assignment:
    title: str = ""
    problems: tuple[Problem, ...] = ()  # empty: those that the class submitted
    weights: Mapping[str, float] = field(default_factory=dict)
    rubrics: Mapping[str, Rubric] = field(default_factory=dict)  # of what is marked by hand too
    languages: tuple[str, ...] = ()  # ids; empty: any
    feedback: FeedbackLevel = FeedbackLevel.FULL
    hints: HintLevel = HintLevel.LINE
    opens: datetime | None = None  # on the web judge
    deadline: datetime | None = None
    zone: tzinfo | None = None
    late: LatePolicy | None = None
    best_attempt: bool = False
    max_attempts: int | None = None  # for each exercise, on the web judge
    each_exercise: bool = False  # an attempt counts for each, as always on the web judge
    teams: bool | None = None  # None: in a batch as the roster says, and on the web judge not
    grade_drafts: bool = False
    zero_missing: bool = True
    extensions: Mapping[str, datetime] = field(default_factory=dict)
    submitted: Mapping[str, datetime] = field(default_factory=dict)
    matches: Mapping[str, str] = field(default_factory=dict)  # an upload's id or name: a student
    files: Mapping[str, str] = field(default_factory=dict)  # a path: an exercise
    # By student, then by exercise or, for the total, by None.
    overrides: Mapping[str, Mapping[str | None, Override]] = field(default_factory=dict)
    # Bonuses, deductions and excusals, by student.
    allowances: Mapping[str, Sequence[Decision]] = field(default_factory=dict)
    warnings: tuple[str, ...] = ()  # about the file

    def weight(self, problem: Problem) -> float:
        """The automatic points."""
        return points(self.weights.get(problem.id, problem.max_score))

    def most(self, problem: Problem) -> float:
        """With the points that are given by hand."""
        rubric = self.rubrics.get(problem.id)
        return points(self.weight(problem) + (rubric.points if rubric else 0))

    def automatic(self) -> "Assignment":
        """As if nothing were marked by hand."""
        return replace(self, rubrics={}) if self.rubrics else self

    def extension_for(self, *ids: str) -> datetime | None:
        """The latest under any of these ids, unless the class's own deadline is later still."""
        own = filter(None, (for_student(self.extensions, [id]) for id in ids))
        latest = max(own, key=datetime.timestamp, default=None)
        if latest and self.deadline and latest.timestamp() < self.deadline.timestamp():
            return None
        return latest

    def deadline_for(self, *ids: str) -> datetime | None:
        """An extension never shortens the time, so it sets no limit where the class has none."""
        return self.deadline and (self.extension_for(*ids) or self.deadline)

    def accepts(self, time: datetime, *ids: str) -> bool:
        """Whether work that this student hands in at `time` can still earn points."""
        deadline = self.deadline_for(*ids)
        if deadline is None or self.late is None:
            return True
        return self.late.penalty(self.late.days(time, deadline, self.zone)) < 100

    def named_students(self) -> list[str]:
        tables = (self.extensions, self.submitted, self.overrides, self.allowances)
        return list(dict.fromkeys(id for table in tables for id in table))

    def with_decisions(self, decisions: Iterable[Decision]) -> "Assignment":
        """In place of those that it has."""
        spelled = {problem.id.casefold(): problem.id for problem in self.problems}
        extensions: dict[str, datetime] = {}
        overrides: dict[str, dict[str | None, Override]] = {}
        allowances: dict[str, list[Decision]] = {}
        for each in decisions:
            student = id_key(each.student)
            exercise = each.exercise and spelled.get(each.exercise.casefold(), each.exercise)
            if each.deadline:
                extensions[student] = each.deadline
            elif each.kind is Kind.OVERRIDE:
                override = Override(points(each.points or 0), each.reason)
                overrides.setdefault(student, {})[exercise] = override
            else:
                allowances.setdefault(student, []).append(replace(each, exercise=exercise))
        return replace(self, extensions=extensions, overrides=overrides, allowances=allowances)

    def idle_extensions(self, places: Iterable[tuple[str, str]]) -> Iterator[str]:
        """Warnings, given where each student's extension was made."""
        for place, student in places:
            if self.deadline is None:
                yield msg(
                    "{place}: the class has no deadline, so the extension of {student} sets none.",
                    place=place,
                    student=student,
                )
            elif self.extension_for(student) is None:
                yield msg(
                    "{place}: the extension of {student} ends before the class's deadline of "
                    "{deadline}, which applies instead.",
                    place=place,
                    student=student,
                    deadline=show_time(self.deadline, self.zone),
                )


def for_student(table: Mapping[str, T], ids: Iterable[str]) -> T | None:
    return next((table[key] for key in map(id_key, ids) if key in table), None) if table else None
