"""`grader batch`: judge a class, and write its reports and its gradebook."""

import contextlib
import sys
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Annotated, TypeVar

from typer import Argument, Option

from grader import cache, report
from grader.cli import Exit, options
from grader.course.assignment import Assignment, load_assignment
from grader.course.exports import results_json
from grader.course.folder import OutputFolder
from grader.course.gradebook import Gradebook, read_gradebook
from grader.course.insights import add_insights
from grader.course.intake import Intake, take_in
from grader.course.judging import handins_to_judge, judge_class
from grader.course.output import CLASS_FILES, GRADED, PAGES, Renderer, write_reports
from grader.course.plan import make_plan
from grader.course.roster import Roster, read_roster
from grader.course.selection import Guesser
from grader.course.spool import Spool
from grader.course.summary import batch_lines, plan_lines
from grader.errors import InputError, JudgeError
from grader.judge import Settings
from grader.judge.preparing import prepare
from grader.languages import load_languages
from grader.problem import Catalog, Problem
from grader.result import FeedbackLevel, Verdict, to_json
from grader.result.classroom import ClassResult
from grader.sandbox import hide_paths
from grader.text import counted, printable
from grader.workers import Cluster, Workers, open_workers

T = TypeVar("T")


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
    feedback: options.FeedbackOption = None,
    locale: options.LocaleOption = options.Locale.EN,
    as_json: options.JsonOption = False,
    jobs: options.JobsOption = None,
    isolation: options.IsolationOption = None,
    problem_dirs: options.ProblemDirs = None,
    cluster_address: options.ClusterOption = None,
    cluster_tls: options.ClusterTlsOption = None,
    cluster_insecure: options.ClusterInsecureOption = False,
) -> None:
    """Judge a class from a folder or a course system's download."""
    if out is None and not dry_run:
        raise InputError("say where the reports go with --out DIR")
    if column is not None and gradebook_path is None:
        raise InputError("--column names a column of the gradebook; give that with --gradebook")
    cluster = Cluster.from_options(cluster_address, cluster_tls, cluster_insecure)
    catalog = options.open_catalog(problem_dirs)
    assignment = _assignment(assignment_path, problems or (), feedback, catalog)
    gradebook = read_gradebook(gradebook_path, column) if gradebook_path else None
    roster = _roster(roster_path, gradebook)
    if out is not None:
        _check_out(out, path, gradebook)
    given = (out, assignment_path, roster_path, gradebook_path, cache.root(), *catalog.folders)
    own = [each for each in given if each is not None]
    own += [catalog.locate(each).parent for each in problems or () if Path(each).is_dir()]
    guesser = Guesser(assignment, catalog, load_languages(catalog.folders))
    with contextlib.closing(Spool()) as spool:
        with _progress("Reading", None):
            intake = take_in(path, guesser, roster, spool, skip=own)
        if dry_run or out is None:
            plan = make_plan(intake, roster)
            _print([to_json(plan)] if as_json else plan_lines(plan))
            return
        hide_paths([path, *own])
        explain = assignment.feedback is not FeedbackLevel.NONE
        settings = replace(options.judge_settings(catalog, isolation), explain=explain)
        prepared = tuple(_prepared(each, settings) for each in intake.assignment.problems)
        intake = replace(intake, assignment=replace(intake.assignment, problems=prepared))
        with open_workers(jobs, cluster) as workers:
            graded = _judge(intake, spool, settings, workers)
        graded = write_reports(
            out,
            graded,
            spool,
            _renderer(locale),
            gradebook,
            return_names=intake.return_names(),
            zero_missing=intake.assignment.zero_missing,
            track=partial(_tracked, "Writing"),
        )
    _conclude(graded, out, gradebook, as_json)


