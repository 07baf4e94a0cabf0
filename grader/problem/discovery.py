"""Finding the problems in a folder, without loading them."""

import contextlib
import os
import re
from dataclasses import dataclass, field
from pathlib import Path

from grader.errors import InputError
from grader.locale import msg
from grader.problem.reader import Reader, remember

SPEC_NAME = "problem.yaml"
YAML_SUFFIXES = (".yaml", ".yml")
_SIGNS = rb"stdin|(?m:^(constraints|functions?):)"  # of a problem, in a file that is not valid YAML
_PROBLEM_KEYS = {"cases", "groups", "function", "functions", "class", "constraints", "tests"}


@dataclass
class Listing:
    paths: dict[str, Path] = field(default_factory=dict)  # each problem's YAML file, by id
    # Why an id cannot be used: several problems have it. The other ids are not affected.
    clashes: dict[str, str] = field(default_factory=dict)


def find_problems(folder: Path) -> Listing:
    """The folder itself if it is a problem, and its subfolders and YAML files that are."""
    return remember("catalogs", folder, lambda reader: _find(folder, reader))


def spec_in(folder: Path) -> Path | None:
    specs = (folder / f"problem{suffix}" for suffix in YAML_SUFFIXES)
    return next((spec for spec in specs if os.path.isfile(spec)), None)


def default_id(path: Path) -> str:
    return path.absolute().parent.resolve().name if owns_folder(path) else path.stem


def owns_folder(path: Path) -> bool:
    """Only a problem.yaml has a folder to itself, where its other files are found by name."""
    return path.stem.lower() == "problem"


def _find(folder: Path, reader: Reader) -> Listing:
    found = Listing()
    for entry in reader.entries(folder):
        path = spec_in(entry) if reader.is_dir(entry) else entry
        if path is None or path.suffix.lower() not in YAML_SUFFIXES:
            continue
        id = _declared_id(path, reader)
        if id is not None and (first := found.paths.setdefault(id, path)) != path:
            found.clashes[id] = msg(
                "{path}: has the id '{id}', and so has {other}; change one",
                path=path,
                id=id,
                other=first,
            )
    return found


def _declared_id(path: Path, reader: Reader) -> str | None:
    """None for a YAML file of another kind. A broken problem is reported when it is loaded."""
    try:
        keys = reader.document(path).value
    except InputError:
        with contextlib.suppress(InputError):
            if not owns_folder(path) and not re.search(_SIGNS, reader.read(path, 16)):
                return None
        return default_id(path)
    keys = keys if isinstance(keys, dict) else {}
    if not (owns_folder(path) or keys.keys() & _PROBLEM_KEYS):
        return None
    declared = keys.get("id")
    return declared if declared and isinstance(declared, str) else default_id(path)
