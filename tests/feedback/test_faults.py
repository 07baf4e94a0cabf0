"""The faulty line of a Python submission: finding it, and who is told how much."""

import json
from dataclasses import replace
from textwrap import dedent

import pytest

from grader import grade, load_problem
from grader.feedback import group_bugs
from grader.feedback.faults.hints import Change, hint_for
from grader.feedback.faults.python.jailed.editor import list_edits
from grader.feedback.faults.python.jailed.listing import spliced
from grader.grading import Job, grade_job
from grader.judge import Settings
from grader.locale import translate
from grader.report import result_page
from grader.report.text.layout import unpainted
from grader.report.text.result import TextRenderer
from grader.report.view.result import ResultView
from grader.result import FeedbackLevel, HintLevel, Result, Verdict, for_student, from_json, to_json
from grader.sandbox import choose_isolation
from grader.source import Source, pack
from tests.support import ROOT, write_tree
from tests.support.feedback import judged

REFERENCE = """\
def rank(limit, values):
    below = 0
    for value in values:
        if value < limit and value % 7 != 3:
            below += 1
    return below
"""
RIGHT = """\
def rank(x, xs):
    count = 0
    for item in xs:
        if item < x and item % 7 != 3:  # café
            count += 1
    return count
"""
AT_THE_BOUNDARY = RIGHT.replace("< x", "<= x")


@pytest.fixture(scope="module")
def rank(tmp_path_factory):
    """Its written cases are few, so a change can fit them and still be wrong."""
    spec = """
        title: Rank
        limits: {time: 0.25}
        reference: solution.py
        function: {name: rank, args: {x: int, xs: "list[int]"}, returns: int}
        input: "x n xs[n]"
        constraints: [0 <= x <= 6, len(xs) <= 3, "0 <= xs[i] <= 6"]
        cases: [{args: [2, [1, 2, 0]]}]
        groups:
          - {name: hidden, points: 100, cases: [{args: [5, [3, 6]]}, {args: [1, []]}]}
        """
    files = {"problem.yaml": dedent(spec), "solution.py": REFERENCE}
    return write_tree(tmp_path_factory.mktemp("faults") / "rank", files)


@pytest.fixture(scope="module")
def mended(rank):
    return judged(rank, AT_THE_BOUNDARY)


def fault_of(problem, code, name="answer.py", **options):
    return judged(problem, dedent(code), name, **options).feedback.fault


def notebook(*cells):
    cells = [{"cell_type": "code", "metadata": {}, "outputs": [], "source": cell} for cell in cells]
    return json.dumps({"nbformat": 4, "metadata": {}, "cells": cells})


def versions(code, reference=None):
    data = dedent(code).encode()
    references = [dedent(reference).encode()] if reference else []
    edits, _ = list_edits(data, references, {}, set(range(100)))
    return {spliced(data, edit.splices).decode(): edit for edit in edits}


@pytest.mark.quick
@pytest.mark.parametrize(
    ("wrong", "right", "change", "line"),
    [
        ("a = b < c", "a = b <= c", Change.BOUNDARY, 1),
        ("for i in range(n): f(i)", "for i in range(n + 1): f(i)", Change.RANGE, 1),
        ("a = b[i + 1]", "a = b[i]", Change.INDEX, 1),
        ("a = b + c / 2", "a = (b + c) / 2", Change.OPERATOR, 1),
        ("count += item", "count += 1", Change.EXPRESSION, 1),
        ("best = 0", 'best = float("-inf")', Change.START, 1),
        ("total = 0\nprint(totl)", "total = 0\nprint(total)", Change.VARIABLE, 2),
        ("out.append(path)", "out.append(list(path))", Change.COPY, 1),
        ("g = [[0] * n] * m", "g = [[0] * n for _ in range(m)]", Change.COPY, 1),
        ('print(f"é {x:.1f}")', 'print(f"é {x:.2f}")', Change.FORMAT, 1),
        ('a = input("a: ")', "a = input()", Change.STRAY_PRINT, 1),
        ("xs = xs.append(1)", "xs.append(1)", Change.CALL, 1),
        ("def f(a):\n\tprint(a)", "def f(a):\n\treturn a", Change.PRINT_FOR_RETURN, 2),
        ("def f(a):\n  f(a)", "def f(a):\n  return f(a)", Change.DROPPED, 2),
        ("def f(a):\n  a += 1", "def f(a):\n  a += 1\n  return a", Change.MISSING_RETURN, 2),
        ("for a in b:\n  c()\n  d()", "for a in b:\n  c()\nd()", Change.PLACE, 3),
        (
            "def f(a):\n  return a[0]",
            "def f(a):\n  if not a: return 0\n  return a[0]",
            Change.MISSING_GUARD,
            1,
        ),
        (
            "def f(p):\n  p.append(1)\n  f(p)",
            "def f(p):\n  p.append(1)\n  f(p)\n  p.pop()",
            Change.MISSING_UNDO,
            3,
        ),
    ],
)
def test_the_editor_knows_each_kind_of_mistake(wrong, right, change, line):
    edit = versions(wrong + "\n")[right + "\n"]
    assert (edit.change, edit.lines) == (change, (line,))


