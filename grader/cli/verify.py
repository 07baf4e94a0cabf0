"""`grader verify`"""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

from rich.console import Console
from rich.text import Text
from typer import Argument, Option
from typer import Exit as Leave

from grader import notices
from grader.authoring import Finding, Report, Status, verify_problem
from grader.cli import Exit
from grader.cli.options import (
    IsolationOption,
    JsonOption,
    Locale,
    LocaleOption,
    ProblemDirs,
    judge_settings,
    open_catalog,
)
from grader.errors import InputError
from grader.locale import joined, msg, translate
from grader.problem import Catalog
from grader.problem.discovery import Listing, default_id, find_problems, spec_in
from grader.result import to_json
from grader.result.submission import SCHEMA
from grader.text import printable

_STATUSES = {
    Status.OK: msg("ok"),
    Status.SKIPPED: msg("skipped"),
    Status.WARNING: msg("warning"),
    Status.FAULT: msg("fault"),
}
_COLORS = {Status.OK: "green", Status.SKIPPED: "dim", Status.WARNING: "yellow", Status.FAULT: "red"}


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
    locale: LocaleOption = Locale.EN,
    problem_dirs: ProblemDirs = None,
    isolation: IsolationOption = None,
) -> None:
    """Prove that problems are sound."""
    catalog = open_catalog(problem_dirs)
    chosen = _chosen(catalog, problems or ())
    settings = judge_settings(catalog, isolation, own_code=True)
    console = Console(stderr=as_json, highlight=False, soft_wrap=True)
    reports, all_loaded = [], True
    for path, (id, clash) in chosen.items():
        try:
            if clash:
                raise InputError(clash)
            problem = catalog.load(path)
            console.print(Text(printable(problem.id), "bold"))
            reports.append(verify_problem(problem, settings, mutate=mutate))
        except InputError as error:  # one broken problem must not keep the others unchecked
            all_loaded, why = False, printable(str(error))
            reports.append(Report(id, False, (Finding("load", Status.FAULT, why),)))
            notices.say(joined(": ", ["grader", why]))
            _show_conclusion(console, reports[-1], locale)
        else:
            _show(console, reports[-1], locale)
    if as_json:
        print(to_json({"schema": SCHEMA, "problems": reports}, indent=2))
    if not all_loaded:
        raise Leave(Exit.BAD_CALL)
    if any(report.sound is False for report in reports):
        raise Leave(Exit.REJECTED)
    raise Leave(Exit.OK if all(report.sound for report in reports) else Exit.JUDGE_FAILED)


def _chosen(catalog: Catalog, names: Sequence[str]) -> dict[Path, tuple[str, str | None]]:
    """Each problem's file, with its id and the error if another problem has that id too."""
    if names:
        listings = [_named(catalog, name) for name in names]
    elif catalog.folders:
        listings = list(map(find_problems, catalog.folders))
        if not catalog.own_paths:
            raise InputError(
                msg("{path}: holds no problem; `grader init` starts one", path=catalog.folders[0])
            )
    else:
        nearby = map(find_problems, (Path(), Path("problems")))
        listings = [next((found for found in nearby if found.paths), Listing(catalog.paths))]
    return {
        path: (id, found.clashes.get(id)) for found in listings for id, path in found.paths.items()
    }


def _named(catalog: Catalog, name: str) -> Listing:
    """A folder of problems stands for all of them."""
    folder = Path(name)
    is_many = name not in catalog.paths and folder.is_dir() and not spec_in(folder)
    if is_many and (found := find_problems(folder)).paths:
        return found
    path = catalog.locate(name)
    return Listing({name if name in catalog.paths else default_id(path): path})


def _show(console: Console, report: Report, locale: str) -> None:
    for finding in report.findings:
        first, *rest = translate(finding.message, locale).splitlines()
        status = Text(translate(_STATUSES[finding.status], locale), _COLORS[finding.status])
        status.align("left", 8)
        console.print(Text.assemble("  ", status, f"{finding.check:12}{first}"))
        if finding.case:
            instruction = translate(msg("Paste this among a group's cases:"), locale)
            rest += [instruction, printable(finding.case)]
        for line in rest:
            console.print(Text(f"      {line}"))
    _show_conclusion(console, report, locale)


def _show_conclusion(console: Console, report: Report, locale: str) -> None:
    conclusion = {
        True: msg("{id} is sound", id=report.problem),
        False: msg("{id} is not sound", id=report.problem),
        None: msg("{id} is not checked", id=report.problem),
    }[report.sound]
    console.print(Text(f"  {printable(translate(conclusion, locale))}\n", "bold"))
