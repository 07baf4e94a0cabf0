"""Marking by hand on the web judge."""

import io
import threading
import zipfile
from concurrent.futures import ThreadPoolExecutor

import pytest

from grader.course.policy.marks_file import parse_marks
from grader.course.policy.work import Attempt, Handin, Student
from grader.source import Source, pack
from grader.web.auth import accounts
from grader.web.courses import members
from grader.web.courses.grades import grade
from grader.web.routes import marking_work
from grader.web.storage.tables import AssignmentRow, Purpose, Role, User
from grader.web.storage.team_tables import Share
from tests.web.harness import RIGHT, text_of
from tests.web.marking import HERE, RUBRIC, hand_in, save, seen_in
from tests.web.postgres import on_both_databases

ADA, FANG = 2, 3
TRIPLES = "# By Ada Quill (0401)\nn = int(input())\nprint(n * 3)\n"
PROJECT = pack(
    "double", [Source("main.py", b"import lib\n"), Source("lib.py", b"print(3 * int(input()))\n")]
)


@pytest.fixture
def runs(course, database):
    """Ada's and Fang's, which share a bug."""
    course.amend(RUBRIC)
    ada = hand_in(database, ADA, Source("ada_quill.py", TRIPLES.encode()), ("ada_quill.py", 3))
    return f"{HERE}/{ada}", f"{HERE}/{hand_in(database, FANG, PROJECT, ('lib.py', 1))}"


@pytest.fixture
def assistant(database, new_person):
    def made(*sections):
        with database.begin() as db:
            user = accounts.add_user(db, f"tam{len(sections)}", "Tam Reed")
            members.add_member(db, 1, user, Role.ASSISTANT, sections)
            secret = accounts.issue(db, Purpose.SESSION, user)
        person = new_person()
        person.http.cookies.set("grader", secret, domain="localhost.local")
        return person

    return made


def totals(course):
    return [row.split(",")[3] for row in course.grades().values()]


def test_marks_leak_nowhere_until_they_are_released(course, runs, site):
    def everything():
        pages = ("/", "/marks/1", "/runs/1", "/runs/1/panel", "/assignments/1/double")
        calls = ("assignments", "submissions", "submissions/1")
        texts = [text_of(course.ada.get(path)) for path in pages]
        return texts + [course.ada.api(path).text for path in calls]

    def sent_on():
        with site.database() as db:
            coursework = site.assignments.coursework(db.get(AssignmentRow, 1))
            return grade(db, coursework, [db.get(User, ADA)], final=True).outline.students[0].score

    before = everything()
    assert "40 / 200" in before[0]
    assert "10 more points are given by hand" in before[0]
    assert course.grades()["0401"] == "unmarked,,0,,210"
    save(course.teacher, runs[0], item="names", comment="<b>Tidy</b>", **{"line/0/3": "Why 3?"})
    assert everything() == before
    assert sent_on() is None
    assert course.ada.post("/marks/1", exercise="double", text="Why?").status_code == 409
    assert totals(course) == ["48", ""]
    assert "48" in text_of(course.teacher.get("/teach/assignments/1"))
    assert "Why 3?" in text_of(course.teacher.get(f"/teach/assignments/1/students/{ADA}"))
    reports = zipfile.ZipFile(
        io.BytesIO(course.teacher.get("/teach/assignments/1/reports.zip").content)
    )
    assert b"Why 3?" in reports.read("students/0401.html")
    assert reports.read("marks.csv") == course.teacher.get(f"{HERE}/marks.csv").content

    course.teacher.post(HERE, released="yes")
    assert sent_on() == 48
    assert "48 / 210" in text_of(course.ada.get("/"))
    assert 'href="/marks/1"' in course.ada.get("/").text
    page = text_of(course.ada.get("/marks/1"))
    assert all(each in page for each in ("-2 The names", "<b>Tidy</b>", "print(n * 3) Why 3?"))
    assert "print(n * 3) Why 3?" in text_of(course.ada.get("/runs/1"))
    assert 'href="/marks/1' in course.ada.get("/runs/1/panel").text
    marks = course.ada.api("submissions/1").json()["marks"]
    assert (marks["score"], marks["total"], marks["lines"][0]["text"]) == (8, 48, "Why 3?")
    assert course.ada.api("submissions").json()["submissions"][0]["marks"] == marks
    assert course.fang.api("submissions/2").json()["marks"] is None
    assert "Not graded yet" in text_of(course.fang.get("/"))
    course.teacher.post(HERE, released="no")
    assert everything() == before


