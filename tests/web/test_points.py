"""Every page and answer shows the points that count, and why."""

from datetime import timedelta

import pytest

from grader.web.storage.tables import now
from tests.web.harness import PARTLY_RIGHT, RIGHT, text_of

HERE = "/teach/assignments/1"
WEIGHTED = "exercises: [{id: double, weight: 40}, {id: twice, weight: 10}]\n"
OWN_PAGES = ("/", "/runs/1", "/runs/1/panel", "/assignments/1/double")


def set_assignment(course, lines=""):
    assert course.teacher.post(f"{HERE}/file", ("a.yaml", WEIGHTED + lines)).status_code == 303


def in_days(days):
    return (now() + timedelta(days=days)).isoformat(timespec="seconds")


@pytest.mark.parametrize(
    ("lines", "score", "why"),
    [
        ("", 40, ""),
        (f"deadline: {in_days(-0.5)}\nlate: {{percent: 25}}\n", 30, "25% off"),
        ("overrides: [{student: '0401', exercise: double, score: 7, reason: copy}]", 7, ": copy"),
    ],
    ids=["weight", "lateness", "override"],
)
def test_an_attempt_has_the_same_points_everywhere(course, lines, score, why):
    set_assignment(course, lines)
    points = course.ada.judged(RIGHT)["points"]
    assert (points["score"], points["max_score"], points["counts"]) == (score, 40, True)
    assert why in points["reason"]
    assert course.ada.history()[0]["points"] == points
    pages = [course.ada.get(path) for path in OWN_PAGES]
    pages += [course.teacher.get(path) for path in (f"{HERE}/students/2", "/runs/1")]
    for page in pages:
        text = text_of(page)
        assert (f"{score} / 40" in text, why in text, "/ 100" in text) == (True, True, False), text
    assert course.grades()["0401"] == f"graded,{score},0,{score},50"


def test_an_attempt_that_does_not_count_says_which_does(course):
    set_assignment(course, "overrides: [{student: '0401', exercise: double, score: 7, reason: x}]")
    course.ada.judged(PARTLY_RIGHT)
    course.ada.judged(RIGHT, file="twice.py")
    course.ada.judged(RIGHT)
    points = [each["points"] for each in reversed(course.ada.history())]
    assert [(each["score"], each["counts"]) for each in points] == [
        (16, False),
        (10, True),
        (7, True),
    ]
    assert "Attempt 2 counts instead." in text_of(course.ada.get("/runs/1"))
    assert "计入成绩的是第 2 次提交" in text_of(course.ada.get("/runs/1?locale=zh"))


def test_a_score_that_is_held_back_is_empty(course, workers):
    set_assignment(course)
    workers.failures = 3
    assert course.ada.judged(RIGHT)["points"]["score"] is None
    for path in OWN_PAGES:
        assert "0 / 40" not in text_of(course.ada.get(path)), path


def test_a_practice_run_and_a_removed_exercise_have_no_points(course):
    assert course.ada.judged(RIGHT, mode="samples")["points"] is None
    id = course.ada.judged(RIGHT)["id"]
    course.teacher.post(f"{HERE}/file", ("a.yaml", "exercises: [twice]"))
    assert course.ada.wait_for(id)["points"] is None
    assert course.ada.get(f"/runs/{id}").status_code == 200


@pytest.mark.parametrize(
    "rules",
    [f"deadline: {in_days(1)}\n", f"deadline: {in_days(1)}\nlate: {{percent: 50}}\n", ""],
    ids=["no late work", "late penalty", "no deadline"],
)
def test_an_extension_never_shortens_the_time(course, rules):
    set_assignment(course, f"{rules}extensions: [{{student: '0401', deadline: '{in_days(-1)}'}}]")
    assert course.ada.api("assignments").json() == course.fang.api("assignments").json()
    assert course.ada.judged(RIGHT)["points"]["score"] == 40
    assert "disabled" not in course.ada.get("/assignments/1/double").text
    assert not [word for word in ("Extended", "Late") if word in text_of(course.ada.get("/"))]
    assert "extension" in text_of(course.teacher.get(HERE)).partition("Warnings")[2][:200]
