"""The self-contained pages: of one result, of a student and of the class."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import PurePosixPath
from urllib.parse import quote

from grader.report.html.templating import render_page
from grader.report.view import tallies
from grader.report.view.replay import replay_at_home, replay_command
from grader.report.view.student import exercise_views
from grader.result import FeedbackLevel, Result, for_student
from grader.result.classroom import ClassResult, StudentResult
from grader.result.visibility import HintLevel
from grader.source import Source


def result_page(
    result: Result,
    source: Source,
    *,
    title: str,
    level: FeedbackLevel,
    hints: HintLevel = HintLevel.LINE,
    locale: str = "en",
    file: str | None = None,
    replay_options: Sequence[str] = (),
) -> str:
    replay = replay_command(file, replay_options) if file else replay_at_home(result)
    shown = for_student(result, level, hints)
    return render_page(
        "result_page.html", locale, title=title, result=shown, source=source, replay=replay
    )


def student_page(
    class_result: ClassResult,
    student: StudentResult,
    sources: Mapping[str, Source],
    locale: str = "en",
) -> str:
    """The template is given nothing of other students, and nothing past the feedback level."""
    views = list(exercise_views(class_result, student))
    # Equal files are stored once, and maybe under another student's name for them.
    own = {
        result.problem: sources[result.sha256].renamed(PurePosixPath(result.file).name)
        for view in views
        if (result := view.result) and result.sha256 in sources
    }
    return render_page(
        "student_page.html",
        locale,
        title=class_result.title,
        student=replace(student, results=()),
        works=views,
        sources=own,
    )


def class_page(
    class_result: ClassResult,
    sources: Mapping[str, Source],
    page_names: Mapping[str, str],
    locale: str = "en",
) -> str:
    """`sources` are by SHA-256; `page_names` are the files under `students/`, by student id."""
    return render_page(
        "class_page.html",
        locale,
        class_result=class_result,
        sources=sources,
        links={
            student: f"students/{quote(os.fsencode(name))}" for student, name in page_names.items()
        },
        isolation=tallies.weakest_isolation(class_result),
        judge_errors=tallies.judge_errors(class_result),
    )
