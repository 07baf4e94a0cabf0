"""Functions and classes in C and C++. Builds are slow, so each serves many functions."""

import contextlib
from dataclasses import replace
from pathlib import Path

import pytest

from grader.languages import CompileError, load_languages, open_program
from grader.languages.c.parameters import written_types
from grader.languages.dialect import dialect_of, spell_call, why_not_offered
from grader.sandbox import Limits, choose_isolation
from grader.source import Source, Submission
from grader.values.notation import read_value, write_value
from grader.values.signature import Signature, declare
from tests.support import require
from tests.support.programs import installed, judge

TEXTS = ["", 'a "b"\\ \n\t', "é中😀\u2028"]
TREES = [[], [1], [1, None, -2, 3], [5, 3, 8, None, 4, 7], [1, *[None, 1] * 50_000]]
# A declared type, a parameter that takes it in C++, and values.
CPP_ECHOES = [
    ("long", "const long long&", [-(2**63), 2**63 - 1]),
    ("float", "double", [0.1, -1e300, float("inf")]),
    ("str", "string", [*TEXTS, "a\0b"]),
    ("list[list[char]]", "vector<string>&", [[["a", " ", "\n"], []]]),
    ("list[char]", "vector<char>", [['"', "é"]]),
    ("list[bool]", "vector<bool>&&", [[], [True, False]]),
    ("list[list[int]]", "vector<pair<int, int>>", [[[1, 2], [3, 4]]]),
    ("list[list[int]]", "vector<array<int, 2>>", [[[1, 2], [3, 4]]]),
    ("set[int]", "unordered_set<int>&", [set(), {1, -2, 3}]),
    (
        "dict[tuple[int, str], list[int]]",
        "map<pair<int, string>, deque<int>>",
        [{}, {(1, "a"): [2]}],
    ),
    ("tuple[int, str, bool]", "tuple<long long, string, bool>", [(1, "x y", True)]),
    ("tuple[int, int]", "vector<int>", [(1, 2)]),
    ("tuple[int, ...]", "vector<int>", [(), (1, 2, 3)]),
    ("list[int | None]", "vector<optional<int>>", [[1, None]]),
    ("int | float | str | None", "optional<variant<string, double, int>>", [1, 1.5, "1", None]),
    ("TreeNode", "TreeNode*", TREES),
    ("list[ListNode]", "vector<ListNode*>&", [[[], [1], [1, 2, 3]]]),
]
# A declared type, and a function `f` in C that returns its argument.
_ARRAY = "{0}* f({0} const x[], size_t n, int* size) {{ *size = n; return ({0}*)x; }}"
_GRID = "{0}** f({0}** x, int n, int* m, int* size, int** ms) {{ *size = n; *ms = m; return x; }}"
C_ECHOES = [
    ("long", "int64_t f(int64_t x) { return x; }", [-(2**63), 2**63 - 1]),
    ("float", "double f(double x) { return x; }", [0.1, float("-inf")]),
    ("bool", "int f(bool x) { return 7 * x; }", [True, False]),
    ("char", "char f(char x) { return x; }", ["\n", "a"]),
    ("str", "const char* f(const char x[/* any, size */]) { return x; }", TEXTS),
    ("str | None", "char* f(char* x) { return x; }", ["", None]),
    ("list[int]", _ARRAY.format("long long"), [[], [1, -2]]),
    ("set[int]", _ARRAY.format("int"), [{3, 1}]),
    ("list[str]", _ARRAY.format("char*"), [TEXTS]),
    ("list[ListNode]", _ARRAY.format("struct ListNode*"), [[[], [1, 2]]]),
    ("list[list[char]]", _GRID.format("char"), [[], [[]], [["a", "b"], ["c"]]]),
    ("list[list[str]]", _GRID.format("char*"), [[["a", ""], []]]),
    ("list[tuple[float, float]]", _GRID.format("double"), [[(1.5, 2.0)]]),
    ("TreeNode", "TreeNode* f(struct TreeNode* x) { return x; }", TREES),
]
TREE, LINKED, LIST = {"x": "TreeNode"}, {"x": "ListNode"}, {"x": "list[int]"}
OTHERS = (
    replace(declare("bump", LIST, "None"), changes="x"),
    replace(declare("spoil", LIST, "int"), keeps=("x",)),
    declare("knot", TREE, "TreeNode"),
    declare("share", TREE, "TreeNode"),
    declare("ring", LINKED, "ListNode"),
    declare("garble", {}, "str"),
    declare("absent", {"x": "int"}, "int"),
)
# The same in both languages, once ARRAY is defined.
OTHERS_CODE = r"""
void bump(ARRAY) { x[0]++; }
int spoil(ARRAY) { return x[0] = 0; }
struct TreeNode* knot(struct TreeNode* x) { x->right->left = x->right->right = x; return x; }
struct TreeNode* share(struct TreeNode* x) {
    for (struct TreeNode* at = x; at; at = at->right) at->left = at->right;
    return x;
}
struct ListNode* ring(struct ListNode* x) { x->next->next->next = x->next; return x; }
const char* garble() { return "a\xff\xc3"; }
int main() { puts("left over"); return 1; }
"""
COUNTER = Signature(
    (
        declare("RunningSum", {"start": "list[int]"}, "None"),
        declare("add", {"n": "int"}, "None"),
        declare("walk", {"root": "TreeNode"}, "list[int]"),
    ),
    is_class=True,
)
COUNTER_CALLS = "RunningSum([1, 2])\nadd(4)\nwalk([5, null, 6])"
COUNTERS = {
    "cpp": """#define Int long long
struct TreeNode { TreeNode *left, *right; int data; TreeNode(int d) : data(d) {} };
class RunningSum { Int sum; public:
    RunningSum(const vector<Int>& start) : sum(accumulate(start.begin(), start.end(), 0)) {}
    void add(int n) { sum += n; }
    vector<Int> walk(TreeNode* root) const { return {sum, root->right->data}; }
};""",
    "c": """typedef enum { false, true } bool;
typedef struct node { struct node *left, *right; int data; } TreeNode;
typedef struct { int sum[2]; } RunningSum;
RunningSum* runningSumCreate(int* start, int size) {
    RunningSum* obj = malloc(sizeof *obj);
    obj->sum[0] = start[0] + start[size - 1];
    return obj;
}
void running_sum_add(RunningSum* obj, int n) { obj->sum[0] += n; }
int* runningSumWalk(RunningSum* obj, TreeNode* root, int* retSize) {
    obj->sum[1] = root->right->data, *retSize = 2;
    return obj->sum;
}
void runningSumFree(RunningSum* obj) { puts("freed"); free(obj); }""",
}
MANY = Signature(
    (
        declare("f", {"grid": "list[list[char]]", "word": "str", "root": "TreeNode"}, "list[int]"),
        replace(declare("g", {"xs": "set[long]", "s": "str | None"}, "None"), changes="xs"),
    )
)


