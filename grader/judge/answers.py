"""The `answers` checker, for first programs: prompts and wording are free, and answers count.

An output is reduced to its numbers and answer words. These must be the expected ones, in order.
Anything more needs an excuse: it is part of a prompt or a label, or it repeats the input. No
excuse lets the checker choose among several candidates, so printing many numbers gains nothing.
"""

import itertools
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from enum import IntEnum

from grader.judge.checkers import QUOTE_BYTES, Mismatch
from grader.locale import msg, plural
from grader.problem import Checker
from grader.text import excerpt

_NUMBER = r"(?:(?<![\d-])-)?(?:\d+(?:\.\d+)?|(?<![\w.])\.\d+)(?:e[+-]?\d{1,3}(?!\d))?"
_NEGATION = r"(?:(?:\bnot|n['\u2019]t|\bnon)[ -]+(?:an? +|the +)?|不是?|非)"
_YES_OR_NO = {"yes": "yes", "true": "yes", "no": "no", "false": "no"}
_ASKS = re.compile(
    r"(?<![a-z])(?:enter|input|type|please|give|insert|choose|select|press|how many)(?![a-z])"
    r"|请|输入"
)
_ENDS_PROMPT = re.compile(r"(?<!\d):|:(?!\d)|:(?=\d+(?![\d:]))|[?>=\uff1a\uff1f]")
_LAST_WORD = re.compile(rf"({_NEGATION})?([^\W\d_]+?)[\s.!\u3002\uff01\"']*$")
_LETTER = re.compile(r"[^\W\d_]")
_WORDING = re.compile(r"[^\s,;\[\]]")
_THOUSANDS = re.compile(r"(?<![\d,.])\d{1,3}(?:,\d{3})+(?![\d,])")
_SURPLUS_BYTES = 100_000  # beyond this, and ten times the input and answer, is no wording
_ROUNDED_DECIMALS, _UNROUNDED_DECIMALS = 2, 6

Value = Decimal | str


class _Role(IntEnum):
    """What a number or word may be, other than an answer. The later, the surer."""

    ANSWER = 0
    IN_SENTENCE = 1  # "the sum of 3 numbers is 6"
    AFTER_REQUEST = 2  # "enter 3 numbers", with no colon to end it
    LABEL = 3  # "case 3:", "f(3) =", "3rd"
    PROMPT = 4  # "enter 3 numbers:"


@dataclass(frozen=True)
class _Token:
    value: Value
    role: _Role
    apart: bool  # new wording parts it from the token before, so the two are not one list
    worded_after: bool  # on its line


def compare_answers(
    checker: Checker, stdin: bytes, expected: bytes, got: bytes, *, hidden: bool
) -> Mismatch | None:
    if len(got) > _SURPLUS_BYTES + 10 * (len(stdin) + len(expected)):
        return _wrong(msg("far too much is printed"))
    given, want, have = (_plain(data) for data in (stdin, expected, got))
    if want.split() == have.split():
        return None
    words = {" ".join(word.lower().split()): "" for word in checker.words}
    vocabulary = {re.sub(f"^{_NEGATION}", "", word) or word: "" for word in words}
    if not words and any(_is_word(t) and t.role < _Role.LABEL for t in _tokens(want, _YES_OR_NO)):
        vocabulary = _YES_OR_NO
    inputs = [token.value for token in _tokens(given, vocabulary)]
    wanted = _expected_answers(list(_tokens(want, vocabulary)), inputs)
    if not vocabulary and set(wanted) <= set(inputs) and (wrong := _last_words(want, have, hidden)):
        return wrong
    matcher = _Matcher(checker, wanted, inputs)
    tokens = list(_tokens(have, vocabulary))
    ungrouped = _THOUSANDS.sub(lambda number: number[0].replace(",", ""), have)
    if matcher.accepts(tokens) or (
        ungrouped != have and matcher.accepts(list(_tokens(ungrouped, vocabulary)))
    ):
        return None
    return matcher.explain(tokens, hidden)


def _plain(data: bytes) -> str:
    return data.decode(errors="replace").lower().replace("\u2212", "-")


def _wrong(why: str) -> Mismatch:
    return Mismatch(why, why)


def _is_word(token: _Token) -> bool:
    return isinstance(token.value, str)


def _expected_answers(tokens: list[_Token], inputs: list[Value]) -> list[Value]:
    """Without its prompts, nor the 7 of "7 is even" where 7 is the input."""
    known = set(inputs)
    has_words = any(map(_is_word, tokens))
    answers = [
        token
        for token in tokens
        if token.role is not _Role.PROMPT
        and not (token.value in known and has_words and token.worded_after and not _is_word(token))
    ]
    return [token.value for token in answers]


