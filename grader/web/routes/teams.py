"""The page of teams: the course's, or those of one assignment."""

import json
import re
from collections import defaultdict
from collections.abc import Mapping, Sequence

from fastapi import APIRouter, Response

from grader.course.roster.names import listed, name_and_id
from grader.course.roster.students import parse_roster
from grader.errors import InputError
from grader.locale import msg
from grader.web.courses import members, teams
from grader.web.courses.decisions import locked
from grader.web.courses.team_changes import mismatches, settle
from grader.web.http import navigation
from grader.web.http.access import Owner, RowId, Staff
from grader.web.http.context import RequestContext
from grader.web.http.navigation import Place
from grader.web.refusal import Code, Refusal, as_refusal
from grader.web.storage.tables import Role, User

_OF_COURSE = "/courses/{course}/teach/teams"
_OF_ASSIGNMENT = "/teach/assignments/{assignment}/teams"

router = APIRouter()
navigation.add(Place.COURSE, _OF_COURSE, msg("Teams"), Role.ASSISTANT)


@router.get(_OF_COURSE)
def course_teams(ctx: Staff) -> Response:
    return _page(ctx, None)


@router.post(_OF_COURSE)
def change_course_teams(ctx: Owner) -> Response:
    return _change(ctx, None)


@router.get(_OF_ASSIGNMENT)
def assignment_teams(ctx: Staff, assignment: RowId) -> Response:
    return _page(ctx, assignment)


@router.post(_OF_ASSIGNMENT)
def change_assignment_teams(ctx: Owner, assignment: RowId) -> Response:
    return _change(ctx, assignment)


@router.post(_OF_ASSIGNMENT + "/attempts")
def give_attempts(ctx: Owner, assignment: RowId) -> Response:
    chosen = set(map(str, ctx.form.getlist("student")))
    with ctx.site.database.begin() as db:
        coursework = ctx.site.assignments.coursework(locked(db, assignment))
        found = mismatches(db, coursework, members.all_students(db, ctx.course.id))
        if unchanged := chosen <= {each.stamp for each in found}:
            for each in found:
                if each.stamp in chosen:
                    settle(db, coursework, each)
    if not unchanged:
        changed = msg("The preview has changed meanwhile. Look at it again.")
        return _page(ctx, assignment, Refusal(Code.INVALID, changed))
    return ctx.redirect(_OF_ASSIGNMENT.format(assignment=assignment))


def _change(ctx: RequestContext, assignment: int | None) -> Response:
    """A file only fills in the form. Of the form, only the fields that were changed are saved."""
    course = ctx.course.id
    with ctx.site.database.begin() as db:
        if assignment:
            locked(db, assignment)
        students = members.all_students(db, course)
        if ctx.text("do") == "read":
            try:
                return _page(ctx, assignment, None, *_read(ctx, students))
            except (InputError, Refusal) as error:
                return _page(ctx, assignment, as_refusal(error))
        if ctx.text("do") == "follow" and assignment:
            teams.forget_teams(db, course, assignment)
        else:
            teams.assign(db, course, assignment, _typed(ctx, students))
    return ctx.redirect(ctx.request.url.path)


def _typed(ctx: RequestContext, students: Sequence[User]) -> dict[int, str]:
    try:
        shown = dict(json.loads(ctx.text("shown") or "{}"))
    except (ValueError, TypeError):
        raise Refusal(Code.INVALID, msg("The request could not be read.")) from None
    sent = {
        user.id: ctx.text(f"team-{user.id}") for user in students if f"team-{user.id}" in ctx.form
    }
    return {id: name for id, name in sent.items() if name != shown.get(str(id))}


def _read(ctx: RequestContext, students: Sequence[User]) -> tuple[dict[int, str], list[str]]:
    file = ctx.needed_file("file")
    roster = parse_roster(file.name, file.data)
    if not any(person.group for person in roster.people):
        raise InputError(msg("{file}: names no team; add a column headed `team`", file=file.name))
    found = {user.id: roster.identify(user.ids, user.name) for user in students}
    known = {id: people[0] for id, people in found.items() if len(people) == 1}
    warnings, matched = list(roster.warnings), set(known.values())
    if others := [name_and_id(one.name, one.id) for one in roster.people if one not in matched]:
        warnings.append(msg("Not in this course, and skipped: {names}.", names=listed(others)))
    return {id: person.group for id, person in known.items()}, warnings


def _page(
    ctx: RequestContext,
    assignment: int | None,
    refusal: Refusal | None = None,
    proposed: Mapping[int, str] = {},
    warnings: Sequence[str] = (),
) -> Response:
    with ctx.site.database() as db:
        coursework = ctx.site.assignments.open(db, ctx.user, assignment) if assignment else None
        students = members.students(db, ctx.membership)
        stored = teams.teams_in(db, ctx.course.id, assignment)
        saved = {user.id: stored.get(user.id, "") for user in students}
        shown, grouped = teams.merged(saved, proposed), defaultdict(list)
        for user in students:
            grouped[shown[user.id]].append(user)
        return ctx.page(
            "teams.html",
            refusal,
            coursework=coursework,
            own=assignment and teams.has_own_teams(db, ctx.course.id, assignment),
            # As people count: Team 2 before Team 10.
            teams=sorted(
                grouped.items(), key=lambda team: re.sub(r"\d+", _padded, team[0].casefold())
            ),
            saved=saved,
            proposed=bool(proposed),
            warnings=warnings,
            mismatches=mismatches(db, coursework, students) if coursework else [],
        )


def _padded(number: re.Match[str]) -> str:
    return number[0].zfill(9)
