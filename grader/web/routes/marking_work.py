"""The marking screen: of one submission, or of all that share a bug."""

import re
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from fastapi import APIRouter, Response
from sqlalchemy import select
from sqlalchemy.orm import Session

from grader.locale import msg
from grader.report.html.highlight import project_files
from grader.report.view.fault import faulty_lines
from grader.result import Result, from_json
from grader.result.fault import Fault
from grader.result.marks import LineComment, Mark
from grader.source import Source
from grader.web.courses import marking, members, rubrics
from grader.web.courses.assignments import Coursework
from grader.web.courses.decisions import locked
from grader.web.courses.marking import Work, bug_groups, files_of, queue_of, works_of
from grader.web.courses.marks import settings_of
from grader.web.courses.teams import with_teammates
from grader.web.http.access import RowId, Staff
from grader.web.http.context import RequestContext
from grader.web.http.masking import masker
from grader.web.refusal import Code, Refusal, not_found
from grader.web.routes.class_page import back
from grader.web.storage.tables import SubmissionRow, User, now
from grader.web.submissions.listings import changes

router = APIRouter()

_LINE_FIELD = re.compile(r"line/([0-9]{1,4})/([1-9][0-9]{0,5})")  # the file's number, the line's


@router.post("/next")
def next_unmarked(ctx: Staff, assignment: RowId) -> Response:
    after = ctx.text("after")
    after_id = int(after) if re.fullmatch("[0-9]{1,9}", after) else 0
    return _next(ctx, assignment, ctx.text("exercise"), after_id)


@router.get("/{run}")
def work_page(ctx: Staff, assignment: RowId, run: RowId) -> Response:
    return _work_page(ctx, assignment, run)


@router.post("/{run}")
def save_mark(ctx: Staff, assignment: RowId, run: RowId) -> Response:
    try:
        with ctx.site.database.begin() as db:
            locked(db, assignment)
            coursework, work = _open(db, ctx, assignment, run)
            if work.seen not in (ctx.text("seen"), ctx.text("replace")):
                why = msg("Somebody changed this mark meanwhile, so yours was not saved.")
                raise Refusal(Code.INVALID, why)
            mark = _typed_mark(ctx, work)
            reach = coursework.assignment.rubrics[mark.problem].reach
            mark = replace(
                mark,
                items=_checked_items(db, ctx, coursework, mark.problem),
                adjustment=rubrics.typed_points(ctx.text("adjustment"), -reach, reach),
                comment=rubrics.typed_text(mark.comment),
                lines=tuple(replace(e, text=rubrics.typed_text(e.text)) for e in mark.lines),
            )
            work.save(db, mark, ctx.user, finished=ctx.text("then") != "unfinished")
            for request in marking.requests_about(db, work.attempts):
                answer = rubrics.typed_text(ctx.text(f"answer/{request.id}"))
                if answer and not request.answer:
                    request.answer, request.answered_at = answer, now()
                    request.answered_by_id = ctx.user.id
    except Refusal as refusal:
        return _work_page(ctx, assignment, run, refusal)
    if ctx.text("then") == "next":
        return _next(ctx, assignment, mark.problem, run)
    return back(ctx, assignment, f"/marking/{run}")


@router.get("/{run}/group")
def group_page(ctx: Staff, assignment: RowId, run: RowId) -> Response:
    return _group_page(ctx, assignment, run)


