"""A plan and a finished batch as lines for a terminal."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from grader.course.names import listed
from grader.course.plan import Plan, PlannedStudent
from grader.result.classroom import ClassResult, Status, Ungraded
from grader.text import counted

_MOST_SHOWN = 15  # after a batch, whose report has them all


def plan_lines(plan: Plan) -> Iterator[str]:
    yield f"Layout: {plan.layout}. Exercises: {', '.join(plan.exercises)}."
    names = {each.roster_id: each.name for each in plan.students}
    ready = [each for each in plan.students if each.status == "ready"]
    yield from _section("Matched", [_planned(each) for each in ready])
    for title, status in (
        ("Not submitted", Status.NOT_SUBMITTED),
        ("No grade yet", Status.ATTENTION),
    ):
        yield from _section(
            title, [_who(s.id, s.name) for s in plan.students if s.status == status]
        )
    yield from _section(
        "Namesakes", [f"{names[ids[0]]}: {', '.join(ids)}" for ids in plan.namesakes]
    )
    yield from _section("Needs attention", _reasons(plan.attention))
    yield from _section("Set aside", _reasons(plan.set_aside))
    yield from _section("Warnings", plan.warnings)
    yield ""
    yield "Nothing was judged or written."


def batch_lines(graded: ClassResult) -> Iterator[str]:
    statuses = Counter(student.status for student in graded.students)
    yield (
        f"{counted(len(graded.students), 'student')}: {statuses[Status.GRADED]:,} graded, "
        f"{statuses[Status.NOT_SUBMITTED]:,} not submitted, "
        f"{statuses[Status.ATTENTION]:,} under attention."
    )
    yield f"Exercises: {', '.join(exercise.id for exercise in graded.exercises)}."
    moved = [f"{c.student}: {_grade(c.before)} -> {_grade(c.after)}" for c in graded.changes]
    yield from _section("Grades that moved", moved, _MOST_SHOWN)
    yield from _section("Needs attention", _reasons(graded.attention), _MOST_SHOWN)
    yield from _section("Warnings", graded.warnings, _MOST_SHOWN)


def _section(title: str, lines: Sequence[str], most: int | None = None) -> Iterator[str]:
    if lines:
        yield ""
        yield f"{title} ({len(lines):,})"
        yield from (f"  {line}" for line in lines[:most])
        if most and len(lines) > most:
            yield f"  and {len(lines) - most:,} more in the report"


def _planned(student: PlannedStudent) -> str:
    match = f" = {student.roster_id} {student.matched}" if student.roster_id else ""
    files = listed(list(student.files), 20) or "no files"
    notes = [note for note in student.notes if not note.startswith("Matched")]
    return " ".join([f"{_who(student.id, student.name)}{match}: {files}.", *notes])


def _who(id: str, name: str) -> str:
    return id if name == id else f"{id} {name}"


def _reasons(items: Iterable[Ungraded]) -> list[str]:
    return list(dict.fromkeys(f"{item.path}: {item.reason}" for item in items))


def _grade(score: float | None) -> str:
    return "none" if score is None else str(score)
