"""One student's page, and the decisions that are made on it."""

import math
import unicodedata
from dataclasses import replace

from fastapi import APIRouter, Response
from sqlalchemy.orm import Session

from grader.course.policy.assignment import Assignment
from grader.course.policy.dates import parse_time
from grader.course.policy.decisions import Decision, Kind
from grader.course.policy.grades import held_below
from grader.locale import msg, translate
from grader.result import points
from grader.web.courses import decisions
from grader.web.courses.assignment_form import zone_name
from grader.web.courses.assignments import Coursework, assignment_row
from grader.web.courses.grades import grade
from grader.web.courses.history import history_of
from grader.web.courses.members import membership_of
from grader.web.courses.teams import team_of
from grader.web.http.access import RowId, Staff
from grader.web.http.context import RequestContext
from grader.web.refusal import Code, Refusal, not_found
from grader.web.routes.class_page import back, class_page, decision_log
from grader.web.storage.tables import AssignmentRow, User

router = APIRouter()

MAX_REASON = 1000
_MOST_POINTS = 1e9


@router.get("/assignments/{assignment}/students/{person}")
def student_page(ctx: Staff, assignment: RowId, person: RowId) -> Response:
    return _page(ctx, assignment, person)


@router.post("/assignments/{assignment}/students/{person}")
def decide(ctx: Staff, assignment: RowId, person: RowId) -> Response:
    try:
        with ctx.site.database.begin() as db:
            row, owner = decisions.locked(db, assignment), db.get(User, person)
            if owner is None:
                raise not_found()
            if ctx.text("undo"):
                _undo(db, ctx, row)
            elif ctx.text("seen") != decisions.stamp(decisions.about(row, owner)):
                raise _invalid(
                    msg(
                        "Somebody changed this student's decisions meanwhile, so yours was not "
                        "saved. Look at theirs below, and save again if yours should stand."
                    )
                )
            elif again := [
                each for each in decisions.about(row, owner) if str(each.id) == ctx.text("again")
            ]:
                _check_kind(ctx, again[0].kind)
                decisions.record(row, decisions.as_decision(again[0]), owner, ctx.user)
            else:
                coursework = ctx.site.assignments.coursework(row)
                decision = _from_form(ctx, coursework.assignment, owner)
                _check_kind(ctx, decision.kind)
                decisions.record(row, decision, owner, ctx.user)
                for mate in _teammates(db, ctx, coursework, owner) if ctx.text("team") else ():
                    theirs = coursework.assignment.deadline_for(*mate.ids)
                    if theirs and decision.deadline and theirs < decision.deadline:
                        # Not the student's own reason, which may be private.
                        why = translate(msg("For the whole team"), ctx.locale)
                        own = replace(decision, student=mate.login, reason=str.__str__(why))
                        decisions.record(row, own, mate, ctx.user)
    except Refusal as refusal:
        return _page(ctx, assignment, person, refusal)
    return back(ctx, assignment, f"/students/{person}")


@router.post("/assignments/{assignment}/decisions")
def undo(ctx: Staff, assignment: RowId) -> Response:
    """From the class's log, which also has those that name nobody in the class."""
    try:
        with ctx.site.database.begin() as db:
            _undo(db, ctx, decisions.locked(db, assignment))
    except Refusal as refusal:
        return class_page(ctx, assignment, refusal)
    return back(ctx, assignment, "#decisions")


def _check_kind(ctx: RequestContext, kind: str) -> None:
    if kind != Kind.EXTENSION and not ctx.membership.is_owner:
        raise Refusal(
            Code.FORBIDDEN, msg("An assistant gives extensions. An owner decides the rest.")
        )


def _undo(db: Session, ctx: RequestContext, row: AssignmentRow) -> None:
    for each in row.decisions:
        if str(each.id) == ctx.text("undo") and not ctx.membership.is_owner:
            student = membership_of(db, row.course_id, each.user.id) if each.user else None
            if not ctx.membership.sees(student):
                raise not_found()
            _check_kind(ctx, each.kind)
    decisions.undo(row, ctx.text("undo"), ctx.user)


def _teammates(db: Session, ctx: RequestContext, coursework: Coursework, user: User) -> list[User]:
    """Those whom the viewer may see."""
    team = team_of(db, coursework, user)
    mates = (each for each in team.members if each.id != user.id) if team else ()
    return [each for each in mates if ctx.membership.sees(each.membership(ctx.course.id))]


def _from_form(ctx: RequestContext, assignment: Assignment, owner: User) -> Decision:
    kind, exercise = ctx.text("kind"), ctx.text("exercise") or None
    reason = " ".join(ctx.text("reason").split())
    most: dict[str | None, float] = {p.id: assignment.most(p) for p in assignment.problems}
    most[None] = points(sum(most.values()))
    if not 0 < len(reason) <= MAX_REASON:
        raise _invalid(msg("Give a reason, in at most {most:,} characters.", most=MAX_REASON))
    if exercise not in most or kind not in ("extension", "excusal", "score", "bonus", "deduction"):
        raise _invalid(msg("This form is out of date. Reload the page and try again."))
    if kind == "extension":
        if assignment.deadline is None:
            raise _invalid(msg("This assignment has no deadline to extend."))
        try:
            deadline = parse_time(ctx.text("deadline"), assignment.zone, to_end=True)
        except ValueError as error:
            raise _invalid(str(error)) from None
        if not assignment.deadline < deadline or deadline.year > 9000:
            raise _invalid(msg("An extension should end after the class's deadline."))
        return Decision(Kind.EXTENSION, owner.login, reason, deadline=deadline)
    if kind == "excusal":
        return Decision(Kind.EXCUSAL, owner.login, reason, exercise)
    try:
        amount = float(unicodedata.normalize("NFKC", ctx.text("points")))
    except ValueError:
        amount = math.nan
    if kind == "deduction":
        amount = abs(amount)  # people type it with or without its sign
    limit = most[exercise] if kind == "score" else _MOST_POINTS
    if not 0 <= amount <= limit:
        raise _invalid(msg("The points should be a number from 0 to {most:,}.", most=points(limit)))
    if kind == "score":
        return Decision(Kind.OVERRIDE, owner.login, reason, exercise, points(amount))
    amount = points(-amount if kind == "deduction" else amount)
    return Decision(Kind.ADJUSTMENT, owner.login, reason, exercise, amount)


def _invalid(message: str) -> Refusal:
    return Refusal(Code.INVALID, message)


def _page(ctx: RequestContext, id: int, person: int, refusal: Refusal | None = None) -> Response:
    with ctx.site.database() as db:
        row, owner = assignment_row(db, id), db.get(User, person)
        if owner is None:
            raise not_found()
        coursework = ctx.site.assignments.coursework(row)
        grades = grade(db, coursework, [owner], unreleased=True)
        own = decisions.about(row, owner)
        return ctx.page(
            "student.html",
            refusal,
            coursework=coursework,
            owner=owner,
            teammates=_teammates(db, ctx, coursework, owner),
            graded=grades.in_full(db),
            sources=grades.sources(db),
            history=history_of(db, coursework, owner).values(),
            held_below=list(held_below(grades.outline.students)),
            zone_name=zone_name(coursework.assignment.zone),
            seen=decisions.stamp(own),
            **decision_log(own),
        )
