import pytest

from tests.support import CORPUS, corpus_rows
from tests.support.programs import judge


@pytest.mark.parametrize("row", corpus_rows(), ids=lambda row: row["file"])
def test_each_submission_gets_its_verdict_and_style(row):
    path = CORPUS / row["file"]
    result = judge(row["problem"], path.name, path.read_bytes())
    assert result.verdict in row["verdict"].split("|"), result.message
    assert result.style == row["style"]
    assert (result.score == result.max_score) == (row["verdict"] == "AC")
    if "part of the points" in row["note"]:
        assert result.score > 0
