"""Interactive problems. Most cases here carry the code of both sides, so one build serves all."""

import contextlib
import json
import shutil
from dataclasses import replace

import pytest

import grader
from grader import InputError
from grader.authoring import Status
from grader.authoring.kit import export_kit
from grader.errors import JudgeError
from grader.grading import Job, grade_job
from grader.judge import BuiltCase, Settings, Toolbox, interaction, open_session
from grader.judge.preparing import missing_toolchain
from grader.result.storage import to_json
from grader.sandbox import Limits, activity, choose_isolation
from grader.sandbox.log import Log
from grader.source import Source
from tests.support import ROOT, require, run_grader
from tests.support.jails import ALL, CONFINED, at, level_for
from tests.support.problems import judge, load, said, verify

GUESS = ROOT / "examples/assignments/guess"
OBEYS = "import os, sys, time\nexec(eval(input()))\n"
PUPPETS = {
    "problem.yaml": "interactor: judge.py\nlimits: {time: 0.3, output: 2}\ncases: [{stdin: x}]\n",
    "judge.py": "import os, sys, time\nown, theirs = eval(open(sys.argv[1]).read())\n"
    "print(repr(theirs))\nexec(own)\n",
}
STRICT = "exit(42 if sys.stdin.readline() == '7\\n' else 43)"
SAYS = "print({}, flush=True)\n".format
FLOOD = "while True: print('1' * 999)"


@pytest.fixture
def level(request, monkeypatch):
    return level_for(request.param, monkeypatch)


@contextlib.contextmanager
def puppets(tmp_path, level=None, files=None):
    problem = load(tmp_path, PUPPETS | (files or {}))
    with (
        Toolbox(problem, Settings(level or choose_isolation(None))) as toolbox,
        open_session(toolbox, Source("a.py", OBEYS.encode())) as session,
    ):

        def play(interactor, submission, *, hidden=False):
            stdin = repr((interactor, submission)).encode()
            return session.judge(BuiltCase("case", stdin, b"key", problem.checker, hidden))

        yield play


@at(*ALL)
def test_the_verdict_follows_from_who_gave_up_first(tmp_path, level):
    table = [
        (STRICT, SAYS(7), "AC"),
        (STRICT, "print(open('/dev/stdin') and 7, file=open('/dev/stdout', 'w'))", "AC"),
        (STRICT, SAYS(7) + "print('more' * 99999)", "AC"),  # no broken pipe
        ("input(); print('bye' * 99999); exit(42)", SAYS(7), "AC"),
        ("os.close(1); " + STRICT, "sys.stdin.read(); print(7)", "AC"),
        ("sys.stdin.read(); print(); exit(42)", "os.close(1); os.read(0, 1)", "AC"),
        (STRICT, "os.close(1); os.read(0, 1)", "WA"),
        (STRICT, "", "WA"),
        (STRICT, SAYS(8) + "input()", "WA"),
        (STRICT, SAYS(8) + "while True: pass", "WA"),
        (STRICT, FLOOD, "WA"),
        ("input(); print('no'); time.sleep(0.2); exit(43)", SAYS(8) + "int(input())", "WA"),
        (STRICT, "1 / 0", "RE"),
        ("input(); input()", SAYS(7) + "os.abort()", "RE"),  # though EOF would crash it
        (STRICT, SAYS(7) + "exit(3)", "RE"),
        (STRICT, "x = bytearray(b'x') * 300_000_000", "MLE"),
        ("for line in sys.stdin: print(line)", FLOOD, "OLE"),
        # Both write far more than a pipe holds before either reads.
        ("print('a' * 10**6); input(); exit(42)", SAYS("'b' * 10**6") + "input()", "AC"),
    ]
    with puppets(tmp_path, level) as play:
        assert [play(one, other).verdict for one, other, _ in table] == [v for *_, v in table]
        forgot = play(STRICT, "print(7); sys.stdin.readline()")
        assert (forgot.verdict, "flush=True" in forgot.summary) == ("TLE", True)


@pytest.mark.exhaustive
def test_a_wait_is_charged_to_the_side_that_causes_it(tmp_path):
    with puppets(tmp_path) as play:
        slow = play(f"time.sleep(2.2); print(); {STRICT}", "input()\n" + SAYS(7))
        assert slow.verdict == "AC"  # the submission's own wall limit is 1.8 s
        assert play(STRICT, "time.sleep(0.6)\n" + SAYS(7)).verdict == "AC"
        assert "was idle" in play(STRICT, "time.sleep(60)").summary
        assert "CPU time" in play(STRICT, "while True: pass").summary
        assert "line break" in play(STRICT, "input('7')").summary
        waits = play("sys.stdin.read(); exit(42)", SAYS(7) + "input()")
        assert "instead of ending" in waits.summary