def _assignment(
    path: Path | None, problems: Sequence[str], feedback: FeedbackLevel | None, catalog: Catalog
) -> Assignment:
    """Options win over the file."""
    chosen = tuple({problem.id: problem for problem in map(catalog.load, problems)}.values())
    assignment = load_assignment(path, catalog, chosen) if path else Assignment()
    return replace(
        assignment,
        problems=chosen or assignment.problems,
        feedback=feedback or assignment.feedback,
    )


def _roster(path: Path | None, gradebook: Gradebook | None) -> Roster | None:
    roster = read_roster(path) if path else None
    if gradebook is None:
        return roster
    return gradebook.roster.joined(roster) if roster else gradebook.roster


def _check_out(out: Path, path: Path, gradebook: Gradebook | None) -> None:
    """Before the class is judged, which may take an hour."""
    real, work = out.resolve(), path.resolve()
    if work == real or any(work.is_relative_to(real / name) for name in (PAGES, GRADED)):
        raise InputError(f"{out}: reports would be mixed with the class's work; change --out")
    folder = OutputFolder(out)
    folder.refuse_foreign([*CLASS_FILES, *([gradebook.upload_name] if gradebook else [])])
    if real.is_relative_to(work) and not folder.is_ours and any(real.glob("*")):
        raise InputError(f"{out}: may be a student's folder; choose a new or empty --out")


def _prepared(problem: Problem, settings: Settings) -> Problem:
    """Once, on an idle machine, and so that a fault in the problem is one error for the class."""
    try:
        return prepare(problem, settings)
    except JudgeError:  # a cluster may have the tools; if not, each result reports the cause
        return problem


def _judge(intake: Intake, spool: Spool, settings: Settings, workers: Workers) -> ClassResult:
    total = sum(1 for _ in handins_to_judge(intake))
    with _progress("Judging", total) as advance:
        students = judge_class(intake, spool, settings, workers, advance)
    reused = total - workers.judged
    print(f"Judged {counted(workers.judged, 'file')}, reused {reused:,}.", file=sys.stderr)
    problems = _tracked("Comparing", intake.assignment.problems)
    return add_insights(intake.grade(students), problems, spool, settings.languages)


def _tracked(phase: str, items: Collection[T]) -> Iterator[T]:
    with _progress(phase, len(items)) as advance:
        for item in items:
            yield item
            advance(1)


@contextlib.contextmanager
def _progress(phase: str, total: int | None) -> Iterator[Callable[[int], None]]:
    if not sys.stderr.isatty():
        yield lambda _: None
        return
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    columns = [*Progress.get_default_columns(), *([MofNCompleteColumn()] if total else [])]
    with Progress(*columns, console=Console(stderr=True), transient=True) as progress:
        task = progress.add_task(phase, total=total)
        yield lambda done: progress.advance(task, done)


def _renderer(locale: str) -> Renderer:
    """Through lambdas, so that Jinja2 is imported only when a page has to be drawn."""
    files = (each for each in Path(report.__file__).parent.rglob("*.*") if each.suffix != ".pyc")
    return Renderer(
        lambda *args: report.class_page(*args),
        lambda *args: report.student_page(*args),
        lambda *args: report.student_text(*args),
        str(locale),
        cache.digest(sorted((each.name, each.stat().st_mtime_ns) for each in files)),
    )


def _conclude(graded: ClassResult, out: Path, gradebook: Gradebook | None, as_json: bool) -> None:
    if as_json:
        sys.stdout.writelines(results_json(graded))
    else:
        upload = [f"Upload: {out / gradebook.upload_name}"] if gradebook else []
        _print([*batch_lines(graded), "", *upload, f"Report: {out / 'index.html'}"])
    results = (result for student in graded.students for result in student.results)
    if failed := sum(result.verdict is Verdict.JE for result in results):
        print(f"grader: the judge failed on {counted(failed, 'file')}", file=sys.stderr)
        sys.exit(Exit.JUDGE_FAILED)


def _print(lines: Iterable[str]) -> None:
    for line in lines:
        print(printable(line).replace("\n", " "))
