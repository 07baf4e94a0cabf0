"""Making and changing an assignment: in a form, as a file, or as a copy of another."""

import json
from collections.abc import Mapping
from zoneinfo import available_timezones

from fastapi import APIRouter, Response
from sqlalchemy import update

from grader.cache import digest
from grader.course.policy.assignment_reader import parse_assignment
from grader.errors import InputError
from grader.locale import msg, translate
from grader.source import Source
from grader.web.courses import decisions
from grader.web.courses.assignment_file import ABOUT_STUDENTS, values_of, with_decisions, written
from grader.web.courses.assignment_form import LISTS, AssignmentForm, FieldError
from grader.web.courses.assignments import assignment_row, title_of
from grader.web.http.access import Owner, RowId, Staff
from grader.web.http.context import RequestContext
from grader.web.http.files import download
from grader.web.refusal import Code, Refusal, as_refusal
from grader.web.routes.class_page import back, class_page, overview
from grader.web.storage.tables import AssignmentRow, State

router = APIRouter()
course_router = APIRouter(prefix="/teach")  # those whose path names no assignment

_FILE = "assignment.yaml"


@course_router.get("")
def list_assignments(ctx: Staff) -> Response:
    return overview(ctx)


@course_router.get("/assignments/new")
def new_form(ctx: Owner) -> Response:
    picked = "\n".join(ctx.request.query_params.getlist("exercise"))
    return _form_page(ctx, None, {"exercises": picked})


@course_router.post("/assignments/new")
def create(ctx: Owner) -> Response:
    form = _form(ctx, None)
    changes = _changes(ctx, form)
    try:
        content = _checked(ctx, _FILE, form.saved(changes))
    except InputError as error:
        return _form_page(ctx, None, changes, form.at_field(error))
    return back(ctx, _add(ctx, Source(_FILE, content)))


@router.get("/assignments/{assignment}/edit")
def edit_form(ctx: Owner, assignment: RowId) -> Response:
    with ctx.site.database() as db:
        return _form_page(ctx, assignment_row(db, assignment), {})


@router.post("/assignments/{assignment}/edit")
def edit(ctx: Owner, assignment: RowId) -> Response:
    """It applies at once, to earlier submissions too: no grade is stored, only results."""
    with ctx.site.database.begin() as db:
        row = decisions.locked(db, assignment)
        form = _form(ctx, row)
        changes = _changes(ctx, form)
        try:
            if ctx.text("seen") != digest(row.content):
                raise InputError(
                    msg(
                        "Somebody changed this assignment meanwhile, so nothing was saved. "
                        "Their changes and yours are both shown below. Check them, and save again."
                    )
                )
            if changes:
                row.content = _checked(ctx, row.file, form.saved(changes))
        except InputError as error:
            return _form_page(ctx, row, changes, form.at_field(error))
    return back(ctx, assignment)


@course_router.post("/assignments")
def import_file(ctx: Owner) -> Response:
    try:
        file = _uploaded(ctx)
    except (InputError, Refusal) as error:
        return overview(ctx, as_refusal(error))
    return back(ctx, _add(ctx, file))


@router.get("/assignments/{assignment}/file")
def export_file(ctx: Owner, assignment: RowId) -> Response:
    """With the decisions that are in force, so that a batch would give the same grades."""
    with ctx.site.database() as db:
        row = assignment_row(db, assignment)
        made = [decisions.as_decision(each) for each in decisions.in_force(row.decisions)]
    form = _form(ctx, row)
    listed = ["", *(form.fields()["exercises"] or "").casefold().split("\n")]
    made = [each for each in made if (each.exercise or "").casefold() in listed]
    return download(row.file, with_decisions(row.content, made, form.zone))


@router.post("/assignments/{assignment}/file")
def replace_file(ctx: Owner, assignment: RowId) -> Response:
    try:
        file = _uploaded(ctx)
        with ctx.site.database.begin() as db:
            row = decisions.locked(db, assignment)
            if ctx.text("seen") not in ("", digest(row.content)):
                raise InputError(
                    msg("Somebody changed this assignment meanwhile. Look at it, and try again.")
                )
            row.file, row.content = file.name, file.data
            overruled = decisions.import_file(db, row, ctx.user)
    except (InputError, Refusal) as error:
        return class_page(ctx, assignment, as_refusal(error))
    return back(ctx, assignment, "?overruled=1" if overruled else "")