@pytest.mark.quick
def test_a_piece_of_the_reference_gets_the_students_names_but_the_whole_is_never_offered():
    assert RIGHT in versions(RIGHT.replace(" and item % 7 != 3", ""), REFERENCE)
    in_one_line = "def rank(a, b):\n    return sum(v < a and v % 7 != 3 for v in b)\n"
    assert not any("sum(" in text for text in versions(RIGHT, in_one_line))


@pytest.mark.quick
@pytest.mark.parametrize("change", Change)
def test_every_hint_is_a_question_about_its_line(change):
    hint = hint_for([(17, change)])
    assert "17" in hint
    assert hint.endswith("?")
    assert "17" in translate(hint, "zh")


def test_one_edit_mends_it_and_nothing_else_changes(mended):
    fault = mended.feedback.fault
    assert (fault.file, fault.lines, fault.evidence) == ("answer.py", (4,), "edit")
    assert (
        fault.hint == "Look at the comparison on line 4: what should happen when the two are equal?"
    )
    assert fault.fixed_source == RIGHT
    assert mended.score == 100  # the hidden cases miss it, and the search changes no score
    assert from_json(Result, to_json(mended, translatable=True)) == mended


@pytest.mark.parametrize("level", FeedbackLevel)
@pytest.mark.parametrize("hints", HintLevel)
def test_a_student_sees_the_fix_only_where_the_instructor_chose_so(mended, level, hints):
    shown = for_student(mended, level, hints)
    source = Source("answer.py", AT_THE_BOUNDARY.encode())
    page = result_page(mended, source, title="Rank", level=level, hints=hints)
    terminal = unpainted("\n".join(TextRenderer("en").lines(ResultView(shown))))
    has_line = level is FeedbackLevel.FULL and hints is not HintLevel.NONE
    for text in (to_json(shown), page.replace("&lt;", "<"), terminal):
        assert ("the two are equal" in text) == has_line
        assert ("item < x" in text) == (has_line and hints is HintLevel.FIX)
    assert ("> 4 |         if item <= x" in terminal) == has_line


def test_a_whole_program_needs_two_edits(rank):
    code = """\
        import sys
        x, n, *xs = map(int, sys.stdin.buffer.read().split())
        print("Counting")
        count = 1
        for item in xs:
            count += item < x and item % 7 != 3
        print(count)
        """
    fault = fault_of(rank, code)
    assert (fault.lines, fault.kind) == ((3, 4), "stray print, start")
    assert judged(rank, fault.fixed_source).verdict is Verdict.AC


def test_a_change_that_only_fits_the_cases_is_passed_over(rank):
    wrong = RIGHT.replace(" and item % 7 != 3", "")
    fault = fault_of(rank, wrong)
    assert fault.lines == (4,)
    space = {}
    exec(fault.fixed_source, space)  # our own text, with one of our edits
    for x in range(7):
        assert space["rank"](x, range(7)) == len({*range(x)} - {3})
    assert "7" not in fault.hint


def test_with_a_few_cases_and_no_constraints_only_a_plain_slip_is_named(tmp_path):
    spec = "title: Square\ncases: [{stdin: '2', stdout: '4'}]\n"
    problem = write_tree(tmp_path / "square", {"problem.yaml": spec})
    assert fault_of(problem, "n = int(input())\nprint(n - n)\n") is None  # `n + n` would pass
    assert fault_of(problem, "n = int(input('n? '))\nprint(n * n)\n").lines == (1,)


@pytest.mark.exhaustive
def test_a_few_written_cases_are_enough_for_a_first_value_and_a_runaway_recursion(tmp_path):
    cases = ", ".join(f"{{stdin: '{n}', stdout: '{2**n}'}}" for n in (1, 3, 6))
    spec = f"title: Power\nlimits: {{time: 0.25}}\ncases: [{cases}]\n"
    problem = write_tree(tmp_path / "power", {"problem.yaml": spec})
    fault = fault_of(problem, "p = 0\nfor _ in range(int(input())):\n    p *= 2\nprint(p)\n")
    assert (fault.lines, fault.kind) == ((1,), "start")
    runaway = "def f(n):\n    return 2 * f(n - 1)\nprint(f(int(input())))\n"
    fault = fault_of(problem, runaway, samples_only=True)
    assert (fault.lines, fault.kind) == ((2,), "recursion")


def test_what_a_version_prints_is_never_shown(rank):
    """The submission writes out whatever source it is running as."""
    spy = "import sys; print(sys._getframe().f_code.co_consts, *sys._getframe(1).f_locals)\n"
    code = RIGHT.replace(" and item % 7 != 3", "").replace("count = 0\n", f"count = 0; {spy}")
    result = judged(rank, code)
    assert "% 7" in result.feedback.fault.fixed_source
    told = json.loads(to_json(for_student(result, FeedbackLevel.FULL)))
    assert told["feedback"]["counterexample"]["stderr"].startswith("(None, 0, 1)")
    assert "% 7" not in json.dumps(told)


