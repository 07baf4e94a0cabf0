"""What is recorded of a Python run, and who sees it."""

import json
from dataclasses import replace

import pytest

import grader
from grader.report.view.trace import TraceView
from grader.result import FeedbackLevel, HintLevel, Result, for_student, from_json, to_json
from grader.result.trace import Tracing
from grader.source import Source, pack
from grader.tracing.record import read_tree, unpack, with_sources
from grader.tracing.tracer import SHORT
from tests.support import run_grader, write_tree
from tests.support.programs import judge
from tests.support.tracing import (
    DERANGED,
    FIBONACCI,
    PERMUTATIONS,
    QUICK_FIBONACCI,
    problem_of,
    traced,
)

standard = pytest.mark.standard

AS_A_METHOD = """\
class Solution:
    def __init__(self):
        self.found, self.path = [], []
    def f(self, n):
        self.extend(n)
        return self.found
    def extend(self, n):
        if len(self.path) == n:
            self.found.append(list(self.path))
        for x in [x for x in range(1, n + 1) if x not in (*self.path, len(self.path) + 1)]:
            self.path.append(x)
            self.extend(n)
            self.path.pop()
"""
AS_A_GENERATOR = """\
def extend(n, path):
    if len(path) == n:
        yield path
    for x in range(1, n + 1):
        if x not in path and x != len(path) + 1:
            yield from extend(n, path + [x])
def f(n):
    return list(extend(n, []))
"""
PASSED_UP = """\
def extend(n, path):
    free = [x for x in range(1, n + 1) if x not in path and x != len(path) + 1]
    found = [path] if len(path) == n else []
    for x in free:
        found += extend(n, path + [x])
    return found
def f(n):
    return extend(n, [])
"""
NOTEBOOK = json.dumps(
    {
        "nbformat": 4,
        "nbformat_minor": 4,
        "metadata": {},
        "cells": [{"cell_type": "code", "metadata": {}, "outputs": [], "source": PERMUTATIONS}],
    }
)
IMPORTING = b"import search\ndef f(n):\n    return search.g(n)\n"
SEARCH = PERMUTATIONS.replace("def f", "def g").encode()
PROJECT = pack("answer", [Source("main.py", IMPORTING), Source("search.py", SEARCH)])
FORMS = {
    "closure": ("answer.py", PERMUTATIONS),
    "method": ("answer.py", AS_A_METHOD),
    "generator": ("answer.py", AS_A_GENERATOR),
    "passed up": ("answer.py", PASSED_UP),
    "notebook": ("answer.ipynb", NOTEBOOK),
    "project": (PROJECT.name, PROJECT),
}


@standard
@pytest.mark.parametrize("form", FORMS)
def test_every_form_of_a_search_gives_the_same_tree(form, tmp_path):
    name, code = FORMS[form]
    view = traced(problem_of(tmp_path, 3, DERANGED), code, name)
    searching = [node for node in view.nodes if node.call.function == "extend"]
    paths = {node.choice or node.call.args["path"].text: node.fate for node in searching}
    assert paths == {
        "[]": "leads",
        "[2]": "leads",
        "[2, 1]": "dead end",
        "[2, 3]": "leads",
        "[2, 3, 1]": "answer",
        "[3]": "leads",
        "[3, 1]": "leads",
        "[3, 1, 2]": "answer",
    }
    call = searching[0].call
    assert "def extend" in view.sources[call.file].text.split("\n")[call.line - 1]
    assert view.as_json()["calls"][0]["returned"] == DERANGED
    assert not view.tree.truncated


@standard
def test_a_program_in_a_thread_that_exits_from_the_depths(tmp_path):
    spec = 'title: T\ncases: [{stdin: "2\\n", stdout: "0\\n"}]\n'
    problem = grader.load_problem(write_tree(tmp_path / "t", {"problem.yaml": spec}))
    code = (
        "import sys, threading\nstack = [7]\nstack.pop()\n"
        "def down(n):\n    if n == 0:\n        print(n)\n        sys.exit()\n    down(n - 1)\n"
        "threading.Thread(target=down, args=[int(input())]).start()\n"
    )
    tree = traced(problem, code).tree
    assert [(call.parent, call.raised) for call in tree.calls] == [
        (parent, "SystemExit") for parent in (None, 0, 1)
    ]
    assert [(step.line, step.variables["stack"].text) for step in tree.steps[2:4]] == [
        (3, "[7]"),
        (4, "[]"),
    ]
    assert (tree.printed, tree.ended) == ("0\n", True)


