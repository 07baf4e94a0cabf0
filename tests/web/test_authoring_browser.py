"""A new instructor, with an empty server, a browser, and a habit of clicking twice."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import sideways_overflow
from tests.web.browsing import JUDGING_MS, serious_findings
from tests.web.harness import PASSWORD, ROSTER, Server

pytestmark = pytest.mark.exhaustive


def test_from_an_empty_server_to_an_assignment_with_an_own_problem(tab, tmp_path):
    def go(name, role="button"):
        """Each page that is left must be accessible, and fit a small phone."""
        assert (serious_findings(tab), sideways_overflow(tab)) == ([], 0), tab.url
        with tab.expect_navigation():
            target = tab.get_by_role(role, name=name).first
            target.dblclick() if role == "button" else target.click()

    def fill(**texts):
        for name, text in texts.items():
            tab.fill(f"[name='{name}']", text)

    tab.set_viewport_size({"width": 320, "height": 700})
    tab.set_default_timeout(JUDGING_MS)
    with Server(tmp_path) as server:
        tab.goto(server.link("setup"))
        fill(login="rhea", name="Rhea Marsh", password=PASSWORD, again=PASSWORD)
        with tab.expect_navigation():
            tab.locator("main button").dblclick()
        go("Problems", "link")
        go("New problem", "link")
        fill(title="Triple it", code="def triple(n: int) -> int:\n    return 3 * n\n")
        go("Continue")
        expect(tab.get_by_label("Signature")).to_have_value("triple(n: int) -> int")
        fill(constraints="1 <= n <= 2", **{"file:statement.md": "Return three times `n`."})
        go("Save and check")
        tab.get_by_text("The check found no fault").wait_for()
        tab.wait_for_load_state()
        go("Publish")
        go("Use in a new assignment", "link")
        fill(title="Week 1")
        with tab.expect_navigation():
            tab.locator("main button.primary").first.dblclick()

        go("People", "link")
        roster = {"name": "roster.csv", "mimeType": "text/csv", "buffer": ROSTER.encode()}
        tab.get_by_label("Roster file").set_input_files(roster)
        go("Load the roster")
        go("Apply the roster")
        go("Make their sign-in links")
        links = tab.locator("td code").all_inner_texts()
        tab.reload()
        assert tab.locator("td code").all_inner_texts() == links
        go("People", "link")
        go("Edit Ada Quill", "link")
        go("Save")

        [week] = server.new_person().join(links[0]).api("assignments").json()["assignments"]
        assert week["title"] == "Week 1"
        assert "triple-it" in str(week)
