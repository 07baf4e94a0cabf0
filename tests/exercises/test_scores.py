"""What right, lazy and slow programs earn from the real judge."""

import pytest

from grader.result import Verdict
from grader.source import Source
from tests.support import CORPUS, ROOT
from tests.support.exercises import IDS, WITH_PROGRAMS, judge, load
from tests.support.grading import graded

REFERENCES = sorted([*ROOT.glob("reference/*/*.py"), *ROOT.glob("reference/*/*.cpp")])


def judge_file(path):
    return graded(path.parent.name, path)


@pytest.mark.exhaustive(unless=lambda p: p["path"].parent.name in ("exist", "pathSum", "subsets"))
@pytest.mark.parametrize("path", REFERENCES, ids=lambda path: f"{path.parent.name}/{path.name}")
def test_every_reference_scores_100(path):
    result = judge_file(path)
    assert (result.verdict, result.score) == (Verdict.AC, 100), result.message


@pytest.mark.parametrize("exercise", IDS)
def test_constant_and_empty_outputs_score_0(exercise):
    answers = {case.stdout.decode() for case in load(exercise).samples[0].cases}
    for output in sorted({"", *answers}):
        code = f"print({output!r})"
        if exercise not in WITH_PROGRAMS:
            code = f"def {exercise}(*args): return {output or []}"
        result = judge(exercise, Source("constant.py", code.encode()))
        assert (result.verdict, result.score) == (Verdict.WA, 0), output


def test_copying_the_boards_of_the_samples_scores_0():
    assert judge_file(CORPUS / "solveNQueens/s06.py").score == 0


@pytest.mark.exhaustive
@pytest.mark.parametrize(("file", "score"), [("combine/s09.py", 70), ("coloring/s09.cpp", 60)])
def test_an_unpruned_search_scores_part(file, score):
    result = judge_file(CORPUS / file)
    assert (result.verdict, result.score) == (Verdict.TLE, score)


def test_a_hidden_row_that_a_program_echoes_is_not_quoted():
    walk = (ROOT / "reference/gridWalk/stack.py").read_text(encoding="utf-8")
    echo = walk.replace(
        "print(gridWalk(board, r, c))",
        "print(''.join(board[0]) if rows > 30 and len(board[0]) > 30 else gridWalk(board, r, c))",
    )
    result = judge("gridWalk", Source("echo.py", echo.encode()))
    assert result.message.endswith("got something else")
