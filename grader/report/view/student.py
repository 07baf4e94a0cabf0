"""What a student is shown of each exercise, on their page and in its text."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from grader.report.view.blocks import Points
from grader.report.view.tallies import GridCell, grid_cells
from grader.result import Result, for_student
from grader.result.classroom import ClassResult, Exercise, StudentResult


@dataclass(frozen=True)
class ExerciseView:
    exercise: Exercise
    cell: GridCell
    result: Result | None  # cut to the feedback level, and under the student's own file name

    @property
    def points(self) -> Points:
        return Points(self.cell.score, self.exercise.max_score)


def exercise_views(class_result: ClassResult, student: StudentResult) -> Iterator[ExerciseView]:
    names = {each.problem: each.file_name for each in student.scores}
    results = {
        each.problem: replace(
            for_student(each, class_result.feedback_level, class_result.hints),
            file=names.get(each.problem) or each.file,
        )
        for each in student.results
    }
    cells = grid_cells(class_result, student)
    for exercise, cell in zip(class_result.exercises, cells, strict=True):
        yield ExerciseView(exercise, cell, results.get(exercise.id))
