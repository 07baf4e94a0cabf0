"""`grader serve` and `grader submit`, each in a process of its own."""

import hashlib
import json
import os
import pty
import signal
import socket
import subprocess
import sys
import termios
import threading
import uuid
from http.server import BaseHTTPRequestHandler, HTTPServer

import psutil
import pytest

from grader.errors import InputError
from grader.web.address import Address
from grader.web.server import greeting
from tests.support import eventually, run_grader, write_tree
from tests.support.cluster import LoopbackCluster
from tests.web.harness import PASSWORD, PROBLEMS, RIGHT, WRONG, Course, Server

SLOW = "import time\ntime.sleep(0.2)\n" + RIGHT


@pytest.mark.exhaustive
def test_nothing_is_lost_or_doubled_by_a_kill(server):
    course = Course.set_up(server.new_person, server.link("setup"))
    sources = [f"{SLOW}# {uuid.uuid4()}" for _ in range(4)]  # so that none is in the cache

    def send_all():
        return [course.ada.send(source, key=source[-36:]).json()["id"] for source in sources]

    ids = send_all()
    course.ada.wait_for(ids[0])
    workers = psutil.Process(server.process.pid).children(recursive=True)
    assert course.ada.history()[0]["status"] == "pending"
    server.stop(signal.SIGKILL)
    server.start()
    assert send_all() == ids
    assert [course.ada.wait_for(id)["verdict"] for id in ids] == ["AC"] * 4
    assert len(course.ada.history()) == 4
    assert course.ada.get("/account").status_code == 200
    assert "/setup/" not in server.output
    eventually(lambda: not [each for each in workers if is_alive(each)])


def is_alive(process):
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


@pytest.mark.parametrize("database_option", ["postgresql"], indirect=True)
@pytest.mark.exhaustive
def test_it_outlasts_a_restart_of_postgresql(server, postgres):
    course = Course.set_up(server.new_person, server.link("setup"))
    id = course.ada.send(f"{SLOW}# {uuid.uuid4()}").json()["id"]
    postgres.stop()
    try:
        assert course.ada.get("/").status_code == 503
        assert course.ada.send(RIGHT).json()["error"]["code"] == "unavailable"
        eventually(lambda: "Judging is paused" in server.output)
    finally:
        postgres.start()
    assert course.ada.wait_for(id)["verdict"] == "AC"


@pytest.mark.exhaustive
def test_it_judges_on_a_cluster(problems, tmp_path):
    with LoopbackCluster(tmp_path) as cluster:
        cluster.start_scheduler()
        cluster.start_worker("only")
        with Server(tmp_path, "--problem-dir", problems, "--cluster", cluster.address) as server:
            ada = Course.set_up(server.new_person, server.link("setup")).ada
            assert ada.judged(f"{RIGHT}# {uuid.uuid4()}")["verdict"] == "AC"
            assert "not a number" in ada.judged(RIGHT, mode="input", input="x")["error"]
            assert list(cluster.cache_of("only").glob("*/cases/*"))


@pytest.fixture(scope="module")
def running(tmp_path_factory):
    folder = tmp_path_factory.mktemp("serve")
    with Server(folder, "--problem-dir", write_tree(folder / "problems", PROBLEMS)) as server:
        server.course = Course.set_up(server.new_person, server.link("setup"))
        server.data = folder / "grader-data"
        yield server


@pytest.fixture
def submit(running, tmp_path):
    write_tree(tmp_path, {"double.py": RIGHT, "twice.py": WRONG, "in.txt": "8", "bad.txt": "x"})

    def run(*args, **env):
        known = {"GRADER_SERVER": running.url, "GRADER_TOKEN": running.course.ada.token}
        home = {"XDG_CONFIG_HOME": str(tmp_path / "config")}
        return run_grader("submit", *args, cwd=tmp_path, env=known | home | env)

    return run


