"""The JSON API, version 1. docs/api.md describes it; fields may be added, never changed."""

from dataclasses import replace
from typing import Annotated

from fastapi import APIRouter, Depends, Response
from pydantic import Base64Bytes, BaseModel, ConfigDict, ValidationError
from sqlalchemy.orm import Session

from grader import locale
from grader.errors import suggest
from grader.files import MIB
from grader.languages import guess_problem
from grader.locale import joined, msg
from grader.problem import Problem, localized
from grader.result import Style, points
from grader.result.classroom import ExerciseScore
from grader.source import Source
from grader.web.auth import accounts
from grader.web.courses.assignments import Coursework
from grader.web.courses.grades import attempts_in, released_marks
from grader.web.courses.history import HistoryEntry, history_of
from grader.web.courses.teams import team_of
from grader.web.http.access import MAX_BODY_MIB, MAX_UPLOAD_MIB, ApiCaller, RowId
from grader.web.http.context import RequestContext
from grader.web.http.files import with_plain_name
from grader.web.refusal import Code, Refusal
from grader.web.storage.tables import Mode, SubmissionRow, User, now
from grader.web.submissions import intake
from grader.web.submissions.uploads import as_one_source, check_size
from grader.web.submissions.visibility import find_submission

router = APIRouter(prefix="/api/v1")


class SubmissionBody(BaseModel):
    # A misspelt `mode` must not turn a practice run into an attempt.
    model_config = ConfigDict(extra="forbid")

    file: str
    source: str | None = None
    source_base64: Base64Bytes | None = None  # for an archive, or a file that is not in UTF-8
    problem: str | None = None
    assignment: int | None = None
    mode: Mode = Mode.SUBMIT
    input: str | None = None
    style: Style | None = None


async def _body(ctx: ApiCaller) -> SubmissionBody:
    """Not left to FastAPI, which would read a stranger's body before refusing them."""
    data = await ctx.request.body()
    try:
        body = SubmissionBody.model_validate_json(data)
    except ValidationError as invalid:
        if len(data) > MAX_BODY_MIB * MIB:  # only a project or a notebook may need more
            raise Refusal(Code.TOO_LARGE, msg("The request is too large.")) from None
        error = invalid.errors()[0]
        where = ".".join(map(str, error["loc"]))[:50] or msg("the body")
        raise Refusal(Code.INVALID, joined(": ", [where, error["msg"]])) from None
    if (body.source is None) == (body.source_base64 is None):
        raise Refusal(Code.INVALID, msg("source: give either this or `source_base64`"))
    if (body.input is not None) != (body.mode is Mode.INPUT):
        raise Refusal(Code.INVALID, msg("input: goes with the mode `input`, and with no other"))
    return body


@router.get("/me")
def me(ctx: ApiCaller) -> Response:
    held = ctx.user.active_memberships
    role = "instructor" if any(each.is_staff for each in held) else "student"
    courses = [
        {"id": each.course_id, "title": each.course.title, "term": each.course.term}
        | {"archived": each.course.archived, "role": each.role, "sections": each.sections}
        for each in held
    ]
    return ctx.json({"id": ctx.user.login, "name": ctx.user.name, "role": role, "courses": courses})


@router.get("/assignments")
def list_assignments(ctx: ApiCaller) -> Response:
    with ctx.site.database() as db:
        found = ctx.site.assignments.visible_to(db, ctx.user)
        return ctx.json({"assignments": [_assignment(db, ctx, each) for each in found]})


@router.post("/submissions", max_body_size=MAX_UPLOAD_MIB * MIB)
def submit(ctx: ApiCaller, body: Annotated[SubmissionBody, Depends(_body)]) -> Response:
    file = with_plain_name(Source(body.file, body.source_base64 or (body.source or "").encode()))
    source = with_plain_name(as_one_source([file], file.name))
    check_size(source)
    with ctx.site.database() as db:
        coursework, problem = _target(db, ctx, body, source)
    key = ctx.request.headers.get("idempotency-key", accounts.new_secret())
    new = intake.NewSubmission(
        coursework, problem, source, body.mode, key, body.input or "", body.style
    )
    return _one(ctx, intake.accept(ctx.site, ctx.user, new).id, 201)


@router.get("/submissions")
def list_submissions(ctx: ApiCaller) -> Response:
    with ctx.site.database() as db:
        visible = ctx.site.assignments.visible_to(db, ctx.user)
        attempts = attempts_in(db, visible, [ctx.user])
        found = {}
        for each in visible:
            rows = attempts[each.id][ctx.user.id]
            marks = released_marks(db, each, ctx.user, rows)
            for id, entry in history_of(db, each, ctx.user, rows).items():
                found[id] = _summary(ctx, entry.submission, entry.sender or ctx.user, entry, marks)
    return ctx.json({"submissions": [found[id] for id in sorted(found, reverse=True)]})


@router.get("/submissions/{run}")
def submission(ctx: ApiCaller, run: RowId) -> Response:
    return _one(ctx, run)


