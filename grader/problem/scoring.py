"""How the cases of a group add up to a score, where that is more than all or nothing."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal

Aggregate = Literal["sum", "avg", "min", "max"]
Accepts = Literal["all", "any", "always"]


@dataclass(frozen=True)
class Scoring:
    parts: tuple["Scoring | int", ...]  # subgroups, and cases by their place in the group
    aggregate: Aggregate = "min"
    accepts: Accepts = "all"  # of its parts; a scoring that does not accept scores nothing
    stops: bool = True  # at the first part that fails
    case_score: float = 0
    failed_score: float = 0
    # Whether a custom checker may give a case's score, and whether `case_score` is then its most.
    checker_score: Literal["none", "bounded", "free"] = "none"

    def evaluate(self, score_case: Callable[["Scoring", int], float | None]) -> float | None:
        """None stands for a case or a scoring that fails."""
        scores: list[float] = []
        passed = 0
        for part in self.parts:
            score = (
                part.evaluate(score_case) if isinstance(part, Scoring) else score_case(self, part)
            )
            if score is not None:
                passed += 1
                scores.append(score)
                continue
            if self.accepts == "all":
                return None
            scores.append(0 if isinstance(part, Scoring) else self.failed_score)
            if self.stops:
                break
        return None if self.accepts == "any" and not passed else combine(self.aggregate, scores)


def combine(aggregate: Aggregate, scores: Sequence[float]) -> float:
    if aggregate in ("min", "max"):
        return min(scores) if aggregate == "min" else max(scores)
    return sum(scores) / (len(scores) if aggregate == "avg" else 1)
