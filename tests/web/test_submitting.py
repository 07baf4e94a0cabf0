"""The rules of what may be sent, by the form and by the API alike."""

import hashlib
import html
import re
import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from sqlalchemy import func, select

from grader.files import MIB
from grader.web.auth import throttle
from grader.web.storage.tables import SubmissionRow, now
from grader.web.submissions import intake
from tests.web.harness import ASSIGNMENT, PARTLY_RIGHT, RIGHT, WRONG
from tests.web.postgres import on_both_databases

pytestmark = pytest.mark.quick

EDITOR = "/assignments/1/double"


def code_of(answer):
    return answer.json()["error"]["code"]


def editor_text(page):
    return html.unescape(
        re.search(r'<textarea name="code".*?>\n(.*?)</textarea>', page.text, re.S)[1]
    )


def days_from_now(days):
    return (now() + timedelta(days=days)).isoformat(timespec="seconds")


def at_once(count, action):
    start = threading.Barrier(count)

    def act(number):
        start.wait()
        return action(number)

    with ThreadPoolExecutor(count) as threads:
        return list(threads.map(act, range(count)))


def test_a_submission_is_judged_and_listed(course):
    done = course.ada.judged(PARTLY_RIGHT)
    assert (done["verdict"], done["score"], done["max_score"]) == ("WA", 40, 100)
    assert done["result"]["schema"] == 1
    assert done["result"]["problem"] == "double"
    summary = {key: value for key, value in done.items() if key not in ("result", "error")}
    assert course.ada.history() == [summary]


@on_both_databases
def test_a_repeated_request_is_one_submission(course):
    assert course.ada.token
    answers = at_once(6, lambda _: course.ada.send(RIGHT, key="same"))
    assert {answer.json()["id"] for answer in answers} == {1}
    assert code_of(course.ada.send(WRONG, key="same")) == "key_reused"
    assert course.fang.send(WRONG, key="same").json()["id"] != 1
    assert len(course.ada.history()) == 1


def test_a_retry_after_the_deadline_gets_the_submission_that_met_it(course):
    first = course.ada.send(RIGHT, key="k").json()["id"]
    course.amend(f"deadline: {days_from_now(-1)}\n")
    assert course.ada.send(RIGHT, key="k").json()["id"] == first


def test_a_double_click_is_one_attempt_but_other_code_is_another(course):
    places = [
        course.ada.post(EDITOR, do="submit", key="k", code=code).headers["location"]
        for code in (WRONG, WRONG, RIGHT)
    ]
    assert places == ["/runs/1", "/runs/1", "/runs/2"]


@on_both_databases
def test_the_last_attempt_cannot_be_taken_twice(course):
    course.amend("max_attempts: 2\n")
    course.ada.judged(WRONG)
    answers = at_once(5, lambda number: course.ada.send(f"print({number})"))
    assert sorted(answer.status_code for answer in answers) == [201, 409, 409, 409, 409]
    assert "no attempts left" in course.ada.post(EDITOR, do="submit", code=RIGHT).text
    exercises = course.ada.api("assignments").json()["assignments"][0]["exercises"]
    assert [each["attempts_left"] for each in exercises] == [0, 2]


def test_practice_runs_use_no_attempt_and_change_no_grade(course):
    course.amend("max_attempts: 1\n")
    assert course.ada.judged(RIGHT, mode="samples")["verdict"] == "AC"
    tried = course.ada.judged(WRONG, mode="input", input="8\r\n")["result"]["cases"][0][
        "transcript"
    ]
    assert (tried["input"], tried["expected"], tried["got"]) == ("8\n", "16\n", "0\n")
    assert course.grades()["0401"].startswith("not_submitted")
    assert course.ada.judged(RIGHT)["verdict"] == "AC"


def test_an_invalid_input_is_explained(course):
    done = course.ada.judged(RIGHT, mode="input", input="eight")
    assert (done["verdict"], done["result"]) == (None, None)
    assert "not a number" in done["error"]
    assert "not a number" in course.ada.get(EDITOR).text


def test_old_practice_runs_are_forgotten_and_submissions_never(course, database, monkeypatch):
    monkeypatch.setattr(intake, "KEPT_PRACTICE_RUNS", 2)
    course.ada.judged(RIGHT)
    ids = [course.ada.judged(RIGHT, mode="samples")["id"] for _ in range(4)]
    with database() as db:
        assert db.scalars(select(SubmissionRow.id).order_by(SubmissionRow.id)).all() == [
            1,
            *ids[2:],
        ]


