"""The instructor's pages of problems: starting, editing, checking and publishing one."""

import contextlib

from fastapi import APIRouter, Response
from sqlalchemy import delete, select
from sqlalchemy.orm import Session

from grader.course.policy.assignment_reader import parse_assignment
from grader.course.policy.assignment_spec import AssignmentSpec
from grader.errors import InputError, JudgeError
from grader.files import MIB
from grader.locale import msg
from grader.problem import Problem
from grader.result import from_json
from grader.source import Source
from grader.web.courses import problem_versions as versions
from grader.web.courses.problem_files import Files, checked, unzipped, uploaded, zipped
from grader.web.courses.problem_form import FILE, as_typed, changed, declared_id, fields_of
from grader.web.courses.reviews import Review
from grader.web.http.access import Owner
from grader.web.http.context import RequestContext
from grader.web.http.files import download
from grader.web.refusal import Code, Refusal, as_refusal, not_found
from grader.web.storage.tables import AssignmentRow, ProblemVersion, User, now
from grader.yamlfile import Document

MAX_UPLOAD_MIB = 64

router = APIRouter(prefix="/teach/problems")


@router.get("")
def problems_page(ctx: Owner) -> Response:
    catalog = ctx.site.library.catalog_of(ctx.course.id)
    saved: dict[str, list[ProblemVersion]] = {}
    with ctx.site.database() as db:
        for version in versions.versions_of(db, ctx.course.id):
            saved.setdefault(version.problem, []).append(version)
    return ctx.page(
        "problems.html",
        own=list(dict.fromkeys([*saved, *catalog.own_paths])),
        problems={id: catalog.load(id) for id in catalog.paths if id not in catalog.broken},
        saved={id: (all[0], versions.in_use(all)) for id, all in saved.items()},
        faults=catalog.faults,
    )


@router.get("/new")
def new_page(ctx: Owner) -> Response:
    return _new_page(ctx)


@router.post("", max_body_size=MAX_UPLOAD_MIB * MIB)
def create(ctx: Owner) -> Response:
    """From an upload, from another problem, or from a solution."""
    settings, name, next_page = ctx.site.assignments.settings, ctx.text("title"), "/edit"
    try:
        if uploads := ctx.files("file", "folder"):
            (name, files), next_page = uploaded(uploads), ""
        elif ctx.text("copy"):
            name, files = ctx.text("copy"), _files(ctx, ctx.text("copy"))
        elif "code" in ctx.form:
            file = f"solution{settings.languages.named(ctx.text('language')).extensions[0]}"
            solution = Source(file, as_typed(ctx.text("code")).encode())
            name, files = name.lower(), versions.drafted(name, solution, settings)
        else:
            raise InputError(msg("Choose a file first."))
        with ctx.site.database() as db:
            id = versions.free_id(db, ctx.site.library, ctx.course.id, declared_id(files) or name)
            versions.save(db, id, 1, files, ctx.membership)
    except (InputError, JudgeError) as error:
        return _new_page(ctx, Refusal(Code.INVALID, str(error)))
    return ctx.redirect(f"{ctx.base}/teach/problems/{id}{next_page}")


@router.get("/{id}")
def problem_page(ctx: Owner, id: str) -> Response:
    library, review = ctx.site.library, None
    problem: Problem | None = None
    with ctx.site.database() as db:
        saved = _saved(ctx, db, id)
        version = _chosen(saved, ctx.request.query_params.get("version", "")) if saved else None
        authors = {each.id: db.get(User, each.author_id) for each in saved}
        with contextlib.suppress(InputError):  # the review, or the fault, says why
            if version:
                ctx.site.reviewer.request(version)
                review = from_json(Review, version.review) if version.review else None
                problem = library.read(id, unzipped(version.archive), version.spec)[0]
            else:
                problem = library.catalog_of(ctx.course.id).load(id)
        return ctx.page(
            "problem.html",
            id=id,
            problem=problem,
            shown=version,
            versions=saved,
            published=versions.in_use(saved),
            authors=authors,
            review=review,
            fault=library.catalog_of(ctx.course.id).faults.get(id),
            on_disk=id in library.on_disk,
            own=bool(saved) or id in library.catalog_of(ctx.course.id).own_paths,
            used_by=_used_by(db, ctx.course.id, id),
        )


@router.get("/{id}/edit")
def edit_page(ctx: Owner, id: str) -> Response:
    with ctx.site.database() as db:
        return _edit_page(ctx, _chosen(_saved(ctx, db, id), ""))


@router.post("/{id}/edit", max_body_size=MAX_UPLOAD_MIB * MIB)
def edit(ctx: Owner, id: str) -> Response:
    """Only what was changed in the form is saved, so a colleague's other changes stay."""
    with ctx.site.database() as db:
        saved = _saved(ctx, db, id)
        latest, base = _chosen(saved, ""), _chosen(saved, ctx.text("base"))
        files = unzipped(latest.archive)
        shown, current = fields_of(unzipped(base.archive)), fields_of(files)
        typed = {name: as_typed(ctx.text(name)) for name in shown if name in ctx.form}
        changes = {name: text for name, text in typed.items() if text != shown[name]}
        try:
            if any(current.get(name) not in (shown[name], text) for name, text in changes.items()):
                raise InputError(
                    msg(
                        "Version {number} changed the same fields while you were editing. "
                        "Your text is below; saving again puts it in their place.",
                        number=latest.number,
                    )
                )
            edited = _with_uploads(ctx, changed(files, changes))
            if ctx.text("restore"):
                edited = unzipped(base.archive)
            if edited != files:
                ctx.site.reviewer.request(
                    versions.save(db, id, latest.number + 1, edited, ctx.membership)
                )
        except InputError as error:
            return _edit_page(ctx, latest, as_refusal(error), changes)
    return ctx.redirect(f"{ctx.base}/teach/problems/{id}")


