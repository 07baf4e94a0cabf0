"""Which lines use a name or a construct. In each source, ` <-` marks exactly those that do."""

import ast
import textwrap

import pytest

from grader.judge.rules.matching import is_about
from grader.languages import load_languages, usage
from grader.languages.dialect import Code, bundled_file
from grader.problem.rules import CONSTRUCTS, Rule
from grader.source import Source, Submission
from grader.syntax.usage import read_usage

LANGUAGES = load_languages()


def check(forbid, files, *, provided=None, prelude=None, allow=()):
    def sources(texts):
        return tuple(
            Source(name, textwrap.dedent(text).replace(" <-\n", "\n").encode())
            for name, text in (texts or {}).items()
        )

    main, *helpers = sources(files)
    given = {"provided": sources(provided), "prelude": next(iter(sources(prelude)), None)}
    language = LANGUAGES.of(main.name)
    read = usage.files_of(
        Code(Submission(main, tuple(helpers), is_project=True, **given), language)
    )
    uses = read_usage(read, usage.SCOPINGS[language.dialect]).uses
    rules = [Rule(n, n if n in CONSTRUCTS else None, allowed=allow) for n in forbid.split()]
    found = {(use.file, use.line) for use in uses if any(is_about(rule, use) for rule in rules)}
    for name, text in files.items():
        lines = [line.removesuffix(" <-") for line in text.split("\n")]
        marked = [line + " <-" * ((name, at) in found) for at, line in enumerate(lines, 1)]
        assert marked == text.split("\n")


