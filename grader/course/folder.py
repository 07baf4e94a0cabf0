"""The output folder, which remembers what is ours in it and what each file was made from."""

import contextlib
import itertools
import json
import os
from collections.abc import Callable, Collection, Iterable, Iterator
from pathlib import Path, PurePosixPath
from typing import BinaryIO

from grader.cache import digest
from grader.course.unpack import OUTPUT_MARK
from grader.errors import InputError
from grader.files import open_atomic, write_atomic

SCHEMA = 1
_TABLES = ("grades.", "upload.")
_UNKNOWN = ""  # the stamp of a file that a run set out to write

Grades = dict[str, float | None]


class OutputFolder:
    """Names are recorded before their files are written, so a killed run leaves nothing foreign."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._stamps: dict[str, str] = {}
        self._written: dict[str, str] = {}
        self.grades: Grades | None = None  # of the last run that finished
        nearest = next(each for each in (path, *path.absolute().parents) if os.path.lexists(each))
        if not nearest.is_dir():
            raise InputError(f"{nearest}: is a file, not a folder; choose another --out")
        if not os.access(nearest, os.W_OK | os.X_OK):
            raise InputError(f"{nearest}: cannot be written to; choose another --out")
        self.is_ours = os.path.lexists(path / OUTPUT_MARK)
        if self.is_ours:
            self._load(path / OUTPUT_MARK)

    def _load(self, mark: Path) -> None:
        try:
            record = json.loads(mark.read_bytes())
            if record["schema"] != SCHEMA:
                raise InputError(f"{mark}: was written by a newer grader; upgrade, or change --out")
            self._stamps = {name: stamp for name, stamp in record["files"].items() if _inside(name)}
            self.grades = record["grades"] and dict(record["grades"])
        except (ValueError, LookupError, TypeError, AttributeError, OSError):
            raise InputError(f"{mark}: is damaged; choose another --out") from None

    def refuse_foreign(self, names: Iterable[str]) -> None:
        for name in names:
            path = self.path / name
            if name not in self._stamps and os.path.lexists(path):
                raise InputError(f"{path}: exists and is not the grader's; choose another --out")
            top = self.path / name.partition("/")[0]
            if "/" in name and os.path.lexists(top) and (top.is_symlink() or not top.is_dir()):
                raise InputError(f"{top}: exists and is not the grader's; choose another --out")

    def rescue_edits(self) -> Iterator[tuple[str, str]]:
        """Renames the tables that someone has changed since we wrote them, which are theirs now.

        A table's stamp is the digest of its content.
        """
        for name, stamp in self._stamps.items():
            path = self.path / name
            if not name.startswith(_TABLES) or stamp == _UNKNOWN or not path.is_file():
                continue
            if not stamp.startswith(digest(path.read_bytes())):
                names = (path.with_stem(f"{path.stem}-edited-{n}") for n in itertools.count(1))
                yield name, path.rename(next(n for n in names if not os.path.lexists(n))).name

    def begin(self, stamps: dict[str, str]) -> None:
        """`stamps` has each file of this run, with a digest of what it is made from."""
        self.refuse_foreign(stamps)
        self._written = stamps
        stale = {name for name in stamps if not self._is_current(name)}
        # Removed first: where letter case does not count, a stale name may be a new file's too.
        self._remove(self._stamps.keys() - stamps.keys())
        self._stamps = {name: _UNKNOWN if name in stale else self._stamps[name] for name in stamps}
        self._save(self.grades)

    def _is_current(self, name: str) -> bool:
        with contextlib.suppress(OSError):
            return self._stamps.get(name) == self._stamp(name)
        return False

    def _stamp(self, name: str) -> str:
        return f"{self._written[name]} {os.stat(self.path / name).st_size}"

    def write(self, name: str, fill: Callable[[BinaryIO], object]) -> None:
        if self._stamps[name] == _UNKNOWN:
            with open_atomic(self.path / name) as file:
                fill(file)

    def finish(self, grades: Grades) -> None:
        self._stamps = {name: self._stamp(name) for name in self._written}
        self._save(grades)

    def _save(self, grades: Grades | None) -> None:
        record = {"schema": SCHEMA, "files": self._stamps, "grades": grades}
        write_atomic(self.path / OUTPUT_MARK, json.dumps(record))

    def _remove(self, names: Collection[str]) -> None:
        unfinished = {name for name, stamp in self._stamps.items() if stamp == _UNKNOWN}
        for folder in {(self.path / name).parent for name in unfinished}:
            for draft in folder.glob(".grader-*.tmp"):
                draft.unlink()
        for name in names:
            (self.path / name).unlink(missing_ok=True)
            if "/" in name:
                with contextlib.suppress(OSError):  # unless something else is in it
                    (self.path / name).parent.rmdir()


def _inside(name: str) -> bool:
    path = PurePosixPath(name)
    return bool(path.parts) and not path.is_absolute() and ".." not in path.parts
