"""axe-core finds nothing serious on any page."""

import pytest

from tests.web.browsing import press, running, serious_findings, sign_in  # noqa: F401
from tests.web.harness import PARTLY_RIGHT, RIGHT

pytestmark = pytest.mark.exhaustive

# By who is signed in. Ada has two attempts at `double`, the second of them wrong.
PAGES = {
    "0401": [
        "/",
        "/account",
        "/assignments/1/double",
        "/assignments/1/double/drafts",
        "/runs/2",
    ],
    "rhea": [
        "/teach",
        "/teach/assignments/new?exercise=double",
        "/teach/assignments/1",
        "/teach/assignments/1/edit",
        "/teach/assignments/1/similar",
        "/teach/assignments/1/students/2",
        "/teach/people",
        "/teach/problems",
        "/admin",
        "/admin/courses/1",
        "/admin/accounts",
        "/admin/accounts/2",
    ],
}


def test_no_page_has_a_serious_finding(tab, running):  # noqa: F811
    for code in (RIGHT, PARTLY_RIGHT):
        running.course.ada.judged(code)
        running.course.ada.post("/assignments/1/double", do="save", code=code)
    running.course.amend("overrides: [{student: '0401', score: 5, reason: Oral}]")
    running.course.teacher.post("/teach/assignments/1/regrade", preview="yes")
    tab.goto(f"{running.url}/sign-in")
    findings = {"/sign-in": serious_findings(tab)}
    for login, paths in PAGES.items():
        sign_in(tab, login)
        for path in paths:
            assert tab.goto(running.url + path).ok, path
            tab.evaluate(
                "for (const fold of document.querySelectorAll('details')) fold.open = true"
            )
            findings[path] = serious_findings(tab)
        press(tab, "Sign out")
    assert {path: found for path, found in findings.items() if found} == {}
