"""A backup: one moment of the database, and the other files of the data folder, in a zip.

It holds `backup.json`, `tables/NAME.jsonl` with a row on each line, and `files/PATH`.
"""

import contextlib
import json
import os
import shutil
import sqlite3
import time
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from pydantic import AfterValidator, BaseModel
from sqlalchemy import URL, Connection, Table, text
from sqlalchemy.exc import StatementError

from grader import __version__
from grader.errors import InputError
from grader.files import open_atomic
from grader.locale import joined, msg, plural
from grader.web.storage import database, rows
from grader.web.storage.tables import now

FORMAT = 1
_MANIFEST = "backup.json"
_UNREADABLE = (BadZipFile, zlib.error, EOFError, KeyError, ValueError, TypeError, RuntimeError)


def _inside(path: str) -> str:
    if any(part in ("", ".", "..") or "\\" in part or ":" in part for part in path.split("/")):
        raise ValueError(path)
    return path


class StoredTable(BaseModel):
    columns: list[str]
    rows: int
    last_id: int


class Manifest(BaseModel):
    format: int
    grader: str
    revision: str
    made_at: str
    tables: dict[str, StoredTable] = {}
    files: list[Annotated[str, AfterValidator(_inside)]] = []

    @property
    def summary(self) -> str:
        accounts, runs = (self.tables[name].rows for name in ("users", "submissions"))
        return joined(
            ", ",
            [
                plural("{n:,} account", "{n:,} accounts", accounts),
                plural("{n:,} submission", "{n:,} submissions", runs),
            ],
        )


