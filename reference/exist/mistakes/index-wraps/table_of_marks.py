def exist(board, word):
    m, n = len(board), len(board[0])
    used = [[False] * n for _ in range(m)]

    def visit(r, c, at):
        if at == len(word):
            return True
        if r >= m or c >= n or used[r][c] or board[r][c] != word[at]:
            return False
        used[r][c] = True
        near = ((r, c + 1), (r - 1, c), (r, c - 1), (r + 1, c))
        found = any(visit(a, b, at + 1) for a, b in near)
        used[r][c] = False
        return found

    return any([visit(r, c, 0) for r in range(m) for c in range(n)])
