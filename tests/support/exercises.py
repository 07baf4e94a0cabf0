"""The built-in exercises, for tests that call their programs or judge against them."""

import runpy
from functools import cache

from grader.grading import Job, grade_job
from grader.judge import Settings, Toolbox, build_cases
from grader.problem import Catalog
from grader.sandbox import choose_isolation
from tests.support import ROOT

IDS = sorted(path.parent.name for path in ROOT.glob("problems/*/problem.yaml"))

WITH_PROGRAMS = [
    *("coloring", "combine", "exist", "gridWalk"),
    *("nRooks", "numIslands", "permutations", "solveNQueens", "solveSudoku"),
]


@cache
def load(exercise, seed=""):
    return Catalog(seed=seed).load(exercise)


@cache
def solutions(exercise):
    """The function of each Python reference."""
    paths = sorted(ROOT.glob(f"reference/{exercise}/*.py"))
    assert len(paths) >= 2
    return [runpy.run_path(str(path))[exercise] for path in paths]


def why_invalid(exercise, text):
    with toolbox(exercise) as tools:
        return tools.why_invalid(text.encode())


def toolbox(exercise, seed=""):
    return Toolbox(load(exercise, seed), _settings())


def trials(exercise, seed=""):
    """The cases with their inputs and answers, by the name of their group."""
    with toolbox(exercise, seed) as tools:
        return {group.name: build_cases(tools, group) for group in tools.problem.groups}


def judge(exercise, source):
    return grade_job(Job(load(exercise), source, _settings()))


def _settings():
    return Settings(choose_isolation(None), explain=False)
