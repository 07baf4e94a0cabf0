"""What students paste from LeetCode and their IDEs."""

import re

import pytest

from tests.support.programs import judge

RIGHT = {
    "py-snake-case": "def double_it(n): return 2 * n",
    "py-static": "class Solution:\n    @staticmethod\n    def doubleIt(n, by=2): return by * n",
    "py-future": '"""Doc."""\nfrom __future__ import annotations\n'
    "def doubleIt(n: Optional[TreeNode]): return 2 * n",
    "py-no-imports": "class Solution:\n    @cache\n    def doubleIt(self, n):\n"
    "        return reduce(add, deque([n, min(n, inf, math.inf, sys.maxsize)])) + pow(1, 1, 1)",
    "py-other-classes": "@__import__('dataclasses').dataclass\nclass Node:\n    n: int\n"
    "class Solution:\n    def doubleIt(self, n): return doubleIt(Node(n), 2)\n"
    "def doubleIt(node, by): return node.n * by",
    "py-own-path": "sys.path.append(os.path.dirname(__file__))\ndef doubleIt(n): return 2 * n",
    "py-lambda": "doubleIt = lambda n: 2 * n",
    "py-guarded-demo": "def doubleIt(n): return 2 * n\nif __name__ == '__main__':\n    exit(1)",
    "py-bare-demo": "seen = []\nclass Solution:\n    def doubleIt(self, n):\n"
    "        seen.append(n)\n        return 2 * sum(seen)\n"
    "s = Solution()\nx = s.doubleIt(4)\nprint(x)\n",
    "py-called-main": "t = []\ndef doubleIt(n):\n    t.append(n)\n    return 2 * sum(t)\n"
    "def main(): print(doubleIt(1))\nmain()",
    "py-table-at-the-end": "def doubleIt(n): return 2 * n if n < 9 else SIX * 7\nSIX = doubleIt(3)",
    "py-demo-in-the-middle": "t = []\ndef doubleIt(n):\n    t.append(n)\n    return by() * sum(t)\n"
    "def by(): return 2\ndef check(): print(doubleIt(1))\ndef main(): check()\nmain()\ndef f(): 0",
    "py-unittest": "import unittest\ndef doubleIt(n): return 2 * n\n"
    "class T(unittest.TestCase):\n    def test(self): doubleIt(1)\nunittest.main()",
    "py-global-in-the-guard": "def doubleIt(n): return BY * n\ndef show(): print(got)\n"
    "if __name__ == '__main__':\n    BY = 2\n    got = doubleIt(int(sys.argv[1]))\n    show()",
    "py-setup-at-the-end": "t = []\ndef doubleIt(n): return t[0] * n\n"
    "def setup(): sys.exit() if t else t.append(2)\nsetup()",
    "py-stdin-in-words": "# input()\ndef doubleIt(n):\n    '''sys.stdin'''\n    input = n\n"
    "    return 2 * input",
    "cpp-long-long": "class Solution { public: static long long doubleIt(const long long& n)"
    " noexcept { return 2 * n; } };",
    "cpp-overload": "class Solution { int doubleIt(int n, int by) { return n * by; }\n"
    "public: int doubleIt(int n) { return doubleIt(n, 2); } };",
    "cpp-default-and-main": "int double_it(int n, int by = 2) { return by * n; }\n"
    "int main() { cout << double_it(1); exit(1); }",
    "cpp-macros": "#include <bits/stdc++.h>\n#define int long long\n#define read 0\n"
    "static auto fast = [] { cin.tie(0); ios::sync_with_stdio(0); cout << 1; return 0; }();\n"
    "struct Solution { int doubleIt(int n) const; };\n"
    "int Solution::doubleIt(int n) const { return 2 * n; }\nsigned main() {}",
    "cpp-std-names": "#include <vector>\nint count, left, y1, link;\n"
    "int doubleIt(int n) { count = left = y1 = link = n; return count + y1; }",
    "cpp-local-main": "int doubleIt(int n) { return 2 * n; }\n"
    "main() {\n#ifdef LOCAL\nint n; cin >> n;\n#endif\n}",
    "cpp-namesake": "int doubleIt(int n) { return n; }\n"
    "struct Solution { int doubleIt(int n) { return 2 * ::doubleIt(n); } };",
    "cpp-template": "namespace mine { template <class T> T doubleIt(T n) { return 2 * n; } }",
    "java-main-beside": "package a.b;\n// c\nimport java.util.List;\n"
    "public class Main { public static void main(String[] a) { System.exit(1); } }\n"
    "public class Solution { record Pair(int a) {}\n"
    "  private static long doubleIt(long n) { return 2 * new TreeSet<>(List.of(n)).first(); } }",
    "java-bare-method": "public int double_it(int n) { return IntStream.of(n, n).sum(); }",
    "java-other-class": "class Twice { int doubleIt(int n, int by) { return n * by; }\n"
    "Integer doubleIt(Integer n) throws Exception { return doubleIt(n, 2); } }",
    "java-inner-class": "class P { class Solution { int doubleIt(int n) { return 2 * n; }}}",
    "java-21-lists": "class Solution { List<Integer> p = new ArrayList<>();\n"
    "int doubleIt(int n) { p.addLast(2); p.addLast(7); p.addFirst(n); this.p.removeLast();\n"
    "  return p.getFirst() * p.getLast(); } }",
    "java-pair": "import javafx.util.Pair;\n"
    "class Solution { int doubleIt(int n) { Pair<Integer, Integer> p = new Pair<>(n, 2);\n"
    "  return p.getKey() * p.getValue(); } }",
    "js-class": "class Solution { doubleIt(n) { return this.by() * n; } by() { return 2; } }",
    "js-exports": "'use strict';\nmodule.exports = { doubleIt: n => 2 * n };\n"
    "if (require.main === module) process.exit(1);",
    "js-module": "import assert from 'assert';\nexport default function doubleIt(n) {"
    " assert(n); return 2n * BigInt(n); } // end",
    "js-kept-demo": "let t = 0\nvar doubleIt = n => by() * (t += n)\nconst x = doubleIt(4)\n"
    "console.log(x)\nprocess.exit(0)\nfunction by() { return 2 }",
    "js-module-demo": "let t = 0;\nexport class Solution { doubleIt(n) { return 2 * (t += n); } }\n"
    "const s = new Solution();\ns.doubleIt(4);",
    "js-last-table": "let doubleIt = n => n < 9 ? 2 * n : SIX * 7;\nconst SIX = doubleIt(3);",
    "js-test-helper": "let t = 0, by\nconst doubleIt = n => by * (t += n)\n"
    "function init() { by = 2 }\ninit()\nconst test = () => { doubleIt(1) }\ntest()",
    "js-demo": "let t = 0;\nconst double_it = n => 2 * (t += n);\nconsole.log(\n  double_it(4));",
}
PRINTS = {
    "py": "def doubleIt(n):\n    print('debug', n)\n    %s",
    "cpp": 'auto doubleIt(int n) {\n    cout << "debug "; printf("%%d", n);\n    %s;\n}',
    "java": 'class Solution { Object doubleIt(int n) {\n    System.out.print("debug " + n);\n'
    "    if (n > 0) %s; return 0;\n}}",
    "js": "function doubleIt(n) {\n    console.log('debug', n);\n    %s;\n}",
}
EXITED = "exited inside the function instead of returning"


