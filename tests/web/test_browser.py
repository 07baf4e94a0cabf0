"""The whole story in headless Chromium, against a real server."""

import csv
import re

import pytest
from playwright.sync_api import expect

from grader.files import bundled
from tests.support import write_tree
from tests.support.browser import DESKTOP, PHONE, sideways_overflow
from tests.web.browsing import JUDGING_MS, press, write
from tests.web.harness import PASSWORD, PROBLEMS, ROSTER, Course, Server, text_of

NEVER_UNMARKS = """\
def exist(board, word):
    seen = set()

    def walk(r, c, at):
        if not (0 <= r < len(board) and 0 <= c < len(board[0])):
            return False
        if (r, c) in seen or board[r][c] != word[at]:
            return False
        seen.add((r, c))
        steps = ((r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1))
        return at + 1 == len(word) or any(walk(a, b, at + 1) for a, b in steps)

    return any(walk(r, c, 0) for r in range(len(board)) for c in range(len(board[0])))
"""


def fits_a_phone(page):
    page.set_viewport_size(PHONE)
    overflow = sideways_overflow(page)
    page.set_viewport_size(DESKTOP)
    return overflow <= 0


def choose_password(page):
    page.get_by_label("New password").fill(PASSWORD)
    page.get_by_label("The same again").fill(PASSWORD)
    assert fits_a_phone(page)
    press(page, "Save and sign in")


def downloaded_rows(page, name):
    with page.expect_download() as download:
        page.get_by_role("link", name=name).click()
    with open(download.value.path(), encoding="utf-8-sig") as file:
        return list(csv.DictReader(file))


@pytest.mark.exhaustive
def test_from_the_first_start_to_the_grade(tab, tmp_path):
    write_tree(tmp_path, {"roster.csv": ROSTER, "week.yaml": "title: Week 1\nexercises: [exist]\n"})
    with Server(tmp_path) as server:
        tab.goto(server.link("setup"))
        tab.get_by_label("Your name").fill("Rhea Marsh")
        tab.get_by_label("User name").fill("rhea")
        choose_password(tab)
        tab.get_by_text("Import an assignment file").click()
        tab.get_by_label("Assignment file").set_input_files(tmp_path / "week.yaml")
        assert fits_a_phone(tab)
        press(tab, "Add the assignment")
        tab.get_by_role("link", name="Load a roster").click()
        tab.get_by_label("Roster file").set_input_files(tmp_path / "roster.csv")
        press(tab, "Load the roster")
        press(tab, "Apply the roster")
        assert fits_a_phone(tab)
        press(tab, "Make their sign-in links")
        assert fits_a_phone(tab)
        link = downloaded_rows(tab, "Download links.csv")[0]["link"]
        press(tab, "Sign out")

        tab.goto(link)
        choose_password(tab)
        assert fits_a_phone(tab)
        tab.get_by_role("link", name="Word search").click()
        write(tab, NEVER_UNMARKS)
        press(tab, "Submit")
        verdict = tab.locator(".verdict")
        expect(verdict).to_contain_text("Wrong answer", timeout=JUDGING_MS)
        expect(verdict).to_contain_text("Smallest failing input", timeout=JUDGING_MS)
        expect(verdict).to_contain_text("stays marked")
        expect(verdict.locator("svg.picture")).to_be_visible()
        assert fits_a_phone(tab)
        tab.get_by_text("An input of your own").click()
        press(tab, "Use the failing input")
        press(tab, "Try this input")
        expect(verdict).to_contain_text("Practice run on your input")
        expect(verdict).to_contain_text("Wrong answer", timeout=JUDGING_MS)
        write(tab, min((bundled("reference") / "exist").glob("*.py")).read_text())
        tab.once("dialog", lambda question: question.accept())
        press(tab, "Submit")
        expect(verdict).to_contain_text("Accepted", timeout=JUDGING_MS)
        expect(tab.locator(".history tbody tr")).to_have_count(2)
        tab.get_by_role("link", name="#1").click()
        expect(tab.locator(".listing").last).to_contain_text("seen.add")
        assert fits_a_phone(tab)
        press(tab, "Sign out")

        tab.get_by_label("user name").fill("rhea")
        tab.get_by_label("Password").fill(PASSWORD)
        press(tab, "Sign in")
        tab.get_by_role("link", name="Week 1").click()
        assert fits_a_phone(tab)
        grades = downloaded_rows(tab, "Download grades.csv")
        assert [(row["id"], row["status"], row["score"]) for row in grades] == [
            ("0401", "graded", "100"),
            ("0402", "not_submitted", "0"),
        ]
        tab.get_by_role("link", name="Ada Quill").click()
        expect(tab.locator(".history")).to_contain_text("#2 counts")
        assert fits_a_phone(tab)


@pytest.mark.exhaustive
def test_a_typed_exercise_shows_calls_constraints_and_a_tree(tab, tmp_path):
    wrong = bundled("reference") / "pathSum/mistakes/ends-above-a-leaf/any_node.py"
    with Server(tmp_path, "--problem-dir", write_tree(tmp_path / "problems", PROBLEMS)) as server:
        course = Course.set_up(server.new_person, server.link("setup"))
        week = ("week.yaml", b"title: Trees\nexercises: [pathSum]\n")
        added = course.teacher.post("/teach/assignments", week, open="on")
        assert added.status_code == 303, text_of(added)
        tab.goto(f"{server.url}/assignments/2/pathSum")
        tab.get_by_label("user name").fill("0401")
        tab.get_by_label("Password").fill(PASSWORD)
        press(tab, "Sign in")
        expect(tab.get_by_text("0 <= len(root) <= 500")).to_be_visible()
        expect(tab.locator(".ace_content")).to_contain_text("def pathSum")
        write(tab, wrong.read_text())
        press(tab, "Submit")
        verdict = tab.locator(".verdict")
        expect(verdict).to_contain_text("Smallest failing input", timeout=JUDGING_MS)
        expect(verdict).to_contain_text(re.compile(r"pathSum\(\[\d, \d\], \d\)"))
        expect(verdict.locator("svg.picture")).to_be_visible()
        tab.get_by_text("An input of your own").click()
        press(tab, "Use the failing input")
        press(tab, "Try this input")
        expect(verdict).to_contain_text("Practice run on your input")
        expect(verdict).to_contain_text("Wrong answer", timeout=JUDGING_MS)
        assert fits_a_phone(tab)
