"""Judging a source that a test holds as text."""

from grader import JudgeError, load_problem
from grader.grading import Job, grade_job
from grader.judge import Settings
from grader.languages import load_languages, toolchain_version
from grader.sandbox import choose_isolation
from grader.source import Source
from tests.support import require


def require_language(file_name):
    try:
        toolchain_version(load_languages().of(file_name))
    except JudgeError as error:
        require(False, str(error))


def judged(problem, code, name="answer.py", **options):
    require_language(name)
    settings = Settings(choose_isolation(None), **options)
    return grade_job(Job(load_problem(problem), Source(name, code.encode()), settings))
