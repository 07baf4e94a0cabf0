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
from sqlalchemy.exc import ArgumentError, DBAPIError, StatementError
from sqlalchemy.orm import Session, sessionmaker

from grader.errors import InputError
from grader.locale import msg

SQLITE_NAME = "grader.sqlite3"
# Not Alembic's default, so that another program's database is never taken for ours.
VERSION_TABLE = "grader_version"
APPLICATION = "grader"  # as PostgreSQL lists our connections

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


def name_of(url: URL) -> str:
    """Without the password."""
    return str(sqlite_file(url) or url.set(drivername="postgresql", query={}).render_as_string())


@contextlib.contextmanager
def open_database(url: URL) -> Iterator[Database]:
    with open_engine(url) as engine:
        with failures_named(url):
            with changing_tables(engine) as connection:
                migrate(connection)
            if file := sqlite_file(url):
                _close_to_others(file)
                with engine.connect() as connection:  # so that readers never wait for a writer
                    connection.exec_driver_sql("PRAGMA journal_mode = WAL")
        yield sessionmaker(engine, expire_on_commit=False)


@contextlib.contextmanager
def open_engine(url: URL) -> Iterator[Engine]:
    """The database as it is, at whatever revision."""
    engine = _engine(url)
    try:
        yield engine
    finally:
        engine.dispose()


@contextlib.contextmanager
def failures_named(url: URL) -> Iterator[None]:
    try:
        yield
    except DBAPIError as error:
        raise InputError(
            msg("{name}: cannot be opened: {cause}", name=name_of(url), cause=cause_of(error))
        ) from None


def cause_of(error: StatementError) -> str:
    return str(error.orig).strip().partition("\n")[0]


@contextlib.contextmanager
def changing_tables(engine: Engine) -> Iterator[Connection]:
    """One transaction. SQLite alters a table by replacing it, so its foreign keys are off."""
    with engine.connect() as connection:
        try:
            if engine.dialect.name == "sqlite":
                connection.exec_driver_sql("PRAGMA foreign_keys = OFF")
                connection.exec_driver_sql("BEGIN IMMEDIATE")  # its driver begins none for DDL
            else:
                connection.begin()
            yield connection
            connection.commit()
        finally:
            connection.invalidate()  # so that no later use inherits its settings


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
        arguments = {"connect_timeout": 10, "application_name": APPLICATION}
        return create_engine(url, pool_pre_ping=True, connect_args=arguments, **options)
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
        connection.execute("PRAGMA secure_delete = ON")  # a deleted course leaves no bytes

    return engine


def revision_of(connection: Connection) -> str | None:
    """None for an empty database. Raises InputError for another program's, or a newer grader's."""
    name = name_of(connection.engine.url)
    context = MigrationContext.configure(connection, opts={"version_table": VERSION_TABLE})
    current = context.get_current_revision()
    if current is None and inspect(connection).get_table_names():
        raise InputError(
            msg("{name}: holds another program's tables; give grader an empty database", name=name)
        )
    if current is not None and current not in revisions():
        raise InputError(
            msg("{name}: was written by a newer grader; upgrade to open it", name=name)
        )
    return current


def revisions() -> list[str]:
    """The newest first."""
    return [script.revision for script in ScriptDirectory.from_config(_config()).walk_revisions()]


def migrate(connection: Connection, revision: str = "head") -> None:
    if revision_of(connection) != revisions()[0]:
        command.upgrade(_config(connection), revision)
        check_references(connection)


def check_references(connection: Connection) -> None:
    if connection.dialect.name != "sqlite":
        return
    if table := connection.exec_driver_sql("PRAGMA foreign_key_check").scalar():
        name = name_of(connection.engine.url)
        raise InputError(
            msg("{name}: a row of {table} refers to one that is missing", name=name, table=table)
        )


def _config(connection: Connection | None = None) -> Config:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", "grader.web.storage:migrations")
    return config
