"""What is said of a project that is wrong, and what its build cannot do."""

import shutil
import socket
from dataclasses import replace

import pytest

from grader.languages import Languages, load_languages
from grader.languages.dialect import Code
from grader.languages.messages import Messages
from grader.result import Verdict
from grader.source import Submission
from tests.support import problems, write_tree
from tests.support.jails import level_for, tiered
from tests.support.projects import (
    C_HEADER,
    C_MAIN,
    C_TWICE,
    GO_MAIN,
    JAVA_MAIN,
    RUST_MAIN,
    C,
    sources,
)

GRID = "def cell(n):\n    row = []\n    return row[n]\n"
WRONG = {
    "c": ({**C, "twice.h": "\nint twice(int n)；\n", "draft.c": "?"}, "CE", "twice.h: line 2 has"),
    "c, without main": ({"twice.c": C_TWICE, "twice.h": C_HEADER}, "CE", "no file has a main"),
    "c, by make": (
        {"main.c": C_MAIN, "a b/twice.h": "\nint;oops", "Makefile": "main: main.c\n"},
        "CE",
        "a b/twice.h:2:",
    ),
    "python": (
        {"main.py": "from util.grid import cell\ncell(int(input()))", "util/grid.py": GRID},
        "RE",
        "raised IndexError at line 3 of util/grid.py",
    ),
    "javascript": (
        {"main.mjs": 'import "./my lib/a.mjs";', "my lib/a.mjs": "\nnull.x;"},
        "RE",
        "raised TypeError at line 2 of my lib/a.mjs",
    ),
    "javascript, with a package": (
        {"main.js": 'require("lodash/fp")', "package.json": '{"dependencies": {"lodash": "4"}}'},
        "CE",
        "lodash is a third-party package",
    ),
    "java": (
        {
            "Main.java": "import ds.*;" + JAVA_MAIN.replace("Twice", "LinkedList"),
            "ds/LinkedList.java": "package ds; public class LinkedList {\n"
            "public static int of(int n) { return new java.util.LinkedList<Integer>().get(n); } }",
        },
        "RE",
        "raised IndexOutOfBoundsException at line 2 of ds/LinkedList.java",
    ),
    "go": (
        {
            "main.go": GO_MAIN,
            "twice.go": "package main\nfunc twice(n int) int { return []int{}[n] }",
        },
        "RE",
        "raised panic at line 2 of twice.go",
    ),
    "go, with a package": (
        {"main.go": 'package main\nimport _ "pkg.invalid/x"\nfunc main() {}', "go.mod": "module m"},
        "CE",
        "no third-party packages",
    ),
    "rust": (
        {
            "src/main.rs": "mod calc; use calc::twice;" + RUST_MAIN,
            "src/calc.rs": "\npub fn twice(n: usize) -> i32 { vec![1][n] }",
        },
        "RE",
        "raised panic at line 2 of src/calc.rs",
    ),
    "rust, with a crate": (
        {"src/main.rs": "use rand::Rng;\nfn main() {}", "Cargo.toml": '[dependencies]\nrand = "1"'},
        "CE",
        "rand is a third-party package",
    ),
}


@pytest.mark.exhaustive(unless=lambda p: p["name"].startswith(("c", "python", "javascript")))
@pytest.mark.parametrize("name", WRONG)
def test_a_message_names_the_students_own_path(judge_project, name):
    files, verdict, words = WRONG[name]
    result = judge_project("program", files)
    assert (result.verdict, words in result.message) == (verdict, True), result.message
    assert "scratch" not in result.message


@pytest.mark.quick
def test_a_program_cannot_put_its_own_words_in_a_place():
    main, grid, given = sources({"main.py": "\n\n", "util/queue.py": GRID, "given.py": GRID})
    submission = Submission(main, (grid,), is_project=True, provided=(given,))
    messages = Messages(Code(submission, load_languages().of("main.py")))

    def raised(*places):
        frames = "".join(f'  File "{path}", line {line}, in f\n' for path, line in places)
        return messages.exception(f"{frames}KeyError: 1")

    assert raised(("/j/box/secret 7.py", 1)) == raised(("/j/box/main.py", 99)) == "raised KeyError"
    outside = ("/j/box/given.py", 1), ("/usr/lib/python3/queue.py", 2)
    assert raised(("/j/box/main.py", 2), *outside) == "raised KeyError at line 2 of main.py"
    assert raised(("/j/box/secret/queue.py", 2)) == "raised KeyError at line 2 of util/queue.py"


