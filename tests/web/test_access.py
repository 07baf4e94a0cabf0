"""Every route, tried by everyone. A route that is not in the table below fails the first test."""

import io
import zipfile

import pytest
from fastapi.routing import iter_route_contexts

from grader.cache import digest
from grader.web.server import greeting
from tests.web.authoring import checked_problem
from tests.web.harness import (
    ASSIGNMENT,
    HIDDEN_ANSWER,
    HIDDEN_INPUT,
    PARTLY_RIGHT,
    PASSWORD,
    REFERENCE_MARK,
    RIGHT,
    ROSTER,
    links_in,
)
from tests.web.postgres import on_both_databases

pytestmark = pytest.mark.quick

ADAS_MARK = "only-in-adas-work"
ANYONE, MEMBER, OWNER, INSTRUCTOR = "anyone", "member", "owner", "instructor"
NEW_PASSWORD = {"password": PASSWORD, "again": PASSWORD}
YAML = {"file": ("week1.yaml", ASSIGNMENT)}

# Who may use each route, and a request that works for them. What ends a session comes last.
ROUTES = {
    "GET /static/web": (ANYONE, "/site.js"),
    "GET /static/report": (ANYONE, "/report.css"),
    "GET /static/ace": (ANYONE, "/src/ace.js"),
    "GET /sign-in": (ANYONE, {}),
    "GET /join/{secret}": (ANYONE, {}),
    "GET /setup/{secret}": (ANYONE, {}),
    "GET /": (MEMBER, {}),
    "GET /account": (MEMBER, {}),
    "GET /assignments/{assignment}/{problem}": (MEMBER, {}),
    "POST /assignments/{assignment}/{problem}": (MEMBER, {"do": "submit", "code": RIGHT}),
    "GET /assignments/{assignment}/{problem}/drafts": (MEMBER, {}),
    "GET /runs/{run}": (OWNER, {}),
    "GET /runs/{run}/panel": (OWNER, {}),
    "GET /runs/{run}/source": (OWNER, {}),
    "GET /api/v1/me": (MEMBER, {}),
    "GET /api/v1/assignments": (MEMBER, {}),
    "GET /api/v1/submissions": (MEMBER, {}),
    "POST /api/v1/submissions": (MEMBER, {"file": "double.py", "source": RIGHT}),
    "GET /api/v1/submissions/{run}": (OWNER, {}),
    "GET /teach": (INSTRUCTOR, {}),
    "POST /teach/assignments": (INSTRUCTOR, YAML),
    "GET /teach/assignments/new": (INSTRUCTOR, {}),
    "POST /teach/assignments/new": (INSTRUCTOR, {"exercises": "double"}),
    "GET /teach/assignments/{assignment}/edit": (INSTRUCTOR, {}),
    "POST /teach/assignments/{assignment}/edit": (
        INSTRUCTOR,
        {"exercises": ["double", "twice"], "seen": digest(ASSIGNMENT.encode())},
    ),
    "POST /teach/assignments/{assignment}/copy": (INSTRUCTOR, {}),
    "POST /teach/assignments/{assignment}/deleted": (INSTRUCTOR, {"deleted": "no"}),
    "GET /teach/assignments/{assignment}/similar": (INSTRUCTOR, {}),
    "POST /teach/assignments/{assignment}/students/{person}": (
        INSTRUCTOR,
        {"kind": "bonus", "points": "1", "reason": "Neat", "seen": "0"},
    ),
    "POST /teach/assignments/{assignment}/decisions": (INSTRUCTOR, {"undo": "1"}),
    "POST /teach/assignments/{assignment}/regrade/preview": (INSTRUCTOR, {}),
    "GET /teach/assignments/{assignment}": (INSTRUCTOR, {}),
    "GET /teach/assignments/{assignment}/file": (INSTRUCTOR, {}),
    "POST /teach/assignments/{assignment}/file": (INSTRUCTOR, YAML),
    "POST /teach/assignments/{assignment}/state": (INSTRUCTOR, {"state": "open"}),
    "GET /teach/assignments/{assignment}/students/{person}": (INSTRUCTOR, {}),
    "GET /teach/assignments/{assignment}/grades.csv": (INSTRUCTOR, {}),
    "GET /teach/assignments/{assignment}/reports.zip": (INSTRUCTOR, {}),
    "POST /teach/assignments/{assignment}/gradebook": (
        INSTRUCTOR,
        {"file": ("book.csv", "id,name,Week 1\n0401,Ada Quill,\n"), "column": "Week 1"},
    ),
    "POST /teach/assignments/{assignment}/regrade": (INSTRUCTOR, {}),
    "POST /teach/assignments/{assignment}/regrade/dismiss": (INSTRUCTOR, {}),
    "GET /teach/people": (INSTRUCTOR, {}),
    "POST /teach/people": (INSTRUCTOR, {"login": "0404", "name": "Dara Finch"}),
    "POST /teach/people/roster": (INSTRUCTOR, {"file": ("roster.csv", ROSTER)}),
    "POST /teach/people/links": (INSTRUCTOR, {}),
    "GET /teach/people/links": (INSTRUCTOR, {}),
    "GET /teach/people/{person}": (INSTRUCTOR, {}),
    "POST /teach/people/{person}": (INSTRUCTOR, {"login": "0401", "name": "Ada Quill"}),
    "GET /teach/problems": (INSTRUCTOR, {}),
    "GET /teach/problems/new": (INSTRUCTOR, {}),
    "POST /teach/problems": (INSTRUCTOR, {"copy": "double"}),
    "GET /teach/problems/{id}": (INSTRUCTOR, {}),
    "GET /teach/problems/{id}/download": (INSTRUCTOR, {}),
    "GET /teach/problems/{id}/edit": (INSTRUCTOR, {}),
    "POST /teach/problems/{id}/edit": (INSTRUCTOR, {}),
    "POST /teach/problems/{id}/publish": (INSTRUCTOR, {}),
    "POST /teach/problems/{id}/check": (INSTRUCTOR, {}),
    "POST /teach/problems/{id}/delete": (INSTRUCTOR, {}),
    "POST /teach/people/{person}/link": (INSTRUCTOR, {}),
    "POST /teach/people/{person}/active": (INSTRUCTOR, {"active": "yes"}),
    "POST /account/token": (MEMBER, {}),
    "POST /account/password": (MEMBER, {"current": PASSWORD, **NEW_PASSWORD}),
    "POST /sign-out": (MEMBER, {}),
    "POST /sign-in": (ANYONE, {"login": "0402", "password": PASSWORD}),
    "POST /join/{secret}": (ANYONE, NEW_PASSWORD),
    "POST /setup/{secret}": (ANYONE, {"login": "tam", "name": "Tam", **NEW_PASSWORD}),
}


