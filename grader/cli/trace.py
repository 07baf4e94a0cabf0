"""`grader trace`."""

import json
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from grader.cli.options import (
    HintsOption,
    IsolationOption,
    JsonOption,
    Locale,
    LocaleOption,
    ProblemDirs,
    judge_settings,
    open_catalog,
)
from grader.cli.run import ProblemOption, choose_problem, read_input
from grader.errors import InputError, JudgeError
from grader.files import refuse_foreign_page, write_atomic
from grader.grading import Job, grade_job
from grader.locale import joined, msg, translate
from grader.problem import Problem, localized
from grader.project import read_submission
from grader.report.text.terminal import show_trace
from grader.report.view.trace import TraceView
from grader.result import FeedbackLevel, HintLevel, Result, Style, Verdict, for_student
from grader.result.trace import Tracing
from grader.tracing.tracer import has_tracer


def trace(
    file: Annotated[Path, Argument(metavar="FILE", help="A source file, a folder or an archive.")],
    problem_name: ProblemOption = None,
    input_file: Annotated[
        str | None,
        Option(
            "--input",
            metavar="FILE",
            help="A file, or a call like 'f(1)'. [default: the counterexample, or a sample]",
        ),
    ] = None,
    style: Annotated[Style | None, Option(help="[default: as the source shows]")] = None,
    as_json: JsonOption = False,
    html: Annotated[
        Path | None, Option(metavar="PATH", help="Also write a page that steps through the run.")
    ] = None,
    hints: HintsOption = None,
    locale: LocaleOption = Locale.EN,
    problem_dirs: ProblemDirs = None,
    isolation: IsolationOption = None,
) -> None:
    """Show the tree of calls on one small input."""
    if html:
        refuse_foreign_page(html)
    source, catalog = read_submission(file), open_catalog(problem_dirs)
    settings = judge_settings(catalog, isolation, own_code=True)
    settings = replace(
        settings,
        style=style,
        find_fault=settings.find_fault and hints is not HintLevel.NONE,
        tracing=Tracing.LONG,
        own_input=read_input(input_file) if input_file else None,
    )
    problem = choose_problem(problem_name, file, source, catalog, settings.languages)
    if not has_tracer(language := settings.languages.of_source(source)):
        raise InputError(
            msg("{file}: {language} cannot be traced", file=file, language=language.name)
        )
    try:
        result = grade_job(Job(problem, source, settings))
    except InputError as error:
        raise InputError(joined(": ", [input_file, error]) if input_file else str(error)) from None
    result = for_student(result, FeedbackLevel.FULL, hints or HintLevel.LINE)
    if result.trace is None:
        raise _why_not(result, problem, file)
    if as_json:
        print(json.dumps(TraceView(result).as_json(), indent=2))
    else:
        show_trace(result, file=str(file), locale=locale)
    if html:
        from grader.report.html.templating import render_page

        title = localized(problem.title, locale)
        write_atomic(html, render_page("trace_page.html", locale, title=title, result=result))
        typer.echo(translate(msg("Report: {path}", path=html), locale), err=True)


def _why_not(result: Result, problem: Problem, file: Path) -> Exception:
    if result.verdict is Verdict.JE:
        return JudgeError(result.message)
    if result.verdict is Verdict.CE:
        said = msg("{file}: does not compile, so there is no run to trace", file=file)
        return InputError(joined("\n", [said, result.message]))
    if problem.interactor or problem.suite:
        why = msg(
            "{problem}: a run with unit tests or an interactor cannot be traced", problem=problem.id
        )
        return InputError(why)
    if not problem.samples:
        return InputError(msg("{problem}: has no samples; give --input", problem=problem.id))
    return JudgeError(msg("{file}: could not be traced", file=file))
