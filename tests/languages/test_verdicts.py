"""Each verdict in each language."""

import os
from dataclasses import replace

import pytest

from grader.languages import load_languages, open_program
from grader.sandbox import Limits, check_levels
from grader.source import Source, Submission
from tests.support import require
from tests.support.programs import installed, judge

# A program around one line, which is its line 3, and that line for each verdict.
PROGRAMS = {
    "py": (
        "import sys\nn = int(input())\n%s\n",
        {
            "WA": "print(n)",
            "TLE": "while True: pass",
            "MLE": "a = [b'x' * (i + 2**20) for i in range(600)]",
            "RE": "print([][n])",
            "CE": "print(n",
        },
    ),
    "c": (
        '#include <stdio.h>\nchar a[600 << 20]; int main() { int n; scanf("%%d", &n);\n%s\n}\n',
        {
            "WA": 'printf("%d", n);',
            "TLE": "for (volatile int i = 0;; i = 1);",
            "MLE": "for (int i = 0; i < sizeof a; i += 512) ((volatile char*)a)[i] = 1;",
            "RE": "*(volatile int*)0 = n;",
            "CE": "n = m;",
        },
    ),
    "cpp": (
        "#include <bits/stdc++.h>\nint main() { int n; std::cin >> n;\n%s\n}\n",
        {
            "WA": "std::cout << n;",
            "TLE": "for (volatile int i = 0;; i = 1);",
            "MLE": "std::vector<char> a(600 << 20, n); std::cout << a[n * n];",
            "RE": "std::cout << std::vector<int>().at(n);",
            "CE": "n = m;",
        },
    ),
    "java": (
        "public class A { public static void main(String[] args) {\n"
        "int n = new java.util.Scanner(System.in).nextInt();\n%s\n}}\n",
        {
            "WA": "System.out.println(n);",
            "TLE": "while (n > 0) n |= 1;",
            "MLE": "int[][] a = new int[600][1 << 18];",
            "RE": "System.out.println(args[n]);",
            "CE": "n = m;",
        },
    ),
    "js": (
        '// n\nconst n = +require("fs").readFileSync(0, "utf8");\n%s\n',
        {
            "WA": "console.log(n);",
            "TLE": "for (;;);",
            "MLE": "const a = []; while (a.length < 600) a.push(Array(1 << 17).fill(n + 0.5));",
            "RE": "console.log([][n].x);",
            "CE": "n = = 2;",
        },
    ),
    "rs": (
        "fn main() { let mut s = String::new(); std::io::stdin().read_line(&mut s).unwrap();\n"
        "let n: usize = s.trim().parse().unwrap();\n%s\n}\n",
        {
            "WA": 'println!("{}", n);',
            "TLE": "loop {}",
            "MLE": "std::hint::black_box(vec![n as u8; 600 << 20]);",
            "RE": 'println!("{}", vec![1][n]);',
            "CE": "let k = m;",
        },
    ),
    "go": (
        'package main; import "fmt"\nfunc main() { var n int; fmt.Scan(&n)\n%s\n}\n',
        {
            "WA": "fmt.Println(n)",
            "TLE": "for {}",
            "MLE": "a := make([]byte, 600<<20); for i := range a { a[i] = 1 }; fmt.Println(a[n])",
            "RE": "fmt.Println([]int{}[n])",
            "CE": "n = m",
        },
    ),
}
RAISED = {
    "py": "raised IndexError at line 3",
    "c": "SIGSEGV",
    "cpp": "raised std::out_of_range",
    "java": "raised ArrayIndexOutOfBoundsException at line 3",
    "js": "raised TypeError at line 3",
    "rs": "raised panic at line 3",
    "go": "raised panic at line 3",
}
# So large that it is refused, and none of it is ever touched.
REFUSED = {
    "py": "a = [0] * 10**13",
    "cpp": "std::vector<char> a(size_t(n) << 42); std::cout << a[n];",
    "java": "long[] a = new long[2_000_000_000];",
    "js": "new ArrayBuffer(2 ** 46);",
    "rs": "std::hint::black_box(Vec::<u8>::with_capacity(n << 42));",
    "go": "fmt.Println(len(make([]byte, n<<40)))",
}
# Far more garbage than the limit, with 120 MiB kept.
CHURNS = {
    "java": "int[][] a = new int[120][]; for (int i = 0; i < 600; i++)"
    " a[i % 120] = new int[1 << 18]; System.out.println(2 * n);",
    "js": "const a = []; for (let i = 0; i < 600; i++) a[i % 120] = Array(1 << 17).fill(i + 0.5);"
    " console.log(2 * n);",
    "go": "var a [120][]byte; for i := 0; i < 600; i++ { b := make([]byte, 1<<20);"
    " for j := 0; j < len(b); j += 4096 { b[j] = 1 }; a[i%120] = b };"
    " fmt.Println(2*n*int(a[n][0]))",
}
# Each sinks a full 300 x 300 grid along a snake, and prints the depth that it reached.
FLOOD_FILLS = {
    "py": """
g = [[1] * 300 for _ in range(300)]
def f(r, c):
    if not (0 <= r < 300 and 0 <= c < 300 and g[r][c]): return 0
    g[r][c] = 0
    return 1 + max(f(r, c + 1), f(r, c - 1), f(r + 1, c), f(r - 1, c))
print(f(0, 0))
""",
    "c": """#include <stdio.h>
char g[300][300];
int most(int a, int b) { return a > b ? a : b; }
int f(int r, int c) {
    if (r < 0 || c < 0 || r > 299 || c > 299 || g[r][c]++) return 0;
    int a = f(r, c + 1), b = f(r, c - 1), d = f(r + 1, c), e = f(r - 1, c);
    return 1 + most(most(a, b), most(d, e));
}
int main() { printf("%d", f(0, 0)); }
""",
    "java": """class Fill {
    static int[][] g = new int[300][300];
    static int f(int r, int c) {
        if (r < 0 || c < 0 || r > 299 || c > 299 || g[r][c]++ > 0) return 0;
        return 1 + Math.max(Math.max(f(r, c + 1), f(r, c - 1)), Math.max(f(r + 1, c), f(r - 1, c)));
    }
    public static void main(String[] args) { System.out.println(f(0, 0)); }
}
""",
    "js": """const g = Array.from({length: 300}, () => Array(300).fill(0));
function f(r, c) {
    if (r < 0 || c < 0 || r > 299 || c > 299 || g[r][c]++) return 0;
    return 1 + Math.max(f(r, c + 1), f(r, c - 1), f(r + 1, c), f(r - 1, c));
}
console.log(f(0, 0));
""",
    "rs": """fn f(g: &mut Vec<Vec<bool>>, r: i32, c: i32) -> i32 {
    if r < 0 || c < 0 || r > 299 || c > 299 || g[r as usize][c as usize] { return 0; }
    g[r as usize][c as usize] = true;
    1 + f(g, r, c + 1).max(f(g, r, c - 1)).max(f(g, r + 1, c)).max(f(g, r - 1, c))
}
fn main() { println!("{}", f(&mut vec![vec![false; 300]; 300], 0, 0)); }
""",
    "go": """package main
import "fmt"
var g [300][300]bool
func f(r, c int) (deepest int) {
    if r < 0 || c < 0 || r > 299 || c > 299 || g[r][c] { return 0 }
    g[r][c] = true
    for _, d := range []int{f(r, c+1), f(r, c-1), f(r+1, c), f(r-1, c)} {
        if d > deepest { deepest = d }
    }
    return deepest + 1
}
func main() { fmt.Println(f(0, 0)) }
""",
}
FLOOD_FILLS["cpp"] = FLOOD_FILLS["c"]


