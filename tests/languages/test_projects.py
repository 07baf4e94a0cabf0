"""Right submissions of several files, built and run in the real sandbox."""

import pytest

import grader
from grader.result import Verdict
from tests.support import ROOT
from tests.support.projects import (
    C_DEMO,
    C_HEADER,
    C_MAIN,
    C_TWICE,
    GO_MAIN,
    JAVA_MAIN,
    JAVA_TWICE,
    RUST_MAIN,
    C,
)

JS_READ = 'Number(fs.readFileSync(0, "utf8"))'
# Each is right: its kind of problem, the student's files, and the instructor's.
RIGHT = {
    "c: folders, tests, a demo, an old copy and odd names": (
        "program",
        {
            "src/main.c": C_MAIN.replace("twice.h", "..\\Inc\\Twice.h"),
            "src/-o my.c": C_TWICE + C_DEMO,
            "src/@args.c": "int unused;\n",
            "grader_call.c": "this is a draft",
            "program/notes.c": "int notes;\n",
            "include/twice.h": C_HEADER,
            "include/stdio.h": "#error not the system's\n",
            "tests/test_twice.c": "#include <check.h>\nint main(void) {}\n",
            "demo.c": C_DEMO,
            "plot.py": "import matplotlib\n",
        },
        {},
    ),
    "c: a lone file under the instructor's main": (
        "program",
        {"alice_123_twice.c": C_TWICE + C_DEMO},
        {"main.c": C_MAIN, "twice.h": C_HEADER},
    ),
    "c: the instructor's files replace copies in folders": (
        "program",
        {
            "src/main.c": C_DEMO,
            "src/twice.c": C_TWICE,
            "include/twice.h": "#error mine\n",
            "mine.c": C_DEMO,
            "Makefile": "mine: mine.c\n\tcc -s -o mine mine.c\n",
        },
        {"main.c": C_MAIN, "twice.h": C_HEADER},
    ),
    "c: a Makefile from another machine": (
        "program",
        {
            **C,
            "twice.c": C_TWICE.replace("2 *", "FACTOR *"),
            "demo.c": C_DEMO,
            "obj/x/twice.o": b"\xcf\xfa\xed\xfe stale",
            "hw1": b"\xcf\xfa\xed\xfe stale",
            "Makefile": "CC = clang-99\r\nCFLAGS = -DFACTOR=2 -fsanitize=address\r\n"
            "all: demo bin/hw1 check\r\ncheck:\r\n\tfalse\r\n"
            "bin/hw1: obj/main.o obj/twice.o\r\n\t$(CC) $(CFLAGS) -o $@ $^\r\n"
            "obj/%.o: %.c\r\n\t$(CC) $(CFLAGS) -c -o $@ $<\r\n",
        },
        {},
    ),
    "c: a Makefile that makes no program": (
        "program",
        {**C, "Makefile": "clean:\n\trm -f *.o\n"},
        {},
    ),
    "c: functions in two files": (
        "functions",
        {
            **C,
            "a.c": '#include "twice.h"\nint doubleIt(int n) { return twice(n); }\n',
            "b.c": "int halve(int n) { return n / 2; }\n",
        },
        {},
    ),
    "c: a node from the instructor's header": (
        "tree",
        {"top.c": '#include "tree.h"\nint top(TreeNode* root) { return root->key; }\n'},
        {"tree.h": "typedef struct TreeNode { int key; struct TreeNode *left, *right; } TreeNode;"},
    ),
    "cpp: with C, and an included .cpp": (
        "program",
        {
            "main.cpp": '#include <cstdio>\n#include "io.cpp"\nextern "C" {\n'
            '#include "twice.h"\n}\n'
            'int main() { printf("%d\\n", twice(read())); }\n',
            "io.cpp": 'int read() { int n; scanf("%d", &n); return n; }\n',
            "lib/twice.c": "int twice(int new) { return 2 * new; }\n",
            "lib/twice.h": C_HEADER,
        },
        {},
    ),
    "cpp: C beside a stray C++ file": (
        "program",
        {**C, "twice.c": "int twice(int new) { return 2 * new; }", "Source.cpp": "class A {};"},
        {},
    ),
    "cpp: a template whose header includes its source": (
        "function",
        {
            "d.hpp": '#pragma once\ntemplate <class T> T doubleIt(T n);\n#include "d.cpp"\n',
            "d.cpp": '#include "d.hpp"\ntemplate <class T> T doubleIt(T n) { return n + n; }\n',
        },
        {},
    ),
    "cpp: a lone header under the instructor's main": (
        "program",
        {"twice.h": "template <class T> T twice(T n) { return n + n; }\n"},
        {"main.cpp": C_MAIN},
    ),
    "cpp: a class in a header and a source": (
        "class",
        {
            "include/counter.hpp": "#pragma once\nclass Counter { int sum;\n"
            "public: Counter(int start); int add(int n); };\n",
            "src/counter.cpp": '#include "counter.hpp"\nint both(int, int);\n'
            "Counter::Counter(int start) : sum(start) {}\n"
            "int Counter::add(int n) { return sum = both(sum, n); }\n",
            "src/util.cpp": "int both(int a, int b) { return a + b; }\n",
            "src/main.cpp": '#include "counter.hpp"\nint main() { Counter(1).add(2); }\n',
        },
        {},
    ),
    "java: Maven's layout": (
        "program",
        {
            "pom.xml": "<project/>",
            "src/main/java/module-info.java": "module app { requires junit; }",
            "src/main/java/edu/app/Main.java": "package edu.app; import edu.util.*;\n" + JAVA_MAIN,
            "src/main/java/edu/util/Twice.java": "package edu.util;\n" + JAVA_TWICE,
            "src/main/java/edu/util/@Draft.java": "package edu.util; class Draft { int }",
            "src/test/java/edu/util/TwiceTest.java": "import org.junit.*; class TwiceTest {}",
        },
        {},
    ),
    "java: a lone file in a package under the instructor's main": (
        "program",
        {"Twice (1).java": "package hw1;\n" + JAVA_TWICE},
        {"Main.java": JAVA_MAIN},
    ),
    "java: functions in two packages": (
        "functions",
        {
            "a/Solution.java": "package a; public class Solution {\n"
            "public int doubleIt(int n) { return b.Twice.of(n); } }",
            "b/Twice.java": "package b;\n" + JAVA_TWICE,
            "b/Half.java": "package b; class Half { static int halve(int n) { return n / 2; } }",
        },
        {},
    ),
    "java: its own node class": (
        "tree",
        {
            "Solution.java": "class Solution { int top(TreeNode root) { return root.val; } }",
            "TreeNode.java": "public class TreeNode { int val; TreeNode left, right;\n"
            "TreeNode(int v) { val = v; } }",
        },
        {},
    ),
    "javascript: CommonJS, started as package.json says": (
        "program",
        {
            "package.json": '\ufeff{"scripts": {"start": "node bin/cli.js"}}',
            "bin/cli.js": f'const fs = require("fs");\nconsole.log(require("../lib")({JS_READ}));',
            "lib/index.js": 'module.exports = (n) => n * require("./factor.json");',
            "lib/factor.json": "2",
            "main.js": "draft(",
            "lib/index.test.js": 'require("jest");',
        },
        {},
    ),
    "javascript: a function among ES modules": (
        "function",
        {
            "src/solve.js": 'import { two } from "./two.js";\n'
            "export const doubleIt = (n) => two * n;",
            "src/two.js": "export const two = 2;",
            "index.js": 'import { doubleIt } from "./src/solve.js";\nconsole.log(doubleIt(1));',
        },
        {},
    ),
    "javascript: functions in two files": (
        "functions",
        {"a.js": "function doubleIt(n) { return 2 * n; }", "b.js": "const halve = (n) => n / 2;"},
        {},
    ),
    "rust: functions in two modules": (
        "functions",
        {
            "src/lib.rs": "mod a; mod b;",
            "src/a.rs": "fn double_it(n: i32) -> i32 { 2 * n }",
            "src/b/mod.rs": "pub fn halve(n: i32) -> i32 { n / 2 }",
        },
        {},
    ),
    "java: an inherited method, beside a class named as our driver": (
        "class",
        {
            "Counter.java": "class Counter extends Base { Counter(int n) { sum = n; } }",
            "GraderDriver.java": "class GraderDriver {}",
        },
        {"Base.java": "abstract class Base { int sum; int add(int n) { return sum += n; } }"},
    ),
    "go: a module with packages": (
        "program",
        {
            "go.mod": "module example.com/hw/v2\r\n\r\ngo 1.22\r\n",
            "cmd/app/main.go": GO_MAIN,
            "cmd/app/-twice.go": 'package main\nimport "example.com/hw/v2/internal/cache"\n'
            "func twice(n int) int { return cache.Two * n }\n",
            "cmd/app/other.go": "package main\nfunc main() {}\n",
            "cmd/app/main_test.go": 'package main\nimport "github.com/stretchr/testify"\n',
            "internal/cache/two.go": "package cache\nconst Two = 2\n",
        },
        {},
    ),
    "go: a class over two files of a library": (
        "class",
        {
            "go.mod": "module grader\n",
            "counter/type.go": "package counter\ntype Counter struct{ sum int }\n"
            "func NewCounter(start int) *Counter { return &Counter{start} }\n",
            "counter/add.go": 'package counter\nimport "grader/calc"\n'
            "func (c *Counter) Add(n int) int { c.sum = calc.Add(c.sum,max(n,0)); return c.sum }\n",
            "calc/calc.go": "package calc\nfunc Add(a, b int) int { return a + b }\n",
        },
        {},
    ),
    "go: two programs in one folder": (
        "program",
        {
            "main.go": GO_MAIN + "func twice(x int) int { return 2 * x }\n",
            "old.go": "package main\nvar n int\nfunc twice() {}\nfunc main() {}\n",
        },
        {},
    ),
    "rust: Cargo's library and program": (
        "program",
        {
            "Cargo.toml": '[package]\nname = "my-hw"\nedition = "2018"\n[dependencies]\n'
            'rand = "1"\n',
            "src/main.rs": "use my_hw::calc::twice;\n" + RUST_MAIN,
            "src/lib.rs": "pub mod calc;\n",
            "src/calc/mod.rs": "pub fn twice(n: i32) -> i32 { 2 * n }\n",
            "tests/it.rs": "use nothing;\nfn main() {}\n",
        },
        {},
    ),
    "rust: a private function deep in a crate": (
        "tree",
        {
            "main.rs": "mod algo; mod tree;\nfn main() {}\n",
            "algo.rs": "mod top;\n",
            "algo/top.rs": "use crate::tree::TreeNode;\n"
            "fn top(root: Option<Rc<RefCell<TreeNode>>>) -> i32 { root.unwrap().borrow().val }\n",
            "tree.rs": "use std::{cell::RefCell, rc::Rc};\npub struct TreeNode { pub val: i32,\n"
            "pub left: Option<Rc<RefCell<TreeNode>>>, pub right: Option<Rc<RefCell<TreeNode>>> }\n",
        },
        {},
    ),
    "python: the instructor's data and the student's": (
        "program",
        {
            "src/solve.py": "from util import read\n"
            "print(int(input()) * read('two.txt') * read('one.txt'))\n",
            "src/util.py": "def read(name): return int(open(name).read())\n",
            "src/one.txt": "1",
            "src/two.txt": "3",
            "grader_main.py/notes.txt": "",
            "test_util.py": "import pytest\n",
        },
        {"two.txt": "2"},
    ),
}
EVERYDAY = ("c: ", "python: ", "javascript: ", "java: Maven", "go: a module", "rust: Cargo")


@pytest.mark.exhaustive(unless=lambda p: p["name"].startswith(EVERYDAY))
@pytest.mark.parametrize("name", RIGHT)
def test_a_right_project_is_accepted(judge_project, name):
    result = judge_project(*RIGHT[name])
    assert (result.verdict, result.language) == (Verdict.AC, name.partition(":")[0]), result.message


@pytest.mark.exhaustive
def test_the_example_assignment_is_graded():
    folder = ROOT / "examples/assignments/linked-list"
    problem = grader.load_problem(folder)
    right, wrong = (grader.grade(problem, folder / "submissions" / n) for n in ("right", "wrong"))
    assert (right.verdict, right.score, wrong.verdict) == (Verdict.AC, 100, Verdict.WA)
