def solveSudoku(board):
    def fits(r, c, digit):
        box = (board[r // 3 * 3 + i // 3][c // 3 * 3 + i % 3] for i in range(9))
        return digit not in (*board[r], *(row[c] for row in board), *box)
    def fill():
        for r in range(9):
            for c in range(9):
                if board[r][c] == ".":
                    for digit in "123456789":
                        if fits(r, c, digit):
                            board[r][c] = digit
                            if fill():
                                return True
                    return False
        return True
    fill()
