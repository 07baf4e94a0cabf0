"""Calls and returns in the languages that are traced by a second build."""

import pytest

from grader.grading import Job, grade_job
from grader.judge import Settings
from grader.result import Verdict
from grader.result.trace import Tracing
from grader.sandbox import choose_isolation
from grader.source import Source, pack
from tests.support.tracing import DERANGED, problem_of, traced

SEARCHES = {
    "a.c": """\
int path[3], used[4];
static void extend(int n, int at, int **found, int *count) {
    if (at == n) {
        found[*count] = memcpy(malloc(sizeof path), path, sizeof path);
        (*count)++;
        return;
    }
    for (int x = 1; x <= n; x++)
        if (!used[x] && x != at + 1)
            path[at] = x, used[x] = 1, extend(n, at + 1, found, count), used[x] = 0;
}
int **f(int n, int *returnSize, int **returnColumnSizes) {
    int **found = calloc(2, sizeof *found);
    *returnColumnSizes = malloc(2 * sizeof(int));
    (*returnColumnSizes)[0] = (*returnColumnSizes)[1] = n, *returnSize = 0;
    extend(n, 0, found, returnSize);
    return found;
}
""",
    "a.cpp": """\
class Solution { public: vector<vector<int>> f(int n) {
    vector<vector<int>> found; vector<int> path;
    auto extend = [&](auto&& self, int at) -> void {
        if (at == n) return found.push_back(path);
        for (int x = 1; x <= n; x++)
            if (!count(path.begin(), path.end(), x) && x != at + 1)
                path.push_back(x), self(self, at + 1), path.pop_back();
    };
    extend(extend, 0);
    return found;
} };
""",
    "a.java": """\
class Solution {
    List<List<Integer>> found = new ArrayList<>();
    void extend(int n, List<Integer> path) {
        if (path.size() == n) found.add(new ArrayList<>(path));
        else for (int x = 1; x <= n; x++) {
            if (path.contains(x) || x == path.size() + 1) continue;
            path.add(x); extend(n, path); path.remove(path.size() - 1);
        }
    }
    public List<List<Integer>> f(int n) { extend(n, new ArrayList<>()); return found; }
}
""",
    "a.js": """\
var f = function (n) {
  const found = [], path = []
  const extend = () => {
    if (path.length === n) return void found.push([...path])
    for (let x = 1; x <= n; x++)
      if (!path.includes(x) && x !== path.length + 1) path.push(x), extend(), path.pop()
  }
  extend()
  return found
}
""",
}


@pytest.mark.exhaustive(unless=lambda p: p["name"] in ("a.c", "a.js"))
@pytest.mark.parametrize("name", SEARCHES)
def test_a_search_has_its_answers_and_dead_ends(tmp_path, name):
    view = traced(problem_of(tmp_path, 3, DERANGED), SEARCHES[name], name)
    calls, lines = view.as_json()["calls"], SEARCHES[name].split("\n")
    assert view.result.verdict is Verdict.AC
    assert view.figures == "9 calls · 2 answers · 1 dead end"
    assert (calls[0]["args"][0], calls[0]["returned"]) == (3, DERANGED)
    assert all(call["function"] in lines[call["line"] - 1] for call in calls)
    assert [2, 3, 1] in [s.variables["path"].data for s in view.tree.steps if "path" in s.variables]


def test_pointers_are_read_only_as_far_as_is_known_and_a_crash_keeps_the_tree(tmp_path):
    code = """\
int g(int *all, int *one, int *bad, const char *word, char *nothing) { return *bad; }
int f(int *n, int nSize) { int k = 7; return g(n + 1, &k, (int *)8, "hi", NULL); }
"""
    view = traced(problem_of(tmp_path, [1, 2, 3], 1), code, "a.c")
    outer, inner = view.tree.calls
    shown = [value.text for value in inner.args.values()]
    assert shown == ["[2, 3]", "[7, …]", "<invalid pointer>", '"hi"', "null"]
    assert (outer.returned, inner.raised, view.tree.ended) == (None, "Segmentation fault", False)


def test_runaway_recursion_in_a_project_is_stopped_and_an_exception_is_named(tmp_path):
    files = {
        "main.js": "const { down, fail } = require('./lib');\n"
        "function f(n) { try { fail(); } catch {} return down(n); }\n",
        "lib.js": "exports.fail = () => null.x;\nconst down = n => down(n + 1);\n"
        "exports.down = down;\n",
    }
    project = pack("p", [Source(name, text.encode()) for name, text in files.items()])
    shown = traced(problem_of(tmp_path, 1, 1), project).as_json()
    _, failed, down, *_ = shown["calls"]
    assert (failed["raised"], down["file"], down["line"]) == ("TypeError", "lib.js", 2)
    assert shown["total_calls"] > 20_000
    assert not shown["ended"]


def _graded(tmp_path, code, tracing):
    settings = Settings(choose_isolation(None), find_fault=False, tracing=tracing)
    return grade_job(Job(problem_of(tmp_path, 1, 1), Source("a.c", code), settings))


def test_a_build_that_fails_with_probes_leaves_the_verdict(tmp_path, caplog):
    result = _graded(tmp_path, b"int gtrace_t;\nint f(int n) { return n; }", Tracing.ALL)
    assert (result.verdict, result.trace) == (Verdict.AC, None)
    assert "does not build with the probes" in caplog.text


def test_no_build_is_spent_on_a_trace_that_nobody_asked_for(tmp_path):
    result = _graded(tmp_path, b"int f(int n) { return 0; }", Tracing.FAILING)
    assert (result.verdict, result.trace) == (Verdict.WA, None)
