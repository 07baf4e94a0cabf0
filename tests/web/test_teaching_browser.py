"""The instructor's forms in Chromium, for what their script and styles add."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import sideways_overflow
from tests.web.browsing import JUDGING_MS, press, running, sign_in  # noqa: F401
from tests.web.harness import RIGHT

pytestmark = pytest.mark.exhaustive


def test_an_assignment_is_set_decided_on_and_regraded_on_a_phone(tab, running):  # noqa: F811
    tab.set_viewport_size({"width": 320, "height": 640})
    tab.goto(f"{running.url}/teach/assignments/new")
    sign_in(tab, "rhea")
    tab.get_by_label("Title").fill("Week 2")
    tab.get_by_label("Find an exercise").fill("REPEAT")
    expect(tab.locator(".picker > li:visible")).to_have_count(1)
    tab.get_by_label("Repeat a word").check()
    tab.get_by_role("textbox", name="Points", exact=True).fill("40")
    expect(tab.get_by_text("Picked: 1. Points: 40.")).to_be_visible()
    tab.get_by_label("Deadline (empty").fill("2999-03-04T23:59")  # in the browser's own zone
    assert sideways_overflow(tab) == 0
    press(tab, "Publish")

    tab.get_by_role("link", name="Ada Quill").click()
    expect(tab.get_by_label("Points", exact=True)).to_be_hidden()
    tab.get_by_label("New decision").select_option("bonus")
    tab.get_by_label("Points", exact=True).fill("5")
    tab.get_by_label("Reason").fill("Neat")
    press(tab, "Save the decision")
    expect(tab.locator(".total")).to_have_text("5 / 40")
    assert sideways_overflow(tab) == 0

    running.course.ada.judged(RIGHT)
    tab.goto(f"{running.url}/teach/assignments/1")
    press(tab, "Preview the regrade")
    expect(tab.get_by_text("No grade would move.")).to_be_visible(timeout=JUDGING_MS)
    press(tab, "Apply the regrade")
    expect(tab.get_by_text("Regrading moved no grade")).to_be_visible()