NAMES = {
    "a.py: sorted sort itertools": """
        import itertools as it <-
        from itertools import chain as link, product <-
        import importlib, builtins
        s = sorted <-
        def f(xs):
            "sorted(xs) and itertools"  # xs.sort()
            it.count() <-
            link(xs) <-
            s(xs) <-
            xs.sort() <-
            list.sort(xs) <-
            later = xs.sort
            later() <-
            getattr(xs, "sort")() <-
            builtins.sorted(xs) <-
            __builtins__["sorted"](xs) <-
            vars(builtins)["sorted"](xs) <-
            __import__("itertools") <-
            importlib.import_module("itertools") <-
            load = importlib.import_module
            load("itertools") <-
            print("itertools")
            print(f"{sorted(xs)}") <-
            list(map(sorted, xs)) <-
            print({"sorted": 1}["sorted"], xs.sorted, sort=True)
            return permutations(xs) <-
        def g(xs, order=sorted): pass <-
        def h(xs):
            sorted = sorted(xs) <-
            return sorted
    """,
    "saved.py: sorted": """
        builtin = sorted <-
        def f(xs): return sorted(xs)
        def sorted(xs): return builtin(xs) <-
        own = sorted
    """,
    "b.py: sorted sort itertools sum max list": """
        from typing import List
        def sort(xs: list[int]) -> list:
            xs.sort() <-
        def permutations(xs): return sort(permutations(xs))
        def a(sorted, *sum, max=1): return sorted(sum, max)
        def b(xs):
            for i, (sum, *max) in xs: print(sum, max)
            with open(0) as sorted: sorted.read()
            try: pass
            except OSError as product: print(product)
            def inner(): return sum, [cycle() for cycle in xs], (lambda chain: chain)
            if any((count := x) for x in xs): return count
        def c(x):
            global repeat
            repeat = 0
            match x:
                case [sum, *max]: return sum, max
                case {"a": 1} as sorted: return sorted
                case P(count=cycle): return cycle
        def d(): return repeat
        def e(xs): return sum(xs) <-
    """,
    "c.py: sorted sort": """
        class Solution:
            def sorted(self, xs):
                return sorted(xs) <-
            def sort(self, xs):
                xs.sort() <-
                ys = list(xs)
                ys.sort(key=abs) <-
                return self.sorted(xs), Solution().sort(xs), Solution.sort(self, xs)
        def f(other=None): other.sort([])
    """,
    "d.py: itertools.permutations math.sqrt": """
        import itertools
        from math import *
        alias = itertools
        itertools.chain(len([]))
        alias.permutations([]) <-
        sqrt(2) <-
        other.sqrt(2)
    """,
    "e.py: itertools": """
        from itertools import * <-
        print(len([]))
        print(combinations([], 1)) <-
    """,
    "a.c: qsort strlen goto": """
        #include <stdlib.h>
        #define ORDER qsort
        #define LENGTH(s) \\
            strlen(s)
        #define UNUSED(a) qsort(a)
        void qsort(void *, size_t, size_t, int (*)());
        struct table { int (*strlen)(); };
        int f(struct table *t, int *a) {
            /* qsort(a) */ puts("qsort(a)");
            ORDER(a); <-
            t->strlen();
            { int strlen = 0; strlen++; }
            void *p = qsort; <-
        #ifdef LOCAL
            qsort(a);
        #endif
            goto end; <-
            end: return LENGTH("a"); <-
        }
    """,
    "b.c: qsort strlen": """
        static char *strlen(char *s) { return s; }
        int f(int qsort, char **s) { return qsort + *strlen(*s); }
    """,
    "a.cpp: sort next_permutation std::max set count": """
        #include <bits/stdc++.h>
        #define all(v) v.begin(), v.end()
        #define NEXT std::next_permutation
        #define rep(i, n) for (int i = 0; i < n; i++)
        using std::next_permutation; <-
        using namespace std;
        namespace r = std::ranges;
        vector<int> count(10);
        int max(int a, int b, int c) {
            return max(a, b); <-
        }
        struct Heap { void sort(); int set = 0; int size() { sort(); return set; } };
        void Heap::sort() { count[0] = max(1, 2, 3); }
        void f(vector<int> &v, Heap &h) {
            std::sort(all(v)); <-
            r::sort(v); <-
            ::std::sort(v); <-
            std::ranges::max(v); <-
            NEXT(all(v)); <-
            h.sort();
            std::vector<std::set<int>> sets; <-
            list<int> items;
            items.sort(); <-
            for (auto [set, sort] : pairs) cout << set << sort;
            auto g = [&](int set) { return set; };
            numeric_limits<int>::max();
        }
    """,
    "b.cpp: sort count": """
        #define rep(i, n) for (int i = 0; i < n; i++)
        int main() {
            rep(count, 3) { cout << count; }
            sort(a, a + n); <-
            sort<int *>(a, a + n); <-
        }
    """,
    "A.java: sort java.util.TreeSet Math.max stream": """
        import static java.util.Collections.sort; <-
        import java.util.*;
        class A {
            int max(int a, int b) { return max(b, a); }
            void f(List<Integer> xs, int[] a, int stream) {
                sort(xs); <-
                Arrays.sort(a); <-
                java.util.Arrays.sort(a); <-
                xs.sort(null); <-
                Runnable r = Collections::sort; <-
                Set<Integer> s = new TreeSet<>(); <-
                Math.max(stream, 1); <-
                Integer.max(1, 2); // sort(xs)
                xs.stream(); <-
            }
        }
    """,
    "B.java: sort": """
        class Sorter { static void sort(int[] a) {} }
        class B extends Sorter {
            void f(int[] a, List<Integer> xs, Sorter sorter) {
                sort(a); Sorter.sort(a); sorter.sort(a); this.sort(a);
                Arrays.sort(a); <-
                xs.sort(null); <-
                sort: for (int sort : a) { if (sort > 0) break sort; }
            }
        }
    """,
    "a.js: sort Math.max util.inspect lodash": """
        const { inspect: show, format } = require("node:util");
        const { max } = Math;
        import * as _ from "lodash"; <-
        import { inspect as i } from "util"; <-
        function sort(xs, { inspect }, ...lodash) {
            xs.sort(); <-
            xs["sort"](); <-
            Array.prototype.sort.call(xs); <-
            [].sort.call(xs); <-
            show(xs); <-
            format(`sort()`, /sort/, inspect, lodash);
            max(1, 2); <-
            return sort(xs);
        }
        require("util").inspect(1); <-
    """,
    "b.js: sort max": """
        const heap = { sort() {}, max: 1 };
        class Tree { max() {} }
        heap.sort(); new Tree().max();
        max = 0; console.log(max);
        [2, 1].sort(); <-
    """,
    "a.go: sort slices.Sort max container/heap": """
        package main
        import (
            s "sort" <-
            . "slices"
            "container/heap" <-
        )
        type T struct{ max int }
        func (t T) sort() {}
        func f(xs []int, sort int) {
            s.Ints(xs) <-
            Sort(xs) <-
            heap.Init(nil) <-
            T{max: sort}.sort()
            max := max(1, 2) <-
            println(max)
        }
    """,
    "b.go: sort": """
        func f(xs []int) { sort.Ints(xs) } <-
        func g() { var a, sort = 1, T{}; sort.Ints(a) }
    """,
    "a.rs: sort std::collections::BTreeSet max swap": """
        use std::collections::{BTreeSet as Ordered, HashMap}; <-
        use std::cmp::*;
        use std::mem::{self};
        mod util { pub fn swap() {} }
        fn sort(xs: &mut Vec<i32>, (a, swap): (i32, i32)) {
            xs.sort(); <-
            let set: Ordered<i32> = todo!(); <-
            println!("{} sort()", xs.iter().max().unwrap()); <-
            println!("{:?} {}", sort(xs, (1, 2)), swap);
            max(1, 2); <-
            mem::swap(a, a); <-
            util::swap(); crate::util::swap(); self::sort(xs, (1, 2));
            match a { Some(max) => max, _ => |max| max };
        }
    """,
}
CONSTRUCT_USES = {
    "a.py: loops": """
        for x in y: pass <-
        while x: pass <-
        sum(x for x in y) <-
        print("for x in y")  # while
    """,
    "b.py: for lambdas classes imports": """
        from __future__ import annotations
        from typing import List
        import math <-
        class Solution:
            def f(self): return [x for x in y]
        class Node: pass <-
        g = lambda: 1 <-
    """,
    "c.py: globals": """
        STEPS = [1, 2]
        found, memo, n = [], {}, 0
        found.append(0)
        def f(x):
            global n <-
            found.append(STEPS[0]) <-
            memo[x] = 1 <-
            own = []
            own.append(x)
        def g(found): found.append(1)
    """,
    "a.c: loops globals": """
        #define EACH(i, n) for (int i = 0; i < n; i++)
        #define ONCE(x) do { x; } while (0)
        int steps[] = {1, 2}, total, n;
        int f(int x) {
            ONCE(x = steps[0]);
            EACH(i, 3) x++; <-
            do x--; while (x); <-
            total += x; <-
            scanf("%d", &n); <-
        }
    """,
    "a.cpp: for globals": """
        vector<int> path;
        struct S { int n; void f() { n++; } };
        void f() {
            for (int x : path) {} <-
            while (true) {}
            path.push_back(1); <-
        }
    """,
    "A.java: while globals": """
        class A {
            static int count; int own;
            void f() {
                do {} while (true); <-
                for (;;) own++;
                count++; <-
            }
        }
    """,
    "a.js: loops globals": """
        const found = [];
        var f = function (xs) {
            for (const x of xs) {} <-
            found.push(1); <-
            let own = 0; own++;
        };
    """,
    "a.go: while globals": """
        var total int
        func f(n int) {
            for n > 0 { n-- } <-
            for i := 0; i < n; i++ {}
            for range []int{} {}
            total = n <-
        }
    """,
    "a.rs: loops globals": """
        static mut TOTAL: i32 = 0; <-
        impl Drop for T { fn drop(&mut self) {
            loop {} <-
        } }
    """,
}


