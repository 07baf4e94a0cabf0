"""`grader export kit`"""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from grader.authoring import export_kit
from grader.cli.options import (
    IsolationOption,
    Locale,
    LocaleOption,
    ProblemDirs,
    judge_settings,
    open_catalog,
)
from grader.course.policy.assignment_reader import load_assignment
from grader.errors import InputError
from grader.files import read_bytes
from grader.languages.model import FILE_NAME
from grader.locale import msg, plural, translate
from grader.text import printable


def kit(
    names: Annotated[
        list[str] | None, Argument(metavar="[PROBLEM]...", help="As --problem.")
    ] = None,
    out: Annotated[Path, Option("--out", metavar="DIR", help="The folder to write.")] = Path("kit"),
    problems: Annotated[
        list[str] | None,
        Option(
            "--problem",
            metavar="P",
            help="An id, file or folder. [default: those of --problem-dir, or else the built-in]",
        ),
    ] = None,
    assignment_file: Annotated[
        Path | None,
        Option("--assignment", metavar="FILE", help="Its exercises, with the rules that it adds."),
    ] = None,
    locale: LocaleOption = Locale.EN,
    problem_dirs: ProblemDirs = None,
    isolation: IsolationOption = None,
) -> None:
    """Write problems for students: statements and samples, without references or hidden cases."""
    catalog = open_catalog(problem_dirs)
    usual = catalog.own_paths if catalog.folders else catalog.paths
    wanted = [*(names or ()), *(problems or ())] or list(usual)
    assigned = load_assignment(assignment_file, catalog).problems if assignment_file else ()
    if assigned and (names or problems):
        raise InputError(
            msg("{file}: names the exercises already; leave out --problem", file=assignment_file)
        )
    if not (wanted or assigned):
        raise InputError(
            msg("{path}: holds no problem; `grader init` starts one", path=catalog.folders[0])
        )
    chosen = assigned or [catalog.load(path) for path in dict.fromkeys(map(catalog.locate, wanted))]
    languages = [path for folder in catalog.folders if (path := folder / FILE_NAME).exists()]
    extras = {FILE_NAME: read_bytes(languages[-1], 1)} if languages else {}
    export_kit(chosen, out, judge_settings(catalog, isolation, own_code=True), extras)
    place = printable(str(out))
    done = plural(
        "Wrote {n} problem to {path}. Students use it with:",
        "Wrote {n} problems to {path}. Students use it with:",
        len(chosen),
        path=place,
    )
    print(translate(done, locale))
    print(f"  grader run FILE --problem-dir {place}")
