"""What problem.yaml can say, and what is said of one that is wrong."""

import pytest

import grader
from grader import InputError
from grader.problem import CheckerKind
from tests.support import DOUBLE, write_tree
from tests.support.problems import SOUND, load

CASE = "cases: [{stdin: a, stdout: b}]\n"
GROUP = "  - {name: a, points: 1, cases: [{stdout: b}]}\n"


@pytest.mark.parametrize("path", ["double.yaml", "double.yml", "double/problem.yaml"])
def test_the_smallest_problem(tmp_path, path):
    problem = grader.load_problem(write_tree(tmp_path, {path: DOUBLE}) / path)
    assert (problem.id, problem.title, problem.max_score) == ("double", {"en": "Double it"}, 100)
    assert (problem.limits.cpu_seconds, problem.limits.memory_mib) == (1, 128)
    assert problem.checker.kind is CheckerKind.TOKENS
    assert problem.samples == problem.groups
    assert [(c.stdin, c.stdout) for c in problem.cases] == [(b"2\n", b"4\n"), (b"21\n", b"42\n")]


@pytest.mark.parametrize(
    "typed", ["010", "1.10", "no", "null", "~", "1e3", "0x1F", "12:30", "中文"]
)
def test_case_data_stays_as_typed(tmp_path, typed):
    problem = load(tmp_path, {"problem.yaml": f"cases:\n- stdin: {typed}\n  stdout: {typed}\n"})
    assert problem.cases[0].stdin == problem.cases[0].stdout == typed.encode()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_files_as_windows_saves_them(tmp_path, encoding):
    spec = "title: 加倍\r\ncases:\r\n- stdin: |\r\n    1\r\n    2\r\n  stdout_file: data\\1.out\r\n"
    files = {"problem.yaml": spec.encode(encoding), "data/1.out": "3\r\n4\r\n".encode(encoding)}
    problem = load(tmp_path, files)
    assert problem.title == {"en": "加倍"}
    assert (problem.cases[0].stdin, problem.cases[0].stdout) == (b"1\n2\n", b"3\n4\n")


def test_letter_case_and_an_empty_title(tmp_path):
    problem = load(tmp_path, {"problem.yaml": CASE + "checker: Lines\ntitle:\n"})
    assert (problem.checker.kind, problem.title) == (CheckerKind.LINES, {"en": "double"})


def test_anchors_and_merge_keys(tmp_path):
    spec = "cases:\n- &first {stdin: a, stdout: b}\n- {<<: *first, stdin: c}\n"
    cases = load(tmp_path, {"problem.yaml": spec}).cases
    assert [(case.stdin, case.stdout) for case in cases] == [(b"a", b"b"), (b"c", b"b")]


