"""Marks given by hand: the rubric, the marks file, and the grades that follow."""

import contextlib
import csv
from dataclasses import replace

import pytest

from grader.course.export.formats import marks_csv
from grader.course.intake.collect import take_in
from grader.course.intake.guessing import Guesser
from grader.course.intake.spool import Spool
from grader.course.policy.marks_file import parse_marks
from grader.course.policy.work import Outcome
from grader.course.roster.students import parse_roster
from grader.errors import InputError
from grader.languages import load_languages
from grader.report import student_text
from grader.result import Verdict
from tests.support.course import RIGHT, WRONG

LAB = """
exercises: {double: 40}
marking:
  double:
    points: 10
    rubric:
      names: {points: -2, text: The names say nothing}
      copy: {points: -9, text: Code is repeated}
"""
CLASS = {"ada/double.py": RIGHT, "bo/double.py": WRONG}
HEADER = "student,items,adjustment,points,comment,line,work\n"


@pytest.fixture
def grade(course):
    def judged(attempt):
        scored = {"verdict": Verdict.WA, "score": 50, "max_score": 100, "file_name": ""}
        outcomes = (
            Outcome(problem=file.problem, path=file.path, sha256=file.sha256, **scored)
            for file in attempt.files
        )
        return replace(attempt, outcomes=tuple(outcomes))

    def grade(marks, lab=LAB, work=CLASS, roster=None):
        """With half of the automatic points for everyone."""
        guesser = Guesser(course.assignment(lab), course.catalog, load_languages())
        roster = roster and parse_roster("roster.csv", roster.encode())
        with contextlib.closing(Spool()) as spool:
            intake = take_in(course.work(work), guesser, roster, spool)
        file = parse_marks("marks.csv", marks if isinstance(marks, bytes) else marks.encode())
        students, warnings = file.give(intake.assignment, intake.students)
        students = [replace(each, attempts=tuple(map(judged, each.attempts))) for each in students]
        return replace(intake, warnings=warnings).grade(students)

    return grade


def scores(graded):
    return {student.id: student.score for student in graded.students}


@pytest.mark.parametrize(
    ("row", "score"),
    [
        ("ada,names", 28),
        ("ADA,Names; copy", 20),  # a mark stops at 0
        ("ada,names,+.5", 28.5),
        ("ada,,0", 30),
        ("ada,names,,7", 27),
        ("ada,names\nada,names,,,Why?,1", 28),
        ("ada,,,,Only a comment", None),
        ("ada", None),
    ],
)
def test_a_mark_adds_to_the_automatic_points_and_unmarked_work_is_held(grade, row, score):
    graded = grade(HEADER + row)
    assert scores(graded) == {"ada": score, "bo": None}
    assert (graded.students[1].status, graded.students[1].max_score) == ("unmarked", 50)


@pytest.mark.parametrize(
    ("more", "expected"),
    [
        ("overrides: [{student: bo, exercise: double, score: 45, reason: x}]", (28, 45)),
        ("overrides: [{student: bo, score: 45, reason: x}]", (28, 45)),
        ("excused: [{student: bo, reason: x}]", (28, 0)),
        ("adjustments: [{student: ada, exercise: double, points: 1, reason: x}]", (29, None)),
        (
            "deadline: 2031-03-04 23:59 UTC\nlate: {percent_per_day: 50}\nsubmitted:\n"
            "- {student: ada, time: 2031-03-05 10:00}\n- {student: bo, time: 2031-03-09 10:00}",
            (14, 0),
        ),
    ],
)
def test_decisions_and_lateness(grade, more, expected):
    assert tuple(scores(grade(HEADER + "ada,names", LAB + more)).values()) == expected


def test_a_rubric_of_only_gains_starts_from_zero(grade):
    assert scores(grade(HEADER + "ada,names", LAB.replace(": -", ": ")))["ada"] == 22
    assert scores(grade("id,score\nada,3", "exercises: double\nmarking: {double: 5}"))["ada"] == 53


