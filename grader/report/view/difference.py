"""Expected and actual output as lines, with those that differ marked.

For a program, a result does not name its checker, so the marks come from the most forgiving
comparison that finds a difference. An answer that is only in another order is then never marked
beside a wrong one.
"""

import itertools
import re
from collections import Counter
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from enum import StrEnum

from grader.locale import msg
from grader.result.feedback import Answer
from grader.text import printable

_CUT = re.compile(r"…( \([\d,]+ more bytes\))?\s*\Z")  # how the judge ends a text that it cut
_LONG_AGREEMENT = 4  # characters; a shorter one is chance, and the whole line is marked

NOTHING = msg("(nothing)")

_Lines = tuple[int, ...]  # the numbers of one answer's lines


class Fault(StrEnum):
    MISSING = "missing"
    WRONG = "wrong"
    EXTRA = "extra"  # right, but printed too often
    DIFFERS = "differs"  # the same answers, in another order or spelling

    @property
    def words(self) -> str:
        return _FAULT_WORDS[self]


_FAULT_WORDS = {
    Fault.MISSING: msg("missing"),
    Fault.WRONG: msg("wrong"),
    Fault.EXTRA: msg("extra"),
    Fault.DIFFERS: msg("differs"),
}


@dataclass(frozen=True)
class Line:
    text: str = ""
    fault: Fault | None = None
    agrees_for: int = 0  # so many characters at the start of a wrong line are right
    skipped: int = 0  # it stands for so many lines that are not shown
    open_ended: bool = False  # and for those that were cut off before the text reached us
    speaker: str = ""  # of a line in a dialogue

    @property
    def omission(self) -> str:
        count = f"{self.skipped:,}{'+' if self.open_ended else ''}"
        return msg("({count} more lines)", count=count)


Faults = dict[int, Fault]  # by line


def mark_differences(expected: str, got: str) -> tuple[list[Line], list[Line]]:
    wanted, printed = as_lines(expected), as_lines(got)
    if not printed:
        return wanted, printed
    wanted_cut, printed_cut = bool(_CUT.search(expected)), bool(_CUT.search(got))
    # The last line of a text that was cut is not whole.
    left = [line.text for line in (wanted[:-1] if wanted_cut else wanted)]
    right = [line.text for line in (printed[:-1] if printed_cut else printed)]
    missing, surplus = _differing_lines(left, right, wanted_cut, printed_cut)
    if len(wanted) == len(printed) == 1 and surplus:
        return wanted, [Line(right[0], surplus[0], _agreement(left[0], right[0]))]
    return _with_faults(wanted, missing), _with_faults(printed, surplus)


def mark_answer(answer: Answer) -> tuple[list[Line], list[Line]]:
    """A function's result, where the judge has said which lines differ."""
    wanted, given = as_lines(answer.expected), as_lines(answer.got or "")
    faults = dict.fromkeys(answer.wrong, Fault.WRONG) | dict.fromkeys(answer.extra, Fault.EXTRA)
    if len(wanted) == len(given) == 1 and answer.wrong and not answer.missing:
        agreed = 0 if answer.one_of_many else _agreement(wanted[0].text, given[0].text)
        return wanted, [Line(given[0].text, Fault.WRONG, agreed)]
    missing = dict.fromkeys(answer.missing, Fault.MISSING)
    return _with_faults(wanted, missing), _with_faults(given, faults)


def as_lines(text: str) -> list[Line]:
    text = printable(text).rstrip()
    return [Line(line.rstrip().expandtabs(4)) for line in text.split("\n")] if text else []


def shorten(lines: list[Line], most: int) -> list[Line]:
    """At most `most` lines in a row, among them the first with a fault."""
    if len(lines) <= most + 1:
        return lines
    first = next((n for n, line in enumerate(lines) if line.fault), 0)
    start = min(first, len(lines) - most) if first > most // 2 else 0
    return [*_gap(lines[:start]), *lines[start : start + most], *_gap(lines[start + most :])]


def _gap(lines: list[Line]) -> list[Line]:
    if len(lines) < 2:
        return lines
    return [Line(skipped=len(lines), open_ended=bool(_CUT.search(lines[-1].text)))]


def _agreement(left: str, right: str) -> int:
    pairs = enumerate(itertools.zip_longest(left, right))
    length = next((n for n, (a, b) in pairs if a != b), 0)
    return length if length >= _LONG_AGREEMENT else 0


def _with_faults(lines: list[Line], faults: Faults) -> list[Line]:
    return [Line(line.text, faults.get(n)) for n, line in enumerate(lines)]


def _differing_lines(
    left: list[str], right: list[str], left_cut: bool, right_cut: bool
) -> tuple[Faults, Faults]:
    height = _block_height(left)
    wanted, printed = _answers(left, height), _answers(right, height)
    if left_cut and height > 1:
        wanted.pop()
    if right_cut and height > 1 and printed:
        printed.pop()
    for key in _comparisons(left, wanted):
        wanted_keys = [tuple(key(left[n]) for n in answer) for answer in wanted]
        printed_keys = [tuple(key(right[n]) for n in answer) for answer in printed]
        # What seems absent from a text that was cut may be in the part that we do not have.
        missing = [] if right_cut else _unmatched(wanted_keys, printed_keys)
        surplus = [] if left_cut else _unmatched(printed_keys, wanted_keys)
        if missing or surplus or left_cut or right_cut:
            known = set(wanted_keys)
            return {line: Fault.MISSING for n in missing for line in wanted[n]}, {
                line: Fault.EXTRA if printed_keys[n] in known else Fault.WRONG
                for n in surplus
                for line in printed[n]
            }
    pairs = enumerate(itertools.zip_longest(left, right))
    moved = {n: Fault.DIFFERS for n, (a, b) in pairs if a != b}
    return moved, moved


def _comparisons(lines: list[str], answers: list[_Lines]) -> list[Callable[[str], Hashable]]:
    def in_any_order(line: str) -> Hashable:
        return tuple(sorted(line.lower().split()))

    def in_any_case(line: str) -> Hashable:
        return tuple(line.lower().split())

    distinct = {tuple(in_any_order(lines[n]) for n in answer) for answer in answers}
    return [in_any_order, in_any_case] if len(distinct) == len(answers) else [in_any_case]


def _unmatched(these: list[tuple[Hashable, ...]], those: list[tuple[Hashable, ...]]) -> list[int]:
    """The places in `these` with no partner in `those`. One in the same place is preferred."""
    same = {n for n, (this, that) in enumerate(zip(these, those, strict=False)) if this == that}
    partners = Counter(that for n, that in enumerate(those) if n not in same)
    unmatched = []
    for n, this in enumerate(these):
        if n not in same:
            partners[this] -= 1
            if partners[this] < 0:
                unmatched.append(n)
    return unmatched


def _block_height(lines: list[str]) -> int:
    """Of the blocks that blank lines part; the last may have been cut."""
    heights = [len(list(block)) for filled, block in itertools.groupby(lines, bool) if filled]
    return heights[0] if len(set(heights[:-1])) == 1 else 1


def _answers(lines: list[str], height: int) -> list[_Lines]:
    filled = [n for n, line in enumerate(lines) if line]
    return [tuple(filled[start : start + height]) for start in range(0, len(filled), height)]