@pytest.mark.parametrize(
    ("body", "line", "words"),
    [
        ("first = helper(xs)\n    return first", 5, "a position that is not there"),
        pytest.param(
            "while True:\n        for _ in 'ab': x += 0",
            2,
            "goes on and on",
            marks=pytest.mark.exhaustive,
        ),
    ],
)
def test_a_crash_is_placed_in_the_students_own_frame(rank, body, line, words):
    code = f"def rank(x, xs):\n    {body}\ndef helper(xs):\n    return xs[9]\n"
    fault = fault_of(rank, code, samples_only=True)
    assert (fault.lines, fault.evidence, fault.fixed_source) == ((line,), "crash", None)
    assert words in fault.hint


def test_the_fix_differs_on_the_named_lines_and_no_other(rank):
    right = "# -*- coding: utf-8 -*-\n" + RIGHT
    fault = fault_of(rank, right.replace("= 0\n", "= 0\n    del xs[\n        :]\n"))
    assert (fault.lines, fault.fixed_source) == ((4, 5), right)
    assert fault.hint.count("?") == 1


@pytest.mark.exhaustive
def test_nothing_is_said_without_evidence(rank):
    stub = "def rank(x, xs):\n    raise NotImplementedError\n"
    assert fault_of(rank, stub, samples_only=True) is None
    assert fault_of(rank, "def rank(x, xs):\n    return 0\n") is None
    assert fault_of(rank, AT_THE_BOUNDARY, find_fault=False) is None


def test_a_class_is_grouped_by_its_fix_where_the_answers_differ(mended):
    fault = mended.feedback.fault
    renamed = replace(fault, diff=fault.diff.replace("item", "each"))
    other = replace(mended, feedback=replace(mended.feedback, fingerprint="b", fault=renamed))
    unmended = replace(mended, feedback=replace(mended.feedback, fingerprint="c", fault=None))
    groups = group_bugs([("a", mended), ("b", other), ("c", unmended)])
    assert [group.students for group in groups] == [("a", "b"), ("c",)]
    assert groups[0].feedback.fault.diff


@pytest.mark.exhaustive
def test_a_notebook_is_told_the_cell(rank):
    fault = fault_of(
        rank, notebook("import math", AT_THE_BOUNDARY, "missing", "rank(1, [1])"), "a.ipynb"
    )
    assert fault.evidence == "edit"
    assert fault.hint.endswith("is line 4 of code cell 2.")


@pytest.mark.exhaustive
@pytest.mark.parametrize(
    ("helper", "main", "place"),
    [
        ("def odd(n): return n % 7 != 3\n", "item <= x", ("main.py", (5,), "edit")),
        ("def odd(n):\n    return n.real.size\n", "item < x", ("tools.py", (2,), "crash")),
    ],
)
def test_a_project_is_told_the_file(rank, helper, main, place):
    code = "from tools import odd\n" + RIGHT.replace(
        "item < x and item % 7 != 3", f"{main} and odd(item)"
    )
    files = [Source("main.py", code.encode()), Source("tools.py", helper.encode())]
    settings = Settings(choose_isolation(None))
    fault = grade_job(Job(load_problem(rank), pack("work", files), settings)).feedback.fault
    assert (fault.file, fault.lines, fault.evidence) == place


@pytest.mark.exhaustive
def test_evidence_overrules_a_mistake_that_only_gives_the_same_answers():
    # It gives the first permutation alone, as a program does that never resets `used`.
    code = """\
        def permutations(n):
            found = []
            def extend(path):
                if len(path) == n:
                    found.append(path)
                for x in range(1, n + 1):
                    if x not in path:
                        extend(path + [x])
                        return
            extend([])
            return found
        """
    assert (
        judged("permutations", dedent(code), find_fault=False).feedback.mistake_id
        == "used-not-reset"
    )
    feedback = judged("permutations", dedent(code)).feedback
    assert (feedback.fault.lines, feedback.fault.kind) == ((9,), Change.JUMP)
    assert feedback.mistake_id != "used-not-reset"


@pytest.mark.exhaustive
def test_the_example_of_the_manual():
    folder = ROOT / "examples/assignments/position"
    result = grade(folder, folder / "submissions/wrong.py")
    assert result.feedback.fault.hint in (ROOT / "docs/faults.md").read_text()
    assert result.feedback.fault.fixed_source == (folder / "submissions/right.py").read_text()


@pytest.mark.exhaustive
def test_the_references_return_is_not_put_above_the_students_own(tmp_path):
    spec = """
        reference: right.py
        function: {name: repeat, args: {word: str, n: int}, returns: str}
        constraints: [0 <= n <= 5, len(word) == 1, 'word[i] in "ab"']
        """
    files = {"problem.yaml": dedent(spec), "right.py": "def repeat(s, n):\n    return s * n\n"}
    code = 'def repeat(word, n):\n    return word + repeat(word, n // 2) if n else ""\n'
    assert fault_of(write_tree(tmp_path / "repeat", files), code).lines == (2,)