@pytest.mark.exhaustive
def test_where_the_system_does_not_tell_what_a_program_waits_for(tmp_path, monkeypatch):
    told = activity.Observer.look

    def look(*arguments):
        seen = told(*arguments)
        return seen if seen is activity.Activity.RUNNING else activity.Activity.QUIET

    monkeypatch.setattr(activity.Observer, "look", look)
    monkeypatch.setattr(interaction, "_LEAST_SECONDS", 1)
    with puppets(tmp_path) as play:
        assert "flush" in play(STRICT, "sys.stdin.readline()").summary
        assert "flush" in play("input(); " + STRICT, SAYS(1) + "sys.stdin.readline()").summary
        assert play(STRICT, "1 / 0").verdict == "RE"
        with pytest.raises(JudgeError, match="neither spoke nor ended"):
            play("input(); time.sleep(60)", SAYS(1) + "input()")


@pytest.mark.standard
def test_an_interactor_that_fails_is_a_judge_error(tmp_path, monkeypatch):
    monkeypatch.setattr(interaction, "_MOST_SECONDS", 0.4)
    monkeypatch.setattr(interaction, "_LIMITS", Limits(output_mib=1))
    with puppets(tmp_path) as play:
        for interactor, submission, words in [
            ("1 / 0", "input()", "interactor judge.py failed: raised ZeroDivisionError"),
            ("exit(0)", "input()", "exited with 0; 42 accepts"),
            ("input()", "", "must exit with 43 when"),
            ("time.sleep(60)", "input()", "neither spoke nor ended"),
            ("time.sleep(60)", "", "neither spoke nor ended"),
            ("while True: pass", "input()", "CPU time"),
            (FLOOD, "time.sleep(60)", "printed more than 1 MiB"),
        ]:
            with pytest.raises(JudgeError, match=words):
                play(interactor, submission)
        assert play(STRICT, SAYS(7)).verdict == "AC"


def test_a_deadlock_that_the_reference_meets_too_is_the_interactors(tmp_path):
    with (
        puppets(tmp_path, files={"reference/a.py": OBEYS}) as play,
        pytest.raises(JudgeError, match=r"reference a\.py wait for each other"),
    ):
        play("input(); input()", SAYS(7) + "input()")


@at(*CONFINED)
def test_the_submission_cannot_reach_the_interactors_files(tmp_path, level):
    interactor = """
open("teammessage.txt", "w").write("ours")
print([os.path.abspath(name) for name in (*sys.argv[:3], "teammessage.txt", "score.txt")])
exit(42 if input() == "[]" and not os.path.exists("score.txt") else 43)"""
    submission = """
reached = []
for path in [*eval(input()), "input", "answer", "judge.py"]:
    try:
        with open(path, "w" if path.endswith("score.txt") else "r") as file:
            if file.readable() and "exec(eval(input()))" not in file.read(): reached.append(path)
    except OSError: pass
for descriptor in range(3, 256):
    try: reached.append(os.fstat(descriptor))
    except OSError: pass
print(reached)"""
    with puppets(tmp_path, level) as play:
        outcome = play(interactor, submission)
        assert outcome.verdict == "AC", outcome.dialogue
    if level == "namespaces":  # the control
        with puppets(tmp_path, grader.sandbox.Isolation.NONE) as play:
            assert play(interactor, submission).verdict == "WA"


def test_a_long_dialogue_keeps_its_start_and_its_end():
    log = Log()
    for by_peer, data in [(True, b"a"), (True, b"b\nc"), (False, b"\x1b" + b"x" * 999 + b"\n")]:
        log.add(by_peer, data)
    log.add(True, b"".join(b"%d\r\n" % n for n in range(1000)))
    found = interaction.dialogue(log)
    texts = [turn.text for turn in found.turns]
    assert texts[:4] == ["ab", "c", "\\x1b" + "x" * 199 + "…", "0"]
    assert [turn.speaker for turn in found.turns[1:3]] == ["interactor", "submission"]
    assert (texts[29:31], texts[-1]) == (["26", "970"], "999")
    assert (found.left_out, found.left_out_after) == (943, 30)


