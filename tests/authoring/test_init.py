import json

import jsonschema
import pytest
import yaml

from grader.problem import Catalog
from grader.problem.spec import json_schema
from tests.support import DOUBLE, run_grader, write_tree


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
