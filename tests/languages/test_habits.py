"""Habits from other judges and older compilers, which must not cost a right program its points."""

import pytest

from tests.support.programs import judge

C_BODY = 'int n; scanf("%d", &n); printf("%d\\n", 2 * n);'
LOCAL_FILES = '\n#ifndef ONLINE_JUDGE\nfreopen("out.txt", "w", stdout);\n#endif\n'
RIGHT = {
    "c-void-main": f"#include <stdio.h>\nvoid main(void) {{{LOCAL_FILES}{C_BODY} }} // end",
    "c-inline": "#include <stdio.h>\ninline int f(int n) { return n < 2 ? n : f(n-1) + f(n-2); }\n"
    f"int main(int c, char **v) {{ {C_BODY} return f(c + 19) != 6765; }}",
    "cpp-local-files": f"#include <cstdio>\nint main() {{{LOCAL_FILES}{C_BODY} }}",
    "cpp-newer-names": "#include <cstdio>\n#include <array>\nusing namespace std;\n"
    f"int size, data;\nint main() {{ {C_BODY} return size + data; }}",
    "cpp-gets": '#include <cstdio>\nint main() { char s[9]; gets(s); puts("42"); }',
    "java-several-mains": "class A { static void main() {} }\n"
    "class Test { public static void main(String[] a) {} }\n"
    "class Solution { public static void main(String[] a) {\n"
    '  if (System.getProperty("ONLINE_JUDGE") != null) System.out.println(42); } }',
    "py-online-judge": "import os\nif 'ONLINE_JUDGE' in os.environ: print(2 * int(input()))",
    "mjs-await": "console.log(2 * (await import('fs')).readFileSync(0, 'utf8'));",
    "js-script-await": "const read = async () =>\nawait require('fs').readFileSync(0, 'utf8');\n"
    "if (process.env.ONLINE_JUDGE) read().then(n => console.log(2 * n));",
}


@pytest.mark.parametrize("name", RIGHT)
def test_a_right_program_is_accepted(double, name):
    result = judge(double, f"a.{name.partition('-')[0]}", RIGHT[name])
    assert (result.verdict, result.style) == ("AC", "program"), result.message


def test_an_array_too_large_for_the_linker_is_mle(double):
    code = (
        "#include <stdio.h>\nvolatile char a[3L << 30];\n"
        "int main() { for (long i = 0; i < 1L << 29; i += 4096) a[i] = 1; }"
    )
    assert judge(double, "a.c", code).verdict == "MLE"


@pytest.mark.parametrize(
    ("name", "code", "words"),
    [
        ("a.c", "void main() { x; }", "void main() { x; }"),
        ("a.py", "class Solution:\n    def doubleIt(n): return n", "needs `self`"),
        (
            "a.java",
            "int doubleIt(String n) { return 1; }",
            "should be `public int doubleIt(int n)`",
        ),
    ],
)
def test_a_slip_is_explained(double, name, code, words):
    assert words in judge(double, name, code).message
