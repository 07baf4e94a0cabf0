def gridWalk(board, r, c):
    if not (0 <= r < len(board) and 0 <= c < len(board[0])) or not board[r][c]:
        return ""
    letter, board[r][c] = board[r][c], ""
    rest = [gridWalk(board, r + a, c + b) for a, b in ((0, 1), (-1, 0), (0, -1), (1, 0))]
    board[r][c] = letter
    return letter + "".join(rest)
