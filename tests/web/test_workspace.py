"""The student's workspace in Chromium: no code is lost, and the page says what counts."""

import contextlib
import itertools
import re
from datetime import timedelta

import pytest
from playwright.sync_api import expect

from grader.web.storage.tables import now
from tests.support import eventually
from tests.support.browser import sideways_overflow
from tests.web.browsing import JUDGING_MS, press, running, sign_in, write  # noqa: F401
from tests.web.harness import RIGHT, WRONG

BROKEN_WORDS = """() => {
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT), broken = [];
  while (walker.nextNode()) {
    const node = walker.currentNode, range = document.createRange();
    if (node.parentElement.closest(".unseen, .skip, .ace_editor")) continue;
    for (const word of node.data.matchAll(/\\b[A-Za-z]{2,15}\\b/g)) {
      range.setStart(node, word.index);
      range.setEnd(node, word.index + word[0].length);
      if (new Set([...range.getClientRects()].map((box) => box.top)).size > 1) broken.push(word[0]);
    }
  }
  return broken;
}"""
_numbers = itertools.count()


def ago(**time):
    return (now() - timedelta(**time)).isoformat(timespec="seconds")


@pytest.fixture
def start(tab, running):  # noqa: F811
    """Opens a new assignment's editor as Ada. Called again, it changes that assignment."""
    teacher, made = running.course.teacher, []

    def start(lines="", exercise="double"):
        text = f"title: No. {next(_numbers)}\nexercises: [{exercise}]\nlanguages: [python, cpp]\n"
        path = f"/teach/assignments/{made[0]}/file" if made else "/teach/assignments"
        answer = teacher.post(path, ("week.yaml", text + lines), open="on")
        assert answer.status_code == 303, answer.text
        made.append(max(each["id"] for each in teacher.api("assignments").json()["assignments"]))
        tab.goto(f"{running.url}/assignments/{made[0]}/{exercise}?language=python")
        if len(made) == 1:
            sign_in(tab)
            tab.get_by_label("Language").select_option("python")

    start.attempts = lambda: [e for e in running.course.ada.history() if e["assignment"] == made[0]]
    return start


def editor(page):
    return page.locator(".ace_content")


def write_and_save(page, code):
    write(page, code)
    page.keyboard.press("ControlOrMeta+s")
    expect(page.get_by_text("Draft saved", exact=True)).to_be_visible()


def other_tab(page):
    other = page.context.new_page()
    other.goto(page.url)
    return other


def judged(page, words):
    expect(page.locator(".verdict header")).to_contain_text(words, timeout=JUDGING_MS)


def answer_next_question(page, *, yes):
    asked = []

    def answer(dialog):
        asked.append(dialog.message)
        dialog.accept() if yes else dialog.dismiss()

    page.once("dialog", answer)
    return lambda: eventually(lambda: page.wait_for_timeout(20) or asked)[0]


def test_an_older_tab_gets_a_choice_and_neither_draft_is_lost(tab, start):
    start()
    write_and_save(tab, "# from A")
    newer = other_tab(tab)
    write_and_save(newer, "# from B")
    press(tab, "Try the samples")
    expect(tab.get_by_role("alert")).to_contain_text("another tab")
    press(tab, "Load the other")
    expect(editor(tab)).to_have_text("# from B")
    write_and_save(tab, "# from A again")
    write(newer, "# from B again")
    press(newer, "Keep this one")
    expect(newer.get_by_text("Draft saved", exact=True)).to_be_visible()
    tab.get_by_role("link", name="Earlier drafts").click()
    tab.locator(".card", has_text="# from A again").get_by_role("button").click()
    expect(editor(tab)).to_have_text("# from A again")


