"""What is derived from constraints. The tests' own constraints need no jail."""

import hashlib
import math

import pytest

from grader import InputError
from grader.values.inputs.host import Questions
from grader.values.inputs.shapes import mirrored
from grader.values.inputs.size import size_of
from tests.support.problems import load

# The arguments, their constraints, and the same rule written apart from the grader.
FORMS = {
    "ranges": (
        '{xs: "list[int]", k: int}',
        ["0 <= len(xs) <= 30", "-10**4 <= xs[i] <= 10**4", "0 <= k <= len(xs)"],
        lambda xs, k: len(xs) <= 30 and 0 <= k <= len(xs) and all(abs(x) <= 10**4 for x in xs),
    ),
    "grid": (
        '{grid: "list[list[char]]", word: str}',
        [
            *("1 <= len(grid) <= 4", "1 <= len(grid[0]) <= 4", "len(grid[i]) == len(grid[0])"),
            *('grid[i][j] in "abc"', "1 <= len(word) <= 6", 'word[i] in "abc"'),
        ],
        lambda grid, word: len({*map(len, grid)}) == 1 and {*word}.union(*grid) <= {*"abc"},
    ),
    "tuples": (
        '{people: "list[tuple[str, int]]"}',
        [
            *("len(people) <= 9", 'people[i][0] in ("M", "F")', "1 <= people[i][1] <= 99"),
            "distinct(p[1] for p in people)",
        ],
        lambda people: len({age for sex, age in people if sex in ("M", "F")}) == len(people),
    ),
    "ascending": (
        '{xs: "list[int] | tuple[int, ...]"}',
        ["len(xs) <= 9", "0 <= xs[i] <= 9", "ascending(xs)"],
        lambda xs: list(xs) == sorted(xs),
    ),
    "tree": (
        "{root: TreeNode}",
        ["1 <= len(root) <= 9", "-9 <= root[i] <= 9", "bst(root)"],
        lambda root: len(root) < 2 or root[1] is None or root[1] < root[0],
    ),
    "graph": (
        '{n: int, edges: "list[list[int]]"}',
        ["1 <= n <= 6", "graph(n, edges)"],
        lambda n, edges: (
            len({frozenset(e) for e in edges if 0 <= min(e) < max(e) < n}) == len(edges)
        ),
    ),
    "filter": (
        '{xs: "list[int]"}',
        ["2 <= len(xs) <= 6", "1 <= xs[i] <= 50", "sum(xs) % 7 == 3"],
        lambda xs: sum(xs) % 7 == 3,
    ),
}


def declared(folder, args, constraints):
    lines = "".join(f"  - '{line}'\n" for line in constraints)
    spec = f"function: {{name: f, args: {args}, returns: int}}\nconstraints:\n{lines}"
    return signature_of(folder, spec)


def signature_of(folder, spec):
    files = {"problem.yaml": f"reference: solution.py\n{spec}", "solution.py": "pass\n"}
    return load(folder, files).declared


def small(signature, seed="", constants=()):
    found = Questions(signature).small(signature.name, constants, seed, need_bounds=True)
    return [each.stdin for each in found]


def shaped(signature, kind):
    found = Questions(signature).shaped(signature.name, "")
    return [signature.read(each.stdin)[0].args for each in found if each.kind == kind]


@pytest.mark.parametrize("form", FORMS)
def test_generated_and_shrunk_inputs_meet_the_constraints(tmp_path, form):
    args, constraints, holds = FORMS[form]
    signature = declared(tmp_path, args, constraints)
    inputs = small(signature)
    largest = max(inputs, key=len)
    smaller = Questions(signature).smaller(largest)
    assert len(inputs) > 100
    assert smaller
    assert all(holds(*signature.read(stdin)[0].args) for stdin in (*inputs, *smaller))
    assert max(size_of(signature.read(each)) for each in smaller) < size_of(signature.read(largest))


def test_edges_constants_and_each_side_of_a_union_are_tried(tmp_path):
    args, constraints, _ = FORMS["ranges"]
    inputs = b"".join(small(declared(tmp_path, args, constraints), constants=[4321]))
    for wanted in (b"f([], 0)", b"[10000]", b"[-10000]", b"[0, 0]", b"4321"):
        assert wanted in inputs
    signature = declared(tmp_path, *FORMS["ascending"][:2])
    assert {type(signature.read(each)[0].args[0]) for each in small(signature)} == {list, tuple}


