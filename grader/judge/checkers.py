"""Comparing an output with the expected one, and saying what differs."""

import functools
import io
import itertools
import math
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from grader.problem import Checker, CheckerKind
from grader.result.feedback import MAX_SHOWN_INPUT_BYTES
from grader.text import counted, excerpt

_FLOAT = re.compile(rb"[+-]?(\d+(\.\d*)?|\.\d+)([eE][+-]?\d+)?")
_QUOTE_BYTES = 160
# Answers past these many more than twice the expected are not read, which bounds the memory.
_SURPLUS_ANSWERS = 1000


@dataclass(frozen=True)
class Mismatch:
    summary: str  # quotes no output
    message: str  # with one answer as an example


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
            return _mismatch("the output ends early", f": line {number} should be '{_quote(want)}'")
        if want is None:
            return _mismatch(f"the output goes on after line {number - 1}, where it should end")
        if want.split() == have.split():
            return _mismatch(f"line {number} differs only in its spaces")
        shown = f", got '{_quote(have)}'" if self._may_quote(have, want) else ""
        return _mismatch(f"line {number} differs", f": expected '{_quote(want)}'{shown}")

    def tokens(self) -> Mismatch | None:
        wanted = self.expected.split()
        printed = self.got.split(None, len(wanted))
        if wanted != printed:
            for at, (want, have) in enumerate(itertools.zip_longest(wanted, printed)):
                if want is None or have is None or not self._same_token(want, have):
                    return self._token_mismatch(at, want, have, len(wanted))
        if self.checker.space_sensitive and _gaps(self.expected) != _gaps(self.got):
            return _mismatch("the values are right, but the white space between them differs")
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
            summary = "the output ends early" if at else "nothing was printed"
            return _mismatch(summary, f": expected {_quote(want or b'')}")
        have = have.split(None, 1)[0]
        shown = _quote(have) if self._may_quote(have, want) else "something else"
        if want is None:
            summary = "the output goes on after the answer" if total else "no output was expected"
            return _mismatch(summary, f": expected the end, got {shown}")
        place = f"value {at + 1:,} of {total:,}: " if total > 1 else ""
        return Mismatch("the answer is wrong", f"{place}expected {_quote(want)}, got {shown}")

    def unordered(self) -> Mismatch | None:
        if self._has_the_same_lines():
            return None
        blocks = self.checker.kind is CheckerKind.BLOCKS
        height = _block_height(self.expected) if blocks else 1
        wanted = Counter(self._answers(self.expected, height))
        most = 2 * wanted.total() + _SURPLUS_ANSWERS
        printed = Counter(itertools.islice(self._answers(self.got, height), most))
        if printed == wanted:
            return None
        noun = self.checker.noun or ("block" if blocks else "line")
        return self._unordered_mismatch(wanted, printed, noun, cut=printed.total() == most)

    def _has_the_same_lines(self) -> bool:
        """The common way to be right, at the cost of one sort."""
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
        findings = []
        if cut:
            findings.append(f"far too much is printed: expected {total}")
        elif not printed:
            findings.append(f"nothing was printed: expected {total}")
        elif missing:
            verb = "is" if missing.total() == 1 else "are"
            findings.append(f"{missing.total():,} of {total} {verb} missing")
        if wrong and not cut:
            findings.append(f"{counted(len(wrong), noun)} should not be there")
        repeated = next((answer for answer in surplus if answer in wanted), None)
        if repeated is not None:
            findings.append(f"a {noun} is repeated")
        summary = "; ".join(findings)

        like = next(iter(wanted), None)
        quotable = next((a for a in wrong[:_SURPLUS_ANSWERS] if self._may_quote(a, like)), None)
        if quotable is not None:
            return _mismatch(summary, f"; this one is wrong: {_quote(quotable)}")
        if repeated is not None:
            times = "twice" if printed[repeated] == 2 else f"{printed[repeated]:,} times"
            example = f"this {noun} is printed {times}: {_quote(repeated)}"
            return Mismatch(summary, "; ".join([*findings[:-1], example]))
        if missing and not cut:
            example = f"{findings[0]}, such as {_quote(next(iter(missing)))}"
            return Mismatch(summary, "; ".join([example, *findings[1:]]))
        return _mismatch(summary)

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


def _mismatch(summary: str, example: str = "") -> Mismatch:
    return Mismatch(summary, summary + example)


def _quote(answer: bytes) -> str:
    return excerpt(answer.replace(b"\n", b" / "), _QUOTE_BYTES).replace("\ufeff", "\\ufeff")


def _gaps(data: bytes) -> list[bytes]:
    return re.split(rb"\S+", data)


def _sorted_lines(data: bytes) -> list[bytes]:
    return sorted(filter(None, map(bytes.strip, data.split(b"\n"))))


_sorted_expected_lines = functools.lru_cache(maxsize=16)(_sorted_lines)


def _block_height(expected: bytes) -> int | None:
    """Blocks that are all of one height need no blank lines between them."""
    blocks = itertools.groupby(map(bytes.strip, expected.split(b"\n")), bool)
    heights = {len(list(lines)) for filled, lines in blocks if filled}
    return heights.pop() if len(heights) == 1 else None
