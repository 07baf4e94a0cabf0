"""What a Python submission has around it: its other files, the instructor's, and packages."""

import functools
import importlib.util
import marshal
from pathlib import Path, PurePosixPath

from grader.errors import JudgeError
from grader.languages.builder import Builder, Launch
from grader.languages.dialect import Code, bundled_file
from grader.locale import msg
from grader.notebook import EXTENSION, is_notebook


def scripts(*names: str) -> dict[str, bytes]:
    """Files of the folder `jailed`, under the names that they have in a jail."""
    return {f"grader_{name}.py": bundled_file(f"python/jailed/{name}.py") for name in names}


def main_name(code: Code) -> str:
    """Of the main file in the jail. The scripts there know a notebook by its extension."""
    submission = code.submission
    lone_notebook = is_notebook(submission.main.name) and not submission.is_project
    return f"submission{EXTENSION}" if lone_notebook else code.main_name


def surround(builder: Builder, code: Code, packages: Path | None) -> tuple[str, ...]:
    """Add `grader_setup` and what it reads to the box, and give the arguments of its `set_up`.

    There are none for a lone file that needs nothing, which starts sooner without it.
    Raises JudgeError when the instructor's files do not work.
    """
    submission, name = code.submission, main_name(code)
    prelude, provided = submission.prelude, submission.provided
    if not (submission.helpers or provided or prelude or packages or name != "submission.py"):
        return ()
    given = {file.name: file.data for file in provided}
    given |= {prelude.name: code.dialect.text(prelude).encode()} if prelude else {}
    files = _module("setup") | (_module("cells") if is_notebook(name) else {}) | given
    args = (name, str(packages or ""), prelude.name if prelude else "")
    builder.jail.add_files(files)
    if modules := [each for each in given if each.endswith(".py")]:
        _check_given(builder, Launch("grader_given.py", args=(*args, *modules)))
    return args


def _check_given(builder: Builder, launch: Launch) -> None:
    """Before the student's files are in the box, so that a failure cannot be their doing."""
    builder.jail.add_files(scripts("given"))
    run = builder.attempt(builder.command(builder.language.run, launch, builder.limits), {})
    last = run.stderr.decode(errors="replace").strip().rpartition("\n")[2]
    # A prelude may import a file that the student is to write.
    if (run.stop or run.exit_code) and not last.startswith(("ModuleNotFound", "FileNotFound")):
        why = last[:300] or str(run.stop)
        raise JudgeError(msg("the problem's own Python files do not work: {why}", why=why))


def importable(code: Code, packages: Path | None) -> set[str]:
    """The first names of what can be imported beside the standard library."""
    submission = code.submission
    files = (*submission.helpers, *submission.provided, *filter(None, [submission.prelude]))
    paths = [PurePosixPath(file.name) for file in files]
    names = {part for path in paths for part in path.parts}
    names |= {path.name for path in packages.iterdir()} if packages else set()
    return {name.partition(".")[0] for name in names}


@functools.cache
def _module(name: str) -> dict[str, bytes]:
    """As bytecode, so that no case has to compile it."""
    ((file, text),) = scripts(name).items()
    return {f"{file}c": bytecode(compile(text, file, "exec", dont_inherit=True))}


def bytecode(code: object) -> bytes:
    """A .pyc file that is used without a look at the date of any source."""
    return importlib.util.MAGIC_NUMBER + b"\1".ljust(12, b"\0") + marshal.dumps(code)  # type: ignore[arg-type]
