def exist(board, word):
    def visit(r, c, at):
        if r >= len(board) or c >= len(board[0]) or board[r][c] != word[at]:
            return False
        board[r][c] = "#"
        near = ((r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1))
        found = at + 1 == len(word) or any(visit(a, b, at + 1) for a, b in near)
        board[r][c] = word[at]
        return found

    return any(visit(r, c, 0) for r in range(len(board)) for c in range(len(board[0])))