@pytest.mark.parametrize("name", RIGHT)
def test_a_right_function_is_accepted_as_pasted(double, name):
    result = judge(double, f"a.{name.partition('-')[0]}", RIGHT[name])
    assert (result.verdict, result.style) == ("AC", "function"), (result.message, result.cases)


@pytest.mark.parametrize(
    ("ext", "ending", "verdict", "words"),
    [
        *[(ext, "return 2 * n", "AC", "") for ext in PRINTS],
        *[(ext, 'return "42"', "WA", "returned a string, not an integer") for ext in PRINTS],
        ("py", "pass", "WA", "returned None, not an integer"),
        ("py", "return 42.0", "WA", "returned a floating-point number, not an integer"),
        ("py", "return {(1, 2): 3}", "WA", "not an integer"),
        ("cpp", "return", "WA", "returned nothing, not an integer"),
        ("java", "return null", "WA", "returned null, not an integer"),
        ("js", "return", "WA", "returned undefined or null, not an integer"),
        ("py", "print(42); sys.exit()", "RE", EXITED),
        ("cpp", "exit(0)", "RE", EXITED),
        ("java", "System.exit(3)", "RE", EXITED),
        ("js", "process.exit(0)", "RE", EXITED),
        ("py", "return {}[n]", "RE", "raised KeyError at line 3"),
        ("cpp", "return *(volatile int*)0", "RE", "SIGSEGV"),
        ("java", "return n / 0", "RE", "raised ArithmeticException at line 3"),
        ("js", "return m", "RE", "raised ReferenceError at line 3"),
    ],
)
def test_each_ending_is_explained_and_prints_are_kept(double, ext, ending, verdict, words):
    result = judge(double, f"mine.{ext}", PRINTS[ext] % ending)
    assert (result.verdict, result.style) == (verdict, "function"), result.message
    assert words in result.message
    stderr = result.cases[0].transcript.stderr
    assert "debug 21" in stderr
    assert "grader" not in stderr.lower()