@standard
def test_a_capped_trace_still_counts_and_keeps_the_top_of_the_tree(tmp_path):
    view = traced(problem_of(tmp_path, 15, 610), FIBONACCI)
    shown = view.as_json()
    assert (shown["total_calls"], shown["truncated"], shown["ended"]) == (1973, True, True)
    assert len(shown["calls"]) <= SHORT.calls
    top = [call for call in shown["calls"] if call["parent"] in (None, 0)]
    assert [(call["args"], call["returned"], call["subtree_calls"]) for call in top] == [
        ([15], 610, 1973),
        ([14], 377, 1219),
        ([13], 233, 753),
    ]
    assert not view.search.fates
    assert "calls are shown" in " ".join(view.remarks())
    assert len(view.trace.record) < 8000


@standard
def test_a_slow_program_is_traced_on_a_sample_beside_the_reference(tmp_path):
    unpruned = (
        "def f(n):\n    def go(i, left):\n        if i == len(n):\n            return left == 0\n"
        "        return go(i + 1, left) or go(i + 1, left - n[i])\n    return go(0, sum(n))\n"
    )
    hidden = [{"name": "large", "points": 1, "cases": [{"args": [[987654] * 99], "returns": True}]}]
    reference = "def f(n):\n    return 'a secret' > ''\n"
    problem = problem_of(tmp_path, [1, 2, 4], True, reference, groups=hidden, limits={"time": 0.1})
    view = traced(problem, unpruned, samples_only=False, tracing=Tracing.FAILING)
    assert "16 in your program, 1 in the reference" in next(view.remarks())
    assert [(mark.call, "has 7 calls" in mark.note) for mark in view.marks] == [(2, True)]
    record = unpack(view.trace.record)
    assert b"987654" not in record
    assert b"secret" not in record


@standard
def test_an_endless_loop_is_ended_by_a_count(tmp_path):
    problem = problem_of(tmp_path, 1, 1, limits={"time": 0.05})
    view = traced(problem, "def f(n):\n    while True:\n        n += 1\n")
    assert len(view.tree.steps) == SHORT.lines + 1
    assert view.count == "at least 1 call"


@standard
def test_who_gets_a_trace_and_its_mark(tmp_path):
    problem = problem_of(tmp_path, 3, DERANGED, PERMUTATIONS)
    assert judge(problem, "a.py", PERMUTATIONS, explain=True).trace is None
    code = PERMUTATIONS.replace("[:]", "")
    result = judge(problem, "a.py", code, explain=True, samples_only=True)
    result = from_json(Result, to_json(result, translatable=True))
    view = TraceView(result)
    assert view.nodes[view.marks[0].call].choice == "[2, 3, 1]"
    at_head = replace(result.feedback, fault=replace(result.feedback.fault, lines=(1,)))
    assert TraceView(replace(result, feedback=at_head)).marks[0].call == 0
    assert not TraceView(for_student(result, FeedbackLevel.FULL, HintLevel.NONE)).marks
    assert for_student(result, FeedbackLevel.SAMPLES).trace is None
    assert for_student(result, FeedbackLevel.NONE).trace is None


@pytest.mark.parametrize(
    "forged",
    [
        b"\xff{",
        b'["call", "g", 5, 1, {}]',
        b'["call", "g", 0, -1, {}]',
        b'["resume", 9]',
        b'["return", NaN]',
        b'["return", {"map": [1]}]',
        b'["return", ' + b"[" * 5000,
        b'["_step", "x"]',
        b'["total", "many", true]',
    ],
    ids=lambda forged: repr(forged[:30]),
)
def test_a_record_is_read_up_to_its_first_flaw(forged):
    record = b'["call", "f", 0, 1, {"n": 1}]\n%s\n["total", 1, true]' % forged
    tree = read_tree(with_sources(record, [("", "def f(n): ...")]), "python")
    assert ([call.function for call in tree.calls], tree.truncated) == (["f"], True)


def test_the_command(tmp_path):
    problem_of(tmp_path, 2, 1, QUICK_FIBONACCI)
    write_tree(tmp_path, {"a.py": FIBONACCI, "bad.py": "def f(n)\n"})

    def trace(*args):
        return run_grader("trace", "--problem", "f/problem.yaml", *args, cwd=tmp_path)

    shown = json.loads(trace("a.py", "--json", "--html", "tree.html").stdout)
    keys = ("id", "parent", "function", "args", "returned")
    assert [[call[key] for key in keys] for call in shown["calls"]] == [
        [0, None, "f", [2], 1],
        [1, 0, "f", [1], 1],
        [2, 0, "f", [0], 0],
    ]
    assert (shown["total_calls"], shown["truncated"]) == (3, False)
    assert "<call-tree" in (tmp_path / "tree.html").read_text(encoding="utf-8")
    assert "  ├─ f(2)  → 1\n  │  ├─ f(1)  → 1\n" in trace("a.py", "--input", "f(3)").stdout
    refused = trace("bad.py")
    assert (refused.returncode, "does not compile" in refused.stderr) == (2, True)
