"""Explains a wrong answer in the exercise's own terms."""

from itertools import combinations

from feedback_kit import (
    blocks,
    cells,
    difference,
    grid_cells,
    grid_picture,
    say,
    say_what_is_absent,
    spaced,
    translated,
)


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
                grid_picture(
                    board,
                    translated("Two queens attack each other", zh="两个皇后互相攻击"),
                    bad=[a, b],
                    bad_line=[a, b],
                ),
            )
    return say(
        f"The board {show(board)} has too few queens: {len(queens)} of {n}.",
        f"棋盘 {show(board)} 上只有 {len(queens)} 个皇后，应有 {n} 个。",
        grid_picture(board, translated("Too few queens", zh="皇后太少")),
    )


def shared_line(a, b):
    down, across = abs(a[0] - b[0]), abs(a[1] - b[1])
    if down == across:
        return "diagonal", "条对角线"
    return ("row", "行") if not down else ("column", "列") if not across else None
