"""A restore equals its backup, whatever the tables are."""

import contextlib
import json
import sqlite3
import stat
import zipfile
from datetime import UTC, datetime

import pytest
import sqlalchemy as sa

from grader.errors import InputError
from grader.web.storage import rows
from grader.web.storage.backup import back_up, restore
from grader.web.storage.database import database_url, open_database
from grader.web.storage.tables import SubmissionRow, Table, User, UtcTime
from tests.stored.release import V1
from tests.support import run_grader, write_tree
from tests.web.postgres import on_both_databases

MOMENT = datetime(2030, 3, 1, 7, 59, 59, 250, UTC)


def awkward(column, number):
    """A value for any column of any table, so that a new table is tested unasked."""
    if column.nullable and number == 2:
        return None  # in a JSON column, that may be JSON's own null
    kinds = {
        sa.Enum: lambda: column.type.enums[0],
        sa.Boolean: lambda: number == 1,
        sa.Integer: lambda: number,
        sa.Float: lambda: 0.1 + 0.2 * number,
        sa.LargeBinary: lambda: bytes(range(256)),
        sa.JSON: lambda: [{"王": None}, 1.5],
        UtcTime: lambda: MOMENT,
    }
    made = (make() for kind, make in kinds.items() if isinstance(column.type, kind))
    return next(made, f"00{number} 王芳\r\n\u2028'\\")


def fill(url):
    with open_database(url) as database, database.begin() as db:
        for table in reversed(Table.metadata.sorted_tables):
            db.execute(table.delete())
        for table in Table.metadata.sorted_tables:
            for number in (1, 2):
                db.execute(table.insert().values({c: awkward(c, number) for c in table.columns}))
        new_submission(db, id=40)
        db.execute(sa.delete(SubmissionRow).where(SubmissionRow.id == 40))


def new_submission(db, **id):
    table = SubmissionRow.__table__
    values = {c.name: awkward(c, 1) for c in table.columns if c.name != "id"}
    added = db.execute(table.insert().values(values | id | {"request_key": "new"}))
    return added.inserted_primary_key[0]


def contents(url):
    with open_database(url) as database, database() as db:
        return {
            table.name: db.execute(table.select().order_by(*table.primary_key)).all()
            for table in Table.metadata.sorted_tables
        }


def members(file):
    with zipfile.ZipFile(file) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def place(folder):
    return folder, database_url(folder, None)


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    data = write_tree(tmp_path_factory.mktemp("live"), {"keys/王.pem": "secret"})
    fill(database_url(data, None))
    for name in ("earlier.zip", "backup.zip"):
        back_up(data / name, *place(data))
    return data / "backup.zip"


@on_both_databases
def test_a_restore_equals_its_backup_there_and_back(saved, url, tmp_path):
    original = contents(database_url(saved.parent, None))
    assert all(len(found) == 2 for found in original.values())
    restore(saved, tmp_path / "data", url, replace=False)
    assert contents(url) == original

    back_up(tmp_path / "again.zip", tmp_path / "data", url)
    first, again = members(saved), members(tmp_path / "again.zip")
    assert first | {"backup.json": ""} == again | {"backup.json": ""}
    assert [name for name in first if name.startswith("files/")] == ["files/keys/王.pem"]
    with open_database(url) as database, database() as db:
        assert new_submission(db) == 41  # a deleted one's address is never another's
        with pytest.raises(InputError, match="stop the server"):
            restore(saved, tmp_path / "data", url, replace=True)

    restore(tmp_path / "again.zip", *place(tmp_path / "back"), replace=False)
    assert contents(database_url(tmp_path / "back", None)) == original
    for private in (saved, tmp_path / "back/keys/王.pem", tmp_path / "back/grader.sqlite3"):
        assert stat.S_IMODE(private.stat().st_mode) == 0o600


