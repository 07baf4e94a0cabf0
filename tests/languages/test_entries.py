"""A project's language and entry point, and where the instructor's files go. No jail is needed."""

from dataclasses import replace

import pytest

from grader.languages import CompileError, find_readings, load_languages
from grader.languages.data import data_files
from grader.languages.dialect import Code
from grader.languages.projects import assemble, language_of
from tests.support.projects import (
    C_DEMO,
    C_HEADER,
    C_MAIN,
    C_TWICE,
    JAVA_MAIN,
    C,
    handed_in,
    sources,
)

pytestmark = pytest.mark.quick

READS, DEFINES = "print(2 * int(input()))\n", "def doubleIt(n):\n    return 2 * n\n"


@pytest.fixture
def read(kinds):
    def read(files, provided=None, kind="program", submit=()):
        problem = replace(kinds[kind], provided=sources(provided or {}), submit=submit)
        languages = load_languages()
        submission = assemble(handed_in(files), problem, languages)
        return find_readings(submission, language_of(submission, languages), problem.signature)

    return read


def starts(readings):
    return [reading.code.file.name for reading in readings]


@pytest.mark.parametrize(
    ("names", "language"),
    [
        ("list.c Makefile gen.py plot.py", "c"),
        ("main.py a.js b.js", "python"),
        ("list.c util.cpp", "cpp"),
        ("list.c tests/list_test.cpp", "c"),
        ("list.hpp notes.txt", "cpp"),
        ("Tree.java test_a.py test_b.py", "java"),
    ],
)
def test_the_language_is_not_that_of_the_scripts_beside_it(names, language):
    source = handed_in(dict.fromkeys(names.split(), "x"))
    assert load_languages().of_source(source).id == language


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ({"go.py": "import io_\nio_.run()", "io_.py": "def run(): input()"}, ["go.py"]),
        (
            {"app/__main__.py": READS, "app/__init__.py": "", "tests/it.py": READS},
            ["app/__main__.py"],
        ),
        (
            {"a.py": READS, "main.py": READS, "demo2.py": READS, "gen.py": "print(1)"},
            ["main.py", "a.py"],
        ),
        ({"test.py": READS, "notes.txt": ""}, ["test.py"]),
        ({**C, "a.c": C_DEMO}, ["main.c"]),
        (
            {"src/main/java/com/example/demo/Z.java": JAVA_MAIN, "src/test/java/A.java": JAVA_MAIN},
            ["src/main/java/com/example/demo/Z.java"],
        ),
    ],
)
def test_where_a_program_starts(read, files, expected):
    assert starts(read(files)) == expected


def test_a_function_is_taken_from_the_file_in_use_or_the_one_that_is_asked_for(read):
    files = {"a.py": DEFINES, "final.py": DEFINES, "test_a.py": DEFINES, "main.py": "import final"}
    assert starts(read(files, kind="function")) == ["final.py", "a.py"]
    assert starts(read(files, kind="function", submit=("a.py",))) == ["a.py", "final.py"]


def test_the_instructors_main_is_the_only_one(read):
    given = {"main.c": C_MAIN, "twice.h": C_HEADER}
    [reading] = read({"mine.c": C_MAIN.replace("twice(n)", "2 * n")}, given)
    assert reading.code.is_provided
    assert [file.name for file in reading.code.submission.helpers] == ["mine.c"]


def test_a_provided_library_or_test_is_not_the_main(read):
    library = {"In.java": JAVA_MAIN.replace("Main", "In")}
    [reading] = read({"Hw.java": JAVA_MAIN.replace("Twice", "In")}, library)
    assert (reading.code.file.name, reading.code.submission.is_project) == ("Hw.java", False)
    test = {"test_twice.c": "int main(void) { return twice(1) != 2; }"}
    assert starts(read(C, test)) == ["main.c"]


def test_a_lone_file_takes_the_name_that_the_instructors_main_imports(read):
    given = {"main.py": "import stack\nprint(stack.doubleIt(int(input())))"}
    [reading] = read({"alice_7.py": DEFINES}, given, submit=("stack.py",))
    assert sorted(reading.code.files()) == ["main.py", "stack.py"]


def test_provided_files_replace_copies_wherever_they_lie(read):
    own = {"src/main.c": C_MAIN, "src/twice.c": C_TWICE, "include/Twice.h": "mine", "data": "mine"}
    [reading] = read(own, {"twice.h": C_HEADER, "data/words.txt": "theirs"})
    files = reading.code.files()
    assert (files["include/Twice.h"], files["data/words.txt"]) == (C_HEADER.encode(), b"theirs")
    assert b"mine" not in files.values()
    with pytest.raises(CompileError, match=r"provides its own main\.c"):
        read({"main.c": C_MAIN}, {"main.c": C_MAIN})


def test_only_data_that_the_code_names_is_copied_for_each_case(read):
    files = {"src/main.py": 'open(f"map{input()}.txt")', "src/map1.txt": "", "report.csv": ""}
    code: Code = read(files, {"words.txt": "", "list.h": ""})[0].code
    assert sorted(data_files(code)) == ["map1.txt", "src/map1.txt", "words.txt"]
