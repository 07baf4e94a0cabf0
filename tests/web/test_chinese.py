import ast
import re
from pathlib import Path

import grader.web
from grader.report.chinese import CHINESE as OF_THE_REPORT
from grader.web.chinese import CHINESE
from tests.web.harness import RIGHT

WEB = Path(grader.web.__file__).parent


def phrases_in_templates():
    text = "".join(path.read_text() for path in (WEB / "templates").iterdir())
    return {match[2] for match in re.finditer(r"""\b_\((["'])(.+?)\1""", text)}


def texts_in_code():
    trees = (ast.parse(path.read_text()) for path in WEB.rglob("*.py") if path.stem != "chinese")
    return {node.value for tree in trees for node in ast.walk(tree) if type(node) is ast.Constant}


def test_every_phrase_of_a_page_is_translated():
    assert phrases_in_templates() - CHINESE.keys() - OF_THE_REPORT.keys() == set()


def test_every_translation_is_used_and_keeps_its_values():
    assert CHINESE.keys() - phrases_in_templates() - texts_in_code() == set()
    for english, chinese in CHINESE.items():
        assert set(re.findall(r"\{\w+\}", english)) == set(re.findall(r"\{\w+\}", chinese))


def test_the_browser_chooses_the_language_until_the_student_does(course):
    course.fang.http.headers["Accept-Language"] = "zh-CN,zh;q=0.9"
    assert "输出这个数的两倍。" in course.fang.get("/assignments/1/double").text
    course.teacher.post("/teach/assignments/1/state", state="closed")
    assert "不再接受提交" in course.fang.post("/assignments/1/double", do="submit", code=RIGHT).text
    course.fang.get("/?locale=en")
    assert "Print twice the number." in course.fang.get("/assignments/1/double").text
