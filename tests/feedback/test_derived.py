"""Feedback on problems that are only a reference and its constraints."""

import json
from textwrap import dedent

import pytest

from grader.feedback import group_bugs
from grader.locale import translate
from grader.report.text.layout import unpainted
from grader.report.text.result import TextRenderer
from grader.report.view.result import ResultView
from grader.result import Result, Verdict, from_json, to_json
from tests.support import write_tree
from tests.support.feedback import judged

# Each is a problem.yaml and its reference. Cases are written out, which keeps the tests cheap.
PROBLEMS = {
    "top": (
        """
        function: {name: top_k, args: {xs: "list[int]", k: int}, returns: "list[int]"}
        constraints: [len(xs) <= 2000, "1 <= xs[i] <= 999", 0 <= k <= len(xs)]
        cases: [{args: [[9, 40, 9, 7, 40], 4]}]
        """,
        "def top_k(xs, k): return sorted(xs, reverse=True)[:k]",
    ),
    "subsets": (
        """
        function: {name: subsets, args: {n: int}, returns: "list[list[int]]"}
        constraints: [0 <= n <= 5]
        checker: {any_order: 2}
        cases: [{args: [4]}]
        """,
        """
        def subsets(n):
            return [[i for i in range(n) if bits >> i & 1] for bits in range(2**n)]
        """,
    ),
    "flip": (
        """
        function: {name: flip, args: {grid: "list[list[int]]"}, changes: grid}
        constraints:
          - 2 <= len(grid) <= 3
          - len(grid[i]) == 3
          - 10 <= grid[i][j] <= 99
        cases: [{args: [[[11, 12, 13], [14, 15, 16]]]}]
        """,
        "def flip(grid): grid[:] = [row[::-1] for row in grid[::-1]]",
    ),
    "mirror": (
        """
        function: {name: mirror, args: {root: TreeNode}, returns: TreeNode}
        constraints: [len(root) <= 9, "0 <= root[i] <= 9"]
        cases: [{args: [[1, 2, 3, 4, null, 5, 6]]}]
        """,
        """
        def mirror(root):
            if root:
                root.left, root.right = mirror(root.right), mirror(root.left)
            return root
        """,
    ),
    "rest": (
        """
        function: {name: rest, args: {head: ListNode}, returns: ListNode}
        constraints: [1 <= len(head) <= 9, "0 <= head[i] <= 9"]
        cases: [{args: [[1, 2, 3, 4]]}]
        """,
        "def rest(head): return head.next",
    ),
    "degree": (
        """
        function: {name: degree, args: {n: int, edges: "list[list[int]]"}, returns: int}
        constraints: [1 <= n <= 6, len(edges) <= 9, "graph(n, edges)"]
        cases: [{args: [4, [[0, 1], [2, 1], [3, 1]]]}]
        """,
        "def degree(n, edges): return max(sum(v in e for e in edges) for v in range(n))",
    ),
    "spans": (
        """
        function: {name: total, args: {spans: "list[list[int]]"}, returns: int}
        constraints: [len(spans) <= 3, "len(spans[i]) == 2", "0 <= spans[i][0] <= spans[i][1] <= 9"]
        cases: [{args: [[[1, 4], [2, 3]]]}]
        """,
        "def total(spans): return sum(end - start for start, end in spans)",
    ),
    "stack": (
        """
        class:
          name: Best
          init: {}
          methods: {add: {args: {x: int}}, best: {returns: int}}
        constraints: [0 <= x <= 9]
        cases: [{calls: [[Best], [add, 5], [best], [add, 2], [best], [add, 1], [best]]}]
        """,
        """
        class Best:
            def __init__(self): self.x = 0
            def add(self, x): self.x = max(self.x, x)
            def best(self): return self.x
        """,
    ),
    "pair": (
        """
        functions:
          - {name: twice, args: {n: int}, returns: int, constraints: [0 <= n <= 50]}
          - {name: half, args: {n: int}, returns: int, constraints: [0 <= n <= 50]}
        """,
        "def twice(n): return 2 * n\ndef half(n): return n // 2",
    ),
    "total": (
        """
        input: [n, "x[n]"]
        constraints: [1 <= n <= 50, "0 <= x[i] <= 99"]
        cases: [{stdin: "4\\n5 6 77 8\\n"}]
        """,
        "input(); print(sum(map(int, input().split())))",
    ),
    "fib": (
        """
        limits: {time: 0.2}
        function: {name: fib, args: {n: int}, returns: long}
        constraints: [0 <= n <= 56]
        cases: [{args: [56]}]
        """,
        """
        def fib(n):
            a, b = 0, 1
            for _ in range(n):
                a, b = b, a + b
            return a
        """,
    ),
    "free": (
        """
        function: {name: last, args: {xs: "list[int]"}, returns: int, input: "n xs[n]"}
        cases: [{stdin: "3\\n7 8 9\\n"}]
        """,
        "def last(xs): return xs[-1]",
    ),
}
SUBSETS = "def subsets(n): return [[i for i in range(n) if b >> i & 1] for b in {}]"
WRONG = {
    "top": "def top_k(xs, k): return sorted(set(xs), reverse=True)[:k]",
    "subsets": SUBSETS.format("range(1, 2**n)"),
    "flip": "def flip(grid): grid.reverse()",
    "mirror": """
        def mirror(root):
            if root:
                root.left, root.right = root.right, root.left
            return root
        """,
    "rest": "def rest(head): return head.next and (head.next.next or head.next)",
    "degree": "def degree(n, edges): return max(sum(v == e[0] for e in edges) for v in range(n))",
    "stack": PROBLEMS["stack"][1].replace("max(self.x, x)", "x"),
}


