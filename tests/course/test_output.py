"""The output folder and the terminal summary, from results made by hand."""

import io
import json
import zipfile
from dataclasses import replace

import pytest

from grader import report
from grader.course.export.output import Renderer, write_reports
from grader.course.export.summary import batch_lines
from grader.course.insights import add_insights
from grader.languages import load_languages
from grader.result import Verdict
from grader.result.classroom import Ungraded
from tests.support.results import SOURCES, adjusted_class, result, small_class, student


def write(out, score=100, stop_at=None, **options):
    def track(names):
        for name in names:
            if name == stop_at:
                raise KeyboardInterrupt
            yield name
        if stop_at:
            raise KeyboardInterrupt

    graded = small_class(students=(student(1, "Ada", result(score=score)),), similar=())
    return write_reports(out, graded, SOURCES, Renderer(report, "en"), track=track, **options)


@pytest.mark.parametrize("stop_at", ["index.html", "the end"])
@pytest.mark.parametrize("edited", [True, False])
def test_only_an_edited_table_is_kept_after_an_interrupted_run(tmp_path, stop_at, edited):
    write(tmp_path)
    for score in (50, 60):
        with pytest.raises(KeyboardInterrupt):
            write(tmp_path, score, stop_at)
    if edited:
        (tmp_path / "grades.csv").write_text("mine")
    write(tmp_path, 70)
    assert [path.read_text() for path in tmp_path.glob("*edited*")] == ["mine"] * edited
    assert ",70," in (tmp_path / "grades.csv").read_text()


def test_a_table_is_kept_where_the_last_release_was_interrupted(tmp_path):
    record = {"schema": 1, "files": {"grades.csv": ""}, "grades": None}
    (tmp_path / ".grader-batch.json").write_text(json.dumps(record))
    (tmp_path / "grades.csv").write_text("mine")
    write(tmp_path)
    assert (tmp_path / "grades-edited-1.csv").read_text() == "mine"


@pytest.mark.parametrize(
    ("uploaded", "returned", "start"),
    [
        ("a.py", "a.py", b"Week 7"),
        ("a.ZIP", "a.ZIP", b"PK"),
        ("a.tar.gz", "a.tar.gz.html", b"<!doctype"),
        ("a.pdf", "a.pdf.html", b"<!doctype"),
    ],
)
def test_returned_feedback_has_the_format_that_its_name_promises(
    tmp_path, uploaded, returned, start
):
    write(tmp_path, return_names={"1": uploaded})
    with zipfile.ZipFile(tmp_path / "return.zip") as archive:
        data = archive.read(returned)
    assert data.startswith(start)
    if start == b"PK":
        assert b"Ada" in zipfile.ZipFile(io.BytesIO(data)).read("feedback.html")


def test_the_summary_gives_the_points_that_count_and_why():
    lines = list(batch_lines(adjusted_class()))
    assert lines[1] == "Exercises: first (40 points), second (10 points)."
    assert lines[3:6] == [
        "Late, or set by hand (2)",
        "  1 Łukasz Late: 32 / 50. first: The program earned 40. 20% off for being 2 days late. "
        "second: The program earned 4. Set by the instructor: Copied",
        "  2 Søren Weiß: 45 / 50. Set by the instructor: Oral exam",
    ]


def test_the_summary_counts_what_needs_attention_as_the_report_does():
    team = tuple(Ungraded("team/a.py", "is empty", id) for id in ("1", "2"))
    assert "Needs attention (2)" in batch_lines(small_class(attention=team))


def test_a_result_near_the_time_limit_is_flagged_even_if_another_attempt_counts():
    near = result(Verdict.TLE, near_time_limit=True)
    the_class = small_class(students=(student(1, "Ada", near),), warnings=())
    for graded, attempts in ((the_class, ()), (replace(the_class, students=()), [("1", near)])):
        (warning,) = add_insights(graded, (), SOURCES, load_languages(), attempts).warnings
        assert "just over the time limit (1 first)" in warning
        assert "--rejudge" in warning
