import re
from dataclasses import replace
from html import unescape

import pytest

from grader import load_problem, report
from grader.report.html.highlight import highlight
from grader.result import FeedbackLevel, Verdict
from grader.result.classroom import ExerciseScore
from grader.source import Source
from tests.support import CORPUS
from tests.support.results import FEEDBACK, SOURCE, SOURCES, result, small_class, student


def page_of(number, locale="en", **changes):
    the_class = small_class(**changes)
    return report.student_page(the_class, the_class.students[number], SOURCES, locale)


@pytest.mark.parametrize("number", range(6))
def test_a_page_holds_nothing_of_other_students(number):
    html = page_of(number)
    for n, member in enumerate(small_class().students):
        assert (member.name in html) == (member.id in html) == (n == number)
    assert "% alike" not in html
    assert all(link.startswith(("#", "data:")) for link in re.findall('href="(.*?)"', html))


def test_a_wrong_answer_is_explained_in_both_languages(show):
    card = show(page_of(1)).locator("#exercise-first")
    assert card.locator(".absent").all_inner_texts() == ["1 2"]
    assert card.locator(".faulty").all_inner_texts() == ["2 2"]
    assert card.locator(".lines").nth(1).inner_text().splitlines() == ["1 2", "2 1"]
    assert card.locator("svg .trace.bad").count() == 1
    assert FEEDBACK.mistake in card.inner_text()
    card.get_by_text("中文").click()
    assert FEEDBACK.zh.hint in card.inner_text()
    assert "120 ms of 2 s" in card.inner_text()


def test_a_chinese_page_leads_with_chinese(show):
    page = show(page_of(1, "zh"))
    assert page.locator("html").get_attribute("lang") == "zh-Hans"
    text = page.locator("#exercise-first").inner_text()
    assert "最小反例" in text
    assert FEEDBACK.zh.mistake in text
    assert FEEDBACK.mistake not in text


def test_growth_is_plotted_with_the_stopped_run_apart(show):
    plot = show(page_of(1)).locator("svg.plot")
    heights = plot.locator("circle.yours").evaluate_all("all => all.map(c => c.cy.baseVal.value)")
    assert len(heights) == 6
    assert heights == sorted(heights, reverse=True)
    assert plot.locator("path.yours").count() == 1


def test_the_replay_command_names_the_students_own_file(show, tab):
    tab.context.grant_permissions(["clipboard-read", "clipboard-write"])
    judged = result(Verdict.WA, feedback=FEEDBACK, file="40102-Bo/my work.py")
    page = show(page_of(0, students=(student(1, "Bo", judged),)))
    page.locator(".replay button").click()
    page.get_by_text("Copied").wait_for()
    copied = page.evaluate("navigator.clipboard.readText()")
    assert copied == "grader run 'my work.py' --problem first --input case.txt"


@pytest.mark.parametrize("number", [3, 5], ids=["judge error", "attention"])
def test_work_that_we_could_not_grade_has_no_total(show, number):
    page = show(page_of(number))
    assert page.locator(".total").inner_text() == "Not graded yet"
    assert page.locator("#exercise-first .fraction").count() == 0


def test_the_line_of_a_crash_is_marked_and_a_passed_limit_is_said(show):
    crashed = result(Verdict.RE, message="raised IndexError at line 3")
    member = student(1, "A", crashed, result(Verdict.MLE, problem="second"))
    page = show(page_of(0, students=(member,)))
    assert "print(int(input())" in page.locator(".listing mark").inner_text()
    assert "over the limit of 256 MiB" in page.locator("#exercise-second").inner_text()


def test_a_weight_or_an_override_is_spelled_out():
    score = ExerciseScore("first", 70, earned=40, override="Seen")
    page = page_of(0, students=(student(1, "A", result(Verdict.WA), scores=(score,)),))
    assert "<b>70</b> / 100" in page
    assert "The program earned 40. Set by the instructor: Seen" in page


@pytest.mark.parametrize("level", FeedbackLevel)
def test_the_pages_apply_the_feedback_level_themselves(level):
    judged = small_class().students[1].results[0]
    for html in (
        page_of(1, feedback_level=level),
        report.result_page(judged, SOURCE, title="T", level=level),
    ):
        assert (FEEDBACK.explanation in html) == (level is FeedbackLevel.FULL)
        assert (judged.message in html) == (level is FeedbackLevel.FULL)
        assert ("large-1" in html) == (level is not FeedbackLevel.NONE)
        for fact in (judged.sha256, judged.problem_digest, judged.toolchain):
            assert fact in html


def test_highlighting_keeps_every_line_of_every_language():
    for path in sorted(CORPUS.glob("*/s*.*")):
        source = Source(path.name, path.read_bytes())
        lines = highlight(source).lines
        bare = [unescape(re.sub("<.*?>", "", line)) for line in lines]
        assert bare == source.text.rstrip().split("\n"), path
        assert any('class="k"' in line for line in lines), path


@pytest.mark.parametrize("name", ["a.cpp", "a.py", "a.java", "a.unknown"])
@pytest.mark.parametrize("unit", [b" \n", b"a(", b'"\\\n', b"/* */ a b()\n"])
def test_a_hostile_source_is_cut_short(name, unit):
    listing = highlight(Source(name, b"int f()" + unit * (1_000_000 // len(unit)) + b"x"))
    assert listing.cut
    assert len(listing.html()) < 1_000_000


def test_a_statement_cannot_bring_html_images_or_styles():
    text = "<script>x</script> ![a](a.png) [b](javascript:x) `n`\n\n| n |\n|--:|\n| 1 |\n"
    html = report.statement_html(replace(load_problem("combine"), statement={"en": text}), "zh")
    assert not re.search("<script|<img|href=.javascript|style=", html)
    assert "<code>n</code>" in html
    assert '<td class="right">1</td>' in html
