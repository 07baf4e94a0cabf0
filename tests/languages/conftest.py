from dataclasses import replace

import pytest

import grader
from grader.grading import Job, grade_job
from grader.judge import Settings
from grader.languages import load_languages
from grader.sandbox import choose_isolation
from tests.support import problems, write_tree
from tests.support.programs import installed
from tests.support.projects import KINDS, handed_in, sources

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


@pytest.fixture(scope="session")
def kinds(tmp_path_factory):
    return {
        kind: problems.load(tmp_path_factory.mktemp(kind), {"problem.yaml": text})
        for kind, text in KINDS.items()
    }


@pytest.fixture(scope="session")
def judge_project(kinds):
    def judge(kind, files, provided=None, languages=None, isolation=None):
        source, languages = handed_in(files), languages or load_languages()
        installed(languages.of_source(source))
        problem = replace(kinds[kind], provided=sources(provided or {}))
        settings = Settings(choose_isolation(isolation), languages=languages, explain=False)
        return grade_job(Job(problem, source, settings))

    return judge
