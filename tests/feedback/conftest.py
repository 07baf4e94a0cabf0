import logging

import pytest


@pytest.fixture(autouse=True)
def no_hidden_faults(request, caplog):
    """`explain` forgives every fault, so a test has to look for them."""
    yield
    faults = [r.getMessage() for r in caplog.get_records("call") if r.levelno >= logging.WARNING]
    assert bool(faults) == ("faulty" in request.node.name), faults


@pytest.fixture(autouse=True)
def faults_only_where_they_are_tested(request, monkeypatch):
    """The search for the faulty line would double the time of the other tests."""
    if "fault" not in request.path.name and "corpus" not in request.path.name:
        monkeypatch.setattr("grader.feedback.explaining.find_fault", lambda suspect: None)
