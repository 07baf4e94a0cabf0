"""The instructor's pages of assignments: opening one, watching the class, taking the grades."""

from fastapi import APIRouter, Response
from sqlalchemy import func, select
from sqlalchemy.orm import Session

from grader.course.exports import grades_csv
from grader.course.gradebook import parse_gradebook
from grader.errors import InputError
from grader.result import Verdict
from grader.source import Source
from grader.web import downloads
from grader.web.dispatcher import regrade
from grader.web.grades import Grades, grade, students
from grader.web.library import Coursework
from grader.web.refusal import Code, Refusal, as_refusal, not_found
from grader.web.tables import AssignmentRow, Mode, State, Submission, User
from grader.web.visit import Instructor, RowId, Visit, download

router = APIRouter(prefix="/teach")


@router.get("")
def overview(visit: Instructor) -> Response:
    return _overview(visit)


@router.post("/assignments")
def add_assignment(visit: Instructor) -> Response:
    state = State.OPEN if visit.text("open") else State.HIDDEN
    try:
        file = _assignment_file(visit)
    except (InputError, Refusal) as error:
        return _overview(visit, as_refusal(error))
    row = AssignmentRow(file=file.name, content=file.data, state=state)
    with visit.site.database.begin() as db:
        db.add(row)
    return _back(visit, row.id)


@router.get("/assignments/{assignment}")
def class_page(visit: Instructor, assignment: RowId) -> Response:
    return _class_page(visit, assignment)


@router.get("/assignments/{assignment}/file")
def assignment_file(visit: Instructor, assignment: RowId) -> Response:
    with visit.site.database() as db:
        row = _row(db, assignment)
    return download(row.file, row.content)


@router.post("/assignments/{assignment}/file")
def replace_file(visit: Instructor, assignment: RowId) -> Response:
    """Deadlines, weights and overrides apply at once: no grade is stored, only results."""
    try:
        file = _assignment_file(visit)
    except (InputError, Refusal) as error:
        return _class_page(visit, assignment, as_refusal(error))
    with visit.site.database.begin() as db:
        row = _row(db, assignment)
        row.file, row.content = file.name, file.data
    return _back(visit, assignment)


@router.post("/assignments/{assignment}/state")
def set_state(visit: Instructor, assignment: RowId) -> Response:
    if visit.text("state") not in tuple(State):
        raise Refusal(Code.INVALID, "An assignment is hidden, open or closed.")
    with visit.site.database.begin() as db:
        _row(db, assignment).state = State(visit.text("state"))
    return _back(visit, assignment)


@router.post("/assignments/{assignment}/regrade")
def start_regrade(visit: Instructor, assignment: RowId) -> Response:
    """With the problems as they now are on disk."""
    visit.site.library.reload()
    with visit.site.database.begin() as db:
        ids = [problem.id for problem in _open(db, visit, assignment).assignment.problems]
        chosen = [id for id in ids if visit.text("problem") in ("", id)]
        which = [Submission.assignment_id == assignment, Submission.problem.in_(chosen)]
        if visit.text("failed"):
            which.append(Submission.verdict == Verdict.JE)
        regrade(db, *which)
    return _back(visit, assignment)


@router.get("/assignments/{assignment}/students/{person}")
def student_page(visit: Instructor, assignment: RowId, person: RowId) -> Response:
    sent = select(Submission).where(
        Submission.assignment_id == assignment,
        Submission.user_id == person,
        Submission.mode == Mode.SUBMIT,
    )
    with visit.site.database() as db:
        coursework, owner = _open(db, visit, assignment), db.get(User, person)
        if owner is None:
            raise not_found()
        grades = grade(db, coursework, visit.site.library.settings.isolation, [owner])
        return visit.page(
            "student.html",
            coursework=coursework,
            owner=owner,
            graded=grades.in_full(db),
            counting=set(grades.counting.values()),
            sources=grades.sources(db),
            history=db.scalars(sent.order_by(Submission.id.desc())).all(),
        )


