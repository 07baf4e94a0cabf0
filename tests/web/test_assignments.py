"""An instructor's forms: the assignment, decisions and regrades. The judge is a stand-in."""

import html
import io
import re
import zipfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from datetime import UTC
from html.parser import HTMLParser

import pytest
import yaml

from grader.grading import judge_error
from grader.result import Verdict
from grader.web.courses.decisions import as_decision
from grader.web.storage.database import database_url, open_database
from grader.web.storage.tables import AssignmentRow, SubmissionRow
from tests.stored.test_web import restored
from tests.support import eventually
from tests.web.harness import ASSIGNMENT, links_in, text_of
from tests.web.postgres import DATABASES, on_both_databases
from tests.web.test_teaching import CANVAS, HERE, offered_file

pytestmark = pytest.mark.standard

ADA, FANG = f"{HERE}/students/2", f"{HERE}/students/3"
PAST = "deadline: 2020-01-01 12:00\ntimezone: America/Chicago\n"


@pytest.fixture(autouse=True)
def scores(workers, monkeypatch):
    """A program that is a number earns it, unless this table says otherwise. None: we fail."""
    changed = {}

    def judge(job, fresh):
        score = changed.get(int(job.source.text), int(job.source.text))
        result = judge_error(job, "the disk is full")
        verdict = Verdict.AC if score == 100 else Verdict.WA
        return result if score is None else replace(result, verdict=verdict, score=score)

    monkeypatch.setattr(workers, "_judge", judge)
    return changed


class Form(HTMLParser):
    """What a browser would send from the forms of a page that post to `action`."""

    def __init__(self, page, action):
        super().__init__()
        self.action, self.fields, self._inside = action, {}, False
        self.feed(page.text)

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        if tag == "form":
            self._inside = given.get("action") == self.action
        elif tag == "select":
            self._select = given.get("name")
        elif self._inside and tag == "option" and "selected" in given:
            self.fields[self._select] = given["value"]
        elif self._inside and tag == "input" and "name" in given:
            if given.get("type") != "checkbox":
                self.fields[given["name"]] = given.get("value", "")
            elif "checked" in given:
                self.fields.setdefault(given["name"], []).append(given.get("value", "on"))

    def send(self, person, **changes):
        return person.post(self.action, **self.fields | changes)


def fill_in(person, path, **changes):
    return Form(person.get(path), path).send(person, **changes)


def exported(course, id=1):
    return yaml.load(course.teacher.get(f"/teach/assignments/{id}/file").text, yaml.BaseLoader)


def decide(course, path, kind, **fields):
    answer = fill_in(course.teacher, path, kind=kind, **{"reason": "Agreed"} | fields)
    assert answer.status_code == 303, answer.text


def test_an_assignment_is_made_in_the_form_and_opens_at_its_time(course):
    path = "/teach/assignments/new"
    form = Form(course.teacher.get(f"{path}?exercise=twice"), path)
    assert form.fields["exercises"] == ["twice"]
    typed = {
        "title": "Lab #2: no",
        "exercises": ["double", "twice"],
        "exercises/twice/weight": "40",
        "opens": "2998-01-01T08:00",
        "deadline": "2999-03-04T23:59",
        "late": "on",
        "timezone": "Asia/Kolkata",
        "late/percent": "50",
        "rules/forbid": "eval, loops",
        "attempt": "best",
        "max_attempts": "5",
        "hints": "none",
        "open": "yes",
    }
    for field, text, words in [
        ("exercises", [], "Pick at least one"),
        ("timezone", "", "Choose the time zone"),
        ("timezone", "Asia/Kolkatta", "did you mean"),
        ("opens", "3000-01-01T00:00", "should be before the deadline"),
        ("late/percent", "150", "should be less than or equal to 100"),
        ("exercises/twice/weight", "many", "should be a number"),
        ("exercises/twice/rules/forbid", "recursoin", "did you mean"),
    ]:
        page = form.send(course.teacher, **typed | {field: text})
        assert page.status_code == 400
        assert words in re.search(r'id="fault">(.*)', page.text)[1]
        assert re.search(rf'name="{field}"[^>]*aria-invalid', page.text)
        assert Form(page, path).fields["title"] == "Lab #2: no"
    assert form.send(course.teacher, **typed).headers["location"] == "/teach/assignments/2"
    assert exported(course, 2) == {
        "title": "Lab #2: no",
        "exercises": [{"id": "double", "weight": "100"}, {"id": "twice", "weight": "40"}],
        "hints": "none",
        "rules": {"forbid": "eval, loops"},
        "opens": "2998-01-01 08:00",
        "deadline": "2999-03-04 23:59",
        "timezone": "Asia/Kolkata",
        "late": {"percent": "50"},
        "attempt": "best",
        "max_attempts": "5",
    }
    assert "Opens 2998-01-01 08:00 UTC+5:30" in text_of(course.teacher.get("/teach"))
    assert "Lab #2" not in course.ada.get("/").text
    assert course.ada.get("/assignments/2/twice").status_code == 404
    fill_in(course.teacher, "/teach/assignments/2/edit", opens="2020-01-01T08:00")
    assert "Lab #2" in course.ada.get("/").text


