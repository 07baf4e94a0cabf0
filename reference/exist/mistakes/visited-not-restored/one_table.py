def exist(board, word):
    m, n, seen = len(board), len(board[0]), set()

    def visit(r, c, at):
        if not (0 <= r < m and 0 <= c < n) or (r, c) in seen or board[r][c] != word[at]:
            return False
        seen.add((r, c))
        near = ((r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1))
        return at + 1 == len(word) or any(visit(a, b, at + 1) for a, b in near)

    return any(visit(r, c, 0) for r in range(m) for c in range(n))