def test_the_deadline_closes_every_way_in_but_an_extension_holds(course):
    course.amend(
        f"deadline: {days_from_now(-1)}\n"
        f"extensions: [{{student: '0402', deadline: '{days_from_now(1)}'}}]\n"
    )
    assert code_of(course.ada.send(RIGHT)) == "closed"
    assert course.ada.post(EDITOR, do="submit", code=RIGHT).status_code == 409
    assert course.ada.post(EDITOR, ("a.py", RIGHT), do="submit").status_code == 409
    assert course.ada.judged(RIGHT, mode="samples")["verdict"] == "AC"
    course.fang.judged(RIGHT)
    assert "Extended to" in course.fang.get("/").text
    assert course.grades() == {"0401": "not_submitted,0,0,0,200", "0402": "graded,100,0,100,200"}


def test_late_work_is_taken_at_its_penalty_for_as_long_as_it_earns(course):
    late = "late: {percent_per_day: 10, max_days: 3}\n"
    course.amend(f"deadline: {days_from_now(-1.5)}\n{late}")
    course.ada.judged(RIGHT)
    assert course.grades()["0401"] == "graded,80,0,80,200"
    assert "20% off" in course.ada.get("/").text
    course.amend(f"deadline: {days_from_now(-3.5)}\n{late}")
    assert code_of(course.ada.send(RIGHT)) == "closed"


def test_a_closed_assignment_takes_nothing(course):
    course.teacher.post("/teach/assignments/1/state", state="closed")
    assert code_of(course.ada.send(RIGHT)) == "closed"
    assert course.ada.api("assignments").json()["assignments"][0]["open"] is False


def test_only_the_assignments_languages_are_taken(course):
    course.amend("languages: [C++]\n")
    assert "C++ (.cpp)" in course.ada.send(RIGHT).json()["error"]["message"]
    assert course.ada.send(RIGHT, mode="samples").status_code == 400
    assert course.ada.post(EDITOR, ("double.py", RIGHT), do="submit").status_code == 400
    assert 'value="python"' not in course.ada.get(f"{EDITOR}?language=python").text


@pytest.mark.parametrize(
    ("level", "cases", "sample_shown"), [("samples", 3, True), ("none", 0, False)]
)
def test_the_feedback_level_holds_on_every_route(course, level, cases, sample_shown):
    course.amend(f"feedback: {level}\n")
    done = course.ada.judged(PARTLY_RIGHT)
    assert (len(done["result"]["cases"]), done["result"]["feedback"]) == (cases, None)
    whole = course.teacher.api(f"submissions/{done['id']}").json()["result"]
    assert whole["message"] != done["result"]["message"]
    for path in (EDITOR, "/runs/1", "/runs/1/panel", "/"):
        page = html.unescape(course.ada.get(path).text)
        assert "Wrong answer" in page
        assert whole["message"] not in page
    assert bool(course.ada.judged(WRONG, mode="samples")["result"]["cases"]) == sample_shown
    assert code_of(course.ada.send(RIGHT, mode="input", input="8")) == "forbidden"
    assert course.ada.post(EDITOR, do="input", code=RIGHT, input="8").status_code == 403
    assert re.search(r">21<.*>42<", course.ada.get(EDITOR).text, re.S)


def test_a_student_can_have_only_so_much_waiting(course, workers):
    workers.gate.clear()
    practice = [
        course.ada.send(RIGHT, mode="samples") for _ in range(intake.MOST_WAITING_PRACTICE_RUNS + 1)
    ]
    sent = [course.ada.send(RIGHT) for _ in range(intake.MOST_WAITING_SUBMISSIONS + 1)]
    for *taken, refused in (practice, sent):
        assert {answer.status_code for answer in taken} == {201}
        assert (refused.status_code, refused.headers["retry-after"]) == (429, "5")
    assert course.fang.send(RIGHT).status_code == 201


def test_the_rate_is_limited_for_each_student(course, monkeypatch):
    monkeypatch.setattr(throttle, "SUBMISSIONS", throttle.parse("2 per hour"))
    assert [course.ada.send(RIGHT).status_code for _ in range(3)] == [201, 201, 429]
    assert course.fang.send(RIGHT).status_code == 201
    monkeypatch.setattr(throttle, "REQUESTS_OF_USER", throttle.parse("2 per hour"))
    assert [course.ada.get("/").status_code for _ in range(3)] == [200, 200, 429]


