"""The command, end to end, with the real sandbox."""

import csv
import hashlib
import io
import json
import os
import signal
import subprocess
import sys
import time
import zipfile
from xml.etree import ElementTree

import pytest

from grader.course.export.output import file_stems
from grader.result import from_json
from grader.result.classroom import ClassResult
from tests.support import DOUBLE, run_grader, write_tree
from tests.support.course import RIGHT, RIGHT_TRIPLE, WRONG, zipped
from tests.support.problems import PACKAGE

CLASS = {
    "40117-Ada Quill/double.py": RIGHT,
    "40117-Ada Quill/triple.py": RIGHT_TRIPLE,
    "40118-王小明/double.py": "def (",
    "40118-王小明/triple.py": RIGHT_TRIPLE,
    "40119-=Bo/double.py": "",
    "40119-=Bo/triple.py": WRONG,
    "notes.rar": b"Rar!\x1a\x07\0",
}
ADA = {"ada/double.py": RIGHT}


def test_a_plain_class(course):
    done = course.batch(CLASS, "--json")
    results = course.results()
    assert json.loads(done.stdout) == results
    assert from_json(ClassResult, done.stdout).schema == 1
    assert [item["path"] for item in results["attention"]] == ["40119-=Bo/double.py", "notes.rar"]
    assert [each["verdict"] for each in results["students"][1]["results"]] == ["CE", "AC"]
    assert (course.out / "grades.csv").read_bytes().decode().splitlines() == [
        "\ufeffid,name,status,double,triple,score,max_score",
        "40117,Ada Quill,graded,100,100,200,200",
        "40118,王小明,graded,0,100,100,200",
        "40119,'=Bo,attention,,0,,200",
    ]
    suites = ElementTree.parse(course.out / "junit.xml").getroot()
    assert [suites.get(key) for key in ("tests", "failures", "errors")] == ["6", "2", "1"]
    page = (course.out / "students" / "40118.html").read_text()
    assert "王小明" in page
    assert "Ada" not in page
    kept = (course.out / "graded" / "40117" / "double.py").read_bytes()
    appeal = results["students"][0]["results"][0]
    assert appeal["sha256"] == hashlib.sha256(kept).hexdigest()
    assert appeal["problem_digest"]
    assert appeal["toolchain"]


ROUND_TRIPS = {
    "Canvas": (
        {"quillada_40117_991_double.py": RIGHT, "王小明_40152_992_double.py": ""},
        "Student,ID,SIS Login ID,Section,Lab 3 (7)\nPoints Possible,,,,10\n"
        '"Quill, Ada",40117,aq,A,\n王小明,40152,xw,A,\n"Marsh, Bo",40160,bm,A,\n',
        [["Points Possible", "", "", "", "10"], ["Quill, Ada", "40117", "aq", "A", "10"],
         ["Marsh, Bo", "40160", "bm", "A", "0"]],
        "quillada_40117_991_double.py",
    ),
    "Moodle": (
        {"Ada Quill_5512_assignsubmission_file/double.py": RIGHT},
        "Identifier,Full name,Grade,Maximum Grade,Last modified (submission),"
        "Last modified (grade)\n"
        'Participant 5512,Ada Quill,,10,"Wednesday, 5 March 2031, 9:15 PM",-\n',
        [["Participant 5512", "Ada Quill", "9", "-"]],
        "Ada Quill_5512_assignsubmission_file/feedback.html",
    ),
    "Blackboard": (
        {"Lab 3_aquill_attempt_2031-03-06-21-15-09_double.py": RIGHT},
        "Last Name,First Name,Username,Lab 3 [Total Pts: 10] |4\nQuill,Ada,aquill,\n",
        [["Quill", "Ada", "aquill", "8"]],
        "aquill.html",
    ),
    "Brightspace": (
        {"70211-3304 - Ada Quill - Mar 4, 2031 1105 PM/double.py": RIGHT},
        "OrgDefinedId,Last Name,First Name,Lab 3 Points Grade <Numeric MaxPoints:10>,"
        "End-of-Line Indicator\n#S1,Quill,Ada,,#\n",
        [["#S1", "10", "#"]],
        "70211-3304 - Ada Quill - Mar 4, 2031 1105 PM/feedback.html",
    ),
}  # fmt: skip


