"""Finding a problem by its id or its path."""

import os
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path

from grader.errors import InputError, suggest
from grader.files import bundled
from grader.problem.model import Problem
from grader.problem.reader import Reader, case_data, remember

SPEC_NAME = "problem.yaml"
SEED_NAME = "secret-seed.txt"

_YAML_SUFFIXES = (".yaml", ".yml")


class Catalog:
    """The built-in problems and a course's own, which win where the ids are the same."""

    def __init__(self, folders: Sequence[Path] = (), seed: str | None = None) -> None:
        for folder in folders:
            if not folder.is_dir():
                raise InputError(f"{folder}: no such folder of problems")
        self.folders = tuple(folders)
        if seed is None:
            seed = os.environ.get("GRADER_SEED") or _seed_in(self.folders[::-1])
        self.seed = seed
        self._loaded: dict[Path, Problem] = {}

    @cached_property
    def own_paths(self) -> dict[str, Path]:
        """The spec of each of the course's problems, by id."""
        return {name: path for folder in self.folders for name, path in find(folder).items()}

    @cached_property
    def paths(self) -> dict[str, Path]:
        """The spec of each problem, by id."""
        built_in = sorted(bundled("problems").glob(f"*/{SPEC_NAME}"))
        return {path.parent.name: path for path in built_in} | self.own_paths

    def all(self) -> list[Problem]:
        return [self._load(path) for path in self.paths.values()]

    def load(self, id_or_path: str | os.PathLike[str]) -> Problem:
        return self._load(self.locate(id_or_path))

    def locate(self, id_or_path: str | os.PathLike[str]) -> Path:
        """An id wins over a folder of the same name, which is often a student's own work."""
        if isinstance(id_or_path, str) and id_or_path in self.paths:
            return self.paths[id_or_path]
        path = Path(id_or_path)
        if spec := spec_in(path):
            return spec
        if path.suffix.lower() in (".zip", ".kpp"):
            raise InputError(f"{path}: unpack this package, and give its folder")
        if path.suffix.lower() in _YAML_SUFFIXES:
            return path
        for name, spec in self.paths.items():
            if name.casefold() == str(path).casefold():
                return spec
        if os.path.isdir(path):
            raise InputError(f"{path}: this folder has no {SPEC_NAME}")
        if os.path.isfile(path):
            raise InputError(f"{path}: is not a problem; give an id, a .yaml file or its folder")
        hint = suggest(str(path), self.paths) or "; `grader list` shows the ids"
        raise InputError(f"{path}: no such problem{hint}")

    def _load(self, path: Path) -> Problem:
        if path not in self._loaded:
            problem = remember("problems", path, lambda reader: _read(path, reader))
            # The seed is added afterwards, so that one stored copy serves every course.
            if problem.generator and (seed := self.seed or _seed_in(path.resolve().parents[:2])):
                problem = replace(problem, seed=seed)
            self._loaded[path] = problem
        return self._loaded[path]


def spec_in(folder: Path) -> Path | None:
    specs = (folder / f"problem{suffix}" for suffix in _YAML_SUFFIXES)
    return next((spec for spec in specs if os.path.isfile(spec)), None)


def find(folder: Path) -> dict[str, Path]:
    """The problems in a folder by id: itself, or else its subfolders and its lone YAML files."""
    return remember("catalogs", folder, lambda reader: _find(folder, reader))


def default_id(path: Path) -> str:
    return path.absolute().parent.resolve().name if owns_folder(path) else path.stem


def owns_folder(path: Path) -> bool:
    """Only a problem.yaml has a folder to itself, where its other files are found by name."""
    return path.stem.lower() == "problem"


def _find(folder: Path, reader: Reader) -> dict[str, Path]:
    found: dict[str, Path] = {}
    for entry in reader.entries(folder):
        path = spec_in(entry) if reader.is_dir(entry) else entry
        if path is None or path.suffix.lower() not in _YAML_SUFFIXES:
            continue
        name = _declared_id(path, reader)
        if name in found:
            raise InputError(f"{path}: has the id '{name}', and so has {found[name]}; change one")
        if name is not None:
            found[name] = path
    return found


def _declared_id(path: Path, reader: Reader) -> str | None:
    """None for a YAML file of another kind. A broken problem is reported when it is loaded."""
    try:
        keys = reader.document(path).value
    except InputError:
        looks_like_one = owns_folder(path) or (
            reader.is_file(path) and b"stdin" in reader.read(path, 16)
        )
        return default_id(path) if looks_like_one else None
    keys = keys if isinstance(keys, dict) else {}
    if not (owns_folder(path) or "cases" in keys or "groups" in keys):
        return None
    declared = keys.get("id")
    return declared if declared and isinstance(declared, str) else default_id(path)


def _read(path: Path, reader: Reader) -> Problem:
    from grader.problem.icpc import is_package, load_package
    from grader.problem.native import load_native

    document = reader.document(path)
    load = load_package if owns_folder(path) and is_package(path, document, reader) else load_native
    problem = load(path, document, reader)
    _ = problem.digest  # computed now, so that it is stored too
    return problem


def _seed_in(folders: Sequence[Path]) -> str:
    for folder in folders:
        if os.path.lexists(path := folder / SEED_NAME):
            seed = case_data(Reader().read(path)).decode(errors="replace").strip()
            if not seed:
                raise InputError(f"{path}: is empty; write a long random phrase in it")
            return seed
    return ""
