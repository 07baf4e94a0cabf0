"""A class's grades, and the warnings that its instructor should read before using them."""

from collections.abc import Iterable, Iterator, Sequence

from grader.course.policy.assignment import Assignment
from grader.course.policy.student_grade import StudentGrade, without_decisions
from grader.course.policy.work import Student
from grader.course.roster.names import id_key, listed, name_and_id
from grader.locale import authored, msg, plural
from grader.problem import localized
from grader.result import points
from grader.result.classroom import ClassResult, Exercise, StudentResult


def grade_class(
    assignment: Assignment, students: Iterable[Student], *, each_exercise: bool = False
) -> ClassResult:
    """One whole attempt of each student counts or, with `each_exercise`, one for each exercise."""
    grades = [StudentGrade(assignment, student, each_exercise) for student in students]
    results = tuple(grade.result() for grade in grades)
    return ClassResult(
        title=assignment.title,
        exercises=tuple(
            Exercise(each.id, authored(localized(each.title), each.title), assignment.most(each))
            for each in assignment.problems
        ),
        students=results,
        attention=tuple(item for grade in grades for item in grade.attention()),
        set_aside=tuple(item for grade in grades for item in grade.set_aside()),
        warnings=(
            *assignment.warnings,
            *_warnings(assignment, grades),
            *_late_warnings(grades),
            *held_below(results),
        ),
        feedback_level=assignment.feedback,
        hints=assignment.hints,
    )


def held_below(students: Iterable[StudentResult]) -> Iterator[str]:
    """A warning for each override that is less than the student would have without it."""
    for student in students:
        set_by_hand = [
            (each.problem, each.score - each.adjustment, without_decisions(each))
            for each in student.scores
            if each.override is not None and each.score is not None
        ]
        if student.override is not None and student.score is not None:
            earned = sum(each.score or 0 for each in student.scores)
            set_by_hand.append((msg("the total"), student.score - student.adjustment, earned))
        for what, score, earned in set_by_hand:
            if points(score) < points(earned):
                yield msg(
                    "{student}: an override holds {what} at {score}, below the {earned} earned.",
                    student=name_and_id(student.name, student.id),
                    what=what,
                    score=points(score),
                    earned=points(earned),
                )


def unknown_students(assignment: Assignment, students: Iterable[Student]) -> list[str]:
    """Those whom the assignment names for an extension or an override, and the class lacks."""
    known = {id_key(id) for student in students for id in student.ids}
    return [id for id in assignment.named_students() if id not in known]


def _warnings(assignment: Assignment, grades: Sequence[StudentGrade]) -> Iterator[str]:
    for id in unknown_students(assignment, (grade.student for grade in grades)):
        yield msg("The assignment names the student {id}, who is not in this class.", id=id)
    for grade in grades:
        if dropped := grade.dropped_exercises():
            yield msg(
                "{id}: only an attempt that does not count has {exercises}.",
                id=grade.student.id,
                exercises=listed(dropped),
            )
        for what in grade.overrides_above_maximum():
            yield msg(
                "{id}: the override of {what} is above the maximum.",
                id=grade.student.id,
                what=what or msg("the total"),
            )


def _late_warnings(grades: Sequence[StudentGrade]) -> Iterator[str]:
    flagged, untimed, unpunished = [], [], []
    for grade in grades:
        late = [each.late for each in grade.counting]
        if any(each.unknown and each.days for each in late):
            flagged.append(grade.student.id)
        elif any(each.unknown for each in late):
            untimed.append(grade.student.id)
        elif grade.assignment.late is None and any(each.days for each in late):
            unpunished.append(grade.student.id)
    remedy = msg("give the times under `submitted` in the assignment")
    if flagged:
        yield msg(
            "{who} marked late with no time, and charged for 1 day; {remedy}.",
            who=_students(flagged),
            remedy=remedy,
        )
    if untimed:
        yield msg(
            "{who} with no time of submission, and taken to be on time; {remedy}.",
            who=_students(untimed),
            remedy=remedy,
        )
    if unpunished:
        yield msg(
            "{who} late, with nothing taken off: no late penalty is set.", who=_students(unpunished)
        )


def _students(ids: Sequence[str]) -> str:
    return plural("{n:,} student ({ids})", "{n:,} students ({ids})", len(ids), ids=listed(ids))
