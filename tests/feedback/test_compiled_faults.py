"""The faulty line in the languages other than Python."""

import pytest

from grader import load_problem
from grader.feedback.faults.compiled.race import distance
from grader.grading import Job, grade_job
from grader.judge import Settings
from grader.result import Verdict
from grader.sandbox import choose_isolation
from tests.support import ROOT, require, write_tree
from tests.support.feedback import require_language
from tests.support.projects import handed_in

TOTAL = """\
#include <stdio.h>
int main(void) {
    int n, i, x[9];
    long total = 0;
    scanf("%d", &n);
    for (i = 0; i < n; i++) scanf("%d", &x[i]);
    for (i = 0; i < n; i++)
        total += x[i];
    printf("total: %ld\\n", total);
}
"""
JAVA = """\
public class Total {
    public static void main(String[] args) {
        java.util.Scanner in = new java.util.Scanner(System.in);
        long[] x = new long[in.nextInt()];
        long total = 0;
        for (int i = 0; i < x.length; i++) x[i] = in.nextLong();
        for (int i = 0; i <= x.length; i++)
            total += x[i];
        System.out.println("total: " + total);
    }
}
"""
LISTS = [[4, 1, 2], [7], [0], [3, 3], [5, 9, 1, 8], [2, 0], [6, 1, 1, 1, 2], [9, 9, 9], [1, 8]]
LARGE = [2_000_000_000, 1_999_999_999]


@pytest.fixture(scope="module")
def problem(tmp_path_factory):
    def cases(lists):
        texts = (f'{{stdin: "{len(xs)}\\n{" ".join(map(str, xs))}\\n"}}' for xs in lists)
        return f"[{', '.join(texts)}]"

    spec = f"""\
title: Total
reference: total.c
limits: {{time: 0.3, memory: 64, output: 1}}
cases: {cases(LISTS[:1])}
groups: [{{name: all, points: 10, cases: {cases([*LISTS[1:], LARGE])}}}]
"""
    files = {"problem.yaml": spec, "total.c": TOTAL}
    return load_problem(write_tree(tmp_path_factory.mktemp("total"), files))


def fault_of(problem, files, **options):
    require_language(next(iter(files)))
    settings = Settings(choose_isolation(None), **options)
    result = grade_job(Job(problem, handed_in(files), settings))
    assert result.verdict not in (Verdict.AC, Verdict.CE, Verdict.JE), result.message
    return result.feedback.fault


def changed(*swaps):
    text = TOTAL
    for old, new in swaps:
        assert old in text
        text = text.replace(old, new)
    return text


@pytest.mark.parametrize(
    ("swaps", "lines", "kind"),
    [
        ([("i = 0; i < n; i++)\n", "i = 1; i < n; i++)\n")], (7,), "range"),
        ([("total: %ld\\n", "The sum is %ld."), ("+= x", "= x")], (8, 9), "operator, format"),
        ([("total);\n", 'total);\n    printf("%d",\n        n);\n')], (10, 11), "stray print"),
        ([("long total", "int total"), ("%ld", "%d")], (4, 9), "type"),
    ],
)
def test_an_edit_mends_the_program(problem, swaps, lines, kind):
    fault = fault_of(problem, {"total.c": changed(*swaps)})
    assert (fault.evidence, fault.lines, fault.kind) == ("edit", lines, kind), fault.diff
    assert fault.fixed_source.replace("long long", "long").replace("lld", "ld") == TOTAL
    assert "total:" not in fault.hint


def test_the_missing_step_of_an_endless_loop_gets_a_line_of_its_own(problem):
    loop = "i = 0;\n    while (i < n) {\n        total = x[i] + total;\n    }"
    text = changed(("for (i = 0; i < n; i++)\n        total += x[i];", loop))
    fault = fault_of(problem, {"total.c": text})
    assert "total = x[i] + total;\n        i++;\n    }" in fault.fixed_source
    assert fault.lines == (9,)


def test_a_warning_counts_only_if_the_variable_matters(problem):
    unset = changed(("total = 0", "total"), ("total:", "sum:"))  # wrong whatever it starts as
    fault = fault_of(problem, {"total.c": unset}, samples_only=True)
    assert (fault.lines, fault.kind) == ((8,), "unset")
    assert "`total` is used before it is set" in fault.hint
    harmless = changed(
        ("long total = 0", "volatile long total = 1, spare"), ("x[i];", "x[i], spare++;")
    )
    assert fault_of(problem, {"total.c": harmless}, samples_only=True) is None


def test_the_sanitizers_name_the_index_on_an_input_that_is_shown(problem):
    text = changed(("x[9]", "x[3]"), ("total += x[i]", "total += x[i + 1] + 1"))
    fault = fault_of(problem, {"total.c": text}, samples_only=True)
    assert (fault.evidence, fault.lines, fault.fixed_source) == ("crash", (8,), None)
    assert "`x[3]`, past the end" in fault.hint


def test_a_hint_has_no_value_from_a_large_hidden_input(tmp_path):
    spec = f"""\
title: First
reference: first.py
cases: [{{stdin: "1\\n"}}]
groups: [{{name: all, points: 10, cases: [{{stdin: "987654321{" 0" * 300}\\n"}}]}}]
"""
    files = {"problem.yaml": spec, "first.py": "print(input().split()[0])\n"}
    text = """\
#include <stdio.h>
int seen[10], n;
int main(void) {
    scanf("%d", &n);
    while (!seen[n]) printf("%d\\n", n * ++seen[n]);
}
"""
    fault = fault_of(load_problem(write_tree(tmp_path, files)), {"first.c": text})
    assert (fault.evidence, fault.lines, fault.kind) == ("crash", (5,), "index")
    assert "987654321" not in fault.hint


