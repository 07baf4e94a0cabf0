"""The functions that run on a cluster's workers, which share no disk with the front end."""

import os
import pickle
import sys
from collections.abc import Callable
from importlib import import_module

from grader import __version__
from grader.errors import InputError, JudgeError
from grader.grading import Job, grade_job
from grader.judge.cases import keep_in_memory
from grader.languages import Language, toolchain_version
from grader.locale import msg
from grader.problem import Problem
from grader.result import Result
from grader.sandbox import Isolation, choose_isolation

_BACKGROUND_NICENESS = 10


def receive(pickled: bytes) -> Problem:
    """Pickled by us, so that the scheduler has no need to look inside."""
    problem: Problem = pickle.loads(pickled)
    return problem


def offer(version: str, isolation: Isolation, language: Language) -> str:
    """The version of this worker's toolchain. Raises if it cannot judge such a job."""
    if version != __version__:
        raise JudgeError(msg("has grader {own}, not {wanted}", own=__version__, wanted=version))
    try:
        choose_isolation(isolation)
    except InputError as error:
        raise JudgeError(str(error)) from None
    return toolchain_version(language)


def judge(problem: Problem, pickled: bytes, background: bool = False) -> Result:
    keep_in_memory()
    if background:
        secede: Callable[[], None] = import_module("distributed").secede
        secede()  # the worker gets a new thread for verdicts, and this one ends with the job
        if sys.platform == "linux":  # where niceness is a thread's own
            os.nice(_BACKGROUND_NICENESS)
    return grade_job(Job(problem, *pickle.loads(pickled)))
