"""Every route, tried by everyone. A route with no entry in `tests/web/rules` fails here."""

import importlib
import io
import itertools
import os
import pkgutil
import re
import typing
import zipfile

import pytest
from fastapi.routing import iter_route_contexts

from grader.web.auth import accounts, throttle
from grader.web.courses import members
from grader.web.http.context import RequestContext
from grader.web.server import greeting
from grader.web.storage.tables import Course, Purpose, Role, User
from tests.web import rules
from tests.web.harness import (
    HIDDEN_ANSWER,
    HIDDEN_INPUT,
    PARTLY_RIGHT,
    PASSWORD,
    REFERENCE_MARK,
)
from tests.web.rules import (
    ADAS,
    ADAS_STAFF,
    ADMINISTRATOR,
    ANYONE,
    EXTERNAL,
    MEMBER,
    OWNER,
    SIGNED_IN,
    STAFF,
    World,
)

pytestmark = pytest.mark.quick

ADAS_MARK = "only-in-adas-work"
MODULES = [
    importlib.import_module(f"{rules.__name__}.{each.name}")
    for each in pkgutil.iter_modules(rules.__path__)
]
RULES = {route: rule for module in MODULES for route, rule in module.RULES.items()}
RULES = dict(sorted(RULES.items(), key=lambda item: item[1].order))

IN, OUT = "allowed", "sign in"
COLUMNS = (SIGNED_IN, MEMBER, ADAS, STAFF, ADAS_STAFF, OWNER, ADMINISTRATOR)
# Ada is in section A of course 1. An assistant of section B gets 404 for what is hers.
EXPECTED = {
    "visitor": (OUT, OUT, OUT, OUT, OUT, OUT, OUT),
    "fang": (IN, IN, 404, 403, 403, 403, 403),
    "removed owner": (IN, 404, 404, 404, 404, 404, 403),
    "other student": (IN, 404, 404, 404, 404, 404, 403),
    "other limited assistant": (IN, 404, 404, 404, 404, 404, 403),
    "other assistant": (IN, 404, 404, 404, 404, 404, 403),
    "other owner": (IN, 404, 404, 404, 404, 404, 403),
    "student who owns another": (IN, IN, 404, 403, 403, 403, 403),
    "assistant of B": (IN, IN, 404, IN, 404, 403, 403),
    "assistant of A": (IN, IN, IN, IN, IN, 403, 403),
    "assistant": (IN, IN, IN, IN, IN, 403, 403),
    "ada": (IN, IN, IN, 403, 403, 403, 403),
    "administrator": (IN, 404, 404, 404, 404, 404, IN),
    "teacher": (IN, IN, IN, IN, IN, IN, 403),
}
# The whole table takes long, so the run on each database has a part. Nobody is left out of both.
ON_SQLITE = {
    "visitor",
    "fang",
    "ada",
    "other owner",
    "assistant of B",
    "assistant of A",
    "administrator",
    "teacher",
}
ON_POSTGRESQL = EXPECTED.keys() - ON_SQLITE | {"teacher"}
# The course, role and sections of those who are not in the `course` fixture.
HELD = {
    "removed owner": [(1, Role.OWNER), (2, Role.STUDENT)],
    "other student": [(2, Role.STUDENT, ["A"])],
    "other limited assistant": [(2, Role.ASSISTANT, ["A"])],
    "other assistant": [(2, Role.ASSISTANT)],
    "other owner": [(2, Role.OWNER)],
    "student who owns another": [(1, Role.STUDENT), (2, Role.OWNER)],
    "assistant of B": [(1, Role.ASSISTANT, ["B"])],
    "assistant of A": [(1, Role.ASSISTANT, ["a", "C"])],
    "assistant": [(1, Role.ASSISTANT)],
    "administrator": [],
}
# A released path names no course. These people have one of their own for it to mean.
AT_HOME = {
    "removed owner": {STAFF: 403, OWNER: 403},
    "other student": {STAFF: 403, OWNER: 403},
    "other limited assistant": {STAFF: IN, OWNER: 403},
    "other assistant": {STAFF: IN, OWNER: 403},
    "administrator": {STAFF: 403, OWNER: 403},
}


