"""Every page in every language."""

import re
from dataclasses import replace
from pathlib import Path

import pytest
from jinja2 import Environment

import grader.web
from grader.locale import Message, msg, translate
from grader.web.storage.tables import MessageText
from tests.web.harness import RIGHT, WRONG, text_of

TEMPLATES = sorted((Path(grader.web.__file__).parent / "templates").iterdir())


@pytest.mark.parametrize("template", TEMPLATES, ids=lambda path: path.name)
def test_a_template_has_no_words_outside_its_messages(template):
    classes = re.compile(r"{% block kind %}[a-z ]*")
    tokens = Environment().lex(classes.sub("", template.read_text()))
    markup = "".join(text for _, kind, text in tokens if kind == "data")
    markup = re.sub(r"<(pre|code|kbd)\b.*?</\1>", "", markup, flags=re.S)
    labels = re.findall(r'\b(?:title|alt|aria-label|placeholder|data-confirm)="([^"]*)"', markup)
    shown = " ".join([re.sub(r"<[^>]*>", " ", markup), *labels])
    assert set(re.findall(r"[A-Za-z]+", shown)) <= {"grader"}


def test_the_browser_chooses_the_language_until_the_student_does(course):
    course.fang.http.headers["Accept-Language"] = "fr, zh-CN;q=0.9, en;q=0.5"
    assert "输出这个数的两倍。" in course.fang.get("/assignments/1/double").text
    course.teacher.post("/teach/assignments/1/state", state="closed")
    assert "不再接受提交" in course.fang.post("/assignments/1/double", do="submit", code=RIGHT).text
    course.fang.get("/?locale=en")
    assert "Print twice the number." in course.fang.get("/assignments/1/double").text


def test_an_instructor_gets_chinese_too(course):
    assert 'href="?locale=zh" lang="zh-Hans">中文' in course.teacher.get("/teach").text
    assert "<title>作业 · " in course.teacher.get("/teach?locale=zh").text
    assert "请先选择文件" in course.teacher.post("/teach/people/roster").text


def test_switching_the_language_keeps_the_destination(new_person):
    page = new_person().get("/sign-in?next=/account")
    assert 'href="?next=%2Faccount&amp;locale=zh"' in page.text


def test_one_stored_result_reads_in_either_language(course, workers, monkeypatch):
    judge, note = workers._judge, msg("Choose a file first.")
    monkeypatch.setattr(workers, "_judge", lambda *job: replace(judge(*job), style_note=note))
    done = course.ada.judged(WRONG)
    assert (done["result"]["style_note"], "message_ids" in str(done)) == (note, False)
    assert "Choose a file first." in text_of(course.ada.get("/runs/1"))
    assert "请先选择文件。" in text_of(course.ada.get("/runs/1?locale=zh"))
    assert "message_ids" in course.ada.api("submissions/1?translatable=1").json()["result"]


@pytest.mark.parametrize("stored", [msg("Choose a file first."), '{"as release 1.0.0 wrote it'])
def test_a_stored_error_stays_translatable(stored):
    column = MessageText()
    written = column.process_bind_param(stored, None) if isinstance(stored, Message) else stored
    read = column.process_result_value(written, None)
    assert (read, translate(read, "zh")) == (stored, translate(stored, "zh"))