def make(folder, name, files=()):
    spec, reference = map(dedent, PROBLEMS[name])
    own = {"problem.yaml": "reference: solution.py\n" + spec, "solution.py": reference}
    return write_tree(folder / name, own | dict(files))


@pytest.fixture
def run(tmp_path):
    return lambda name, code=None: judged(make(tmp_path, name), dedent(code or WRONG[name]))


def shown(result, locale="en"):
    return unpainted("\n".join(TextRenderer(locale).lines(ResultView(result))))


def test_a_counterexample_is_a_call_that_can_be_stored_and_replayed(run, tmp_path):
    result = run("top")
    example = result.feedback.counterexample
    assert (example.function, example.call) == ("top_k", "top_k([1, 1], 2)")
    assert json.loads(to_json(result))["feedback"]["counterexample"]["args"] == [[1, 1], 2]
    assert from_json(Result, to_json(result, translatable=True)) == result
    assert "top_k([9, 40, 9, 7, 40], 4)" in shown(result)  # the sample
    again = judged(tmp_path / "top", WRONG["top"], own_input=example.input.encode())
    assert again.feedback.counterexample == example
    (group,) = group_bugs([("a", result)])
    assert group.title == "top_k([1, 1], 2) gives [1]."


def test_none_is_not_an_empty_list(run):
    answer = run("top", "def top_k(xs, k): pass").feedback.counterexample.answer
    assert (answer.expected, answer.got) == ("[]", "None")


def test_a_missing_answer_is_marked(run):
    result = run("subsets")
    assert result.feedback.counterexample.call == "subsets(0)"
    assert "[[]]  <- missing   []" in shown(result)


def test_an_answer_in_place_is_shown_before_and_after(run):
    result = run("flip")
    before, expected, got = result.feedback.picture, *result.feedback.more_pictures
    assert translate(before.caption, "zh") == "调用前的 grid"
    assert got.rows == before.rows[::-1]
    assert (
        [mark.cell[1] for mark in got.marks] == [mark.cell[1] for mark in expected.marks] == [0, 2]
    )
    assert from_json(Result, to_json(result)) == result


