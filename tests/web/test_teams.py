"""One member's submission counts for the team, and no change of teams moves a grade by itself."""

import html
import re
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest

from grader.web.storage.tables import now
from tests.support import eventually
from tests.web.harness import HIDDEN_INPUT, PARTLY_RIGHT, RIGHT, WRONG, links_in, text_of

TEAMS, OWN_TEAMS = "/courses/1/teach/teams", "/teach/assignments/1/teams"
CLASS = "/teach/assignments/1"
ADA, FANG, BO = 2, 3, 4
YESTERDAY = f"deadline: {now() - timedelta(hours=5):%Y-%m-%d %H:%M}\ntimezone: UTC\n"

on_sqlite = pytest.mark.parametrize("database_option", ["sqlite"], indirect=True)


@pytest.fixture
def bo(course, new_person):
    """Ada and Fang are the team Red, by the roster's column. Bo is alone in Blue."""
    roster = "id,name,Team\n0401,Ada Quill,Red\n0402,王芳,red \n0403,Bo Marsh,Blue\n"
    course.teacher.post("/teach/people/roster", ("roster.csv", roster))
    course.amend("teams: true\n")
    return new_person().join(links_in(course.teacher.post("/teach/people/links"))[0])


def move(course, path=TEAMS, **names):
    fields = {f"team-{globals()[who.upper()]}": name for who, name in names.items()}
    assert course.teacher.post(path, **fields).status_code == 303


def totals(course):
    return [row.split(",")[-2] for row in course.grades().values()]


def on_the_scoreboard(course):
    return re.findall(r'<td class="number[^>]*>(?:<b>)?([\w ]+)', course.teacher.get(CLASS).text)[
        :3
    ]


def team_of(person):
    team = person.api("assignments").json()["assignments"][0]["team"]
    return team and (team["name"], [each["id"] for each in team["members"]])


def extend(course, user, **fields):
    page = f"{CLASS}/students/{user}"
    seen = re.search(r'name="seen" value="(\d+)"', course.teacher.get(page).text)[1]
    terms = {"kind": "extension", "deadline": "2090-01-01", "reason": "Ill", "seen": seen}
    assert course.teacher.post(page, **terms, **fields).status_code == 303


def test_each_member_sees_the_submission_as_its_sender_does_and_nobody_else_does(course, bo):
    course.amend("teams: true\nfeedback: none\n")
    assert on_the_scoreboard(course) == ["no files"] * 3
    sent = course.ada.judged(f"# by-ada\n{PARTLY_RIGHT}")
    practice, run = course.ada.judged(RIGHT, mode="samples")["id"], f"/runs/{sent['id']}"
    assert course.fang.api(f"submissions/{sent['id']}").json() == sent
    assert [(each["id"], each["sent_by"]) for each in course.fang.history()] == [(1, "0401")]
    assert team_of(course.fang) == ("Red", ["0401", "0402"])
    assert totals(course) == ["40", "40", "0"]
    assert on_the_scoreboard(course) == ["40", "40", "no files"]
    assert "Team Red: Ada Quill, 王芳" in text_of(course.fang.get("/"))
    for path in (run, "/assignments/1/double"):
        page = text_of(course.fang.get(path))
        assert "Ada Quill sent this for the team." in page
        assert HIDDEN_INPUT not in page
    assert "by-ada" in course.fang.get(f"{run}/source").text
    for person, id, status in ((course.fang, 1, 303), (course.fang, practice, 404), (bo, 1, 404)):
        restored = person.post("/assignments/1/double", restore=f"run-{id}")
        assert restored.status_code == status
        assert person.get(f"/runs/{id}").status_code == (200 if status == 303 else 404)
    assert "by-ada" in course.fang.get("/assignments/1/double").text


@pytest.mark.exhaustive
def test_a_team_shares_its_attempts_and_a_new_member_brings_none(course, bo, workers):
    course.amend("teams: true\nmax_attempts: 2\n")
    workers.gate.clear()
    with ThreadPoolExecutor() as threads:
        senders = [person for person in (course.ada, course.fang) if person.token] * 2
        answers = threads.map(lambda person: person.send(WRONG).status_code, senders)
        assert sorted(answers) == [201, 201, 409, 409]
    move(course, bo="RED", ada="Green")
    for person in (bo, course.ada):
        assert person.send(WRONG).json()["error"]["code"] == "no_attempts_left"
    assert bo.send(WRONG, file="twice.py").status_code == 201


def test_changing_teams_moves_no_grade_until_the_owner_has_seen_and_chosen_it(course, bo):
    course.ada.judged(RIGHT)
    bo.judged(PARTLY_RIGHT)
    move(course, fang="blue")
    assert totals(course) == on_the_scoreboard(course) == ["100", "100", "40"]
    assert "1 student would have other points" in text_of(course.teacher.get(CLASS))
    page = course.teacher.get(OWN_TEAMS)
    assert "王芳 100 → 40 Blue · Attempts gained: 1; lost: 1." in text_of(page)
    (stamp,) = re.findall(r'name="student" value="(\w+)"', page.text)
    assert course.teacher.post(f"{OWN_TEAMS}/attempts", student="stale").status_code == 400
    assert course.teacher.post(f"{OWN_TEAMS}/attempts", student=stamp).status_code == 303
    assert totals(course) == on_the_scoreboard(course) == ["100", "40", "40"]
    assert course.fang.get("/runs/1").status_code == 404

    # What someone sent stays with the team that it was sent for.
    move(course, ada="Green", bo="Red")
    assert "Bo Marsh 40 → 40 Red · Attempts gained: 1" in text_of(course.teacher.get(OWN_TEAMS))
    course.amend("")
    course.fang.judged(WRONG)
    assert totals(course) == ["100", "0", "40"]