@pytest.mark.standard
def test_the_example(tmp_path):
    require(shutil.which("gcc"), "gcc")
    problem = grader.load_problem(GUESS)
    right, forgot, wrong = (
        grader.grade(problem, GUESS / "submissions" / name)
        for name in ("right.c", "no_flush.c", "wrong.py")
    )
    assert [(r.verdict, r.score) for r in (right, forgot, wrong)] == [
        ("AC", 100),
        ("TLE", 0),
        ("WA", 40),
    ]
    assert "fflush(stdout)" in forgot.message
    assert wrong.message == "20 guesses did not find the number"
    cases = json.loads(to_json(wrong))["cases"]
    assert cases[0]["transcript"]["dialogue"]["turns"][:2] == [
        {"speaker": "interactor", "text": "100"},
        {"speaker": "submission", "text": "1"},
    ]
    assert not any(case["transcript"] for case in cases[1:])
    assert "1000000" not in to_json(wrong)
    export_kit([problem], tmp_path / "kit")
    (tmp_path / "own.txt").write_text("9 2")
    page = tmp_path / "page.html"
    options = ("--problem", tmp_path / "kit/guess", "--input", tmp_path / "own.txt", "--html", page)
    shown = run_grader("run", GUESS / "submissions/wrong.py", *options).stdout
    assert "you | 2\n  interactor | correct" in shown
    assert "<b>interactor</b><span>correct</span>" in page.read_text()


def test_scores_come_from_the_interactor(tmp_path):
    files = {
        "problem.yaml": """
interactor: judge.py
cases: [{stdin: score.txt 5}]
groups:
  - {name: least, points: 40, cases: [{stdin: score_multiplier.txt 0.5}, {stdin: score.txt 30}]}
  - {name: each, points: 60, scoring: each, cases: [{stdin: score.txt 7}, {stdin: other 0}]}
""",
        "judge.py": "name, text = open('input').read().split()\n"
        "with open(name, 'w') as file: file.write(text)\nexit(42)",
    }
    result = judge(tmp_path, load(tmp_path, files), "pass")
    assert [group.score for group in result.groups] == [0, 20, 37]


@pytest.mark.exhaustive
def test_verify_finds_an_interactor_that_a_beginner_would_crash(tmp_path):
    assert verify(grader.load_problem(GUESS)).sound
    report = verify(load(tmp_path, PUPPETS | {"judge.py": "exit(42 if int(input()) else 43)"}))
    assert "prints nothing gets JE" in said(report, Status.FAULT)[0]
    with pytest.raises(InputError, match="interactor: cannot be used with `checker`"):
        load(tmp_path, {"problem.yaml": PUPPETS["problem.yaml"] + "checker: exact"})


ECHOES = {
    "a.cpp": "#include <iostream>\n"
    "int main() { for (int n; std::cin >> n && n;) std::cout << n << std::endl; }",
    "Main.java": "public class Main { public static void main(String[] a) {"
    "var in = new java.util.Scanner(System.in); var out = new java.io.PrintWriter(System.out);"
    "for (int n; (n = in.nextInt()) > 0;) { out.println(n); if (n < 9) out.flush(); } } }",
    "a.js": "require('readline').createInterface({input: process.stdin})"
    ".on('line', n => +n && console.log(n))",
    "a.go": 'package main\nimport ("bufio"; "fmt"; "os")\nfunc main() {\n'
    "w := bufio.NewWriter(os.Stdout)\nfor n := 1; ; { fmt.Scan(&n); if n == 0 { return }\n"
    "fmt.Fprintln(w, n); if n < 9 { w.Flush() } } }",
    "a.rs": "use std::io::*;\nfn main() { let mut w = BufWriter::new(stdout());"
    'for n in stdin().lines().map(|n| n.unwrap()).take_while(|n| n != "0") {'
    'writeln!(w, "{}", n).unwrap(); if n != "9" { w.flush().unwrap() } } }',
}


@pytest.mark.exhaustive
@pytest.mark.parametrize("name", ECHOES)
def test_every_language_talks(tmp_path, name):
    files = {
        "problem.yaml": "interactor: judge.py\ncases: [{stdin: 1 2 3}, {stdin: 1 9}]",
        "judge.py": "for n in open('input').read().split():\n"
        "    print(n)\n    if input() != n: exit(43)\nprint(0)\nexit(42)",
    }
    settings = replace(Settings(choose_isolation(None)), explain=False)
    require(not missing_toolchain(source := Source(name, ECHOES[name].encode()), settings), name)
    first, second = grade_job(Job(load(tmp_path, files), source, settings)).cases
    assert first.verdict == "AC"
    always_flushes = name in ("a.cpp", "a.js")
    assert second.verdict == "AC" if always_flushes else "forgotten flush" in second.message
