import base64
import html
import io
import json
import re
import zipfile

import pytest

from tests.support import run_grader, write_tree
from tests.web.harness import ASSIGNMENT, PARTLY_RIGHT, RIGHT, ROSTER, WRONG

HERE = "/teach/assignments/1"
CANVAS = """\
Student,ID,SIS User ID,SIS Login ID,Section,Week 1 (77)
    Points Possible,,,,,10
"Quill, Ada",9001,0401,ada,A,
王芳,9002,0402,fang,A,
"""


def offered_file(page):
    return base64.b64decode(html.unescape(re.search(r'base64,([^"]*)"', page.text)[1]))


def load_roster(course, content):
    return course.teacher.post("/teach/people/roster", ("roster.csv", content))


def test_the_downloads_equal_those_of_a_batch(course, problems, tmp_path):
    work = {"0401/double.py": RIGHT, "0401/twice.py": PARTLY_RIGHT, "0402/twice.py": WRONG}
    extra = "overrides: [{student: '0402', exercise: double, score: 15, reason: oral exam}]\n"
    course.amend(extra)
    for path, source in work.items():
        id, file = path.split("/")
        (course.ada if id == "0401" else course.fang).judged(source, file=file)
    write_tree(tmp_path / "class", work)
    write_tree(tmp_path, {"a.yaml": ASSIGNMENT + extra, "r.csv": ROSTER})
    options = ["--problem-dir", problems, "--assignment", "a.yaml", "--roster", "r.csv"]
    batch = run_grader("batch", "class", "--out", "out", *options, cwd=tmp_path)
    assert batch.returncode == 0, batch.stderr

    grades = (tmp_path / "out" / "grades.csv").read_bytes()
    assert course.teacher.get(f"{HERE}/grades.csv").content == grades
    reports = zipfile.ZipFile(io.BytesIO(course.teacher.get(f"{HERE}/reports.zip").content))
    assert reports.read("grades.csv") == grades
    written = {path.relative_to(tmp_path / "out") for path in (tmp_path / "out").rglob("*.*")}
    written = {path for path in written if path.suffix != ".lock"}
    assert {name for name in reports.namelist() if name[-1] != "/"} == set(map(str, written))

    def verdicts(text):
        results = (r for student in json.loads(text)["students"] for r in student["results"])
        return [(r["file"], r["sha256"], r["verdict"], r["score"], r["feedback"]) for r in results]

    in_batch = (tmp_path / "out" / "results.json").read_text()
    assert verdicts(reports.read("results.json")) == verdicts(in_batch)


@pytest.mark.parametrize(("rule", "row"), [("last", "40,100,140"), ("best", "100,100,200")])
def test_the_attempt_that_counts_is_chosen_for_each_exercise(course, rule, row):
    for source, file in ((RIGHT, "double.py"), (PARTLY_RIGHT, "double.py"), (RIGHT, "twice.py")):
        course.ada.judged(source, file=file)
    course.amend(f"attempt: {rule}\n")
    assert course.grades()["0401"] == f"graded,{row},200"


def test_the_class_grid_follows_each_change(course):
    def adas_row():
        row = re.search(r"<tr[^>]*><th[^>]*><a[^>]*/students/2.*?(?=<tr)", page(), re.S)[0]
        return " ".join(re.sub(r"<[^>]*>", " ", row).split())

    def page():
        return course.teacher.get(HERE).text

    assert "WA" not in adas_row()
    course.ada.judged(PARTLY_RIGHT)
    assert "WA 40" in adas_row()
    course.amend("overrides: [{student: '0401', exercise: double, score: 55, reason: appeal}]\n")
    assert "WA 55" in adas_row()
    load_roster(course, "id,name\n0401,Ada Finch\n")
    assert adas_row().startswith("Ada Finch")


def test_an_instructors_own_tries_are_in_no_grades(course):
    course.teacher.judged(RIGHT)
    assert list(course.grades()) == ["0401", "0402"]


def test_the_gradebook_is_scaled_and_leaves_out_who_is_still_waiting(course, workers):
    course.ada.judged(RIGHT)
    workers.gate.clear()
    course.fang.send(RIGHT)
    page = course.teacher.post(f"{HERE}/gradebook", ("canvas.csv", CANVAS), column="Week 1")
    assert offered_file(page).decode().splitlines()[2:] == ['"Quill, Ada",9001,0401,ada,A,5']
    assert "(0402) is left out, not zeroed" in page.text
    assert "1 submission waiting" in course.teacher.get(HERE).text


