"""Comparing an output with the expected one, and saying what differs."""

import functools
import io
import itertools
import math
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING

from grader.locale import clauses, msg, plural
from grader.problem import Checker, CheckerKind
from grader.result.feedback import MAX_SHOWN_INPUT_BYTES
from grader.text import excerpt

if TYPE_CHECKING:
    from grader.values.compare import Difference

_FLOAT = re.compile(rb"[+-]?(\d+(\.\d*)?|\.\d+)([eE][+-]?\d+)?")
QUOTE_BYTES = 160
# To bound memory, we read at most twice the expected number of answers, plus this many.
_SURPLUS_ANSWERS = 1000


@dataclass(frozen=True)
class Mismatch:
    summary: str  # quotes no output
    message: str  # with one answer as an example
    difference: "Difference | None" = None  # where the answers were compared as values


def compare(checker: Checker, expected: bytes, got: bytes, *, hidden: bool) -> Mismatch | None:
    """On a hidden case, only what has the form of an answer is quoted from `got`."""
    if got == expected:
        return None
    comparison = _Comparison(checker, expected, got, hidden)
    if checker.kind is CheckerKind.EXACT:
        return comparison.exact()
    if checker.kind is CheckerKind.TOKENS:
        return comparison.tokens()
    return comparison.unordered()


@dataclass(frozen=True)
class _Comparison:
    checker: Checker
    expected: bytes
    got: bytes
    hidden: bool

    def exact(self) -> Mismatch | None:
        expected, got = (
            self._folded(data).replace(b"\r\n", b"\n").removesuffix(b"\n")
            for data in (self.expected, self.got)
        )
        if expected == got:
            return None
        wanted = expected.split(b"\n")
        pairs = itertools.zip_longest(wanted, got.split(b"\n", len(wanted)))
        number, (want, have) = next((n, p) for n, p in enumerate(pairs, 1) if p[0] != p[1])
        if have is None:
            example = msg("line {line} should be '{want}'", line=number, want=_quote(want))
            return mismatch(msg("the output ends early"), example)
        if want is None:
            return mismatch(
                msg("the output goes on after line {line}, where it should end", line=number - 1)
            )
        if want.split() == have.split():
            return mismatch(msg("line {line} differs only in its spaces", line=number))
        example = msg("expected '{want}'", want=_quote(want))
        if self._may_quote(have, want):
            example = msg("expected '{want}', got '{have}'", want=_quote(want), have=_quote(have))
        return mismatch(msg("line {line} differs", line=number), example)

    def tokens(self) -> Mismatch | None:
        wanted = self.expected.split()
        printed = self.got.split(None, len(wanted))
        if wanted != printed:
            for at, (want, have) in enumerate(itertools.zip_longest(wanted, printed)):
                if want is None or have is None or not self._same_token(want, have):
                    return self._token_mismatch(at, want, have, len(wanted))
        if self.checker.space_sensitive and _gaps(self.expected) != _gaps(self.got):
            return mismatch(msg("the values are right, but the white space between them differs"))
        return None

    def _same_token(self, want: bytes, have: bytes) -> bool:
        if self._folded(want) == self._folded(have):
            return True
        absolute, relative = self.checker.absolute_tolerance, self.checker.relative_tolerance
        if (absolute, relative) == (None, None) or not all(map(_FLOAT.fullmatch, (want, have))):
            return False
        error = abs(float(want) - float(have))
        allowed = max(absolute or 0, (relative or 0) * abs(float(want)))
        return math.isfinite(error) and error <= allowed

    def _token_mismatch(
        self, at: int, want: bytes | None, have: bytes | None, total: int
    ) -> Mismatch:
        if have is None:
            summary = msg("the output ends early") if at else msg("nothing was printed")
            return mismatch(summary, msg("expected {want}", want=_quote(want or b"")))
        have = have.split(None, 1)[0]
        shown = _quote(have) if self._may_quote(have, want) else msg("something else")
        if want is None:
            summary = (
                msg("the output goes on after the answer")
                if total
                else msg("no output was expected")
            )
            return mismatch(summary, msg("expected the end, got {have}", have=shown))
        example = msg("expected {want}, got {have}", want=_quote(want), have=shown)
        if total > 1:
            example = msg(
                "value {at:,} of {total:,}: {example}", at=at + 1, total=total, example=example
            )
        return Mismatch(msg("the answer is wrong"), example)

    def unordered(self) -> Mismatch | None:
        if self._has_the_same_lines():
            return None
        blocks = self.checker.kind is CheckerKind.BLOCKS
        height = _block_height(self.expected, self.got) if blocks else 1
        wanted = Counter(self._answers(self.expected, height))
        most = 2 * wanted.total() + _SURPLUS_ANSWERS
        printed = Counter(itertools.islice(self._answers(self.got, height), most))
        if printed == wanted:
            return None
        noun = self.checker.noun or (msg("block") if blocks else msg("line"))
        return self._unordered_mismatch(wanted, printed, noun, cut=printed.total() == most)

    def _has_the_same_lines(self) -> bool:
        """A quick test that accepts most right outputs with one sort."""
        return (
            self.checker.kind is CheckerKind.LINES
            and len(self.got) <= 2 * len(self.expected)
            and _sorted_lines(self.got) == _sorted_expected_lines(self.expected)
        )

    def _answers(self, data: bytes, height: int | None) -> Iterator[bytes]:
        """Each answer with single spaces in its lines. With no height, blank lines part them."""
        rows: Iterator[list[bytes]] = map(bytes.split, io.BytesIO(self._folded(data)))
        if self.checker.any_order_in_line:
            # By length first, so that numbers are quoted in their natural order.
            rows = (sorted(sorted(row), key=len) for row in rows)
        lines = map(b" ".join, rows)
        if height is None:
            return (b"\n".join(block) for filled, block in itertools.groupby(lines, bool) if filled)
        filled = filter(None, lines)
        if height == 1:
            return filled
        return iter(lambda: b"\n".join(itertools.islice(filled, height)), b"")

    def _unordered_mismatch(
        self, wanted: Counter[bytes], printed: Counter[bytes], noun: str, *, cut: bool
    ) -> Mismatch:
        missing, surplus = wanted - printed, printed - wanted
        wrong = [answer for answer in surplus if answer not in wanted]
        total = counted(wanted.total(), noun)
        findings: list[str] = []
        if cut:
            findings.append(msg("far too much is printed: expected {total}", total=total))
        elif not printed:
            findings.append(msg("nothing was printed: expected {total}", total=total))
        elif missing:
            findings.append(
                plural(
                    "{n:,} of {total} is missing",
                    "{n:,} of {total} are missing",
                    missing.total(),
                    total=total,
                )
            )
        if wrong and not cut:
            findings.append(msg("{some} should not be there", some=counted(len(wrong), noun)))
        repeated = next((answer for answer in surplus if answer in wanted), None)
        if repeated is not None:
            findings.append(msg("a {noun} is repeated", noun=noun))
        summary = clauses(findings)

        like = next(iter(wanted), None)
        quotable = next((a for a in wrong[:_SURPLUS_ANSWERS] if self._may_quote(a, like)), None)
        if quotable is not None:
            findings.append(msg("this one is wrong: {answer}", answer=_quote(quotable)))
        elif repeated is not None:
            count = printed[repeated]
            findings[-1] = msg(
                "this {noun} is printed {times}: {answer}",
                noun=noun,
                times=msg("twice") if count == 2 else msg("{count:,} times", count=count),
                answer=_quote(repeated),
            )
        elif missing and not cut:
            example = _quote(next(iter(missing)))
            findings[0] = msg("{finding}, such as {answer}", finding=findings[0], answer=example)
        return Mismatch(summary, clauses(findings))

    def _may_quote(self, answer: bytes, like: bytes | None) -> bool:
        """A program that echoes a hidden input must not get it into a message."""
        if not self.hidden:
            return True
        tokens, model = answer.split(), (like or b"").split()
        form = re.compile(self.checker.form.encode(), re.IGNORECASE)
        return (
            len(answer) <= MAX_SHOWN_INPUT_BYTES
            and len(tokens) == max(len(model), 1)
            and all(token in model or form.fullmatch(token) for token in tokens)
        )

    def _folded(self, data: bytes) -> bytes:
        return data.lower() if self.checker.ignore_case else data


