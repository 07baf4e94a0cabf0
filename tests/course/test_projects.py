"""In a batch, one project is told from several exercises that share a folder."""

import json

import pytest

from grader.course.intake.collect import sort_folder
from grader.languages import load_languages
from grader.problem import Catalog
from tests.support import DOUBLE, write_tree
from tests.support.course import RIGHT, RIGHT_TRIPLE, WRONG, zipped

ONE, BOTH = "exercises: double", "exercises: double, triple"
UTIL = "def times(k, n):\n    return k * n\n"
MAIN = "from util import times\nprint(times(2, int(input())))\n"
C_MAIN = '#include "calc.h"\nint main(void) { int n; scanf("%d", &n); return twice(n); }\n'
C_FILES = {"calc.h": "int twice(int n);\n", "calc.c": "int twice(int n)\n{ return 2 * n; }\n"}
JAVA_MAIN = "public class Main { public static void main(String[] a) { Calc.run(System.in); } }"
JAVA_CALC = "public class Calc { static void run(Object in) {} }"


def under(folder, files):
    return {f"{folder}/{name}": content for name, content in files.items()}


def sorted_out(course, files, assignment=ONE):
    """The files that are judged for each exercise, and the attempt."""
    attempt, sources = sort_folder(
        course.work(files), course.assignment(assignment), course.catalog, load_languages()
    )
    return {id: " ".join(f.name for f in source.files) for id, source in sources.items()}, attempt


PROJECTS = {
    "python": ({"main.py": MAIN, "util.py": UTIL, "report.pdf": b"%PDF"}, "main.py util.py"),
    "package": (
        under("hw/calc", {"__init__.py": "", "__main__.py": "from .ops import *\nf(input())"})
        | {"hw/calc/ops.py": UTIL},
        "calc/__init__.py calc/__main__.py calc/ops.py",
    ),
    "library-named-after-it": (
        {"double.py": UTIL, "run.py": "import os, double\nprint(double.times(2, int(input())))"},
        "double.py run.py",
    ),
    "spare-files": (
        {"main.py": MAIN, "util.py": UTIL, "scratch.py": WRONG, "test_util.py": "import util"},
        "main.py util.py",
    ),
    "data": ({"double.py": "open('words.txt')", "words.txt": "a"}, "double.py words.txt"),
    "header": ({"main.c": C_MAIN, **C_FILES, "main": b"\x7fELF\0"}, "calc.c calc.h main.c"),
    "no-header": (
        {"double.c": "int twice(int);\nint main() { twice(1); }", "calc.c": C_FILES["calc.c"]},
        "calc.c double.c",
    ),
    "old-helper": (
        {"main.c": C_MAIN, **C_FILES, "calc copy.c": C_FILES["calc.c"]},
        "calc.c calc.h main.c",
    ),
    "makefile": (
        {"Makefile": "all: src/main.c", "src/main.c": C_MAIN, "src/calc.c": C_FILES["calc.c"]}
        | {"include/calc.h": C_FILES["calc.h"], "build/CMakeFiles/id.c": "int main(){}"},
        "Makefile include/calc.h src/calc.c src/main.c",
    ),
    "maven": (
        under("hw/src/main/java", {"Main.java": JAVA_MAIN, "Calc.java": JAVA_CALC})
        | {"hw/pom.xml": "<p/>", "hw/target/gen/X.java": JAVA_MAIN, "hw/target/Main.class": b"\0"},
        "pom.xml src/main/java/Calc.java src/main/java/Main.java",
    ),
    "node": (
        {"index.js": "require('./lib')(process.stdin)", "lib/index.js": "module.exports = f"},
        "index.js lib/index.js",
    ),
    "go": (
        {"main.go": 'import "hw/calc"\nfunc main() { read() }', "io.go": "func read() {}"}
        | {"calc/calc.go": "func Twice() {}", "go.mod": "module hw"},
        "calc/calc.go go.mod io.go main.go",
    ),
    "rust": (
        {
            "Cargo.toml": "x",
            "src/main.rs": "mod calc;\nfn main() {}",
            "src/calc/mod.rs": "fn f",
        },
        "Cargo.toml src/calc/mod.rs src/main.rs",
    ),
    "canvas": ({"main-2.py": MAIN, "util-1.py": UTIL}, "main.py util.py"),
    "browser": (
        {"Main (1).java": JAVA_MAIN, "Calc (1).java": JAVA_CALC},
        "Calc.java Main.java",
    ),
    "prefixed": ({"40117_ada_main.py": MAIN, "40117_ada_util.py": UTIL}, "main.py util.py"),
    "zipped-as-well": (
        {"main.py": MAIN, "util.py": UTIL, "hw.zip": zipped({"main.py": MAIN, "util.py": UTIL})},
        "main.py util.py",
    ),
    "venv": (
        {"main.py": MAIN, "util.py": UTIL, "env/pyvenv.cfg": "", "env/bin/tool.py": RIGHT},
        "main.py util.py",
    ),
    "makefile-with-a-macro": (
        {"double.c": "int main(){return K;}", "Makefile": "CFLAGS=-DK=0\ndouble:"},
        "Makefile double.c",
    ),
    # These were one file before there were projects, and so they stay.
    "demo-beside-it": ({"double.py": RIGHT, "main.py": "import double\nprint(1)"}, "double.py"),
    "own-input": ({"double.py": "open('input.txt')", "input.txt": "1"}, "double.py"),
    "makefile-for-one": ({"double.c": "int main(){}", "Makefile": "all:"}, "double.c"),
    "named-in-a-comment": (
        {"Double.java": "class Double { /* Calc */ }", "Calc.java": JAVA_CALC},
        "Double.java",
    ),
}


