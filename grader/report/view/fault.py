"""The faulty lines among their neighbors, the hint, and the fix for those who may see it."""

from dataclasses import dataclass
from typing import NamedTuple

from grader.locale import msg
from grader.result.fault import Evidence, Fault

_EVIDENCE = {
    Evidence.EDIT: msg("With a small change here, the program passed every input that was tried."),
    Evidence.CRASH: msg("This is where the failing run goes wrong."),
    Evidence.TRACE: msg("Following the failing run, step by step, shows this."),
}


class SourceLine(NamedTuple):
    label: str  # its number, or its sign in a diff; empty where lines are left out
    text: str
    marked: bool = False


@dataclass(frozen=True)
class FaultyLines:
    title: str
    file: str
    lines: tuple[SourceLine, ...]
    hint: str
    evidence: str
    fix_title: str
    fix: tuple[SourceLine, ...]


def faulty_lines(fault: Fault, *, of_class: bool = False) -> FaultyLines:
    lines: list[SourceLine] = []
    for number, text in fault.excerpt:
        if lines and lines[-1].label != str(number - 1):
            lines.append(SourceLine("", "…"))
        lines.append(SourceLine(str(number), text, number in fault.lines))
    fix = [
        SourceLine("", "…") if line[:1] == "@" else SourceLine(line[:1], line[1:], line[:1] != " ")
        for line in (fault.diff or "").split("\n")[1:]
    ]
    return FaultyLines(
        msg("Where to look, in one student's file") if of_class else msg("Where to look"),
        fault.file,
        tuple(lines),
        fault.hint,
        _EVIDENCE[fault.evidence],
        msg("A change that mends it"),
        tuple(fix),
    )
