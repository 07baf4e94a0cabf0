"""`grader export kit`"""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from grader.authoring import export_kit
from grader.cli.options import IsolationOption, ProblemDirs, judge_settings, open_catalog
from grader.errors import InputError
from grader.files import read_bytes
from grader.languages.model import FILE_NAME
from grader.text import counted, printable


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
    problem_dirs: ProblemDirs = None,
    isolation: IsolationOption = None,
) -> None:
    """Write problems for students: statements and samples, without references or hidden cases."""
    catalog = open_catalog(problem_dirs)
    usual = catalog.own_paths if catalog.folders else catalog.paths
    wanted = [*(names or ()), *(problems or ())] or list(usual)
    if not wanted:
        raise InputError(f"{catalog.folders[0]}: holds no problem; `grader init` starts one")
    chosen = [catalog.load(path) for path in dict.fromkeys(map(catalog.locate, wanted))]
    languages = [path for folder in catalog.folders if (path := folder / FILE_NAME).exists()]
    extras = {FILE_NAME: read_bytes(languages[-1], 1)} if languages else {}
    export_kit(chosen, out, judge_settings(catalog, isolation, own_code=True), extras)
    place = printable(str(out))
    print(f"Wrote {counted(len(chosen), 'problem')} to {place}. Students use it with:")
    print(f"  grader run FILE --problem-dir {place}")
