import itertools

import pytest

from grader.judge import build_cases
from tests.support import CORPUS, corpus_rows
from tests.support.grading import graded, is_everyday
from tests.support.programs import judge

pytestmark = pytest.mark.standard


@pytest.mark.exhaustive(unless=lambda p: is_everyday(p["row"]))
@pytest.mark.parametrize("row", corpus_rows(), ids=lambda row: row["file"])
def test_each_submission_gets_its_verdict_and_style(row):
    result = graded(row["problem"], CORPUS / row["file"])
    assert result.verdict in row["verdict"].split("|"), result.message
    assert result.style == row["style"]
    assert (result.score == result.max_score) == (row["verdict"] == "AC")
    if "part of the points" in row["note"]:
        assert result.score > 0


@pytest.mark.exhaustive(unless=lambda p: p["file"].startswith("permutations/"))
@pytest.mark.parametrize("file", [row["file"] for row in corpus_rows() if ".py" in row["file"]])
def test_a_cold_python_gives_the_same_result_as_a_warm_one(file, monkeypatch):
    """On the samples, on every case that failed and on a sixth of the others."""
    path = CORPUS / file
    warm = graded(path.parent.name, path)
    chosen = {
        (case.group, case.name): case
        for _, group in itertools.groupby(warm.cases, lambda case: case.group)
        for at, case in enumerate(group)
        if case.transcript or case.verdict != "AC" or at % 6 == 0
    }
    monkeypatch.setenv("GRADER_COLD_START", "1")
    monkeypatch.setattr(
        "grader.judge.scoring.build_cases",
        lambda toolbox, group: [
            case for case in build_cases(toolbox, group) if (group.name, case.name) in chosen
        ],
    )
    cold = judge(path.parent.name, path.name, path.read_bytes())

    def behavior(result, cases):
        seen = [(case.name, case.verdict == "AC", case.transcript) for case in cases]
        return result.verdict, result.score, result.verdict == "AC" or result.message, seen

    assert behavior(cold, cold.cases) == behavior(warm, chosen.values())
