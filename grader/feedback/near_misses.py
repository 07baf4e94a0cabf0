"""Output that holds the right answer in the wrong form: it passes once one thing is repaired."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from grader.feedback.author import Note
from grader.judge import Outcome, Toolbox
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
    note: Note
    # One run cannot tell it from a real bug: the repair must hold on every wrong answer.
    needs_all: bool = True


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


def _near_miss(id: str, repair: Repair, en: str, zh: str, *, needs_all: bool = True) -> NearMiss:
    note = Note(f"The answer itself is right, but {en}.", f"答案本身是对的，但{zh}。")
    return NearMiss(id, repair, note, needs_all)


_OF_FORM: tuple[NearMiss, ...] = (
    _near_miss(
        "brackets",
        _without_brackets,
        "it is printed with brackets, commas or quotes. Print the bare values, as in the samples",
        "输出里带有括号、逗号或引号。请像样例那样只输出值",
        needs_all=False,
    ),
    _near_miss(
        "letter-case",
        _in_expected_case,
        "its capital and small letters differ from the expected ones",
        "字母的大小写与期望的不同",
        needs_all=False,
    ),
    _near_miss(
        "truth-words",
        _as_true_or_false,
        "it must be written as true or false",
        "必须写成 true 或 false",
        needs_all=False,
    ),
    _near_miss(
        "spacing",
        _respaced,
        "its spaces or line breaks are not where the samples have them",
        "空格或换行的位置与样例不同",
    ),
    _near_miss(
        "remark",
        _without_remark,
        "a remark is printed where there is nothing to list. Print nothing in that case",
        "在没有答案可列时多输出了一句说明。这种情况下什么都不要输出",
    ),
    _near_miss(
        "count-line",
        _without_count,
        "an extra line with a number, such as a count, is printed. Print the answer alone",
        "多输出了一行数字，例如答案的个数。请只输出答案",
    ),
    _near_miss(
        "prompt",
        _without_prompt,
        "a prompt or a heading comes before it. All that is printed counts as the answer",
        "前面多了提示语或标题。输出的所有内容都会被当作答案",
        needs_all=False,
    ),
    _near_miss(
        "labels",
        _without_labels,
        "labels or headings are printed with it. All that is printed counts as the answer",
        "同时输出了多余的标签。输出的所有内容都会被当作答案",
        needs_all=False,
    ),
)
_OF_NUMBERING = (
    _near_miss(
        "from-zero",
        _shifted(1),
        "every number is 1 too small, as when counting starts from 0",
        "每个数都小了 1，像是从 0 开始编号的",
    ),
    _near_miss(
        "from-one",
        _shifted(-1),
        "every number is 1 too large, as when counting starts from 1",
        "每个数都大了 1，像是从 1 开始编号的",
    ),
)


def find_near_miss(toolbox: Toolbox, shown: Outcome, others: Sequence[Outcome]) -> NearMiss | None:
    if shown.execution.bad_return or not _fits(shown):
        return None
    wrong = [outcome for outcome in others if outcome.verdict is Verdict.WA and _fits(outcome)]
    wrong = [shown, *wrong[:_MAX_RUNS]]
    # A function's result is printed by the judge, so its form is never the student's doing.
    misses = () if toolbox.settings.style is Style.FUNCTION else _OF_FORM
    # Of a single value, "1 too small" is a wrong count, not a way of numbering.
    if any(len(outcome.trial.expected.split()) > 1 for outcome in wrong):
        misses = (*misses, *_OF_NUMBERING)
    for miss in misses:
        evidence = wrong if miss.needs_all else [shown]
        if all(_is_repaired(toolbox, outcome, miss.repair) for outcome in evidence):
            return miss
    return None


def _fits(outcome: Outcome) -> bool:
    return max(len(outcome.execution.output), len(outcome.trial.expected)) <= _MAX_BYTES


def _is_repaired(toolbox: Toolbox, outcome: Outcome, repair: Repair) -> bool:
    trial = outcome.trial
    got = outcome.execution.output.decode(errors="replace")
    return any(
        toolbox.check(trial.checker, trial.stdin, trial.expected, meant.encode(), hidden=True)
        is None
        for meant in repair(got, trial.expected.decode(errors="replace"))
        if meant != got
    )
