"""The search, on a problem of the test's own: add up a line of numbers."""

from dataclasses import replace

import pytest

from grader import JudgeError, load_problem
from grader.feedback import small_inputs
from grader.judge import Settings, Toolbox
from grader.languages import Program
from grader.locale import translate
from grader.result import FeedbackLevel, Result, Verdict, for_student, from_json, to_json
from grader.sandbox import choose_isolation
from tests.support import write_tree
from tests.support.feedback import judged

pytestmark = pytest.mark.quick

SECRET = "987654321"
LARGE = " ".join([SECRET] * 60 + ["13"] + [SECRET] * 60)
CASES = f"""\
limits: {{time: 0.5}}
validator: validate.py
cases:
  - stdin: "1 2 3\\n"
groups:
  - name: small
    points: 40
    cases: [{{stdin: "40 50 60 70\\n"}}, {{stdin: "4 50\\n"}}, {{stdin: "5 5\\n"}}]
  - name: large
    points: 60
    cases: [{{stdin: "{LARGE}\\n"}}]
"""
FEEDBACK = """\
from feedback_kit import cuts, grid_picture, mistake, say, without

def ladder():
    print("an author's debug print")
    return ["0\\n", "1\\n", "2\\n", "1 1\\n", "2 2\\n"]

def shrink(text):
    words = text.split()
    yield "\\n"  # invalid, and every program fails on it
    yield from (" ".join(without(words, cut)) + "\\n" for cut in cuts(len(words)))

def explain(text, expected, got):
    return say(f"The sum is {expected.strip()}.", f"和是 {expected.strip()}。")

@mistake("first-only")
def first_only(runs):
    return runs.act_like(lambda text: text.split()[0], str.strip)
"""
READ = "xs = [int(x) for x in input().split()]\nxs[0]\n"
UNLUCKY = READ + "print(sum(xs) + (13 in xs))"
FIRST_ONLY = READ + "print(xs[0])"


@pytest.fixture
def problem(tmp_path):
    def make(feedback=FEEDBACK):
        files = {
            "problem.yaml": CASES + ("feedback: feedback.py\n" if feedback else ""),
            "feedback.py": feedback or "",
            "validate.py": "import sys\nsys.exit(None if input().split() else 'no numbers')",
            "mistakes.yaml": "mistakes: [{id: first-only, name: Only the first., hint: Go on.}]",
            "reference/sum.py": "print(sum(map(int, input().split())))",
        }
        return write_tree(tmp_path / "sum", files)

    return make


def test_the_smallest_input_is_explained_and_the_mistake_named(problem):
    feedback = judged(problem(), FIRST_ONLY).feedback
    example = feedback.counterexample
    assert (example.input, example.expected, example.got) == ("1 1\n", "2\n", "1\n")
    assert (feedback.explanation, feedback.zh.explanation) == ("The sum is 2.", "和是 2。")
    assert (feedback.mistake_id, feedback.hint) == ("first-only", "Go on.")


def test_an_authors_translations_are_kept_for_any_locale(problem):
    explain = """
from feedback_kit import translated
def explain(text, expected, got):
    picture = grid_picture(["a"], translated("A cell", zh="格子", de="Ein Feld"))
    return say(translated("No.", de="Nein."), "不对。", picture)
"""
    result = judged(problem(FEEDBACK + explain), FIRST_ONLY)
    feedback = from_json(Result, to_json(result, translatable=True)).feedback
    for locale, *words in (
        ("en", "No.", "A cell"),
        ("zh", "不对。", "格子"),
        ("de", "Nein.", "Ein Feld"),
    ):
        texts = (feedback.explanation, feedback.picture.caption)
        assert [translate(text, locale) for text in texts] == words


def test_a_large_case_is_shrunk_to_a_valid_input(problem):
    feedback = judged(problem(), UNLUCKY).feedback
    assert feedback.counterexample.input == "13\n"
    assert feedback.mistake_id is None


def test_feedback_repeats_itself_and_changes_no_score(problem):
    folder = problem()
    first, second = judged(folder, UNLUCKY), judged(folder, UNLUCKY)
    plain = judged(folder, UNLUCKY, explain=False)
    assert first.feedback == second.feedback
    assert (first.verdict, first.score, first.groups) == (Verdict.WA, 40, plain.groups)
    assert (plain.verdict, plain.score, plain.feedback) == (Verdict.WA, 40, None)


def test_an_accepted_submission_gets_none(problem):
    assert judged(problem(), READ + "print(sum(xs))").feedback is None


@pytest.mark.parametrize("feedback", [FEEDBACK, None], ids=["feedback program", "none"])
@pytest.mark.parametrize(
    "leak", ["print(*xs)", "print(*xs, file=sys.stderr)", "raise ValueError(xs)"]
)
def test_a_program_that_echoes_a_large_case_is_not_shown_it(problem, feedback, leak):
    code = f"import sys\n{READ}if len(xs) > 100:\n    {leak}\nelse:\n    print(sum(xs))"
    result = judged(problem(feedback), code)
    assert result.score == 40
    assert result.feedback.counterexample is None
    assert f"{SECRET} {SECRET}" not in str(to_json(result))
    assert SECRET not in repr(result.feedback)