def language(name):
    return load_languages().named(name)


@contextlib.contextmanager
def built(name, code, signature):
    """Gives a function that runs the calls in a text."""
    submission = Submission(Source(f"a.{name}", code.encode()))
    with open_program(
        submission, installed(language(name)), choose_isolation(), signature=signature
    ) as program:
        yield lambda calls: program.run(calls.encode(), Limits())


def answer(execution):
    assert (execution.error, execution.bad_return) == (None, None), execution.stderr
    return read_value(execution.output.decode())


@pytest.fixture(scope="module", params=["c", "cpp"])
def everything(request):
    if request.param == "c":
        echoes, array = C_ECHOES, "int* x, int n"
        lines = [code.replace(" f(", f" f{at}(") for at, (_, code, _) in enumerate(echoes)]
    else:
        echoes, array = CPP_ECHOES, "vector<int>& x"
        lines = [f"auto f{at}({own} x) {{ return x; }}" for at, (_, own, _) in enumerate(echoes)]
    functions = [declare(f"f{at}", {"x": type}, type) for at, (type, _, _) in enumerate(echoes)]
    code = "\n".join(lines) + OTHERS_CODE.replace("ARRAY", array)
    with built(request.param, code, Signature((*functions, *OTHERS))) as run:
        yield run, echoes