@on_both_databases
def test_two_markers_get_different_work_and_never_overwrite(course, runs, assistant):
    tam = assistant()
    given = [each.post(f"{HERE}/next", exercise="double") for each in (course.teacher, tam)]
    assert tuple(each.headers["location"] for each in given) == runs
    stale = tam.get(runs[0])
    assert "Rhea Marsh is marking this now" in text_of(stale)
    assert save(course.teacher, runs[0], item="names", then="next").endswith("?done=1")

    mine = seen_in(stale) | {"item": "triple", "comment": "Mine"}
    refused = tam.post(runs[0], **mine)
    assert refused.status_code == 400
    assert "as it is saved: 8" in refused.text
    assert ">Mine</textarea>" in refused.text
    assert tam.post(runs[0], **mine | seen_in(refused)).status_code == 400  # not by a second Enter
    assert totals(course) == ["48", ""]
    assert tam.post(runs[0], **mine, replace="1").status_code == 303
    assert totals(course) == ["47", ""]
    for bad in ({"adjustment": "lots"}, {"item": "gone"}, {"comment": "x" * 5001}):
        assert tam.post(runs[1], seen="0", **bad).status_code == 400
    save(tam, runs[1], item="names", then="unfinished")
    assert totals(course) == ["47", ""]


def test_a_group_is_marked_at_once_and_the_rubric_changed_for_everyone(course, runs):
    teacher, group, rubric = course.teacher, f"{runs[0]}/group", f"{HERE}/rubric/double"
    assert group in teacher.get(HERE).text
    stale = teacher.get(group)
    assert "print(3 * int(input()))" in text_of(stale)
    save(teacher, runs[0], **{"new-text": "No docs at all", "new-points": "−1,5"})
    fields = {"work": ["1", "2"], "item": "triple", "comment": "Twice!", "finished": "on"}
    assert teacher.post(group, **seen_in(stale), **fields).status_code == 400
    save(teacher, group, **fields)
    assert totals(course) == ["45.5", "47"]
    exported = teacher.get(f"{HERE}/marks.csv").text
    assert all(each in exported for each in ("no-docs-at triple", "Twice!,,3,", "Twice!,lib.py,1,"))

    stale = teacher.get(rubric)
    form = {"points": "20", "delete": ["names", "no-docs-at"]}
    save(teacher, rubric, **form, **{"points/triple": "-5", "text/triple": "Triples"})
    assert totals(course) == ["55", "55"]
    assert teacher.post(rubric, **seen_in(stale), remove="yes").status_code == 400
    course.amend("marking: {double: 20}")
    assert totals(course) == ["", ""]
    assert "item that is gone" in text_of(teacher.get(HERE))
    assert teacher.post(f"{HERE}/next", exercise="double").headers["location"] == runs[0]
    save(teacher, rubric, remove="yes")
    assert totals(course) == ["40", "40"]


def test_a_regrade_request_and_a_resubmission(course, runs, database):
    teacher, ada = course.teacher, course.ada
    save(teacher, runs[0], item="names", **{"line/0/2": "A name?", "line/0/3": "Why 3?"})
    teacher.post(HERE, released="yes")
    asked = [ada.post("/marks/1", exercise="double", text="n is fine") for _ in range(2)]
    assert [each.status_code for each in asked] == [303, 400]
    assert "Regrade requests 1 Ada Quill" in text_of(teacher.get(HERE))
    kept = {"line/0/2": "A name?", "line/0/3": "Why 3?"}
    save(teacher, runs[0], adjustment="-1", **kept, **{"answer/1": "Half agreed"})
    assert "Half agreed" in text_of(ada.get("/marks/1"))
    assert "Regrade requests" not in text_of(teacher.get(HERE))
    teacher.post(HERE, requests_closed="yes")
    assert ada.post("/marks/1", exercise="double", text="More").status_code == 409

    hand_in(database, ADA, Source("again.py", TRIPLES.encode()), ("again.py", 3))
    assert totals(course)[0] == "49"
    mended = Source("double.py", b"\n" + TRIPLES.replace("3", "2").encode())
    new = f"{HERE}/{hand_in(database, ADA, mended)}"
    assert totals(course)[0] == ""
    assert "has to be marked again" in text_of(ada.get("/marks/1"))
    assert "A name?" not in ada.get("/marks/1").text
    assert "Resubmitted after marking" in text_of(teacher.get("/teach/assignments/1"))
    page = teacher.get(new).text
    assert '<textarea name="line/0/3"' in page
    assert "its line has changed: Why 3?" in page
    assert "does not count" in text_of(teacher.get(runs[0]))
    save(teacher, new)
    assert totals(course)[0] == "110"


def test_hidden_names_and_sections(course, runs, database, assistant):
    course.teacher.post(HERE, names_hidden="yes")
    for path in (HERE, runs[0], f"{runs[0]}/group"):
        page = course.teacher.get(path).text.casefold()
        assert not any(each in page for each in ("quill", "0401", "王芳"))
    assert "# By ███ (███)" in text_of(course.teacher.get(runs[0]))

    with database.begin() as db:
        members.membership_of(db, 1, FANG).sections = ["B"]
    tam = assistant("B")
    assert "0 of 1 marked" in text_of(tam.get(HERE))
    assert "0401" not in tam.get(f"{HERE}/marks.csv").text
    assert tam.post(f"{HERE}/next", exercise="double").headers["location"] == runs[1]
    both = {"work": ["1", "2"], "seen/1": "0", "seen/2": "0", "finished": "on"}
    assert tam.post(f"{runs[1]}/group", **both).status_code == 303  # to the overview: no group
    assert totals(course) == ["", ""]