@pytest.mark.parametrize(
    ("spec", "words"),
    [
        ("", ":1: cases: is required"),
        ("- a\n", ":1: should be a mapping"),
        ("title: a\ncases: [\n", ":3: is not valid YAML"),
        ("limits:\n\ttime: 1\n", "indent with spaces, not tabs"),
        (f"```yaml\n{CASE}```\n", "remove the ``` lines"),
        ("title:\u00a0a\n" + CASE, "no-break or full-width space"),
        ("title：a\n" + CASE, "write the colon after a key as"),
        ("title: a\n---\ntitle: b\n", ":2: is not valid YAML"),
        ("cases: *nothing\n", ":1: is not valid YAML"),
        (CASE + "limts: {}\n", ":2: limts: unknown key; did you mean 'limits'?"),
        (CASE + "Title: a\n", ":2: Title: unknown key; did you mean 'title'?"),
        (CASE + "title: a\ntitle: b\n", ":3: title: is given twice"),
        (CASE + "limits:\n  time: 2s\n", ":3: limits.time: should be a number"),
        (CASE + "limits:\n  time: 0\n", ":3: limits.time: should be greater than 0"),
        (CASE + "limits:\n  time: nan\n", ":3: limits.time: should be a finite number"),
        (CASE + "limits: {memory: 256MB}\n", ":2: limits.memory: should be a whole number"),
        (CASE + "limits:\n", ":2: limits: has no value"),
        (CASE + "version: 2\nnew: key\n", ":2: version: this grader reads format 1 only"),
        (CASE + "id: two words\n", ":2: id: should be up to 80 letters"),
        (CASE + "id: ../up\n", ":2: id: should be up to 80 letters"),
        (CASE + "checker: token\n", "did you mean 'tokens'?"),
        (CASE + "checker: custom\n", ":2: checker: `kind: custom` and `program` go together"),
        (CASE + "checker: {kind: lines, tolerance: 0}\n", "`tolerance` needs `kind: tokens`"),
        (CASE + "checker: {ignore_case: maybe}\n", "ignore_case: should be true or false"),
        (CASE + "checker: {form: '('}\n", ":2: checker.form: is not a regular expression"),
        (CASE + "generator: gone.py\n", "gone.py: no such file"),
        (CASE + "reference: |\n  a\n  b\n", ":2: reference: should be the name of a file"),
        (
            CASE + "function: {name: f, args: {n: itn}, returns: int}\n",
            ":2: function.args.n: 'itn' is",
        ),
        ("cases:\n- stdin: a\n", ":2: cases[1]: needs a stdout"),
        ("cases:\n- stdout: a\n- input: a\n", ":3: cases[2].input: unknown key"),
        ("cases:\n- stdin: [1, 2]\n", ":2: cases[1].stdin: should be text; put it in quotes"),
        ("cases:\n- {stdin: a, generate: b}\n", ":2: cases[1]: give only one of"),
        ("cases:\n- {stdout: a, generate: b}\n", ":2: cases[1].generate: needs a top-level"),
        ("cases:\n- {name: a, stdout: a}\n- {name: a, stdout: a}\n", ":3: cases[2].name: 'a' na"),
        ("groups:\n" + GROUP * 2, ":3: groups[2].name: is used by an earlier group"),
        ("groups:\n- {name: a, cases: [{stdout: b}]}\n", ":2: groups[1].points: is required"),
        ("groups:\n- {name: a, points: 1, cases: []}\n", "groups[1].cases: should not be empty"),
        ("groups:\n" + GROUP.replace("1", "0"), ":1: groups: are all worth 0 points"),
        ("groups:\n" + GROUP.replace("name: a", "name: samples"), "samples go under"),
        ("groups:\n" + GROUP.replace("points", "requires: a, points"), "not an earlier group"),
        ("a: " + "[" * 40 + "]" * 40, "nested more than 32 levels"),
        ("a: " + "[" * 100_000, "nest"),
        ("a: &a [*a]\n", "levels"),
        (bytes(range(256)) * 4, "problem.yaml"),
    ],
    ids=lambda value: repr(value[-30:]),
)
def test_an_error_gives_the_file_line_and_key(tmp_path, spec, words):
    with pytest.raises(InputError) as raised:
        load(tmp_path, {"problem.yaml": spec})
    message = str(raised.value)
    assert message.startswith(str(tmp_path / "double" / "problem.yaml"))
    assert words in message
    assert "\n" not in message


def test_aliases_cannot_blow_a_file_up(tmp_path):
    lines = ["a0: &a0 [x]", *(f"a{n + 1}: &a{n + 1} [{f'*a{n},' * 9}]" for n in range(12))]
    with pytest.raises(InputError, match="more than 500,000 values"):
        load(tmp_path, {"problem.yaml": "\n".join(lines)})


@pytest.mark.parametrize(
    ("mistakes", "words"),
    [
        ("- {id: a, name: A}\n- {id: a, name: B}\n", ":3: mistakes.2..id: is used by an earlier"),
        ("- {id: a, name: A, verdicts: AC}\n", ":2: mistakes.1..verdicts: should list ways"),
    ],
)
def test_errors_in_mistakes(tmp_path, mistakes, words):
    with pytest.raises(InputError, match=f"mistakes.yaml{words}"):
        load(tmp_path, SOUND | {"mistakes.yaml": f"mistakes:\n{mistakes}"})


def test_a_program_gets_only_the_files_that_it_imports(tmp_path):
    files = {"validate.py": "import sys, first\n", "first.py": "from second import x\n"}
    problem = load(tmp_path, SOUND | files | {"second.py": "import first\nx = 1\n"})
    assert [helper.name for helper in problem.validators[0].helpers] == ["first.py", "second.py"]
    assert problem.generator.helpers == ()
