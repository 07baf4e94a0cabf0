"""`grader verify`"""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

from rich.console import Console
from rich.text import Text
from typer import Argument, Option
from typer import Exit as Leave

from grader.authoring import Report, Status, verify_problem
from grader.cli import Exit
from grader.cli.options import (
    IsolationOption,
    JsonOption,
    ProblemDirs,
    judge_settings,
    open_catalog,
)
from grader.errors import InputError
from grader.problem import Catalog, Problem
from grader.problem.catalog import find, spec_in
from grader.result import to_json
from grader.result.submission import SCHEMA
from grader.text import printable

_COLORS = {Status.OK: "green", Status.SKIPPED: "dim", Status.WARNING: "yellow", Status.FAULT: "red"}
_ENDINGS = {True: "sound", False: "not sound", None: "not checked"}


def verify(
    problems: Annotated[
        list[str] | None,
        Argument(
            metavar="[PROBLEM]...",
            help="Ids, files or folders. [default: those of --problem-dir, or else of this "
            "folder or its problems/, or else the built-in ones]",
        ),
    ] = None,
    mutate: Annotated[
        bool, Option("--mutate", help="Also check that the cases catch changes to the references.")
    ] = False,
    as_json: JsonOption = False,
    problem_dirs: ProblemDirs = None,
    isolation: IsolationOption = None,
) -> None:
    """Prove that problems are sound."""
    catalog = open_catalog(problem_dirs)
    chosen = _chosen(catalog, problems or ())
    settings = judge_settings(catalog, isolation, own_code=True)
    console = Console(stderr=as_json, highlight=False, soft_wrap=True)
    reports = []
    for problem in chosen:
        console.print(Text(printable(problem.id), "bold"))
        reports.append(verify_problem(problem, settings, mutate=mutate))
        _show(console, reports[-1])
    if as_json:
        print(to_json({"schema": SCHEMA, "problems": reports}, indent=2))
    if any(report.sound is False for report in reports):
        raise Leave(Exit.REJECTED)
    raise Leave(Exit.OK if all(report.sound for report in reports) else Exit.JUDGE_FAILED)


def _chosen(catalog: Catalog, names: Sequence[str]) -> list[Problem]:
    if names:
        paths = [path for name in names for path in _named(catalog, name)]
    elif catalog.folders:
        paths = list(catalog.own_paths.values())
        if not paths:
            raise InputError(f"{catalog.folders[0]}: holds no problem; `grader init` starts one")
    else:
        paths = list((find(Path()) or find(Path("problems")) or catalog.paths).values())
    return [catalog.load(path) for path in dict.fromkeys(paths)]


def _named(catalog: Catalog, name: str) -> list[Path]:
    """A folder of problems stands for all of them."""
    folder = Path(name)
    is_many = name not in catalog.paths and folder.is_dir() and not spec_in(folder)
    return list(find(folder).values() if is_many else ()) or [catalog.locate(name)]


def _show(console: Console, report: Report) -> None:
    for finding in report.findings:
        first, *rest = finding.message.splitlines()
        status = Text(f"{finding.status:8}", _COLORS[finding.status])
        console.print(Text.assemble("  ", status, f"{finding.check:12}{first}"))
        if finding.case:
            rest += ["Paste this among a group's cases:", printable(finding.case)]
        for line in rest:
            console.print(Text(f"      {line}"))
    console.print(Text(f"  {printable(report.problem)} is {_ENDINGS[report.sound]}\n", "bold"))
