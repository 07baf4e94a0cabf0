"""Explains a wrong answer in the exercise's own terms."""

from feedback_kit import difference, lines, numbers, say, say_what_is_absent, spaced


def subsets(output):
    """In whatever order a line has its numbers."""
    return [tuple(sorted(line, key=lambda v: (len(str(v)), str(v)))) for line in lines(output)]


def explain(text, expected, got):
    n, k = numbers(text)
    if k > n:
        return say(
            f"There is no way to choose {k} different numbers out of {n}, "
            "so nothing should be printed.",
            f"从 {n} 个数里选不出 {k} 个不同的数，所以不应有任何输出。",
        )
    if "[]" in got and not got.strip("[]\n\r "):
        return say(f"Every subset comes out empty, not of size {k}.", "得到的子集都是空的。")
    found = difference(subsets(expected), subsets(got))
    if not found.wrong:
        return say_what_is_absent(found, len(lines(expected)), ("subset", "子集"))
    line = lines(got)[subsets(got).index(found.wrong[0])]
    en, zh = flaw(line, n, k)
    return say(
        f"The line {spaced(line)} is not a way to choose {k} of the numbers 1 to {n}: {en}.",
        f"{spaced(line)} 不是从 1 到 {n} 中选 {k} 个数的方案：{zh}。",
    )


def flaw(line, n, k):
    for value in line:
        if value not in range(1, n + 1):
            return f"{spaced([value])} does not belong in it", f"不应出现 {spaced([value])}"
        if line.count(value) > 1:
            return f"{value} is chosen more than once", f"{value} 被选了不止一次"
    return f"it has {len(line)} of them, not {k}", f"它有 {len(line)} 个数，而不是 {k} 个"