def test_the_samples_choose_between_two_mains_and_the_result_says_which(judge_project):
    result = judge_project("program", {"a.py": "print(input())", "b.py": "print(2 * int(input()))"})
    assert result.verdict is Verdict.AC
    assert "starts at b.py" in result.style_note


def test_the_reference_is_driven_by_the_provided_main(tmp_path):
    files = {"main.c": C_MAIN, "twice.h": C_HEADER, "reference/twice.c": C_TWICE}
    text = 'provide: [main.c, twice.h]\ncases: [{stdin: "5\\n"}]\n'
    problem = problems.load(tmp_path, {"problem.yaml": text, **files})
    answers = (C_TWICE, C_TWICE.replace("2 *", "3 *"))
    verdicts = [problems.judge(tmp_path, problem, code, "twice.c").verdict for code in answers]
    assert verdicts == [Verdict.AC, Verdict.WA]


def test_a_provided_file_that_does_not_compile_is_no_zero(tmp_path):
    files = {"main.c": C_MAIN + "oops", "twice.h": C_HEADER, "reference/twice.c": C_TWICE}
    text = 'provide: [main.c, twice.h]\ncases: [{stdin: "5\\n"}]\n'
    problem = problems.load(tmp_path, {"problem.yaml": text, **files})
    result = problems.judge(tmp_path, problem, C_TWICE, "twice.c")
    assert (result.verdict, result.score) == (Verdict.JE, None)


def test_a_courses_own_languages_take_several_files(judge_project, tmp_path):
    entries = """\
languages:
  shell: {extensions: [.sh], run: "sh {source}"}
  other: {extensions: [.k], build: "gcc -o program -xc {sources}", run: "{box}/program"}
"""
    languages = load_languages([write_tree(tmp_path, {"languages.yaml": entries})])
    scripts = {
        "main.sh": ". ./lib/t.sh\nread n; twice $n",
        "lib/t.sh": "twice() { echo $(($1*2)); }",
    }
    compiled = {"main.k": C_MAIN, "-twice.k": C_TWICE, "twice.h": C_HEADER, "test.k": C_MAIN}
    for files in (scripts, compiled):
        result = judge_project("program", files, languages=languages)
        assert result.verdict is Verdict.AC, result.message


@pytest.mark.parametrize("setting", tiered(("namespaces", "landlock")))
def test_a_makefile_reaches_no_file_or_socket_outside(
    judge_project, setting, tmp_path, monkeypatch
):
    secret = write_tree(tmp_path, {"secret": "the answers"}) / "secret"
    with socket.create_server(("127.0.0.1", 0)) as server:
        steps = (
            f"-cat {secret}",
            f"-echo changed > {secret}",
            f"-bash -c 'echo > /dev/tcp/127.0.0.1/{server.getsockname()[1]}'",
            "echo all tried; false",
        )
        files = {**C, "Makefile": "all:\n" + "".join(f"\t{step}\n" for step in steps)}
        result = judge_project("program", files, isolation=level_for(setting, monkeypatch))
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            server.accept()
    assert (result.verdict, "all tried" in result.message) == (Verdict.CE, True)
    assert "the answers" not in result.message
    assert secret.read_text() == "the answers"


def test_a_makefile_that_goes_on_is_stopped(judge_project):
    hasty = Languages(tuple(replace(each, build_time=0.5) for each in load_languages()))
    files = {**C, "Makefile": "all:\n\ttimeout 60 sh -c 'while :; do :; done'\n"}
    result = judge_project("program", files, languages=hasty)
    assert (result.verdict, "did not finish" in result.message) == (Verdict.CE, True)


def test_without_make_there_is_no_score(judge_project, monkeypatch):
    which = shutil.which
    monkeypatch.setattr(shutil, "which", lambda n, **k: None if n == "make" else which(n, **k))
    result = judge_project("program", {**C, "Makefile": "main: main.c twice.c\n"})
    assert (result.verdict, result.score) == (Verdict.JE, None)
    assert "apt install make" in result.message
