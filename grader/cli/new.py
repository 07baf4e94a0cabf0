"""`grader new`."""

import os
import shlex
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from grader.cli.options import Locale, LocaleOption, ProblemDirs, open_catalog
from grader.errors import InputError
from grader.files import write_new
from grader.languages import load_languages, starter
from grader.languages.suite import starter_files
from grader.locale import msg, translate
from grader.result import Style
from grader.source import Source
from grader.text import printable


def new(
    name: Annotated[str, Argument(metavar="ID", help="An id, a problem.yaml or its folder.")],
    lang: Annotated[
        str, Option("--lang", "-l", help="python, c, cpp, java, javascript, rust, go or your own.")
    ] = "python",
    function: Annotated[
        bool, Option("--function", help="A function as on LeetCode, not a program.")
    ] = False,
    problem_dirs: ProblemDirs = None,
    locale: LocaleOption = Locale.EN,
) -> None:
    """Write a starter file, and the files that the problem gives, into this folder.

    It never overwrites a file.
    """
    catalog = open_catalog(problem_dirs)
    problem = catalog.load(name)
    lang = problem.suite.language if problem.suite and lang == "python" else lang
    language = load_languages(catalog.folders).named(lang)
    source = starter(problem, language, Style.FUNCTION if function else None, locale)
    others: list[Source] = []
    if problem.suite:
        source, *others = starter_files(problem, locale)
    path = Path(source.name)
    if path.exists():
        raise InputError(
            msg("{path}: already exists and was left as it is; rename it, and try again", path=path)
        )
    try:
        given = [file for file in (*others, *problem.given) if not os.path.lexists(file.name)]
        for file in (source, *(file for file in given if file.name != source.name)):
            write_new(Path(file.name), file.data)
    except OSError as error:
        raise InputError(
            msg("{path}: cannot be written here: {cause}", path=path, cause=error.strerror)
        ) from None
    command = ["grader", "run", "." if others else source.name]
    if problem.id not in catalog.paths:
        command += ["--problem", name]
    for folder in catalog.folders:
        command += ["--problem-dir", str(folder)]
    names = ", ".join(dict.fromkeys(file.name for file in (source, *given)))
    done = msg("Wrote {path}. Judge it with: {command}", path=names, command=shlex.join(command))
    print(printable(translate(done, locale)))
