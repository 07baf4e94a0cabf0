"""An assignment: what is graded, by when, and the decisions that an instructor made by hand.

Students are named by any of their ids, which are kept here as `names.id_key` spells them.
"""

import math
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta, tzinfo
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from grader.course.policy.dates import parse_time, parse_zone, show_time
from grader.course.policy.decisions import Decision, Kind, decisions_in
from grader.course.policy.marking import Rubric
from grader.course.roster.names import id_key, listed
from grader.errors import InputError, suggest
from grader.files import read_bytes
from grader.languages import load_languages
from grader.locale import msg
from grader.problem import Catalog, Problem
from grader.result import FeedbackLevel, points
from grader.result.marks import RubricItem
from grader.result.visibility import HintLevel

if TYPE_CHECKING:
    from grader.course.policy.assignment_spec import AssignmentSpec
    from grader.yamlfile import Document, Where

VERSION = 1
MAX_MIB = 4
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


def load_assignment(path: Path, catalog: Catalog, given: Sequence[Problem] = ()) -> Assignment:
    """Exercises named by path are looked for beside the file. It may name those `given` by id."""
    return parse_assignment(str(path), read_bytes(path, MAX_MIB), catalog, path.parent, given)


def parse_assignment(
    name: str,
    data: bytes,
    catalog: Catalog,
    folder: Path | None = None,
    given: Sequence[Problem] = (),
    *,
    decisions: bool = True,
) -> Assignment:
    """Without a `folder`, exercises are known by their ids in the catalog alone."""
    from grader.course.policy.assignment_spec import AssignmentSpec
    from grader.yamlfile import Document

    warnings: list[str] = []
    document = Document(name, data, warnings.append)
    version = document.value.get("version", "") if isinstance(document.value, dict) else ""
    if str(version).isdecimal() and version != str(VERSION):
        raise document.error(
            ("version",), msg("is not {known}; upgrade grader to read this file", known=VERSION)
        )
    spec = document.parse(AssignmentSpec)
    if not decisions:
        spec = spec.model_copy(update=dict.fromkeys(map(str, Kind), ()))
    assignment = _Reader(document, spec, catalog, folder, given).read()
    return replace(assignment, warnings=(*warnings, *assignment.warnings))