@router.post("/assignments/{assignment}/copy")
def copy(ctx: Owner, assignment: RowId) -> Response:
    """Hidden, and with nothing that is about one student."""
    with ctx.site.database() as db:
        row = assignment_row(db, assignment)
    title = str.__str__(translate(msg("{title} (copy)", title=title_of(row)), ctx.locale))
    content = written(values_of(row.content, without=ABOUT_STUDENTS) | {"title": title})
    return back(ctx, _add(ctx, Source(row.file, content)), "/edit")


@router.post("/assignments/{assignment}/deleted")
def set_deleted(ctx: Owner, assignment: RowId) -> Response:
    deleted = ctx.text("deleted") == "yes"
    with ctx.site.database.begin() as db:
        this = update(AssignmentRow).where(AssignmentRow.id == assignment)
        db.execute(this.values(deleted=deleted))
    return (
        ctx.redirect(f"{ctx.base}/teach?deleted={assignment}") if deleted else back(ctx, assignment)
    )


def _add(ctx: RequestContext, file: Source) -> int:
    state = State.OPEN if ctx.text("open") else State.HIDDEN
    row = AssignmentRow(course_id=ctx.course.id, file=file.name, content=file.data, state=state)
    with ctx.site.database.begin() as db:
        db.add(row)
        decisions.import_file(db, row, ctx.user)
    return row.id


def _uploaded(ctx: RequestContext) -> Source:
    file = ctx.needed_file("file")
    ctx.site.assignments.reload()  # it may name a problem that was added a moment ago
    _checked(ctx, file.name, file.data)
    return file


def _checked(ctx: RequestContext, name: str, content: bytes) -> bytes:
    ctx.site.assignments.parse(ctx.course.id, name, content)
    parse_assignment(
        name, content, ctx.site.library.catalog_of(ctx.course.id)
    )  # with its decisions
    return content


def _form(ctx: RequestContext, row: AssignmentRow | None) -> AssignmentForm:
    catalog = ctx.site.library.catalog_of(ctx.course.id)
    ids = sorted(catalog.paths.keys() - catalog.broken.keys(), key=str.casefold)
    ids.sort(key=lambda id: id not in catalog.own_paths)
    return AssignmentForm(row.content if row else b"", {id: catalog.load(id) for id in ids})


def _changes(ctx: RequestContext, form: AssignmentForm) -> dict[str, str]:
    """The fields that differ from those that the sender was shown."""
    fields = form.fields()
    try:
        shown = fields | dict(json.loads(ctx.text("shown") or "{}"))
    except (ValueError, TypeError):
        raise Refusal(Code.INVALID, msg("The request could not be read.")) from None
    sent = {
        name: ctx.text(name).strip()
        for name in fields
        if name in ctx.form or name in ("late", "teams")
    }
    sent |= {name: "\n".join(map(str, ctx.form.getlist(name))) for name in LISTS}
    return {
        name: text
        for name, text in sent.items()
        if fields[name] is not None and set(text.split("\n")) != set(str(shown[name]).split("\n"))
    }


def _form_page(
    ctx: RequestContext,
    row: AssignmentRow | None,
    changes: Mapping[str, str],
    error: FieldError | None = None,
) -> Response:
    form, assignments = _form(ctx, row), ctx.site.assignments
    fields = form.fields()
    return ctx.page(
        "assignment_form.html",
        as_refusal(error) if error else None,
        row=row,
        seen=row and digest(row.content),
        shown=json.dumps(fields),
        fields={**fields, **changes},
        faulty=error.field if error else "",
        exercises=form.exercises,
        own=assignments.library.catalog_of(ctx.course.id).own_paths,
        installed=assignments.installed,
        zones=["UTC", *sorted(zone for zone in available_timezones() if "/" in zone)],
    )