def test_the_table_has_every_route(app):
    served = {
        f"{method} {route.path}"
        for route in iter_route_contexts(app.routes)
        for method in route.methods or ["GET"]
    }
    assert served == set(ROUTES)


@pytest.fixture
def path_of(course, site):
    """The real address of a route. The run and the person in it are Ada's."""
    run = course.ada.judged(f"# {ADAS_MARK}\n{PARTLY_RIGHT}")["id"]
    course.ada.post("/assignments/1/double", do="save", code=f"# {ADAS_MARK}")
    join = links_in(course.teacher.post("/teach/people", login="0403", name="Kit Sorrel"))[0]
    setup = greeting(site, setup=True, demo=False)[-1]

    own = checked_problem(site)

    def path(route):
        template = route.split()[1].replace("/problems/{id}", f"/problems/{own}")
        secret = (join if "join" in template else setup).rpartition("/")[2]
        return template.format(assignment=1, problem="double", run=run, person=2, secret=secret)

    return path


def ask(person, route, path, token):
    method, request = route.split()[0], ROUTES[route][1]
    if path.startswith("/api/"):
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        return person.http.request(method, path, json=request or None, headers=headers)
    if path.startswith("/static/"):
        return person.get(path + request)
    return person.get(path) if method == "GET" else person.post(path, **request)


def outcome(answer):
    sent_away = answer.headers.get("location", "").startswith("/sign-in")
    if answer.status_code == 401 or (sent_away and answer.url.path != "/sign-out"):
        return "sign in"
    return "allowed" if answer.status_code < 400 else answer.status_code


