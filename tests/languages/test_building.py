"""Sources as they are saved, compilers that misbehave, and a course's own languages."""

import json
import os
from dataclasses import replace

import pytest

from grader import notices
from grader.errors import InputError
from grader.grading import Job, grade_job
from grader.judge import Settings
from grader.languages import load_languages, open_program
from grader.languages.cpp.headers import headers_to_precompile
from grader.sandbox import Limits, choose_isolation
from grader.source import Source, Submission
from tests.support import run_grader, write_tree
from tests.support.programs import judge

PYTHON = "print(2 * int(input()))\n"
MAIN = "int main() { int n; std::cin >> n; std::cout << 2 * n; }\n"
STREAMS = "#include <iostream>\n"
LIBRARY = "#include <bits/stdc++.h>\n"
JAVA = (
    "public static void main(String[] a) {"
    " System.out.println(2 * new java.util.Scanner(System.in).nextInt()); }"
)
SHELL = """\
languages:
  shell:
    extensions: sh
    run: sh {source}
    example: read n; echo $((2 * n))
"""


def course(tmp_path, text):
    return load_languages([write_tree(tmp_path, {"languages.yaml": text})])


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("a.PY", f"# 回溯\n{PYTHON}".encode("utf-8-sig")),
        ("a.py", f"# coding: utf-16\n{PYTHON}".encode("utf-16")),
        ("a.py", f"# -*- coding: gbk -*-\nassert len('回溯') == 2\n{PYTHON}".encode("gbk")),
        ("a.py", f"#!python\n# coding=latin-1\nassert ord('é') == 233\n{PYTHON}".encode("latin-1")),
        ("a.py", f"# coding: gbk\nassert len('回溯') == 2\n{PYTHON}".encode()),
        ("a.py", f"# 回溯法\n{PYTHON}".encode("gbk")),
        ("a.py", f"# old Mac\r{PYTHON}".replace("\n", "\r").encode()),
        ("random.py", f"import random\nrandom.seed(1)\n{PYTHON}".encode()),
        ("-o x.cc", f"#include <iostream>\r\n// 運算結果 衆\r\n{MAIN}".encode("gbk")),
        ("a.cxx", f"#include <iostream>\n{MAIN}".encode("utf-16")),
        ("作业 1.java", f"// café\npackage x.y;\npublic class 岛 {{ {JAVA} }}".encode("utf-8-sig")),
        (
            "a.java",
            f"// 回溯\nclass A {{ }} class B {{ static class C {{ {JAVA} }} }}".encode("gbk"),
        ),
        ("a.js", b"import fs from 'fs';\nconsole.log(2 * fs.readFileSync(0, 'utf8'));"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_source_is_taken_as_it_was_saved(double, name, data):
    result = judge(double, name, data)
    assert result.verdict == "AC", (result.message, result.cases)


@pytest.mark.parametrize(
    ("name", "code", "verdict", "words"),
    [
        ("a.py", "n = input()\nprint n", "CE", "Python 2"),
        ("a.py", "print(2 * int(raw_input()))", "RE", "Python 2"),
        ("a.py", "# ，\nprint（1)", "CE", "line 2 has the full-width"),
        ("a.cpp", "// ，\nint main() { return 0； }", "CE", "line 2 has the full-width"),
        ("a.java", "class A { String s = “a”; }", "CE", "line 1 has the full-width"),
        ("a.py", "if 1:\n\xa0\xa0pass", "CE", "line 2 has an invisible character"),
        ("a.cpp", "#include <windows.h>\nint main() {}", "CE", "only on Windows"),
        ("a.java", "class A {}", "CE", "public static void main"),
        ("a.go", "package islands\nfunc main() {}", "CE", "package main"),
        ("a.py", "x = " + "-" * 200_000 + "1", "CE", "nested too deeply"),
        ("a.c", '#include "\\xff"\nint main() { __asm__("\\xff\\xfe"); }', "CE", "error"),
        ("a.c", 'int main() { __asm__(".error \\"\\xff\\xfe\\""); }', "CE", "\ufffd"),
    ],
    ids=lambda value: value[:20],
)
def test_the_cause_is_named(double, name, code, verdict, words):
    result = judge(double, name, code)
    assert result.verdict == verdict, result.message
    assert words in result.message


def test_compiler_messages_are_capped(double):
    result = judge(double, "a.c", "#warning again\n" * 5000 + "int main() { return m; }")
    assert result.verdict == "CE"
    assert len(result.message) < 5000
    assert "a.c:5001" in result.message


@pytest.mark.parametrize(
    ("limit", "words"),
    [("build_time: 0.3, build_memory: 1024", "0.3 s"), ("build_memory: 64", "64 MiB")],
)
def test_a_compiler_that_hangs_or_swells_is_ce(double, tmp_path, limit, words):
    macros = "".join(f"#define A{n + 1} A{n} A{n}\n" for n in range(24))
    code = f"#define A0 n++;\n{macros}int main() {{ int n; A24 }}"
    result = judge(
        double, "a.c", code, languages=course(tmp_path, f"languages: {{c: {{{limit}}}}}")
    )
    assert result.verdict == "CE", result.message
    assert words in result.message


@pytest.mark.parametrize(
    ("code", "verdict"),
    [
        (f"// first\n/* and */ {LIBRARY}{LIBRARY}{MAIN}", "AC"),
        (MAIN, "CE"),
        (f"/*\n{LIBRARY}*/\n{MAIN}", "CE"),
        (f"// joined \\\n{LIBRARY}{MAIN}", "CE"),
        (f"{LIBRARY}int main() {{ vector<int> a; }}", "CE"),
        (f"#define NDEBUG\n{LIBRARY}struct A {{ A() {{ assert(0); }} }} a;\n{MAIN}", "AC"),
        (f"#include <cstdio>\n{STREAMS}#include <vector>\nstd::vector<int> a;\n{MAIN}", "AC"),
        (f"{STREAMS}{MAIN}std::vector<int> a;\n#include <vector>\n", "CE"),
        (f"{STREAMS}#include <vector>\nstd::set<int> a;\n{MAIN}", "CE"),
        (f"{STREAMS}using namespace std;\nint vector;\nint b = vector;\n{MAIN}", "AC"),
        (f"{LIBRARY}std::seed_seq a;\n{MAIN}", "AC"),
        (f"{LIBRARY}using namespace std;\nint mutex;\nint b = mutex;\n{MAIN}", "CE"),
        (f"#include <nosuch>\n{STREAMS}{MAIN}", "CE"),
    ],
)
def test_the_precompiled_header_changes_no_verdict(double, code, verdict):
    assert judge(double, "a.cpp", code).verdict == verdict


@pytest.mark.parametrize(
    ("start", "headers"),
    [
        ("#include <vector> // rows\n# include<iostream>\n#include <set>\n", "iostream vector"),
        ("#include <stdio.h>\n#include <iostream>\n#include <bits/stdc++.h>\n", "bits/stdc++.h"),
        ("#include <iostream>\n#define int long long\n#include <algorithm>\n", "iostream"),
        ("#include <curses.h>\n#include <iostream>\n", ""),
        ('#include "mine.h"\n#include <iostream>\n', ""),
        ("#pragma GCC optimize(3)\n#include <bits/stdc++.h>\n", ""),
        ("#include <vector>\n", ""),
    ],
)
def test_only_the_standard_headers_that_a_file_starts_with_are_precompiled(start, headers):
    assert headers_to_precompile(start + MAIN) == tuple(headers.split())


def test_nothing_is_prepared_for_a_file_that_does_not_need_it(double, tmp_path, monkeypatch):
    monkeypatch.setenv("GRADER_CACHE", str(tmp_path))
    said = []
    monkeypatch.setattr(notices, "preparing", said.append)
    code = '#include <cstdio>\nint main() { int n; scanf("%d", &n); printf("%d", 2 * n); }'
    assert judge(double, "a.cpp", code).verdict == "AC"
    assert said == []
    for _ in range(2):
        assert judge(double, "a.java", f"class A {{ {JAVA} }}").verdict == "AC"
    assert said == ["the Java compiler"]


@pytest.mark.parametrize("code", [LIBRARY + MAIN, "int doubleIt(int n) { return 2 * n; }"])
def test_a_damaged_precompiled_header_is_not_the_students_fault(
    double, tmp_path, monkeypatch, code
):
    folder = write_tree(tmp_path / "damaged", {"grader_library.h": "#error damaged\n"})
    folder.chmod(0o755)
    (folder / "grader_library.h").chmod(0o644)
    monkeypatch.setattr("grader.languages.cpp.precompiled", lambda *_: folder)
    assert judge(double, "a.cpp", code).verdict == "AC"


def test_cpp_has_a_recent_standard(double):
    code = f"#include <iostream>\nstatic_assert(__cplusplus > 201703);\n{MAIN}"
    assert judge(double, "a.cpp", code).verdict == "AC"


@pytest.mark.parametrize(
    ("entry", "words"),
    [
        ("build: no-such-compiler", "no-such-compiler was not found; install GCC"),
        ("build: 'gcc -fno-such-flag {source}'", "C does not work"),
    ],
)
def test_a_missing_or_broken_toolchain_is_je(double, tmp_path, entry, words):
    settings = Settings(choose_isolation(), course(tmp_path, f"languages: {{c: {{{entry}}}}}"))
    result = grade_job(Job(double, Source("a.c", b"int main() {}"), settings))
    assert (result.verdict, result.score) == ("JE", None)
    assert words in result.message


def test_a_course_adds_and_overrides_languages(double, tmp_path):
    languages = course(tmp_path, SHELL + "  python: {time_factor: 3}\n")
    assert judge(double, "a.SH", "read n; echo $((n + n))", languages=languages).verdict == "AC"
    assert judge(double, "a.py", PYTHON, languages=languages).time_limit_ms == 3000
    assert languages.named("py") == replace(load_languages().named("py"), time_factor=3)


@pytest.mark.parametrize("code", [PYTHON, "def doubleIt(n): return 2 * n\n"])
@pytest.mark.parametrize(
    "build",
    ["grep -q Author: {source}", "{python} -c \"assert 'Author:' in open('{source}').read()\""],
)
def test_python_runs_a_courses_build_command(double, tmp_path, build, code):
    entry = {"build": build, "example": f"# Author: us\n{PYTHON}"}
    languages = course(tmp_path, json.dumps({"languages": {"python": entry}}))
    assert judge(double, "a.py", code, languages=languages).verdict == "CE"
    signed = judge(double, "a.py", f"{code}# Author: me", languages=languages)
    assert signed.verdict == "AC", signed.message
    assert signed.toolchain.startswith("Python 3.")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("version: 2", "upgrade"),
        ("languages: {c: {biuld: x}}", "did you mean 'build'"),
        ("languages: {pyhton: {time_factor: 2}}", "did you mean 'python'"),
        ("languages: {c: {run: 'x {sorce}'}}", "did you mean 'source'"),
    ],
)
def test_a_bad_languages_file_is_explained(tmp_path, text, words):
    with pytest.raises(InputError, match=rf"languages\.yaml:1: .*{words}"):
        course(tmp_path, text)


