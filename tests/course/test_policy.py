"""The assignment file, and the grades that follow from it."""

import re
from datetime import UTC, datetime

import pytest

from grader.course.export.formats import grades_csv
from grader.course.policy.grades import grade_class
from grader.course.policy.work import Attempt, Issue, Outcome, Student
from grader.errors import InputError
from grader.locale import translate
from grader.result import Result, Style, Verdict
from grader.sandbox import Isolation
from tests.support import DOUBLE

LAB = """
exercises: {double: 40, triple: 10}
deadline: 2031-03-04 23:59
timezone: Asia/Shanghai
"""
LATE = LAB + "late: {percent_per_day: 10%, grace_minutes: 5, max_days: 3}\n"


def attempt(time=None, *, late=None, issues=(), **scores):
    results = tuple(
        Result(
            problem=problem,
            language="python",
            style=Style.PROGRAM,
            verdict={None: Verdict.JE, 100: Verdict.AC}.get(score, Verdict.WA),
            score=score,
            max_score=100,
            isolation=Isolation.NONE,
        )
        for problem, score in scores.items()
    )
    when = time and datetime.fromisoformat(time)
    return Attempt(
        outcomes=tuple(map(Outcome.of, results)), time=when, flagged_late=late, issues=issues
    )


@pytest.fixture
def grade(course):
    def grade(text, *attempts, **options):
        ada = Student("40117", "Ada Quill", attempts, aliases=("aquill",))
        return grade_class(course.assignment(text), [ada], **options)

    return grade


def test_weights(grade):
    ada = grade(LAB, attempt(double=50, triple=100)).students[0]
    assert (ada.score, ada.max_score, [each.score for each in ada.scores]) == (30, 50, [20, 10])


@pytest.mark.parametrize(
    ("time", "score"),
    [
        ("2031-03-04 23:59:59", 40),
        ("2031-03-05 00:04:00", 40),
        ("2031-03-05 00:06:00", 36),
        ("2031-03-04 16:06:00+00:00", 36),
        ("2031-03-06 00:00:00", 32),
        ("2031-03-07 23:00:00", 28),
        ("2031-03-08 00:01:00", 0),
    ],
)
def test_each_started_day_costs(grade, time, score):
    assert grade(LATE, attempt(time, double=100)).students[0].score == score


def test_an_extension_by_any_of_the_students_ids(grade):
    text = LATE + "extensions: [{student: AQuill, deadline: 2031-03-06, reason: ill}]"
    assert grade(text, attempt("2031-03-06 23:30", double=100)).students[0].score == 40
    assert grade(text, attempt(late=True, double=100)).students[0].score == 40


@pytest.mark.parametrize("deadline", ["deadline: 2031-03-04 23:59", ""])
def test_an_extension_never_shortens_the_time(course, grade, deadline):
    text = (
        f"exercises: {{double: 40}}\n{deadline}\ntimezone: UTC\nlate: {{percent: 100}}\n"
        "extensions: [{student: 40117, deadline: 2031-03-01}]"
    )
    graded = grade(text, attempt("2031-03-04 12:00", double=100))
    assert graded.students[0].score == 40
    assert graded.warnings[0].startswith("lab.yaml:5: extensions[1]: ")
    assert course.assignment(text).accepts(datetime(2031, 3, 4, 12, tzinfo=UTC), "40117")


def test_the_latest_extension_under_any_id_applies(grade):
    text = LATE + (
        "extensions: [{student: 40117, deadline: 2031-03-05}, "
        "{student: aquill, deadline: 2031-03-09}]"
    )
    assert grade(text, attempt("2031-03-09 12:00", double=100)).students[0].score == 40


@pytest.mark.parametrize("zone", [" America/New_York", "\ntimezone: America/New_York"])
@pytest.mark.parametrize(
    ("deadline", "time", "days"),
    [
        ("2031-11-01 23:59", "2031-11-02 23:30", 1),  # clocks go back: a day of 25 hours
        ("2031-11-01 23:59", "2031-11-03 04:59:59+00:00", 1),
        ("2031-11-01 23:59", "2031-11-03 00:00", 2),
        ("2031-03-08 23:59", "2031-03-09 23:59", 1),  # clocks go forward: a day of 23 hours
        ("2031-03-08 23:59", "2031-03-10 00:30", 2),
        ("2031-11-02 01:30", "2031-11-02 01:15-05:00", 1),  # in the hour that is repeated
    ],
)
def test_late_days_follow_the_clock(grade, zone, deadline, time, days):
    text = f"exercises: double\nlate: {{percent_per_day: 10}}\ndeadline: {deadline}{zone}"
    (score,) = grade(text, attempt(time, double=100)).students[0].scores
    assert (score.late_days, score.score) == (days, 100 - 10 * days)


