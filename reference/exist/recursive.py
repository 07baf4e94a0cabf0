"""Word search by depth-first recursion, with a table of the cells on the current trace."""

STEPS = ((0, 1), (-1, 0), (0, -1), (1, 0))


def exist(board: list[list[str]], word: str) -> bool:
    m, n = len(board), len(board[0])
    visited = [[False] * n for _ in range(m)]

    def trace(r: int, c: int, at: int) -> bool:
        """Can word[at:] be traced from (r, c)?"""
        if not (0 <= r < m and 0 <= c < n) or visited[r][c] or board[r][c] != word[at]:
            return False
        if at == len(word) - 1:
            return True
        visited[r][c] = True
        for dr, dc in STEPS:
            if trace(r + dr, c + dc, at + 1):
                return True
        visited[r][c] = False  # a dead end, but another trace may need this cell
        return False

    return any(trace(r, c, 0) for r in range(m) for c in range(n))


if __name__ == "__main__":
    rows = int(input().split()[0])
    board = [list(input().strip()) for _ in range(rows)]
    print("true" if exist(board, input().strip()) else "false")
