"""From attempts and their results to grades: which attempt, lateness, weights and overrides."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from grader.course.assignment import Assignment, Override
from grader.course.dates import show_time
from grader.course.lateness import contenders, lateness
from grader.course.names import id_key, listed
from grader.course.work import Attempt, Issue, Student
from grader.problem import Problem, translate
from grader.result import Result, points
from grader.result.classroom import (
    ClassResult,
    Exercise,
    ExerciseScore,
    Status,
    StudentResult,
    Ungraded,
)
from grader.text import counted


def grade_class(
    assignment: Assignment, students: Iterable[Student], *, each_exercise: bool = False
) -> ClassResult:
    """One whole attempt of each student counts or, with `each_exercise`, one for each exercise."""
    sheets = [_Sheet(assignment, student, each_exercise) for student in students]
    return ClassResult(
        title=assignment.title,
        exercises=tuple(
            Exercise(problem.id, translate(problem.title), assignment.weight(problem))
            for problem in assignment.problems
        ),
        students=tuple(sheet.result() for sheet in sheets),
        attention=tuple(item for sheet in sheets for item in sheet.attention()),
        set_aside=tuple(item for sheet in sheets for item in sheet.set_aside()),
        warnings=tuple(_warnings(assignment, sheets)),
        feedback_level=assignment.feedback,
    )


def unknown_students(assignment: Assignment, students: Iterable[Student]) -> list[str]:
    """Those whom the assignment names for an extension or an override, and the class lacks."""
    known = {id_key(id) for student in students for id in student.ids}
    return [id for id in assignment.named_students() if id not in known]


@dataclass(frozen=True)
class _Part:
    """The exercises that one attempt is taken for."""

    attempt: Attempt
    results: tuple[Result, ...]
    scores: Mapping[str, float | None]
    issues: tuple[Issue, ...]
    at_most: float  # were all that is unknown right


class _Sheet:
    """The working of one student's grade."""

    def __init__(self, assignment: Assignment, student: Student, each_exercise: bool) -> None:
        self.assignment, self.student = assignment, student
        self.overrides: dict[str | None, Override] = {}
        graded = {None, *(problem.id for problem in assignment.problems)}
        for id in student.ids if assignment.overrides else ():
            own = assignment.overrides.get(id_key(id), {})
            self.overrides.update((what, own[what]) for what in own if what in graded)
        self.notes = list(student.notes)
        self.parts: list[_Part] = []
        if each_exercise:
            for problem in assignment.problems:
                tried = [each for each in student.attempts if problem.id in _problems_in(each)]
                self._choose(tried, [problem], f"{problem.id}: ")
        else:
            self._choose(student.attempts, assignment.problems, "")
        self.issues = [*student.issues, *(issue for part in self.parts for issue in part.issues)]

    def _choose(self, attempts: Sequence[Attempt], problems: Sequence[Problem], tag: str) -> None:
        if not attempts:
            return
        running = contenders(self.assignment, self.student, attempts)
        # An attempt with an open question is taken, and stops the grade, if it might be the best.
        parts = [self._part(attempt, problems) for attempt in reversed(running)]
        part = max(parts, key=lambda each: (each.at_most, not each.issues))
        self.parts.append(part)
        if len(attempts) > 1:
            self.notes.append(tag + self._which(attempts, part.attempt))
        self.notes += part.attempt.notes
        if note := lateness(self.assignment, self.student, part.attempt).note:
            self.notes.append(tag + note)

    def _which(self, attempts: Sequence[Attempt], taken: Attempt) -> str:
        number = next(at for at, attempt in enumerate(attempts, 1) if attempt is taken)
        why = "the last" if number == len(attempts) else "the last in time to earn points"
        when = f" ({show_time(taken.time, self.assignment.zone)})" if taken.time else ""
        why = "the best" if self.assignment.best_attempt else why
        return f"Attempt {number} of {len(attempts)}{when} counts: {why}."

    def _part(self, attempt: Attempt, problems: Sequence[Problem]) -> _Part:
        weights = {problem.id: self.assignment.weight(problem) for problem in problems}
        results = {result.problem: result for result in attempt.results}
        results = {id: results[id] for id in weights if id in results}
        issues = self._open_issues(attempt, results, weights.keys() - _problems_in(attempt))
        kept = 1 - lateness(self.assignment, self.student, attempt).percent / 100
        scores: dict[str, float | None] = {}
        at_most = 0.0
        for id, weight in weights.items():
            result = results.get(id)
            score: float | None = 0
            if id in self.overrides:
                score = self.overrides[id].score
            elif any(issue.problem == id or not (issue.problem or result) for issue in issues):
                score = None
            elif result and result.score is not None:
                score = weight * kept * result.score / (result.max_score or 1)
            scores[id] = score
            at_most += weight * kept if score is None else score
        return _Part(attempt, tuple(results.values()), scores, issues, points(at_most))

    def _open_issues(
        self, attempt: Attempt, results: Mapping[str, Result], lacking: set[str]
    ) -> tuple[Issue, ...]:
        failed = (
            Issue(result.file, f"judge error: {result.message}", result.problem)
            for result in results.values()
            if result.score is None
        )
        complete = lacking <= self.overrides.keys()
        return tuple(
            issue
            for issue in (*attempt.issues, *failed)
            if not (issue.problem and issue.problem in self.overrides)
            and not (issue.stray and complete)
        )

    def _needs_a_person(self) -> bool:
        return bool(self.issues) and None not in self.overrides

    def result(self) -> StudentResult:
        assignment, student = self.assignment, self.student
        scores: dict[str, float | None] = {
            problem.id: self.overrides[problem.id].score if problem.id in self.overrides else 0
            for problem in assignment.problems
        }
        for part in self.parts:
            scores.update(part.scores)
        if student.issues:
            scores = dict.fromkeys(scores)
        total: float | None = points(sum(score or 0 for score in scores.values()))
        results = tuple(result for part in self.parts for result in part.results)
        submitted = any(_problems_in(part.attempt) for part in self.parts)
        status = Status.GRADED if submitted or self.overrides else Status.NOT_SUBMITTED
        if None in self.overrides:
            total = self.overrides[None].score
        elif self.issues:
            total, status = None, Status.ATTENTION
        return StudentResult(
            id=student.id,
            name=student.name,
            status=status,
            score=total,
            max_score=points(sum(map(assignment.weight, assignment.problems))),
            results=results,
            scores=tuple(
                ExerciseScore(id, None if score is None else points(score))
                for id, score in scores.items()
            ),
            notes=(*self.notes, *self._decisions()),
            roster_id=student.roster_id,
        )

    def _decisions(self) -> Iterator[str]:
        for exercise, override in self.overrides.items():
            what = exercise or "The total"
            yield f"{what} is set to {override.score} by the instructor: {override.reason}"
        if self._needs_a_person():
            yield "There is no grade yet: the instructor has to look at this submission."

    def attention(self) -> list[Ungraded]:
        issues = self.issues if self._needs_a_person() else []
        return [Ungraded(issue.path, issue.reason, self.student.id) for issue in issues]

    def set_aside(self) -> Iterator[Ungraded]:
        id, taken = self.student.id, [part.attempt for part in self.parts]
        still_open = set(self.issues if self._needs_a_person() else ())
        for number, attempt in enumerate(self.student.attempts, 1):
            yield from (replace(item, student=id) for item in attempt.set_aside)
            if any(attempt is each for each in taken):
                settled = (issue for issue in attempt.issues if issue not in still_open)
                yield from (Ungraded(issue.path, issue.reason, id) for issue in settled)
            else:
                reason = f"is in attempt {number}, and another attempt counts"
                paths = [each.path for each in attempt.files] + [i.path for i in attempt.issues]
                yield from (Ungraded(path, reason, id) for path in paths)

    def excesses(self) -> list[str]:
        """Overrides above the maximum, which the file alone could not show."""
        assignment = self.assignment
        most: dict[str | None, float] = {p.id: assignment.weight(p) for p in assignment.problems}
        most[None] = points(sum(most.values()))
        over = (what for what, each in self.overrides.items() if each.score > most[what])
        return [what or "the total" for what in over]

    def dropped(self) -> list[str]:
        """Exercises that only attempts which do not count hold."""
        held = {id for part in self.parts for id in _problems_in(part.attempt)}
        tried = {id for attempt in self.student.attempts for id in _problems_in(attempt)}
        graded = {problem.id for problem in self.assignment.problems}
        return [] if self.issues else sorted((tried & graded) - held - self.overrides.keys())


