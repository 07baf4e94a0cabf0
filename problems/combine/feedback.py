"""Small inputs, explanations and the symptoms of each known mistake."""

from collections import Counter
from itertools import product

from feedback_kit import difference, lines, mistake, numbers, say, say_what_is_absent, spaced

SIZE_LABEL = "n, with k = n - 2"


def as_inputs(pairs):
    return [f"{n} {k}\n" for n, k in pairs if n >= 1 and k >= 1]


def probes():
    possible = [(1, 1), (2, 1), (2, 2), (3, 2), (3, 3), (4, 1), (4, 2), (5, 3)]
    return as_inputs([*possible, (1, 2), (1, 3), (2, 3), (3, 5)])


def ladder():
    return as_inputs([*product(range(1, 6), range(1, 7)), (10, 1), (10, 2), (11, 2), (1, 10)])


def shrink(text):
    n, k = numbers(text)
    steps = (16, 8, 4, 2, 1)
    return as_inputs(pair for by in steps for pair in ((n - by, k - by), (n, k - by), (n - by, k)))


def growth():
    return [(n, f"{n} {n - 2}\n") for n in range(6, 41, 2)]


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


def search(n, k, next_start=lambda start, i: i + 1, slack=None, spare=None, check_first=False):
    """The usual search, with its parts open to mistakes.

    `slack` moves the loop's pruned bound; None lets the loop run to n. `spare` is how many more
    numbers than it needs a call insists on; None leaves that test out.
    """

    def extend(start, path):
        needed = k - len(path)
        too_few = spare is not None and n - start + 1 < needed + spare
        if not needed and not (too_few and check_first):
            yield path
        elif not too_few:
            last = n if slack is None else n - needed + 1 + slack
            for i in range(start, last + 1):
                yield from extend(next_start(start, i), (*path, i))

    return extend(1, ())


def acts_like_search(runs, downward=(False, True), **parts):
    """Counting up or down, and with or without a test of its own for k > n."""

    def model(down, guarded):
        def answers(text):
            n, k = numbers(text)
            found = () if guarded and k > n else search(n, k, **parts)
            return Counter(tuple(sorted(n + 1 - i if down else i for i in s)) for s in found)

        return answers

    return any(
        runs.act_like(model(down, guarded), lambda got: Counter(subsets(got)))
        for down, guarded in product(downward, (False, True))
    )


def recurses_from(runs, next_start):
    prunings = ({}, {"slack": 0}, {"spare": 0})
    return any(acts_like_search(runs, next_start=next_start, **pruning) for pruning in prunings)


@mistake("recurses-from-start")
def ignores_the_number_just_chosen(runs):
    return recurses_from(runs, lambda start, i: start + 1)


@mistake("recurses-from-i")
def may_choose_a_number_again(runs):
    return recurses_from(runs, lambda start, i: i)


@mistake("bound-off-by-one")
def prunes_one_step_early_or_late(runs):
    bounds = ({"slack": -1}, {"slack": 1}, {"spare": 1}, {"spare": 1, "check_first": True})
    # Counting down to a wrong bound gives the same subsets as counting up from 0 or from 2.
    down = any(line == (3, 2) for run in runs.small for line in lines(run.got))
    return any(acts_like_search(runs, {False, down}, **bound) for bound in bounds)


def is_impossible(text):
    n, k = numbers(text)
    return k > n


@mistake("no-pop")
def never_drops_the_first_subset(runs):
    possible = [run for run in runs.small if not is_impossible(run.input)]

    def keeps_the_first(run):
        n, k = numbers(run.input)
        starts = {line[:k] for line in lines(run.got)}
        return run.finished and starts in ({(*range(1, k + 1),)}, {(*range(n, n - k, -1),)})

    if all(map(keeps_the_first, possible)):
        # A search that means to stop at its first subset prints the same, but then it ends.
        return any(len(lines(run.got)) > 1 for run in possible) or not runs.finishes("30 1\n")
    # A bound that is pruned by the path's length moves out for ever once the path is too long.
    return all(
        run.verdict == "AC" if len(set(numbers(run.input))) == 1 else not run.finished
        for run in possible
    ) and all(run.verdict == "AC" for run in runs.small if is_impossible(run.input))


@mistake("k-above-n")
def fails_only_without_subsets(runs):
    return runs.fail_only(is_impossible)


@mistake("no-pruning")
def drowns_in_dead_ends(runs):
    """Listing all 2^n subsets is slow on 40 2 as well, and trying every order on 13 11."""
    return (
        runs.only_too_slow()
        and runs.finishes("40 2\n")
        and runs.finishes("13 11\n")
        and not runs.finishes("40 38\n")
    )
