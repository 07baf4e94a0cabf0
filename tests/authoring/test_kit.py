import json

import pytest

import grader
from grader import InputError
from grader.authoring import export_kit
from grader.problem import Catalog
from tests.support import DOUBLE, run_grader, write_tree
from tests.support.problems import DOUBLING, PACKAGE, SOUND, judge, load

CHECKED = SOUND | {
    "problem.yaml": SOUND["problem.yaml"].replace(', stdout: "4\\n"', "").replace('"3', '"31337')
    + "checker: {program: check.py, args: [42]}\n",
    "check.py": "import sys\nfrom shared import same\nexit(int(sys.argv[4]) if same() else 43)\n",
    "shared.py": "import sys\ndef same(): return input() == open(sys.argv[2]).read().strip()\n",
    "statement.md": "Double it.",
}


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_text("utf-8") for path in files}


def test_a_kit_works_and_holds_no_secret(tmp_path):
    write_tree(tmp_path / "course/double", CHECKED)
    write_tree(tmp_path, {"course/secret-seed.txt": "a long phrase", "double.py": DOUBLING})
    done = run_grader("export", "kit", "--problem-dir", "course", "--out", "kit", cwd=tmp_path)
    assert done.returncode == 0, done.stderr
    assert set(contents(tmp_path / "kit/double")) == {
        "problem.yaml",
        "statement.md",
        "samples/1.in",
        "samples/1.out",
        "checker/check.py",
        "checker/shared.py",
    }
    text = "".join(contents(tmp_path / "kit/double").values())
    assert not any(secret in text for secret in ("a long phrase", "31337", DOUBLING, "generate"))
    done = run_grader("run", "double.py", "--problem-dir", "kit", "--json", cwd=tmp_path)
    result = json.loads(done.stdout)
    assert (result["verdict"], len(result["cases"])) == ("AC", 1)
    assert (result["score"], result["scope"]) == (100, "samples")


@pytest.mark.exhaustive
def test_a_kit_of_the_built_in_exercises_judges_samples_as_they_do(tmp_path):
    problems = Catalog().all()
    export_kit(problems, tmp_path)
    for problem in problems:
        copy = Catalog([tmp_path]).load(problem.id)
        for part in ("title", "statement", "limits", "language_limits", "checker", "signature"):
            assert getattr(copy, part) == getattr(problem, part)
        assert [case.stdin for case in copy.cases] == [c.stdin for c in problem.samples[0].cases]
        assert not any((copy.references, copy.generator, copy.feedback, copy.mistakes))


def test_a_kit_of_a_package(tmp_path):
    problem = load(tmp_path, PACKAGE | {"problem.yaml": "validator_flags: float_tolerance 0.1"})
    export_kit([problem], tmp_path / "kit")
    result = judge(tmp_path, grader.load_problem(tmp_path / "kit/double"), "print(4.01)")
    assert (result.verdict, result.time_limit_ms) == ("AC", 1000)


def test_a_checker_that_needs_the_generator_is_refused(tmp_path):
    problem = load(tmp_path, CHECKED | {"shared.py": "import generate"})
    with pytest.raises(InputError, match=r"the checker needs generate\.py"):
        export_kit([problem], tmp_path / "kit")
    assert not (tmp_path / "kit").exists()


def test_only_an_untouched_kit_is_replaced(tmp_path):
    course = Catalog([write_tree(tmp_path / "course", {"a.yaml": DOUBLE, "b.yaml": DOUBLE})])
    out = tmp_path / "kit"
    export_kit([course.load("a")], out)
    export_kit([course.load("b")], out)
    assert [path.name for path in out.glob("[!.]*")] == ["b"]
    write_tree(out, {"b/samples/1.in": "edited"})
    for folder in (out, tmp_path / "course"):
        before = contents(folder)
        with pytest.raises(InputError, match="is not part of a kit, or was edited"):
            export_kit([course.load("a")], folder)
        assert contents(folder) == before