def test_an_unknown_extension_gets_a_suggestion():
    with pytest.raises(InputError, match=r"rename it to a\.py"):
        load_languages().of("a.py.txt")


def test_an_authors_program_imports_its_helpers():
    main = Source("main.py", b"import sys, other\nprint(other.X, __name__, sys.argv[1:])")
    helpers = (Source("other.py", b"X = 7"),)
    python = load_languages().named("python")
    with open_program(Submission(main, helpers), python, choose_isolation()) as program:
        assert program.run(b"", Limits(), args=["{main}"]).output == b"7 __main__ ['{main}']\n"


def test_doctor_tries_what_is_there_and_says_how_to_get_the_rest(tmp_path):
    write_tree(
        tmp_path, {"languages.yaml": SHELL + "  wrong: {extensions: w, run: sh, example: x}"}
    )
    (tmp_path / "bin").mkdir()
    os.symlink("/bin/sh", tmp_path / "bin" / "sh")
    call = ("doctor", "--problem-dir", tmp_path)
    env = {"PATH": str(tmp_path / "bin")}
    report = json.loads(run_grader(*call, "--json", env=env).stdout)
    languages = {entry["id"]: entry for entry in report["languages"]}
    assert report["isolation"] == next(e["level"] for e in report["levels"] if e["works"])
    assert languages["python"]["styles"] == ["program", "function"]
    assert [name for name, entry in languages.items() if entry["works"]] == ["python", "shell"]
    assert "apt install" in languages["go"]["remedy"]
    assert "no right answer" in languages["wrong"]["reason"]
    assert "to get it: install Go" in run_grader(*call, env=env).stdout