def _last_words(want: str, have: str, hidden: bool) -> Mismatch | None:
    """With no answer in sight, each expected line's last word is one, as in "it is not prime"."""

    def endings(text: str) -> list[str]:
        ends = (_LAST_WORD.search(line[-200:]) for line in text.splitlines())
        return [("not " if end[1] else "") + end[2] for end in ends if end]

    wanted = endings(want)
    if not wanted or endings(have)[-len(wanted) :] == wanted:
        return None
    summary = msg("the answer is wrong")
    if hidden and len(wanted) > 1:
        return _wrong(summary)
    return Mismatch(summary, msg("expected {want}", want=_quote(", ".join(wanted))))


def _tokens(text: str, vocabulary: dict[str, str]) -> Iterator[_Token]:
    """`vocabulary` has the answer words, each with the word that it stands for, if another."""
    known = "|".join(
        r"\s+".join(map(re.escape, word.split())) for word in sorted(vocabulary, key=len)[::-1]
    )
    # "no." and "no of" are short for "number".
    word = rf"(?P<not>{_NEGATION})?(?<![a-z])(?P<word>{known or '(?!)'})(?![a-z])(?!(?<=no)\.? of)"
    pattern = re.compile(f"{word}|{_NUMBER}")
    earlier_wording, earlier_line_worded = None, False
    for line in text.splitlines():
        matches = list(pattern.finditer(line))
        bounds = [0, *(at for match in matches for at in match.span()), len(line)]
        gaps = [line[start:end] for start, end in zip(bounds[::2], bounds[1::2], strict=True)]
        line_worded = any(map(_WORDING.search, gaps))
        for at, (match, role) in enumerate(zip(matches, _roles(line, matches, gaps), strict=True)):
            wording = "".join(_WORDING.findall(gaps[at]))
            new_line = not at and (line_worded or earlier_line_worded)
            apart = wording != earlier_wording if wording else new_line
            earlier_wording = wording
            if match["word"]:
                name = " ".join(match["word"].split())
                value: Value = ("not " if match["not"] else "") + (vocabulary[name] or name)
            else:
                value = Decimal(match[0])
            yield _Token(value, role, apart, bool(_WORDING.search(gaps[at + 1].rstrip(" .!"))))
        earlier_line_worded = line_worded


def _roles(line: str, matches: Sequence[re.Match[str]], gaps: Sequence[str]) -> Iterator[_Role]:
    ends = iter([*(end.start() for end in _ENDS_PROMPT.finditer(line)), len(line)])
    start, end = 0, -1
    for at, match in enumerate(matches):
        if end < match.start():
            while end < match.start():
                start, end = end + 1, next(ends)
            request, letter = (sign.search(line, start, end) for sign in (_ASKS, _LETTER))
        closed, after = end < len(line), gaps[at + 1]
        follows_words = letter is not None and letter.start() < match.start()
        is_choice = match["word"] and any(  # "(yes/no)", "even or odd?"
            gap.strip() == "/" or (closed and gap.strip() == "or") for gap in (gaps[at], after)
        )
        is_name = gaps[at][-1:].isalpha() or gaps[at].endswith("^")  # "x1", "cm^2"
        if is_choice or (request and request.start() < match.start() and closed):
            yield _Role.PROMPT
        elif (closed and follows_words) or is_name or re.match(r"(st|nd|rd|th)\b", after):
            yield _Role.LABEL
        elif not at and not gaps[0].strip() and re.match(r"[.)] +[^\W\d]", after):
            yield _Role.LABEL  # an entry of a menu
        elif request and request.start() < match.start():
            yield _Role.AFTER_REQUEST
        elif follows_words and at + 1 < len(matches) and _LETTER.search(after):
            yield _Role.IN_SENTENCE
        else:
            yield _Role.ANSWER


