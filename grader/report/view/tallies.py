"""The class's results, counted and arranged for the class page."""

import statistics
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from grader.locale import joined, msg
from grader.result import Result, Verdict
from grader.result.classroom import ClassResult, Exercise, ExerciseScore, Status, StudentResult
from grader.sandbox import Isolation

_BINS = 10


@dataclass(frozen=True)
class GridCell:
    problem: str
    state: str  # a verdict, "missing" or "attention"
    score: float | None  # None where a number would mislead
    explanation: str = ""  # of the score
    marks: Mapping[str, str] = field(default_factory=dict)  # a filter's value, and a short label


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
    scores = {each.problem: each for each in student.scores}
    for exercise in class_result.exercises:
        result = results.get(exercise.id)
        counted = scores.get(exercise.id) or ExerciseScore(
            exercise.id, result.score if result else None
        )
        score, verdict = counted.score, result.verdict if result else counted.verdict
        if verdict or counted.override is not None or counted.excused or score:
            marks = dict(_marks(counted, verdict, bool(result and result.near_time_limit)))
            score = None if counted.excused and not verdict else score
            yield GridCell(exercise.id, verdict or "missing", score, counted.explanation, marks)
        else:
            held = student.status is Status.ATTENTION or (exercise.id in scores and score is None)
            yield GridCell(exercise.id, "attention" if held else "missing", None)


def _marks(
    counted: ExerciseScore, verdict: Verdict | None, near_limit: bool
) -> Iterator[tuple[str, str]]:
    if counted.awaits_marks and counted.by_hand:
        yield "unmarked", joined(" · ", [str(counted.earned), counted.by_hand.state.words])
    elif counted.score is None:
        if verdict is not Verdict.JE:
            yield "attention", msg("held back")
    elif counted.excused:
        yield "override", msg("excused")
    elif counted.override is not None:
        yield "override", msg("override")
    elif counted.late_percent:
        yield "late", msg("late, {percent}% off", percent=counted.late_percent)
    elif counted.late_days:
        yield "late", msg("late")
    if counted.by_hand and counted.by_hand.score is not None:
        yield "by-hand", msg("{points} by hand", points=counted.by_hand.score)
    if counted.adjustment:
        yield "override adjusted", f"{counted.adjustment:+}"
    if near_limit:
        yield "near-limit", msg("near the time limit")


def student_names(class_result: ClassResult) -> dict[str, str]:
    return {student.id: student.name or student.id for student in class_result.students}


def judge_errors(class_result: ClassResult) -> dict[tuple[str | None, str], Result]:
    """By the student and the path, as an item that needs attention names them."""
    return {
        (student.id, result.file): result
        for student in class_result.students
        for result in student.results
        if result.verdict is Verdict.JE
    }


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
    # Of a student's own maximum, which an excusal lowers.
    shares = (each.score / (each.max_score or most) for each in graded if each.score is not None)
    counts = Counter(min(max(int(round(share * _BINS, 6)), 0), _BINS) for share in shares)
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