def test_values_come_back_unchanged(everything):
    run, echoes = everything
    for at, (type, _, values) in enumerate(echoes):
        for value in values:
            assert write_value(answer(run(f"f{at}({write_value(value)})"))) == write_value(value), (
                type
            )


def test_arguments_are_read_back_after_the_call(everything):
    run, _ = everything
    assert answer(run("bump([1, 5])")) == [2, 5]
    assert answer(run("spoil([0, 5])")) == 0
    assert "changed its argument x" in run("spoil([1, 5])").bad_return


def test_an_endless_result_is_refused_but_a_shared_subtree_is_not(everything):
    run, _ = everything
    assert "cycle" in run("knot([1, 2, 3])").bad_return
    assert "cycle" in run("ring([1, 2, 3])").bad_return
    assert answer(run("share([1, null, 2, null, 3])")) == [1, 2, 2, 3, 3, 3, 3]
    assert "too large" in run(f"share([1{', null, 1' * 80}])").bad_return


def test_bytes_that_are_no_utf8_are_only_a_wrong_text(everything):
    assert answer(everything[0]("garble()")) == "a\ufffd\ufffd"


def test_a_missing_function_fails_only_its_own_cases(everything):
    assert "does not define absent" in everything[0]("absent(1)").bad_return


@pytest.mark.parametrize("name", COUNTERS)
def test_a_class_with_the_students_own_nodes(name):
    with built(name, COUNTERS[name], COUNTER) as run:
        execution = run(COUNTER_CALLS)
    assert answer(execution) == [None, None, [7, 6]]
    assert ("freed" in execution.stderr) == (name == "c")


@pytest.mark.exhaustive(unless=lambda p: p["name"] == "c")
@pytest.mark.parametrize("name", ["c", "cpp"])
def test_starters_build_and_give_an_empty_answer(name):
    for signature, calls, empty in (
        (COUNTER, COUNTER_CALLS, [None, None, []]),
        (MANY, "f([], '', [])", []),
    ):
        starter = dialect_of(language(name)).function(signature).starter(language(name))
        with built(name, starter, signature) as run:
            assert answer(run(calls)) == empty


@pytest.mark.exhaustive(unless=lambda p: p["name"] == "c")
@pytest.mark.parametrize(
    ("name", "code", "words"),
    [
        ("c", "void bump(char* x, int n) {}", "`void bump(int* x, int xSize)`: a parameter has"),
        ("c", "void bump(int** x, int n) {}", "`void bump(int* x, int xSize)`: a parameter has"),
        ("c", "void bump(int x, int n) {}", "`void bump(int* x, int xSize)`: a parameter has"),
        (
            "c",
            "void bump(int* x) {}",
            "wrong parameters; it should be `void bump(int* x, int xSize)",
        ),
        ("c", "int* spoil(int* x, int n) {}", "`int spoil(int* x, int xSize)`: the result has"),
        ("c", "int spoil(int* x, int n) { return max(n, *x); }", "undefined reference to"),
        ("c", "int spoil(int* x, int n) {\n  return n;", "a.c:2:"),
        ("cpp", "void bump(vector<int> x) {}", "`void bump(vector<int>& x)`: the parameter that"),
        ("cpp", "int ring(TreeNode* x) { return 0; }", "`ListNode* ring(ListNode* x)`: a param"),
    ],
)
def test_wrong_types_are_refused_with_the_wanted_declaration(name, code, words):
    with pytest.raises(CompileError) as caught, built(name, code, Signature(OTHERS)):
        pass
    assert words in str(caught.value)
    assert "grader" not in str(caught.value)


def test_a_c_class_names_its_missing_method():
    code = COUNTERS["c"].replace("running_sum_add", "plus")
    wanted = r"`void runningSumAdd\(RunningSum\* obj, int n\)` is missing"
    with pytest.raises(CompileError, match=wanted), built("c", code, COUNTER):
        pass


