"""Opening the database, and bringing its tables up to this version."""

import contextlib
import sqlite3
import stat
from collections.abc import Iterator
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import URL, Connection, Engine, create_engine, event, inspect, make_url
from sqlalchemy.exc import ArgumentError, DBAPIError
from sqlalchemy.orm import Session, sessionmaker

from grader.errors import InputError
from grader.locale import msg

SQLITE_NAME = "grader.sqlite3"
# Not Alembic's default, so that another program's database is never taken for ours.
VERSION_TABLE = "grader_version"

Database = sessionmaker[Session]


def database_url(data: Path, given: str | None) -> URL:
    if not given:
        return URL.create("sqlite", database=str(data.resolve() / SQLITE_NAME))
    with contextlib.suppress(ArgumentError, ValueError):
        url = make_url(given)
        if url.get_backend_name() in ("postgres", "postgresql"):
            return url.set(drivername="postgresql+psycopg")
        if url.get_backend_name() == "sqlite" and url.database not in (None, "", ":memory:"):
            return url.set(drivername="sqlite")
    # Without the text that was given, which may hold a password.
    raise InputError(msg("--database: should be postgresql://USER@HOST/NAME or sqlite:///FILE"))


def sqlite_file(url: URL) -> Path | None:
    return Path(url.database) if url.get_backend_name() == "sqlite" and url.database else None


@contextlib.contextmanager
def open_database(url: URL) -> Iterator[Database]:
    engine = _engine(url)
    name = sqlite_file(url) or url.set(drivername="postgresql", query={}).render_as_string()
    try:
        try:
            with engine.begin() as connection:
                _migrate(connection, str(name))
            if file := sqlite_file(url):
                _close_to_others(file)
                with engine.connect() as connection:  # so that readers never wait for a writer
                    connection.exec_driver_sql("PRAGMA journal_mode = WAL")
        except DBAPIError as error:
            cause = str(error.orig).strip().splitlines()[0]
            raise InputError(
                msg("{name}: cannot be opened: {cause}", name=name, cause=cause)
            ) from None
        yield sessionmaker(engine, expire_on_commit=False)
    finally:
        engine.dispose()


def _close_to_others(file: Path) -> None:
    """A restored copy may be open to all, and at the level seccomp only file modes protect."""
    for part in (Path(f"{file}{suffix}") for suffix in ("", "-wal", "-shm")):
        if part.exists() and (mode := part.stat().st_mode) & stat.S_IRWXO:
            part.chmod(mode & ~stat.S_IRWXO)


def _engine(url: URL) -> Engine:
    # No statement's values in an error, and so in a log: they hold students' work.
    options = {"hide_parameters": True, "pool_size": 10, "max_overflow": 40}
    file = sqlite_file(url)
    if file is None:
        waiting = {"connect_timeout": 10}
        return create_engine(url, pool_pre_ping=True, connect_args=waiting, **options)
    if not file.exists():
        try:
            file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            file.touch(mode=0o600)
        except OSError as error:
            raise InputError(
                msg("{file}: cannot be created: {cause}", file=file, cause=error.strerror)
            ) from None
    engine = create_engine(url, connect_args={"timeout": 30}, **options)

    @event.listens_for(engine, "connect")
    def configure(connection: sqlite3.Connection, _: object) -> None:
        connection.execute("PRAGMA synchronous = FULL")  # a commit outlives a power cut
        connection.execute("PRAGMA foreign_keys = ON")

    return engine


def _migrate(connection: Connection, name: str) -> None:
    if connection.dialect.name == "sqlite":
        connection.exec_driver_sql("BEGIN IMMEDIATE")  # its driver begins none for CREATE TABLE
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", "grader.web.storage:migrations")
    context = MigrationContext.configure(connection, opts={"version_table": VERSION_TABLE})
    current = context.get_current_revision()
    known = {script.revision for script in ScriptDirectory.from_config(config).walk_revisions()}
    if current is None and inspect(connection).get_table_names():
        raise InputError(
            msg("{name}: holds another program's tables; give grader an empty database", name=name)
        )
    if current is not None and current not in known:
        raise InputError(
            msg("{name}: was written by a newer grader; upgrade to open it", name=name)
        )
    command.upgrade(config, "head")
