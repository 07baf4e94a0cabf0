"""The last minute before a deadline, with the server killed in the middle of it.

Starts `grader serve` on loopback. Each student opens their pages, submits a program of the example
class (made unique, so that no result comes from the cache) and watches for the verdict as the
page's script does, while the instructor reloads the class grid. Halfway, the server gets SIGKILL
and is started again; a student who gets no answer presses the button again.

With `--dask N`, it judges on a scheduler and N workers that it starts on loopback. With
`--no-kill`, the server is left alone, and the CPU time of a submission is given by part.

Exits with 1 if a submission is lost, doubled or left without a grade.
"""

import argparse
import contextlib
import json
import os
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
import psutil
from sqlalchemy import func, select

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
        self.folder, self.port = folder, 0
        self.cluster: list[subprocess.Popen] = []

    def use_cluster(self, workers: int, stack: contextlib.ExitStack) -> None:
        def dask(*arguments: object) -> None:
            local = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
            command = ["nice", "-5", sys.executable, "-m", "dask", *map(str, arguments), *local]
            env = os.environ | {"DASK_TEMPORARY_DIRECTORY": str(self.folder)}
            self.cluster.append(subprocess.Popen(command, env=env, stderr=subprocess.DEVNULL))
            stack.callback(self.cluster[-1].wait)
            stack.callback(self.cluster[-1].terminate)

        file = self.folder / "scheduler.json"
        dask("scheduler", "--port", 0, "--scheduler-file", file)
        while not (file.exists() and file.read_text().endswith("}")):
            if self.cluster[0].poll() is not None:
                sys.exit("the scheduler did not start")
            time.sleep(0.1)
        address = json.loads(file.read_text())["address"]
        for _ in range(workers):
            dask("worker", address, "--nthreads", 1, "--no-nanny")
        self._command.append(f"--cluster={address}")

    def cpu_seconds(self) -> Counter[str]:
        """So far. A cluster's explanations are counted with its verdicts."""

        def spent(top: psutil.Process) -> float:
            total = 0.0
            for process in (top, *top.children(recursive=True)):
                with contextlib.suppress(psutil.Error):
                    total += sum(process.cpu_times()[:4])  # with that of ended children
            return total

        server = psutil.Process(self.process.pid)
        seconds = Counter({"server": sum(server.cpu_times()[:4]), "load": time.process_time()})
        for worker in server.children():
            explains = worker.nice() > server.nice() + 5
            seconds["explanations" if explains else "verdicts"] += spent(worker)
        for number, process in enumerate(self.cluster):
            seconds["verdicts" if number else "scheduler"] += spent(psutil.Process(process.pid))
        return seconds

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


def await_explanations(server: Server, database: str | None) -> None:
    left = select(func.count()).where(SubmissionRow.explain_on.is_not(None))
    with open_database(database_url(server.folder, database)) as sessions:
        for _ in range(GIVE_UP_SECONDS):
            with sessions() as db:
                if not db.scalar(left):
                    return
            time.sleep(1)


def measure(server: Server, args: argparse.Namespace) -> tuple[Rush, list[int]]:
    rush, count, seconds = Rush(server), args.students, args.seconds
    teacher, students = set_up(rush, count)
    files = sorted(bundled("examples").glob("class/*/*"))
    exercises = {path.parent.name for path in bundled("problems").glob("*/problem.yaml")}
    programs = [path for path in files if path.suffix in LANGUAGES and path.stem in exercises]
    programs = [path for path in programs if path.match(args.files)]
    # By the day of a deadline, the cases are built and the compilers warm.
    for program in {path.name: path for path in programs}.values():
        Rush(server).student(teacher, program, 0)
    await_explanations(server, args.database)
    rush.times.clear()
    before = server.cpu_seconds()
    chance = random.Random(1)
    plans = [(each, chance.choice(programs), chance.uniform(0, seconds)) for each in students]
    with ThreadPoolExecutor(count + 1) as threads:
        try:
            watching = threads.submit(rush.instructor, teacher)
            runs = [threads.submit(rush.student, *plan) for plan in plans]
            if not args.no_kill:
                time.sleep(seconds / 2)
                print(f"SIGKILL at {seconds / 2:g} s; answering again after {rush.crash():.1f} s")
            acknowledged = [run.result() for run in runs]
            rush.over.set()
            watching.result()
        finally:
            rush.over.set()
            rush.give_up = 0
    if args.no_kill:
        await_explanations(server, args.database)
        spent = server.cpu_seconds() - before
        parts = (f"{part} {each / count:.3f}" for part, each in spent.most_common())
        print("CPU seconds a submission:", ", ".join(parts))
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
    parser.add_argument("--dask", type=int, metavar="N", help="judge on N Dask workers")
    parser.add_argument("--no-kill", action="store_true", help="measure CPU time instead")
    parser.add_argument("--files", default="*", help="only these programs, such as 'exist.*'")
    args = parser.parse_args()
    options = [f"--{name}={vars(args)[name]}" for name in ("jobs", "database") if vars(args)[name]]
    print(f"{args.students} students in {args.seconds:g} s, on {platform.platform()}")
    with tempfile.TemporaryDirectory() as scratch, contextlib.ExitStack() as stack:
        server = Server(Path(scratch), options)
        if args.dask:
            server.use_cluster(args.dask, stack)
        try:
            server.start()
            rush, acknowledged = measure(server, args)
        finally:
            server.process.terminate()
            server.process.wait()
        print_times(rush)
        sys.exit(0 if audit(Path(scratch), args.database, acknowledged) else 1)


if __name__ == "__main__":
    main()
