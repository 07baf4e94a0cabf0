"""Small inputs, explanations and the symptoms of each known mistake."""

from collections import Counter
from itertools import combinations, product

from feedback_kit import (
    blocks,
    cells,
    difference,
    grid_cells,
    grid_picture,
    mistake,
    say,
    say_what_is_absent,
    spaced,
)

SIZE_LABEL = "n"

# The lines along which a queen attacks, each as the number that its squares share.
LINES = {
    "column": lambda r, c: c,
    "falling": lambda r, c: r - c,
    "rising": lambda r, c: r + c,
}


def probes():
    return [f"{n}\n" for n in range(1, 7)]


def shrink(text):
    return [f"{n}\n" for n in range(1, int(text))]


def growth():
    return [(n, f"{n}\n") for n in range(4, 11)]


def show(board):
    return "[" + spaced([" / ".join(board)], 130) + "]"


def explain(text, expected, got):
    n = int(text)
    found = difference(blocks(expected, n), blocks(got, n))
    if not found.wrong:
        total = len(blocks(expected, n))
        return say_what_is_absent(found, total, ("board", "棋盘"), show, grid_picture)
    board = found.wrong[0]
    if len(board) != n or any(len(row) != n or row.strip(".Q") for row in board):
        return say(
            f"A board is {n} by {n}, written with . and Q alone. This is not one: {show(board)}",
            f"棋盘应为 {n} 行 {n} 列，只含 . 和 Q，而这个不是：{show(board)}",
        )
    queens = [(r, c) for r, c in grid_cells(board) if board[r][c] == "Q"]
    for a, b in combinations(queens, 2):
        if line := shared_line(a, b):
            return say(
                f"On the board {show(board)}, the queens at {cells([a])} and {cells([b])} "
                f"share a {line[0]}.",
                f"棋盘 {show(board)} 上，{cells([a])} 和 {cells([b])} 的皇后在同一{line[1]}上。",
                grid_picture(board, "Two queens attack each other", bad=[a, b], bad_line=[a, b]),
            )
    return say(
        f"The board {show(board)} has too few queens: {len(queens)} of {n}.",
        f"棋盘 {show(board)} 上只有 {len(queens)} 个皇后，应有 {n} 个。",
        grid_picture(board, "Too few queens"),
    )


def shared_line(a, b):
    down, across = abs(a[0] - b[0]), abs(a[1] - b[1])
    if down == across:
        return "diagonal", "条对角线"
    return ("row", "行") if not down else ("column", "列") if not across else None


def search(n, tested=tuple(LINES), kept=()):
    """The usual search. It looks along the lines in `tested`, and never frees those in `kept`."""
    taken = set()

    def extend(columns):
        if len(columns) == n:
            yield tuple("." * c + "Q" + "." * (n - c - 1) for c in columns)
            return
        for c in range(n):
            own = {(name, LINES[name](len(columns), c)) for name in tested}
            if not own & taken:
                taken.update(own)
                yield from extend([*columns, c])
                taken.difference_update(line for line in own if line[0] not in kept)

    return extend([])


def acts_like(runs, boards):
    """From the left or from the right, and row by row or column by column."""

    def turned(board, mirrored, flipped):
        rows = [row[::-1] for row in board] if mirrored else board
        return tuple(map("".join, zip(*rows, strict=True)) if flipped else rows)

    def fits(run, way):
        n = int(run.input)
        model = Counter(turned(board, *way) for board in boards(n))
        return run.finished and model == Counter(blocks(run.got, n))

    ways = product((False, True), repeat=2)
    return bool(runs.wrong) and any(all(fits(run, way) for run in runs.small) for way in ways)


@mistake("no-diagonal-test")
def places_rooks(runs):
    return acts_like(runs, lambda n: search(n, ["column"]))


@mistake("one-diagonal")
def looks_one_way(runs):
    return acts_like(runs, lambda n: search(n, ["column", "falling"]))


@mistake("first-board-only")
def stops_early(runs):
    def first_of_each_column(n):
        return {board[0]: board for board in reversed(list(search(n)))}.values()

    def is_one_right_board(run):
        got, expected = (blocks(text, int(run.input)) for text in (run.got, run.expected))
        return run.finished and len(got) == len(expected[:1]) and set(got) <= set(expected)

    one = bool(runs.wrong) and all(map(is_one_right_board, runs.small))
    return one or acts_like(runs, first_of_each_column)


@mistake("tables-not-restored")
def runs_out_of_squares(runs):
    some = (kept for size in (3, 2, 1) for kept in combinations(LINES, size))
    return any(acts_like(runs, lambda n, kept=kept: search(n, kept=kept)) for kept in some)