@on_sqlite
def test_an_extension_is_one_students_unless_it_is_given_to_the_team(course, bo):
    course.ada.judged(PARTLY_RIGHT)
    course.amend(f"teams: true\nattempt: best\n{YESTERDAY}")
    extend(course, ADA)
    form = {"do": "submit", "code": RIGHT, "language": "python", "sure": ""}
    asked = course.ada.post("/assignments/1/double", **form)
    assert "The time is up for 王芳, so this will not count for them." in asked.text
    assert course.fang.send(RIGHT).json()["error"]["code"] == "closed"
    course.ada.judged(RIGHT)
    assert totals(course)[:2] == ["100", "40"]

    course.amend(f"teams: true\nlate: {{percent: 10}}\n{YESTERDAY}")
    asked = course.ada.post("/assignments/1/double", **form)
    assert "For 王芳 this is late, with 10% off." in asked.text
    course.ada.judged(RIGHT)
    assert totals(course)[:2] == ["100", "90"]
    extend(course, ADA, team="on")
    assert totals(course)[:2] == ["100", "100"]
    assert "Ill" not in text_of(course.teacher.get(f"{CLASS}/students/{FANG}"))


@pytest.mark.exhaustive
@on_sqlite
def test_new_teams_leave_an_assignment_past_its_deadline_with_the_old_ones(course, bo):
    course.amend(f"teams: true\n{YESTERDAY}")
    move(course, fang="Blue")
    assert team_of(course.fang) == ("Red", ["0401", "0402"])
    move(course, OWN_TEAMS, ada="none", fang="-")
    assert team_of(course.fang) is None
    assert "You are in no team" in text_of(course.fang.get("/"))
    course.teacher.post(OWN_TEAMS, do="follow")
    assert team_of(course.fang) == ("Blue", ["0402", "0403"])
    course.teacher.post(f"/teach/people/{BO}/active", active="no")
    assert team_of(course.fang) == ("Blue", ["0402"])


@pytest.mark.exhaustive
@on_sqlite
def test_a_file_only_fills_in_the_form_and_a_form_saves_only_its_changes(course, bo):
    table = "Student ID;Group\r\n401;Team 10\r\n0402;Team 2\r\n0999;Team 2\r\n".encode("utf-16")
    page = course.teacher.post(TEAMS, ("teams.csv", table), do="read")
    assert "Not in this course, and skipped: 0999." in text_of(page)
    fields = dict(re.findall(r'name="(team-\d+|shown)" value="([^"]*)"', page.text))
    assert list(fields.values())[1:] == ["Blue", "Team 2", "Team 10"]
    assert team_of(course.ada)[0] == "Red"
    move(course, bo="Team 2")  # by another owner, meanwhile
    course.teacher.post(TEAMS, **fields | {"shown": html.unescape(fields["shown"])})
    assert team_of(course.fang) == ("Team 2", ["0402", "0403"])
    for content, why in (("id,name\n0401,Ada\n", "names no team"), (b"\x00\x01", "teams.csv")):
        refused = course.teacher.post(TEAMS, ("teams.csv", content), do="read")
        assert (refused.status_code, why in refused.text) == (400, True)


@pytest.mark.exhaustive
@on_sqlite
def test_the_form_makes_an_assignment_for_teams_or_not(course, bo):
    for ticked in ({}, {"teams": "true"}):
        page = course.teacher.get(f"{CLASS}/edit").text
        seen = re.search(r'name="seen" value="(\w+)"', page)[1]
        course.teacher.post(f"{CLASS}/edit", seen=seen, exercises=["double"], **ticked)
        assert bool(team_of(course.ada)) == bool(ticked)


@pytest.mark.exhaustive
@on_sqlite
def test_a_regrade_names_every_member_whose_grade_it_moves(course, bo, problems):
    course.ada.judged(PARTLY_RIGHT)
    spec = problems / "double" / "problem.yaml"
    spec.write_text(spec.read_text().replace("40", "30").replace("60", "70"))
    course.teacher.post(f"{CLASS}/regrade", preview="yes")
    page = eventually(lambda: "Apply" in (text := text_of(course.teacher.get(CLASS))) and text)
    assert "Going down (2)" in page
    course.teacher.post(f"{CLASS}/regrade")
    eventually(lambda: "Regrading moved 2 grades" in text_of(course.teacher.get(CLASS)))


@pytest.mark.exhaustive
@on_sqlite
def test_teammates_are_no_similar_pair_and_another_team_is(course, bo):
    steps = "".join(
        f"for i in range({n}):\n    n = max(n, min(i, n) {op} 0)\n" for n, op in enumerate("+-*+*-")
    )
    code = f"n = int(input())\n{steps}print(n * 2)\n"
    course.ada.judged(code)
    move(course, fang="")
    course.ada.judged(f"{code}# again\n")  # so now the two have different files of one team
    assert "Ada Quill" not in text_of(course.teacher.get(f"{CLASS}/similar"))
    bo.judged(code)
    assert "Ada Quill" in text_of(course.teacher.get(f"{CLASS}/similar"))