@pytest.mark.parametrize("system", ROUND_TRIPS)
def test_download_and_export_in_upload_and_feedback_out(course, system):
    files, export, upload, returned = ROUND_TRIPS[system]
    lab = "exercises: double\ndeadline: 2031-03-04 America/Chicago\nlate: {percent_per_day: 10}"
    course.batch(
        zipped(files),
        *("--gradebook", course.file("export.csv", export), "--column", "Lab 3"),
        *("--assignment", course.file("lab.yaml", lab)),
    )
    assert list(csv.reader(io.StringIO((course.out / "upload.csv").read_text())))[1:] == upload
    with zipfile.ZipFile(course.out / "return.zip") as feedback:
        text = feedback.read(returned).decode()
    assert "Accepted" in text
    assert ("<html" in text) == (system != "Canvas")


def test_a_dry_run_judges_and_writes_nothing(course):
    roster = course.file("roster.csv", "id,name\n40117,Ada Quill\n40120,Cy Reed\n40121,Cy Reed\n")
    shown = course.batch(CLASS, "--dry-run", "--roster", roster).stdout
    for words in ("40117 by id", "Not submitted (2)", "Cy Reed: 40120, 40121", "notes.rar: cannot"):
        assert words in shown
    assert not course.out.exists()


def test_a_regrade_runs_only_what_changed_and_lists_who_moved(course):
    mark = f"# {course.folder}\n"  # so that no earlier test has judged these
    files = {"ada/double.py": RIGHT + mark, "bo/double.py": WRONG + mark, "bo/triple.py": mark}
    assert "Judged 3 files" in course.batch(files | {"gone/double.py": WRONG + mark}).stderr
    written = {path: path.stat().st_ino for path in course.out.rglob("[!.]*.*")}
    assert "Judged 0 files" in course.batch(files).stderr
    assert written == {path: path.stat().st_ino for path in written}

    (course.folder / "class" / "gone").rename(course.folder / "gone")
    write_tree(course.problems, {"double/problem.yaml": DOUBLE.replace('"4\\n"', '"5\\n"')})
    assert "Judged 3 files" in course.batch({"late/triple.py": RIGHT_TRIPLE + mark}).stderr
    moved = {c["student"]: (c["before"], c["after"]) for c in course.results()["changes"]}
    assert moved == {"ada": (100, 0), "late": (None, 100), "gone": (0, None)}
    assert not list(course.out.rglob("gone*"))


@pytest.mark.exhaustive
def test_a_killed_batch_ends_with_the_same_grades(course):
    slow = "import time; time.sleep(0.1)\n"
    files = {f"s{n}/double.py": f"{slow}{(RIGHT, WRONG)[n % 2]}# {n}" for n in range(12)}
    arguments = course.arguments(files, "--jobs", 1, "--feedback", "none")
    cache = course.folder / "cache"
    batch = subprocess.Popen(
        [sys.executable, "-m", "grader", *map(str, arguments)],
        env=os.environ | {"GRADER_CACHE": str(cache)},
        start_new_session=True,
    )
    while len(list(cache.glob("*/results/[!.]*"))) < 3 and batch.poll() is None:
        time.sleep(0.01)
    os.killpg(batch.pid, signal.SIGKILL)
    assert batch.wait() == -signal.SIGKILL
    resumed = run_grader(*arguments, env={"GRADER_CACHE": str(cache)})
    assert "reused 0" not in resumed.stderr
    after_kill = (course.out / "grades.csv").read_bytes()
    course.out = course.folder / "left-alone"
    course.batch(files, "--feedback", "none")
    assert after_kill == (course.out / "grades.csv").read_bytes()
    assert list(course.scores().values()).count(100) == 6