def test_a_c_result_whose_sizes_are_wrong_is_no_crash():
    code = """int** f(int n, int* size, int** sizes) {
        static int* rows[1];
        *size = n;
        return n == 2 ? NULL : rows;
    }"""
    with built("c", code, Signature((declare("f", {"n": "int"}, "list[list[int]]"),))) as run:
        assert answer(run("f(0)")) == []
        assert all(run(f"f({n})").bad_return for n in (-1, 1, 2))


def test_c_has_uthash_as_on_leetcode(double):
    require(Path("/usr/include/uthash.h").exists(), "uthash is not installed")
    code = """struct item { int key; UT_hash_handle hh; } *table, one;
    int doubleIt(int n) { HASH_ADD_INT(table, key, &one); return n * (1 + HASH_COUNT(table)); }"""
    assert judge(double, "a.c", code).verdict == "AC"


@pytest.mark.parametrize(
    ("main", "style"),
    [
        ('int main() { int n; scanf("%d", &n); printf("%d", 2 * doubleIt(n)); }', "program"),
        (
            'int main() { char s[9] = ""; int in = 0; read(in, s, 8); printf("%d", 2 * atoi(s)); }',
            "program",
        ),
        ('void main() { printf("%d", doubleIt(21)); getchar(); }', "function"),
        (
            'int main() { int n; printf("n? "); scanf("%d", &n); printf("%d", doubleIt(n)); }',
            "function",
        ),
    ],
)
def test_the_samples_decide_what_a_c_file_is(double, main, style):
    function = f"int doubleIt(int n) {{ return {'2 * n' if style == 'function' else 'n'}; }}"
    result = judge(double, "a.c", f"#include <stdio.h>\n{function}\n{main}")
    assert (result.verdict, result.style) == ("AC", style), result.message


@pytest.mark.parametrize(
    ("name", "type"),
    [
        ("cpp", "bigint"),
        ("c", "bigint"),
        ("c", "dict[str, int]"),
        ("c", "int | None"),
        ("c", "tuple[int, str]"),
        ("c", "list[list[list[int]]]"),
    ],
)
def test_a_type_that_cannot_be_written_is_refused_by_name(name, type):
    signature = Signature((declare("f", {"x": type}, "int"),))
    assert f"cannot express the type {type}," in why_not_offered(language(name), signature)


@pytest.mark.parametrize(
    ("name", "signature", "calls", "spelled"),
    [
        (
            "cpp",
            MANY,
            r"""f([["'"], []], "é\n\u0001", [1, null, 2])""",
            r"""f({{'\''}, {}}, "é\n\001", [1, null, 2])""",
        ),
        ("cpp", MANY, "g([2, 1], None)", "g({1, 2}, nullopt)"),
        (
            "c",
            MANY,
            "f([['a'], []], 'b', [])",
            """f({{'a'}, {}}, 2, {1, 0}, "b", [], &returnSize)""",
        ),
        ("c", MANY, "g([2, 1], None)", "g({1, 2}, 2, NULL)"),
        ("cpp", COUNTER, "RunningSum([1])\nadd(4)", "auto obj = RunningSum({1})\nobj.add(4)"),
        (
            "c",
            COUNTER,
            "RunningSum([1])\nadd(4)",
            "RunningSum* obj = runningSumCreate({1}, 1)\nrunningSumAdd(obj, 4)",
        ),
    ],
)
def test_a_call_is_spelled_in_the_language(name, signature, calls, spelled):
    assert spell_call(language(name), signature, signature.read_calls(calls)) == spelled


def test_the_types_of_c_parameters_are_found_as_students_write_them():
    text = "(const int a[static 3], char *const*restrict w, // x, y\n unsigned long n, int*size)"
    assert ["".join(each.split()) for each in written_types(text)] == [
        "int*",
        "char**",
        "unsignedlong",
        "int*",
    ]
    assert written_types("( void )") == []


def test_a_lambda_may_take_this_as_on_leetcode():
    code = """
    int sum(int n) {
        auto dfs = [&](this auto&& dfs, int i) -> int { return i > n ? 0 : i + dfs(i + 1); };
        return dfs(1);
    }"""
    with built("cpp", code, Signature((declare("sum", {"n": "int"}, "int"),))) as run:
        assert answer(run("sum(4)")) == 10
