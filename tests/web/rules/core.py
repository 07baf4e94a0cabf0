"""Accounts, courses, assignments, problems and the API."""

import itertools

from sqlalchemy import delete

from grader.cache import digest
from grader.web.courses import decisions
from grader.web.storage.tables import AssignmentRow, ProblemVersion
from tests.web.authoring import checked_problem
from tests.web.harness import ASSIGNMENT, PASSWORD, RIGHT, ROSTER
from tests.web.rules import (
    ADAS,
    ADAS_STAFF,
    ADMINISTRATOR,
    ANYONE,
    MEMBER,
    OWNER,
    SIGNED_IN,
    STAFF,
    Rule,
)

NEW_PASSWORD = {"password": PASSWORD, "again": PASSWORD}
WITH_DEADLINE = ASSIGNMENT + "deadline: 2090-01-01 12:00\ntimezone: UTC\n"
YAML = {"file": ("week1.yaml", WITH_DEADLINE)}
ADAS_PAGE = "/teach/assignments/1/students/2"

_numbers = itertools.count()


def prepare(world):
    assert world.course.teacher.post("/teach/assignments/1/file", **YAML).status_code == 303
    return {"id": checked_problem(world.site), "account": 2}


def _edit(world):
    with world.site.database() as db:
        return {"exercises": ["double", "twice"], "seen": digest(db.get(AssignmentRow, 1).content)}


def _decisions(world):
    with world.site.database() as db:
        return list(db.get(AssignmentRow, 1).decisions)


def _extension(world):
    seen = decisions.stamp(_decisions(world))
    return {"kind": "extension", "deadline": "2091-01-01", "reason": "Ill", "seen": seen}


def _undoing(world):
    if not decisions.in_force(_decisions(world)):
        world.course.teacher.post(ADAS_PAGE, **_extension(world))
    return {"undo": max((row.id for row in decisions.in_force(_decisions(world))), default=0)}


def _spare_problem(world):
    with world.site.database.begin() as db:
        db.execute(delete(ProblemVersion).filter_by(problem="spare"))
    checked_problem(world.site, "spare")
    return {}


