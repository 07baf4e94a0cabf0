"""What the web judge's pages cost on a department's server, against the same pages in the demo.

The demo is judged for real. The department is that database with more courses, of invented
students, whose submissions are copies of the demo's. Each page is asked for in turn:

  demo        in the demo
  beside      of the demo's own course, on the department's server
  full        of a full course there, at the end of its term

A figure is the median CPU time of a request in this process, so it includes SQLite's. Both
databases are kept in --data, and a run that is stopped goes on from there.
"""

import argparse
import contextlib
import gc
import random
import sqlite3
import statistics
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator
from itertools import cycle
from pathlib import Path

from sqlalchemy import func, insert, select
from sqlalchemy.orm import Session
from starlette.testclient import TestClient

from grader.judge import Settings
from grader.result import Style
from grader.sandbox import choose_isolation
from grader.web.address import Address
from grader.web.app import create_app
from grader.web.auth import accounts
from grader.web.courses import members
from grader.web.courses.assignments import AssignmentStore
from grader.web.demo import load_demo
from grader.web.site import Site, open_site
from grader.web.storage.database import SQLITE_NAME, database_url, open_database
from grader.web.storage.tables import (
    AssignmentRow,
    Course,
    Draft,
    Membership,
    Purpose,
    Role,
    State,
    SubmissionRow,
    User,
    now,
)
from grader.workers import Workers, open_workers

ASSIGNMENTS = 5  # in a course, each with the demo's six exercises
STUDENT_PAGES = {
    "home": "/",
    "exercise": "/assignments/{assignment}/{problem}",
    "submission": "/runs/{run}",
    "waiting for a verdict": "/runs/{run}/panel",
    "API: assignments": "/api/v1/assignments",
    "API: submissions": "/api/v1/submissions",
}
STAFF_PAGES = {
    "assignments": "/teach",
    "class": "/teach/assignments/{assignment}",
    "one student": "/teach/assignments/{assignment}/students/{student}",
    "people": "/teach/people",
    "problems": "/teach/problems",
    "marking": "/teach/assignments/{assignment}/marking",
    "teams": "/courses/{course}/teach/teams",
    "settings": "/courses/{course}/teach/settings",
    "grades.csv": "/teach/assignments/{assignment}/grades.csv",
}


@contextlib.contextmanager
def serving(folder: Path, workers: Workers) -> Iterator[Site]:
    assignments = AssignmentStore([], Settings(choose_isolation(None)))
    with (
        open_database(database_url(folder, None)) as database,
        open_site(Address("http://localhost"), database, assignments, workers) as site,
    ):
        yield site


def judge_demo(site: Site) -> None:
    with site.database.begin() as db:
        load_demo(db, site.assignments)
    unfinished = SubmissionRow.due_at.is_not(None) | SubmissionRow.explain_on.is_not(None)
    while True:
        with site.database() as db:
            if not db.scalar(select(func.count()).where(unfinished)):
                return
        time.sleep(1)