@dataclass
class _Reader:
    document: "Document"
    spec: "AssignmentSpec"
    catalog: Catalog
    folder: Path | None
    given: Sequence[Problem]

    def read(self) -> Assignment:
        spec = self.spec
        loaded = [self._with_rules(at, self._problem(at)) for at in range(len(spec.exercises))]
        if spec.rules and not loaded:
            raise self.document.error(("rules",), msg("need a list of `exercises` to apply to"))
        problems = self._unique("exercises", [(problem.id, problem) for problem in loaded])
        weights = zip(problems, spec.exercises, strict=True)
        assignment = Assignment(
            title=spec.title,
            problems=tuple(problems.values()),
            weights={id: entry.weight for id, entry in weights if entry.weight is not None},
            languages=tuple(self._language(at) for at in range(len(spec.languages))),
            feedback=spec.feedback,
            hints=spec.hints,
            late=LatePolicy(**spec.late.model_dump()) if spec.late else None,
            best_attempt=spec.attempt == "best",
            max_attempts=spec.max_attempts,
            each_exercise=spec.each_exercise,
            teams=spec.teams,
            grade_drafts=spec.grade_drafts,
            zero_missing=spec.not_submitted == "zero",
            matches=self._unique("matches", [(id_key(m.upload), m.student) for m in spec.matches]),
        )
        if 0 < len(assignment.weights) < len(problems):
            raise self.document.error(("exercises",), msg("give every exercise a weight, or none"))
        assignment = replace(self._with_times(assignment), rubrics=self._rubrics(assignment))
        places = (
            (self.document.place(("extensions", at)), entry.student)
            for at, entry in enumerate(spec.extensions)
        )
        return replace(
            assignment,
            files=self._files(assignment),
            overrides=self._overrides(assignment),
            allowances=self._allowances(assignment),
            warnings=tuple(assignment.idle_extensions(places)),
        )

    def _rubrics(self, assignment: Assignment) -> dict[str, Rubric]:
        rubrics: dict[str, Rubric] = {}
        for name, entry in self.spec.marking.items():
            where = ("marking", name)
            exercise, items = self._exercise(where, name, assignment), {}
            if exercise in rubrics:
                raise self.document.error(where, msg("{name} is given twice", name=name))
            for id, item in entry.rubric.items():
                if not re.fullmatch(r"\w[\w-]*", id) or id.casefold() in items:
                    message = msg("needs an id of its own, of letters, digits and hyphens")
                    raise self.document.error((*where, "rubric", id), message)
                items[id.casefold()] = RubricItem(id, points(item.points), item.text)
            amounts = [item.points for item in items.values() if item.points]
            adds_up = entry.start == "zero" if entry.start else min(amounts, default=0) > 0
            most = points(entry.points)
            rubrics[exercise] = Rubric(most, 0 if adds_up else most, tuple(items.values()))
        return rubrics

    def _allowances(self, assignment: Assignment) -> dict[str, list[Decision]]:
        allowances: dict[str, list[Decision]] = {}
        decisions = list(decisions_in(self.spec))
        for kind in (Kind.ADJUSTMENT, Kind.EXCUSAL):
            for at, each in enumerate(each for each in decisions if each.kind is kind):
                own = allowances.setdefault(id_key(each.student), [])
                if each.subject in (other.subject for other in own):
                    twice = msg("{name} is given twice", name=each.student)
                    raise self.document.error((kind, at), twice)
                where = (kind, at, "exercise")
                exercise = each.exercise and self._exercise(where, each.exercise, assignment)
                own.append(replace(each, exercise=exercise))
        return allowances

    def _unique(self, section: str, pairs: list[tuple[str, T]]) -> dict[str, T]:
        table: dict[str, T] = {}
        for at, (key, value) in enumerate(pairs):
            if key in table:
                raise self.document.error((section, at), msg("{name} is given twice", name=key))
            table[key] = value
        return table

    def _located(self, where: "Where", read: Callable[[], T]) -> T:
        """Adds the file, line and key to an error that `read` raises."""
        try:
            return read()
        except (InputError, ValueError) as error:
            raise self.document.error(where, str(error)) from None

    def _problem(self, at: int) -> Problem:
        name = self.spec.exercises[at].id
        for problem in self.given:
            if problem.id.casefold() == name.casefold():
                return problem
        known = {id.casefold(): id for id in self.catalog.paths}
        if name.casefold() in known:
            return self.catalog.load(known[name.casefold()])
        if self.folder is not None and (self.folder / name).exists():
            return self.catalog.load(self.folder / name)
        others = msg("; `grader list` shows the ids")
        if self.folder is None:
            others = msg("; the ids are {ids}", ids=listed(list(known.values()), 40))
        hint = suggest(name, known.values()) or others
        raise self.document.error(
            ("exercises", at), msg("no such problem as '{name}'{hint}", name=name, hint=hint)
        )

    def _with_rules(self, at: int, problem: Problem) -> Problem:
        """The exercise as this assignment asks for it."""
        from grader.problem.rules_spec import read_rules

        entry, signature = self.spec.exercises[at], problem.signature
        rules = read_rules(self.spec.rules, self.document, ("rules",), signature, problem.rules)
        rules = read_rules(entry.rules, self.document, ("exercises", at, "rules"), signature, rules)
        if entry.as_:
            titles = {locale: f"{title} ({entry.as_})" for locale, title in problem.title.items()}
            problem = replace(problem, id=entry.as_, title=titles)
        return problem if rules == problem.rules else replace(problem, rules=rules)

    def _language(self, at: int) -> str:
        languages = load_languages(self.catalog.folders)
        return self._located(("languages", at), lambda: languages.named(self.spec.languages[at])).id

    def _with_times(self, assignment: Assignment) -> Assignment:
        spec, zone = self.spec, None
        if spec.timezone:
            zone = self._located(("timezone",), lambda: parse_zone(spec.timezone))
        deadline = self._time(("deadline",), spec.deadline, zone) if spec.deadline else None
        zone = zone or (deadline.tzinfo if deadline else None)
        opens = self._time(("opens",), spec.opens, zone) if spec.opens else None
        if opens and deadline and opens >= deadline:
            raise self.document.error(("opens",), msg("should be before the deadline"))
        extensions = [
            (
                id_key(entry.student),
                self._time(("extensions", at, "deadline"), entry.deadline, zone),
            )
            for at, entry in enumerate(spec.extensions)
        ]
        submitted = [
            (id_key(entry.student), self._time(("submitted", at, "time"), entry.time, zone))
            for at, entry in enumerate(spec.submitted)
        ]
        return replace(
            assignment,
            zone=zone or (opens.tzinfo if opens else None),
            opens=opens,
            deadline=deadline,
            extensions=self._unique("extensions", extensions),
            submitted=self._unique("submitted", submitted),
        )

    def _time(self, where: "Where", text: str, zone: tzinfo | None) -> datetime:
        to_end = where[-1] == "deadline"
        moment = self._located(where, lambda: parse_time(text, zone, to_end=to_end))
        if moment.tzinfo is None:
            raise self.document.error(where, msg("has no time zone; add `timezone: Asia/Shanghai`"))
        return moment

    def _exercise(self, where: "Where", name: str, assignment: Assignment) -> str:
        ids = [problem.id for problem in assignment.problems] or list(self.catalog.paths)
        ids += [problem.id for problem in self.given]
        for id in ids:
            if id.casefold() == name.casefold():
                return id
        raise self.document.error(
            where, msg("'{name}' is not an exercise here{hint}", name=name, hint=suggest(name, ids))
        )

    def _files(self, assignment: Assignment) -> dict[str, str]:
        pairs = []
        for at, entry in enumerate(self.spec.files):
            exercise = IGNORE
            if entry.exercise.casefold() != IGNORE:
                exercise = self._exercise(("files", at, "exercise"), entry.exercise, assignment)
            pairs.append((entry.path, exercise))
        return self._unique("files", pairs)

    def _overrides(self, assignment: Assignment) -> dict[str, dict[str | None, Override]]:
        most: dict[str | None, float] = {p.id: assignment.most(p) for p in assignment.problems}
        most[None] = sum(most.values())
        overrides: dict[str, dict[str | None, Override]] = {}
        for at, entry in enumerate(self.spec.overrides):
            where, exercise = ("overrides", at), None
            if entry.exercise:
                exercise = self._exercise((*where, "exercise"), entry.exercise, assignment)
            if assignment.problems and entry.score > points(most.get(exercise, entry.score)):
                message = msg(
                    "is more than the {most} points that there are", most=points(most[exercise])
                )
                raise self.document.error((*where, "score"), message)
            own = overrides.setdefault(id_key(entry.student), {})
            if exercise in own:
                raise self.document.error(where, msg("{name} is given twice", name=entry.student))
            own[exercise] = Override(points(entry.score), entry.reason)
        return overrides
