"""Tiny problems, and the parts of projects that solve them."""

from grader.source import Source, pack

CASES = """\
cases:
  - {stdin: "21\\n", stdout: "42\\n"}
  - {stdin: "4\\n", stdout: "8\\n"}
"""
KINDS = {
    "program": CASES,
    "function": "function: {name: doubleIt, args: {n: int}, returns: int, input: [n]}\n" + CASES,
    "class": """\
class: {name: Counter, init: {start: int}, methods: {add: {args: {n: int}, returns: int}}}
cases:
  - {calls: [[Counter, 2], [add, 3], [add, 4]], returns: [null, 5, 9]}
""",
    "functions": """\
functions:
  - {name: doubleIt, args: {n: int}, returns: int}
  - {name: halve, args: {n: int}, returns: int}
cases:
  - {function: doubleIt, args: [4], returns: 8}
  - {function: halve, args: [4], returns: 2}
""",
    "tree": """\
function: {name: top, args: {root: TreeNode}, returns: int}
cases:
  - {args: [[7, 1, 2]], returns: 7}
""",
}


C_MAIN = (
    '#include <stdio.h>\n#include "twice.h"\n'
    'int main(void) { int n; scanf("%d", &n); printf("%d\\n", twice(n)); }\n'
)
C_TWICE = '#include "twice.h"\nint twice(int n) { return 2 * n; }\n'
C_HEADER = "#pragma once\nint twice(int n);\n"
C_DEMO = '#include <stdio.h>\nint main(void) { puts("demo"); }\n'
C = {"main.c": C_MAIN, "twice.c": C_TWICE, "twice.h": C_HEADER}
JAVA_MAIN = """public class Main { public static void main(String[] args) {
    System.out.println(Twice.of(new java.util.Scanner(System.in).nextInt())); } }
"""
JAVA_TWICE = "public class Twice {\n public static int of(int n) { return 2 * n; } }\n"
GO_MAIN = (
    'package main\nimport "fmt"\nfunc main() { var n int; fmt.Scan(&n); fmt.Println(twice(n)) }\n'
)
RUST_MAIN = """fn main() { let mut s = String::new(); std::io::stdin().read_line(&mut s).unwrap();
    println!("{}", twice(s.trim().parse().unwrap())); }
"""


def sources(files):
    return tuple(Source(n, t.encode() if isinstance(t, str) else t) for n, t in files.items())


def handed_in(files):
    own = sources(files)
    return pack("work", own) if len(own) > 1 else own[0]