PERMUTATION = ('{p: "list[int]"}', lambda p: sorted(p) == list(range(len(p))))
MATRIX = ["1 <= len(g) <= 50", "len(g[i]) == len(g)", "g[i][j] in (0, 1)"]
STEERED = {
    "permutation": (*PERMUTATION, ["len(p) <= 500", "sorted(p) == list(range(len(p)))"]),
    "positions": (*PERMUTATION, ["len(p) <= 500", "0 <= p[i] < len(p)", "distinct(p)"]),
    "parents": (
        '{p: "list[int]"}',
        lambda p: all(-1 <= parent < at for at, parent in enumerate(p)),
        ["len(p) <= 500", "-1 <= p[i] < i"],
    ),
    "diagonal": (
        '{g: "list[list[int]]"}',
        lambda g: all(row[at] == 1 for at, row in enumerate(g)),
        [*MATRIX, "g[i][j] == g[j][i]", "g[i][i] == 1"],
    ),
    "neighbors": (
        '{g: "dict[int, list[int]]", s: int}',
        lambda g, s: {s}.union(*g.values()) <= set(g),
        [
            "len(g) <= 20",
            "all(0 <= k <= 30 for k in g)",
            "s in g",
            "all(w in g for v in g.values() for w in v)",
        ],
    ),
}


@pytest.mark.parametrize("form", STEERED)
def test_a_form_that_chance_hardly_meets_gives_many_inputs_and_large_ones(tmp_path, form):
    args, holds, constraints = STEERED[form]
    signature = declared(tmp_path, args, constraints)
    inputs, large = small(signature), Questions(signature).large("f", (), "", 1000)
    assert len(inputs) > 100
    assert max(each.elements for each in large) >= 300
    assert all(holds(*signature.read(stdin)[0].args) for stdin in inputs)


@pytest.mark.parametrize(
    "spec",
    [
        """function: {name: f, args: {n: int, e: "list[tuple[int, int]]"}, returns: int}
constraints: [2 <= n <= 200, len(e) <= 400, "1 <= e[i][0] < e[i][1] <= n"]""",
        """input: [n m, "e[m][3]"]
constraints: [2 <= n <= 200, m <= 400, "1 <= e[i][0], e[i][1] <= n", "0 <= e[i][2] <= 9"]""",
    ],
)
def test_a_list_of_edges_gets_a_path_through_every_vertex(tmp_path, spec):
    signature = signature_of(tmp_path, spec)
    graphs = [args[-1] for args in shaped(signature, "graph")]
    assert {(at, at + 1) for at in range(1, 200)} in [{(*e[:2],) for e in g} for g in graphs]


def test_each_argument_is_tried_at_each_bound_with_the_others(tmp_path):
    ranges = ["1 <= len(w) <= 3", "len(v) == len(w)", "1 <= w[i] <= 9", "5 <= v[i] <= 99"]
    signature = declared(tmp_path, '{w: "list[int]", v: "list[int]"}', ranges)
    assert sorted(shaped(signature, "corner")) == [
        [[w] * 3, [v] * 3] for w in (1, 9) for v in (5, 99)
    ]
    assert shaped(signature, "graph") == shaped(signature, "maze") == []


def test_a_grid_becomes_a_maze_that_cannot_be_crossed_by_going_right_and_down(tmp_path):
    ranges = ["1 <= len(g) <= 9", "len(g[i]) == len(g)", 'g[i][j] in ".#"']

    def is_crossed(grid, steps):
        seen = [(0, 0)]
        for y, x in seen:
            near = [(y + dy, x + dx) for dy, dx in steps]
            inside = [(b, a) for b, a in near if min(a, b) >= 0 and max(a, b) < len(grid)]
            seen += [(b, a) for b, a in inside if grid[b][a] == grid[0][0] and (b, a) not in seen]
        return (len(grid) - 1,) * 2 in seen

    grids = [grid for (grid,) in shaped(declared(tmp_path, '{g: "list[str]"}', ranges), "maze")]
    assert {grid[0][0] for grid in grids} == {".", "#"}
    assert all(is_crossed(grid, [(0, 1), (1, 0), (0, -1), (-1, 0)]) for grid in grids)
    assert not all(is_crossed(grid, [(0, 1), (1, 0)]) for grid in grids)


def test_a_lone_number_is_tried_as_a_large_square_and_palindrome(tmp_path):
    found = shaped(declared(tmp_path, "{n: int}", ["0 <= n < 2**31"]), "notable")
    large = [n for (n,) in found if n > 10**6]
    assert any(math.isqrt(n) ** 2 == n for n in large)
    assert any(str(n) == str(n)[::-1] for n in large)


def test_a_tree_may_mirror_itself():
    assert mirrored(1, [2, 3, None, None, 4]) == [1, 2, 2, 3, None, None, 3, None, 4, 4]


