import functools

import pytest

from tests.support import CORPUS, corpus_rows
from tests.support.programs import judge


def judge_file(file):
    path = CORPUS / file
    return judge(path.parent.name, path.name, path.read_bytes())


judged_once = functools.cache(judge_file)


@pytest.mark.parametrize("row", corpus_rows(), ids=lambda row: row["file"])
def test_each_submission_gets_its_verdict_and_style(row):
    result = judged_once(row["file"])
    assert result.verdict in row["verdict"].split("|"), result.message
    assert result.style == row["style"]
    assert (result.score == result.max_score) == (row["verdict"] == "AC")
    if "part of the points" in row["note"]:
        assert result.score > 0


@pytest.mark.parametrize("file", [row["file"] for row in corpus_rows() if ".py" in row["file"]])
def test_a_cold_python_gives_the_same_result_as_a_warm_one(file, monkeypatch):
    def behavior(result):
        cases = [(case.name, case.verdict == "AC", case.transcript) for case in result.cases]
        return result.verdict, result.score, result.message, cases

    warm = judged_once(file)
    monkeypatch.setenv("GRADER_COLD_START", "1")
    assert behavior(judge_file(file)) == behavior(warm)
