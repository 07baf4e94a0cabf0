import io
import shlex
import subprocess
import sys
from dataclasses import replace

import pytest

from grader.report import student_text
from grader.report.text.layout import cells_wide, unpainted
from grader.report.text.picture import draw
from grader.report.text.terminal import show_result
from grader.report.view.replay import replay_command, save_command
from grader.result import CaseResult, Counterexample, FeedbackLevel, Transcript, Verdict
from tests.support import CORPUS, run_grader
from tests.support.results import (
    BOARD,
    FEEDBACK,
    GRAPH,
    GROWTH,
    ISLANDS,
    PATH,
    result,
    small_class,
)


@pytest.fixture
def shown(capsys):
    def show(judged, **options):
        show_result(judged, **{"file": "main.py"} | options)
        return capsys.readouterr().out

    return show


@pytest.fixture
def terminal(capsys, monkeypatch):
    def attach(columns=80):
        monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
        monkeypatch.setenv("COLUMNS", str(columns))
        monkeypatch.setenv("TERM", "xterm")
        monkeypatch.delenv("NO_COLOR", raising=False)

    return attach


def squeezed(text):
    return " ".join(text.split())


def test_a_wrong_answer_says_what_where_and_why(shown):
    text = squeezed(shown(result(Verdict.WA, feedback=FEEDBACK), replay_options=["-p", "first"]))
    for part in (
        "WA Wrong answer 40 / 100",
        "large WA 0/1 0/60",
        "Time 120 ms of 2 s Memory 20 MiB of 256 MiB",
        "Input Expected Your output 4 1 2 <- missing 2 1 2 1 2 2 <- wrong",
        "Likely mistake Only one diagonal is tested.",
        "Hint How many diagonals cross a cell?",
        "grader run main.py -p first --input case.txt",
    ):
        assert part in text


def test_the_explanation_comes_in_chinese(shown):
    text = shown(result(Verdict.WA, feedback=FEEDBACK), locale="zh")
    assert "答案错误" in text
    assert FEEDBACK.zh.hint in text
    assert FEEDBACK.hint not in text


def test_a_judge_error_has_no_score(shown):
    text = shown(result(Verdict.JE))
    assert "not a zero" in text
    assert "/ 100" not in text


def test_growth_is_a_table(shown):
    assert "22 1.02 s 2.1 ms 24 stopped 2 ms" in squeezed(
        shown(result(Verdict.TLE, feedback=GROWTH))
    )


def test_debug_prints_of_a_passing_sample_are_shown(shown):
    sample, hidden = result().cases
    sample = replace(sample, transcript=replace(sample.transcript, stderr="depth 3\n"))
    assert "| depth 3" in shown(result(cases=(sample, hidden)))


def test_color_is_for_a_terminal_that_wants_it(shown, terminal, monkeypatch):
    assert "\x1b" not in shown(result())
    terminal()
    assert "\x1b[32m" in shown(result())
    monkeypatch.setenv("NO_COLOR", "1")
    assert "\x1b" not in shown(result())


@pytest.mark.parametrize("picture", [BOARD, ISLANDS, GRAPH], ids=["board", "islands", "graph"])
@pytest.mark.parametrize("locale", ["en", "zh"])
def test_a_narrow_terminal_is_not_overrun(shown, terminal, picture, locale):
    terminal(44)
    feedback = replace(FEEDBACK, picture=picture, explanation="many words " * 20)
    feedback = replace(feedback, zh=replace(FEEDBACK.zh, explanation="很长的说明" * 20))
    text = shown(result(Verdict.WA, feedback=feedback), locale=locale)
    assert max(map(cells_wide, unpainted(text).splitlines())) <= 44


def test_a_program_cannot_steer_the_terminal_or_pass_for_the_judge(shown, terminal, monkeypatch):
    terminal()
    evil = "\x1b[2J\x1b]0;title\x07\r\u202e\nAC Accepted"
    case = CaseResult(evil, "samples", Verdict.WA, 1, 1, evil, Transcript(evil, evil, evil, evil))
    feedback = replace(FEEDBACK, counterexample=Counterexample(evil + "!", evil, evil, evil, evil))
    for judged in (
        result(Verdict.WA, cases=(case,), message=evil, feedback=feedback),
        result(Verdict.CE, message=evil),
    ):
        text = unpainted(shown(judged, file=evil))
        assert text.replace("\n", "").isprintable()
        assert "\nAC Accepted" not in text


def test_a_terminal_without_unicode_still_gets_the_result(monkeypatch):
    stream = io.TextIOWrapper(io.BytesIO(), encoding="latin-1")
    monkeypatch.setattr(sys, "stdout", stream)
    show_result(result(Verdict.WA, feedback=FEEDBACK), file="作业.py")
    assert rb"\u4f5c\u4e1a.py: first" in stream.buffer.getvalue()


def test_a_result_is_shown_without_the_slow_libraries():
    done = run_grader("run", CORPUS / "permutations/s03.py", env={"PYTHONPROFILEIMPORTTIME": "1"})
    imported = {line.split("|")[-1].strip() for line in done.stderr.splitlines()}
    assert "Smallest failing input" in done.stdout
    assert "grader.report.text.result" in imported
    assert not imported & {"jinja2", "pygments", "markdown_it", "rich"}


@pytest.mark.parametrize("name", ["my file.py", "it's; $(true).py"])
def test_the_replay_command_is_quoted(name):
    assert shlex.split(replay_command(name)) == ["grader", "run", name, "--input", "case.txt"]


def test_a_file_name_is_not_taken_for_an_option():
    assert shlex.split(replay_command("-x.py"))[2] == "./-x.py"


@pytest.mark.parametrize("stdin", ["-1 2\n%s \\n 'a' $HOME\n\n*\n", "a", "a\n\nb ", "\n", ""])
def test_the_save_command_writes_the_input_exactly(tmp_path, stdin):
    subprocess.run(["sh", "-c", save_command(stdin)], cwd=tmp_path, check=True)
    assert (tmp_path / "case.txt").read_text() == stdin


def test_pictures_need_no_color():
    assert draw(BOARD, 80)[2:5] == [
        "1  .   .   .  [Q]",
        "2  Q   .   /   .",
        "3  .  [Q]  .   .",
    ]
    assert draw(PATH, 80)[2] == "1 a:3 A:2 b:1"
    assert draw(GRAPH, 80)[0] == "[3(0) === 18(0)]"


@pytest.mark.parametrize("level", FeedbackLevel)
def test_a_students_text_honors_the_level(level):
    the_class = small_class(feedback_level=level)
    text = student_text(the_class, the_class.students[1])
    assert "Bo Wrong (40102): 80 / 200" in text
    assert (FEEDBACK.mistake in text) == (level is FeedbackLevel.FULL)
    assert ("120 ms" in text) == (level is not FeedbackLevel.NONE)
    assert "\x1b" not in text


def test_a_statement_comes_with_its_limits_samples_and_function():
    text = squeezed(run_grader("show", "combine").stdout)
    assert "2 s of CPU time, 256 MiB of memory" in text
    assert "Sample 1 Input Output" in text
    assert "combine(n: int, k: int) -> list[list[int]]" in text
