"""Judging a text, for tests of what languages accept."""

import functools

from grader.errors import JudgeError
from grader.grading import Job, grade_job
from grader.judge import Settings
from grader.languages import load_languages, toolchain_version
from grader.problem import Catalog
from grader.sandbox import choose_isolation
from grader.source import Source
from tests.support import require

catalog = functools.cache(Catalog)


def installed(language):
    try:
        toolchain_version(language)
    except JudgeError as error:
        require(False, str(error))
    return language


def judge(problem, name, code, *, isolation=None, explain=False, **settings):
    """The result for a file's text or bytes, by default without feedback."""
    installed(settings.get("languages", load_languages()).of(name))
    problem = catalog().load(problem) if isinstance(problem, str) else problem
    source = Source(name, code.encode() if isinstance(code, str) else code)
    chosen = Settings(choose_isolation(isolation), explain=explain, **settings)
    return grade_job(Job(problem, source, chosen))
