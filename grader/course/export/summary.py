"""A plan and a finished batch as lines for a terminal."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from grader.course.intake.plan import Plan, PlannedStudent
from grader.course.roster.names import listed
from grader.locale import joined, msg, plural
from grader.result.classroom import ClassResult, Status, StudentResult, Ungraded

_MOST_SHOWN = 15  # after a batch, whose report has them all


def plan_lines(plan: Plan) -> Iterator[str]:
    exercises = ", ".join(plan.exercises)
    yield msg("Layout: {layout}. Exercises: {ids}.", layout=plan.layout, ids=exercises)
    names = {each.roster_id: each.name for each in plan.students}
    ready = [each for each in plan.students if each.status == "ready"]
    yield from _section(msg("Matched"), [_planned(each) for each in ready])
    for title, status in (
        (msg("Not submitted"), Status.NOT_SUBMITTED),
        (msg("No grade yet"), Status.ATTENTION),
    ):
        yield from _section(title, [_who(each) for each in plan.students if each.status == status])
    same_name = [f"{names[ids[0]]}: {', '.join(ids)}" for ids in plan.namesakes]
    yield from _section(msg("Students with the same name"), same_name)
    yield from _section(msg("Needs attention"), _reasons(plan.attention))
    yield from _section(msg("Set aside"), _reasons(plan.set_aside))
    yield from _section(msg("Warnings"), plan.warnings)
    yield ""
    yield msg("Nothing was judged or written.")


def batch_lines(graded: ClassResult) -> Iterator[str]:
    statuses = Counter(student.status for student in graded.students)
    yield plural(
        "{n:,} student: {graded:,} graded, {absent:,} not submitted, {held:,} on hold.",
        "{n:,} students: {graded:,} graded, {absent:,} not submitted, {held:,} on hold.",
        len(graded.students),
        graded=statuses[Status.GRADED],
        absent=statuses[Status.NOT_SUBMITTED],
        held=statuses[Status.ATTENTION] + statuses[Status.UNMARKED],
    )
    weights = (
        plural("{id} ({n} point)", "{id} ({n} points)", each.max_score, id=each.id)
        for each in graded.exercises
    )
    yield msg("Exercises: {exercises}.", exercises=joined(", ", weights))
    moved = [
        joined("", [each.student, ": ", _grade(each.before), " -> ", _grade(each.after)])
        for each in graded.changes
    ]
    adjusted = list(filter(None, map(_adjustments, graded.students)))
    yield from _section(msg("Grades that moved"), moved, _MOST_SHOWN)
    yield from _section(msg("Late, or set by hand"), adjusted, _MOST_SHOWN)
    yield from _section(msg("Needs attention"), _reasons(graded.attention), _MOST_SHOWN)
    unmarked = [
        joined(": ", [f"{_who(student)}, {each.problem}", each.by_hand.state.words])
        for student in graded.students
        for each in student.scores
        if each.awaits_marks and each.by_hand
    ]
    yield from _section(msg("To mark by hand"), unmarked, _MOST_SHOWN)
    yield from _section(msg("Warnings"), graded.warnings, _MOST_SHOWN)


def _section(title: str, lines: Sequence[str], most: int | None = None) -> Iterator[str]:
    if lines:
        yield ""
        yield joined(" ", [title, f"({len(lines):,})"])
        shown = list(lines[:most])
        if more := len(lines) - len(shown):
            shown.append(msg("and {count:,} more in the report", count=more))
        yield from (joined("", ["  ", line]) for line in shown)


def _adjustments(student: StudentResult) -> str:
    """The total, and why it is not simply what the programs earned."""
    reasons = [
        joined(": ", [each.problem, each.explanation])
        for each in student.scores
        if each.score is not None and replace(each, by_hand=None).explanation
    ]
    if student.override is not None:
        reasons = [msg("Set by the instructor: {reason}", reason=student.override)]
    if student.adjustment:
        reasons.append(msg("Adjusted by {points:+} by the instructor.", points=student.adjustment))
    if not reasons or student.score is None:
        return ""
    return joined(" ", [f"{_who(student)}: {student.score} / {student.max_score}.", *reasons])


def _planned(student: PlannedStudent) -> str:
    who = [_who(student)]
    if student.roster_id:
        who += ["=", student.roster_id, student.matched or ""]
    files = listed(list(student.files), 20) or msg("no files")
    notes = [note for note in student.notes if not note.startswith("Matched")]
    return joined(" ", [msg("{who}: {files}.", who=joined(" ", who), files=files), *notes])


def _who(student: PlannedStudent | StudentResult) -> str:
    return student.id if student.name == student.id else f"{student.id} {student.name}"


def _reasons(items: Iterable[Ungraded]) -> list[str]:
    """A line for each item, as in the report. A team's file is listed for each member."""
    return [
        joined("", [each.path, ": ", each.reason, f" [{each.student}]" if each.student else ""])
        for each in items
    ]


def _grade(score: float | None) -> str:
    return msg("no grade") if score is None else str(score)
