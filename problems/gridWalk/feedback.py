"""Explains a wrong answer in the exercise's own terms."""

from functools import partial
from itertools import pairwise, permutations, product
from string import ascii_uppercase

from feedback_kit import (
    SIDES,
    cells,
    cuts,
    grid_picture,
    grid_text,
    mistake,
    neighbors,
    say,
    spaced,
    translated,
    without,
)

WAYS = dict(
    zip(SIDES, [("right", "右"), ("up", "上"), ("left", "左"), ("down", "下")], strict=True)
)


def read(text):
    _, _, *rows, r, c = text.split()
    return rows, (int(r), int(c))


def lettered(m, n, r, c):
    """A letter of its own in each cell, so that the output shows the walk."""
    return grid_text([ascii_uppercase[at : at + n] for at in range(0, m * n, n)], f"{r} {c}")


def probes():
    starts = [(1, 1, 0, 0), (1, 2, 0, 0), (1, 3, 0, 1), (3, 1, 1, 0), (2, 3, 1, 1), (3, 2, 1, 1)]
    starts += [(2, 2, r, c) for r, c in product(range(2), repeat=2)]
    return [lettered(*start) for start in [*starts, (3, 3, 1, 1), (3, 3, 0, 1), (3, 3, 2, 0)]]


def ladder():
    yield from (grid_text(rows.split(), "0 0") for rows in ("a", "AA", "Aa", "A A", "AB BA"))
    for m, n in product(range(1, 5), repeat=2):
        yield from (lettered(m, n, r, c) for r, c in product(range(m), range(n)))


def shrink(text):
    rows, (r, c) = read(text)

    def moved(at, cut, length):
        return min(at - sum(gone < at for gone in cut), length - len(cut) - 1)

    m, n = len(rows), len(rows[0])
    options = [(len(cut) / m, without(rows, cut), moved(r, cut, m), c) for cut in cuts(m)]
    for cut in cuts(n):
        options.append((len(cut) / n, [without(row, cut) for row in rows], r, moved(c, cut, n)))
    for _, smaller, row, column in sorted(options, key=lambda option: -option[0]):
        yield grid_text(smaller, f"{row} {column}")
    yield grid_text(rows, "0 0")


def walk(rows, start, moves=SIDES):
    """Each cell in the order of entering, with the cell that it was entered from."""
    entered, waiting = {}, [(start, None)]
    while waiting:
        cell, before = waiting.pop()
        if cell not in entered:
            entered[cell] = before
            waiting += [(near, cell) for near in reversed(neighbors(rows, cell, moves))]
    return entered


def explain(text, expected, got):
    rows, start = read(text)
    entered, right, printed = walk(rows, start), expected.strip(), got.strip()
    order = list(entered)
    at = next((n for n, letter in enumerate(right) if printed[n : n + 1] != letter), len(right))
    labels = {cell: n for n, cell in enumerate(order, 1)}
    # The line is drawn up to the first step back.
    line = order[
        : next((n for n, (a, b) in enumerate(pairwise(order), 1) if entered[b] != a), None)
    ]
    picture = grid_picture(
        rows,
        translated("The order of the walk", zh="遍历的顺序"),
        labels,
        line,
        bad=order[at : at + 1],
    )
    if at == len(right):
        return say(
            f"The walk ends after {spaced([right])}, with every cell entered once, "
            "but the output goes on.",
            f"走完 {spaced([right])} 后每个格子都已进入一次，遍历应当结束，但输出还在继续。",
            picture,
        )
    en, zh = next_step(entered, order, at)
    instead = repr(printed[at]) if at < len(printed) else None
    return say(
        f"{en} {right[at]} at {cells([order[at]])}, but the output "
        + (f"has {instead} there." if instead else "ends before that."),
        f"{zh} {cells([order[at]])} 的 {right[at]}，但输出"
        + (f"在这里是 {instead}。" if instead else "在此之前就结束了。"),
        picture,
    )


def next_step(entered, order, at):
    if at == 0:
        return "The walk begins with", "遍历的起点是"
    cell, last = order[at], order[at - 1]
    before = entered[cell]
    en, zh = WAYS[cell[0] - before[0], cell[1] - before[1]]
    if before == last:
        return f"From {cells([last])} the walk goes {en} to", f"从 {cells([last])} 应向{zh}走到"
    return (
        f"{cells([last])} is a dead end. The walk backs up to {cells([before])} and goes {en} to",
        f"{cells([last])} 无路可走，应退回 {cells([before])} 再向{zh}走到",
    )


@mistake("direction-order")
def turns_another_way(runs):
    """There are too many orders for a program of each."""

    def letters(text, moves):
        rows, start = read(text)
        return "".join(rows[r][c] for r, c in walk(rows, start, moves))

    return any(runs.act_like(partial(letters, moves=m), str.strip) for m in permutations(SIDES))
