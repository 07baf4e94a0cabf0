"""The first page, a course's first page, and the paths that lead into a course."""

from fastapi import APIRouter, Response

from grader.web.courses.grades import attempts_in, grade
from grader.web.courses.history import history_of
from grader.web.courses.teams import team_of
from grader.web.http.access import Member, SignedIn
from grader.web.routes import editing, people, problems
from grader.web.storage.tables import now

router = APIRouter()
for prefix in ("", "/courses/{course}"):  # without one, it is the visitor's first course
    for pages in (editing.course_router, people.router, problems.router):
        router.include_router(pages, prefix=prefix)


@router.get("/")
def home(ctx: SignedIn) -> Response:
    held = ctx.user.active_memberships
    if len(held) != 1:
        return ctx.page("courses.html", held=sorted(held, key=lambda each: -each.course_id))
    ctx.member = held[0]
    return course_home(ctx)


@router.get("/courses/{course}")
def course_home(ctx: Member) -> Response:
    assignments, user = ctx.site.assignments, ctx.user
    with ctx.site.database() as db:
        visible = assignments.visible_to(db, user, ctx.course.id)
        attempts, standings = attempts_in(db, visible, [user]), []
        for each, own in zip(visible, attempts.values(), strict=True):
            graded = grade(db, each, [user], sent=own).outline
            standings.append((each, graded, history_of(db, each, user, own[user.id])))
        teams = {each.id: team_of(db, each, user) for each in visible}
        broken = assignments.unavailable_to(db, user, ctx.course.id)
    sent = (entry.submission for *_, history in standings for entry in history.values())
    waiting = {(each.assignment_id, each.problem) for each in sent if not each.verdict}
    return ctx.page(
        "home.html", standings=standings, teams=teams, broken=broken, waiting=waiting, now=now()
    )
