import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from argon2 import PasswordHasher
from starlette.testclient import TestClient

from grader.grading import judge_error
from grader.judge import Settings
from grader.sandbox import choose_isolation
from grader.web.address import Address
from grader.web.app import create_app
from grader.web.auth import accounts
from grader.web.courses.assignments import AssignmentStore
from grader.web.queue import dispatcher
from grader.web.server import greeting
from grader.web.site import open_site
from grader.web.storage.database import database_url, open_database
from grader.workers import open_workers
from tests.support import write_tree
from tests.support.browser import browser, tab  # noqa: F401
from tests.web.harness import PROBLEMS, Course, Person, Server
from tests.web.postgres import DATABASES, running_postgres


@pytest.fixture(scope="session")
def postgres():
    with running_postgres() as server:
        yield server


@pytest.fixture(params=DATABASES)
def database_option(request):
    """For `--database`, and empty. `make test-all` runs a test that uses it on both kinds."""
    if request.param == "sqlite":
        return ""
    return request.getfixturevalue("postgres").empty_database()


@pytest.fixture
def url(database_option, tmp_path):
    return database_url(tmp_path / "data", database_option)


@pytest.fixture
def database(url):
    with open_database(url) as opened:
        yield opened


@pytest.fixture
def problems(tmp_path):
    return write_tree(tmp_path / "problems", PROBLEMS)


@pytest.fixture(scope="module")  # a longer life would leave its process to the workers' tests
def real_workers():
    with open_workers(1) as workers:
        yield workers


class SteeredWorkers:
    """The real workers, behind a gate that a test can shut and a fault that it can switch on."""

    capacity, judged, reused = 1, 0, 0
    machines = dict

    def __init__(self, workers, threads):
        self._workers, self._threads = workers, threads
        self.gate = threading.Event()
        self.gate.set()
        self.failures = 0
        self.jobs, self.explanations = [], []

    def submit(self, job, *, fresh=False):
        (self.explanations if job.judged else self.jobs).append(job)
        return self._threads.submit(self._judge, job, fresh)

    def _judge(self, job, fresh):
        self.gate.wait()
        if self.failures and not job.judged:
            self.failures -= 1
            return judge_error(job, "the disk under /secret/cases is full")
        return self._workers.submit(job, fresh=fresh).result()


@pytest.fixture
def workers(real_workers):
    with ThreadPoolExecutor() as threads:
        steered = SteeredWorkers(real_workers, threads)
        yield steered
        steered.gate.set()


@pytest.fixture
def address():
    return Address("http://localhost")


@pytest.fixture
def site(address, database, problems, workers, monkeypatch):
    monkeypatch.setattr(dispatcher, "RETRY_SECONDS", (0, 0))
    monkeypatch.setattr(dispatcher, "SWEEP_SECONDS", 0.1)
    cheap = PasswordHasher(time_cost=1, memory_cost=8, parallelism=1)
    monkeypatch.setattr(accounts, "_hasher", cheap)
    assignments = AssignmentStore([problems], Settings(choose_isolation(None)), local=False)
    with open_site(address, database, assignments, workers) as opened:
        yield opened


@pytest.fixture(scope="session")
def apps():
    """By address. Each takes longer to set up than most tests take to run."""
    return {}


@pytest.fixture
def app(site, apps):
    if site.address not in apps:
        apps[site.address] = create_app(site)
    app = apps[site.address]
    app.state.site = site
    return app


@pytest.fixture
def server(database_option, problems, tmp_path):
    with Server(tmp_path, "--problem-dir", problems, "--database", database_option) as running:
        yield running


@pytest.fixture
def new_person(app, address):
    return lambda at="127.0.0.1": Person(TestClient(app, base_url=address.url, client=(at, 1)))


@pytest.fixture
def setup_link(site):
    return greeting(site, setup=False, demo=False)[-1].strip()


@pytest.fixture
def course(new_person, setup_link):
    return Course.set_up(new_person, setup_link)
