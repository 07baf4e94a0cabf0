"""The files and options that say what a batch grades, and for whom."""

import contextlib
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from grader.course.export.output import MARKS
from grader.course.intake.collect import Intake
from grader.course.policy.assignment import Assignment
from grader.course.policy.assignment_reader import load_assignment
from grader.course.policy.marks_file import MarksFile, parse_marks, tied
from grader.course.roster.gradebook import Gradebook
from grader.course.roster.students import Roster, read_roster
from grader.course.roster.tables import MAX_MIB
from grader.errors import InputError
from grader.files import read_bytes
from grader.locale import msg
from grader.problem import Catalog
from grader.result import FeedbackLevel


def choose_assignment(
    path: Path | None, problems: Sequence[str], feedback: FeedbackLevel | None, catalog: Catalog
) -> Assignment:
    """Options win over the file."""
    chosen = tuple({problem.id: problem for problem in map(catalog.load, problems)}.values())
    assignment = load_assignment(path, catalog, chosen) if path else Assignment()
    return replace(
        assignment,
        problems=chosen or assignment.problems,
        feedback=feedback or assignment.feedback,
    )


def choose_marks(path: Path | None, out: Path | None) -> MarksFile | None:
    if path and out and path.resolve() == (out / MARKS).resolve():
        raise InputError(
            msg("{path}: each batch writes it anew; move your marks to another file", path=path)
        )
    return parse_marks(str(path), read_bytes(path, MAX_MIB)) if path else None


def with_marks(intake: Intake, marks: MarksFile, out: Path | None) -> Intake:
    students, warnings = marks.give(intake.assignment, intake.students)
    with contextlib.suppress(InputError):  # there is no earlier batch, or its rubric was another
        if earlier := choose_marks(out and out / MARKS, None):
            students = list(map(tied, students, earlier.give(intake.assignment, students)[0]))
    return replace(intake, students=students, warnings=[*intake.warnings, *warnings])


def choose_roster(path: Path | None, gradebook: Gradebook | None) -> Roster | None:
    roster = read_roster(path) if path else None
    if gradebook is None:
        return roster
    return gradebook.roster.joined(roster) if roster else gradebook.roster
