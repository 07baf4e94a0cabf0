"""From the files that were handed in to one submission: its entry point, and what it is given."""

from dataclasses import replace

from grader.languages.model import Languages
from grader.problem import Problem
from grader.source import Source, Submission


def assemble(files: Source | Submission, problem: Problem, languages: Languages) -> Submission:
    """With the instructor's files, which replace the student's copies."""
    if isinstance(files, Source):
        language = languages.of_source(files)
        given = {file.name for file in problem.provided}
        own = [file for file in files.files if file.name not in given] or files.files
        main = next(file for file in own if languages.find(file.name) == language)
        helpers = tuple(file for file in own if file is not main)
        files = Submission(main, helpers, is_project=files.is_project)
    return replace(
        files, provided=problem.provided, prelude=problem.prelude, packages=problem.packages
    )