def test_a_batch_killed_while_writing_leaves_a_folder_that_can_be_reused(course):
    die = (
        "import os, pathlib, sys; from grader.cli import main; replace = pathlib.Path.replace\n"
        "pathlib.Path.replace = lambda a, b: "
        "os.kill(os.getpid(), 9) if b.name == 'index.html' else replace(a, b)\nmain()"
    )
    killed = subprocess.run([sys.executable, "-c", die, *map(str, course.arguments(ADA))])
    assert killed.returncode == -signal.SIGKILL
    course.batch(ADA)
    assert course.scores() == {"ada": 100}
    assert not list(course.out.rglob("*.tmp"))


def test_a_judge_error_is_null_and_exit_3_after_everything_is_written(course):
    spec = 'cases: [{stdin: "1\\n"}]\nreference: solution.py\n'
    write_tree(course.problems, {"broken/problem.yaml": spec, "broken/solution.py": "1 / 0"})
    sheet = course.file("sheet.csv", "id,name,Lab\nada,Ada,\nbo,Bo,\n")
    course.batch(ADA | {"bo/broken.py": RIGHT}, "--gradebook", sheet, "--column", "Lab", code=3)
    assert course.scores() == {"ada": 100, "bo": None}
    assert (course.out / "upload.csv").read_text() == "id,name,Lab\nada,Ada,100\n"


@pytest.mark.parametrize("name", ["index.html", "grades.csv", "students/ada.html", "students"])
def test_files_that_are_not_ours_are_left_alone(course, name):
    write_tree(course.out, {name: "mine"})
    assert "is not the grader's" in course.batch(ADA, code=2).stderr
    assert (course.out / name).read_text() == "mine"


def test_an_edited_table_and_an_added_file_are_kept(course):
    course.batch(ADA)
    write_tree(course.out, {"grades.csv": "mine", "students/note.html": "mine"})
    assert "grades-edited-1.csv" in course.batch(ADA).stdout
    assert (course.out / "grades-edited-1.csv").read_text() == "mine"
    assert (course.out / "students" / "note.html").read_text() == "mine"


