"""What the tests in a browser share: one server for a module, and a student's gestures."""

import sys
from pathlib import Path

import pytest

from tests.support import require, write_tree
from tests.web.harness import PASSWORD, PROBLEMS, Course, Server

JUDGING_MS = 180_000
AXE = Path(sys.prefix, "node_modules/axe-core/axe.min.js")
FUNCTION_PROBLEM = {
    "repeat/problem.yaml": """\
title: Repeat a word
statement: Return `word`, `n` times over.
function: {name: repeat, args: {word: str, n: int}, returns: str}
constraints: [0 <= n <= 9, 1 <= len(word) <= 5]
reference: right.py
cases:
  - {args: [a, 2]}
groups:
  - {name: more, points: 100, cases: [{args: [b, 3]}]}
""",
    "repeat/right.py": "def repeat(word, n):\n    return word * n\n",
}


@pytest.fixture(scope="module")
def running(tmp_path_factory):
    folder = tmp_path_factory.mktemp("browser")
    problems = write_tree(folder / "problems", PROBLEMS | FUNCTION_PROBLEM)
    with Server(folder, "--problem-dir", problems) as server:
        server.course = Course.set_up(server.new_person, server.link("setup"))
        yield server


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()
    page.wait_for_load_state()


def write(page, code):
    page.locator(".ace_content").click()
    page.keyboard.press("ControlOrMeta+a")
    page.keyboard.insert_text(code)


def sign_in(page, login="0401"):
    page.get_by_label("user name").fill(login)
    page.get_by_label("Password").fill(PASSWORD)
    press(page, "Sign in")
    page.get_by_role("button", name="Sign out").wait_for()
    page.wait_for_load_state()


def serious_findings(page):
    """What axe-core finds on the page as it stands."""
    require(AXE.exists(), "axe-core is not installed; make test-all installs it")
    page.wait_for_load_state()
    page.evaluate(AXE.read_text(encoding="utf-8") + ";0")  # no page's policy admits its script
    return [
        f"{rule['id']}: {node['html'][:150]}"
        for rule in page.evaluate("axe.run({resultTypes: ['violations']})")["violations"]
        for node in rule["nodes"]
        if node["impact"] in ("serious", "critical")
    ]
