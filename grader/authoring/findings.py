"""What `grader verify` says about a problem."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from grader.text import printable


class Status(StrEnum):
    OK = "ok"
    SKIPPED = "skipped"  # could not be checked; says nothing about the problem
    WARNING = "warning"
    FAULT = "fault"


@dataclass(frozen=True)
class Finding:
    check: str
    status: Status
    message: str
    case: str | None = None  # YAML, to paste into a group's `cases`


@dataclass(frozen=True)
class Mutants:
    total: int
    caught: int  # by the cases
    alike: int  # act as their reference on every other input tried
    survived: int
    other_inputs: int


@dataclass(frozen=True)
class Report:
    problem: str
    sound: bool | None  # None: this machine cannot run the programs that the cases come from
    findings: tuple[Finding, ...]
    mutants: Mutants | None = None


@dataclass(frozen=True)
class Check:
    """Words the findings of one check."""

    name: str

    def fault(self, message: str, case: str | None = None) -> Finding:
        return Finding(self.name, Status.FAULT, printable(message), case)

    def warning(self, message: str) -> Finding:
        return Finding(self.name, Status.WARNING, printable(message))

    def skipped(self, message: str) -> Finding:
        return Finding(self.name, Status.SKIPPED, printable(message))

    def conclude(self, findings: Sequence[Finding | None], success: str | None) -> list[Finding]:
        """The findings, led by `success` unless one is a fault."""
        found = [finding for finding in findings if finding]
        if success is None or has_fault(found):
            return found
        return [Finding(self.name, Status.OK, printable(success)), *found]


def has_fault(findings: Sequence[Finding]) -> bool:
    return any(finding.status is Status.FAULT for finding in findings)