def test_the_form_keeps_what_it_cannot_show_and_a_colleagues_change(course):
    kept = """\
exercises: {Double: 10, twice: {weight: 20, as: again, rules: {forbid: {eval: 10}}}}
rules: [{forbid: [exec]}, {require: [loops], penalty: 5}]
deadline: 2031-03-04T23:59:30+08:00
languages: Python
feedback: Samples
late: {percent: 10%}
grade_drafts: true
matches: [{upload: '007', student: '0401'}]
"""
    course.teacher.post(f"{HERE}/file", ("week1.yaml", kept))
    before = exported(course)
    first, second = (Form(course.teacher.get(f"{HERE}/edit"), f"{HERE}/edit") for _ in range(2))
    assert first.send(course.teacher).status_code == 303
    assert course.teacher.get(f"{HERE}/file").text == kept
    first.send(course.teacher, title="Theirs")
    page = second.send(course.teacher, max_attempts="3")
    assert (page.status_code, "max_attempts" in exported(course)) == (400, False)
    assert Form(page, f"{HERE}/edit").send(course.teacher).status_code == 303
    entries = [{"id": "double", "weight": "10"}, {"id": "twice"} | before["exercises"]["twice"]]
    assert exported(course) == before | {
        "title": "Theirs",
        "max_attempts": "3",
        "exercises": entries,
    }


def test_the_example_is_accepted_and_can_be_copied_deleted_and_restored(course):
    teacher = course.teacher
    example = re.search(r'example"[^>]*>(.*?)</pre>', teacher.get("/teach").text, re.S)[1]
    assert teacher.post("/teach/assignments", ("a.yaml", html.unescape(example))).status_code == 303
    course.amend("overrides: [{student: '0401', score: 5, reason: Oral}]\n")
    assert teacher.post(f"{HERE}/copy").headers["location"] == "/teach/assignments/3/edit"
    assert exported(course, 3) == {"title": "Week 1 (copy)", "exercises": ["double", "twice"]}
    course.fang.judged("40")
    before = course.grades()
    gone = teacher.post(f"{HERE}/deleted", deleted="yes")
    assert "Week 1 is deleted. Undo" in text_of(teacher.get(gone.headers["location"]))
    assert "Week 1" not in course.ada.get("/").text
    assert (course.fang.get("/runs/1").status_code, course.fang.history()) == (404, [])
    teacher.post(f"{HERE}/deleted", deleted="no")
    assert (course.grades(), len(course.fang.history())) == (before, 1)