def test_every_built_in_language_is_covered():
    assert {f".{ext}" for ext in PROGRAMS} == {lang.extensions[0] for lang in load_languages()}


@pytest.mark.parametrize("ext", PROGRAMS)
def test_a_right_program_is_accepted(double, ext):
    result = judge(double, f"a.{ext}", load_languages().named(ext).example)
    assert (result.verdict, result.style) == ("AC", "program"), result.message


@pytest.mark.parametrize("verdict", ["WA", "TLE", "MLE", "RE", "CE"])
@pytest.mark.parametrize("ext", PROGRAMS)
def test_each_fault_gets_its_verdict(double, ext, verdict):
    frame, lines = PROGRAMS[ext]
    if ext == "c" and verdict != "MLE":
        frame = frame.replace("600 << 20", "1")
    if verdict == "MLE":  # touching memory takes time of its own
        double = replace(double, limits=Limits(cpu_seconds=10))
    name = f"我的 answer.{ext}"
    result = judge(double, name, frame % lines[verdict])
    assert result.verdict == verdict, result.message
    shown = result.message + "".join(case.transcript.stderr for case in result.cases)
    assert "submission" not in shown
    assert "/box" not in shown
    if verdict == "RE":
        assert RAISED[ext] in result.message
    if verdict == "CE":
        assert f"{name}:3" in shown or f'"{name}", line 3' in shown