RULES = {
    "GET /static/web": Rule(ANYONE, values={"file": "site.js"}),
    "GET /static/report": Rule(ANYONE, values={"file": "report.css"}),
    "GET /static/ace": Rule(ANYONE, values={"file": "src/ace.js"}),
    "GET /sign-in": Rule(ANYONE),
    "GET /join/{secret}": Rule(ANYONE),
    "GET /setup/{secret}": Rule(ANYONE),
    "GET /": Rule(SIGNED_IN),
    "GET /courses/{course}": Rule(MEMBER),
    "GET /admin": Rule(ADMINISTRATOR),
    "POST /admin/courses": Rule(ADMINISTRATOR, {"title": "Compilers", "login": "ivo"}),
    "GET /admin/courses/{course}": Rule(ADMINISTRATOR),
    "POST /admin/courses/{course}": Rule(ADMINISTRATOR, {"login": "ivo"}, archived=True),
    "GET /admin/accounts": Rule(ADMINISTRATOR),
    "GET /admin/accounts/{account}": Rule(ADMINISTRATOR),
    "POST /admin/accounts/{account}": Rule(ADMINISTRATOR),
    "POST /admin/accounts/{account}/link": Rule(ADMINISTRATOR),
    "GET /account": Rule(SIGNED_IN),
    "GET /assignments/{assignment}/{problem}": Rule(MEMBER),
    "POST /assignments/{assignment}/{problem}": Rule(MEMBER, {"do": "submit", "code": RIGHT}),
    "GET /assignments/{assignment}/{problem}/drafts": Rule(MEMBER),
    "GET /runs/{run}": Rule(ADAS),
    "GET /runs/{run}/panel": Rule(ADAS),
    "GET /runs/{run}/source": Rule(ADAS),
    "GET /api/v1/me": Rule(SIGNED_IN),
    "GET /api/v1/assignments": Rule(SIGNED_IN),
    "GET /api/v1/submissions": Rule(SIGNED_IN),
    "POST /api/v1/submissions": Rule(MEMBER, {"file": "double.py", "source": RIGHT}),
    "GET /api/v1/submissions/{run}": Rule(ADAS),
    "GET /teach": Rule(STAFF),
    "POST /teach/assignments": Rule(OWNER, YAML),
    "GET /teach/assignments/new": Rule(OWNER),
    "POST /teach/assignments/new": Rule(OWNER, {"exercises": "double"}),
    "GET /teach/assignments/{assignment}/edit": Rule(OWNER),
    "POST /teach/assignments/{assignment}/edit": Rule(OWNER, _edit),
    "POST /teach/assignments/{assignment}/copy": Rule(OWNER),
    "POST /teach/assignments/{assignment}/deleted": Rule(OWNER, {"deleted": "no"}),
    "GET /teach/assignments/{assignment}/similar": Rule(STAFF),
    "POST /teach/assignments/{assignment}/students/{person}": Rule(
        ADAS_STAFF,
        _extension,
    ),
    "POST /teach/assignments/{assignment}/decisions": Rule(ADAS_STAFF, _undoing),
    "POST /teach/assignments/{assignment}/regrade/preview": Rule(OWNER),
    "GET /teach/assignments/{assignment}": Rule(STAFF),
    "GET /teach/assignments/{assignment}/file": Rule(OWNER),
    "POST /teach/assignments/{assignment}/file": Rule(OWNER, YAML),
    "POST /teach/assignments/{assignment}/state": Rule(OWNER, {"state": "open"}),
    "GET /teach/assignments/{assignment}/students/{person}": Rule(ADAS_STAFF),
    "GET /teach/assignments/{assignment}/grades.csv": Rule(STAFF),
    "GET /teach/assignments/{assignment}/reports.zip": Rule(OWNER),
    "POST /teach/assignments/{assignment}/gradebook": Rule(
        OWNER,
        {"file": ("book.csv", "id,name,Week 1\n0401,Ada Quill,\n"), "column": "Week 1"},
        archived=True,
    ),
    "POST /teach/assignments/{assignment}/regrade": Rule(OWNER),
    "POST /teach/assignments/{assignment}/regrade/dismiss": Rule(OWNER),
    "GET /teach/people": Rule(OWNER),
    "POST /teach/people": Rule(OWNER, lambda _: {"login": f"s{next(_numbers)}"}),
    "POST /teach/people/roster": Rule(OWNER, {"file": ("roster.csv", ROSTER)}),
    "POST /teach/people/links": Rule(OWNER),
    "GET /teach/people/links": Rule(OWNER),
    "GET /teach/people/{person}": Rule(OWNER),
    "POST /teach/people/{person}": Rule(OWNER, {"login": "0401", "name": "Ada Quill"}),
    "GET /teach/problems": Rule(OWNER),
    "GET /teach/problems/new": Rule(OWNER),
    "POST /teach/problems": Rule(OWNER, {"copy": "double"}),
    "GET /teach/problems/{id}": Rule(OWNER),
    "GET /teach/problems/{id}/download": Rule(OWNER),
    "GET /teach/problems/{id}/edit": Rule(OWNER),
    "POST /teach/problems/{id}/edit": Rule(OWNER),
    "POST /teach/problems/{id}/publish": Rule(OWNER, _spare_problem, {"id": "spare"}),
    "POST /teach/problems/{id}/check": Rule(OWNER),
    "POST /teach/problems/{id}/delete": Rule(OWNER, _spare_problem, {"id": "spare"}),
    "POST /teach/people/{person}/link": Rule(OWNER),
    "POST /teach/people/{person}/active": Rule(OWNER, {"active": "yes"}),
    "POST /account/token": Rule(SIGNED_IN, order=9),
    "POST /account/password": Rule(SIGNED_IN, {"current": PASSWORD, **NEW_PASSWORD}, order=9),
    "POST /sign-out": Rule(SIGNED_IN, order=9),
    "POST /sign-in": Rule(ANYONE, {"login": "0402", "password": PASSWORD}, order=9),
    "POST /join/{secret}": Rule(ANYONE, NEW_PASSWORD, order=9),
    "POST /setup/{secret}": Rule(ANYONE, {"login": "tam", "name": "Tam", **NEW_PASSWORD}, order=9),
}
# Each of these is also served with its course in the path.
RULES |= {
    route.replace(" ", " /courses/{course}"): rule
    for route, rule in RULES.items()
    if " /teach" in route and "{assignment}" not in route
}
