"""An online-judge-style grader. The names in `__all__` are its whole Python interface."""

import os

from grader.errors import InputError, JudgeError

TYPE_CHECKING = False  # importing `typing` would delay the handling of Ctrl-C
if TYPE_CHECKING:
    from grader.problem import Problem
    from grader.result import Result

__version__ = "1.0.0"
__all__ = ["InputError", "JudgeError", "grade", "load_problem"]


def load_problem(id_or_path: str | os.PathLike[str]) -> "Problem":
    """The problem with this id, or in this `problem.yaml` or folder."""
    from grader.problem import Catalog

    return Catalog().load(id_or_path)


def grade(problem: "Problem | str | os.PathLike[str]", path: str | os.PathLike[str]) -> "Result":
    """Judge the file, folder or archive at `path`, under this machine's strongest isolation.

    Raises InputError for a file that is not a submission. A failure of the judge is not raised:
    it is the verdict JE.
    """
    from pathlib import Path

    from grader.grading import Job, grade_job
    from grader.judge import Settings
    from grader.project import read_submission
    from grader.sandbox import choose_isolation

    if isinstance(problem, str | os.PathLike):
        problem = load_problem(problem)
    return grade_job(Job(problem, read_submission(Path(path)), Settings(choose_isolation(None))))
