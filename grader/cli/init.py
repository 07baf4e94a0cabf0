"""`grader init`"""

import shlex
from pathlib import Path
from typing import Annotated

from typer import Argument

from grader.authoring import start_problem
from grader.text import printable


def init(
    folder: Annotated[
        Path, Argument(metavar="ID", help="The problem's id, or a path that ends with it.")
    ],
) -> None:
    """Start a problem: write a small one that works, to edit."""
    for path in start_problem(folder):
        print(printable(str(path)))
    # A bare id could be that of a built-in problem, which would win over the folder.
    place = str(folder) if len(folder.parts) > 1 else f"./{folder}"
    print(f"\nEdit these, then run: grader verify {printable(shlex.quote(place))} --mutate")