EXPECTED = {
    "stranger": {ANYONE: "allowed", MEMBER: "sign in", OWNER: "sign in", INSTRUCTOR: "sign in"},
    "fang": {ANYONE: "allowed", MEMBER: "allowed", OWNER: 404, INSTRUCTOR: 403},
    "ada": {ANYONE: "allowed", MEMBER: "allowed", OWNER: "allowed", INSTRUCTOR: 403},
    "teacher": dict.fromkeys((ANYONE, MEMBER, OWNER, INSTRUCTOR), "allowed"),
}


@on_both_databases
@pytest.mark.parametrize("who", EXPECTED)
def test_each_route_admits_whom_it_should_and_leaks_nothing(course, new_person, path_of, who):
    person = new_person() if who == "stranger" else getattr(course, who)
    token = who != "stranger" and person.token
    secrets = [HIDDEN_INPUT[:420], HIDDEN_ANSWER[:420], REFERENCE_MARK]
    secrets += [ADAS_MARK, "Ada Quill"] if who in ("stranger", "fang") else []
    outcomes = {}
    for route in ROUTES:
        answer = ask(person, route, path_of(route), token)
        outcomes[route] = outcome(answer)
        assert not [secret for secret in secrets if secret in answer.text], route
        assert "default-src 'none'" in answer.headers["content-security-policy"], route
        assert route.startswith("GET /static") or answer.headers["cache-control"] == "no-store"
    assert outcomes == {route: EXPECTED[who][access] for route, (access, _) in ROUTES.items()}


def test_no_form_works_without_its_token_or_from_another_site(course, path_of):
    teacher = course.teacher
    for route, (_, request) in ROUTES.items():
        if route.startswith("POST") and "/api/" not in route:
            path = path_of(route)
            for forged in ("", "é", course.ada.csrf()):
                assert teacher.post(path, **request | {"csrf": forged}).status_code == 403, route
            elsewhere = {"Sec-Fetch-Site": "same-site"}
            assert teacher.post(path, headers=elsewhere, **request).status_code == 403, route


def test_a_hidden_assignment_is_gone_from_every_route_of_a_student(course, path_of):
    course.teacher.post("/teach/assignments/1/state", state="hidden")
    for route, (access, _) in ROUTES.items():
        if access == OWNER or "{problem}" in route or route == "POST /api/v1/submissions":
            assert ask(course.ada, route, path_of(route), course.ada.token).status_code == 404
    assert "Week 1" not in course.ada.get("/").text
    assert course.ada.api("assignments").json() == {"assignments": []}
    assert course.ada.history() == []


def test_a_cookie_is_no_token_and_a_token_no_cookie(course, new_person):
    assert course.ada.get("/api/v1/me").status_code == 401
    session = course.ada.http.cookies["grader"]
    as_token = {"Authorization": f"Bearer {session}"}
    assert new_person().get("/api/v1/me", headers=as_token).status_code == 401
    as_cookie = {"Cookie": f"grader={course.ada.token}"}
    assert new_person().get("/account", headers=as_cookie).status_code == 303


def test_the_students_own_page_in_the_reports_keeps_the_feedback_level(course):
    course.amend("feedback: none\n")
    course.ada.judged(PARTLY_RIGHT)
    reports = course.teacher.get("/teach/assignments/1/reports.zip").content
    page = zipfile.ZipFile(io.BytesIO(reports)).read("students/0401.html").decode()
    assert "Wrong answer" in page
    assert "Every case" not in page


def test_an_odd_path_finds_nothing(course):
    for path in [
        "/static/web/..%2f..%2fweb/accounts.py",
        "/static/ace/%2e%2e/%2e%2e/%2e%2e/__init__.py",
        "/static/web/%00",
        "/assignments/1/..%2fdouble",
        "/assignments/1/%00",
        "/assignments/1/exist",
        "/assignments/99999999999999999999/double",
        "/runs/-1",
        "/runs/one",
        "/join/%00",
        "/openapi.json",
    ]:
        assert course.ada.get(path).status_code == 404, path