@pytest.mark.parametrize("title", NAMES | CONSTRUCT_USES)
def test_a_rule_is_broken_on_the_marked_lines_alone(title):
    name, forbid = title.split(": ")
    check(forbid, {name: (NAMES | CONSTRUCT_USES)[title]})


PROJECTS = [
    {
        "permutations.py": """
            import mine, pkg.deep, tests.used
            from mine import sort
            from .mine import *
            from itertools import permutations <-
            sort(mine.sort(pkg.deep.sorted(product)))
            mine.it.chain() <-
        """,
        "mine.py": "import itertools as it <-\ndef sort(): pass\nproduct = 1\n",
        "test_mine.py": "import mine\nassert mine.sort() == sorted([])\n",
        "tests/used.py": "sorted([]) <-\n",
        "pkg/deep.py": "def sorted(xs):\n    xs.sort() <-\n",
    },
    {
        "main.c": '#include "sort.h"\nint main() {\n sort();\n ORDER(); <-\n}\n',
        "sort.h": "#define ORDER sorted\nvoid sort(void);\n",
        "sort.c": "void sort(void) {}\n",
    },
    {
        "app/Main.java": "import app.sort.Merge;\nimport static app.sort.Merge.sort;\n"
        "class Main { void f() { Merge.sort(); sort(); } }\n",
        "app/sort/Merge.java": "package app.sort;\nclass Merge { static void sort() {} }\n",
    },
    {
        "main.js": 'const { sort } = require("./sort.js"), all = require("./sort");\n'
        'import order from "./sort.js";\nsort(all.sort(order()));\n',
        "sort.js": "exports.sort = (xs) => xs;\n",
    },
    {
        "main.go": 'package main\nimport "example.com/hw/sort"\nfunc main() { sort.Merge() }\n',
        "sort/merge.go": "package sort\nfunc Merge() {}\n",
    },
    {
        "src/main.rs": "mod sort;\nuse crate::sort::sorted;\n"
        "fn main() { sort::sorted(); sorted(); }\n",
        "src/sort.rs": "pub fn sorted() {}\n",
    },
]


@pytest.mark.parametrize("files", PROJECTS, ids=lambda files: next(iter(files)))
def test_names_are_followed_across_files(files):
    check("sort sorted itertools", files)


def test_the_instructors_files_define_names_and_break_no_rule():
    text = """
        import given
        from given import Stack
        Stack().pop(accumulate([]))
        given.ranked([])
        given.slow([]) <-
        it.chain() <-
    """
    check(
        "sorted itertools pop imports given.slow",
        {"a.py": text},
        provided={"given.py": "class Stack:\n def pop(self, x): pass\ndef ranked(xs): sorted(xs)"},
        prelude={"start.py": "import itertools as it\ndef accumulate(xs): return sorted(xs)"},
    )


def test_what_is_allowed_is_an_exception():
    text = """
        import math, itertools
        import os <-
        itertools.chain(math.pi)
        itertools.product() <-
    """
    check("imports itertools", {"a.py": text}, allow=("math", "itertools.chain"))


def test_the_names_that_need_no_import_are_the_drivers():
    script = ast.parse(bundled_file("python/jailed/plan.py"))
    wanted = ("OPEN_MODULES", "OTHER_NAMES")
    driver = {}
    for statement in script.body:
        if ast.unparse(statement).startswith(wanted):
            exec(ast.unparse(statement), driver)
    assert driver["OPEN_MODULES"] == usage.OPEN_MODULES
    ours = {name: home for home, names in usage.OTHER_NAMES.items() for name in names.split()}
    assert driver["OTHER_NAMES"] == ours
