"""Python with more than one file: modules and packages, the instructor's files, and `packages`."""

import importlib.util
import json

import pytest

import grader
from grader.authoring import export_kit
from grader.grading import Job, grade_job
from grader.judge import Settings
from grader.languages.python.packages import distributions
from grader.sandbox import choose_isolation
from grader.source import Source, pack
from tests.support import require, run_grader, write_tree

PROGRAM = "cases: [{stdin: '21', stdout: '42'}]\n"
FUNCTION = """
function: {name: double, args: {n: int}, returns: int}
cases: [{args: [21], returns: 42}]
"""
TWICE = "def twice(n):\n    return 2 * n\n"
ASK = "print(twice(int(input())))\n"


@pytest.fixture
def judge(tmp_path):
    def run(spec, files, given=None):
        folder = write_tree(tmp_path / "p", {"problem.yaml": spec, **(given or {})})
        sources = [Source(name, text.encode()) for name, text in files.items()]
        source = pack("work", sources) if len(sources) > 1 else sources[0]
        settings = Settings(choose_isolation(None), explain=False)
        return grade_job(Job(grader.load_problem(folder), source, settings))

    return run


def passes(result):
    assert result.verdict == "AC", (result.message, result.cases)
    return True


@pytest.mark.parametrize(
    "files",
    [
        {"main.py": f"from util import twice\n{ASK}", "util.py": TWICE},
        {"main.py": f"from .util import twice\n{ASK}", "util.py": TWICE},
        {"app/main.py": f"from lib.util import twice\n{ASK}", "lib/util.py": TWICE},
        {"main.py": f"from heapq import twice\n{ASK}", "heapq.py": TWICE},
        {
            "src/app/__main__.py": f"from .a import twice\nfrom app.a import twice as same\n"
            f"import queue\nassert twice is same and queue.Queue\n{ASK}",
            "src/app/__init__.py": "",
            "src/app/a.py": TWICE,
            "src/app/queue.py": "",
        },
    ],
    ids=["module", "relative", "from-the-root", "hides-a-standard-module", "package"],
)
def test_a_program_imports_its_other_files(judge, files):
    assert passes(judge(PROGRAM, files))


@pytest.mark.parametrize("line", ["from util import *", "from .util import twice"])
def test_a_function_imports_its_other_files(judge, line):
    main = f"{line}\ndef double(n):\n    return twice(n)\nprint(double(int(input())))\n"
    assert passes(judge(FUNCTION, {"a.py": main, "util.py": TWICE}))


def test_a_provided_module_replaces_the_students_copy(judge):
    files = {"a.py": f"from course import twice\n{ASK}", "course.py": "twice = abs\n"}
    assert passes(judge(f"{PROGRAM}provide: course.py", files, {"course.py": TWICE}))


def test_a_lone_function_imports_a_provided_package(judge):
    code = "import course.tools\ndef double(n):\n    return course.tools.twice(n)\n"
    given = {"course/__init__.py": "", "course/tools.py": TWICE}
    assert passes(judge(f"{FUNCTION}provide: [course]", {"my work.py": code}, given))


def test_a_prelude_needs_no_import_and_wins_over_leetcodes_names(judge):
    given = {"given.py": f"{TWICE}class Counter: one = 1\nif __name__ == '__main__': 1 / 0\n"}
    function = "import given\ndef double(n):\n    return twice(n) * (Counter is given.Counter)\n"
    assert passes(judge(f"{FUNCTION}prelude: given.py", {"a.py": function}, given))
    files = {"main.py": "import util\nprint(util.go(int(input())))", "util.py": "go = twice"}
    assert passes(judge(f"{PROGRAM}prelude: given.py", files, given))


@pytest.mark.parametrize(
    ("key", "text", "why"), [("prelude", "1 / 0", "ZeroDivision"), ("provide", "def (", "Syntax")]
)
def test_a_broken_file_of_the_instructors_is_no_zero(judge, key, text, why):
    result = judge(f"{PROGRAM}{key}: given.py", {"a.py": "print(42)"}, {"given.py": text})
    assert (result.verdict, result.score) == ("JE", None)
    assert why in result.message


def test_a_missing_package_is_no_zero_and_says_how_to_install_it(judge):
    result = judge(f"{PROGRAM}packages: [not-a-real-package]", {"a.py": "print(42)"})
    assert (result.verdict, result.score) == ("JE", None)
    assert '-m pip install "not-a-real-package"' in result.message


def test_packages_show_what_they_need_and_never_the_grader(judge):
    names = ["jinja2", "markupsafe", "pydantic", "grader"]
    beside = importlib.util.find_spec("pydantic").origin
    code = f"""
import importlib.util, os, jinja2
print(*[name for name in {names} if importlib.util.find_spec(name)])
for path in {[grader.__file__, beside]}:
    try:
        print(open(path).read(9))
    except OSError:
        pass
try:
    open(jinja2.__file__, "a").close()
except OSError:
    print("read-only")
"""
    spec = f"cases: [{{stdout: {json.dumps('jinja2 markupsafe read-only')}}}]\npackages: Jinja2"
    assert passes(judge(spec, {"a.py": code}))


def test_a_package_with_compiled_parts_works_in_a_function(judge):
    require(importlib.util.find_spec("numpy"), "pip install numpy")
    code = "import numpy as np\ndef double(n):\n    return np.dot([n, n], [1, 1])\n"
    assert passes(judge(f"{FUNCTION}packages: [numpy]", {"a.py": code}))


@pytest.mark.quick
def test_packages_are_named_as_pip_or_import_names_them():
    assert list(distributions(["yaml", "math", "JINJA2>=3"])) == ["jinja2", "markupsafe", "pyyaml"]
    for name, why in [("jinja2<1", "not installed"), ("grader", "itself"), ("a b", "not the name")]:
        with pytest.raises(grader.JudgeError, match=why):
            distributions([name])


def test_the_reference_may_be_a_project_too(judge):
    given = {"solution/main.py": f"from util import twice\n{ASK}", "solution/util.py": TWICE}
    spec = "reference: solution/\ninput: [n]\nconstraints: [0 <= n <= 3]"
    result = judge(spec, {"a.py": "print(int(input()) ** 2)"}, given)
    assert (result.verdict, result.groups[1].total) == ("WA", 4)


def test_a_kit_and_a_starter_come_with_the_instructors_files(tmp_path):
    spec = f"{FUNCTION}provide: [lib]\nprelude: given.py\npackages: [iniconfig]"
    files = {"p/problem.yaml": spec, "p/lib/util.py": TWICE, "p/given.py": "import iniconfig"}
    problem = grader.load_problem(write_tree(tmp_path, files) / "p")
    export_kit([problem], tmp_path / "kit")
    copy = grader.load_problem(tmp_path / "kit/p")
    assert (copy.given, copy.packages) == (problem.given, ("iniconfig",))
    (tmp_path / "home").mkdir()
    done = run_grader("new", "../kit/p", cwd=tmp_path / "home")
    assert "Wrote p.py, lib/util.py, given.py." in done.stdout
    assert (tmp_path / "home/lib/util.py").read_text() == TWICE
