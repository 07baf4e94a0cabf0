"""Judging a file once for all the tests that look at its result, in whichever process they run."""

import logging.handlers
import os

from grader import cache, load_problem
from grader.grading import Job, grade_job
from grader.judge import Settings
from grader.sandbox import choose_isolation
from grader.source import read_source
from tests.support import CORPUS
from tests.support.feedback import require_language


def is_everyday(row):
    """Whether `make test` judges this file of the corpus. `make test-all` judges them all."""
    slow_to_start = row["file"].endswith((".java", ".js"))
    return row["problem"] in ("permutations", "solveNQueens") and not slow_to_start


def graded(exercise, path):
    """The result, with feedback, of a file that no test changes.

    It is kept for this test run alone, even in a warm cache.
    """
    require_language(path.name)
    key = cache.digest(os.environ["GRADER_TEST_RUN"], exercise, str(path))
    if known := cache.load("test-results", key):
        return known
    warnings = logging.handlers.BufferingHandler(capacity=10**6)
    warnings.setLevel(logging.WARNING)
    logging.root.addHandler(warnings)
    try:
        # The search for the faulty line takes seconds a file, and has tests of its own.
        is_searched = path.is_relative_to(CORPUS / "solveNQueens") and path.suffix == ".py"
        settings = Settings(choose_isolation(None), find_fault=is_searched)
        result = grade_job(Job(load_problem(exercise), read_source(path), settings))
    finally:
        logging.root.removeHandler(warnings)
    if not warnings.buffer:  # the tests of feedback look for warnings, so each has to see them
        cache.store("test-results", key, result)
    return result
