"""Explains a wrong answer in the exercise's own terms."""

from math import factorial

from feedback_kit import difference, lines, say, say_what_is_absent, spaced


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