def add_course(db: Session, number: int, students: int, submissions: int) -> None:
    """Each student ends with the work of one in the demo. They submit in no order."""
    course, demo = members.add_course(db, f"Course {number}"), db.get_one(AssignmentRow, 1)
    logins = [f"{number}{at:05}" for at in range(students)]
    people = [{"login": id, "folded_login": id, "name": f"Student {id}"} for id in logins]
    users = db.scalars(insert(User).returning(User.id), people).all()
    enrolled = {"course_id": course.id, "role": Role.STUDENT}
    db.execute(insert(Membership), [enrolled | {"user_id": user} for user in users])
    table = SubmissionRow.__table__
    originals = [
        dict(row) for row in db.execute(select(table).filter_by(assignment_id=1)).mappings()
    ]
    models = sorted({row["user_id"] for row in originals})
    work = {model: [row for row in originals if row["user_id"] == model] for model in models}
    last = [(user, row) for user, model in zip(users, cycle(models)) for row in work[model]]
    chance = random.Random(number)
    for _ in range(ASSIGNMENTS):
        row = AssignmentRow(course_id=course.id, file=demo.file, content=demo.content)
        row.state = State.OPEN
        db.add(row)
        db.flush()
        earlier = chance.choices(last, k=submissions // ASSIGNMENTS - len(last))
        copies = [
            {key: value for key, value in original.items() if key != "id"}
            | {"user_id": user, "assignment_id": row.id, "request_key": f"{row.id} {at}"}
            for at, (user, original) in enumerate([*earlier, *chance.sample(last, len(last))])
        ]
        db.execute(insert(SubmissionRow), copies)
        draft = {"assignment_id": row.id, "language": "python", "style": Style.FUNCTION}
        draft |= {"text": "pass", "saved_at": now()}
        drafts = {(user, original["problem"]) for user, original in last}
        db.execute(insert(Draft), [draft | {"user_id": user, "problem": id} for user, id in drafts])
    for user in db.scalars(select(User).where(User.id.in_(users))).all():
        accounts.issue(db, Purpose.SESSION if user.id % 5 else Purpose.LINK, user)


def visits(site: Site, course: int) -> dict[str, tuple[TestClient, str]]:
    """By the course's owner, and by the sender of the last failed attempt at `exist`."""
    app = create_app(site)

    def client(db: Session, user: User) -> TestClient:
        cookies = {"grader": accounts.issue(db, Purpose.SESSION, user)}
        headers = {"Authorization": f"Bearer {accounts.issue(db, Purpose.API, user)}"}
        return TestClient(app, site.address.url, cookies=cookies, headers=headers)

    with site.database.begin() as db:
        login = f"owner{course}"
        owner = accounts.find_user(db, login) or accounts.add_user(db, login, "")
        members.add_member(db, course, owner, Role.OWNER)
        assignment = db.scalar(select(func.max(AssignmentRow.id)).filter_by(course_id=course))
        failed = select(SubmissionRow).filter_by(
            assignment_id=assignment, problem="exist", verdict="WA"
        )
        sample = db.scalar(
            select(SubmissionRow.sha256).filter_by(problem="exist", verdict="WA", assignment_id=1)
        )
        run = db.scalars(failed.filter_by(sha256=sample).order_by(SubmissionRow.id.desc())).first()
        assert run
        ids = {"course": course, "assignment": assignment, "problem": run.problem}
        ids |= {"run": run.id, "student": run.user_id}
        student, staff = client(db, db.get_one(User, run.user_id)), client(db, owner)
    return {
        f"{who}: {name}": (visitor, path.format(**ids))
        for who, visitor, pages in (
            ("student", student, STUDENT_PAGES),
            ("staff", staff, STAFF_PAGES),
        )
        for name, path in pages.items()
    }


def cpu_ms(client: TestClient, path: str) -> float:
    start = time.process_time()
    client.get(path, follow_redirects=False).raise_for_status()
    return 1000 * (time.process_time() - start)


def report(places: dict[str, dict[str, tuple[TestClient, str]]], rounds: int) -> None:
    print("| page | demo, ms | beside | full |\n|---|--:|--:|--:|")
    for page in places["demo"]:
        readings = defaultdict(list)
        for _ in range(1 + rounds):
            for place, pages in places.items():
                readings[place].append(cpu_ms(*pages[page]))
        demo, beside, full = (statistics.median(each[1:]) for each in readings.values())
        print(f"| {page} | {demo:.0f} | {beside / demo:.2f} | {full / demo:.2f} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("--data", type=Path, help="default: a temporary folder")
    for name, default in {
        "courses": 20,
        "students": 5000,
        "submissions": 200_000,
        "rounds": 15,
    }.items():
        parser.add_argument(f"--{name}", type=int, default=default, help=f"default: {default}")
    options = parser.parse_args()
    with contextlib.ExitStack() as stack:
        data = options.data or Path(stack.enter_context(tempfile.TemporaryDirectory()))
        workers = stack.enter_context(open_workers(1))
        demo = stack.enter_context(serving(data / "demo", workers))
        judge_demo(demo)
        if not (copy := data / "department" / SQLITE_NAME).exists():
            copy.parent.mkdir()
            with contextlib.closing(sqlite3.connect(data / "demo" / SQLITE_NAME)) as original:
                original.execute("VACUUM INTO ?", [str(copy)])
        department = stack.enter_context(serving(copy.parent, workers))
        with department.database() as db:
            size = (options.students // options.courses, options.submissions // options.courses)
            for number in range(db.scalar(select(func.count(Course.id))) or 0, options.courses + 1):
                add_course(db, number, *size)
                db.commit()
            counts = [
                db.scalar(select(func.count(each.id))) for each in (Course, User, SubmissionRow)
            ]
        print("{} courses, {:,} accounts, {:,} submissions".format(*counts), end=", ")
        print(f"{copy.stat().st_size / 2**30:.1f} GiB\n")
        places = {"demo": visits(demo, 1), "beside": visits(department, 1)}
        places["full"] = visits(department, options.courses + 1)
        gc.freeze()  # as the server does
        report(places, options.rounds)


if __name__ == "__main__":
    main()