@router.post("/{run}/group")
def mark_group(ctx: Staff, assignment: RowId, run: RowId) -> Response:
    """Adds to each chosen mark, and takes nothing from it. All are saved, or none."""
    try:
        with ctx.site.database() as db:
            coursework, work = _open(db, ctx, assignment, run)
            queue = _shared(db, ctx, coursework, work)["queue"]
        problem, picked = work.submission.problem, ctx.form.getlist("work")
        chosen = [entry for entry in queue if str(entry.id) in picked]
        if not picked:
            raise Refusal(Code.INVALID, msg("Choose at least one submission."))
        with ctx.site.database.begin() as db:
            coursework = ctx.site.assignments.coursework(locked(db, assignment))
            works = works_of(db, coursework, [entry.id for entry in chosen])
            if len(works) < len(picked) or any(
                each.seen != ctx.text(f"seen/{id}") for id, each in works.items()
            ):
                why = msg(
                    "Some of this work was marked or resubmitted meanwhile, so nothing was saved. "
                    "Check which are chosen, and save again."
                )
                raise Refusal(Code.INVALID, why)
            items = _checked_items(db, ctx, coursework, problem)
            comment = rubrics.typed_text(ctx.text("comment"))
            for entry in chosen:
                work = works[entry.id]
                mark = Mark(problem=problem) if work.is_resubmitted else work.mark
                mark = _commented(mark, comment, work, _fault(entry.result))
                mark = replace(mark, items=tuple(dict.fromkeys((*mark.items, *items))))
                finished = bool(ctx.text("finished")) or entry.by_hand.score is not None
                work.save(db, mark, ctx.user, finished=finished)
    except Refusal as refusal:
        return _group_page(ctx, assignment, run, refusal)
    return back(ctx, assignment, f"/marking/{run}/group")


def _next(ctx: RequestContext, assignment: int, problem: str, after: int) -> Response:
    with ctx.site.database() as db:
        coursework = ctx.site.assignments.open(db, ctx.user, assignment)
        graded = ctx.site.scoreboard.read(db, coursework, members.students(db, ctx.membership))
    with ctx.site.database.begin() as db:
        locked(db, assignment)
        id = marking.claim_next(db, queue_of(graded, problem), ctx.user, after)
    return back(ctx, assignment, f"/marking/{id}" if id else "/marking?done=1")


def _open(db: Session, ctx: RequestContext, assignment: int, run: int) -> tuple[Coursework, Work]:
    coursework = ctx.site.assignments.open(db, ctx.user, assignment)
    work = works_of(db, coursework, [run]).get(run)
    if work is None or work.submission.problem not in coursework.assignment.rubrics:
        raise not_found()
    return coursework, work


def _source(work: Work) -> Source:
    return Source(work.submission.file, work.submission.source)


def _fault(result: Result | None) -> Fault | None:
    return result.feedback.fault if result and result.feedback else None


def _typed_mark(ctx: RequestContext, work: Work) -> Mark:
    """As it was typed, so that a form that is refused can be shown again."""
    names, lines = list(files_of(_source(work))), []
    for field in filter(None, map(_LINE_FIELD.fullmatch, ctx.form)):
        if int(field[1]) < len(names) and (text := ctx.text(field[0]).strip()):
            lines.append(LineComment(names[int(field[1])], int(field[2]), text))
    return Mark(
        problem=work.submission.problem,
        items=tuple(map(str, ctx.form.getlist("item"))),
        comment=ctx.text("comment"),
        lines=tuple(lines),
    )


def _checked_items(
    db: Session, ctx: RequestContext, coursework: Coursework, problem: str
) -> tuple[str, ...]:
    """Those that are ticked, and a new one, which is added to the rubric."""
    known = coursework.assignment.rubrics
    items = tuple(dict.fromkeys(map(str, ctx.form.getlist("item"))))
    if problem not in known or len(known[problem].applied(items)) < len(items):
        why = msg("An item was deleted from the rubric meanwhile. Check the rest, and save again.")
        raise Refusal(Code.INVALID, why)
    if not (ctx.text("new-text") + ctx.text("new-points")).strip():
        return items
    item = rubrics.typed_item("", ctx.text("new-points"), ctx.text("new-text"))
    rubric = rubrics.with_item(known[problem], item, rubrics.uses(db, coursework.id, problem))
    rubrics.store(locked(db, coursework.id), {**known, problem: rubric})
    return (*items, rubric.items[-1].id)