@router.post("/{id}/check")
def check_again(ctx: Owner, id: str) -> Response:
    with ctx.site.database.begin() as db:
        version = _chosen(_saved(ctx, db, id), ctx.text("version"))
        version.review = None
    return ctx.redirect(f"{ctx.base}/teach/problems/{id}?version={version.number}")


@router.post("/{id}/publish")
def publish(ctx: Owner, id: str) -> Response:
    with ctx.site.database.begin() as db:
        version = _chosen(_saved(ctx, db, id), ctx.text("version"))
        if not (version.review and from_json(Review, version.review).groups):
            raise Refusal(Code.INVALID, msg("It can be published once its cases have been built."))
        problem = ctx.site.library.read(id, unzipped(version.archive), version.spec)[0]
        for number, title in _used_by(db, ctx.course.id, id).items():
            row, catalog = (
                db.get_one(AssignmentRow, number),
                ctx.site.library.catalog_of(ctx.course.id),
            )
            try:  # its rules may name a function that this version lacks
                parse_assignment(row.file, row.content, catalog, given=[problem], decisions=False)
            except InputError as error:
                why = msg("Change the assignment {title} first: {error}", title=title, error=error)
                raise InputError(why) from None
        version.published_at = now()
    ctx.site.library.refresh()
    return ctx.redirect(f"{ctx.base}/teach/problems/{id}?version={version.number}")


@router.get("/{id}/download")
def download_problem(ctx: Owner, id: str) -> Response:
    files = _files(ctx, id, ctx.request.query_params.get("version", ""))
    return download(f"{id}.zip", zipped({f"{id}/{name}": data for name, data in files.items()}))


@router.post("/{id}/delete")
def delete_problem(ctx: Owner, id: str) -> Response:
    with ctx.site.database.begin() as db:
        # What is left of a problem from the disk belongs to every course.
        course = ctx.course.id if _saved(ctx, db, id) else None
        if _used_by(db, course, id):
            raise Refusal(Code.INVALID, msg("An assignment uses this problem, so it is kept."))
        db.execute(delete(ProblemVersion).filter_by(course_id=course, problem=id))
    if course is None:
        ctx.site.library.forget(id)
    ctx.site.library.refresh()
    return ctx.redirect(f"{ctx.base}/teach/problems")


def _saved(ctx: RequestContext, db: Session, id: str) -> list[ProblemVersion]:
    """None for a problem that is built in or on disk."""
    saved = versions.versions_of(db, ctx.course.id, id) if id.isprintable() else []
    if not saved and id not in ctx.site.library.catalog_of(ctx.course.id).paths:
        raise not_found()
    return saved


def _chosen(saved: list[ProblemVersion], number: str) -> ProblemVersion:
    """The newest, unless a number is given."""
    for version in saved:
        if number in ("", str(version.number)):
            return version
    raise not_found()


def _files(ctx: RequestContext, id: str, number: str = "") -> Files:
    with ctx.site.database() as db:
        if saved := _saved(ctx, db, id):
            return unzipped(_chosen(saved, number).archive)
    return versions.copy_of(ctx.site.library, id)


def _with_uploads(ctx: RequestContext, files: Files) -> Files:
    if whole := ctx.files("file", "folder"):
        return uploaded(whole)[1]
    removed, folder = ctx.form.getlist("remove"), ctx.text("into").strip() or "."
    added = checked((f"{folder}/{file.name}", file.data) for file in ctx.files("added"))
    return {name: data for name, data in files.items() if name not in removed} | added


def _used_by(db: Session, course_id: int | None, id: str) -> dict[int, str]:
    """The titles of the assignments that have it, under any name, by their ids."""
    found = {}
    rows = select(AssignmentRow).filter_by(**{"course_id": course_id} if course_id else {})
    for row in db.scalars(rows):  # even a deleted one, which can be restored
        with contextlib.suppress(InputError):
            spec = Document(row.file, row.content, lambda _: None).parse(AssignmentSpec)
            if id.casefold() in (each.id.casefold() for each in spec.exercises):
                found[row.id] = spec.title or row.file
    return found


def _new_page(ctx: RequestContext, refusal: Refusal | None = None) -> Response:
    languages = sorted(
        ctx.site.assignments.settings.languages, key=lambda each: each.id != "python"
    )
    return ctx.page("problem_new.html", refusal, languages=languages, most_mib=MAX_UPLOAD_MIB)


def _edit_page(
    ctx: RequestContext,
    version: ProblemVersion,
    refusal: Refusal | None = None,
    typed: dict[str, str] | None = None,
) -> Response:
    files = unzipped(version.archive)
    fields = fields_of(files) | (typed or {})
    review = from_json(Review, version.review) if version.review else None
    return ctx.page(
        "problem_edit.html",
        refusal,
        shown=version,
        fields=fields,
        files=sorted(files, key=lambda name: (FILE + name not in fields, name.count("/"), name)),
        findings=review.findings if review else (),
    )