def test_a_bad_request_is_named_and_stores_nothing(course, database):
    good = {"file": "double.py", "source": RIGHT}
    for change, status, words in [
        ({"source": " \n"}, 400, "is empty"),
        ({"source": "a\0b"}, 400, "not source code"),
        ({"source": "#" * 300_000}, 413, "larger than 256 KiB"),
        ({"source": 5}, 400, "source: "),
        ({"source": None}, 400, "give either"),
        ({"source_base64": "eA=="}, 400, "give either"),
        ({"source": None, "source_base64": "e"}, 400, "source_base64: "),
        ({"file": "double.docx"}, 400, "Python (.py)"),
        ({"file": "a.py"}, 400, "one of double, twice"),
        ({"problem": "doubel"}, 404, "did you mean 'double'"),
        ({"assignment": 10**30}, 404, "no such assignment"),
        ({"mode": "sample"}, 400, "mode: "),
        ({"mdoe": "samples"}, 400, "mdoe: "),
        ({"input": "1"}, 400, "goes with the mode"),
        ({"mode": "input", "input": "1" * 70_000}, 413, "larger than 64 KiB"),
        ({"style": "function"}, 400, "takes a program"),
    ]:
        answer = course.ada.api("submissions", good | change)
        assert (answer.status_code, words in answer.text) == (status, True), answer.text
    assert course.ada.send(RIGHT, key="k" * 101).status_code == 400
    token = {"Authorization": f"Bearer {course.ada.token}"}
    for body in (b"", b"\xff", b"[" * 100_000, rb'{"file": "double.py", "source": "\ud800"}'):
        answer = course.ada.http.post("/api/v1/submissions", content=body, headers=token)
        assert code_of(answer) == "invalid"
    assert course.ada.post(EDITOR, do="submit", code="a\0b").status_code == 400
    broken = {"Content-Type": "multipart/form-data; boundary=x"}
    assert course.ada.http.post(EDITOR, content=b"nonsense", headers=broken).status_code == 400
    with database() as db:
        assert db.scalar(select(func.count(SubmissionRow.id))) == 0


def test_a_body_past_the_limit_is_refused_with_or_without_a_length(course):
    token = {"Authorization": f"Bearer {course.ada.token}"}
    for content in (b" " * (5 * MIB), (b" " * MIB for _ in range(5))):
        answer = course.ada.http.post("/api/v1/submissions", content=content, headers=token)
        assert answer.status_code == 413


def test_an_exercise_in_two_open_assignments_is_never_guessed(course):
    course.teacher.post("/teach/assignments", ("again.yaml", ASSIGNMENT), open="on")
    assert "2 (Week 1), 1 (Week 1)" in course.ada.send(RIGHT).text
    assert course.ada.send(RIGHT, assignment=1).json()["assignment"] == 1
    course.teacher.post("/teach/assignments/1/state", state="closed")
    assert course.ada.send(RIGHT).json()["assignment"] == 2


def test_a_draft_is_kept_for_each_language_and_can_be_reset(course):
    starter = editor_text(course.ada.get(EDITOR))
    draft = "\n# 草稿 </textarea><b>\x0c\n"
    was = {"was_language": "python", "was_style": "program"}
    switched = course.ada.post(EDITOR, do="switch", code=draft, language="cpp", **was)
    assert "int main" in editor_text(course.ada.get(switched.headers["location"]))
    assert editor_text(course.ada.get(f"{EDITOR}?language=python")) == draft
    assert editor_text(course.fang.get(EDITOR)) == starter
    course.ada.post(EDITOR, do="reset", code=draft, language="python")
    assert editor_text(course.ada.get(EDITOR)) == starter


def test_a_refused_submission_stays_in_the_editor(course):
    course.teacher.post("/teach/assignments/1/state", state="closed")
    assert editor_text(course.ada.post(EDITOR, do="submit", code=RIGHT)) == RIGHT
    assert editor_text(course.ada.get(EDITOR)) == RIGHT


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "gbk"])
def test_an_upload_is_kept_byte_for_byte_and_opens_in_the_editor(course, encoding):
    text = f"# 读入一个整数，然后输出它的两倍。\n{RIGHT}"
    saved = text.replace("\n", "\r\n").encode(encoding)
    course.ada.post(EDITOR, ("../作业 <1>.PY", saved), do="submit", code="// old", language="cpp")
    done = course.ada.wait_for(1)
    assert (done["verdict"], done["file"]) == ("AC", "作业 _1_.PY")
    download = course.ada.get("/runs/1/source")
    assert download.content == saved
    assert download.headers["content-disposition"].startswith("attachment")
    assert editor_text(course.ada.get(EDITOR)) == text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "gbk"])
def test_an_upload_keeps_its_hash_until_it_is_edited(course, encoding):
    saved = f"# 读入一个整数，然后输出它的两倍。\n{RIGHT}".replace("\n", "\r\n").encode(encoding)
    course.ada.post(EDITOR, ("mine.py", saved), do="upload", code="")
    code = editor_text(course.ada.get(EDITOR)).replace("\n", "\r\n")  # as a browser sends it
    course.ada.post(EDITOR, do="submit", code=code)
    assert course.ada.wait_for(1)["result"]["sha256"] == hashlib.sha256(saved).hexdigest()
    course.ada.post(EDITOR, do="submit", code=f"{code}# edited")
    assert course.ada.get("/runs/2/source").content.endswith(b"# edited")
