"""The example class, as if its students had submitted here."""

from sqlalchemy import select
from sqlalchemy.orm import Session

from grader.course.roster.students import read_roster
from grader.errors import InputError
from grader.files import bundled
from grader.languages import guess_problem
from grader.locale import msg
from grader.source import read_source
from grader.web.auth import accounts
from grader.web.courses.assignments import AssignmentStore
from grader.web.courses.enrollment import enroll
from grader.web.courses.members import add_course
from grader.web.storage.tables import AssignmentRow, Mode, State, User
from grader.web.submissions.intake import NewSubmission, new_row

_TITLE = "Example course"
_FILE = "example-assignment.yaml"


def load_demo(db: Session, assignments: AssignmentStore) -> User:
    """Returns a student to look around as. A folder that holds the demo already is kept."""
    examples = bundled("examples")
    roster = read_roster(examples / "roster.csv")
    first = db.scalar(select(AssignmentRow.file).order_by(AssignmentRow.id).limit(1))
    if first is None and db.scalar(select(User.id).limit(1)) is None:
        course = add_course(db, _TITLE)
        sections = {person.id: ["AB"[at % 2]] for at, person in enumerate(roster.people)}
        enroll(db, roster, course.id, sections=sections)
        _submit_all(db, assignments, course.id)
    elif first != _FILE:
        raise InputError(
            msg("--demo: this database holds a course; give the demo a folder of its own")
        )
    student = accounts.find_user(db, roster.people[0].id)
    assert student is not None
    return student


def _submit_all(db: Session, assignments: AssignmentStore, course_id: int) -> None:
    examples = bundled("examples")
    content = (examples / "assignment.yaml").read_bytes()
    row = AssignmentRow(course_id=course_id, file=_FILE, content=content, state=State.OPEN)
    db.add(row)
    db.flush()
    coursework, languages = assignments.coursework(row), assignments.settings.languages
    for path in sorted(examples.glob("class/*/*")):
        student = accounts.find_user(db, path.parent.name.partition("-")[0])
        if student and languages.find(path.name) in assignments.languages_of(coursework):
            source = read_source(path)
            for problem in guess_problem(source, languages, coursework.assignment.problems)[:1]:
                db.add(
                    new_row(
                        student, NewSubmission(coursework, problem, source, Mode.SUBMIT, path.name)
                    )
                )
