"""Results as plain text, for a file or a course system."""

from collections.abc import Iterator

from grader.locale import DEFAULT_LOCALE, joined, msg
from grader.report.text.layout import unpainted
from grader.report.text.result import TextRenderer
from grader.report.view import units
from grader.report.view.blocks import Points
from grader.report.view.marks import automatic_points, mark_entries, shown_comments
from grader.report.view.replay import replay_at_home
from grader.report.view.result import ResultView
from grader.report.view.student import exercise_views
from grader.result import Result
from grader.result.classroom import ClassResult, Status, StudentResult
from grader.result.marks import HandScore


def result_text(result: Result, locale: str, counted: Points | None = None) -> str:
    """Shows all that `result` holds, so pass it through `for_student` first."""
    view = ResultView(result, replay=replay_at_home(result), counted=counted)
    return unpainted("\n".join(TextRenderer(locale).lines(view)))


def student_text(
    class_result: ClassResult, student: StudentResult, locale: str = DEFAULT_LOCALE
) -> str:
    """What a student's page says, but for the source."""
    paint = TextRenderer(locale).paint
    total = f"{units.score(student.score)} / {units.score(student.max_score)}"
    if student.status is Status.NOT_SUBMITTED and not student.score:
        total = msg("Not submitted")
    elif student.status is Status.EXCUSED:
        total = msg("Excused")
    elif student.score is None:
        total = msg("Not graded yet")
    lines = [
        paint(class_result.title),
        paint(f"{student.name} ({student.id}): ") + paint(total),
    ]
    lines += [f"- {paint(note)}" for note in student.notes]
    marked = {each.problem: each for each in student.scores if each.by_hand}
    for view in exercise_views(class_result, student):
        cell = view.cell
        lines += ["", f"== {paint(view.exercise.title)} ({paint(view.exercise.id)}) =="]
        if cell.explanation:
            lines.append(paint(cell.explanation))
        points = view.points
        if counted := marked.get(view.exercise.id):
            lines += map(paint, _mark_lines(counted.by_hand, points))
            points = automatic_points(counted, points.most)
        if view.result:
            lines.append(result_text(view.result, locale, points))
        elif cell.score is not None:
            lines.append(" / ".join(map(units.score, view.points)))
        else:
            lines.append(
                paint(msg("Not submitted") if cell.state == "missing" else msg("Not graded yet"))
            )
    return "\n".join(lines) + "\n"


def _mark_lines(by_hand: HandScore | None, whole: Points) -> Iterator[str]:
    if by_hand and by_hand.mark and by_hand.score is not None:
        yield joined(": ", [msg("Total"), " / ".join(map(units.score, whole))])
        yield joined(": ", [msg("Marked by hand"), f"{by_hand.score} / {by_hand.max_score}"])
        yield from (joined("  ", [f"{n:>6}", text]) for n, text in mark_entries(by_hand))
        yield from filter(None, [by_hand.mark.comment])
        yield from (joined(": ", [each.place, each.text]) for each in shown_comments(by_hand.mark))
        yield ""
