"""Right code with what students leave around it, and files that can be read in several ways."""

import pytest

import grader
from grader.languages import Program
from grader.result import Style
from tests.support import write_tree
from tests.support.programs import judge

PY = "def doubleIt(n): return 2 * n\n"
CPP = "#include <iostream>\nusing namespace std;\nint doubleIt(int n) { return 2 * n; }\n"
JS = "let t = 0;\nfunction doubleIt(n) { return 2 * (t += n); }\n"  # a demo call would spoil `t`
JAVA_MAIN = "public static void main(String[] a)"
FUNCTIONS = {
    "py-unused-alias": f"import sys\ninput=sys.stdin.readline\n{PY}",
    "py-unused-reader": f"{PY}def read(): return int(input())",
    "py-pause": f"{PY}print(doubleIt(4))\ninput('Press Enter')",
    "py-pause-alone": f"{PY}print('done')\ninput()",
    "py-guarded-prompt": f"{PY}if __name__ == '__main__':\n    print(doubleIt(int(input('n? '))))",
    "py-guarded-input": f"{PY}if __name__ == '__main__':\n    print('got', doubleIt(int(input())))",
    "py-input-first": f"n = int(input('n? '))\nm = n + 1\n{PY}print(doubleIt(m))",
    "py-input-loop": f"{PY}def ask(): return input('> ')\nwhile ask(): print(doubleIt(1))",
    "py-local-file": f"import sys\nsys.stdin = open('in.txt')\n{PY}",
    "py-table-and-pause": "def doubleIt(n): return 2 * n if n < 9 else SIX * 7\n"
    "assert doubleIt(1) == 3\nSIX = doubleIt(3)\nprint(SIX)\ninput()",
    "py-pytest": f"import pytest\n{PY}@pytest.mark.parametrize('n', [1])\n"
    "def test_it(n): assert doubleIt(n) == 2",
    "py-demo-method": "class Solution:\n    def doubleIt(self, n): return 2 * n\n"
    "    def run(self): print(self.doubleIt(int(input('n? '))))\nSolution().run()",
    "py-pause-after-the-guard": "def doubleIt(n): return BY * n\n"
    "if __name__ == '__main__':\n    BY = 2\n    print(doubleIt(3))\ninput()",
    "py-demo-file": f"{PY}with open('in.txt') as f: n = int(f.read())\nprint(doubleIt(n))",
    "py-demo-argument": f"{PY}n = int(sys.argv[1])\nprint(doubleIt(n))",
    "js-browser": f"{JS}const n = prompt('n?'); document.title = n; alert(doubleIt(n))",
    "js-stored-demo": "let r, t = 0; const doubleIt = n => r = 2 * (t += n);\nr = doubleIt(2)",
    "js-wrapped": "const memo = (f, known = {}) => n => known[n] ??= f(n); let t = 0;\n"
    "const doubleIt = memo(n => 2 * (t += n));\nconsole.log(doubleIt(1))",
    "js-demo-in-one-let": "let t = 0, r = doubleIt(2), [s] = [doubleIt(3)], by = 2;\n"
    "function doubleIt(n) { return by * (t += n); }\nconsole.log(r, s)",
    "js-exported-class": "module.exports = class Solution { doubleIt(n) { return 2 * n } }",
    "py-old-attempt": f"class Solution:\n    def doubleIt(self, n): return n\n{PY}",
    "py-inherited": "class Base:\n    def doubleIt(self, n): return self.by * n\n"
    "class Solution(Base):\n    by = 2",
    "py-typed-star": "def doubleIt(n: int, *rest: int, by: int = 2, **more: int): return by * n",
    "py-reconfigure": f"import sys\nsys.stdout.reconfigure(encoding='utf-8')\n{PY}",
    "py-reconfigure-stdin": f"import sys\nsys.stdin.reconfigure(encoding='utf-8')\n{PY}",
    "py-wrapped": f"import io, sys\nsys.stdout = io.TextIOWrapper(sys.stdout.buffer)\n{PY}print(1)",
    "py-detached": f"sys.stdout = io.TextIOWrapper(sys.stdout.detach())\n{PY}print(1)",
    "py-codecs": "import codecs\nsys.stdout = codecs.getwriter('utf8')(sys.stdout.detach())\n"
    f"{PY}print(1)",
    "py-opened": "def doubleIt(n):\n    sys.stdout = open(1, 'w')\n    print(1)\n    return 2 * n",
    "py-closed": "def doubleIt(n):\n    print(1)\n    open(1, 'w').close()\n    return 2 * n",
    "cpp-pause": f'{CPP}int main() {{ cout << doubleIt(4); system("pause"); cin.get(); }}',
    "cpp-prompt": f'{CPP}int main() {{ int n; cout << "n? "; cin >> n; cout << doubleIt(n); }}',
    "cpp-macro-loops": "#define rep(i, n) for (int i = 0; i < n; i++)\n#define BEGIN {\n"
    "class Solution { public: int doubleIt(int n) BEGIN\n"
    "int t = 0; rep(i, 2) t += n; rep(i, 0) { t = 0; } return t; } };",
    "java-unused-scanner": "import java.util.*;\npublic class Solution {\n"
    "int doubleIt(int n) { return 2 * n; }\n"
    f"{JAVA_MAIN} {{ Scanner in = new Scanner(System.in); System.out.println(8); }} }}",
    "java-junit": "import org.junit.Test;\nimport static org.junit.Assert.*;\n"
    "public class Solution { int doubleIt(int n) { return 2 * n; }\n"
    "@Test public void works() { assertEquals(2, doubleIt(1)); } }",
    "js-describe": f"{JS}describe('it', () => {{ it('works', () => doubleIt(1)); }});",
    "js-chai": f"const {{ expect }} = require('chai');\n{JS}"
    "test('works', () => expect(doubleIt(1)).to.equal(2))",
    "js-vitest": f"import {{ it, expect }} from 'vitest'\n{JS}it.each([1])('a', n => expect(n))",
    "js-same-line": "let t = 0; function doubleIt(n) { return 2 * (t += n) } doubleIt(4); // é",
    "js-indented-demo": f"{JS}  try {{ [1, 2].map(doubleIt) }} finally {{ process.exit(1) }}",
    "js-demo-first": f"console.log(doubleIt(4));\n{JS}",
    "js-own-test": f"{JS}function test(n) {{ doubleIt(n) }}\ntest(4)",
    "js-unused-reader": "const rl = require('readline').createInterface({input: process.stdin});\n"
    f"{JS}console.log(doubleIt(4)); rl.close()",
    "js-prompt": f"const ask = require('prompt-sync')();\n{JS}console.log(doubleIt(+ask('n? ')))",
    "js-set-up-by-import": "const path = require('path'); let by;\n"
    "function init() { by = path.sep.length * 2 }\ninit();\nconst doubleIt = n => by * n",
    "js-prototype": "function Solution() { this.by = 2 }\n"
    "Solution.prototype.doubleIt = function (n) { return this.by * n };\nnew Solution().doubleIt()",
}
READS = "System.out.println(2 * new java.util.Scanner(System.in).nextInt());"
PROGRAMS = {
    "py-closing-pause": "print(2 * int(input()))\ninput('Press Enter')  # to see it\n# end",
    "py-pause-in-main": "def main():\n    print(2 * int(input()))\n    input()\nmain()",
    "py-pause-in-the-guard": "if __name__ == '__main__':\n    print(2 * int(input()))\n    input()",
    "py-needed-input": "def f(): print(2 * int(input()))\nsys = __import__('sys')\n"
    "sys.stdin = __import__('io').StringIO('skip\\n21')\ninput()\nf()",
    "c-system-pause": "#include <stdio.h>\n#include <stdlib.h>\nint main() { int n;\n"
    'scanf("%d", &n); printf("%d", 2 * n); system("pause"); getchar(); }',
    "py-with-the-function": f"{PY}print(doubleIt(int(input())))",
    "py-with-a-helper-of-that-name": "def doubleIt(n): print(2 * n)\ndoubleIt(int(input('')))",
    "java-demo-above": f"class Demo {{ {JAVA_MAIN} {{ System.out.println(8); }} }}\n"
    f"class Real {{ {JAVA_MAIN} {{ {READS} }} }}",
    "java-demo-that-reads": f"public class Main {{ {JAVA_MAIN} {{ {READS} {READS} }} }}\n"
    f"class Real {{ {JAVA_MAIN} {{ {READS} }} }}",
    "js-with-tests": "const { expect } = require('chai');\nconst twice = n => 2 * n;\n"
    "describe('a', () => expect(twice(1)));\n"
    "console.log(twice(require('fs').readFileSync(0, 'utf8')))",
}