@pytest.mark.parametrize(
    ("loop", "verdict", "words"),
    [
        ("while True: pass", Verdict.TLE, "is endless"),
        ("while True: print('x' * 9999)", Verdict.OLE, "never stops printing"),
    ],
)
def test_a_program_that_hangs_on_a_tiny_input_is_told_so(problem, loop, verdict, words):
    result = judged(problem(), f"{READ}if 2 in xs:\n    {loop}\nprint(sum(xs))")
    assert result.verdict is verdict
    assert result.feedback.counterexample.input == "2\n"
    assert len(result.feedback.counterexample.got) < 300
    assert words in result.feedback.explanation


@pytest.mark.standard
def test_a_program_that_is_slow_to_start_is_not_taken_to_hang(problem):
    wait = "import time\nwhile time.process_time() < 0.3: pass\n"
    assert judged(problem(), wait + FIRST_ONLY).feedback.counterexample.input == "1 1\n"


def test_a_crash_gets_a_counterexample_with_its_stderr(problem):
    feedback = judged(problem(), READ + "print(sum(xs) + 0 * xs[2])").feedback
    assert feedback.counterexample.input == "0\n"
    assert "IndexError" in feedback.counterexample.stderr
    assert "outside a list" in feedback.explanation


def test_without_a_feedback_program_the_smallest_failing_case_is_shown(problem):
    result = judged(problem(None), READ + "print(sum(xs) + (50 in xs))")
    assert result.first_failure.name == "small-1"
    assert result.feedback.counterexample.input == "4 50\n"
    assert result.feedback.explanation == "On this input: expected 54, got 55."
    assert for_student(result, FeedbackLevel.SAMPLES).feedback is None


@pytest.mark.parametrize(
    ("options", "stdin"), [({"samples_only": True}, "1 2 3\n"), ({"own_input": b"7 8\n"}, "7 8\n")]
)
def test_a_chosen_input_is_explained_without_a_search(problem, options, stdin):
    feedback = judged(problem(), FIRST_ONLY, **options).feedback
    assert feedback.counterexample.input == stdin
    assert feedback.explanation.startswith("The sum is")


@pytest.mark.parametrize(
    "fault",
    [
        "raise RuntimeError",
        "def ladder(): return [1]",
        "def shrink(text): return [None]",
        "def explain(*_): return say('x', 'x', {'kind': 'grid'})",
        "def explain(*_): return say('x', 'x', grid_picture(['a'], '', bad=[(5, 5)]))",
        "mistake('other')(lambda runs: 1 / 0)",
    ],
)
def test_a_faulty_feedback_program_costs_only_feedback(problem, fault):
    result = judged(problem(FEEDBACK + fault), FIRST_ONLY)
    assert (result.verdict, result.score) == (Verdict.WA, 0)
    assert result.feedback.counterexample.input in ("1 1\n", "5 5\n")


def test_two_symptoms_at_once_name_nothing(problem):
    result = judged(problem(FEEDBACK + "mistake('other')(lambda runs: True)"), FIRST_ONLY)
    assert result.feedback.mistake_id is None


def test_the_small_inputs_are_checked_for_their_author(problem):
    def inputs(loaded):
        with Toolbox(loaded, Settings(choose_isolation(None))) as toolbox:
            return list(small_inputs(toolbox))

    loaded = load_problem(problem())
    assert inputs(loaded) == [b"0\n", b"1\n", b"2\n", b"1 1\n", b"2 2\n"]
    assert inputs(replace(loaded, feedback=None)) == []
    with pytest.raises(JudgeError, match="is invalid: no numbers"):
        inputs(load_problem(problem("def ladder(): return ['\\n']")))
    with pytest.raises(JudgeError, match="over 400 bytes"):
        inputs(load_problem(problem("def ladder(): return ['1 ' * 201]")))


def test_what_one_input_leaves_for_the_next_is_never_reported(tmp_path, monkeypatch):
    files = {
        "problem.yaml": "function: {name: twice, args: {n: int}, returns: int}\n"
        "constraints: [0 <= n <= 1000]\ncases: [{args: [900]}]",
        "reference/twice.py": "def twice(n): return 2 * n",
    }
    folder, sizes, run_batch = write_tree(tmp_path, files), [], Program.run_batch

    def counted(program, inputs, limits):
        sizes.append(len(inputs))
        return run_batch(program, inputs, limits)

    monkeypatch.setattr(Program, "run_batch", counted)
    # The standard library is not loaded anew for each input of a batch.
    stateful = "import math\ndef twice(n):\n math.pi += 1\n return 2 * n + (n > 6 or math.pi > 5)"
    for code in ("def twice(n): return 2 * n + (n > 6)", stateful):
        example = judged(folder, code).feedback.counterexample
        assert (example.args, example.got) == ([7], "15\n")
    assert max(sizes) > 1
