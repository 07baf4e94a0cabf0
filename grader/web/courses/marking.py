"""The work that is to be marked, who takes which, and saving a mark."""

import difflib
from collections.abc import Iterable, Sequence
from dataclasses import astuple, dataclass, field, replace
from datetime import timedelta

from sqlalchemy import select, update
from sqlalchemy.orm import Session

from grader.result import Result
from grader.result.classroom import ClassResult, ExerciseScore, StudentResult
from grader.result.feedback import BugGroup
from grader.result.marks import HandScore, LineComment, Mark, MarkState
from grader.source import Source
from grader.web.courses.assignments import Coursework
from grader.web.courses.grades import attempts_of
from grader.web.courses.marks import as_mark, mark_rows
from grader.web.storage.marks import MarkRow, RegradeRequest
from grader.web.storage.tables import SubmissionRow, User, now

_CLAIM = timedelta(minutes=15)
_MOST_COMPARED_LINES = 2000


@dataclass
class QueueEntry:
    """A submission that counts. A team's is one entry."""

    id: int
    counted: ExerciseScore
    by_hand: HandScore
    result: Result | None
    students: list[StudentResult] = field(default_factory=list)
    to_mark: bool = False  # it has no mark, and no override takes the place of one


def queue_of(graded: ClassResult, problem: str) -> list[QueueEntry]:
    """In the order of handing in, which gives no name away."""
    entries: dict[int, QueueEntry] = {}
    for student in graded.students:
        for score in student.scores:
            if score.problem == problem and score.by_hand and (id := score.by_hand.submission):
                result = next((each for each in student.results if each.problem == problem), None)
                entry = entries.setdefault(id, QueueEntry(id, score, score.by_hand, result))
                entry.students.append(student)
                settled = score.override is not None or student.override is not None
                entry.to_mark |= score.by_hand.state is not MarkState.MARKED and not settled
    return [entries[id] for id in sorted(entries)]


def bug_groups(
    graded: ClassResult, problem: str, queue: Sequence[QueueEntry]
) -> list[tuple[BugGroup, list[QueueEntry]]]:
    """Those with more than one submission, the largest first."""
    of_student = {student.id: entry for entry in queue for student in entry.students}
    groups = []
    for bug in (each for each in graded.bugs if each.problem == problem):
        members = {of_student[id].id: of_student[id] for id in bug.students if id in of_student}
        if len(members) > 1:
            groups.append((bug, [members[id] for id in sorted(members)]))
    return groups


def claim_next(db: Session, queue: Sequence[QueueEntry], by: User, after: int = 0) -> int | None:
    """The next unmarked work that no other marker has taken. The assignment is locked."""
    ids = sorted((each.id for each in queue if each.to_mark), key=lambda id: (id <= after, id))
    outdated = {each.id for each in queue if each.by_hand.state is MarkState.OUTDATED}
    db.execute(update(MarkRow).filter_by(claimed_by_id=by.id).values(claimed_by_id=None))
    rows = mark_rows(db, ids)
    for id in ids:
        row = rows.get(id) or MarkRow(submission_id=id)
        if not claimant(row) and (not row.finished or id in outdated):
            row.claimed_by_id, row.claimed_at = by.id, now()
            db.add(row)
            return id
    return None


def claimant(row: MarkRow | None) -> User | None:
    is_fresh = row and row.claimed_at and now() - row.claimed_at < _CLAIM
    return row.claimed_by if row and is_fresh else None


@dataclass(frozen=True)
class Work:
    """A submission, with the marks of all of its sender's attempts at the exercise."""

    submission: SubmissionRow
    attempts: Sequence[SubmissionRow]
    rows: dict[int, MarkRow]

    @property
    def seen(self) -> str:
        """Goes up with each change, so a form can say what its sender saw."""
        return str(sum(row.version for row in self.rows.values()))

    @property
    def marked(self) -> SubmissionRow | None:
        """The attempt whose mark this one has or, failing that, starts from."""
        this = self.submission
        if this.id in self.rows and self.rows[this.id].version:
            return this
        done = [each for each in self.attempts if (r := self.rows.get(each.id)) and r.finished]
        return next(reversed([each for each in done if each.sha256 == this.sha256] or done), None)

    @property
    def is_resubmitted(self) -> bool:
        return bool(self.marked and self.marked.sha256 != self.submission.sha256)

    @property
    def mark(self) -> Mark:
        """Of `marked`, or else an empty one."""
        problem, marked = self.submission.problem, self.marked
        return as_mark(self.rows[marked.id], problem, "") if marked else Mark(problem=problem)

    def save(self, db: Session, mark: Mark, by: User, *, finished: bool) -> None:
        """The assignment is locked, and the caller has compared `seen`."""
        row = self.rows.get(self.submission.id) or MarkRow(submission_id=self.submission.id)
        row.items, row.adjustment, row.comment = list(mark.items), mark.adjustment, mark.comment
        row.lines = [list(astuple(each)) for each in mark.lines]
        row.version, row.finished = (row.version or 0) + 1, finished
        row.marked_by_id, row.marked_at, row.claimed_by_id = by.id, now(), None
        db.add(row)


def works_of(db: Session, coursework: Coursework, ids: Iterable[int]) -> dict[int, Work]:
    senders = select(SubmissionRow, User).join(User, SubmissionRow.user_id == User.id)
    found = db.execute(senders.where(SubmissionRow.id.in_(ids))).all()
    sent = attempts_of(db, coursework, list({user: None for _, user in found}))
    rows = mark_rows(db, {each.id for attempts in sent.values() for each in attempts})
    works = {}
    for submission, user in found:
        attempts = [each for each in sent[user.id] if each.problem == submission.problem]
        if submission in attempts:  # not a practice run
            own = {each.id: rows[each.id] for each in attempts if each.id in rows}
            works[submission.id] = Work(submission, attempts, own)
    return works


def requests_about(db: Session, attempts: Iterable[SubmissionRow]) -> Sequence[RegradeRequest]:
    about = RegradeRequest.submission_id.in_(each.id for each in attempts)
    return db.scalars(select(RegradeRequest).where(about).order_by(RegradeRequest.id)).all()


def files_of(source: Source) -> dict[str, Source]:
    """By the names that comments use."""
    return {file.name if source.is_project else "": file for file in source.files}


def carried(mark: Mark, old: Source, new: Source) -> tuple[Mark, list[LineComment]]:
    """The mark with its comments where their lines now are, and those whose lines are gone."""
    olds, news = files_of(old), files_of(new)
    places: dict[tuple[str, int], int] = {}
    for name in {each.file for each in mark.lines} & olds.keys() & news.keys():
        before, after = (
            files[name].text.split("\n")[:_MOST_COMPARED_LINES] for files in (olds, news)
        )
        for a, b, size in difflib.SequenceMatcher(None, before, after).get_matching_blocks():
            places |= {(name, a + n): b + n for n in range(1, size + 1)}
    kept = [replace(e, line=places[e.file, e.line]) for e in mark.lines if astuple(e)[:2] in places]
    lost = [each for each in mark.lines if (each.file, each.line) not in places]
    return replace(mark, lines=tuple(kept)), lost