def test_it_listens_on_loopback_alone_and_logs_no_secret(running):
    listening = psutil.Process(running.process.pid).net_connections()
    assert {each.laddr.ip for each in listening} == {"127.0.0.1"}
    secrets = (
        PASSWORD,
        running.course.ada.token,
        running.course.ada.http.cookies["grader"],
        "/join/",
    )
    assert not [secret for secret in secrets if secret in running.output]


def test_a_submission_cannot_read_the_database(running):
    database = running.data / "grader.sqlite3"
    assert database.read_bytes().startswith(b"SQLite")
    peek = f"print(open({str(database)!r}, 'rb').read(6))"
    case = running.course.fang.judged(peek, mode="samples")["result"]["cases"][0]
    assert (case["verdict"], case["transcript"]["got"]) == ("RE", "")


def test_a_port_in_use_is_named(running, tmp_path):
    done = run_grader("serve", "--port", running.url.rpartition(":")[2], cwd=tmp_path)
    assert done.returncode == 2
    assert "choose another with --port" in done.stderr
    assert not list(tmp_path.iterdir())


def test_without_the_extra_it_says_how_to_get_it_and_submit_needs_none(tmp_path):
    hide = "import sys; sys.modules.update(fastapi=None, sqlalchemy=None, httpx=None)"
    start = [sys.executable, "-c", f"{hide}; from grader.cli import main; main()"]
    done = subprocess.run([*start, "serve"], capture_output=True, text=True, cwd=tmp_path)
    assert (done.returncode, "[web]" in done.stderr) == (2, True)
    assert subprocess.run([*start, "--help"], capture_output=True).returncode == 0


def test_the_demo_opens_with_the_example_class_and_leaves_nothing(tmp_path, monkeypatch):
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    with Server(tmp_path, "--demo") as server:
        student = server.new_person().join(server.link("join"))
        assert len(student.history()) == 6
        teacher = server.new_person().join(server.link("setup"), login="rhea", name="Rhea")
        assert "Ada Quill" in teacher.get("/teach/assignments/1").text
        assert list(tmp_path.glob("grader-demo-*"))
        assert server.stop(signal.SIGINT) == 0
    assert not [*tmp_path.glob("grader-demo-*"), *tmp_path.glob("grader-data")]


def test_the_demo_never_mixes_with_a_course(course, site):
    with pytest.raises(InputError, match="holds a course"):
        greeting(site, setup=False, demo=True)


@pytest.mark.parametrize(
    ("given", "url"),
    [
        ("https://Judge.Example.edu:443/", "https://judge.example.edu"),
        ("http://[::1]:8000", "http://[::1]:8000"),
        ("judge.example.edu", None),
        ("https://example.edu/judge", None),
        ("https://example.edu:port", None),
    ],
)
def test_the_public_address(given, url):
    if url:
        assert Address.parse(given).url == url
    else:
        with pytest.raises(InputError, match="--url"):
            Address.parse(given)


def test_submit_exits_as_run_does(submit):
    right = submit("double.py", "--json")
    assert (right.returncode, json.loads(right.stdout)["score"]) == (0, 100)
    wrong = submit("twice.py")
    assert (wrong.returncode, "Wrong answer" in wrong.stdout) == (1, True)
    assert "Stored as submission" in wrong.stderr


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "gbk"])
def test_submit_sends_the_files_own_bytes(submit, tmp_path, encoding):
    saved = f"# 读入一个整数，然后输出它的两倍。\n{RIGHT}".replace("\n", "\r\n").encode(encoding)
    (tmp_path / "double.py").write_bytes(saved)
    result = json.loads(submit("double.py", "--json").stdout)
    assert (result["verdict"], result["sha256"]) == ("AC", hashlib.sha256(saved).hexdigest())
    assert "message_ids" not in result


def test_submit_shows_the_points_that_count_in_the_chosen_language(submit, running):
    running.course.amend("overrides: [{student: '0401', exercise: twice, score: 7, reason: oral}]")
    done = submit("twice.py", "--locale", "zh")
    running.course.amend("")
    assert "7 / 100" in done.stdout
    assert "分数由老师手动给出：oral" in done.stdout
    assert "已保存为提交" in done.stderr
    assert "答案错误" in done.stdout


