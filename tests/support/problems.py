"""Small problems of our own, and ways to try them."""

import grader
from grader.authoring import Status, verify_problem
from grader.judge import Settings
from grader.sandbox import choose_isolation
from tests.support import write_tree

DOUBLING = "print(2 * int(input()))\n"

SOUND = {
    "problem.yaml": """\
title: Double it
limits: {time: 1}
generator: generate.py
validator: validate.py
cases:
  - {stdin: "2\\n", stdout: "4\\n"}
groups:
  - name: small
    points: 40
    cases: [{stdin: "1\\n"}, {stdin: "3\\n"}]
  - name: large
    points: 60
    cases: [{generate: 1000}, {generate: 1000000}]
""",
    "generate.py": "import random, sys\n"
    "print(random.Random(sys.argv[1]).randint(100, int(sys.argv[2])))\n",
    "validate.py": "import sys\nif not 1 <= int(input()) <= 10**6: sys.exit('n is out of range')\n",
    "reference/double.py": DOUBLING,
}

PACKAGE = {
    "problem.yaml": "name: Double it\nlimits: {memory: 128}\n",
    "data/sample/1.in": "2\n",
    "data/sample/1.ans": "4\n",
    "data/secret/1.in": "5\n",
    "data/secret/1.ans": "10\n",
    "data/secret/2.in": "50\n",
    "data/secret/2.ans": "100\n",
    "submissions/accepted/double.py": DOUBLING,
}


def load(folder, files):
    """A file whose content is None is left out."""
    kept = {name: content for name, content in files.items() if content is not None}
    return grader.load_problem(write_tree(folder / "double", kept))


def judge(folder, problem, code, name="answer.py"):
    return grader.grade(problem, write_tree(folder, {name: code}) / name)


def verify(problem, **options):
    return verify_problem(problem, Settings(choose_isolation(None)), **options)


def said(report, status=Status.FAULT):
    return [f"{f.check}: {f.message}" for f in report.findings if f.status is status]
