"""Runs on a row's machine: does each task in its arguments, and prints a line of JSON for it."""

import hashlib
import json
import logging.handlers
import sys
from pathlib import Path

from grader import load_problem
from grader.grading import Job, grade_job
from grader.judge import Settings, Toolbox, build_cases
from grader.project import read_submission
from grader.sandbox import choose_isolation


def judge(problem: str, file: str, line: str) -> dict[str, object]:
    """Only a file with a known faulty line is explained, which costs more than the verdict."""
    settings = Settings(choose_isolation(None), explain=bool(line), find_fault=True)
    result = grade_job(Job(load_problem(problem), read_submission(Path(file)), settings))
    fault = result.feedback and result.feedback.fault
    names = ("verdict", "style", "toolchain", "isolation", "message")
    return {name: getattr(result, name) for name in names} | {"lines": fault and fault.lines}


def cases(name: str) -> dict[str, object]:
    problem = load_problem(name)
    with Toolbox(problem, Settings(choose_isolation(None))) as toolbox:
        built = [case for group in problem.groups for case in build_cases(toolbox, group)]
    text = repr([(case.name, case.stdin) for case in built])
    return {"digest": hashlib.sha256(text.encode()).hexdigest()}


if __name__ == "__main__":
    warnings = logging.handlers.BufferingHandler(capacity=10**6)  # of feedback that failed
    warnings.setLevel(logging.WARNING)
    logging.root.addHandler(warnings)
    for task in sys.argv[1:]:
        kind, *arguments = task.split(",")
        found = {"judge": judge, "cases": cases}[kind](*arguments)
        found["warnings"] = [record.getMessage() for record in warnings.buffer]
        warnings.flush()
        print(json.dumps(found), flush=True)