def test_each_score_says_why_it_counts_as_it_does(grade):
    text = LATE + "overrides: [{student: 40117, exercise: triple, score: 7, reason: Seen}]"
    attempts = (attempt("2031-03-01", double=0), attempt("2031-03-06 10:00", double=50, triple=0))
    double, triple = grade(text, *attempts).students[0].scores
    assert (double.earned, double.late_percent, double.score, double.attempt) == (20, 20, 16, 2)
    assert (triple.earned, triple.override, triple.score, triple.verdict) == (0, "Seen", 7, "WA")


def test_the_total_is_the_sum_of_the_scores_as_shown(grade):
    ada = grade("exercises: {double: 1, triple: 1}", attempt(double=33.4, triple=33.4)).students[0]
    assert ([each.score for each in ada.scores], ada.score) == ([0.33, 0.33], 0.66)


def test_a_late_flag_costs_one_day_until_the_time_is_given(grade):
    flagged = grade(LATE, attempt(late=True, double=100))
    assert flagged.students[0].score == 36
    assert "charged for 1 day" in flagged.warnings[0]
    timed = grade(
        LATE + "submitted: [{student: 40117, time: 2031-03-06 10:00}]",
        attempt(late=True, double=100),
    )
    assert (timed.students[0].score, timed.warnings) == (32, ())


def test_unknown_times_are_on_time_and_reported(grade):
    graded = grade(LATE, attempt(double=100))
    assert graded.students[0].score == 40
    assert "no time of submission" in graded.warnings[0]


ATTEMPTS = (
    attempt("2031-03-03 10:00", double=95, triple=0),
    attempt("2031-03-04 10:00", double=50, triple=100),
    attempt("2031-03-06 10:00", double=100, triple=0),
    attempt("2031-04-01 10:00", double=100, triple=100),
)


@pytest.mark.parametrize(
    ("rule", "each_exercise", "score", "note"),
    [
        ("last", False, 32, "Attempt 3 of 4"),
        ("Best", False, 38, "Attempt 1 of 4"),
        ("best", True, 48, "double: Attempt 1 of 4"),
    ],
)
def test_which_attempt_counts(grade, rule, each_exercise, score, note):
    ada = grade(f"{LATE}attempt: {rule}", *ATTEMPTS, each_exercise=each_exercise).students[0]
    assert ada.score == score
    assert ada.notes[0].startswith(note)


def test_a_judge_error_is_no_zero(grade):
    graded = grade(LAB, attempt(double=None, triple=100))
    ada = graded.students[0]
    assert (ada.status, ada.score, [each.score for each in ada.scores]) == (
        "attention",
        None,
        [None, 10],
    )
    assert graded.attention[0].reason.startswith("judge error")


@pytest.mark.parametrize(("other", "score"), [(50, None), (100, 40)])
def test_an_unjudged_attempt_matters_only_if_it_could_be_the_best(grade, other, score):
    graded = grade(LAB + "attempt: best", attempt(double=other), attempt(double=None))
    assert graded.students[0].score == score


@pytest.mark.parametrize(
    ("override", "score"),
    [
        ("exercise: double, score: 25", 35),
        ("score: 44.5", 44.5),
        ("exercise: triple, score: 1", None),
    ],
)
def test_an_override_settles_what_it_names(grade, override, score):
    text = f"{LAB}overrides: [{{student: 40117, {override}, reason: Seen in person}}]"
    graded = grade(text, attempt(triple=100, issues=(Issue("a.py", "is empty", "double"),)))
    assert graded.students[0].score == score
    assert bool(graded.attention) == (score is None)
    assert "Seen in person" in graded.students[0].notes[0]


