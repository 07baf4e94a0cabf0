"""A student's grade as Gradescope's `results.json`."""

from typing import Any

from grader.report.plain import ResultText
from grader.report.replay import replay_at_home
from grader.report.text_layout import unpainted
from grader.report.words import Words
from grader.result import Verdict, for_student
from grader.result.classroom import ClassResult

# As text: by default Gradescope renders the top-level output as HTML.
_PRESENTATION = {
    "output_format": "text",
    "test_output_format": "text",
    "test_name_format": "text",
    "visibility": "visible",
    "stdout_visibility": "hidden",
}


def without_a_score(cause: str) -> dict[str, Any]:
    """Any score would count our failure against the student, so there is none."""
    output = (
        f"The judge failed, not your program: {cause}\nThis is not a zero. Tell your instructor."
    )
    return _PRESENTATION | {"output": output, "tests": []}


def with_scores(graded: ClassResult, locale: str) -> dict[str, Any]:
    """One test an exercise. Hidden cases are left out: a hidden test would hide the total too."""
    (student,) = graded.students
    results = {result.problem: result for result in student.results}
    words, tests = Words(locale), []
    for exercise, earned in zip(graded.exercises, student.scores, strict=True):
        result, output = results.get(exercise.id), words("Not submitted")
        if result:
            shown = for_student(result, graded.feedback_level)
            lines = ResultText(shown, result.file, replay_at_home(result), words).lines()
            output = unpainted("\n".join(lines))
        tests.append(
            {
                "name": f"{exercise.title} ({exercise.id})",
                "score": earned.score or 0,
                "max_score": exercise.max_score,
                "status": "passed" if result and result.verdict is Verdict.AC else "failed",
                "output": output,
            }
        )
    return _PRESENTATION | {
        "score": student.score or 0,
        "output": "\n".join(student.notes),
        "tests": tests,
        "extra_data": {
            result.problem: {
                "verdict": result.verdict,
                "isolation": result.isolation,
                "sha256": result.sha256,
                "problem_digest": result.problem_digest,
                "toolchain": result.toolchain,
            }
            for result in student.results
        },
    }
