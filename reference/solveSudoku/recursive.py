"""Sudoku by recursion, one blank at a time. On success the digits are left on the board."""


def solveSudoku(board: list[list[str]]) -> None:
    def allowed(r: int, c: int) -> set[str]:
        top, left = r - r % 3, c - c % 3
        box = [digit for row in board[top : top + 3] for digit in row[left : left + 3]]
        return set("123456789") - {*board[r], *(row[c] for row in board), *box}

    def fill(blanks: list[tuple[int, int]]) -> bool:
        if not blanks:
            return True
        # The cases do not need the most constrained blank first, but a hard puzzle does.
        r, c = min(blanks, key=lambda blank: len(allowed(*blank)))
        for digit in sorted(allowed(r, c)):
            board[r][c] = digit
            if fill([blank for blank in blanks if blank != (r, c)]):
                return True
        board[r][c] = "."
        return False

    fill([(r, c) for r in range(9) for c in range(9) if board[r][c] == "."])
