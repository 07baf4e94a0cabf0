"""Every problem on this server: built in, in a folder on disk, or published in the browser."""

import contextlib
import logging
import threading
from collections.abc import Iterator, Sequence
from dataclasses import replace
from os import PathLike
from pathlib import Path

from sqlalchemy import delete, select
from sqlalchemy.orm import defer

from grader.errors import InputError
from grader.locale import msg
from grader.problem import Catalog, Problem
from grader.problem.catalog import SEED_NAME
from grader.problem.reader import Reader, case_data
from grader.text import printable
from grader.web.courses.problem_files import Files, FilesReader, copied, unzipped, zipped
from grader.web.storage.database import Database
from grader.web.storage.tables import ProblemVersion, now

WATCH_SECONDS = 2.0
DISK_COPY = 0  # the number of the version that holds the last good copy of a problem on disk

log = logging.getLogger("grader.web")


class _Catalog(Catalog):
    """The built-in problems, and the course's own as they were at one moment."""

    def __init__(self, disk: Catalog, own: dict[str, Problem], faults: dict[str, str]) -> None:
        super().__init__((), disk.seed)
        self.folders = disk.folders  # for their languages; one may be away
        self.problems, self.faults = own, faults
        self.own_paths = {id: Path(id) for id in sorted({*own, *faults})}
        self.broken = {id: fault for id, fault in faults.items() if id not in own}

    def load(self, id_or_path: str | PathLike[str]) -> Problem:
        if (id := str(id_or_path)) in self.broken:
            raise InputError(self.broken[id])
        return self.problems.get(id) or super().load(id)