def mismatch(summary: str, example: str = "") -> Mismatch:
    full = msg("{summary}: {example}", summary=summary, example=example) if example else summary
    return Mismatch(summary, full)


def counted(count: int, noun: str) -> str:
    return plural("{n:,} {noun}", "{n:,} {noun}s", count, noun=noun)


def _quote(answer: bytes) -> str:
    return excerpt(answer.replace(b"\n", b" / "), QUOTE_BYTES).replace("\ufeff", "\\ufeff")


def _gaps(data: bytes) -> list[bytes]:
    return re.split(rb"\S+", data)


def _sorted_lines(data: bytes) -> list[bytes]:
    return sorted(filter(None, map(bytes.strip, data.split(b"\n"))))


_sorted_expected_lines = functools.lru_cache(maxsize=16)(_sorted_lines)


def _block_height(expected: bytes, got: bytes) -> int | None:
    """Blocks that are all of one height need no blank lines between them."""
    if not expected.strip():
        # Any output is wrong. For the message, unparted rows of one width count as square boards.
        width = len(b"".join(got.split(None, 1)[:1]))
        rows = rb"(?>[ \t]*+\S{%d}[ \t\r]*+\n)++" % width
        return width if re.fullmatch(rows, got.strip() + b"\n") and width else None
    blocks = itertools.groupby(map(bytes.strip, expected.split(b"\n")), bool)
    heights = {len(list(lines)) for filled, lines in blocks if filled}
    return heights.pop() if len(heights) == 1 else None
