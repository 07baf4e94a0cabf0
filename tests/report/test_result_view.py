"""What a result says is decided once, so each rule is checked in the text and on the page."""

import re
from dataclasses import replace
from html import unescape

import pytest

from grader.locale import msg
from grader.report.html.templating import environment
from grader.report.text.plain import result_text
from grader.report.view.blocks import Points
from grader.result import (
    CaseResult,
    Counterexample,
    FeedbackLevel,
    GroupResult,
    Transcript,
    Verdict,
    for_student,
)
from grader.result.feedback import GridPicture, Mark
from tests.support.results import FEEDBACK, GROWTH, result


def as_page(judged, locale, points):
    macros = environment(locale).get_template("report/result.html").module
    html = macros.result_headline(judged, points) + macros.result_view(judged, points=points)
    return unescape(re.sub("<.*?>", " ", str(html)))


@pytest.fixture(params=[result_text, as_page], ids=["text", "page"])
def shown(request):
    def show(judged, locale="en", points=None):
        return " ".join(request.param(judged, locale, points).split()).replace(" / ", "/")

    return show


def with_group(verdicts, total, **changes):
    cases = tuple(CaseResult(f"big-{n}", "big", v, n, 1024) for n, v in enumerate(verdicts, 1))
    verdict = next((v for v in verdicts if v is not Verdict.AC), Verdict.AC)
    group = GroupResult("big", verdict, 0, 100, verdicts.count(Verdict.AC), total)
    return result(verdict, cases=cases, groups=(group,), **changes)


@pytest.mark.parametrize(
    ("verdicts", "total", "words"),
    [
        ([Verdict.WA], 10, "big WA 0/10 0/100 stopped at big-1; 9 cases not run Time"),
        ([Verdict.AC, Verdict.TLE], 3, "1/3 0/100 stopped at big-2; 1 case not run Time"),
        ([Verdict.AC, Verdict.RE], 2, "1/2 0/100 failed on big-2 Time"),
        ([Verdict.WA, Verdict.AC, Verdict.WA], 3, "1/3 0/100 2 failed, first big-1 Time"),
        ([Verdict.AC], 3, "1/3 0/100 2 cases not run Time"),
        ([Verdict.AC] * 2, 2, "2/2 0/100 Time"),
    ],
)
def test_a_group_says_how_many_of_its_cases_ran(shown, verdicts, total, words):
    assert words in shown(with_group(verdicts, total))


def test_a_group_that_was_not_run_has_no_count_of_passes(shown):
    text = shown(result(Verdict.WA, groups=(GroupResult("big", None, 0, 100, 0, 7),)))
    assert "big not run 0/100 a group that it requires failed" in text
    assert "0/7" not in text


def test_no_case_is_named_in_the_headline_above_another_input(shown):
    assert "Case large-1: the message of WA" in shown(result(Verdict.WA))
    text = shown(result(Verdict.WA, feedback=FEEDBACK))
    assert "the message of WA" not in text.partition("Smallest failing input")[0]


@pytest.mark.parametrize(("stdin", "same"), [("4\n", True), ("9\n", False)])
def test_a_sample_is_the_headline_only_if_it_is_the_counterexample(shown, stdin, same):
    sample = CaseResult("one", "samples", Verdict.WA, 1, 1, "", Transcript(stdin, "1", "2", ""))
    text = shown(result(Verdict.WA, cases=(sample,), feedback=FEEDBACK))
    assert ("Case one: the message of WA" in text) == same
    assert ("Case one WA Input 9" in text.replace(" Expected Your output", "")) != same


@pytest.mark.parametrize("label", ["1", "1,2"])
def test_a_path_of_one_cell_keeps_its_letter(shown, label):
    picture = GridPicture(("q",), (Mark((0, 0), label),))
    text = shown(result(Verdict.WA, feedback=replace(FEEDBACK, picture=picture)))
    assert f"q {label}" in text.replace(":", " ")


def test_the_points_that_count_replace_the_results_own(shown):
    text = shown(result(), points=Points(40, 40))
    assert all(part in text for part in ("Accepted 40/40", "16/16", "24/24"))
    assert "100" not in text
    assert "Accepted 36/40" in shown(result(), points=Points(36, 40))


def test_points_that_are_held_back_are_shown_nowhere(shown):
    assert not re.search("/(100|60|40|24|16)", shown(result(), points=Points(None, 40)))


def test_the_style_and_a_near_miss_of_the_time_limit_are_noted(shown):
    judged = result(Verdict.TLE, style_note="Read as a function.", near_time_limit=True)
    assert "Read as a function. It was only just over the time limit." in shown(judged)
    assert "only just" not in shown(result(Verdict.TLE))
    assert "only just" not in shown(for_student(judged, FeedbackLevel.NONE))


@pytest.mark.parametrize("verdict", [Verdict.AC, Verdict.WA])
def test_hundreds_of_cases_take_a_few_lines(shown, verdict):
    assert len(shown(with_group([Verdict.AC] * 300 + [verdict] * 300, 600))) < 1000


def test_a_page_sums_up_the_cases_that_passed():
    text = " ".join(
        as_page(with_group([Verdict.AC] * 300 + [Verdict.WA] * 12, 312), "en", None).split()
    )
    assert "big: 300 cases AC 300 ms 1 MiB the slowest is big-300 big-301 WA" in text
    assert "2 more cases failed" in text


@pytest.mark.parametrize("verdict", [Verdict.WA, Verdict.CE, Verdict.JE])
def test_the_judges_message_is_translated(shown, verdict):
    text = shown(result(verdict, message=msg("Not submitted")), "zh")
    assert "未提交" in text
    assert "Not submitted" not in text


def test_captions_and_labels_are_translated(shown):
    feedback = replace(
        GROWTH,
        explanation=None,
        counterexample=Counterexample("1\n", "1\n", "", message=msg("Hint")),
        size_label=msg("Exercise"),
        picture=GridPicture(("a",), (Mark((0, 0), bad=True),), caption=msg("Title")),
    )
    text = shown(result(Verdict.TLE, feedback=feedback, message=msg("Time")), "zh")
    assert all(word in text for word in ("提示", "题目", "标题", "被终止"))
    assert not re.search("Exercise|Title|stopped|Time|Group|fault|Input", text)
