"""Projects and notebooks, through the editor's form, the API and a real browser."""

import base64
import io
import json
import re
import zipfile

import pytest
from playwright.sync_api import expect

from grader.source import Source, pack
from tests.support import write_tree
from tests.support.course import zipped
from tests.web.harness import PASSWORD, RIGHT, Course, text_of

EDITOR = "/assignments/1/double"
FILES = {
    "hw/main.py": "from calc.ops import twice\nprint(twice(int(input())))\n",
    "hw/calc/ops.py": "def twice(n):\n    return 2 * n  # <b>doubled</b>\n",
    "hw/.idea/workspace.xml": "<project/>",
}


def upload(person, files, field="file", **fields):
    parts = [(field, (name, content)) for name, content in files.items()]
    data = {"csrf": person.csrf(), "do": "upload", "code": ""} | fields
    return person.http.post(EDITOR, data=data, files=parts, follow_redirects=False)


def attached(person):
    return re.search(r'name="attached" value="(\w+)"', person.get(EDITOR).text)[1]


def send_archive(person, data, **body):
    encoded = base64.b64encode(data).decode()
    return person.api("submissions", {"file": "double.zip", "source_base64": encoded, **body})


def test_a_folder_is_shown_judged_and_downloaded_and_the_draft_stays(course):
    ada = course.ada
    assert upload(ada, FILES, "folder", code="# my draft").status_code == 303
    assert "<b>doubled</b>" in text_of(ada.get(EDITOR))
    assert ada.post(EDITOR, do="submit", attached="of another upload").status_code == 400
    url = ada.post(EDITOR, do="submit", attached=attached(ada)).headers["location"]
    assert ada.wait_for(url.rpartition("/")[2])["verdict"] == "AC"
    assert all(name in text_of(course.teacher.get(url)) for name in ("calc/ops.py", "main.py"))
    with zipfile.ZipFile(io.BytesIO(ada.get(f"{url}/source").content)) as archive:
        assert archive.namelist() == ["calc/ops.py", "main.py"]
    with zipfile.ZipFile(
        io.BytesIO(course.teacher.get("/teach/assignments/1/reports.zip").content)
    ) as reports:
        assert "graded/0401/double.zip" in reports.namelist()
    assert "doubled" not in course.fang.get(EDITOR).text
    ada.post(EDITOR, do="detach", attached=attached(ada))
    assert "# my draft" in ada.get(EDITOR).text


@pytest.mark.exhaustive
def test_a_large_notebook_is_attached_rather_than_edited(course):
    picture = {
        "output_type": "display_data",
        "metadata": {},
        "data": {"image/png": "A" * 5_000_000},
    }
    cell = {"cell_type": "code", "metadata": {}, "execution_count": 1, "source": RIGHT}
    book = {"nbformat": 4, "nbformat_minor": 4, "metadata": {}}
    text = json.dumps(book | {"cells": [cell | {"outputs": [picture]}]})
    url = upload(course.ada, {"mine.ipynb": text}, do="submit").headers["location"]
    assert course.ada.wait_for(url.rpartition("/")[2])["verdict"] == "AC"
    assert attached(course.ada)
    assert course.ada.get(f"{url}/source").text == text


def test_the_api_takes_an_archive_and_trusts_none(course):
    sent = send_archive(course.ada, zipped(FILES)).json()
    assert (sent["problem"], course.ada.wait_for(sent["id"])["verdict"]) == ("double", "AC")
    forged = pack("double", [Source("main.py", b"1"), Source("../up.py", b"2")])
    for data, status, why in [
        (forged.data, 400, "leads out"),
        (b"PK, but no zip", 400, "damaged"),
        (zipped({"a.txt": "1", "b.txt": "2"}), 400, "not in a language"),
        (zipped({"main.py": RIGHT, "big.txt": "1" * 9_000_000}), 413, "larger than 8 MiB"),
    ]:
        answer = send_archive(course.ada, data)
        assert (answer.status_code, why in answer.json()["error"]["message"]) == (status, True)


def test_a_refused_upload_keeps_the_text(course):
    answer = upload(course.ada, {"a.py": RIGHT, "../b.py": RIGHT}, code="# my draft")
    assert (answer.status_code, "leads out" in answer.text) == (400, True)
    assert "# my draft" in course.ada.get(EDITOR).text


@pytest.mark.exhaustive
def test_a_browser_sends_a_folder_without_its_clutter(server, tab, tmp_path):
    Course.set_up(server.new_person, server.link("setup"))
    clutter = {f"hw/node_modules/{number}.js": "" for number in range(1001)}
    folder = write_tree(tmp_path / "work", FILES | clutter) / "hw"
    tab.goto(f"{server.url}{EDITOR}")
    tab.locator("[name=login]").fill("0401")
    tab.locator("[name=password]").fill(PASSWORD)
    tab.keyboard.press("Enter")
    tab.get_by_label("Upload a folder").set_input_files(folder)
    expect(tab.locator("[name=path] option")).to_have_text(["calc/ops.py", "main.py"])
    tab.wait_for_load_state()  # until then, Submit sends a plain form and leaves the page
    tab.get_by_role("button", name="Submit", exact=True).click()
    expect(tab.locator(".verdict header")).to_contain_text("Accepted", timeout=120_000)
    tab.get_by_role("button", name="Back to one file").click()
    expect(tab.get_by_label("Language")).to_be_visible()


def test_the_fix_is_the_instructors_unless_the_assignment_shares_it(course):
    run = course.ada.judged("n = int(input())\nprint(n + 2)\n")["id"]

    def fault(person):
        return person.api(f"submissions/{run}").json()["result"]["feedback"]["fault"]

    assert (fault(course.ada)["lines"], fault(course.ada)["fixed_source"]) == ([2], None)
    assert "n * 2" in fault(course.teacher)["fixed_source"]
    course.amend("hints: none")
    assert fault(course.ada) is None