def test_a_second_batch_on_one_folder_is_refused_until_the_first_is_gone(course):
    hold = (
        "import pathlib, sys; from grader.course.export.folder import lock_folder\n"
        "with lock_folder(pathlib.Path(sys.argv[1])): print(flush=True); input()"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", hold, course.out], **pipes) as first:
        first.stdout.readline()
        assert "another batch is using it" in course.batch(ADA, code=2).stderr
        first.kill()
    course.batch(ADA)
    assert course.scores() == {"ada": 100}


def test_rejudge_runs_everything_again_but_equal_files_once(course):
    files = ADA | {"bo/double.py": RIGHT}
    course.batch(files)
    assert "Judged 1 file, reused 1." in course.batch(files, "--rejudge").stderr
    assert course.scores() == {"ada": 100, "bo": 100}


def test_a_canvas_class_in_chinese(course):
    lab = course.file("lab.yaml", "exercises: {double: 40}\nlate: {percent: 10}")
    files = {"quillada_LATE_40117_991_double-1.py": WRONG, "marshbo_40118_992_double.py": RIGHT}
    shown = course.batch(files, "--assignment", lab, "--locale", "zh").stdout
    assert "2 名学生" in shown
    assert "迟交 1 天，扣除 10%" in shown
    assert "班级报告" in (course.out / "index.html").read_text()
    page = (course.out / "students" / "40117.html").read_text()
    assert "grader run double.py" in page
    assert "quillada_LATE" not in page
    assert "Marked late by the course system: 10% off." in course.results()["students"][0]["notes"]
    assert "id,name,status" in (course.out / "grades.csv").read_text()


def test_a_bad_assignment_is_refused_in_chinese(course):
    lab = course.file("lab.yaml", "late: {percent: lots}")
    done = course.batch(ADA, "--assignment", lab, "--locale", "zh", code=2)
    assert "late.percent: 应为不带单位的数字" in done.stderr


def test_reports_inside_the_class_are_not_a_student(course):
    for name in ("first", "second", "second"):
        course.out = course.folder / "class" / "reports" / name
        course.batch(ADA, "--problem", course.problems / "double" / "problem.yaml")
        assert course.scores() == {"ada": 100}
    course.out = course.folder / "class" / "ada"
    assert "may be a student's folder" in course.batch(ADA, code=2).stderr


def test_page_names_are_safe_and_differ_in_more_than_case():
    stems = file_stems(["Ada", "ada", "a b", "a_b", "../x", "..", "CON", "王小明", "x" * 300])
    assert len({stem.casefold() for stem in stems.values()}) == len(stems)
    assert all(len(stem) < 60 and "/" not in stem and stem[0] != "." for stem in stems.values())
    assert (stems["王小明"], stems["CON"][:4]) == ("王小明", "_CON")


@pytest.mark.parametrize(
    ("doubtful", "remedy"),
    [
        ("notes.rar", "files: [{path: notes.rar, exercise: ignore}]"),
        ("doejo_40999_9930002_double.py", "matches: [{upload: 40999, student: ignore}]"),
        ("teamheap_40119_9930002_double.py", "matches: [{upload: 40119, student: 40119}]"),
    ],
)
def test_no_zero_is_uploaded_while_some_work_may_be_that_students(course, doubtful, remedy):
    export = course.file(
        "export.csv",
        "Student,ID,SIS Login ID,Section,Lab (1)\nAda Quill,40117,a,,\nBo Marsh,40118,b,,\n"
        "Cy Reed,40119,c,,\n",
    )
    work = {"quillada_40117_9930001_double.py": RIGHT, doubtful: RIGHT}
    options = ("--gradebook", export, "--column", "Lab")
    assert "no zero is uploaded" in course.batch(work, *options).stdout
    assert "40118" not in (course.out / "upload.csv").read_text()
    assert "Bo Marsh,not_submitted,,,100" in (course.out / "grades.csv").read_text()
    course.batch(work, *options, "--assignment", course.file("lab.yaml", remedy))
    assert "Bo Marsh,40118,b,,0" in (course.out / "upload.csv").read_text()


def test_the_assignment_knows_a_problem_given_by_path(course):
    decisions = (
        "files: [{path: ada/b.py, exercise: twice}]\n"
        "overrides: [{student: bo, exercise: twice, score: 150, reason: Extra credit},"
        " {student: cy, exercise: triple, score: 5, reason: Not in this batch}]\n"
    )
    work = {"ada/a.py": WRONG, "ada/b.py": RIGHT, "bo/a.py": WRONG, "cy/.keep": ""}
    problem, assignment = course.file("twice.yaml", DOUBLE), course.file("lab.yaml", decisions)
    done = course.batch(work, "--problem", problem, "--assignment", assignment)
    assert course.scores() == {"ada": 100, "bo": 150, "cy": 0}
    assert course.results()["students"][2]["status"] == "not_submitted"
    assert "bo: the override of twice is above the maximum" in done.stdout


def test_a_fault_in_the_problem_is_one_error_for_the_class(course):
    spec = "limits: {languages: {pyton: {time: 3}}}\ncases: [{stdin: '1', stdout: '2'}]\n"
    done = course.batch({"ada/a.py": RIGHT}, "--problem", course.file("a.yaml", spec), code=2)
    assert "did you mean 'python'" in done.stderr
    assert not course.out.exists()


@pytest.mark.parametrize(("example", "code", "score"), [(RIGHT, 0, 100), (WRONG, 3, None)])
def test_a_time_limit_is_derived_before_the_class_is_judged(course, example, code, score):
    files = PACKAGE | {"submissions/accepted/double.py": f"{example}# {course.folder}"}
    package = write_tree(course.folder / "twice", files)
    done = course.batch({"ada/twice.py": RIGHT}, "--problem", package, code=code)
    assert "Preparing the time limit of twice" in done.stderr
    assert course.scores() == {"ada": score}
