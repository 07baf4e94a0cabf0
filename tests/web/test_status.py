"""Health, the queue's page, and rate limits across a restart."""

import pytest

from grader.web.auth import throttle
from grader.web.auth.throttle import Throttle
from grader.web.refusal import Refusal
from tests.support import eventually
from tests.web.harness import RIGHT, text_of
from tests.web.postgres import on_both_databases


def test_without_workers_work_waits_in_sight_and_judge_errors_run_again(
    course, workers, new_person
):
    monitor = new_person()
    well = monitor.get("/healthz")
    assert (well.status_code, well.json()["status"], well.cookies) == (200, "ok", {})
    workers.failures = 3
    assert course.fang.judged(RIGHT, mode="submit")["verdict"] == "JE"

    workers.capacity = 0
    eventually(lambda: monitor.get("/healthz").status_code == 503)
    assert monitor.get("/healthz").json()["workers"] is False
    course.ada.send(RIGHT)
    shown = text_of(course.teacher.get("/admin/queue"))
    for words in ("No worker is connected", "1 submission has a judge error", "New verdicts 1 0"):
        assert words in shown

    workers.capacity = 1
    assert course.ada.wait_for(2)["verdict"] == course.fang.wait_for(1)["verdict"] == "AC"


@on_both_databases
def test_a_restart_forgives_nobody_even_after_a_kill(database):
    slow, quick = throttle.parse("1 per hour"), throttle.parse("1 per minute")

    def refused_after_restart(limit, who):
        try:
            Throttle(database).check(limit, who)
        except Refusal:
            return True
        return False

    with Throttle(database) as first:
        for limit, who in ((slow, "ada"), (slow, "kit"), (quick, "ada")):
            first.spend(limit, who)
        with pytest.raises(Refusal, match="Too many tries"):
            first.spend(slow, "ada")
        eventually(lambda: refused_after_restart(slow, "kit"))  # with no orderly end
        first.forgive(slow, "kit")
    assert refused_after_restart(slow, "ada")
    assert refused_after_restart(quick, "ada")
    assert not refused_after_restart(slow, "kit")
