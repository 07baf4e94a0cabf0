"""The result of judging one file."""

from dataclasses import dataclass
from enum import StrEnum

from grader.result.dialogue import Dialogue
from grader.result.feedback import Answer, Feedback
from grader.result.trace import Trace
from grader.result.verdict import Verdict
from grader.result.violation import Violation
from grader.sandbox import Isolation

SCHEMA = 1


class Style(StrEnum):
    PROGRAM = "program"
    FUNCTION = "function"
    TESTS = "tests"  # code that the problem's unit tests import


class Scope(StrEnum):
    """How much a verdict of AC says."""

    ALL = "all"
    SAMPLES = "samples"  # hidden cases remain
    INPUT = "input"  # the student's own input, compared with the right answer
    UNCHECKED = "unchecked"  # the student's own input, with no answer to compare: it only ran


@dataclass(frozen=True)
class Transcript:
    input: str
    expected: str
    got: str
    stderr: str  # with a function's debug prints
    call: str | None = None  # in the submission's language
    answer: Answer | None = None  # None for a whole program
    dialogue: Dialogue | None = None  # of an interactive problem, in place of `expected` and `got`


@dataclass(frozen=True, slots=True)  # a class of thousands holds half a million
class CaseResult:
    name: str
    group: str
    verdict: Verdict
    time_ms: float
    memory_kib: int
    message: str = ""
    transcript: Transcript | None = None  # of a sample; a hidden case never has one


@dataclass(frozen=True)
class GroupResult:
    name: str
    verdict: Verdict | None  # None: not run, because a group that it requires failed
    score: float
    max_score: float
    passed: int
    total: int


@dataclass(frozen=True, kw_only=True)
class Result:
    schema: int = SCHEMA
    problem: str
    language: str
    style: Style
    verdict: Verdict
    score: float | None  # None for JE, which is never a zero
    max_score: float
    isolation: Isolation
    time_ms: float = 0
    memory_kib: int = 0
    message: str = ""  # about the first case that fails; for CE, the compiler's messages
    cases: tuple[CaseResult, ...] = ()
    feedback: Feedback | None = None
    groups: tuple[GroupResult, ...] = ()
    time_limit_ms: float = 0
    memory_limit_kib: int = 0
    # What was judged, and by what: enough to repeat it for an appeal.
    file: str = ""
    sha256: str = ""
    problem_digest: str = ""
    toolchain: str = ""
    # Failed only just over the time limit, so that a quieter machine might give more points.
    near_time_limit: bool = False
    style_note: str = ""  # why it was judged in this style, where the file could be read as either
    scope: Scope = Scope.ALL
    trace: Trace | None = None
    violations: tuple[Violation, ...] = ()  # shown at every feedback level

    @property
    def first_failure(self) -> CaseResult | None:
        return next((case for case in self.cases if case.verdict is not Verdict.AC), None)


def points(value: float) -> float:
    """Rounded for a gradebook, and written without a fraction where it has none."""
    rounded = round(float(value), 2)
    return int(rounded) if rounded.is_integer() else rounded
