import pytest

from grader.web.database import database_url, open_database
from tests.web.postgres import running_postgres


@pytest.fixture(scope="session")
def postgres():
    with running_postgres() as server:
        yield server


@pytest.fixture(params=["sqlite", "postgresql"])
def url(request, tmp_path):
    """Of an empty database. Every test that stands on it runs on both kinds."""
    given = request.param == "postgresql" and request.getfixturevalue("postgres").new_database()
    return database_url(tmp_path / "data", given)


@pytest.fixture
def database(url):
    with open_database(url) as opened:
        yield opened