def test_a_tree_is_drawn_with_the_node_that_differs(run):
    result = run("mirror")
    _, expected, got = result.feedback.picture, *result.feedback.more_pictures
    assert [len(list(filter(None, each.nodes))) for each in (expected, got)] == [3, 3]
    assert [each.bad for each in (expected, got)] == [(len(e.nodes) - 1,) for e in (expected, got)]
    assert "[0]" in shown(result)


@pytest.mark.exhaustive
def test_a_linked_list_and_a_graph_are_drawn(run):
    assert "0 -> [0]" in shown(run("rest"))
    assert len(run("degree").feedback.picture.edges) == 2


@pytest.mark.exhaustive
def test_a_list_of_records_is_not_drawn_as_a_grid(run):
    feedback = run("spans", "def total(spans): return sum(end for _, end in spans)").feedback
    assert (feedback.counterexample.args, feedback.picture) == ([[[1, 1]]], None)


@pytest.mark.exhaustive
def test_a_class_is_told_its_first_wrong_call(run):
    feedback = run("stack").feedback
    assert feedback.counterexample.calls == [["Best"], ["add", 1], ["add", 0], ["best"]]
    assert feedback.explanation == (
        "Call 4 is the first that differs: obj.best() should give 1, but gives 0."
    )


def test_of_several_functions_the_wrong_one_is_searched(run):
    code = "def twice(n): return 2 * n\ndef half(n): return round(n / 2)"
    assert run("pair", code).feedback.counterexample.call == "half(3)"


def test_a_programs_input_is_shrunk_when_it_crashes(run):
    code = "input(); xs = input().split(); print(sum(int(x) + 0 * ord(x) for x in xs))"
    example = run("total", code).feedback.counterexample
    assert (example.input, example.call) == ("1\n10\n", None)


@pytest.mark.exhaustive
def test_an_endless_loop_is_told_from_slowness(run):
    endless = run("fib", "def fib(n):\n while n > 1: pass\n return n").feedback
    assert endless.counterexample.call == "fib(2)"
    assert "endless" in endless.explanation
    result = run("fib", "def fib(n): return n if n < 2 else fib(n - 1) + fib(n - 2)")
    assert result.verdict is Verdict.TLE
    assert "right on every small input" in result.feedback.explanation
    growth = result.feedback.growth
    assert (result.feedback.size_label, growth[0].size, growth[-1].time_ms) == ("n", 4, None)


def test_types_alone_give_no_input_that_may_be_invalid(run):
    example = run("free", "def last(xs): return xs[0]").feedback.counterexample
    assert (example.input, example.call) == ("3\n7 8 9\n", "last([7, 8, 9])")


def test_a_feedback_program_may_only_explain(tmp_path):
    spec = dedent(PROBLEMS["top"][0]) + "reference: solution.py\nfeedback: feedback.py\n"
    explain = "from feedback_kit import say\ndef explain(text, *_): return say(text.strip())"
    folder = make(tmp_path, "top", {"problem.yaml": spec, "feedback.py": explain})
    assert judged(folder, WRONG["top"]).feedback.explanation == "top_k([1, 1], 2)"


@pytest.mark.parametrize(
    ("bits", "mistake"),
    [
        ("range(2**n - 1, 0, -1)", "no-empty"),
        ("range(2**n - 2, -1, -1)", "no-whole"),
        ("[2**n - 1]", "first-only"),  # the search goes the other way round
        ("range(1, 2**n - 1)", None),
        ("[b for b in range(2**n) if b != 2]", None),
    ],
)
def test_a_mistake_is_recognized_by_its_examples(tmp_path, bits, mistake):
    examples = {"no-empty": "range(1, 2**n)", "no-whole": "range(2**n - 1)", "first-only": "[0]"}
    files = {f"reference/mistakes/{id}/a.py": SUBSETS.format(of) for id, of in examples.items()}
    entries = [{"id": id, "name": id, "hint": "Look."} for id in examples]
    folder = make(
        tmp_path, "subsets", {**files, "mistakes.yaml": json.dumps({"mistakes": entries})}
    )
    assert judged(folder, SUBSETS.format(bits)).feedback.mistake_id == mistake
