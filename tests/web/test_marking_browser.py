"""The marking screen in Chromium, by keyboard alone."""

import pytest
from playwright.sync_api import expect

from grader.source import Source
from grader.web.storage.database import database_url, open_database
from tests.support.browser import sideways_overflow
from tests.web.browsing import running, serious_findings, sign_in  # noqa: F401
from tests.web.marking import HERE, RUBRIC, hand_in

pytestmark = pytest.mark.exhaustive


def test_a_class_is_marked_by_keyboard(tab, running):  # noqa: F811
    running.course.amend(RUBRIC)
    with open_database(database_url(running._folder / "grader-data", None)) as database:
        for user, name in ((2, b"n"), (3, b"m")):
            source = Source("double.py", b"%s = int(input())\nprint(%s * 3)\n" % (name, name))
            hand_in(database, user, source, ("double.py", 2))
    keys = tab.keyboard

    def leave_by(key):
        with tab.expect_navigation():
            keys.press(key)

    tab.goto(running.url + HERE)
    sign_in(tab, "rhea")
    tab.get_by_role("button", name="Mark the next").focus()
    leave_by("Enter")
    keys.type("121fcWhy 3, and not 2?")
    keys.press("Escape")
    keys.type("kcA name?")
    keys.press("Escape")
    keys.type("a-1")
    expect(tab.locator("output")).to_have_text("6")
    assert not serious_findings(tab)
    tab.set_viewport_size({"width": 320, "height": 640})
    assert sideways_overflow(tab) == 0
    leave_by("Control+Enter")

    expect(tab.locator("h1")).to_contain_text("王芳")
    leave_by("ArrowLeft")
    expect(tab.get_by_label("Comment on line 2")).to_have_value("Why 3, and not 2?")
    expect(tab.get_by_label("Comment on line 1")).to_have_value("A name?")
    leave_by("g")
    keys.type("2mTwice")
    leave_by("Control+Enter")
    expect(tab.get_by_text("2 of 2 marked")).to_be_visible()
    assert sideways_overflow(tab) == 0
    assert [row.split(",")[3] for row in running.course.grades().values()] == ["46", "47"]