def test_every_route_declares_a_rule_and_has_an_entry(app):
    served = set()
    for route in iter_route_contexts(app.routes):
        served |= {f"{method} {route.path}" for method in route.methods or ["GET"]}
        if route.methods:
            hints = typing.get_type_hints(route.endpoint, include_extras=True).values()
            assert RequestContext in [getattr(hint, "__origin__", None) for hint in hints], (
                route.path
            )
    assert served == set(RULES)


@pytest.fixture
def world(course, site, new_person, monkeypatch):
    monkeypatch.setattr(throttle, "REQUESTS_OF_USER", throttle.parse("10000 per minute"))
    run = course.ada.judged(f"# {ADAS_MARK}\n{PARTLY_RIGHT}")["id"]
    course.ada.post("/assignments/1/double", do="save", code=f"# {ADAS_MARK}")
    with site.database.begin() as db:
        db.get(User, 1).admin = False
        members.add_course(db, "Another course")
        members.membership_of(db, 1, 2).sections = ["A"]
        members.membership_of(db, 1, 3).sections = ["B"]
    values = {"course": 1, "assignment": 1, "problem": "double", "run": run, "person": 2}
    world = World(site, course, None, new_person, values)
    world.admin = made(world, "administrator")
    for module in MODULES:
        values |= getattr(module, "prepare", lambda _: {})(world) or {}
    return world


def made(world, who):
    """Someone who is signed in, and holds what `HELD` says."""
    with world.site.database.begin() as db:
        user = accounts.add_user(db, who, who)
        user.admin, user.password_hash = who == "administrator", accounts.hash_password(PASSWORD)
        for course, role, *sections in HELD[who]:
            member = members.add_member(db, course, user, role, *sections)
            member.active = (who, course) != ("removed owner", 1)
        secret = accounts.issue(db, Purpose.SESSION, user)
    person = world.new_person()
    person.http.cookies.set("grader", secret, domain="localhost.local")
    return person


def person_of(world, who):
    if who in ("visitor", "administrator"):
        return world.new_person() if who == "visitor" else world.admin
    return made(world, who) if who in HELD else getattr(world.course, who)


def path_of(world, route):
    path, values = route.split()[1], world.values | RULES[route].values
    if path.startswith("/static/"):
        return f"{path}/{values['file']}"
    if path.startswith("/setup/"):
        return greeting(world.site, setup=True, demo=False)[-1].strip()
    if path.startswith("/join/"):
        with world.site.database.begin() as db:
            user = accounts.find_user(db, "0403") or accounts.add_user(db, "0403", "Kit Sorrel")
            return f"/join/{accounts.issue(db, Purpose.LINK, user)}"
    return path.format(**values)


def ask(world, person, route, token=None, **changes):
    method, path, request = route.split()[0], path_of(world, route), RULES[route].request
    request = request(world) if callable(request) else request
    if path.startswith("/api/"):
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        return person.http.request(method, path, json=request or None, headers=headers)
    if method == "GET":
        return person.get(path, params=request)
    return person.post(path, **request | changes)


def outcome(answer, route):
    sent_away = answer.headers.get("location", "").startswith("/sign-in")
    if answer.status_code == RULES[route].status:
        return IN
    if answer.status_code == 401 or (sent_away and RULES[route].who not in (ANYONE, EXTERNAL)):
        return IN if route == "POST /sign-out" and sent_away else OUT
    return IN if answer.status_code < 400 else answer.status_code


def names_no_course(route):
    return " /teach" in route and "{assignment}" not in route and "{run}" not in route


