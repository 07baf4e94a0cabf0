import threading

import pytest

from grader.judge.cores import hold_cores


@pytest.fixture(autouse=True)
def own_locks(tmp_path, monkeypatch):
    """The locks lie in the cache, where tests in other processes would take them too."""
    monkeypatch.setenv("GRADER_CACHE", str(tmp_path))


def start_holding(entered, *, alone):
    def hold():
        with hold_cores(alone=alone):
            entered.set()

    threading.Thread(target=hold).start()
    return entered


def test_cases_run_side_by_side():
    with hold_cores():
        assert start_holding(threading.Event(), alone=False).wait(30)


def test_a_case_that_is_timed_alone_waits_for_the_others_and_keeps_them_out():
    for first_is_alone in (False, True):
        with hold_cores(alone=first_is_alone):
            entered = start_holding(threading.Event(), alone=not first_is_alone)
            assert not entered.wait(0.2)
        assert entered.wait(30)