def test_a_near_miss_keeps_the_symbols_and_changes_their_order(tmp_path):
    signature = declared(tmp_path, "{s: str}", ["len(s) <= 9", 's[i] in "()[]"'])
    misses = Questions(signature).misses("f", "", [b'f("([])")\n'])
    assert b'f("([)]")\n' in [each.stdin for each in misses]


def test_the_constructors_argument_may_bound_a_methods(tmp_path):
    spec = """
class:
  name: Sums
  init: {xs: "list[int]"}
  methods: {between: {args: {left: int, right: int}, returns: int}}
constraints: [1 <= len(xs) <= 3000, "0 <= xs[i] <= 9", 0 <= left <= right < len(xs)]
"""
    signature = signature_of(tmp_path, spec)
    sequences = [signature.read(stdin) for stdin in small(signature)]
    assert len(sequences) > 100
    assert all(call.args[1] < len(new.args[0]) for new, *calls in sequences for call in calls)
    assert max(each.elements for each in Questions(signature).large("Sums", (), "", 1000)) > 2000


def shrunk(signature, stdin, fails):
    """The arguments at the end, and how many steps led there."""
    questions, steps = Questions(signature), 0
    while steps < 40:
        failing = (e for e in questions.smaller(stdin) if fails(*signature.read(e)[0].args))
        if (smaller := next(failing, None)) is None:
            break
        stdin, steps = smaller, steps + 1
    return signature.read(stdin)[0].args, steps


def test_lists_side_by_side_shrink_together_before_their_numbers_do(tmp_path):
    ranges = ["len(w) <= 99", "len(v) == len(w)", "1 <= w[i] <= 9", "1 <= v[i] <= 999"]
    signature = declared(tmp_path, '{w: "list[int]", v: "list[int]"}', ranges)
    stdin = f"f({[1] * 40}, {[999] * 40})\n".encode()
    args, steps = shrunk(signature, stdin, lambda w, v: sum(v) >= 1000)
    assert (len(args[0]), sum(args[1])) == (2, 1000)
    assert steps < 40


def test_two_items_that_lie_apart_are_removed_together(tmp_path):
    signature = declared(tmp_path, "{s: str}", ["len(s) <= 20", 's[i] in "()[]"'])

    def is_crossed(s):
        return "[)" in s and s.count("(") == s.count(")") and s.count("[") == s.count("]")

    assert len(shrunk(signature, b'f("((([)))]")\n', is_crossed)[0][0]) == 4


def test_a_comma_beside_an_and_still_constrains(tmp_path):
    signature = declared(tmp_path, "{m: int, n: int}", ["m != n and (1 <= m, n <= 9)"])
    reasons = Questions(signature).why_invalid([b"f(1, 9)\n", b"f(1, 10)\n"])
    assert [bool(reason) for reason in reasons] == [False, True]


def test_a_seed_gives_the_same_inputs_in_every_release(tmp_path):
    """Courses have graded on these. A new generator needs a new version of the problem format."""
    inputs = [small(declared(tmp_path, *FORMS[form][:2]), "autumn") for form in FORMS]
    assert hashlib.sha256(repr(inputs).encode()).hexdigest()[:16] == "c5d3f3363abf4ac1"
    assert inputs[0] != small(declared(tmp_path, *FORMS["ranges"][:2]), "spring")


def test_a_text_field_says_how_the_input_ends(tmp_path):
    spec = 'input: [n, "s:text"]\nconstraints:\n  - 1 <= n <= 2\n  - len(s) <= 9\n'
    signature = signature_of(tmp_path, spec + '  - re.fullmatch(r"[01]([ \\n][01])*\\n?", s)\n')
    assert {b"1\n0", b"1\n0\n"} <= {*small(signature)}
    assert signature.read(b"2\n0\n1 1")[0].args == [2, "0\n1 1"]


@pytest.mark.parametrize(
    ("constraints", "words"),
    [
        (["1 <= n <= 9", "n > 9"], "problem.yaml:5: .* 'n > 9' is met by no input"),
        (["1 <= n <= 9", "n * n == 5"], "problem.yaml:5: .* is met by no input"),
        (["n >= 1"], "problem.yaml:4: .*n needs a bound"),
        (["1 <= m <= 9"], "problem.yaml:4: .*uses 'm', which is not an argument"),
    ],
)
def test_a_faulty_constraint_is_named_with_its_line(tmp_path, constraints, words):
    with pytest.raises(InputError, match=words):
        small(declared(tmp_path, "{n: int}", constraints))
