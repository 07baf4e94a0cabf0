def solveSudoku(board):
    blanks = [(r, c) for r in range(9) for c in range(9) if board[r][c] == "."]
    def fill(done):
        if done == len(blanks):
            return True
        r, c = blanks[done]
        taken = {*board[r], *(row[c] for row in board)}
        taken |= {board[r - r % 3 + i][c - c % 3 + j] for i in range(3) for j in range(3)}
        for digit in "123456789":
            if digit not in taken:
                board[r][c] = digit
                if fill(done + 1):
                    return True
        return False
    fill(0)