def _problems_in(attempt: Attempt) -> set[str]:
    return {each.problem for each in attempt.results} | {each.problem for each in attempt.files}


def _warnings(assignment: Assignment, sheets: Sequence[_Sheet]) -> Iterator[str]:
    for id in unknown_students(assignment, (sheet.student for sheet in sheets)):
        yield f"The assignment names the student {id}, who is not in this class."
    flagged, untimed, unpunished = [], [], []
    for sheet in sheets:
        student = sheet.student
        if dropped := sheet.dropped():
            yield f"{student.id}: only an attempt that does not count has {listed(dropped)}."
        if excesses := sheet.excesses():
            yield f"{student.id}: the override of {listed(excesses)} is above the maximum."
        late = [(p.attempt, lateness(assignment, student, p.attempt)) for p in sheet.parts]
        if any(each.unknown and attempt.flagged_late for attempt, each in late):
            flagged.append(student.id)
        elif any(each.unknown for _, each in late):
            untimed.append(student.id)
        elif assignment.late is None and any(each.is_late for _, each in late):
            unpunished.append(student.id)
    remedy = "give the times under `submitted` in the assignment"
    for ids, words in (
        (flagged, f"marked late with no time, and charged for 1 day; {remedy}"),
        (untimed, f"with no time of submission, and taken to be on time; {remedy}"),
        (unpunished, "late, with nothing taken off: no late penalty is set"),
    ):
        if ids:
            yield f"{counted(len(ids), 'student')} ({listed(ids)}) {words}."
