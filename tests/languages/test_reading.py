"""What is read from a source without running it, and from a signature."""

from pathlib import PurePath

import pytest

from grader.languages import detect_style, guess_problem, load_languages
from grader.source import Source
from grader.values.signature import parse_signature
from tests.support.programs import catalog

pytestmark = pytest.mark.quick

PY = "def combine(n, k): return []\n"
CPP = "vector<vector<int>> combine(int n, int k) { return {}; }\n"
JAVA = "class Solution { Map<Integer, Integer> m; Object combine(int n, int k) { return m; } }\n"
JS = "var combine = function (n, k) { return []; };\n"


@pytest.mark.parametrize(
    ("ext", "code", "style"),
    [
        ("py", PY + "n = input()", "program"),
        ("py", PY + "from sys import stdin as s", "program"),
        ("py", PY + "open(0).read()", "program"),
        ("py", PY + "open('/dev/stdin')", "program"),
        ("py", PY + "read = input\n", "program"),
        ("py", PY + "input = sys.stdin.readline\n", "function"),
        ("py", PY + "input = sys.stdin.readline\nn = input()", "program"),
        ("py", "def combine(input, k):\n    n = input\n", "function"),
        ("py", PY + "print(f'{combine(*input())}')", "program"),
        ("py", PY + "print('input()')  # sys.stdin", "function"),
        ("py", PY + 's = """\ninput()\n"""', "function"),
        ("py", "def combine(n, k, start, path): pass\nprint(1)", "program"),
        ("py", "# def combine(n, k):\nprint(1)", "program"),
        ("py", "def combine(n: dict[int, int], k,\n  path=(1, 2)): pass\nprint(1)", "function"),
        ("cpp", CPP + "int main() { std::cin >> n; }", "program"),
        ("cpp", CPP + 'int main() { int n = 1\'000; scanf("%d", &n); }', "program"),
        ("cpp", CPP + "int main() { cin.tie(0); /* cin >> n; */ char c = '\"'; }", "function"),
        ("cpp", CPP + "#if 0\nint main() { cin >> n; }\n#endif", "function"),
        (
            "cpp",
            CPP + "#ifdef LOCAL\n#if A\n#else\n#endif\nint main() { cin; }\n#endif",
            "function",
        ),
        ("cpp", CPP + "#ifndef ONLINE_JUDGE\nint main() { cin; }\n#endif", "function"),
        ("cpp", CPP + "#ifdef LOCAL\n#else\nint main() { cin; }\n#endif", "program"),
        ("cpp", CPP + "#define IO\n#ifdef IO\nint main() { cin; }\n#endif", "program"),
        ("cpp", CPP + "#define gc getchar\nint main() { gc(); }", "program"),
        ("py", PY + "def main(read=input): read()\nmain()", "program"),
        ("cpp", "int main() { combine(4, 2); }", "program"),
        ("cpp", CPP + "int unused() { return getchar(); }", "function"),
        ("cpp", CPP + "using std::cin; int main() {}", "function"),
        ("java", JAVA + "class M { void main() { new Scanner(System.in); } }", "program"),
        ("java", JAVA + "class M { void main() { var in = new Scanner(System.in); } }", "function"),
        ("cpp", CPP + "int main() { cin.ignore(9, 'x'); getchar(); cin.get(); }", "function"),
        ("java", "import java.util.Scanner; // System.in\n" + JAVA, "function"),
        ("js", JS + "require('fs').readFileSync('/dev/stdin')", "program"),
        ("js", JS + "s.replace(/'/, ''); fs.readFileSync(0)", "program"),
        ("js", JS + "console.log(`process.stdin`)", "function"),
        ("c", "int combine(int n, int k) { return 0; }", "function"),
    ],
)
def test_style(ext, code, style):
    source, signature = Source(f"a.{ext}", code.encode()), catalog().load("combine").signature
    assert detect_style(source, load_languages().named(ext), signature) == style


