"""Finding a problem by its id or its path."""

import os
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path

from grader.errors import InputError, suggest
from grader.files import bundled
from grader.problem.model import Problem

SPEC_NAME = "problem.yaml"


class Catalog:
    """The built-in problems and a course's own, which win where the ids are the same."""

    def __init__(self, folders: Sequence[Path] = (), seed: str | None = None) -> None:
        for folder in folders:
            if not folder.is_dir():
                raise InputError(f"{folder}: no such folder of problems")
        self.folders = tuple(folders)
        self.seed = os.environ.get("GRADER_SEED", "") if seed is None else seed
        self._loaded: dict[Path, Problem] = {}

    @cached_property
    def paths(self) -> dict[str, Path]:
        """Each problem's spec, by the name of its folder."""
        return {
            path.resolve().parent.name: path
            for folder in (bundled("problems"), *self.folders)
            for path in sorted([*folder.glob(f"*/{SPEC_NAME}"), *folder.glob(SPEC_NAME)])
        }

    def all(self) -> list[Problem]:
        return [self._load(path) for path in self.paths.values()]

    def load(self, id_or_path: str | os.PathLike[str]) -> Problem:
        return self._load(self.locate(id_or_path))

    def locate(self, id_or_path: str | os.PathLike[str]) -> Path:
        """An id wins over a folder of the same name, which is often a student's own work."""
        if isinstance(id_or_path, str) and id_or_path in self.paths:
            return self.paths[id_or_path]
        path = Path(id_or_path)
        if os.path.isfile(path / SPEC_NAME):
            return path / SPEC_NAME
        if os.path.isfile(path) or path.suffix.lower() in (".yaml", ".yml"):
            return path
        for name, spec in self.paths.items():
            if name.casefold() == str(path).casefold():
                return spec
        if os.path.isdir(path):
            raise InputError(f"{path}: this folder has no {SPEC_NAME}")
        hint = suggest(str(path), self.paths) or "; `grader list` shows the ids"
        raise InputError(f"{path}: no such problem{hint}")

    def _load(self, path: Path) -> Problem:
        from grader.problem.native import load_native

        if path not in self._loaded:
            self._loaded[path] = load_native(path, self.seed)
        return self._loaded[path]
