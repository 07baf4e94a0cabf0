def solveSudoku(board):
    def fits(r, c, digit):
        return digit not in (*board[r], *(row[c] for row in board))
    def fill():
        for r in range(9):
            for c in range(9):
                if board[r][c] == ".":
                    for digit in "987654321":
                        if fits(r, c, digit):
                            board[r][c] = digit
                            if fill():
                                return True
                            board[r][c] = "."
                    return False
        return True
    fill()
