"""Jupyter notebooks as submissions."""

import importlib.util
import json

import pytest

import grader
from grader import notebook
from grader.files import bundled
from grader.source import Source
from tests.support import require, write_tree
from tests.support.programs import judge

FUNCTION = """
function: {name: double, args: {n: int}, returns: int}
cases: [{args: [21], returns: 42}]
"""
PROGRAM = "cases: [{stdin: '21', stdout: '42'}]"
DOUBLE = "def double(n):\n    return TWO * n"


def saved(*cells, **metadata):
    code = [{"cell_type": "code", "source": cell.splitlines(True), "outputs": []} for cell in cells]
    prose = {"cell_type": "markdown", "source": "# Homework"}
    all_cells = [cell | {"metadata": {}} for cell in (prose, *code)]
    return json.dumps(
        {"nbformat": 4, "nbformat_minor": 2, "metadata": metadata, "cells": all_cells}
    )


@pytest.fixture
def run(tmp_path):
    def judged(spec, *cells):
        problem = grader.load_problem(write_tree(tmp_path, {"p.yaml": spec}) / "p.yaml")
        return judge(problem, "hw 1.ipynb", saved(*cells))

    return judged


@pytest.mark.quick
@pytest.mark.parametrize(
    ("cell", "python"),
    [
        ("%matplotlib inline\nx = 1", "pass  # %matplotlib inline\nx = 1"),
        ("if x:\n    !echo it's (\nx", "if x:\n    pass  # !echo it's (\nx"),
        ("!a \\\n b\nx", "pass  # !a \\\n#  b\nx"),
        (
            "files = !ls\nlen?\npip install x",
            "pass  # files = !ls\npass  # len?\npass  # pip install x",
        ),
        ("%time y = f(1)", "y = f(1)"),
        ("%%time\nx = 1", "# %%time\nx = 1"),
        ("\n%%bash\nls\ncd", "\n# %%bash\n# ls\n# cd"),
        ("  x = 1\r\n  y = 2", "x = 1\ny = 2"),
        ("# %% cell 9", "#  %% cell 9"),
        *((same, same) for same in ("x = (a\n  % 2)", "x = a \\\n != b", 's = """\n!hi\n%d"""')),
        *((same, same) for same in ("x = '('  # (\ny = 'why?'", "pip = 1", "x %= 2", "x != 2")),
    ],
)
def test_magics_and_shell_lines_are_skipped_and_nothing_else(cell, python):
    assert notebook.script(saved(cell)) == f"# %% cell 1\n{python}\n"


@pytest.mark.quick
def test_a_line_is_placed_in_its_cell():
    script = notebook.script(saved("a", "", "b\nc"))
    assert notebook.place(script, script.split("\n").index("c") + 1) == (3, 2)


@pytest.mark.quick
def test_an_old_notebook_and_a_byte_order_mark_are_read():
    cell = {"cell_type": "code", "input": ["x = 1"], "outputs": [], "language": "python"}
    old = {"nbformat": 3, "nbformat_minor": 0, "metadata": {}, "worksheets": [{"cells": [cell]}]}
    assert Source("A.IPYNB", json.dumps(old).encode("utf-8-sig")).text == "# %% cell 1\nx = 1\n"


@pytest.mark.quick
@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("print(1)", "not a notebook"),
        (saved("x")[:-9], "damaged"),
        ("[" * 100_000, "damaged"),
        (
            '{"nbformat": 4, "metadata": {}, "cells": [{"cell_type": "code", "source": 1}]}',
            "damaged",
        ),
        (saved("x <- 1", kernelspec={"language": "R"}), "another language"),
        (saved(" "), "no code"),
    ],
    ids=range(6),
)
def test_a_file_that_is_no_python_notebook_says_why(text, why):
    assert why in Source("a.ipynb", text.encode()).flaw()


def test_failing_cells_do_not_lose_the_later_definitions(run):
    cells = ["!pip install x\nimport missing", "def (", "1 / 0\nTWO = 2", "exit()", DOUBLE]
    result = run(FUNCTION, *cells, "display(double(1))\nassert double(2) == 5")
    assert result.verdict == "AC", result.message


def test_errors_name_the_cell(run):
    result = run(FUNCTION, "x = 1", "TWO = 1 / 0", DOUBLE)
    assert result.message == "raised NameError in cell 3, line 2"
    assert '"hw 1.ipynb", cell 2, line 1: ZeroDivisionError' in result.cases[0].transcript.stderr
    result = run(FUNCTION, "def (", "x = 1", "def double(n):\n    return n +")
    assert result.verdict == "CE"
    assert '"hw 1.ipynb", cell 3, line 2' in result.message


def test_a_notebook_is_a_program_too(run):
    assert run(PROGRAM, "n = int(input())", "print(2 * n)", "plot(n)").verdict == "AC"
    result = run(PROGRAM, "n = input()", "print(2 + n)")
    assert result.message == "raised TypeError in cell 2, line 1"


@pytest.mark.parametrize(("name", "verdict"), [("right", "AC"), ("wrong", "WA")])
def test_the_example_assignment(name, verdict):
    require(importlib.util.find_spec("numpy"), "pip install numpy")
    folder = bundled("examples") / "assignments/moving-average"
    text = (folder / f"submissions/{name}.ipynb").read_text()
    result = judge(grader.load_problem(folder), f"{name}.ipynb", text, samples_only=True)
    assert result.verdict == verdict