@router.get("/assignments/{assignment}/grades.csv")
def download_grades(visit: Instructor, assignment: RowId) -> Response:
    with visit.site.database() as db:
        grades = _final(db, visit, _open(db, visit, assignment))
    return download("grades.csv", grades_csv(grades.outline))


@router.get("/assignments/{assignment}/reports.zip")
def download_reports(visit: Instructor, assignment: RowId) -> Response:
    with visit.site.database() as db:
        coursework = _open(db, visit, assignment)
        grades = _final(db, visit, coursework)
        graded, sources = grades.in_full(db), grades.sources(db)
    locale = "zh" if visit.request.query_params.get("pages") == "zh" else "en"
    languages = visit.site.library.settings.languages
    archive = downloads.reports_zip(graded, coursework.assignment, sources, languages, locale)
    return download("reports.zip", archive)


@router.post("/assignments/{assignment}/gradebook")
def fill_gradebook(visit: Instructor, assignment: RowId) -> Response:
    with visit.site.database() as db:
        coursework = _open(db, visit, assignment)
        grades = _final(db, visit, coursework)
    try:
        file = visit.needed_file("file")
        gradebook = parse_gradebook(file.name, file.data, visit.text("column").strip() or None)
    except (InputError, Refusal) as error:
        return _class_page(visit, assignment, as_refusal(error))
    return visit.page(
        "gradebook.html",
        coursework=coursework,
        gradebook=gradebook,
        upload=downloads.fill(gradebook, grades, coursework.assignment),
        held=[student for student in grades.outline.students if student.score is None],
    )


def _assignment_file(visit: Visit) -> Source:
    file = visit.needed_file("file")
    visit.site.library.reload()  # it may name a problem that was added since the start
    visit.site.library.parse(file.name, file.data)
    return file


def _row(db: Session, id: int) -> AssignmentRow:
    row = db.get(AssignmentRow, id)
    if row is None:
        raise not_found()
    return row


def _open(db: Session, visit: Visit, id: int) -> Coursework:
    return visit.site.library.open(db, visit.user, id)


def _final(db: Session, visit: Visit, coursework: Coursework) -> Grades:
    return grade(db, coursework, visit.site.library.settings.isolation, students(db), final=True)


def _back(visit: Visit, assignment: int) -> Response:
    return visit.redirect(f"/teach/assignments/{assignment}")


def _overview(visit: Visit, refusal: Refusal | None = None) -> Response:
    sent = select(Submission.assignment_id, func.count()).where(Submission.mode == Mode.SUBMIT)
    with visit.site.database() as db:
        return visit.page(
            "teach.html",
            refusal,
            rows=db.scalars(select(AssignmentRow).order_by(AssignmentRow.id.desc())).all(),
            loaded={each.id: each for each in visit.site.library.visible_to(db, visit.user)},
            sent=dict(db.execute(sent.group_by(Submission.assignment_id)).all()),
            students=len(students(db)),
        )


def _class_page(visit: Visit, id: int, refusal: Refusal | None = None) -> Response:
    library = visit.site.library
    with visit.site.database() as db:
        try:
            coursework = library.coursework(_row(db, id))
        except InputError as error:
            return visit.page("broken.html", refusal or as_refusal(error), id=id)
        users = students(db)
        due = (Submission.assignment_id == id, Submission.mode == Mode.SUBMIT)
        waiting = db.scalar(select(func.count(Submission.due_at)).where(*due))
        graded = visit.site.scoreboard.read(db, coursework, users)
    results = (result for student in graded.students for result in student.results)
    return visit.page(
        "class.html",
        refusal,
        coursework=coursework,
        graded=graded,
        waiting=waiting,
        outdated=[] if waiting else library.changed_since(coursework, results),
        links={user.login: f"/teach/assignments/{id}/students/{user.id}" for user in users},
    )
