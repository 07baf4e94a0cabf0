"""Tiny problems whose one sample is the input to trace."""

import json

import grader
from grader.grading import Job, grade_job
from grader.judge import Settings, Toolbox, build_cases, open_session
from grader.report.view.trace import TraceView
from grader.result import Verdict
from grader.result.trace import Tracing
from grader.sandbox import choose_isolation
from grader.source import Source
from grader.tracing.evidence import find_evidence
from tests.support import write_tree

PERMUTATIONS = """\
def f(n):
    found, path = [], []
    def extend():
        if len(path) == n:
            found.append(path[:])
            return
        for x in range(1, n + 1):
            if x not in path and x != len(path) + 1:
                path.append(x)
                extend()
                path.pop()
    extend()
    return found
"""
DERANGED = [[2, 3, 1], [3, 1, 2]]  # what it gives for 3
FIBONACCI = "def f(n):\n    if n < 2:\n        return n\n    return f(n - 1) + f(n - 2)\n"
QUICK_FIBONACCI = (
    "def f(n):\n    a, b = 0, 1\n    for _ in range(n):\n        a, b = b, a + b\n    return a\n"
)


def _type(value):
    return f"list[{_type(value[0])}]" if isinstance(value, list) else type(value).__name__


def problem_of(folder, arg, returns, reference=None, **more):
    """Of a function `f`, with one sample."""
    function = {"name": "f", "args": {"n": _type(arg)}, "returns": _type(returns)}
    case = {"args": [arg], "returns": returns}
    spec = {"title": "F", "function": function, "cases": [case], **more}
    spec.setdefault("groups", [{"name": "all", "points": 1, "cases": [case]}])
    files = {"reference.py": reference} if reference else {}
    spec |= {"reference": "reference.py"} if reference else {}
    return grader.load_problem(write_tree(folder / "f", files | {"problem.yaml": json.dumps(spec)}))


def traced(problem, code, name="answer.py", tracing=Tracing.ALL, **settings):
    """The view of the trace on the sample."""
    settings = {"samples_only": True, "find_fault": False, "tracing": tracing, **settings}
    source = code if isinstance(code, Source) else Source(name, code.encode())
    return TraceView(grade_job(Job(problem, source, Settings(choose_isolation(None), **settings))))


def evidence(problem, code, *, is_slow=False):
    """The kind and the lines of the fault that the run on the sample shows."""
    with (
        Toolbox(problem, Settings(choose_isolation(None))) as toolbox,
        open_session(toolbox, Source("answer.py", code.encode())) as session,
    ):
        outcome = session.judge(build_cases(toolbox, problem.samples[0])[0])
        assert (outcome.verdict is Verdict.AC) == is_slow
        fault = find_evidence(session, None if is_slow else outcome, is_slow=is_slow)
    return fault and (fault.kind, fault.lines)
