import pytest

from grader.authoring import Status
from grader.authoring.mutants import mutants_of
from grader.languages.dialect import grammar_of
from tests.support.feedback import require_language
from tests.support.problems import PACKAGE, load, said, verify

CAPPED = {
    "problem.yaml": """\
function: {name: capped, args: {n: int}, returns: int}
validator: validate.py
groups:
  - name: all
    points: 100
    cases:
      - {stdin: "1\\n"}
      - {stdin: "7\\n"}
""",
    "validate.py": "assert 0 <= int(input()) <= 99",
}
PROGRAM = "n = int(input())\nprint(50 if n > 50 else n)\n"


def changes(code, language="python"):
    return [mutant.change for mutant in mutants_of(code, grammar_of(language))]


def pasted(report, spec):
    return spec + "".join(f"      {finding.case}\n" for finding in report.findings if finding.case)


def test_the_kinds_of_mutant():
    assert changes("a < b") == ["`a < b` -> `pass`", "`a < b` -> `a <= b`", "`a < b` -> `a >= b`"]
    assert "`found.append(path[:])` -> `pass`" in changes("found.append(path[:])")
    assert "`path[:]` -> `path`" in changes("found.append(path[:])")
    assert "`i + 1` -> `i + 0`" in changes("go(i + 1)")
    assert "`0 <= r < m` -> `r < m`" in changes("x = 0 <= r < m")
    assert "`range(n)` -> `range(m)`" in changes("m, n = size\nx = range(n)")
    assert "`a and b` -> `a`" in changes("x = a and b")
    assert "`continue` -> `break`" in changes("for x in y: continue")


BODY = "{ if (n > 50 && !ok) { n += 7; }\nreturn n; }"


@pytest.mark.parametrize(
    ("language", "code"),
    [
        ("c", f"int f(int n) {BODY}"),
        ("cpp", f"vector<int> f(int n) {BODY}"),
        ("java", f"class A {{ List<Integer> f(int n) {BODY} }}"),
        ("javascript", f"function f(n) {BODY}"),
        ("go", f"package main\nfunc f(n int) int {BODY}"),
        ("rust", f"fn f(n: Vec<i32>) -> i32 {BODY}"),
    ],
)
def test_every_language_is_mutated(language, code):
    found = changes(code + " // a < b", language)
    assert {"`n > 50` -> `n >= 50`", "`n > 50` -> `n > 51`", "`n += 7` -> `n -= 7`"} <= set(found)
    assert {"`n > 50 && !ok` -> `n > 50`", "`n > 50 && !ok` -> `n > 50 && ok`"} <= set(found)
    assert any("0 != 0" in change for change in found)
    assert any(change.endswith("`{}`") for change in found)
    assert not any(word in change for change in found for word in ("a <", "<=i", "<=I"))


def test_a_compiled_reference_is_mutated(tmp_path):
    require_language("a.c")
    code = '#include <stdio.h>\nint main() { int n; scanf("%d", &n); printf("%d", n % 50); }'
    report = verify(load(tmp_path, CAPPED | {"reference/a.c": code}), mutate=True)
    assert "`n % 50` -> `n % 51`" in "".join(said(report))
    assert '- {stdin: "50\\n"}' in [finding.case for finding in report.findings]


def test_what_cannot_change_an_answer_is_not_mutated():
    assert changes('"""Doc."""\nassert 1 < 2\nsys.setrecursionlimit(99)\nx: list[1]') == []


def test_mutants_differ_and_compile():
    program = PROGRAM + "while n % 2 and not n < 1: n -= 1"
    codes = [mutant.code for mutant in mutants_of(program, grammar_of("python"))]
    assert len(set(codes)) == len(codes) > 20
    for code in codes:
        compile(code, "mutant", "exec")


@pytest.mark.parametrize(
    "reference",
    [
        PROGRAM,
        PROGRAM.replace("input()", "open(0).read()"),
        "def capped(n):\n    return 50 if n > 50 else n\n",
    ],
)
@pytest.mark.exhaustive
def test_pasting_the_printed_cases_catches_the_survivors(tmp_path, reference):
    report = verify(load(tmp_path, CAPPED | {"reference/a.py": reference}), mutate=True)
    assert report.sound is False
    assert "`n > 50` -> `n > 51`" in "".join(said(report))
    assert '- {stdin: "51\\n"}' in [finding.case for finding in report.findings]
    mended = load(tmp_path, {"problem.yaml": pasted(report, CAPPED["problem.yaml"])})
    report = verify(mended, mutate=True)
    assert said(report) == []
    # `n >= 50` and `n > 49` are right too.
    assert (report.mutants.survived, report.mutants.alike) == (0, 2)


def test_a_large_catching_input_is_printed_as_a_generated_case(tmp_path):
    spec = CAPPED["problem.yaml"].replace("validator: validate", "generator: generate")
    files = {
        "problem.yaml": spec,
        "generate.py": "import sys\nprint(int(sys.argv[1]) % 5 + 48, ' ' * 500)",
        "reference/a.py": PROGRAM,
    }
    report = verify(load(tmp_path, files), mutate=True)
    assert all("generate:" in finding.case for finding in report.findings if finding.case)
    assert report.mutants.survived
    assert verify(load(tmp_path, {"problem.yaml": pasted(report, spec)}), mutate=True).sound


def test_mutants_that_hang_are_caught(tmp_path):
    reference = "n, total = int(input()), 0\nwhile n:\n    total += n\n    n -= 1\nprint(total)\n"
    report = verify(load(tmp_path, CAPPED | {"reference/a.py": reference}), mutate=True)
    assert report.mutants.caught == report.mutants.total > 10


def test_references_must_agree_beyond_the_cases(tmp_path):
    files = {"reference/a.py": PROGRAM, "reference/b.py": "print(input())"}
    (fault,) = said(verify(load(tmp_path, CAPPED | files), mutate=True))
    assert fault.startswith("mutants: b.py itself gets WA on this valid input")


def test_without_other_inputs_nothing_is_claimed(tmp_path):
    spec = CAPPED["problem.yaml"].replace("validator: validate.py", "")
    report = verify(load(tmp_path, {"problem.yaml": spec, "reference/a.py": PROGRAM}), mutate=True)
    assert "the rest may be right or wrong" in said(report, Status.WARNING)[0]


@pytest.mark.parametrize(
    "files", [PACKAGE, {"problem.yaml": "cases: [{stdout: 1}, {stdin: a, stdout: 2}]"}]
)
def test_what_cannot_be_mutated_is_said(tmp_path, files):
    report = verify(load(tmp_path, files), mutate=True)
    assert (report.sound, report.mutants) == (True, None)
    assert "mutated" in said(report, Status.SKIPPED)[-1]


def test_cases_that_are_all_the_valid_inputs_leave_nothing_open(tmp_path):
    files = {"validate.py": "assert input() in ('1', '7')", "reference/a.py": PROGRAM}
    report = verify(load(tmp_path, CAPPED | files), mutate=True)
    assert "no valid input beyond the cases was found" in said(report, Status.OK)[-1]


def test_a_sample_that_is_worth_nothing_catches_nothing(tmp_path):
    spec = CAPPED["problem.yaml"].replace("validator: validate.py", 'cases: [{stdin: "51\\n"}]')
    report = verify(load(tmp_path, {"problem.yaml": spec, "reference/a.py": PROGRAM}), mutate=True)
    assert [finding.case for finding in report.findings if finding.case] == ['- {stdin: "51\\n"}']
    required = spec.replace("points: 100", "points: 100\n    requires: samples")
    assert verify(load(tmp_path, {"problem.yaml": required}), mutate=True).sound
