"""A small course, and the people who use its web judge."""

import contextlib
import html
import re
import signal
import subprocess
import sys
from dataclasses import dataclass

import httpx

from tests.support import eventually

PASSWORD = "correct horse"
HIDDEN_INPUT = "7" * 450
HIDDEN_ANSWER = str(int(HIDDEN_INPUT) * 2)
REFERENCE_MARK = "only-in-the-reference"

PROBLEM = """\
title: {{en: {title}, zh: 加倍}}
statement: {{en: Print twice the number., zh: 输出这个数的两倍。}}
limits: {{time: 1, memory: 128}}
reference: right.py
validator: validate.py
cases:
  - {{stdin: "21\\n"}}
groups:
  - {{name: small, points: 40, cases: [{{stdin: "5\\n"}}]}}
  - {{name: large, points: 60, cases: [{{stdin: "{hidden}\\n"}}]}}
"""
PROBLEMS = {
    f"{id}/{name}": content
    for id in ("double", "twice")
    for name, content in {
        "problem.yaml": PROBLEM.format(title=f"The {id} one", hidden=HIDDEN_INPUT),
        "right.py": f"# {REFERENCE_MARK}\nprint(int(input()) * 2)\n",
        "validate.py": "import sys\nsys.exit(0 if input().isdigit() else 'not a number')\n",
    }.items()
}
ROSTER = "id,name,email\n0401,Ada Quill,ada@example.edu\n0402,王芳,\n"
ASSIGNMENT = "title: Week 1\nexercises: [double, twice]\n"

RIGHT = "print(int(input()) * 2)\n"
# Earns 40 points. On the hidden case, it tries to show the student that case.
PARTLY_RIGHT = """\
import sys
n = int(input())
if n > 1000:
    print(n, file=sys.stderr)
print(n * 2 if n <= 1000 else n)
"""
WRONG = "print(0)\n"


class Person:
    """One browser. It fills in forms as the pages give them."""

    def __init__(self, http):
        self.http = http
        self._token = None
        self._csrf = {}

    def get(self, path, **options):
        return self.http.get(path, follow_redirects=False, **options)

    def csrf(self):
        if self._cookies() not in self._csrf:
            page = self.http.get("/account", follow_redirects=True)  # or the sign-in form
            self._csrf[self._cookies()] = re.search(r'name="csrf" value="(\w+)"', page.text)[1]
        return self._csrf[self._cookies()]

    def _cookies(self):
        return tuple(self.http.cookies.values())

    def post(self, path, file=None, headers=None, **fields):
        data = {"csrf": self.csrf()} | fields
        files = file and {"file": file}
        return self.http.post(path, data=data, files=files, headers=headers, follow_redirects=False)

    def join(self, link, password=PASSWORD, **fields):
        answer = self.post(link, password=password, again=password, **fields)
        assert answer.status_code == 303, answer.text
        return self

    def sign_in(self, login, password=PASSWORD):
        return self.post("/sign-in", login=login, password=password)

    @property
    def token(self):
        if self._token is None:
            self._token = re.search(r'id="token">(\w+)', self.post("/account/token").text)[1]
        return self._token

    def api(self, path, body=None, key=None):
        headers = {"Authorization": f"Bearer {self.token}"}
        headers |= {"Idempotency-Key": key} if key else {}
        method = "GET" if body is None else "POST"
        return self.http.request(method, f"/api/v1/{path}", json=body, headers=headers)

    def send(self, source, file="double.py", key=None, **body):
        return self.api("submissions", {"file": file, "source": source, **body}, key)

    def wait_for(self, id):
        def done():
            submission = self.api(f"submissions/{id}").json()
            return submission["status"] == "done" and submission

        return eventually(done)

    def judged(self, source, **body):
        answer = self.send(source, **body)
        assert answer.status_code == 201, answer.text
        return self.wait_for(answer.json()["id"])

    def history(self):
        return self.api("submissions").json()["submissions"]


def text_of(page):
    assert page.status_code == 200, page.text
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", page.text)).split())


def links_in(page):
    return re.findall(r"<code>(http\S+/join/\w+)</code>", page.text)


@dataclass
class Course:
    teacher: Person
    ada: Person
    fang: Person

    @classmethod
    def set_up(cls, new_person, setup_link):
        teacher = new_person().join(setup_link, login="rhea", name="Rhea Marsh")
        teacher.post("/teach/people/roster", ("roster.csv", ROSTER))
        ada, fang = (
            new_person().join(url) for url in links_in(teacher.post("/teach/people/links"))
        )
        teacher.post("/teach/assignments", ("week1.yaml", ASSIGNMENT), open="on")
        return cls(teacher, ada, fang)

    def amend(self, lines):
        """Replace the assignment by one with these lines added."""
        answer = self.teacher.post("/teach/assignments/1/file", ("week1.yaml", ASSIGNMENT + lines))
        assert answer.status_code == 303, answer.text

    def grades(self):
        """The rows of grades.csv, from the status on, by id."""
        text = self.teacher.get("/teach/assignments/1/grades.csv").content.decode("utf-8-sig")
        rows = [line.split(",", 2) for line in text.splitlines()[1:]]
        return {id: rest for id, _, rest in rows}


class Server:
    """`grader serve` in a process of its own, on a loopback port that it keeps over restarts."""

    def __init__(self, folder, *options):
        self._log = folder / "server.log"
        self._command = [sys.executable, "-m", "grader", "serve", "--jobs=1", *map(str, options)]
        self._folder = folder
        self._port = 0
        self._clients = contextlib.ExitStack()

    def start(self):
        with self._log.open("w") as log:
            self.process = subprocess.Popen(
                [*self._command, f"--port={self._port}"], cwd=self._folder, stdout=log, stderr=log
            )
        eventually(lambda: "The judge is at" in self.output or self.process.poll() is not None)
        assert self.process.poll() is None, self.output
        self.url, self._port = re.search(r"is at (http://127\.0\.0\.1:(\d+))", self.output).groups()
        assert httpx.get(f"{self.url}/sign-in", timeout=60, trust_env=False).status_code == 200

    def stop(self, how=signal.SIGTERM):
        self.process.send_signal(how)
        return self.process.wait(60)

    @property
    def output(self):
        return self._log.read_text()

    def link(self, kind):
        return re.search(rf"http\S+/{kind}/\w+", self.output)[0]

    def new_person(self):
        http = httpx.Client(base_url=self.url, timeout=60, trust_env=False)
        return Person(self._clients.enter_context(http))

    def __enter__(self):
        try:
            self.start()
        except BaseException:
            self.process.kill()
            raise
        return self

    def __exit__(self, *_):
        self._clients.close()
        self.stop()
        assert "Traceback" not in self.output, self.output
