"""A student's grade as Gradescope's `results.json`."""

from typing import Any

from grader.locale import msg, translate
from grader.report.text.plain import result_text
from grader.report.view.student import exercise_views
from grader.result import Verdict
from grader.result.classroom import ClassResult

# As text: by default Gradescope renders the top-level output as HTML.
_PRESENTATION = {
    "output_format": "text",
    "test_output_format": "text",
    "test_name_format": "text",
    "visibility": "visible",
    "stdout_visibility": "hidden",
}


def with_scores(graded: ClassResult, locale: str) -> dict[str, Any]:
    """One test an exercise. Hidden cases are left out: a hidden test would hide the total too."""
    (student,) = graded.students
    tests = []
    for view in exercise_views(graded, student):
        exercise, result = view.exercise, view.result
        output = result_text(result, locale, view.points) if result else msg("Not submitted")
        tests.append(
            {
                "name": f"{translate(exercise.title, locale)} ({exercise.id})",
                "score": view.points.score or 0,
                "max_score": exercise.max_score,
                "status": "passed" if result and result.verdict is Verdict.AC else "failed",
                "output": translate(output, locale),
            }
        )
    return _PRESENTATION | {
        "score": student.score or 0,
        "output": "\n".join(translate(note, locale) for note in student.notes),
        "tests": tests,
        "extra_data": {
            result.problem: {
                "verdict": result.verdict,
                "isolation": result.isolation,
                "sha256": result.sha256,
                "problem_digest": result.problem_digest,
                "toolchain": result.toolchain,
                "near_time_limit": result.near_time_limit,
            }
            for result in student.results
        },
    }
