"""Judging submissions again, and what that did to the grades."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from sqlalchemy import ColumnElement, case, select, true, update
from sqlalchemy.orm import Session

from grader.cache import digest
from grader.locale import msg
from grader.result import Verdict
from grader.result.classroom import StudentResult
from grader.web.courses.assignments import Coursework
from grader.web.courses.grades import compared
from grader.web.courses.teams import with_teammates
from grader.web.refusal import Code, Refusal
from grader.web.storage.tables import Mode, SubmissionRow, User, now

Move = tuple[StudentResult, StudentResult]  # before and after

_SCORED = ("verdict", "score", "max_score")
_NO_PREVIEW: dict[Any, Any] = {"previewing": False, "preview": None, "preview_result": None}


@dataclass(frozen=True)
class Preview:
    attempts: int
    waiting: int
    failures: list[str]  # the cause of each judge error; those attempts keep their result
    changed: int  # attempts, whether or not they count
    moves: list[Move]  # those who lose most come first
    stamp: str

    def going(self, sign: int) -> list[Move]:
        """Those whose total goes down (-1), up (1) or neither."""
        return [move for move in self.moves if (_gain(move) > 0) - (_gain(move) < 0) == sign]


def regrade(db: Session, *which: ColumnElement[bool], fresh: bool = False) -> None:
    """Makes submissions due again. Each keeps its result until the new one is stored."""
    # A second regrade keeps the scores from before the first, so a double click hides no change.
    first = SubmissionRow.previous_verdict.is_(None)
    previous = {
        kept: case((first, current), else_=kept)
        for kept, current in (
            (SubmissionRow.previous_verdict, SubmissionRow.verdict),
            (SubmissionRow.previous_score, SubmissionRow.score),
            (SubmissionRow.previous_max_score, SubmissionRow.max_score),
        )
    }
    due = update(SubmissionRow).where(SubmissionRow.mode == Mode.SUBMIT, *which).values(previous)
    db.execute(
        due.values(
            due_at=now(),
            failures=0,
            version=SubmissionRow.version + 1,
            fresh=true() if fresh else SubmissionRow.fresh,
            **_NO_PREVIEW,
        )
    )


def start_preview(db: Session, assignment: int, *which: ColumnElement[bool], fresh: bool) -> None:
    """Has submissions judged again, with the new outcome kept beside the one that counts."""
    discard_preview(db, assignment)
    own = (SubmissionRow.assignment_id == assignment, SubmissionRow.mode == Mode.SUBMIT)
    db.execute(
        update(SubmissionRow)
        .where(*own, *which)
        .values(previewing=True, failures=0, version=SubmissionRow.version + 1)
        .values(fresh=true() if fresh else SubmissionRow.fresh)
    )


def columns_to_store(submission: SubmissionRow, outcome: dict[str, Any]) -> dict[str, Any]:
    """Where a finished job's outcome goes. One without a verdict asks for another try."""
    if submission.pending or not submission.previewing:
        return outcome | _history(submission, outcome)
    if "verdict" not in outcome:
        return {"failures": outcome["failures"]}
    preview = {key: outcome[key] for key in (*_SCORED, "near_time_limit", "explain_on", "error")}
    done = {"previewing": False, "fresh": False}
    return done | {"preview": preview, "preview_result": outcome["result"]}


def preview_of(db: Session, coursework: Coursework, users: Sequence[User]) -> Preview | None:
    if not (rows := _previewed(db, coursework.id)):
        return None
    outcomes = [(row, row.preview) for row in rows if row.preview]
    failures = [new["error"] or "" for _, new in outcomes if new["score"] is None]
    changed = [row for row, new in outcomes if new["score"] is not None and _differs(row, new)]
    waiting = len(rows) - len(outcomes)
    ids = with_teammates(db, coursework.id, {row.user_id for row in changed})
    users = [user for user in users if user.id in ids and not waiting]
    pairs = compared(db, coursework, users, {}, {"previewed": True})
    moves = [pair for pair in pairs if _moved(*pair)]
    moves.sort(key=_gain)
    return Preview(len(rows), waiting, failures, len(changed), moves, _stamp(rows))


