"""No page of a course costs more because the server holds other courses.

The cost is the number of steps that SQLite takes for a page, which is the same on every run.
"""

import re
import threading
from collections import Counter
from functools import partial

import pytest
import sqlalchemy as sa
from fastapi.routing import iter_route_contexts

from grader.web.auth import accounts
from grader.web.courses import members
from grader.web.storage import ownership
from grader.web.storage.marks import MarkRow
from grader.web.storage.tables import Purpose, Role, Table, now
from tests.web.harness import PARTLY_RIGHT

OTHERS = 200  # rows in each table; a scan takes several steps for each
VALUES = {"course": 1, "assignment": 1, "problem": "double", "run": 1, "person": 2}
LISTS_OF_THE_SERVER = ("/admin", "/admin/accounts", "/admin/courses/{course}")


@pytest.fixture
def database_option():
    return ""


def add_other_course(db):
    """Its students have a copy of every row that Ada has."""
    course, users = members.add_course(db, "Another").id, []
    for number in range(OTHERS):
        users.append(user := accounts.add_user(db, f"other{number}", ""))
        members.add_member(db, course, user, Role.STUDENT)
        accounts.issue(db, Purpose.LINK, user)
    for table in Table.metadata.sorted_tables:
        first = db.execute(sa.select(table)).mappings().first()
        is_owned = ownership.of_course(table, 1) is not None
        if first and is_owned and table.name not in ("courses", "memberships", "problem_versions"):
            rows = []
            for number, user in enumerate(users, 1000):
                ids = dict.fromkeys(("id", "assignment_id", "submission_id"), number)
                ids |= {"course_id": course, "user_id": user.id}
                rows.append({key: ids.get(key, value) for key, value in first.items()})
            db.execute(table.insert(), rows)


def test_other_courses_add_nothing_to_the_cost_of_a_page(course, site, app):
    course.amend("teams: true\nmax_attempts: 5\nmarking: {double: 5}\n")
    course.teacher.post("/courses/1/teach/teams", **{"team-2": "Red", "team-3": "Red"})
    course.ada.post("/assignments/1/double", do="save", code="# a draft")
    course.ada.judged(PARTLY_RIGHT)
    with site.database.begin() as db:
        db.add(MarkRow(submission_id=1, version=1, finished=True, marked_by_id=1, marked_at=now()))
    paths = [
        route.path
        for route in iter_route_contexts(app.routes)
        if "GET" in (route.methods or ()) and route.path not in LISTS_OF_THE_SERVER
        if set(re.findall(r"{(\w+)", route.path)) <= VALUES.keys()
        and not route.path.endswith(".zip")
    ]
    assert len(paths) > 35
    steps = Counter()

    @sa.event.listens_for(site.database.kw["bind"], "checkout")
    def count(connection, *_):
        name = threading.current_thread().name
        is_ours = name.startswith(("AnyIO", "MainThread"))  # not a background thread
        connection.set_progress_handler((lambda: steps.update("n")) if is_ours else None, 1)

    def cost(work):
        steps.clear()
        work()
        return steps["n"]

    def costs():
        found = {"the queue's sweep": cost(site.dispatcher._sweep)}
        for path in paths:
            person = course.teacher if re.search("/teach|/admin", path) else course.fang
            token = {"Authorization": f"Bearer {course.fang.token}"}
            found[path] = cost(partial(person.get, path.format(**VALUES), headers=token))
        return found

    alone = costs()
    with site.database.begin() as db:
        add_other_course(db)
    among_others = costs()
    assert alone["/teach/assignments/{assignment}"] > 100
    assert {
        what: (alone[what], n) for what, n in among_others.items() if n > alone[what] + OTHERS
    } == {}
