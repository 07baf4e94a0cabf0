"""What an instructor decides for one student, whether in the assignment file or on a page."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime, tzinfo
from enum import StrEnum
from typing import TYPE_CHECKING

from grader.course.policy.dates import parse_time, parse_zone, show_time
from grader.course.roster.names import id_key
from grader.locale import msg
from grader.result import points

if TYPE_CHECKING:
    from grader.course.policy.assignment_spec import AssignmentSpec


class Kind(StrEnum):
    """Each value is a key of the assignment file."""

    EXTENSION = "extensions"
    OVERRIDE = "overrides"
    ADJUSTMENT = "adjustments"
    EXCUSAL = "excused"


@dataclass(frozen=True)
class Decision:
    kind: Kind
    student: str
    reason: str
    exercise: str | None = None  # None: the whole assignment
    points: float | None = None
    deadline: datetime | None = None

    @property
    def subject(self) -> tuple[str, ...]:
        """A later decision on the same subject replaces this one. Adjustments add up by reason."""
        reason = self.reason if self.kind is Kind.ADJUSTMENT else ""
        return (self.kind, id_key(self.student), (self.exercise or "").casefold(), reason)

    def in_words(self, zone: tzinfo | None) -> str:
        what, amount = self.exercise or msg("the total"), points(self.points or 0)
        if self.deadline:
            return msg("Extended to {time}", time=show_time(self.deadline, zone))
        if self.kind is Kind.EXCUSAL:
            return msg("Excused from {what}", what=self.exercise or msg("the whole assignment"))
        if self.kind is Kind.OVERRIDE:
            return msg("A score of {points} for {what}", points=amount, what=what)
        if amount < 0:
            return msg("A deduction of {points} from {what}", points=-amount, what=what)
        return msg("A bonus of {points} on {what}", points=amount, what=what)

    def as_entry(self, zone: tzinfo | None) -> dict[str, str]:
        """As the assignment file writes it."""
        entry = {"student": self.student, "exercise": self.exercise}
        if self.deadline:
            entry["deadline"] = self.deadline.astimezone(zone).isoformat(" ")
        if self.points is not None:
            entry["score" if self.kind is Kind.OVERRIDE else "points"] = str(points(self.points))
        return {key: value for key, value in (entry | {"reason": self.reason}).items() if value}


def zone_of(spec: "AssignmentSpec") -> tzinfo | None:
    """Of a file that is known to be valid."""
    if spec.timezone:
        return parse_zone(spec.timezone)
    time = spec.deadline or spec.opens
    return parse_time(time, None).tzinfo if time else None


def decisions_in(spec: "AssignmentSpec") -> Iterator[Decision]:
    """Of a file that is known to be valid. It needs none of the file's problems."""
    zone = zone_of(spec)
    for extension in spec.extensions:
        deadline = parse_time(extension.deadline, zone, to_end=True)
        yield Decision(Kind.EXTENSION, extension.student, extension.reason, deadline=deadline)
    for kind, entry, amount in (
        *((Kind.OVERRIDE, each, points(each.score)) for each in spec.overrides),
        *((Kind.ADJUSTMENT, each, points(each.points)) for each in spec.adjustments),
        *((Kind.EXCUSAL, each, None) for each in spec.excused),
    ):
        yield Decision(kind, entry.student, entry.reason, entry.exercise or None, amount)
