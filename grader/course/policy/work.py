"""What each student handed in, as the policy needs to know it."""

from dataclasses import dataclass
from datetime import datetime

from grader.result import Result, Verdict
from grader.result.classroom import Ungraded
from grader.result.marks import Mark


@dataclass(frozen=True)
class Issue:
    """Something that a person must look at before there can be a grade."""

    path: str
    reason: str
    problem: str | None = None  # the only exercise that it concerns
    stray: bool = False  # a file of no exercise, which matters only while some exercise lacks one


@dataclass(frozen=True)
class Handin:
    problem: str
    path: str
    name: str  # as it is judged
    sha256: str


@dataclass(frozen=True, kw_only=True)
class Outcome:
    """What judging one submission gave. The policy needs no more of a result than this."""

    problem: str
    path: str
    file_name: str  # as the student named it
    verdict: Verdict
    score: float | None  # None until the judge has given one
    max_score: float
    error: str = ""  # why there is no score
    result: Result | None = None  # passed on to the reports
    sha256: str = ""  # of the work, by which a mark is tied to it
    submission: int | None = None  # its id on the web judge

    @classmethod
    def of(cls, result: Result, file_name: str = "") -> "Outcome":
        return cls(
            problem=result.problem,
            path=result.file,
            file_name=file_name or result.file,
            verdict=result.verdict,
            score=result.score,
            max_score=result.max_score,
            error=result.message if result.score is None else "",
            result=result,
            sha256=result.sha256,
        )


@dataclass(frozen=True, kw_only=True)
class Attempt:
    outcomes: tuple[Outcome, ...] = ()  # at most one for each exercise
    time: datetime | None = None
    flagged_late: bool | None = None  # by a course system that says whether, but not how, late
    files: tuple[Handin, ...] = ()
    issues: tuple[Issue, ...] = ()
    set_aside: tuple[Ungraded, ...] = ()
    notes: tuple[str, ...] = ()
    return_name: str = ""  # under which the course system takes feedback back


@dataclass(frozen=True)
class Student:
    id: str
    name: str
    attempts: tuple[Attempt, ...] = ()  # the oldest first
    aliases: tuple[str, ...] = ()
    roster_id: str | None = None
    issues: tuple[Issue, ...] = ()  # about who this is, whichever attempt counts
    notes: tuple[str, ...] = ()
    team: str = ""  # as the roster names it
    marks: tuple[Mark, ...] = ()  # of any attempt, the oldest first

    @property
    def ids(self) -> tuple[str, ...]:
        return (self.id, *([self.roster_id] if self.roster_id else []), *self.aliases)
