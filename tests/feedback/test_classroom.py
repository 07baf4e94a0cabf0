from grader.feedback import group_bugs, suspicious_cases
from grader.result import CaseResult, Counterexample, Feedback, Result, Style, Verdict
from grader.sandbox import Isolation
from tests.support.feedback import judged


def result(problem="first", feedback=None, cases=()):
    return Result(
        problem=problem,
        language="python",
        style=Style.PROGRAM,
        verdict=Verdict.WA,
        score=0,
        max_score=100,
        isolation=Isolation.NONE,
        feedback=feedback,
        cases=tuple(CaseResult(name, "group", verdict, 1, 1) for name, verdict in cases),
    )


def failing(stdin, fingerprint, mistake=None, problem="first"):
    example = Counterexample(stdin, "1\n", "2\n")
    return result(problem, Feedback(example, "Why.", mistake, mistake, fingerprint=fingerprint))


def test_a_class_is_grouped_by_mistake_and_then_by_behavior():
    groups = group_bugs(
        [
            ("e", failing("1\n", "x")),
            ("c", failing("100\n", "x", "named")),
            ("a", failing("10\n", "y", "named")),
            ("b", failing("1000\n", "z", "named")),
            ("d", failing("1\n", "x")),
            ("a", failing("1\n2\n", "x", problem="second")),
            ("f", result()),
        ]
    )
    assert [(group.problem, group.title, group.students) for group in groups] == [
        ("first", "named", ("a", "b", "c")),
        ("first", "Fails on the input 1.", ("d", "e")),
        ("second", "Fails on the input 1 / 2.", ("a",)),
    ]
    assert groups[0].feedback.counterexample.input == "10\n"


def test_one_unlisted_bug_makes_one_group_whatever_the_style_or_order():
    every = "import itertools as i\ndef every(n): return list(i.permutations(range(1, n + 1)))\n"
    codes = {
        "a": every + "for p in every(int(input()))[1:]: print(*p)",
        "b": every + "def permutations(n): return [list(p) for p in every(n)[:0:-1]]",
        "c": every + "for p in every(int(input()))[:-1]: print(*p)",
    }
    groups = group_bugs((student, judged("permutations", code)) for student, code in codes.items())
    assert [group.students for group in groups] == [("a", "b"), ("c",)]


def test_a_case_that_nearly_everyone_fails_is_suspicious():
    stuck = result(cases=[("easy", Verdict.AC), ("odd", Verdict.WA)])
    fine = result(cases=[("easy", Verdict.AC), ("odd", Verdict.AC)])
    early = result(cases=[("easy", Verdict.WA)])
    (warning,) = suspicious_cases([stuck] * 9 + [fine, early])
    assert warning.startswith("first: 9 of the 10 submissions that reached case odd fail it.")
    assert suspicious_cases([stuck] * 6 + [fine] * 4) == []
    assert suspicious_cases([stuck] * 3) == []
