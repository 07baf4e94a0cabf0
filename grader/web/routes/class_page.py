"""The two pages to which an instructor's forms return: the list of assignments, and one of them."""

from fastapi import Response
from sqlalchemy import func, select

from grader.cache import digest
from grader.errors import InputError
from grader.web.courses import decisions
from grader.web.courses.activity import activity_of
from grader.web.courses.assignments import assignment_row, title_of
from grader.web.courses.grades import near_time_limit, students
from grader.web.http.context import RequestContext
from grader.web.queue.regrades import moved_grades, preview_of
from grader.web.refusal import Refusal, as_refusal
from grader.web.storage.tables import AssignmentRow, DecisionRow, Mode, SubmissionRow, User


def back(ctx: RequestContext, assignment: int, tail: str = "") -> Response:
    return ctx.redirect(f"/teach/assignments/{assignment}{tail}")


def overview(ctx: RequestContext, refusal: Refusal | None = None) -> Response:
    assignments = ctx.site.assignments
    sent = select(SubmissionRow.assignment_id, func.count()).where(
        SubmissionRow.mode == Mode.SUBMIT
    )
    with ctx.site.database() as db:
        return ctx.page(
            "teach.html",
            refusal,
            rows=db.scalars(select(AssignmentRow).order_by(AssignmentRow.id.desc())).all(),
            loaded={each.id: each for each in assignments.visible_to(db, ctx.user)},
            sent=dict(db.execute(sent.group_by(SubmissionRow.assignment_id)).all()),
            students=len(students(db)),
            title_of=title_of,
            faults=assignments.library.faults,
        )


def class_page(ctx: RequestContext, id: int, refusal: Refusal | None = None) -> Response:
    assignments = ctx.site.assignments
    with ctx.site.database() as db:
        row = assignment_row(db, id)
        try:
            coursework = assignments.coursework(row)
        except InputError as error:
            return ctx.page("broken.html", refusal or as_refusal(error), id=id, title=title_of(row))
        users = students(db)
        due = (SubmissionRow.assignment_id == id, SubmissionRow.mode == Mode.SUBMIT)
        waiting = db.scalar(select(func.count(SubmissionRow.due_at)).where(*due))
        graded = ctx.site.scoreboard.read(db, coursework, users)
        results = (result for student in graded.students for result in student.results)
        return ctx.page(
            "class.html",
            refusal,
            coursework=coursework,
            access=row.state,
            seen=digest(row.content),
            graded=graded,
            waiting=waiting,
            activity=activity_of(db, coursework, users),
            moved=moved_grades(db, coursework, users),
            preview=preview_of(db, coursework, users),
            near_limit=near_time_limit(db, coursework, users),
            outdated=[] if waiting else ctx.site.problems.changed_since(coursework, results),
            faults=assignments.library.faults,
            links=student_links(id, list(users)),
            **decision_log(row.decisions),
        )


def student_links(assignment: int, users: list[User]) -> dict[str, str]:
    return {user.login: f"/teach/assignments/{assignment}/students/{user.id}" for user in users}


def decision_log(rows: list[DecisionRow]) -> dict[str, object]:
    """What the macro of that name shows."""
    log = [(row, decisions.as_decision(row)) for row in reversed(rows)]
    return {"log": log, "in_force": decisions.in_force(rows)}
