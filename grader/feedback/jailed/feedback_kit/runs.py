"""Naming a mistake by what a submission did."""

from collections.abc import Callable
from typing import Any, NamedTuple


class Run(NamedTuple):
    input: str
    expected: str
    got: str
    verdict: str

    @property
    def finished(self) -> bool:
        return self.verdict in ("AC", "WA")


class NotRunYet(BaseException):
    """Asks the grader to run an input and then to ask again."""


class Runs:
    """What one submission did."""

    def __init__(self, small: list[Run], others: list[Run]) -> None:
        self.small = small  # on the feedback program's small inputs
        self.wrong = [run for run in small if run.verdict != "AC"]
        # On larger inputs too. Of those, `expected` and `got` are empty.
        self.all_wrong = self.wrong + [run for run in others if run.verdict != "AC"]
        self._verdicts = {run.input: run.verdict for run in (*others, *small)}

    def act_like(self, model: Callable[[str], Any], read: Callable[[str], Any]) -> bool:
        """Is `read(output)` always `model(input)`? A model gives None where it would not finish."""
        right = [run for run in self.small if run.verdict == "AC"]
        return bool(self.wrong) and all(
            model(run.input) == (read(run.got) if run.finished else None)
            for run in (*self.wrong, *right)
        )

    def fail_only(self, where: Callable[[str], bool]) -> bool:
        """Does it fail, and only on inputs of this kind, however large?"""
        return bool(self.wrong) and all(where(run.input) for run in self.all_wrong)

    def only_too_slow(self) -> bool:
        """Is it right wherever it finishes, and out of time or memory elsewhere?"""
        return not self.wrong and all(run.verdict in ("TLE", "MLE") for run in self.all_wrong)

    def verdict(self, text: str) -> str:
        """Run one more input, under a short time limit."""
        if text not in self._verdicts:
            raise NotRunYet(text)
        return self._verdicts[text]

    def finishes(self, text: str) -> bool:
        return self.verdict(text) in ("AC", "WA")


Symptom = Callable[[Runs], bool]
SYMPTOMS: dict[str, Symptom] = {}


def mistake(mistake_id: str) -> Callable[[Symptom], Symptom]:
    """Marks the test for a mistake of mistakes.yaml, which is named when no other test holds."""
    return lambda symptom: SYMPTOMS.setdefault(mistake_id, symptom)