def apply_preview(db: Session, assignment: int, seen: str) -> None:
    """Stores the very results that were shown. A judge error replaces none."""
    rows = _previewed(db, assignment)
    if seen != _stamp(rows) or any(row.previewing for row in rows):
        raise Refusal(Code.INVALID, msg("The preview has changed meanwhile. Look at it again."))
    for row in rows:
        if (new := row.preview) and new["score"] is not None:
            values = new | _history(row, new) | {"verdict": Verdict(new["verdict"])}
            if row.previous_verdict is None:
                values |= {f"previous_{key}": getattr(row, key) for key in _SCORED}
            this = update(SubmissionRow).where(SubmissionRow.id == row.id)
            db.execute(this.values(result=SubmissionRow.preview_result, **values))
    discard_preview(db, assignment)


def discard_preview(db: Session, assignment: int) -> None:
    previewed = update(SubmissionRow).where(*_in_preview(assignment))
    db.execute(previewed.values(version=SubmissionRow.version + 1, **_NO_PREVIEW))


def _in_preview(assignment: int) -> tuple[ColumnElement[bool], ...]:
    previewed = SubmissionRow.previewing | SubmissionRow.preview.is_not(None)
    return SubmissionRow.assignment_id == assignment, previewed


def _previewed(db: Session, assignment: int) -> Sequence[SubmissionRow]:
    return db.scalars(select(SubmissionRow).where(*_in_preview(assignment))).all()


def _stamp(rows: Sequence[SubmissionRow]) -> str:
    return digest(sorted((row.id, str(row.preview)) for row in rows))


def _differs(row: SubmissionRow, new: dict[str, Any]) -> bool:
    return any(getattr(row, key) != new[key] for key in _SCORED)


def _gain(move: Move) -> float:
    return (move[1].score or 0) - (move[0].score or 0)


def _moved(old: StudentResult, new: StudentResult) -> bool:
    """A gain on one exercise may hide a loss on another."""
    before, after = ([one.score, *(each.score for each in one.scores)] for one in (old, new))
    return before != after


def _history(row: SubmissionRow, new: dict[str, Any]) -> dict[str, Any]:
    """Keeps the score that `new` is about to replace, for the student to see."""
    if row.score is None or "verdict" not in new or not _differs(row, new):
        return {}
    earlier = [row.verdict, row.score, row.max_score, now().isoformat()]
    return {"regrades": [*(row.regrades or ()), earlier]}


def moved_grades(db: Session, coursework: Coursework, users: Sequence[User]) -> list[Move] | None:
    """Before and after the regrades not yet dismissed; None if there are no such regrades."""
    changed = SubmissionRow.previous_score.is_distinct_from(SubmissionRow.score) | (
        SubmissionRow.previous_max_score.is_distinct_from(SubmissionRow.max_score)
    )
    regraded = db.execute(select(SubmissionRow.user_id, changed).where(*_done(coursework.id))).all()
    if not regraded:
        return None
    ids = with_teammates(db, coursework.id, {id for id, differs in regraded if differs})
    users = [user for user in users if user.id in ids]
    pairs = compared(db, coursework, users, {"before_regrade": True}, {})
    return [pair for pair in pairs if _moved(*pair)]


def dismiss_moved_grades(db: Session, assignment: int) -> None:
    db.execute(update(SubmissionRow).where(*_done(assignment)).values(previous_verdict=None))


def _done(assignment: int) -> tuple[ColumnElement[bool], ...]:
    return (
        SubmissionRow.assignment_id == assignment,
        SubmissionRow.previous_verdict.is_not(None),
        SubmissionRow.due_at.is_(None),
    )