@pytest.mark.parametrize(
    "text",
    [
        "deadline: 2031-03-04T23:59:59+08:00",
        "deadline: 2031-03-04 23:59 Asia/Shanghai",
        "deadline: 2031/3/4 11:59 pm UTC+8",
        "deadline: 2031年3月4日 23:59\ntimezone: +08:00",
        "deadline: 4 March 2031\ntimezone: asia/shanghai",
        "deadline: Mar 4, 2031 3:59 PM UTC",
    ],
)
def test_deadlines_as_people_type_them(course, text):
    assert course.assignment(text).deadline == datetime(2031, 3, 4, 15, 59, 59, tzinfo=UTC)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("deadline: 2031-03-04 23:59", "lab.yaml:1: deadline: has no time zone"),
        ("deadline: 03/04/2031 23:59 UTC", "day first or month first"),
        ("deadline: March 4 23:59 UTC", "needs a year"),
        ("deadline: 2031-03-04 23:59 CST", "CST names several time zones"),
        ("deadline: soon", "is not a time"),
        ("timezone: Asia/Shangai", "did you mean 'Asia/Shanghai'"),
        ("exercises: [doubel]", "did you mean 'double'"),
        ("exercises: [double, Double]", "given twice"),
        ("exercises: [double, {id: triple, weight: 5}]", "every exercise a weight, or none"),
        ("exercises: {double: -1}", "greater than or equal to 0"),
        ("languages: [pyton]", "no such language"),
        ("dealine: x", "did you mean 'deadline'"),
        ("version: 2\nnew: key", "upgrade grader"),
        ("overrides: [{student: 1, score: 5}]", "reason: is required"),
        (LAB + "overrides: [{student: 1, score: 51, reason: x}]", "more than the 50 points"),
        (LAB + "overrides: [{student: 1, exercise: x, score: 1, reason: x}]", "not an exercise"),
    ],
)
def test_a_bad_assignment_names_its_line_and_cause(course, text, message):
    with pytest.raises(InputError, match=message):
        course.assignment(text)


@pytest.mark.parametrize("end", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("reason", "read", "lost"),
    [
        ("Case #3 was unfair", "Case", "#3 was unfair"),
        ("测试点😀 # 3 不公平", "测试点😀", "# 3 不公平"),
        ("Seen, and\n      case #3 was unfair", "Seen, and case", "#3 was unfair"),
        ('"Case #3 was unfair" #checked', "Case #3 was unfair", None),
        (">-\n      Case #3 was unfair", "Case #3 was unfair", None),
        ("Ill  # a private note", "Ill", None),
        ("Wrote C#", "Wrote C#", None),
    ],
)
def test_text_that_a_comment_cuts_short_is_warned_of(grade, reason, read, lost, end):
    text = f"{LAB}overrides:\n  - student: 40117\n    score: 5 # of 50\n    reason: {reason}"
    graded = grade(text.replace("\n", end), attempt(double=0))
    assert graded.students[0].override == read
    assert [each.partition(" is left out")[0] for each in graded.warnings] == (
        [f"lab.yaml:8: overrides[1].reason: '{lost}'"] if lost else []
    )


@pytest.mark.parametrize(
    "entry",
    [
        "{student: 1, score: 5, reason: Case #3 was unfair}\n",
        "student: 1\n    score: 5\n    reason: #3 was unfair\n",
        "student: 1\n    score: 5\n    reason: Case #3\n      was unfair\n",
    ],
)
def test_an_error_that_a_comment_causes_names_it(course, entry):
    with pytest.raises(InputError, match="# starts a comment"):
        course.assignment(f"overrides:\n  - {entry}")


def test_a_problems_text_that_a_comment_cuts_short_is_warned_of(course, capsys):
    course.catalog.load(course.file("a.yaml", DOUBLE.replace("Double", "Lab #3")))
    assert "title: '#3 it' is left out" in capsys.readouterr().err


def test_a_missing_file_is_no_zero_while_the_student_is_on_hold(grade):
    graded = grade(LAB, attempt(issues=(Issue("a.py", "is empty", "double"),)))
    assert grades_csv(graded).decode().splitlines()[1] == "40117,Ada Quill,attention,,,,50"


@pytest.mark.parametrize(
    ("rule", "cells"),
    [
        ("", "0,0,0"),
        ("not_submitted: skip", ",,"),
        ("extensions: [{student: 40117, deadline: 2999-01-01}]", ",,"),
        ("extensions: [{student: 40117, deadline: 2021-03-09}]", "0,0,0"),
    ],
)
def test_a_zero_that_is_not_uploaded_is_not_in_the_grades_either(grade, rule, cells):
    row = grades_csv(grade(LAB.replace("2031", "2021") + rule)).decode().splitlines()[1]
    assert row == f"40117,Ada Quill,not_submitted,{cells},50"


def test_a_late_penalty_is_explained_wholly_in_chinese(grade):
    attempts = (attempt("2031-03-01", double=0), attempt("2031-03-06 10:00", double=50))
    ada = grade(LATE, *attempts, each_exercise=True).students[0]
    chinese = "".join(translate(text, "zh") for text in (*ada.notes, ada.scores[0].explanation))
    assert "扣除 20%" in chinese
    assert set(re.findall("[A-Za-z]+", chinese)) == {"double", "UTC"}


@pytest.mark.parametrize(("zone", "hour"), [("UTC", 23), ("+08:00", 15), ("UTC+8", 15)])
def test_a_whole_day_with_its_zone(course, zone, hour):
    deadline = course.assignment(f"deadline: 2031-03-07 {zone}").deadline
    assert deadline == datetime(2031, 3, 7, hour, 59, 59, tzinfo=UTC)