@pytest.mark.parametrize("kind", PROJECTS)
def test_a_project_is_the_files_that_its_program_needs(course, kind):
    files, expected = PROJECTS[kind]
    judged, attempt = sorted_out(course, files)
    assert judged == {"double": expected}
    assert [issue for issue in attempt.issues if not issue.stray] == []


def test_two_exercises_share_a_helper_but_not_a_makefile(course):
    files = {"double.c": C_MAIN, "triple.c": C_MAIN, **C_FILES, "Makefile": "all: double triple"}
    judged, attempt = sorted_out(course, files, BOTH)
    assert judged == {"double": "calc.c calc.h double.c", "triple": "calc.c calc.h triple.c"}
    assert (attempt.issues, [each.path for each in attempt.set_aside]) == ((), ["Makefile"])


def test_a_folder_for_each_exercise(course):
    files = under("double", {"main.py": MAIN, "util.py": UTIL}) | {"triple/main.py": RIGHT_TRIPLE}
    judged, attempt = sorted_out(course, files | {"triple/util.py": UTIL + "#"}, BOTH)
    assert judged["double"] == "main.py util.py"
    assert attempt.notes[0] == "These were graded together as double: main.py, util.py."


def test_a_folder_names_the_exercise_however_deep_the_code_lies(course):
    main = JAVA_MAIN.replace("Calc", "Triple")
    deep = {"Main.java": main, "Triple.java": JAVA_CALC.replace("Calc", "Triple")}
    files = under("hw2-double/src/main/java", deep) | {"triple.py": RIGHT_TRIPLE}
    judged, attempt = sorted_out(course, files, BOTH)
    assert (judged, attempt.issues) == (
        {"double": "Main.java Triple.java", "triple": "triple.py"},
        (),
    )