def test_the_gradebook_leaves_out_and_names_who_still_has_an_extension(course):
    extension = "{student: '0402', deadline: 2999-01-01}"
    course.amend(f"deadline: 2020-01-01\ntimezone: UTC\nextensions: [{extension}]\n")
    page = course.teacher.post(f"{HERE}/gradebook", ("canvas.csv", CANVAS), column="Week 1")
    assert offered_file(page).decode().splitlines()[2:] == ['"Quill, Ada",9001,0401,ada,A,0']
    assert "王芳" in page.text.partition("Before you upload it")[2]


def test_a_wrong_column_is_named(course):
    page = course.teacher.post(f"{HERE}/gradebook", ("canvas.csv", CANVAS), column="Week 2")
    assert page.status_code == 400
    assert "Week 1" in re.search(r'role="alert">(.*)', page.text)[1]


def test_students_who_share_a_bug_are_grouped(course):
    course.teacher.post("/teach/assignments", ("w.yaml", "exercises: [permutations]\n"), open="on")
    for student in (course.ada, course.fang):
        student.judged("print(1)\n", file="permutations.py")
    bugs = course.teacher.get("/teach/assignments/2").text.partition('id="bugs"')[2]
    assert "2 students" in bugs


@pytest.mark.parametrize(
    "again",
    [
        "Class list\n\nName;ID\nAda Quill;0401\n王芳;0402\n".encode("utf-16"),
        "id,name\n401,Ada Quill\n402,王芳\n",
        CANVAS,
    ],
    ids=["another dialect", "zeros dropped by Excel", "known by another id"],
)
def test_loading_a_roster_again_doubles_nobody(course, again):
    assert "Added 0 students; 2 on the roster" in load_roster(course, again).text
    assert list(course.grades()) == ["0401", "0402"]


def test_a_roster_removes_nobody_and_merges_no_strangers(course):
    page = load_roster(course, "id,name\n0401,Ada Quill\n402,Kit Sorrel\n")
    assert "left as they are: 王芳" in page.text
    assert list(course.grades()) == ["0401", "0402", "402"]


def test_a_bad_roster_changes_nothing(course):
    for content, words in [
        ("id,name\n0403,Kit Sorrel\nrhea,Rhea Other\n", "taken by Rhea Marsh"),
        ("id,name\n", "roster.csv"),
        (b"\x89PNG\r\n\x1a\n\0\0\0", "roster.csv"),
    ]:
        page = load_roster(course, content)
        assert (page.status_code, words in page.text) == (400, True)
    assert "Choose a file" in course.teacher.post("/teach/people/roster").text
    assert list(course.grades()) == ["0401", "0402"]


def test_a_bad_assignment_is_named_and_leaves_the_old_one(course, problems):
    for content, words in [
        ("exercises: [doubel]\n", "week1.yaml:1: exercises[1]: no such problem"),
        ("title: Empty\n", "names no exercise"),
        (f"exercises: ['{problems}/double']\n", "no such problem"),
        ("exercises: [double]\ndeadline: 2030-01-01 10:00\n", "time zone"),
    ]:
        for path in ("/teach/assignments", f"{HERE}/file"):
            page = course.teacher.post(path, ("week1.yaml", content))
            assert (page.status_code, words in page.text) == (400, True), content
    assert course.teacher.get(f"{HERE}/file").text == ASSIGNMENT


def test_peoples_text_stays_text_in_pages_and_spreadsheets(course, new_person):
    name = '=1+1 <img src=x>"'
    page = course.teacher.post("/teach/people", login="<i>{0}", name=name)
    assert ",\"'=1+1" in offered_file(page).decode()
    link = re.search(r"/join/\w+", page.text)[0]
    pages = [page, new_person().get(link)]
    student = new_person().join(link)
    student.judged("raise Exception('<img src=x>')")
    pages += [student.get(path) for path in ("/", "/account", "/runs/1", "/assignments/1/double")]
    pages += [course.teacher.get(path) for path in ("/teach/people", HERE, f"{HERE}/students/4")]
    for each in pages:
        assert "&lt;img src=x&gt;" in each.text
        assert "<img src=x>" not in each.text
