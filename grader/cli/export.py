"""`grader export`, and its `gradescope` command."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated

from typer import Option, Typer

from grader import notices
from grader.cli.kit import kit
from grader.cli.options import (
    FeedbackOption,
    HintsOption,
    IsolationOption,
    Locale,
    LocaleOption,
    ProblemDirs,
    open_catalog,
)
from grader.course.policy.assignment import Assignment
from grader.course.policy.assignment_reader import load_assignment
from grader.errors import InputError
from grader.gradescope.bundle import write_bundle
from grader.gradescope.config import AutograderConfig
from grader.languages import load_languages
from grader.locale import msg, translate
from grader.result import points
from grader.text import printable

export = Typer(no_args_is_help=True, help="Write a kit for students, or a Gradescope autograder.")
export.command()(kit)


@export.command()
def gradescope(
    out: Annotated[Path, Option(metavar="FILE", help="The zip to write.")] = Path("autograder.zip"),
    problems: Annotated[
        list[str] | None,
        Option("--problem", metavar="P", help="An id, file or folder. [default: as for a kit]"),
    ] = None,
    assignment_file: Annotated[
        Path | None, Option("--assignment", metavar="FILE", help="Exercises, weights and policy.")
    ] = None,
    minutes: Annotated[
        float, Option(min=0.01, max=40, help="The autograder's timeout, as set on Gradescope.")
    ] = 10,
    feedback: FeedbackOption = None,
    hints: HintsOption = None,
    locale: LocaleOption = Locale.EN,
    problem_dirs: ProblemDirs = None,
    isolation: IsolationOption = None,
) -> None:
    """Write an autograder zip for Gradescope. It holds the hidden cases: keep it from students."""
    catalog = open_catalog(problem_dirs)
    assignment = load_assignment(assignment_file, catalog) if assignment_file else Assignment()
    for warning in assignment.warnings:
        notices.warn(printable(warning))
    if assignment.problems and problems:
        raise InputError(
            msg("{file}: names the exercises already; leave out --problem", file=assignment_file)
        )
    if not assignment.problems:
        wanted = problems or list(catalog.own_paths or catalog.paths)
        chosen = tuple(map(catalog.load, dict.fromkeys(map(catalog.locate, wanted))))
        assignment = replace(assignment, problems=chosen)
    assignment = replace(
        assignment, feedback=feedback or assignment.feedback, hints=hints or assignment.hints
    )
    languages = load_languages(catalog.folders)
    write_bundle(AutograderConfig(assignment, languages, isolation, locale.value, minutes), out)
    total = points(sum(map(assignment.weight, assignment.problems)))
    ids = ", ".join(problem.id for problem in assignment.problems)
    done = msg(
        "Wrote {out} for {ids}. On Gradescope, set the autograder points to {total}.",
        out=out,
        ids=ids,
        total=total,
    )
    for line in (*assignment.warnings, done):
        print(printable(translate(line, locale)))
