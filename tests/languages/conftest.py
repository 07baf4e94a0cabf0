import pytest

import grader
from tests.support import write_tree

DOUBLE = """\
limits: {time: 1, memory: 256}
function: {name: doubleIt, args: {n: int}, returns: int}
cases:
  - {stdin: "21\\n", stdout: "42\\n"}
"""


@pytest.fixture(scope="session")
def double(tmp_path_factory):
    folder = write_tree(tmp_path_factory.mktemp("double"), {"double.yaml": DOUBLE})
    return grader.load_problem(folder / "double.yaml")
