import json

import jsonschema
import pytest
import yaml

from grader.problem import Catalog
from grader.problem.spec import json_schema
from tests.support import DOUBLE, run_grader, write_tree


@pytest.mark.exhaustive
def test_a_new_problem_works_and_is_sound(tmp_path):
    assert run_grader("init", "subsets", cwd=tmp_path).returncode == 0
    done = run_grader("verify", "subsets", "--mutate", "--json", cwd=tmp_path)
    (report,) = json.loads(done.stdout)["problems"]
    assert {finding["status"] for finding in report["findings"]} == {"ok"}
    done = run_grader("run", "subsets/reference/solution.py", "--problem", "subsets", cwd=tmp_path)
    assert done.returncode == 0
    spec = (tmp_path / "subsets/problem.yaml").read_text()
    schema = json.loads((tmp_path / "subsets" / spec.split()[2].split("=")[1]).read_text())
    jsonschema.validate(yaml.safe_load(spec), schema)


@pytest.mark.parametrize("name", ["taken", "taken/notes.txt", "two words", "taken/notes.txt/a"])
def test_nothing_is_overwritten(tmp_path, name):
    done = run_grader("init", name, cwd=write_tree(tmp_path, {"taken/notes.txt": "mine"}))
    assert (done.returncode, len(done.stderr.splitlines())) == (2, 1)
    assert [path.name for path in tmp_path.rglob("*")] == ["taken", "notes.txt"]
    assert (tmp_path / "taken/notes.txt").read_text() == "mine"


def test_the_schema_takes_what_the_loader_takes():
    short = """\
title: A
checker: lines
groups: [{name: a, points: 1, requires: samples, cases: [{stdin: 21, stdout: no}]}]
"""
    for text in (DOUBLE, short, *(path.read_text("utf-8") for path in Catalog().paths.values())):
        jsonschema.validate(yaml.safe_load(text), json_schema())
    with pytest.raises(jsonschema.ValidationError, match="limts"):
        jsonschema.validate({"limts": {}}, json_schema())


TOP_K = '''
def top_k(scores: list[int], k: int) -> list[int]:
    """Return the k highest scores.

    >>> top_k([3, 9, 4], 2)
    [9, 4]
    """
    return sorted(scores, reverse=True)[:k]
'''


def drafted(folder, solution):
    done = run_grader("init", "own", "--from", "a.py", cwd=write_tree(folder, {"a.py": solution}))
    assert done.returncode == 0, done.stderr
    return yaml.safe_load((folder / "own/problem.yaml").read_text())


def test_a_solution_gives_a_problem_that_finds_a_counterexample(tmp_path):
    spec = drafted(tmp_path, TOP_K)
    assert spec["function"]["args"] == {"scores": "list[int]", "k": "int"}
    assert "1 <= k <= len(scores)" in spec["constraints"]
    assert spec["cases"] == [{"call": "top_k([3, 9, 4], 2)", "returns": "[9, 4]"}]
    assert (tmp_path / "own/statement.md").read_text() == "Return the k highest scores.\n"
    write_tree(tmp_path, {"wrong.py": TOP_K.replace("(scores,", "(set(scores),")})
    done = run_grader("run", "wrong.py", "--problem", "own", "--json", cwd=tmp_path)
    assert json.loads(done.stdout)["feedback"]["counterexample"]["call"] == "top_k([0, 0], 2)"


def test_a_doctest_gives_the_types_that_have_no_hint(tmp_path):
    solution = 'def f(rows):\n    """\n    >>> f((("a", 1), ("b", 2)))\n    2\n    """\n'
    function = drafted(tmp_path, solution + "    return len(rows)\n")["function"]
    assert function["args"] == {"rows": "tuple[tuple[str, int], ...]"}
    assert function["returns"] == "int"


def test_the_ends_of_an_edge_and_a_source_are_proposed_as_vertices(tmp_path):
    solution = '''
def reach(n, roads, src):
    """
    >>> reach(3, [[1, 3, 500]], 1)
    500
    """
    return sum(cost for start, _, cost in roads if start == src)
'''
    assert set(drafted(tmp_path, solution)["constraints"]) >= {
        *("len(roads[i]) == 3", "1 <= roads[i][0] <= n", "1 <= roads[i][1] <= n"),
        *("1 <= roads[i][2] <= 500", "1 <= src <= n"),
    }


def test_a_class_and_a_change_in_place_are_drafted(tmp_path):
    box = "class Box:\n    def __init__(self, n: int): self.n = n\n"
    box += "    def get(self) -> int: return self.n\n"
    assert drafted(tmp_path / "a", box)["class"]["init"] == {"n": "int"}
    flip = "def flip(xs: list[int]) -> None: xs.reverse()"
    assert drafted(tmp_path / "b", flip)["function"]["changes"] == "xs"


@pytest.mark.parametrize(
    ("solution", "words"),
    [
        ("def f(n): return n", "the type of n in f is not known"),
        ("def f(:", "is not valid Python"),
        ("print(input())", "has no function or class"),
    ],
)
def test_a_solution_that_cannot_be_read_leaves_nothing(tmp_path, solution, words):
    done = run_grader("init", "own", "--from", "a.py", cwd=write_tree(tmp_path, {"a.py": solution}))
    assert (done.returncode, (tmp_path / "own").exists()) == (2, False)
    assert words in done.stderr
