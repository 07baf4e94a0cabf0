"""The JSON API, version 1. docs/api.md describes it; fields may be added, never changed."""

from typing import Annotated

from fastapi import APIRouter, Depends, Response
from pydantic import BaseModel, ConfigDict, ValidationError
from sqlalchemy import select
from sqlalchemy.orm import Session

from grader.errors import suggest
from grader.languages import guess_problem
from grader.problem import Problem, translate
from grader.result import Style, points, to_json
from grader.source import Source
from grader.web import accounts, intake
from grader.web.library import Coursework
from grader.web.refusal import Code, Refusal
from grader.web.runs import find_run
from grader.web.tables import Mode, Submission, now
from grader.web.visit import ApiCaller, RowId, Visit, plain_file_name

router = APIRouter(prefix="/api/v1")


class NewSubmission(BaseModel):
    # A misspelt `mode` must not turn a trial into an attempt.
    model_config = ConfigDict(extra="forbid")

    file: str
    source: str
    problem: str | None = None
    assignment: int | None = None
    mode: Mode = Mode.SUBMIT
    input: str | None = None
    style: Style | None = None


async def _body(visit: ApiCaller) -> NewSubmission:
    """Not left to FastAPI, which would read a stranger's body before refusing them."""
    try:
        body = NewSubmission.model_validate_json(await visit.request.body())
    except ValidationError as invalid:
        error = invalid.errors()[0]
        where = ".".join(map(str, error["loc"])) or "the body"
        raise Refusal(Code.INVALID, "{where}: {why}", where=where[:50], why=error["msg"]) from None
    if (body.input is not None) != (body.mode is Mode.INPUT):
        raise Refusal(Code.INVALID, "input: goes with the mode `input`, and with no other")
    return body


@router.get("/me")
def me(visit: ApiCaller) -> Response:
    return _json({"id": visit.user.login, "name": visit.user.name, "role": visit.user.role})


@router.get("/assignments")
def assignments(visit: ApiCaller) -> Response:
    with visit.site.database() as db:
        found = visit.site.library.visible_to(db, visit.user)
        return _json({"assignments": [_assignment(db, visit, each) for each in found]})


@router.post("/submissions")
def submit(visit: ApiCaller, body: Annotated[NewSubmission, Depends(_body)]) -> Response:
    source = Source(plain_file_name(body.file), body.source.encode())
    intake.check_size(source.data)
    with visit.site.database() as db:
        coursework, problem = _target(db, visit, body, source)
    key = visit.request.headers.get("idempotency-key", accounts.new_secret())
    entry = intake.Entry(coursework, problem, source, body.mode, key, body.input or "", body.style)
    return _one(visit, intake.accept(visit.site, visit.user, entry).id, 201)


@router.get("/submissions")
def submissions(visit: ApiCaller) -> Response:
    with visit.site.database() as db:
        visible = [each.id for each in visit.site.library.visible_to(db, visit.user)]
        own = select(Submission).where(
            Submission.user_id == visit.user.id,
            Submission.mode == Mode.SUBMIT,
            Submission.assignment_id.in_(visible),
        )
        found = db.scalars(own.order_by(Submission.id.desc()))
        return _json({"submissions": [_summary(visit, each) for each in found]})


@router.get("/submissions/{run}")
def submission(visit: ApiCaller, run: RowId) -> Response:
    return _one(visit, run)


def _one(visit: Visit, id: int, status: int = 200) -> Response:
    with visit.site.database() as db:
        run = find_run(db, visit.site.library, visit.user, id)
    return _json(
        _summary(visit, run.submission) | {"result": run.result, "error": run.error}, status
    )


def _summary(visit: Visit, submission: Submission) -> dict[str, object]:
    return {
        "id": submission.id,
        "url": f"{visit.site.address.url}/runs/{submission.id}",
        "assignment": submission.assignment_id,
        "problem": submission.problem,
        "mode": submission.mode,
        "file": submission.file,
        "submitted_at": submission.submitted_at.isoformat(),
        "status": "pending" if submission.pending else "done",
        "verdict": submission.verdict,
        "score": submission.score and points(submission.score),
        "max_score": submission.max_score and points(submission.max_score),
    }


def _assignment(db: Session, visit: Visit, coursework: Coursework) -> dict[str, object]:
    assignment = coursework.assignment
    deadline = assignment.deadline_for(*visit.user.ids)
    return {
        "id": coursework.id,
        "title": assignment.title,
        "open": coursework.accepts(visit.user, now()),
        "deadline": deadline and deadline.isoformat(),
        "feedback": assignment.feedback,
        "languages": [language.id for language in visit.site.library.languages_of(coursework)],
        "exercises": [
            {
                "id": problem.id,
                "title": translate(problem.title, visit.locale),
                "weight": assignment.weight(problem),
                "attempts_left": intake.attempts_left(db, visit.user, coursework, problem.id),
            }
            for problem in assignment.problems
        ],
    }


def _target(
    db: Session, visit: Visit, body: NewSubmission, source: Source
) -> tuple[Coursework, Problem]:
    """Where a file goes. What is ambiguous is refused, since a wrong guess would cost a grade."""
    visible = visit.site.library.visible_to(db, visit.user)
    places = [each for each in visible if body.assignment in (None, each.id)]
    if not places:
        raise Refusal(Code.NOT_FOUND, "There is no such assignment.")
    problems = {problem.id: problem for each in places for problem in each.assignment.problems}
    id = _problem_id(visit, body, source, problems)
    places = [each for each in places if any(p.id == id for p in each.assignment.problems)]
    places = [each for each in places if each.accepts(visit.user, now())] or places[:1]
    if len(places) > 1:
        choices = ", ".join(f"{each.id} ({each.assignment.title})" for each in places)
        words = "{id} is in several assignments; give the assignment, one of {choices}"
        raise Refusal(Code.INVALID, words, id=id, choices=choices)
    return places[0], problems[id]


def _problem_id(
    visit: Visit, body: NewSubmission, source: Source, known: dict[str, Problem]
) -> str:
    if body.problem is not None:
        named = [id for id in known if id.casefold() == body.problem.casefold()]
        if not named:
            name = body.problem[:100]
            hint = suggest(name, known) or f"; the exercises are {', '.join(known)}"
            raise Refusal(Code.NOT_FOUND, "{name}: no such exercise{hint}", name=name, hint=hint)
        return named[0]
    found = guess_problem(source, visit.site.library.settings.languages, list(known.values()))
    ids = [problem.id for problem in found] or list(known)
    if len(ids) > 1:
        words = "{file}: cannot tell which exercise this is; give the problem, one of {ids}"
        raise Refusal(Code.INVALID, words, file=source.name, ids=", ".join(ids))
    return ids[0]


def _json(value: object, status: int = 200) -> Response:
    return Response(to_json(value), status, media_type="application/json")