@dataclass(frozen=True)
class _Matcher:
    checker: Checker
    wanted: list[Value]
    inputs: list[Value]

    def accepts(self, tokens: list[_Token]) -> bool:
        # All tokens of a role are left out together, or none is.
        roles = (_Role.PROMPT, _Role.LABEL, _Role.AFTER_REQUEST)
        readings = {len(kept): kept for kept in ([t for t in tokens if t.role < r] for r in roles)}
        # "No, 8 is not prime" repeats the input after its answer.
        known = set(self.inputs)
        if all(isinstance(want, str) for want in self.wanted):
            readings[-1] = [t for t in tokens if t.role < _Role.PROMPT and t.value not in known]
        return any(map(self._fits, readings.values()))

    def _fits(self, tokens: list[_Token]) -> bool:
        wanted, inputs, values = self.wanted, self.inputs, [token.value for token in tokens]
        surplus = len(tokens) - len(wanted)
        if surplus <= 0:
            return not surplus and all(map(self._same, wanted, values))
        known = set(inputs)
        if known.isdisjoint(wanted):
            echoes = [[value for value in values if value in known]]
        elif sorted(map(str, values)) in (sorted(map(str, part)) for part in (inputs, inputs[1:])):
            return False  # the answer is among the inputs, and this is just all of them
        else:
            # Only a whole repetition of the input, or of its first or last value, is an excuse.
            parts: tuple[list[Value], ...] = ([], inputs, inputs[1:], inputs[:1], inputs[-1:])
            echoes = [*parts, *(inputs + part for part in parts), inputs[:1] + inputs]
        if any(len(echo) == surplus and self._interleaves(tokens, echo) for echo in echoes):
            return True
        before, last = tokens[:surplus], tokens[surplus:]
        return (
            all(token.role or (token.value in known and token.apart) for token in before)
            and bool(last)
            and (last[0].apart or (len(last) == 1 and before[-1].role is _Role.AFTER_REQUEST))
            and all(map(self._same, wanted, values[surplus:]))
        )

    def _interleaves(self, tokens: list[_Token], echo: list[Value]) -> bool:
        """Whether the tokens are the answers and the echo, each in order, in no common list."""
        wanted = self.wanted
        states: set[tuple[int, bool | None]] = {(0, None)}  # answers so far; if the last was one
        for at, token in enumerate(tokens):
            may_switch = token.apart or len(wanted) == 1
            following: set[tuple[int, bool | None]] = set()
            for count, answered in itertools.islice(sorted(states, key=lambda s: s[0]), 64):
                is_answer = count < len(wanted) and self._same(wanted[count], token.value)
                if is_answer and (may_switch or answered is not False):
                    following.add((count + 1, True))
                is_echo = at - count < len(echo) and echo[at - count] == token.value
                if is_echo and (token.apart or not answered):
                    following.add((count, False))
            states = following
        return any(count == len(wanted) for count, _ in states)

    def _same(self, want: Value, have: Value) -> bool:
        if want == have or isinstance(want, str) or isinstance(have, str):
            return want == have
        absolute, relative = self.checker.absolute_tolerance, self.checker.relative_tolerance
        if max(want.adjusted(), have.adjusted()) > 1000:
            return False  # beyond what a decimal context can subtract
        error = abs(want - have)
        if (absolute, relative) != (None, None):
            return error <= max(
                Decimal(str(absolute or 0)), Decimal(str(relative or 0)) * abs(want)
            )
        # 3.333 will do for 3.33. So will 3.33 for 3.333333, which nobody chose to round.
        wants, haves = (-int(number.as_tuple().exponent) for number in (want, have))
        decimals = min(wants, haves) if wants >= _UNROUNDED_DECIMALS else wants
        if min(wants, haves) < _ROUNDED_DECIMALS or haves < decimals:
            return False
        return error <= Decimal(5).scaleb(-decimals - 1)

    def explain(self, tokens: list[_Token], hidden: bool) -> Mismatch:
        wanted, known = self.wanted, set(self.inputs) - set(self.wanted)
        found = [token.value for token in tokens if token.role < _Role.LABEL]
        if len(found) > len(wanted):
            found = [value for value in found if value not in known] or found[-1:]
        if not found:
            summary = msg("no answer was printed")
            return Mismatch(
                summary, msg("expected {want}", want=_quote(wanted[0])) if wanted else summary
            )
        if len(found) != len(wanted):
            return _wrong(
                plural(
                    "expected {n:,} answer, but the output has {count:,}",
                    "expected {n:,} answers, but the output has {count:,}",
                    len(wanted),
                    count=len(found),
                )
            )
        summary = msg("the answer is wrong")
        for at, (want, have) in enumerate(zip(wanted, found, strict=True), 1):
            if not self._same(want, have):
                quotable = isinstance(have, str) or re.fullmatch(self.checker.form, str(have))
                shown = _quote(have) if quotable or not hidden else msg("something else")
                example = msg("expected {want}, got {have}", want=_quote(want), have=shown)
                if len(wanted) > 1:
                    example = msg(
                        "value {at:,} of {total:,}: {example}",
                        at=at,
                        total=len(wanted),
                        example=example,
                    )
                return Mismatch(summary, example)
        return _wrong(msg("the answers are mixed with other numbers; print them on their own"))


def _quote(value: Value) -> str:
    return excerpt(str(value).encode(), QUOTE_BYTES)
