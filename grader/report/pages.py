"""The self-contained pages: of one result, of a student and of the class."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from urllib.parse import quote

from grader.report import tallies
from grader.report.replay import replay_at_home, replay_command
from grader.report.templating import render_page
from grader.result import FeedbackLevel, Result, for_student
from grader.result.classroom import ClassResult, Exercise, StudentResult
from grader.source import Source


@dataclass(frozen=True)
class _Work:
    exercise: Exercise
    cell: tallies.GridCell
    result: Result | None
    source: Source | None


def result_page(
    result: Result,
    source: Source,
    *,
    title: str,
    level: FeedbackLevel,
    locale: str = "en",
    file: str | None = None,
    replay_options: Sequence[str] = (),
) -> str:
    replay = replay_command(file, replay_options) if file else replay_at_home(result)
    shown = for_student(result, level)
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
    results = {r.problem: for_student(r, class_result.feedback_level) for r in student.results}
    works = []
    for exercise, cell in zip(
        class_result.exercises, tallies.grid_cells(class_result, student), strict=True
    ):
        result = results.get(exercise.id)
        works.append(_Work(exercise, cell, result, sources.get(result.sha256) if result else None))
    return render_page(
        "student_page.html",
        locale,
        title=class_result.title,
        student=replace(student, results=()),
        works=works,
    )


def class_page(
    class_result: ClassResult, sources: Mapping[str, Source], page_names: Mapping[str, str]
) -> str:
    """`sources` are by SHA-256; `page_names` are the files under `students/`, by student id."""
    return render_page(
        "class_page.html",
        "en",
        class_result=class_result,
        sources=sources,
        links={
            student: f"students/{quote(os.fsencode(name))}" for student, name in page_names.items()
        },
        isolation=tallies.weakest_isolation(class_result),
        judge_errors=tallies.judge_errors(class_result),
        ungraded=tallies.ungraded_files(class_result),
        unexplained=tallies.unexplained_students(class_result),
    )