def test_decisions_reach_every_download_and_the_exported_file(course):
    course.amend(PAST)
    assert course.ada.send("60").status_code == 409
    decide(course, ADA, "extension", deadline="2999-01-01T10:00")
    course.ada.judged("60")
    decide(course, ADA, "bonus", points="7", exercise="double", reason="Neat")
    decide(course, ADA, "deduction", points="2", reason="No comments")
    decide(course, ADA, "excusal", exercise="twice", reason="Was <ill>")
    decide(course, FANG, "excusal")
    grades = {"0401": "graded,67,,65,100", "0402": "excused,,,,0"}
    assert course.grades() == grades
    assert "Excused from twice: Was <ill>" in text_of(course.ada.get("/"))
    assert "Extended to 2999-01-01 10:00 UTC-6 Agreed By Rhea Marsh, 20" in text_of(
        course.teacher.get(ADA)
    )
    reports = zipfile.ZipFile(io.BytesIO(course.teacher.get(f"{HERE}/reports.zip").content))
    assert "A bonus of 7 on double: Neat" in reports.read("students/0401.html").decode()

    def gradebook(content):
        page = course.teacher.post(f"{HERE}/gradebook", ("book.csv", content), column="Week 1")
        return [line.split(",")[-1] for line in offered_file(page).decode().splitlines()]

    assert gradebook(CANVAS)[2:] == ["6.5", "EX"]
    assert gradebook("id,name,Week 1\n0401,Ada Quill,\n0402,王芳,\n")[1:] == ["130"]

    file = course.teacher.get(f"{HERE}/file").content
    course.amend(PAST)  # a file without them
    assert course.grades() == grades
    course.teacher.post("/teach/assignments", ("again.yaml", file))
    assert course.teacher.get("/teach/assignments/2/file").content == file
    assert "0402,王芳,excused" in course.teacher.get("/teach/assignments/2/grades.csv").text


def test_a_decision_is_undone_and_an_old_file_does_not_bring_it_back(course):
    def total():
        return course.grades()["0401"].split(",")[-2]

    old = (
        "overrides: [{student: '0401', score: 15, reason: Oral}, {student: x, score: 1, reason: y}]"
    )
    course.amend(old)
    decide(course, ADA, "score", points="20")
    answer = course.teacher.post(f"{HERE}/file", ("week1.yaml", ASSIGNMENT + old))
    assert "Those changes stand" in course.teacher.get(answer.headers["location"]).text
    assert total() == "20"
    for undone, left in (("3", "15"), ("1", "0")):
        assert course.teacher.post(ADA, undo=undone).status_code == 303
        assert total() == left
    assert course.teacher.post(ADA, undo="1").status_code == 400
    course.amend(old)
    assert total() == "0"
    fill_in(course.teacher, ADA, again="3")
    assert total() == "20"
    assert "the student x, who is not" in course.teacher.get(HERE).text
    course.teacher.post(f"{HERE}/decisions", undo="2")
    assert "the student x, who is not" not in course.teacher.get(HERE).text


@on_both_databases
def test_of_two_decisions_made_at_once_one_is_saved(course, new_person):
    added = course.teacher.post("/teach/people", login="tam", name="Tam", role="instructor")
    people = [course.teacher, new_person().join(links_in(added)[0])]
    forms = [Form(person.get(ADA), ADA) for person in people]

    def send(at):
        return forms[at].send(people[at], kind="score", points=str(at), reason="Mine")

    with ThreadPoolExecutor() as threads:
        answers = list(threads.map(send, (0, 1)))
    saved, refused = sorted((0, 1), key=lambda at: answers[at].status_code)
    assert "Somebody changed" in answers[refused].text
    assert course.grades()["0401"] == f"graded,0,0,{saved},200"
    assert Form(answers[refused], ADA).send(people[refused]).status_code == 303
    assert course.grades()["0401"] == f"graded,0,0,{refused},200"


def test_a_bad_decision_is_refused(course):
    course.amend(PAST)
    form = Form(course.teacher.get(ADA), ADA)
    for fields, words in [
        ({"kind": "score", "points": "5", "reason": " "}, "Give a reason"),
        ({"kind": "score", "points": "101", "exercise": "double"}, "from 0 to 100"),
        ({"kind": "bonus", "points": "nan"}, "should be a number"),
        ({"kind": "excusal", "exercise": "exist"}, "out of date"),
        ({"kind": "extension", "deadline": "2019-01-01T00:00"}, "should end after"),
        ({"kind": "extension", "deadline": ""}, "is not a time"),
    ]:
        page = form.send(course.teacher, **{"reason": "Why"} | fields)
        assert (page.status_code, words in page.text) == (400, True), fields
    assert course.teacher.get(f"{HERE}/file").text == ASSIGNMENT + PAST


