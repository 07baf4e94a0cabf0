"""What `--dry-run` shows: who matched, who is missing, and what needs attention."""

from dataclasses import dataclass

from grader.course.intake.collect import Intake
from grader.course.policy.lateness import to_judge
from grader.course.roster.students import Roster
from grader.locale import msg
from grader.result.classroom import Status, Ungraded

SCHEMA = 1


@dataclass(frozen=True)
class PlannedStudent:
    id: str
    name: str
    status: str  # ready, not_submitted or attention
    roster_id: str | None
    matched: str | None
    files: dict[str, str]  # by exercise
    notes: tuple[str, ...]


@dataclass(frozen=True)
class Plan:
    schema: int
    layout: str
    exercises: list[str]
    students: list[PlannedStudent]
    namesakes: list[list[str]]  # ids on the roster
    attention: tuple[Ungraded, ...]
    set_aside: tuple[Ungraded, ...]
    warnings: tuple[str, ...]


def make_plan(intake: Intake, roster: Roster | None) -> Plan:
    unjudged = intake.grade(intake.students)
    students = []
    for student, result in zip(intake.students, unjudged.students, strict=True):
        running = to_judge(intake.assignment, student)
        students.append(
            PlannedStudent(
                id=student.id,
                name=student.name,
                status="ready" if result.status is Status.GRADED else result.status,
                roster_id=student.roster_id,
                matched=intake.matched.get(student.id),
                files={file.problem: file.path for each in running for file in each.files},
                # Which of several attempts is the best is not known yet.
                notes=result.notes
                if len(running) < 2 or intake.assignment.each_exercise
                else (msg("The best of {count} counts.", count=len(running)),),
            )
        )
    return Plan(
        SCHEMA,
        intake.system,
        [exercise.id for exercise in unjudged.exercises],
        students,
        [[person.id for person in people] for people in roster.sharing_a_name()] if roster else [],
        unjudged.attention,
        unjudged.set_aside,
        unjudged.warnings,
    )
