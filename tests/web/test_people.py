"""The page of people, and forms that are sent twice."""

import re
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from babel.messages.pofile import read_po

import grader.locale
from grader.locale import joined, msg, translate
from grader.web.http import repeats, wording
from grader.web.http.wording import reworded
from tests.web.harness import links_in, text_of

pytestmark = pytest.mark.quick

NEWCOMERS = ("more.csv", "id,name\n0403,Kit Sorrel\n0404,Dara Finch\n")


def hidden_fields(page):
    return dict(re.findall(r'type="hidden" name="(\w+)" value="([^"]*)"', page.text))


def test_links_outlast_a_reload_and_can_be_made_again(course, new_person, monkeypatch):
    teacher = course.teacher
    teacher.post("/teach/people/roster", NEWCOMERS)
    links = links_in(teacher.post("/teach/people/links", once="a"))
    assert len(links) == 2
    monkeypatch.setattr(repeats, "KEEP_SECONDS", 0)  # as after a restart
    assert links_in(teacher.post("/teach/people/links", once="a")) == links
    assert links_in(teacher.get("/teach/people/links")) == links

    elsewhere = new_person()
    elsewhere.sign_in("rhea")
    assert links_in(elsewhere.get("/teach/people/links")) == []
    made = elsewhere.post("/teach/people/links", again="yes")
    again = links_in(elsewhere.get(made.headers["location"]))
    assert [new_person().get(link).status_code for link in links + again] == [404, 404, 200, 200]


def test_a_form_that_is_sent_twice_acts_once(course):
    teacher = course.teacher
    once = hidden_fields(teacher.get("/teach/people"))["once"]

    def add(login):
        return teacher.post("/teach/people", login=login, name="Kit", once=once)

    with teacher.http, ThreadPoolExecutor() as threads:  # one event loop, as a server has
        first, *others = threads.map(add, ["0403"] * 3)
    assert links_in(first)
    assert [page.text for page in others] == [first.text] * 2
    assert "0404" in text_of(add("0404"))  # other fields are another request
    assert course.ada.post("/teach/people", login="0404", name="Kit", once=once).status_code == 403


def test_a_roster_says_what_it_will_do_and_then_does_it(course):
    teacher = course.teacher
    teacher.post("/teach/people/3/active", active="no")
    roster = "id,name\n0401,Ada Finch\n0402,王芳\n0403,Kit Sorrel\nrhea,Rhea Other\n"
    preview = teacher.post("/teach/people/roster", ("roster.csv", roster), preview="yes")
    for words in (
        "To skip 1 Rhea Other: the id rhea is taken by Rhea Marsh",
        "To rename 1 Ada Quill → Ada Finch",
        "to restore 1 王芳",
        "To add 1 Kit Sorrel",
    ):
        assert words in text_of(preview)
    assert list(course.grades()) == ["0401"]
    done = teacher.post("/teach/people/roster", restore="0402", **hidden_fields(preview))
    assert "Ada Finch" in text_of(done)
    assert list(course.grades()) == ["0401", "0402", "0403"]


def test_a_person_can_be_edited_and_a_refused_form_keeps_its_role(course, new_person):
    teacher = course.teacher
    for path in ("/teach/people", "/teach/people/2"):
        refused = teacher.post(path, login="0402", name="Ada", role="owner")
        assert "The id 0402 is taken" in refused.text
        assert 'value="owner" selected' in refused.text
    teacher.post("/teach/people/2", login="aq", name="Ada Finch", role="instructor")
    assert new_person().sign_in("aq").headers["location"] == "/teach"
    assert new_person().sign_in("0401").status_code == 403
    teacher.post("/teach/people/1", login="rhea", name="Rhea Reed")
    assert "Rhea Reed Owner" in text_of(teacher.get("/teach/people"))


def test_each_reworded_message_still_exists():
    with (Path(grader.locale.__file__).parent / "zh.po").open("rb") as file:
        catalog = read_po(file)
    assert [id for id in wording._REWORDED if id not in catalog] == []


def test_no_message_names_a_flag(course, new_person):
    assert "--" not in new_person().get("/setup/spent").text
    inner = msg("{file}: name the column to fill with --column; {has}", file="a.csv", has="x")
    shown = reworded(joined(": ", ["Week 1", inner]))
    assert shown == "Week 1: a.csv: name the column to fill; x"
    assert "--" not in translate(shown, "zh")
