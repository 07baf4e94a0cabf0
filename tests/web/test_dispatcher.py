"""Judging each submission once in effect, fairly, whatever fails."""

import re
import shutil

from sqlalchemy import select

from grader.web.dispatcher import Dispatcher
from grader.web.tables import Submission
from tests.support import eventually
from tests.web.harness import PARTLY_RIGHT, RIGHT, WRONG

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
    assert course.grades()["0401"] == "attention,,0,,200"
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
    with Dispatcher(site.database, workers, site.library.job_for):
        assert course.ada.wait_for(1)["verdict"] == "AC"


def test_work_that_two_servers_both_judge_is_stored_once(course, workers, site):
    workers.gate.clear()
    course.ada.send(RIGHT)
    with Dispatcher(site.database, workers, site.library.job_for):
        eventually(lambda: len(workers.jobs) == 2)
        workers.gate.set()
        course.ada.wait_for(1)
        course.ada.judged(WRONG)
    with site.database() as db:
        assert db.scalar(select(Submission.version).where(Submission.id == 1)) == 1


def test_a_regrade_reads_the_problem_again_and_holds_the_grade_meanwhile(course, workers, problems):
    course.ada.judged(PARTLY_RIGHT)
    mend_the_problem(problems)
    workers.gate.clear()
    course.teacher.post(REGRADE, problem="double")
    assert course.ada.history()[0]["score"] == 40
    assert course.grades()["0401"] == "attention,,0,,200"
    workers.gate.set()
    assert course.ada.wait_for(1)["score"] == 100
    assert course.grades()["0401"] == "graded,100,0,100,200"


def test_results_from_an_earlier_version_of_a_problem_are_pointed_out(course, problems, site):
    course.ada.judged(PARTLY_RIGHT)
    mend_the_problem(problems)
    site.library.reload()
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
    assert course.teacher.post(REGRADE).status_code == 400
    workers.gate.set()
    assert course.ada.get("/").status_code == 200
    assert course.ada.get("/runs/2").status_code == 503
    assert "Cannot be opened" in course.teacher.get("/teach").text
    assert "no such problem" in course.teacher.get("/teach/assignments/1").text
    shutil.move(problems.parent / "away", problems / "double")
    course.teacher.post(REGRADE)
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
