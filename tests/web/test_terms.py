"""Copying, archiving, exporting and deleting a course."""

import base64
import io
import json
import re
import shlex
import zipfile
from datetime import UTC, datetime, timedelta

import pytest
import sqlalchemy as sa

import grader.web.app  # noqa: F401 - so that every table is in the metadata
from grader.source import Source, pack
from grader.web.courses import export, members, terms
from grader.web.storage import ownership
from grader.web.storage.marks import MarkRow
from grader.web.storage.tables import (
    AssignmentRow,
    Role,
    SubmissionRow,
    Table,
    Token,
    User,
)
from tests.support import run_grader
from tests.web.authoring import checked_problem
from tests.web.harness import ASSIGNMENT, PARTLY_RIGHT, RIGHT, WRONG, text_of
from tests.web.marking import hand_in

SETTINGS = "/courses/1/teach/settings"
TABLES = Table.metadata.sorted_tables

on_sqlite = pytest.mark.parametrize("database_option", ["sqlite"], indirect=True)


def exported(person):
    answer = person.get(f"{SETTINGS}/export.zip")
    assert answer.status_code == 200
    return zipfile.ZipFile(io.BytesIO(answer.content))


@pytest.mark.parametrize(
    ("times", "days", "expected"),
    [
        # From winter to summer, and from summer to winter.
        (
            "deadline: 2031-01-14 23:59\ntimezone: America/New_York",
            238,
            "2031-09-09 23:59:59-04:00",
        ),
        ("deadline: 2031-09-09 17:00 Europe/Berlin", 63, "2031-11-11 17:00:59+01:00"),
        ("deadline: 2031-01-14T16:00Z\ntimezone: Europe/Berlin", 182, "2031-07-15 17:00:59+02:00"),
        (
            "deadline: 2031-01-14 9:00 Europe/London\ntimezone: Asia/Tokyo",
            182,
            "2031-07-15 09:00:59+01:00",
        ),
        ("deadline: 14 January 2031\ntimezone: UTC", -14, "2030-12-31 23:59:59+00:00"),
        ("deadline: 2031-01-14T12:00:00-05:00", 182, "2031-07-15 12:00:00-05:00"),
        ("opens: 2031-03-02\ndeadline: 2031-03-30 Europe/Berlin", 28, "2031-03-30 00:00:00+01:00"),
    ],
)
def test_a_shifted_time_keeps_its_time_of_day(times, days, expected):
    content = terms.shifted(f"{ASSIGNMENT}{times}\n".encode(), timedelta(days))
    assert str(next(terms.times_in(content))[1]) == expected


def test_a_copy_has_the_settings_and_problems_and_nothing_about_a_student(course, site):
    teacher = course.teacher
    teacher.post(f"/teach/problems/{checked_problem(site)}/publish", version="1")
    week2 = "title: Week 2\nexercises: [mine]\nopens: 2031-03-01 08:00 Europe/Berlin\n"
    assert teacher.post("/teach/assignments", ("week2.yaml", week2)).status_code == 303
    course.amend(
        "deadline: 2031-03-04 23:59\ntimezone: Europe/Berlin\nteams: true\nmarking: {double: 5}\n"
        "extensions: [{student: 0401, deadline: 2031-04-01, reason: Ill}]  # Ada\n"
    )
    teacher.post("/courses/1/teach/teams", **{"team-2": "Red"})
    course.ada.send(RIGHT)
    assert "The first date, 2031-03-01, becomes" in text_of(teacher.get(SETTINGS))
    form = {"new_title": "Search", "new_term": "Fall", "start": "2031-09-06"}
    for wrong in ({"start": "soon"}, {"start": "9999-12-31"}, {"new_title": " "}):
        assert teacher.post(f"{SETTINGS}/copy", **form | wrong).status_code == 400
    assert teacher.post(f"{SETTINGS}/copy", **form).headers["location"] == "/courses/2/teach"
    with site.database() as db:
        first, second = map(site.assignments.coursework, terms.assignments_of(db, 2))
        filled = {
            table.name: count
            for table, own in ownership.course_tables(2)
            if (count := db.scalar(sa.select(sa.func.count()).select_from(table).where(own)))
        }
        assert b"0401" not in db.get(AssignmentRow, first.id).content
    assert filled == {"courses": 1, "memberships": 1, "assignments": 2, "problem_versions": 1}
    assert str(first.assignment.deadline) == "2031-09-09 23:59:59+02:00"
    assert str(second.assignment.opens) == "2031-09-06 08:00:00+02:00"
    assert (first.state, first.assignment.teams, *first.assignment.rubrics) == (
        "hidden",
        True,
        "double",
    )


