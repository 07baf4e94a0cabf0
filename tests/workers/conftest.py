import uuid

import pytest

import grader
from grader.grading import Job
from grader.judge import Settings
from grader.sandbox import choose_isolation
from grader.source import Source
from tests.support import DOUBLE, write_tree


@pytest.fixture
def make_job(tmp_path):
    """Each test's sources are its own, so that none is in the result cache at first."""
    mark = uuid.uuid4()

    def make(code="print(2 * int(input()))", spec=DOUBLE, **settings):
        problem = grader.load_problem(write_tree(tmp_path, {"p.yaml": spec}) / "p.yaml")
        source = Source("answer.py", f"{code}\n# {mark}\n".encode())
        return Job(problem, source, Settings(choose_isolation(None), **settings))

    return make
