import json
import pickle
from dataclasses import replace

from grader.errors import InputError
from grader.locale import authored, joined, msg, translate
from grader.result import CaseResult, Result, Style, Verdict, from_json, to_json
from grader.sandbox import Isolation
from grader.text import printable

WRONG = Verdict.WA.words
RESULT = Result(
    problem="p",
    language="python",
    style=Style.PROGRAM,
    verdict=Verdict.WA,
    score=0,
    max_score=1,
    isolation=Isolation.NONE,
    message=joined(": ", ["{a}", WRONG]),
    cases=(CaseResult("Wrong answer", "g", Verdict.WA, 1, 1, WRONG),),
)


def test_a_message_is_its_english_until_it_is_shown():
    assert WRONG == "Wrong answer"
    assert translate(WRONG, "zh") == "答案错误"
    assert translate(WRONG, "xx") == "Wrong answer"


def test_a_persons_own_text_is_never_translated_or_formatted():
    assert translate("Wrong answer", "zh") == "Wrong answer"
    assert translate(RESULT.message, "zh") == "{a}: 答案错误"


def test_a_message_survives_an_error_a_worker_and_escaping():
    error = pickle.loads(pickle.dumps(InputError(joined(" ", ["\x1b", WRONG]))))
    assert translate(printable(str(error)), "zh") == "\\x1b 答案错误"


def test_a_message_that_the_catalog_lacks_stays_english():
    assert translate(msg("no such id {x}", x=1), "zh") == "no such id 1"


def test_a_stored_result_can_be_read_in_another_language():
    stored = from_json(Result, to_json(RESULT, translatable=True))
    assert stored == RESULT
    assert translate(stored.message, "zh") == "{a}: 答案错误"
    assert translate(stored.cases[0].message, "zh") == "答案错误"
    assert translate(stored.cases[0].name, "zh") == "Wrong answer"


def test_an_authors_translations_are_stored_with_the_text():
    result = replace(RESULT, message=authored("Title", {"zh": "标题"}))
    assert translate(from_json(Result, to_json(result, translatable=True)).message, "zh") == "标题"


def test_public_json_holds_english_alone_and_still_shows():
    text = to_json(RESULT)
    assert "message_ids" not in json.loads(text)
    assert translate(from_json(Result, text).message, "zh") == "{a}: Wrong answer"