@pytest.mark.exhaustive
@on_sqlite
def test_an_archived_course_is_read_and_not_changed_until_it_is_brought_back(course):
    course.teacher.post(f"{SETTINGS}/archived", archived="yes")
    assert "This course is archived" in text_of(course.ada.get("/assignments/1/double"))
    assert (
        course.ada.send(RIGHT).status_code
        == course.teacher.post(SETTINGS, title="A").status_code
        == 409
    )
    assert exported(course.teacher).testzip() is None
    course.teacher.post(f"{SETTINGS}/archived", archived="no")
    assert course.ada.send(RIGHT).status_code == 201


@pytest.mark.exhaustive
@on_sqlite
def test_batch_gives_an_export_the_grades_that_the_web_judge_gave(course, site, tmp_path):
    ada, fang, teacher = course.ada, course.fang, course.teacher
    course.amend("teams: true\n")
    teacher.judged(WRONG)  # counts for nobody
    ada.judged(PARTLY_RIGHT, file="twice.py", problem="double")  # under a misleading name
    fang.judged(RIGHT)
    teacher.post("/courses/1/teach/teams", **{"team-2": "Red", "team-3": "Red"})
    project = io.BytesIO()
    with zipfile.ZipFile(project, "w") as archive:
        archive.writestr("main.py", "import lib.tool\n")
        archive.writestr("lib/tool.py", RIGHT)
        archive.writestr("README.md", "Ours")
    packed = base64.b64encode(project.getvalue()).decode()
    late = fang.judged(None, file="ours.zip", source_base64=packed, problem="twice")["id"]
    edited = pack("double", [Source("main.py", RIGHT.encode()), Source("notes.md", b"Mine")])
    edited_run = hand_in(site.database, 3, edited)  # a batch takes it for a lone file
    with site.database.begin() as db:
        db.add(MarkRow(submission_id=edited_run, version=1, finished=True))
        db.add(MarkRow(submission_id=2, version=1, finished=True))
        db.get(SubmissionRow, late).submitted_at = datetime(2090, 1, 2, 12, tzinfo=UTC)
        db.add(MarkRow(submission_id=late, version=1, finished=True, adjustment=-1))
        secrets = [*db.scalars(sa.select(User.password_hash)), *db.scalars(sa.select(Token.sha256))]
    course.amend(
        "teams: true\ndeadline: 2090-01-01\ntimezone: UTC\nlate: {percent: 50}\n"
        "marking: {twice: 5, double: 1}\nextensions:\n"
        "- {student: 0402, deadline: 2090-01-03}\n- {student: gone, deadline: 2091-01-01}\n"
    )
    archive = exported(teacher)
    everything = b"".join(map(archive.read, archive.namelist()))
    assert not [secret for secret in secrets if secret.encode() in everything]
    assert json.loads(archive.read("course.json"))["version"] == 1
    archive.extractall(folder := tmp_path / "export")
    (command,) = re.findall("grader (batch .*)", (folder / "README.txt").read_text())
    done = run_grader(*shlex.split(command), "--jobs=1", cwd=folder)
    assert done.returncode == 0, done.stdout + done.stderr
    grades = (folder / "assignments/1_Week_1/grades.csv").read_text("utf-8-sig")
    assert grades.splitlines()[1:] == [
        "0401,Ada Quill,graded,41,52,93,206",
        "0402,王芳,graded,101,104,205,206",
    ]
    assert (folder / "regraded/1_Week_1/grades.csv").read_text("utf-8-sig") == grades