@pytest.mark.parametrize(
    ("files", "assignment", "settled"),
    [
        ({"main.py": MAIN, "util.py": UTIL}, BOTH, "ada"),
        ({"main.py": MAIN, "main2.py": MAIN + "#", "util.py": UTIL}, ONE, "ada/main.py"),
        (
            under("v1", {"main.py": MAIN, "util.py": UTIL})
            | under("v2", {"main.py": MAIN, "util.py": UTIL + "#"}),
            ONE,
            "ada/v2",
        ),
    ],
)
def test_what_cannot_be_told_is_settled_under_files(course, files, assignment, settled):
    work = course.work(under("ada", files) | {"bo/double.py": RIGHT})
    seen = course.plan(work, assignment=assignment)
    assert seen.statuses["ada"] == "attention"
    assert all("under `files`" in reason for reason in seen.attention.values())
    decision = f"\nfiles: [{{path: {settled}, exercise: double}}]"
    seen = course.plan(work, assignment=assignment + decision)
    assert (seen.statuses["ada"], seen.attention) == ("ready", {})
    assert "together as double: main.py, util.py" in seen.notes("ada")


def test_a_makefile_does_not_join_two_versions_of_a_function(course):
    function = "def combine(n, k):\n    return []\n"
    files = {"combine.py": function, "combine_final.py": function + "#", "Makefile": "all:"}
    judged, attempt = sorted_out(course, files, "exercises: combine")
    assert (judged, len(attempt.issues)) == ({}, 2)


def test_a_project_needs_no_assignment(course):
    seen = course.plan({"ada/double.py": MAIN, "ada/util.py": UTIL}, assignment="")
    assert seen.files("ada") == {"double": "ada/double.py"}
    assert "double.py, util.py" in seen.notes("ada")


def test_a_project_past_a_limit_needs_attention(course):
    data = {f"data/{number}.txt": "1" for number in range(500)}
    _, attempt = sorted_out(course, zipped({"main.py": MAIN, "util.py": UTIL} | data))
    assert "more than the limit of 500 files" in attempt.issues[0].reason


def test_the_instructors_files_say_what_is_asked_for(course):
    given = {"main.c": C_MAIN, "calc.h": C_FILES["calc.h"]}
    spec = DOUBLE + "provide: [main.c, calc.h]\n"
    write_tree(course.problems, under("double", given | {"problem.yaml": spec}))
    course.catalog = Catalog([course.problems])
    files = given | {"calc-1.c": C_FILES["calc.c"], "triple.py": RIGHT_TRIPLE}
    judged, attempt = sorted_out(course, files, BOTH)
    assert (judged, attempt.issues) == ({"double": "calc-1.c", "triple": "triple.py"}, ())
    assert {each.reason for each in attempt.set_aside} == {"is replaced by the instructor's file"}


def test_the_names_under_submit_are_found_without_their_folders(course):
    spec = "tests: [geo_test.py]\nsubmit: [geo/a.py, geo/b.py]"
    write_tree(course.problems, {"geo/problem.yaml": spec, "geo/geo_test.py": "import geo.a"})
    course.catalog = Catalog([course.problems])
    files = {"a.py": "A = 1", "b-1.py": "B = 2", "geo_test.py": "x", "double.py": RIGHT}
    judged, attempt = sorted_out(course, files, "exercises: geo, double")
    assert (judged, attempt.issues) == ({"geo": "a.py b.py", "double": "double.py"}, ())


@pytest.mark.standard
def test_reports_and_similarity_cover_every_file(course):
    long = "".join(f"def f{n}(a, b):\n    return a {'+ b * a ' * n}- {n}\n" for n in range(12))
    work = {"quill_401_9001_main-1.py": MAIN, "quill_401_9002_util-1.py": UTIL + long}
    work["reed_402_9003_hw.zip"] = zipped({"hw/go.py": MAIN, "hw/util.py": long + UTIL})
    course.batch(work, "--problem", "double")
    assert course.scores() == {"401": 100, "402": 100}
    page = (course.out / "students/401.html").read_text()
    assert all(text in page for text in (">main.py<", ">util.py<", "f11"))
    assert (course.out / "graded/401/double.zip").read_bytes().startswith(b"PK")
    [pair] = json.loads((course.out / "results.json").read_text())["similar"]
    assert "util.py" in [each["file"] for each in pair["first"]["files"]]
    assert "<mark>" in (course.out / "index.html").read_text()
