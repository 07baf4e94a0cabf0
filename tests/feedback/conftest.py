import logging

import pytest


@pytest.fixture(autouse=True)
def no_hidden_faults(request, caplog):
    """`explain` forgives every fault, so a test has to look for them."""
    yield
    faults = [r.getMessage() for r in caplog.get_records("call") if r.levelno >= logging.WARNING]
    assert bool(faults) == ("faulty" in request.node.name), faults