def test_the_grid_shows_who_is_stuck_and_who_is_held_below_their_best(course):
    course.amend("attempt: best\n")
    decide(course, ADA, "score", points="50", exercise="double")
    for score in ("10", "90", "20"):
        course.ada.judged(score)
    page = text_of(course.teacher.get(HERE))
    assert re.search(
        r"0401 50 WA 50 override 3 attempts · stuck no file .* ago 王芳 .* never", page
    )
    warning = "an override holds double at 50, below the 90 earned"
    assert warning in page
    assert warning in text_of(course.teacher.get(ADA))
    course.ada.judged("100")
    assert "stuck" not in text_of(course.teacher.get(HERE))


def test_a_regrade_changes_nothing_until_its_preview_is_applied(course, site, scores):
    def preview():
        course.teacher.post(f"{HERE}/regrade", preview="yes")
        ready = r'name="apply" value="(\w+)"'
        return eventually(lambda: re.search(ready, course.teacher.get(HERE).text))[1]

    course.ada.judged("40")
    course.fang.judged("100")
    course.fang.judged("70", file="twice.py")
    before = course.grades()
    scores.update({40: 50})
    stale = preview()
    course.teacher.post(f"{HERE}/regrade/preview")
    assert "Preview of" not in course.teacher.get(HERE).text
    scores.update({40: 100, 100: 60, 70: None})
    stamp = preview()
    page = text_of(course.teacher.get(HERE))
    assert "Going down (1) 王芳 170 → 130 double 100 → 60 Going up (1) Ada Quill 40 → 100" in page
    assert re.search("1 attempt met a judge error[^.]*. [^.]*the disk is full", page)
    assert course.teacher.post(f"{HERE}/regrade/preview", apply=stale).status_code == 400
    assert (course.grades(), course.ada.api("submissions/1").json()["result"]["score"]) == (
        before,
        40,
    )

    course.teacher.post(f"{HERE}/regrade/preview", apply=stamp)
    assert course.grades() == {"0401": "graded,100,0,100,200", "0402": "graded,60,70,130,200"}
    assert course.ada.api("submissions/1").json()["result"]["score"] == 100
    scores.update({40: 90})
    course.teacher.post(f"{HERE}/regrade", problem="double")
    course.ada.wait_for(1)
    with site.database() as db:
        assert [each.score for each in db.get(SubmissionRow, 1).earlier_scores] == [40, 100]
        assert db.get(SubmissionRow, 3).earlier_scores == []


def test_a_gradebook_that_matches_nobody_is_no_success(course):
    file = ("book.csv", "id,name,Week 1\n77,Kit Sorrel,\n")
    page = course.teacher.post(f"{HERE}/gradebook", file, column="Week 1").text
    assert ("<h1>No grade was filled in" in page, "download=" in page) == (True, False)
    page = course.teacher.post(f"{HERE}/gradebook", file).text
    assert "name the column to fill; it has Week 1" in page


@pytest.mark.parametrize("kind", DATABASES)
def test_the_decisions_in_a_released_database_become_rows(kind, tmp_path):
    with (
        restored(kind, tmp_path) as given,
        open_database(database_url(tmp_path / "grader-data", given)) as database,
        database() as db,
    ):
        rows = db.get(AssignmentRow, 1).decisions
        found = [(row.user.login, as_decision(row).in_words(UTC), row.reason) for row in rows]
    assert found == [
        ("40101", "Extended to 2200-03-07 15:59 UTC", "Illness"),
        ("40103", "A score of 12.5 for total", "Shown working in person"),
    ]


def test_an_assignment_whose_problem_never_loaded_is_listed_and_can_be_mended(course, site):
    with site.database.begin() as db:
        db.get(AssignmentRow, 1).content = ASSIGNMENT.replace("twice", "gone").encode()
    assert "Week 1" in course.ada.get("/").text
    assert course.ada.get("/assignments/1/double").status_code == 503
    assert "no such problem" in course.teacher.get(HERE).text
    assert fill_in(course.teacher, f"{HERE}/edit", exercises="double").status_code == 303
    assert course.ada.judged("100")["verdict"] == "AC"