def test_submit_practices_without_an_attempt(submit, running):
    before = running.course.ada.history()
    assert submit("double.py", "--samples").returncode == 0
    assert "16" in submit("twice.py", "--input", "in.txt").stdout
    invalid = submit("double.py", "--input", "bad.txt")
    assert (invalid.returncode, "bad.txt: " in invalid.stderr) == (2, True)
    assert running.course.ada.history() == before


@pytest.mark.parametrize(
    ("args", "env", "words"),
    [
        (["--problem", "doubel"], {}, "did you mean 'double'"),
        ([], {"GRADER_TOKEN": "abc"}, "the token was refused"),
        ([], {"GRADER_TOKEN": "a\nb"}, "not a token"),
        ([], {"GRADER_TOKEN": ""}, "set GRADER_TOKEN"),
        ([], {"GRADER_SERVER": ""}, "--server URL"),
        (["--server", "file:///x"], {}, "should look like"),
    ],
)
def test_a_bad_call_of_submit_gets_one_line(submit, args, env, words):
    done = submit("double.py", *args, **env)
    assert (done.returncode, len(done.stderr.splitlines())) == (2, 1)
    assert words in done.stderr


def test_a_typed_token_is_kept_privately_and_for_its_server_alone(submit, running, tmp_path):
    keyboard, terminal = pty.openpty()
    command = [sys.executable, "-m", "grader", "submit", "double.py", "--samples", "--server"]
    process = subprocess.Popen(
        [*command, f"{running.url}/account"],
        cwd=tmp_path,
        env=os.environ | {"XDG_CONFIG_HOME": str(tmp_path / "config")},
        stdin=terminal,
        stdout=terminal,
        stderr=terminal,
        start_new_session=True,
    )
    os.close(terminal)
    shown = b""
    while b"/account:" not in shown:
        shown += os.read(keyboard, 1000)
    eventually(lambda: not termios.tcgetattr(keyboard)[3] & termios.ECHO)
    os.write(keyboard, f"{running.course.ada.token}\n".encode())
    assert process.wait(120) == 0
    os.close(keyboard)
    assert (tmp_path / "config" / "grader" / "private").stat().st_mode & 0o077 == 0
    assert submit("double.py", "--samples", GRADER_TOKEN="", GRADER_SERVER="").returncode == 0
    another = running.url.replace("127.0.0.1", "localhost")
    assert "set GRADER_TOKEN" in submit("double.py", GRADER_TOKEN="", GRADER_SERVER=another).stderr


@pytest.fixture
def proxy(running):
    """In front of the server. It loses the first answer, or else only redirects."""

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            front.requests.append(self.path)
            if front.redirect:
                self.send_response(302)
                self.send_header("Location", "/elsewhere")
                return self.end_headers()
            http = running.new_person().http
            answer = http.request(self.command, self.path, content=body, headers=dict(self.headers))
            if len(front.requests) == 1:
                return self.connection.shutdown(socket.SHUT_RDWR)
            self.send_response(answer.status_code)
            self.end_headers()
            return self.wfile.write(answer.content)

        do_GET = do_POST

    with HTTPServer(("127.0.0.1", 0), Handler) as front:
        front.requests, front.redirect = [], False
        front.url = f"127.0.0.1:{front.server_port}"
        threading.Thread(target=front.serve_forever).start()
        yield front
        front.shutdown()


def test_submit_repeats_a_request_whose_answer_was_lost_and_it_counts_once(submit, running, proxy):
    before = len(running.course.ada.history())
    assert submit("double.py", "--server", proxy.url).returncode == 0
    assert proxy.requests[:2] == ["/api/v1/submissions?translatable=1"] * 2
    assert len(running.course.ada.history()) == before + 1


def test_submit_takes_its_token_along_no_redirect(submit, proxy):
    proxy.redirect = True
    assert submit("double.py", "--server", proxy.url).returncode == 2
    assert proxy.requests == ["/api/v1/submissions?translatable=1"]
