"""`grader init`"""

import shlex
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from grader.authoring import draft_problem, start_problem
from grader.cli.options import IsolationOption, Locale, LocaleOption, judge_settings, open_catalog
from grader.errors import InputError
from grader.locale import msg, translate
from grader.text import printable


def init(
    folder: Annotated[
        Path, Argument(metavar="ID", help="The problem's id, or a path that ends with it.")
    ],
    solution: Annotated[
        Path | None,
        Option("--from", metavar="FILE", help="A Python solution, with type hints or doctests."),
    ] = None,
    functions: Annotated[
        list[str] | None,
        Option(
            "--function",
            metavar="NAME",
            help="A function or class of that file to set. [default: all but its helpers]",
        ),
    ] = None,
    locale: LocaleOption = Locale.EN,
    isolation: IsolationOption = None,
) -> None:
    """Start a problem: from your solution, or as a small one to edit."""
    if solution:
        settings = judge_settings(open_catalog(None), isolation, own_code=True)
        written = draft_problem(folder, solution, functions or (), settings)
    elif functions:
        raise InputError(msg("--function needs --from"))
    else:
        written = start_problem(folder)
    # A bare id could be that of a built-in problem, which would win over the folder.
    place = shlex.quote(f"./{folder}" if len(folder.parts) == 1 else str(folder))
    if solution:
        next_step = msg(
            "Check the constraints, then run: grader verify {path} --mutate", path=place
        )
    else:
        next_step = msg("Edit these, then run: grader verify {path} --mutate", path=place)
    for line in (*map(str, written), "", translate(next_step, locale)):
        print(printable(line))