def back_up(file: Path, data: Path, url: URL) -> Manifest:
    """Changes nothing, so a server may run meanwhile, even one of an older version."""
    if os.path.lexists(file) and not _is_backup(file):
        raise InputError(msg("{file}: exists and is not a backup; choose another name", file=file))
    nothing = InputError(
        msg("{name}: holds no web judge; check --data or --database", name=database.name_of(url))
    )
    if (stored := database.sqlite_file(url)) and not stored.is_file():
        raise nothing
    others = _other_files(data, url)
    with database.open_engine(url) as engine, database.failures_named(url), engine.connect() as db:
        db.exec_driver_sql("BEGIN" if stored else "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
        if (revision := database.revision_of(db)) is None:
            raise nothing
        made_at = now().isoformat(timespec="seconds")
        manifest = Manifest(format=FORMAT, grader=__version__, revision=revision, made_at=made_at)
        with open_atomic(file, mode=0o600) as out:
            with ZipFile(
                out, "w", ZIP_DEFLATED, compresslevel=1, strict_timestamps=False
            ) as archive:
                for name, table in rows.tables_in(db).items():
                    manifest.tables[name] = _write_table(archive, db, table)
                for name in others:
                    archive.write(data / name, f"files/{name}")
                manifest.files = others
                archive.writestr(_MANIFEST, manifest.model_dump_json(indent=1))
            out.flush()
            os.fsync(out.fileno())
    return manifest


def _write_table(archive: ZipFile, db: Connection, table: Table) -> StoredTable:
    count = 0
    with archive.open(f"tables/{table.name}.jsonl", "w", force_zip64=True) as out:
        for count, row in enumerate(rows.read_rows(db, table), 1):  # noqa: B007
            out.write(json.dumps(row).encode() + b"\n")
    return StoredTable(columns=table.columns.keys(), rows=count, last_id=rows.last_id(db, table))


def _other_files(data: Path, url: URL) -> list[str]:
    """Not links, the database or other backups, whole or half written."""
    stores = (database.sqlite_file(url), data / database.SQLITE_NAME)
    ends = ("", "-wal", "-shm", "-journal")
    own = {Path(f"{store}{end}").resolve() for store in stores if store for end in ends}
    found = []
    for path in sorted(data.rglob("*")):
        plain = path.is_file() and not path.is_symlink() and not path.match(".grader-*.tmp")
        if plain and path.resolve() not in own and not _is_backup(path):
            found.append(path.relative_to(data).as_posix())
            try:
                _inside(found[-1])
            except ValueError:
                raise InputError(
                    msg("{path}: has a name that cannot be restored; rename it", path=path)
                ) from None
    return found


def _is_backup(file: Path) -> bool:
    with contextlib.suppress(*_UNREADABLE, OSError), ZipFile(file) as archive:
        return "revision" in json.loads(archive.read(_MANIFEST))
    return False


def restore(file: Path, data: Path, url: URL, *, replace: bool) -> tuple[Manifest, Path | None]:
    """Also gives the backup that it made of whatever it replaced."""
    with _opened(file) as (archive, manifest):
        kept = None
        with database.open_engine(url) as engine, database.failures_named(url):
            _refuse_running_server(url)
            with engine.connect() as db:
                used = database.revision_of(db) is not None
            taken = [str(data / name) for name in manifest.files if os.path.lexists(data / name)]
            if (used or taken) and not replace:
                raise InputError(
                    msg(
                        "{name}: holds data already; restore into an empty place, or add --replace",
                        name=database.name_of(url) if used else taken[0],
                    )
                )
            data.mkdir(mode=0o700, parents=True, exist_ok=True)
            if used:
                kept = data / f"replaced-{now():%Y%m%d-%H%M%S-%f}.zip"
                back_up(kept, data, url)
            with database.changing_tables(engine) as db:
                _load(archive, manifest, db)
                for name in manifest.files:
                    with open_atomic(data / name, mode=0o600) as out:
                        shutil.copyfileobj(archive.open(f"files/{name}"), out)
        with database.open_database(url):  # which makes it private, and ready for a server
            return manifest, kept


@contextlib.contextmanager
def _opened(file: Path) -> Iterator[tuple[ZipFile, Manifest]]:
    """Every checksum is tested before anything is changed."""
    if not file.is_file():
        raise InputError(msg("{path}: no such file{hint}", path=file, hint=""))
    damaged = InputError(msg("{file}: is damaged, or is not a grader's backup", file=file))
    with contextlib.ExitStack() as stack:
        try:
            archive = stack.enter_context(ZipFile(file))
            said = json.loads(archive.read(_MANIFEST))
            if said["format"] > FORMAT or said["revision"] not in database.revisions():
                raise InputError(
                    msg("{name}: was written by a newer grader; upgrade to open it", name=file)
                )
            manifest = Manifest.model_validate(said)
            names = [f"tables/{name}.jsonl" for name in manifest.tables]
            names += [_MANIFEST, *(f"files/{name}" for name in manifest.files)]
            if sorted(names) != sorted(archive.namelist()) or archive.testzip():
                raise damaged
        except (*_UNREADABLE, OSError):
            raise damaged from None
        try:
            yield archive, manifest
        except _UNREADABLE:
            raise damaged from None


def _refuse_running_server(url: URL) -> None:
    if file := database.sqlite_file(url):
        # In WAL mode, any open connection of another's keeps this one from the lock.
        with contextlib.closing(sqlite3.connect(file, timeout=0)) as alone:
            try:
                alone.executescript("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE; COMMIT")
                return
            except sqlite3.DatabaseError as error:
                if "locked" not in str(error):
                    return  # opening it will name the cause
    else:
        others = (
            "SELECT pid FROM pg_stat_activity WHERE datname = current_database() "
            "AND application_name = :name AND pid <> pg_backend_pid()"
        )
        for _ in range(10):  # a connection that was just closed is listed a moment longer
            with database.open_engine(url) as engine, engine.connect() as db:
                if not db.scalar(text(others), {"name": database.APPLICATION}):
                    return
            time.sleep(0.1)
    raise InputError(msg("{name}: is in use; stop the server first", name=database.name_of(url)))


def _load(archive: ZipFile, manifest: Manifest, db: Connection) -> None:
    """Into the tables as they were at the backup's revision, which are then migrated."""

    def rows_of(table: Table) -> Iterator[dict[str, Any]]:
        stored, count = manifest.tables[table.name], 0
        with archive.open(f"tables/{table.name}.jsonl") as lines:
            for count, line in enumerate(lines, 1):  # noqa: B007
                yield dict(zip(stored.columns, json.loads(line), strict=True))
        if count != stored.rows or set(stored.columns) != set(table.columns.keys()):
            raise ValueError(table.name)

    cascade = " CASCADE" if db.dialect.name == "postgresql" else ""
    for name in (*rows.tables_in(db), database.VERSION_TABLE):
        quoted = db.dialect.identifier_preparer.quote(name)
        db.exec_driver_sql(f"DROP TABLE IF EXISTS {quoted}{cascade}")
    database.migrate(db, manifest.revision)
    tables = rows.tables_in(db)
    try:
        rows.replace_rows(db, tables.values(), rows_of)
    except StatementError as error:
        cause = database.cause_of(error)
        raise InputError(
            msg("{file}: cannot be restored: {cause}", file=archive.filename, cause=cause)
        ) from None
    for name, table in tables.items():
        rows.set_last_id(db, table, manifest.tables[name].last_id)
    database.migrate(db)
