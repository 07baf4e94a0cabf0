import pytest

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
    def behavior(result):
        cases = [(case.name, case.verdict == "AC", case.transcript) for case in result.cases]
        return result.verdict, result.score, result.message, cases

    path = CORPUS / file
    warm = graded(path.parent.name, path)
    monkeypatch.setenv("GRADER_COLD_START", "1")
    assert behavior(judge(path.parent.name, path.name, path.read_bytes())) == behavior(warm)
