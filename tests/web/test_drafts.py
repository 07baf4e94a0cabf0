"""Drafts, questions and notices through the plain form, as without JavaScript."""

import re

import pytest

from grader.problem import Catalog
from grader.source import Source, pack
from grader.web.refusal import Refusal
from grader.web.submissions.drafts import KEPT_EARLIER_DRAFTS
from grader.web.submissions.listings import changes
from grader.web.submissions.own_input import as_call
from tests.web.harness import PARTLY_RIGHT, RIGHT, text_of
from tests.web.test_dispatcher import REGRADE, mend_the_problem
from tests.web.test_projects import attached

EDITOR = "/assignments/1/double"


def earlier(person):
    return re.findall(r'value="(draft-\d+)"', person.get(f"{EDITOR}/drafts").text)


def test_a_stale_form_is_asked_and_only_its_owner_restores_what_it_replaced(course):
    ada = course.ada
    ada.post(EDITOR, do="save", code="# newer")
    stale = {"do": "save", "code": "# older", "version": "0"}
    asked = ada.post(EDITOR, sure="", **stale)
    assert asked.status_code == 409
    assert all(text in asked.text for text in ("# older", "# newer", 'value=" draft"'))
    assert ada.post(EDITOR, sure="draft", **stale).status_code == 303
    replaced = earlier(ada)[0]
    for person, path, what in [
        (course.fang, EDITOR, replaced),
        (ada, "/assignments/1/twice", replaced),
        (ada, EDITOR, f"run-{'9' * 30}"),
    ]:
        assert person.post(path, restore=what).status_code == 404
    ada.post(EDITOR, restore=replaced)
    assert "# newer</textarea>" in ada.get(EDITOR).text
    for name in ("", "../up.py", "double.py", "double.py/inner.py"):
        assert ada.post(EDITOR, do="add", name=name).status_code == 400, name
    ada.post(EDITOR, do="add", name="ops.py")
    project = {"attached": attached(ada), "was_path": "ops.py"}
    for code in ("# first", "pass"):
        ada.post(EDITOR, do="save", code=code, **project)
    back = ada.post(EDITOR, restore=earlier(ada)[0]).headers["location"]
    assert "# first</textarea>" in ada.get(back).text
    assert attached(ada) == project["attached"]
    for number in range(KEPT_EARLIER_DRAFTS + 2):
        ada.post(EDITOR, do="save", code=str(number) * 9)
    assert len(earlier(ada)) <= KEPT_EARLIER_DRAFTS


def test_a_student_is_told_of_a_regrade_and_of_an_override(course, problems):
    course.amend("feedback: none\n")
    course.ada.judged(PARTLY_RIGHT)
    assert course.ada.post(EDITOR, do="submit", code=RIGHT, sure="").status_code == 409
    mend_the_problem(problems)
    course.teacher.post(REGRADE)
    course.ada.wait_for(1)
    course.amend("overrides: [{student: '0401', score: 7, reason: oral exam}]")
    for path in ("/", EDITOR):
        page = text_of(course.ada.get(path))
        assert "it had 40 points, and now has 100" in page
        assert "oral exam" in page


def test_arguments_are_read_as_people_type_them():
    exist = Catalog(()).load("exist")
    for word in ("AB", '"AB"', "'AB'", ' word = "AB" '):
        assert as_call(exist, ["board = [['A', 'B']]", word]) == 'exist([["A", "B"]], "AB")'
    with pytest.raises(Refusal, match="board: is not a value"):
        as_call(exist, ["[['A'", "A"])


def test_a_diff_names_the_files_that_changed():
    same, old = Source("same.py", b"1\n"), Source("a.py", b"x\ny\n")
    new = [same, Source("a.py", b"x\r\nz\r\n"), Source("b.py", b"new")]
    found = changes(pack("p", [same, old]), pack("p", new))
    assert {name: [line.label + line.text for line in lines] for name, lines in found} == {
        "a.py": [" x", "-y", "+z"],
        "b.py": ["+new"],
    }
