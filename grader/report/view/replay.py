"""The command that runs a file on its counterexample again."""

import os
import shlex
from collections.abc import Sequence
from pathlib import PurePosixPath

from grader.result import Result

CASE_FILE = "case.txt"


def replay_command(file: str, options: Sequence[str] = ()) -> str:
    path = os.path.join(os.curdir, file) if file.startswith("-") else file
    words = ["grader", "run", path, *options, "--input", CASE_FILE]
    if os.name == "nt":
        from subprocess import list2cmdline

        return list2cmdline(words)
    return shlex.join(words)


def replay_at_home(result: Result) -> str:
    """For a student who has the file, but not the folders that the class came in."""
    name = PurePosixPath(result.file).name
    # The zip of a project is ours; the student has its folder.
    return replay_command("." if name.endswith(".zip") else name, ("--problem", result.problem))


def save_command(stdin: str) -> str | None:
    """A POSIX shell's way to write the input to the case file."""
    lines = stdin.removesuffix("\n").split("\n")
    # A missing last line break may be the very thing that the program fails on.
    layout = r"%s\n" if stdin.endswith("\n") else r"\n".join(["%s"] * len(lines))
    command = shlex.join(["printf", layout, *lines]) + f" > {CASE_FILE}"
    return command if os.name == "posix" and command.isprintable() else None
