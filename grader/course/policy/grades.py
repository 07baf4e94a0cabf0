"""A class's grades, and the warnings that its instructor should read before using them."""

from collections.abc import Iterable, Iterator, Sequence

from grader.course.policy.assignment import Assignment
from grader.course.policy.student_grade import StudentGrade
from grader.course.policy.work import Student
from grader.course.roster.names import id_key, listed
from grader.locale import authored, msg, plural
from grader.problem import localized
from grader.result.classroom import ClassResult, Exercise


def grade_class(
    assignment: Assignment, students: Iterable[Student], *, each_exercise: bool = False
) -> ClassResult:
    """One whole attempt of each student counts or, with `each_exercise`, one for each exercise."""
    grades = [StudentGrade(assignment, student, each_exercise) for student in students]
    return ClassResult(
        title=assignment.title,
        exercises=tuple(
            Exercise(each.id, authored(localized(each.title), each.title), assignment.weight(each))
            for each in assignment.problems
        ),
        students=tuple(grade.result() for grade in grades),
        attention=tuple(item for grade in grades for item in grade.attention()),
        set_aside=tuple(item for grade in grades for item in grade.set_aside()),
        warnings=(*assignment.warnings, *_warnings(assignment, grades), *_late_warnings(grades)),
        feedback_level=assignment.feedback,
        hints=assignment.hints,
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
