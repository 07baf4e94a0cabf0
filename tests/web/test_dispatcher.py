"""Judging each submission once in effect, fairly, whatever fails."""

import re
import shutil
import threading
from dataclasses import replace

import pytest
from sqlalchemy import select

from grader.cli.client import Client
from grader.result import Verdict
from grader.web.queue.dispatcher import Dispatcher
from grader.web.storage.tables import SubmissionRow
from tests.support import eventually
from tests.web.harness import PARTLY_RIGHT, RIGHT, WRONG, text_of
from tests.web.postgres import on_both_databases

REGRADE = "/teach/assignments/1/regrade"


def mend_the_problem(problems):
    """So that the case which PARTLY_RIGHT fails is no longer there."""
    spec = problems / "double" / "problem.yaml"
    spec.write_text(spec.read_text().replace("7" * 450, "77"))


def test_a_student_who_floods_does_not_hold_another_up(course, workers):
    workers.gate.clear()
    for number in range(6):
        course.ada.send(f"print({number})")
    eventually(lambda: workers.jobs)
    course.fang.send(RIGHT)
    workers.gate.set()
    course.ada.wait_for(6)
    assert [job.source.text for job in workers.jobs[:3]] == ["print(0)", RIGHT, "print(1)"]


def test_a_passing_judge_error_is_retried_unseen(course, workers):
    workers.failures = 2
    assert course.ada.judged(RIGHT)["verdict"] == "AC"
    assert len(workers.jobs) == 3


def test_a_lasting_judge_error_is_no_zero_and_uses_no_attempt(course, workers):
    course.amend("max_attempts: 1\n")
    workers.failures = 3
    done = course.ada.judged(RIGHT)
    assert (done["verdict"], done["score"], done["result"]["score"]) == ("JE", None, None)
    assert course.grades()["0401"] == "attention,,,,200"
    for path in ("/", "/runs/1", "/assignments/1/double"):
        assert "/secret/cases" not in course.ada.get(path).text
    assert "/secret/cases" not in str(done)
    assert "/secret/cases" in course.teacher.get("/teach/assignments/1").text
    assert course.ada.judged(PARTLY_RIGHT)["score"] == 40
    assert course.grades()["0401"] == "graded,40,0,40,200"


def test_the_instructor_has_judge_errors_alone_judged_again(course, workers):
    course.fang.judged(WRONG)
    workers.failures = 3
    course.ada.judged(RIGHT)
    workers.jobs.clear()
    course.teacher.post(REGRADE, failed="yes")
    assert course.ada.wait_for(2)["verdict"] == "AC"
    assert len(workers.jobs) == 1


def test_a_start_judges_earlier_judge_errors_again(course, workers, site):
    workers.failures = 3
    course.ada.judged(RIGHT)
    with Dispatcher(site.database, workers, site.assignments):
        assert course.ada.wait_for(1)["verdict"] == "AC"


@on_both_databases
def test_work_that_two_servers_both_judge_is_stored_once(course, workers, site):
    workers.gate.clear()
    course.ada.send(RIGHT)
    with Dispatcher(site.database, workers, site.assignments):
        eventually(lambda: len(workers.jobs) == 2)
        workers.gate.set()
        course.ada.wait_for(1)
        course.ada.judged(WRONG)
    with site.database() as db:  # once for the verdict, and once for its explanation
        assert db.scalar(select(SubmissionRow.version).where(SubmissionRow.id == 1)) == 2


def hold_explanations(workers, monkeypatch):
    gate, judge = threading.Event(), workers._judge

    def held(job, fresh):
        assert not job.judged or gate.wait(60)
        return judge(job, fresh)

    monkeypatch.setattr(workers, "_judge", held)
    return gate


def test_the_verdict_counts_at_once_and_explanations_wait_for_all_verdicts(
    course, workers, monkeypatch
):
    explaining = hold_explanations(workers, monkeypatch)
    workers.gate.clear()
    course.ada.send(PARTLY_RIGHT)
    course.fang.send(RIGHT)
    workers.gate.set()
    eventually(lambda: workers.explanations)
    assert course.grades() == {"0401": "graded,40,0,40,200", "0402": "graded,100,0,100,200"}
    early = course.ada.api("submissions/1").json()
    assert (early["status"], early["result"]["feedback"]) == ("pending", None)
    assert early["explaining"]

    client = Client("http://localhost", course.ada.token, "en")
    monkeypatch.setattr(client, "_call", lambda path: course.ada.api(path).json())
    assert client.wait_for({"id": 1, "status": "pending"}, explained=False) == early
    explaining.set()
    late = client.wait_for(early, explained=True)
    assert (late["explaining"], bool(late["result"]["feedback"])) == (False, True)


def test_an_explanation_from_before_a_regrade_is_not_stored_over_it(
    course, workers, problems, monkeypatch
):
    explaining = hold_explanations(workers, monkeypatch)
    course.ada.send(PARTLY_RIGHT)
    eventually(lambda: workers.explanations)
    mend_the_problem(problems)
    course.teacher.post(REGRADE)
    explaining.set()
    result = course.ada.wait_for(1)["result"]
    assert (result["score"], result["feedback"]) == (100, None)


def test_a_regrade_reads_the_problem_again_and_holds_the_grade_meanwhile(course, workers, problems):
    course.ada.judged(PARTLY_RIGHT)
    mend_the_problem(problems)
    workers.gate.clear()
    course.teacher.post(REGRADE, problem="double")
    assert course.ada.history()[0]["score"] == 40
    assert course.grades()["0401"] == "attention,,,,200"
    workers.gate.set()
    assert course.ada.wait_for(1)["score"] == 100
    assert course.grades()["0401"] == "graded,100,0,100,200"


