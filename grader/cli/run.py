"""`grader run`."""

import os
import re
import sys
from dataclasses import replace
from pathlib import Path
from typing import Annotated, NamedTuple

import typer
from typer import Argument, Option

from grader.cli import exit_code
from grader.cli.options import (
    FeedbackOption,
    HintsOption,
    IsolationOption,
    JsonOption,
    Locale,
    LocaleOption,
    ProblemDirs,
    judge_settings,
    open_catalog,
)
from grader.errors import InputError
from grader.files import read_bytes, refuse_foreign_page, write_atomic
from grader.grading import Job, grade_job
from grader.languages import Languages, guess_problem
from grader.locale import joined, msg, translate
from grader.problem import Catalog, Problem, localized
from grader.problem.reader import case_data
from grader.project import read_submission
from grader.result import FeedbackLevel, HintLevel, Result, Style, for_student, to_json
from grader.result.trace import Tracing
from grader.source import Source
from grader.text import decode

_MAX_INPUT_MIB = 16

ProblemOption = Annotated[
    str | None,
    Option(
        "--problem",
        "-p",
        metavar="P",
        help="An id, a problem.yaml or its folder. [default: by the file's name or function]",
    ),
]


def run(
    file: Annotated[Path, Argument(metavar="FILE", help="A source file, a folder or an archive.")],
    problem_name: ProblemOption = None,
    samples: Annotated[bool, Option("--samples", help="Run the samples alone.")] = False,
    input_file: Annotated[
        str | None,
        Option(
            "--input",
            metavar="FILE",
            help="Run only this input: a file, or a call like 'f(1)'.",
        ),
    ] = None,
    style: Annotated[Style | None, Option(help="[default: as the source shows]")] = None,
    watch: Annotated[bool, Option("--watch", help="Judge again on each save.")] = False,
    as_json: JsonOption = False,
    html: Annotated[Path | None, Option(metavar="PATH", help="Also write a page.")] = None,
    feedback: FeedbackOption = None,
    hints: HintsOption = None,
    locale: LocaleOption = Locale.EN,
    problem_dirs: ProblemDirs = None,
    isolation: IsolationOption = None,
) -> None:
    """Judge a file, a folder or an archive."""
    if samples and input_file:
        raise InputError(msg("give --samples or --input, not both"))
    if html:
        refuse_foreign_page(html)
    if html and watch and html.resolve().is_relative_to(file.resolve()):
        raise InputError(msg("{path}: write the page outside the watched folder", path=html))
    level, hints = feedback or FeedbackLevel.FULL, hints or HintLevel.LINE
    options = ["--problem", problem_name] if problem_name else []
    for folder in open_catalog(problem_dirs).folders:
        options += ["--problem-dir", str(folder)]
    options += ["--style", style] if style else []
    output = _Output(str(file), input_file, level, hints, locale, as_json, html, options)

    def read_job() -> Job:
        source, catalog = read_submission(file), open_catalog(problem_dirs)
        settings = judge_settings(catalog, isolation, own_code=True)
        settings = replace(
            settings,
            style=style,
            explain=level is FeedbackLevel.FULL,
            find_fault=settings.find_fault and hints is not HintLevel.NONE,
            tracing=Tracing.ALL if html else Tracing.FAILING,
            samples_only=samples,
            own_input=read_input(input_file) if input_file else None,
        )
        problem = choose_problem(problem_name, file, source, catalog, settings.languages)
        return Job(problem, source, settings)

    if watch:
        from grader.cli.watch import watch_job

        watch_job(read_job, output.judge)
    raise typer.Exit(exit_code(output.judge(read_job()).verdict))


class _Output(NamedTuple):
    """How the result is to be shown."""

    file: str
    input_file: str | None
    level: FeedbackLevel
    hints: HintLevel
    locale: Locale
    as_json: bool
    html: Path | None
    replay_options: list[str]

    def judge(self, job: Job) -> Result:
        from grader.report.text.terminal import show_result, show_verdict

        file, locale, options = self.file, self.locale, self.replay_options
        printed: list[str] = []

        def show_early(verdict: Result) -> None:
            if sys.stdout.isatty() and not (self.as_json or printed):
                printed.extend(show_verdict(verdict, file=file, locale=locale))

        try:
            result = for_student(grade_job(job, show_early), self.level, self.hints)
        except InputError as error:
            if not self.input_file and str(error).startswith(f"{job.source.name}: "):
                raise
            raise InputError(joined(": ", [self.input_file or file, error])) from None
        if self.as_json:
            print(to_json(result, indent=2))
        else:
            show_result(result, file=file, replay_options=options, locale=locale, printed=printed)
        if self.html:
            self._write_page(self.html, job, result)
        return result

    def _write_page(self, path: Path, job: Job, result: Result) -> None:
        from grader.report import result_page

        page = result_page(
            result,
            job.source,
            title=localized(job.problem.title, self.locale),
            level=self.level,
            hints=self.hints,
            locale=self.locale,
            file=self.file,
            replay_options=self.replay_options,
        )
        write_atomic(path, page)
        typer.echo(translate(msg("Report: {path}", path=path), self.locale), err=True)


def read_input(path: str) -> bytes:
    is_call = re.fullmatch(r"\s*[\w().]+\(.*\)\s*", path, re.DOTALL) and not os.path.lexists(path)
    text = decode(os.fsencode(path) if is_call else read_bytes(Path(path), _MAX_INPUT_MIB))
    if text is None:
        raise InputError(msg("{path}: is a binary file, not text", path=path))
    return case_data(text.encode())


def choose_problem(
    name: str | None, file: Path, source: Source, catalog: Catalog, languages: Languages
) -> Problem:
    if source.name == file.name and not source.is_project:
        languages.of(str(file))  # so that an error names the path as it was typed
    if name is not None:
        return catalog.load(name)
    if file.stem in catalog.paths:  # spares loading all the others
        return catalog.load(file.stem)
    found = guess_problem(
        source, languages, catalog.all(), path=file.absolute(), newer=catalog.newer
    )
    if len(found) == 1:
        return found[0]
    ids = ", ".join(problem.id for problem in found or catalog.all())
    raise InputError(
        msg(
            "{file}: cannot tell which exercise this is; give --problem, one of {ids}",
            file=file,
            ids=ids,
        )
    )
