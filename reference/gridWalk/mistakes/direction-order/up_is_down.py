def gridWalk(board, r, c):
    if not (0 <= r < len(board) and 0 <= c < len(board[0])) or not board[r][c]:
        return ""
    letters, board[r][c] = board[r][c], ""
    for a, b in ((0, 1), (1, 0), (0, -1), (-1, 0)):
        letters += gridWalk(board, r + a, c + b)
    return letters