def _one(ctx: RequestContext, id: int, status: int = 200) -> Response:
    with ctx.site.database() as db:
        shown = find_submission(db, ctx.site.assignments, ctx.user, id)
        submission, owner = shown.submission, shown.owner
        sender = db.get_one(User, submission.user_id)
        history = history_of(db, shown.coursework, owner) if submission.verdict else {}
        marks = released_marks(
            db, shown.coursework, owner, [e.submission for e in history.values()]
        )
    summary = _summary(ctx, submission, sender, history.get(id), marks)
    return ctx.json(summary | {"result": shown.result, "error": shown.error}, status)


def _summary(
    ctx: RequestContext,
    submission: SubmissionRow,
    sender: User,
    attempt: HistoryEntry | None,
    marks: dict[int, ExerciseScore],
) -> dict[str, object]:
    counted = attempt and attempt.points
    return {
        "id": submission.id,
        "url": f"{ctx.site.address.url}/runs/{submission.id}",
        "assignment": submission.assignment_id,
        "problem": submission.problem,
        "mode": submission.mode,
        "file": submission.file,
        "sent_by": sender.login,
        "submitted_at": submission.submitted_at.isoformat(),
        "status": "pending" if submission.pending or submission.explain_on else "done",
        "explaining": bool(submission.explain_on) and not submission.pending,
        "verdict": submission.verdict,
        "score": submission.score and points(submission.score),
        "max_score": submission.max_score and points(submission.max_score),
        "points": counted and replace(counted, reason=locale.translate(counted.reason, ctx.locale)),
        "marks": _marks(marks.get(submission.id)),
    }


def _marks(counted: ExerciseScore | None) -> dict[str, object] | None:
    if not (counted and (by_hand := counted.by_hand) and (mark := by_hand.mark)):
        return None
    return {
        "score": by_hand.score,
        "max_score": by_hand.max_score,
        "total": counted.score,
        "items": by_hand.items,
        "adjustment": mark.adjustment,
        "comment": mark.comment,
        "lines": mark.lines,
    }


def _assignment(db: Session, ctx: RequestContext, coursework: Coursework) -> dict[str, object]:
    assignment = coursework.assignment
    deadline, team = assignment.deadline_for(*ctx.user.ids), team_of(db, coursework, ctx.user)
    mates = [{"id": each.login, "name": each.name} for each in team.members] if team else []
    return {
        "id": coursework.id,
        "course": coursework.course_id,
        "title": assignment.title,
        "open": coursework.accepts(ctx.user, now()),
        "deadline": deadline and deadline.isoformat(),
        "team": team and {"name": team.name, "members": mates},
        "feedback": assignment.feedback,
        "languages": [language.id for language in ctx.site.assignments.languages_of(coursework)],
        "exercises": [
            {
                "id": problem.id,
                "title": localized(problem.title, ctx.locale),
                "weight": assignment.weight(problem),
                "attempts_left": intake.attempts_left(db, ctx.user, coursework, problem.id),
            }
            for problem in assignment.problems
        ],
    }


def _target(
    db: Session, ctx: RequestContext, body: SubmissionBody, source: Source
) -> tuple[Coursework, Problem]:
    """Where a file goes. What is ambiguous is refused, since a wrong guess would cost a grade."""
    visible = ctx.site.assignments.visible_to(db, ctx.user)
    places = [each for each in visible if body.assignment in (None, each.id)]
    if not places:
        raise Refusal(Code.NOT_FOUND, msg("There is no such assignment."))
    places = [each for each in places if not each.archived] or places
    problems = {problem.id: problem for each in places for problem in each.assignment.problems}
    id = _problem_id(ctx, body, source, problems)
    places = [each for each in places if any(p.id == id for p in each.assignment.problems)]
    places = [each for each in places if each.accepts(ctx.user, now())] or places[:1]
    if len(places) > 1:
        choices = ", ".join(f"{each.id} ({each.assignment.title})" for each in places)
        raise Refusal(
            Code.INVALID,
            msg(
                "{id} is in several assignments; give the assignment, one of {choices}",
                id=id,
                choices=choices,
            ),
        )
    return places[0], places[0].problem(id)


def _problem_id(
    ctx: RequestContext, body: SubmissionBody, source: Source, known: dict[str, Problem]
) -> str:
    if body.problem is not None:
        named = [id for id in known if id.casefold() == body.problem.casefold()]
        if not named:
            name = body.problem[:100]
            hint = suggest(name, known) or msg("; the exercises are {ids}", ids=", ".join(known))
            raise Refusal(
                Code.NOT_FOUND, msg("{name}: no such exercise{hint}", name=name, hint=hint)
            )
        return named[0]
    found = guess_problem(source, ctx.site.assignments.settings.languages, list(known.values()))
    ids = [problem.id for problem in found] or list(known)
    if len(ids) > 1:
        raise Refusal(
            Code.INVALID,
            msg(
                "{file}: cannot tell which exercise this is; give the problem, one of {ids}",
                file=source.name,
                ids=", ".join(ids),
            ),
        )
    return ids[0]
