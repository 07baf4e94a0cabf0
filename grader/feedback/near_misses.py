"""Output that holds the right answer in the wrong form: it passes once one thing is repaired."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from grader.judge import Outcome, Session, Toolbox
from grader.locale import msg
from grader.result import Style, Verdict

_MAX_BYTES = 64 * 1024
_MAX_RUNS = 12
_PROMPT_END = re.compile(r"[:：?？>=] *|\n|\b(is|are) ")
_WORD = re.compile(r"[^\W\d_]{2}|[^\x00-\x7f]|[:?>=]")
_COUNT_LINE = re.compile(r"\D*\d+\D*")
_NUMBER = re.compile(r"\d{1,9}")
_TRUTH = {"1": "true", "yes": "true", "y": "true", "0": "false", "no": "false", "n": "false"}

# From what was printed and what was expected, to what may have been meant.
Repair = Callable[[str, str], Iterator[str]]


@dataclass(frozen=True)
class NearMiss:
    id: str
    repair: Repair
    flaw: str
    # One run cannot tell it from a real bug: the repair must hold on every wrong answer.
    needs_all: bool = True

    @property
    def explanation(self) -> str:
        return msg("The answer itself is right, but {flaw}.", flaw=self.flaw)


def _without_prompt(got: str, expected: str) -> Iterator[str]:
    for end in list(_PROMPT_END.finditer(got, 0, 400))[:8]:
        words = _WORD.findall(got, 0, end.end())
        if any(word.lower() not in expected.lower() for word in words) and expected.strip():
            yield got[end.end() :]


def _without_count(got: str, _: str) -> Iterator[str]:
    rows = got.strip().split("\n")
    if _COUNT_LINE.fullmatch(rows[0]):
        yield "\n".join(rows[1:])
    if _COUNT_LINE.fullmatch(rows[-1]):
        yield "\n".join(rows[:-1])


def _without_brackets(got: str, _: str) -> Iterator[str]:
    if not re.search(r"[\[\](){},'\"]", got):
        return
    parted = re.sub(r"[\])]\s*,\s*[\[(]", "\n", got)
    yield re.sub(r"[\[\](){},'\"]", " ", parted)
    yield re.sub(r"[\[\](){}'\" ]", "", parted).replace(",", "\n")
    yield re.sub(r"[\[\](){},'\" ]", "", parted)


def _in_expected_case(got: str, expected: str) -> Iterator[str]:
    spellings = {word.lower(): word for word in expected.split()}
    yield re.sub(r"\S+", lambda word: spellings.get(word[0].lower(), word[0]), got)


def _shifted(by: int) -> Repair:
    def repair(got: str, expected: str) -> Iterator[str]:
        yield _NUMBER.sub(lambda number: str(int(number[0]) + by), got)

    return repair


def _as_true_or_false(got: str, _: str) -> Iterator[str]:
    yield _TRUTH.get(got.strip().lower(), got)


def _without_remark(got: str, expected: str) -> Iterator[str]:
    said = got.strip()
    if not expected.strip() and "\n" not in said and (said in ("-1", "0") or _WORD.search(said)):
        yield ""


def _respaced(got: str, expected: str) -> Iterator[str]:
    def squeezed(text: str) -> list[str]:
        return sorted(filter(None, ("".join(row.split()) for row in text.split("\n"))))

    if squeezed(got) == squeezed(expected) or "".join(got.split()) == "".join(expected.split()):
        yield expected


def _without_labels(got: str, expected: str) -> Iterator[str]:
    if ":" not in expected:
        yield re.sub(r"(?m)^.*[:：]", "", got)
    if not _WORD.search(expected):
        yield "\n".join(
            row for row in got.split("\n") if not re.search(r"[^\W\d_]{3}|---|===", row)
        )


_OF_FORM: tuple[NearMiss, ...] = (
    NearMiss(
        "brackets",
        _without_brackets,
        msg(
            "it is printed with brackets, commas or quotes. "
            "Print the bare values, as in the samples"
        ),
        needs_all=False,
    ),
    NearMiss(
        "letter-case",
        _in_expected_case,
        msg("its capital and small letters differ from the expected ones"),
        needs_all=False,
    ),
    NearMiss(
        "truth-words",
        _as_true_or_false,
        msg("it must be written as true or false"),
        needs_all=False,
    ),
    NearMiss(
        "spacing",
        _respaced,
        msg("its spaces or line breaks are not where the samples have them"),
    ),
    NearMiss(
        "remark",
        _without_remark,
        msg("a remark is printed where there is nothing to list. Print nothing in that case"),
    ),
    NearMiss(
        "count-line",
        _without_count,
        msg("an extra line with a number, such as a count, is printed. Print the answer alone"),
    ),
    NearMiss(
        "prompt",
        _without_prompt,
        msg("a prompt or a heading comes before it. All that is printed counts as the answer"),
        needs_all=False,
    ),
    NearMiss(
        "labels",
        _without_labels,
        msg("labels or headings are printed with it. All that is printed counts as the answer"),
        needs_all=False,
    ),
)
_OF_NUMBERING = (
    NearMiss(
        "from-zero",
        _shifted(1),
        msg("every number is 1 too small, as when counting starts from 0"),
    ),
    NearMiss(
        "from-one",
        _shifted(-1),
        msg("every number is 1 too large, as when counting starts from 1"),
    ),
)


def find_near_miss(session: Session, shown: Outcome, others: Sequence[Outcome]) -> NearMiss | None:
    if shown.execution.bad_return or not _fits(shown):
        return None
    wrong = [outcome for outcome in others if outcome.verdict is Verdict.WA and _fits(outcome)]
    wrong = [shown, *wrong[:_MAX_RUNS]]
    # A function's result is printed by the judge, so its form is never the student's doing.
    misses = () if session.program.style is Style.FUNCTION else _OF_FORM
    # Of a single value, "1 too small" is a wrong count, not a way of numbering.
    if any(len(outcome.case.expected.split()) > 1 for outcome in wrong):
        misses = (*misses, *_OF_NUMBERING)
    for miss in misses:
        evidence = wrong if miss.needs_all else [shown]
        if all(_is_repaired(session.toolbox, outcome, miss.repair) for outcome in evidence):
            return miss
    return None


def _fits(outcome: Outcome) -> bool:
    return max(len(outcome.execution.output), len(outcome.case.expected)) <= _MAX_BYTES


def _is_repaired(toolbox: Toolbox, outcome: Outcome, repair: Repair) -> bool:
    case = outcome.case
    got = outcome.execution.output.decode(errors="replace")
    return any(
        toolbox.check(case.checker, case.stdin, case.expected, meant.encode(), hidden=True) is None
        for meant in repair(got, case.expected.decode(errors="replace"))
        if meant != got
    )
