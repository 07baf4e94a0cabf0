"""`grader serve` on a database that the released version wrote."""

import contextlib
import html
import json
import shutil
import sqlite3

import psycopg
import pytest

from tests.stored.release import MEASURED, V1, WORDED, broken, stored
from tests.web.harness import Server
from tests.web.postgres import DATABASES, running_postgres

SECRETS = stored("web/secrets.json")
ANSWERS = stored("web/answers.json")
WAITING = 5  # the submission that was in the queue when the old server was killed


@contextlib.contextmanager
def restored(kind, folder):
    """The value of `--database`."""
    dump = (V1 / "web" / f"{kind}.sql").read_text(encoding="utf-8")
    if kind == "sqlite":
        (folder / "grader-data").mkdir()
        with contextlib.closing(sqlite3.connect(folder / "grader-data" / "grader.sqlite3")) as db:
            db.executescript(dump)
        yield ""
    else:
        with running_postgres() as postgres:
            url = postgres.empty_database()
            with psycopg.connect(url) as db:
                db.execute(dump)
            yield url


@pytest.fixture(scope="module", params=DATABASES)
def start(request, tmp_path_factory):
    """Starts a server on a new copy of the database."""

    @contextlib.contextmanager
    def started():
        folder = tmp_path_factory.mktemp("stored")
        shutil.copytree(V1 / "problems", folder / "problems")
        with (
            restored(request.param, folder) as database,
            Server(folder, "--problem-dir", "problems", "--database", database) as server,
        ):
            yield server

    return started


@pytest.fixture(scope="module")
def server(start):
    """Shared by the tests that change no grade."""
    with start() as running:
        yield running


def signed_in(server, login):
    person = server.new_person()
    assert person.sign_in(login, SECRETS["password"]).status_code == 303
    return person


def with_the_old_token(server):
    person = server.new_person()
    person._token = SECRETS["token"]
    return person


def text_of(answer):
    assert answer.status_code == 200, answer.text
    return html.unescape(answer.text)


def grades_csv(teacher):
    return teacher.get("/teach/assignments/1/grades.csv").content.decode("utf-8-sig")


def test_the_old_session_and_link_still_sign_in(server):
    fang = server.new_person()
    fang.http.cookies.update(SECRETS["cookies"])
    assert "王芳" in text_of(fang.get("/account"))
    assert "Ed Absent" in text_of(server.new_person().join(SECRETS["link"]).get("/account"))
    assert "/setup/" not in server.output


def test_the_old_token_gets_the_same_answers(server):
    fang = with_the_old_token(server)
    for path, old in ANSWERS["api"].items():
        new = json.loads(fang.api(path).text.replace(server.url, "http://localhost"))
        assert broken(old, new, () if "id" in old else {"message"}) == []


@pytest.mark.parametrize("locale", ["en", "zh"])
def test_the_old_draft_and_results_are_shown(server, locale):
    fang = signed_in(server, "40102")
    assert SECRETS["draft"] in text_of(fang.get(f"/assignments/1/total?locale={locale}"))
    feedback = ANSWERS["api"]["submissions/1"]["result"]["feedback"]
    words = feedback["zh"] if locale == "zh" else feedback
    page = text_of(fang.get(f"/runs/1?locale={locale}"))
    assert [key for key in ("explanation", "mistake", "hint") if words[key] not in page] == []
    assert "35" in text_of(fang.get(f"/runs/3?locale={locale}"))
    assert fang.get("/runs/1/source").content == (V1 / "class/40102/divisor.py").read_bytes()


def test_every_route_is_still_there(server):
    """No form carries its CSRF token, so a POST is refused, but not as unknown."""
    teacher = signed_in(server, "rhea")
    bearer = {"Authorization": f"Bearer {teacher.token}"}

    def status(method, path):
        headers = bearer if path.startswith("/api/") else {}
        return teacher.http.request(method, path, headers=headers).status_code

    assert {route: status(*route.split()) for route in ANSWERS["routes"]} == ANSWERS["routes"]
    assert teacher.get("/teach/assignments/1/file").content == (V1 / "assignment.yaml").read_bytes()


def test_the_queue_goes_on_and_a_regrade_gives_the_same_grades(start):
    # The waiting submission is worth 30 points.
    expected = ANSWERS["grades.csv"].replace("graded,50,0,0,50,", "graded,50,30,0,80,")
    with start() as server:
        teacher, fang = signed_in(server, "rhea"), with_the_old_token(server)
        assert teacher.wait_for(WAITING)["verdict"] == "AC"
        assert grades_csv(teacher) == expected

        assert teacher.post("/teach/assignments/1/regrade").status_code == 303
        again = {id: teacher.wait_for(id)["result"] for id in (1, 2, 4, WAITING)}
        for id in (1, 2):
            old = ANSWERS["api"][f"submissions/{id}"]["result"]
            assert broken(old, again[id], MEASURED | WORDED) == []
        assert grades_csv(teacher) == expected

        new = fang.judged((V1 / "class/40101/half.sh").read_text(), file="half.sh")
        assert (new["id"], new["verdict"]) == (WAITING + 1, "AC")
