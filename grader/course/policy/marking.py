"""Marking by hand: an exercise's rubric, and what a mark is worth under it."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from grader.course.policy.work import Outcome
from grader.result import points
from grader.result.marks import HandScore, Mark, MarkState, RubricItem


@dataclass(frozen=True)
class Rubric:
    points: float  # beside the exercise's automatic points
    start: float  # before any item: all of the points, or none
    items: tuple[RubricItem, ...] = ()

    @property
    def reach(self) -> float:
        """No adjustment needs to be larger than this."""
        return points(self.points + sum(abs(item.points) for item in self.items))

    def applied(self, ids: Collection[str]) -> tuple[RubricItem, ...]:
        return tuple(item for item in self.items if item.id in ids)

    def subtotal(self, ids: Collection[str]) -> float:
        """It may lie outside the rubric's range."""
        return self.start + sum(item.points for item in self.applied(ids))

    def score(self, mark: Mark) -> float:
        return points(min(max(self.subtotal(mark.items) + mark.adjustment, 0), self.points))


def hand_score(rubric: Rubric, outcome: Outcome, marks: Sequence[Mark]) -> HandScore:
    """`marks` are one student's, the oldest first. One counts only for the work that it is of."""
    marks = [each for each in marks if each.problem == outcome.problem]
    fitting = [each for each in marks if outcome.sha256.startswith(each.sha256)]
    own = [each for each in fitting if each.submission == outcome.submission]
    mark = next(reversed(own or fitting or marks), None)
    items = rubric.applied(mark.items if mark else ())
    state, score = MarkState.UNMARKED, None
    if mark and not fitting:
        state = MarkState.RESUBMITTED
    elif mark and len(items) < len(set(mark.items)):
        state = MarkState.OUTDATED
    elif mark:
        state, score = MarkState.MARKED, rubric.score(mark)
    return HandScore(
        state=state,
        score=score,
        max_score=rubric.points,
        start=rubric.start,
        sha256=outcome.sha256,
        submission=outcome.submission,
        mark=mark,
        items=items,
    )
