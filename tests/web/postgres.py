"""A PostgreSQL of the tests' own, in a temporary folder and on a Unix socket alone."""

import contextlib
import glob
import os
import shutil
import subprocess
import tempfile
from pathlib import Path

import psycopg
import pytest

from tests.support import require

DATABASES = ["sqlite", pytest.param("postgresql", marks=pytest.mark.exhaustive)]
# For a test of what the two do differently, such as locking: `make test` runs it on both.
on_both_databases = pytest.mark.parametrize(
    "database_option",
    ["sqlite", pytest.param("postgresql", marks=pytest.mark.standard)],
    indirect=True,
)


class Postgres:
    def __init__(self, folder):
        folders = sorted(glob.glob("/usr/lib/postgresql/*/bin"), reverse=True)
        initdb = shutil.which("initdb", path=os.pathsep.join([*folders, os.environ["PATH"]]))
        require(initdb, "PostgreSQL is not installed; on Debian, apt install postgresql")
        self._programs = Path(initdb).resolve().parent
        self._folder = folder
        self._user = "nobody" if os.geteuid() == 0 else None  # it refuses to run as root
        if self._user:
            shutil.chown(folder, self._user)
        self._run("initdb", "--username=judge", "--auth=trust", "--encoding=UTF8", "--no-sync")

    def start(self):
        options = f"-c listen_addresses='' -c fsync=off -c unix_socket_directories={self._folder}"
        self._run("pg_ctl", "start", "--wait", "--log", f"{self._folder}/log", "-o", options)

    def stop(self):
        self._run("pg_ctl", "stop", "--wait", "--mode=fast")

    def empty_database(self):
        """The same one each time: making and deleting a database takes most of a second."""
        url = f"postgresql://judge@/postgres?host={self._folder}"
        with psycopg.connect(url, autocommit=True) as connection:
            connection.execute("DROP SCHEMA public CASCADE; CREATE SCHEMA public")
        return url

    def _run(self, program, *args):
        done = subprocess.run(
            [self._programs / program, *args],
            env={"PGDATA": f"{self._folder}/data", "LC_ALL": "C", "PATH": os.defpath},
            cwd=self._folder,
            user=self._user,
            capture_output=True,
            text=True,
            timeout=120,
        )
        assert done.returncode == 0, done.stdout + done.stderr


@contextlib.contextmanager
def running_postgres():
    # Not under pytest's folder: another user cannot enter it, and a socket's path must be short.
    with tempfile.TemporaryDirectory(prefix="grader-pg-", dir="/tmp") as folder:
        server = Postgres(folder)
        server.start()
        try:
            yield server
        finally:
            server.stop()