@pytest.mark.parametrize(
    ("name", "code", "words"),
    [
        ("a.py", "class Solution:\n    def dubleIt(self, n): return 1", "misspelled as 'dubleIt'"),
        ("a.py", "class Solution:\n    def doubleIt(self): return 1", "wrong parameters"),
        ("a.cpp", "int doubleIt(int n) {\n  return m;\n}", "a.cpp:2:10: error"),
        ("a.cpp", "struct Solution {\n  int doubleIt(int n) {\n    return n;\n};", "a.cpp:4:"),
        ("a.cpp", "struct Solution {\n  int doubleIt(int n) { return n; }\n}", "a.cpp:3:"),
        ("a.cpp", "class Solution { int doubleIt(int n) { return n; } };", "is private"),
        ("a.cpp", "int doubleIt(string n) { return 1; }", "called as `int doubleIt(int n)`"),
        ("a.cpp", "struct Solution { int dubleIt(int n) { return n; } };", "misspelled"),
        ("a.java", "class Solution { int doubleIt(int n) { return m; } }", "\nclass Solution {"),
        ("a.js", "function doubleIt(n: number): number { return n; }", "TypeScript"),
        ("a.c", "int triple(int n) { return 3 * n; }", "has no main"),
    ],
)
def test_what_cannot_be_called_is_ce_without_a_word_of_the_driver(double, name, code, words):
    result = judge(double, name, code)
    assert result.verdict == "CE", result.message
    assert words in result.message
    assert "grader" not in result.message.lower()


@pytest.mark.parametrize(
    ("name", "code"),
    [
        ("a.cpp", "struct Solution {\n  int doubleIt(int n) {\n    return n;\n  }\n}"),
        ("a.c", "int doubleIt(int n) {\n  n *= 2;\n  return n;"),
        (
            "a.cpp",
            "int doubleIt(int n) {\n  int f[n][n];\n  auto go = [&](this auto&& go) -> int {\n"
            "    return f[0][0];\n  };\n  return go();\n}",
        ),
    ],
)
def test_a_compile_error_quotes_the_line_that_it_names(double, name, code):
    result = judge(double, name, code)
    quoted = re.findall(r"^ *(\d+) \| (.*)", result.message, re.MULTILINE)
    assert quoted, result.message
    assert all(code.splitlines()[int(number) - 1] == line for number, line in quoted)
    assert "this" not in result.message


@pytest.mark.parametrize(
    ("name", "code"),
    [
        ("a.py", "def combine(n, k): return combinations(range(1, n + 1), k)"),
        (
            "a.py",
            "def combine(n, k): return {frozenset(c) for c in combinations(range(1, n+1), k)}",
        ),
        ("a.py", "def combine(n, k):\n    yield from map(deque, combinations(range(1, n + 1), k))"),
        (
            "a.js",
            "function* combine(n, k) { if (!k) yield new Set(); else for (let i = k; i <= n; i++)"
            " for (const c of combine(i - 1, k - 1)) yield c.add(i); }",
        ),
    ],
)
def test_any_collection_serves_as_a_list(name, code):
    result = judge("combine", name, code, samples_only=True)
    assert result.verdict == "AC", result.message


@pytest.mark.parametrize(
    ("name", "code"),
    [
        ("a.cpp", "int numIslands(const vector<string>& g) { return g[1][0] - '0'; }"),
        ("a.java", "int numIslands(List<String> g) { return g.get(1).charAt(0) - '0'; }"),
    ],
)
def test_a_grid_may_be_taken_as_strings(name, code):
    assert judge("numIslands", name, code, own_input=b"2 2\n00\n10\n").verdict == "AC"


def test_a_list_of_an_empty_list_is_not_an_empty_list():
    def verdict(value):
        return judge("combine", "a.py", f"def combine(n, k): return {value}", own_input=b"1 2\n")

    assert verdict("[]").verdict == "AC"
    assert verdict("[[]]").verdict == "WA"
    assert verdict("[[]]").cases[0].transcript.got == "[]\n"


def test_a_nested_wrong_type_is_named():
    code = "def solveNQueens(n): return [[['Q']]]"
    assert judge("solveNQueens", "a.py", code, samples_only=True).message == (
        "returned a list of lists that holds a list, not a list of lists of strings"
    )