class ProblemLibrary:
    """`catalog` has the problems that all courses share. It is a new object after each change."""

    def __init__(self, folders: Sequence[Path]) -> None:
        self._disk = Catalog(folders)
        self._database: Database | None = None
        self._lock = threading.RLock()
        self._readers: dict[str, tuple[Path, Reader]] = {}  # of the latest try at each on disk
        self._good: dict[str, Problem] = {}  # the last from disk that loaded
        self._faults: dict[str, str] = {}
        self._uncopied: set[str] = set()
        self._stored: dict[int, Problem | str] = {}  # by version; a text says why it does not load
        self.catalog = _Catalog(self._disk, {}, {})
        self._by_course: dict[int, _Catalog] = {}
        self.refresh()

    def catalog_of(self, course_id: int) -> _Catalog:
        """With those that were published in this course. `faults` is what its owner must mend."""
        return self._by_course.get(course_id, self.catalog)

    @property
    def on_disk(self) -> set[str]:
        return set(self._readers)

    @contextlib.contextmanager
    def watching(self, database: Database) -> Iterator[None]:
        """Adds the database's problems, and keeps up with changes to it and to the disk."""
        self._database, stop = database, threading.Event()

        def watch() -> None:
            while not stop.wait(WATCH_SECONDS):
                try:
                    self.refresh()
                    self.keep_copies()
                except Exception as error:  # most likely the database is away
                    log.error("Problems are not refreshed: %s", printable(repr(error)))

        self.refresh()
        self.keep_copies()
        thread = threading.Thread(target=watch, name="grader-library", daemon=True)
        thread.start()
        try:
            yield
        finally:
            stop.set()
            thread.join()

    def refresh(self) -> None:
        """It only reads, so it may be called within a transaction."""
        with self._lock:
            self._read_disk()
            own, faults = dict(self._good), dict(self._faults)
            courses: dict[int, tuple[dict[str, Problem], dict[str, str]]] = {}
            for course, id, stored in self._read_database():
                if course is None and id not in self._readers:
                    faults[id] = msg("{id}: is no longer in the server's folders", id=id)
                if course and course not in courses:
                    courses[course] = dict(own), dict(faults)
                its_own, its_faults = courses[course] if course else (own, faults)
                if isinstance(stored, Problem):
                    its_own[id] = stored
                    if course:
                        its_faults.pop(id, None)
                elif stored:
                    its_faults.setdefault(id, stored)
            self._by_course = {
                course: self._renewed(self.catalog_of(course), *found)
                for course, found in courses.items()
            }
            self.catalog = self._renewed(self.catalog, own, faults)

    def _renewed(self, old: _Catalog, own: dict[str, Problem], faults: dict[str, str]) -> _Catalog:
        changed = (p is not old.problems.get(id) for id, p in own.items())
        if any(changed) or own.keys() != old.problems.keys() or faults != old.faults:
            return _Catalog(self._disk, own, faults)
        return old

    def read(self, id: str, files: Files, spec: str) -> tuple[Problem, list[str]]:
        """The problem that these files make, and the warnings about them."""
        reader = FilesReader(Path(id), files)
        for folder in self._disk.folders:
            outer = Reader()
            outer.learn_extensions(folder / "languages.yaml")
            reader.extensions |= outer.extensions
        seed = case_data(files.get(SEED_NAME, b"")).decode(errors="replace").strip()
        catalog = Catalog((), self._disk.seed or seed)
        problem = catalog.seeded(catalog.read(Path(id, spec), reader))
        return problem if problem.id == id else replace(problem, id=id), reader.warnings

    def copy_of(self, id: str) -> tuple[str, Files]:
        """The files of a problem that is built in or on disk, and the path of its YAML file."""
        path, reader = self._disk.locate(id), Reader()
        self._disk.read(path, reader)
        spec, files = copied(path, reader.stamps)
        return spec, files | ({SEED_NAME: seed.encode()} if (seed := self._own_seed(id)) else {})

    def _own_seed(self, id: str) -> str:
        """One that lies beside the problem, and that its copy would not find."""
        return self._good[id].seed if id in self._good and not self._disk.seed else ""

    def keep_copies(self) -> None:
        """Stores what has loaded from disk, so that the last good version outlasts a restart."""
        while self._uncopied and self._database:
            id = self._uncopied.pop()
            try:
                spec, files = self.copy_of(id)
            except (InputError, OSError):  # it is too large, or has just changed again
                continue
            copy = {"problem": id, "number": DISK_COPY}
            row = ProblemVersion(archive=zipped(files), spec=spec, saved_at=now(), **copy)
            with self._database.begin() as db:
                db.execute(delete(ProblemVersion).filter_by(**copy))
                db.add(row)

    def forget(self, id: str) -> None:
        """After its versions were deleted."""
        with self._lock:
            self._good.pop(id, None)
            self._readers.pop(id, None)
            self._faults.pop(id, None)

    def _read_disk(self) -> None:
        try:
            self._disk = disk = Catalog(self._disk.folders)
            paths = disk.own_paths
        except InputError:  # a folder is away, and so are its problems
            disk, paths = self._disk, {}
        for id in self._readers.keys() - paths.keys():
            del self._readers[id]
            self._faults[id] = msg("{id}: is no longer in the server's folders", id=id)
        for id, path in paths.items():
            known = self._readers.get(id)
            if known and known[0] == path and not known[1].outdated:
                continue
            self._readers[id] = (path, reader := Reader())
            try:
                problem = disk.read(disk.locate(id), reader)
                self._good[id] = disk.seeded(problem, path.resolve().parents[:2])
            except InputError as error:
                self._faults[id] = str(error)
            else:
                self._faults.pop(id, None)
                self._uncopied.add(id)
            if not reader.stamps:  # it was refused unread, as when two have one id
                self._readers[id] = (Path(), reader)

    def _read_database(self) -> Iterator[tuple[int | None, str, Problem | str]]:
        """The copies of what was on disk, then the version of each that was published last."""
        if self._database is None:
            return
        with self._database() as db:
            every = select(ProblemVersion).options(defer(ProblemVersion.review))
            rows = db.scalars(every.order_by(ProblemVersion.published_at)).all()
            copies = [r for r in rows if r.number == DISK_COPY and r.problem not in self._good]
            published = {(row.course_id, row.problem): row for row in rows if row.published_at}
            known, self._stored = self._stored, {}
            for row in (*copies, *published.values()):
                try:
                    self._stored[row.id] = (
                        known.get(row.id)
                        or self.read(row.problem, unzipped(row.archive), row.spec)[0]
                    )
                except InputError as error:
                    self._stored[row.id] = str(error)
                yield row.course_id, row.problem, self._stored[row.id]