@pytest.mark.exhaustive
def test_an_export_is_sent_in_pieces_and_is_of_one_moment(course, site, monkeypatch):
    monkeypatch.setattr(export, "_PIECE_BYTES", 0)
    pieces = export.export_course(site.database, site.assignments, 1)
    first = next(pieces)
    assert course.ada.send(RIGHT).status_code == 201
    archive = zipfile.ZipFile(io.BytesIO(first + b"".join(pieces)))
    assert len(first) < 1000
    assert archive.read("tables/submissions.jsonl") == b""


def test_deleting_takes_the_name_and_leaves_no_byte_of_a_student(course, site, tmp_path):
    teacher = course.teacher
    teacher.post(SETTINGS, title="Search  and games", term="Fall")
    with site.database.begin() as db:
        members.add_member(db, members.add_course(db, "Another").id, db.get(User, 3), Role.STUDENT)
    for text in ("# adas-first-draft\n" * 999, "# adas-second-draft"):
        course.ada.post("/assignments/1/double", do="save", code=text)
    course.ada.judged(f"# adas-work\n{RIGHT}")
    assert "Submissions: 1. Accounts that are in no other course, and go too: 1." in text_of(
        teacher.get(SETTINGS)
    )
    assert teacher.post(f"{SETTINGS}/delete", name="Search and games").status_code == 400
    assert course.ada.get("/runs/1").status_code == 200
    assert teacher.post(f"{SETTINGS}/delete", name=" Search and games Fall").status_code == 303
    assert course.ada.api("me").status_code == 401
    assert teacher.get("/courses/1").status_code == 404
    assert "Another" in text_of(course.fang.get("/"))
    stored = b"".join(file.read_bytes() for file in tmp_path.glob("data/*sqlite3*"))
    assert not re.findall(rb"adas-\w+|Ada Quill|ada@example|Week 1|Search and", stored)


def kind_of(table):
    if ownership.of_course(table, 1) is not None:
        return "course"
    if table.name == "users" or "user_id" in (c.name for c in ownership.user_columns(table)):
        return "account"
    return "site" if table.info.get("site_wide") else None


def test_every_table_goes_with_a_course_or_an_account_or_says_that_it_is_the_sites():
    assert [table.name for table in TABLES if kind_of(table) is None] == []
    stray = sa.Table("notes", sa.MetaData(), sa.Column("course", sa.Integer))
    assert kind_of(stray) is None
    for table in (table for table in TABLES if kind_of(table) == "course"):
        for column in table.c:
            looks_secret = re.search("secret|token|password|private", column.name)
            assert "secret" in column.info or not looks_secret, f"is {column} to be exported?"


def fill_every_table(db, number):
    """One row in each. Its ids and references are all this number, and its texts name it."""
    by_type = {bool: False, int: number, float: 0, datetime: datetime.now(UTC), bytes: b"title: A"}

    def value(column):
        kind = getattr(column.type, "impl_instance", column.type)
        if isinstance(kind, sa.JSON | sa.Enum):
            return [] if isinstance(kind, sa.JSON) else kind.enums[0]
        return by_type.get(kind.python_type, f"row {number}")

    for table in TABLES:
        needed = (column for column in table.c if column.foreign_keys or not column.nullable)
        db.execute(table.insert().values({column: value(column) for column in needed}))


@pytest.mark.exhaustive
def test_export_and_deletion_reach_every_table_and_no_other_course(database):
    def rows(db):
        return {table.name: set(map(repr, db.execute(sa.select(table)))) for table in TABLES}

    with database.begin() as db:
        fill_every_table(db, 2)
        others = rows(db)
        fill_every_table(db, 1)
        files = {path: b"".join(lines) for path, lines in export._tables(db, 1)}
    names = {table.name for table in TABLES if kind_of(table) == "course"} | {"users"}
    assert files.keys() == {f"tables/{name}.jsonl" for name in names}
    assert all(text.count(b"\n") == 1 and b"row 2" not in text for text in files.values())
    terms.delete_course(database, 1)
    with database() as db:
        left = rows(db)
    for table in TABLES:
        assert others[table.name] <= left[table.name]
        assert len(left[table.name]) == (2 if kind_of(table) == "site" else 1), table.name
