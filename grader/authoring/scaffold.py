"""Starting a problem, from a small one that works or from a solution."""

import json
import os
from collections.abc import Mapping, Sequence
from pathlib import Path

from grader import notices
from grader.authoring.draft.problem import Drafter
from grader.errors import InputError
from grader.files import write_new
from grader.judge import Settings
from grader.locale import msg
from grader.problem.discovery import SPEC_NAME
from grader.problem.spec import check_name, json_schema
from grader.source import read_source
from grader.text import printable

_TEMPLATE = Path(__file__).with_name("template")
_SCHEMA_NAME = "problem.schema.json"


def start_problem(folder: Path) -> list[Path]:
    """Write the files into a new or empty folder, whose name is the problem's id."""
    _check_free(folder)
    paths = sorted(_TEMPLATE.rglob("*.txt"))
    names = (path.relative_to(_TEMPLATE).with_suffix("").as_posix() for path in paths)
    return _write(folder, dict(zip(names, map(Path.read_bytes, paths), strict=True)))


def draft_problem(
    folder: Path, solution: Path, wanted: Sequence[str], settings: Settings
) -> list[Path]:
    """As `start_problem`, but the folder may hold the solution already."""
    source = read_source(solution)
    is_inside = solution.resolve().parent == folder.resolve()
    _check_free(folder, [solution.name, "__pycache__"] if is_inside else [])
    drafter = Drafter(folder.resolve().name, source, wanted, settings)
    reference = solution.name if is_inside else f"reference/{solution.name}"
    spec = f"# yaml-language-server: $schema={_SCHEMA_NAME}\n{drafter.spec(reference)}"
    files = {SPEC_NAME: spec.encode()} | ({} if is_inside else {reference: source.data})
    if statement := drafter.statement():
        files["statement.md"] = f"{statement}\n".encode()
    for line in drafter.not_understood:
        why = msg("this constraint was not understood, so write it in Python: {line}", line=line)
        notices.warn(printable(why))
    return _write(folder, files)


def _check_free(folder: Path, allowed: Sequence[str] = ()) -> None:
    try:
        check_name(folder.name or folder.resolve().name)
    except ValueError as error:
        raise InputError(msg("{path}: an id {error}", path=folder, error=error)) from None
    if os.path.lexists(folder) and not (folder.is_dir() and {*os.listdir(folder)} <= {*allowed}):
        raise InputError(
            msg("{path}: already exists and was left as it is; choose another id", path=folder)
        )


def _write(folder: Path, files: Mapping[str, bytes]) -> list[Path]:
    files = {**files, _SCHEMA_NAME: f"{json.dumps(json_schema(), indent=2)}\n".encode()}
    try:
        for name, data in files.items():
            write_new(folder / name, data)
    except OSError as error:
        raise InputError(
            msg("{path}: cannot be written: {cause}", path=folder, cause=error.strerror)
        ) from None
    return [folder / name for name in files]