def test_nothing_typed_is_lost_and_nothing_stays_after_signing_out(tab, start):
    lost = ["POST"]  # emptied later: taking the route away could leave a request hanging

    def lose_posts(route):
        route.abort() if route.request.method in lost else route.continue_()

    start()
    tab.on("dialog", lambda dialog: dialog.accept())
    write(tab, "# just typed")
    tab.reload()
    expect(editor(tab)).to_have_text("# just typed")
    tab.context.set_offline(True)
    write(tab, "# offline")
    language = tab.get_by_label("Language")
    language.focus()
    tab.keyboard.press("ArrowDown")
    expect(editor(tab)).to_contain_text("int main")
    expect(language).to_be_focused()
    tab.keyboard.press("ArrowUp")
    expect(tab.get_by_text("Saved in this browser only")).to_be_visible()
    tab.route("**/assignments/*/double", lose_posts)
    tab.context.set_offline(False)
    tab.get_by_text("An input of your own").click()
    tab.get_by_label("Input", exact=True).fill("12345")
    tab.reload()
    expect(editor(tab)).to_have_text("# offline")
    lost.clear()
    url = tab.url
    press(tab, "Sign out")
    expect(tab).to_have_url(re.compile("/sign-in"))
    assert tab.evaluate("localStorage.length + sessionStorage.length") == 0
    tab.goto(url)
    sign_in(tab)
    expect(editor(tab)).to_have_text("# offline")
    expect(tab.get_by_label("Input", exact=True)).to_have_value("12345")


@contextlib.contextmanager
def before_the_script(page):
    """Loads the page again, as over a connection on which the editor is slow to arrive."""
    held = []
    page.route("**/workspace.js", lambda route: held.append(route), times=1)
    page.reload(wait_until="commit")
    page.locator("#panel").wait_for(state="attached")
    yield
    eventually(lambda: page.wait_for_timeout(20) or held)[0].continue_()
    page.wait_for_load_state()


def test_what_is_typed_before_the_editor_arrives_is_kept(tab, start):
    start()
    with before_the_script(tab):
        tab.get_by_text("An input of your own").click()
        tab.get_by_label("Input", exact=True).fill("12345")
        tab.get_by_label("Your code").fill("# early\n# still")
    tab.keyboard.type(" typing")
    expect(editor(tab).locator(".ace_line")).to_have_text(["# early", "# still typing"])
    expect(tab.get_by_text("Draft saved", exact=True)).to_be_visible()
    with before_the_script(tab):
        expect(tab.get_by_label("Input", exact=True)).to_have_value("12345")
        tab.get_by_label("Your code").fill("# in Python")
        tab.get_by_label("Language").select_option("cpp")
    expect(editor(tab)).to_contain_text("int main")
    tab.get_by_label("Language").select_option("python")
    expect(editor(tab)).to_have_text("# in Python")


@pytest.mark.exhaustive
def test_early_typing_does_not_replace_what_only_the_browser_has(tab, start):
    lost = ["POST"]
    start()
    tab.on("dialog", lambda dialog: dialog.accept())
    tab.route(
        "**/assignments/*/double",
        lambda route: route.abort() if route.request.method in lost else route.continue_(),
    )
    write(tab, "# never sent")
    expect(tab.get_by_text("Saved in this browser only")).to_be_visible()
    with before_the_script(tab):
        lost.clear()
        tab.get_by_label("Your code").fill("# early")
    expect(tab.locator("#other-text")).to_have_text("# never sent")
    expect(editor(tab)).to_have_text("# early")


@pytest.mark.exhaustive
def test_a_file_that_is_chosen_before_the_editor_arrives_is_uploaded(tab, start):
    start()
    file = {"name": "mine.py", "mimeType": "text/plain", "buffer": b"# uploaded"}
    with before_the_script(tab):
        tab.get_by_label("Upload a file").set_input_files(file)
    expect(editor(tab)).to_have_text("# uploaded")


