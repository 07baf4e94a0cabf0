"""The two pages to which an instructor's forms return: the list of assignments, and one of them."""

from dataclasses import replace

from fastapi import Response
from sqlalchemy import func, select

from grader.cache import digest
from grader.course.roster.names import id_key
from grader.errors import InputError
from grader.web.courses import decisions
from grader.web.courses.activity import activity_of
from grader.web.courses.assignments import assignment_row, title_of
from grader.web.courses.grades import near_time_limit
from grader.web.courses.members import sections_of, students
from grader.web.courses.team_changes import mismatches
from grader.web.http.context import RequestContext
from grader.web.queue.regrades import moved_grades, preview_of
from grader.web.refusal import Refusal, as_refusal
from grader.web.storage.tables import AssignmentRow, DecisionRow, Mode, SubmissionRow, User


def back(ctx: RequestContext, assignment: int, tail: str = "") -> Response:
    return ctx.redirect(f"/teach/assignments/{assignment}{tail}")


def overview(ctx: RequestContext, refusal: Refusal | None = None) -> Response:
    assignments = ctx.site.assignments
    own = select(AssignmentRow).filter_by(course_id=ctx.course.id)
    with ctx.site.database() as db:
        rows = db.scalars(own.order_by(AssignmentRow.id.desc())).all()
        sent = select(SubmissionRow.assignment_id, func.count()).where(
            SubmissionRow.mode == Mode.SUBMIT,
            SubmissionRow.assignment_id.in_(row.id for row in rows),
        )
        return ctx.page(
            "teach.html",
            refusal,
            rows=rows,
            loaded={each.id: each for each in assignments.visible_to(db, ctx.user, ctx.course.id)},
            sent=dict(db.execute(sent.group_by(SubmissionRow.assignment_id)).all()),
            students=len(students(db, ctx.membership)),
            title_of=title_of,
            faults=assignments.library.catalog_of(ctx.course.id).faults
            if ctx.membership.is_owner
            else {},
        )


def class_page(ctx: RequestContext, id: int, refusal: Refusal | None = None) -> Response:
    assignments = ctx.site.assignments
    with ctx.site.database() as db:
        row = assignment_row(db, id)
        try:
            coursework = assignments.coursework(row)
        except InputError as error:
            return ctx.page("broken.html", refusal or as_refusal(error), id=id, title=title_of(row))
        section = ctx.request.query_params.get("section", "")
        users = students(db, ctx.membership, section)
        due = (SubmissionRow.assignment_id == id, SubmissionRow.mode == Mode.SUBMIT)
        waiting = db.scalar(select(func.count(SubmissionRow.due_at)).where(*due))
        graded = ctx.site.scoreboard.read(db, coursework, users)
        log = row.decisions
        if section or not ctx.membership.is_owner:  # these name people who are not shown
            ids = {id_key(id) for user in users for id in user.ids}
            log = [each for each in log if id_key(decisions.as_decision(each).student) in ids]
            graded = replace(graded, warnings=())
        results = (result for student in graded.students for result in student.results)
        return ctx.page(
            "class.html",
            refusal,
            coursework=coursework,
            access=row.state,
            section=section,
            sections=sections_of(db, ctx.membership),
            seen=digest(row.content),
            graded=graded,
            waiting=waiting,
            activity=activity_of(db, coursework, users),
            moved=None if section else moved_grades(db, coursework, users),
            preview=None if section else preview_of(db, coursework, users),
            unteamed=[
                m for m in mismatches(db, coursework, users) if m.before.score != m.after.score
            ],
            near_limit=near_time_limit(db, coursework, users),
            outdated=[] if waiting else ctx.site.problems.changed_since(coursework, results),
            faults=assignments.library.catalog_of(ctx.course.id).faults
            if ctx.membership.is_owner
            else {},
            links=student_links(id, list(users)),
            **decision_log(log),
        )


def student_links(assignment: int, users: list[User]) -> dict[str, str]:
    return {user.login: f"/teach/assignments/{assignment}/students/{user.id}" for user in users}


def decision_log(rows: list[DecisionRow]) -> dict[str, object]:
    """What the macro of that name shows."""
    log = [(row, decisions.as_decision(row)) for row in reversed(rows)]
    return {"log": log, "in_force": decisions.in_force(rows)}
