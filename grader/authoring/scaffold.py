"""Starting a problem from a small one that works."""

import json
import os
from pathlib import Path

from grader.errors import InputError
from grader.files import write_new
from grader.problem.spec import check_name, json_schema

_TEMPLATE = Path(__file__).with_name("template")


def start_problem(folder: Path) -> list[Path]:
    """Write the files into a new or empty folder, whose name is the problem's id."""
    try:
        check_name(folder.name)
    except ValueError as error:
        raise InputError(f"{folder}: an id {error}") from None
    if os.path.lexists(folder) and not (folder.is_dir() and not any(folder.iterdir())):
        raise InputError(f"{folder}: already exists and was left as it is; choose another id")
    files = {
        folder / path.relative_to(_TEMPLATE).with_suffix(""): path.read_text(encoding="utf-8")
        for path in sorted(_TEMPLATE.rglob("*.txt"))
    }
    files[folder / "problem.schema.json"] = json.dumps(json_schema(), indent=2) + "\n"
    try:
        for path, text in files.items():
            write_new(path, text)
    except OSError as error:
        raise InputError(f"{folder}: cannot be written: {error.strerror}") from None
    return list(files)
