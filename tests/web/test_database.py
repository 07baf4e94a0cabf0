import sqlite3
import stat
from contextlib import closing
from datetime import UTC, datetime, timedelta, timezone

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from sqlalchemy import select, text

from grader.errors import InputError
from grader.web.auth import accounts
from grader.web.storage.database import VERSION_TABLE, database_url, open_database
from grader.web.storage.tables import Purpose, Table, Token, User
from tests.web.postgres import on_both_databases


@on_both_databases
def test_the_migrations_build_exactly_the_models(database):
    with database() as db:
        context = MigrationContext.configure(db.connection(), opts={"version_table": VERSION_TABLE})
        assert compare_metadata(context, Table.metadata) == []


@on_both_databases
def test_opening_again_keeps_what_was_stored(url):
    with open_database(url) as database, database.begin() as db:
        accounts.add_user(db, "007", "王芳")
    with open_database(url) as database, database() as db:
        assert db.execute(select(User.login, User.name)).all() == [("007", "王芳")]


@on_both_databases
def test_a_newer_database_is_refused(url):
    with open_database(url) as database, database.begin() as db:
        db.execute(text(f"UPDATE {VERSION_TABLE} SET version_num = '999'"))
    with pytest.raises(InputError, match="written by a newer grader"), open_database(url):
        pass


@on_both_databases
def test_a_time_comes_back_as_the_same_instant(database):
    moment = datetime(2030, 3, 1, 7, 59, 59, 250, timezone(timedelta(hours=8)))
    with database.begin() as db:
        db.add(Token(sha256="x", purpose=Purpose.SETUP, expires_at=moment))
    with database() as db:
        assert db.scalar(select(Token.expires_at)) == moment.astimezone(UTC)


def test_another_programs_database_is_left_as_it_is(tmp_path):
    file = tmp_path / "theirs.db"
    theirs = sqlite3.connect(file)
    theirs.execute("CREATE TABLE recipes (name)")
    theirs.close()
    before = file.read_bytes()
    url = database_url(tmp_path, f"sqlite:///{file}")
    with pytest.raises(InputError, match="another program's tables"), open_database(url):
        pass
    assert file.read_bytes() == before


def test_a_file_that_is_no_database_is_named(tmp_path):
    (tmp_path / "grader.sqlite3").write_text("notes\n" * 100)
    url = database_url(tmp_path, None)
    with pytest.raises(InputError, match="sqlite3: cannot be opened"), open_database(url):
        pass


def test_a_new_database_is_private_and_commits_durably(tmp_path):
    with open_database(database_url(tmp_path / "data", None)) as database, database() as db:
        assert db.scalar(text("PRAGMA synchronous")) == 2
        assert db.scalar(text("PRAGMA journal_mode")) == "wal"
    assert stat.S_IMODE((tmp_path / "data").stat().st_mode) == 0o700
    assert stat.S_IMODE((tmp_path / "data" / "grader.sqlite3").stat().st_mode) == 0o600


def test_a_backup_of_a_running_server_opens_and_is_closed_to_others(tmp_path):
    copy = tmp_path / "grader.sqlite3"
    with open_database(database_url(tmp_path / "live", None)) as database:
        with database.begin() as db:
            accounts.add_user(db, "007", "王芳")
        with (
            closing(sqlite3.connect(tmp_path / "live" / "grader.sqlite3")) as live,
            closing(sqlite3.connect(copy)) as backup,
        ):
            live.backup(backup)
    copy.chmod(0o644)
    with open_database(database_url(tmp_path, None)) as database, database() as db:
        assert db.scalar(select(User.login)) == "007"
        assert not [file for file in tmp_path.glob("grader.*") if file.stat().st_mode & 0o007]


@pytest.mark.parametrize(
    "given",
    [
        "mysql://ada:hunter2@localhost/x",
        "hunter2",
        "sqlite://",
        "postgresql://ada:hunter2@localhost:port/x",
        "postgresql://ada:hunter2@/x?host={folder}",
        "postgres://ada@/x?host={folder}&password=hunter2",
    ],
)
def test_a_bad_url_gives_one_line_without_its_password(tmp_path, given):
    with (
        pytest.raises(InputError) as caught,
        open_database(database_url(tmp_path, given.format(folder=tmp_path))),
    ):
        pass
    assert "hunter2" not in str(caught.value)
    assert "\n" not in str(caught.value)
