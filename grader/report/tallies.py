"""The class's results, counted and arranged for the class page."""

import statistics
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from grader.result import Result, Verdict
from grader.result.classroom import ClassResult, Exercise, Status, StudentResult, Ungraded
from grader.sandbox import Isolation

_BINS = 10


@dataclass(frozen=True)
class GridCell:
    problem: str
    state: str  # a verdict, "missing" or "attention"
    score: float | None  # None where a number would mislead


@dataclass(frozen=True)
class GroupRate:
    name: str
    passed: int
    judged: int


@dataclass(frozen=True)
class ExerciseTally:
    exercise: Exercise
    verdicts: list[tuple[Verdict, int]]
    submitted: int
    groups: list[GroupRate]


@dataclass(frozen=True)
class Bin:
    label: str
    students: int


@dataclass(frozen=True)
class Distribution:
    students: int
    median: float
    mean: float
    max_score: float
    bins: list[Bin]


def grid_cells(class_result: ClassResult, student: StudentResult) -> Iterator[GridCell]:
    results = {result.problem: result for result in student.results}
    scores = {counted.problem: counted.score for counted in student.scores}
    for exercise in class_result.exercises:
        if result := results.get(exercise.id):
            yield GridCell(exercise.id, result.verdict, scores.get(exercise.id, result.score))
        else:
            state = "attention" if student.status is Status.ATTENTION else "missing"
            # An instructor may give points where there is no file.
            yield GridCell(exercise.id, state, scores.get(exercise.id) or None)


def student_names(class_result: ClassResult) -> dict[str, str]:
    return {student.id: student.name or student.id for student in class_result.students}


def judge_errors(class_result: ClassResult) -> dict[tuple[str, str], list[str]]:
    """The ids of the students who met each failure, by its exercise and its message."""
    students: dict[tuple[str, str], list[str]] = {}
    for student in class_result.students:
        for result in student.results:
            if result.verdict is Verdict.JE:
                students.setdefault((result.problem, result.message), []).append(student.id)
    return students


def ungraded_files(class_result: ClassResult) -> list[Ungraded]:
    """What needs attention, but for the judge errors, which are listed by their cause."""
    listed = {
        (student.id, result.file)
        for student in class_result.students
        for result in student.results
        if result.verdict is Verdict.JE
    }
    return [entry for entry in class_result.attention if (entry.student, entry.path) not in listed]


def unexplained_students(class_result: ClassResult) -> list[StudentResult]:
    """Those under attention for whom no file in the list says why."""
    explained = {entry.student for entry in class_result.attention}
    waiting = (s for s in class_result.students if s.status is Status.ATTENTION)
    return [student for student in waiting if student.id not in explained]


def weakest_isolation(class_result: ClassResult) -> Isolation | None:
    used = {result.isolation for student in class_result.students for result in student.results}
    return next((level for level in reversed(Isolation) if level in used), None)


def distribution(class_result: ClassResult) -> Distribution | None:
    """Of the students who were graded. Full marks have a bin of their own."""
    graded = [student for student in class_result.students if student.status is Status.GRADED]
    scores = [student.score for student in graded if student.score is not None]
    most = max((student.max_score for student in graded), default=0)
    if not scores or not most:
        return None
    counts = Counter(min(max(int(round(score * _BINS / most, 6)), 0), _BINS) for score in scores)
    bins = [Bin(f"{n * 100 // _BINS}", counts[n]) for n in range(_BINS + 1)]
    return Distribution(len(scores), statistics.median(scores), statistics.mean(scores), most, bins)


def exercise_tallies(class_result: ClassResult) -> list[ExerciseTally]:
    results: dict[str, list[Result]] = {exercise.id: [] for exercise in class_result.exercises}
    for student in class_result.students:
        for result in student.results:
            results.setdefault(result.problem, []).append(result)
    return [_tally(exercise, results[exercise.id]) for exercise in class_result.exercises]


def _tally(exercise: Exercise, results: list[Result]) -> ExerciseTally:
    counts = Counter(result.verdict for result in results)
    groups = [group for result in results for group in result.groups]
    judged = Counter(group.name for group in groups)
    passed = Counter(group.name for group in groups if group.verdict is Verdict.AC)
    return ExerciseTally(
        exercise,
        [(verdict, counts[verdict]) for verdict in Verdict if counts[verdict]],
        len(results),
        [GroupRate(name, passed[name], count) for name, count in judged.items()],
    )