@pytest.mark.exhaustive
def test_it_submits_after_a_new_sign_in_but_never_as_someone_else(tab, start):
    start("feedback: none\n")
    tab.add_init_script("BroadcastChannel = class { postMessage() {} }")  # as if it were asleep
    tab.reload()
    other = other_tab(tab)
    write(tab, RIGHT)
    press(other, "Sign out")
    sign_in(other, "0402")
    press(tab, "Submit")
    expect(tab.get_by_role("alert")).to_contain_text("signed out")
    assert "print" not in tab.evaluate("JSON.stringify(localStorage)")
    press(other, "Sign out")
    sign_in(other)
    press(tab, "Submit")
    judged(tab, "Accepted")
    assert len(start.attempts()) == 1


@pytest.mark.exhaustive
def test_an_upload_asks_before_it_replaces_a_draft(tab, start):
    start()
    write(tab, "# my own work")
    tab.get_by_label("Language").select_option("cpp")
    file = {"name": "mine.py", "mimeType": "text/plain", "buffer": b"# uploaded"}
    for yes, shown in ((False, "int main"), (True, "# uploaded")):
        question = answer_next_question(tab, yes=yes)
        tab.get_by_label("Upload a file").set_input_files(file)
        assert "Replace your Python" in question()
        expect(editor(tab)).to_contain_text(shown)
    tab.get_by_role("link", name="Earlier drafts").click()
    press(tab, "Restore")
    expect(editor(tab)).to_have_text("# my own work")


def test_a_double_click_uses_one_attempt_and_the_last_disables_submit(tab, start):
    start("max_attempts: 2\nattempt: best\nfeedback: none\n")
    submit = tab.get_by_role("button", name="Submit")
    write(tab, RIGHT)
    submit.dblclick(delay=150)
    judged(tab, "Accepted")
    assert len(start.attempts()) == 1
    write(tab, WRONG)
    submit.click()
    expect(submit).to_be_disabled()
    expect(submit).to_have_accessible_description(re.compile("no attempts left"))
    tab.get_by_role("button", name="Restore").last.click()
    expect(editor(tab)).to_have_text(RIGHT)
    tab.get_by_role("link", name="Changes").click()
    expect(tab.locator("#changes .absent")).to_have_text(f"+{WRONG}")


@pytest.mark.exhaustive
def test_a_late_submission_says_what_it_costs_before_and_after(tab, start):
    rules = "late: {percent: 50}\nfeedback: none\n"
    start(rules)
    write(tab, RIGHT)
    press(tab, "Submit")
    judged(tab, "100 / 100")
    sent = start.attempts()[0]["submitted_at"][:19]
    eventually(lambda: ago(seconds=1)[:19] > sent)
    start(f"{rules}deadline: {sent}+00:00\n")
    expect(tab.locator("#stakes")).to_contain_text(re.compile("50% off.*50 of 100"))
    for yes in (False, True):
        question = answer_next_question(tab, yes=yes)
        press(tab, "Submit")
        assert "lowers them to 50" in question()
    judged(tab, "50 / 100")
    expect(tab.locator(".history tbody th")).to_have_text(["#2 counts", "#1"])
    tab.set_viewport_size({"width": 320, "height": 700})
    for path in (tab.url, tab.url.partition("/assignments")[0]):
        tab.goto(path)
        assert (tab.evaluate(BROKEN_WORDS), sideways_overflow(tab)) == ([], 0)


@pytest.mark.exhaustive
def test_a_deadline_has_its_offset_and_the_students_own_time(tab, start):
    clock = tab.context.new_cdp_session(tab)
    clock.send("Emulation.setTimezoneOverride", {"timezoneId": "America/Chicago"})
    start("deadline: 2099-01-10 23:59\ntimezone: Asia/Shanghai\n")
    due = re.compile(r"2099-01-10 23:59 UTC\+0?8\S* \(2099-01-10 09:59 your time\)")
    expect(tab.locator(".facts")).to_contain_text(due)
    start(f"deadline: {ago(minutes=5)}\nlate: {{percent: 50, grace_minutes: 60}}\n")
    expect(tab.locator(".facts .state")).to_have_text("Grace period")


