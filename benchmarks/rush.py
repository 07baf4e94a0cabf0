"""The last minute before a deadline, with the server killed in the middle of it.

Starts `grader serve` on loopback. Each student opens their pages, submits a program of the example
class (made unique, so that no result comes from the cache) and watches for the verdict as the
page's script does, while the instructor reloads the class grid. Halfway, the server gets SIGKILL
and is started again; a student who gets no answer presses the button again.

Exits with 1 if a submission is lost, doubled or left without a grade.
"""

import argparse
import json
import platform
import random
import re
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection, HTTPException
from pathlib import Path

import httpx
from sqlalchemy import select

from grader.files import bundled
from grader.source import read_source
from grader.web.storage.database import database_url, open_database
from grader.web.storage.tables import SubmissionRow

PASSWORD = {"password": "rush-hour", "again": "rush-hour"}
GIVE_UP_SECONDS = 1800
LANGUAGES = {".py": ("python", "#"), ".cpp": ("cpp", "//")}


class Server:
    def __init__(self, folder: Path, options: list[str]) -> None:
        self._command = [sys.executable, "-m", "grader", "serve", "--data", str(folder), *options]
        self.port = 0

    def start(self) -> None:
        command = [*self._command, "--port", str(self.port)]
        self.process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True)
        self.port = int(self.read_line().rpartition(":")[2])

    def read_line(self) -> str:
        assert self.process.stdout
        return self.process.stdout.readline() or sys.exit("the server did not start")


class Browser:
    """On http.client, which costs little: the load shares its cores with the server."""

    def __init__(self, rush: "Rush", link: str, **fields: str) -> None:
        self._rush = rush
        self._connection = HTTPConnection("127.0.0.1", rush.server.port, timeout=60)
        self._cookie = ""
        path = httpx.URL(link.strip()).path
        self.get(path)
        self.post(path, **PASSWORD, **fields)
        self.get("/account")

    def get(self, path: str, kind: str = "") -> str:
        page = self._request("GET", path, b"", {}, kind)
        if found := re.search(r'name="csrf" value="(\w+)"', page):
            self._csrf = found[1]
        return page

    def post(self, path: str, kind: str = "", file: str = "", **fields: str) -> str:
        data = fields | {"csrf": self._csrf}
        form = httpx.Request(
            "POST", "/", data=data, files={"file": ("file", file)} if file else None
        )
        headers = {"Content-Type": form.headers["Content-Type"], "Accept": "application/json"}
        return self._request("POST", path, form.read(), headers, kind)

    def _request(self, method: str, path: str, body: bytes, headers: dict, kind: str) -> str:
        rush = self._rush
        while time.monotonic() < rush.give_up:
            began, during_outage = time.monotonic(), rush.outage.is_set()
            try:
                self._connection.request(method, path, body, headers | {"Cookie": self._cookie})
                answer = self._connection.getresponse()
                text = answer.read().decode()
            except (OSError, HTTPException):
                self._connection.close()
                rush.repeated[kind] += 1
                time.sleep(random.uniform(1, 3))
                continue
            if answer.status >= 400:
                raise RuntimeError(f"{method} {path}: {answer.status} {text[:200]}")
            if kind and not during_outage:
                rush.times[kind].append(time.monotonic() - began)
            self._cookie = answer.getheader("Set-Cookie", self._cookie).partition(";")[0]
            return text
        raise TimeoutError(f"{method} {path}")


class Rush:
    def __init__(self, server: Server) -> None:
        self.server = server
        self.give_up = time.monotonic() + GIVE_UP_SECONDS
        self.outage = threading.Event()
        self.over = threading.Event()
        self.times: dict[str, list[float]] = defaultdict(list)
        self.repeated: Counter[str] = Counter()
        self.waits: list[float] = []

    def student(self, browser: Browser, program: Path, delay: float) -> int:
        """Returns the id under which the submission was acknowledged."""
        time.sleep(delay)
        editor = f"/assignments/1/{program.stem}"
        browser.get("/", "assignments")
        key = re.findall(r'name="key" value="(\w+)"', browser.get(editor, "editor"))[0]
        language, comment = LANGUAGES[program.suffix]
        code = f"{read_source(program).text}\n{comment} {key}\n"
        sent = browser.post(editor, "submit", do="submit", key=key, language=language, code=code)
        run, acknowledged, wait = json.loads(sent)["url"], time.monotonic(), 0.2
        waiting = r'data-stage="waiting".*?data-rest-ms="(\d+)"'
        while rest := re.findall(waiting, browser.get(f"{run}/panel", "polling")):
            wait = max(wait, int(rest[0]) / 1000)
            time.sleep(wait)
            wait = min(wait * 1.4, 3)
        self.waits.append(time.monotonic() - acknowledged)
        browser.get(run, "result")
        return int(run.rpartition("/")[2])

    def instructor(self, browser: Browser) -> None:
        while not self.over.wait(10):
            browser.get("/teach/assignments/1", "class grid")

    def crash(self) -> float:
        """Returns the seconds until the server answers again."""
        began = time.monotonic()
        self.outage.set()
        self.server.process.kill()
        self.server.process.wait()
        self.server.start()
        httpx.get(f"http://127.0.0.1:{self.server.port}/sign-in", timeout=60, trust_env=False)
        self.outage.clear()
        return time.monotonic() - began


