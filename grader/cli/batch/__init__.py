"""`grader batch`: judge a class, and write its reports and its gradebook."""

import contextlib
import sys
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from grader import cache, report
from grader.cli import Exit, options
from grader.cli.batch.grading import judge_and_grade, prepare_problems
from grader.cli.batch.inputs import choose_assignment, choose_marks, choose_roster, with_marks
from grader.cli.batch.terminal import Terminal
from grader.course.export.folder import lock_folder
from grader.course.export.formats import results_json
from grader.course.export.output import Renderer, check_destination, write_reports
from grader.course.export.summary import batch_lines, plan_lines
from grader.course.intake.collect import take_in
from grader.course.intake.guessing import Guesser
from grader.course.intake.plan import make_plan
from grader.course.intake.spool import Spool
from grader.course.roster.gradebook import Gradebook, read_gradebook
from grader.errors import InputError
from grader.languages import load_languages
from grader.locale import msg, plural
from grader.result import FeedbackLevel, Verdict, to_json
from grader.result.classroom import ClassResult
from grader.sandbox import hide_paths
from grader.workers import Cluster, open_workers


def batch(
    path: Annotated[Path, Argument(metavar="PATH", help="The class: a folder or an archive.")],
    out: Annotated[
        Path | None, Option("--out", "-o", metavar="DIR", help="Where the reports go.")
    ] = None,
    problems: Annotated[
        list[str] | None,
        Option("--problem", "-p", metavar="P", help="An exercise to grade: an id or a path."),
    ] = None,
    assignment_path: Annotated[
        Path | None,
        Option("--assignment", metavar="FILE", help="Weights, deadline, overrides (YAML)."),
    ] = None,
    roster_path: Annotated[
        Path | None, Option("--roster", metavar="FILE", help="The students: CSV, TSV or xlsx.")
    ] = None,
    gradebook_path: Annotated[
        Path | None,
        Option("--gradebook", metavar="FILE", help="The course system's export, to be filled in."),
    ] = None,
    column: Annotated[
        str | None, Option("--column", metavar="NAME", help="The gradebook's column to fill.")
    ] = None,
    dry_run: Annotated[
        bool, Option("--dry-run", help="Show who matched and what is left over; judge nothing.")
    ] = False,
    rejudge: Annotated[
        bool, Option("--rejudge", help="Run every submission again, even if its result is cached.")
    ] = False,
    feedback: options.FeedbackOption = None,
    hints: options.HintsOption = None,
    locale: options.LocaleOption = options.Locale.EN,
    as_json: options.JsonOption = False,
    jobs: options.JobsOption = None,
    isolation: options.IsolationOption = None,
    problem_dirs: options.ProblemDirs = None,
    cluster_address: options.ClusterOption = None,
    cluster_tls: options.ClusterTlsOption = None,
    cluster_insecure: options.ClusterInsecureOption = False,
    marks_path: Annotated[
        Path | None,
        Option("--marks", metavar="FILE", help="Marks given by hand: CSV, TSV or xlsx."),
    ] = None,
) -> None:
    """Judge a class from a folder or a course system's download."""
    if out is None and not dry_run:
        raise InputError(msg("say where the reports go with --out DIR"))
    if column is not None and gradebook_path is None:
        raise InputError(
            msg("--column names a column of the gradebook; give that with --gradebook")
        )
    terminal = Terminal(locale)
    cluster = Cluster.from_options(cluster_address, cluster_tls, cluster_insecure)
    catalog = options.open_catalog(problem_dirs)
    assignment = choose_assignment(assignment_path, problems or (), feedback, catalog)
    assignment = replace(assignment, hints=hints or assignment.hints)
    gradebook = read_gradebook(gradebook_path, column) if gradebook_path else None
    roster = choose_roster(roster_path, gradebook)
    marks = choose_marks(marks_path, out)
    if out is not None:
        check_destination(out, path, gradebook)
    given = (out, assignment_path, roster_path, gradebook_path, cache.root(), *catalog.folders)
    own = [each for each in (*given, marks_path) if each is not None]
    own += [catalog.locate(each).parent for each in problems or () if Path(each).is_dir()]
    guesser = Guesser(assignment, catalog, load_languages(catalog.folders))
    with contextlib.closing(Spool()) as spool:
        with terminal.progress(msg("Reading"), None):
            intake = take_in(path, guesser, roster, spool, skip=own)
        if marks:
            intake = with_marks(intake, marks, out)
        if dry_run or out is None:
            plan = make_plan(intake, roster)
            terminal.print([to_json(plan)] if as_json else plan_lines(plan))
            return
        hide_paths([path, *own])
        explain = assignment.feedback is not FeedbackLevel.NONE
        settings = replace(options.judge_settings(catalog, isolation), explain=explain)
        intake = prepare_problems(intake, settings)
        with lock_folder(out):
            with open_workers(jobs, cluster) as workers:
                graded = judge_and_grade(intake, spool, settings, workers, terminal, fresh=rejudge)
            graded = write_reports(
                out,
                graded,
                spool,
                Renderer(report, locale),
                gradebook,
                return_names=intake.return_names(),
                zero_missing=intake.assignment.zero_missing,
                track=partial(terminal.track, msg("Writing")),
            )
    if as_json:
        sys.stdout.writelines(results_json(graded))
    else:
        terminal.print([*batch_lines(graded), "", *_places(out, gradebook)])
    _exit_if_the_judge_failed(graded, terminal)


def _places(out: Path, gradebook: Gradebook | None) -> list[str]:
    upload = [msg("Upload: {path}", path=out / gradebook.upload_name)] if gradebook else []
    return [*upload, msg("Report: {path}", path=out / "index.html")]


def _exit_if_the_judge_failed(graded: ClassResult, terminal: Terminal) -> None:
    results = (result for student in graded.students for result in student.results)
    if failed := sum(result.verdict is Verdict.JE for result in results):
        line = plural(
            "grader: the judge failed on {n:,} file",
            "grader: the judge failed on {n:,} files",
            failed,
        )
        terminal.print([line], stderr=True)
        sys.exit(Exit.JUDGE_FAILED)