@pytest.mark.exhaustive
def test_an_input_method_composes_undisturbed_by_a_save(tab, start):
    start()
    write(tab, "# ")
    keyboard = tab.context.new_cdp_session(tab)
    for text in ("n", "ni", "ni h", "ni hao"):
        at = {"selectionStart": len(text), "selectionEnd": len(text)}
        keyboard.send("Input.imeSetComposition", {"text": text, **at})
        if text == "ni":
            expect(tab.get_by_text("Draft saved", exact=True)).to_be_visible()
    keyboard.send("Input.insertText", {"text": "你好"})
    tab.reload()
    expect(editor(tab)).to_have_text("# 你好")
    number, line = (tab.locator(each).first for each in (".ace_gutter-cell", ".ace_line"))
    assert number.bounding_box()["y"] == pytest.approx(line.bounding_box()["y"], abs=1)


@pytest.mark.exhaustive
def test_files_are_added_edited_and_judged_together(tab, start):
    start("feedback: none\n")
    write(tab, "from ops import twice\nprint(twice(int(input())))\n")
    tab.locator("summary", has_text="Files").click()
    tab.get_by_label("The name of a new file").fill("ops.py")
    tab.keyboard.press("Enter")
    expect(tab.get_by_label("File", exact=True)).to_have_value("ops.py")
    write(tab, "def twice(n):\n    return 2 * n\n")
    tab.get_by_label("File", exact=True).select_option("double.py")
    expect(editor(tab)).to_contain_text("import twice")
    press(tab, "Submit")
    judged(tab, "Accepted")


@pytest.mark.exhaustive
def test_arguments_are_fields_and_the_faulty_line_and_the_tree_follow(tab, start):
    start(exercise="repeat")
    write(tab, 'def repeat(word, n):\n    return word + repeat(word, n // 2) if n else ""\n')
    press(tab, "Submit")
    expect(tab.locator(".faulty-line")).to_have_count(1, timeout=JUDGING_MS)
    blamed = tab.locator(".excerpt .faulty b").first.text_content()
    expect(tab.locator(".ace_gutter-cell.ace_error")).to_have_text(blamed)
    tab.locator("summary", has_text="Search tree").click()
    expect(tab.locator("call-tree .node").first).to_contain_text("repeat(")
    tab.get_by_text("An input of your own").click()
    press(tab, "Use the failing input")
    expect(tab.get_by_label("n: int")).to_have_value("3")
    write(tab, "def repeat(text, n):\n    return text * n\n")
    expect(tab.locator(".faulty-line")).to_have_count(0)
    tab.get_by_label("word: str").fill("ab")
    tab.keyboard.press("Enter")
    judged(tab, "Accepted")
    expect(tab.locator(".verdict")).to_contain_text("ababab")


def test_pressing_submit_again_after_a_lost_answer_counts_once(tab, start):
    lost = []

    def lose_the_answer(route):
        if lost:
            route.continue_()
        else:
            lost.append(route.fetch())
            route.abort()

    start("feedback: none\n")
    write_and_save(tab, RIGHT)
    tab.route("**/assignments/*/double", lose_the_answer)
    press(tab, "Submit")
    expect(tab.get_by_role("alert")).to_contain_text("did not answer")
    eventually(lambda: start.attempts()[0]["verdict"])  # a new attempt would now be warned against
    press(tab, "Submit")
    judged(tab, "Accepted")
    assert len(start.attempts()) == 1


def test_it_all_works_without_javascript(browser, running):  # noqa: F811
    with browser.new_context(java_script_enabled=False) as context:
        page = context.new_page()
        page.goto(f"{running.url}/assignments/1/double")
        sign_in(page, "0402")
        page.get_by_label("Your code").fill(WRONG)
        press(page, "Submit")
        expect(page.locator(".verdict")).to_contain_text("Wrong answer", timeout=JUDGING_MS)
        page.goto(f"{running.url}/assignments/1/double")
        expect(page.get_by_label("Your code")).to_have_value(WRONG)