def test_results_from_an_earlier_version_of_a_problem_are_pointed_out(course, problems, site):
    course.ada.judged(PARTLY_RIGHT)
    mend_the_problem(problems)
    site.assignments.reload()
    assert "earlier version of double" in course.teacher.get("/teach/assignments/1").text
    course.teacher.post(REGRADE)
    course.ada.wait_for(1)
    assert "earlier version" not in course.teacher.get("/teach/assignments/1").text


def test_a_result_from_before_a_regrade_is_not_stored_over_it(course, workers, problems):
    workers.gate.clear()
    course.ada.send(PARTLY_RIGHT)
    eventually(lambda: workers.jobs)
    mend_the_problem(problems)
    course.teacher.post(REGRADE)
    workers.gate.set()
    assert course.ada.wait_for(1)["score"] == 100


def test_a_problem_that_has_gone_costs_nobody_a_grade_or_a_page(course, workers, problems):
    workers.gate.clear()
    course.fang.send(RIGHT)
    eventually(lambda: workers.jobs)
    course.ada.send(RIGHT)
    shutil.move(problems / "double", problems.parent / "away")
    assert course.teacher.post(REGRADE).status_code == 303
    workers.gate.set()
    assert course.ada.get("/runs/2").status_code == 200
    for path in ("/teach", "/teach/assignments/1"):
        assert "The problem double needs mending" in course.teacher.get(path).text
    assert course.ada.wait_for(2)["verdict"] == "AC"


def test_a_page_far_back_in_the_queue_asks_less_often(course, workers):
    def rest_ms(student, run):
        return int(re.search(r'data-rest-ms="(\d+)"', student.get(f"/runs/{run}/panel").text)[1])

    workers.gate.clear()
    course.teacher.send(RIGHT)
    eventually(lambda: workers.jobs)
    course.ada.send(RIGHT)
    course.fang.send(RIGHT)
    assert rest_ms(course.ada, 2) < rest_ms(course.fang, 3)
    workers.gate.set()


@on_both_databases
def test_a_regrade_tells_which_grades_it_moved_until_that_is_dismissed(course, problems):
    course.ada.judged(PARTLY_RIGHT)
    course.fang.judged(RIGHT)
    mend_the_problem(problems)
    for _ in range(2):  # a double click
        course.teacher.post(REGRADE)
        assert [course.teacher.wait_for(id)["score"] for id in (1, 2)] == [100, 100]
    course.fang.judged(WRONG)  # moves a grade, but not by regrading
    assert "moved 1 grade Ada Quill 40 → 100 double 40 → 100 Dismiss" in class_page(course)
    course.teacher.post(f"{REGRADE}/dismiss")
    assert "moved" not in class_page(course)
    course.teacher.post(REGRADE)
    for id in (1, 2, 3):
        course.teacher.wait_for(id)
    assert "Regrading moved no grade" in class_page(course)


def class_page(course):
    return text_of(course.teacher.get("/teach/assignments/1"))


@pytest.fixture
def fresh_flags(real_workers, monkeypatch):
    """Whether each job that reached the real workers was to ignore the cache."""
    flags, submit = [], real_workers.submit

    def note(job, *, fresh):
        flags.extend([] if job.judged else [fresh])
        return submit(job, fresh=fresh)

    monkeypatch.setattr(real_workers, "submit", note)
    return flags


def test_only_a_fresh_regrade_runs_unchanged_work_again(course, real_workers):
    course.amend("feedback: none\n")  # so that there is no trace to make
    course.ada.judged(RIGHT)
    for fields, runs in (({}, 0), ({"fresh": "on"}, 1), ({}, 0)):
        before = real_workers.judged
        course.teacher.post(REGRADE, **fields)
        course.ada.wait_for(1)
        assert real_workers.judged - before == runs


def test_a_fresh_regrade_outlasts_a_restart_and_a_plain_regrade(course, site, workers, fresh_flags):
    course.ada.judged(RIGHT)
    site.dispatcher.__exit__()
    course.teacher.post(REGRADE, fresh="on")
    course.teacher.post(REGRADE)
    with Dispatcher(site.database, workers, site.assignments):
        course.ada.wait_for(1)
    assert fresh_flags == [False, True]


@pytest.mark.parametrize(("rule", "listed"), [("last", False), ("best", True)])
def test_results_near_the_time_limit_are_listed_and_can_be_run_again(
    course, workers, fresh_flags, monkeypatch, rule, listed
):
    def near_the_limit(*job):
        return replace(judge(*job), verdict=Verdict.TLE, score=0, near_time_limit=True)

    judge = workers._judge
    course.amend(f"attempt: {rule}\n")
    with monkeypatch.context() as busy_machine:
        busy_machine.setattr(workers, "_judge", near_the_limit)
        course.ada.judged(RIGHT)
        course.fang.judged(RIGHT)
    course.fang.judged(PARTLY_RIGHT)
    notice = class_page(course).partition("over the time limit")[2].partition("Run these")[0]
    assert ("Ada Quill double" in notice, "王芳" in notice) == (True, listed)
    course.teacher.post(REGRADE, near_time_limit="yes")
    assert [course.teacher.wait_for(id)["verdict"] for id in (1, 2)] == ["AC", "AC"]
    assert fresh_flags[3:] == [True, True]
    assert "over the time limit" not in class_page(course)
