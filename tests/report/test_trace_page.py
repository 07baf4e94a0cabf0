"""Stepping through a trace in a browser."""

from playwright.sync_api import expect

from grader import report
from grader.result import FeedbackLevel
from grader.source import Source
from tests.support.browser import PHONE, sideways_overflow
from tests.support.tracing import DERANGED, PERMUTATIONS, problem_of, traced


def test_stepping_by_keys_and_by_buttons(show, tmp_path):
    code = PERMUTATIONS.replace("found, path = [], []", "found, path, s = [], [], '</script><u>'")
    result = traced(problem_of(tmp_path, 3, DERANGED), code).result
    source = Source("answer.py", code.encode())
    page = show(report.result_page(result, source, title="F", level=FeedbackLevel.FULL))
    page.get_by_text("Search tree").click()
    nodes, call, line = map(page.locator, (".node", ".node.now", ".code li.now"))
    expect(nodes).to_have_count(9)
    page.locator("call-tree").focus()

    def press(*keys):
        for key in keys:
            page.keyboard.press(key)

    press("ArrowRight", "ArrowRight")
    expect(line).to_contain_text("def extend")
    expect(page.locator(".variables")).to_contain_text("</script><u>")
    press("ArrowDown", "ArrowDown", "ArrowDown")
    expect(call).to_contain_text("[2, 1]")
    expect(call.get_by_label("dead end")).to_be_visible()
    expect(page.locator(".variables div:has(> dt:text-is('path')) td")).to_have_text(["2", "1"])
    press("ArrowUp", "f")
    expect(nodes).to_have_count(6)
    press("a")  # unfolds the way to it
    expect(call).to_contain_text("[2, 3, 1]")
    press("ArrowLeft")
    expect(line).to_contain_text("found.append")

    page.set_viewport_size(PHONE)
    for _ in range(2):
        page.get_by_role("button", name="Next answer").click()
    expect(call).to_contain_text("[3, 1, 2]")
    press("End")
    expect(page.locator(".stepper output")).to_have_text("f(3) returns [[2, 3, 1], [3, 1, 2]]")
    assert sideways_overflow(page) == 0
