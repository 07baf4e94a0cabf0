"""Small inputs, explanations and the symptoms of each known mistake."""

from collections import Counter
from itertools import permutations
from math import factorial

from feedback_kit import difference, lines, mistake, say, say_what_is_absent, spaced

SIZE_LABEL = "n"


def probes():
    return [f"{n}\n" for n in range(1, 5)]


def ladder():
    return ["5\n", "6\n"]


def shrink(text):
    return [f"{n}\n" for n in range(1, int(text))]


def growth():
    return [(n, f"{n}\n") for n in range(3, 9)]


def explain(text, expected, got):
    n = int(text)
    if got and not got.strip("[]\n\r "):
        first = spaced(range(1, n + 1))
        return say(
            f"Every permutation comes out empty. One of them should be {first}.",
            f"得到的排列都是空的，其中一个本应是 {first}。",
        )
    found = difference(lines(expected), lines(got))
    if not found.wrong:
        return say_what_is_absent(found, factorial(n), ("permutation", "排列"))
    en, zh = flaw(found.wrong[0], n)
    line = spaced(found.wrong[0])
    return say(
        f"The line {line} is not a permutation of 1 to {n}: {en}.",
        f"{line} 不是 1 到 {n} 的排列：{zh}。",
    )


def flaw(line, n):
    for value in line:
        if value not in range(1, n + 1):
            return f"{spaced([value])} does not belong in it", f"不应出现 {spaced([value])}"
        if line.count(value) > 1:
            return f"{value} is in it more than once", f"{value} 出现了不止一次"
    absent = min(set(range(1, n + 1)) - set(line))
    return f"it lacks {absent}", f"缺少 {absent}"


@mistake("used-not-reset")
def finds_only_the_first(runs):
    def first(step):
        return lambda text: [tuple(range(1, int(text) + 1))[::step]]

    return runs.act_like(first(1), lines) or runs.act_like(first(-1), lines)


@mistake("path-not-copied")
def repeats_one_line(runs):
    """As many lines as there should be, all showing the path as the search left it."""

    def is_left_over(row, n):
        return len(row) == n or row == ("[]",)  # as the judge prints a function's empty list

    def is_repeated(run):
        n, rows = int(run.input), lines(run.got)
        if not rows:  # with or without a final line break
            return run.got.count("\n") in (factorial(n), factorial(n) - 1)
        return len(rows) == factorial(n) and len(set(rows)) == 1 and is_left_over(rows[0], n)

    return bool(runs.wrong) and all(run.finished and is_repeated(run) for run in runs.small)


@mistake("counts-from-zero")
def uses_zero(runs):
    def from_zero(more):
        return lambda text: Counter(permutations(range(int(text) + more), int(text)))

    return any(runs.act_like(from_zero(more), lambda got: Counter(lines(got))) for more in (0, 1))