def expected(who, route):
    wanted = RULES[route].who
    if wanted in (ANYONE, EXTERNAL):
        return IN
    if names_no_course(route) and who in AT_HOME:
        return AT_HOME[who][wanted]
    return EXPECTED[who][COLUMNS.index(wanted)]


def check_every_route(world, who, person, routes):
    token = who != "visitor" and person.token
    secrets = [HIDDEN_INPUT[:420], HIDDEN_ANSWER[:420], REFERENCE_MARK]
    if EXPECTED[who][COLUMNS.index(ADAS)] != IN:
        secrets += [ADAS_MARK] if who == "administrator" else [ADAS_MARK, "Ada Quill"]
    if who in ("other owner", "student who owns another"):  # there, they are at home
        routes = [route for route in routes if not names_no_course(route)]
    outcomes = {}
    for route in routes:
        answer = ask(world, person, route, token)
        outcomes[route] = outcome(answer, route)
        assert not [secret for secret in secrets if secret in answer.text], route
        assert "default-src 'none'" in answer.headers["content-security-policy"], route
        if RULES[route].who != EXTERNAL and not route.startswith("GET /static"):
            assert answer.headers["cache-control"] == "no-store", route
    assert outcomes == {route: expected(who, route) for route in routes}, who


def test_each_route_admits_whom_it_should_and_leaks_nothing(world, database_option):
    """Set ONLY_ROUTES to a pattern to try just the routes that you are working on."""
    wanted = [route for route in RULES if re.search(os.environ.get("ONLY_ROUTES", ""), route)]
    tried = [who for who in EXPECTED if who in (ON_POSTGRESQL if database_option else ON_SQLITE)]
    people = {who: person_of(world, who) for who in tried}
    for spoils in (False, True):
        routes = [route for route in wanted if (RULES[route].order > 0) is spoils]
        for who, person in people.items():
            with person.http:  # one event loop for all their requests
                check_every_route(world, who, person, routes)


def test_no_form_works_without_its_token_or_from_another_site(world):
    tokens = itertools.cycle(("", "é", world.course.ada.csrf()))
    for route, rule in RULES.items():
        if route.startswith("POST") and "/api/" not in route and rule.who != EXTERNAL:
            person = world.admin if rule.who == ADMINISTRATOR else world.course.teacher
            elsewhere = {"headers": {"Sec-Fetch-Site": "same-site"}}
            for forged in ({"csrf": next(tokens)}, elsewhere):
                answer = ask(world, person, route, **forged)
                assert (answer.status_code, "out of date" in answer.text) == (403, True), route


def test_an_archived_course_can_be_read_and_not_changed(world):
    teacher = world.course.teacher
    with world.site.database.begin() as db:
        db.get(Course, 1).archived = True
    for route, rule in RULES.items():
        if rule.who in (MEMBER, ADAS, STAFF, ADAS_STAFF, OWNER) and not (
            rule.archived and rule.order
        ):
            answer = ask(world, teacher, route, teacher.token)
            if route.startswith("GET") or rule.archived:
                assert outcome(answer, route) == IN, route
            else:
                assert (answer.status_code, "is archived" in answer.text) == (409, True), route
    assert world.course.ada.send(PARTLY_RIGHT, mode="samples").status_code == 409
    assert not world.course.ada.api("assignments").json()["assignments"][0]["open"]


def test_a_hidden_assignment_is_gone_from_every_route_of_a_student(world):
    ada = world.course.ada
    world.course.teacher.post("/teach/assignments/1/state", state="hidden")
    for route, rule in RULES.items():
        named = "{assignment}" in route or "{run}" in route or route == "POST /api/v1/submissions"
        if named and rule.who in (MEMBER, ADAS):
            assert ask(world, ada, route, ada.token).status_code == 404, route
    assert "Week 1" not in ada.get("/").text
    assert ada.api("assignments").json() == {"assignments": []}
    assert ada.history() == []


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
