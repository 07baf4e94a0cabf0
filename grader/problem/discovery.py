"""Finding the problems in a folder, without loading them."""

import contextlib
import os
import re
from dataclasses import dataclass, field
from pathlib import Path

from grader.errors import InputError
from grader.locale import msg
from grader.problem.reader import SPEC_NAME as SPEC_NAME
from grader.problem.reader import Reader, remember

YAML_SUFFIXES = (".yaml", ".yml")
ZIP_SUFFIXES = (".zip", ".kpp")
_SIGNS = rb"stdin|(?m:^(constraints|functions?):)"  # of a problem, in a file that is not valid YAML
_PROBLEM_KEYS = {"cases", "groups", "function", "functions", "class", "constraints", "tests"}


@dataclass
class Listing:
    paths: dict[str, Path] = field(default_factory=dict)  # each problem's YAML or zip file, by id
    # Why an id cannot be used: several problems have it. The other ids are not affected.
    clashes: dict[str, str] = field(default_factory=dict)


def find_problems(folder: Path) -> Listing:
    """The folder itself if it is a problem, and its subfolders, YAML and zip files that are."""
    return remember("catalogs", folder, lambda reader: _find(folder, reader))


def spec_in(folder: Path) -> Path | None:
    specs = (folder / f"problem{suffix}" for suffix in YAML_SUFFIXES)
    return next((spec for spec in specs if os.path.isfile(spec)), None)


def default_id(path: Path) -> str:
    if is_zipped(path) or not owns_folder(path):
        return path.stem
    folder = path.absolute().parent
    return folder.stem if is_zipped(folder) else folder.resolve().name


def is_zipped(path: Path) -> bool:
    return path.suffix.lower() in ZIP_SUFFIXES and not os.path.isdir(path)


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
    for entry in filter(is_zipped, reader.entries(folder)):
        from grader.problem.zipped import holds_problem

        # A package that was unpacked beside its archive may have been edited since.
        if entry.stem not in found.paths and reader.is_file(entry) and holds_problem(entry):
            found.paths[entry.stem] = entry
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