@pytest.mark.standard
@pytest.mark.parametrize("piece", ["(", "a(", "/*", '"\\', " ", "\n", "a", "f'{", "combine(", "=/"])
def test_a_hostile_file_is_read_without_hanging(piece):
    source = Source("a", b"x" + piece.encode() * (2**18 // len(piece) - 1))
    for language in load_languages():
        style = detect_style(source, language, catalog().load("combine").signature)
        assert style == "program" or "combine" in piece


@pytest.mark.parametrize(
    ("path", "code", "ids"),
    [
        ("NumIslands.PY", "", ["numIslands"]),
        ("hw2_num_islands (1).cpp", "", ["numIslands"]),
        ("islands.py", "", ["numIslands"]),
        ("n-queens.cpp", "", ["solveNQueens"]),
        ("8queen.c", "", ["solveNQueens"]),
        ("rooks.go", "", ["nRooks"]),
        ("perm.py", "", ["permutations"]),
        ("word_search.js", "", ["exist"]),
        ("40117 张三 exist.py", "", ["exist"]),
        ("ada/coloring/main.py", "", ["coloring"]),
        ("exist.py", PY, ["exist"]),
        ("Solution.java", JAVA, ["combine"]),
        ("queens/a.js", JS, ["combine"]),
        ("a.py", "def solve_n_queens(n): pass", ["solveNQueens"]),
        ("a.py", PY + "def exist(b, w): pass", ["combine", "exist"]),
        ("main.py", "# def exist(b, w):", []),
        ("solution.py", "", []),
        ("walker/a.py", "", []),
        ("sudoku.py", "", ["solveSudoku"]),
        ("combination_sum.py", "", ["combinationSum"]),
        ("combinations.py", "", ["combine"]),
        ("subsets.py", PY, ["combine"]),  # as before there was such an exercise
    ],
)
def test_the_problem_is_guessed(path, code, ids):
    source = Source(PurePath(path).name, code.encode())
    found = guess_problem(
        source, load_languages(), catalog().all(), path=PurePath(path), newer=catalog().newer
    )
    assert sorted(problem.id for problem in found) == ids


@pytest.mark.parametrize(
    ("returns", "value", "text"),
    [
        ("bool", True, "true\n"),
        ("float", 2, "2.0\n"),
        ("list[int]", [1, 2], "1 2\n"),
        ("list[int]", [], ""),
        ("list[str]", ["a", "b"], "a\nb\n"),
        ("list[list[char]]", [["a", "b"], ["c"]], "ab\nc\n"),
        ("list[list[str]]", [["a", "b"], ["c"]], "a\nb\n\nc\n"),
        ("list[list[list[int]]]", [[[1, 2], [3]], [[4]]], "1 2\n3\n\n4\n"),
    ],
)
def test_default_output(returns, value, text):
    assert parse_signature("f", {}, returns).write_answer(value) == text.encode()


@pytest.mark.parametrize(
    ("args", "layout", "words"),
    [
        ({"a": "lits[int]"}, None, "is not a type"),
        ({"a": "list[int"}, None, "is not a type"),
        ({"a": "strr"}, None, "did you mean 'str'"),
        ({"a b": "int"}, None, "is not a name"),
        ({"a": "list[int]"}, "a[n] n", "not an earlier integer"),
        ({"a": "int"}, "n a[n]", "more dimensions"),
        ({"a": "int"}, "n", "does not say where 'a' is"),
    ],
)
def test_a_bad_signature_is_explained(args, layout, words):
    with pytest.raises(ValueError, match=words):
        parse_signature("f", args, "int", layout)


@pytest.mark.parametrize(
    ("stdin", "words"),
    [
        (b"1 5", "ends early"),
        (b"1 5 x", "not an integer"),
        (b"-1", "negative"),
        (b"0 1", "goes on"),
    ],
)
def test_an_input_that_does_not_fit_is_explained(stdin, words):
    signature = parse_signature("f", {"edges": "list[list[int]]"}, "int", "e edges[e][2]")
    with pytest.raises(ValueError, match=words):
        signature.read(stdin)
