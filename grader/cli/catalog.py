"""`grader list` and `grader show`."""

import json
from typing import Annotated

from typer import Argument

from grader.cli.options import (
    JsonOption,
    Locale,
    LocaleOption,
    ProblemDirs,
    judge_settings,
    open_catalog,
)
from grader.judge import Toolbox, build_cases
from grader.judge.preparing import prepare
from grader.problem import Catalog, Problem, localized
from grader.report.text.terminal import show_catalog, show_statement
from grader.text import excerpt


def list_problems(
    locale: LocaleOption = Locale.EN, problem_dirs: ProblemDirs = None, as_json: JsonOption = False
) -> None:
    """List the exercises."""
    problems = open_catalog(problem_dirs).all()
    if as_json:
        rows = [{"id": one.id, "title": localized(one.title, locale)} for one in problems]
        print(json.dumps({"schema": 1, "problems": rows}, indent=2))
    else:
        show_catalog(problems, locale)


def show(
    name: Annotated[str, Argument(metavar="ID", help="An id, a problem.yaml or its folder.")],
    locale: LocaleOption = Locale.EN,
    problem_dirs: ProblemDirs = None,
) -> None:
    """Show an exercise's statement, limits and samples."""
    catalog = open_catalog(problem_dirs)
    problem = catalog.load(name)
    if problem.package and problem.package.derives_time_limit:
        problem = prepare(problem, judge_settings(catalog, None, own_code=True))
    samples = [(excerpt(stdin), excerpt(stdout)) for stdin, stdout in _samples(problem, catalog)]
    show_statement(problem, samples, locale)


def _samples(problem: Problem, catalog: Catalog) -> list[tuple[bytes, bytes]]:
    if not problem.lists_samples:
        return []
    cases = [case for group in problem.samples for case in group.cases]
    written = [(c.stdin, c.stdout) for c in cases if c.stdin is not None and c.stdout is not None]
    if len(written) == len(cases):
        return written
    with Toolbox(problem, judge_settings(catalog, None, own_code=True)) as toolbox:
        return [
            (built.stdin, built.expected)
            for group in problem.samples
            for built in build_cases(toolbox, group)
        ]
