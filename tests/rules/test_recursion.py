"""Recursion is what a run does, in every language."""

import json

import pytest

import grader
from tests.support import write_tree
from tests.support.feedback import require_language

# One submission has all of these functions, so one build answers for each of them.
RECURSES = {"direct": True, "mutual": True, "rare": True, "nested": True}
RECURSES |= {"decoy": False, "twice": False}
SOURCES = {
    "a.py": """
import functools
def logged(f):
    def wrapper(n): return f(n)
    return wrapper
@functools.cache
def direct(n): return n and 1 + direct(n - 1)
def mutual(n):
    '''With a docstring.'''
    return n and 1 + other(n - 1)
other = lambda n: mutual(n)
def rare(n):
# At the margin.
	return rare(6) + 1 if n == 7 else n
def nested(n):
    def walk(n):
        if n:
            yield 1
            yield from walk(n - 1)
    return sum(walk(n))
def decoy(n): return decoy(-n) if n < 0 else n
@logged
def same(n): return n
@logged
def twice(n): return same(n) + same(0)
""",
    "a.c": """
int direct(int n) { return n ? 1 + direct(n - 1) : 0; }
int mutual(int n);
static int other(int n) { return mutual(n); }
int mutual(int n) { return n ? 1 + other(n - 1) : 0; }
int rare(int n) { return n == 7 ? rare(6) + 1 : n; }
int (*step)(int);
int walk(int n) { return n ? 1 + step(n - 1) : 0; }
int nested(int n) { step = walk; return walk(n); }
int decoy(int n) { return n < 0 ? decoy(-n) : n; }
int twice(int n) { return decoy(n) + decoy(0); }
""",
    "a.cpp": """
constexpr int one() { return 1; }
class Solution {
    int other(int n) { return mutual(n); }
    int twice(int n, int m) { return n + m; }
public:
    int direct(int n) { return n ? one() + direct(n - 1) : 0; }
    int mutual(int n) { return n ? 1 + other(n - 1) : 0; }
    int rare(int n) { return n == 7 ? rare(6) + 1 : n; }
    int nested(int n) {
        auto walk = [&](auto &&self, int k) -> int { return k ? 1 + self(self, k - 1) : 0; };
        return walk(walk, n);
    }
    int decoy(int n) { return n < 0 ? decoy(-n) : n; }
    int twice(int n) { return twice(n, 0) + decoy(0); }
};
""",
    "A.java": """
class Solution {
    static class Node {
        final Node next;
        Node(int n) { super(); next = n == 0 ? null : new Node(n - 1); }
    }
    int other(int n) { return mutual(n); }
    int twice(int n, int m) { return n + m; }
    public int direct(int n) { return n == 0 ? 0 : 1 + direct(n - 1); }
    public int mutual(int n) { return n == 0 ? 0 : 1 + other(n - 1); }
    public int rare(int n) { return n == 7 ? this.rare(6) + 1 : n; }
    public int nested(int n) { new Node(n); return n; }
    public int decoy(int n) { return n < 0 ? decoy(-n) : n; }
    public int twice(int n) { return twice(n, 0) + decoy(0); }
}
""",
    "a.js": """
const direct = (n) => n && 1 + direct(n - 1);
function mutual(n) { return n && 1 + other(n - 1); }
const other = n => mutual(n);
var rare = function (n) { return n == 7 ? rare(6) + 1 : n; };
function nested(n) {
    let count = 0;
    const walk = (k) => [...Array(k ? 1 : 0)].forEach(() => { count++; walk(k - 1); });
    walk(n);
    return count;
}
function decoy(n) { return n < 0 ? decoy(-n) : n; }
function twice(n) { return decoy(n) + decoy(0); }
""",
    "a.go": """
func direct(n int) int { if n == 0 { return 0 }; return 1 + direct(n-1) }
func mutual(n int) int { if n == 0 { return 0 }; return 1 + other(n-1) }
func other(n int) int { return mutual(n) }
func rare(n int) int { if n == 7 { return rare(6) + 1 }; return n }
func nested(n int) int {
    var walk func(int) int
    walk = func(k int) int { if k == 0 { return 0 }; return 1 + walk(k-1) }
    return walk(n)
}
func decoy(n int) int { if n < 0 { return decoy(-n) }; return n }
func twice(n int) int { return decoy(n) + decoy(0) }
""",
    "a.rs": """
impl Solution {
    pub fn direct(n: i32) -> i32 { if n == 0 { 0 } else { 1 + Self::direct(n - 1) } }
    pub fn mutual(n: i32) -> i32 { if n == 0 { 0 } else { 1 + other(n - 1) } }
    pub fn rare(n: i32) -> i32 { if n == 7 { Solution::rare(6) + 1 } else { n } }
    pub fn nested(n: i32) -> i32 {
        fn walk(k: i32) -> i32 { (0..k.min(1)).map(|_| 1 + walk(k - 1)).sum() }
        walk(n)
    }
    pub fn decoy(n: i32) -> i32 { if n < 0 { Self::decoy(-n) } else { n } }
    pub fn twice(n: i32) -> i32 { Self::decoy(n) + Self::decoy(0) }
}
fn other(n: i32) -> i32 { Solution::mutual(n) }
""",
}


def problem_with(folder, rule, functions):
    spec = {
        "functions": [
            {"name": name, "args": {"n": "int"}, "returns": "int", "rules": {"require": rule}}
            for name in functions
        ],
        "cases": [{"call": f"{name}({n})", "returns": n} for name in functions for n in (3, 7)],
    }
    return grader.load_problem(write_tree(folder / rule, {"problem.yaml": json.dumps(spec)}))


@pytest.mark.exhaustive(unless=lambda p: p["name"] in ("a.py", "a.c"))
@pytest.mark.parametrize(
    ("name", "rule"),
    [*((name, "iteration") for name in SOURCES), ("a.py", "recursion"), ("a.js", "recursion")],
)
def test_only_a_run_that_recurses_is_recursion(tmp_path, name, rule):
    require_language(name)
    file = write_tree(tmp_path, {name: SOURCES[name]}) / name
    result = grader.grade(problem_with(tmp_path, rule, RECURSES), file)
    assert {case.verdict for case in result.cases} == {"AC"}, result.message
    broken = [f for f, recurses in RECURSES.items() if recurses == (rule == "iteration")]
    assert len(result.violations) == len(broken)
    assert result.score == round(100 - 100 * len(broken) / len(RECURSES), 2)
