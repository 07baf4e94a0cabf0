"""What submitting now would do to a student's points, by the policy that grades them."""

from dataclasses import dataclass, replace
from datetime import datetime

from sqlalchemy.orm import Session

from grader.course.policy.lateness import lateness
from grader.course.policy.student_grade import StudentGrade
from grader.course.policy.work import Attempt, Outcome, Student
from grader.locale import joined, msg
from grader.result import Verdict, points
from grader.result.classroom import ExerciseScore, StudentResult
from grader.web.courses.assignments import Coursework
from grader.web.courses.grades import as_student, attempts_of
from grader.web.courses.marks import settings_of
from grader.web.courses.teams import in_time_for, team_of
from grader.web.storage.tables import User


@dataclass(frozen=True)
class Stakes:
    counted: ExerciseScore  # of the attempts that have been judged
    most: float
    total_override: str | None
    late_percent: float
    best: float  # after one more attempt, if it is right
    question: str  # empty unless one more attempt can lower the points


def stakes_of(
    db: Session, coursework: Coursework, user: User, problem: str, time: datetime
) -> Stakes | None:
    """None for an exercise that has left the assignment."""
    assignment = coursework.assignment.automatic()
    weights = {each.id: assignment.weight(each) for each in assignment.problems}
    if problem not in weights:
        return None
    rows = [row for row in attempts_of(db, coursework, [user])[user.id] if row.problem == problem]
    student = as_student(user, [row for row in rows if row.verdict])

    def attempt(share: float, at: datetime) -> Attempt:
        outcome = Outcome(
            problem=problem, path="", file_name="", verdict=Verdict.AC, score=share, max_score=1
        )
        return Attempt(outcomes=(outcome,), time=at)

    def after(*more: Attempt) -> tuple[StudentResult, ExerciseScore]:
        imagined = replace(student, attempts=(*student.attempts, *more))
        result = StudentGrade(assignment, imagined, each_exercise=True).result()
        return result, next(each for each in result.scores if each.problem == problem)

    result, counted = after()
    waiting = [attempt(1, row.submitted_at) for row in rows if not row.verdict]  # may be right
    right, wrong = attempt(1, time), attempt(0, time)
    held, best, worst = (after(*waiting, *new)[1].score or 0 for new in ([], [right], [wrong]))
    question = ""
    if waiting and best < held:
        question = msg(
            "This replaces an attempt that is still being judged, and can earn at most {best} of "
            "{most} points. Submit anyway?",
            best=best,
            most=weights[problem],
        )
    elif best < held:
        question = msg(
            "You have {held} points. This attempt will count instead, and lowers them to {best} "
            "or fewer even if it is right. Submit anyway?",
            held=held,
            best=best,
        )
    elif worst < (held := counted.score or 0):
        question = msg(
            "You have {held} points. This attempt will count instead, even if it earns fewer. "
            "Submit anyway?",
            held=held,
        )
    if (
        rows
        and problem in coursework.assignment.rubrics
        and settings_of(db, coursework.id).released
    ):
        again = msg("The marks are released. If a changed attempt counts, it must be marked again.")
        question = joined(" ", [again, question or msg("Submit anyway?")])
    late = lateness(assignment, replace(student, attempts=(right,)), right)
    team, warnings = team_of(db, coursework, user), []
    for mate in team.members if team and in_time_for(coursework, user, time) else ():
        theirs = lateness(assignment, Student(mate.login, "", (right,), mate.ids), right).percent
        if not in_time_for(coursework, mate, time):
            warnings.append(
                msg("The time is up for {name}, so this will not count for them.", name=mate.name)
            )
        elif theirs > late.percent:
            warnings.append(
                msg(
                    "For {name} this is late, with {percent}% off.",
                    name=mate.name,
                    percent=points(theirs),
                )
            )
    if warnings:
        question = joined(" ", [*warnings, question or msg("Submit anyway?")])
    return Stakes(counted, weights[problem], result.override, points(late.percent), best, question)