def test_a_team_is_marked_once(course, database):
    course.amend(RUBRIC + "teams: true")
    run = hand_in(database, ADA, Source("double.py", RIGHT.encode()))
    with database.begin() as db:
        team = {"submission_id": run, "assignment_id": 1, "team": "Red"}
        db.add_all(Share(user_id=user, **team) for user in (ADA, FANG))
    assert "0 of 1 marked All work Ada Quill , 王芳" in text_of(course.teacher.get(HERE))
    save(course.teacher, f"{HERE}/{run}", item="names")
    assert totals(course) == ["108", "108"]
    course.teacher.post(HERE, released="yes")
    course.fang.post("/marks/1", exercise="double", text="For us both")
    assert "For us both" in text_of(course.ada.get("/marks/1"))


def test_taking_an_exercise_out_in_the_form_takes_its_rubric(course, database):
    course.amend(RUBRIC)
    hand_in(database, ADA, Source("double.py", RIGHT.encode()))
    save(course.teacher, "/teach/assignments/1/edit", exercises="twice")
    assert course.grades()["0401"].endswith(",100")


@on_both_databases
def test_of_two_saves_at_one_instant_one_is_refused(course, runs, assistant, monkeypatch):
    together, lock = threading.Barrier(2), marking_work.locked

    def locked(db, id):
        together.wait(60)
        return lock(db, id)

    monkeypatch.setattr(marking_work, "locked", locked)
    tam, group = assistant(), {"work": "1", "seen/1": "0", "finished": "on"}
    with ThreadPoolExecutor() as threads:
        alone = threads.submit(course.teacher.post, runs[0], seen="0", item="names")
        grouped = threads.submit(tam.post, f"{runs[0]}/group", item="triple", **group)
    codes = (alone.result().status_code, grouped.result().status_code)
    assert (*codes, totals(course)[0]) in ((303, 400, "48"), (400, 303, "47"))


def test_the_mark_on_the_screen_is_the_one_that_counts(course, database):
    course.amend(RUBRIC + "attempt: best")
    source = Source("double.py", TRIPLES.encode())
    best, worse = hand_in(database, ADA, source), hand_in(database, ADA, source, ("double.py", 3))
    save(course.teacher, f"{HERE}/{worse}", item="triple")
    save(course.teacher, f"{HERE}/{best}", item="names")
    assert totals(course)[0] == "108"


def test_a_new_item_never_takes_the_id_of_one_that_marks_still_have(course, runs):
    save(course.teacher, runs[0], **{"new-text": "Does not handle 0", "new-points": "-1"})
    course.amend(RUBRIC)
    save(course.teacher, runs[1], **{"new-text": "Does not handle anything", "new-points": "-9"})
    assert totals(course) == ["", "41"]
    course.amend("")
    form = {"points": "10", "points+0": "-5", "text+0": "Does not handle input"}
    save(course.teacher, f"{HERE}/rubric/double", **form)
    assert totals(course) == ["", ""]


def test_batch_reads_the_download_whatever_became_of_the_rubric(course, runs, site):
    save(course.teacher, runs[0], adjustment="-9")
    save(course.teacher, runs[1], item="names", comment="Tidy")
    course.amend("marking: {double: 5}")
    assert totals(course) == ["40", ""]
    marks = parse_marks("marks.csv", course.teacher.get(f"{HERE}/marks.csv").content)
    with site.database() as db:
        assignment = site.assignments.coursework(db.get(AssignmentRow, 1)).assignment
    work = (Attempt(files=(Handin("double", id, "", ""),)) for id in ("0401", "0402"))
    (ada, fang), _ = marks.give(assignment, [Student(e.files[0].path, "", (e,)) for e in work])
    assert [assignment.rubrics["double"].score(each) for each in ada.marks] == [0]
    assert fang.marks == ()


def test_a_teammate_is_hidden_from_an_assistant_of_another_section(course, database, assistant):
    course.amend(RUBRIC + "teams: true")
    run = hand_in(database, ADA, Source("double.py", f"# Ada Quill, 王芳\n{RIGHT}".encode()))
    with database.begin() as db:
        db.add(Share(user_id=FANG, submission_id=run, assignment_id=1, team="Red"))
        members.membership_of(db, 1, ADA).sections = ["A"]
    course.teacher.post(HERE, names_hidden="yes")
    assert "# ███, ███" in text_of(assistant("A").get(f"{HERE}/{run}"))


def test_a_change_of_teams_shows_what_it_does_to_marks(course, runs):
    course.amend(RUBRIC + "teams: true")
    save(course.teacher, runs[0], item="names")
    save(course.teacher, runs[1], item="triple")
    course.teacher.post("/courses/1/teach/teams", **{"team-2": "Red", "team-3": "Red"})
    assert "Ada Quill 48 → 47" in text_of(course.teacher.get("/teach/assignments/1/teams"))