def set_up(rush: Rush, count: int) -> tuple[Browser, list[Browser]]:
    rush.server.read_line()
    teacher = Browser(rush, rush.server.read_line(), login="teacher", name="Teacher")
    roster = "".join(f"{50000 + number},Student {number}\n" for number in range(count))
    teacher.post("/teach/people/roster", file=f"id,name\n{roster}")
    assignment = (bundled("examples") / "assignment.yaml").read_text(encoding="utf-8")
    teacher.post("/teach/assignments", file=assignment, open="on")
    links = re.findall(r"<code>(http\S+)</code>", teacher.post("/teach/people/links"))
    return teacher, [Browser(rush, link) for link in links]


def measure(server: Server, count: int, seconds: float) -> tuple[Rush, list[int]]:
    rush = Rush(server)
    teacher, students = set_up(rush, count)
    files = sorted(bundled("examples").glob("class/*/*"))
    exercises = {path.parent.name for path in bundled("problems").glob("*/problem.yaml")}
    programs = [path for path in files if path.suffix in LANGUAGES and path.stem in exercises]
    # By the day of a deadline, the cases are built and the compilers warm.
    for program in {path.name: path for path in programs}.values():
        Rush(server).student(teacher, program, 0)
    rush.times.clear()
    chance = random.Random(1)
    plans = [(each, chance.choice(programs), chance.uniform(0, seconds)) for each in students]
    with ThreadPoolExecutor(count + 1) as threads:
        try:
            watching = threads.submit(rush.instructor, teacher)
            runs = [threads.submit(rush.student, *plan) for plan in plans]
            time.sleep(seconds / 2)
            print(f"SIGKILL at {seconds / 2:g} s; answering again after {rush.crash():.1f} s")
            acknowledged = [run.result() for run in runs]
            rush.over.set()
            watching.result()
        finally:
            rush.over.set()
            rush.give_up = 0
    return rush, acknowledged


def print_times(rush: Rush) -> None:
    pages = [time for kind in ("assignments", "editor", "result") for time in rush.times[kind]]
    rows = {**rush.times, "all whole pages": pages + rush.times["class grid"]}
    print(f"{'request':18}{'count':>7}{'median ms':>11}{'p95 ms':>9}{'most ms':>9}")
    for kind, times in rows.items():
        if ordered := sorted(1000 * each for each in times):
            p95 = ordered[(95 * len(ordered) - 1) // 100]
            median = statistics.median(ordered)
            print(f"{kind:18}{len(ordered):7}{median:11.0f}{p95:9.0f}{ordered[-1]:9.0f}")
    print(
        f"verdict after: median {statistics.median(rush.waits):.1f} s, most {max(rush.waits):.1f} s"
    )
    print(f"sent again for want of an answer: {rush.repeated['submit']} submissions")


def audit(folder: Path, database: str | None, acknowledged: list[int]) -> bool:
    with open_database(database_url(folder, database)) as sessions, sessions() as db:
        stored = db.scalars(select(SubmissionRow).where(SubmissionRow.user_id != 1)).all()
    lost = set(acknowledged) - {each.id for each in stored}
    doubled = len(stored) - len({each.user_id for each in stored})
    ungraded = sum(each.score is None for each in stored)
    print(f"verdicts: {dict(Counter(str(each.verdict) for each in stored).most_common())}")
    print(
        f"{len(acknowledged)} acknowledged, {len(stored)} stored: "
        f"{len(lost)} lost, {doubled} doubled, {ungraded} without a grade"
    )
    return not (lost or doubled or ungraded)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--students", type=int, default=300)
    parser.add_argument("--seconds", type=float, default=60)
    parser.add_argument("--jobs", help="as for `grader serve`")
    parser.add_argument("--database", help="an empty PostgreSQL database, in place of SQLite")
    args = parser.parse_args()
    options = [f"--{name}={vars(args)[name]}" for name in ("jobs", "database") if vars(args)[name]]
    print(f"{args.students} students in {args.seconds:g} s, on {platform.platform()}")
    with tempfile.TemporaryDirectory() as scratch:
        server = Server(Path(scratch), options)
        try:
            server.start()
            rush, acknowledged = measure(server, args.students, args.seconds)
        finally:
            server.process.terminate()
            server.process.wait()
        print_times(rush)
        sys.exit(0 if audit(Path(scratch), args.database, acknowledged) else 1)


if __name__ == "__main__":
    main()
