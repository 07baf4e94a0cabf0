"""Finding a problem by its id or its path."""

import os
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path

from grader import notices
from grader.errors import InputError, suggest
from grader.files import bundled
from grader.locale import msg
from grader.problem.discovery import (
    SPEC_NAME,
    YAML_SUFFIXES,
    Listing,
    find_problems,
    is_zipped,
    owns_folder,
    spec_in,
)
from grader.problem.model import Problem
from grader.problem.reader import Reader, case_data, remember
from grader.text import printable

SEED_NAME = "secret-seed.txt"
_FIRST_BUILT_INS = {"coloring", "combine", "exist", "gridWalk", "nRooks", "numIslands"}
_FIRST_BUILT_INS |= {"permutations", "solveNQueens"}


class Catalog:
    """The built-in problems and a course's own, which win where the ids are the same."""

    def __init__(self, folders: Sequence[Path] = (), seed: str | None = None) -> None:
        for folder in folders:
            if not folder.is_dir():
                raise InputError(msg("{path}: no such folder of problems", path=folder))
        self.folders = tuple(folders)
        if seed is None:
            seed = os.environ.get("GRADER_SEED") or _seed_in(self.folders[::-1])
        self.seed = seed
        self._loaded: dict[Path, Problem] = {}

    @cached_property
    def _own(self) -> dict[str, Listing]:
        """The listing that each of the course's ids comes from. A later folder wins."""
        return {id: found for found in map(find_problems, self.folders) for id in found.paths}

    @cached_property
    def own_paths(self) -> dict[str, Path]:
        """The YAML file of each of the course's problems, by id."""
        return {id: found.paths[id] for id, found in self._own.items()}

    @cached_property
    def paths(self) -> dict[str, Path]:
        """The YAML file of each problem, by id."""
        built_in = sorted(bundled("problems").glob(f"*/{SPEC_NAME}"))
        return {path.parent.name: path for path in built_in} | self.own_paths

    @property
    def newer(self) -> set[str]:
        """The built-in problems that came after 1.0, and must not change what a file is for."""
        return self.paths.keys() - self.own_paths.keys() - _FIRST_BUILT_INS

    def all(self) -> list[Problem]:
        """Every problem that loads. The user is warned of each that does not."""
        for error in self.broken.values():
            notices.warn(printable(error))
        return [self.load(id) for id in self.paths if id not in self.broken]

    @cached_property
    def broken(self) -> dict[str, str]:
        """Why each of the course's problems that does not load fails to, by id."""
        errors: dict[str, str] = {}
        for id in self.own_paths:
            try:
                self.load(id)
            except InputError as error:
                errors[id] = msg("the problem '{id}' cannot be used: {error}", id=id, error=error)
        return errors

    def load(self, id_or_path: str | os.PathLike[str]) -> Problem:
        return self._load(self.locate(id_or_path))

    def locate(self, id_or_path: str | os.PathLike[str]) -> Path:
        """An id wins over a folder of the same name, which is often a student's own work."""
        path = Path(id_or_path)
        is_id = isinstance(id_or_path, str) and id_or_path in self.paths
        # But a newer exercise must not take the place of a problem that this name has meant.
        if (not is_id or id_or_path in self.newer) and (spec := spec_in(path)):
            return spec
        if is_id:
            return self._path_of(str(id_or_path))
        if path.suffix.lower() in YAML_SUFFIXES or is_zipped(path):
            return path
        for id in self.paths:
            if id.casefold() == str(path).casefold():
                return self._path_of(id)
        if os.path.isdir(path):
            raise InputError(msg("{path}: this folder has no problem.yaml", path=path))
        if os.path.isfile(path):
            raise InputError(
                msg("{path}: is not a problem; give an id, a .yaml file or its folder", path=path)
            )
        hint = suggest(str(path), self.paths) or msg("; `grader list` shows the ids")
        raise InputError(msg("{path}: no such problem{hint}", path=path, hint=hint))

    def _path_of(self, id: str) -> Path:
        if id in self._own and (clash := self._own[id].clashes.get(id)):
            raise InputError(clash)
        return self.paths[id]

    def _load(self, path: Path) -> Problem:
        if path not in self._loaded:
            problem = remember(
                "problems", path, lambda reader: self.read(path, reader), self._language_files
            )
            # The seed is added afterwards, so that one stored copy serves every course.
            self._loaded[path] = self.seeded(problem, path.resolve().parents[:2])
        return self._loaded[path]

    def read(self, path: Path, reader: Reader) -> Problem:
        """Through `reader` alone, past the cache, and without the seed."""
        return _read(path, reader, self._language_files)

    def seeded(self, problem: Problem, folders: Sequence[Path] = ()) -> Problem:
        """With the course's seed, or else one from these folders, if it generates cases."""
        generates = problem.generator or any(case.auto is not None for case in problem.cases)
        if generates and (seed := self.seed or _seed_in(folders)):
            return replace(problem, seed=seed)
        return problem

    @property
    def _language_files(self) -> list[Path]:
        files = (folder.absolute() / "languages.yaml" for folder in self.folders)
        return [file for file in files if file.exists()]


def _read(path: Path, reader: Reader, language_files: Sequence[Path]) -> Problem:
    from grader.problem.icpc import is_package, load_package
    from grader.problem.native import load_native

    for file in language_files:
        reader.learn_extensions(file)
    if is_zipped(path):
        from grader.problem.zipped import ZipReader

        path, reader = path / SPEC_NAME, ZipReader(path, reader)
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
                raise InputError(
                    msg("{path}: is empty; write a long random phrase in it", path=path)
                )
            return seed
    return ""