@pytest.fixture(scope="module")
def two_samples(tmp_path_factory):
    spec = (
        "function: {name: doubleIt, args: {n: int}, returns: int}\n"
        "cases: [{stdin: '4', stdout: '8'}, {stdin: '21', stdout: '42'}]"
    )
    folder = write_tree(tmp_path_factory.mktemp("two"), {"double.yaml": spec})
    return grader.load_problem(folder / "double.yaml")


@pytest.fixture
def runs(monkeypatch):
    """The program of each run."""
    seen, run = [], Program.run
    monkeypatch.setattr(Program, "run", lambda self, *args: seen.append(self) or run(self, *args))
    return seen


@pytest.mark.parametrize("name", FUNCTIONS | PROGRAMS)
def test_right_code_is_accepted(double, name):
    result = judge(double, f"a.{name.partition('-')[0]}", (FUNCTIONS | PROGRAMS)[name])
    style = "function" if name in FUNCTIONS else "program"
    assert (result.verdict, result.style) == ("AC", style), (result.message, result.cases)


@pytest.mark.parametrize(
    ("code", "style"),
    [
        ("def doubleIt(n): return n\nprint(8)\ninput()", "function"),
        ("def doubleIt(n): return n\nprint(8)\nkey = input()", "function"),
        ("def doubleIt(n): return n\nprint(8)\ninput = sys.stdin.readline", "function"),
        ("def doubleIt(n): return n\nprint(doubleIt(int(input('n? '))))", "function"),
        ("def doubleIt(n): return n + 4\nprint('got', doubleIt(int(input())))", "function"),
        ("def doubleIt(n): return n\nprint(doubleIt(input() + 1))", "function"),
        ("def doubleIt(n): return n\nprint(doubleIt(int(input())))", "program"),
        ("def doubleIt(n): print(n)\ndoubleIt(int(input()))", "program"),
    ],
)
def test_wrong_code_is_judged_in_the_way_that_does_best(two_samples, code, style):
    result = judge(two_samples, "a.py", code)
    assert (result.verdict, result.style) == ("WA", style)
    assert "no other way does better" in result.style_note


@pytest.mark.parametrize(
    ("code", "note"),
    [
        (PY, ""),
        ("def doubleIt(n):\n    print(n)\n    return 8", ""),
        ("print(2 * int(input()))", ""),
        (PROGRAMS["py-with-the-function"], "judged as a program, which passes"),
        (FUNCTIONS["py-pause"], "judged as the function doubleIt, which passes"),
    ],
)
def test_a_first_reading_that_serves_costs_one_build_and_one_run_a_case(
    two_samples, runs, code, note
):
    result = judge(two_samples, "a.py", code)
    assert (len(runs), len(set(runs))) == (2, 1)
    assert note in result.style_note
    assert bool(note) == bool(result.style_note)


def test_a_given_style_is_obeyed(double):
    result = judge(double, "a.py", FUNCTIONS["py-guarded-prompt"], style=Style.PROGRAM)
    assert (result.verdict, result.style, result.style_note) == ("WA", "program", "")


def test_the_note_names_the_main_class(double):
    note = judge(double, "a.java", PROGRAMS["java-demo-that-reads"]).style_note
    assert "a program that starts at Real.main" in note