@pytest.mark.parametrize("ext", REFUSED)
def test_a_refused_allocation_is_mle(double, ext):
    result = judge(double, f"a.{ext}", PROGRAMS[ext][0] % REFUSED[ext])
    assert result.verdict == "MLE", result.cases


@pytest.mark.parametrize("ext", CHURNS)
def test_garbage_is_collected_before_the_limit(double, ext):
    patient = replace(double, limits=Limits(cpu_seconds=10))
    result = judge(patient, f"a.{ext}", PROGRAMS[ext][0] % CHURNS[ext])
    assert result.verdict == "AC", result.cases


def working(level):
    probe = next(probe for probe in check_levels() if probe.level == level)
    if level == "seccomp" and os.geteuid():
        pytest.skip("this level is for root alone")
    require(probe.works, f"{level}: {probe.reason}")
    return probe.level


@pytest.mark.exhaustive
@pytest.mark.parametrize("level", ["landlock", "seccomp"])
@pytest.mark.parametrize("ext", CHURNS)
def test_a_full_heap_is_mle_at_the_weaker_levels(double, ext, level):
    frame, lines = PROGRAMS[ext]
    patient = replace(double, limits=Limits(cpu_seconds=10))
    result = judge(patient, f"a.{ext}", frame % lines["MLE"], isolation=working(level))
    assert (result.verdict, result.isolation) == ("MLE", level), result.cases


@pytest.mark.exhaustive(unless=lambda p: p["level"] == "namespaces")
@pytest.mark.parametrize("level", ["namespaces", "landlock", "seccomp", "none"])
@pytest.mark.parametrize("ext", FLOOD_FILLS)
def test_a_flood_fill_recurses_90000_deep_at_each_level(ext, level):
    language = installed(load_languages().named(ext))
    source = Source(f"fill.{ext}", FLOOD_FILLS[ext].encode())
    with open_program(Submission(source), language, working(level)) as program:
        execution = program.run(b"", Limits())
    assert (execution.run.stop, execution.output.strip()) == (None, b"90000"), execution.stderr


@pytest.mark.parametrize(
    ("name", "code"),
    [
        ("a.py", "raise type(input(), (Exception,), {})()"),
        ("a.py", "exec(compile('\\n' * 20 + '1/0', __file__, 'exec'))"),
        ("a.js", "const e = new Error(); e.stack = 'E21Error\\n    at submission.js:21'; throw e;"),
    ],
)
def test_a_program_cannot_word_its_own_error(double, name, code):
    result = judge(double, name, code.replace("input()", "'E' + input()"))
    assert result.verdict == "RE"
    assert "21" not in result.message
