"""Expected and actual output as lines, with those that differ marked.

A result does not name its checker, so the marks come from the most forgiving comparison that
finds a difference. An answer that is only in another order is then never marked beside a wrong one.
"""

import itertools
import re
from collections import Counter
from collections.abc import Callable, Hashable
from dataclasses import dataclass, replace

from grader.text import printable

_CUT = re.compile(r"… \([\d,]+ more bytes\)\s*\Z")  # how `excerpt` ends a text that it cut
_LEADING_LINES = 3
_LONG_AGREEMENT = 4  # characters; a shorter one is chance, and the whole line is marked

Answer = tuple[int, ...]  # the numbers of its lines


@dataclass(frozen=True)
class Line:
    text: str = ""
    marked: bool = False
    agrees_for: int = 0  # so many characters at the start of a marked line are right
    skipped: int = 0  # it stands for so many lines that are not shown


def mark_differences(expected: str, got: str) -> tuple[list[Line], list[Line]]:
    wanted, printed = as_lines(expected), as_lines(got)
    wanted_cut, printed_cut = bool(_CUT.search(expected)), bool(_CUT.search(got))
    # The last line of a text that was cut is not whole.
    left = [line.text for line in (wanted[:-1] if wanted_cut else wanted)]
    right = [line.text for line in (printed[:-1] if printed_cut else printed)]
    missing, surplus = _differing_lines(left, right, wanted_cut, printed_cut)
    agreed = _agreement(left[0], right[0]) if len(left) == len(right) == 1 else 0
    return _with_marks(wanted, missing, agreed), _with_marks(printed, surplus, agreed)


def as_lines(text: str) -> list[Line]:
    text = printable(text).rstrip()
    return [Line(line.rstrip().expandtabs(4)) for line in text.split("\n")] if text else []


def shorten(lines: list[Line], most: int) -> list[Line]:
    """At most `most` of the lines, among them the first few and the first that are marked."""
    if len(lines) <= most + 1:
        return lines
    marked = (n for n, line in enumerate(lines) if line.marked)
    by_interest = dict.fromkeys([*range(_LEADING_LINES), *marked, *range(most)])
    kept = set(itertools.islice(by_interest, most))
    shortened: list[Line] = []
    for keep, numbers in itertools.groupby(range(len(lines)), kept.__contains__):
        run = [lines[n] for n in numbers]
        shortened += run if keep or len(run) == 1 else [Line(skipped=len(run))]
    return shortened


def _agreement(left: str, right: str) -> int:
    pairs = enumerate(itertools.zip_longest(left, right))
    length = next((n for n, (a, b) in pairs if a != b), 0)
    return length if length >= _LONG_AGREEMENT else 0


def _with_marks(lines: list[Line], marked: set[int], agreed: int) -> list[Line]:
    return [
        replace(line, marked=True, agrees_for=agreed) if n in marked else line
        for n, line in enumerate(lines)
    ]


def _differing_lines(
    left: list[str], right: list[str], left_cut: bool, right_cut: bool
) -> tuple[set[int], set[int]]:
    height = _block_height(left)
    wanted, printed = _answers(left, height), _answers(right, height)
    if left_cut and height > 1:
        wanted.pop()
    if right_cut and height > 1 and printed:
        printed.pop()
    missing: list[Answer] = []
    surplus: list[Answer] = []
    for key in _comparisons(left, wanted):
        wanted_keys = [tuple(key(left[n]) for n in answer) for answer in wanted]
        printed_keys = [tuple(key(right[n]) for n in answer) for answer in printed]
        # What seems absent from a text that was cut may be in the part that we do not have.
        missing = [] if right_cut else [wanted[n] for n in _unmatched(wanted_keys, printed_keys)]
        surplus = [] if left_cut else [printed[n] for n in _unmatched(printed_keys, wanted_keys)]
        if missing or surplus or left_cut or right_cut:
            return set(itertools.chain(*missing)), set(itertools.chain(*surplus))
    moved = {n for n, (a, b) in enumerate(itertools.zip_longest(left, right)) if a != b}
    return moved, moved


def _comparisons(lines: list[str], answers: list[Answer]) -> list[Callable[[str], Hashable]]:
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


def _answers(lines: list[str], height: int) -> list[Answer]:
    filled = [n for n, line in enumerate(lines) if line]
    return [tuple(filled[start : start + height]) for start in range(0, len(filled), height)]
