"""The instructor's pages of assignments: opening one, watching the class, taking the grades."""

from fastapi import APIRouter, Response
from sqlalchemy import func, select
from sqlalchemy.orm import Session

from grader.course.export.formats import grades_csv
from grader.course.roster.gradebook import parse_gradebook
from grader.errors import InputError
from grader.locale import locales, msg
from grader.result import Verdict
from grader.source import Source
from grader.web.courses import downloads
from grader.web.courses.assignments import Coursework
from grader.web.courses.grades import Grades, grade, near_time_limit, students
from grader.web.courses.history import history_of
from grader.web.http.access import Instructor, RowId
from grader.web.http.context import RequestContext
from grader.web.http.files import download
from grader.web.queue.regrades import dismiss_moved_grades, moved_grades, regrade
from grader.web.refusal import Code, Refusal, as_refusal, not_found
from grader.web.storage.tables import AssignmentRow, Mode, State, SubmissionRow, User

router = APIRouter(prefix="/teach")


@router.get("")
def overview(ctx: Instructor) -> Response:
    return _overview(ctx)


@router.post("/assignments")
def add_assignment(ctx: Instructor) -> Response:
    state = State.OPEN if ctx.text("open") else State.HIDDEN
    try:
        file = _assignment_file(ctx)
    except (InputError, Refusal) as error:
        return _overview(ctx, as_refusal(error))
    row = AssignmentRow(file=file.name, content=file.data, state=state)
    with ctx.site.database.begin() as db:
        db.add(row)
    return _back(ctx, row.id)


@router.get("/assignments/{assignment}")
def class_page(ctx: Instructor, assignment: RowId) -> Response:
    return _class_page(ctx, assignment)


@router.get("/assignments/{assignment}/file")
def assignment_file(ctx: Instructor, assignment: RowId) -> Response:
    with ctx.site.database() as db:
        row = _row(db, assignment)
    return download(row.file, row.content)


@router.post("/assignments/{assignment}/file")
def replace_file(ctx: Instructor, assignment: RowId) -> Response:
    """Deadlines, weights and overrides apply at once: no grade is stored, only results."""
    try:
        file = _assignment_file(ctx)
    except (InputError, Refusal) as error:
        return _class_page(ctx, assignment, as_refusal(error))
    with ctx.site.database.begin() as db:
        row = _row(db, assignment)
        row.file, row.content = file.name, file.data
    return _back(ctx, assignment)


@router.post("/assignments/{assignment}/state")
def set_state(ctx: Instructor, assignment: RowId) -> Response:
    if ctx.text("state") not in tuple(State):
        raise Refusal(Code.INVALID, msg("An assignment is hidden, open or closed."))
    with ctx.site.database.begin() as db:
        _row(db, assignment).state = State(ctx.text("state"))
    return _back(ctx, assignment)


@router.post("/assignments/{assignment}/regrade")
def start_regrade(ctx: Instructor, assignment: RowId) -> Response:
    """With the problems as they now are on disk."""
    ctx.site.assignments.reload()
    with ctx.site.database.begin() as db:
        ids = [problem.id for problem in _open(db, ctx, assignment).assignment.problems]
        chosen = [id for id in ids if ctx.text("problem") in ("", id)]
        which = [SubmissionRow.assignment_id == assignment, SubmissionRow.problem.in_(chosen)]
        if ctx.text("failed"):
            which.append(SubmissionRow.verdict == Verdict.JE)
        if near := bool(ctx.text("near_time_limit")):
            which.append(SubmissionRow.near_time_limit.is_(True))
        regrade(db, *which, fresh=near or bool(ctx.text("fresh")))
    return _back(ctx, assignment)


@router.post("/assignments/{assignment}/regrade/dismiss")
def dismiss_regrade(ctx: Instructor, assignment: RowId) -> Response:
    with ctx.site.database.begin() as db:
        dismiss_moved_grades(db, _row(db, assignment).id)
    return _back(ctx, assignment)


@router.get("/assignments/{assignment}/students/{person}")
def student_page(ctx: Instructor, assignment: RowId, person: RowId) -> Response:
    with ctx.site.database() as db:
        coursework, owner = _open(db, ctx, assignment), db.get(User, person)
        if owner is None:
            raise not_found()
        grades = grade(db, coursework, [owner])
        return ctx.page(
            "student.html",
            coursework=coursework,
            owner=owner,
            graded=grades.in_full(db),
            sources=grades.sources(db),
            history=history_of(db, coursework, owner).values(),
        )


