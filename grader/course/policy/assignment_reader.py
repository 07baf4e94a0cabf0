"""Reading an assignment file, with its place in the file for each error."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from datetime import datetime, tzinfo
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from grader.course.policy.assignment import IGNORE, Assignment, LatePolicy, Override
from grader.course.policy.dates import parse_time, parse_zone
from grader.course.policy.decisions import Decision, Kind, decisions_in
from grader.course.policy.marking import Rubric
from grader.course.roster.names import id_key, listed
from grader.errors import InputError, suggest
from grader.files import read_bytes
from grader.languages import load_languages
from grader.locale import msg
from grader.problem import Catalog, Problem
from grader.result import points
from grader.result.marks import RubricItem

if TYPE_CHECKING:
    from grader.course.policy.assignment_spec import AssignmentSpec
    from grader.yamlfile import Document, Where

VERSION = 1
MAX_MIB = 4

T = TypeVar("T")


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
