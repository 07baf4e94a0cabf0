"""A depth-first walk with a stack of the cells still to be tried."""

STEPS = ((0, 1), (-1, 0), (0, -1), (1, 0))  # right, up, left, down


def gridWalk(board: list[list[str]], r: int, c: int) -> str:
    m, n = len(board), len(board[0])
    visited = [[False] * n for _ in range(m)]
    letters: list[str] = []
    stack = [(r, c)]
    while stack:
        r, c = stack.pop()
        if 0 <= r < m and 0 <= c < n and not visited[r][c]:
            # Marked when entered, not when pushed: the walk may get here first by another way.
            visited[r][c] = True
            letters.append(board[r][c])
            # In reverse, because the last one pushed is the first one tried.
            stack.extend((r + dr, c + dc) for dr, dc in reversed(STEPS))
    return "".join(letters)


if __name__ == "__main__":
    rows = int(input().split()[0])
    board = [list(input().strip()) for _ in range(rows)]
    r, c = map(int, input().split())
    print(gridWalk(board, r, c))