def test_what_is_written_is_read_back_and_stays_tied_to_the_work(grade):
    first = grade(HEADER + "ada,names,-1,,=Good\nada,,,,Why 2?,1\nbo,,,10")
    written = marks_csv(first)
    assert b"'=Good" in written
    assert marks_csv(grade(written)) == written
    assert "Line 1: Why 2?" in student_text(first, first.students[0])

    again = grade(written, work=CLASS | {"ada/double.py": RIGHT + "# better\n"})
    assert scores(again) == {"ada": None, "bo": 30}
    assert again.students[0].scores[0].by_hand.state == "resubmitted"
    assert "not the work that was marked" in again.warnings[-1]
    assert "Why 2?" not in student_text(again, again.students[0])
    assert marks_csv(again) == written


def test_a_team_is_marked_once_but_equal_work_of_others_is_not(grade):
    roster = "id,name,team\n007,Ada,red\n008,Bo,red\n009,Cy,\n010,Di,\n"
    work = {"007/double.py": RIGHT, "009/double.py": RIGHT}
    graded = grade(HEADER + "8,names\n010,names\neve,names", work=work, roster=roster)
    assert scores(graded) == {"007": 28, "008": 28, "009": None, "010": 0}
    assert "row 4: eve is not in this class" in graded.warnings[0]
    assert "row 3: 010 handed in nothing" in graded.warnings[1]


@pytest.mark.parametrize(
    ("marks", "message"),
    [
        (HEADER + "ada,name", "row 2: the rubric has no item 'name'; did you mean 'names'"),
        (HEADER + "ada,,,11", "`points` should be a number from 0 to 10"),
        (HEADER + "ada,,,7/10", "and is '7/10'"),
        (HEADER + "ada,,,7\nada,,,8", "row 3: a mark has one"),
        (HEADER + ",names", "names no student"),
        (HEADER + "ada,names,,,,,1.2E+11", "`work` should be"),
        ("student,exercise,points\nada,triple,1", "marked by hand: double"),
        ("student,points,version\nada,1,2", "upgrade grader"),
        ("student,points,score\nada,1,2", "two columns"),
        ("who,what\nada,1", "needs a column `student`"),
    ],
)
def test_a_bad_file_names_its_fault(grade, marks, message):
    with pytest.raises(InputError, match=message):
        grade(marks)


@pytest.mark.exhaustive
def test_a_batch_takes_marks_to_the_reports_and_the_gradebook(course):
    marks = course.file("marks.csv", HEADER + "ada,names,,,<b>Good</b>\nada,,,,Why 2?,1\n")
    export = course.file("export.csv", "id,name,Lab\nada,Ada,\nbo,Bo,\n")
    options = ["--assignment", course.file("lab.yaml", LAB), "--feedback", "samples"]
    done = course.batch(CLASS, *options, "--marks", marks, "--gradebook", export, "--column", "Lab")
    assert "bo Bo, double: Not marked yet" in done.stdout
    assert course.scores() == {"ada": 48, "bo": None}
    assert course.results()["students"][0]["scores"][0]["by_hand"]["score"] == 8
    assert (course.out / "upload.csv").read_text().splitlines()[1:] == ["ada,Ada,48"]
    page = (course.out / "students/ada.html").read_text()
    assert all(text in page for text in ("names say nothing", "&lt;b&gt;Good", "Why 2?"))
    assert "Not marked yet" in (course.out / "index.html").read_text()
    rows = csv.DictReader((course.out / "marks.csv").read_text("utf-8-sig").splitlines())
    assert [(row["student"], row["items"]) for row in rows][::2] == [("ada", "names"), ("bo", "")]
    assert page.count("</b> / 50") == 2  # the total and the exercise; its cases share only 40
    assert "8 by hand" in (course.out / "index.html").read_text()

    done = course.batch(CLASS | {"ada/double.py": WRONG}, *options, "--marks", marks)
    assert "ada, double: Resubmitted after marking" in done.stdout
    assert course.scores()["ada"] is None
