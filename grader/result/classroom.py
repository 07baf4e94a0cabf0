"""The result of grading a class: what `results.json` holds and the reports show."""

from dataclasses import dataclass
from enum import StrEnum

from grader.locale import joined, msg, plural
from grader.result.feedback import BugGroup
from grader.result.marks import HandScore, MarkState
from grader.result.submission import SCHEMA, Result
from grader.result.verdict import Verdict
from grader.result.visibility import FeedbackLevel, HintLevel


class Status(StrEnum):
    GRADED = "graded"
    NOT_SUBMITTED = "not_submitted"
    ATTENTION = "attention"
    EXCUSED = "excused"  # from the whole assignment
    UNMARKED = "unmarked"  # there is no total until the work is marked by hand


@dataclass(frozen=True)
class Exercise:
    id: str
    title: str
    max_score: float  # its weight in the total


@dataclass(frozen=True)
class ExerciseScore:
    """What one exercise adds to a student's total, and why."""

    problem: str
    score: float | None  # the points that count; None while they are held back
    earned: float | None = None  # at the exercise's weight, before lateness and any override
    verdict: Verdict | None = None  # None where nothing was judged
    attempt: int | None = None  # which of the student's attempts counts, from 1
    file_name: str = ""  # as the student named it, without what a course system adds
    late_days: int = 0
    late_percent: float = 0  # taken from `earned`, unless there is an override
    override: str | None = None  # the instructor's reason for setting the score by hand
    adjustment: float = 0  # a bonus or, below 0, a deduction; it is already in `score`
    excused: str | None = None  # the reason why it is in neither the total nor the maximum
    by_hand: HandScore | None = None  # its points are in `score`, and not in `earned`
    awaits_marks: bool = False  # that is why there is no score

    @property
    def explanation(self) -> str:
        """Why the score is not simply what the program earned; empty where it is."""
        if self.awaits_marks and self.by_hand:
            waiting = msg("The rest is marked by hand, and there is no mark yet.")
            if self.by_hand.state is MarkState.RESUBMITTED:
                waiting = msg("Other work was handed in after marking, and has to be marked again.")
            return joined(" ", [msg("The program earned {points}.", points=self.earned), waiting])
        if self.score is None:
            return msg("The points are held back until the instructor has looked.")
        if self.excused:
            return msg("Excused: {reason}", reason=self.excused)
        reasons = []
        if self.override is not None:
            reasons.append(msg("Set by the instructor: {reason}", reason=self.override))
        elif self.late_percent:
            reasons.append(
                plural(
                    "{percent}% off for being {n} day late.",
                    "{percent}% off for being {n} days late.",
                    self.late_days,
                    percent=self.late_percent,
                )
            )
        elif self.late_days and not self.adjustment:
            return msg("Late, with nothing taken off.")
        if self.adjustment:
            reasons.append(msg("Adjusted by {points:+} by the instructor.", points=self.adjustment))
        if self.by_hand and self.by_hand.score is not None:
            reasons.insert(0, msg("Marking by hand gave {points}.", points=self.by_hand.score))
        if reasons and self.earned is not None:
            reasons.insert(0, msg("The program earned {points}.", points=self.earned))
        return joined(" ", reasons)


@dataclass(frozen=True, kw_only=True)
class StudentResult:
    id: str
    name: str
    status: Status
    score: float | None  # None while something needs attention, such as a judge error
    max_score: float
    zero_withheld: bool = False  # they sent nothing, but their 0 is not to be recorded
    results: tuple[Result, ...] = ()
    scores: tuple[ExerciseScore, ...] = ()  # one for each exercise of the class, in its order
    notes: tuple[str, ...] = ()  # for the student too: the attempt taken, lateness, packaging
    roster_id: str | None = None  # of the row in the roster or gradebook that was matched
    override: str | None = None  # the instructor's reason for setting the total by hand
    adjustment: float = 0  # of the total itself; it is already in `score`
    open_until: str | None = None  # the end of a running extension, if an exercise is missing


@dataclass(frozen=True)
class DisputedFile:
    """A file that may be any of several students' work, so only the instructor sees it."""

    name: str
    sha256: str

    @property
    def copy(self) -> str:
        """Its path in the output folder. As text, so that a browser shows it and runs nothing."""
        return f"disputed/{self.sha256[:16]}.txt"


@dataclass(frozen=True)
class Ungraded:
    path: str
    reason: str
    student: str | None = None  # the id, where it is known
    files: tuple[DisputedFile, ...] = ()


@dataclass(frozen=True)
class GradeChange:
    student: str
    before: float | None
    after: float | None


@dataclass(frozen=True)
class CopiedLines:
    file: str
    lines: tuple[int, ...]


@dataclass(frozen=True)
class Copy:
    student: str
    file: str
    sha256: str
    lines: tuple[int, ...]  # those that match the other file, from 1
    files: tuple[CopiedLines, ...] = ()  # of a project, in place of `lines`


@dataclass(frozen=True)
class SimilarPair:
    problem: str
    similarity: float  # 0 to 1
    first: Copy
    second: Copy


@dataclass(frozen=True, kw_only=True)
class ClassResult:
    schema: int = SCHEMA
    title: str
    exercises: tuple[Exercise, ...]
    students: tuple[StudentResult, ...]
    attention: tuple[Ungraded, ...] = ()  # needs a person
    set_aside: tuple[Ungraded, ...] = ()  # needs nobody
    warnings: tuple[str, ...] = ()
    feedback_level: FeedbackLevel = FeedbackLevel.FULL  # of the students' pages
    hints: HintLevel = HintLevel.LINE  # of those too
    bugs: tuple[BugGroup, ...] = ()
    similar: tuple[SimilarPair, ...] = ()
    changes: tuple[GradeChange, ...] = ()  # since the last batch into the same folder