@router.get("/assignments/{assignment}/grades.csv")
def download_grades(ctx: Instructor, assignment: RowId) -> Response:
    with ctx.site.database() as db:
        grades = _final(db, ctx, _open(db, ctx, assignment))
    return download("grades.csv", grades_csv(grades.outline))


@router.get("/assignments/{assignment}/reports.zip")
def download_reports(ctx: Instructor, assignment: RowId) -> Response:
    with ctx.site.database() as db:
        coursework = _open(db, ctx, assignment)
        grades = _final(db, ctx, coursework)
        graded, sources = grades.in_full(db), grades.sources(db)
    wanted = ctx.request.query_params.get("pages", "")
    locale = wanted if wanted in locales() else ctx.locale
    languages = ctx.site.assignments.settings.languages
    archive = downloads.reports_zip(graded, coursework.assignment, sources, languages, locale)
    return download("reports.zip", archive)


@router.post("/assignments/{assignment}/gradebook")
def fill_gradebook(ctx: Instructor, assignment: RowId) -> Response:
    with ctx.site.database() as db:
        coursework = _open(db, ctx, assignment)
        grades = _final(db, ctx, coursework)
    try:
        file = ctx.needed_file("file")
        gradebook = parse_gradebook(file.name, file.data, ctx.text("column").strip() or None)
    except (InputError, Refusal) as error:
        return _class_page(ctx, assignment, as_refusal(error))
    return ctx.page(
        "gradebook.html",
        coursework=coursework,
        gradebook=gradebook,
        upload=downloads.fill(gradebook, grades, coursework.assignment),
        held=[student for student in grades.outline.students if student.score is None],
    )


def _assignment_file(ctx: RequestContext) -> Source:
    file = ctx.needed_file("file")
    ctx.site.assignments.reload()  # it may name a problem that was added since the start
    ctx.site.assignments.parse(file.name, file.data)
    return file


def _row(db: Session, id: int) -> AssignmentRow:
    row = db.get(AssignmentRow, id)
    if row is None:
        raise not_found()
    return row


def _open(db: Session, ctx: RequestContext, id: int) -> Coursework:
    return ctx.site.assignments.open(db, ctx.user, id)


def _final(db: Session, ctx: RequestContext, coursework: Coursework) -> Grades:
    return grade(db, coursework, students(db), final=True)


def _back(ctx: RequestContext, assignment: int) -> Response:
    return ctx.redirect(f"/teach/assignments/{assignment}")


def _overview(ctx: RequestContext, refusal: Refusal | None = None) -> Response:
    sent = select(SubmissionRow.assignment_id, func.count()).where(
        SubmissionRow.mode == Mode.SUBMIT
    )
    with ctx.site.database() as db:
        return ctx.page(
            "teach.html",
            refusal,
            rows=db.scalars(select(AssignmentRow).order_by(AssignmentRow.id.desc())).all(),
            loaded={each.id: each for each in ctx.site.assignments.visible_to(db, ctx.user)},
            sent=dict(db.execute(sent.group_by(SubmissionRow.assignment_id)).all()),
            students=len(students(db)),
        )


def _class_page(ctx: RequestContext, id: int, refusal: Refusal | None = None) -> Response:
    assignments = ctx.site.assignments
    with ctx.site.database() as db:
        try:
            coursework = assignments.coursework(_row(db, id))
        except InputError as error:
            return ctx.page("broken.html", refusal or as_refusal(error), id=id)
        users = students(db)
        due = (SubmissionRow.assignment_id == id, SubmissionRow.mode == Mode.SUBMIT)
        waiting = db.scalar(select(func.count(SubmissionRow.due_at)).where(*due))
        graded = ctx.site.scoreboard.read(db, coursework, users)
        moved = moved_grades(db, coursework, users)
        near_limit = near_time_limit(db, coursework, users)
    results = (result for student in graded.students for result in student.results)
    return ctx.page(
        "class.html",
        refusal,
        coursework=coursework,
        graded=graded,
        waiting=waiting,
        moved=moved,
        near_limit=near_limit,
        outdated=[] if waiting else ctx.site.problems.changed_since(coursework, results),
        links={user.login: f"/teach/assignments/{id}/students/{user.id}" for user in users},
    )
