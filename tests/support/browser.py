"""Headless Chromium for the tests of pages. Import the fixtures that you use into a conftest.py:

from tests.support.browser import browser, tab  # noqa: F401
"""

import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support import require

DESKTOP = {"width": 1280, "height": 900}
PHONE = {"width": 375, "height": 740}
_NAMES = ("chromium", "chromium-browser", "google-chrome")

expect.set_options(timeout=60_000)  # a busy machine can outlast Playwright's 5 s


# A module at a time: while Playwright runs, no other test could start an event loop.
@pytest.fixture(scope="module")
def browser():
    program = next(filter(None, map(shutil.which, _NAMES)), None)
    require(program, "Chromium is not on PATH; on Debian, apt install chromium")
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=program)
        yield chromium
        chromium.close()


@pytest.fixture
def tab(browser):
    """A page with no cookies. A script error or a breach of its security policy fails the test."""
    context = browser.new_context(viewport=DESKTOP)
    page = context.new_page()
    errors = []

    def note_breach(message):
        if "Content Security Policy" in message.text:
            errors.append(message.text)

    page.on("pageerror", lambda error: errors.append(str(error)))
    page.on("console", note_breach)
    yield page
    context.close()
    assert not errors


def sideways_overflow(page):
    """By how many pixels the page is wider than its window."""
    page.wait_for_load_state()
    return page.evaluate(
        "document.documentElement.scrollWidth - document.documentElement.clientWidth"
    )
