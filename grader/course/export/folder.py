"""The output folder, which remembers what is ours in it and what each file was made from."""

import contextlib
import itertools
import json
import os
from collections.abc import Callable, Collection, Iterable, Iterator
from pathlib import Path, PurePosixPath
from typing import BinaryIO

from grader.cache import digest
from grader.course.intake.unpack import OUTPUT_MARK
from grader.errors import InputError
from grader.files import open_atomic, write_atomic
from grader.locale import msg

SCHEMA = 1
LOCK = ".grader-batch.lock"
_TABLES = ("grades.", "marks.", "upload.")  # the files that people edit
_UNFINISHED = "unfinished"

Grades = dict[str, float | None]


@contextlib.contextmanager
def lock_folder(path: Path) -> Iterator[None]:
    """Keeps other batches out. The system releases the lock however this process ends."""
    from filelock import FileLock, Timeout

    path.mkdir(parents=True, exist_ok=True)
    with contextlib.ExitStack() as held:
        try:
            held.enter_context(FileLock(path / LOCK, timeout=0))
        except Timeout:
            raise InputError(
                msg("{path}: another batch is using it; wait for that, or change --out", path=path)
            ) from None
        OutputFolder(path).save()  # marks the folder as ours, even if this batch is interrupted
        yield


class OutputFolder:
    """Names are recorded before their files are written, so a killed run leaves nothing foreign.

    A file's stamp is a digest of what it was made from, and its size. A table's digest is that of
    its content. While a table is being replaced, its stamp has both the old and the new digest.
    """

    def __init__(self, path: Path) -> None:
        self.path = path
        self._stamps: dict[str, str] = {}
        self._written: dict[str, str] = {}
        self.grades: Grades | None = None  # of the last run that finished
        nearest = next(each for each in (path, *path.absolute().parents) if os.path.lexists(each))
        if not nearest.is_dir():
            raise InputError(
                msg("{path}: is a file, not a folder; choose another --out", path=nearest)
            )
        if not os.access(nearest, os.W_OK | os.X_OK):
            raise InputError(
                msg("{path}: cannot be written to; choose another --out", path=nearest)
            )
        self.is_ours = os.path.lexists(path / OUTPUT_MARK)
        if self.is_ours:
            self._load(path / OUTPUT_MARK)

    def _load(self, mark: Path) -> None:
        try:
            record = json.loads(mark.read_bytes())
            if record["schema"] != SCHEMA:
                raise InputError(
                    msg(
                        "{path}: was written by a newer grader; upgrade, or change --out", path=mark
                    )
                )
            self._stamps = {name: stamp for name, stamp in record["files"].items() if _inside(name)}
            self.grades = record["grades"] and dict(record["grades"])
        except (ValueError, LookupError, TypeError, AttributeError, OSError):
            raise InputError(msg("{path}: is damaged; choose another --out", path=mark)) from None

    def refuse_foreign(self, names: Iterable[str]) -> None:
        for name in names:
            path = self.path / name
            if name not in self._stamps and os.path.lexists(path):
                raise _foreign(path)
            top = self.path / name.partition("/")[0]
            if "/" in name and os.path.lexists(top) and (top.is_symlink() or not top.is_dir()):
                raise _foreign(top)

    def rescue_edits(self) -> Iterator[tuple[str, str]]:
        """Renames the tables that someone has changed since we wrote them."""
        for name, stamp in self._stamps.items():
            path = self.path / name
            if (content := self._table_digest(name)) and content not in stamp.split():
                names = (path.with_stem(f"{path.stem}-edited-{n}") for n in itertools.count(1))
                yield name, path.rename(next(n for n in names if not os.path.lexists(n))).name

    def _table_digest(self, name: str) -> str:
        path = self.path / name
        return digest(path.read_bytes()) if name.startswith(_TABLES) and path.is_file() else ""

    def begin(self, stamps: dict[str, str]) -> None:
        """`stamps` has each file of this run, with a digest of what it is made from."""
        self.refuse_foreign(stamps)
        self._written = stamps
        stale = {name for name in stamps if not self._is_current(name)}
        # Removed first: where letter case does not count, a stale name may be a new file's too.
        self._remove(self._stamps.keys() - stamps.keys())
        self._stamps = {
            name: f"{_UNFINISHED} {self._table_digest(name)} {stamp}"
            if name in stale
            else self._stamps[name]
            for name, stamp in stamps.items()
        }
        self.save()

    def _is_unfinished(self, name: str) -> bool:
        stamp = self._stamps[name]
        return not stamp or stamp.startswith(_UNFINISHED)  # release 1.0.0 left it empty

    def _is_current(self, name: str) -> bool:
        with contextlib.suppress(OSError):
            return self._stamps.get(name) == self._stamp(name)
        return False

    def _stamp(self, name: str) -> str:
        return f"{self._written[name]} {os.stat(self.path / name).st_size}"

    def write(self, name: str, fill: Callable[[BinaryIO], object]) -> None:
        if self._is_unfinished(name):
            with open_atomic(self.path / name) as file:
                fill(file)

    def finish(self, grades: Grades) -> None:
        self._stamps = {name: self._stamp(name) for name in self._written}
        self.grades = grades
        self.save()

    def save(self) -> None:
        record = {"schema": SCHEMA, "files": self._stamps, "grades": self.grades}
        write_atomic(self.path / OUTPUT_MARK, json.dumps(record))

    def _remove(self, names: Collection[str]) -> None:
        unfinished = filter(self._is_unfinished, self._stamps)
        for folder in {(self.path / name).parent for name in unfinished}:
            for draft in folder.glob(".grader-*.tmp"):
                draft.unlink()
        for name in names:
            (self.path / name).unlink(missing_ok=True)
            if "/" in name:
                with contextlib.suppress(OSError):  # unless something else is in it
                    (self.path / name).parent.rmdir()


def _foreign(path: Path) -> InputError:
    return InputError(
        msg("{path}: exists and is not the grader's; choose another --out", path=path)
    )


def _inside(name: str) -> bool:
    path = PurePosixPath(name)
    return bool(path.parts) and not path.is_absolute() and ".." not in path.parts