@pytest.mark.exhaustive
def test_a_backup_is_of_one_moment_and_replacing_keeps_what_was_there(url, tmp_path, monkeypatch):
    fill(url)
    before, read_rows, data = contents(url), rows.read_rows, tmp_path / "data"
    with open_database(url) as database, monkeypatch.context() as patch:

        def read_while_others_write(connection, table):
            with database.begin() as db:
                db.execute(sa.update(User).values(name=table.name))
            return read_rows(connection, table)

        patch.setattr(rows, "read_rows", read_while_others_write)
        back_up(tmp_path / "b.zip", data, url)
    with pytest.raises(InputError, match="--replace"):
        restore(tmp_path / "b.zip", data, url, replace=False)
    _, kept = restore(tmp_path / "b.zip", data, url, replace=True)
    assert contents(url) == before
    assert members(kept)["tables/users.jsonl"] != members(tmp_path / "b.zip")["tables/users.jsonl"]


@pytest.fixture
def released(tmp_path):
    (tmp_path / "old").mkdir()
    with contextlib.closing(sqlite3.connect(tmp_path / "old/grader.sqlite3")) as db:
        db.executescript((V1 / "web/sqlite.sql").read_text(encoding="utf-8"))
    return tmp_path / "old"


@pytest.mark.exhaustive
def test_a_backup_of_release_1_is_migrated_as_it_is_restored(released, url, tmp_path):
    before = (released / "grader.sqlite3").read_bytes()
    back_up(tmp_path / "old.zip", *place(released))
    assert (released / "grader.sqlite3").read_bytes() == before
    restore(tmp_path / "old.zip", tmp_path / "data", url, replace=False)
    restored, migrated = contents(url), contents(database_url(released, None))
    assert restored["submissions"]
    assert restored == migrated


def changed(saved, name, content):
    file = saved.parent.parent / "changed.zip"
    with zipfile.ZipFile(file, "w") as archive:
        for each, data in (members(saved) | {name: content}).items():
            archive.writestr(each, data)
    return file.read_bytes()


def test_a_damaged_or_newer_backup_changes_nothing(saved, tmp_path):
    whole, manifest = saved.read_bytes(), json.loads(members(saved)["backup.json"])
    users = members(saved)["tables/users.jsonl"]
    flipped = whole.index(b"tables/users.jsonl") + 60

    def saying(**keys):
        return changed(saved, "backup.json", json.dumps(manifest | keys))

    data, url = place(tmp_path / "data")
    for content, why in [
        (b"", "damaged"),
        (whole[:-30], "damaged"),
        (whole[:flipped] + bytes([whole[flipped] ^ 1]) + whole[flipped + 1 :], "damaged"),
        (saying(format=2), "newer grader"),
        (saying(revision="999"), "newer grader"),
        (saying(files=["../outside"]), "damaged"),
        (changed(saved, "tables/users.jsonl", users.splitlines()[0]), "damaged"),
    ]:
        (tmp_path / "bad.zip").write_bytes(content)
        with pytest.raises(InputError, match=why):
            restore(tmp_path / "bad.zip", data, url, replace=False)
    restore(saved, data, url, replace=False)  # it is still empty


def test_a_backup_needs_a_database_and_spares_other_files(saved, tmp_path):
    with pytest.raises(InputError, match="holds no web judge"):
        back_up(tmp_path / "b.zip", *place(tmp_path / "misspelt"))
    with pytest.raises(InputError, match="is not a backup"):
        back_up(saved.parent / "grader.sqlite3", *place(saved.parent))
    assert not list(tmp_path.iterdir())


@pytest.mark.exhaustive
def test_the_commands(released, tmp_path):
    done = run_grader("backup", "b.zip", "--data", released, cwd=tmp_path)
    assert "submissions in b.zip" in done.stdout
    assert run_grader("restore", "b.zip", cwd=tmp_path).returncode == 0
    assert run_grader("restore", "b.zip", cwd=tmp_path).returncode == 2
