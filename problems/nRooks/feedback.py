"""Small inputs, explanations and the symptoms of each known mistake."""

from itertools import combinations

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


def probes():
    return [f"{n}\n" for n in range(1, 5)]


def ladder():
    return ["5\n"]


def shrink(text):
    return [f"{n}\n" for n in range(1, int(text))]


def growth():
    return [(n, f"{n}\n") for n in range(2, 8)]


def show(board):
    return "[" + spaced([" / ".join(board)], 130) + "]"


def rooks(board):
    return [(r, c) for r, c in grid_cells(board) if board[r][c] == "Q"]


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
    for a, b in combinations(rooks(board), 2):
        if a[0] == b[0] or a[1] == b[1]:
            en, zh = ("row", "行") if a[0] == b[0] else ("column", "列")
            return say(
                f"On the board {show(board)}, the rooks at {cells([a])} and {cells([b])} "
                f"share a {en}.",
                f"棋盘 {show(board)} 上，{cells([a])} 和 {cells([b])} 的车在同一{zh}。",
                grid_picture(board, "Two rooks attack each other", bad=[a, b], bad_line=[a, b]),
            )
    return say(
        f"The board {show(board)} has too few rooks: {len(rooks(board))} of {n}.",
        f"棋盘 {show(board)} 上只有 {len(rooks(board))} 个车，应有 {n} 个。",
        grid_picture(board, "Too few rooks"),
    )


def always(runs, holds):
    """Is `holds(n, the boards printed, the boards expected)` true of every run?"""

    def fits(run):
        n = int(run.input)
        return run.finished and holds(n, blocks(run.got, n), blocks(run.expected, n))

    return bool(runs.wrong) and all(map(fits, runs.small))


@mistake("no-column-test")
def puts_a_rook_anywhere(runs):
    def holds(n, got, expected):
        return len(set(got)) == len(got) == n**n and all(len(rooks(board)) == n for board in got)

    return always(runs, holds)


@mistake("diagonals-tested")
def places_queens(runs):
    def is_peaceful(board):
        return all(abs(a[0] - b[0]) != abs(a[1] - b[1]) for a, b in combinations(rooks(board), 2))

    return always(
        runs, lambda n, got, expected: sorted(got) == sorted(filter(is_peaceful, expected))
    )


@mistake("first-board-only")
def finds_one(runs):
    return always(runs, lambda n, got, expected: len(got) == 1 and got[0] in expected)


@mistake("rook-not-removed")
def piles_up_rooks(runs):
    def holds(n, got, expected):
        placed = [set(rooks(board)) for board in got]
        grows = all(a <= b for a, b in combinations(placed, 2))
        return (
            len(got) == len(expected) and got[0] in expected and grows and len(placed[-1]) == n * n
        )

    return always(runs, holds)