def _commented(mark: Mark, text: str, work: Work, fault: Fault | None) -> Mark:
    """With the text on this work's own faulty line or, if none was found, on the whole."""

    def after(old: str) -> str:
        return old if text in old else f"{old}\n{text}".strip()

    files = files_of(_source(work))
    if not (text and fault and fault.lines and (fault.file in files or "" in files)):
        return replace(mark, comment=after(mark.comment))
    place = ("" if "" in files else fault.file, fault.lines[0])
    texts = {(each.file, each.line): each.text for each in mark.lines}
    texts[place] = after(texts.get(place, ""))
    return replace(mark, lines=tuple(LineComment(*at, each) for at, each in texts.items()))


def _shared(db: Session, ctx: RequestContext, coursework: Coursework, work: Work) -> dict[str, Any]:
    """What both pages show."""
    users, problem = members.students(db, ctx.membership), work.submission.problem
    graded = ctx.site.scoreboard.read(db, coursework, users)
    queue, settings = queue_of(graded, problem), settings_of(db, coursework.id)
    entry = next((each for each in queue if each.id == work.submission.id), None)
    bug, group = next(
        ((bug, some) for bug, some in bug_groups(graded, problem, queue) if entry in some),
        (None, []),
    )

    def mask(*ids: int) -> Callable[[str], str]:
        """Of these submissions. It hides teammates whom this marker does not mark, too."""
        if not settings.names_hidden:
            return masker([])
        sent = db.scalars(select(SubmissionRow).where(SubmissionRow.id.in_(ids))).all()
        named = with_teammates(db, coursework.id, {each.user_id for each in sent})
        return masker(db.scalars(select(User).where(User.id.in_(named))), (e.file for e in sent))

    return {
        "coursework": coursework,
        "problem": coursework.problem(problem),
        "rubric": coursework.assignment.rubrics[problem],
        "settings": settings,
        "queue": queue,
        "entry": entry,
        "bug": bug,
        "group": group,
        "mask_of": mask,
    }


def _work_page(
    ctx: RequestContext, assignment: int, run: int, refusal: Refusal | None = None
) -> Response:
    with ctx.site.database() as db:
        coursework, work = _open(db, ctx, assignment, run)
        source, stored = _source(work), work.submission.result
        result = from_json(Result, stored) if stored else None
        mark, changed = work.mark, []
        lost: list[LineComment] = []
        if work.marked and work.is_resubmitted:
            old = Source(work.marked.file, work.marked.source)
            (mark, lost), changed = marking.carried(mark, old, source), changes(old, source)
        numbers = {file.name: number for number, file in enumerate(source.files)}
        return ctx.page(
            "marking_work.html",
            refusal,
            work=work,
            row=work.rows.get(work.marked.id) if work.marked else None,
            claimant=marking.claimant(work.rows.get(run)),
            mark=_typed_mark(ctx, work) if refusal else mark,
            lost=lost,
            changes=changed,
            source=source,
            files=[(numbers[each.source.name], each) for each in project_files(source)],
            result=result and replace(result, file=""),
            fault=_fault(result),
            requests=marking.requests_about(db, work.attempts),
            **_shared(db, ctx, coursework, work),
        )


def _group_page(
    ctx: RequestContext, assignment: int, run: int, refusal: Refusal | None = None
) -> Response:
    with ctx.site.database() as db:
        coursework, work = _open(db, ctx, assignment, run)
        shared = _shared(db, ctx, coursework, work)
        if not shared["group"]:
            return back(ctx, assignment, "/marking")
        faults = {entry.id: _fault(entry.result) for entry in shared["group"]}
        return ctx.page(
            "marking_group.html",
            refusal,
            works=works_of(db, coursework, faults),
            faults={id: faulty_lines(fault) for id, fault in faults.items() if fault},
            **shared,
        )