def test_a_fault_in_the_second_file_of_a_project(problem):
    files = {
        "main.c": changed(
            ("total += x[i]", "total = add(total, x[i])"),
            ("int main", '#include "add.h"\nint main'),
        ),
        "add.h": "long add(long a, long b);\n",
        "add.c": '#include "add.h"\nlong add(long a, long b) {\n    return a - b;\n}\n',
    }
    fault = fault_of(problem, files)
    assert (fault.file, fault.lines) == ("add.c", (3,))
    assert "return a + b;" in fault.fixed_source


def test_nothing_is_said_of_a_program_that_no_small_change_mends(problem):
    text = '#include <stdio.h>\nint main(void) {\n    puts("total: 7");\n}\n'
    assert fault_of(problem, {"total.c": text}) is None


@pytest.mark.exhaustive
def test_a_javascript_program_that_reads_by_events(problem):
    text = """\
const lines = []
require("readline").createInterface({input: process.stdin})
  .on("line", (line) => lines.push(line))
  .on("close", () => {
    let total = 1
    for (const word of lines[1].split(" ")) total += Number(word)
    console.log(`total: ${total}`)
  })
"""
    fault = fault_of(problem, {"total.js": text})
    assert fault.fixed_source == text.replace("total = 1", "total = 0")


@pytest.mark.exhaustive(unless=lambda p: p["name"] == "total.js")
@pytest.mark.parametrize(
    ("name", "text", "line", "kind"),
    [
        ("total.js", "function f(n) {\n  return n.a.b;\n}\nf(1);\n", 2, "null"),
        ("Total.java", JAVA, 8, "index"),
        ("total.go", "package main\nfunc main() {\n\tvar x []int\n\tx[1] = 2\n}\n", 4, "index"),
        ("total.rs", 'fn main() {\n    "x".parse::<i32>().unwrap();\n}\n', 2, "input"),
        (
            "total.cpp",
            "#include <vector>\nint main() {\n  std::vector<int> x;\n  return x[0];\n}\n",
            4,
            "index",
        ),
    ],
)
def test_the_line_of_a_crash(problem, name, text, line, kind):
    if name.endswith(".cpp"):
        require(choose_isolation(None) == "namespaces", "AddressSanitizer finds lines in /proc")
    fault = fault_of(problem, {name: text}, samples_only=True)
    assert (fault.file, fault.lines, fault.evidence, fault.kind) == (name, (line,), "crash", kind)


@pytest.mark.exhaustive
def test_a_java_fix_also_tells_of_the_exception(problem):
    fault = fault_of(problem, {"Total.java": JAVA})
    assert fault.fixed_source == JAVA.replace("<=", "<")
    assert fault.hint.startswith("Line 8 uses a position")
    assert "comparison on line 7" in fault.hint


@pytest.mark.exhaustive
def test_a_missing_undo_in_a_cpp_function(tmp_path):
    spec = """\
title: Bits
reference: bits.py
function: {name: bits, args: {n: int}, returns: "list[list[int]]"}
constraints: [1 <= n <= 5]
"""
    reference = (
        "import itertools\ndef bits(n): return [*map(list, itertools.product((0, 1), repeat=n))]\n"
    )
    text = """\
vector<vector<int>> all;
vector<int> path;
void extend(int n) {
    if (n == 0) { all.push_back(path); return; }
    for (int bit = 0; bit < 2; bit++) {
        path.push_back(bit);
        extend(n - 1);
    }
}
vector<vector<int>> bits(int n) { extend(n); return all; }
"""
    problem = load_problem(write_tree(tmp_path, {"problem.yaml": spec, "bits.py": reference}))
    fault = fault_of(problem, {"bits.cpp": text})
    assert (fault.lines, fault.kind) == ((7,), "undo")
    assert "extend(n - 1);\n        path.pop_back();\n" in fault.fixed_source


@pytest.mark.parametrize(
    ("one", "other", "count"), [(b"abc", b"abc", 0), (b"abcd", b"axcy", 4), (b"a", b"", 1)]
)
def test_the_distance_between_two_outputs(one, other, count):
    assert distance(one, other) == count


@pytest.mark.parametrize(
    ("body", "line", "kind"),
    [
        (
            '    for (int i = 0; i < 9; i++) f(-1);\n    while (n > 0)\n        puts("");\n',
            5,
            "loop",
        ),
        ("    n = f(n + 1) % 7;\n", 4, "recursion"),
    ],
)
def test_a_run_that_never_ends(problem, body, line, kind):
    text = (
        f"#include <stdio.h>\nint f(int n) {{\n    if (n < 0) return 0;\n{body}    return n;\n}}\n"
    )
    fault = fault_of(
        problem, {"total.c": text + "int main(void) { return f(1); }\n"}, samples_only=True
    )
    assert (fault.lines, fault.evidence, fault.kind) == ((line,), "crash", kind)


@pytest.mark.exhaustive
def test_a_fix_that_passes_only_by_luck_is_refused(problem):
    overrun = "long total = 1;\n    volatile int spare[2] = {0}, at = 2;\n    i = spare[at];"
    fault = fault_of(problem, {"total.c": changed(("long total = 0;", overrun))})
    assert fault.lines != (4,)  # `total = 0` alone passes every case, and still reads `spare[2]`
    assert "`spare[2]`" in fault.hint


@pytest.mark.exhaustive
def test_a_java_function_is_tried_with_the_searchs_own_driver():
    folder = ROOT / "tests/data/toolchains/double"
    text = (folder / "Wrong.java").read_text()
    fault = fault_of(load_problem(folder), {"Wrong.java": text})
    assert fault.lines == (4,)
